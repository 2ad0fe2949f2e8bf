#include "edit/timebase.h"

#include "edit/draft.h"
#include "model/time-map.h"

/* Keys can then still be two hours apart. */
#define FINEST_TIMEBASE (G_GUINT64_CONSTANT(1) << 40)

typedef struct {
    enum { MULTIPLY, FIND_DIVISOR, DIVIDE } step;
    guint64 factor;
    gboolean overflowed;
} Scaling;

static void scale_tick(Scaling *scaling, LqTick *tick) {
    if (scaling->step == MULTIPLY)
        scaling->overflowed |= !g_uint64_checked_mul(tick, *tick, scaling->factor);
    else if (scaling->step == FIND_DIVISOR)
        scaling->factor /= lq_ratio_new(*tick, scaling->factor).den;
    else
        *tick /= scaling->factor;
}

static gboolean scale_member(const LqForm *form, void *place, gpointer scaling) {
    if (form == &lq_form_range)
        scale_tick(scaling, &((LqRange *)place)->end);
    /* A range and a key both start with a tick, and a key has no other. */
    gboolean has_tick = form == &lq_form_tick || form == &lq_form_range || form == &lq_form_key;
    if (has_tick)
        scale_tick(scaling, place);
    return has_tick;
}

static LqSequence *scale_sequence(Scaling *scaling, const LqSequence *sequence) {
    if (scaling->factor == 1)
        return lq_sequence_ref(sequence);
    LqSequence *result = lq_sequence_new(sequence);
    lq_form_visit(&lq_form_sequence, result, scaling->step != FIND_DIVISOR, scale_member, scaling);
    return result;
}

gboolean lq_edit_refine_timebase(LqSequence **revision, guint64 factor, LqProblems *problems) {
    return factor == 1 ||
           lq_edit_advance(revision, lq_edit_multiply_timebase(*revision, factor, problems));
}

LqSequence *lq_edit_reduce_timebase(const LqSequence *sequence, guint64 factor) {
    Scaling scaling = {FIND_DIVISOR, factor};
    lq_sequence_unref(scale_sequence(&scaling, sequence));
    scaling.step = DIVIDE;
    return scale_sequence(&scaling, sequence);
}

LqSequence *lq_edit_multiply_timebase(const LqSequence *sequence, guint64 factor,
                                      LqProblems *problems) {
    g_return_val_if_fail(factor > 0, NULL);
    Scaling scaling = {MULTIPLY, factor};
    g_autoptr(LqSequence) result = scale_sequence(&scaling, sequence);
    if (scaling.overflowed)
        return lq_edit_refuse(problems, LQ_PROBLEM_LIMIT, NULL,
                              _("Choose a time that falls on a tick"),
                              _("This time falls between ticks, and %" PRIu64
                                " times as many ticks would not fit in 64 bits"),
                              factor);
    return g_steal_pointer(&result);
}

LqSequence *lq_edit_fit_time(const LqSequence *sequence, LqTime time, LqTick *tick,
                             LqProblems *problems) {
    if (!g_uint64_checked_mul(tick, time.whole, time.den) ||
        !g_uint64_checked_add(tick, *tick, time.num))
        return lq_edit_refuse_time(problems);
    return lq_edit_multiply_timebase(sequence, time.den, problems);
}

guint64 lq_timebase_fit(const LqSequence *sequence, guint64 factor, LqTime time) {
    guint64 finer, ticks_per_second;
    return g_uint64_checked_mul(&finer, factor, lq_ratio_new(factor, time.den).den) &&
                   g_uint64_checked_mul(&ticks_per_second, sequence->ticks_per_second, finer) &&
                   ticks_per_second <= FINEST_TIMEBASE
               ? finer
               : factor;
}

LqTime lq_sequence_get_scene_time(const LqSequence *sequence, LqTime film) {
    g_autofree LqTimeMap *map = lq_time_map_new(sequence);
    LqTime scene = lq_time_map_to_scene(map, film);
    return lq_timebase_fit(sequence, film.den, scene) % scene.den == 0
               ? scene
               : lq_time_from_tick(scene.whole);
}

