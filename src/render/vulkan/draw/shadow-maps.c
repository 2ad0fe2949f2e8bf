#include "shadow-maps.h"

#include "shadows/tile-set.h"

/* A margin in texels around each footprint, for the normal offset and the filter. */
#define BORDER 5
/* Every sample sees the sky from another side, which hides the texels. */
#define SKY_MAP_SIZE 1024

/* The square of an atlas that one map takes. */
typedef struct {
    guint layer, size;
    VkOffset2D corner;
} AtlasCell;

typedef struct {
    AtlasCell cell;
    VkImageView view;  /* of its layer */
    LqFrustum frustum; /* all zero until it is first drawn */
    LqTileSet fresh;
} Map;

typedef struct {
    LqGpuImage image;
    Map *items;
    guint count;
} Atlas;

struct LqShadowMaps {
    LqShadowing shadowing;
    Atlas atlases[LQ_ATLAS_COUNT];
    LqSceneItem *casters; /* the posed scene's items as the maps last saw them */
};

/* The small maps come first, and share layers. */
typedef struct {
    VkFormat format;
    guint size, count;
    guint small_size, small_count;
} Layout;

static Layout lay_out(LqShadowAtlas atlas, const LqPosedLights *lights, LqShadowing shadowing) {
    guint wanted = shadowing >= (atlas == LQ_ATLAS_SKY ? LQ_SHADOWING_SKY : LQ_SHADOWING_LIGHTS);
    /* A punctual light's depth is a reciprocal, which needs a float. */
    if (atlas == LQ_ATLAS_PUNCTUALS)
        return (Layout){VK_FORMAT_D32_SFLOAT, LQ_PUNCTUAL_LAYER_SIZE,
                        wanted * lights->cascade_count, lights->face_size,
                        wanted * lights->face_count};
    /* A sun's cascade is about as deep as it is wide, so 16 bits are much finer than a texel. */
    guint size = atlas == LQ_ATLAS_SKY ? SKY_MAP_SIZE : LQ_SUN_MAP_SIZE;
    guint suns = atlas == LQ_ATLAS_SKY ? 1 : lights->suns.count;
    return (Layout){VK_FORMAT_D16_UNORM, size, wanted * suns * LQ_SUN_SLOTS, size, 0};
}

static AtlasCell find_cell(Layout layout, guint map) {
    guint across = layout.size / layout.small_size, shared = across * across;
    if (map >= layout.small_count)
        return (AtlasCell){(layout.small_count + shared - 1) / shared + map - layout.small_count,
                           layout.size};
    return (AtlasCell){map / shared,
                       layout.small_size,
                       {(int32_t)(map % across * layout.small_size),
                        (int32_t)(map % shared / across * layout.small_size)}};
}

static guint count_layers(Layout layout) {
    return find_cell(layout, layout.small_count + layout.count).layer;
}

static gboolean make_atlas(Atlas *atlas, LqGpuContext *gpu, Layout layout, GError **error) {
    VkImageUsageFlags usage =
        VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    atlas->count = layout.small_count + layout.count;
    atlas->items = g_new0(Map, atlas->count);
    for (guint i = 0; i < atlas->count; i++)
        atlas->items[i].cell = find_cell(layout, i);
    guint size = atlas->count > 0 ? layout.size : 4; /* the filter needs three texels */
    LqGpuImageShape shape = {layout.format, size, size, 1, MAX(count_layers(layout), 1), usage};
    return lq_gpu_image_make(&atlas->image, &gpu->heap, shape, error);
}

static void clear_atlas(Atlas *atlas) {
    LQ_EACH (map, *atlas)
        if (map->view)
            vkDestroyImageView(atlas->image.device, map->view, NULL);
    g_free(atlas->items);
    lq_gpu_image_clear(&atlas->image);
}

LqShadowing lq_settings_get_shadowing(const LqRenderSettings *settings) {
    if (!settings->shadows)
        return LQ_SHADOWING_NONE;
    return settings->profile == LQ_PROFILE_CONVERGED ? LQ_SHADOWING_SKY : LQ_SHADOWING_LIGHTS;
}

LqShadowMaps *lq_shadow_maps_new(LqGpuContext *gpu, const LqPosedScene *posed,
                                 const LqPosedLights *lights, LqShadowing shadowing,
                                 GError **error) {
    g_autoptr(LqShadowMaps) maps = g_new0(LqShadowMaps, 1);
    maps->shadowing = shadowing;
    maps->casters = g_new0(LqSceneItem, posed->list.count);
    for (LqShadowAtlas i = 0; i < LQ_ATLAS_COUNT; i++)
        if (!make_atlas(&maps->atlases[i], gpu, lay_out(i, lights, shadowing), error))
            return NULL;
    return g_steal_pointer(&maps);
}

