#include "edit/retime.h"

#include "edit/clips.h"
#include "edit/draft.h"
#include "edit/edit-list.h"
#include "edit/film-parts.h"
#include "edit/keys.h"
#include "edit/rails.h"
#include "edit/timebase.h"

#include <glib/gi18n-lib.h>

/* Its times are in the timebase that the command began with. */
typedef struct {
    const LqTimedSelection *selection;
    LqTime from, to;
    LqRatio stretch;
    const LqClock *frames;         /* if given, times go to its nearest frame instead */
    LqTimeMap *before, *after;     /* the cuts have rolled in between */
    guint64 rolled_factor, factor; /* the timebase of `after`, and of the result, over the first */
    gboolean changes_shots;
} Warp;

static void clear_warp(Warp *warp) {
    g_free(warp->before);
    g_free(warp->after);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Warp, clear_warp)

gboolean lq_timed_selection_get_span(const LqSequence *sequence, const LqTimedSelection *selection,
                                     LqTimeSpan *out) {
    g_autofree LqTimeMap *map = lq_time_map_new(sequence);
    *out = LQ_TIME_SPAN_EMPTY;
    LQ_EACH (key, selection->keys)
        lq_time_span_include(
            out, lq_time_map_to_film(map, lq_time_from_tick(key->tick), selection->near));
    LQ_EACH (item, selection->parts) {
        const void *part = lq_item_find(sequence, *item);
        LqRange range = part ? lq_part_get_span(item->kind, part) : (LqRange){0};
        for (guint i = 0; part && i < 2; i++) {
            LqTime edge = lq_time_from_tick(i == 0 ? range.start : range.end);
            lq_time_span_include(out, lq_part_is_film_time(item->kind, part)
                                          ? edge
                                          : lq_time_map_to_film(map, edge, selection->near));
        }
    }
    return lq_time_compare(out->start, out->end) <= 0;
}

static gboolean move_film_time(const Warp *warp, LqTime *time) {
    if (!warp->frames)
        return lq_time_map(*time, warp->from, warp->to, warp->stretch, time);
    double frame = lq_clock_time_to_frames(warp->frames, *time);
    return fabs(frame) <= (double)LQ_MAX_EXACT_TICK &&
           lq_clock_frames_to_time(warp->frames, llround(frame), 1, time);
}

/* `*scene` comes back in the first timebase too. What lands on a cut stays with its own shot, if
 * that is one of the two. */
static gboolean move_scene_time(const Warp *warp, LqTime *scene) {
    const LqTimeSegment *own = lq_time_map_find_scene(warp->before, *scene, warp->selection->near);
    LqTime film = lq_time_segment_to_film(own, *scene);
    LqRatio finer = {warp->rolled_factor, 1};
    LqTime rolled;
    if (!move_film_time(warp, &film) || !lq_time_scale(film, finer, &rolled))
        return FALSE;
    const LqTimeSegment *ending = lq_time_map_find_end(warp->after, rolled);
    const LqTimeSegment *under =
        ending->jumps == own->jumps ? ending : lq_time_map_find(warp->after, rolled);
    if (under->jumps == own->jumps || warp->changes_shots)
        return lq_time_scale(lq_time_segment_to_scene(under, rolled), lq_ratio_invert(finer),
                             scene);
    return lq_time_map(film, lq_time_from_tick(own->film.start), lq_time_from_tick(own->source),
                       own->speed, scene);
}

/* Of a tick in the result's timebase. */
static gboolean move_tick(const Warp *warp, gboolean is_film_time, LqTick *tick) {
    LqTime time;
    if (!lq_time_scale(lq_time_from_tick(*tick), (LqRatio){1, warp->factor}, &time) ||
        !(is_film_time ? move_film_time : move_scene_time)(warp, &time) ||
        !lq_time_scale(time, (LqRatio){warp->factor, 1}, &time))
        return FALSE;
    *tick = lq_time_round(time);
    return TRUE;
}

static gboolean move_key_tick(LqTick *tick, gconstpointer warp) {
    return move_tick(warp, FALSE, tick);
}

