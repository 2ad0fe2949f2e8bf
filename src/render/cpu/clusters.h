/* A cluster is a few triangles, lines or points of one primitive that lie near each other. The
 * rasteriser culls and sorts whole clusters. Immutable once made. */
#pragma once

#include "float4.h"
#include "posed-scene.h"

#define LQ_CLUSTER_SIZE 16U

typedef struct {
    LqF4 min, max;
} LqClusterBox;

/* Of one primitive. Cluster n has the elements from n * LQ_CLUSTER_SIZE on. */
typedef struct {
    guint count, element_count;
    guint32 *elements;   /* their numbers in the primitive */
    LqClusterBox *boxes; /* before morphing and skinning */
} LqClusters;

/* The box of a cluster whose vertices are at `positions`. */
LqClusterBox lq_clusters_measure(const LqClusters *clusters, guint cluster,
                                 const LqPrimitive *primitive, const float *positions);

typedef struct LqClusterSet LqClusterSet;

/* For each primitive of the scene. Shares those that `previous`, which may be NULL, has. */
LqClusterSet *lq_cluster_set_new(const LqPosedScene *posed, const LqClusterSet *previous);
void lq_cluster_set_free(LqClusterSet *set);
/* Borrowed. */
const LqClusters *lq_cluster_set_get(const LqClusterSet *set, const LqPrimitive *primitive);
