#include "edit/spans.h"

#include "edit/clips.h"
#include "edit/draft.h"
#include "edit/edit-list.h"
#include "edit/keys.h"
#include "edit/rails.h"
#include "edit/timebase.h"

/* One edge of one item going from one tick to another, and the item's span before and after. */
typedef struct {
    LqItem item;
    LqEdge edge;
    LqTick from, to;
    LqRange old_range, range;
    const LqSequence *before;
} Move;

gboolean lq_item_get_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTick *out) {
    const void *found = lq_item_find(sequence, item);
    return found && lq_part_get_edge(item.kind, found, edge, out);
}

gboolean lq_item_is_film_time(const LqSequence *sequence, LqItem item) {
    const void *found = lq_item_find(sequence, item);
    return found && lq_part_is_film_time(item.kind, found);
}

/* A blend that is stored as a length keeps it, as far as it fits. FALSE if the edges would no
 * longer be in order. */
static gboolean place_blends(void *draft, const void *old, const Move *move) {
    LqItemKind kind = move->item.kind;
    LqRange range = move->range;
    LqTick earliest = range.start, tick;
    for (LqEdge edge = LQ_EDGE_BLEND_IN; edge <= LQ_EDGE_BLEND_OUT; edge++) {
        if (!lq_part_get_edge(kind, old, edge, &tick))
            continue;
        if (edge == move->edge)
            tick = move->to;
        else if (lq_part_types[kind].span.edges[edge].is_length && edge == LQ_EDGE_BLEND_OUT)
            tick = range.end - MIN(move->old_range.end - tick, range.end - earliest);
        else if (lq_part_types[kind].span.edges[edge].is_length)
            tick = range.start + MIN(tick - move->old_range.start, range.end - range.start);
        else if (move->edge == LQ_EDGE_WHOLE)
            tick += move->to - move->from;
        if (tick < earliest || tick > range.end)
            return FALSE;
        lq_part_set_edge(kind, draft, edge, earliest = tick);
    }
    return TRUE;
}

/* A phrase for a message. An item inside a part has its own id and name. */
static const char *name_item(LqProblems *problems, const LqSequence *sequence, LqItem item) {
    if (lq_item_is_part(item))
        return lq_name_part(problems, item.kind, item.id);
    const void *found = lq_item_find(sequence, item);
    return lq_phrase_with_label(problems, lq_part_get_id(found),
                                lq_part_get_label(NULL, sequence, item.kind, found));
}

static LqSequence *refuse_span(const LqSequence *sequence, LqItem item, gboolean is_empty,
                               LqProblems *problems) {
    const char *repair = _("Choose another time");
    if (item.kind == LQ_ITEM_SEQUENCE)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL, repair,
                              _("The sequence would end before it starts"));
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, item.id, repair,
                          is_empty ? _("The %s “%s” would end before it starts")
                          : lq_part_has_edge(item.kind, LQ_EDGE_BLEND_OUT)
                              ? _("The %s “%s” must blend in, hold and blend out, in that order")
                              : _("The %s “%s” must contain its blend"),
                          lq_part_get_noun(item.kind), name_item(problems, sequence, item));
}

/* Gives the one item its new span. */
static LqSequence *place(const LqSequence *sequence, const Move *move, LqProblems *problems) {
    LqItem item = move->item;
    LqItemDraft draft;
    lq_item_copy(sequence, item, &draft, problems);
    lq_part_set_edge(item.kind, &draft, LQ_EDGE_START, move->range.start);
    if (lq_part_has_edge(item.kind, LQ_EDGE_END)) {
        if (move->range.start >= move->range.end)
            return refuse_span(sequence, item, TRUE, problems);
        lq_part_set_edge(item.kind, &draft, LQ_EDGE_END, move->range.end);
    }
    if (!place_blends(&draft, lq_item_find(sequence, item), move))
        return refuse_span(sequence, item, FALSE, problems);
    if (move->edge == LQ_EDGE_STRETCH) {
        LqRatio *speed = G_STRUCT_MEMBER_P(&draft, lq_part_types[item.kind].span.speed);
        LqRatio factor = lq_ratio_new(move->old_range.end - move->old_range.start,
                                      move->range.end - move->range.start);
        if (!lq_ratio_multiply(*speed, factor, speed))
            return lq_edit_refuse_time(problems);
    }
    return lq_edit_put_item(sequence, item, &draft, problems);
}

