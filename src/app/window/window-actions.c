#include "actions/tab-actions.h"
#include "files/save-dialogs.h"
#include "locations.h"
#include "render/render-dialog.h"
#include "shortcuts.h"
#include "widgets.h"
#include "window-private.h"

static void start_new(GSimpleAction *action, GVariant *parameter, gpointer self) {
    lq_window_open(self, &(LqOpenRequest){LQ_OPEN_EMPTY});
}

static void on_file_chosen(const char *path, gpointer data) {
    g_autoptr(LqWindow) self = data;
    if (path && self->queue)
        lq_window_open_path(self, path);
}

static void choose_file(GSimpleAction *action, GVariant *parameter, gpointer data) {
    LqWindow *self = data;
    g_autofree char *folder =
        lq_locate_folder_beside(self->tab ? lq_tab_get_path(self->tab) : NULL);
    lq_choose_file(data,
                   &(LqFileRequest){LQ_CHOOSE_OPEN, _("Open"), folder, NULL,
                                    _("Sequences, Worlds, Models and Runs"),
                                    "json " LQ_MODEL_SUFFIXES},
                   on_file_chosen, g_object_ref(self));
}

static void open_path(GSimpleAction *action, GVariant *path, gpointer self) {
    lq_window_open_path(self, g_variant_get_bytestring(path));
}

static void open_example(GSimpleAction *action, GVariant *parameter, gpointer self) {
    g_autofree char *path = lq_locate_example();
    lq_window_open_path(self, path);
}

static const char *get_world_path(LqWindow *self) {
    return self->document ? lq_storage_get_path(self->tab->storage, LQ_FILE_WORLD) : NULL;
}

static void start_sequence(GSimpleAction *action, GVariant *parameter, gpointer self) {
    lq_window_open(self, &(LqOpenRequest){LQ_OPEN_FILE, get_world_path(self)});
}

static void reopen_in_world(LqTab *tab, const char *world) {
    LqWindow *self = LQ_WINDOW(gtk_widget_get_root(GTK_WIDGET(tab)));
    g_autofree char *path = g_strdup(lq_tab_get_path(tab));
    adw_tab_view_close_page(self->tabs, adw_tab_view_get_page(self->tabs, GTK_WIDGET(tab)));
    lq_window_open(self, &(LqOpenRequest){LQ_OPEN_IN_OTHER_WORLD, path, world});
}

static void choose_other_world(gboolean saved, gpointer tab) {
    if (saved)
        lq_tab_choose_file(tab, _("Choose a World"), _("Worlds"), "world.json gltf glb",
                           reopen_in_world);
}

/* Also for a sequence whose World did not load. */
static void change_world(GSimpleAction *action, GVariant *parameter, gpointer data) {
    LqTab *tab = LQ_WINDOW(data)->tab;
    if (tab->storage)
        lq_save(GTK_WIDGET(tab), tab->storage, lq_storage_get_unsaved(tab->storage),
                choose_other_world, tab);
    else
        choose_other_world(TRUE, tab);
}

static void close_tab(GSimpleAction *action, GVariant *parameter, gpointer data) {
    LqWindow *self = data;
    adw_tab_view_close_page(self->tabs, adw_tab_view_get_selected_page(self->tabs));
}

static void on_job_queued(LqWindow *self, LqRenderJob *job) {
    lq_renders_window_show_job(lq_window_get_renders(self), job);
}

static LqRenderDialog *begin_rendering(LqWindow *self) {
    LqRenderDialog *dialog = g_object_get_data(G_OBJECT(self->tab), "render-dialog");
    if (!dialog) {
        dialog = lq_render_dialog_new(self->tab, self->queue);
        g_object_set_data(G_OBJECT(self->tab), "render-dialog", dialog);
        g_signal_connect_swapped(dialog, "queued", G_CALLBACK(on_job_queued), self);
    }
    lq_tab_commit_typing(self->tab);
    lq_transport_set_playing(self->document->transport, FALSE);
    return dialog;
}

static void render(GSimpleAction *action, GVariant *parameter, gpointer self) {
    gtk_window_present(GTK_WINDOW(begin_rendering(self)));
}

static void render_all(GSimpleAction *action, GVariant *parameter, gpointer self) {
    lq_render_dialog_render_all(begin_rendering(self));
}

static void show_renders(GSimpleAction *action, GVariant *parameter, gpointer self) {
    gtk_window_present(GTK_WINDOW(lq_window_get_renders(self)));
}

