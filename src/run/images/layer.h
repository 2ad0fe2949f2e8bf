/* A layer is a 32-bit image stored beside a frame's PNG: its linear radiance, or a ground-truth
 * pass. Once filled it is immutable, and any thread may read it. */
#pragma once

#include "settings/render-settings.h"

/* Programs read these texts, so they are not translated. */
typedef struct {
    const char *name; /* also that of its folder in a run */
    guint channel_count;
    const char *channels[4];
    const char *meaning;
} LqLayerInfo;

const LqLayerInfo *lq_layer_get_info(LqLayerKind kind);
/* Whether each frame of a run with these settings has such a layer. */
gboolean lq_render_settings_have_layer(const LqRenderSettings *settings, LqLayerKind kind);

/* Top row first, rows packed, and a pixel's channels together, in the order above. */
typedef struct {
    LqLayerKind kind;
    guint width, height;
    union {
        float *values;
        guint32 *ids; /* of LQ_LAYER_ID */
    };
} LqLayer;

/* Takes `samples`, which come from g_malloc. NULL allocates them, uncleared. */
LqLayer *lq_layer_new(LqLayerKind kind, guint width, guint height, void *samples);
void lq_layer_free(LqLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqLayer, lq_layer_free)
