#include "shadow-maps.h"

#include "vulkan/glsl-vec4.h"

typedef struct {
    guint kind; /* of its atlas */
    LqAtlasCell cell;
    LqFrustum frustum;
    gboolean is_fresh;
} Map;

struct LqShadowMaps {
    LqShadowing shadowing;
    gboolean has_tints;
    LqShadowAtlas atlases[LQ_ATLAS_COUNT];
    struct {
        Map *items;
        guint count;
    } lists[LQ_ATLAS_COUNT];
    LqSceneItem *casters; /* the posed scene's items as the maps last saw them */
};

static gboolean casts_shadow(const LqSceneItem *item) {
    return item->casts_shadow && lq_scene_item_shows_triangles(item);
}

static gboolean casts_solid_shadow(const LqSceneItem *item) {
    return casts_shadow(item) && !lq_scene_item_transmits(item);
}

static gboolean casts_tint(const LqSceneItem *item) {
    return casts_shadow(item) && lq_scene_item_is_translucent(item);
}

gboolean lq_posed_scene_casts_tints(const LqPosedScene *posed) {
    LQ_EACH (item, posed->list)
        if (casts_tint(item))
            return TRUE;
    return FALSE;
}

static gboolean add_atlas(LqShadowMaps *maps, LqGpuContext *gpu, const LqPosedLights *lights,
                          guint kind, GError **error) {
    LqAtlasLayout layout = lq_atlas_lay_out(kind, lights, maps->shadowing);
    guint count = layout.small_count + layout.count;
    maps->lists[kind].count = count;
    maps->lists[kind].items = g_new(Map, count);
    for (guint i = 0; i < count; i++)
        maps->lists[kind].items[i] = (Map){kind, lq_atlas_layout_find_cell(&layout, i)};
    return lq_shadow_atlas_make(&maps->atlases[kind], gpu, &layout, maps->has_tints, error);
}

gboolean lq_shadow_maps_reserve(LqShadowMaps **maps, LqGpuContext *gpu, const LqPosedScene *posed,
                                const LqPosedLights *lights, LqShadowing shadowing,
                                gboolean has_tints, GError **error) {
    if (*maps && (*maps)->shadowing >= shadowing && (*maps)->has_tints >= has_tints)
        return TRUE;
    g_clear_pointer(maps, lq_shadow_maps_free);
    g_autoptr(LqShadowMaps) made = g_new(LqShadowMaps, 1);
    *made = (LqShadowMaps){shadowing, has_tints, .casters = g_new0(LqSceneItem, posed->list.count)};
    for (guint kind = 0; kind < LQ_ATLAS_COUNT; kind++)
        if (!add_atlas(made, gpu, lights, kind, error))
            return FALSE;
    *maps = g_steal_pointer(&made);
    return TRUE;
}

void lq_shadow_maps_free(LqShadowMaps *maps) {
    for (guint kind = 0; kind < LQ_ATLAS_COUNT; kind++) {
        lq_shadow_atlas_clear(&maps->atlases[kind]);
        g_free(maps->lists[kind].items);
    }
    g_free(maps->casters);
    g_free(maps);
}

const LqShadowAtlas *lq_shadow_maps_get_atlas(const LqShadowMaps *maps, guint kind) {
    return &maps->atlases[kind];
}

guint64 lq_shadow_maps_measure(const LqPosedLights *lights, LqShadowing shadowing,
                               gboolean has_tints) {
    guint64 bytes = 0;
    for (guint kind = 0; kind < LQ_ATLAS_COUNT; kind++) {
        LqAtlasLayout layout = lq_atlas_lay_out(kind, lights, shadowing);
        bytes += lq_atlas_layout_measure(&layout, has_tints);
    }
    return bytes;
}

/* ---- Which maps to draw ---- */

static gboolean tint_alike(const LqMaterialFactors *a, const LqMaterialFactors *b) {
    return lq_vec3_distance(a->base_color, b->base_color) == 0 && a->metallic == b->metallic &&
           a->roughness == b->roughness;
}

