/* The window itself: its tabs, its header bar, and closing. */
#include "compat.h"
#include "files/save-dialogs.h"
#include "locations.h"
#include "shortcuts.h"
#include "widgets.h"
#include "window-private.h"

G_DEFINE_FINAL_TYPE(LqWindow, lq_window, ADW_TYPE_APPLICATION_WINDOW)

LqTab *lq_window_get_tab(LqWindow *self) {
    AdwTabPage *page = adw_tab_view_get_selected_page(self->tabs);
    return page ? LQ_TAB(adw_tab_page_get_child(page)) : NULL;
}

LqRenderQueue *lq_window_get_queue(LqWindow *self) {
    return self->queue;
}

LqRendersWindow *lq_window_get_renders(LqWindow *self) {
    if (!self->renders)
        self->renders = lq_renders_window_new(GTK_WINDOW(self), self->queue);
    return self->renders;
}

static char *make_title(LqTab *tab) {
    LqStorage *storage = tab->storage;
    return g_strconcat(storage && lq_storage_has_unsaved_changes(storage) ? "• " : "",
                       lq_tab_get_title(tab), NULL);
}

static char *make_subtitle(LqTab *tab) {
    LqStorage *storage = tab->storage;
    if (!storage)
        return g_strdup("");
    const char *path = lq_storage_get_path(storage, LQ_FILE_SEQUENCE);
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    g_autofree char *location = !path                      ? g_strdup(_("Not saved yet"))
                                : lq_is_example_file(path) ? g_strdup(_("Built-in example"))
                                                           : lq_path_describe(folder);
    return lq_storage_is_modified(storage, LQ_FILE_WORLD)
               ? g_strdup_printf(_("%s · World changed"), location)
               : g_steal_pointer(&location);
}

static void label_button(GtkWidget *button, const char *verb, const char *step) {
    g_autofree char *text = g_strjoin(" ", verb, step, NULL);
    lq_widget_set_tooltip(button, text);
}

static void refresh(LqWindow *self) {
    if (!self->queue)
        return;
    lq_window_update_actions(self);
    LqDocument *document = self->document;
    g_autofree char *title = self->tab ? make_title(self->tab) : g_strdup("Luseq");
    g_autofree char *subtitle = self->tab ? make_subtitle(self->tab) : g_strdup("");
    if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, subtitle);
    label_button(self->undo_button, _("Undo"),
                 document ? lq_document_get_undo_name(document) : NULL);
    label_button(self->redo_button, _("Redo"),
                 document ? lq_document_get_redo_name(document) : NULL);
    gtk_stack_set_visible_child_name(self->states, self->tab ? "tabs" : "welcome");
}

/* Recovered work replaces any tab that shows the saved version of its file. */
static void close_duplicates(LqWindow *self, LqTab *tab) {
    LqStorage *storage = tab->storage;
    const char *path = storage ? lq_storage_get_path(storage, LQ_FILE_SEQUENCE) : NULL;
    if (!path || !lq_storage_has_unsaved_changes(storage))
        return;
    for (int i = adw_tab_view_get_n_pages(self->tabs); i-- > 0;) {
        AdwTabPage *page = adw_tab_view_get_nth_page(self->tabs, i);
        LqTab *other = LQ_TAB(adw_tab_page_get_child(page));
        LqStorage *other_storage = other->storage;
        if (g_strcmp0(lq_tab_get_path(other), path) == 0 &&
            !(other_storage && lq_storage_has_unsaved_changes(other_storage)))
            adw_tab_view_close_page(self->tabs, page);
    }
}

static void on_tab_changed(LqWindow *self, LqTab *tab) {
    if (gtk_widget_get_root(GTK_WIDGET(tab)) != GTK_ROOT(self))
        return;
    AdwTabPage *page = adw_tab_view_get_page(self->tabs, GTK_WIDGET(tab));
    g_autofree char *title = make_title(tab);
    adw_tab_page_set_title(page, title);
    adw_tab_page_set_loading(page, lq_tab_is_loading(tab));
    close_duplicates(self, tab);
    refresh(self);
}

static void on_tab_selected(LqWindow *self) {
    if (!self->queue)
        return;
    refresh(self);
    if (self->tab)
        lq_tab_focus_view(self->tab);
    else
        lq_window_show_recent(self);
}

static void on_enter_sequence(LqWindow *self, const char *path, LqTab *parent) {
    const char *world = lq_storage_get_path(parent->storage, LQ_FILE_WORLD);
    lq_window_open(self,
                   &(LqOpenRequest){world ? LQ_OPEN_SUB_SEQUENCE : LQ_OPEN_FILE, path, world});
}

