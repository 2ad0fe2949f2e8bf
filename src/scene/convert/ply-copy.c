/* Writes a PLY in the one form that assimp reads rightly: binary, with all detail on the
 * vertices. */
#include "ply.h"
#include "tint.h"

typedef struct {
    const LqPlyMesh *mesh;
    const double *origin;
    GString *copy;
    gboolean has_face_colors, has_colors;
    gboolean has_tint_uvs, has_uvs; /* for the first, see lq_tint_make_uv */
    gboolean is_split;              /* each corner has a vertex of its own */
    guint point_count; /* of faces of one vertex, which are slow, so written only where needed */
} PlyWriter;

static void put_word(GString *copy, guint32 word) {
    g_string_append_len(copy, (const char *)&(guint32){GUINT32_TO_LE(word)}, sizeof word);
}

static void put_floats(GString *copy, const float *values, guint count) {
    for (guint i = 0; i < count; i++) {
        guint32 word;
        memcpy(&word, &values[i], sizeof word);
        put_word(copy, word);
    }
}

static void declare_material(const GArray *factors, GString *copy) {
    if (factors->len > 0)
        g_string_append(copy, "element material 1\n");
    for (guint i = 0; i < factors->len; i++)
        lq_text_append_line(g_string_append(copy, "property float "),
                            g_array_index(factors, LqPlyFactor, i).name);
}

static void put_header(const PlyWriter *writer) {
    const LqPlyMesh *mesh = writer->mesh;
    GString *copy = writer->copy;
    g_string_append_printf(copy,
                           "ply\nformat binary_little_endian 1.0\nelement vertex %u\n"
                           "property uchar padding\n"
                           "property float x\nproperty float y\nproperty float z\n",
                           writer->is_split ? mesh->corners->len : mesh->vertices->len);
    if (mesh->has_normals)
        g_string_append(copy, "property float nx\nproperty float ny\nproperty float nz\n");
    if (writer->has_colors)
        g_string_append(copy, "property float red\nproperty float green\nproperty float blue\n");
    if (writer->has_uvs)
        g_string_append(copy, "property float s\nproperty float t\n");
    if (mesh->faces->len + writer->point_count > 0)
        g_string_append_printf(copy, "element face %u\nproperty list uint uint vertex_indices\n",
                               mesh->faces->len + writer->point_count);
    declare_material(mesh->material, copy);
    g_string_append(copy, "end_header\n");
}

static void put_vertex(const PlyWriter *writer, LqPlyVertex vertex) {
    const LqPlyColors *colors =
        writer->has_face_colors ? &writer->mesh->face_colors : &writer->mesh->vertex_colors;
    lq_tint_normalize(vertex.color, colors->brightest, colors->is_coded);
    if (writer->has_tint_uvs)
        lq_tint_make_uv(vertex.color, vertex.uv);
    /* assimp would take a first byte that looks like a line's end for part of the header. */
    g_string_append_c(writer->copy, '-');
    for (int axis = 0; axis < 3; axis++)
        put_floats(writer->copy, &(float){(float)(vertex.position[axis] - writer->origin[axis])},
                   1);
    put_floats(writer->copy, vertex.normal, writer->mesh->has_normals ? 3 : 0);
    put_floats(writer->copy, vertex.color, writer->has_colors ? 3 : 0);
    put_floats(writer->copy, vertex.uv, writer->has_uvs ? 2 : 0);
}

static void put_corners(const PlyWriter *writer, const LqPlyFace *face) {
    const LqPlyMesh *mesh = writer->mesh;
    for (guint i = 0; i < face->count; i++) {
        guint32 index = g_array_index(mesh->corners, guint32, face->first + i);
        LqPlyVertex vertex = g_array_index(mesh->vertices, LqPlyVertex, index);
        if (writer->has_face_colors)
            memcpy(vertex.color, face->color, sizeof vertex.color);
        if (face->first_uv != LQ_NONE)
            memcpy(vertex.uv, &g_array_index(mesh->corner_uvs, float, face->first_uv + 2 * i),
                   sizeof vertex.uv);
        put_vertex(writer, vertex);
    }
}

static void put_face(const PlyWriter *writer, const LqPlyFace *face) {
    put_word(writer->copy, face->count);
    for (guint i = face->first; i < face->first + face->count; i++)
        put_word(writer->copy,
                 writer->is_split ? i : g_array_index(writer->mesh->corners, guint32, i));
}

static PlyWriter plan(const LqPlyMesh *mesh, const LqConversion *conversion, GString *copy) {
    PlyWriter writer = {mesh, conversion->origin, copy};
    gboolean has_faces = mesh->faces->len > 0, has_corner_uvs = mesh->corner_uvs->len > 0;
    /* A scan that has both holds the same picture twice. */
    gboolean is_textured = conversion->maps->len > 0 && (mesh->has_uvs || has_corner_uvs);
    writer.has_face_colors = !is_textured && has_faces && mesh->face_colors.is_present &&
                             !mesh->vertex_colors.is_present;
    writer.has_colors = writer.has_face_colors || (!is_textured && mesh->vertex_colors.is_present);
    writer.has_tint_uvs = writer.has_colors && has_faces && !mesh->has_uvs && !has_corner_uvs &&
                          conversion->maps->len == 0;
    writer.has_uvs = writer.has_tint_uvs || mesh->has_uvs || has_corner_uvs;
    writer.is_split = writer.has_face_colors || has_corner_uvs;
    if (!has_faces && lq_assimp_get_version() >= LQ_ASSIMP_NEEDS_POINTS)
        writer.point_count = mesh->vertices->len;
    return writer;
}

void lq_ply_copy(const LqPlyMesh *mesh, const LqConversion *conversion, GString *copy) {
    const PlyWriter writer = plan(mesh, conversion, copy);
    put_header(&writer);
    for (guint i = 0; !writer.is_split && i < mesh->vertices->len; i++)
        put_vertex(&writer, g_array_index(mesh->vertices, LqPlyVertex, i));
    for (guint i = 0; writer.is_split && i < mesh->faces->len; i++)
        put_corners(&writer, &g_array_index(mesh->faces, LqPlyFace, i));
    for (guint i = 0; i < mesh->faces->len; i++)
        put_face(&writer, &g_array_index(mesh->faces, LqPlyFace, i));
    for (guint i = 0; i < writer.point_count; i++) {
        put_word(copy, 1);
        put_word(copy, i);
    }
    for (guint i = 0; i < mesh->material->len; i++)
        put_floats(copy, &g_array_index(mesh->material, LqPlyFactor, i).value, 1);
}
