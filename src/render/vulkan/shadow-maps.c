#include "shadow-maps.h"

typedef struct {
    VkImageView view;
    LqFrustum frustum; /* all zero until it is first drawn */
    LqBox stale;       /* the part to draw again, as a footprint */
} Map;

typedef struct {
    LqPicture picture;
    Map *items; /* one a layer */
    guint count;
} Stack;

struct LqShadowMaps {
    gboolean are_real;
    Stack suns, lamps;
    LqItem *casters; /* the stage's items as the maps last saw them */
};

static const LqBox whole_map = {{-1, -1, 0}, {1, 1, 0}};

static gboolean make_stack(Stack *stack, LqGpu *gpu, VkFormat format, guint size, guint count,
                           GError **error) {
    VkImageUsageFlags usage =
        VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    size = count > 0 ? size : 4; /* the filter needs three texels */
    stack->items = g_new0(Map, count);
    stack->count = count;
    return lq_picture_make(&stack->picture, &gpu->heap,
                           (LqPictureShape){format, size, size, 1, MAX(count, 1), usage}, error);
}

static void clear_stack(Stack *stack) {
    LQ_EACH (map, *stack)
        if (map->view)
            vkDestroyImageView(stack->picture.device, map->view, NULL);
    g_free(stack->items);
    lq_picture_clear(&stack->picture);
}

LqShadowMaps *lq_shadow_maps_new(const LqProps *props, const LqLights *lights, gboolean wanted,
                                 GError **error) {
    g_autoptr(LqShadowMaps) maps = g_new0(LqShadowMaps, 1);
    maps->are_real = wanted;
    maps->casters = g_new0(LqItem, props->stage->cast.count);
    /* A window is about as deep as it is wide, so 16 bits are much finer than a texel. A lamp's
     * depth is a reciprocal, which needs a float. */
    if (!make_stack(&maps->suns, props->gpu, VK_FORMAT_D16_UNORM, LQ_SUN_MAP_SIZE,
                    wanted ? lights->suns.count * LQ_SUN_SLOTS : 0, error) ||
        !make_stack(&maps->lamps, props->gpu, VK_FORMAT_D32_SFLOAT, lights->face_size,
                    wanted ? lights->face_count : 0, error))
        return NULL;
    return g_steal_pointer(&maps);
}

void lq_shadow_maps_free(LqShadowMaps *maps) {
    clear_stack(&maps->suns);
    clear_stack(&maps->lamps);
    g_free(maps->casters);
    g_free(maps);
}

gboolean lq_shadow_maps_are_real(const LqShadowMaps *maps) {
    return maps->are_real;
}

const LqPicture *lq_shadow_maps_get_suns(const LqShadowMaps *maps) {
    return &maps->suns.picture;
}

const LqPicture *lq_shadow_maps_get_lamps(const LqShadowMaps *maps) {
    return &maps->lamps.picture;
}

guint lq_shadow_maps_get_layer(guint sun, const LqSunWindow *window) {
    return sun * LQ_SUN_SLOTS + window->slot;
}

guint64 lq_shadow_maps_measure(const LqLights *lights) {
    guint64 sun_maps = (guint64)lights->suns.count * LQ_SUN_SLOTS;
    return 2 * sun_maps * LQ_SUN_MAP_SIZE * LQ_SUN_MAP_SIZE +
           (guint64)4 * lights->face_count * lights->face_size * lights->face_size;
}

static gboolean casts(const LqItem *item) {
    return item->visible && item->primitive->topology == LQ_TOPOLOGY_TRIANGLES;
}

static gboolean cast_alike(const LqItem *a, const LqItem *b) {
    if (!casts(a) || !casts(b))
        return casts(a) == casts(b);
    for (guint i = 0; i < G_N_ELEMENTS(a->world.m); i++)
        if (a->world.m[i] != b->world.m[i])
            return FALSE;
    return a->revision == b->revision && a->factors.opacity == b->factors.opacity &&
           a->faded == b->faded;
}

static void mark_stale(Stack *stack, const LqItem *item) {
    if (!casts(item))
        return;
    LQ_EACH (map, *stack)
        if (map->view)
            map->stale =
                lq_box_union(map->stale, lq_frustum_get_footprint(&map->frustum, item->bounds));
}