static gboolean cast_alike(const LqSceneItem *a, const LqSceneItem *b) {
    if (!casts_shadow(a) || !casts_shadow(b))
        return casts_shadow(a) == casts_shadow(b);
    return a->material_revision == b->material_revision && lq_mat4_equal(&a->world, &b->world) &&
           a->revision == b->revision && a->factors.opacity == b->factors.opacity &&
           a->faded == b->faded &&
           (!lq_scene_item_transmits(a) || tint_alike(&a->factors, &b->factors));
}

static void mark_stale(LqShadowMaps *maps, const LqSceneItem *item) {
    if (!casts_shadow(item))
        return;
    for (guint kind = 0; kind < LQ_ATLAS_COUNT; kind++)
        LQ_EACH (map, maps->lists[kind])
            map->is_fresh = map->is_fresh && !lq_frustum_sees(&map->frustum, item->bounds);
}

static void follow_casters(LqShadowMaps *maps, const LqPosedScene *posed) {
    for (guint i = 0; i < posed->list.count; i++) {
        const LqSceneItem *item = &posed->list.items[i];
        if (cast_alike(&maps->casters[i], item))
            continue;
        mark_stale(maps, &maps->casters[i]);
        mark_stale(maps, item);
        maps->casters[i] = *item;
    }
}

typedef struct {
    LqShadowMaps *maps;
    const GArray *receivers;
    GPtrArray *stale; /* of Map: those that the frame reads, and that must be drawn */
} Update;

static gboolean is_read(const Update *update, const LqFrustum *frustum) {
    LQ_EACH_IN_ARRAY (const LqDraw, draw, update->receivers)
        if (lq_scene_item_is_lit(draw->item) && lq_frustum_sees(frustum, draw->item->bounds))
            return TRUE;
    return FALSE;
}

static void request_map(const Update *update, guint kind, guint number, LqFrustum frustum) {
    Map *map = &update->maps->lists[kind].items[number];
    map->is_fresh = map->is_fresh && lq_frustum_equal(&map->frustum, &frustum);
    map->frustum = frustum;
    if (!map->is_fresh && is_read(update, &frustum))
        g_ptr_array_add(update->stale, map);
}

static void request_sun(const Update *update, guint kind, const LqSun *sun, guint number) {
    LQ_EACH (cascade, sun->cascades)
        request_map(update, kind, lq_shadow_atlas_get_sun_layer(number, cascade),
                    lq_sun_cascade_get_frustum(cascade, &sun->axes));
}

static void request_punctual(const Update *update, const LqPosedLights *lights,
                             const LqPunctualLight *punctual) {
    for (guint face = 0; face < punctual->face_count; face++)
        request_map(update, LQ_ATLAS_PUNCTUALS, punctual->first_face + face,
                    lq_posed_lights_get_face(lights, punctual, face));
    LqFrustum face = lq_posed_lights_get_face(lights, punctual, punctual->cascaded_face);
    guint first = lights->face_count + punctual->first_cascade;
    for (guint i = 0; i < punctual->cascades.count; i++) {
        guint level = punctual->cascades.finest - i;
        request_map(update, LQ_ATLAS_PUNCTUALS, first + level % LQ_PUNCTUAL_MAX_CASCADES,
                    lq_punctual_cascades_get_frustum(&punctual->cascades, &face, level));
    }
}

static void request_lights(const Update *update, const LqPosedLights *lights) {
    for (guint i = 0; i < lights->suns.count; i++)
        request_sun(update, LQ_ATLAS_SUNS, &lights->suns.items[i], i);
    request_sun(update, LQ_ATLAS_SKY, &lights->sky, 0);
    LQ_EACH (punctual, lights->punctuals)
        if (punctual->is_in_view)
            request_punctual(update, lights, punctual);
}

/* ---- Drawing them ---- */

static LqAxes find_axes(const LqFrustum *frustum) {
    LqVec3 back = lq_frustum_is_parallel(frustum) ? lq_vec3_normalize(frustum->z.axis)
                                                  : lq_vec3_scale(frustum->w.axis, -1);
    LqVec3 up = lq_vec3_normalize(lq_vec3_cross(back, frustum->x.axis));
    return (LqAxes){lq_vec3_cross(up, back), up, back};
}

