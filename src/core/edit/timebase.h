/* Changing a sequence's timebase, and converting between frames and ticks. */
#pragma once

#include "model/sequence.h"

/* The same motion on `factor` times as many ticks a second. A sub-sequence's source_start counts
 * the child's ticks, and stays. */
LqSequence *lq_edit_multiply_timebase(const LqSequence *sequence, guint64 factor,
                                      LqProblems *problems);
/* The same in place, as lq_edit_advance is. */
gboolean lq_edit_refine_timebase(LqSequence **revision, guint64 factor, LqProblems *problems);
/* Divides the timebase by the greatest divisor of `factor` that divides every tick. */
LqSequence *lq_edit_reduce_timebase(const LqSequence *sequence, guint64 factor);
/* Multiplies the timebase by `time.den`, so that `time` falls on a tick: `*tick`. */
LqSequence *lq_edit_fit_time(const LqSequence *sequence, LqTime time, LqTick *tick,
                             LqProblems *problems);

/* The factor that the timebase needs so that `time` falls on a tick too, given that it is to be
 * multiplied by `factor` anyway. Speeds such as 48/61 would soon use up 64 bits, so past 2^40 ticks
 * a second this gives `factor` again, and the time has to be rounded. */
guint64 lq_timebase_fit(const LqSequence *sequence, guint64 factor, LqTime time);
/* The scene time at which to key what a film time shows. It is exact, unless lq_timebase_fit finds
 * no room for it. Then it is the tick before. */
LqTime lq_sequence_get_scene_time(const LqSequence *sequence, LqTime film);

/* About that long, in ticks: whole frames, and at least one. */
LqTick lq_sequence_round_seconds(const LqSequence *sequence, double seconds);

/* Frames from the start of the range, negative before it. For showing, not for arithmetic. */
double lq_clock_time_to_frames(const LqClock *clock, LqTime time);
/* The exact time of `frames / parts` frames from the start of the range. FALSE where that is
 * before tick 0, or overflows. */
gboolean lq_clock_frames_to_time(const LqClock *clock, gint64 frames, guint64 parts, LqTime *out);
/* Reads "10.5f", "2,5 s" or "00:00:02:12" exactly, counted from the start of the range. A bare
 * number is in frames, unless it `counts_seconds`. */
gboolean lq_clock_parse_time(const LqClock *clock, const char *text, gboolean counts_seconds,
                             LqTime *out, GError **error);

/* `time`, moved by so many frames. FALSE if that is negative or overflows. */
gboolean lq_clock_add_frames(const LqClock *clock, LqTime time, gint64 frames, LqTime *out);

/* Reads a length such as "24", "-1s" or "00:00:01:00", to the nearest whole frame. */
gboolean lq_clock_parse_frames(const LqClock *clock, const char *text, gboolean counts_seconds,
                               gint64 *out, GError **error);

/* `tick + to - from`. FALSE if that is negative or overflows. */
gboolean lq_tick_shift(LqTick tick, LqTick from, LqTick to, LqTick *out);
/* Refuses an edit for a time that is before tick 0, or has no exact form. Returns NULL. */
LqSequence *lq_edit_refuse_time(LqProblems *problems);
