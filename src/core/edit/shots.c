#include "edit/shots.h"

#include "edit/draft.h"
#include "edit/edit-list.h"
#include "edit/film-parts.h"
#include "edit/timebase.h"
#include "eval/messages.h"

#include <glib/gi18n-lib.h>

static gint64 count_frames_before(const LqClock *clock, LqTime time) {
    guint64 frames = G_MAXINT64;
    lq_clock_count_frames_before(clock, time, &frames);
    return (gint64)MIN(frames, LQ_MAX_EXACT_TICK);
}

const LqCut *lq_sequence_find_cut_at(const LqSequence *sequence, LqTime time) {
    LQ_EACH (cut, sequence->cuts)
        if (lq_range_contains((*cut)->range, time))
            return *cut;
    return NULL;
}

guint64 lq_cut_count_frames(const LqSequence *sequence, const LqCut *cut) {
    LqClock clock = lq_sequence_get_clock(sequence);
    gint64 first = count_frames_before(&clock, lq_time_from_tick(cut->range.start));
    gint64 end =
        count_frames_before(&clock, lq_time_from_tick(MIN(cut->range.end, sequence->range.end)));
    return (guint64)MAX(end - first, 0);
}

static gint64 get_first_frame(const LqEditList *list, const LqListedShot *shot) {
    return count_frames_before(&list->clock, shot->start);
}

static gint64 count_frames(const LqEditList *list, const LqListedShot *shot) {
    return count_frames_before(&list->clock, shot->end) - get_first_frame(list, shot);
}

static LqTime add_frames(LqEditList *list, LqTime time, gint64 frames) {
    list->has_overflowed |= !lq_clock_add_frames(&list->clock, time, frames, &time);
    return time;
}

/* A shot may start between two frames. Where it becomes the first, it starts on frame 0. */
static void shift(LqEditList *list, LqListedShot *shot, gint64 frames) {
    LqTime origin = lq_time_from_tick(list->clock.origin);
    if (frames < 0 && get_first_frame(list, shot) + frames == 0)
        lq_edit_list_drop_start(list, shot, add_frames(list, origin, -frames));
    shot->start = add_frames(list, shot->start, frames);
    shot->end = add_frames(list, shot->end, frames);
}

/* Moves the shots from `first` on, and the end of the range. */
static void shift_rest(LqEditList *list, guint first, gint64 frames) {
    for (guint i = first; i < list->shots->len; i++)
        shift(list, lq_edit_list_get(list, i), frames);
    list->end = add_frames(list, list->end, frames);
}

/* Shots that start between frames no longer touch after a move. Each end goes to the next start,
 * which changes no frame. */
static void close_seams(LqEditList *list) {
    for (guint i = 0; i < list->shots->len; i++) {
        LqListedShot *shot = lq_edit_list_get(list, i);
        LqTime next = i + 1 < list->shots->len ? shot[1].start : list->end;
        if (count_frames_before(&list->clock, next) > 0 &&
            count_frames_before(&list->clock, next) == count_frames_before(&list->clock, shot->end))
            shot->end = next;
    }
}

static LqSequence *finish(LqEditList *list, LqProblems *problems) {
    close_seams(list);
    return lq_edit_list_write(list, problems);
}

static LqSequence *refuse(const char *cut, const char *repair, const char *fault,
                          LqProblems *problems) {
    return lq_edit_refuse(
        problems, LQ_PROBLEM_BAD_VALUE, cut, repair, "%s %s",
        lq_phrase(problems, _("The shot “%s”"), lq_name_part(problems, LQ_PART_CUT, cut)),
        lq_phrase(problems, "%s", fault));
}

/* The index of the shot, which is trimmed to the range; or LQ_NONE and a problem. */
static guint open_shot(LqEditList *list, const char *id, LqProblems *problems) {
    const LqCut *cut = lq_edit_require(list->sequence, LQ_PART_CUT, id, problems);
    if (!cut)
        return LQ_NONE;
    if (lq_cut_count_frames(list->sequence, cut) == 0 || lq_cut_get_speed(cut).num == 0) {
        refuse(id, _("Extend the range, or move its edges"),
               _("has no frame in the sequence’s range"), problems);
        return LQ_NONE;
    }
    guint index = 0;
    while (lq_edit_list_get(list, index)->cut.id != cut->id)
        index++;
    LqListedShot *shot = lq_edit_list_get(list, index);
    if (cut->range.start < list->clock.origin)
        lq_edit_list_drop_start(list, shot, lq_time_from_tick(list->clock.origin));
    if (cut->range.end > list->end.whole)
        shot->end = list->end;
    return index;
}