/* A World can have any number of new sequences, but a sequence only one tab. */
static AdwTabPage *find_tab(LqWindow *self, const char *path) {
    for (int i = 0; path && i < adw_tab_view_get_n_pages(self->tabs); i++) {
        AdwTabPage *page = adw_tab_view_get_nth_page(self->tabs, i);
        LqTab *tab = LQ_TAB(adw_tab_page_get_child(page));
        if (lq_path_is_sequence(path) && g_strcmp0(lq_tab_get_path(tab), path) == 0 &&
            (tab->storage || lq_tab_is_loading(tab)))
            return page;
    }
    return NULL;
}

LqTab *lq_window_open(LqWindow *self, const LqOpenRequest *request) {
    AdwTabPage *page = find_tab(self, request->path);
    if (!page) {
        LqTab *tab = lq_tab_new(request);
        page = adw_tab_view_append(self->tabs, GTK_WIDGET(tab));
        LQ_CONNECT(tab, "changed", on_tab_changed, self);
        LQ_CONNECT(tab, "enter-sequence", on_enter_sequence, self);
        on_tab_changed(self, tab);
    }
    adw_tab_view_set_selected_page(self->tabs, page);
    return LQ_TAB(adw_tab_page_get_child(page));
}

static gboolean on_dropped(LqWindow *self, const GValue *value) {
    for (GSList *file = g_value_get_boxed(value); file; file = file->next) {
        const char *path = g_file_peek_path(file->data);
        LqTab *tab = lq_window_get_tab(self);
        if (path && tab && tab->document && lq_timeline_drop_file(tab->timeline, path))
            continue;
        if (path)
            lq_window_open_path(self, path);
        else
            lq_toast(GTK_WIDGET(self->tabs), _("Only files on this computer can be opened"), NULL,
                     NULL);
    }
    return TRUE;
}

static void close_again(gpointer data) {
    g_autoptr(LqWindow) self = data;
    gtk_window_close(GTK_WINDOW(self));
}

static void on_tab_confirmed(gboolean may_close, gpointer data) {
    GtkWidget *tab = adw_tab_page_get_child(data);
    LqWindow *self = LQ_WINDOW(gtk_widget_get_root(tab));
    adw_tab_view_close_page_finish(self->tabs, data, may_close);
    self->is_closing &= may_close;
    self->may_stop_renders &= may_close;
    if (self->is_closing)
        g_idle_add_once(close_again, g_object_ref(self));
}

static gboolean on_close_tab(LqWindow *self, AdwTabPage *page) {
    GtkWidget *tab = adw_tab_page_get_child(page);
    LqStorage *storage = LQ_TAB(tab)->storage;
    if (storage && LQ_TAB(tab) == self->tab)
        lq_tab_commit_typing(self->tab);
    if (!storage || !lq_closing_loses_work(storage))
        return GDK_EVENT_PROPAGATE;
    adw_tab_view_set_selected_page(self->tabs, page);
    lq_confirm_closing(GTK_WIDGET(self), storage, on_tab_confirmed, page);
    return GDK_EVENT_STOP;
}

static void on_stop_renders_answered(LqAnswer answer, gpointer data) {
    LqWindow *self = data;
    self->may_stop_renders = answer == LQ_ANSWER_DESTROY;
    if (self->may_stop_renders)
        g_idle_add_once(close_again, g_object_ref(self));
}

/* Asks about one running render or unsaved tab at a time. Each answer calls this again. */
static gboolean close_request(GtkWindow *window) {
    LqWindow *self = LQ_WINDOW(window);
    if (self->document)
        lq_tab_commit_typing(self->tab);
    if (lq_render_queue_count_pending(self->queue) > 0 && !self->may_stop_renders) {
        lq_ask(GTK_WIDGET(self),
               &(LqQuestion){_("Stop Rendering?"),
                             _("Finished images are kept. Open the run later to resume it."),
                             .destroy = _("_Stop and Quit")},
               on_stop_renders_answered, self);
        return TRUE;
    }
    for (int i = 0; i < adw_tab_view_get_n_pages(self->tabs); i++) {
        AdwTabPage *page = adw_tab_view_get_nth_page(self->tabs, i);
        LqStorage *storage = LQ_TAB(adw_tab_page_get_child(page))->storage;
        if (storage && lq_closing_loses_work(storage)) {
            self->is_closing = TRUE;
            adw_tab_view_close_page(self->tabs, page);
            return TRUE;
        }
    }
    return GTK_WINDOW_CLASS(lq_window_parent_class)->close_request(window);
}