static LqTick move_film_tick(LqTick tick, gboolean is_end, gpointer warp) {
    return move_tick(warp, TRUE, &tick) ? tick : 0;
}

/* Cuts */

static gboolean is_selected_edge(const Warp *warp, const LqSequence *sequence, LqTime time) {
    LQ_EACH (item, warp->selection->parts) {
        const LqCut *cut = item->kind == LQ_PART_CUT ? lq_item_find(sequence, *item) : NULL;
        if (cut && time.whole != sequence->range.start &&
            (cut->range.start == time.whole || cut->range.end == time.whole))
            return TRUE;
    }
    return FALSE;
}

/* To a tick, as keys go, so that a key on a cut stays on it. */
static LqTime roll_edge(const Warp *warp, LqEditList *list, LqTime edge) {
    if (!is_selected_edge(warp, list->sequence, edge))
        return edge;
    list->has_overflowed |= !move_film_time(warp, &edge);
    return warp->stretch.num == warp->stretch.den || lq_time_compare(edge, warp->to) == 0
               ? edge
               : lq_time_from_tick(lq_time_round(edge));
}

static LqSequence *roll_cuts(const Warp *warp, const LqSequence *sequence, LqProblems *problems) {
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    gboolean has_rolled = FALSE;
    LQ_EACH_IN_ARRAY (LqListedShot, shot, list.shots) {
        gboolean starts = is_selected_edge(warp, sequence, shot->start),
                 ends = is_selected_edge(warp, sequence, shot->end);
        if (starts && ends)
            list.has_overflowed |=
                !lq_time_scale(shot->blend, warp->stretch, &shot->blend) ||
                !lq_time_scale(shot->blend_head, warp->stretch, &shot->blend_head);
        lq_edit_list_trim_start(&list, shot, roll_edge(warp, &list, shot->start));
        shot->end = roll_edge(warp, &list, shot->end);
        if (lq_time_compare(shot->start, shot->end) >= 0)
            return lq_edit_refuse(
                problems, LQ_PROBLEM_BAD_VALUE, shot->cut.id, _("Choose another time"),
                _("The %s “%s” would end before it starts"), lq_part_get_noun(LQ_PART_CUT),
                lq_name_part(problems, LQ_PART_CUT, shot->cut.id));
        has_rolled |= starts || ends;
    }
    list.end = roll_edge(warp, &list, list.end);
    return has_rolled ? lq_edit_list_write(&list, problems) : lq_sequence_ref(sequence);
}

/* Other parts */

static LqSequence *move_film_part(const Warp *warp, const LqSequence *sequence, LqItem item,
                                  LqTick start, LqProblems *problems) {
    return move_tick(warp, TRUE, &start)
               ? lq_edit_warp_film_part(sequence, item, move_film_tick, (gpointer)warp)
               : lq_edit_refuse_time(problems);
}

static LqSequence *move_part(const Warp *warp, const LqSequence *sequence, LqItem item,
                             LqProblems *problems) {
    const LqSpanLayout *span = &lq_part_types[item.kind].span;
    LqItemDraft draft;
    if (!lq_item_copy(sequence, item, &draft, problems))
        return NULL;
    if (lq_part_is_film_time(item.kind, &draft))
        return move_film_part(warp, sequence, item, lq_part_get_span(item.kind, &draft).start,
                              problems);
    LqRange range = lq_part_get_span(item.kind, &draft);
    LqTick length = range.end - range.start;
    if (!move_tick(warp, FALSE, &range.start) || !move_tick(warp, FALSE, &range.end))
        return lq_edit_refuse_time(problems);
    if (length > 0 && range.start >= range.end)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, item.id, _("Choose another time"),
                              _("The %s “%s” would end before it starts"),
                              lq_part_get_noun(item.kind),
                              lq_name_part(problems, item.kind, item.id));
    lq_part_set_edge(item.kind, &draft, LQ_EDGE_START, range.start);
    if (length > 0)
        lq_part_set_edge(item.kind, &draft, LQ_EDGE_END, range.end);
    LqRatio *speed = span->speed && length > 0 ? G_STRUCT_MEMBER_P(&draft, span->speed) : NULL;
    if (speed && !lq_ratio_multiply(*speed, lq_ratio_new(length, range.end - range.start), speed))
        return lq_edit_refuse_time(problems);
    return lq_edit_put_item(sequence, item, &draft, problems);
}

