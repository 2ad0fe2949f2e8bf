/* Turns an OBJ's statements into nodes and surfaces. */
#include "mesh/float-arrays.h"
#include "mtl.h"
#include "obj.h"

/* The vertex that a position last became, which most of its other corners can use too. */
typedef struct {
    const LqModelSurface *surface;
    guint32 uv, normal, vertex;
} LastVertex;

typedef struct {
    LqObj *obj;
    LqMtl mtl;
    char *name;           /* of the object or group in hand */
    GHashTable *meshes;   /* by name: a group may be continued later */
    GHashTable *surfaces; /* by material and name */
    guint material;       /* or LQ_NONE until one is needed */
    LqModelSurface *surface;
    LastVertex *last;
    GArray *face; /* guint32 */
} ObjBuilder;

static void builder_clear(ObjBuilder *builder) {
    lq_mtl_clear(&builder->mtl);
    g_free(builder->name);
    g_hash_table_unref(builder->meshes);
    g_hash_table_unref(builder->surfaces);
    g_free(builder->last);
    g_array_unref(builder->face);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ObjBuilder, builder_clear)

/* Zeros where the corner names none, or a list that is not there. */
static LqVec3 get_entry(const LqObj *obj, LqObjCorner corner, LqObjList list) {
    guint32 index = corner.indices[list] - 1;
    return index < obj->lists[list]->len ? g_array_index(obj->lists[list], LqVec3, index)
                                         : (LqVec3){0};
}

static LqObjCorner *get_corners(const LqObj *obj, const LqObjStatement *statement) {
    return &g_array_index(obj->corners, LqObjCorner, statement->corners.first);
}

/* Adds the face's normal, weighted by its angle there, to a normal that each corner shares with
 * the others of its position and group. `shared` maps those two to its index. */
static void smooth_face(LqObj *obj, LqObjCorner *corners, guint count, guint32 group,
                        GHashTable *shared) {
    GArray *normals = obj->lists[LQ_OBJ_NORMALS];
    LqVec3 normal = {0}, first = get_entry(obj, corners[0], LQ_OBJ_POSITIONS);
    for (guint i = 2; i < count; i++)
        normal = lq_vec3_add(
            normal,
            lq_vec3_cross(lq_vec3_sub(get_entry(obj, corners[i - 1], LQ_OBJ_POSITIONS), first),
                          lq_vec3_sub(get_entry(obj, corners[i], LQ_OBJ_POSITIONS), first)));
    for (guint i = 0; i < count; i++) {
        LqVec3 at = get_entry(obj, corners[i], LQ_OBJ_POSITIONS);
        LqVec3 a = lq_vec3_sub(get_entry(obj, corners[(i + 1) % count], LQ_OBJ_POSITIONS), at);
        LqVec3 b =
            lq_vec3_sub(get_entry(obj, corners[(i + count - 1) % count], LQ_OBJ_POSITIONS), at);
        double angle = atan2(lq_vec3_length(lq_vec3_cross(a, b)), lq_vec3_dot(a, b));
        gpointer key = GSIZE_TO_POINTER((gsize)group << 32 | corners[i].indices[LQ_OBJ_POSITIONS]);
        if (!g_hash_table_contains(shared, key))
            g_hash_table_insert(
                shared, key, GUINT_TO_POINTER(g_array_append_vals(normals, &(LqVec3){0}, 1)->len));
        corners[i].indices[LQ_OBJ_NORMALS] = GPOINTER_TO_UINT(g_hash_table_lookup(shared, key));
        LqVec3 *sum = &g_array_index(normals, LqVec3, corners[i].indices[LQ_OBJ_NORMALS] - 1);
        *sum = lq_vec3_add(*sum, lq_vec3_scale(lq_vec3_normalize(normal), angle));
    }
}

static guint hash_key(gconstpointer key) {
    return (guint)(GPOINTER_TO_SIZE(key) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> 32);
}

/* Gives normals to the faces that have none and are in a smoothing group. */
static void smooth_groups(LqObj *obj) {
    g_autoptr(GHashTable) shared = g_hash_table_new(hash_key, NULL);
    guint32 group = 0, stated = obj->lists[LQ_OBJ_NORMALS]->len;
    LQ_EACH_IN_ARRAY (LqObjCorner, corner, obj->corners)
        if (corner->indices[LQ_OBJ_NORMALS] > stated)
            corner->indices[LQ_OBJ_NORMALS] = 0;
    LQ_EACH_IN_ARRAY (LqObjStatement, statement, obj->statements)
        if (statement->kind == LQ_OBJ_SMOOTHING) {
            g_autofree char *name = lq_text_dup(statement->name);
            group = g_str_equal(name, "on") ? 1 : (guint32)g_ascii_strtoull(name, NULL, 10);
        } else if (statement->kind == LQ_OBJ_FACE && group != 0 &&
                   get_corners(obj, statement)->indices[LQ_OBJ_NORMALS] == 0) {
            smooth_face(obj, get_corners(obj, statement), statement->corners.count, group, shared);
        }
}

