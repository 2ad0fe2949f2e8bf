/* The timeline's stylesheet, icons and colours. Main thread only. */
#pragma once

#include "model/part.h"
#include "widgets.h"

/* Does its work once, however often it is called. */
void lq_style_install(void);

#define LQ_SHOT_COLORS 6

typedef struct {
    GdkRGBA text, dim_text, background, on_color;
    GdkRGBA group_row, selected_row, rule, grid, outside;
    GdkRGBA accent, key, key_edge, selection, warning, error;
    GdkRGBA axes[4];               /* the curves of X, Y and Z, and of a single number */
    GdkRGBA shots[LQ_SHOT_COLORS]; /* a camera keeps one of these for all its cuts */
} LqPalette;

/* For the light or the dark style, whichever is in force. */
const LqPalette *lq_palette_get(void);
GdkRGBA lq_palette_get_part_color(const LqPalette *palette, LqItemKind kind);

static inline GdkRGBA lq_color_fade(GdkRGBA color, double opacity) {
    color.alpha *= (float)opacity;
    return color;
}
