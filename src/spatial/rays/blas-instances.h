/* How the items of a posed scene are grouped into BLASes, and the instances of those.
 *
 * Many files hold one building as hundreds of meshes with one matrix, whose boxes all overlap. Such
 * meshes are batched into one BLAS, which a ray crosses in half the time. When a track moves a mesh
 * away from the others it is detached: rays skip its triangles in the batch, and hit it in a BLAS
 * of its own. So the batch is never built again. */
#pragma once

#include "blas.h"
#include "ray-item.h"

typedef enum { LQ_BLAS_SINGLE, LQ_BLAS_BATCH, LQ_BLAS_BATCH_MEMBER } LqBlasInstanceKind;

typedef struct {
    LqBlasInstanceKind kind;
    LqBlas *blas;
    LqItemRange items;
    LqRayItem *ray_items;    /* as many as `items`, and as far apart */
    const LqRayItem *placed; /* after posing: a visible one, whose matrix places it; or NULL */
} LqBlasInstance;

typedef struct {
    GArray *instances;  /* of LqBlasInstance, each batch before its members */
    GHashTable *blases; /* owns them */
} LqBlasInstances;

/* Borrows `posed`, and `ray_items`, which has one for each of its items. Reuses the rigid meshes
 * that `previous`, which may be NULL, has built. */
LqBlasInstances lq_blas_instances_new(const LqPosedScene *posed, LqRayItem *ray_items,
                                      const LqBlasInstances *previous);
void lq_blas_instances_clear(LqBlasInstances *instances);

/* Call it after the scene is posed, and before lq_blas_instance_holds on the batch or a member. */
void lq_blas_batch_find_detached(const LqBlasInstance *batch);

/* The item of Embree's geometry number `geometry`. */
static inline LqRayItem *lq_blas_instance_get_item(const LqBlasInstance *instance, gsize geometry) {
    return &instance->ray_items[geometry * instance->items.stride];
}

/* Whether rays hit that item, which is one of its own, in this instance and not in another. */
static inline gboolean lq_blas_instance_holds(const LqBlasInstance *instance,
                                              const LqRayItem *ray_item) {
    return instance->kind == LQ_BLAS_SINGLE ||
           ray_item->is_detached == (instance->kind == LQ_BLAS_BATCH_MEMBER);
}

static inline LqSurfacePoint lq_blas_instance_get_point(const LqBlasInstance *instance,
                                                        const struct RTCHit *hit) {
    return lq_surface_point_make(lq_blas_instance_get_item(instance, hit->geomID), hit->primID,
                                 hit->u, hit->v);
}
