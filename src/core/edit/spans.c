#include "edit/spans.h"

#include "edit/draft.h"
#include "edit/keys.h"
#include "edit/timebase.h"

/* One edge of one item on its way from one tick to another. */
typedef struct {
    LqItem item;
    LqEdge edge;
    LqTick from, to;
    LqRange old_range, range;
} Move;

static LqRange get_instance_range(const LqInstance *instance) {
    return (LqRange){instance->start,
                     instance->start + MIN(instance->duration, G_MAXUINT64 - instance->start)};
}

static gboolean get_range(LqItemKind kind, const void *found, LqRange *out) {
    const LqGameplayBlend *blend = found;
    const LqMarker *marker = found;
    switch (kind) {
    case LQ_ITEM_SEQUENCE:
        *out = ((const LqSequence *)found)->range;
        return TRUE;
    case LQ_ITEM_CUT:
        *out = ((const LqCut *)found)->range;
        return TRUE;
    case LQ_ITEM_RAIL:
        *out = ((const LqRail *)found)->range;
        return TRUE;
    case LQ_ITEM_CONTROL_STATE:
        *out = ((const LqControlState *)found)->range;
        return TRUE;
    case LQ_ITEM_INSTANCE:
        *out = get_instance_range(found);
        return TRUE;
    case LQ_ITEM_GAMEPLAY_BLEND:
        *out = (LqRange){blend->blend_in.start, blend->blend_out.end};
        return TRUE;
    case LQ_ITEM_MARKER:
        *out = (LqRange){marker->tick, marker->tick};
        return TRUE;
    default:
        return FALSE;
    }
}

gboolean lq_item_get_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTick *out) {
    const void *found = lq_item_find(sequence, item);
    LqRange range;
    if (!found || !get_range(item.kind, found, &range))
        return FALSE;
    const LqGameplayBlend *blend = item.kind == LQ_ITEM_GAMEPLAY_BLEND ? found : NULL;
    if (edge == LQ_EDGE_WHOLE || (edge == LQ_EDGE_START && item.kind != LQ_ITEM_MARKER))
        *out = range.start;
    else if ((edge == LQ_EDGE_END && item.kind != LQ_ITEM_MARKER) ||
             (edge == LQ_EDGE_STRETCH && item.kind == LQ_ITEM_INSTANCE))
        *out = range.end;
    else if (edge == LQ_EDGE_BLEND_IN && item.kind == LQ_ITEM_CUT)
        *out = range.start + ((const LqCut *)found)->blend;
    else if (blend && edge != LQ_EDGE_STRETCH)
        *out = edge == LQ_EDGE_BLEND_IN ? blend->blend_in.end : blend->blend_out.start;
    else
        return FALSE;
    return TRUE;
}

static LqSequence *refuse_empty(const char *id, LqProblems *problems) {
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, id, _("Choose another time"),
                          _("“%s” would end before it starts"), id ? id : _("The range"));
}

/* Keeps a neighbour against the edges of what moves. */
static LqRange follow_beside(LqRange range, const Move *move) {
    return (LqRange){range.start == move->old_range.end ? move->range.end : range.start,
                     range.end == move->old_range.start ? move->range.start : range.end};
}

/* Keeps something inside what moves against its edges. */
static LqRange follow_inside(LqRange range, const Move *move) {
    return (LqRange){range.start == move->old_range.start ? move->range.start : range.start,
                     range.end == move->old_range.end ? move->range.end : range.end};
}

static LqRange place_cut(const LqCut *cut, const Move *move) {
    if (move->item.kind == LQ_ITEM_SEQUENCE) {
        /* A cut that a shorter range leaves out is kept, for when it grows again. */
        LqRange range = follow_inside(cut->range, move);
        return range.start < range.end ? range : cut->range;
    }
    return g_str_equal(cut->id, move->item.id) ? move->range : follow_beside(cut->range, move);
}

static LqSequence *move_cuts(const LqSequence *sequence, const Move *move, LqProblems *problems) {
    g_autoptr(LqSequence) result = lq_sequence_ref(sequence);
    LQ_EACH (each, sequence->cuts) {
        LqCut cut = **each;
        cut.range = place_cut(&cut, move);
        if (cut.range.start == (*each)->range.start && cut.range.end == (*each)->range.end)
            continue;
        if (cut.range.start >= cut.range.end)
            return refuse_empty(cut.id, problems);
        cut.blend = MIN(cut.blend, cut.range.end - cut.range.start);
        lq_edit_put(&result, LQ_PART_CUT, &cut);
    }
    return g_steal_pointer(&result);
}

