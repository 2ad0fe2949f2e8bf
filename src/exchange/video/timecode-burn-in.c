#include "timecode-burn-in.h"

/* In dots. */
#define GLYPH_WIDTH 5
#define GLYPH_HEIGHT 7
#define ADVANCE (GLYPH_WIDTH + 1)
#define BORDER 2
#define BOX_HEIGHT (GLYPH_HEIGHT + 2 * BORDER)
#define DOTS_IN_IMAGE_HEIGHT 180

/* '0' to ';', which are consecutive in ASCII. Each byte is a row, with the left dot in bit 4. */
static const guint8 glyphs[12][GLYPH_HEIGHT] = {
    {0x0e, 0x11, 0x11, 0x11, 0x11, 0x11, 0x0e}, {0x04, 0x0c, 0x04, 0x04, 0x04, 0x04, 0x0e},
    {0x0e, 0x11, 0x01, 0x06, 0x08, 0x10, 0x1f}, {0x0e, 0x11, 0x01, 0x06, 0x01, 0x11, 0x0e},
    {0x02, 0x06, 0x0a, 0x12, 0x1f, 0x02, 0x02}, {0x1f, 0x10, 0x1e, 0x01, 0x01, 0x11, 0x0e},
    {0x06, 0x08, 0x10, 0x1e, 0x11, 0x11, 0x0e}, {0x1f, 0x01, 0x02, 0x02, 0x04, 0x04, 0x04},
    {0x0e, 0x11, 0x11, 0x0e, 0x11, 0x11, 0x0e}, {0x0e, 0x11, 0x11, 0x0f, 0x01, 0x02, 0x0c},
    {0x00, 0x00, 0x04, 0x00, 0x00, 0x04, 0x00}, {0x00, 0x00, 0x04, 0x00, 0x00, 0x04, 0x08},
};

static guint measure_width(const char *text) {
    return (guint)strlen(text) * ADVANCE - 1 + 2 * BORDER;
}

gboolean lq_burn_in_fits(const char *text, guint width, guint height) {
    return measure_width(text) <= width && BOX_HEIGHT <= height;
}

/* `x` and `y` are in dots, from the box's corner. */
static gboolean is_lit(const char *text, guint x, guint y) {
    guint index = (x - BORDER) / ADVANCE, column = (x - BORDER) % ADVANCE, row = y - BORDER;
    return index < strlen(text) && column < GLYPH_WIDTH && row < GLYPH_HEIGHT &&
           glyphs[text[index] - '0'][row] >> (GLYPH_WIDTH - 1 - column) & 1;
}

void lq_burn_in_draw(const char *text, LqImage *image) {
    guint dots = measure_width(text);
    guint dot = CLAMP(image->height / DOTS_IN_IMAGE_HEIGHT, 1, image->width / dots);
    guint width = dots * dot, height = BOX_HEIGHT * dot;
    guint left = (image->width - width) / 2;
    guint top = image->height - height - MIN(image->height / 24, image->height - height);
    gsize channel = image->bits / 8;
    for (guint y = 0; y < height; y++) {
        guint8 *row = (guint8 *)image->pixels + (top + y) * lq_image_get_stride(image);
        for (guint x = 0; x < width; x++) {
            guint8 *pixel = row + 4 * channel * (left + x);
            memset(pixel, is_lit(text, x / dot, y / dot) ? 0xff : 0, 3 * channel);
            memset(pixel + 3 * channel, 0xff, channel);
        }
    }
}
