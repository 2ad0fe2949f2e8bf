/* The images that hold one kind of light's shadow maps, and where each map lies in them. They
 * belong to their LqGpuContext's thread. */
#pragma once

#include "lights/posed-lights.h"
#include "vulkan/device/gpu-context.h"

/* Which maps exist. Each value includes those before it; the rest are tiny placeholders. */
typedef enum { LQ_SHADOWING_NONE, LQ_SHADOWING_LIGHTS, LQ_SHADOWING_SKY } LqShadowing;

LqShadowing lq_settings_get_shadowing(const LqRenderSettings *settings);

/* The small maps come first, and share layers. */
typedef struct {
    VkFormat format;
    guint size, count;
    guint small_size, small_count;
} LqAtlasLayout;

/* `kind` is one of LQ_ATLAS_SUNS, LQ_ATLAS_PUNCTUALS and LQ_ATLAS_SKY. */
LqAtlasLayout lq_atlas_lay_out(guint kind, const LqPosedLights *lights, LqShadowing shadowing);

/* The square that one map takes in `depths`. */
typedef struct {
    guint layer;
    VkRect2D area;
} LqAtlasCell;

LqAtlasCell lq_atlas_layout_find_cell(const LqAtlasLayout *layout, guint map);
guint64 lq_atlas_layout_measure(const LqAtlasLayout *layout, gboolean has_tints);

/* Starts zeroed, and must be cleared even if making it failed. */
typedef struct {
    LqGpuImage depths;
    /* The outputs of tint.frag and span.frag, LQ_TINT_TEXEL times coarser. */
    LqGpuImage tints, spans;
} LqShadowAtlas;

gboolean lq_shadow_atlas_make(LqShadowAtlas *atlas, LqGpuContext *gpu, const LqAtlasLayout *layout,
                              gboolean has_tints, GError **error);
void lq_shadow_atlas_clear(LqShadowAtlas *atlas);

/* An array layer. The sky is sun 0 of its own atlas. */
guint lq_shadow_atlas_get_sun_layer(guint sun, const LqSunCascade *cascade);
/* Of the light's `first_cascade`. */
guint lq_shadow_atlas_get_cascade_layer(const LqPosedLights *lights,
                                        const LqPunctualLight *punctual);
