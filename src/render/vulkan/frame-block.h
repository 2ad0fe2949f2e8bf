/* Tells the shaders about one frame: its camera, sky and lights. */
#pragma once

#include "assets.h"
#include "lights.h"

typedef struct {
    const LqAssets *assets;
    const LqLights *lights; /* posed */
    const LqView *view;
    const LqFrustum *frustum;
    VkExtent2D samples;
    double point_size; /* in samples */
    double exposure;   /* stops, added to the scene's */
} LqFrameFacts;

/* Only writes, so `block` may be the device's memory. */
void lq_frame_block_fill(LqFrameBlock *block, const LqFrameFacts *facts);
