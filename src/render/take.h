/* What a renderer is asked for, in any profile. Plain values. */
#pragma once

#include "scene.h"

#define LQ_MAX_SAMPLES 65536
#define LQ_MAX_BOUNCES 64

typedef enum { LQ_RENDER_RASTER, LQ_RENDER_CONVERGED, LQ_RENDER_PATHTRACED } LqRenderProfile;
typedef enum { LQ_TONE_MAP_NEUTRAL, LQ_TONE_MAP_NONE } LqToneMap;

typedef struct {
    guint width, height;
    gboolean antialias, shadows;
    gboolean transparent; /* the background, with straight alpha */
    guint bits;           /* 8 or 16 */
    double exposure;      /* stops, added to the scene's and the sequence's */
    LqToneMap tone_map;
    LqRenderProfile profile;
    /* Raster reads none of the rest. */
    guint samples; /* of each pixel, exactly */
    guint64 seed;
    LqRatio shutter; /* the part of a frame's period that it is open: 0 (no motion blur) to 1 */
    guint bounces;   /* of a traced path */
} LqRenderSettings;

/* Raster at 1280x720 and 8 bits, with anti-aliasing and shadows; 64 samples, 8 bounces, no blur. */
extern const LqRenderSettings lq_default_render_settings;

/* The mipmap level at which such a picture reads alpha masks, counted from that of a whole pixel.
 */
float lq_settings_get_mask_bias(const LqRenderSettings *settings);

/* What no device could draw is LQ_ERROR_INVALID. */
gboolean lq_render_settings_check(const LqRenderSettings *settings, GError **error);

/* Bytes. */
guint64 lq_machine_get_memory(void);

/* Called on the thread that asked for the work. */
typedef void (*LqProgressFunc)(gpointer data, guint done, guint total);

/* Any member may be NULL. */
typedef struct {
    LqProgressFunc progress;
    gpointer data;
    GCancellable *cancellable;
} LqMonitor;

/* Reports, and then is FALSE if the work has been cancelled. */
gboolean lq_monitor_report(const LqMonitor *monitor, guint done, guint total, GError **error);

/* One picture's moment. All of it is borrowed. */
typedef struct {
    const LqFrame *frame; /* poses the scene's World */
    const LqView *view;   /* stands still; NULL is the frame's shot, which moves in the shutter */
    const LqClock *clock; /* gives the shutter its period; NULL is no motion blur */
    guint64 number;       /* with the seed, decides every random number */
    LqMonitor monitor;    /* hears of samples */
    /* For raster pictures that someone waits for. */
    gboolean is_urgent; /* cancelling answers in hundredths of a second; the pixels are the same */
    gboolean is_draft;  /* shadows are coarser, and cost nothing as the camera moves */
} LqTake;

/* At the frame's own time. */
const LqView *lq_take_get_view(const LqTake *take);
/* The factor that all exposures come to. */
double lq_take_get_gain(const LqTake *take, const LqScene *scene, const LqRenderSettings *settings);
