/* A scene as a plan poses it at one time, in a form that can be handed to another thread. */
#pragma once

#include "scene.h"

/* Borrows, unless it is from lq_moment_ref. */
typedef struct {
    const LqScene *scene;
    const LqPlan *plan;
    LqTime time;
} LqMoment;

LqMoment lq_moment_ref(LqMoment moment);
void lq_moment_clear(LqMoment *moment);
gboolean lq_moment_equal(const LqMoment *a, const LqMoment *b);

/* A moment with its frame, which is kept for the next one of the same plan. It owns both, and
 * belongs to one thread at a time. Start from {0}. */
typedef struct {
    LqMoment moment;
    LqFrame *frame;
} LqStance;

gboolean lq_stance_take(LqStance *stance, const LqMoment *moment, GError **error);
void lq_stance_clear(LqStance *stance);
