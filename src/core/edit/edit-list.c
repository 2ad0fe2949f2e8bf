#include "edit/edit-list.h"

#include "edit/draft.h"
#include "edit/film-parts.h"
#include "edit/timebase.h"
#include "model/part-list.h"
#include "model/part.h"

#include <glib/gi18n-lib.h>

static int compare_starts(gconstpointer a, gconstpointer b) {
    return lq_time_compare(((const LqListedShot *)a)->start, ((const LqListedShot *)b)->start);
}

LqEditList lq_edit_list_read(const LqSequence *sequence) {
    LqTime end = lq_time_from_tick(sequence->range.end);
    LqEditList list = {sequence,
                       lq_sequence_get_clock(sequence),
                       g_array_new(FALSE, FALSE, sizeof(LqListedShot)),
                       end,
                       {end, end, end}};
    LQ_EACH (each, sequence->cuts) {
        const LqCut *cut = *each;
        LqListedShot shot = {*cut,
                             lq_time_from_tick(cut->range.start),
                             lq_time_from_tick(cut->range.end),
                             lq_time_from_tick(lq_cut_get_source_start(cut)),
                             lq_cut_get_speed(cut),
                             lq_time_from_tick(cut->blend + cut->blend_tail),
                             lq_time_from_tick(cut->blend_head),
                             lq_time_from_tick(cut->fade_in),
                             lq_time_from_tick(cut->fade_out),
                             cut->from_camera || cut->from_subsequence};
        g_array_append_val(list.shots, shot);
    }
    g_array_sort(list.shots, compare_starts);
    for (guint i = 1; i < list.shots->len; i++) {
        LqCut *cut = &lq_edit_list_get(&list, i)->cut;
        if (!cut->from_camera && !cut->from_subsequence) {
            cut->from_camera = lq_edit_list_get(&list, i - 1)->cut.camera;
            cut->from_subsequence = lq_edit_list_get(&list, i - 1)->cut.subsequence;
        }
    }
    return list;
}

void lq_edit_list_clear(LqEditList *list) {
    g_clear_pointer(&list->shots, g_array_unref);
}

LqTime lq_edit_list_map(LqEditList *list, LqTime time, LqTime from, LqTime to, LqRatio factor) {
    list->has_overflowed |= !lq_time_map(time, from, to, factor, &time);
    return time;
}

void lq_edit_list_trim_start(LqEditList *list, LqListedShot *shot, LqTime start) {
    shot->source = lq_edit_list_map(list, start, shot->start, shot->source, shot->speed);
    shot->start = start;
}

void lq_edit_list_drop_start(LqEditList *list, LqListedShot *shot, LqTime start) {
    LqTime dropped = lq_edit_list_map(list, start, shot->start, lq_time_from_tick(0), LQ_RATIO_ONE);
    if (lq_time_subtract(shot->blend, dropped, &shot->blend))
        list->has_overflowed |= !lq_time_add(shot->blend_head, dropped, &shot->blend_head);
    else
        shot->blend = shot->blend_head = lq_time_from_tick(0);
    lq_edit_list_trim_start(list, shot, start);
}

/* Exact while the terms fit in 32 bits, and after that rounded to nine decimals. 0 if it is out of
 * range. */
static LqRatio multiply_speed(LqRatio speed, LqRatio factor) {
    LqRatio exact;
    if (lq_ratio_multiply(speed, factor, &exact) && MAX(exact.num, exact.den) <= G_MAXUINT32)
        return exact;
    double product =
        (double)speed.num / (double)speed.den * (double)factor.num / (double)factor.den;
    return lq_ratio_new(product < 1e9 ? (guint64)llround(product * 1e9) : 0, 1000000000);
}

void lq_edit_list_speed_up(LqEditList *list, LqListedShot *shot, LqRatio factor) {
    shot->speed = multiply_speed(shot->speed, factor);
    list->has_overflowed |= shot->speed.num == 0;
    LqTime *lengths[] = {&shot->blend, &shot->blend_head, &shot->fade_in, &shot->fade_out};
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++)
        list->has_overflowed |= !lq_time_scale(*lengths[i], lq_ratio_invert(factor), lengths[i]);
}

