/* A bottom-level acceleration structure (BLAS): Embree's BVH over the triangles of one mesh, in the
 * mesh's own axes, which any number of instances share. It belongs to one thread at a time. */
#pragma once

#include "embree.h"
#include "float4.h"
#include "posed-scene.h"

/* Items of a posed scene, `stride` apart, that move as one. */
typedef struct {
    const LqSceneItem *first;
    guint count, stride;
} LqItemRange;

typedef enum {
    LQ_BLAS_QUICK_BUILD, /* for a few thousand queries */
    LQ_BLAS_BALANCED,    /* for shadows: a deformed mesh's is built quickly */
    LQ_BLAS_QUICK_TRACE, /* for a picture's millions */
} LqBlasQuality;

/* Start from {0}. */
typedef struct {
    RTCScene bvh;     /* NULL until it is built; geometry n is item n of the range */
    guint64 revision; /* of the deformed mesh that it was built from */
    LqBlasQuality quality;
    LqF4 center; /* is subtracted from every vertex */
} LqBlas;

void lq_blas_free(LqBlas *blas);

/* FALSE until it is built with that quality, and again once the vertices of `items` have moved. */
gboolean lq_blas_is_current(const LqBlas *blas, LqItemRange items, LqBlasQuality quality);
gboolean lq_blas_build(LqBlas *blas, LqItemRange items, RTCDevice device, LqBlasQuality quality,
                       GCancellable *cancellable, GError **error);
