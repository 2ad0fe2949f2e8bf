#include "time-text.h"

#include "edit/timebase.h"
#include "number-text.h"

static gboolean find_exact_frame(const LqClock *clock, LqTime time, guint64 *frame) {
    LqTime on_grid;
    return lq_clock_find_frame(clock, time, frame) && lq_clock_get_time(clock, *frame, &on_grid) &&
           lq_time_compare(on_grid, time) == 0;
}

LqShortText lq_time_show(const LqClock *clock, LqTime time, LqTimeFormat format) {
    guint64 frame;
    if (format >= LQ_TIME_TIMECODE && find_exact_frame(clock, time, &frame))
        return lq_timecode_format(frame, clock->rate, format == LQ_TIME_DROP_FRAME);
    LqShortText shown =
        lq_number_show(format == LQ_TIME_SECONDS
                           ? lq_time_since(time, clock->origin) / (double)clock->ticks_per_second
                           : lq_clock_time_to_frames(clock, time));
    if (format != LQ_TIME_FRAMES)
        g_strlcat(shown.text, format == LQ_TIME_SECONDS ? " s" : " f", sizeof shown.text);
    return shown;
}

gboolean lq_time_read(const LqClock *clock, const char *text, LqTimeFormat format, LqTime *out,
                      GError **error) {
    g_autofree char *typed = g_strdup(text);
    char *last_colon = strrchr(typed, ':');
    if (format == LQ_TIME_DROP_FRAME && lq_rate_can_drop_frames(clock->rate) && last_colon &&
        !strchr(typed, ';'))
        *last_colon = ';';
    return lq_clock_parse_time(clock, typed, format == LQ_TIME_SECONDS, out, error);
}

LqShortText lq_speed_show(LqRatio speed) {
    double percent = 100 * (double)speed.num / (double)speed.den;
    LqShortText shown = lq_number_show(percent < 1 ? percent : round(percent * 10) / 10);
    g_strlcat(shown.text, "%", sizeof shown.text);
    return shown;
}
