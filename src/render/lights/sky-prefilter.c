#include "sky-prefilter.h"

#include "shading/brdf.h"

/* A direction that counts for less than this share of a lobe's peak is left out. */
#define FAINTEST_WEIGHT 1e-4

/* The angle from +Y of the middle of a row. */
static double get_polar_angle(guint row, guint height) {
    return G_PI * (row + 0.5) / height;
}

/* How much of texel `index` lies between `start` and `end`. */
static double get_overlap(guint index, double start, double end) {
    return fmin(end, index + 1.0) - fmax(start, index);
}

/* The mean radiance of a rectangle of texels, by solid angle. */
static void average(const LqPanorama *from, LqBox area, float *out) {
    LqVec3 sum = {0};
    double total = 0;
    for (guint y = (guint)area.min.y; y < area.max.y && y < from->height; y++) {
        double height =
            get_overlap(y, area.min.y, area.max.y) * sin(get_polar_angle(y, from->height));
        for (guint x = (guint)area.min.x; x < area.max.x && x < from->width; x++) {
            double weight = height * get_overlap(x, area.min.x, area.max.x);
            const float *texel = from->rgb + 3 * ((gsize)y * from->width + x);
            sum = lq_vec3_add(sum, lq_vec3_scale((LqVec3){texel[0], texel[1], texel[2]}, weight));
            total += weight;
        }
    }
    out[0] = (float)(sum.x / total);
    out[1] = (float)(sum.y / total);
    out[2] = (float)(sum.z / total);
}

float *lq_panorama_resample(const LqPanorama *from, guint width, guint height) {
    float *rgb = g_new(float, (gsize)3 * width * height);
    double across = (double)from->width / width, down = (double)from->height / height;
    for (guint y = 0; y < height; y++)
        for (guint x = 0; x < width; x++) {
            LqBox area = {{x * across, y * down, 0}, {(x + 1) * across, (y + 1) * down, 0}};
            average(from, area, rgb + 3 * ((gsize)y * width + x));
        }
    return rgb;
}

/* GGX seen from straight above, times the cosine, relative to its peak. `cosine` is of the angle
 * between the mirror direction and the light. */
static double weigh_lobe(double cosine, double alpha) {
    double half_squared = (1 + cosine) / 2;
    double ratio = alpha * alpha / (half_squared * (alpha * alpha - 1) + 1);
    return cosine > 0 ? ratio * ratio * cosine : 0;
}

/* Adds a row, turned by `shift` texels, to `sums`. */
static void add_turned(float *restrict sums, const float *restrict row, guint width, guint shift,
                       float weight) {
    gsize length = (gsize)3 * width, head = (gsize)3 * shift;
    for (gsize i = 0; i < length - head; i++)
        sums[i] += weight * row[i + head];
    for (gsize i = 0; i < head; i++)
        sums[length - head + i] += weight * row[i];
}

/* A weight depends only on two rows and the distance between two columns, so each is found once
 * and serves a whole row. Summing every texel leaves no noise, even around a sun. */
static void blur_row(const LqPanorama *from, guint row, double alpha, float *out) {
    double polar = get_polar_angle(row, from->height), total = 0;
    for (guint y = 0; y < from->height; y++) {
        double other = get_polar_angle(y, from->height);
        const float *source = from->rgb + (gsize)3 * y * from->width;
        for (guint shift = 0; shift <= from->width / 2; shift++) {
            double turn = cos(2 * G_PI * shift / from->width);
            double lobe =
                weigh_lobe(cos(polar) * cos(other) + sin(polar) * sin(other) * turn, alpha);
            if (lobe < FAINTEST_WEIGHT)
                break;
            double weight = lobe * sin(other);
            add_turned(out, source, from->width, shift, (float)weight);
            total += weight;
            if (shift > 0 && shift < from->width / 2) {
                add_turned(out, source, from->width, from->width - shift, (float)weight);
                total += weight;
            }
        }
    }
    for (gsize i = 0; i < (gsize)3 * from->width; i++)
        out[i] = (float)(out[i] / total);
}

GPtrArray *lq_sky_prefilter(const LqPanorama *panorama) {
    GPtrArray *levels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    LqPanorama sharp = *panorama;
    for (guint level = 0; level < LQ_SKY_LEVELS; level++) {
        guint width = LQ_SKY_WIDTH >> level, height = width / 2;
        float *rgb = lq_panorama_resample(&sharp, width, height);
        sharp = (LqPanorama){width, height, rgb};
        g_ptr_array_add(level == 0 ? levels : owned, rgb);
        if (level == 0)
            continue;
        float *blurred = g_new0(float, (gsize)3 * width * height);
        double alpha = pow(level / (LQ_SKY_LEVELS - 1.0), 4);
        for (guint row = 0; row < height; row++)
            blur_row(&sharp, row, alpha, blurred + (gsize)3 * row * width);
        g_ptr_array_add(levels, blurred);
    }
    return levels;
}

static double integrate_sheen(double cosine, double roughness) {
    const int steps = 16;
    LqVec3 view = {sqrt(1 - cosine * cosine), 0, cosine};
    double sum = 0;
    for (int i = 0; i < steps; i++)
        for (int j = 0; j < steps; j++) {
            double z = (i + 0.5) / steps, turn = G_PI * (j + 0.5) / steps, flat = sqrt(1 - z * z);
            LqVec3 light = {flat * cos(turn), flat * sin(turn), z};
            double n_dot_h = lq_vec3_normalize(lq_vec3_add(view, light)).z;
            sum += lq_sheen_lobe((float)roughness, (float)z, (float)cosine, (float)n_dot_h);
        }
    return fmin(sum * 2 * G_PI / (steps * steps), 1);
}

LqImage *lq_sheen_tabulate_albedo(void) {
    const double last = LQ_SHEEN_TABLE_SIZE - 1;
    LqImage *table = lq_image_new(LQ_SHEEN_TABLE_SIZE, LQ_SHEEN_TABLE_SIZE, 8, FALSE);
    guint8 *texel = table->pixels;
    for (guint y = 0; y < table->height; y++)
        for (guint x = 0; x < table->width; x++, texel += 4)
            memset(texel, (int)lround(255 * integrate_sheen(x / last, y / last)), 4);
    return table;
}

static gpointer tabulate_sheen(gpointer data) {
    return lq_sheen_tabulate_albedo();
}

float lq_sheen_get_albedo(float n_dot_v, float roughness) {
    static GOnce once = G_ONCE_INIT;
    const LqImage *table = g_once(&once, tabulate_sheen, NULL);
    const guint8(*texels)[LQ_SHEEN_TABLE_SIZE][4] = table->pixels;
    const int last = LQ_SHEEN_TABLE_SIZE - 1;
    float across = n_dot_v * (float)last, down = lq_saturate(roughness) * (float)last;
    int x = MIN((int)across, last - 1), y = MIN((int)down, last - 1);
    LqF4 sides = lq_f4_mix((LqF4){texels[y][x][0], texels[y][x + 1][0]},
                           (LqF4){texels[y + 1][x][0], texels[y + 1][x + 1][0]}, down - (float)y);
    return (sides[0] + (sides[1] - sides[0]) * (across - (float)x)) / 255;
}
