#include "posed-scene.h"

static void free_deformed_mesh(gpointer data) {
    LqDeformedMesh *deformed = data;
    lq_posed_vertices_clear(&deformed->pose);
    lq_posed_vertices_clear(&deformed->spare);
    g_free(deformed->surface_storage);
    g_free(deformed->weights);
    g_free(deformed);
}

static const LqDeformedMesh *add_deformed_mesh(LqPosedScene *posed, const LqDrawable *drawable,
                                               const LqPrimitive *primitive) {
    LqDeformedMesh *deformed = g_new(LqDeformedMesh, 1);
    *deformed =
        (LqDeformedMesh){drawable, primitive, posed->deformed_vertex_count, .surface = *primitive};
    if (lq_primitive_morphs_surface(primitive)) {
        deformed->surface_storage =
            g_new(float, (gsize)LQ_SURFACE_FLOATS * primitive->vertex_count);
        deformed->weights = g_new0(double, primitive->morph_targets.count);
    }
    posed->deformed_vertex_count += lq_primitive_count_shaded_vertices(primitive);
    g_ptr_array_add(posed->deformed_meshes, deformed);
    return deformed;
}

static const LqMaterial *add_material(LqPosedScene *posed, guint index) {
    const LqMaterial *material = &posed->scene->materials.items[index];
    gpointer key = GUINT_TO_POINTER(index);
    if (material->node == LQ_NONE)
        return material;
    if (!g_hash_table_contains(posed->animated_materials, key))
        g_hash_table_insert(posed->animated_materials, key, g_memdup2(material, sizeof *material));
    return g_hash_table_lookup(posed->animated_materials, key);
}

static void add_items(LqPosedScene *posed, GArray *items, const LqDrawable *drawable,
                      guint first_primitive) {
    const LqScene *scene = posed->scene;
    const LqMesh *mesh = &scene->meshes.items[drawable->mesh];
    for (guint i = 0; i < mesh->primitives.count; i++) {
        const LqPrimitive *primitive = &mesh->primitives.items[i];
        LqSceneItem item = {.drawable = drawable,
                            .primitive = primitive,
                            .primitive_number = first_primitive + i,
                            .material = add_material(posed, primitive->material),
                            .casts_shadow = !drawable->is_shadowless && !primitive->is_outline};
        if (primitive->indices.count == 0)
            continue;
        if (lq_primitive_deforms(primitive, drawable)) {
            item.deformed = add_deformed_mesh(posed, drawable, primitive);
            item.primitive = &item.deformed->surface;
        }
        if (drawable->instances.count == 0)
            g_array_append_val(items, item);
        LQ_EACH (instance, drawable->instances) {
            item.instance = instance;
            g_array_append_val(items, item);
        }
    }
}

LqPosedScene *lq_posed_scene_new(const LqScene *scene) {
    return lq_posed_scene_new_subset(scene, NULL);
}

LqPosedScene *lq_posed_scene_new_subset(const LqScene *scene, const gboolean *drawables) {
    g_autofree guint *first_primitives = g_new0(guint, scene->meshes.count + 1);
    for (guint i = 0; i < scene->meshes.count; i++)
        first_primitives[i + 1] = first_primitives[i] + scene->meshes.items[i].primitives.count;
    LqPosedScene *posed = g_new0(LqPosedScene, 1);
    posed->scene = scene;
    posed->deformed_meshes = g_ptr_array_new_with_free_func(free_deformed_mesh);
    posed->animated_materials = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    GArray *items = g_array_new(FALSE, FALSE, sizeof(LqSceneItem));
    LQ_EACH (drawable, scene->drawables)
        if (!drawables || drawables[drawable - scene->drawables.items])
            add_items(posed, items, drawable, first_primitives[drawable->mesh]);
    posed->list.count = items->len;
    posed->list.items = (LqSceneItem *)g_array_free(items, FALSE);
    return posed;
}

void lq_posed_scene_free(LqPosedScene *posed) {
    g_ptr_array_unref(posed->deformed_meshes);
    g_hash_table_unref(posed->animated_materials);
    g_free(posed->list.items);
    g_free(posed);
}

