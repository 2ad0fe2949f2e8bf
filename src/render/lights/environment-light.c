#include "environment-light.h"

#include "panorama.h"
#include "shading/panorama.h"

/* A cell is then smaller than the Sun. */
#define MAX_PICKER_ROWS 512

LqEnvironmentLight lq_environment_light_new(const LqEnvironment *environment) {
    const LqPanorama *panorama = environment->panorama;
    guint rows = panorama ? CLAMP(panorama->height, 16, MAX_PICKER_ROWS) : 0;
    return (LqEnvironmentLight){environment, lq_panorama_get_right(environment),
                                panorama ? lq_sky_sampler_new(environment, rows) : NULL};
}

static LqSample2D locate(const LqEnvironmentLight *sky, LqF4 direction) {
    LqPanoramaUv uv = lq_panorama_locate(direction, sky->right, (LqF4){0, 1, 0});
    return (LqSample2D){lq_saturate(uv.u), lq_saturate(uv.v)};
}

static LqF4 read_panorama(const LqEnvironmentLight *sky, LqSample2D at) {
    return lq_panorama_read(sky->environment->panorama, at.u, at.v) *
           (float)sky->environment->panorama_intensity;
}

LqEnvironmentValue lq_environment_light_evaluate(const LqEnvironmentLight *sky, LqF4 direction) {
    LqF4 ambient = lq_f4_from_vec3(sky->environment->ambient);
    if (!sky->picker)
        return (LqEnvironmentValue){ambient};
    LqSample2D at = locate(sky, direction);
    return (LqEnvironmentValue){ambient + read_panorama(sky, at),
                                (float)lq_sky_sampler_get_pdf(sky->picker, at)};
}

LqF4 lq_environment_light_get_background(const LqEnvironmentLight *sky, LqF4 direction) {
    return read_panorama(sky, locate(sky, direction));
}
