#include "clusters.h"

#include "threads/thread-pool.h"

#include <meshoptimizer.h>

/* An element that would make a cluster this many times as wide starts the next. */
#define JUMP 2
#define LEAST_BEFORE_JUMP 3

struct LqClusterSet {
    GHashTable *by_id; /* of counted LqClusters */
    GArray *builds;    /* of Build */
    LqTask *building;  /* NULL once it is done */
};

typedef struct {
    const LqPrimitive *primitive;
    LqClusters *clusters;
} Build;

static LqClusterElement get_element(const LqPrimitive *primitive, guint32 number) {
    gsize last = primitive->topology;
    const guint32 *indices = primitive->indices.items + number * (last + 1);
    return (LqClusterElement){{indices[0], indices[MIN(1, last)], indices[last]}, number};
}

static LqClusterBox unite(LqClusterBox a, LqClusterBox b) {
    return (LqClusterBox){lq_f4_min(a.min, b.min), lq_f4_max(a.max, b.max)};
}

static LqClusterBox measure_element(LqClusterElement element, const float *positions) {
    LqF4 a = lq_f4_load(positions, element.corners[0], 3);
    LqF4 b = lq_f4_load(positions, element.corners[1], 3);
    LqF4 c = lq_f4_load(positions, element.corners[2], 3);
    return (LqClusterBox){lq_f4_min(lq_f4_min(a, b), c), lq_f4_max(lq_f4_max(a, b), c)};
}

LqClusterBox lq_clusters_measure(const LqClusters *clusters, guint cluster,
                                 const float *positions) {
    LqClusterBox box = {lq_f4_splat(INFINITY), lq_f4_splat(-INFINITY)};
    for (guint i = clusters->starts[cluster]; i < clusters->starts[cluster + 1]; i++)
        box = unite(box, measure_element(clusters->elements[i], positions));
    return box;
}

/* Along a Morton curve through the elements' centres. */
static LqClusterElement *sort_elements(const LqPrimitive *primitive, guint count) {
    g_autofree guint32 *ranks = g_new(guint32, count);
    LqF4 *centers = g_new(LqF4, count);
    for (guint i = 0; i < count; i++) {
        LqClusterBox box = measure_element(get_element(primitive, i), primitive->positions);
        centers[i] = box.min / 4 + box.max / 4; /* halved, so that no difference overflows */
    }
    meshopt_spatialSortRemap(ranks, (const float *)centers, count, sizeof *centers);
    g_free(centers);
    LqClusterElement *elements = g_new(LqClusterElement, count);
    for (guint i = 0; i < count; i++)
        elements[ranks[i]] = get_element(primitive, i);
    return elements;
}

static float get_width(LqClusterBox box) {
    return lq_f4_max_component(box.max - box.min);
}

/* Takes elements from the first on, and stops early where the curve jumps. Returns how many. */
static guint grow_cluster(const float *positions, const LqClusterElement *elements, guint left,
                          LqClusterBox *box) {
    *box = measure_element(*elements, positions);
    float widest = get_width(*box);
    guint count = 1;
    for (; count < MIN(left, LQ_CLUSTER_SIZE); count++) {
        LqClusterBox own = measure_element(elements[count], positions);
        widest = MAX(widest, get_width(own));
        if (count >= LEAST_BEFORE_JUMP &&
            get_width(unite(*box, own)) > JUMP * MAX(widest, get_width(*box)))
            break;
        *box = unite(*box, own);
    }
    return count;
}

static void build_clusters(gpointer builds, guint index) {
    Build build = g_array_index((GArray *)builds, Build, index);
    const LqPrimitive *primitive = build.primitive;
    guint count = lq_primitive_count_elements(primitive);
    LqClusterElement *elements = sort_elements(primitive, count);
    guint32 start = 0;
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint32));
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(LqClusterBox));
    g_array_append_val(starts, start);
    while (start < count) {
        LqClusterBox box;
        start += grow_cluster(primitive->positions, elements + start, count - start, &box);
        g_array_append_val(starts, start);
        g_array_append_val(boxes, box);
    }
    guint clusters = boxes->len;
    *build.clusters = (LqClusters){clusters, (guint32 *)(void *)g_array_free(starts, FALSE),
                                   elements, (LqClusterBox *)(void *)g_array_free(boxes, FALSE)};
}

static void clear_clusters(gpointer data) {
    LqClusters *clusters = data;
    g_free(clusters->starts);
    g_free(clusters->elements);
    g_free(clusters->boxes);
}

static void release_clusters(gpointer clusters) {
    g_atomic_rc_box_release_full(clusters, clear_clusters);
}

static void build_all(gpointer builds) {
    lq_parallel_for(((GArray *)builds)->len, 0, build_clusters, builds, NULL, NULL);
}

LqClusterSet *lq_cluster_set_new(const LqPosedScene *posed, LqClusterSet *previous) {
    LqClusterSet set = {g_hash_table_new_full(NULL, NULL, NULL, release_clusters),
                        g_array_new(FALSE, FALSE, sizeof(Build))};
    if (previous)
        lq_cluster_set_wait(previous);
    LQ_EACH (item, posed->list) {
        gpointer id = GUINT_TO_POINTER(item->primitive->id);
        if (g_hash_table_contains(set.by_id, id))
            continue;
        LqClusters *old = previous ? g_hash_table_lookup(previous->by_id, id) : NULL;
        Build build = {item->primitive,
                       old ? g_atomic_rc_box_acquire(old) : g_atomic_rc_box_new(LqClusters)};
        g_hash_table_insert(set.by_id, id, build.clusters);
        if (!old)
            g_array_append_val(set.builds, build);
    }
    set.building = lq_task_start(build_all, set.builds);
    return g_memdup2(&set, sizeof set);
}

void lq_cluster_set_wait(LqClusterSet *set) {
    g_clear_pointer(&set->building, lq_task_wait);
}

void lq_cluster_set_free(LqClusterSet *set) {
    lq_cluster_set_wait(set);
    g_array_unref(set->builds);
    g_hash_table_unref(set->by_id);
    g_free(set);
}

const LqClusters *lq_cluster_set_get(const LqClusterSet *set, const LqPrimitive *primitive) {
    return g_hash_table_lookup(set->by_id, GUINT_TO_POINTER(primitive->id));
}
