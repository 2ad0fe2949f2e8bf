/* Actions on the selected keys. */
#include "curves/lane-sampler.h"
#include "edit/draft.h"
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

static LqKeyCopy get_selection(LqTimeline *self) {
    return (LqKeyCopy){lq_timeline_get_sequence(self), lq_timeline_get_keys(self),
                       self->selected_span.start};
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
    return kind != LQ_ITEM_NONE && kind != LQ_ITEM_SEQUENCE;
}

static void delete_selection(LqTimeline *self, GVariant *parameter) {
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

static gboolean add_frames(LqTimeline *self, LqTick tick, gint64 frames, LqTime *out) {
    LqClock from_there = self->axis.clock;
    from_there.origin = tick;
    return lq_clock_frames_to_time(&from_there, frames, 1, out);
}

/* At the playhead or, where that is on the first of them, a frame after the last. */
static void duplicate(LqTimeline *self, GVariant *parameter) {
    LqTime time = lq_timeline_get_time(self);
    if (lq_time_compare(time, lq_time_from_tick(self->selected_span.start)) == 0)
        add_frames(self, self->selected_span.end, 1, &time);
    place_copy(self, _("Duplicate Keys"), get_selection(self), time, NULL);
}

static gboolean can_nudge(LqTimeline *self) {
    LqTick tick;
    return can_delete(self) && lq_timeline_get_subject_tick(self, &tick);
}

static void nudge(LqTimeline *self, GVariant *parameter) {
    g_autoptr(GArray) placed = lq_key_array_new();
    LqKeyRefs keys = lq_timeline_get_keys(self);
    LqTick from;
    LqTime to;
    lq_timeline_get_subject_tick(self, &from);
    if (!add_frames(self, from, g_variant_get_int32(parameter), &to))
        LQ_COMMIT(self, _("Move in Time"), refuse,
                  _("The new time would lie before the first tick, or after the last"));
    else if (keys.count == 0)
        LQ_COMMIT(self, _("Move in Time"), lq_edit_move_edge, self->item, LQ_EDGE_WHOLE, to);
    else if (LQ_COMMIT(self, _("Move Keys"), lq_edit_move_keys, keys, from, to, placed))
        lq_timeline_select_keys(self, placed);
}

static void snap_keys(LqTimeline *self, GVariant *parameter) {
    g_autoptr(GArray) placed = lq_key_array_new();
    if (LQ_COMMIT(self, _("Snap Keys to Frames"), lq_edit_snap_keys, lq_timeline_get_keys(self),
                  placed))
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
    if (lq_lane_sampler_get_value(&sampler, time, &value))
        return value;
    if (lane->kind == LQ_LANE_ROLL || lane->kind == LQ_LANE_AIM_ROLL)
        return lq_value_from_number(lane->rail ? lane->rail->roll : lane->track->aim->roll);
    const LqPlanBinding *binding =
        lane->track ? lq_plan_find_binding(plan, lane->track->binding) : NULL;
    if (binding)
        lq_frame_get_value(lq_transport_get_frame(self->transport), binding, lane->track->channel,
                           &value);
    return value;
}

void lq_timeline_key_lane(LqTimeline *self, const char *name, LqTime time) {
    LqKeyRef key = {name, time.whole * time.den + time.num};
    g_autoptr(GArray) placed = lq_key_array_copy((LqKeyRefs){&key, 1});
    LqLane lane;
    if (lq_lane_find(lq_timeline_get_sequence(self), name, &lane) &&
        LQ_COMMIT(self, _("Set Key"), lq_edit_set_lane_key, name, time,
                  get_value_to_key(self, &lane, time)))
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
    {"duplicate", duplicate, NULL, has_keys},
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
