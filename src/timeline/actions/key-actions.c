/* Actions on the selected keys. */
#include "curves/lane-sampler.h"
#include "edit/draft.h"
#include "edit/rails.h"
#include "edit/references.h"
#include "edit/shots.h"
#include "edit/timebase.h"
#include "keying.h"
#include "timeline-private.h"

/* The clipboard holds the keys' whole revision, so they can be pasted into any open sequence, and
 * later edits do not change them. */
typedef LqKeyCopy LqCopiedKeys;

static LqKeyCopy *duplicate_copy(LqKeyCopy *keys) {
    LqKeyCopy *copy = g_memdup2(keys, sizeof *keys);
    copy->source = lq_sequence_ref(keys->source);
    copy->keys.items = g_memdup2(keys->keys.items, keys->keys.count * sizeof(LqKeyRef));
    return copy;
}

static void free_copy(LqKeyCopy *copy) {
    lq_sequence_unref((LqSequence *)copy->source);
    g_free((LqKeyRef *)copy->keys.items);
    g_free(copy);
}

GType lq_copied_keys_get_type(void);
G_DEFINE_BOXED_TYPE(LqCopiedKeys, lq_copied_keys, duplicate_copy, free_copy)

static gboolean has_keys(LqTimeline *self) {
    return lq_timeline_get_keys(self).count > 0;
}

/* Its anchor is the key that the film shows first. */
static LqKeyCopy get_selection(LqTimeline *self) {
    LqTimedSelection timed = lq_timeline_get_timed_selection(self);
    LqKeyCopy selection = {lq_timeline_get_sequence(self), timed.keys, .near = timed.near};
    LqTime first = lq_time_from_tick(G_MAXUINT64);
    LQ_EACH (key, selection.keys) {
        LqTime film = lq_timeline_to_film(self, key->tick);
        if (lq_time_compare(film, first) <= 0) {
            first = film;
            selection.anchor = key->tick;
        }
    }
    return selection;
}

static void copy(LqTimeline *self, GVariant *parameter) {
    LqKeyCopy copied = get_selection(self);
    gdk_clipboard_set(gtk_widget_get_clipboard(GTK_WIDGET(self)), lq_copied_keys_get_type(),
                      &copied);
}

static void cut(LqTimeline *self, GVariant *parameter) {
    copy(self, NULL);
    LQ_COMMIT(self, _("Cut Keys"), lq_edit_delete_keys, lq_timeline_get_keys(self));
}

static gboolean can_delete(LqTimeline *self) {
    LqItemKind kind = lq_timeline_get_subject(self).kind;
    return self->boxed->len > 0 || (kind != LQ_ITEM_NONE && kind != LQ_ITEM_SEQUENCE);
}

static LqSequence *delete_boxed(const LqSequence *sequence, LqTimedSelection selection,
                                LqProblems *problems) {
    LqSequence *result = lq_edit_delete_keys(sequence, selection.keys, problems);
    LQ_EACH (item, selection.parts)
        if (result && lq_item_find(result, *item))
            lq_edit_advance(&result, item->kind == LQ_PART_CUT
                                         ? lq_edit_remove_shot(result, item->id, problems)
                                         : lq_edit_remove(result, item->kind, item->id, problems));
    return result;
}

static void delete_selection(LqTimeline *self, GVariant *parameter) {
    if (self->boxed->len > 0) {
        LQ_COMMIT(self, _("Delete"), delete_boxed, lq_timeline_get_timed_selection(self));
        return;
    }
    const LqRow *row = lq_timeline_get_row(self);
    /* Deleting a roll or distance row deletes its keys, not its track or rail. */
    if (!has_keys(self) && row && row->kind == LQ_ROW_LANE &&
        row->lanes.items->lane.kind != LQ_LANE_TRACK) {
        g_autoptr(GArray) keys = lq_key_array_new();
        lq_key_array_add_span(keys, row->lanes.items, 0, G_MAXUINT64);
        lq_timeline_select_keys(self, keys);
    }
    if (has_keys(self))
        LQ_COMMIT(self, _("Delete Keys"), lq_edit_delete_keys, lq_timeline_get_keys(self));
    else
        lq_timeline_remove_item(self, lq_timeline_get_subject(self));
}

/* The keys of one lane go to the current row, where that is another lane of their type. */
static const char *choose_target(LqTimeline *self, LqKeyCopy copied) {
    const LqRow *row = lq_timeline_get_row(self);
    const LqKey *key = lq_sequence_find_key(copied.source, *copied.keys.items);
    LQ_EACH (other, copied.keys)
        if (!g_str_equal(other->track, copied.keys.items->track))
            return NULL;
    if (!key || !row || row->kind != LQ_ROW_LANE)
        return NULL;
    LqProperty property = lq_lane_get_property(self->rows->plan, &row->lanes.items->lane);
    return lq_type_get_shape(property.type) == key->value.shape ? row->lanes.items->name : NULL;
}

