/* The shadow maps of one scene's lights: a depth map of what is solid, and a tint map of the
 * translucent surfaces before it. A map is drawn when the camera first sees something in it, and
 * cached until its light or a caster in it changes. Belongs to its LqGpuContext's thread. */
#pragma once

#include "render-pass.h"
#include "shadow-atlas.h"

typedef struct LqShadowMaps LqShadowMaps;

/* Whether anything translucent casts a shadow, as it is posed. */
gboolean lq_posed_scene_casts_tints(const LqPosedScene *posed);

/* Replaces `*maps` if it is NULL, or lacks some of what is asked for. */
gboolean lq_shadow_maps_reserve(LqShadowMaps **maps, LqGpuContext *gpu, const LqPosedScene *posed,
                                const LqPosedLights *lights, LqShadowing shadowing,
                                gboolean has_tints, GError **error);
void lq_shadow_maps_free(LqShadowMaps *maps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqShadowMaps, lq_shadow_maps_free)

const LqShadowAtlas *lq_shadow_maps_get_atlas(const LqShadowMaps *maps, guint kind);

/* Records the commands that update the maps over `receivers`, a draw list that is NULL without
 * shadows, and leaves all ready to sample. If the commands are then not run, the maps must be
 * freed. */
gboolean lq_shadow_maps_update(LqShadowMaps *maps, const LqDrawContext *context,
                               const LqPosedLights *lights, const GArray *receivers,
                               GError **error);

guint64 lq_shadow_maps_measure(const LqPosedLights *lights, LqShadowing shadowing,
                               gboolean has_tints);
