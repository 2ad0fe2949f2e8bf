#include "ray-scene-cache.h"

struct LqRaySceneCache {
    GMutex lock;
    LqFrameCache frames;
    LqRayScene *rays; /* posed by `frames`, or NULL */
};

LqRaySceneCache *lq_ray_scene_cache_new(void) {
    LqRaySceneCache *self = g_atomic_rc_box_new0(LqRaySceneCache);
    g_mutex_init(&self->lock);
    return self;
}

static void drop_scene(LqRaySceneCache *self) {
    g_clear_pointer(&self->rays, lq_ray_scene_free);
    lq_frame_cache_clear(&self->frames);
}

static void clear(gpointer data) {
    LqRaySceneCache *self = data;
    drop_scene(self);
    g_mutex_clear(&self->lock);
}

LqRaySceneCache *lq_ray_scene_cache_ref(LqRaySceneCache *self) {
    return g_atomic_rc_box_acquire(self);
}

void lq_ray_scene_cache_unref(LqRaySceneCache *self) {
    g_atomic_rc_box_release_full(self, clear);
}

static gboolean pose(LqRaySceneCache *self, const LqSceneSnapshot *snapshot, GError **error) {
    if (lq_scene_snapshot_equal(&self->frames.snapshot, snapshot))
        return TRUE;
    if (self->frames.snapshot.scene != snapshot->scene) {
        g_autoptr(LqRayScene) previous = self->rays;
        self->rays = lq_ray_scene_new_full(snapshot->scene,
                                           &(LqRaySceneOptions){.previous = previous}, error);
    }
    return self->rays && lq_frame_cache_sample(&self->frames, snapshot, error) &&
           lq_ray_scene_pose(self->rays, self->frames.frame, error);
}

const LqRayScene *lq_ray_scene_cache_lock(LqRaySceneCache *self, const LqSceneSnapshot *snapshot,
                                          GError **error) {
    g_mutex_lock(&self->lock);
    if (pose(self, snapshot, error))
        return self->rays;
    drop_scene(self);
    lq_ray_scene_cache_unlock(self);
    return NULL;
}

void lq_ray_scene_cache_unlock(LqRaySceneCache *self) {
    g_mutex_unlock(&self->lock);
}

typedef struct {
    LqRaySceneCache *cache;
    LqSceneSnapshot snapshot;
    LqRay ray;
    LqRayHit picked;
} Pick;

static void free_pick(gpointer data) {
    Pick *pick = data;
    lq_ray_scene_cache_unref(pick->cache);
    lq_scene_snapshot_clear(&pick->snapshot);
    g_free(pick);
}

static void run_pick(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    Pick *pick = data;
    const LqRayScene *rays = lq_ray_scene_cache_lock(pick->cache, &pick->snapshot, NULL);
    LqRayHit hit;
    if (rays && lq_ray_scene_cast(rays, pick->ray, LQ_FACES_DRAWN, &hit))
        pick->picked = hit;
    if (rays)
        lq_ray_scene_cache_unlock(pick->cache);
    g_task_return_boolean(task, rays != NULL);
}

void lq_ray_scene_cache_pick_async(LqRaySceneCache *self, const LqSceneSnapshot *snapshot,
                                   LqRay ray, GAsyncReadyCallback callback, gpointer data) {
    g_autoptr(GTask) task = g_task_new(NULL, NULL, callback, data);
    Pick *pick = g_new(Pick, 1);
    *pick = (Pick){lq_ray_scene_cache_ref(self), lq_scene_snapshot_ref(*snapshot), ray};
    g_task_set_task_data(task, pick, free_pick);
    g_task_run_in_thread(task, run_pick);
}

gboolean lq_ray_scene_cache_pick_finish(GAsyncResult *result, const LqScene *scene,
                                        LqRayHit *picked) {
    const Pick *pick = g_task_get_task_data(G_TASK(result));
    *picked = pick->picked;
    return g_task_propagate_boolean(G_TASK(result), NULL) && pick->snapshot.scene == scene;
}
