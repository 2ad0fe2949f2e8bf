/* The attributes and indices of one primitive, plain or compressed by Draco. */
#include "gltf.h"

typedef enum {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN,
} PrimitiveMode;

typedef struct {
    LqGltf *gltf;
    LqPrimitiveBuilder *builder;
    const LqJson *primitive;
    LqJson attributes;
    LqDracoMesh *draco; /* or NULL */
    LqJson draco_ids;
    const guint *uv_sets;
    gboolean failed;
} PrimitiveReader;

static gboolean check_array(const PrimitiveReader *reader, const LqJson *place,
                            const LqGltfArray *array, guint role, guint width) {
    guint attribute =
        role < LQ_STREAM_TARGETS ? role : (role - LQ_STREAM_TARGETS) % LQ_STREAMS_PER_TARGET;
    if (!lq_gltf_check_array(place, array,
                             attribute == LQ_STREAM_COLORS && array->width == 3 ? 3 : width,
                             attribute == LQ_STREAM_POSITIONS))
        return FALSE;
    if (role != LQ_STREAM_POSITIONS && array->count != reader->builder->vertex_count) {
        lq_json_report(place, LQ_PROBLEM_SYNTAX, _("the accessor has %u elements for %u vertices"),
                       array->count, reader->builder->vertex_count);
        return FALSE;
    }
    if (array->had_non_finite)
        lq_gltf_warn(place, LQ_PROBLEM_CONVERTED, _("numbers that are not finite were read as 0"));
    return TRUE;
}

/* FALSE where the attribute is absent or wrong. */
static gboolean read_stream(PrimitiveReader *reader, const LqJson *attributes, const char *name,
                            guint role, guint width) {
    LqJson reference = lq_json_get_member(attributes, name);
    if (!reference.node || reader->failed)
        return FALSE;
    guint64 id =
        role < LQ_STREAM_TARGETS ? lq_gltf_get_whole(&reader->draco_ids, name, LQ_NONE) : LQ_NONE;
    LqGltfArray unpacked = {0};
    const LqGltfArray *array = NULL;
    if (id == LQ_NONE)
        array = lq_gltf_get_floats(reader->gltf, &reference);
    else if (lq_gltf_unpack_draco(reader->gltf, &reference, reader->draco, (guint)id, &unpacked))
        array = &unpacked;
    reader->failed = !array || !check_array(reader, &reference, array, role, width);
    if (array)
        reader->builder->streams[role] = (LqStream){array->values, array->width, id != LQ_NONE};
    if (array && role == LQ_STREAM_POSITIONS)
        reader->builder->vertex_count = array->count;
    return !reader->failed;
}

/* The attribute `prefix` followed by `number`, such as TEXCOORD_1. */
static gboolean read_numbered(PrimitiveReader *reader, const LqJson *attributes, const char *prefix,
                              guint number, guint role, guint width) {
    g_autofree char *name = g_strdup_printf("%s_%u", prefix, number);
    return read_stream(reader, attributes, name, role, width);
}

static void read_uvs(PrimitiveReader *reader) {
    for (guint slot = 0; slot < LQ_UV_SETS && reader->uv_sets[slot] != LQ_NONE; slot++) {
        g_autofree char *name = g_strdup_printf("TEXCOORD_%u", reader->uv_sets[slot]);
        if (!read_stream(reader, &reader->attributes, name, LQ_STREAM_UV_0 + slot, 2) &&
            !reader->failed)
            lq_gltf_warn(
                &reader->attributes, LQ_PROBLEM_CONVERTED,
                _("the material needs %s, which is absent, so its textures show one texel"), name);
    }
}

static void read_influences(PrimitiveReader *reader) {
    const LqJson *attributes = &reader->attributes;
    for (guint set = 0; set < LQ_MAX_INFLUENCES / 4; set++) {
        if (!read_numbered(reader, attributes, "JOINTS", set, LQ_STREAM_JOINTS_0 + set, 4))
            return;
        if (!read_numbered(reader, attributes, "WEIGHTS", set, LQ_STREAM_WEIGHTS_0 + set, 4) &&
            !reader->failed) {
            lq_json_report(attributes, LQ_PROBLEM_WRONG_TYPE,
                           _("JOINTS_%u comes without WEIGHTS_%u"), set, set);
            reader->failed = TRUE;
        }
    }
    g_autofree char *next = g_strdup_printf("JOINTS_%d", LQ_MAX_INFLUENCES / 4);
    if (lq_json_get_member(attributes, next).node)
        lq_gltf_warn(attributes, LQ_PROBLEM_LIMIT,
                     _("only the first %d joints of a vertex move it"), LQ_MAX_INFLUENCES);
}