static void on_queue_changed(LqWindow *self) {
    LqRenderJob *running = lq_render_queue_get_running(self->queue);
    const LqRenderJobStatus *status = running ? lq_render_job_get_status(running) : NULL;
    g_autofree char *text =
        status && status->total > 0
            ? g_strdup_printf("%" PRIu64 " / %" PRIu64, status->done, status->total)
            : g_strdup(_("Renders"));
    gtk_label_set_text(self->renders_label, text);
    gtk_widget_set_visible(self->renders_button, TRUE);
}

static void on_job_finished(LqWindow *self, LqRenderJob *job) {
    const LqRenderJobStatus *status = lq_render_job_get_status(job);
    if (status->state == LQ_JOB_CANCELLED || status->state == LQ_JOB_SHARDED ||
        (self->renders && gtk_widget_get_visible(GTK_WIDGET(self->renders))))
        return;
    g_autofree char *text = status->state == LQ_JOB_COMPLETE
                                ? g_strdup_printf(_("“%s” is rendered"), status->title)
                                : g_strdup_printf(_("Rendering “%s” failed"), status->title);
    lq_toast(GTK_WIDGET(self->tabs), text, _("Show"), "win.show-renders");
}

static void dispose(GObject *object) {
    LqWindow *self = LQ_WINDOW(object);
    g_autoptr(LqRenderQueue) queue = g_steal_pointer(&self->queue);
    if (queue) {
        g_signal_handlers_disconnect_by_data(queue, self);
        lq_render_queue_cancel_all(queue);
        lq_window_release_tab(self);
    }
    if (self->renders)
        gtk_window_destroy(GTK_WINDOW(g_steal_pointer(&self->renders)));
    G_OBJECT_CLASS(lq_window_parent_class)->dispose(object);
}

/* GTK would take Ctrl+Shift+D for its inspector whenever there is nothing to duplicate. */
static gboolean enable_debugging(GtkWindow *window, gboolean is_toggle) {
    return is_toggle ||
           GTK_WINDOW_CLASS(lq_window_parent_class)->enable_debugging(window, is_toggle);
}

static void lq_window_class_init(LqWindowClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WINDOW_CLASS(class)->close_request = close_request;
    GTK_WINDOW_CLASS(class)->enable_debugging = enable_debugging;
    LQ_SET_TEMPLATE("window.ui");
    LQ_BIND_CHILD(LqWindow, title);
    LQ_BIND_CHILD(LqWindow, header);
    LQ_BIND_CHILD(LqWindow, tabs);
    LQ_BIND_CHILD(LqWindow, states);
    LQ_BIND_CHILD(LqWindow, undo_button);
    LQ_BIND_CHILD(LqWindow, redo_button);
    LQ_BIND_CHILD(LqWindow, renders_button);
    LQ_BIND_CHILD(LqWindow, renders_label);
    LQ_BIND_CHILD(LqWindow, recent_group);
    LQ_BIND_CHILD(LqWindow, recent_list);
    LQ_BIND_CHILD(LqWindow, recent_menu);
    LQ_BIND_CALLBACK(on_tab_selected);
    LQ_BIND_CALLBACK(on_close_tab);
}

/* GTK leaves the focus on the menu's button, where Space would reopen it instead of playing. */
static void on_menu_closed(LqWindow *self) {
    if (self->queue && self->tab)
        lq_tab_focus_view(self->tab);
}

static void watch_menus(LqWindow *self, GtkWidget *widget) {
    if (GTK_IS_POPOVER(widget)) {
        g_signal_connect_swapped(widget, "show", G_CALLBACK(lq_window_show_recent), self);
        g_signal_connect_swapped(widget, "closed", G_CALLBACK(on_menu_closed), self);
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        watch_menus(self, child);
}

static void lq_window_init(LqWindow *self) {
    lq_window_add_actions(self);
    gtk_widget_init_template(GTK_WIDGET(self));
    self->queue = lq_render_queue_new();
    g_signal_connect_swapped(self->queue, "changed", G_CALLBACK(on_queue_changed), self);
    g_signal_connect_swapped(self->queue, "finished", G_CALLBACK(on_job_finished), self);
    lq_shortcuts_install(GTK_WIDGET(self));

    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_dropped), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));

    watch_menus(self, self->header);
    on_tab_selected(self);
}

LqWindow *lq_window_new(GtkApplication *application) {
    return g_object_new(LQ_TYPE_WINDOW, "application", application, NULL);
}
