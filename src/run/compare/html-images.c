#include "html-report.h"

#define MAX_SIDE 960
#define CROP_WIDTH 48
#define CROP_HEIGHT 20

/* The heatmap's colours: evenly spaced, and rising in lightness for colour-blind readers. */
static const guint8 heat[][3] = {
    {8, 8, 16}, {84, 28, 128}, {196, 60, 88}, {248, 148, 32}, {255, 252, 184},
};

void lq_report_append_heat_stops(GString *out) {
    for (guint i = 0; i < G_N_ELEMENTS(heat); i++)
        g_string_append_printf(out, ",#%02x%02x%02x", heat[i][0], heat[i][1], heat[i][2]);
}

static guint8 *get_pixel(LqImage *image, guint x, guint y) {
    return (guint8 *)image->pixels + ((gsize)y * image->width + x) * 4;
}

static guint divide_up(guint count, guint divisor) {
    return (count + divisor - 1) / divisor;
}

/* The source pixels that one downsampled pixel covers. */
typedef struct {
    guint left, top, right, bottom;
} Block;

static guint choose_factor(const LqImage *image) {
    return divide_up(MAX(image->width, image->height), MAX_SIDE);
}

static LqImage *new_small(const LqImage *image, gboolean has_alpha) {
    guint factor = choose_factor(image);
    return lq_image_new(divide_up(image->width, factor), divide_up(image->height, factor), 8,
                        has_alpha);
}

static Block find_block(const LqImage *image, guint x, guint y) {
    guint factor = choose_factor(image);
    return (Block){x * factor, y * factor, MIN((x + 1) * factor, image->width),
                   MIN((y + 1) * factor, image->height)};
}

static void average(const LqImage *image, Block block, guint8 *out) {
    for (guint c = 0; c < 4; c++) {
        double sum = 0;
        for (guint y = block.top; y < block.bottom; y++)
            for (guint x = block.left; x < block.right; x++)
                sum += lq_image_get_level(image, x, y, c);
        out[c] = (guint8)lround(sum / ((block.right - block.left) * (block.bottom - block.top)));
    }
}

LqImage *lq_report_downsample(const LqImage *image) {
    LqImage *small = new_small(image, image->has_alpha);
    for (guint y = 0; y < small->height; y++)
        for (guint x = 0; x < small->width; x++)
            average(image, find_block(image, x, y), get_pixel(small, x, y));
    return small;
}

LqImage *lq_report_crop(const LqImage *image, guint x, guint y) {
    LqImage *crop = lq_image_new(MIN(CROP_WIDTH, image->width), MIN(CROP_HEIGHT, image->height), 8,
                                 image->has_alpha);
    guint left = MIN(x - MIN(x, crop->width / 2), image->width - crop->width);
    guint top = MIN(y - MIN(y, crop->height / 2), image->height - crop->height);
    for (guint j = 0; j < crop->height; j++)
        for (guint i = 0; i < crop->width; i++)
            average(image, (Block){left + i, top + j, left + i + 1, top + j + 1},
                    get_pixel(crop, i, j));
    return crop;
}

static double find_largest_error(const LqImage *a, const LqImage *b, Block block) {
    double largest = 0;
    for (guint y = block.top; y < block.bottom; y++)
        for (guint x = block.left; x < block.right; x++)
            largest = fmax(largest, lq_image_get_pixel_error(a, b, x, y));
    return largest;
}

static void set_heatmap_color(double fraction, guint8 *out) {
    guint last = G_N_ELEMENTS(heat) - 1;
    double place = MIN(fraction, 1) * last;
    guint below = MIN((guint)place, last - 1);
    for (guint c = 0; c < 3; c++)
        out[c] = (guint8)lround(lq_lerp(heat[below][c], heat[below + 1][c], place - below));
    out[3] = 255;
}

/* The square root keeps small errors visible beside large ones. */
LqImage *lq_report_draw_heatmap(const LqImage *a, const LqImage *b, double full) {
    LqImage *map = new_small(a, FALSE);
    for (guint y = 0; y < map->height; y++)
        for (guint x = 0; x < map->width; x++)
            set_heatmap_color(sqrt(find_largest_error(a, b, find_block(a, x, y)) / full),
                              get_pixel(map, x, y));
    return map;
}
