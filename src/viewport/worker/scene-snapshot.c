#include "scene-snapshot.h"

LqSceneSnapshot lq_scene_snapshot_ref(LqSceneSnapshot snapshot) {
    return (LqSceneSnapshot){lq_scene_ref(snapshot.scene), lq_plan_ref(snapshot.plan),
                             snapshot.time};
}

void lq_scene_snapshot_clear(LqSceneSnapshot *snapshot) {
    if (snapshot->scene) {
        lq_plan_unref((LqPlan *)snapshot->plan);
        lq_scene_unref((LqScene *)snapshot->scene);
    }
    *snapshot = (LqSceneSnapshot){0};
}

gboolean lq_scene_snapshot_equal(const LqSceneSnapshot *a, const LqSceneSnapshot *b) {
    return a->scene == b->scene && a->plan == b->plan && lq_time_compare(a->time, b->time) == 0;
}

gboolean lq_frame_cache_sample(LqFrameCache *self, const LqSceneSnapshot *snapshot,
                               GError **error) {
    if (lq_scene_snapshot_equal(&self->snapshot, snapshot))
        return TRUE;
    if (self->snapshot.plan != snapshot->plan) {
        lq_frame_cache_clear(self);
        self->frame = lq_frame_new(snapshot->plan);
    }
    lq_scene_snapshot_clear(&self->snapshot);
    if (!lq_frame_sample(self->frame, snapshot->time))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("This frame has no exact time in a sub-sequence"));
    self->snapshot = lq_scene_snapshot_ref(*snapshot);
    return TRUE;
}

void lq_frame_cache_clear(LqFrameCache *self) {
    g_clear_pointer(&self->frame, lq_frame_free);
    lq_scene_snapshot_clear(&self->snapshot);
}