/* Each of these gives the span that another item takes when `move` is made. */
typedef LqRange (*FollowFunc)(LqRange range, const Move *move);

static LqRange follow_neighbor(LqRange range, const Move *move) {
    return (LqRange){range.start == move->old_range.end ? move->range.end : range.start,
                     range.end == move->old_range.start ? move->range.start : range.end};
}

static LqTick follow_edge(LqTick tick, const Move *move) {
    if ((move->edge == LQ_EDGE_WHOLE || tick == move->from) &&
        !lq_tick_shift(tick, move->from, move->to, &tick))
        return move->to < move->from ? 0 : G_MAXUINT64;
    return tick;
}

static LqRange follow_owner(LqRange range, const Move *move) {
    return (LqRange){follow_edge(range.start, move), follow_edge(range.end, move)};
}

/* A cut that a shorter range leaves out is kept, for when the range grows again. So an edge that
 * the range grows past follows it too, but only as far as the next cut. */
static LqRange follow_sequence(LqRange range, const Move *move) {
    LqRange old = move->old_range, moved = range;
    if (range.start == old.start || (move->range.start < range.start && range.start < old.start))
        moved.start = move->range.start;
    if (range.end == old.end || (old.end < range.end && range.end < move->range.end))
        moved.end = move->range.end;
    if (moved.start < range.start || moved.end > range.end)
        LQ_EACH (cut, move->before->cuts) {
            if ((*cut)->range.end <= range.start)
                moved.start = MAX(moved.start, (*cut)->range.end);
            if ((*cut)->range.start >= range.end)
                moved.end = MIN(moved.end, (*cut)->range.start);
        }
    return moved.start < moved.end ? moved : range;
}

/* Moves the other items of `kind` that touch the moved one, if they are contiguous. */
static gboolean move_followers(LqSequence **revision, LqItemKind kind, FollowFunc follow,
                               const Move *move, LqProblems *problems) {
    g_autoptr(LqSequence) before = lq_sequence_ref(*revision);
    Move other = {{kind, move->item.id}, LQ_EDGE_START};
    const void *found;
    for (guint i = 0; lq_part_types[kind].span.is_contiguous &&
                      (found = lq_item_find_nth(before, &other.item, i));
         i++) {
        other.old_range = lq_part_get_span(kind, found);
        other.range = follow(other.old_range, move);
        if (!lq_item_equal(other.item, move->item) &&
            memcmp(&other.range, &other.old_range, sizeof(LqRange)) != 0 &&
            !lq_edit_advance(revision, place(*revision, &other, problems)))
            return FALSE;
    }
    return TRUE;
}

static LqSequence *move_rail_keys(const LqSequence *sequence, const Move *move,
                                  LqProblems *problems) {
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(LqKeyRef));
    lq_rail_list_keys(move->before, lq_item_find(move->before, move->item), refs);
    LqKeyRefs keys = {(const LqKeyRef *)refs->data, refs->len};

    LqTime to = lq_time_from_tick(move->to);
    if (move->edge == LQ_EDGE_WHOLE || move->old_range.start >= move->old_range.end)
        return lq_edit_move_keys(sequence, keys, move->from, to, NULL, problems);
    LqTick pivot = move->edge == LQ_EDGE_START ? move->range.end : move->range.start;
    return lq_edit_scale_keys(sequence, keys, pivot, move->from, to, NULL, problems);
}

/* The child's tick at the new start, rounded, since source_start is a whole tick. */
static gboolean find_source_start(const LqSequence *sequence, const LqSubsequence *instance,
                                  const Move *move, LqTick *out) {
    const LqSequence *child = instance->child;
    gboolean is_later = move->to > move->from;
    LqRatio rate;
    LqTime gap = lq_time_from_tick(is_later ? move->to - move->from : move->from - move->to);
    if (!lq_ratio_multiply(instance->speed,
                           lq_ratio_new(child->ticks_per_second, sequence->ticks_per_second),
                           &rate) ||
        !lq_time_scale(gap, rate, &gap))
        return FALSE;
    LqTick ticks = lq_time_round(gap);
    LqTick source = instance->source_start ? *instance->source_start : child->range.start;
    LqTick length = child->range.end - child->range.start;
    if (is_later)
        return lq_tick_shift(source, 0, ticks, out);
    if (instance->loop && length > 0 && ticks > source)
        return lq_tick_shift(source, 0, (length - ticks % length) % length, out);
    return lq_tick_shift(source, ticks, 0, out);
}

