#include "render-request.h"

#include "base/size-text.h"

#include <unistd.h>

/* Stops; more would overflow a float, and is all white or all black anyway. */
#define MAX_TOTAL_STOPS 60

guint64 lq_machine_get_memory(void) {
    return (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)sysconf(_SC_PAGESIZE);
}

gboolean lq_machine_check_memory(guint64 bytes, GError **error) {
    if (bytes <= lq_machine_get_memory())
        return TRUE;
    g_auto(LqSizeTexts) sizes =
        lq_size_texts_make(bytes, lq_machine_get_memory(), G_FORMAT_SIZE_DEFAULT);
    return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                   _("This takes about %s, but the machine has %s. Choose a smaller image or "
                     "smaller textures"),
                   sizes.size, sizes.limit);
}

const LqView *lq_render_request_get_view(const LqRenderRequest *request) {
    return request->view ? request->view : &lq_frame_get_shot(request->frame)->view;
}

double lq_render_request_get_gain(const LqRenderRequest *request, const LqScene *scene,
                                  const LqRenderSettings *settings) {
    const LqSequence *sequence = lq_plan_get_sequence(lq_frame_get_plan(request->frame));
    double stops = scene->environment.exposure + sequence->exposure + settings->exposure;
    return exp2(CLAMP(stops, -MAX_TOTAL_STOPS, MAX_TOTAL_STOPS));
}

float lq_render_settings_get_mask_bias(const LqRenderSettings *settings) {
    if (settings->profile == LQ_PROFILE_PATHTRACED)
        return -32; /* the finest, always */
    if (!settings->antialias)
        return 0;
    return settings->profile == LQ_PROFILE_RASTER ? -1 : -1.5F; /* as material.glsl has it */
}
