/* Points and lines as rays can meet them: squares and ribbons, one pixel wide, that face the
 * camera. One thread builds them; any number may then read. */
#pragma once

#include "eye.h"
#include "hull.h"

/* Start from {0}. */
typedef struct {
    RTCScene tree; /* NULL where there are none */
    GArray *items;
} LqStrokes;

void lq_strokes_clear(LqStrokes *strokes);

/* Of every visible piece that is not of triangles. Failures are left with the device. */
void lq_strokes_build(LqStrokes *strokes, RTCDevice device, const LqPiece *pieces, guint count,
                      const LqEye *eye, GCancellable *cancellable);
/* For a hit in the tree. */
LqSpot lq_strokes_get_spot(const LqStrokes *strokes, const struct RTCHit *hit);