static LqModelSurface *find_surface(ObjBuilder *builder) {
    LqModelData *model = &builder->mtl.conversion->model;
    if (builder->material == LQ_NONE)
        builder->material = lq_mtl_use(&builder->mtl, "");
    if (!g_hash_table_contains(builder->meshes, builder->name))
        g_hash_table_insert(builder->meshes, g_strdup(builder->name),
                            lq_model_add_object(model, LQ_NONE, builder->name));
    g_autofree char *key = g_strdup_printf("%u %s", builder->material, builder->name);
    LqModelSurface *surface = g_hash_table_lookup(builder->surfaces, key);
    if (surface)
        return surface;
    surface = lq_model_add_surface(g_hash_table_lookup(builder->meshes, builder->name),
                                   builder->material);
    surface->white =
        builder->obj->colors->len ? lq_choose_white(builder->obj->brightest, FALSE) : 0;
    g_hash_table_insert(builder->surfaces, g_steal_pointer(&key), surface);
    return surface;
}

static guint32 find_vertex(ObjBuilder *builder, LqObjCorner corner) {
    const LqObj *obj = builder->obj;
    guint32 position = corner.indices[LQ_OBJ_POSITIONS] - 1;
    LastVertex *last = &builder->last[position];
    LastVertex made = {builder->surface, corner.indices[LQ_OBJ_UVS], corner.indices[LQ_OBJ_NORMALS],
                       builder->surface->vertices->len};
    if (last->surface == made.surface && last->uv == made.uv && last->normal == made.normal)
        return last->vertex;
    LqVec3 uv = get_entry(obj, corner, LQ_OBJ_UVS);
    LqModelVertex vertex = {get_entry(obj, corner, LQ_OBJ_POSITIONS),
                            .color = {INFINITY, INFINITY, INFINITY, INFINITY},
                            .uvs = {{(float)uv.x, (float)uv.y}}};
    lq_floats_set(vertex.normal, 0, 3, get_entry(obj, corner, LQ_OBJ_NORMALS));
    if (position < obj->colors->len)
        memcpy(vertex.color, &g_array_index(obj->colors, LqObjColor, position),
               sizeof vertex.color);
    g_array_append_val(builder->surface->vertices, vertex);
    *last = made;
    return made.vertex;
}

static void add_element(ObjBuilder *builder, LqObjKind kind, const LqObjCorner *corners,
                        guint count) {
    if (!builder->surface)
        builder->surface = find_surface(builder);
    g_array_set_size(builder->face, count);
    guint32 *vertices = &g_array_index(builder->face, guint32, 0);
    for (guint i = 0; i < count; i++)
        vertices[i] = find_vertex(builder, corners[i]);
    guint size = kind == LQ_OBJ_POINTS ? 1 : kind == LQ_OBJ_LINE ? 2 : count;
    for (guint i = 0; i + size <= count; i++)
        lq_model_add_face(builder->surface, vertices + i, size);
}

static void add_statement(ObjBuilder *builder, const LqObjStatement *statement) {
    if (statement->kind <= LQ_OBJ_FACE) {
        add_element(builder, statement->kind, get_corners(builder->obj, statement),
                    statement->corners.count);
        return;
    }
    g_autofree char *name = lq_text_dup(statement->name);
    builder->surface = NULL;
    if (statement->kind == LQ_OBJ_MATERIAL) {
        builder->material = lq_mtl_use(&builder->mtl, name);
    } else if (statement->kind <= LQ_OBJ_GROUP && *name) {
        g_free(builder->name);
        builder->name = g_steal_pointer(&name);
    }
}

/* A file that has materials but uses none means its last. */
static gboolean read_libraries(ObjBuilder *builder, GError **error) {
    gboolean uses_any = FALSE;
    LQ_EACH_IN_ARRAY (LqObjStatement, statement, builder->obj->statements) {
        g_autofree char *names =
            statement->kind == LQ_OBJ_LIBRARY ? lq_text_dup(statement->name) : NULL;
        if (names && !lq_mtl_add_library(&builder->mtl, names, error))
            return FALSE;
        uses_any |= statement->kind == LQ_OBJ_MATERIAL;
    }
    builder->material = uses_any ? LQ_NONE : builder->mtl.conversion->model.materials->len - 1;
    return TRUE;
}

gboolean lq_obj_add_meshes(LqObj *obj, LqConversion *conversion, GError **error) {
    guint32 positions = obj->lists[LQ_OBJ_POSITIONS]->len;
    g_auto(ObjBuilder) builder = {
        obj,
        lq_mtl_begin(conversion),
        lq_conversion_dup_stem(conversion),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .last = g_new0(LastVertex, positions),
        .face = g_array_new(FALSE, FALSE, sizeof(guint32)),
    };
    if (!read_libraries(&builder, error))
        return FALSE;
    smooth_groups(obj);
    LQ_EACH_IN_ARRAY (LqObjStatement, statement, obj->statements)
        add_statement(&builder, statement);
    /* Vertices and nothing else are a cloud. */
    for (guint32 i = 0; obj->corners->len == 0 && i < positions; i++) {
        guint32 normal = obj->lists[LQ_OBJ_NORMALS]->len == positions ? i + 1 : 0;
        add_element(&builder, LQ_OBJ_POINTS, &(LqObjCorner){{i + 1, 0, normal}}, 1);
    }
    return TRUE;
}