static LqSequence *trim_source(const LqSequence *sequence, const Move *move, LqProblems *problems) {
    LqSubsequence instance = *(const LqSubsequence *)lq_item_find(sequence, move->item);
    LqTick source;
    if (!instance.child)
        return lq_sequence_ref(sequence);
    if (!find_source_start(sequence, &instance, move, &source))
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, instance.id,
                              _("Move it instead, or make it loop"),
                              _("The sub-sequence “%s” has nothing earlier to show"),
                              name_item(problems, sequence, move->item));
    instance.source_start = source == instance.child->range.start ? NULL : &source;
    return lq_sequence_with(sequence, LQ_PART_SUBSEQUENCE, &instance);
}

/* So that the same moment plays at the same time. A clip has its first pose to start from, whenever
 * that is. */
static LqSequence *trim_content(const LqSequence *sequence, const Move *move,
                                LqProblems *problems) {
    const LqSpanLayout *span = &lq_part_types[move->item.kind].span;
    LqItemDraft draft;
    lq_item_copy(sequence, move->item, &draft, problems);
    LqTick *source = G_STRUCT_MEMBER_P(&draft, span->source);
    LqTime moved = lq_time_from_tick(0);
    if (!lq_time_map(
            lq_time_from_tick(move->to), lq_time_from_tick(move->from), lq_time_from_tick(*source),
            span->speed ? G_STRUCT_MEMBER(LqRatio, &draft, span->speed) : LQ_RATIO_ONE, &moved) &&
        move->item.kind != LQ_PART_CLIP)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, move->item.id, _("Move it instead"),
                              _("The sound “%s” has nothing earlier to play"),
                              name_item(problems, sequence, move->item));
    *source = lq_time_round(moved);
    return lq_edit_put_item(sequence, move->item, &draft, problems);
}

static LqSequence *apply(const LqSequence *sequence, const Move *move, LqProblems *problems) {
    LqItemKind kind = move->item.kind;
    g_autoptr(LqSequence) result = place(sequence, move, problems);
    if (!result || !move_followers(&result, kind, follow_neighbor, move, problems))
        return NULL;
    for (LqItemKind inner = 0; inner < LQ_ITEM_NONE; inner++)
        if (lq_part_types[inner].owner == kind &&
            !move_followers(&result, inner,
                            kind == LQ_ITEM_SEQUENCE ? follow_sequence : follow_owner, move,
                            problems))
            return NULL;
    if (kind == LQ_PART_RAIL)
        return move_rail_keys(result, move, problems);
    if (kind == LQ_PART_SUBSEQUENCE && move->edge == LQ_EDGE_START)
        return trim_source(result, move, problems);
    if (lq_part_types[kind].span.source && move->edge == LQ_EDGE_START)
        return trim_content(result, move, problems);
    return g_steal_pointer(&result);
}

/* A blend that was given a length is no longer a part of a longer one. */
static LqSequence *make_blend_whole(const LqSequence *sequence, const char *id) {
    LqCut cut = *(const LqCut *)lq_sequence_find(sequence, LQ_PART_CUT, id);
    cut.blend_head = cut.blend_tail = 0;
    return lq_sequence_with(sequence, LQ_PART_CUT, &cut);
}

