#include "time/frame-time.h"

#include "base/error.h"
#include "math/uint128.h"

gboolean lq_clock_get_period(const LqClock *clock, LqRatio *out) {
    return clock->rate.num != 0 && clock->ticks_per_second != 0 &&
           lq_ratio_multiply((LqRatio){clock->ticks_per_second, 1},
                             (LqRatio){clock->rate.den, clock->rate.num}, out);
}

gboolean lq_clock_get_time(const LqClock *clock, guint64 frame, LqTime *out) {
    LqRatio period;
    LqTime elapsed;
    return lq_clock_get_period(clock, &period) &&
           lq_time_scale(lq_time_from_tick(frame), period, &elapsed) &&
           lq_time_add_ticks(elapsed, clock->origin, out);
}

/* (time - origin) / period, rounded down, and whether that rounded. */
static gboolean divide(const LqClock *clock, LqTime time, LqUint128 *frames, gboolean *is_between) {
    LqRatio period;
    if (!lq_clock_get_period(clock, &period))
        return FALSE;
    if (time.whole < clock->origin)
        time = lq_time_from_tick(clock->origin);
    LqUint128 fraction = (LqUint128)time.num * period.den;
    LqUint128 scaled = (LqUint128)(time.whole - clock->origin) * period.den + fraction / time.den;
    *frames = scaled / period.num;
    *is_between = scaled % period.num != 0 || fraction % time.den != 0;
    return TRUE;
}

gboolean lq_clock_find_frame(const LqClock *clock, LqTime time, guint64 *out) {
    LqUint128 frames;
    gboolean is_between;
    if (!divide(clock, time, &frames, &is_between) || frames > G_MAXUINT64)
        return FALSE;
    *out = (guint64)frames;
    return TRUE;
}

gboolean lq_clock_count_frames_before(const LqClock *clock, LqTime time, guint64 *out) {
    LqUint128 frames;
    gboolean is_between;
    if (!divide(clock, time, &frames, &is_between) || frames + (guint)is_between > G_MAXUINT64)
        return FALSE;
    *out = (guint64)frames + (guint)is_between;
    return TRUE;
}

/* How many whole numbers `text` holds between `separators`; 0 if it holds anything else. */
static guint split_numbers(const char *text, const char *separators, guint64 *numbers, guint most) {
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    guint count = g_strv_length(parts);
    for (guint i = 0; i < count; i++)
        if (i >= most || !g_ascii_string_to_unsigned(g_strstrip(parts[i]), 10, 0, G_MAXUINT64,
                                                     &numbers[i], NULL))
            return 0;
    return count;
}

gboolean lq_frame_range_parse(const char *text, LqFrameRange *out, GError **error) {
    guint64 numbers[3] = {0, 0, 1};
    if (split_numbers(text, ":", numbers, 3) < 2)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("\"%s\" is not a range of frames. Write FIRST:END or FIRST:END:STEP in "
                         "whole numbers, such as 0:96"),
                       text);
    if (numbers[0] >= numbers[1])
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The range \"%s\" holds no frames: END is not included, so it must be "
                         "above FIRST"),
                       text);
    if (numbers[2] == 0)
        return lq_fail(error, LQ_ERROR_INVALID, _("The step of \"%s\" must be 1 or more"), text);
    *out = (LqFrameRange){numbers[0], numbers[1], numbers[2]};
    return TRUE;
}

guint64 lq_frame_range_count(LqFrameRange frames) {
    if (frames.first >= frames.end || frames.step == 0)
        return 0;
    return (frames.end - frames.first - 1) / frames.step + 1;
}

guint64 lq_frame_range_get_last(LqFrameRange frames) {
    return frames.first + (lq_frame_range_count(frames) - 1) * frames.step;
}

gboolean lq_rate_can_drop_frames(LqRatio rate) {
    return rate.den == 1001 && rate.num % 30000 == 0;
}

/* A timecode's second has a whole number of labels: 30 at 29.97. */
static guint64 count_labels(LqRatio rate) {
    return MAX(1, rate.num / rate.den + (rate.num % rate.den != 0));
}

/* Drop-frame skips this many labels as each minute starts, but for every tenth. */
static guint64 count_dropped(LqRatio rate, gboolean drop) {
    return drop && lq_rate_can_drop_frames(rate) ? count_labels(rate) / 15 : 0;
}

LqShortText lq_timecode_format(guint64 frame, LqRatio rate, gboolean drop) {
    LqUint128 labels = count_labels(rate), dropped = count_dropped(rate, drop);
    LqUint128 minute = labels * 60 - dropped, ten_minutes = minute * 10 + dropped;
    LqUint128 within = frame % ten_minutes;
    LqUint128 skips =
        frame / ten_minutes * 9 + (within > dropped ? (within - dropped) / minute : 0);
    LqUint128 label = frame + skips * dropped;
    guint64 seconds = (guint64)(label / labels);
    LqShortText out;
    g_snprintf(out.text, sizeof out.text, "%02" PRIu64 ":%02" PRIu64 ":%02" PRIu64 "%c%02" PRIu64,
               seconds / 3600, seconds / 60 % 60, seconds % 60, dropped ? ';' : ':',
               (guint64)(label % labels));
    return out;
}

gboolean lq_timecode_parse(const char *text, LqRatio rate, guint64 *out, GError **error) {
    guint64 part[4], labels = count_labels(rate);
    gboolean drop = strchr(text, ';') != NULL;
    if (split_numbers(text, ":;", part, 4) != 4 || part[0] > G_MAXUINT32 || part[1] >= 60 ||
        part[2] >= 60 || part[3] >= labels)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("\"%s\" is not a timecode. Write HH:MM:SS:FF, with FF below %" PRIu64),
                       text, labels);
    if (drop && !lq_rate_can_drop_frames(rate))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("\"%s\" is drop-frame timecode, which the rate %s does not have"), text,
                       lq_ratio_show(rate).text);
    guint64 dropped = count_dropped(rate, drop), minutes = part[0] * 60 + part[1];
    if (part[2] == 0 && part[3] < dropped && minutes % 10 != 0)
        return lq_fail(
            error, LQ_ERROR_INVALID,
            _("Drop-frame timecode skips \"%s\": that minute starts at frame %02" PRIu64), text,
            dropped);
    LqUint128 frame = (LqUint128)(minutes * 60 + part[2]) * labels + part[3] -
                      (LqUint128)dropped * (minutes - minutes / 10);
    if (frame > G_MAXUINT64)
        return lq_fail(error, LQ_ERROR_INVALID, _("\"%s\" is past the last frame number"), text);
    *out = (guint64)frame;
    return TRUE;
}