/* Takes the shot out of the list, and closes the gap. */
static LqListedShot lift(LqEditList *list, guint index) {
    LqListedShot shot = *lq_edit_list_get(list, index);
    g_array_remove_index(list->shots, index);
    shift_rest(list, index, -count_frames(list, &shot));
    return shot;
}

/* Puts the shot in at `frame`, which is where the shot at `index` starts or the one before ends. */
static void insert(LqEditList *list, guint index, LqListedShot shot, gint64 frame) {
    shift_rest(list, index, count_frames(list, &shot));
    shift(list, &shot, frame - get_first_frame(list, &shot));
    g_array_insert_val(list->shots, index, shot);
}

static LqTick add_offset(LqTick tick, gboolean is_end, gpointer offset) {
    return (LqTick)MAX((gint64)tick + *(const gint64 *)offset, 0);
}

/* Moves the part in `after` as far as the cut that held it has moved. */
static LqSequence *follow_shot(const LqEditList *list, const LqSequence *after, const LqCut *old,
                               LqItem part) {
    const LqCut *moved = lq_sequence_find(after, LQ_PART_CUT, old->id);
    LqClock clock = lq_sequence_get_clock(after);
    gint64 frames = count_frames_before(&clock, lq_time_from_tick(moved->range.start)) -
                    count_frames_before(&list->clock, lq_time_from_tick(old->range.start));
    gint64 offset = llround((double)frames * (double)clock.ticks_per_second *
                            (double)clock.rate.den / (double)clock.rate.num);
    return lq_edit_warp_film_part(after, part, add_offset, &offset);
}

/* A part that lies within one shot goes where that shot went. One over several belongs to the film,
 * and stays. */
static LqSequence *finish_reordering(LqEditList *list, LqProblems *problems) {
    LqSequence *result = finish(list, problems);
    for (LqPartKind kind = 0; result && kind < LQ_PART_COUNT; kind++) {
        LqParts parts = lq_sequence_get_parts(list->sequence, kind);
        LQ_EACH (part, parts) {
            const LqCut *old = lq_film_part_find_shot(list->sequence, kind, *part);
            if (old)
                lq_edit_advance(
                    &result, follow_shot(list, result, old, (LqItem){kind, lq_part_get_id(*part)}));
        }
    }
    return result;
}

static gboolean open_pair(LqEditList *list, const char *cut, const char *other, guint *index,
                          guint *other_index, LqProblems *problems) {
    *index = open_shot(list, cut, problems);
    *other_index = *index == LQ_NONE ? LQ_NONE : open_shot(list, other, problems);
    if (*other_index != LQ_NONE && *other_index == *index)
        refuse(cut, _("Name another shot"), _("cannot change places with itself"), problems);
    return *other_index != LQ_NONE && *other_index != *index;
}

LqSequence *lq_edit_swap_shots(const LqSequence *sequence, const char *cut, const char *other,
                               LqProblems *problems) {
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    guint one, two;
    if (!open_pair(&list, cut, other, &one, &two, problems))
        return NULL;
    guint early = MIN(one, two), late = MAX(one, two);
    LqListedShot first = *lq_edit_list_get(&list, early), second = *lq_edit_list_get(&list, late);
    insert(&list, late, first, get_first_frame(&list, &second));
    lift(&list, late + 1);
    insert(&list, early, second, get_first_frame(&list, &first));
    lift(&list, early + 1);
    return finish_reordering(&list, problems);
}

LqSequence *lq_edit_move_shot(const LqSequence *sequence, const char *cut, const char *other,
                              gboolean is_after, LqProblems *problems) {
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    guint from, beside;
    if (!open_pair(&list, cut, other, &from, &beside, problems))
        return NULL;
    guint to = beside + (is_after ? 1 : 0);
    if (to == from || to == from + 1)
        return lq_sequence_ref(sequence);
    const LqListedShot *neighbour = lq_edit_list_get(&list, beside);
    gint64 frame = count_frames_before(&list.clock, is_after ? neighbour->end : neighbour->start);
    /* The copy goes in first, so that no shot is the first one only for a moment. */
    insert(&list, to, *lq_edit_list_get(&list, from), frame);
    lift(&list, to < from ? from + 1 : from);
    return finish_reordering(&list, problems);
}

