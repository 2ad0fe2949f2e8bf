/* Dragging a shot to another place, or one of its edges. */
#include "dope-sheet/dope-sheet.h"

#include "edit/shots.h"
#include "edit/timebase.h"

#include <glib/gi18n.h>

gboolean lq_hit_is_shot(const LqTimelineHit *hit) {
    return hit->kind == LQ_HIT_BAR && hit->item.kind == LQ_PART_CUT &&
           hit->edge != LQ_EDGE_BLEND_IN && !hit->rolls;
}

/* The shot that is at `tick`, or else the nearest one in the range. */
static const LqCut *find_nearest_shot(const LqSequence *sequence, LqTick tick) {
    const LqCut *nearest = NULL;
    LqTick least = G_MAXUINT64;
    LQ_EACH (cut, sequence->cuts) {
        LqRange range = (*cut)->range;
        LqTick distance = tick < range.start  ? range.start - tick
                          : tick >= range.end ? tick - range.end + 1
                                              : 0;
        if (distance <= least && lq_cut_count_frames(sequence, *cut) > 0) {
            nearest = *cut;
            least = distance;
        }
    }
    return nearest;
}

/* It takes the place of the shot that was under the pointer when the drag began. With Shift, that
 * one takes its place too. */
static void drag_to_place(LqTimeline *timeline, const LqCut *cut, LqPointer at) {
    const LqSequence *base = timeline->drag.base;
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqTimeAxis axis = timeline->axis;
    axis.clock = timeline->drag.clock;
    const LqCut *other = find_nearest_shot(base, lq_axis_get_tick(&axis, at.x));
    if (!other || other == cut) {
        lq_drag_show(timeline, lq_sequence_ref(base), NULL, problems, NULL);
        return;
    }
    gboolean is_after = other->range.start > cut->range.start,
             swaps = (at.modifiers & GDK_SHIFT_MASK) != 0;
    g_autofree char *readout =
        g_strdup_printf(swaps      ? _("Swap with “%s”")
                        : is_after ? _("After “%s”; Shift swaps")
                                   : _("Before “%s”; Shift swaps"),
                        lq_plan_get_label(timeline->rows->plan, LQ_PART_CUT, other->id));
    LqSequence *revision = swaps ? lq_edit_swap_shots(base, cut->id, other->id, problems)
                                 : lq_edit_move_shot(base, cut->id, other->id, is_after, problems);
    lq_drag_show(timeline, revision, NULL, problems, readout);
}

static char *describe_length(LqTimeline *timeline, const LqSequence *revision, const char *id,
                             gint64 frames) {
    const LqCut *cut = lq_sequence_find(revision, LQ_PART_CUT, id);
    LqClock from_start = {cut->range.start, revision->ticks_per_second, revision->rate};
    LqShortText length =
        lq_time_show(&from_start, lq_time_from_tick(cut->range.end), timeline->format);
    return cut->speed ? g_strdup_printf(_("%s long (%+" PRId64 "), at %s"), length.text, frames,
                                        lq_speed_show(*cut->speed).text)
                      : g_strdup_printf(_("%s long (%+" PRId64 ")"), length.text, frames);
}

void lq_drag_shot(LqTimeline *timeline, const LqTimelineHit *hit, double x, LqPointer at) {
    const LqDrag *drag = &timeline->drag;
    const LqCut *cut = lq_item_find(drag->base, hit->item);
    if (hit->edge == LQ_EDGE_WHOLE) {
        drag_to_place(timeline, cut, at);
        return;
    }
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqTimeAxis axis = timeline->axis;
    axis.clock = drag->clock;
    if (hit->edge != LQ_EDGE_START)
        x = lq_axis_get_x(&axis, lq_drag_pick_time(timeline, x, 0));
    /* A start can be dragged to before the first tick, since it is the end that then moves. */
    double frames = round((x - lq_axis_get_x(&axis, hit->time)) / axis.scale *
                          (double)axis.clock.rate.num / (double)axis.clock.rate.den);
    gint64 added = (gint64)CLAMP(hit->edge == LQ_EDGE_START ? -frames : frames,
                                 1 - (double)lq_cut_count_frames(drag->base, cut), 1e15);
    LqSequence *revision = lq_edit_extend_shot(drag->base, cut->id, hit->edge, added, problems);
    g_autofree char *readout =
        revision ? describe_length(timeline, revision, cut->id, added) : NULL;
    lq_drag_show(timeline, revision, NULL, problems, readout);
}
