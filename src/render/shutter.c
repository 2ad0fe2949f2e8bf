#include "shutter.h"

/* To each side of the frame's time. Times on this grid stay exact, and it is too fine to see. */
#define STEPS 4096

static gboolean get_time(const LqShutter *shutter, int steps, LqTime *out) {
    LqTime center = lq_frame_get_time(shutter->request->frame), offset;
    if (!lq_time_scale(lq_time_from_tick((LqTick)ABS(steps)), shutter->step, &offset))
        return FALSE;
    return steps < 0 ? lq_time_subtract(center, offset, out) : lq_time_add(center, offset, out);
}

/* Whether the view is continuous between the frame's time and that many steps from it. */
static gboolean can_reach(const LqShutter *shutter, int steps) {
    const LqFrame *frame = shutter->request->frame;
    LqTime center = lq_frame_get_time(frame), time;
    if (!get_time(shutter, steps, &time) ||
        time.whole < lq_plan_get_sequence(lq_frame_get_plan(frame))->range.start ||
        !lq_frame_sample_after(shutter->own, center, time))
        return FALSE;
    const LqShot *shot = lq_frame_get_shot(shutter->own);
    return shot ? shot->discontinuities == LQ_DISCONTINUITY_NONE : !lq_frame_get_shot(frame);
}

static int find_end(const LqShutter *shutter, int direction) {
    int reached = 0, unreachable = STEPS + 1;
    while (unreachable - reached > 1) {
        int middle = (reached + unreachable) / 2;
        if (can_reach(shutter, direction * middle))
            reached = middle;
        else
            unreachable = middle;
    }
    return direction * reached;
}

static gboolean fail_inexact(GError **error) {
    return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                   _("The times within the shutter have no exact form in 64 bits. Choose a simpler "
                     "shutter or frame rate"));
}

gboolean lq_shutter_open(LqShutter *shutter, const LqRenderRequest *request,
                         const LqRenderSettings *settings, GError **error) {
    *shutter = (LqShutter){request->frame, *lq_render_request_get_view(request), request};
    if (!request->clock || settings->shutter.num == 0)
        return TRUE;
    LqRatio period, length;
    LqTime next;
    if (!lq_clock_get_period(request->clock, &period) ||
        !lq_ratio_multiply(period, settings->shutter, &length) ||
        !lq_ratio_multiply(length, (LqRatio){1, (guint64)2 * STEPS}, &shutter->step) ||
        !get_time(shutter, 1, &next))
        return fail_inexact(error);
    shutter->own = lq_frame_new_like(request->frame);
    shutter->first = find_end(shutter, -1);
    shutter->last = find_end(shutter, 1);
    return TRUE;
}

void lq_shutter_clear(LqShutter *shutter) {
    g_clear_pointer(&shutter->own, lq_frame_free);
}

gboolean lq_shutter_moves(const LqShutter *shutter) {
    return shutter->first < shutter->last;
}

gboolean lq_shutter_seek(LqShutter *shutter, double part, GError **error) {
    if (!lq_shutter_moves(shutter))
        return TRUE;
    LqTime time;
    if (!get_time(shutter, (int)lround(lq_lerp(shutter->first, shutter->last, part)), &time) ||
        !lq_frame_sample(shutter->own, time))
        return fail_inexact(error);
    const LqShot *shot = lq_frame_get_shot(shutter->own);
    shutter->frame = shutter->own;
    shutter->view = shot && !shutter->request->view ? shot->view
                                                    : *lq_render_request_get_view(shutter->request);
    return TRUE;
}
