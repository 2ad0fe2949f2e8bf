#include "ray-scene-cache.h"

struct LqRaySceneCache {
    GMutex lock;
    LqFrameCache stance;
    LqRayScene *geometry; /* posed as the stance is, or NULL */
};

LqRaySceneCache *lq_ray_scene_cache_new(void) {
    LqRaySceneCache *ray_cache = g_atomic_rc_box_new0(LqRaySceneCache);
    g_mutex_init(&ray_cache->lock);
    return ray_cache;
}

LqRaySceneCache *lq_ray_scene_cache_ref(LqRaySceneCache *ray_cache) {
    return g_atomic_rc_box_acquire(ray_cache);
}

static void forget(LqRaySceneCache *ray_cache) {
    g_clear_pointer(&ray_cache->geometry, lq_ray_scene_free);
    lq_frame_cache_clear(&ray_cache->stance);
}

static void clear(gpointer data) {
    LqRaySceneCache *ray_cache = data;
    forget(ray_cache);
    g_mutex_clear(&ray_cache->lock);
}

void lq_ray_scene_cache_unref(LqRaySceneCache *ray_cache) {
    g_atomic_rc_box_release_full(ray_cache, clear);
}

static gboolean pose(LqRaySceneCache *ray_cache, const LqSceneSnapshot *moment, GError **error) {
    if (lq_scene_snapshot_equal(&ray_cache->stance.moment, moment))
        return TRUE;
    if (ray_cache->stance.moment.scene != moment->scene) {
        forget(ray_cache);
        ray_cache->geometry = lq_ray_scene_new(moment->scene, error);
    }
    return ray_cache->geometry && lq_frame_cache_sample(&ray_cache->stance, moment, error) &&
           lq_ray_scene_pose(ray_cache->geometry, ray_cache->stance.frame, error);
}

const LqRayScene *lq_ray_scene_cache_acquire(LqRaySceneCache *ray_cache,
                                             const LqSceneSnapshot *moment, GError **error) {
    g_mutex_lock(&ray_cache->lock);
    if (pose(ray_cache, moment, error))
        return ray_cache->geometry;
    forget(ray_cache);
    lq_ray_scene_cache_release(ray_cache);
    return NULL;
}

void lq_ray_scene_cache_release(LqRaySceneCache *ray_cache) {
    g_mutex_unlock(&ray_cache->lock);
}

typedef struct {
    LqRaySceneCache *ray_cache;
    LqSceneSnapshot moment;
    LqRay ray;
    const LqDrawable *seen;
} Pick;

static void free_pick(gpointer data) {
    Pick *pick = data;
    lq_ray_scene_cache_unref(pick->ray_cache);
    lq_scene_snapshot_clear(&pick->moment);
    g_free(pick);
}

static void run_pick(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Pick *pick = data;
    const LqRayScene *geometry = lq_ray_scene_cache_acquire(pick->ray_cache, &pick->moment, NULL);
    LqRayHit hit;
    if (geometry && lq_ray_scene_cast(geometry, pick->ray, LQ_FACES_DRAWN, &hit))
        pick->seen = hit.drawable;
    if (geometry)
        lq_ray_scene_cache_release(pick->ray_cache);
    g_task_return_boolean(task, geometry != NULL);
}

void lq_ray_scene_cache_pick_async(LqRaySceneCache *ray_cache, const LqSceneSnapshot *moment,
                                   LqRay ray, GAsyncReadyCallback callback, gpointer data) {
    g_autoptr(GTask) task = g_task_new(NULL, NULL, callback, data);
    Pick *pick = g_new(Pick, 1);
    *pick = (Pick){lq_ray_scene_cache_ref(ray_cache), lq_scene_snapshot_ref(*moment), ray};
    g_task_set_task_data(task, pick, free_pick);
    g_task_run_in_thread(task, run_pick);
}

gboolean lq_ray_scene_cache_pick_finish(GAsyncResult *result, const LqScene *scene,
                                        const LqDrawable **seen) {
    const Pick *pick = g_task_get_task_data(G_TASK(result));
    *seen = pick->seen;
    return g_task_propagate_boolean(G_TASK(result), NULL) && pick->moment.scene == scene;
}