LqTick lq_sequence_round_seconds(const LqSequence *sequence, double seconds) {
    LqClock clock = {0, sequence->ticks_per_second, sequence->rate};
    LqTime length = lq_time_from_tick(1);
    lq_clock_get_time(
        &clock, (guint64)CLAMP(round(seconds * lq_ratio_to_number(clock.rate)), 1, 1e15), &length);
    return lq_time_ceil(length);
}

double lq_clock_time_to_frames(const LqClock *clock, LqTime time) {
    return lq_time_since(time, clock->origin) * (double)clock->rate.num /
           ((double)clock->ticks_per_second * (double)clock->rate.den);
}

gboolean lq_clock_frames_to_time(const LqClock *clock, gint64 frames, guint64 parts, LqTime *out) {
    LqRatio step;
    LqTime offset;
    guint64 count = frames < 0 ? -(guint64)frames : (guint64)frames;
    if (!lq_clock_get_period(clock, &step) ||
        !lq_ratio_multiply(step, lq_ratio_new(1, parts), &step) ||
        !lq_time_scale(lq_time_from_tick(count), step, &offset))
        return FALSE;
    return frames >= 0 ? lq_time_add_ticks(offset, clock->origin, out)
                       : lq_time_subtract(lq_time_from_tick(clock->origin), offset, out);
}

static gboolean refuse_distant(const char *text, GError **error) {
    return lq_fail(error, LQ_ERROR_INVALID, _("“%s” is before the first tick, or after the last"),
                   text);
}

gboolean lq_clock_parse_time(const LqClock *clock, const char *text, gboolean counts_seconds,
                             LqTime *out, GError **error) {
    g_autoptr(GString) typed = g_string_new(text);
    g_string_replace(typed, "−", "-", 0);
    g_string_replace(typed, ",", ".", 0);
    char *number = g_strstrip(typed->str);
    guint64 frame;
    if (strpbrk(number, ":;"))
        return lq_timecode_parse(number, clock->rate, &frame, error) &&
               (lq_clock_get_time(clock, frame, out) || refuse_distant(text, error));

    LqClock counter = *clock;
    gboolean has_unit = g_str_has_suffix(number, "s") || g_str_has_suffix(number, "f");
    if (has_unit ? g_str_has_suffix(number, "s") : counts_seconds)
        counter.rate = (LqRatio){1, 1};
    if (has_unit)
        number[strlen(number) - 1] = '\0';
    gboolean is_negative = *number == '-';
    LqRatio count;
    if (!lq_ratio_parse(g_strstrip(number + is_negative), &count) || count.num > G_MAXINT64)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("“%s” is not a time. Type one such as 48, 2.5 s or 00:00:02:00"), text);
    gint64 steps = is_negative ? -(gint64)count.num : (gint64)count.num;
    return lq_clock_frames_to_time(&counter, steps, count.den, out) || refuse_distant(text, error);
}

gboolean lq_clock_add_frames(const LqClock *clock, LqTime time, gint64 frames, LqTime *out) {
    LqClock from_zero = {0, clock->ticks_per_second, clock->rate};
    LqTime length;
    return lq_clock_get_time(&from_zero, (guint64)ABS(frames), &length) &&
           (frames < 0 ? lq_time_subtract : lq_time_add)(time, length, out);
}

gboolean lq_clock_parse_frames(const LqClock *clock, const char *text, gboolean counts_seconds,
                               gint64 *out, GError **error) {
    LqClock from_zero = {0, clock->ticks_per_second, clock->rate};
    text += strspn(text, " \t+");
    gsize sign = *text == '-' ? 1 : g_str_has_prefix(text, "−") ? strlen("−") : 0;
    LqTime length = lq_time_from_tick(0);
    if (!lq_clock_parse_time(&from_zero, text + sign, counts_seconds, &length, error))
        return FALSE;
    double frames = round(lq_clock_time_to_frames(&from_zero, length));
    if (frames > (double)LQ_MAX_EXACT_TICK)
        return refuse_distant(text, error);
    *out = sign ? -(gint64)frames : (gint64)frames;
    return TRUE;
}

gboolean lq_tick_shift(LqTick tick, LqTick from, LqTick to, LqTick *out) {
    if (to >= from)
        return g_uint64_checked_add(out, tick, to - from);
    *out = tick - (from - to);
    return tick >= from - to;
}

LqSequence *lq_edit_refuse_time(LqProblems *problems) {
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL, _("Choose another time"),
                          _("The new time would lie before the first tick, or after the last"));
}
