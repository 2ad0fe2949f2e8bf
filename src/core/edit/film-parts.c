#include "edit/film-parts.h"

#include "edit/draft.h"
#include "edit/shots.h"

typedef struct {
    LqTickFunc warp;
    gpointer data;
} Warp;

const LqCut *lq_film_part_find_shot(const LqSequence *sequence, LqPartKind kind, const void *part) {
    if (kind == LQ_PART_CUT || !lq_part_types[kind].span.is_film_time)
        return NULL;
    LqRange span = lq_part_get_span(kind, part);
    const LqCut *cut = lq_sequence_find_cut_at(sequence, lq_time_from_tick(span.start));
    return cut && span.end <= cut->range.end ? cut : NULL;
}

static gboolean warp_member(const LqForm *form, void *place, gpointer data) {
    const Warp *warp = data;
    guint ticks = form == &lq_form_range ? 2 : form == &lq_form_tick ? 1 : 0;
    for (LqTick *tick = place; tick < (LqTick *)place + ticks; tick++)
        *tick = warp->warp(*tick, FALSE, warp->data);
    return ticks > 0;
}

/* Each of its ticks is a time, those of its control states too. */
static LqSequence *warp_gameplay_blend(const LqSequence *sequence, const LqGameplayBlend *blend,
                                       Warp warp) {
    const LqForm *form = lq_part_get_form(LQ_PART_GAMEPLAY_BLEND);
    LqGameplayBlend *warped = lq_record_new(form, blend);
    lq_form_visit(form, warped, FALSE, warp_member, &warp);
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    LqControlState *states = LQ_SCRATCH_COPY(scratch, warped->control_states, 0);
    LqGameplayBlend draft = *warped;
    draft.control_states.items = states;
    draft.control_states.count = 0;
    LQ_EACH (state, warped->control_states)
        if (state->range.start < state->range.end)
            states[draft.control_states.count++] = *state;
    LqSequence *result =
        lq_sequence_replace(sequence, LQ_PART_GAMEPLAY_BLEND, blend->id,
                            draft.blend_in.start < draft.blend_out.end ? &draft : NULL);
    lq_record_unref(form, warped);
    return result;
}

/* Fades that no longer fit share the title's length, so that it is still shown in full. */
static void end_title(LqTitle *title, LqTick end) {
    LqTick length = end - title->range.start, fades = title->fade_in + title->fade_out;
    title->range.end = end;
    if (fades <= length)
        return;
    title->fade_in =
        MIN((LqTick)llround((double)title->fade_in / (double)fades * (double)length), length);
    title->fade_out = length - title->fade_in;
}

LqSequence *lq_edit_warp_film_part(const LqSequence *sequence, LqItem item, LqTickFunc warp,
                                   gpointer data) {
    const void *part = lq_item_find(sequence, item);
    if (!part)
        return lq_sequence_ref(sequence);
    if (item.kind == LQ_PART_GAMEPLAY_BLEND)
        return warp_gameplay_blend(sequence, part, (Warp){warp, data});
    LqRange old = lq_part_get_span(item.kind, part),
            span = {warp(old.start, FALSE, data), warp(old.end, TRUE, data)};
    if (span.start == old.start && span.end == old.end)
        return lq_sequence_ref(sequence);
    if (old.start < old.end && span.start >= span.end)
        return lq_sequence_without(sequence, item.kind, item.id);
    LqItemDraft draft;
    memcpy(&draft, part, lq_part_get_form(item.kind)->size);
    lq_part_set_edge(item.kind, &draft, LQ_EDGE_START, span.start);
    if (item.kind == LQ_PART_TITLE)
        end_title(&draft.title, span.end);
    return lq_sequence_with(sequence, item.kind, &draft);
}

static gboolean follows_shots(const LqSequence *sequence, LqPartKind kind, const void *part) {
    return kind == LQ_PART_SOUND ? lq_film_part_find_shot(sequence, kind, part) != NULL
                                 : kind != LQ_PART_CUT && lq_part_types[kind].span.is_film_time;
}

LqSequence *lq_edit_ripple_film_parts(const LqSequence *sequence, LqTickFunc warp, gpointer data) {
    LqSequence *result = lq_sequence_ref(sequence);
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++) {
        LqParts parts = lq_sequence_get_parts(sequence, kind);
        LQ_EACH (part, parts)
            if (follows_shots(sequence, kind, *part))
                lq_edit_advance(
                    &result, lq_edit_warp_film_part(result, (LqItem){kind, lq_part_get_id(*part)},
                                                    warp, data));
    }
    return result;
}

LqSequence *lq_edit_trim_shot_sounds(const LqSequence *sequence, LqRange removed) {
    LqSequence *result = lq_sequence_ref(sequence);
    LQ_EACH (each, sequence->sounds) {
        LqSound sound = **each;
        LqRange span = lq_part_get_span(LQ_PART_SOUND, &sound);
        gboolean loses_start = removed.start <= span.start, loses_end = span.end <= removed.end;
        LqTick first = MAX(span.start, removed.start), end = MIN(span.end, removed.end);
        if (first >= end || loses_start == loses_end ||
            !follows_shots(sequence, LQ_PART_SOUND, &sound))
            continue;
        sound.duration -= end - first;
        if (loses_start) {
            sound.start = end;
            sound.source_start += end - first;
        }
        lq_edit_put(&result, LQ_PART_SOUND, &sound);
    }
    return result;
}
