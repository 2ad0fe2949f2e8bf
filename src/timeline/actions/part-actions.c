/* Actions that add, remove or switch whole parts. */
#include "compat.h"
#include "edit/additions.h"
#include "edit/draft.h"
#include "edit/references.h"
#include "edit/shots.h"
#include "edit/timebase.h"
#include "model/sequence-file.h"
#include "subject.h"
#include "timeline-private.h"

void lq_timeline_select_new(LqTimeline *self, LqPartKind kind) {
    LqParts parts = lq_sequence_get_parts(lq_timeline_get_sequence(self), kind);
    lq_timeline_select_item(self, (LqItem){kind, lq_part_get_id(parts.items[parts.count - 1])});
    lq_timeline_reveal_row(self, lq_timeline_get_row(self));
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
    if (!type->span.is_film_time)
        range = lq_time_map_bound_scene(lq_timeline_get_map(self), range);
    LqTime start = lq_part_has_edge(kind, LQ_EDGE_END)
                       ? lq_time_from_tick(range.start)
                       : lq_transport_get_scene_time(self->transport);
    lq_timeline_set_near(self, lq_timeline_get_time(self), lq_timeline_get_time(self));
    g_autofree char *name = g_strdup_printf(_("Add %s"), _(type->title));
    if (LQ_COMMIT(self, name, lq_edit_add_part, kind, start, range.end, targets))
        lq_timeline_select_new(self, kind);
}

/* A marker that is tapped in time with a sound marks the film, and so stays with that sound. */
static LqSequence *add_beat(const LqSequence *sequence, LqTime time, LqProblems *problems) {
    LqMarker marker = {.film_time = TRUE};
    LqSequence *result = lq_edit_fit_time(sequence, time, &marker.tick, problems);
    if (result)
        lq_edit_put_new(&result, LQ_PART_MARKER, &marker);
    return result;
}

static gboolean is_playing_sound(LqTimeline *self) {
    return lq_transport_is_playing(self->transport) && lq_plan_get_cues(self->rows->plan).count > 0;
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
        else if (kind == LQ_PART_SOUND || kind == LQ_PART_TITLE)
            lq_timeline_add_media(self, kind);
        else if (kind == LQ_PART_MARKER && is_playing_sound(self))
            LQ_COMMIT(self, _("Add Marker"), add_beat, lq_timeline_get_time(self));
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
    if (LQ_COMMIT(self, _("Add Sub-Sequence"), place_file, path,
                  lq_transport_get_scene_time(self->transport)))
        lq_timeline_select_new(self, LQ_PART_SUBSEQUENCE);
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

static gboolean can_mute(LqTimeline *self) {
    const LqRow *row = lq_timeline_get_row(self);
    return has_track_row(self) || (row && lq_row_can_mute_bars(row));
}

static LqSequence *mute_row(const LqSequence *sequence, const LqRow *row, LqProblems *problems) {
    LqSequence *revision =
        switch_tracks(sequence, row, lq_edit_set_muted, !row->is_muted, problems);
    LQ_EACH (bar, row->bars) {
        LqItemDraft draft;
        if (!lq_item_copy(revision, bar->item, &draft, problems))
            continue;
        G_STRUCT_MEMBER(gboolean, &draft, lq_part_types[bar->item.kind].muted) = !row->is_muted;
        lq_edit_put(&revision, bar->item.kind, &draft);
    }
    return revision;
}

static void mute(LqTimeline *self, GVariant *parameter) {
    const LqRow *row = lq_timeline_get_row(self);
    LQ_COMMIT(self, row->is_muted ? _("Unmute") : _("Mute"), mute_row, row);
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

static LqSequence *remove_from(const LqSequence *sequence, LqDocument *document, LqItem item,
                               LqProblems *problems) {
    LqLane lane;
    if (item.kind == LQ_PART_TRACK && !lq_lane_find_editable(sequence, item.id, &lane, problems))
        return NULL;
    /* A shot takes its time with it, unless it is the only one or is outside the range. */
    const LqCut *cut =
        item.kind == LQ_PART_CUT && sequence->cuts.count > 1 ? lq_item_find(sequence, item) : NULL;
    if (cut && lq_cut_count_frames(sequence, cut) > 0)
        return lq_edit_remove_shot(sequence, item.id, problems);
    if (lq_item_is_part(item))
        return lq_subject_remove_part(sequence, document, item.kind, item.id, problems);
    return item.kind == LQ_ITEM_PARAMETER
               ? lq_edit_remove_parameter(sequence, (guint)item.at, problems)
               : lq_edit_put_item(sequence, item, NULL, problems);
}

static void remove_now(LqTimeline *self, LqItem item) {
    g_autofree char *name = g_strdup_printf(
        _("Delete %s"), lq_item_is_part(item)
                            ? lq_plan_get_label(self->rows->plan, item.kind, item.id)
                            : _(lq_part_types[item.kind].title));
    if (LQ_COMMIT(self, name, remove_from, self->document, item) && lq_item_equal(item, self->item))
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

    {"add-element", add_element, "(ust)"},
    {"remove-element", remove_element, "(ust)"},
    {"rebind", rebind, NULL, has_binding_selected},
    {"clear-base", clear_base, NULL, has_binding_selected},
    {"enter", enter, NULL, can_enter},
    {"mute", mute, NULL, can_mute},
    {"lock", lock, NULL, has_track_row},
    {0},
};
