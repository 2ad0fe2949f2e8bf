/* Exact time. Pure functions on values; one that returns FALSE would have overflowed, or was
 * given text that it cannot read, and has left its output alone. */
#pragma once

#include <glib.h>

typedef guint64 LqTick;

/* Every whole number up to here is a binary64, so it bounds JSON ticks and the length of a span. */
#define LQ_MAX_EXACT_TICK (G_GUINT64_CONSTANT(1) << 53)
/* Every common frame rate, NTSC's too, has a whole number of these in a frame. */
#define LQ_DEFAULT_TICKS_PER_SECOND 705600000

/* [start, end) */
typedef struct {
    LqTick start, end;
} LqRange;

/* In lowest terms; `den` is never 0. */
typedef struct {
    guint64 num, den;
} LqRatio;

#define LQ_RATIO_ONE ((LqRatio){1, 1})

/* `whole + num / den` ticks, with num < den in lowest terms. */
typedef struct {
    LqTick whole;
    guint64 num, den;
} LqTime;

/* [start, end), or the single instant `start` where the two are equal. */
typedef struct {
    LqTime start, end;
} LqTimeSpan;

/* Text that lives as long as the expression or variable that holds it. */
typedef struct {
    char text[96];
} LqShortText;

LqRatio lq_ratio_new(guint64 num, guint64 den);
gboolean lq_ratio_multiply(LqRatio a, LqRatio b, LqRatio *out);
/* For a ratio above zero. */
static inline LqRatio lq_ratio_invert(LqRatio ratio) {
    return (LqRatio){ratio.den, ratio.num};
}

static inline double lq_ratio_to_number(LqRatio ratio) {
    return (double)ratio.num / (double)ratio.den;
}

/* Reads "P/Q", "24" or "0.5". */
gboolean lq_ratio_parse(const char *text, LqRatio *out);
/* The same for a frame rate, which is above zero, and where 23.976, 29.97, 59.94 and 119.88 mean
 * the NTSC rates. */
gboolean lq_rate_parse(const char *text, LqRatio *out);
/* The same for a speed, which is above zero, and may have a decimal comma or be "80%". */
gboolean lq_speed_parse(const char *text, LqRatio *out);
/* "P/Q" */
LqShortText lq_ratio_format(LqRatio ratio);
/* For people: a whole number has no "/1". */
LqShortText lq_ratio_show(LqRatio ratio);

static inline LqTime lq_time_from_tick(LqTick tick) {
    return (LqTime){tick, 0, 1};
}

/* The nearest tick, and the first that is not earlier. Both stop at the last tick. */
static inline LqTick lq_time_round(LqTime time) {
    return time.whole + (time.num >= time.den - time.num && time.whole < G_MAXUINT64);
}

static inline LqTick lq_time_ceil(LqTime time) {
    return time.whole + (time.num > 0 && time.whole < G_MAXUINT64);
}

/* Negative, zero or positive, as strcmp. */
int lq_time_compare(LqTime a, LqTime b);

/* Its start is after its end, until a time is included. */
#define LQ_TIME_SPAN_EMPTY ((LqTimeSpan){lq_time_from_tick(G_MAXUINT64), lq_time_from_tick(0)})
void lq_time_span_include(LqTimeSpan *span, LqTime time);

gboolean lq_time_add_ticks(LqTime time, LqTick ticks, LqTime *out);
gboolean lq_time_add(LqTime a, LqTime b, LqTime *out);
/* FALSE too where b is later than a. */
gboolean lq_time_subtract(LqTime a, LqTime b, LqTime *out);
gboolean lq_time_scale(LqTime time, LqRatio factor, LqTime *out);
/* `to + (time - from) * factor`. FALSE too where that is negative. */
gboolean lq_time_map(LqTime time, LqTime from, LqTime to, LqRatio factor, LqTime *out);
/* a / b, for a b above zero. */
gboolean lq_time_divide(LqTime a, LqTime b, LqRatio *out);
/* Ticks from `origin` to `time`, negative if that is earlier: where floating point begins. */
double lq_time_since(LqTime time, LqTick origin);
/* How far through the range a time in it is, from 0 to 1. It is one division of exact numbers, so a
 * finer timebase gives the same bits. */
double lq_range_get_progress(LqRange range, LqTime time);
/* "P/Q" ticks. */
LqShortText lq_time_format(LqTime time);
/* "P/Q" seconds. */
LqShortText lq_time_format_seconds(LqTime time, guint64 ticks_per_second);

static inline gboolean lq_range_contains(LqRange range, LqTime time) {
    return range.start <= time.whole && time.whole < range.end;
}

/* The nearest time in the range, or at its end. */
static inline LqTime lq_range_clamp(LqRange range, LqTime time) {
    return lq_range_contains(range, time)
               ? time
               : lq_time_from_tick(time.whole < range.start ? range.start : range.end);
}

/* Orders ticks, or structs that start with one. */
int lq_compare_ticks(const void *a, const void *b);
