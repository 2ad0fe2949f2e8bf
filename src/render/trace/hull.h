/* Embree's tree over the triangles of one mesh, in the mesh's own axes, for any number of copies to
 * share. A hull belongs to one thread at a time. */
#pragma once

#include "piece.h"

#include <embree3/rtcore.h>

/* Some items of a stage, `stride` apart, that move as one. */
typedef struct {
    const LqItem *first;
    guint count, stride;
} LqItemRun;

typedef struct {
    LqItemRun items;  /* one copy of the mesh; geometry n is item n of these */
    RTCScene tree;    /* NULL until it is built */
    guint64 revision; /* of the figure that it was built from */
    LqF4 center;      /* is taken from every vertex */
} LqHull;

void lq_hull_free(LqHull *hull);

/* FALSE until it is built, and again once its figure has moved. */
gboolean lq_hull_is_current(const LqHull *hull);
/* Failures are left with the device. */
void lq_hull_build(LqHull *hull, RTCDevice device, GCancellable *cancellable);

/* Empty, with the flags that casting relies on. */
RTCScene lq_tree_new(RTCDevice device);
/* Cancelling leaves an error with the device. */
void lq_tree_commit(RTCScene tree, GCancellable *cancellable);
