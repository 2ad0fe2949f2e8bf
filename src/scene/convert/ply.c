/* Reads a PLY's records, and checks them against its header. */
#include "ply.h"

#include "tint.h"

typedef struct {
    LqConversion *conversion;
    const LqPlyHeader *header;
    LqText body, line; /* what is still to be read */
    const LqPlyElement *element;
    guint64 record;
    double values[LQ_PLY_ROLE_COUNT]; /* of the record in hand */
    LqPlyMesh mesh;
    GArray *indices; /* of the record in hand: guint32, with LQ_NONE between strips */
    LqCentre centre;
    gboolean has_surplus;
    GError **error;
} PlyReader;

static PlyReader reader_begin(LqConversion *conversion, const LqPlyHeader *header, LqText body,
                              GError **error) {
    return (PlyReader){
        conversion,
        header,
        body,
        .mesh = {.vertices = g_array_new(FALSE, FALSE, sizeof(LqPlyVertex)),
                 .faces = g_array_new(FALSE, FALSE, sizeof(LqPlyFace)),
                 .corners = g_array_new(FALSE, FALSE, sizeof(guint32)),
                 .corner_uvs = g_array_new(FALSE, FALSE, sizeof(float)),
                 .material = g_array_new(FALSE, FALSE, sizeof(LqPlyFactor))},
        .indices = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .error = error,
    };
}

static void reader_clear(PlyReader *reader) {
    g_array_unref(reader->mesh.vertices);
    g_array_unref(reader->mesh.faces);
    g_array_unref(reader->mesh.corners);
    g_array_unref(reader->mesh.corner_uvs);
    g_array_unref(reader->mesh.material);
    g_array_unref(reader->indices);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyReader, reader_clear)

typedef union {
    guint64 bits;
    double number;
} PlyDouble;

typedef union {
    guint32 bits;
    float number;
} PlyFloat;

static gboolean take_value(PlyReader *reader, const LqPlyType *type, double *value) {
    if (reader->header->is_text)
        return lq_text_take_number(&reader->line, value);
    if (reader->body.end - reader->body.at < (gssize)type->size)
        return FALSE;
    guint64 bits = 0;
    for (guint byte = 0; byte < type->size; byte++)
        bits |= (guint64)(guint8)*reader->body.at++
                << 8 * (reader->header->is_big_endian ? type->size - 1 - byte : byte);
    *value = (double)bits;
    if (type->kind == LQ_PLY_REAL)
        *value =
            type->size == 8 ? (PlyDouble){bits}.number : (double)(PlyFloat){(guint32)bits}.number;
    else if (type->kind == LQ_PLY_SIGNED && *value >= exp2(8 * type->size) / 2)
        *value -= exp2(8 * type->size);
    return TRUE;
}

static gboolean refuse_record(const PlyReader *reader) {
    g_autofree char *name = lq_text_dup(reader->element->name);
    if (reader->header->is_text && !lq_text_is_blank(reader->body))
        return lq_conversion_refuse(reader->conversion, reader->body.line, reader->error,
                                    _("a number is missing or damaged"));
    return lq_conversion_refuse(
        reader->conversion, 0, reader->error,
        _("the file is cut short: it has %" PRIu64 " of %" PRIu64 " \"%s\" elements"),
        reader->record, reader->element->count, name);
}

static gboolean add_index(PlyReader *reader, double index) {
    guint64 count = reader->header->vertex_count;
    gboolean parts_strips = index == -1 && reader->element->content == LQ_PLY_STRIPS;
    if (!parts_strips && !(index >= 0 && index < (double)MIN(count, LQ_NONE)))
        return lq_conversion_refuse(
            reader->conversion, reader->header->is_text ? reader->body.line : 0, reader->error,
            _("index %.0f is out of range: the vertices number %" PRIu64), index, count);
    guint32 whole = parts_strips ? LQ_NONE : (guint32)index;
    g_array_append_val(reader->indices, whole);
    return TRUE;
}

/* All but the shininess are shares, for which an integer counts up to its type's end. */
static void add_factor(PlyReader *reader, const LqPlyProperty *property, double value) {
    gboolean is_coded =
        property->type->kind != LQ_PLY_REAL && !lq_text_is(property->name, "specular_power");
    LqPlyFactor factor = {property->name, (float)(value / (!is_coded                   ? 1
                                                           : property->type->size == 2 ? 65535
                                                                                       : 255))};
    g_array_append_val(reader->mesh.material, factor);
}