/* Writing */

typedef struct {
    LqEditList *list;
    guint64 factor; /* by which the timebase is multiplied */
} Writer;

static LqTime follow_ripple(LqEditList *list, LqTime time, gboolean is_end) {
    LqTime zero = lq_time_from_tick(0), start = list->ripple.start;
    LqRatio scale = LQ_RATIO_ONE;
    int order = lq_time_compare(time, start);
    if (order < 0 || (order == 0 && is_end))
        return time;
    if (lq_time_compare(time, list->ripple.old_end) >= 0)
        return lq_edit_list_map(list, time, list->ripple.old_end, list->ripple.new_end, scale);
    list->has_overflowed |=
        !lq_time_divide(lq_edit_list_map(list, list->ripple.new_end, start, zero, scale),
                        lq_edit_list_map(list, list->ripple.old_end, start, zero, scale), &scale);
    return lq_edit_list_map(list, time, start, start, scale);
}

static void fit(Writer *writer, LqTime time) {
    writer->factor = lq_timebase_fit(writer->list->sequence, writer->factor, time);
}

static LqTick fit_rippled(LqTick tick, gboolean is_end, gpointer data) {
    Writer *writer = data;
    fit(writer, follow_ripple(writer->list, lq_time_from_tick(tick), is_end));
    return tick;
}

static LqTick to_tick(Writer *writer, LqTime time) {
    writer->list->has_overflowed |= !lq_time_scale(time, (LqRatio){writer->factor, 1}, &time);
    return lq_time_round(time);
}

static LqTick to_rippled_tick(LqTick tick, gboolean is_end, gpointer data) {
    Writer *writer = data;
    return to_tick(writer,
                   follow_ripple(writer->list, lq_time_from_tick(tick / writer->factor), is_end));
}

static gboolean outlasts_instance(const LqSequence *sequence, const LqCut *cut) {
    const LqSubsequence *instance =
        lq_sequence_find(sequence, LQ_PART_SUBSEQUENCE, cut->subsequence);
    return instance && lq_time_ceil(lq_cut_get_segment(cut).scene.end) >
                           lq_part_get_span(LQ_PART_SUBSEQUENCE, instance).end;
}

/* Such a dissolve is from whichever shot now comes before it, and goes if there is none. */
static gboolean dissolves_from_any(const LqListedShot *shot) {
    return shot->cut.transition == LQ_TRANSITION_DISSOLVE && !shot->chose_source &&
           shot->blend_head.whole == 0;
}

static gboolean blends_from(const LqListedShot *shot, const LqListedShot *before) {
    const LqCut *cut = &shot->cut;
    if (dissolves_from_any(shot))
        return TRUE;
    return g_strcmp0(cut->from_camera, before->cut.camera) == 0 &&
           g_strcmp0(cut->from_subsequence, before->cut.subsequence) == 0;
}

/* Members that say no more than their defaults are left out, so an edit and its reverse give the
 * same file. */
static void put_shot(Writer *writer, const LqSequence *refined, guint index, LqPartList *cuts) {
    const LqListedShot *shot = lq_edit_list_get(writer->list, index),
                       *before = index > 0 ? shot - 1 : NULL;
    LqCut cut = shot->cut;
    LqTick source = to_tick(writer, shot->source);
    cut.range = (LqRange){to_tick(writer, shot->start), to_tick(writer, shot->end)};
    gboolean adjoins = before && lq_time_compare(before->end, shot->start) == 0;
    LqTick blend = !adjoins && dissolves_from_any(shot) ? 0 : to_tick(writer, shot->blend);
    cut.blend = MIN(blend, cut.range.end - cut.range.start);
    cut.blend_head = blend > 0 ? to_tick(writer, shot->blend_head) : 0;
    cut.blend_tail = blend - cut.blend;
    cut.source_start = source == cut.range.start ? NULL : &source;
    cut.speed = shot->speed.num == shot->speed.den ? NULL : &shot->speed;
    cut.runs_on = outlasts_instance(refined, &cut);
    cut.fade_in = to_tick(writer, shot->fade_in);
    cut.fade_out = to_tick(writer, shot->fade_out);
    if (cut.blend == 0 || (adjoins && blends_from(shot, before)))
        cut.from_camera = cut.from_subsequence = NULL;
    lq_part_list_put(cuts, &cut);
}