static void follow_casters(LqShadowMaps *maps, const LqStage *stage) {
    for (guint i = 0; i < stage->cast.count; i++) {
        const LqItem *item = &stage->cast.items[i];
        if (cast_alike(&maps->casters[i], item))
            continue;
        mark_stale(&maps->suns, &maps->casters[i]);
        mark_stale(&maps->lamps, &maps->casters[i]);
        mark_stale(&maps->suns, item);
        mark_stale(&maps->lamps, item);
        maps->casters[i] = *item;
    }
}

/* The texels under a footprint, and a border for the rounding of vertices. */
static VkRect2D cover(LqBox footprint, guint size) {
    const double border = 2, half = size / 2.0;
    double left = fmax(floor((footprint.min.x + 1) * half) - border, 0);
    double top = fmax(floor((footprint.min.y + 1) * half) - border, 0);
    double right = fmin(ceil((footprint.max.x + 1) * half) + border, size);
    double bottom = fmin(ceil((footprint.max.y + 1) * half) + border, size);
    return (VkRect2D){{(int32_t)left, (int32_t)top},
                      {(uint32_t)(right - left), (uint32_t)(bottom - top)}};
}

static gboolean overlap(VkRect2D a, VkRect2D b) {
    return a.offset.x < b.offset.x + (int32_t)b.extent.width &&
           b.offset.x < a.offset.x + (int32_t)a.extent.width &&
           a.offset.y < b.offset.y + (int32_t)b.extent.height &&
           b.offset.y < a.offset.y + (int32_t)a.extent.height;
}

static gboolean draw_casters(LqPass *pass, GError **error) {
    g_autoptr(GArray) draws = lq_stage_list_draws(pass->props->stage, pass->frustum);
    gboolean ok = TRUE;
    lq_pass_begin(pass, &(LqFloat4){0});
    for (guint i = 0; ok && i < draws->len; i++) {
        const LqItem *item = g_array_index(draws, LqDraw, i).item;
        LqBox footprint = lq_frustum_get_footprint(pass->frustum, item->bounds);
        if (casts(item) && overlap(cover(footprint, pass->size.width), pass->area))
            ok = lq_pass_draw_caster(pass, item, error);
    }
    lq_pass_end(pass);
    return ok;
}

static gboolean update_map(Stack *stack, guint layer, const LqProps *props, LqFrustum frustum,
                           GError **error) {
    Map *map = &stack->items[layer];
    LqPicture *picture = &stack->picture;
    if (!map->view && !lq_picture_view_layer(picture, props->gpu->device, layer, &map->view, error))
        return FALSE;
    LqBox stale = lq_frustum_equal(&map->frustum, &frustum) ? map->stale : whole_map;
    if (lq_box_is_empty(stale))
        return TRUE;
    *map = (Map){map->view, frustum, LQ_BOX_EMPTY};
    if (picture->use != LQ_USE_DEPTH)
        lq_picture_prepare(picture, props->gpu->commands, LQ_USE_DEPTH);
    LqPass pass = {
        .props = props,
        .depth = map->view,
        .size = {picture->shape.width, picture->shape.height},
        .area = cover(stale, picture->shape.width),
        .frustum = &frustum,
        .variant = {.depth_format = picture->shape.format,
                    .clamps_depth = frustum.has_no_near != 0},
    };
    return draw_casters(&pass, error);
}

static gboolean update_maps(LqShadowMaps *maps, const LqProps *props, const LqLights *lights,
                            GError **error) {
    follow_casters(maps, props->stage);
    for (guint i = 0; i < lights->suns.count; i++) {
        const LqSun *sun = &lights->suns.items[i];
        for (guint w = 0; w < sun->windows.count; w++) {
            const LqSunWindow *window = &sun->windows.items[w];
            if (!update_map(&maps->suns, lq_shadow_maps_get_layer(i, window), props,
                            lq_sun_window_get_frustum(window, &sun->axes), error))
                return FALSE;
        }
    }
    LQ_EACH (lamp, lights->lamps)
        for (guint face = 0; lamp->in_sight && face < lamp->face_count; face++)
            if (!update_map(&maps->lamps, lamp->first_face + face, props,
                            lq_lights_get_face(lights, lamp, face), error))
                return FALSE;
    return TRUE;
}

gboolean lq_shadow_maps_update(LqShadowMaps *maps, const LqProps *props, const LqLights *lights,
                               GError **error) {
    if (lights && !update_maps(maps, props, lights, error))
        return FALSE;
    lq_picture_prepare(&maps->suns.picture, props->gpu->commands, LQ_USE_SAMPLE);
    lq_picture_prepare(&maps->lamps.picture, props->gpu->commands, LQ_USE_SAMPLE);
    return TRUE;
}
