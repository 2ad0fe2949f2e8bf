#include "transmittance.h"

#include "bsdf.h"

/* A hit with a barycentric below this may lie on an edge. */
#define EDGE_WIDTH 1e-3F

static LqF4 get_passed(const LqSurfacePoint *point, LqF4 direction, gboolean passes_rough) {
    float coverage = lq_surface_point_get_coverage(point, 0);
    if (coverage <= 0 || !lq_scene_item_transmits(point->ray_item->item))
        return lq_f4_splat(1 - coverage);
    LqSurfaceMaterial surface;
    LqBsdf bsdf;
    lq_surface_material_read(
        &surface, &(LqSurfaceHit){point, lq_surface_point_get_geometry(point), -direction}, 0);
    lq_bsdf_init(&bsdf, &surface);
    return lq_f4_mix(lq_f4_splat(1), surface.is_clear || passes_rough ? bsdf.passed : (LqF4){0},
                     coverage);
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

gboolean lq_transmittance_add(LqTransmittance *transmittance, const LqSurfacePoint *point,
                              LqF4 direction, gboolean passes_rough) {
    LqF4 passed = get_passed(point, direction, passes_rough);
    if (lq_f4_max_component(passed) <= 0)
        return TRUE;
    if (lq_f4_sum(passed) < 3 && !repeats_hit(transmittance, point))
        for (int i = 0; i < 3; i++)
            transmittance->passed[i] *= passed[i];
    return FALSE;
}
