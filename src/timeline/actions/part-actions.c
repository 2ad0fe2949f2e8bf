/* Actions that add, remove or switch whole parts. */
#include "compat.h"
#include "edit/additions.h"
#include "edit/draft.h"
#include "edit/references.h"
#include "model/sequence-file.h"
#include "timeline-private.h"

/* A new part is the last of its kind. */
static void select_new(LqTimeline *self, LqPartKind kind) {
    LqParts parts = lq_sequence_get_parts(lq_timeline_get_sequence(self), kind);
    lq_timeline_select_item(self, (LqItem){kind, lq_part_get_id(parts.items[parts.count - 1])});
    lq_timeline_reveal_row(self, lq_timeline_get_row(self));
}

/* `view` is a camera's id, or "/" and a sub-sequence's. */
static LqSequence *cut_here(const LqSequence *sequence, LqTimeline *self, const char *view,
                            LqProblems *problems) {
    g_autoptr(LqSequence) base = lq_sequence_ref(sequence);
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(self->transport));
    LqTime now = lq_timeline_get_time(self);
    /* Before the first cut is added, the current camera gets one for the time before it. */
    if (!lq_sequence_selects_camera(base) && shot && shot->camera)
        lq_edit_advance(&base, lq_edit_add_cut(base, shot->camera->id, NULL, now, problems));
    return lq_edit_add_cut(base, *view == '/' ? NULL : view, *view == '/' ? view + 1 : NULL, now,
                           problems);
}

static void cut_to(LqTimeline *self, GVariant *parameter) {
    if (LQ_COMMIT(self, _("Add Cut"), cut_here, self, g_variant_get_string(parameter, NULL)))
        LQ_EACH (bar, self->rows->list.items->bars)
            if (lq_range_contains(bar->range, lq_timeline_get_time(self)))
                lq_timeline_select_item(self, bar->item);
}

static gboolean has_binding(LqTimeline *self) {
    const char *binding = lq_timeline_get_binding(self);
    return binding && lq_plan_find_binding(self->rows->plan, binding);
}

static void add_track(LqTimeline *self, GVariant *parameter) {
    if (LQ_COMMIT(self, _("Add Track"), lq_edit_add_track, lq_timeline_get_binding(self),
                  g_variant_get_string(parameter, NULL)))
        select_new(self, LQ_PART_TRACK);
}

static void add_aim(LqTimeline *self, GVariant *parameter) {
    const char *binding = lq_timeline_get_binding(self);
    if (!LQ_COMMIT(self, _("Aim"), lq_edit_add_aim, binding, g_variant_get_string(parameter, NULL)))
        return;
    const LqTrack *track =
        lq_sequence_find_track_for(lq_timeline_get_sequence(self), binding, "rotation");
    lq_timeline_select_item(self, (LqItem){LQ_PART_TRACK, track->id});
}

/* A gentle, level bend ahead of the binding, scaled to the scene. */
static void place_points_ahead(LqTimeline *self, const LqPlanBinding *binding, LqVec3 points[3]) {
    const LqFrame *frame = lq_transport_get_frame(self->transport);
    LqValue position = lq_value_from_vec3((LqVec3){0}), turn = lq_value_from_quat(LQ_QUAT_IDENTITY);
    lq_frame_get_value(frame, binding, "translation", &position);
    lq_frame_get_value(frame, binding, "rotation", &turn);
    LqBox bounds = lq_scene_get_bounds(lq_document_get_scene(self->document), frame, LQ_NONE);
    double step = lq_box_is_empty(bounds) ? 2 : MAX(lq_box_get_radius(bounds) / 6, 1e-3);
    LqQuat heading = lq_quat_from_euler((LqVec3){0, lq_quat_to_euler(turn.quat).y, 0});
    static const LqVec3 bend[] = {{0, 0, 0}, {0, 0, -1}, {0.2, 0, -2}};
    for (guint i = 0; i < G_N_ELEMENTS(bend); i++)
        points[i] =
            lq_vec3_add(position.vec3, lq_quat_rotate(heading, lq_vec3_scale(bend[i], step)));
}

/* The playback range if one is chosen; else from the playhead to the end of its cut. */
static LqRange choose_range(LqTimeline *self) {
    LqRange range = lq_transport_get_range(self->transport);
    LqTime now = lq_timeline_get_time(self);
    if (lq_transport_has_range(self->transport) || !lq_range_contains(range, now))
        return range;
    range.start = now.whole;
    LQ_EACH (cut, lq_timeline_get_sequence(self)->cuts)
        if (lq_range_contains((*cut)->range, now))
            range.end = (*cut)->range.end;
    return range;
}

static void add_rail(LqTimeline *self, GVariant *parameter) {
    const LqPlanBinding *binding =
        lq_plan_find_binding(self->rows->plan, lq_timeline_get_binding(self));
    LqVec3 points[3];
    place_points_ahead(self, binding, points);
    if (LQ_COMMIT(self, _("Add Rail"), lq_edit_add_rail, binding->id, points, G_N_ELEMENTS(points),
                  choose_range(self), binding->is_camera))
        select_new(self, LQ_PART_RAIL);
}

