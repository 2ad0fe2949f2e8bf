/* Records the commands that draw the camera's view, into the output image or the layers of a
 * converged sample. */
#pragma once

#include "render-targets.h"
#include "shadow-maps.h"

typedef struct {
    const LqDrawContext *context;
    LqRenderTargets *targets; /* fitted to the settings */
    const LqRenderSettings *settings;
    double gain;                 /* the total exposure, as a factor */
    const LqPosedLights *lights; /* posed */
    LqShadowMaps *shadows;       /* of those, which it brings up to date */
    const LqView *view;
    const LqFrustum *frustum;
    const GArray *draws; /* of that frustum */
    const LqShadowView *shadow_view;
} LqCameraPass;

/* The frame's descriptor sets must have been filled. */
gboolean lq_camera_pass_record(const LqCameraPass *camera, GError **error);