LqSequence *lq_edit_remove_shot(const LqSequence *sequence, const char *cut, LqProblems *problems) {
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    guint index = open_shot(&list, cut, problems);
    if (index == LQ_NONE)
        return NULL;
    LqListedShot shot = *lq_edit_list_get(&list, index);
    gint64 frames = count_frames(&list, &shot);
    if (frames == count_frames_before(&list.clock, list.end))
        return refuse(cut, _("Add another first"), _("is the whole film, so it cannot be removed"),
                      problems);
    lift(&list, index);
    list.ripple.old_end = add_frames(&list, shot.start, frames);
    list.ripple.start = list.ripple.new_end = shot.start;
    return finish(&list, problems);
}

static LqListedShot copy_shot(const LqEditList *list, guint index) {
    LqListedShot copy = *lq_edit_list_get(list, index);
    copy.cut.id = lq_edit_make_new_id(list->sequence, LQ_PART_CUT);
    return copy;
}

LqSequence *lq_edit_duplicate_shot(const LqSequence *sequence, const char *cut,
                                   LqProblems *problems) {
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    guint index = open_shot(&list, cut, problems);
    if (index == LQ_NONE)
        return NULL;
    LqListedShot copy = copy_shot(&list, index);
    list.ripple.start = list.ripple.old_end = copy.end;
    list.ripple.new_end = add_frames(&list, copy.end, count_frames(&list, &copy));
    insert(&list, index + 1, copy, count_frames_before(&list.clock, copy.end));
    return finish(&list, problems);
}

static gboolean is_in_fade(const LqCut *cut, LqTime time) {
    return time.whole - cut->range.start < cut->fade_in ||
           lq_time_ceil(time) + cut->fade_out > cut->range.end;
}

LqSequence *lq_edit_split_shot(const LqSequence *sequence, const char *cut, LqTime time,
                               LqProblems *problems) {
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    guint index = open_shot(&list, cut, problems);
    if (index == LQ_NONE)
        return NULL;
    LqListedShot *first = lq_edit_list_get(&list, index), second = copy_shot(&list, index);
    gint64 frames = count_frames_before(&list.clock, time) - get_first_frame(&list, first);
    if (frames <= 0 || frames >= count_frames(&list, first))
        return refuse(cut, _("Choose a time after its first frame"),
                      _("can be split only between two of its frames"), problems);
    if (is_in_fade(&first->cut, time))
        return refuse(cut, _("Choose another frame, or shorten the fade"),
                      _("cannot be split while it fades"), problems);
    first->end = time;
    first->fade_out = second.fade_in = lq_time_from_tick(0);
    lq_edit_list_drop_start(&list, &second, time);

    g_array_insert_val(list.shots, index + 1, second);
    return lq_edit_list_write(&list, problems);
}

static void resize(LqEditList *list, guint index, gint64 frames) {
    LqListedShot *shot = lq_edit_list_get(list, index);
    list->ripple.start = shot->start;
    list->ripple.old_end = shot->end;
    list->ripple.new_end = shot->end = add_frames(list, shot->end, frames);
    shift_rest(list, index + 1, frames);
}

/* After `resize`. Only the time that is added or removed changes, and not the rest of the shot. */
static void ripple_at_edge(LqEditList *list, LqEdge edge, gint64 frames) {
    if (edge == LQ_EDGE_END) {
        list->ripple.start = frames < 0 ? list->ripple.new_end : list->ripple.old_end;
        return;
    }
    list->ripple.old_end = add_frames(list, list->ripple.start, MAX(-frames, 0));
    list->ripple.new_end = add_frames(list, list->ripple.start, MAX(frames, 0));
}

