#include "render-dialog.h"

#include "background.h"
#include "files/save-dialogs.h"
#include "preflight-report.h"
#include "render-options.h"
#include "subprocess.h"
#include "widgets.h"

#define PAUSE_MILLISECONDS 300

struct _LqRenderDialog {
    AdwWindow parent_instance;
    LqRenderOptions *options;
    GtkGrid *facts;
    GtkBox *findings;
    GtkSpinner *spinner;
    GtkButton *render_button;
    GtkLabel *saving_note;

    LqTab *tab;
    LqRenderQueue *queue;
    LqDebouncer checking;
};

G_DEFINE_FINAL_TYPE(LqRenderDialog, lq_render_dialog, ADW_TYPE_WINDOW)

static guint queued_signal;

static void on_checked(const char *output, const char *failure, gpointer data) {
    LqRenderDialog *self = data;
    LqDocument *document = self->tab->document;
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) json = output ? json_from_string(output, &error) : NULL;
    JsonObject *report = json ? json_node_get_object(json) : NULL;
    gboolean is_ok = report && json_object_get_boolean_member(report, "ok");
    lq_preflight_show_facts(self->facts, report, lq_document_get_plan(document));
    lq_box_clear(self->findings);
    if (report)
        lq_preflight_show_findings(self->findings, report);
    else
        gtk_box_append(self->findings, lq_message_new(error ? error->message : failure, FALSE));
    if (lq_posing_has_unkeyed(document->posing))
        gtk_box_append(
            self->findings,
            lq_message_new(
                _("The viewport shows a change that is not keyed. The images will not have it."),
                TRUE));
    gtk_spinner_stop(self->spinner);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "dialog.render", is_ok);
    if (is_ok)
        lq_posing_set_aspect(document->posing, lq_render_options_get_aspect(self->options));
}

/* Unsaved changes are checked in the autosaved copy, so that opening the dialog saves nothing. */
static void check(gpointer data) {
    LqRenderDialog *self = data;
    LqStorage *storage = self->tab->storage;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = lq_storage_get_unsaved(storage)
                                ? lq_storage_write_snapshot(storage, &error)
                                : g_strdup(lq_storage_get_path(storage, LQ_FILE_SEQUENCE));
    if (error) {
        on_checked(NULL, error->message, self);
        return;
    }
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add_many(arguments, "render", "--dry-run", "--json", path, NULL);
    lq_render_options_add_flags(self->options, self->tab->document, arguments);
    lq_subprocess_get_output(arguments, self->checking.cancellable, on_checked, self);
}

static void stop_checking(LqRenderDialog *self) {
    lq_debouncer_cancel(&self->checking);
}

static void check_after(LqRenderDialog *self, guint milliseconds) {
    gtk_spinner_start(self->spinner);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "dialog.render", FALSE);
    lq_debouncer_restart(&self->checking, milliseconds, check, self);
}

static void on_options_changed(LqRenderDialog *self) {
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        check_after(self, PAUSE_MILLISECONDS);
}

static void on_mapped(LqRenderDialog *self) {
    LqSaveFlags unsaved = lq_storage_get_unsaved(self->tab->storage);
    gtk_button_set_label(self->render_button, unsaved ? _("Save and _Render") : _("_Render"));
    gtk_label_set_text(self->saving_note, unsaved & LQ_SAVE_WORLD
                                              ? _("The sequence and its World are saved first.")
                                              : _("The sequence is saved first."));
    gtk_widget_set_visible(GTK_WIDGET(self->saving_note), unsaved != 0);
    lq_render_options_follow(self->options, self->tab->storage);
    check_after(self, 0);
}

static void on_saved(gboolean saved, gpointer data) {
    LqRenderDialog *self = data;
    if (!saved || !self->tab)
        return;
    LqStorage *storage = self->tab->storage;
    lq_render_options_follow(self->options, storage); /* saving may have moved it */
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add(arguments, lq_storage_get_path(storage, LQ_FILE_SEQUENCE));
    lq_render_options_add_flags(self->options, self->tab->document, arguments);
    g_autoptr(LqRenderJob) job =
        lq_render_job_new(lq_storage_get_title(storage), g_strv_builder_end(arguments));
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    lq_render_queue_add(self->queue, job);
    g_signal_emit(self, queued_signal, 0, job);
}

static void render(GtkWidget *widget, const char *action, GVariant *parameter) {
    LqRenderDialog *self = LQ_RENDER_DIALOG(widget);
    LqStorage *storage = self->tab->storage;
    lq_save(widget, storage, lq_storage_get_unsaved(storage), on_saved, self);
}

static void dispose(GObject *object) {
    LqRenderDialog *self = LQ_RENDER_DIALOG(object);
    stop_checking(self);
    self->tab = NULL;
    g_clear_object(&self->queue);
    G_OBJECT_CLASS(lq_render_dialog_parent_class)->dispose(object);
}

static void lq_render_dialog_class_init(LqRenderDialogClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(LQ_TYPE_RENDER_OPTIONS);
    queued_signal = LQ_NEW_SIGNAL("queued", 1, LQ_TYPE_RENDER_JOB);
    LQ_ADD_ACTION("dialog.render", render);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    LQ_SET_TEMPLATE("render-dialog.ui");
    LQ_BIND_CHILD(LqRenderDialog, options);
    LQ_BIND_CHILD(LqRenderDialog, facts);
    LQ_BIND_CHILD(LqRenderDialog, findings);
    LQ_BIND_CHILD(LqRenderDialog, spinner);
    LQ_BIND_CHILD(LqRenderDialog, render_button);
    LQ_BIND_CHILD(LqRenderDialog, saving_note);
    LQ_BIND_CALLBACK(on_options_changed);
    LQ_BIND_CALLBACK(on_mapped);
    LQ_BIND_CALLBACK(stop_checking);
}

static void lq_render_dialog_init(LqRenderDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    lq_preflight_show_facts(self->facts, NULL, NULL);
}

LqRenderDialog *lq_render_dialog_new(LqTab *tab, LqRenderQueue *queue) {
    LqRenderDialog *self = g_object_new(LQ_TYPE_RENDER_DIALOG, "transient-for",
                                        gtk_widget_get_root(GTK_WIDGET(tab)), NULL);
    self->tab = tab;
    self->queue = g_object_ref(queue);
    LQ_CONNECT(tab, "destroy", gtk_window_destroy, self);
    return self;
}
