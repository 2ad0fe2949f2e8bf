#include "shadow-maps.h"

#include "shadows/tile-set.h"

/* Texels around a footprint that count as in it: a look-up strays by the lift and the filter. */
#define BORDER 5
/* Every sample sees the sky from another side, which hides the texels. */
#define SKY_MAP_SIZE 1024

/* The square of a picture that a map takes. */
typedef struct {
    guint layer, size;
    VkOffset2D corner;
} Cell;

typedef struct {
    Cell cell;
    VkImageView view;  /* of its layer */
    LqFrustum frustum; /* all zero until it is first drawn */
    LqTileSet fresh;
} Map;

typedef struct {
    LqGpuImage picture;
    Map *items;
    guint count;
} Stack;

struct LqShadowMaps {
    LqShadowing shadowing;
    Stack suns, lamps, sky;
    LqSceneItem *casters; /* the stage's items as the maps last saw them */
};

/* The small maps come first, and share layers. */
typedef struct {
    VkFormat format;
    guint size, count;
    guint small_size, small_count;
} Layout;

static Layout lay_out_windows(guint size, guint suns) {
    /* A window is about as deep as it is wide, so 16 bits are much finer than a texel. */
    return (Layout){VK_FORMAT_D16_UNORM, size, suns * LQ_SUN_SLOTS, size, 0};
}

static Layout lay_out_suns(const LqPosedLights *lights, LqShadowing shadowing) {
    return lay_out_windows(LQ_SUN_MAP_SIZE,
                           shadowing >= LQ_SHADOWING_LIGHTS ? lights->suns.count : 0);
}

static Layout lay_out_sky(LqShadowing shadowing) {
    return lay_out_windows(SKY_MAP_SIZE, shadowing == LQ_SHADOWING_SKY ? 1 : 0);
}

/* A lamp's depth is a reciprocal, which needs a float. */
static Layout lay_out_lamps(const LqPosedLights *lights, LqShadowing shadowing) {
    gboolean wanted = shadowing >= LQ_SHADOWING_LIGHTS;
    return (Layout){VK_FORMAT_D32_SFLOAT, LQ_LAMP_LAYER_SIZE, wanted ? lights->ring_count : 0,
                    lights->face_size, wanted ? lights->face_count : 0};
}

static Cell find_cell(Layout layout, guint map) {
    guint across = layout.size / layout.small_size, shared = across * across;
    if (map >= layout.small_count)
        return (Cell){(layout.small_count + shared - 1) / shared + map - layout.small_count,
                      layout.size};
    return (Cell){map / shared,
                  layout.small_size,
                  {(int32_t)(map % across * layout.small_size),
                   (int32_t)(map % shared / across * layout.small_size)}};
}

static guint count_layers(Layout layout) {
    return find_cell(layout, layout.small_count + layout.count).layer;
}

static gboolean make_stack(Stack *stack, LqGpuContext *gpu, Layout layout, GError **error) {
    VkImageUsageFlags usage =
        VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    stack->count = layout.small_count + layout.count;
    stack->items = g_new0(Map, stack->count);
    for (guint i = 0; i < stack->count; i++)
        stack->items[i].cell = find_cell(layout, i);
    guint size = stack->count > 0 ? layout.size : 4; /* the filter needs three texels */
    LqGpuImageShape shape = {layout.format, size, size, 1, MAX(count_layers(layout), 1), usage};
    return lq_gpu_image_make(&stack->picture, &gpu->heap, shape, error);
}

static void clear_stack(Stack *stack) {
    LQ_EACH (map, *stack)
        if (map->view)
            vkDestroyImageView(stack->picture.device, map->view, NULL);
    g_free(stack->items);
    lq_gpu_image_clear(&stack->picture);
}

LqShadowing lq_settings_get_shadowing(const LqRenderSettings *settings) {
    if (!settings->shadows)
        return LQ_SHADOWING_NONE;
    return settings->profile == LQ_PROFILE_CONVERGED ? LQ_SHADOWING_SKY : LQ_SHADOWING_LIGHTS;
}

LqShadowMaps *lq_shadow_maps_new(LqGpuContext *gpu, const LqPosedScene *stage,
                                 const LqPosedLights *lights, LqShadowing shadowing,
                                 GError **error) {
    g_autoptr(LqShadowMaps) maps = g_new0(LqShadowMaps, 1);
    maps->shadowing = shadowing;
    maps->casters = g_new0(LqSceneItem, stage->list.count);
    if (!make_stack(&maps->suns, gpu, lay_out_suns(lights, shadowing), error) ||
        !make_stack(&maps->lamps, gpu, lay_out_lamps(lights, shadowing), error) ||
        !make_stack(&maps->sky, gpu, lay_out_sky(shadowing), error))
        return NULL;
    return g_steal_pointer(&maps);
}

void lq_shadow_maps_free(LqShadowMaps *maps) {
    clear_stack(&maps->suns);
    clear_stack(&maps->lamps);
    clear_stack(&maps->sky);
    g_free(maps->casters);
    g_free(maps);
}

