#include "panorama.h"

#include "codecs.h"
#include "mesh/float-arrays.h"

static void clear_panorama(gpointer panorama) {
    g_free((gpointer)((LqPanorama *)panorama)->rgb);
}

void lq_panorama_unref(LqPanorama *panorama) {
    g_atomic_rc_box_release_full(panorama, clear_panorama);
}

static LqPanorama *panorama_new(guint width, guint height, const float *rgb) {
    LqPanorama *panorama = g_atomic_rc_box_new(LqPanorama);
    *panorama = (LqPanorama){width, height, rgb};
    return panorama;
}

/* Lossy files hold small negative values, and a sun can overflow a half float. */
static void make_physical(float *rgb, gsize count) {
    const float largest_half = 65504;
    for (gsize i = 0; i < count; i++)
        rgb[i] = !(rgb[i] > 0) ? 0 : isinf(rgb[i]) ? largest_half : rgb[i];
}

LqPanorama *lq_panorama_decode(GBytes *bytes, GError **error) {
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    guint width = 0, height = 0;
    float *rgb = NULL;
    if (size >= 4 && memcmp(data, "\x76\x2f\x31\x01", 4) == 0)
        rgb = lq_exr_panorama_decode(data, size, LQ_MAX_PANORAMA_WIDTH, &width, &height, error);
    else if (size >= 2 && memcmp(data, "#?", 2) == 0)
        rgb = lq_radiance_decode(data, size, LQ_MAX_PANORAMA_WIDTH, &width, &height, error);
    else
        lq_fail(error, LQ_ERROR_INVALID, _("a panorama must be a Radiance .hdr or an .exr file"));
    if (!rgb)
        return NULL;
    make_physical(rgb, (gsize)width * height * 3);
    return panorama_new(width, height, rgb);
}

typedef LqVec3 (*RadianceFunc)(LqVec3 direction, LqVec3 to_sun);

static LqPanorama *generate(guint width, RadianceFunc radiance, LqVec3 to_sun) {
    guint height = width / 2;
    float *rgb = g_new(float, (gsize)width *height * 3);
    for (guint y = 0; y < height; y++)
        for (guint x = 0; x < width; x++) {
            double down = G_PI * (y + 0.5) / height, right = 2 * G_PI * ((x + 0.5) / width - 0.5);
            LqVec3 direction = {sin(right) * sin(down), cos(down), -cos(right) * sin(down)};
            lq_floats_set(rgb, (gsize)y * width + x, 3, radiance(direction, to_sun));
        }
    return panorama_new(width, height, rgb);
}

static LqVec3 sky_radiance(LqVec3 direction, LqVec3 to_sun) {
    const LqVec3 zenith = {0.12, 0.25, 0.6}, horizon = {0.62, 0.7, 0.8},
                 ground = {0.17, 0.16, 0.14};
    if (direction.y < 0)
        return lq_vec3_lerp(ground, horizon, exp(40 * direction.y));
    LqVec3 sky = lq_vec3_lerp(zenith, horizon, exp(-4 * direction.y));
    double glow = pow(fmax(lq_vec3_dot(direction, to_sun), 0), 12);
    return lq_vec3_add(sky, lq_vec3_scale((LqVec3){0.6, 0.5, 0.35}, glow));
}

LqPanorama *lq_panorama_new_sky(LqVec3 to_sun) {
    return generate(512, sky_radiance, to_sun);
}

static double soft_box(LqVec3 direction, LqVec3 towards, double radius) {
    double angle = acos(fmin(lq_vec3_dot(direction, lq_vec3_normalize(towards)), 1));
    return exp(-pow(angle / radius, 4));
}

static LqVec3 studio_radiance(LqVec3 direction, LqVec3 to_sun) {
    double walls = 0.3 + 0.15 * tanh(4 * direction.y);
    double boxes = 2.0 * soft_box(direction, (LqVec3){-0.5, 0.8, 0.7}, 0.35) +
                   1.2 * soft_box(direction, (LqVec3){1, 0.3, 0.4}, 0.4) +
                   1.8 * soft_box(direction, (LqVec3){-0.3, 0.5, -1}, 0.4);
    return lq_vec3_scale((LqVec3){1, 1, 1}, walls + boxes);
}

LqPanorama *lq_panorama_new_studio(void) {
    return generate(128, studio_radiance, (LqVec3){0});
}
