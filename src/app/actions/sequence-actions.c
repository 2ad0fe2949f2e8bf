/* Actions that edit, repair and save the sequence. */
#include "edit/references.h"
#include "files/save-dialogs.h"
#include "keying.h"
#include "subject.h"
#include "tab-actions.h"
#include "widgets.h"
#include "world-edit.h"

static gboolean can_undo(LqDocument *document) {
    return lq_document_get_undo_name(document) != NULL;
}

static gboolean can_redo(LqDocument *document) {
    return lq_document_get_redo_name(document) != NULL;
}

static void undo(LqTab *tab, const char *target, LqProblems *problems) {
    lq_document_undo(tab->document);
}

static void redo(LqTab *tab, const char *target, LqProblems *problems) {
    lq_document_redo(tab->document);
}

static void set_key(LqTab *tab, const char *target, LqProblems *problems) {
    lq_keying_set_key(tab->document);
}

static void key_channel(LqTab *tab, const char *channel, LqProblems *problems) {
    lq_keying_key_channel(tab->document, channel, problems);
}

/* A new track starts with one key, at the current value. */
static void add_track(LqTab *tab, const char *channel, LqProblems *problems) {
    LqDocument *document = tab->document;
    const LqPlanBinding *piloted = lq_posing_get_piloted(document->posing);
    if (piloted && !lq_selection_get_binding(document->selection) &&
        !lq_selection_get_world_node(document->selection))
        lq_selection_set_binding(document->selection, piloted->id);
    key_channel(tab, channel, problems);
}

/* Escape leaves a field; else stops playing; else drops what is not keyed; else deselects. */
static void cancel(LqTab *tab, const char *target, LqProblems *problems) {
    LqDocument *document = tab->document;
    if (lq_tab_commit_typing(tab))
        return;
    if (lq_transport_is_playing(document->transport)) {
        lq_transport_set_playing(document->transport, FALSE);
    } else if (!lq_document_drop_candidate(document)) {
        lq_selection_set_keys(document->selection, (LqKeyRefs){0});
        lq_selection_set_part(document->selection, LQ_PART_CUT, NULL);
        lq_selection_set_binding(document->selection, NULL);
    }
}

static void add_camera(LqTab *tab, const char *target, LqProblems *problems) {
    LqDocument *document = tab->document;
    const LqSequence *sequence = lq_document_get_accepted(document);
    const LqWorld *world = lq_plan_get_world(lq_document_get_plan(document));
    g_autofree char *id = lq_sequence_make_id(sequence, LQ_PART_BINDING, "camera");
    LqView view = lq_viewport_get_view(tab->viewport);
    const LqPlanBinding *piloted = lq_posing_get_piloted(document->posing);
    if (piloted) /* without the output's framing */
        view.lens =
            lq_frame_get_camera_view(lq_transport_get_frame(document->transport), piloted).lens;
    if (!lq_document_try_commit(document, _("Add Camera"),
                                lq_edit_add_camera(sequence, world, id, &view,
                                                   lq_transport_get_time(document->transport),
                                                   problems),
                                problems))
        return;
    lq_posing_set_pose(document->posing, NULL);
    lq_posing_drop_unkeyed(document->posing);
    lq_posing_set_detached(document->posing, FALSE);
    lq_selection_set_binding(document->selection, id);
    lq_inspector_show_page(tab->inspector, "sequence");
}

static const LqBinding *get_selected_binding(LqDocument *document) {
    const char *id = lq_selection_get_binding(document->selection);
    return id ? lq_sequence_find(lq_document_get_accepted(document), LQ_PART_BINDING, id) : NULL;
}

static gboolean has_own_base(LqDocument *document) {
    const LqBinding *binding = get_selected_binding(document);
    return binding && binding->kind != LQ_BINDING_CAMERA && binding->base.count > 0;
}

static void clear_base(LqTab *tab, const char *target, LqProblems *problems) {
    LqDocument *document = tab->document;
    LqBinding draft = *get_selected_binding(document);
    draft.base.count = 0;
    lq_document_try_commit(
        document, _("Use the World’s Values"),
        lq_sequence_with(lq_document_get_accepted(document), LQ_PART_BINDING, &draft), problems);
}

static void bind_to(LqDocument *document, const char *id, guint node, LqProblems *problems) {
    const LqWorld *world = lq_document_get_scene(document)->world;
    if (node < world->nodes.count)
        lq_document_try_commit(
            document, _("Rebind"),
            lq_edit_bind(lq_document_get_accepted(document), world, node, id, problems), problems);
}

static void rebind(LqTab *tab, const char *id, LqProblems *problems) {
    const LqWorld *world = lq_document_get_scene(tab->document)->world;
    GtkStringList *choices = gtk_string_list_new(NULL);
    LQ_EACH (node, world->nodes) {
        g_autofree char *name = lq_node_describe(node);
        g_autofree char *parent =
            node->parent == LQ_NONE ? NULL : lq_node_describe(&world->nodes.items[node->parent]);
        gtk_string_list_take(choices, parent ? g_strdup_printf(_("%s, in %s"), name, parent)
                                             : g_steal_pointer(&name));
    }
    guint selected = lq_selection_get_node(tab->document->selection);
    g_autofree char *label = lq_describe_part(tab->document, LQ_PART_BINDING, id);
    g_autofree char *heading = g_strdup_printf(_("Rebind “%s”"), label);
    lq_tab_confirm(tab,
                   (LqQuestion){heading,
                                _("Its tracks stay, and animate the object that you choose."),
                                .accept = _("_Rebind")},
                   choices, selected == LQ_NONE ? 0 : selected, id, bind_to);
}

