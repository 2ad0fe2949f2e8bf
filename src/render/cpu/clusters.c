#include "clusters.h"

#include "threads/thread-pool.h"

#include <meshoptimizer.h>

struct LqClusterSet {
    GHashTable *by_id; /* of counted LqClusters */
};

typedef struct {
    const LqPrimitive *primitive;
    LqClusters *clusters;
} Build;

static LqF4 get_corner(const LqPrimitive *primitive, const float *positions, gsize element,
                       gsize corner) {
    return lq_f4_load(positions,
                      primitive->indices.items[element * (primitive->topology + 1) + corner], 3);
}

LqClusterBox lq_clusters_measure(const LqClusters *clusters, guint cluster,
                                 const LqPrimitive *primitive, const float *positions) {
    LqClusterBox box = {lq_f4_splat(INFINITY), lq_f4_splat(-INFINITY)};
    guint end = MIN((cluster + 1) * LQ_CLUSTER_SIZE, clusters->element_count);
    for (guint i = cluster * LQ_CLUSTER_SIZE; i < end; i++)
        for (guint corner = 0; corner <= primitive->topology; corner++) {
            LqF4 point = get_corner(primitive, positions, clusters->elements[i], corner);
            box = (LqClusterBox){lq_f4_min(box.min, point), lq_f4_max(box.max, point)};
        }
    return box;
}

/* Along a Morton curve through the elements' centres. */
static guint32 *sort_elements(const LqPrimitive *primitive, guint count) {
    g_autofree LqF4 *centers = g_new0(LqF4, count);
    g_autofree guint32 *ranks = g_new(guint32, count);
    for (guint i = 0; i < count; i++)
        for (guint corner = 0; corner <= primitive->topology; corner++)
            centers[i] += get_corner(primitive, primitive->positions, i, corner) / 8;
    meshopt_spatialSortRemap(ranks, (const float *)centers, count, sizeof *centers);
    guint32 *elements = g_new(guint32, count);
    for (guint i = 0; i < count; i++)
        elements[ranks[i]] = i;
    return elements;
}

static void build_clusters(gpointer builds, guint index) {
    Build build = g_array_index((GArray *)builds, Build, index);
    const LqPrimitive *primitive = build.primitive;
    guint elements = primitive->indices.count / (primitive->topology + 1);
    guint count = (elements + LQ_CLUSTER_SIZE - 1) / LQ_CLUSTER_SIZE;
    *build.clusters = (LqClusters){count, elements, sort_elements(primitive, elements),
                                   g_new(LqClusterBox, count)};
    for (guint i = 0; i < count; i++)
        build.clusters->boxes[i] =
            lq_clusters_measure(build.clusters, i, primitive, primitive->positions);
}

static void clear_clusters(gpointer data) {
    LqClusters *clusters = data;
    g_free(clusters->elements);
    g_free(clusters->boxes);
}

static void release_clusters(gpointer clusters) {
    g_atomic_rc_box_release_full(clusters, clear_clusters);
}

LqClusterSet *lq_cluster_set_new(const LqPosedScene *posed, const LqClusterSet *previous) {
    LqClusterSet set = {g_hash_table_new_full(NULL, NULL, NULL, release_clusters)};
    g_autoptr(GArray) builds = g_array_new(FALSE, FALSE, sizeof(Build));
    LQ_EACH (item, posed->list) {
        gpointer id = GUINT_TO_POINTER(item->primitive->id);
        if (g_hash_table_contains(set.by_id, id))
            continue;
        LqClusters *old = previous ? g_hash_table_lookup(previous->by_id, id) : NULL;
        Build build = {item->primitive,
                       old ? g_atomic_rc_box_acquire(old) : g_atomic_rc_box_new(LqClusters)};
        g_hash_table_insert(set.by_id, id, build.clusters);
        if (!old)
            g_array_append_val(builds, build);
    }
    lq_parallel_for(builds->len, 0, build_clusters, builds, NULL, NULL);
    return g_memdup2(&set, sizeof set);
}

void lq_cluster_set_free(LqClusterSet *set) {
    g_hash_table_unref(set->by_id);
    g_free(set);
}

const LqClusters *lq_cluster_set_get(const LqClusterSet *set, const LqPrimitive *primitive) {
    return g_hash_table_lookup(set->by_id, GUINT_TO_POINTER(primitive->id));
}