static gboolean keep_value(PlyReader *reader, const LqPlyProperty *property, double value) {
    LqPlyContent content = reader->element->content;
    reader->values[property->role] = value;
    if (property->role == LQ_PLY_CORNER_UVS && content == LQ_PLY_FACES)
        g_array_append_vals(reader->mesh.corner_uvs, &(float){(float)value}, 1);
    if (content == LQ_PLY_MATERIALS && reader->record == 0 && !property->count_type)
        add_factor(reader, property, value);
    return property->role != LQ_PLY_INDICES || add_index(reader, value);
}

static gboolean take_property(PlyReader *reader, const LqPlyProperty *property) {
    /* Blender has written point clouds whose header gives the vertices a list that none has. */
    if (reader->header->is_text && property->count_type &&
        reader->element->content == LQ_PLY_VERTICES && lq_text_is_blank(reader->line))
        return TRUE;
    double count = 1, value = 0;
    if (property->count_type &&
        (!take_value(reader, property->count_type, &count) || !(count >= 0)))
        return refuse_record(reader);
    for (guint64 i = 0; (double)i < count; i++) {
        if (!take_value(reader, property->type, &value))
            return refuse_record(reader);
        if (!keep_value(reader, property, value))
            return FALSE;
    }
    return TRUE;
}

static void get_values(const PlyReader *reader, LqPlyRole first, guint count, float *values) {
    for (guint i = 0; i < count; i++)
        values[i] = (float)reader->values[first + i];
}

static void add_vertex(PlyReader *reader) {
    LqPlyVertex vertex;
    memcpy(vertex.position, &reader->values[LQ_PLY_X], sizeof vertex.position);
    get_values(reader, LQ_PLY_NX, 3, vertex.normal);
    get_values(reader, LQ_PLY_RED, 3, vertex.color);
    get_values(reader, LQ_PLY_U, 2, vertex.uv);
    lq_centre_add(&reader->centre, vertex.position);
    lq_tint_survey(&reader->mesh.vertex_colors.brightest, vertex.color);
    g_array_append_val(reader->mesh.vertices, vertex);
}

static void add_face(PlyReader *reader, const guint32 *corners, guint count, guint first_uv) {
    LqPlyFace face = {reader->mesh.corners->len, count, first_uv};
    get_values(reader, LQ_PLY_RED, 3, face.color);
    lq_tint_survey(&reader->mesh.face_colors.brightest, face.color);
    g_array_append_vals(reader->mesh.corners, corners, count);
    g_array_append_val(reader->mesh.faces, face);
}

/* A face with no corners would crash assimp. One with no texture has an empty list for it. */
static gboolean add_polygon(PlyReader *reader, guint first_uv) {
    guint count = reader->indices->len, uv_count = reader->mesh.corner_uvs->len - first_uv;
    if (uv_count > 0 && uv_count != 2 * count)
        return lq_conversion_refuse(
            reader->conversion, reader->header->is_text ? reader->body.line : 0, reader->error,
            _("a face's \"texcoord\" list does not have two numbers for each corner"));
    if (count > 0)
        add_face(reader, &g_array_index(reader->indices, guint32, 0), count,
                 uv_count ? first_uv : LQ_NONE);
    return TRUE;
}

/* Every other triangle of a strip runs backwards. One that repeats a corner only joins two runs. */
static void add_strips(PlyReader *reader) {
    for (guint i = 0, length = 0; i < reader->indices->len; i++) {
        const guint32 *last = &g_array_index(reader->indices, guint32, i);
        length = *last == LQ_NONE ? 0 : length + 1;
        if (length < 3 || last[0] == last[-1] || last[0] == last[-2] || last[-1] == last[-2])
            continue;
        gboolean is_odd = length % 2 == 1;
        add_face(reader, (guint32[]){last[is_odd ? -2 : -1], last[is_odd ? -1 : -2], *last}, 3,
                 LQ_NONE);
    }
}

static const LqPlyProperty *get_property(const PlyReader *reader, guint index) {
    return &g_array_index(reader->header->properties, LqPlyProperty, index);
}

