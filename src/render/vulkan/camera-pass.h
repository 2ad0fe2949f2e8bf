/* Records what the camera sees, from the background to the codes of the image, or to the plates
 * of a converged sample. */
#pragma once

#include "lights.h"
#include "pass.h"
#include "targets.h"

typedef struct {
    const LqProps *props;
    LqTargets *targets; /* fitted to the settings */
    const LqRenderSettings *settings;
    double gain;            /* the factor that all exposures come to */
    const LqLights *lights; /* posed */
    const LqView *view;
    const LqFrustum *frustum;
    const GArray *draws; /* of that frustum */
} LqCameraPass;

/* The frame's descriptor set is bound, and the shadow maps are ready to sample. */
gboolean lq_camera_pass_record(const LqCameraPass *camera, GError **error);