static void pose_surface(LqDeformedMesh *deformed, const double *weights) {
    gsize size = deformed->primitive->morph_targets.count * sizeof *weights;
    const void *now = weights, *then = deformed->weights;
    if (deformed->revision > 0 && memcmp(now, then, size) == 0)
        return;
    memcpy(deformed->weights, weights, size);
    lq_primitive_morph_surface(deformed->primitive, weights, deformed->surface_storage,
                               &deformed->surface);
    deformed->revision++;
}

static void pose_deformed_mesh(const LqPosedScene *posed, LqDeformedMesh *deformed,
                               const LqFrame *frame) {
    if (!lq_frame_get_nodes(frame)[deformed->drawable->node].visible && !posed->poses_hidden)
        return;
    if (deformed->surface_storage)
        pose_surface(deformed, lq_frame_get_nodes(frame)[deformed->drawable->node].properties);
    LqPosedVertices before = deformed->pose;
    deformed->pose = deformed->spare;
    deformed->spare = before;
    lq_primitive_pose(deformed->primitive, deformed->drawable, posed->scene, frame,
                      &deformed->pose);
    const void *now = deformed->pose.positions, *then = before.positions;
    if (!then || memcmp(now, then, sizeof(float[3]) * deformed->primitive->vertex_count) != 0)
        deformed->revision++;
}

static void pose_item(const LqPosedScene *posed, LqSceneItem *item, const LqFrame *frame) {
    const LqNodeState *node = &lq_frame_get_nodes(frame)[item->drawable->node];
    item->factors = lq_node_state_apply_factors(node, item->material->factors);
    item->material_revision = item->material->revision;
    item->faded =
        lq_channels_have(&node->overridden, LQ_CHANNEL_OPACITY) && item->factors.opacity < 1;
    item->visible =
        node->visible && !(lq_scene_item_is_blended(item) && item->factors.opacity <= 0);
    if (!item->visible && !posed->poses_hidden)
        return;
    const LqDeformedMesh *deformed = item->deformed;
    const LqMat4 *matrix = deformed ? &deformed->pose.placement : &node->world;
    item->world = item->instance ? lq_mat4_multiply(matrix, item->instance) : *matrix;
    item->revision = deformed ? deformed->revision : 0;
    item->bounds =
        lq_box_transform(deformed ? deformed->pose.bounds : item->primitive->bounds, &item->world);
    item->mirrored = lq_mat4_determinant(&item->world) < 0;
}

static void pose_materials(const LqPosedScene *posed, const LqFrame *frame) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, posed->animated_materials);
    for (gpointer index, material; g_hash_table_iter_next(&each, &index, &material);) {
        const LqMaterial *rest = &posed->scene->materials.items[GPOINTER_TO_UINT(index)];
        lq_material_pose(material, rest, lq_frame_get_nodes(frame)[rest->node].properties);
    }
}

void lq_posed_scene_pose(LqPosedScene *posed, const LqFrame *frame) {
    pose_materials(posed, frame);
    for (guint i = 0; i < posed->deformed_meshes->len; i++)
        pose_deformed_mesh(posed, posed->deformed_meshes->pdata[i], frame);
    LQ_EACH (item, posed->list)
        pose_item(posed, item, frame);
}

gboolean lq_scene_item_is_lit(const LqSceneItem *item) {
    return !item->material->unlit &&
           (item->primitive->normals || lq_primitive_is_flat(item->primitive));
}

gboolean lq_scene_item_is_blended(const LqSceneItem *item) {
    return item->faded || item->material->alpha_mode == LQ_ALPHA_BLEND;
}

gboolean lq_scene_item_transmits(const LqSceneItem *item) {
    return item->material->transmission > 0 && lq_scene_item_is_lit(item);
}

LqDrawLayer lq_scene_item_get_layer(const LqSceneItem *item) {
    if (lq_scene_item_is_blended(item) || lq_scene_item_transmits(item))
        return LQ_DRAW_TRANSLUCENT;
    return item->material->alpha_mode == LQ_ALPHA_MASK ? LQ_DRAW_MASKED : LQ_DRAW_OPAQUE;
}