static void show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self) {
    GtkWindow *window = lq_shortcuts_window_new();
    g_object_set(window, "transient-for", self, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
    gtk_window_present(window);
}

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer self) {
    lq_show_about(self);
}

static const GActionEntry window_actions[] = {
    {"new", start_new},
    {"new-sequence", start_sequence},
    {"change-world", change_world},
    {"open", choose_file},
    {"open-path", open_path, "ay"},
    {"open-example", open_example},
    {"close-tab", close_tab},
    {"render", render},
    {"render-all", render_all},
    {"show-renders", show_renders},
    {"show-shortcuts", show_shortcuts},
    {"about", show_about},
};

static const LqTabAction *const tab_actions[] = {lq_sequence_actions, lq_world_actions,
                                                 lq_property_actions, lq_generator_actions,
                                                 lq_import_export_actions};

static void run_tab_action(GSimpleAction *action, GVariant *parameter, LqWindow *self) {
    const LqTabAction *row = g_object_get_data(G_OBJECT(action), "row");
    g_autoptr(LqProblems) problems = lq_problems_new();
    /* The action may replace the button that holds its parameter. */
    g_autofree char *target = parameter ? g_variant_dup_string(parameter, NULL) : NULL;
    if (row->commits_typing)
        lq_tab_commit_typing(self->tab);
    row->run(self->tab, target, problems);
    lq_tab_show_refusal(self->tab, problems);
}

void lq_window_add_actions(LqWindow *self) {
    g_action_map_add_action_entries(G_ACTION_MAP(self), window_actions,
                                    G_N_ELEMENTS(window_actions), self);
    for (guint i = 0; i < G_N_ELEMENTS(tab_actions); i++) {
        for (const LqTabAction *row = tab_actions[i]; row->name; row++) {
            g_autoptr(GSimpleAction) action =
                g_simple_action_new(row->name, row->takes_target ? G_VARIANT_TYPE_STRING : NULL);
            g_object_set_data(G_OBJECT(action), "row", (gpointer)row);
            g_signal_connect(action, "activate", G_CALLBACK(run_tab_action), self);
            g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
        }
    }
}

/* Makes the action toggle the property. There is no such action while `object` is NULL. */
static void expose_property(LqWindow *self, const char *name, gpointer object,
                            const char *property) {
    g_autoptr(GPropertyAction) action =
        object ? g_property_action_new(name, object, property) : NULL;
    g_action_map_remove_action(G_ACTION_MAP(self), name);
    if (action)
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

static void connect_tab(LqWindow *self) {
    LqTab *tab = self->document ? self->tab : NULL;
    gtk_widget_insert_action_group(GTK_WIDGET(self), "viewport",
                                   tab ? lq_viewport_get_actions(tab->viewport) : NULL);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "timeline",
                                   tab ? lq_timeline_get_actions(tab->timeline) : NULL);
    expose_property(self, "auto-key", tab ? tab->document->posing : NULL, "auto-key");
    expose_property(self, "show-outliner", tab ? tab->left_panel : NULL, "visible");
    expose_property(self, "show-inspector", tab ? tab->right_panel : NULL, "visible");
}

void lq_window_release_tab(LqWindow *self) {
    g_clear_object(&self->document);
    connect_tab(self);
}

void lq_window_update_actions(LqWindow *self) {
    self->tab = lq_window_get_tab(self);
    LqDocument *document = self->tab ? self->tab->document : NULL;
    if (document != self->document) {
        if (self->document)
            lq_transport_set_playing(self->document->transport, FALSE);
        g_set_object(&self->document, document);
        connect_tab(self);
    }
    lq_action_set_enabled(self, "close-tab", self->tab != NULL);
    lq_action_set_enabled(self, "new-sequence", get_world_path(self) != NULL);
    const char *path =
        self->tab && !lq_tab_is_loading(self->tab) ? lq_tab_get_path(self->tab) : NULL;
    lq_action_set_enabled(self, "change-world",
                          document || (path && lq_path_is_sequence(path) &&
                                       g_file_test(path, G_FILE_TEST_IS_REGULAR)));
    lq_action_set_enabled(self, "render", document != NULL);
    lq_action_set_enabled(self, "render-all",
                          document && lq_document_get_accepted(document)->outputs.count > 0);
    for (guint i = 0; i < G_N_ELEMENTS(tab_actions); i++)
        for (const LqTabAction *row = tab_actions[i]; row->name; row++)
            lq_action_set_enabled(self, row->name,
                                  document && (!row->is_enabled || row->is_enabled(document)));
}
