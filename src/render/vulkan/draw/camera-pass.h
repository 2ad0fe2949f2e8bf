/* Records the commands that draw the camera's view, into the output image or the sums of the
 * converged profile.
 *
 * A depth pre-pass finds the nearest solid surface, so that only that one is shaded. The
 * translucent surfaces before it are then peeled from back to front, one layer in each sample at a
 * time. */
#pragma once

#include "lights/posed-lights.h"
#include "render-pass.h"
#include "render-targets.h"

typedef struct {
    const LqDrawContext *context;
    LqRenderTargets *targets; /* fitted to the settings */
    const LqRenderSettings *settings;
    double gain;                 /* the total exposure, as a factor */
    const LqPosedLights *lights; /* posed */
    gboolean has_tints;          /* translucent surfaces cast shadows */
    guint sample;                /* of the converged profile; 0 starts the sums anew */
    const LqView *view;
    const LqFrustum *frustum;
    const GArray *draws; /* of that frustum */
} LqCameraPass;

/* The shadow maps must be up to date. */
gboolean lq_camera_pass_record(const LqCameraPass *camera, GError **error);
