#include "blas-instances.h"

/* A mesh this many radii from its origin needs a hull of its own, which is centred on it. */
#define TOO_FAR_TO_WELD 1024

typedef struct {
    const LqPosedScene *stage;
    LqRayItem *pieces;
    GHashTable *hulls;
    GArray *bodies;
    guint *uses;    /* by mesh */
    LqMat4 *places; /* by node, with no track applied */
} Arranger;

static gboolean matrices_equal(const LqMat4 *a, const LqMat4 *b) {
    for (int i = 0; i < 16; i++)
        if (a->m[i] != b->m[i])
            return FALSE;
    return TRUE;
}

static void add_body(const Arranger *arranger, LqBlasInstanceKind kind, gconstpointer key,
                     LqItemRun items) {
    LqBlas *hull = g_hash_table_lookup(arranger->hulls, key);
    if (!hull) {
        hull = g_memdup2(&(LqBlas){items}, sizeof(LqBlas));
        g_hash_table_insert(arranger->hulls, (gpointer)key, hull);
    }
    LqBlasInstance body = {
        kind, hull, arranger->pieces + (items.first - arranger->stage->list.items), items.stride};
    g_array_append_val(arranger->bodies, body);
}

/* The items of the drawable that begins at `first`. They come by primitive, and within that by
 * copy. */
static LqItemRun get_drawable(const Arranger *arranger, const LqSceneItem *first) {
    const LqSceneItem *end = arranger->stage->list.items + arranger->stage->list.count;
    LqItemRun run = {first, 0, 1};
    while (first + run.count < end && first[run.count].drawable == first->drawable)
        run.count++;
    return run;
}

static gboolean deforms(LqItemRun run) {
    for (guint i = 0; i < run.count; i++)
        if (run.first[i].deformed)
            return TRUE;
    return FALSE;
}

/* Primitives that deform are placed apart, so they cannot share a hull. */
static void add_drawable(const Arranger *arranger, LqBlasInstanceKind kind, LqItemRun run) {
    const LqDrawable *drawable = run.first->drawable;
    if (deforms(run)) {
        for (const LqSceneItem *item = run.first; item < run.first + run.count; item++)
            add_body(arranger, kind,
                     item->deformed ? (gconstpointer)item->deformed : item->primitive,
                     (LqItemRun){item, 1, 1});
        return;
    }
    guint copies = MAX(drawable->instances.count, 1);
    for (guint i = 0; i < copies; i++)
        add_body(arranger, kind, &arranger->stage->scene->meshes.items[drawable->mesh],
                 (LqItemRun){run.first + i, run.count / copies, copies});
}

static gboolean can_weld(const Arranger *arranger, LqItemRun run, const LqMat4 *place) {
    const LqDrawable *drawable = run.first->drawable;
    LqBox box = LQ_BOX_EMPTY;
    for (guint i = 0; i < run.count; i++)
        box = lq_box_union(box, run.first[i].primitive->bounds);
    return arranger->uses[drawable->mesh] == 1 && drawable->instances.count == 0 && !deforms(run) &&
           matrices_equal(&arranger->places[drawable->node], place) &&
           lq_vec3_length(lq_box_get_center(box)) <= TOO_FAR_TO_WELD * lq_box_get_radius(box);
}

/* Adds the drawable at `first`, with those after it that it can be welded to. Returns their end. */
static const LqSceneItem *add_from(const Arranger *arranger, const LqSceneItem *first) {
    const LqMat4 *place = &arranger->places[first->drawable->node];
    LqItemRun own = get_drawable(arranger, first), next = own, weld = {first, 0, 1};
    while (next.count > 0 && can_weld(arranger, next, place)) {
        weld.count += next.count;
        next = get_drawable(arranger, first + weld.count);
    }
    if (weld.count <= own.count) {
        add_drawable(arranger, LQ_BODY_ALONE, own);
        return first + own.count;
    }
    add_body(arranger, LQ_BODY_WELD, first, weld);
    for (; own.first < next.first; own = get_drawable(arranger, own.first + own.count))
        add_drawable(arranger, LQ_BODY_MEMBER, own);
    return next.first;
}

GArray *lq_bodies_arrange(const LqPosedScene *stage, LqRayItem *pieces, GHashTable *hulls) {
    const LqScene *scene = stage->scene;
    g_autofree guint *uses = g_new0(guint, scene->meshes.count);
    g_autofree LqMat4 *places = g_new0(LqMat4, scene->world->nodes.count);
    LQ_EACH (drawable, scene->drawables)
        uses[drawable->mesh]++;
    for (guint i = 0; i < scene->world->nodes.count; i++) {
        const LqNode *node = &scene->world->nodes.items[i];
        LqMat4 local = lq_node_get_local_matrix(node);
        places[i] =
            node->parent == LQ_NONE ? local : lq_mat4_multiply(&places[node->parent], &local);
    }
    Arranger arranger = {stage, pieces, hulls, g_array_new(FALSE, FALSE, sizeof(LqBlasInstance)),
                         uses,  places};
    const LqSceneItem *items = stage->list.items;
    for (gsize i = 0; i < stage->list.count;)
        i = (gsize)(add_from(&arranger, items + i) - items);
    return arranger.bodies;
}

void lq_weld_find_strays(const LqBlasInstance *weld) {
    /* Boyer and Moore's vote finds the matrix that most pieces have, if there is one. */
    const LqSceneItem *items = weld->hull->items.first;
    const LqMat4 *common = &items->world;
    guint count = weld->hull->items.count, lead = 0;
    for (const LqSceneItem *item = items; item < items + count; item++) {
        if (!item->visible)
            continue;
        common = lead == 0 ? &item->world : common;
        lead = matrices_equal(common, &item->world) ? lead + 1 : lead - 1;
    }
    for (guint i = 0; i < count; i++)
        weld->pieces[i].is_astray = items[i].visible && !matrices_equal(common, &items[i].world);
}
