/* A frame as `luseq eval` prints it. The frame was sampled by lq_frame_sample_number with the same
 * clock and number, and has a shot. */
#pragma once

#include "eval/frame.h"

/* The members "frame", "tick", "seconds" and "camera", into an object that is open. */
void lq_frame_write_shot(const LqFrame *frame, const LqClock *clock, guint64 number,
                         LqJsonWriter *writer);
/* One whole line. */
void lq_frame_write_line(const LqFrame *frame, const LqClock *clock, guint64 number, GString *out);
