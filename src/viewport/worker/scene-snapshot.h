/* A scene as a plan poses it at one time, in a form that can be handed to another thread. */
#pragma once

#include "scene.h"

/* Borrows, unless it is from lq_scene_snapshot_ref. */
typedef struct {
    const LqScene *scene;
    const LqPlan *plan;
    LqTime time;
} LqSceneSnapshot;

LqSceneSnapshot lq_scene_snapshot_ref(LqSceneSnapshot snapshot);
void lq_scene_snapshot_clear(LqSceneSnapshot *snapshot);
gboolean lq_scene_snapshot_equal(const LqSceneSnapshot *a, const LqSceneSnapshot *b);

/* A snapshot with its sampled frame, which is reused while the plan stays the same. It owns both,
 * and belongs to one thread at a time. Start from {0}. */
typedef struct {
    LqSceneSnapshot snapshot;
    LqFrame *frame;
} LqFrameCache;

gboolean lq_frame_cache_sample(LqFrameCache *self, const LqSceneSnapshot *snapshot, GError **error);
void lq_frame_cache_clear(LqFrameCache *self);
