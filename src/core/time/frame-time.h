/* Frame numbers, and the exact times and timecodes that they stand for. Pure functions; FALSE
 * means overflow or unreadable text, with the output left alone. */
#pragma once

#include "time/ticks.h"

/* Frame n is at tick `origin + n * ticks_per_second / rate`. */
typedef struct {
    LqTick origin;
    guint64 ticks_per_second;
    LqRatio rate;
} LqClock;

/* first, first + step, ... while below end. */
typedef struct {
    guint64 first, end, step;
} LqFrameRange;

/* Ticks in one frame. */
gboolean lq_clock_get_period(const LqClock *clock, LqRatio *out);
gboolean lq_clock_get_time(const LqClock *clock, guint64 frame, LqTime *out);
/* The last frame at or before `time`; 0 for a time before the origin. */
gboolean lq_clock_find_frame(const LqClock *clock, LqTime time, guint64 *out);
/* How many frames lie before `time`, which is also the first frame at or after it. */
gboolean lq_clock_count_frames_before(const LqClock *clock, LqTime time, guint64 *out);

/* Reads "FIRST:END[:STEP]" and refuses a range with no frames. */
gboolean lq_frame_range_parse(const char *text, LqFrameRange *out, GError **error);
guint64 lq_frame_range_count(LqFrameRange frames);
/* The range must hold a frame. */
guint64 lq_frame_range_get_last(LqFrameRange frames);

/* Only 30000/1001 and its multiples have a drop-frame timecode. */
gboolean lq_rate_can_drop_frames(LqRatio rate);
/* "HH:MM:SS:FF", or "HH:MM:SS;FF" where `drop` is asked for and the rate has it. */
LqShortText lq_timecode_format(guint64 frame, LqRatio rate, gboolean drop);
/* A ';' before the frames means drop-frame. A label that names no frame is refused. */
gboolean lq_timecode_parse(const char *text, LqRatio rate, guint64 *out, GError **error);
