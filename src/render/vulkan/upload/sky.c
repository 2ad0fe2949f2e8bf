#include "sky.h"

#include "lights/sky-prefilter.h"
#include "vulkan/shaders/interface.h"

G_STATIC_ASSERT(LQ_GLSL_SKY_LEVELS == LQ_SKY_LEVELS);

/* Three 9-bit numbers that share an exponent: four bytes a texel, and every device filters it. */
#define FORMAT VK_FORMAT_E5B9G9R9_UFLOAT_PACK32
#define MANTISSA_BITS 9
#define EXPONENT_BIAS 15

static guint32 pack_texel(const float *rgb, double unit) {
    double components[] = {fmax(rgb[0] / unit, 0), fmax(rgb[1] / unit, 0), fmax(rgb[2] / unit, 0)};
    int exponent = 0;
    /* A part that would round up to 512 takes the next exponent. */
    (void)frexp(fmax(components[0], fmax(components[1], components[2])) * (1 + 1.0 / 1000),
                &exponent);
    exponent = MAX(exponent, -EXPONENT_BIAS);
    double scale = ldexp(1, MANTISSA_BITS - exponent);
    guint32 texel = (guint32)(exponent + EXPONENT_BIAS);
    for (int i = 2; i >= 0; i--)
        texel = texel << MANTISSA_BITS | (guint32)lround(components[i] * scale);
    return texel;
}

static guint32 *pack(const float *rgb, gsize count, double unit) {
    guint32 *texels = g_new(guint32, count);
    for (gsize i = 0; i < count; i++)
        texels[i] = pack_texel(rgb + 3 * i, unit);
    return texels;
}

/* The power of two that puts the brightest texel at the top of the format's range. */
static double choose_unit(const LqPanorama *panorama) {
    float brightest = 0;
    for (gsize i = 0; i < (gsize)3 * panorama->width * panorama->height; i++)
        brightest = MAX(brightest, panorama->rgb[i]);
    int exponent = 0;
    (void)frexpf(brightest, &exponent);
    return ldexp(1, exponent - EXPONENT_BIAS);
}

static gboolean upload_light(LqGpuContext *gpu, LqSky *sky, const LqPanorama *panorama,
                             GError **error) {
    g_autoptr(GPtrArray) blurred = lq_sky_prefilter(panorama);
    g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < blurred->len; i++) {
        gsize width = LQ_SKY_WIDTH >> i;
        g_ptr_array_add(levels, pack(blurred->pdata[i], width * width / 2, sky->unit));
    }
    return lq_gpu_upload_image(gpu, &sky->light, FORMAT, LQ_SKY_WIDTH, LQ_SKY_WIDTH / 2,
                               (const void *const *)levels->pdata, levels->len, error);
}

LqSky *lq_sky_upload(LqGpuContext *gpu, const LqPanorama *panorama, GError **error) {
    g_autoptr(LqSky) sky = g_rc_box_new0(LqSky);
    sky->unit = choose_unit(panorama);
    g_autofree const void *texels =
        pack(panorama->rgb, (gsize)panorama->width * panorama->height, sky->unit);
    if (!lq_gpu_upload_image(gpu, &sky->shown, FORMAT, panorama->width, panorama->height, &texels,
                             1, error) ||
        !upload_light(gpu, sky, panorama, error))
        return NULL;
    return g_steal_pointer(&sky);
}

LqSky *lq_sky_ref(LqSky *sky) {
    return g_rc_box_acquire(sky);
}

static void clear_sky(gpointer data) {
    LqSky *sky = data;
    lq_gpu_image_clear(&sky->shown);
    lq_gpu_image_clear(&sky->light);
}

void lq_sky_unref(LqSky *sky) {
    g_rc_box_release_full(sky, clear_sky);
}

guint64 lq_sky_measure(const LqPanorama *panorama) {
    guint64 light = (guint64)LQ_SKY_WIDTH * LQ_SKY_WIDTH / 2;
    return 4 * ((guint64)panorama->width * panorama->height + light + light / 3);
}
