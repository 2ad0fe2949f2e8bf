/* The ray scene of the last snapshot that was asked for. Safe on any thread, so that a pick need
 * not wait for the render worker. A pick keeps the cache alive. */
#pragma once

#include "rays/ray-scene.h"
#include "scene-snapshot.h"

typedef struct LqRaySceneCache LqRaySceneCache;

LqRaySceneCache *lq_ray_scene_cache_new(void);
LqRaySceneCache *lq_ray_scene_cache_ref(LqRaySceneCache *self);
void lq_ray_scene_cache_unref(LqRaySceneCache *self);

/* Poses it, which may take long. Unless this fails, lq_ray_scene_cache_unlock must follow. */
const LqRayScene *lq_ray_scene_cache_lock(LqRaySceneCache *self, const LqSceneSnapshot *snapshot,
                                          GError **error);
void lq_ray_scene_cache_unlock(LqRaySceneCache *self);

/* Finds what the ray hits, on another thread. */
void lq_ray_scene_cache_pick_async(LqRaySceneCache *self, const LqSceneSnapshot *snapshot,
                                   LqRay ray, GAsyncReadyCallback callback, gpointer data);
/* The hit's drawable is the scene's, or NULL for nothing. FALSE if it failed, or was of another
 * scene. */
gboolean lq_ray_scene_cache_pick_finish(GAsyncResult *result, const LqScene *scene,
                                        LqRayHit *picked);