static LqSequence *blend_cut(const LqSequence *sequence, LqCut *cut, LqTick end,
                             LqProblems *problems) {
    if (end < cut->range.start || end > cut->range.end)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, cut->id, _("Choose a shorter blend"),
                              _("The blend of “%s” must lie inside the cut"), cut->id);
    cut->blend = end - cut->range.start;
    return lq_sequence_with(sequence, LQ_PART_CUT, cut);
}

static LqSequence *move_range(LqSequence *draft, const Move *move, LqProblems *problems) {
    draft->range = move->range;
    g_autoptr(LqSequence) result = lq_sequence_new(draft);
    return move_cuts(result, move, problems);
}

static LqSequence *move_rail(const LqSequence *sequence, LqRail *rail, const Move *move,
                             LqProblems *problems) {
    g_autofree char *distance = lq_lane_make_name(LQ_LANE_DISTANCE, rail->id);
    g_autofree char *roll = lq_lane_make_name(LQ_LANE_ROLL, rail->id);
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(LqKeyRef));
    LQ_EACH (key, rail->distance_keys)
        g_array_append_vals(refs, &(LqKeyRef){distance, key->tick}, 1);
    LQ_EACH (key, rail->roll_keys)
        g_array_append_vals(refs, &(LqKeyRef){roll, key->tick}, 1);
    LqKeyRefs keys = {(const LqKeyRef *)refs->data, refs->len};

    rail->range = move->range;
    g_autoptr(LqSequence) moved = lq_sequence_with(sequence, LQ_PART_RAIL, rail);
    LqTime to = lq_time_from_tick(move->to);
    if (move->edge == LQ_EDGE_WHOLE || move->old_range.start >= move->old_range.end)
        return lq_edit_move_keys(moved, keys, move->from, to, NULL, problems);
    LqTick pivot = move->edge == LQ_EDGE_START ? move->range.end : move->range.start;
    return lq_edit_scale_keys(moved, keys, pivot, move->from, to, NULL, problems);
}

/* The child's tick at the new start, to the nearest: a file can name no finer one. */
static gboolean trim_source(const LqSequence *sequence, const LqInstance *instance,
                            const Move *move, LqTick *out) {
    const LqSequence *child = instance->child;
    gboolean is_later = move->to > move->from;
    LqRatio pace;
    LqTime gap = lq_time_from_tick(is_later ? move->to - move->from : move->from - move->to);
    if (!lq_ratio_multiply(instance->speed,
                           lq_ratio_new(child->ticks_per_second, sequence->ticks_per_second),
                           &pace) ||
        !lq_time_scale(gap, pace, &gap))
        return FALSE;
    LqTick ticks = gap.whole + (gap.num >= gap.den - gap.num);
    LqTick source = instance->source_start ? *instance->source_start : child->range.start;
    LqTick length = child->range.end - child->range.start;
    if (is_later)
        return lq_tick_shift(source, 0, ticks, out);
    if (instance->loop && length > 0 && ticks > source)
        return lq_tick_shift(source, 0, (length - ticks % length) % length, out);
    return lq_tick_shift(source, ticks, 0, out);
}

static LqSequence *move_instance(const LqSequence *sequence, const LqInstance *old,
                                 const Move *move, LqProblems *problems) {
    LqInstance instance = *old;
    LqTick source;
    instance.start = move->range.start;
    instance.duration = move->range.end - move->range.start;
    if (move->edge == LQ_EDGE_STRETCH &&
        !lq_ratio_multiply(old->speed, lq_ratio_new(old->duration, instance.duration),
                           &instance.speed))
        return lq_edit_refuse_time(problems);
    if (move->edge == LQ_EDGE_START && old->child) {
        if (!trim_source(sequence, old, move, &source))
            return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, old->id,
                                  _("Move it instead, or make it loop"),
                                  _("“%s” has nothing earlier to show"), old->id);
        instance.source_start = source == old->child->range.start ? NULL : &source;
    }
    return lq_sequence_with(sequence, LQ_PART_INSTANCE, &instance);
}

/* Every edge that is on the moving one goes with it; all go with the whole. */
static gboolean carry_range(LqRange *range, const Move *move) {
    gboolean is_whole = move->edge == LQ_EDGE_WHOLE;
    return ((!is_whole && range->start != move->from) ||
            lq_tick_shift(range->start, move->from, move->to, &range->start)) &&
           ((!is_whole && range->end != move->from) ||
            lq_tick_shift(range->end, move->from, move->to, &range->end));
}

static void place_blend_edges(LqGameplayBlend *blend, const Move *move) {
    LqTick *in_end = &blend->blend_in.end, *out_start = &blend->blend_out.start;
    blend->blend_in.start = move->range.start;
    blend->blend_out.end = move->range.end;
    if (move->edge == LQ_EDGE_WHOLE) {
        *in_end += move->to - move->from;
        *out_start += move->to - move->from;
    } else if (move->edge == LQ_EDGE_BLEND_IN) {
        *in_end = move->to;
    } else if (move->edge == LQ_EDGE_BLEND_OUT) {
        *out_start = move->to;
    }
}

