#include "time-axis.h"

#include "edit/timebase.h"

#define MARGIN 20.0
#define MAX_FRAME_WIDTH 400.0
#define MAX_FRAMES_IN_VIEW 1e12
#define MIN_MARK_GAP 7.0
/* Counts that a gint64 and a double both hold. */
#define MAX_COUNT 9e15

static double get_rate(const LqClock *clock) {
    return (double)clock->rate.num / (double)clock->rate.den;
}

static double to_seconds(const LqTimeAxis *axis, LqTime time) {
    return lq_time_since(time, axis->clock.origin) / (double)axis->clock.ticks_per_second;
}

double lq_axis_get_x(const LqTimeAxis *axis, LqTime time) {
    return (to_seconds(axis, time) - axis->first) * axis->scale;
}

double lq_axis_get_tick_x(const LqTimeAxis *axis, LqTick tick) {
    return lq_axis_get_x(axis, lq_time_from_tick(tick));
}

double lq_axis_get_seconds(const LqTimeAxis *axis, double x) {
    return axis->first + x / axis->scale;
}

LqTick lq_axis_get_tick(const LqTimeAxis *axis, double x) {
    double ticks = round(lq_axis_get_seconds(axis, x) * (double)axis->clock.ticks_per_second);
    LqTick origin = axis->clock.origin;
    if (ticks < 0)
        return -ticks >= (double)origin ? 0 : origin - (LqTick)-ticks;
    return ticks >= (double)(G_MAXUINT64 - origin) ? G_MAXUINT64 : origin + (LqTick)ticks;
}

LqTime lq_axis_get_frame_time(const LqTimeAxis *axis, double x) {
    double earliest = ceil(lq_clock_time_to_frames(&axis->clock, lq_time_from_tick(0)));
    double frame = MAX(earliest, round(lq_axis_get_seconds(axis, x) * get_rate(&axis->clock)));
    LqTime time;
    if (fabs(frame) < MAX_COUNT && lq_clock_frames_to_time(&axis->clock, (gint64)frame, 1, &time))
        return time;
    return lq_time_from_tick(lq_axis_get_tick(axis, x));
}

LqShotAxis lq_axis_get_shot(const LqTimeAxis *axis, const LqTimeSegment *segment) {
    double speed = (double)segment->speed.num / (double)segment->speed.den;
    LqShotAxis shot = {*axis, segment, lq_time_ceil(segment->scene.start),
                       segment->scene.end.whole};
    shot.axis.clock.origin = segment->source;
    shot.axis.first =
        (axis->first - to_seconds(axis, lq_time_from_tick(segment->film.start))) * speed;
    shot.axis.scale = axis->scale / speed;
    shot.left = lq_axis_get_x(&shot.axis, segment->scene.start);
    shot.right = lq_axis_get_x(&shot.axis, segment->scene.end);
    return shot;
}

gboolean lq_axis_next_shot(const LqTimeAxis *axis, const LqTimeMap *map, LqShotAxis *shot) {
    const LqTimeSegment *next =
        shot->segment
            ? shot->segment + 1
            : lq_time_map_find_end(map, lq_time_from_tick(lq_axis_get_tick(axis, -MARGIN)));
    if (next >
        lq_time_map_find(map, lq_time_from_tick(lq_axis_get_tick(axis, axis->width + MARGIN))))
        return FALSE;
    *shot = lq_axis_get_shot(axis, next);
    return TRUE;
}

static double limit_scale(const LqTimeAxis *axis, double scale) {
    double rate = get_rate(&axis->clock);
    return CLAMP(scale, MAX(axis->width, 1) * rate / MAX_FRAMES_IN_VIEW, MAX_FRAME_WIDTH * rate);
}

void lq_axis_zoom(LqTimeAxis *axis, double x, double factor) {
    double held = lq_axis_get_seconds(axis, x);
    axis->scale = limit_scale(axis, axis->scale * factor);
    axis->first = held - x / axis->scale;
}

void lq_axis_pan(LqTimeAxis *axis, double pixels) {
    axis->first += pixels / axis->scale;
}

void lq_axis_fit(LqTimeAxis *axis, LqRange range) {
    double start = to_seconds(axis, lq_time_from_tick(range.start));
    double length = to_seconds(axis, lq_time_from_tick(range.end)) - start;
    axis->scale = limit_scale(axis, MAX(axis->width - 2 * MARGIN, 1) / MAX(length, 1e-9));
    axis->first = start - MARGIN / axis->scale;
}

/* In frames: a part of a second where there is one, and then seconds, minutes and hours. */
static gint64 choose_frame_step(double least, gint64 second) {
    for (gint64 step = 1; step < second && step <= 120; step++)
        if (second % step == 0 && (double)step >= least)
            return step;
    static const gint64 seconds[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800};
    for (guint i = 0; i < G_N_ELEMENTS(seconds); i++)
        if ((double)(seconds[i] * second) >= least)
            return seconds[i] * second;
    return (gint64)lq_round_step_up(MAX(least / (double)(3600 * second), 1)) * 3600 * second;
}

static gint64 count_parts(gint64 label_step, double label_gap) {
    static const gint64 choices[] = {12, 10, 8, 6, 5, 4, 3, 2};
    for (guint i = 0; i < G_N_ELEMENTS(choices); i++)
        if (label_step % choices[i] == 0 && label_gap / (double)choices[i] >= MIN_MARK_GAP)
            return choices[i];
    return 1;
}

LqRulerMarks lq_axis_get_marks(const LqTimeAxis *axis, LqTimeFormat format) {
    LqRulerMarks marks = {.counter = axis->clock};
    if (format == LQ_TIME_SECONDS)
        marks.counter.rate = (LqRatio){1000, 1};
    double rate = get_rate(&marks.counter);
    double least = (format >= LQ_TIME_TIMECODE ? 104 : 64) / axis->scale * rate;
    least = CLAMP(least, 1, MAX_COUNT);
    gint64 label_step = format == LQ_TIME_SECONDS
                            ? (gint64)lq_round_step_up(least)
                            : choose_frame_step(least, llround(CLAMP(rate, 1, 1e6)));
    marks.labelled = count_parts(label_step, (double)label_step / rate * axis->scale);
    marks.units = label_step / marks.labelled;
    marks.step = (double)marks.units / rate;
    double limit = MAX_COUNT / (double)marks.units;
    double first = floor(axis->first / marks.step) - (double)marks.labelled;
    double last = ceil(lq_axis_get_seconds(axis, axis->width) / marks.step);
    marks.first = (gint64)CLAMP(first, -limit, limit);
    marks.last = (gint64)CLAMP(last, -limit, limit);
    return marks;
}

double lq_ruler_marks_get_x(const LqRulerMarks *marks, const LqTimeAxis *axis, gint64 mark) {
    return ((double)mark * marks->step - axis->first) * axis->scale;
}

gboolean lq_ruler_marks_get_time(const LqRulerMarks *marks, gint64 mark, LqTime *out) {
    return lq_clock_frames_to_time(&marks->counter, mark * marks->units, 1, out);
}