/* In whole ticks. It is empty unless the ripple takes its span out altogether. */
static LqRange get_removed(const LqEditList *list) {
    LqTime start = list->ripple.start, end = list->ripple.old_end;
    return lq_time_compare(list->ripple.new_end, start) == 0 && lq_time_compare(start, end) < 0
               ? (LqRange){start.whole, lq_time_ceil(end)}
               : (LqRange){0};
}

LqSequence *lq_edit_list_write(LqEditList *list, LqProblems *problems) {
    Writer writer = {list, 1};
    fit(&writer, list->end);
    LQ_EACH_IN_ARRAY (const LqListedShot, shot, list->shots) {
        fit(&writer, shot->start);
        fit(&writer, shot->end);
        fit(&writer, shot->source);
        fit(&writer, shot->blend);
        fit(&writer, shot->blend_head);
    }
    g_autoptr(LqSequence) trimmed = lq_edit_trim_shot_sounds(list->sequence, get_removed(list));
    lq_sequence_unref(lq_edit_ripple_film_parts(trimmed, fit_rippled, &writer));
    g_autoptr(LqSequence) refined = lq_edit_multiply_timebase(trimmed, writer.factor, problems);
    if (!refined)
        return NULL;
    lq_edit_advance(&refined, lq_edit_ripple_film_parts(refined, to_rippled_tick, &writer));
    LqSequence draft = *refined;
    draft.cuts.count = 0;
    draft.range.end = to_tick(&writer, list->end);
    g_autoptr(LqPartList) cuts = lq_part_list_new(&draft, LQ_PART_CUT);
    for (guint i = 0; i < list->shots->len; i++)
        put_shot(&writer, refined, i, cuts);
    return list->has_overflowed ? lq_edit_refuse_time(problems) : lq_part_list_apply(cuts, &draft);
}

static gboolean has_edited_shots(const LqSequence *sequence) {
    LQ_EACH (cut, sequence->cuts)
        if ((*cut)->source_start || (*cut)->speed || (*cut)->runs_on)
            return TRUE;
    return FALSE;
}

LqSequence *lq_edit_keep_scene_times(const LqSequence *before, LqSequence *after,
                                     LqProblems *problems) {
    if (!after || !has_edited_shots(before))
        return after;
    g_autoptr(LqSequence) owned = after;
    LqRatio finer = lq_ratio_new(after->ticks_per_second, before->ticks_per_second);
    g_autofree LqTimeMap *map = lq_time_map_new(before);
    g_autoptr(LqPartList) cuts = lq_part_list_new(before, LQ_PART_CUT);
    g_auto(LqEditList) list = lq_edit_list_read(after);
    LQ_EACH_IN_ARRAY (LqListedShot, shot, list.shots) {
        LqTime zero = lq_time_from_tick(0),
               start = lq_edit_list_map(&list, shot->start, zero, zero, lq_ratio_invert(finer));
        const LqCut *old = lq_part_list_find(cuts, shot->cut.id);
        LqTimeSegment played = old ? lq_cut_get_segment(old) : *lq_time_map_find(map, start);
        LqTime source;
        if (!lq_time_map(start, lq_time_from_tick(played.film.start),
                         lq_time_from_tick(played.source), played.speed, &source))
            return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, shot->cut.id,
                                  _("Lengthen it at its end instead"),
                                  _("The shot “%s” has nothing earlier to show"),
                                  lq_name_part(problems, LQ_PART_CUT, shot->cut.id));
        shot->source = lq_edit_list_map(&list, source, zero, zero, finer);
        shot->speed = played.speed;
    }
    return lq_edit_list_write(&list, problems);
}
