#include "tab.h"

#include "compat.h"
#include "locations.h"
#include "messages.h"
#include "outliner/animation-list.h"
#include "outliner/problem-list.h"
#include "preferences.h"
#include "widgets.h"

#define FRAME_MILLISECONDS 17

G_DEFINE_FINAL_TYPE(LqTab, lq_tab, ADW_TYPE_BIN)

static guint changed_signal, enter_sequence_signal;

const char *lq_tab_get_title(LqTab *self) {
    return self->storage ? lq_storage_get_title(self->storage) : self->title;
}

const char *lq_tab_get_path(LqTab *self) {
    const char *path = self->storage ? lq_storage_get_path(self->storage, LQ_FILE_SEQUENCE) : NULL;
    return path ? path : self->opened_path;
}

gboolean lq_tab_is_loading(LqTab *self) {
    return self->loading != NULL;
}

void lq_tab_focus_view(LqTab *self) {
    if (self->viewport)
        gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
}

gboolean lq_tab_commit_typing(LqTab *self) {
    gboolean is_typing = GTK_IS_TEXT(gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self))));
    if (is_typing)
        lq_tab_focus_view(self);
    return is_typing;
}

void lq_tab_focus_next_panel(LqTab *self, int step) {
    GtkWidget *panels[] = {GTK_WIDGET(self->left_panel), GTK_WIDGET(self->viewport),
                           GTK_WIDGET(self->timeline), self->right_panel};
    const int count = G_N_ELEMENTS(panels);
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    GtkWidget *focus = gtk_root_get_focus(root);
    int index = 0;
    while (index < count - 1 && !(focus && gtk_widget_is_ancestor(focus, panels[index])))
        index++;
    do
        index = (index + step + count) % count;
    while (!gtk_widget_get_mapped(panels[index]));
    gtk_window_set_focus_visible(GTK_WINDOW(root), TRUE);
    if (!gtk_widget_grab_focus(panels[index]))
        gtk_widget_child_focus(panels[index], GTK_DIR_TAB_FORWARD);
}

static void show_notice(LqTab *self, const char *text) {
    lq_toast(GTK_WIDGET(self), text, NULL, NULL);
}

void lq_tab_show_refusal(LqTab *self, const LqProblems *problems) {
    g_autofree char *text = lq_explain_refusal(problems, self->document);
    if (text)
        show_notice(self, text);
}

typedef struct {
    LqTab *tab;
    void (*done)(LqTab *self, const char *path);
} FileCallback;

static void on_file_chosen(const char *path, gpointer data) {
    g_autofree FileCallback *choice = data;
    g_autoptr(LqTab) tab = choice->tab;
    if (path && gtk_widget_get_root(GTK_WIDGET(tab)))
        choice->done(tab, path);
}

void lq_tab_choose_file(LqTab *self, const char *title, const char *filter_name,
                        const char *suffixes, void (*done)(LqTab *self, const char *path)) {
    g_autofree char *folder = lq_locate_folder_beside(lq_tab_get_path(self));
    lq_choose_file(GTK_WIDGET(self),
                   &(LqFileRequest){LQ_CHOOSE_OPEN, title, folder, NULL, filter_name, suffixes},
                   on_file_chosen,
                   g_memdup2(&(FileCallback){g_object_ref(self), done}, sizeof(FileCallback)));
}

static void emit_changed(LqTab *self) {
    g_signal_emit(self, changed_signal, 0);
}

static void on_enter_sequence(LqTab *self, const char *path) {
    g_signal_emit(self, enter_sequence_signal, 0, path);
}

static void place_sequence(LqTab *self, const char *path) {
    lq_timeline_place_sequence(self->timeline, path);
}

static void on_choose_sequence(LqTab *self) {
    lq_tab_choose_file(self, _("Place Sub-sequence"), _("Sequences"), "luseq.json", place_sequence);
}

static void place_media(LqTab *self, const char *path) {
    lq_timeline_place_media(self->timeline, path);
}

static void on_choose_media(LqTab *self, guint kind) {
    if (kind == LQ_PART_SOUND)
        lq_tab_choose_file(self, _("Choose a Sound"), _("Sounds"), LQ_SOUND_SUFFIXES, place_media);
    else
        lq_tab_choose_file(self, _("Choose an Image"), _("Images"), LQ_IMAGE_SUFFIXES, place_media);
}

