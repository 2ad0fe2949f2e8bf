/* The timeline's stylesheet, icons and colours. Main thread only. */
#pragma once

#include <adwaita.h>

/* Does its work once, however often it is called. */
void lq_style_install(void);

typedef struct {
    GdkRGBA text, dim_text, background, on_color;
    GdkRGBA group_row, selected_row, rule, grid, outside;
    GdkRGBA accent, key, key_edge, selection, warning, error;
    GdkRGBA rail, instance, gameplay, control, marker;
    GdkRGBA axes[3];
    GdkRGBA shots[6]; /* a camera keeps one of these for all its cuts */
} LqPalette;

/* For the light or the dark style, whichever is in force. */
const LqPalette *lq_palette_get(void);

static inline GdkRGBA lq_color_fade(GdkRGBA color, double opacity) {
    color.alpha *= (float)opacity;
    return color;
}