static gboolean take_record(PlyReader *reader) {
    if (reader->header->is_text && !lq_text_take_line(&reader->body, &reader->line))
        return refuse_record(reader);
    guint first_uv = reader->mesh.corner_uvs->len;
    g_array_set_size(reader->indices, 0);
    for (guint i = reader->element->first; i < reader->element->end; i++)
        if (!take_property(reader, get_property(reader, i)))
            return FALSE;
    double surplus = 0;
    reader->has_surplus |= reader->header->is_text && lq_text_take_number(&reader->line, &surplus);
    if (reader->element->content == LQ_PLY_VERTICES)
        add_vertex(reader);
    else if (reader->element->content == LQ_PLY_STRIPS)
        add_strips(reader);
    return reader->element->content != LQ_PLY_FACES || add_polygon(reader, first_uv);
}

static void note_colors(const PlyReader *reader, LqPlyColors *colors) {
    for (guint i = reader->element->first; i < reader->element->end; i++)
        if (get_property(reader, i)->role == LQ_PLY_RED) {
            colors->is_present = TRUE;
            colors->is_coded = get_property(reader, i)->type->kind != LQ_PLY_REAL;
        }
}

static void begin_element(PlyReader *reader, const LqPlyElement *element) {
    reader->element = element;
    memset(reader->values, 0, sizeof reader->values);
    if (element->count == 0)
        return;
    if (element->content == LQ_PLY_VERTICES) {
        reader->mesh.has_normals = element->has[LQ_PLY_NX];
        reader->mesh.has_uvs = element->has[LQ_PLY_U];
        note_colors(reader, &reader->mesh.vertex_colors);
    } else if (element->has[LQ_PLY_INDICES] && element->content != LQ_PLY_OTHER) {
        note_colors(reader, &reader->mesh.face_colors);
    } else if (element->content == LQ_PLY_FACES || element->content == LQ_PLY_STRIPS ||
               lq_text_is(element->name, "edge")) {
        lq_conversion_warn(reader->conversion, LQ_PROBLEM_UNSUPPORTED,
                           _("the \"%.*s\" elements are left out"),
                           (int)(element->name.end - element->name.at), element->name.at);
    }
}

static gboolean take_body(PlyReader *reader) {
    for (guint i = 0; i < reader->header->elements->len; i++) {
        const LqPlyElement *element = &g_array_index(reader->header->elements, LqPlyElement, i);
        begin_element(reader, element);
        for (reader->record = 0; element->first < element->end && reader->record < element->count;
             reader->record++)
            if (!take_record(reader))
                return FALSE;
    }
    if (reader->mesh.vertices->len == 0 ||
        reader->mesh.vertices->len < reader->header->vertex_count)
        return lq_conversion_refuse(reader->conversion, 0, reader->error,
                                    _("the file has no vertices"));
    if (reader->has_surplus || !lq_text_is_padding(reader->body))
        lq_conversion_warn(
            reader->conversion, LQ_PROBLEM_UNREADABLE,
            _("the file holds more than its header declares, and the rest is left out"));
    return TRUE;
}

/* A depth camera writes NaN where it saw nothing. In a mesh, faces would be lost with the point. */
static gboolean drop_lost_points(PlyReader *reader) {
    GArray *vertices = reader->mesh.vertices;
    guint kept = 0;
    for (guint i = 0; i < vertices->len; i++) {
        LqPlyVertex vertex = g_array_index(vertices, LqPlyVertex, i);
        if (isfinite(vertex.position[0] + vertex.position[1] + vertex.position[2]))
            g_array_index(vertices, LqPlyVertex, kept++) = vertex;
        else if (reader->mesh.faces->len > 0 || (kept == 0 && i + 1 == vertices->len))
            return lq_conversion_refuse(reader->conversion, 0, reader->error,
                                        _("the place of vertex %u is not a number"), i);
    }
    if (kept < vertices->len)
        lq_conversion_warn(reader->conversion, LQ_PROBLEM_UNREADABLE,
                           _("points whose place is not a number are left out: %u"),
                           vertices->len - kept);
    g_array_set_size(vertices, kept);
    return TRUE;
}

gboolean lq_ply_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error) {
    g_auto(LqPlyHeader) header = {0};
    LqText text = lq_text_from_bytes(bytes);
    if (!lq_ply_header_read(&header, conversion, &text, error))
        return FALSE;
    g_auto(PlyReader) reader = reader_begin(conversion, &header, text, error);
    if (!take_body(&reader) || !drop_lost_points(&reader))
        return FALSE;
    lq_centre_choose_origin(&reader.centre, conversion->origin);
    lq_ply_copy(&reader.mesh, conversion, copy);
    return TRUE;
}
