#include "renders-window.h"

#include "compat.h"
#include "run-viewer.h"
#include "widgets.h"

struct _LqRendersWindow {
    AdwWindow parent_instance;
    GtkStack *states;
    GtkListBox *list;
    LqRunViewer *viewer;
    LqRenderQueue *queue;
};

G_DEFINE_FINAL_TYPE(LqRendersWindow, lq_renders_window, ADW_TYPE_WINDOW)

static void update_row(LqRenderJob *job, GtkWidget *row) {
    const LqRenderJobStatus *status = lq_render_job_get_status(job);
    g_autofree char *run = status->run ? g_filename_display_basename(status->run) : NULL;
    g_autofree char *title = g_strjoin(" · ", status->title, run, NULL);
    g_autofree char *description = lq_render_job_describe(job);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), description);
}

static GtkWidget *make_row(gpointer job, gpointer data) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *title = lq_label_new("", NULL), *description = lq_label_new("", "subtitle");
    gtk_label_set_ellipsize(GTK_LABEL(title), PANGO_ELLIPSIZE_MIDDLE);
    gtk_box_append(GTK_BOX(row), title);
    gtk_box_append(GTK_BOX(row), description);
    g_signal_connect_object(job, "changed", G_CALLBACK(update_row), row, 0);
    update_row(job, row);
    return row;
}

static void on_row_selected(LqRendersWindow *self, GtkListBoxRow *row) {
    if (!row || !self->queue)
        return;
    g_autoptr(LqRenderJob) job = g_list_model_get_item(lq_render_queue_get_jobs(self->queue),
                                                       (guint)gtk_list_box_row_get_index(row));
    lq_run_viewer_set_job(self->viewer, job);
    gtk_stack_set_visible_child_name(self->states, "jobs");
}

void lq_renders_window_show_job(LqRendersWindow *self, LqRenderJob *job) {
    guint index = 0;
    if (g_list_store_find(G_LIST_STORE(lq_render_queue_get_jobs(self->queue)), job, &index)) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, (int)index);
        gtk_list_box_select_row(self->list, row);
        gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(row));
    }
    gtk_window_present(GTK_WINDOW(self));
}

void lq_renders_window_open_run(LqRendersWindow *self, const char *path) {
    g_autoptr(GError) error = NULL;
    LqRenderJob *job = lq_render_queue_open(self->queue, path, &error);
    lq_renders_window_show_job(self, job);
    if (!job)
        lq_alert(GTK_WIDGET(self), _("Could Not Open the Run"), error->message);
}

static void on_run_chosen(const char *path, gpointer data) {
    g_autoptr(LqRendersWindow) self = data;
    if (path && self->queue)
        lq_renders_window_open_run(self, path);
}

static void choose_run(GtkWidget *widget, const char *action, GVariant *parameter) {
    lq_choose_file(widget, &(LqFileRequest){LQ_CHOOSE_FOLDER, _("Open Run")}, on_run_chosen,
                   g_object_ref(widget));
}

static void dispose(GObject *object) {
    g_clear_object(&LQ_RENDERS_WINDOW(object)->queue);
    G_OBJECT_CLASS(lq_renders_window_parent_class)->dispose(object);
}

static void lq_renders_window_class_init(LqRendersWindowClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(LQ_TYPE_RUN_VIEWER);
    LQ_ADD_ACTION("renders.open", choose_run);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_o, GDK_CONTROL_MASK, "renders.open",
                                        NULL);
    LQ_SET_TEMPLATE("renders-window.ui");
    LQ_BIND_CHILD(LqRendersWindow, states);
    LQ_BIND_CHILD(LqRendersWindow, list);
    LQ_BIND_CHILD(LqRendersWindow, viewer);
    LQ_BIND_CALLBACK(on_row_selected);
}

static void lq_renders_window_init(LqRendersWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

LqRendersWindow *lq_renders_window_new(GtkWindow *parent, LqRenderQueue *queue) {
    LqRendersWindow *self = g_object_new(LQ_TYPE_RENDERS_WINDOW, "transient-for", parent, NULL);
    self->queue = g_object_ref(queue);
    gtk_list_box_bind_model(self->list, lq_render_queue_get_jobs(queue), make_row, NULL, NULL);
    return self;
}