static void read_targets(PrimitiveReader *reader, const LqJson *targets) {
    const LqStream *base = reader->builder->streams;
    for (guint i = 0; i < lq_json_count(targets) && !reader->failed; i++) {
        LqJson target = lq_json_get_element(targets, i);
        guint first = LQ_STREAM_TARGETS + i * LQ_STREAMS_PER_TARGET;
        reader->failed = !lq_json_expect_object(&target);
        read_stream(reader, &target, "POSITION", first + LQ_STREAM_POSITIONS, 3);
        if (base[LQ_STREAM_NORMALS].values)
            read_stream(reader, &target, "NORMAL", first + LQ_STREAM_NORMALS, 3);
        if (base[LQ_STREAM_TANGENTS].values)
            read_stream(reader, &target, "TANGENT", first + LQ_STREAM_TANGENTS, 3);
        for (guint slot = 0; slot < LQ_UV_SETS; slot++)
            if (base[LQ_STREAM_UV_0 + slot].values)
                read_numbered(reader, &target, "TEXCOORD", reader->uv_sets[slot],
                              first + LQ_STREAM_UV_0 + slot, 2);
        if (base[LQ_STREAM_COLORS].values)
            read_stream(reader, &target, "COLOR_0", first + LQ_STREAM_COLORS, 4);
    }
}

static guint32 *read_corners(const PrimitiveReader *reader, guint *count) {
    LqJson reference = lq_json_get_member(reader->primitive, "indices");
    if (!reader->draco && reference.node)
        return lq_gltf_read_indices(reader->gltf, &reference, count);
    guint64 total = reader->draco ? (guint64)lq_draco_mesh_count_triangles(reader->draco) * 3
                                  : reader->builder->vertex_count;
    if (!lq_gltf_reserve(reader->gltf, reader->primitive, total * sizeof(guint32)))
        return NULL;
    guint32 *corners = g_new(guint32, total + 1);
    *count = (guint)total;
    for (guint i = 0; i < total; i++)
        corners[i] = i;
    if (reader->draco)
        lq_draco_mesh_get_indices(reader->draco, corners);
    return corners;
}

static guint64 count_indices(PrimitiveMode mode, guint64 corners) {
    switch (mode) {
    case MODE_POINTS:
        return corners;
    case MODE_LINES:
        return corners - corners % 2;
    case MODE_TRIANGLES:
        return corners - corners % 3;
    case MODE_LINE_LOOP:
        return corners < 2 ? 0 : corners * 2;
    case MODE_LINE_STRIP:
        return corners < 2 ? 0 : (corners - 1) * 2;
    default:
        return corners < 3 ? 0 : (corners - 2) * 3;
    }
}

/* Which of a strip's, loop's or fan's corners is index `i` of the list that draws the same. */
static guint find_corner(PrimitiveMode mode, guint i, guint corners) {
    guint triangle = i / 3, corner = i % 3;
    switch (mode) {
    case MODE_LINE_LOOP:
    case MODE_LINE_STRIP:
        return (i / 2 + i % 2) % corners;
    case MODE_TRIANGLE_STRIP:
        return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
    case MODE_TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + corner + 1;
    default:
        return i;
    }
}

static gboolean read_indices(const PrimitiveReader *reader, PrimitiveMode mode) {
    LqPrimitiveBuilder *builder = reader->builder;
    guint count = 0;
    g_autofree guint32 *corners = read_corners(reader, &count);
    guint64 total = count_indices(mode, count);
    if (!corners || total == 0 ||
        !lq_gltf_reserve(reader->gltf, reader->primitive, total * sizeof(guint32)))
        return FALSE;
    builder->topology = mode == MODE_POINTS     ? LQ_TOPOLOGY_POINTS
                        : mode < MODE_TRIANGLES ? LQ_TOPOLOGY_LINES
                                                : LQ_TOPOLOGY_TRIANGLES;
    builder->index_count = (guint)total;
    builder->indices = g_new(guint32, total);
    for (guint i = 0; i < total; i++) {
        builder->indices[i] = corners[find_corner(mode, i, count)];
        if (builder->indices[i] >= builder->vertex_count) {
            lq_json_report(reader->primitive, LQ_PROBLEM_SYNTAX,
                           _("index %u is past the %u vertices"), builder->indices[i],
                           builder->vertex_count);
            return FALSE;
        }
    }
    return TRUE;
}

