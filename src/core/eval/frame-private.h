/* The inside of a frame, for the files that fill it and report on it. */
#pragma once

#include "eval/frame.h"
#include "eval/nested-time.h"
#include "eval/slots.h"

typedef struct {
    LqChannelSet written;       /* the channels that do not have the World's value */
    const LqChannelWriter *aim; /* or NULL */
    double roll;
} LqTargetState;

struct LqFrame {
    LqPlan *plan;
    LqLocalTime *local_times;        /* for each timeline */
    LqLocalTime *arriving, *earlier; /* the same, before a sample is sure to succeed */
    double *numbers;
    LqTargetState *targets;
    LqNodeState *bodies;
    gboolean has_shot, has_gameplay_camera;
    LqShot shot;
    LqView gameplay_camera;
};

static inline double *lq_frame_get_block(const LqFrame *frame, guint target) {
    return frame->numbers + lq_plan_get_target(frame->plan, target)->block;
}

/* pose.c: from the numbers to a body's state. What it depends on has been posed. */
void lq_frame_pose(LqFrame *frame, guint body);

/* shot.c: from the posed cameras to the view. `earlier` is NULL after a seek. */
void lq_frame_choose_shot(LqFrame *frame, const LqLocalTime *earlier);
