/* The colours of the overlays. They are the same in the light and the dark
 * style, since the image is. */
#pragma once

#include <gdk/gdk.h>

#define LQ_COLOR_X ((GdkRGBA){0.96f, 0.32f, 0.33f, 1})
#define LQ_COLOR_Y ((GdkRGBA){0.42f, 0.84f, 0.33f, 1})
#define LQ_COLOR_Z ((GdkRGBA){0.29f, 0.58f, 0.98f, 1})
#define LQ_COLOR_AXIS(axis) ((axis) == 0 ? LQ_COLOR_X : (axis) == 1 ? LQ_COLOR_Y : LQ_COLOR_Z)
#define LQ_COLOR_GRID ((GdkRGBA){0.72f, 0.74f, 0.78f, 0.6f})
#define LQ_COLOR_SELECTED ((GdkRGBA){1, 0.58f, 0.16f, 1})
#define LQ_COLOR_UNKEYED ((GdkRGBA){0.96f, 0.76f, 0.07f, 1})
#define LQ_COLOR_RAIL ((GdkRGBA){0.33f, 0.87f, 0.85f, 1})
#define LQ_COLOR_HOVERED ((GdkRGBA){1, 0.93f, 0.45f, 1})
#define LQ_COLOR_PLAIN ((GdkRGBA){0.96f, 0.96f, 0.97f, 1})
#define LQ_COLOR_BADGE ((GdkRGBA){0.09f, 0.09f, 0.11f, 0.8f})
#define LQ_COLOR_SHADOW ((GdkRGBA){0, 0, 0, 0.4f})

static inline GdkRGBA lq_color_fade(GdkRGBA color, double opacity) {
    color.alpha *= (float)opacity;
    return color;
}
