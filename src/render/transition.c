#include "transition.h"

#include "image/composite.h"

gboolean lq_renderer_add_transition(LqRenderer *renderer, LqRenderRequest request,
                                    const LqRenderSettings *settings, LqFraming framing,
                                    LqImage *picture, GError **error) {
    const LqShot *shot = lq_frame_get_shot(request.frame);
    if (!shot->dissolve_from) {
        lq_picture_mix(picture, shot->fade, NULL, 0);
        return TRUE;
    }
    g_autoptr(LqFrame) frame = lq_frame_new_like(request.frame);
    lq_frame_follow_dissolve(frame, request.frame);
    const LqShot *outgoing =
        lq_frame_sample(frame, lq_frame_get_time(request.frame)) ? lq_frame_get_shot(frame) : NULL;
    if (!outgoing)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The shot that this frame dissolves from has no view then"));
    LqView view = outgoing->view;
    view.lens = lq_lens_reframe(view.lens, framing);
    request.frame = frame;
    request.view = request.view ? &view : NULL;
    g_auto(LqRenderResult) other = {0};
    if (!lq_renderer_render(renderer, &request, settings, &other, error))
        return FALSE;
    lq_picture_mix(picture, shot->fade * shot->dissolve_alpha, other.display,
                   outgoing->fade * (1 - shot->dissolve_alpha));
    return TRUE;
}
