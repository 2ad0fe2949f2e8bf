#include "max-alpha.h"

#define MAX_SIDE 1024U

/* Every level has a power of two of cells a side, whatever the image's size, so that cells line up
 * across the seams of a repeated or mirrored texture. */
struct LqMaxAlpha {
    guint side; /* of the finest level */
    guint max_code;
    guint16 cells[]; /* the coarsest level first */
};

static gsize find_cell(gsize side, gsize x, gsize y) {
    return (side * side - 1) / 3 + y * side + x;
}

/* Filtering reaches one texel past the cell, and at the image's edge may reach the opposite one. */
static guint16 scan_cell(const LqImage *image, guint side, guint x, guint y) {
    guint width = image->width, height = image->height;
    guint left = x * width / side, right = ((x + 1) * width + side - 1) / side + 2;
    guint top = y * height / side, bottom = ((y + 1) * height + side - 1) / side + 2;
    guint most = 0;
    for (guint row = top; row < bottom && most < lq_image_get_max_code(image); row++) {
        gsize first = (gsize)width * ((row + height - 1) % height);
        for (guint column = left; column < right; column++) {
            guint alpha = lq_image_get_code(image, 4 * (first + (column + width - 1) % width) + 3);
            most = MAX(most, alpha);
        }
    }
    return (guint16)most;
}

LqMaxAlpha *lq_max_alpha_new(const LqImage *image) {
    guint side = MIN(1U << (g_bit_storage(MAX(image->width, image->height) / 2) - 1), MAX_SIDE);
    LqMaxAlpha *tree = g_malloc0(sizeof(LqMaxAlpha) + sizeof(guint16) * find_cell(side, 0, side));
    tree->side = side;
    tree->max_code = lq_image_get_max_code(image);
    for (guint y = 0; y < side; y++)
        for (guint x = 0; x < side; x++) {
            guint16 alpha = scan_cell(image, side, x, y);
            for (guint level = 0; side >> level > 0; level++) {
                guint16 *cell = &tree->cells[find_cell(side >> level, x >> level, y >> level)];
                if (*cell >= alpha)
                    break;
                *cell = alpha;
            }
        }
    return tree;
}

float lq_max_alpha_read(const LqMaxAlpha *tree, float extent, const float u[2], const float v[2]) {
    /* A rectangle that is no larger than a cell touches only the cells of its corners. */
    guint side = tree->side;
    while (side > 1 && !(extent * (float)side <= 1))
        side /= 2;
    guint16 most = 0;
    for (int i = 0; i < 4; i++) {
        guint x = (guint)(u[i % 2] * (float)side), y = (guint)(v[i / 2] * (float)side);
        most = MAX(most, tree->cells[find_cell(side, MIN(x, side - 1), MIN(y, side - 1))]);
    }
    return (float)most / (float)tree->max_code;
}
