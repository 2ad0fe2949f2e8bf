#include "stage.h"

static void free_figure(gpointer data) {
    LqFigure *figure = data;
    lq_pose_clear(&figure->pose);
    lq_pose_clear(&figure->spare);
    g_free(figure);
}

static const LqFigure *add_figure(LqStage *stage, const LqDrawable *drawable,
                                  const LqPrimitive *primitive) {
    LqFigure *figure = g_new(LqFigure, 1);
    *figure = (LqFigure){drawable, primitive, stage->figure_vertex_count};
    stage->figure_vertex_count += primitive->vertex_count;
    g_ptr_array_add(stage->figures, figure);
    return figure;
}

static void add_items(LqStage *stage, GArray *items, const LqDrawable *drawable,
                      guint first_primitive) {
    const LqScene *scene = stage->scene;
    const LqMesh *mesh = &scene->meshes.items[drawable->mesh];
    for (guint i = 0; i < mesh->primitives.count; i++) {
        const LqPrimitive *primitive = &mesh->primitives.items[i];
        LqItem item = {.drawable = drawable,
                       .primitive = primitive,
                       .primitive_number = first_primitive + i,
                       .material = &scene->materials.items[primitive->material]};
        if (primitive->indices.count == 0)
            continue;
        if (lq_primitive_deforms(primitive, drawable))
            item.figure = add_figure(stage, drawable, primitive);
        if (drawable->instances.count == 0)
            g_array_append_val(items, item);
        LQ_EACH (instance, drawable->instances) {
            item.instance = instance;
            g_array_append_val(items, item);
        }
    }
}

LqStage *lq_stage_new(const LqScene *scene) {
    g_autofree guint *first_primitives = g_new0(guint, scene->meshes.count + 1);
    for (guint i = 0; i < scene->meshes.count; i++)
        first_primitives[i + 1] = first_primitives[i] + scene->meshes.items[i].primitives.count;
    LqStage *stage = g_new0(LqStage, 1);
    stage->scene = scene;
    stage->figures = g_ptr_array_new_with_free_func(free_figure);
    GArray *items = g_array_new(FALSE, FALSE, sizeof(LqItem));
    LQ_EACH (drawable, scene->drawables)
        add_items(stage, items, drawable, first_primitives[drawable->mesh]);
    stage->cast.count = items->len;
    stage->cast.items = (LqItem *)g_array_free(items, FALSE);
    return stage;
}

void lq_stage_free(LqStage *stage) {
    g_ptr_array_unref(stage->figures);
    g_free(stage->cast.items);
    g_free(stage);
}

static gboolean replaces(const LqNodeState *node, LqChannel channel) {
    return (node->replaced & 1U << channel) != 0;
}

static LqFactors get_factors(const LqNodeState *node, LqFactors factors) {
    if (replaces(node, LQ_CHANNEL_BASE_COLOR))
        factors.base_color = node->factors.base_color;
    if (replaces(node, LQ_CHANNEL_EMISSIVE))
        factors.emissive = node->factors.emissive;
    if (replaces(node, LQ_CHANNEL_OPACITY))
        factors.opacity = node->factors.opacity;
    if (replaces(node, LQ_CHANNEL_METALLIC))
        factors.metallic = node->factors.metallic;
    if (replaces(node, LQ_CHANNEL_ROUGHNESS))
        factors.roughness = node->factors.roughness;
    return factors;
}

static void pose_figure(LqFigure *figure, const LqScene *scene, const LqFrame *frame) {
    if (!lq_frame_get_nodes(frame)[figure->drawable->node].visible)
        return;
    LqPose before = figure->pose;
    figure->pose = figure->spare;
    figure->spare = before;
    lq_primitive_pose(figure->primitive, figure->drawable, scene, frame, &figure->pose);
    const void *now = figure->pose.positions, *then = before.positions;
    if (!then || memcmp(now, then, sizeof(float[3]) * figure->primitive->vertex_count) != 0)
        figure->revision++;
}

static void pose_item(LqItem *item, const LqFrame *frame) {
    const LqNodeState *node = &lq_frame_get_nodes(frame)[item->drawable->node];
    item->factors = get_factors(node, item->material->factors);
    item->faded = replaces(node, LQ_CHANNEL_OPACITY) && item->factors.opacity < 1;
    item->visible = node->visible && !(lq_item_is_blended(item) && item->factors.opacity <= 0);
    if (!item->visible)
        return;
    const LqFigure *figure = item->figure;
    const LqMat4 *place = figure ? &figure->pose.placement : &node->world;
    item->world = item->instance ? lq_mat4_multiply(place, item->instance) : *place;
    item->revision = figure ? figure->revision : 0;
    item->bounds =
        lq_box_transform(figure ? figure->pose.bounds : item->primitive->bounds, &item->world);
    item->mirrored = lq_mat4_determinant(&item->world) < 0;
}

void lq_stage_pose(LqStage *stage, const LqFrame *frame) {
    for (guint i = 0; i < stage->figures->len; i++)
        pose_figure(stage->figures->pdata[i], stage->scene, frame);
    LQ_EACH (item, stage->cast)
        pose_item(item, frame);
}

gboolean lq_item_is_lit(const LqItem *item) {
    return !item->material->unlit && item->primitive->normals;
}

gboolean lq_item_is_blended(const LqItem *item) {
    return item->faded || item->material->alpha_mode == LQ_ALPHA_BLEND;
}

gboolean lq_item_transmits(const LqItem *item) {
    return item->material->transmission > 0 && lq_item_is_lit(item);
}

LqLayer lq_item_get_layer(const LqItem *item) {
    if (lq_item_is_blended(item) || lq_item_transmits(item))
        return LQ_LAYER_TRANSLUCENT;
    return item->material->alpha_mode == LQ_ALPHA_MASK ? LQ_LAYER_MASKED : LQ_LAYER_OPAQUE;
}