LqShadowing lq_shadow_maps_get_shadowing(const LqShadowMaps *maps) {
    return maps->shadowing;
}

const LqGpuImage *lq_shadow_maps_get_suns(const LqShadowMaps *maps) {
    return &maps->suns.picture;
}

const LqGpuImage *lq_shadow_maps_get_lamps(const LqShadowMaps *maps) {
    return &maps->lamps.picture;
}

const LqGpuImage *lq_shadow_maps_get_sky(const LqShadowMaps *maps) {
    return &maps->sky.picture;
}

guint lq_shadow_maps_get_layer(guint sun, const LqSunCascade *window) {
    return sun * LQ_SUN_SLOTS + window->slot;
}

guint lq_shadow_maps_get_ring_layer(const LqPosedLights *lights, const LqPunctualLight *lamp) {
    Layout layout = lay_out_lamps(lights, LQ_SHADOWING_LIGHTS);
    return find_cell(layout, lights->face_count + lamp->first_ring).layer;
}

static guint64 measure_stack(Layout layout) {
    guint64 bytes = layout.format == VK_FORMAT_D16_UNORM ? 2 : 4;
    return bytes * layout.size * layout.size * count_layers(layout);
}

guint64 lq_shadow_maps_measure(const LqPosedLights *lights, LqShadowing shadowing) {
    return measure_stack(lay_out_suns(lights, shadowing)) +
           measure_stack(lay_out_lamps(lights, shadowing)) + measure_stack(lay_out_sky(shadowing));
}

static gboolean casts(const LqSceneItem *item) {
    return item->visible && item->primitive->topology == LQ_TOPOLOGY_TRIANGLES;
}

static gboolean cast_alike(const LqSceneItem *a, const LqSceneItem *b) {
    if (!casts(a) || !casts(b))
        return casts(a) == casts(b);
    for (guint i = 0; i < G_N_ELEMENTS(a->world.m); i++)
        if (a->world.m[i] != b->world.m[i])
            return FALSE;
    return a->revision == b->revision && a->factors.opacity == b->factors.opacity &&
           a->faded == b->faded;
}

static LqTileSet cover(const Map *map, LqBox footprint) {
    return lq_tile_set_cover(footprint, 2.0 * BORDER / map->cell.size);
}

static LqTileSet find_tiles(const Map *map, LqBox box) {
    return cover(map, lq_frustum_get_footprint(&map->frustum, box));
}

static void mark_stale(Stack *stack, const LqSceneItem *item) {
    if (!casts(item))
        return;
    LQ_EACH (map, *stack)
        if (map->view)
            map->fresh = lq_tile_set_subtract(map->fresh, find_tiles(map, item->bounds));
}

static void follow_casters(LqShadowMaps *maps, const LqPosedScene *stage) {
    for (guint i = 0; i < stage->list.count; i++) {
        const LqSceneItem *item = &stage->list.items[i];
        if (cast_alike(&maps->casters[i], item))
            continue;
        Stack *stacks[] = {&maps->suns, &maps->lamps, &maps->sky};
        for (gsize k = 0; k < G_N_ELEMENTS(stacks); k++) {
            mark_stale(stacks[k], &maps->casters[i]);
            mark_stale(stacks[k], item);
        }
        maps->casters[i] = *item;
    }
}

/* One map that a frame looks into. */
typedef struct {
    Stack *stack;
    guint map;
    LqFrustum frustum;
    /* Every point that does is in the region, and within `reach` of `center`. */
    LqBox region;
    LqVec3 center;
    double reach;
} Request;

static LqTileSet find_needed_tiles(const Request *request, const GArray *receivers) {
    const Map *map = &request->stack->items[request->map];
    LqTileSet needed = {0};
    for (guint i = 0; i < receivers->len; i++) {
        LqBox box = lq_box_intersect(g_array_index(receivers, LqBox, i), request->region);
        if (!lq_box_is_empty(box) &&
            lq_box_get_nearest_distance(box, request->center) <= request->reach)
            needed = lq_tile_set_union(needed, find_tiles(map, box));
    }
    return needed;
}

static gboolean draw_tiles(const Request *request, const LqDrawContext *props, LqTileRect rect,
                           GError **error) {
    const LqFrustum *frustum = &request->frustum;
    const Map *map = &request->stack->items[request->map];
    guint side = map->cell.size / LQ_TILES_A_SIDE;
    LqRenderPass pass = {
        .props = props,
        .depth = map->view,
        .corner = map->cell.corner,
        .size = {map->cell.size, map->cell.size},
        .area = {{(int32_t)(rect.left * side), (int32_t)(rect.top * side)},
                 {(rect.right - rect.left) * side, (rect.bottom - rect.top) * side}},
        .frustum = frustum,
        .variant = {.depth_format = request->stack->picture.shape.format,
                    .clamps_depth = frustum->has_no_near != 0},
    };
    g_autoptr(GArray) draws = lq_draw_list_new(props->stage, frustum);
    LqTileSet area = lq_tile_set_fill(rect);
    gboolean ok = TRUE;
    lq_render_pass_begin(&pass, &(LqFloat4){0});
    for (guint i = 0; ok && i < draws->len; i++) {
        const LqDraw *draw = &g_array_index(draws, LqDraw, i);
        if (casts(draw->item) && lq_tile_set_overlap(cover(map, draw->footprint), area))
            ok = lq_render_pass_draw_caster(&pass, draw, error);
    }
    lq_render_pass_end(&pass);
    return ok;
}

