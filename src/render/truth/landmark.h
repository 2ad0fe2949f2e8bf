/* A point fixed to a surface, in binary64: rays only choose the triangle, and all that is measured
 * comes from here. Pure functions on values. */
#pragma once

#include "trace/piece.h"

/* A piece's vertices at one moment. */
typedef struct {
    const float *positions;
    LqMat4 to_view; /* x right, y down and z ahead of the camera */
} LqPosture;

typedef struct {
    LqIntrinsics optics;
    gboolean is_perspective;
} LqProjector;

typedef struct {
    guint32 corners[3];
    double u, v; /* the weights of the second and third */
} LqLandmark;

LqPosture lq_posture_make(const float *positions, const LqMat4 *world, const LqView *view);
LqProjector lq_projector_make(const LqView *view, guint width, guint height);

/* The spot itself. */
LqLandmark lq_landmark_from_spot(const LqSpot *spot);
/* Where the plane of the spot's triangle is seen at that point of the image. FALSE for points and
 * lines, and where the plane is not seen there. */
gboolean lq_landmark_find(const LqSpot *spot, const LqPosture *posture,
                          const LqProjector *projector, double x, double y, LqLandmark *out);
/* x and y in pixels, z in metres ahead. FALSE where a perspective has it behind the camera. */
gboolean lq_landmark_project(const LqLandmark *landmark, const LqPosture *posture,
                             const LqProjector *projector, LqVec3 *out);
/* Whether the camera sees its triangle from behind. */
gboolean lq_landmark_shows_back(const LqLandmark *landmark, const LqPosture *posture,
                                const LqProjector *projector);
