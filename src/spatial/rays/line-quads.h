/* Points and lines as rays can hit them: quads, one pixel wide, that face the camera. One thread
 * builds them; any number may then read. */
#pragma once

#include "camera-rays.h"
#include "embree.h"
#include "ray-item.h"

/* Start from {0}. */
typedef struct {
    RTCScene bvh; /* NULL where there are none */
    GArray *quads;
} LqLineQuads;

void lq_line_quads_clear(LqLineQuads *quads);

/* Of every visible item that is not of triangles. Errors stay with the device. */
void lq_line_quads_build(LqLineQuads *quads, RTCDevice device, const LqRayItem *ray_items,
                         guint count, const LqCameraRays *source, GCancellable *cancellable);
/* For a hit in the BVH. */
LqSurfacePoint lq_line_quads_get_point(const LqLineQuads *quads, const struct RTCHit *hit);
