/* What a geometry is made of, for the files that build and search it. */
#pragma once

#include "ray-scene.h"

#include <embree3/rtcore.h>

/* Of a box's distance from its origin: well over what narrowing to binary32 can move it. */
#define LQ_BOX_MARGIN 1e-5

typedef struct {
    const LqDrawable *drawable;
    RTCScene mesh; /* borrowed */
    LqMat4 to_world, from_world;
    LqBox local_box, world_box;
} LqBody;

struct LqRayScene {
    LqScene *scene;
    RTCDevice device;
    GHashTable *rigid;   /* LqPrimitive to RTCScene */
    GPtrArray *deformed; /* of RTCScene, for this pose */
    GArray *bodies;
    LqBox box; /* around the bodies; the upper level is measured from its centre */
    RTCScene upper;
};
