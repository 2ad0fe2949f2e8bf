#include "edit/timebase.h"

#include "edit/draft.h"

typedef struct {
    enum { MULTIPLY, FIND_DIVISOR, DIVIDE } step;
    guint64 factor;
    gboolean overflowed;
    LqScratch *scratch;
} Scaling;

static void scale_tick(Scaling *scaling, LqTick *tick) {
    if (scaling->step == MULTIPLY)
        scaling->overflowed |= !g_uint64_checked_mul(tick, *tick, scaling->factor);
    else if (scaling->step == FIND_DIVISOR)
        scaling->factor /= lq_ratio_new(*tick, scaling->factor).den;
    else
        *tick /= scaling->factor;
}

static void scale_range(Scaling *scaling, LqRange *range) {
    scale_tick(scaling, &range->start);
    scale_tick(scaling, &range->end);
}

static void scale_keys(Scaling *scaling, LqKeys *keys) {
    LqKey *copy = LQ_SCRATCH_COPY(scaling->scratch, *keys, 0);
    for (guint i = 0; i < keys->count; i++)
        scale_tick(scaling, &copy[i].tick);
    keys->items = copy;
}

static void scale_track(Scaling *scaling, LqTrack *track) {
    scale_keys(scaling, &track->keys);
    if (track->aim) {
        LqAim *aim = lq_scratch_copy(scaling->scratch, track->aim, sizeof *aim, 1, 0);
        scale_keys(scaling, &aim->roll_keys);
        track->aim = aim;
    }
}

static void scale_gameplay_blend(Scaling *scaling, LqGameplayBlend *blend) {
    scale_range(scaling, &blend->blend_in);
    scale_range(scaling, &blend->blend_out);
    LqControlState *states = LQ_SCRATCH_COPY(scaling->scratch, blend->control_states, 0);
    for (guint i = 0; i < blend->control_states.count; i++)
        scale_range(scaling, &states[i].range);
    blend->control_states.items = states;
}

static void scale_part(Scaling *scaling, LqPartKind part, void *draft) {
    switch (part) {
    case LQ_PART_TRACK:
        scale_track(scaling, draft);
        break;
    case LQ_PART_CUT:
        scale_range(scaling, &((LqCut *)draft)->range);
        scale_tick(scaling, &((LqCut *)draft)->blend);
        break;
    case LQ_PART_RAIL:
        scale_range(scaling, &((LqRail *)draft)->range);
        scale_keys(scaling, &((LqRail *)draft)->distance_keys);
        scale_keys(scaling, &((LqRail *)draft)->roll_keys);
        break;
    case LQ_PART_INSTANCE:
        scale_tick(scaling, &((LqInstance *)draft)->start);
        scale_tick(scaling, &((LqInstance *)draft)->duration);
        break;
    case LQ_PART_GAMEPLAY_BLEND:
        scale_gameplay_blend(scaling, draft);
        break;
    case LQ_PART_MARKER:
        scale_tick(scaling, &((LqMarker *)draft)->tick);
        break;
    case LQ_PART_PROVENANCE:
        scale_range(scaling, &((LqProvenance *)draft)->range);
        break;
    case LQ_PART_BINDING:
    case LQ_PART_PATH:
    case LQ_PART_COUNT:
        break;
    }
}

static LqSequence *scale_parts(Scaling *scaling, const LqSequence *sequence, LqPartKind part) {
    const LqForm *form = lq_part_get_form(part);
    LqParts parts = lq_sequence_get_parts(sequence, part);
    const void **scaled = LQ_SCRATCH_COPY(scaling->scratch, parts, 0);
    for (guint i = 0; i < parts.count; i++) {
        void *draft = lq_scratch_copy(scaling->scratch, parts.items[i], form->size, 1, 0);
        scale_part(scaling, part, draft);
        scaled[i] = lq_record_new(form, draft);
    }
    LqSequence *result = lq_sequence_with_parts(sequence, part, (LqParts){scaled, parts.count});
    for (guint i = 0; i < parts.count; i++)
        lq_record_unref(form, scaled[i]);
    return result;
}

static LqSequence *scale_sequence(Scaling *scaling, const LqSequence *sequence) {
    if (scaling->factor == 1)
        return lq_sequence_ref(sequence);
    g_autoptr(LqScratch) scratch = scaling->scratch = lq_scratch_new();
    LqSequence draft = *sequence;
    scale_tick(scaling, &draft.ticks_per_second);
    scale_range(scaling, &draft.range);
    LqSequence *result = lq_sequence_new(&draft);
    for (LqPartKind part = 0; part < LQ_PART_COUNT; part++)
        lq_edit_advance(&result, scale_parts(scaling, result, part));
    return result;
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
    if (frames >= 0)
        return lq_time_add_ticks(offset, clock->origin, out);
    if (lq_time_compare(offset, lq_time_from_tick(clock->origin)) > 0)
        return FALSE;
    *out = offset.num == 0
               ? lq_time_from_tick(clock->origin - offset.whole)
               : (LqTime){clock->origin - offset.whole - 1, offset.den - offset.num, offset.den};
    return TRUE;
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

gboolean lq_tick_shift(LqTick tick, LqTick from, LqTick to, LqTick *out) {
    if (to >= from)
        return g_uint64_checked_add(out, tick, to - from);
    *out = tick - (from - to);
    return tick >= from - to;
}

LqSequence *lq_edit_refuse_time(LqProblems *problems) {
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL, _("Choose another time"),
                          _("That would lie before the first tick, or after the last"));
}