/* `pass` has its program and attachments. */
static gboolean draw_casters(const Map *map, LqRenderPass pass, LqItemFilter filter,
                             GError **error) {
    VkRect2D area = map->cell.area;
    LqGlslVec4 cell =
        lq_glsl_vec4(area.offset.x, area.offset.y, area.extent.width, map->cell.layer);
    g_autoptr(GArray) draws = lq_draw_list_new(pass.context->posed, &map->frustum);
    pass.cost = LQ_UNLIT_COST;
    pass.clears = TRUE;
    pass.frustum = &map->frustum;
    pass.axes = find_axes(&map->frustum);
    pass.shadow_cell = &cell;
    return lq_render_pass_draw_items(&pass, draws, filter, error);
}

static gboolean draw_depths(LqShadowMaps *maps, const Map *map, const LqDrawContext *context,
                            GError **error) {
    LqRenderPass pass = {
        .context = context,
        .program = LQ_PROGRAM_SOLID_DEPTH,
        .depth = {&maps->atlases[map->kind].depths, map->cell.layer},
        .depth_test = VK_COMPARE_OP_GREATER,
        .area = map->cell.area,
    };
    return draw_casters(map, pass, casts_solid_shadow, error);
}

static gboolean draw_tints(LqShadowMaps *maps, const Map *map, const LqDrawContext *context,
                           GError **error) {
    LqShadowAtlas *atlas = &maps->atlases[map->kind];
    VkRect2D area = map->cell.area;
    guint features = lq_frustum_is_parallel(&map->frustum) ? LQ_FEATURE_PARALLEL : 0;
    LqRenderPass tints = {
        .context = context,
        .program = LQ_PROGRAM_TINT,
        .constants = {[LQ_CONSTANT_FEATURES] = features, [LQ_CONSTANT_ATLAS] = map->kind},
        .colors = {{&atlas->tints, map->cell.layer, {1, 1, 1, 0}}},
        .area = {{area.offset.x / LQ_TINT_TEXEL, area.offset.y / LQ_TINT_TEXEL},
                 {area.extent.width / LQ_TINT_TEXEL, area.extent.height / LQ_TINT_TEXEL}},
    };
    LqRenderPass spans = tints;
    spans.program = LQ_PROGRAM_SPAN;
    spans.colors[0] = (LqAttachment){&atlas->spans, map->cell.layer, {-G_MAXFLOAT, -G_MAXFLOAT}};
    return draw_casters(map, tints, casts_tint, error) &&
           draw_casters(map, spans, casts_tint, error);
}

static void prepare_to_sample(LqShadowMaps *maps, VkCommandBuffer commands) {
    for (guint kind = 0; kind < LQ_ATLAS_COUNT; kind++) {
        lq_gpu_image_transition(&maps->atlases[kind].depths, commands, LQ_IMAGE_USE_SAMPLE);
        lq_gpu_image_transition(&maps->atlases[kind].tints, commands, LQ_IMAGE_USE_SAMPLE);
        lq_gpu_image_transition(&maps->atlases[kind].spans, commands, LQ_IMAGE_USE_SAMPLE);
    }
}

gboolean lq_shadow_maps_update(LqShadowMaps *maps, const LqDrawContext *context,
                               const LqPosedLights *lights, const GArray *receivers,
                               GError **error) {
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    follow_casters(maps, context->posed);
    if (receivers)
        request_lights(&(Update){maps, receivers, stale}, lights);
    LQ_EACH_POINTER (const Map, map, stale)
        if (!draw_depths(maps, map, context, error))
            return FALSE;
    prepare_to_sample(maps, context->gpu->commands);
    LQ_EACH_POINTER (Map, map, stale) {
        if (maps->has_tints && !draw_tints(maps, map, context, error))
            return FALSE;
        map->is_fresh = TRUE;
    }
    prepare_to_sample(maps, context->gpu->commands);
    return TRUE;
}