LqSequence *lq_edit_extend_shot(const LqSequence *sequence, const char *cut, LqEdge edge,
                                gint64 frames, LqProblems *problems) {
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    guint index = open_shot(&list, cut, problems);
    if (index == LQ_NONE)
        return NULL;
    LqListedShot *shot = lq_edit_list_get(&list, index);
    gint64 length = count_frames(&list, shot);
    if (frames == 0)
        return lq_sequence_ref(sequence);
    if (frames <= -length)
        return refuse(cut, _("Trim it less, or remove it"), _("would have no frame left"),
                      problems);
    if (edge == LQ_EDGE_STRETCH)
        lq_edit_list_speed_up(&list, shot,
                              lq_ratio_new((guint64)length, (guint64)(length + frames)));
    if (edge == LQ_EDGE_START) {
        LqTime later = add_frames(&list, shot->start, ABS(frames));
        if (!lq_time_map(frames < 0 ? later : shot->start, frames < 0 ? shot->start : later,
                         shot->source, shot->speed, &shot->source))
            return refuse(cut, _("Lengthen it at its end instead"),
                          _("has nothing earlier to show"), problems);
    }
    resize(&list, index, frames);
    if (edge != LQ_EDGE_STRETCH)
        ripple_at_edge(&list, edge, frames);
    return finish(&list, problems);
}

static gboolean check_factor(LqRatio factor, LqProblems *problems) {
    if (factor.num == 0)
        lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL, _("A speed must be above zero"));
    return factor.num > 0;
}

LqSequence *lq_edit_speed_up_shot(const LqSequence *sequence, const char *cut, LqRatio factor,
                                  LqProblems *problems) {
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    guint index = check_factor(factor, problems) ? open_shot(&list, cut, problems) : LQ_NONE;
    if (index == LQ_NONE)
        return NULL;
    LqListedShot *shot = lq_edit_list_get(&list, index);
    LqTime end =
        lq_edit_list_map(&list, shot->end, shot->start, shot->start, lq_ratio_invert(factor));
    gint64 frames = MAX(count_frames_before(&list.clock, end), get_first_frame(&list, shot) + 1);
    lq_edit_list_speed_up(&list, shot, factor);
    resize(&list, index, frames - count_frames_before(&list.clock, shot->end));
    return finish(&list, problems);
}

LqSequence *lq_edit_slip_shot(const LqSequence *sequence, const char *cut, LqTime scene,
                              LqProblems *problems) {
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    guint index = open_shot(&list, cut, problems);
    if (index == LQ_NONE)
        return NULL;
    lq_edit_list_get(&list, index)->source = scene;
    return lq_edit_list_write(&list, problems);
}

/* A lead-in, before the range, keeps its length. */
LqSequence *lq_edit_speed_up_film(const LqSequence *sequence, LqRatio factor,
                                  LqProblems *problems) {
    if (!check_factor(factor, problems))
        return NULL;
    g_auto(LqEditList) list = lq_edit_list_read(sequence);
    LqTime origin = lq_time_from_tick(list.clock.origin);
    LqRatio stretch = lq_ratio_invert(factor);
    LQ_EACH_IN_ARRAY (LqListedShot, shot, list.shots) {
        if (shot->end.whole <= origin.whole)
            continue;
        if (shot->start.whole < origin.whole)
            lq_edit_list_drop_start(&list, shot, origin);
        shot->start = lq_edit_list_map(&list, shot->start, origin, origin, stretch);
        shot->end = lq_edit_list_map(&list, shot->end, origin, origin, stretch);
        lq_edit_list_speed_up(&list, shot, factor);
    }
    list.ripple.start = origin;
    list.ripple.new_end = list.end = lq_edit_list_map(&list, list.end, origin, origin, stretch);
    return lq_edit_list_write(&list, problems);
}

gboolean lq_edit_require_one_take(const LqSequence *sequence, LqTimeSpan film,
                                  LqProblems *problems) {
    g_autofree LqTimeMap *map = lq_time_map_new(sequence);
    LqTick jump = lq_time_map_get_take(map, film.start).end;
    if (lq_time_ceil(film.end) <= jump)
        return TRUE;
    lq_edit_refuse(problems, LQ_PROBLEM_CONFLICT, NULL,
                   _("End the move by then, or lengthen the shot first"),
                   _("The move would cross the cut at %s, where the film jumps to another moment "
                     "of the scene"),
                   lq_name_time(problems, sequence, jump));
    return FALSE;
}
