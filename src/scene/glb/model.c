#include "model.h"

#define GREY 0.6

guint lq_model_property_get_width(LqModelProperty property) {
    if (property == LQ_MODEL_ROTATION || property == LQ_MODEL_BASE_COLOR)
        return 4;
    if (property == LQ_MODEL_MAP_OFFSET || property == LQ_MODEL_MAP_SCALE)
        return 2;
    gboolean is_color = property == LQ_MODEL_LIGHT_COLOR || property == LQ_MODEL_EMISSIVE;
    return property <= LQ_MODEL_SCALE || is_color ? 3 : 1;
}

char *lq_name_make_valid(const char *name) {
    char *valid = g_strdup(name ? name : "");
    for (const char *at = valid; !g_utf8_validate(at, -1, &at);)
        valid[at - valid] = '_';
    return valid;
}

static GArray *new_array(gsize element_size, GDestroyNotify clear) {
    GArray *array = g_array_new(FALSE, TRUE, (guint)element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static guint append(GPtrArray *array, gconstpointer item, gsize size) {
    g_ptr_array_add(array, g_memdup2(item, size));
    return array->len - 1;
}

static void free_map(gpointer data) {
    g_autofree LqModelMap *map = data;
    g_free(map->kind);
    g_free(map->file);
    g_free(map->holder);
    g_free(map->uv_name);
    g_ptr_array_unref(map->motion);
    g_clear_pointer(&map->embedded, g_bytes_unref);
}

static void free_material(gpointer data) {
    g_autofree LqModelMaterial *material = data;
    g_free(material->name);
    g_ptr_array_unref(material->maps);
}

static void free_surface(gpointer data) {
    g_autofree LqModelSurface *surface = data;
    g_array_unref(surface->vertices);
    for (gsize i = 0; i < G_N_ELEMENTS(surface->indices); i++)
        g_array_unref(surface->indices[i]);
}

static void free_mesh(gpointer data) {
    g_autofree LqModelMesh *mesh = data;
    g_ptr_array_unref(mesh->surfaces);
    g_array_unref(mesh->joints);
    g_array_unref(mesh->influences);
    g_array_unref(mesh->targets);
}

static void free_node(gpointer data) {
    g_autofree LqModelNode *node = data;
    g_free(node->name);
    g_free(node->matrix);
    g_free(node->lens);
    g_free(node->light);
    g_array_unref(node->weights);
}

static void clear_target(gpointer data) {
    g_free(((LqModelTarget *)data)->name);
    g_array_unref(((LqModelTarget *)data)->offsets);
}

static void clear_image(gpointer data) {
    g_free(((LqModelImage *)data)->name);
    g_bytes_unref(((LqModelImage *)data)->file);
}

static void clear_channel(gpointer data) {
    g_array_unref(((LqModelChannel *)data)->keys);
}

static void clear_animation(gpointer data) {
    g_free(((LqModelAnimation *)data)->name);
    g_array_unref(((LqModelAnimation *)data)->channels);
}

LqModelData lq_model_new(void) {
    return (LqModelData){
        g_ptr_array_new_with_free_func(free_node),
        g_ptr_array_new_with_free_func(free_mesh),
        g_ptr_array_new_with_free_func(free_material),
        new_array(sizeof(LqModelImage), clear_image),
        new_array(sizeof(LqModelAnimation), clear_animation),
    };
}

void lq_model_clear(LqModelData *model) {
    g_ptr_array_unref(model->nodes);
    g_ptr_array_unref(model->meshes);
    g_ptr_array_unref(model->materials);
    g_array_unref(model->images);
    g_array_unref(model->animations);
}

guint lq_model_add_node(LqModelData *model, guint parent, const char *name) {
    LqModelNode node = {lq_name_make_valid(name), parent, LQ_NONE, LQ_TRANSFORM_IDENTITY,
                        .weights = new_array(sizeof(double), NULL)};
    return append(model->nodes, &node, sizeof node);
}

guint lq_model_add_material(LqModelData *model, const char *name) {
    LqModelMaterial material = {
        lq_name_make_valid(name),
        {.base_color = {GREY, GREY, GREY}, .opacity = 1, .roughness = 1},
        .specular = 1,
        .maps = g_ptr_array_new_with_free_func(free_map),
        .uv_bounds = {LQ_BOX_EMPTY, LQ_BOX_EMPTY},
    };
    return append(model->materials, &material, sizeof material);
}

guint lq_model_add_mesh(LqModelData *model) {
    LqModelMesh mesh = {
        g_ptr_array_new_with_free_func(free_surface),
        new_array(sizeof(LqModelJoint), NULL),
        new_array(sizeof(LqModelInfluences), NULL),
        new_array(sizeof(LqModelTarget), clear_target),
    };
    return append(model->meshes, &mesh, sizeof mesh);
}

LqModelMesh *lq_model_add_object(LqModelData *model, guint parent, const char *name) {
    guint index = lq_model_add_node(model, parent, name);
    LqModelNode *node = model->nodes->pdata[index];
    node->mesh = lq_model_add_mesh(model);
    return model->meshes->pdata[node->mesh];
}

LqModelSurface *lq_model_add_surface(LqModelMesh *mesh, guint material) {
    LqModelSurface *surface = g_new(LqModelSurface, 1);
    *surface = (LqModelSurface){material, 0, g_array_new(FALSE, FALSE, sizeof(LqModelVertex))};
    for (gsize i = 0; i < G_N_ELEMENTS(surface->indices); i++)
        surface->indices[i] = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_ptr_array_add(mesh->surfaces, surface);
    return surface;
}

LqModelMap *lq_model_add_map(LqModelMaterial *material, LqMapRole role, const char *kind,
                             const char *file) {
    LqModelMap *map = g_new(LqModelMap, 1);
    *map = (LqModelMap){role,
                        g_strdup(kind),
                        g_strdup(file),
                        .transform.scale = {1, 1},
                        .strength = 1,
                        .weight = 1,
                        .motion = g_ptr_array_new()};
    g_ptr_array_add(material->maps, map);
    return map;
}

gboolean lq_model_has_map(const GPtrArray *maps, LqMapRole role) {
    LQ_EACH_POINTER (const LqModelMap, map, maps)
        if (map->role == role)
            return TRUE;
    return FALSE;
}

GArray *lq_model_add_target(LqModelMesh *mesh, const char *name, guint count) {
    LqModelTarget target = {lq_name_make_valid(name), new_array(sizeof(LqModelOffset), NULL)};
    g_array_append_val(mesh->targets, target);
    return g_array_set_size(target.offsets, count);
}

GArray *lq_model_add_animation(LqModelData *model, const char *name) {
    LqModelAnimation animation = {lq_name_make_valid(name),
                                  new_array(sizeof(LqModelChannel), clear_channel)};
    g_array_append_val(model->animations, animation);
    return animation.channels;
}

/* Names are the same set if they are equal, or else if `find`, which may be NULL, says so. FALSE if
 * there are more than two. */
static gboolean assign_uv_sets(LqModelMaterial *material, LqUvSetFinder *find, gconstpointer mesh) {
    const char **names = material->uv_names;
    gboolean do_all_fit = TRUE;
    names[0] = names[1] = NULL;
    LQ_EACH_POINTER (LqModelMap, map, material->maps) {
        guint set = 0;
        while (set < 2 && names[set] && !g_str_equal(names[set], map->uv_name) &&
               !(find && find(mesh, names[set]) == find(mesh, map->uv_name)))
            set++;
        if (set < 2 && !names[set])
            names[set] = map->uv_name;
        map->transform.uv_set = set < 2 ? set : LQ_NONE;
        do_all_fit &= set < 2;
    }
    return do_all_fit;
}

/* Two names that are one set on this mesh may be two on the next, so they stay apart if they can.
 */
void lq_model_bind_uv_sets(LqModelMaterial *material, LqUvSetFinder *find, gconstpointer mesh,
                           guint sets[2]) {
    if (!material->uv_names[0] && !assign_uv_sets(material, NULL, NULL))
        assign_uv_sets(material, find, mesh);
    for (guint i = 0; i < 2; i++)
        sets[i] = find(mesh, material->uv_names[i]);
}

double lq_model_get_emissive_strength(const LqModelMaterial *material) {
    LqVec3 glow = material->factors.emissive;
    return fmin(fmax(fmax(1, glow.x), fmax(glow.y, glow.z)), 1e9);
}

/* The inverse of what Blender's exporters do. */
double lq_roughness_from_shininess(double shininess, double most) {
    return 1 - sqrt(CLAMP(shininess / most, 0, 1));
}

double lq_specular_from_color(LqVec3 color) {
    return fmin(fmax(fmax(0, color.x), fmax(color.y, color.z)) / 0.04, 1);
}

void lq_map_transform_get_gltf_offset(const LqMapTransform *transform, double offset[2]) {
    offset[0] = transform->offset[0] - sin(transform->rotation) * transform->scale[1];
    offset[1] = 1 - cos(transform->rotation) * transform->scale[1] - transform->offset[1];
}

/* Filters leave a colour that ends at 1 a little above it. */
float lq_choose_white(double brightest, gboolean are_integers) {
    return brightest > 256 ? 65535 : are_integers || brightest >= 2 ? 255 : 1;
}

void lq_model_add_influence(LqModelInfluences *influences, guint joint, double weight) {
    guint weakest = 0;
    for (guint i = 1; i < LQ_MAX_INFLUENCES; i++)
        if (influences->weights[i] < influences->weights[weakest])
            weakest = i;
    if (weight > (double)influences->weights[weakest] && weight < 1e30) {
        influences->joints[weakest] = (guint16)joint;
        influences->weights[weakest] = (float)weight;
    }
}

void lq_model_bind_loose_points(LqModelMesh *mesh, LqModelJoint own) {
    guint joint = mesh->joints->len;
    LQ_EACH_IN_ARRAY (LqModelInfluences, influences, mesh->influences)
        if (joint > 0 && influences->weights[0] == 0) {
            lq_model_add_influence(influences, joint, 1);
            g_array_append_vals(mesh->joints, &own, mesh->joints->len == joint);
        }
}

LqBox lq_model_mesh_get_bounds(const LqModelMesh *mesh) {
    LqBox box = LQ_BOX_EMPTY;
    LQ_EACH_POINTER (const LqModelSurface, surface, mesh->surfaces)
        LQ_EACH_IN_ARRAY (const LqModelVertex, vertex, surface->vertices)
            box = lq_box_include(box, vertex->position);
    return box;
}

LqMat4 *lq_model_pose(const LqModelData *model) {
    LqMat4 *worlds = g_new0(LqMat4, model->nodes->len);
    LQ_EACH_POINTER (const LqModelNode, node, model->nodes) {
        LqMat4 local = node->matrix ? *node->matrix : lq_mat4_from_transform(&node->local);
        worlds[node_at] =
            node->parent == LQ_NONE ? local : lq_mat4_multiply(&worlds[node->parent], &local);
    }
    return worlds;
}
