/* Tells the shaders about one frame: its camera, sky and lights. */
#pragma once

#include "camera-pass.h"

/* Only writes, so `block` may be the device's memory. */
void lq_frame_uniforms_fill(LqFrameBlock *block, const LqCameraPass *camera);
