#include "environment-light.h"

/* A cell is then smaller than the Sun. */
#define MAX_PICKER_ROWS 512

LqEnvironmentLight lq_environment_light_new(const LqEnvironment *environment) {
    const LqPanorama *panorama = environment->panorama;
    guint rows = panorama ? CLAMP(panorama->height, 16, MAX_PICKER_ROWS) : 0;
    return (LqEnvironmentLight){environment,
                                panorama ? lq_sky_sampler_new(environment, rows) : NULL};
}

/* Where a direction falls in the panorama. */
static LqSample2D locate(const LqEnvironmentLight *sky, LqF4 direction) {
    float x = direction[0], z = direction[2];
    double turns = (atan2f(x, -z) + sky->environment->panorama_rotation) / (2 * G_PI) + 0.5;
    return (LqSample2D){(float)(turns - floor(turns)),
                        atan2f(sqrtf(x * x + z * z), direction[1]) / LQ_PI_F};
}

static LqF4 read_row(const LqPanorama *panorama, int row, float u) {
    const float *texels = panorama->rgb + (gsize)3 * panorama->width *
                                              (gsize)CLAMP(row, 0, (int)panorama->height - 1);
    float place = lq_saturate(u) * (float)panorama->width + 0.5F;
    guint second = (guint)place;
    return lq_f4_mix(lq_f4_load(texels, (second + panorama->width - 1) % panorama->width, 3),
                     lq_f4_load(texels, second % panorama->width, 3), place - (float)second);
}

static LqF4 read_panorama(const LqEnvironmentLight *sky, LqSample2D at) {
    const LqPanorama *panorama = sky->environment->panorama;
    float place = lq_saturate(at.v) * (float)panorama->height + 0.5F;
    int second = (int)place;
    return lq_f4_mix(read_row(panorama, second - 1, at.u), read_row(panorama, second, at.u),
                     place - (float)second) *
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
