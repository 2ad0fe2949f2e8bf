#include "blas-instances.h"

/* A mesh this many radii from its origin needs a BLAS of its own, which is centred on it. */
#define TOO_FAR_TO_BATCH 1024

typedef struct {
    const LqPosedScene *posed;
    LqRayItem *ray_items;
    const LqBlasInstances *previous;
    LqBlasInstances result;
    guint *uses;           /* by mesh */
    LqMat4 *rest_matrices; /* by node, with no track applied */
} BlasBuilder;

/* A rigid BLAS is keyed by the ids of its primitives, which outlast a scene. A deformed one is
 * keyed by its mesh's address, after a number that is no id. */
static GBytes *make_key(LqItemRange items) {
    if (items.first->deformed)
        return g_bytes_new((guintptr[]){G_MAXSIZE, (guintptr)items.first->deformed},
                           sizeof(guintptr[2]));
    guint *ids = g_new(guint, items.count);
    for (gsize i = 0; i < items.count; i++)
        ids[i] = items.first[i * items.stride].primitive->id;
    return g_bytes_new_take(ids, sizeof(guint) * items.count);
}

static LqBlas *get_blas(const BlasBuilder *builder, LqItemRange items) {
    g_autoptr(GBytes) key = make_key(items);
    LqBlas *blas = g_hash_table_lookup(builder->result.blases, key);
    if (blas)
        return blas;
    const LqBlas *old =
        builder->previous ? g_hash_table_lookup(builder->previous->blases, key) : NULL;
    blas = g_memdup2(old ? old : &(LqBlas){0}, sizeof(LqBlas));
    if (blas->bvh)
        rtcRetainScene(blas->bvh);
    g_hash_table_insert(builder->result.blases, g_steal_pointer(&key), blas);
    return blas;
}

static void add_instance(const BlasBuilder *builder, LqBlasInstanceKind kind, LqItemRange items) {
    LqBlasInstance instance = {kind, get_blas(builder, items), items,
                               builder->ray_items + (items.first - builder->posed->list.items)};
    g_array_append_val(builder->result.instances, instance);
}

/* The items of the drawable that begins at `first`. They come by primitive, and within that by
 * copy. */
static LqItemRange get_drawable(const BlasBuilder *builder, const LqSceneItem *first) {
    const LqSceneItem *end = builder->posed->list.items + builder->posed->list.count;
    LqItemRange items = {first, 0, 1};
    while (first + items.count < end && first[items.count].drawable == first->drawable)
        items.count++;
    return items;
}

static gboolean deforms(LqItemRange items) {
    for (guint i = 0; i < items.count; i++)
        if (items.first[i].deformed)
            return TRUE;
    return FALSE;
}

/* Primitives that deform each have a matrix of their own, so they cannot share a BLAS. */
static void add_drawable(const BlasBuilder *builder, LqBlasInstanceKind kind, LqItemRange items) {
    guint count = deforms(items) ? items.count : MAX(items.first->drawable->instances.count, 1);
    for (guint i = 0; i < count; i++)
        add_instance(builder, kind, (LqItemRange){items.first + i, items.count / count, count});
}

static gboolean can_batch(const BlasBuilder *builder, LqItemRange items, const LqMat4 *matrix) {
    const LqDrawable *drawable = items.first->drawable;
    LqBox box = LQ_BOX_EMPTY;
    for (guint i = 0; i < items.count; i++)
        box = lq_box_union(box, items.first[i].primitive->bounds);
    return builder->uses[drawable->mesh] == 1 && drawable->instances.count == 0 &&
           !deforms(items) && lq_mat4_equal(&builder->rest_matrices[drawable->node], matrix) &&
           lq_vec3_length(lq_box_get_center(box)) <= TOO_FAR_TO_BATCH * lq_box_get_radius(box);
}

/* Adds the drawable at `first`, with those after it that it can be batched with. Returns their end.
 */
static const LqSceneItem *add_from(const BlasBuilder *builder, const LqSceneItem *first) {
    const LqMat4 *matrix = &builder->rest_matrices[first->drawable->node];
    LqItemRange own = get_drawable(builder, first), next = own, batch = {first, 0, 1};
    while (next.count > 0 && can_batch(builder, next, matrix)) {
        batch.count += next.count;
        next = get_drawable(builder, first + batch.count);
    }
    if (batch.count <= own.count) {
        add_drawable(builder, LQ_BLAS_SINGLE, own);
        return first + own.count;
    }
    add_instance(builder, LQ_BLAS_BATCH, batch);
    for (; own.first < next.first; own = get_drawable(builder, own.first + own.count))
        add_drawable(builder, LQ_BLAS_BATCH_MEMBER, own);
    return next.first;
}

LqBlasInstances lq_blas_instances_new(const LqPosedScene *posed, LqRayItem *ray_items,
                                      const LqBlasInstances *previous) {
    const LqScene *scene = posed->scene;
    g_autofree guint *uses = g_new0(guint, scene->meshes.count);
    g_autofree LqMat4 *matrices =
        lq_nodes_make_rest_matrices(scene->world->nodes.items, scene->world->nodes.count);
    LQ_EACH (drawable, scene->drawables)
        uses[drawable->mesh]++;
    LqBlasInstances result = {g_array_new(FALSE, FALSE, sizeof(LqBlasInstance)),
                              g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                    (GDestroyNotify)g_bytes_unref,
                                                    (GDestroyNotify)lq_blas_free)};
    BlasBuilder builder = {posed, ray_items, previous, result, uses, matrices};
    const LqSceneItem *items = posed->list.items;
    for (gsize i = 0; i < posed->list.count;)
        i = (gsize)(add_from(&builder, items + i) - items);
    return result;
}

void lq_blas_instances_clear(LqBlasInstances *instances) {
    g_clear_pointer(&instances->instances, g_array_unref);
    g_clear_pointer(&instances->blases, g_hash_table_unref);
}

void lq_blas_batch_find_detached(const LqBlasInstance *batch) {
    /* Boyer and Moore's vote finds the matrix that most items have, if there is one. */
    const LqSceneItem *items = batch->items.first;
    const LqMat4 *common = &items->world;
    guint count = batch->items.count, lead = 0;
    for (const LqSceneItem *item = items; item < items + count; item++) {
        if (!item->visible)
            continue;
        common = lead == 0 ? &item->world : common;
        lead = lq_mat4_equal(common, &item->world) ? lead + 1 : lead - 1;
    }
    for (guint i = 0; i < count; i++)
        batch->ray_items[i].is_detached =
            items[i].visible && !lq_mat4_equal(common, &items[i].world);
}
