/* The triangles of a posed scene, arranged to answer rays. Skins and morphs count; points, lines
 * and what a texture cuts away do not. Answers are as exact far from the origin as near it.
 *
 * One thread poses a geometry; between poses any number may cast. */
#pragma once

#include "camera/camera.h"
#include "scene.h"

typedef struct LqGeometry LqGeometry;

typedef enum {
    LQ_FACES_DRAWN, /* passes through the back of a one-sided surface, as sight does */
    LQ_FACES_ALL,
} LqFaces;

typedef struct {
    const LqDrawable *drawable;
    double distance; /* the ray's t */
    LqVec3 position;
} LqHit;

/* Keeps the scene alive. It is empty until it is posed. */
LqGeometry *lq_geometry_new(const LqScene *scene, GError **error);
void lq_geometry_free(LqGeometry *geometry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqGeometry, lq_geometry_free)

/* A rigid mesh is prepared once, when it is first visible; a deformed one on every call. */
gboolean lq_geometry_pose(LqGeometry *geometry, const LqFrame *frame, GError **error);
/* Of only some drawables: `chosen` has a flag for each of the scene's. */
gboolean lq_geometry_pose_chosen(LqGeometry *geometry, const LqFrame *frame, const gboolean *chosen,
                                 GError **error);

/* The nearest hit. */
gboolean lq_geometry_cast(const LqGeometry *geometry, LqRay ray, LqFaces faces, LqHit *hit);
/* Replaces `hit` if a surface is nearer to the point than its distance, which may be infinite. */
void lq_geometry_find_nearer(const LqGeometry *geometry, LqVec3 point, LqHit *hit);