/* So that `time`, which is in the first timebase, falls on a tick wherever it lands. */
static void fit(Warp *warp, const LqSequence *sequence, LqTime scene) {
    if (move_scene_time(warp, &scene))
        warp->factor = lq_timebase_fit(sequence, warp->factor, scene);
}

static LqSequence *apply(Warp *warp, const LqSequence *sequence, GArray *placed,
                         LqProblems *problems) {
    const LqTimedSelection *selection = warp->selection;
    g_autoptr(LqSequence) result = roll_cuts(warp, sequence, problems);
    if (!result)
        return NULL;
    warp->before = lq_time_map_new(sequence);
    warp->after = lq_time_map_new(result);
    warp->factor = warp->rolled_factor = result->ticks_per_second / sequence->ticks_per_second;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(LqKeyRef));
    g_array_append_vals(keys, selection->keys.items, selection->keys.count);
    LQ_EACH (item, selection->parts)
        if (item->kind == LQ_PART_RAIL && lq_item_find(sequence, *item))
            lq_rail_list_keys(sequence, lq_item_find(sequence, *item), keys);
    if (warp->frames)
        LQ_EACH (key, selection->keys)
            fit(warp, sequence, lq_time_from_tick(key->tick));
    else
        fit(warp, sequence, lq_time_map_end_to_scene(warp->before, warp->from));
    if (!lq_edit_refine_timebase(&result, warp->factor / warp->rolled_factor, problems) ||
        !lq_edit_advance(
            &result, lq_edit_warp_keys(
                         result, (LqKeyRefs){(const LqKeyRef *)keys->data, keys->len}, warp->factor,
                         &(LqKeyWarp){move_key_tick, warp, warp->stretch}, placed, problems)))
        return NULL;
    LQ_EACH (item, selection->parts)
        if (item->kind != LQ_PART_CUT &&
            !lq_edit_advance(&result, move_part(warp, result, *item, problems)))
            return NULL;
    /* Only now, since clips that move together may pass over each other on the way. */
    LQ_EACH (item, selection->parts)
        if (item->kind == LQ_PART_CLIP)
            lq_edit_advance(&result, lq_edit_unnest_clip(result, item->id));
    return g_steal_pointer(&result);
}

static LqTime get_gap(LqTime a, LqTime b) {
    LqTime gap = lq_time_from_tick(0);
    if (!lq_time_subtract(a, b, &gap))
        lq_time_subtract(b, a, &gap);
    return gap;
}

LqSequence *lq_edit_retime_selection(const LqSequence *sequence, const LqTimedSelection *selection,
                                     const LqTime *pivot, LqTime from, LqTime to, GArray *placed,
                                     LqProblems *problems) {
    g_auto(Warp) warp = {selection, from, to, LQ_RATIO_ONE};
    LqTimeSpan span;
    warp.changes_shots = !selection->keeps_shots &&
                         lq_timed_selection_get_span(sequence, selection, &span) &&
                         lq_time_compare(span.start, span.end) == 0;
    if (pivot && lq_time_compare(from, *pivot) * lq_time_compare(to, *pivot) <= 0)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL,
                              _("Keep the last key after the first"),
                              _("Keys cannot be scaled to nothing, or reversed"));
    if (pivot && !lq_time_divide(get_gap(to, *pivot), get_gap(from, *pivot), &warp.stretch))
        return lq_edit_refuse_time(problems);
    return apply(&warp, sequence, placed, problems);
}

LqSequence *lq_edit_snap_keys(const LqSequence *sequence, const LqTimedSelection *selection,
                              GArray *placed, LqProblems *problems) {
    LqClock clock = lq_sequence_get_clock(sequence);
    g_auto(Warp) warp = {&(LqTimedSelection){selection->keys, .near = selection->near},
                         .stretch = LQ_RATIO_ONE, &clock};
    return apply(&warp, sequence, placed, problems);
}
