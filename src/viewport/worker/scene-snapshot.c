#include "scene-snapshot.h"

LqSceneSnapshot lq_scene_snapshot_ref(LqSceneSnapshot moment) {
    return (LqSceneSnapshot){lq_scene_ref(moment.scene), lq_plan_ref(moment.plan), moment.time};
}

void lq_scene_snapshot_clear(LqSceneSnapshot *moment) {
    if (moment->scene) {
        lq_plan_unref((LqPlan *)moment->plan);
        lq_scene_unref((LqScene *)moment->scene);
    }
    *moment = (LqSceneSnapshot){0};
}

gboolean lq_scene_snapshot_equal(const LqSceneSnapshot *a, const LqSceneSnapshot *b) {
    return a->scene == b->scene && a->plan == b->plan && lq_time_compare(a->time, b->time) == 0;
}

gboolean lq_frame_cache_sample(LqFrameCache *stance, const LqSceneSnapshot *moment,
                               GError **error) {
    if (lq_scene_snapshot_equal(&stance->moment, moment))
        return TRUE;
    if (stance->moment.plan != moment->plan) {
        lq_frame_cache_clear(stance);
        stance->frame = lq_frame_new(moment->plan);
    }
    lq_scene_snapshot_clear(&stance->moment);
    if (!lq_frame_sample(stance->frame, moment->time))
        return lq_fail(error, LQ_ERROR_INVALID, _("Tick %s has no exact form in a sub-sequence"),
                       lq_time_format(moment->time).text);
    stance->moment = lq_scene_snapshot_ref(*moment);
    return TRUE;
}

void lq_frame_cache_clear(LqFrameCache *stance) {
    g_clear_pointer(&stance->frame, lq_frame_free);
    lq_scene_snapshot_clear(&stance->moment);
}