static void on_choose_target(LqTab *self, const char *binding) {
    gtk_widget_activate_action(GTK_WIDGET(self), "win.rebind", "s", binding);
}

static void on_generated(LqTab *self) {
    lq_inspector_show_page(self->inspector, "sequence");
    lq_tab_focus_view(self);
}

static void add_timeline(LqTab *self, LqDocument *document) {
    self->timeline = LQ_TIMELINE(lq_timeline_new(document));
    adw_bin_set_child(self->timeline_slot, GTK_WIDGET(self->timeline));
}

static void add_outliner(LqTab *self, LqDocument *document) {
    self->outliner = LQ_OUTLINER(lq_outliner_new(document));
    gtk_box_append(self->left_panel, GTK_WIDGET(self->outliner));
    gtk_box_append(self->left_panel, lq_problem_list_new(document));
    gtk_stack_set_visible_child_name(self->states, "editor");
}

static void add_viewport(LqTab *self, LqDocument *document) {
    self->viewport = LQ_VIEWPORT(lq_viewport_new(document));
    g_autoptr(GAction) device = g_settings_create_action(lq_preferences_get_default(), "device");
    g_action_map_add_action(G_ACTION_MAP(lq_viewport_get_actions(self->viewport)), device);
    gtk_widget_set_visible(GTK_WIDGET(self->viewport), FALSE);
    adw_bin_set_child(self->viewport_slot, GTK_WIDGET(self->viewport));
}

static void add_inspector(LqTab *self, LqDocument *document) {
    self->generator_panel = lq_generator_panel_new(document, self->viewport);
    self->inspector = LQ_INSPECTOR(lq_inspector_new(
        document, lq_timeline_new_item_editor(self->timeline), GTK_WIDGET(self->generator_panel)));
    adw_bin_set_child(ADW_BIN(self->right_panel), GTK_WIDGET(self->inspector));
}

static void connect_panels(LqTab *self, LqDocument *document) {
    self->clearance_monitor = lq_clearance_monitor_new(document, self->timeline);
    self->thumbnails = lq_cut_thumbnails_new(document, self->viewport, self->timeline);
    self->sound_player = lq_sound_player_new(document, GTK_WIDGET(self));
    gtk_box_insert_child_after(self->left_panel, lq_animation_list_new(document, self->viewport),
                               GTK_WIDGET(self->outliner));
    LQ_CONNECT(self->storage, "changed", emit_changed, self);
    LQ_CONNECT(self->storage, "notice", show_notice, self);
    LQ_CONNECT(document->selection, "changed", emit_changed, self);
    LQ_CONNECT(document->posing, "changed", emit_changed, self);
    LQ_CONNECT(document, "refused", lq_tab_show_refusal, self);
    LQ_CONNECT(self->timeline, "enter-sequence", on_enter_sequence, self);
    LQ_CONNECT(self->timeline, "choose-sequence", on_choose_sequence, self);
    LQ_CONNECT(self->timeline, "choose-media", on_choose_media, self);
    LQ_CONNECT(self->timeline, "choose-target", on_choose_target, self);
    LQ_CONNECT(self->generator_panel, "finished", on_generated, self);
    LQ_CONNECT(self->outliner, "clicked", lq_tab_focus_view, self);
    LQ_CONNECT(self->outliner, "page-wanted", lq_inspector_show_page, self->inspector);
}

static void end_loading(LqTab *self) {
    g_clear_object(&self->loading);
    gtk_spinner_stop(self->spinner);
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        lq_tab_focus_view(self);
    emit_changed(self);
}

/* One panel per frame, since building them all at once would freeze the window. The viewport is
 * shown last, because it then uses every core to load. */
