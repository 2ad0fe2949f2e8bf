#include "dome.h"

/* A cell is then smaller than the Sun. */
#define MAX_PICKER_ROWS 512

LqDome lq_dome_new(const LqEnvironment *environment) {
    const LqPanorama *panorama = environment->panorama;
    guint rows = panorama ? CLAMP(panorama->height, 16, MAX_PICKER_ROWS) : 0;
    return (LqDome){environment, panorama ? lq_sky_picker_new(environment, rows) : NULL};
}

void lq_dome_clear(LqDome *dome) {
    g_clear_pointer(&dome->picker, lq_sky_picker_free);
}

/* Where a direction falls in the panorama. */
static LqSample locate(const LqDome *dome, LqF4 direction) {
    float x = direction[0], z = direction[2];
    double turns = (atan2f(x, -z) + dome->environment->panorama_rotation) / (2 * G_PI) + 0.5;
    return (LqSample){(float)(turns - floor(turns)),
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

static LqF4 read_panorama(const LqDome *dome, LqSample at) {
    const LqPanorama *panorama = dome->environment->panorama;
    float place = lq_saturate(at.v) * (float)panorama->height + 0.5F;
    int second = (int)place;
    return lq_f4_mix(read_row(panorama, second - 1, at.u), read_row(panorama, second, at.u),
                     place - (float)second) *
           (float)dome->environment->panorama_intensity;
}

LqSkyRay lq_dome_look(const LqDome *dome, LqF4 direction) {
    LqF4 ambient = lq_f4_narrow(dome->environment->ambient);
    if (!dome->picker)
        return (LqSkyRay){ambient};
    LqSample at = locate(dome, direction);
    return (LqSkyRay){ambient + read_panorama(dome, at),
                      (float)lq_sky_picker_get_density(dome->picker, at)};
}

LqF4 lq_dome_show(const LqDome *dome, LqF4 direction) {
    return read_panorama(dome, locate(dome, direction));
}
