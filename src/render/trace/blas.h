/* Embree's tree over the triangles of one mesh, in the mesh's own axes, for any number of copies to
 * share. A hull belongs to one thread at a time. */
#pragma once

#include "ray-item.h"

#include <embree3/rtcore.h>

/* Some items of a stage, `stride` apart, that move as one. */
typedef struct {
    const LqSceneItem *first;
    guint count, stride;
} LqItemRun;

typedef struct {
    LqItemRun items;  /* one copy of the mesh; geometry n is item n of these */
    RTCScene tree;    /* NULL until it is built */
    guint64 revision; /* of the deformed that it was built from */
    LqF4 center;      /* is taken from every vertex */
} LqBlas;

void lq_blas_free(LqBlas *hull);

/* FALSE until it is built, and again once its deformed has moved. */
gboolean lq_blas_is_current(const LqBlas *hull);
/* Failures are left with the device. */
void lq_blas_build(LqBlas *hull, RTCDevice device, GCancellable *cancellable);

/* Empty, with the flags that casting relies on. */
RTCScene lq_tree_new(RTCDevice device);
/* Cancelling leaves an error with the device. */
void lq_tree_commit(RTCScene tree, GCancellable *cancellable);
