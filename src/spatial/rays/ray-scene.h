/* The triangles of a posed scene, arranged to answer rays. Skins and morphs count; points, lines
 * and what a texture cuts away do not. Answers are as exact far from the origin as near it.
 *
 * One thread poses a geometry; between poses any number may cast. */
#pragma once

#include "camera/camera.h"
#include "scene.h"

typedef struct LqRayScene LqRayScene;

typedef enum {
    LQ_FACES_DRAWN, /* passes through the back of a one-sided surface, as sight does */
    LQ_FACES_ALL,
} LqFaces;

typedef struct {
    const LqDrawable *drawable;
    double distance; /* the ray's t */
    LqVec3 position;
} LqRayHit;

/* Keeps the scene alive. It is empty until it is posed. */
LqRayScene *lq_ray_scene_new(const LqScene *scene, GError **error);
void lq_ray_scene_free(LqRayScene *geometry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRayScene, lq_ray_scene_free)

/* A rigid mesh is prepared once, when it is first visible; a deformed one on every call. */
gboolean lq_ray_scene_pose(LqRayScene *geometry, const LqFrame *frame, GError **error);
/* Of only some drawables: `chosen` has a flag for each of the scene's. */
gboolean lq_ray_scene_pose_chosen(LqRayScene *geometry, const LqFrame *frame,
                                  const gboolean *chosen, GError **error);

/* The nearest hit. */
gboolean lq_ray_scene_cast(const LqRayScene *geometry, LqRay ray, LqFaces faces, LqRayHit *hit);
/* Replaces `hit` if a surface is nearer to the point than its distance, which may be infinite. */
void lq_ray_scene_find_nearer(const LqRayScene *geometry, LqVec3 point, LqRayHit *hit);