static void place_copy(LqTimeline *self, const char *name, LqKeyCopy keys, LqTime time,
                       const char *onto) {
    g_autoptr(GArray) placed = lq_key_array_new();
    lq_timeline_set_near(self, time, time);
    if (LQ_COMMIT(self, name, lq_edit_paste_keys, &keys, time, onto, placed))
        lq_timeline_select_keys(self, placed);
}

static LqSequence *refuse(const LqSequence *sequence, const char *reason, LqProblems *problems) {
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL, "%s", reason);
}

static void paste(LqTimeline *self, GVariant *parameter) {
    GdkContentProvider *content =
        gdk_clipboard_get_content(gtk_widget_get_clipboard(GTK_WIDGET(self)));
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_init(&value, lq_copied_keys_get_type());
    if (!content || !gdk_content_provider_get_value(content, &value, NULL)) {
        LQ_COMMIT(self, _("Paste Keys"), refuse, _("No keys have been copied"));
        return;
    }
    LqKeyCopy copied = *(LqKeyCopy *)g_value_get_boxed(&value);
    place_copy(self, _("Paste Keys"), copied, lq_timeline_get_time(self),
               choose_target(self, copied));
}

static gboolean is_shot_selected(LqTimeline *self) {
    return lq_timeline_get_subject(self).kind == LQ_PART_CUT;
}

static gboolean can_duplicate(LqTimeline *self) {
    return has_keys(self) || is_shot_selected(self);
}

/* Keys go to the playhead or, where that is on the first of them, a frame after the last. */
static void duplicate(LqTimeline *self, GVariant *parameter) {
    LqTime time = lq_timeline_get_time(self);
    if (lq_time_compare(time, self->selected_span.start) == 0)
        lq_clock_add_frames(&self->axis.clock, self->selected_span.end, 1, &time);
    if (is_shot_selected(self))
        lq_timeline_activate(self, "duplicate-shot");
    else
        place_copy(self, _("Duplicate Keys"), get_selection(self), time, NULL);
}

static gboolean can_nudge(LqTimeline *self) {
    LqTime time;
    return self->boxed->len > 0 || (can_delete(self) && lq_timeline_get_subject_time(self, &time));
}

static void nudge_selection(LqTimeline *self, LqTime from, LqTime to) {
    g_autoptr(GArray) placed = lq_key_array_new();
    LqTimedSelection selection = lq_timeline_get_timed_selection(self);
    selection.keeps_shots = TRUE;
    LqSecondsSpan near = lq_seconds_span_retime(self->near, &self->axis.clock, NULL, from, to);
    if (LQ_COMMIT(self, selection.parts.count > 0 ? _("Move in Time") : _("Move Keys"),
                  lq_edit_retime_selection, &selection, NULL, from, to, placed))
        lq_timeline_follow_retime(self, placed, near);
}

/* A shot changes places with its neighbour. */
static void nudge(LqTimeline *self, GVariant *parameter) {
    gboolean is_part = !has_keys(self) && self->boxed->len == 0;
    LqTime from = self->selected_span.start, to;
    if (is_part)
        lq_timeline_get_subject_time(self, &from);
    if (is_shot_selected(self))
        g_action_group_activate_action(G_ACTION_GROUP(self->actions), "move-shot", parameter);
    else if (!lq_clock_add_frames(&self->axis.clock, from, g_variant_get_int32(parameter), &to))
        LQ_COMMIT(self, _("Move in Time"), refuse,
                  _("The new time would lie before the first tick, or after the last"));
    else if (is_part)
        LQ_COMMIT(
            self, _("Move in Time"), lq_edit_move_edge, self->item, LQ_EDGE_WHOLE,
            lq_item_is_film_time(lq_timeline_get_sequence(self), self->item)
                ? to
                : lq_time_segment_to_scene(lq_time_map_find(lq_timeline_get_map(self), from), to));
    else
        nudge_selection(self, from, to);
}

static void snap_keys(LqTimeline *self, GVariant *parameter) {
    g_autoptr(GArray) placed = lq_key_array_new();
    LqTimedSelection selection = lq_timeline_get_timed_selection(self);
    if (LQ_COMMIT(self, _("Snap Keys to Frames"), lq_edit_snap_keys, &selection, placed))
        lq_timeline_select_keys(self, placed);
}

static void set_interpolation(LqTimeline *self, GVariant *parameter) {
    guint choice = g_variant_get_uint32(parameter);
    g_return_if_fail(choice <= LQ_INTERPOLATION_EASE_IN_OUT);
    LQ_COMMIT(self, _("Change Interpolation"), lq_edit_set_interpolation,
              lq_timeline_get_keys(self), choice);
}

