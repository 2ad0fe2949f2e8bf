/* Commands on a sequence's ticks as a whole; edit/commands.h says what a command is. */
#pragma once

#include "model/sequence.h"

/* The same motion on `factor` times as many ticks a second. A sub-sequence's source_start counts
 * the child's ticks, and stays. */
LqSequence *lq_edit_multiply_timebase(const LqSequence *sequence, guint64 factor,
                                      LqProblems *problems);
/* Multiplies the timebase by `time.den`, the least that puts `time` on a tick, and gives that. */
LqSequence *lq_edit_fit_time(const LqSequence *sequence, LqTime time, LqTick *tick,
                             LqProblems *problems);

/* Frames from the start of the range, negative before it. For showing, not for arithmetic. */
double lq_clock_measure(const LqClock *clock, LqTime time);
/* The exact time of `frames / parts` frames from the start of the range. FALSE where that is
 * before tick 0, or overflows. */
gboolean lq_clock_locate(const LqClock *clock, gint64 frames, guint64 parts, LqTime *out);

/* `tick`, moved as far as `to` is from `from`. FALSE where that leaves the ticks there are. */
gboolean lq_tick_shift(LqTick tick, LqTick from, LqTick to, LqTick *out);
/* Refuses an edit for a time that is before tick 0, or has no exact form. Returns NULL. */
LqSequence *lq_edit_refuse_time(LqProblems *problems);
