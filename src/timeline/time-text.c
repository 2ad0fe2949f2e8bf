#include "time-text.h"

#include "base/error.h"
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
                           : lq_clock_measure(clock, time));
    if (format != LQ_TIME_FRAMES)
        g_strlcat(shown.text, format == LQ_TIME_SECONDS ? " s" : " f", sizeof shown.text);
    return shown;
}

static gboolean refuse_distant(const char *text, GError **error) {
    return lq_fail(error, LQ_ERROR_INVALID, _("“%s” is before the first tick, or after the last"),
                   text);
}

gboolean lq_time_read(const LqClock *clock, const char *text, LqTimeFormat format, LqTime *out,
                      GError **error) {
    g_autoptr(GString) typed = g_string_new(text);
    g_string_replace(typed, "−", "-", 0);
    g_string_replace(typed, ",", ".", 0);
    char *number = g_strstrip(typed->str);
    guint64 frame;
    char *last_colon = strrchr(number, ':');
    if (format == LQ_TIME_DROP_FRAME && lq_rate_can_drop_frames(clock->rate) && last_colon &&
        !strchr(number, ';'))
        *last_colon = ';';
    if (strpbrk(number, ":;"))
        return lq_timecode_parse(number, clock->rate, &frame, error) &&
               (lq_clock_get_time(clock, frame, out) || refuse_distant(text, error));

    LqClock counter = *clock;
    gboolean has_unit = g_str_has_suffix(number, "s") || g_str_has_suffix(number, "f");
    if (has_unit ? g_str_has_suffix(number, "s") : format == LQ_TIME_SECONDS)
        counter.rate = (LqRatio){1, 1};
    if (has_unit)
        number[strlen(number) - 1] = '\0';
    gboolean is_negative = *number == '-';
    LqRatio count;
    if (!lq_ratio_parse(g_strstrip(number + is_negative), &count) || count.num > G_MAXINT64)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("“%s” is not a time. Type one such as 48, 2.5 s or 00:00:02:00"), text);
    gint64 steps = is_negative ? -(gint64)count.num : (gint64)count.num;
    return lq_clock_locate(&counter, steps, count.den, out) || refuse_distant(text, error);
}
