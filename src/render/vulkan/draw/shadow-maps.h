/* The shadow maps of one scene's lights. A tile of a map is drawn when the camera first sees what
 * lies under it, and cached until its light or a caster over it changes. A cached tile equals a
 * fresh one. Belongs to its LqGpuContext's thread. */
#pragma once

#include "lights/posed-lights.h"
#include "render-pass.h"

typedef struct LqShadowMaps LqShadowMaps;

/* Which maps exist. Each value includes those before it; the rest are tiny placeholders. */
typedef enum { LQ_SHADOWING_NONE, LQ_SHADOWING_LIGHTS, LQ_SHADOWING_SKY } LqShadowing;

LqShadowing lq_settings_get_shadowing(const LqRenderSettings *settings);

LqShadowMaps *lq_shadow_maps_new(LqGpuContext *gpu, const LqPosedScene *posed,
                                 const LqPosedLights *lights, LqShadowing shadowing,
                                 GError **error);
void lq_shadow_maps_free(LqShadowMaps *maps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqShadowMaps, lq_shadow_maps_free)

LqShadowing lq_shadow_maps_get_shadowing(const LqShadowMaps *maps);

typedef enum { LQ_ATLAS_SUNS, LQ_ATLAS_PUNCTUALS, LQ_ATLAS_SKY, LQ_ATLAS_COUNT } LqShadowAtlas;

const LqGpuImage *lq_shadow_maps_get_image(const LqShadowMaps *maps, LqShadowAtlas atlas);
/* An array layer. The sky is sun 0 of its own image. */
guint lq_shadow_maps_get_layer(guint sun, const LqSunCascade *cascade);
/* Of the light's `first_cascade`. */
guint lq_shadow_maps_get_cascade_layer(const LqPosedLights *lights,
                                       const LqPunctualLight *punctual);

/* Records the commands that update the tiles under `receivers`, an array of LqBox, and leaves the
 * maps ready to sample. If the commands are then not run, the maps must be freed. */
gboolean lq_shadow_maps_update(LqShadowMaps *maps, const LqDrawContext *context,
                               const LqPosedLights *lights, const LqShadowView *shadow_view,
                               const GArray *receivers, GError **error);

guint64 lq_shadow_maps_measure(const LqPosedLights *lights, LqShadowing shadowing);
