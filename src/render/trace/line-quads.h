/* Points and lines as rays can meet them: squares and ribbons, one pixel wide, that face the
 * camera. One thread builds them; any number may then read. */
#pragma once

#include "blas.h"
#include "camera-rays.h"

/* Start from {0}. */
typedef struct {
    RTCScene tree; /* NULL where there are none */
    GArray *items;
} LqLineQuads;

void lq_line_quads_clear(LqLineQuads *strokes);

/* Of every visible piece that is not of triangles. Failures are left with the device. */
void lq_line_quads_build(LqLineQuads *strokes, RTCDevice device, const LqRayItem *pieces,
                         guint count, const LqCameraRays *eye, GCancellable *cancellable);
/* For a hit in the tree. */
LqSurfacePoint lq_line_quads_get_spot(const LqLineQuads *strokes, const struct RTCHit *hit);
