#include "layer.h"

// clang-format off
static const LqLayerInfo infos[LQ_LAYER_KINDS] = {
    [LQ_LAYER_DEPTH] = {"depth", 1, {"Z"},
        "metres along the view axis, not along the ray, at the pixel's centre; infinity where "
        "nothing is"},
    [LQ_LAYER_NORMAL] = {"normal", 3, {"X", "Y", "Z"},
        "the surface's unit normal in the World's axes, at the pixel's centre; zero where nothing "
        "is"},
    [LQ_LAYER_ID] = {"id", 1, {"id"},
        "the id, in this file's table of objects, of what is at the pixel's centre; 0 where "
        "nothing is"},
    [LQ_LAYER_FLOW] = {"flow", 3, {"U", "V", "valid"},
        "pixels right and down to where the point at the pixel's centre is at the next frame "
        "number, by the same camera; valid is 1, or 0 where the point cannot be seen then, or a "
        "cut or the end comes first"},
    [LQ_LAYER_LINEAR] = {"linear", 4, {"R", "G", "B", "A"},
        "radiance before exposure, with the primaries of sRGB, multiplied by the coverage A"},
};
// clang-format on

const LqLayerInfo *lq_layer_get_info(LqLayerKind kind) {
    return &infos[kind];
}

gboolean lq_render_settings_have_layer(const LqRenderSettings *settings, LqLayerKind kind) {
    LQ_EACH (pass, settings->passes)
        if ((LqLayerKind)*pass == kind)
            return TRUE;
    return kind == LQ_LAYER_LINEAR && settings->profile != LQ_PROFILE_RASTER;
}

LqLayer *lq_layer_new(LqLayerKind kind, guint width, guint height, void *samples) {
    gsize count = (gsize)width * height * infos[kind].channel_count;
    LqLayer *layer = g_new(LqLayer, 1);
    *layer = (LqLayer){kind, width, height, .values = samples ? samples : g_new(float, count)};
    return layer;
}

void lq_layer_free(LqLayer *layer) {
    g_free(layer->values);
    g_free(layer);
}
