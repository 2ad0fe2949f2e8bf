/* An FBX's polygons and lines. */
#include "fbx.h"

/* More than any program makes. */
#define MAX_UV_SETS 16

typedef struct {
    LqFbx *fbx;
    const LqFbxObject *geometry;
    GPtrArray *materials; /* of the model's slots */
    GHashTable *surfaces; /* by material */
    LqModelMesh *mesh;
    GArray *points, *corners; /* double */
    LqFbxLayer slots, normals, colors, uvs[MAX_UV_SETS];
    LqText uv_names[MAX_UV_SETS];
    guint uv_count;
    /* Of the face in hand. */
    LqModelSurface *surface;
    guint uv_sets[2];
} MeshReader;

static void reader_clear(MeshReader *reader) {
    g_ptr_array_unref(reader->materials);
    g_hash_table_unref(reader->surfaces);
    g_clear_pointer(&reader->points, g_array_unref);
    g_clear_pointer(&reader->corners, g_array_unref);
    lq_fbx_layer_clear(&reader->slots);
    lq_fbx_layer_clear(&reader->normals);
    lq_fbx_layer_clear(&reader->colors);
    for (guint i = 0; i < reader->uv_count; i++)
        lq_fbx_layer_clear(&reader->uvs[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeshReader, reader_clear)

static gboolean is_line(const MeshReader *reader) {
    return lq_fbx_is(reader->geometry, "Geometry", "Line");
}

static gboolean read_arrays(MeshReader *reader) {
    const LqFbxRecord *record = reader->geometry->record;
    LQ_EACH_RECORD (element, record, "LayerElementUV") {
        if (reader->uv_count == MAX_UV_SETS)
            break;
        reader->uv_names[reader->uv_count] = lq_fbx_get_text(lq_fbx_find(element, "Name"), 0);
        if (!lq_fbx_layer_read(&reader->uvs[reader->uv_count++], element, "UV", "UVIndex", 2))
            return FALSE;
    }
    reader->points = lq_fbx_read_array(record, is_line(reader) ? "Points" : "Vertices");
    reader->corners =
        lq_fbx_read_array(record, is_line(reader) ? "PointsIndex" : "PolygonVertexIndex");
    return reader->points && reader->corners &&
           lq_fbx_layer_read(&reader->slots, lq_fbx_find(record, "LayerElementMaterial"),
                             "Materials", NULL, 1) &&
           lq_fbx_layer_read(&reader->normals, lq_fbx_find(record, "LayerElementNormal"), "Normals",
                             "NormalsIndex", 3) &&
           lq_fbx_layer_read(&reader->colors, lq_fbx_find(record, "LayerElementColor"), "Colors",
                             "ColorIndex", 4);
}

/* A name that the mesh lacks, such as "default", means its first set. */
static guint find_uv_set(gconstpointer mesh, const char *name) {
    const MeshReader *reader = mesh;
    for (guint i = 0; name && i < reader->uv_count; i++)
        if (lq_text_is(reader->uv_names[i], name))
            return i;
    return name && reader->uv_count > 0 ? 0 : LQ_NONE;
}

static void begin_face(MeshReader *reader, const guint places[LQ_FBX_MAPPING_COUNT]) {
    float stated = 0;
    lq_fbx_layer_get(&reader->slots, places, &stated);
    guint slot = lq_fbx_to_index((double)stated, reader->materials->len);
    guint index = lq_fbx_add_material(
        reader->fbx, slot == LQ_NONE ? &reader->fbx->no_material : reader->materials->pdata[slot]);
    if (reader->surface && reader->surface->material == index)
        return;
    if (!g_hash_table_contains(reader->surfaces, GUINT_TO_POINTER(index)))
        g_hash_table_insert(reader->surfaces, GUINT_TO_POINTER(index),
                            lq_model_add_surface(reader->mesh, index));
    reader->surface = g_hash_table_lookup(reader->surfaces, GUINT_TO_POINTER(index));
    reader->surface->white = reader->colors.values->len > 0 ? 1 : 0;
    lq_model_bind_uv_sets(reader->fbx->conversion->model.materials->pdata[index], find_uv_set,
                          reader, reader->uv_sets);
}

static gboolean add_vertex(const MeshReader *reader, const guint places[LQ_FBX_MAPPING_COUNT]) {
    LqModelVertex vertex = LQ_PLAIN_VERTEX;
    vertex.control_point = places[LQ_FBX_BY_POINT];
    vertex.position = lq_fbx_get_triple(reader->points, vertex.control_point);
    lq_fbx_layer_get(&reader->normals, places, vertex.normal);
    lq_fbx_layer_get(&reader->colors, places, vertex.color);
    for (guint i = 0; i < 2; i++)
        if (reader->uv_sets[i] != LQ_NONE)
            lq_fbx_layer_get(&reader->uvs[reader->uv_sets[i]], places, vertex.uvs[i]);
    g_array_append_val(reader->surface->vertices, vertex);
    return isfinite(vertex.position.x + vertex.position.y + vertex.position.z);
}

static void end_face(const MeshReader *reader, GArray *face) {
    guint size = is_line(reader) ? MIN(face->len, 2) : face->len;
    for (guint i = 0; i + size <= face->len; i++)
        lq_model_add_face(reader->surface, &g_array_index(face, guint32, i), size);
    g_array_set_size(face, 0);
}

/* The last corner of a polygon or a line has its bits inverted. */
static gboolean add_faces(MeshReader *reader) {
    g_autoptr(GArray) face = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint places[LQ_FBX_MAPPING_COUNT] = {0};
    LQ_EACH_IN_ARRAY (const double, corner, reader->corners) {
        places[LQ_FBX_BY_CORNER] = corner_at;
        places[LQ_FBX_BY_POINT] =
            lq_fbx_to_index(*corner < 0 ? -*corner - 1 : *corner, reader->points->len / 3);
        if (places[LQ_FBX_BY_POINT] == LQ_NONE)
            return lq_conversion_refuse(
                reader->fbx->conversion, 0, reader->fbx->error,
                _("index %.0f is out of range: the vertices number %" PRIu64),
                *corner < 0 ? -*corner - 1 : *corner, (guint64)reader->points->len / 3);
        if (face->len == 0)
            begin_face(reader, places);
        g_array_append_val(face, reader->surface->vertices->len);
        if (!add_vertex(reader, places))
            return lq_conversion_refuse(reader->fbx->conversion, 0, reader->fbx->error,
                                        _("the place of vertex %u is not a number"),
                                        places[LQ_FBX_BY_POINT]);
        if (*corner < 0 || corner_at + 1 == reader->corners->len) {
            end_face(reader, face);
            places[LQ_FBX_BY_FACE]++;
        }
    }
    return TRUE;
}

/* Models share a mesh if they have the same materials for it, and it has no skin. */
gboolean lq_fbx_add_mesh(LqFbx *fbx, const LqFbxObject *model, const LqFbxObject *geometry,
                         guint node) {
    LqModelData *result = &fbx->conversion->model;
    const LqFbxObject *skin = lq_fbx_find_source(geometry, "Deformer", "Skin");
    g_auto(MeshReader) reader = {fbx, geometry, lq_fbx_list_sources(model, "Material", NULL),
                                 g_hash_table_new(NULL, NULL)};
    LqFbxMesh source = {model, geometry};
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%p %p", (const void *)geometry, skin ? (const void *)model : NULL);
    LQ_EACH_POINTER (const void, material, reader.materials)
        g_string_append_printf(key, " %p", material);
    if (!g_hash_table_contains(fbx->meshes, key->str)) {
        if (!read_arrays(&reader))
            return lq_fbx_refuse_object(fbx, model);
        if (reader.corners->len == 0)
            return TRUE;
        g_hash_table_insert(fbx->meshes, g_strdup(key->str),
                            GUINT_TO_POINTER(lq_model_add_mesh(result)));
        source.mesh = reader.mesh = result->meshes->pdata[result->meshes->len - 1];
        source.point_count = reader.points->len / 3;
        if (!add_faces(&reader) || (skin && !lq_fbx_add_skin(fbx, &source, skin)))
            return FALSE;
    }
    ((LqModelNode *)result->nodes->pdata[node])->mesh =
        GPOINTER_TO_UINT(g_hash_table_lookup(fbx->meshes, key->str));
    return lq_fbx_add_shape_keys(fbx, &source, node);
}
