/* The inside of a frame, for the files that fill it and report on it. */
#pragma once

#include "eval/frame.h"
#include "eval/nested-time.h"
#include "eval/slots.h"

typedef struct {
    LqChannelSet written;               /* the channels that do not have the World's value */
    const LqChannelWriter *aim, *focus; /* each may be NULL */
    const LqPlanAttachment *attachment; /* or NULL */
    double roll;
} LqTargetState;

struct LqFrame {
    LqPlan *plan;
    LqLocalTime *local_times;       /* for each timeline */
    LqLocalTime *pending, *earlier; /* the same, for the sample in progress and the one before */
    double *numbers;
    LqTargetState *targets;
    LqNodeState *poses;
    LqMat4 *lagged; /* for each attachment that lags: where its parent is taken to be */
    LqFrame *past;  /* in which a lag samples earlier times; NULL if there is no need */
    double *mixer_scratch;
    const LqPlanTimeline *outgoing; /* that shows the shot which it is dissolving from, or NULL */
    gboolean has_shot, has_gameplay_camera;
    LqShot shot;
    LqView gameplay_camera;
};

static inline double *lq_frame_get_block(const LqFrame *frame, guint target) {
    return frame->numbers + lq_plan_get_target(frame->plan, target)->block;
}

/* frame.c: samples and poses that part of the plan, at the frame's `local_times`. */
void lq_frame_evaluate(LqFrame *frame, const LqPlanSubset *subset);
/* lag.c: the parent's pose, smoothed over the recent past. */
LqMat4 lq_frame_find_lagged_parent(LqFrame *frame, const LqPlanAttachment *attachment);
/* pose.c: once all is posed, sets a camera's focus distance from its `focus`. */
void lq_frame_focus(LqFrame *frame, guint target);
/* pose.c: computes one of `poses` from the numbers. Its parent and its aim's target come first. */
void lq_frame_pose(LqFrame *frame, guint pose);

/* shot.c: from the posed cameras to the view. `earlier` is NULL after a seek. */
void lq_frame_choose_shot(LqFrame *frame, const LqLocalTime *earlier);
