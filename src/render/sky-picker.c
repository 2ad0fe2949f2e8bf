#include "sky-picker.h"

#include "sky-light.h"

/* Cells, laid out as a panorama's texels. */
#define COLUMNS 256
#define ROWS 128
/* Of the mean brightness, added everywhere: what faces away from a sun needs samples too. */
#define FLOOR 0.5
/* Straight up is picked (1 + this) / (1 - this) times as often as straight down. */
#define UPWARD 0.6

struct LqSkyPicker {
    double rotation;
    double brightness[ROWS][COLUMNS];
    /* Running sums of the chances, from 0. */
    double rows[ROWS + 1], columns[ROWS][COLUMNS + 1];
};

static double get_height(double row) {
    return cos(G_PI * row / ROWS);
}

static double get_solid_angle(guint row) {
    return (get_height(row) - get_height(row + 1)) * 2 * G_PI / COLUMNS;
}

/* Returns the mean. */
static double measure_cells(LqSkyPicker *picker, const LqEnvironment *environment) {
    g_autofree float *rgb =
        environment->panorama ? lq_panorama_resample(environment->panorama, COLUMNS, ROWS) : NULL;
    const float *texel = rgb;
    double ambient = lq_vec3_dot(environment->ambient, (LqVec3){1, 1, 1}), total = 0;
    for (guint y = 0; y < ROWS; y++)
        for (guint x = 0; x < COLUMNS; x++) {
            double brightness = ambient;
            for (int i = 0; texel && i < 3; i++)
                brightness += environment->panorama_intensity * fmax(*texel++, 0);
            picker->brightness[y][x] = brightness;
            total += brightness * get_solid_angle(y);
        }
    return total / (4 * G_PI);
}

LqSkyPicker *lq_sky_picker_new(const LqEnvironment *environment) {
    g_autofree LqSkyPicker *picker = g_new0(LqSkyPicker, 1);
    picker->rotation = environment->panorama_rotation;
    double mean = measure_cells(picker, environment);
    if (!(mean > 0))
        return NULL;
    for (guint y = 0; y < ROWS; y++) {
        double *sums = picker->columns[y];
        double scale = get_solid_angle(y) * (1 + UPWARD * get_height(y + 0.5));
        for (guint x = 0; x < COLUMNS; x++)
            sums[x + 1] = sums[x] + (picker->brightness[y][x] / mean + FLOOR) * scale;
        picker->rows[y + 1] = picker->rows[y] + sums[COLUMNS];
    }
    return g_steal_pointer(&picker);
}

void lq_sky_picker_free(LqSkyPicker *picker) {
    g_free(picker);
}

/* Where running sums reach that part of their total: a cell's index, plus the part of the cell. */
static guint invert_sums(const double *sums, guint count, float part, double *within) {
    double wanted = part * sums[count];
    guint low = 0;
    for (guint left = count; left > 1; left -= left / 2)
        low += sums[low + left / 2] <= wanted ? left / 2 : 0;
    *within = (wanted - sums[low]) / (sums[low + 1] - sums[low]);
    return low;
}

LqSkyPick lq_sky_picker_pick(const LqSkyPicker *picker, LqSample sample) {
    double down, across;
    guint y = invert_sums(picker->rows, ROWS, sample.v, &down);
    guint x = invert_sums(picker->columns[y], COLUMNS, sample.u, &across);
    double chance = (picker->columns[y][x + 1] - picker->columns[y][x]) / picker->rows[ROWS];
    double height = lq_lerp(get_height(y), get_height(y + 1), down);
    double level = sqrt(fmax(1 - height * height, 0));
    double turn = 2 * G_PI * ((x + across) / COLUMNS - 0.5) - picker->rotation;
    return (LqSkyPick){{level * sin(turn), height, -level * cos(turn)},
                       picker->brightness[y][x] * get_solid_angle(y) / chance};
}
