#include "sky-sampler.h"

#include "sky-prefilter.h"

/* Of the mean brightness, added everywhere: what faces away from a sun needs samples too. */
#define FLOOR 0.5
/* Of a neighbouring cell's brightness, which filtering spills over the border. */
#define SPILL 0.125
/* Straight up is picked (1 + this) / (1 - this) times as often as straight down. */
#define UPWARD 0.6

struct LqSkySampler {
    double rotation;
    guint rows, columns;
    double *heights; /* of the borders of the rows */
    double *brightness;
    /* Cumulative distributions, from 0 and not normalised: of the rows, and of each row's cells. */
    double *row_sums, *cell_sums;
};

static double get_solid_angle(const LqSkySampler *sampler, guint row) {
    return (sampler->heights[row] - sampler->heights[row + 1]) * 2 * G_PI / sampler->columns;
}

static double *get_brightness(const LqSkySampler *sampler, guint x, guint y) {
    return &sampler->brightness[(gsize)y * sampler->columns + x];
}

static double *get_cell_sums(const LqSkySampler *sampler, guint row) {
    return sampler->cell_sums + (gsize)row * (sampler->columns + 1);
}

/* Returns the mean. */
static double measure_cells(LqSkySampler *sampler, const LqEnvironment *environment) {
    const LqPanorama *panorama = environment->panorama;
    g_autofree float *rgb =
        panorama ? lq_panorama_resample(panorama, sampler->columns, sampler->rows) : NULL;
    const float *texel = rgb;
    double ambient = lq_vec3_dot(environment->ambient, (LqVec3){1, 1, 1}), total = 0;
    for (guint y = 0; y < sampler->rows; y++)
        for (guint x = 0; x < sampler->columns; x++) {
            double brightness = ambient;
            for (int i = 0; texel && i < 3; i++)
                brightness += environment->panorama_intensity * fmax(*texel++, 0);
            *get_brightness(sampler, x, y) = brightness;
            total += brightness * get_solid_angle(sampler, y);
        }
    return total / (4 * G_PI);
}

static double add_spill(const LqSkySampler *sampler, guint x, guint y) {
    double peak = 0;
    for (guint row = MAX(y, 1) - 1; row <= y + 1 && row < sampler->rows; row++)
        for (guint column = x + sampler->columns - 1; column <= x + sampler->columns + 1; column++)
            peak = MAX(peak, *get_brightness(sampler, column % sampler->columns, row));
    return MAX(*get_brightness(sampler, x, y), SPILL * peak);
}

LqSkySampler *lq_sky_sampler_new(const LqEnvironment *environment, guint rows) {
    guint columns = 2 * rows;
    g_autoptr(LqSkySampler) sampler = g_new(LqSkySampler, 1);
    *sampler = (LqSkySampler){
        .rotation = environment->panorama_rotation,
        .rows = rows,
        .columns = columns,
        .heights = g_new0(double, rows + 1),
        .brightness = g_new0(double, (gsize)rows *columns),
        .row_sums = g_new0(double, rows + 1),
        .cell_sums = g_new0(double, (gsize)rows *(columns + 1)),
    };
    for (guint y = 0; y <= rows; y++)
        sampler->heights[y] = cos(G_PI * y / rows);
    double mean = measure_cells(sampler, environment);
    if (!(mean > 0))
        return NULL;
    for (guint y = 0; y < rows; y++) {
        double *sums = get_cell_sums(sampler, y);
        double scale = get_solid_angle(sampler, y) * (1 + UPWARD * cos(G_PI * (y + 0.5) / rows));
        for (guint x = 0; x < columns; x++)
            sums[x + 1] = sums[x] + (add_spill(sampler, x, y) / mean + FLOOR) * scale;
        sampler->row_sums[y + 1] = sampler->row_sums[y] + sums[columns];
    }
    return g_steal_pointer(&sampler);
}

void lq_sky_sampler_free(LqSkySampler *sampler) {
    g_free(sampler->heights);
    g_free(sampler->brightness);
    g_free(sampler->row_sums);
    g_free(sampler->cell_sums);
    g_free(sampler);
}

/* Inverts a cumulative distribution: returns the cell, and the position `within` it. */
static guint invert_sums(const double *sums, guint count, float part, double *within) {
    double wanted = part * sums[count];
    guint low = 0;
    for (guint left = count; left > 1; left -= left / 2)
        low += sums[low + left / 2] <= wanted ? left / 2 : 0;
    *within = (wanted - sums[low]) / (sums[low + 1] - sums[low]);
    return low;
}

static double get_cell_pdf(const LqSkySampler *sampler, guint x, guint y) {
    const double *sums = get_cell_sums(sampler, y);
    return (sums[x + 1] - sums[x]) /
           (sampler->row_sums[sampler->rows] * get_solid_angle(sampler, y));
}

LqSkySample lq_sky_sampler_sample(const LqSkySampler *sampler, LqSample2D sample) {
    double down, across;
    guint y = invert_sums(sampler->row_sums, sampler->rows, sample.v, &down);
    guint x = invert_sums(get_cell_sums(sampler, y), sampler->columns, sample.u, &across);
    double height = lq_lerp(sampler->heights[y], sampler->heights[y + 1], down);
    double level = sqrt(fmax(1 - height * height, 0));
    double turn = 2 * G_PI * ((x + across) / sampler->columns - 0.5) - sampler->rotation;
    double pdf = get_cell_pdf(sampler, x, y);
    return (LqSkySample){
        {level * sin(turn), height, -level * cos(turn)}, pdf, *get_brightness(sampler, x, y) / pdf};
}

double lq_sky_sampler_get_pdf(const LqSkySampler *sampler, LqSample2D place) {
    guint x = (guint)(place.u * (float)sampler->columns),
          y = (guint)(place.v * (float)sampler->rows);
    return get_cell_pdf(sampler, MIN(x, sampler->columns - 1), MIN(y, sampler->rows - 1));
}
