#include "take.h"

#include <unistd.h>

/* Stops; more would overflow a float, and is all white or all black anyway. */
#define MAX_TOTAL_STOPS 60

const LqRenderSettings lq_default_render_settings = {
    .width = 1280,
    .height = 720,
    .antialias = TRUE,
    .shadows = TRUE,
    .bits = 8,
    .samples = 64,
    .shutter = {0, 1},
    .bounces = 8,
};

static gboolean check_sampling(const LqRenderSettings *settings, GError **error) {
    if (settings->samples == 0 || settings->samples > LQ_MAX_SAMPLES)
        return lq_fail(error, LQ_ERROR_INVALID, _("A pixel takes 1 to %d samples, not %u"),
                       LQ_MAX_SAMPLES, settings->samples);
    if (settings->shutter.num > settings->shutter.den)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The shutter is open for at most one frame, not for %s"),
                       lq_ratio_format(settings->shutter).text);
    if (settings->bounces > LQ_MAX_BOUNCES)
        return lq_fail(error, LQ_ERROR_INVALID, _("A path takes at most %d bounces, not %u"),
                       LQ_MAX_BOUNCES, settings->bounces);
    return TRUE;
}

gboolean lq_render_settings_check(const LqRenderSettings *settings, GError **error) {
    if (settings->width == 0 || settings->height == 0)
        return lq_fail(error, LQ_ERROR_INVALID, _("An image of %ux%u has no pixels"),
                       settings->width, settings->height);
    if (settings->bits != 8 && settings->bits != 16)
        return lq_fail(error, LQ_ERROR_INVALID, _("An image has 8 or 16 bits a channel, not %u"),
                       settings->bits);
    return settings->profile == LQ_RENDER_RASTER || check_sampling(settings, error);
}

guint64 lq_machine_get_memory(void) {
    return (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)sysconf(_SC_PAGESIZE);
}

gboolean lq_monitor_report(const LqMonitor *monitor, guint done, guint total, GError **error) {
    if (monitor->progress)
        monitor->progress(monitor->data, done, total);
    return !g_cancellable_set_error_if_cancelled(monitor->cancellable, error);
}

const LqView *lq_take_get_view(const LqTake *take) {
    return take->view ? take->view : &lq_frame_get_shot(take->frame)->view;
}

double lq_take_get_gain(const LqTake *take, const LqScene *scene,
                        const LqRenderSettings *settings) {
    const LqSequence *sequence = lq_plan_get_sequence(lq_frame_get_plan(take->frame));
    double stops = scene->environment.exposure + sequence->exposure + settings->exposure;
    return exp2(CLAMP(stops, -MAX_TOTAL_STOPS, MAX_TOTAL_STOPS));
}

float lq_settings_get_mask_bias(const LqRenderSettings *settings) {
    if (settings->profile == LQ_RENDER_PATHTRACED)
        return -32; /* the finest, always */
    if (!settings->antialias)
        return 0;
    return settings->profile == LQ_RENDER_RASTER ? -1 : -1.5F; /* as material.glsl has it */
}
