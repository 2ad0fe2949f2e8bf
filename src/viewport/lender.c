#include "lender.h"

struct LqLender {
    GMutex lock;
    LqStance stance;
    LqGeometry *geometry; /* posed as the stance is, or NULL */
};

LqLender *lq_lender_new(void) {
    LqLender *lender = g_atomic_rc_box_new0(LqLender);
    g_mutex_init(&lender->lock);
    return lender;
}

LqLender *lq_lender_ref(LqLender *lender) {
    return g_atomic_rc_box_acquire(lender);
}

static void forget(LqLender *lender) {
    g_clear_pointer(&lender->geometry, lq_geometry_free);
    lq_stance_clear(&lender->stance);
}

static void clear(gpointer data) {
    LqLender *lender = data;
    forget(lender);
    g_mutex_clear(&lender->lock);
}

void lq_lender_unref(LqLender *lender) {
    g_atomic_rc_box_release_full(lender, clear);
}

static gboolean pose(LqLender *lender, const LqMoment *moment, GError **error) {
    if (lq_moment_equal(&lender->stance.moment, moment))
        return TRUE;
    if (lender->stance.moment.scene != moment->scene) {
        forget(lender);
        lender->geometry = lq_geometry_new(moment->scene, error);
    }
    return lender->geometry && lq_stance_take(&lender->stance, moment, error) &&
           lq_geometry_pose(lender->geometry, lender->stance.frame, error);
}

const LqGeometry *lq_lender_acquire(LqLender *lender, const LqMoment *moment, GError **error) {
    g_mutex_lock(&lender->lock);
    if (pose(lender, moment, error))
        return lender->geometry;
    forget(lender);
    lq_lender_release(lender);
    return NULL;
}

void lq_lender_release(LqLender *lender) {
    g_mutex_unlock(&lender->lock);
}

typedef struct {
    LqLender *lender;
    LqMoment moment;
    LqRay ray;
    const LqDrawable *seen;
} Pick;

static void free_pick(gpointer data) {
    Pick *pick = data;
    lq_lender_unref(pick->lender);
    lq_moment_clear(&pick->moment);
    g_free(pick);
}

static void run_pick(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Pick *pick = data;
    const LqGeometry *geometry = lq_lender_acquire(pick->lender, &pick->moment, NULL);
    LqHit hit;
    if (geometry && lq_geometry_cast(geometry, pick->ray, LQ_FACES_DRAWN, &hit))
        pick->seen = hit.drawable;
    if (geometry)
        lq_lender_release(pick->lender);
    g_task_return_boolean(task, geometry != NULL);
}

void lq_lender_pick_async(LqLender *lender, const LqMoment *moment, LqRay ray,
                          GAsyncReadyCallback callback, gpointer data) {
    g_autoptr(GTask) task = g_task_new(NULL, NULL, callback, data);
    Pick *pick = g_new(Pick, 1);
    *pick = (Pick){lq_lender_ref(lender), lq_moment_ref(*moment), ray};
    g_task_set_task_data(task, pick, free_pick);
    g_task_run_in_thread(task, run_pick);
}

gboolean lq_lender_pick_finish(GAsyncResult *result, const LqScene *scene,
                               const LqDrawable **seen) {
    const Pick *pick = g_task_get_task_data(G_TASK(result));
    *seen = pick->seen;
    return g_task_propagate_boolean(G_TASK(result), NULL) && pick->moment.scene == scene;
}
