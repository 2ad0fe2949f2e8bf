/* Points on the surfaces that an export's cameras see, as a reconstruction would have found them.
 * What moves or fades during the export has none. Private to this library. */
#pragma once

#include "export/exporter.h"

/* The pose that found a point, and one on each side at each distance that is tried. */
#define LQ_MAX_OBSERVATIONS 11

typedef struct {
    LqVec3 position; /* in the World */
    guint8 color[3]; /* sRGB: the pixel of a run's frame, or else the surface's base colour */
    guint observation_count;
    guint seen_by[LQ_MAX_OBSERVATIONS]; /* poses */
} LqScenePoint;

/* Of LqScenePoint: at most as many as the options ask for, each seen by two poses or more unless
 * there is only one. The caller releases the array. NULL if it added an error, or was cancelled. */
GArray *lq_exporter_find_points(LqExporter *exporter);