static gboolean update_map(const Request *request, const LqDrawContext *props,
                           const GArray *receivers, GError **error) {
    Map *map = &request->stack->items[request->map];
    LqGpuImage *picture = &request->stack->picture;
    if (!lq_frustum_equal(&map->frustum, &request->frustum))
        *map = (Map){map->cell, map->view, request->frustum};
    LqTileRect rect;
    if (!lq_tile_set_get_bounds(
            lq_tile_set_subtract(find_needed_tiles(request, receivers), map->fresh), &rect))
        return TRUE;
    if (!map->view &&
        !lq_gpu_image_view_layer(picture, props->gpu->device, map->cell.layer, &map->view, error))
        return FALSE;
    if (picture->use != LQ_IMAGE_USE_DEPTH)
        lq_gpu_image_transition(picture, props->gpu->commands, LQ_IMAGE_USE_DEPTH);
    gboolean is_drawn = draw_tiles(request, props, rect, error);
    map->fresh =
        (is_drawn ? lq_tile_set_union : lq_tile_set_subtract)(map->fresh, lq_tile_set_fill(rect));
    return is_drawn;
}

static void request_windows(GArray *requests, Stack *stack, const LqSun *sun, guint number,
                            const LqShadowView *sight) {
    for (guint i = 0; i < sun->windows.count; i++) {
        const LqSunCascade *window = &sun->windows.items[i];
        double reach = lq_sun_cascades_get_reach(&sun->windows, i);
        Request request = {stack,
                           lq_shadow_maps_get_layer(number, window),
                           lq_sun_cascade_get_frustum(window, &sun->axes),
                           lq_shadow_view_get_bounds(sight, reach),
                           sight->camera->view.translation,
                           reach};
        g_array_append_val(requests, request);
    }
}

static void request_lamp(GArray *requests, Stack *stack, const LqPosedLights *lights,
                         const LqPunctualLight *lamp, LqBox seen) {
    double range = lamp->light->range > 0 ? lamp->light->range : INFINITY;
    Request request = {stack,
                       .region = lq_box_intersect(seen, lq_box_around(lamp->position, range)),
                       .center = lamp->position, .reach = range};
    for (guint face = 0; face < lamp->face_count; face++) {
        request.map = lamp->first_face + face;
        request.frustum = lq_posed_lights_get_face(lights, lamp, face);
        g_array_append_val(requests, request);
    }
    LqFrustum face = lq_posed_lights_get_face(lights, lamp, lamp->ringed_face);
    for (guint i = 0; i < lamp->rings.count; i++) {
        guint level = lamp->rings.finest - i;
        request.map = lights->face_count + lamp->first_ring + level % LQ_LAMP_MAX_RINGS;
        request.frustum = lq_punctual_cascades_get_frustum(&lamp->rings, &face, level);
        g_array_append_val(requests, request);
    }
}

/* Of Request. The caller frees the array. */
static GArray *list_requests(LqShadowMaps *maps, const LqPosedLights *lights,
                             const LqShadowView *sight) {
    GArray *requests = g_array_new(FALSE, FALSE, sizeof(Request));
    for (guint i = 0; i < lights->suns.count; i++)
        request_windows(requests, &maps->suns, &lights->suns.items[i], i, sight);
    request_windows(requests, &maps->sky, &lights->sky, 0, sight);
    LqBox seen = lq_shadow_view_get_bounds(sight, INFINITY);
    LQ_EACH (lamp, lights->lamps)
        if (lamp->in_sight)
            request_lamp(requests, &maps->lamps, lights, lamp, seen);
    return requests;
}

gboolean lq_shadow_maps_update(LqShadowMaps *maps, const LqDrawContext *props,
                               const LqPosedLights *lights, const LqShadowView *sight,
                               const GArray *receivers, GError **error) {
    if (receivers->len > 0) {
        follow_casters(maps, props->stage);
        g_autoptr(GArray) requests = list_requests(maps, lights, sight);
        for (guint i = 0; i < requests->len; i++)
            if (!update_map(&g_array_index(requests, Request, i), props, receivers, error))
                return FALSE;
    }
    lq_gpu_image_transition(&maps->suns.picture, props->gpu->commands, LQ_IMAGE_USE_SAMPLE);
    lq_gpu_image_transition(&maps->lamps.picture, props->gpu->commands, LQ_IMAGE_USE_SAMPLE);
    lq_gpu_image_transition(&maps->sky.picture, props->gpu->commands, LQ_IMAGE_USE_SAMPLE);
    return TRUE;
}