LqSequence *lq_edit_move_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTime time,
                              LqProblems *problems) {
    Move move = {item, edge};
    LqItemDraft old;
    g_autoptr(LqSequence) fitted = lq_edit_fit_time(sequence, time, &move.to, problems);
    if (!fitted || !lq_item_copy(fitted, item, &old, problems))
        return NULL;
    if (!lq_part_get_edge(item.kind, &old, edge, &move.from))
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, item.id, NULL,
                              _("A %s has no such edge to move"), lq_part_get_noun(item.kind));
    move.before = fitted;
    move.range = move.old_range = lq_part_get_span(item.kind, &old);
    if (edge == LQ_EDGE_START || edge == LQ_EDGE_WHOLE)
        move.range.start = move.to;
    else if (edge == LQ_EDGE_END || edge == LQ_EDGE_STRETCH)
        move.range.end = move.to;
    if (edge == LQ_EDGE_WHOLE &&
        !lq_tick_shift(move.range.end, move.from, move.to, &move.range.end))
        return lq_edit_refuse_time(problems);
    LqSequence *result = apply(fitted, &move, problems);
    if (result && item.kind == LQ_PART_CUT && edge == LQ_EDGE_BLEND_IN)
        lq_edit_advance(&result, make_blend_whole(result, item.id));
    if (result && item.kind == LQ_PART_CLIP)
        lq_edit_advance(&result, lq_edit_unnest_clip(result, item.id));
    return item.kind == LQ_PART_CUT || item.kind == LQ_ITEM_SEQUENCE
               ? lq_edit_keep_scene_times(fitted, result, problems)
               : result;
}

LqSequence *lq_edit_set_duration(const LqSequence *sequence, LqItem item, const char *member,
                                 LqTime length, LqProblems *problems) {
    LqTick ticks;
    LqItemDraft draft;
    g_autoptr(LqSequence) fitted = lq_edit_fit_time(sequence, length, &ticks, problems);
    if (!fitted || !lq_item_copy(fitted, item, &draft, problems))
        return NULL;
    G_STRUCT_MEMBER(LqTick, &draft, lq_part_find_member(item.kind, member)->offset) = ticks;
    return lq_edit_put_item(fitted, item, &draft, problems);
}

LqSequence *lq_edit_dissolve(const LqSequence *sequence, const char *id, LqTime length,
                             LqProblems *problems) {
    LqItem item = {LQ_PART_CUT, id};
    g_autoptr(LqSequence) timed = lq_edit_set_duration(sequence, item, "blend", length, problems);
    if (!timed)
        return NULL;
    LqCut cut = *(const LqCut *)lq_item_find(timed, item);
    cut.transition = cut.blend > 0 ? LQ_TRANSITION_DISSOLVE : LQ_TRANSITION_MOVE;
    cut.blend_head = cut.blend_tail = 0;
    cut.from_camera = cut.from_subsequence = NULL;
    return lq_sequence_with(timed, LQ_PART_CUT, &cut);
}

/* The film time at which the last shot would reach a scene time, or 0 if others play later ones. */
static LqTime find_in_last_shot(const LqSequence *sequence, LqTick scene) {
    g_autofree LqTimeMap *map = lq_time_map_new(sequence);
    const LqTimeSegment *last = &map->items[map->count - 1];
    LqTime time = lq_time_from_tick(scene);
    return lq_time_segment_shows(last, time) ? lq_time_segment_to_film(last, time)
                                             : lq_time_from_tick(0);
}

LqSequence *lq_edit_reach_scene_time(const LqSequence *sequence, LqTick scene,
                                     LqProblems *problems) {
    LqTick end = lq_time_ceil(find_in_last_shot(sequence, scene));
    return end <= sequence->range.end
               ? lq_sequence_ref(sequence)
               : lq_edit_move_edge(sequence, (LqItem){LQ_ITEM_SEQUENCE}, LQ_EDGE_END,
                                   lq_time_from_tick(end), problems);
}

LqTick lq_sequence_get_content_end(const LqSequence *sequence) {
    LqTick film = sequence->range.end, scene = 0;
    LQ_EACH (track, sequence->tracks)
        if ((*track)->keys.count > 0)
            scene = MAX(scene, (*track)->keys.items[(*track)->keys.count - 1].tick);
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++) {
        LqParts parts = lq_sequence_get_parts(sequence, kind);
        LQ_EACH (part, parts) {
            LqTick *end = lq_part_is_film_time(kind, *part) ? &film : &scene;
            *end = MAX(*end, lq_part_get_span(kind, *part).end);
        }
    }
    return MAX(film, lq_time_ceil(find_in_last_shot(sequence, scene)));
}