/* The first part that the reference can name, other than `chosen` if there is one. */
static const char *choose_target(LqTimeline *self, const LqReference *reference,
                                 const char *chosen) {
    LqParts parts = lq_sequence_get_parts(lq_timeline_get_sequence(self), reference->target);
    LQ_EACH (part, parts) {
        const char *id = lq_part_get_id(*part);
        if (g_strcmp0(id, chosen) != 0 &&
            (!reference->needs_camera || lq_plan_is_camera(self->rows->plan, id)))
            return id;
    }
    return chosen;
}

/* An instant goes at the playhead, and anything else over the playback range. */
static void add_default_part(LqTimeline *self, LqPartKind kind, const char *target) {
    const LqPartType *type = &lq_part_types[kind];
    g_autofree const char **targets = g_new(const char *, type->references.count);
    for (guint i = 0; i < type->references.count; i++)
        targets[i] =
            i == 0 && target ? target : choose_target(self, &type->references.items[i], target);
    LqRange range = lq_transport_get_range(self->transport);
    LqTime start = lq_part_has_edge(kind, LQ_EDGE_END) ? lq_time_from_tick(range.start)
                                                       : lq_timeline_get_time(self);
    g_autofree char *name = g_strdup_printf(_("Add %s"), _(type->title));
    if (LQ_COMMIT(self, name, lq_edit_add_part, kind, start, range.end, targets))
        select_new(self, kind);
}

/* The parameter is a list's member, such as "markers", then perhaps "/" and the id that the new
 * part's first reference is to name. */
static void add_part(LqTimeline *self, GVariant *parameter) {
    g_auto(GStrv) words = g_strsplit(g_variant_get_string(parameter, NULL), "/", 2);
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++) {
        if (!lq_part_types[kind].menu_label || g_strcmp0(words[0], lq_part_get_member(kind)) != 0)
            continue;
        if (kind == LQ_PART_SUBSEQUENCE)
            g_signal_emit_by_name(self, "choose-sequence");
        else
            add_default_part(self, kind, words[1]);
    }
}

static LqSequence *place_file(const LqSequence *sequence, const char *path, LqTime time,
                              LqProblems *problems) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqSequence) child = lq_sequence_load(source, path, problems);
    return lq_problems_count_errors(problems) > 0
               ? NULL
               : lq_edit_add_subsequence(sequence, path, child, time, problems);
}

void lq_timeline_place_sequence(LqTimeline *self, const char *path) {
    if (LQ_COMMIT(self, _("Add Sub-Sequence"), place_file, path, lq_timeline_get_time(self)))
        select_new(self, LQ_PART_SUBSEQUENCE);
}

static const LqSubsequence *get_instance(LqTimeline *self) {
    LqItem subject = lq_timeline_get_subject(self);
    return subject.kind == LQ_PART_SUBSEQUENCE
               ? lq_item_find(lq_timeline_get_sequence(self), subject)
               : NULL;
}

static gboolean can_enter(LqTimeline *self) {
    const LqSubsequence *instance = get_instance(self);
    return instance && instance->child && instance->child->file;
}

static void enter(LqTimeline *self, GVariant *parameter) {
    gtk_popover_popdown(GTK_POPOVER(self->popover));
    g_signal_emit_by_name(self, "enter-sequence", get_instance(self)->child->file);
}

static void rebind(LqTimeline *self, GVariant *parameter) {
    gtk_popover_popdown(GTK_POPOVER(self->popover));
    g_signal_emit_by_name(self, "choose-target", lq_timeline_get_binding(self));
}

static gboolean has_binding_selected(LqTimeline *self) {
    return lq_selection_get_binding(self->selection) && lq_timeline_get_binding(self);
}

static void clear_base(LqTimeline *self, GVariant *parameter) {
    LqItem item = {LQ_PART_BINDING, lq_timeline_get_binding(self)};
    LqBinding binding = *(const LqBinding *)lq_item_find(lq_timeline_get_sequence(self), item);
    binding.base.count = 0;
    LQ_COMMIT(self, _("Use the World’s Values"), lq_edit_put_item, item, &binding);
}

static gboolean has_track_row(LqTimeline *self) {
    const LqRow *row = lq_timeline_get_row(self);
    return row && row->lanes.count > 0 && row->lanes.items->lane.track;
}

typedef LqSequence *(*TrackSwitch)(const LqSequence *, const char *, gboolean, LqProblems *);

static LqSequence *switch_tracks(const LqSequence *sequence, const LqRow *row, TrackSwitch set,
                                 gboolean is_on, LqProblems *problems) {
    LqSequence *revision = lq_sequence_ref(sequence);
    LQ_EACH (lane, row->lanes)
        lq_edit_advance(&revision, set(revision, lane->lane.track->id, is_on, problems));
    return revision;
}