static void mute_track(LqTab *tab, const char *id, LqProblems *problems) {
    lq_document_try_commit(
        tab->document, _("Mute Track"),
        lq_edit_set_muted(lq_document_get_accepted(tab->document), id, TRUE, problems), problems);
}

static void drop_track(LqDocument *document, const char *id, guint choice, LqProblems *problems) {
    lq_document_try_commit(
        document, _("Replace Track"),
        lq_edit_remove(lq_document_get_accepted(document), LQ_PART_TRACK, id, problems), problems);
}

static void replace_track(LqTab *tab, const char *id, LqProblems *problems) {
    const LqTrack *track =
        lq_sequence_find(lq_document_get_accepted(tab->document), LQ_PART_TRACK, id);
    guint keys = track ? track->keys.count : 0;
    g_autofree char *label = lq_describe_part(tab->document, LQ_PART_TRACK, id);
    g_autofree char *body = g_strdup_printf(
        ngettext("This removes the track “%s” and its %u key. The other track takes its place.",
                 "This removes the track “%s” and its %u keys. The other track takes its place.",
                 keys),
        label, keys);
    lq_tab_confirm(tab, (LqQuestion){_("Replace the Track?"), body, .destroy = _("_Replace")}, NULL,
                   0, id, drop_track);
}

static void drop_binding(LqDocument *document, const char *id, guint choice, LqProblems *problems) {
    g_autofree char *label = lq_describe_part(document, LQ_PART_BINDING, id);
    g_autofree char *name = g_strdup_printf(_("Remove “%s”"), label);
    lq_document_try_commit(document, name,
                           lq_subject_remove_part(lq_document_get_accepted(document), document,
                                                  LQ_PART_BINDING, id, problems),
                           problems);
}

static void remove_binding(LqTab *tab, const char *id, LqProblems *problems) {
    g_autofree char *own_id = g_strdup(id);
    g_autofree char *also =
        lq_edit_list_dependants(lq_document_get_plan(tab->document), LQ_PART_BINDING, id);
    g_autofree char *label = lq_describe_part(tab->document, LQ_PART_BINDING, id);
    g_autofree char *heading = g_strdup_printf(_("Remove “%s” from the Sequence?"), label);
    lq_tab_confirm_removal(tab, heading, also, own_id, drop_binding, problems);
}

static gboolean can_delete(LqDocument *document) {
    return lq_world_get_selected(document) || get_selected_binding(document);
}

static void delete_selection(LqTab *tab, const char *target, LqProblems *problems) {
    if (lq_world_get_selected(tab->document))
        lq_tab_delete_object(tab, problems);
    else
        remove_binding(tab, lq_selection_get_binding(tab->document->selection), problems);
}

static void find(LqTab *tab, const char *target, LqProblems *problems) {
    lq_outliner_start_search(tab->outliner);
}

static void next_panel(LqTab *tab, const char *target, LqProblems *problems) {
    lq_tab_focus_next_panel(tab, 1);
}

static void previous_panel(LqTab *tab, const char *target, LqProblems *problems) {
    lq_tab_focus_next_panel(tab, -1);
}

static void on_saved(gboolean saved, gpointer data) {
    LqStorage *storage = LQ_TAB(data)->storage;
    if (saved && storage && lq_storage_is_modified(storage, LQ_FILE_WORLD))
        lq_toast(data, _("The sequence is saved. Its World still has unsaved changes."),
                 _("Save World"), "win.save-world");
}

static void save(LqTab *tab, const char *target, LqProblems *problems) {
    lq_save(GTK_WIDGET(tab), tab->storage, LQ_SAVE_SEQUENCE, on_saved, tab);
}

static void save_as(LqTab *tab, const char *target, LqProblems *problems) {
    lq_save(GTK_WIDGET(tab), tab->storage, LQ_SAVE_SEQUENCE | LQ_SAVE_AS, on_saved, tab);
}

const LqTabAction lq_sequence_actions[] = {
    {"undo", undo, can_undo},
    {"redo", redo, can_redo},
    {"cancel", cancel},
    {"set-key", set_key},
    {"key-channel", key_channel, .takes_target = TRUE},
    {"add-track", add_track, .takes_target = TRUE},
    {"add-camera", add_camera},
    {"clear-base", clear_base, has_own_base},
    {"delete", delete_selection, can_delete},
    {"find", find},
    {"next-panel", next_panel},
    {"previous-panel", previous_panel},
    {"rebind", rebind, .takes_target = TRUE},
    {"remove-binding", remove_binding, .takes_target = TRUE},
    {"mute-track", mute_track, .takes_target = TRUE},
    {"replace-track", replace_track, .takes_target = TRUE},
    {"save", save, .commits_typing = TRUE},
    {"save-as", save_as, .commits_typing = TRUE},
    {0},
};