void lq_shadow_maps_free(LqShadowMaps *maps) {
    for (LqShadowAtlas i = 0; i < LQ_ATLAS_COUNT; i++)
        clear_atlas(&maps->atlases[i]);
    g_free(maps->casters);
    g_free(maps);
}

LqShadowing lq_shadow_maps_get_shadowing(const LqShadowMaps *maps) {
    return maps->shadowing;
}

const LqGpuImage *lq_shadow_maps_get_image(const LqShadowMaps *maps, LqShadowAtlas atlas) {
    return &maps->atlases[atlas].image;
}

guint lq_shadow_maps_get_layer(guint sun, const LqSunCascade *cascade) {
    return sun * LQ_SUN_SLOTS + cascade->slot;
}

guint lq_shadow_maps_get_cascade_layer(const LqPosedLights *lights,
                                       const LqPunctualLight *punctual) {
    Layout layout = lay_out(LQ_ATLAS_PUNCTUALS, lights, LQ_SHADOWING_LIGHTS);
    return find_cell(layout, lights->face_count + punctual->first_cascade).layer;
}

guint64 lq_shadow_maps_measure(const LqPosedLights *lights, LqShadowing shadowing) {
    guint64 bytes = 0;
    for (LqShadowAtlas i = 0; i < LQ_ATLAS_COUNT; i++) {
        Layout layout = lay_out(i, lights, shadowing);
        guint64 texel = layout.format == VK_FORMAT_D16_UNORM ? 2 : 4;
        bytes += texel * layout.size * layout.size * count_layers(layout);
    }
    return bytes;
}

