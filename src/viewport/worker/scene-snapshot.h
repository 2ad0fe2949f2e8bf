/* A scene as a plan poses it at one time, in a form that can be handed to another thread. */
#pragma once

#include "scene.h"

/* Borrows, unless it is from lq_scene_snapshot_ref. */
typedef struct {
    const LqScene *scene;
    const LqPlan *plan;
    LqTime time;
} LqSceneSnapshot;

LqSceneSnapshot lq_scene_snapshot_ref(LqSceneSnapshot moment);
void lq_scene_snapshot_clear(LqSceneSnapshot *moment);
gboolean lq_scene_snapshot_equal(const LqSceneSnapshot *a, const LqSceneSnapshot *b);

/* A moment with its frame, which is kept for the next one of the same plan. It owns both, and
 * belongs to one thread at a time. Start from {0}. */
typedef struct {
    LqSceneSnapshot moment;
    LqFrame *frame;
} LqFrameCache;

gboolean lq_frame_cache_sample(LqFrameCache *stance, const LqSceneSnapshot *moment, GError **error);
void lq_frame_cache_clear(LqFrameCache *stance);
