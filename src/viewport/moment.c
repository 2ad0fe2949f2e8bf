#include "moment.h"

LqMoment lq_moment_ref(LqMoment moment) {
    return (LqMoment){lq_scene_ref(moment.scene), lq_plan_ref(moment.plan), moment.time};
}

void lq_moment_clear(LqMoment *moment) {
    if (moment->scene) {
        lq_plan_unref((LqPlan *)moment->plan);
        lq_scene_unref((LqScene *)moment->scene);
    }
    *moment = (LqMoment){0};
}

gboolean lq_moment_equal(const LqMoment *a, const LqMoment *b) {
    return a->scene == b->scene && a->plan == b->plan && lq_time_compare(a->time, b->time) == 0;
}

gboolean lq_stance_take(LqStance *stance, const LqMoment *moment, GError **error) {
    if (lq_moment_equal(&stance->moment, moment))
        return TRUE;
    if (stance->moment.plan != moment->plan) {
        lq_stance_clear(stance);
        stance->frame = lq_frame_new(moment->plan);
    }
    lq_moment_clear(&stance->moment);
    if (!lq_frame_sample(stance->frame, moment->time))
        return lq_fail(error, LQ_ERROR_INVALID, _("Tick %s has no exact form in a sub-sequence"),
                       lq_time_format(moment->time).text);
    stance->moment = lq_moment_ref(*moment);
    return TRUE;
}

void lq_stance_clear(LqStance *stance) {
    g_clear_pointer(&stance->frame, lq_frame_free);
    lq_moment_clear(&stance->moment);
}
