/* Lends out the triangles of a moment, kept from one question to the next. Counted, and safe on
 * any thread, so that a pick need not wait for a picture. */
#pragma once

#include "rays/ray-scene.h"
#include "scene-snapshot.h"

typedef struct LqRaySceneCache LqRaySceneCache;

LqRaySceneCache *lq_ray_scene_cache_new(void);
LqRaySceneCache *lq_ray_scene_cache_ref(LqRaySceneCache *ray_cache);
void lq_ray_scene_cache_unref(LqRaySceneCache *ray_cache);

/* Waits its turn, and may take long. Unless it fails, lq_ray_scene_cache_release must follow. */
const LqRayScene *lq_ray_scene_cache_acquire(LqRaySceneCache *ray_cache,
                                             const LqSceneSnapshot *moment, GError **error);
void lq_ray_scene_cache_release(LqRaySceneCache *ray_cache);

/* Finds what the ray sees, on another thread. */
void lq_ray_scene_cache_pick_async(LqRaySceneCache *ray_cache, const LqSceneSnapshot *moment,
                                   LqRay ray, GAsyncReadyCallback callback, gpointer data);
/* `seen` is the scene's, or NULL for nothing. FALSE if it failed, or was of another scene. */
gboolean lq_ray_scene_cache_pick_finish(GAsyncResult *result, const LqScene *scene,
                                        const LqDrawable **seen);