static gboolean build_next_panel(gpointer data) {
    static void (*const steps[])(LqTab *, LqDocument *) = {add_outliner, add_timeline, add_viewport,
                                                           add_inspector};
    LqTab *self = data;
    LqDocument *document = lq_storage_get_document(self->loaded_storage);
    if (self->panels_built < G_N_ELEMENTS(steps)) {
        steps[self->panels_built++](self, document);
        return G_SOURCE_CONTINUE;
    }
    self->build_timer = 0;
    self->storage = g_steal_pointer(&self->loaded_storage);
    self->document = document;
    connect_panels(self, document);
    gtk_widget_set_visible(GTK_WIDGET(self->viewport), TRUE);
    if (self->opened_path && !lq_is_example_file(self->opened_path))
        lq_preferences_add_recent(self->opened_path);
    if (self->opened_path && !lq_path_is_sequence(self->opened_path))
        lq_viewport_offer_viewpoints(self->viewport);
    end_loading(self);
    return G_SOURCE_REMOVE;
}

static void on_opened(LqStorage *storage, const LqProblems *problems, gpointer data);

static void start_loading(LqTab *self, const LqOpenRequest *request) {
    self->loading = g_cancellable_new();
    gtk_stack_set_visible_child_name(self->states, "loading");
    gtk_spinner_start(self->spinner);
    lq_storage_open(request, self->loading, on_opened, self);
}

static void open_with_textures(LqTab *self, const char *model, LqTextureOptions textures) {
    self->textures = textures;
    start_loading(self, &(LqOpenRequest){LQ_OPEN_FILE, model, .textures = textures});
    emit_changed(self);
}

static void on_opened(LqStorage *storage, const LqProblems *problems, gpointer data) {
    LqTab *self = data;
    self->loaded_storage = storage;
    if (storage) {
        self->build_timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, FRAME_MILLISECONDS,
                                               build_next_panel, self, NULL);
        lq_alert_conversion(GTK_WIDGET(self), problems);
        return;
    }
    g_autofree char *text = lq_problems_format(problems);
    g_autofree char *valid = g_utf8_make_valid(g_strchomp(text), -1);
    gtk_label_set_text(self->failure, valid);
    gtk_stack_set_visible_child_name(self->states, "failed");
    end_loading(self);
    lq_tab_offer_to_find_textures(self, problems, open_with_textures);
}

static void dispose(GObject *object) {
    LqTab *self = LQ_TAB(object);
    g_cancellable_cancel(self->loading);
    g_clear_object(&self->loading);
    g_clear_handle_id(&self->build_timer, g_source_remove);
    g_clear_object(&self->loaded_storage);
    g_clear_pointer(&self->sound_player, lq_sound_player_free);
    g_clear_pointer(&self->thumbnails, lq_cut_thumbnails_free);
    g_clear_pointer(&self->clearance_monitor, lq_clearance_monitor_free);
    g_clear_object(&self->storage);
    self->document = NULL;
    g_clear_pointer(&self->opened_path, g_free);
    g_clear_pointer(&self->title, g_free);
    G_OBJECT_CLASS(lq_tab_parent_class)->dispose(object);
}

static void lq_tab_class_init(LqTabClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    changed_signal = LQ_NEW_SIGNAL("changed", 0);
    enter_sequence_signal = LQ_NEW_SIGNAL("enter-sequence", 1, G_TYPE_STRING);
    LQ_SET_TEMPLATE("tab.ui");
    LQ_BIND_CHILD(LqTab, states);
    LQ_BIND_CHILD(LqTab, spinner);
    LQ_BIND_CHILD(LqTab, failure);
    LQ_BIND_CHILD(LqTab, left_panel);
    LQ_BIND_CHILD(LqTab, right_panel);
    LQ_BIND_CHILD(LqTab, viewport_slot);
    LQ_BIND_CHILD(LqTab, timeline_slot);
}

static void lq_tab_init(LqTab *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

LqTab *lq_tab_new(const LqOpenRequest *request) {
    LqTab *self = g_object_new(LQ_TYPE_TAB, NULL);
    gboolean is_recovery = request->kind == LQ_OPEN_RECOVERY;
    self->opened_path = is_recovery ? NULL : g_strdup(request->path);
    self->title = is_recovery         ? lq_recovery_get_title(request->path)
                  : self->opened_path ? lq_path_get_title(self->opened_path)
                                      : g_strdup(_("Untitled"));
    start_loading(self, request);
    return self;
}