static LqSequence *move_gameplay_blend(const LqSequence *sequence, LqGameplayBlend *blend,
                                       const Move *move, LqProblems *problems) {
    place_blend_edges(blend, move);
    if (blend->blend_in.start > blend->blend_in.end ||
        blend->blend_in.end > blend->blend_out.start ||
        blend->blend_out.start > blend->blend_out.end)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, blend->id, _("Choose another time"),
                              _("“%s” must blend in, hold and blend out, in that order"),
                              blend->id);
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    LqControlState *states = LQ_SCRATCH_COPY(scratch, blend->control_states, 0);
    for (guint i = 0; i < blend->control_states.count; i++)
        if (!carry_range(&states[i].range, move) || states[i].range.start >= states[i].range.end)
            return refuse_empty(states[i].id, problems);
    blend->control_states.items = states;
    return lq_sequence_with(sequence, LQ_PART_GAMEPLAY_BLEND, blend);
}

static LqSequence *move_control_state(const LqSequence *sequence, const Move *move,
                                      LqProblems *problems) {
    LqGameplayBlend blend =
        *(const LqGameplayBlend *)lq_sequence_find(sequence, LQ_PART_GAMEPLAY_BLEND, move->item.id);
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    LqControlState *states = LQ_SCRATCH_COPY(scratch, blend.control_states, 0);
    for (guint i = 0; i < blend.control_states.count; i++) {
        states[i].range = i == move->item.at ? move->range : follow_beside(states[i].range, move);
        if (states[i].range.start >= states[i].range.end)
            return refuse_empty(states[i].id, problems);
    }
    blend.control_states.items = states;
    return lq_sequence_with(sequence, LQ_PART_GAMEPLAY_BLEND, &blend);
}

static LqSequence *apply_move(const LqSequence *sequence, LqItemDraft *draft, const Move *move,
                              LqProblems *problems) {
    switch (move->item.kind) {
    case LQ_ITEM_SEQUENCE:
        return move_range(&draft->sequence, move, problems);
    case LQ_ITEM_CUT:
        return move->edge == LQ_EDGE_BLEND_IN ? blend_cut(sequence, &draft->cut, move->to, problems)
                                              : move_cuts(sequence, move, problems);
    case LQ_ITEM_RAIL:
        return move_rail(sequence, &draft->rail, move, problems);
    case LQ_ITEM_INSTANCE:
        return move_instance(sequence, &draft->instance, move, problems);
    case LQ_ITEM_GAMEPLAY_BLEND:
        return move_gameplay_blend(sequence, &draft->gameplay_blend, move, problems);
    case LQ_ITEM_CONTROL_STATE:
        return move_control_state(sequence, move, problems);
    default:
        draft->marker.tick = move->to;
        return lq_sequence_with(sequence, LQ_PART_MARKER, &draft->marker);
    }
}

LqSequence *lq_edit_move_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTime time,
                              LqProblems *problems) {
    Move move = {item, edge};
    LqItemDraft draft;
    g_autoptr(LqSequence) fitted = lq_edit_fit_time(sequence, time, &move.to, problems);
    if (!fitted || !lq_item_copy(fitted, item, &draft, problems))
        return NULL;
    if (!lq_item_get_edge(fitted, item, edge, &move.from))
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, item.id, NULL,
                              _("That has no such edge to move"));
    get_range(item.kind, &draft, &move.old_range);
    move.range = move.old_range;
    if (edge == LQ_EDGE_START)
        move.range.start = move.to;
    else if (edge == LQ_EDGE_END || edge == LQ_EDGE_STRETCH)
        move.range.end = move.to;
    else if (edge == LQ_EDGE_WHOLE && !carry_range(&move.range, &move))
        return lq_edit_refuse_time(problems);
    if (item.kind != LQ_ITEM_MARKER && move.range.start >= move.range.end)
        return refuse_empty(item.id, problems);
    return apply_move(fitted, &draft, &move, problems);
}

LqTick lq_sequence_get_content_end(const LqSequence *sequence) {
    LqTick end = sequence->range.end;
    LQ_EACH (track, sequence->tracks)
        if ((*track)->keys.count > 0)
            end = MAX(end, (*track)->keys.items[(*track)->keys.count - 1].tick);
    for (LqPartKind part = LQ_PART_CUT; part < LQ_PART_COUNT; part++) {
        LqParts parts = lq_sequence_get_parts(sequence, part);
        LqRange range;
        LQ_EACH (each, parts)
            if (get_range((LqItemKind)part, *each, &range))
                end = MAX(end, range.end);
    }
    return end;
}