static gboolean cast_alike(const LqSceneItem *a, const LqSceneItem *b) {
    if (!lq_scene_item_shows_triangles(a) || !lq_scene_item_shows_triangles(b))
        return lq_scene_item_shows_triangles(a) == lq_scene_item_shows_triangles(b);
    if (!lq_mat4_equal(&a->world, &b->world))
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

static void mark_stale(Atlas *atlas, const LqSceneItem *item) {
    if (!lq_scene_item_shows_triangles(item))
        return;
    LQ_EACH (map, *atlas)
        if (map->view)
            map->fresh = lq_tile_set_subtract(map->fresh, find_tiles(map, item->bounds));
}

static void follow_casters(LqShadowMaps *maps, const LqPosedScene *posed) {
    for (guint i = 0; i < posed->list.count; i++) {
        const LqSceneItem *item = &posed->list.items[i];
        if (cast_alike(&maps->casters[i], item))
            continue;
        for (LqShadowAtlas k = 0; k < LQ_ATLAS_COUNT; k++) {
            mark_stale(&maps->atlases[k], &maps->casters[i]);
            mark_stale(&maps->atlases[k], item);
        }
        maps->casters[i] = *item;
    }
}

/* One map that the frame reads. */
typedef struct {
    Atlas *atlas;
    guint map;
    LqFrustum frustum;
    /* Every point that reads it is in the region, and within `reach` of `center`. */
    LqBox region;
    LqVec3 center;
    double reach;
} Request;

static LqTileSet find_needed_tiles(const Request *request, const GArray *receivers) {
    const Map *map = &request->atlas->items[request->map];
    LqTileSet needed = {0};
    LQ_EACH_IN_ARRAY (const LqBox, receiver, receivers) {
        LqBox box = lq_box_intersect(*receiver, request->region);
        if (!lq_box_is_empty(box) &&
            lq_box_get_nearest_distance(box, request->center) <= request->reach)
            needed = lq_tile_set_union(needed, find_tiles(map, box));
    }
    return needed;
}

static gboolean draw_tiles(const Request *request, const LqDrawContext *context, LqTileRect rect,
                           GError **error) {
    const LqFrustum *frustum = &request->frustum;
    const Map *map = &request->atlas->items[request->map];
    guint side = map->cell.size / LQ_TILES_A_SIDE;
    LqRenderPass pass = {
        .context = context,
        .depth = map->view,
        .corner = map->cell.corner,
        .size = {map->cell.size, map->cell.size},
        .area = {{(int32_t)(rect.left * side), (int32_t)(rect.top * side)},
                 {(rect.right - rect.left) * side, (rect.bottom - rect.top) * side}},
        .frustum = frustum,
        .key = {.depth_format = request->atlas->image.shape.format,
                .clamps_depth = frustum->has_no_near != 0},
    };
    g_autoptr(GArray) draws = lq_draw_list_new(context->posed, frustum);
    LqTileSet area = lq_tile_set_fill(rect);
    gboolean ok = TRUE;
    lq_render_pass_begin(&pass, &(LqGlslVec4){0});
    for (guint i = 0; ok && i < draws->len; i++) {
        const LqDraw *draw = &g_array_index(draws, LqDraw, i);
        if (lq_scene_item_shows_triangles(draw->item) &&
            lq_tile_set_overlap(cover(map, draw->footprint), area))
            ok = lq_render_pass_draw_caster(&pass, draw, error);
    }
    lq_render_pass_end(&pass);
    return ok;
}

static gboolean update_map(const Request *request, const LqDrawContext *context,
                           const GArray *receivers, GError **error) {
    Map *map = &request->atlas->items[request->map];
    LqGpuImage *image = &request->atlas->image;
    if (!lq_frustum_equal(&map->frustum, &request->frustum))
        *map = (Map){map->cell, map->view, request->frustum};
    LqTileRect rect;
    if (!lq_tile_set_get_bounds(
            lq_tile_set_subtract(find_needed_tiles(request, receivers), map->fresh), &rect))
        return TRUE;
    if (!map->view &&
        !lq_gpu_image_view_layer(image, context->gpu->device, map->cell.layer, &map->view, error))
        return FALSE;
    if (image->use != LQ_IMAGE_USE_DEPTH)
        lq_gpu_image_transition(image, context->gpu->commands, LQ_IMAGE_USE_DEPTH);
    gboolean is_drawn = draw_tiles(request, context, rect, error);
    map->fresh =
        (is_drawn ? lq_tile_set_union : lq_tile_set_subtract)(map->fresh, lq_tile_set_fill(rect));
    return is_drawn;
}

static void request_sun(GArray *requests, Atlas *atlas, const LqSun *sun, guint number,
                        const LqShadowView *shadow_view) {
    for (guint i = 0; i < sun->cascades.count; i++) {
        const LqSunCascade *cascade = &sun->cascades.items[i];
        double reach = lq_sun_cascades_get_reach(&sun->cascades, i);
        Request request = {atlas,
                           lq_shadow_maps_get_layer(number, cascade),
                           lq_sun_cascade_get_frustum(cascade, &sun->axes),
                           lq_shadow_view_get_bounds(shadow_view, reach),
                           shadow_view->camera->view.translation,
                           reach};
        g_array_append_val(requests, request);
    }
}

static void request_punctual(GArray *requests, Atlas *atlas, const LqPosedLights *lights,
                             const LqPunctualLight *punctual, LqBox seen) {
    double range = punctual->light->range > 0 ? punctual->light->range : INFINITY;
    Request request = {atlas,
                       .region = lq_box_intersect(seen, lq_box_around(punctual->position, range)),
                       .center = punctual->position, .reach = range};
    for (guint face = 0; face < punctual->face_count; face++) {
        request.map = punctual->first_face + face;
        request.frustum = lq_posed_lights_get_face(lights, punctual, face);
        g_array_append_val(requests, request);
    }
    LqFrustum face = lq_posed_lights_get_face(lights, punctual, punctual->cascaded_face);
    for (guint i = 0; i < punctual->cascades.count; i++) {
        guint level = punctual->cascades.finest - i;
        request.map =
            lights->face_count + punctual->first_cascade + level % LQ_PUNCTUAL_MAX_CASCADES;
        request.frustum = lq_punctual_cascades_get_frustum(&punctual->cascades, &face, level);
        g_array_append_val(requests, request);
    }
}

/* Of Request. The caller frees the array. */
static GArray *list_requests(LqShadowMaps *maps, const LqPosedLights *lights,
                             const LqShadowView *shadow_view) {
    GArray *requests = g_array_new(FALSE, FALSE, sizeof(Request));
    for (guint i = 0; i < lights->suns.count; i++)
        request_sun(requests, &maps->atlases[LQ_ATLAS_SUNS], &lights->suns.items[i], i,
                    shadow_view);
    request_sun(requests, &maps->atlases[LQ_ATLAS_SKY], &lights->sky, 0, shadow_view);
    LqBox seen = lq_shadow_view_get_bounds(shadow_view, INFINITY);
    LQ_EACH (punctual, lights->punctuals)
        if (punctual->is_in_view)
            request_punctual(requests, &maps->atlases[LQ_ATLAS_PUNCTUALS], lights, punctual, seen);
    return requests;
}

gboolean lq_shadow_maps_update(LqShadowMaps *maps, const LqDrawContext *context,
                               const LqPosedLights *lights, const LqShadowView *shadow_view,
                               const GArray *receivers, GError **error) {
    if (receivers->len > 0) {
        follow_casters(maps, context->posed);
        g_autoptr(GArray) requests = list_requests(maps, lights, shadow_view);
        LQ_EACH_IN_ARRAY (Request, request, requests)
            if (!update_map(request, context, receivers, error))
                return FALSE;
    }
    for (LqShadowAtlas i = 0; i < LQ_ATLAS_COUNT; i++)
        lq_gpu_image_transition(&maps->atlases[i].image, context->gpu->commands,
                                LQ_IMAGE_USE_SAMPLE);
    return TRUE;
}
