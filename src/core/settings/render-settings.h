/* The render settings: the body of a preset, and the "settings" of run.json. Plain values. A new
 * setting is a member here and a row in settings-table.h. */
#pragma once

#include "model/channels.h"
#include "record/record.h"

/* Pixels, along either side. */
#define LQ_MAX_IMAGE_SIZE 16384
#define LQ_MAX_SAMPLES 65536
#define LQ_MAX_BOUNCES 64

typedef enum { LQ_PROFILE_RASTER, LQ_PROFILE_CONVERGED, LQ_PROFILE_PATHTRACED } LqProfile;
typedef enum { LQ_TONE_MAP_NEUTRAL, LQ_TONE_MAP_NONE } LqToneMap;

/* The 32-bit images beside a frame's PNG. All but the last are passes. */
typedef enum {
    LQ_LAYER_DEPTH,  /* Z */
    LQ_LAYER_NORMAL, /* X, Y, Z */
    LQ_LAYER_ID,     /* id */
    LQ_LAYER_FLOW,   /* U, V, valid */
    LQ_LAYER_LINEAR, /* R, G, B, A */
    LQ_LAYER_KINDS,
} LqLayerKind;

/* What a job does where the camera comes nearer to a surface than its clearance. */
typedef enum { LQ_POLICY_IGNORE, LQ_POLICY_REPORT, LQ_POLICY_PREVENT } LqClearancePolicy;

typedef struct {
    guint width, height;
    LqProfile profile;
    guint samples;   /* per pixel; 0 is the profile's default, and a run's is never 0 */
    LqRatio shutter; /* the fraction of a frame's period that the shutter is open */
    guint bounces;
    double zoom, pan_x, pan_y; /* as in an LqFraming */
    gboolean antialias, shadows, transparent;
    guint bits;
    double exposure;
    LqToneMap tone_map;
    guint64 seed;
    LQ_LIST_OF(LqLayerKind) passes; /* borrowed by a copy of the struct */
    gboolean boxes;                 /* each frame's line lists the objects that it shows */
    LqClearancePolicy clearance_policy;
    double clearance; /* metres */
} LqRenderSettings;

extern const LqForm lq_form_render_settings;
extern const LqRenderSettings lq_default_render_settings;

static inline LqFraming lq_render_settings_get_framing(const LqRenderSettings *settings) {
    return (LqFraming){settings->zoom, settings->pan_x, settings->pan_y};
}

/* `samples`, with 0 resolved. */
guint lq_render_settings_count_samples(const LqRenderSettings *settings);
/* Whether they ask for ground truth (passes or boxes), which is measured with rays. */
gboolean lq_render_settings_need_passes(const LqRenderSettings *settings);
/* Reports each value outside its limits. `file` is NULL for settings that came from flags. */
gboolean lq_render_settings_check(const LqRenderSettings *settings, const char *file,
                                  LqProblems *problems);
