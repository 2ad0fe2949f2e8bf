/* A point fixed to a surface, in binary64: rays only choose the triangle, and all that is measured
 * comes from here. Pure functions on values. */
#pragma once

#include "trace/piece.h"

/* A piece's vertices at one moment. */
typedef struct {
    const float *positions;
    LqMat4 to_view; /* from lq_camera_get_model_view */
} LqPosture;

typedef struct {
    guint32 corners[3];
    double u, v; /* the weights of the second and third */
} LqLandmark;

/* The spot itself. */
LqLandmark lq_landmark_from_spot(const LqSpot *spot);
/* Where the plane of the spot's triangle is seen at that point of the image. FALSE for points and
 * lines, and where the plane is not seen there. */
gboolean lq_landmark_find(const LqSpot *spot, const LqPosture *posture, const LqCamera *camera,
                          double x, double y, LqLandmark *out);
/* x and y in pixels, z in metres ahead. FALSE where a perspective has it behind the camera. */
gboolean lq_landmark_project(const LqLandmark *landmark, const LqPosture *posture,
                             const LqCamera *camera, LqVec3 *out);
/* Whether the camera sees its triangle from behind. */
gboolean lq_landmark_shows_back(const LqLandmark *landmark, const LqPosture *posture,
                                const LqCamera *camera);
