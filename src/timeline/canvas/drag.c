/* A drag builds every candidate from the revision that it began with, so nothing accumulates. */
#include "fields/value-field.h"
#include "timeline-private.h"

/* Pixels within which a drag snaps to something. */
#define SNAP_REACH 6.0

void lq_timeline_set_hint(LqTimeline *self, const char *text, gboolean is_refusal) {
    if (!text && !self->hint.text)
        return;
    g_free(self->hint.text);
    self->hint.text = g_strdup(text);
    self->hint.is_refusal = is_refusal;
    lq_timeline_update(self);
}

static void add_target(LqTimeline *self, LqTick tick) {
    LqTime time = lq_time_from_tick(tick);
    g_array_append_val(self->drag.targets, time);
}

/* The keys of a lane with no selection, unless they are too dense to snap to. */
static void add_key_targets(LqTimeline *self, const LqRowLane *lane, const LqShotAxis *shot) {
    LqKeys keys = lane->lane.keys;
    double left = MAX(shot->left, 0), right = MIN(shot->right, self->axis.width);
    guint first = lq_keys_search(keys, MAX(lq_axis_get_tick(&shot->axis, left), shot->first));
    guint end = MAX(first, lq_keys_search(keys, lq_axis_get_tick(&shot->axis, right)));
    if (end - first > MAX(right - left, 0) / (4 * SNAP_REACH) + 1 ||
        g_hash_table_contains(self->selected_ticks, lane->name))
        return;
    for (guint i = first; i < end; i++) {
        LqTime film = lq_time_segment_to_film(shot->segment, lq_time_from_tick(keys.items[i].tick));
        g_array_append_val(self->drag.targets, film);
    }
}

static void gather_targets(LqTimeline *self) {
    LqTime playhead = lq_timeline_get_time(self);
    g_array_append_val(self->drag.targets, playhead);
    add_target(self, self->drag.base->range.start);
    add_target(self, self->drag.base->range.end);
    LQ_EACH (row, self->rows->list) {
        LQ_EACH (bar, row->bars) {
            add_target(self, bar->range.start);
            add_target(self, bar->range.end);
        }
        LQ_EACH (lane, row->lanes)
            LQ_EACH_SHOT_AXIS(shot, &self->axis, lq_timeline_get_map(self))
        add_key_targets(self, lane, &shot);
    }
}

void lq_drag_begin(LqTimeline *self, const char *name) {
    lq_drag_cancel(self);
    lq_transport_set_playing(self->transport, FALSE);
    const LqSequence *base = lq_document_get_accepted(self->document);
    self->drag = (LqDrag){lq_sequence_ref(base),
                          name,
                          lq_sequence_get_clock(base),
                          lq_key_array_copy(lq_timeline_get_keys(self)),
                          self->near,
                          g_array_new(FALSE, FALSE, sizeof(LqTime))};
    gather_targets(self);
}

LqTime lq_drag_pick_time(LqTimeline *self, double x, GdkModifierType modifiers) {
    LqTimeAxis axis = self->axis;
    axis.clock = self->drag.clock;
    if (self->snaps == ((modifiers & GDK_CONTROL_MASK) != 0))
        return lq_time_from_tick(lq_axis_get_tick(&axis, x));
    LqTime best = lq_axis_get_frame_time(&axis, x);
    /* A snap target wins over a frame, but never so far that the next frame is out of reach. */
    double frame_width = axis.scale * (double)axis.clock.rate.den / (double)axis.clock.rate.num;
    double reach = frame_width >= SNAP_REACH ? MIN(SNAP_REACH, frame_width / 2) : SNAP_REACH;
    for (guint i = 0; i < self->drag.targets->len; i++) {
        LqTime target = g_array_index(self->drag.targets, LqTime, i);
        double distance = fabs(lq_axis_get_x(&axis, target) - x);
        if (distance < reach) {
            reach = distance;
            best = target;
        }
    }
    return best;
}

static void show_refusal(LqTimeline *self, const LqProblems *problems) {
    g_autofree char *reason = lq_explain_refusal(problems, self->document);
    lq_timeline_set_hint(self, reason, TRUE);
}

void lq_drag_show(LqTimeline *self, LqSequence *revision, const GArray *placed,
                  const LqProblems *problems, const char *readout) {
    self->drag.is_refused = revision == NULL;
    if (!revision) {
        show_refusal(self, problems);
        return;
    }
    self->drag.candidate = revision;
    lq_document_propose(self->document, revision);
    if (placed)
        lq_selection_set_keys(self->selection, lq_key_array_get(placed));
    lq_timeline_set_hint(self, readout, FALSE);
}

LqSequence *lq_drag_retime(LqTimeline *self, const LqSequence *sequence, const GArray *keys,
                           const LqTime *pivot, LqTime from, LqTime to, GArray *placed,
                           LqProblems *problems) {
    const LqDrag *drag = &self->drag;
    LqTimedSelection selection = {lq_key_array_get(keys),
                                  lq_timeline_get_timed_selection(self).parts,
                                  lq_seconds_span_to_times(drag->near, &drag->clock)};
    LqSequence *revision =
        lq_edit_retime_selection(sequence, &selection, pivot, from, to, placed, problems);
    if (revision)
        self->near = lq_seconds_span_retime(drag->near, &drag->clock, pivot, from, to);
    return revision;
}

static void end_drag(LqTimeline *self, gboolean keeps_candidate, gboolean is_cancelled) {
    LqDrag drag = self->drag;
    self->drag = (LqDrag){0};
    const LqSequence *candidate = lq_timeline_get_sequence(self);
    gboolean is_kept = FALSE;
    if (keeps_candidate) {
        g_autoptr(LqProblems) problems = lq_problems_new();
        is_kept =
            lq_document_try_commit(self->document, drag.name, lq_sequence_ref(candidate), problems);
        show_refusal(self, problems);
    } else if (drag.candidate && candidate != lq_document_get_accepted(self->document)) {
        lq_document_drop_candidate(self->document);
    }
    if (!is_kept && (drag.candidate || is_cancelled) &&
        lq_document_get_accepted(self->document) == drag.base) {
        self->near = drag.near;
        lq_selection_set_keys(self->selection, lq_key_array_get(drag.keys));
    }
    lq_sequence_unref(drag.base);
    g_array_unref(drag.keys);
    g_array_unref(drag.targets);
    lq_timeline_update(self);
}

void lq_drag_finish(LqTimeline *self) {
    if (!self->drag.base)
        return;
    /* Dropping the candidate clears the hint, so the refusal is set again afterwards. */
    g_autofree char *reason = self->drag.is_refused ? g_strdup(self->hint.text) : NULL;
    lq_timeline_set_hint(self, NULL, FALSE);
    end_drag(self, !self->drag.is_refused && lq_timeline_get_sequence(self) != self->drag.base,
             FALSE);
    if (reason)
        lq_timeline_set_hint(self, reason, TRUE);
}

void lq_drag_cancel(LqTimeline *self) {
    if (!self->drag.base)
        return;
    lq_timeline_set_hint(self, NULL, FALSE);
    end_drag(self, FALSE, TRUE);
}
