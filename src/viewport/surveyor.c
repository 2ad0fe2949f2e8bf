#include "surveyor.h"

struct LqSurveyor {
    GMutex lock;
    LqStance stance;
    LqGeometry *geometry; /* posed as the stance is, or NULL */
};

LqSurveyor *lq_surveyor_new(void) {
    LqSurveyor *surveyor = g_atomic_rc_box_new0(LqSurveyor);
    g_mutex_init(&surveyor->lock);
    return surveyor;
}

LqSurveyor *lq_surveyor_ref(LqSurveyor *surveyor) {
    return g_atomic_rc_box_acquire(surveyor);
}

static void forget(LqSurveyor *surveyor) {
    g_clear_pointer(&surveyor->geometry, lq_geometry_free);
    lq_stance_clear(&surveyor->stance);
}

static void clear(gpointer data) {
    LqSurveyor *surveyor = data;
    forget(surveyor);
    g_mutex_clear(&surveyor->lock);
}

void lq_surveyor_unref(LqSurveyor *surveyor) {
    g_atomic_rc_box_release_full(surveyor, clear);
}

static gboolean pose(LqSurveyor *surveyor, const LqMoment *moment, GError **error) {
    if (lq_moment_equal(&surveyor->stance.moment, moment))
        return TRUE;
    if (surveyor->stance.moment.scene != moment->scene) {
        forget(surveyor);
        surveyor->geometry = lq_geometry_new(moment->scene, error);
    }
    return surveyor->geometry && lq_stance_take(&surveyor->stance, moment, error) &&
           lq_geometry_pose(surveyor->geometry, surveyor->stance.frame, error);
}

const LqGeometry *lq_surveyor_acquire(LqSurveyor *surveyor, const LqMoment *moment,
                                      GError **error) {
    g_mutex_lock(&surveyor->lock);
    if (pose(surveyor, moment, error))
        return surveyor->geometry;
    forget(surveyor);
    lq_surveyor_release(surveyor);
    return NULL;
}

void lq_surveyor_release(LqSurveyor *surveyor) {
    g_mutex_unlock(&surveyor->lock);
}

typedef struct {
    LqSurveyor *surveyor;
    LqMoment moment;
    LqRay ray;
    const LqDrawable *seen;
} Pick;

static void free_pick(gpointer data) {
    Pick *pick = data;
    lq_surveyor_unref(pick->surveyor);
    lq_moment_clear(&pick->moment);
    g_free(pick);
}

static void run_pick(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Pick *pick = data;
    const LqGeometry *geometry = lq_surveyor_acquire(pick->surveyor, &pick->moment, NULL);
    LqHit hit;
    if (geometry && lq_geometry_cast(geometry, pick->ray, LQ_FACES_DRAWN, &hit))
        pick->seen = hit.drawable;
    if (geometry)
        lq_surveyor_release(pick->surveyor);
    g_task_return_boolean(task, geometry != NULL);
}

void lq_surveyor_pick_async(LqSurveyor *surveyor, const LqMoment *moment, LqRay ray,
                            GAsyncReadyCallback callback, gpointer data) {
    g_autoptr(GTask) task = g_task_new(NULL, NULL, callback, data);
    Pick *pick = g_new(Pick, 1);
    *pick = (Pick){lq_surveyor_ref(surveyor), lq_moment_ref(*moment), ray};
    g_task_set_task_data(task, pick, free_pick);
    g_task_run_in_thread(task, run_pick);
}

gboolean lq_surveyor_pick_finish(GAsyncResult *result, const LqScene *scene,
                                 const LqDrawable **seen) {
    const Pick *pick = g_task_get_task_data(G_TASK(result));
    *seen = pick->seen;
    return g_task_propagate_boolean(G_TASK(result), NULL) && pick->moment.scene == scene;
}
