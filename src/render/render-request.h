/* What a renderer is asked for, in any profile. Plain values. */
#pragma once

#include "scene.h"
#include "settings/render-settings.h"
#include "threads/progress-monitor.h"

/* The mipmap bias with which these settings read alpha masks, relative to a whole pixel. */
float lq_render_settings_get_mask_bias(const LqRenderSettings *settings);

/* Bytes. */
guint64 lq_machine_get_memory(void);
/* Refuses a job that needs more than that. */
gboolean lq_machine_check_memory(guint64 bytes, GError **error);

/* One image to draw. All of it is borrowed. */
typedef struct {
    const LqFrame *frame; /* poses the scene's World */
    const LqView *view;   /* a fixed view; NULL is the frame's shot, which may move */
    const LqClock *clock; /* gives the shutter its period; NULL is no motion blur */
    guint64 number;       /* with the seed, decides every random number */
    LqMonitor monitor;    /* is told of each sample */
    /* For raster images that someone waits for. */
    gboolean is_urgent; /* cancelling answers in hundredths of a second; the pixels are the same */
    gboolean is_draft;  /* shadows are coarser, and cost nothing as the camera moves */
} LqRenderRequest;

/* At the frame's own time. */
const LqView *lq_render_request_get_view(const LqRenderRequest *request);
/* The World's, the sequence's and the settings' exposures together, as a factor. */
double lq_render_request_get_gain(const LqRenderRequest *request, const LqScene *scene,
                                  const LqRenderSettings *settings);
