/* The grid on the ground, y = 0, as lines on the screen. It needs no display; any thread. */
#pragma once

#include "rays/ray-scene.h"
#include "screen.h"

typedef enum { LQ_GRID_PLAIN, LQ_GRID_X_AXIS, LQ_GRID_Z_AXIS } LqGridRole;

typedef struct {
    LqPoint from, to;
    LqGridRole role;
    double strength; /* above 0, up to 1 */
} LqGridLine;

/* Of LqGridLine: the segments that the scene does not hide. It casts a ray every `stride` units of
 * the screen, so it can miss a narrower obstacle. The caller releases the array. */
GArray *lq_grid_trace(const LqScreen *screen, const LqRayScene *rays, double stride);