static void mute(LqTimeline *self, GVariant *parameter) {
    const LqRow *row = lq_timeline_get_row(self);
    LQ_COMMIT(self, row->is_muted ? _("Unmute") : _("Mute"), switch_tracks, row, lq_edit_set_muted,
              !row->is_muted);
}

static void lock(LqTimeline *self, GVariant *parameter) {
    const LqRow *row = lq_timeline_get_row(self);
    LQ_COMMIT(self, row->is_locked ? _("Unlock") : _("Lock"), switch_tracks, row,
              lq_edit_set_locked, !row->is_locked);
}

static LqItem read_element(GVariant *parameter) {
    LqItem item;
    guint kind;
    g_variant_get(parameter, "(u&st)", &kind, &item.id, &item.at);
    item.kind = CLAMP(kind, LQ_ITEM_PARAMETER, LQ_ITEM_NONE - 1);
    return item;
}

static void add_element(LqTimeline *self, GVariant *parameter) {
    LqItem list = read_element(parameter);
    g_autofree char *name = g_strdup_printf(_("Add %s"), _(lq_part_types[list.kind].title));
    LQ_COMMIT(self, name, lq_edit_add_element, list);
}

static void remove_element(LqTimeline *self, GVariant *parameter) {
    lq_timeline_remove_item(self, read_element(parameter));
}

static LqSequence *remove_from(const LqSequence *sequence, LqItem item, LqProblems *problems) {
    LqLane lane;
    if (item.kind == LQ_PART_TRACK && !lq_lane_find_editable(sequence, item.id, &lane, problems))
        return NULL;
    if (lq_item_is_part(item))
        return lq_edit_remove(sequence, item.kind, item.id, problems);
    return item.kind == LQ_ITEM_PARAMETER
               ? lq_edit_remove_parameter(sequence, (guint)item.at, problems)
               : lq_edit_put_item(sequence, item, NULL, problems);
}

static void remove_now(LqTimeline *self, LqItem item) {
    g_autofree char *name = g_strdup_printf(
        _("Delete %s"), lq_item_is_part(item)
                            ? lq_plan_get_label(self->rows->plan, item.kind, item.id)
                            : _(lq_part_types[item.kind].title));
    if (LQ_COMMIT(self, name, remove_from, item) && lq_item_equal(item, self->item))
        lq_timeline_select_item(self, LQ_NO_ITEM);
}

typedef struct {
    GWeakRef timeline;
    LqItem item;
} Removal;

static void on_answered(LqAnswer answer, gpointer data) {
    g_autofree Removal *removal = data;
    g_autoptr(GObject) timeline = g_weak_ref_get(&removal->timeline);
    g_weak_ref_clear(&removal->timeline);
    if (timeline && answer == LQ_ANSWER_DESTROY)
        remove_now(LQ_TIMELINE(timeline), removal->item);
}

#define MAX_LOSSES_SHOWN 12

static char *list_losses(const char *losses) {
    g_auto(GStrv) lines = g_strsplit(losses, "\n", -1);
    GString *text = g_string_new(_("This also deletes:"));
    guint count = g_strv_length(lines);
    for (guint i = 0; i < MIN(count, MAX_LOSSES_SHOWN); i++)
        g_string_append_printf(text, "\n%s", lines[i]);
    if (count > MAX_LOSSES_SHOWN)
        g_string_append_printf(text, _("\nand %u more"), count - MAX_LOSSES_SHOWN);
    return g_string_free(text, FALSE);
}

static void confirm_removal(LqTimeline *self, LqItem item, const char *losses) {
    g_autofree char *heading =
        g_strdup_printf(_("Delete “%s”?"), lq_plan_get_label(self->rows->plan, item.kind, item.id));
    g_autofree char *body = list_losses(losses);
    Removal *removal = g_new(Removal, 1);
    removal->item = item;
    g_weak_ref_init(&removal->timeline, self);
    gtk_popover_popdown(GTK_POPOVER(self->popover));
    lq_ask(GTK_WIDGET(self), &(LqQuestion){heading, body, .destroy = _("_Delete")}, on_answered,
           removal);
}

void lq_timeline_remove_item(LqTimeline *self, LqItem item) {
    item.id = g_intern_string(item.id);
    g_autofree char *losses = lq_item_is_part(item)
                                  ? lq_edit_list_dependants(self->rows->plan, item.kind, item.id)
                                  : NULL;
    if (losses)
        confirm_removal(self, item, losses);
    else
        remove_now(self, item);
}

const LqTimelineAction lq_part_actions[] = {
    {"add-part", add_part, "s"},
    {"cut-to", cut_to, "s"},
    {"add-track", add_track, "s", has_binding},
    {"add-aim", add_aim, "s", has_binding},
    {"add-rail", add_rail, NULL, has_binding},
    {"add-element", add_element, "(ust)"},
    {"remove-element", remove_element, "(ust)"},
    {"rebind", rebind, NULL, has_binding_selected},
    {"clear-base", clear_base, NULL, has_binding_selected},
    {"enter", enter, NULL, can_enter},
    {"mute", mute, NULL, has_track_row},
    {"lock", lock, NULL, has_track_row},
    {0},
};
