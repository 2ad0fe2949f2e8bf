/* A cluster is a few triangles, lines or points of one primitive that lie near each other. The
 * rasteriser culls and sorts whole clusters. Immutable once made. */
#pragma once

#include "float4.h"
#include "posed-scene.h"

#define LQ_CLUSTER_SIZE 16U /* at most */

typedef struct {
    LqF4 min, max;
} LqClusterBox;

/* Its vertices, as in LqSurfacePoint, and its number in the primitive. */
typedef struct {
    guint32 corners[3], number;
} LqClusterElement;

/* Of one primitive. Cluster n has the elements from starts[n] up to starts[n + 1]. */
typedef struct {
    guint count;
    guint32 *starts;
    LqClusterElement *elements;
    LqClusterBox *boxes; /* before morphing and skinning */
} LqClusters;

/* The box of a cluster whose vertices are at `positions`. */
LqClusterBox lq_clusters_measure(const LqClusters *clusters, guint cluster, const float *positions);

typedef struct LqClusterSet LqClusterSet;

/* Has the clusters of each primitive of the scene, which it borrows. It shares those of `previous`,
 * which may be NULL, and builds the rest in the background. */
LqClusterSet *lq_cluster_set_new(const LqPosedScene *posed, LqClusterSet *previous);
/* For the thread that owns the set. */
void lq_cluster_set_wait(LqClusterSet *set);
void lq_cluster_set_free(LqClusterSet *set);
/* Borrowed. The set has been waited for. */
const LqClusters *lq_cluster_set_get(const LqClusterSet *set, const LqPrimitive *primitive);