static LqDracoMesh *decode_draco(LqGltf *gltf, const LqJson *extension) {
    const LqGltfView *view = lq_gltf_get_view(gltf, extension);
    if (!view)
        return NULL;
    g_autoptr(GError) error = NULL;
    LqDracoMesh *mesh = lq_draco_mesh_decode(g_bytes_get_data(view->bytes, NULL),
                                             g_bytes_get_size(view->bytes), &error);
    if (!mesh)
        lq_json_report(extension, LQ_PROBLEM_SYNTAX, _("the Draco data is damaged: %s"),
                       error->message);
    return mesh;
}

static gboolean check_primitive(const PrimitiveReader *reader, const LqJson *targets,
                                guint64 mode) {
    if (!lq_json_expect_object(&reader->attributes))
        return FALSE;
    if (mode > MODE_TRIANGLE_FAN)
        lq_json_report(reader->primitive, LQ_PROBLEM_BAD_VALUE, _("%s cannot be %" PRIu64), "mode",
                       mode);
    else if (lq_json_count(targets) > LQ_GLTF_MAX_MORPH_TARGETS)
        lq_json_report(targets, LQ_PROBLEM_LIMIT, _("a mesh may have at most %d morph targets"),
                       LQ_GLTF_MAX_MORPH_TARGETS);
    else if (!lq_json_get_member(&reader->attributes, "POSITION").node)
        lq_gltf_warn(reader->primitive, LQ_PROBLEM_CONVERTED,
                     _("the primitive has no POSITION, so it is left out"));
    else
        return TRUE;
    return FALSE;
}

gboolean lq_gltf_read_primitive(LqGltf *gltf, const LqJson *primitive,
                                const guint uv_sets[LQ_UV_SETS], gboolean wants_tangents,
                                LqPrimitiveBuilder *out) {
    PrimitiveReader reader = {gltf, out, primitive, lq_json_get_member(primitive, "attributes"),
                              .uv_sets = uv_sets};
    LqJson targets = lq_gltf_get_array(primitive, "targets");
    guint64 mode = lq_gltf_get_whole(primitive, "mode", MODE_TRIANGLES);
    if (!check_primitive(&reader, &targets, mode))
        return FALSE;
    LqJson holder, packed = lq_gltf_get_extension(primitive, "KHR_draco_mesh_compression", &holder);
    g_autoptr(LqDracoMesh) draco = packed.node ? decode_draco(gltf, &packed) : NULL;
    if (packed.node && !draco)
        return FALSE;
    reader.draco = draco;
    reader.draco_ids = lq_gltf_get_object(&packed, "attributes");

    out->stream_count = LQ_STREAM_TARGETS + lq_json_count(&targets) * LQ_STREAMS_PER_TARGET;
    out->streams = g_new0(LqStream, out->stream_count);
    read_stream(&reader, &reader.attributes, "POSITION", LQ_STREAM_POSITIONS, 3);
    read_stream(&reader, &reader.attributes, "NORMAL", LQ_STREAM_NORMALS, 3);
    if (wants_tangents && mode >= MODE_TRIANGLES)
        read_stream(&reader, &reader.attributes, "TANGENT", LQ_STREAM_TANGENTS, 4);
    read_stream(&reader, &reader.attributes, "COLOR_0", LQ_STREAM_COLORS, 4);
    read_uvs(&reader);
    read_influences(&reader);
    read_stream(&reader, &reader.attributes, "_DUAL_QUATERNION", LQ_STREAM_DUAL_SHARES, 1);
    read_targets(&reader, &targets);
    return !reader.failed && read_indices(&reader, draco ? MODE_TRIANGLES : (PrimitiveMode)mode);
}
