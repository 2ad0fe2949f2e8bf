#include "transmittance.h"

#include "bsdf.h"
#include "shading/elementary.h"

/* A hit with a barycentric below this may lie on an edge. */
#define EDGE_WIDTH 1e-3F

static LqF4 pass_glass(const LqSurfacePoint *point, LqF4 direction, LqShadowKind kind) {
    gboolean has_volume = lq_material_has_volume(point->ray_item->item->material);
    if (has_volume && kind == LQ_SHADOW_UNBENT)
        return (LqF4){0};
    LqSurfaceHit hit = {point, lq_surface_point_get_geometry(point), -direction};
    LqSurfaceMaterial surface;
    LqBsdf bsdf;
    lq_surface_material_read(&surface, &hit, 0, 0);
    lq_bsdf_init(&bsdf, &surface);
    if (has_volume && kind == LQ_SHADOW_RASTERIZED)
        return bsdf.passed * lq_real3_sqrt(lq_surface_hit_get_volume_tint(&hit));
    return surface.is_clear || kind != LQ_SHADOW_UNBENT ? bsdf.passed : (LqF4){0};
}

static gboolean has_corner_at(const LqSurfacePoint *triangle, LqF4 position) {
    for (int i = 0; i < 3; i++) {
        LqI4 same = lq_f4_load(triangle->ray_item->positions, triangle->corners[i], 3) == position;
        if (same[0] && same[1] && same[2])
            return TRUE;
    }
    return FALSE;
}

/* Whether the ray has hit a triangle that shares this hit's edge or corner. */
static gboolean repeats_hit(LqTransmittance *so_far, const LqSurfacePoint *point) {
    LqF4 weights = point->weights;
    if (-lq_f4_max_component(-weights) > EDGE_WIDTH)
        return FALSE;
    for (guint i = 0; i < MIN(so_far->edge_hit_count, LQ_REMEMBERED_EDGE_HITS); i++) {
        LqSurfacePoint other =
            lq_surface_point_make(so_far->edge_hits[i].ray_item, so_far->edge_hits[i].number, 0, 0);
        gboolean is_shared = other.ray_item == point->ray_item;
        for (int j = 0; is_shared && j < 3; j++)
            is_shared =
                weights[j] <= EDGE_WIDTH ||
                has_corner_at(&other, lq_f4_load(other.ray_item->positions, point->corners[j], 3));
        if (is_shared)
            return TRUE;
    }
    guint slot = so_far->edge_hit_count++ % LQ_REMEMBERED_EDGE_HITS;
    so_far->edge_hits[slot] = (LqElement){point->ray_item, point->element};
    return FALSE;
}

LqShadowHit lq_transmittance_add(LqTransmittance *transmittance, const LqSurfacePoint *point,
                                 LqF4 direction, LqShadowKind kind) {
    float coverage = lq_surface_point_get_coverage(point, 0);
    if (coverage <= 0)
        return LQ_SHADOW_HIT_IGNORED;
    LqF4 passed = lq_scene_item_transmits(point->ray_item->item)
                      ? lq_f4_mix(lq_f4_splat(1), pass_glass(point, direction, kind), coverage)
                      : lq_f4_splat(1 - coverage);
    if (lq_f4_max_component(passed) <= 0)
        return LQ_SHADOW_HIT_STOPS;
    if (repeats_hit(transmittance, point))
        return LQ_SHADOW_HIT_IGNORED;
    for (int i = 0; i < 3; i++)
        transmittance->passed[i] *= passed[i];
    return LQ_SHADOW_HIT_COUNTS;
}