static void set_tangents(LqTimeline *self, GVariant *parameter) {
    guint choice = g_variant_get_uint32(parameter);
    g_return_if_fail(choice <= LQ_TANGENTS_BROKEN);
    LQ_COMMIT(self, _("Change Tangents"), lq_edit_set_tangents, self->rows->plan,
              lq_timeline_get_keys(self), choice);
}

/* The lane's value at that time or, while it has no keys, the fixed value. */
static LqValue get_value_to_key(LqTimeline *self, const LqLane *lane, LqTime time) {
    const LqPlan *plan = self->rows->plan;
    g_auto(LqLaneSampler) sampler = lq_lane_sampler_new(plan, lane);
    LqValue value = sampler.property.value;
    /* Where a rail decides the track, a key must have the rail's value, or it would jump from
     * there. */
    gboolean is_on_rail = lane->kind == LQ_LANE_TRACK &&
                          lq_track_find_rail(lq_plan_get_sequence(plan), lane->track, time);
    if (!is_on_rail && lq_lane_sampler_get_value(&sampler, time, &value))
        return value;
    if (lane->kind == LQ_LANE_ROLL || lane->kind == LQ_LANE_AIM_ROLL)
        return lq_value_from_number(lane->rail ? lane->rail->roll : lane->track->aim->roll);
    const LqPlanBinding *binding =
        lane->track ? lq_plan_find_binding(plan, lane->track->binding) : NULL;
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    if (binding && lq_frame_sample_segment(frame, lq_plan_get_time_map(plan)->items, time))
        lq_frame_get_value(frame, binding, lane->track->channel, &value);
    return value;
}

static LqSequence *put_key(const LqSequence *sequence, LqTimeline *self, const LqLane *lane,
                           const char *name, LqTime scene, LqProblems *problems) {
    return lq_keying_put_lane_key(self->document, sequence, name, scene,
                                  get_value_to_key(self, lane, scene), problems);
}

void lq_timeline_key_lane(LqTimeline *self, const char *name, LqTime time) {
    LqTime scene = lq_timeline_to_scene(self, time);
    LqKeyRef key = {name, scene.whole * scene.den + scene.num};
    g_autoptr(GArray) placed = lq_key_array_copy((LqKeyRefs){&key, 1});
    LqLane lane;
    lq_timeline_set_near(self, time, time);
    if (lq_lane_find(lq_timeline_get_sequence(self), name, &lane) &&
        LQ_COMMIT(self, _("Set Key"), put_key, self, &lane, name, scene))
        lq_timeline_select_keys(self, placed);
}

static gboolean has_row_of_keys(LqTimeline *self) {
    const LqRow *row = lq_timeline_get_row(self);
    return row && row->kind == LQ_ROW_LANE;
}

static void key_shown_value(LqTimeline *self, const char *channel) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (!lq_keying_key_channel(self->document, g_intern_string(channel), problems))
        lq_document_commit(self->document, _("Set Key"), NULL, problems);
}

/* An unkeyed pose or value on screen is what the user means to key. */
static void key_row(LqTimeline *self, GVariant *parameter) {
    const LqRowLane *lane = lq_timeline_get_row(self)->lanes.items;
    const LqTrack *track = lane->lane.kind == LQ_LANE_TRACK ? lane->lane.track : NULL;
    if (!track || track->muted || !lq_posing_has_unkeyed(self->document->posing) ||
        g_strcmp0(track->binding, lq_selection_get_binding(self->selection)) != 0)
        lq_timeline_key_lane(self, lane->name, lq_timeline_get_time(self));
    else
        key_shown_value(self, track->channel);
}

static void key_channel(LqTimeline *self, GVariant *parameter) {
    key_shown_value(self, g_variant_get_string(parameter, NULL));
}

static void key_lane(LqTimeline *self, GVariant *parameter) {
    lq_timeline_key_lane(self, g_intern_string(g_variant_get_string(parameter, NULL)),
                         lq_timeline_get_time(self));
}

const LqTimelineAction lq_key_actions[] = {
    {"copy", copy, NULL, has_keys},
    {"cut", cut, NULL, has_keys},
    {"paste", paste},
    {"duplicate", duplicate, NULL, can_duplicate},
    {"delete", delete_selection, NULL, can_delete},
    {"nudge", nudge, "i", can_nudge},
    {"snap-keys", snap_keys, NULL, has_keys},
    {"interpolation", set_interpolation, "u", has_keys},
    {"tangents", set_tangents, "u", has_keys},
    {"key-row", key_row, NULL, has_row_of_keys},
    {"key-channel", key_channel, "s"},
    {"key-lane", key_lane, "s"},
    {0},
};
