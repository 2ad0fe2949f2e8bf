/* Reads a PLY's records, and checks them against its header. */
#include "ply-header.h"

typedef struct {
    guint first, count; /* in the reader's corners; one makes a point, and two a line */
    guint first_uv;     /* in its corner_uvs, or LQ_NONE */
    guint texture;
    float color[4];
} PlyFace;

/* Of the vertices, or of the faces. */
typedef struct {
    const LqPlyElement *element; /* that has colours, or NULL */
    double brightest;
} PlyColors;

typedef struct {
    LqConversion *conversion;
    const LqPlyHeader *header;
    LqText body, line; /* what is still to be read */
    const LqPlyElement *element;
    guint64 record;
    double values[LQ_PLY_ROLE_COUNT]; /* of the record in hand */
    GArray *vertices, *faces;
    GArray *corners;    /* guint32, with LQ_NONE between strips */
    GArray *corner_uvs; /* float, two a corner */
    PlyColors vertex_colors, face_colors;
    gboolean has_uvs, has_surplus;
    GError **error;
} PlyReader;

static void reader_clear(PlyReader *reader) {
    g_array_unref(reader->vertices);
    g_array_unref(reader->faces);
    g_array_unref(reader->corners);
    g_array_unref(reader->corner_uvs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyReader, reader_clear)

static gboolean take_value(PlyReader *reader, const LqPlyType *type, double *value) {
    if (reader->header->is_text)
        return lq_text_take_number(&reader->line, value);
    if (reader->body.end - reader->body.at < (gssize)type->size)
        return FALSE;
    guint64 bits = 0;
    double range = type->size == 1 ? 0x1p8 : type->size == 2 ? 0x1p16 : 0x1p32;
    for (guint byte = 0; byte < type->size; byte++)
        bits |= (guint64)(guint8)*reader->body.at++
                << 8 * (reader->header->is_big_endian ? type->size - 1 - byte : byte);
    float single = 0;
    memcpy(&single, &(guint32){(guint32)bits}, sizeof single);
    memcpy(value, &bits, sizeof *value);
    if (type->kind != LQ_PLY_REAL)
        *value =
            (double)bits - (type->kind == LQ_PLY_SIGNED && (double)bits >= range / 2 ? range : 0);
    else if (type->size == sizeof single)
        *value = (double)single;
    return TRUE;
}

static guint get_line(const PlyReader *reader) {
    return reader->header->is_text ? reader->body.line : 0;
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
        return lq_conversion_refuse(reader->conversion, get_line(reader), reader->error,
                                    _("index %.0f is out of range: the vertices number %" PRIu64),
                                    index, count);
    guint32 whole = parts_strips ? LQ_NONE : (guint32)index;
    g_array_append_val(reader->corners, whole);
    return TRUE;
}

static gboolean take_property(PlyReader *reader, const LqPlyProperty *property) {
    /* Blender has written point clouds whose header gives the vertices a list that none has. */
    if (reader->header->is_text && property->count_type &&
        reader->element->content == LQ_PLY_VERTICES && lq_text_is_blank(reader->line))
        return TRUE;
    double count = 1, *value = &reader->values[property->role];
    if (property->count_type &&
        (!take_value(reader, property->count_type, &count) || !(count >= 0)))
        return refuse_record(reader);
    for (guint64 i = 0; (double)i < count; i++) {
        if (!take_value(reader, property->type, value))
            return refuse_record(reader);
        if (property->role == LQ_PLY_CORNER_UVS)
            g_array_append_vals(reader->corner_uvs, &(float){(float)*value}, 1);
        if (property->role == LQ_PLY_INDICES && !add_index(reader, *value))
            return FALSE;
    }
    return TRUE;
}

static void get_values(const PlyReader *reader, LqPlyRole first, guint count, float *values) {
    for (guint i = 0; i < count; i++)
        values[i] = (float)reader->values[first + i];
}

static void get_color(const PlyReader *reader, PlyColors *colors, float color[4]) {
    get_values(reader, LQ_PLY_RED, 4, color);
    if (reader->element->types[LQ_PLY_RED])
        colors->element = reader->element;
    for (int part = 0; part < 3; part++)
        if (isfinite(color[part]))
            colors->brightest = MAX(colors->brightest, (double)color[part]);
}

static void add_vertex(PlyReader *reader) {
    const double *values = reader->values;
    LqModelVertex vertex = {{values[LQ_PLY_X], values[LQ_PLY_Y], values[LQ_PLY_Z]}};
    get_values(reader, LQ_PLY_NX, 3, vertex.normal);
    get_values(reader, LQ_PLY_U, 2, vertex.uvs[0]);
    get_color(reader, &reader->vertex_colors, vertex.color);
    g_array_append_val(reader->vertices, vertex);
}

/* A face with no texture has an empty list of coordinates. */
static gboolean add_face(PlyReader *reader, guint first, guint first_uv) {
    guint count = reader->corners->len - first, uv_count = reader->corner_uvs->len - first_uv;
    double texture = reader->values[LQ_PLY_TEXTURE];
    if (uv_count > 0 && uv_count != 2 * count)
        return lq_conversion_refuse(
            reader->conversion, get_line(reader), reader->error,
            _("a face's \"texcoord\" list does not have two numbers for each corner"));
    PlyFace face = {first, count, uv_count ? first_uv : LQ_NONE,
                    texture >= 0 && texture < LQ_NONE ? (guint)texture : LQ_NONE};
    get_color(reader, &reader->face_colors, face.color);
    if (count > 0)
        g_array_append_val(reader->faces, face);
    return TRUE;
}

/* Every other triangle of a strip runs backwards. One that repeats a corner only joins two runs. */
static void add_strips(PlyReader *reader, guint first) {
    for (guint i = first, length = 0, end = reader->corners->len; i < end; i++) {
        const guint32 *last = &g_array_index(reader->corners, guint32, i);
        length = *last == LQ_NONE ? 0 : length + 1;
        if (length < 3 || last[0] == last[-1] || last[0] == last[-2] || last[-1] == last[-2])
            continue;
        guint32 triangle[] = {last[length % 2 ? -2 : -1], last[length % 2 ? -1 : -2], *last};
        g_array_append_vals(reader->corners, triangle, 3);
        add_face(reader, reader->corners->len - 3, reader->corner_uvs->len);
    }
}

/* An integer counts up to its type's end. */
static double get_share(const PlyReader *reader, LqPlyRole role, double fallback) {
    const LqPlyType *type = reader->element->types[role];
    return !type ? fallback
                 : reader->values[role] / (type->kind == LQ_PLY_REAL ? 1
                                           : type->size == 2         ? 65535
                                                                     : 255);
}

static void read_material(const PlyReader *reader, LqModelMaterial *material) {
    LqVec3 *color = &material->factors.base_color;
    material->has_color = reader->element->types[LQ_PLY_RED] != NULL;
    *color =
        (LqVec3){get_share(reader, LQ_PLY_RED, color->x), get_share(reader, LQ_PLY_GREEN, color->y),
                 get_share(reader, LQ_PLY_BLUE, color->z)};
    material->factors.opacity = get_share(reader, LQ_PLY_OPACITY, 1);
    material->factors.roughness =
        lq_roughness_from_shininess(reader->values[LQ_PLY_SHININESS], 1000);
}

static gboolean add_record(PlyReader *reader, guint first, guint first_uv) {
    const GPtrArray *materials = reader->conversion->model.materials;
    LqPlyContent content = reader->element->content;
    if (content == LQ_PLY_VERTICES)
        add_vertex(reader);
    else if (content == LQ_PLY_STRIPS)
        add_strips(reader, first);
    else if (content == LQ_PLY_MATERIALS && reader->record == 0)
        read_material(reader, materials->pdata[materials->len - 1]);
    else if (content == LQ_PLY_EDGES && reader->element->types[LQ_PLY_EDGE_END] &&
             !(add_index(reader, reader->values[LQ_PLY_EDGE_START]) &&
               add_index(reader, reader->values[LQ_PLY_EDGE_END])))
        return FALSE;
    return (content != LQ_PLY_FACES && content != LQ_PLY_EDGES) ||
           add_face(reader, first, first_uv);
}

static gboolean take_record(PlyReader *reader) {
    if (reader->header->is_text && !lq_text_take_line(&reader->body, &reader->line))
        return refuse_record(reader);
    guint first = reader->corners->len, first_uv = reader->corner_uvs->len;
    for (guint i = reader->element->first; i < reader->element->end; i++)
        if (!take_property(reader, &g_array_index(reader->header->properties, LqPlyProperty, i)))
            return FALSE;
    double surplus = 0;
    reader->has_surplus |= reader->header->is_text && lq_text_take_number(&reader->line, &surplus);
    return add_record(reader, first, first_uv) &&
           !g_cancellable_set_error_if_cancelled(reader->conversion->cancellable, reader->error);
}

static gboolean take_element(PlyReader *reader, const LqPlyElement *element) {
    reader->element = element;
    memset(reader->values, 0, sizeof reader->values);
    for (LqPlyRole role = LQ_PLY_RED; role <= LQ_PLY_ALPHA; role++)
        reader->values[role] = INFINITY;
    reader->has_uvs |= element->content == LQ_PLY_VERTICES && element->types[LQ_PLY_U];
    if (element->count > 0 && element->content == LQ_PLY_FACES && !element->types[LQ_PLY_INDICES])
        return lq_conversion_refuse(reader->conversion, 0, reader->error,
                                    _("the faces have no \"vertex_indices\" list"));
    for (reader->record = 0; element->first < element->end && reader->record < element->count;
         reader->record++)
        if (!take_record(reader))
            return FALSE;
    return TRUE;
}

static gboolean take_body(PlyReader *reader) {
    LQ_EACH_IN_ARRAY (LqPlyElement, element, reader->header->elements)
        if (!take_element(reader, element))
            return FALSE;
    if (reader->vertices->len == 0 || reader->vertices->len < reader->header->vertex_count)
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
    GArray *vertices = reader->vertices;
    guint kept = 0;
    LQ_EACH_IN_ARRAY (LqModelVertex, vertex, vertices)
        if (isfinite(vertex->position.x + vertex->position.y + vertex->position.z))
            g_array_index(vertices, LqModelVertex, kept++) = *vertex;
        else if (reader->faces->len > 0 || (kept == 0 && vertex_at + 1 == vertices->len))
            return lq_conversion_refuse(reader->conversion, 0, reader->error,
                                        _("the place of vertex %u is not a number"), vertex_at);
    if (kept < vertices->len)
        lq_conversion_warn(reader->conversion, LQ_PROBLEM_UNREADABLE,
                           _("points whose place is not a number are left out: %u"),
                           vertices->len - kept);
    g_array_set_size(vertices, kept);
    return TRUE;
}

static float choose_white(const PlyColors *colors) {
    return colors->element
               ? lq_choose_white(colors->brightest,
                                 colors->element->types[LQ_PLY_RED]->kind != LQ_PLY_REAL)
               : 0;
}

/* Gives each of the face's corners a vertex of its own, for what the face says about it. */
static void add_split_face(const PlyReader *reader, const PlyFace *face, LqModelSurface *surface) {
    guint32 *corners = &g_array_index(reader->corners, guint32, face->first);
    for (guint i = 0; i < face->count; i++) {
        LqModelVertex vertex = g_array_index(reader->vertices, LqModelVertex, corners[i]);
        if (!reader->vertex_colors.element)
            memcpy(vertex.color, face->color, sizeof vertex.color);
        if (face->first_uv != LQ_NONE)
            memcpy(vertex.uvs[0], &g_array_index(reader->corner_uvs, float, face->first_uv + 2 * i),
                   sizeof vertex.uvs[0]);
        corners[i] = surface->vertices->len;
        g_array_append_val(surface->vertices, vertex);
    }
    lq_model_add_face(surface, corners, face->count);
}

/* The last material has no texture. */
static void build_mesh(PlyReader *reader, LqModelMesh *mesh) {
    guint plain = reader->conversion->model.materials->len - 1;
    g_autofree LqModelSurface **surfaces = g_new0(LqModelSurface *, plain + 1);
    gboolean is_split = reader->corner_uvs->len > 0 || (plain > 1 && reader->faces->len > 0) ||
                        (reader->face_colors.element && !reader->vertex_colors.element);
    for (guint32 i = 0, count = reader->faces->len ? reader->faces->len : reader->vertices->len;
         i < count; i++) {
        const PlyFace *face = reader->faces->len ? &g_array_index(reader->faces, PlyFace, i) : NULL;
        gboolean has_uvs = reader->has_uvs || (face && face->first_uv != LQ_NONE);
        guint material = !has_uvs ? plain : face && is_split ? MIN(face->texture, plain) : 0;
        if (!surfaces[material]) {
            surfaces[material] = lq_model_add_surface(mesh, material);
            surfaces[material]->white = choose_white(
                reader->vertex_colors.element ? &reader->vertex_colors : &reader->face_colors);
        }
        LqModelSurface *surface = surfaces[material];
        if (face && is_split) {
            add_split_face(reader, face, surface);
            continue;
        }
        if (surface->vertices != reader->vertices) {
            g_array_unref(surface->vertices);
            surface->vertices = g_array_ref(reader->vertices);
        }
        lq_model_add_face(surface,
                          face ? &g_array_index(reader->corners, guint32, face->first) : &i,
                          face ? face->count : 1);
    }
}

gboolean lq_ply_read(LqConversion *conversion, GBytes *bytes, GError **error) {
    g_auto(LqPlyHeader) header = {0};
    LqText text = lq_text_from_bytes(bytes);
    if (!lq_ply_header_read(&header, conversion, &text, error))
        return FALSE;
    lq_model_add_material(&conversion->model, NULL);
    g_auto(PlyReader) reader = {
        conversion,
        &header,
        text,
        .vertices = g_array_new(FALSE, FALSE, sizeof(LqModelVertex)),
        .faces = g_array_new(FALSE, FALSE, sizeof(PlyFace)),
        .corners = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .corner_uvs = g_array_new(FALSE, FALSE, sizeof(float)),
        .error = error,
    };
    if (!take_body(&reader) || !drop_lost_points(&reader))
        return FALSE;
    g_autofree char *name = lq_conversion_dup_stem(conversion);
    build_mesh(&reader, lq_model_add_object(&conversion->model, LQ_NONE, name));
    return TRUE;
}
