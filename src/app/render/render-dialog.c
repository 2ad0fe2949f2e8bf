#include "render-dialog.h"

#include "background.h"
#include "files/save-dialogs.h"
#include "locations.h"
#include "option-list.h"
#include "preflight-report.h"
#include "render-options.h"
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
    char *default_folder; /* as last suggested, to tell whether the user chose another */
};

G_DEFINE_FINAL_TYPE(LqRenderDialog, lq_render_dialog, ADW_TYPE_WINDOW)

static guint queued_signal;

static void add_fact_rows(LqRenderDialog *self) {
    const char *const titles[LQ_FACT_COUNT] = {_("Cameras"), _("Size"),   _("Samples"),
                                               _("Images"),  _("First"),  _("Last"),
                                               _("Disk"),    _("Memory"), _("Device")};
    for (int row = 0; row < LQ_FACT_COUNT; row++) {
        GtkWidget *name = lq_label_new(titles[row], "dim-label");
        GtkWidget *value = lq_paragraph_new("–", "numeric");
        g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_NONE, "valign", GTK_ALIGN_START, NULL);
        gtk_widget_set_hexpand(value, TRUE);
        gtk_grid_attach(self->facts, name, 0, row, 1, 1);
        gtk_grid_attach(self->facts, value, 1, row, 1, 1);
    }
}

static void show_preflight(LqRenderDialog *self, const LqPreflightReport *preflight) {
    for (int row = 0; row < LQ_FACT_COUNT; row++)
        gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(self->facts, 1, row)),
                           preflight->facts[row] ? preflight->facts[row] : "–");
    lq_box_clear(self->findings);
    for (guint i = 0; i < lq_problems_count(preflight->findings); i++) {
        const LqProblem *finding = lq_problems_get(preflight->findings, i);
        g_autofree char *text = lq_replace_flags_by_labels(finding->message);
        gtk_box_append(self->findings, lq_message_new(text, finding->is_warning));
    }
    if (lq_posing_has_unkeyed(self->tab->document->posing))
        gtk_box_append(self->findings,
                       lq_message_new(_("The viewport shows a change that is not keyed. The images "
                                        "will not have it."),
                                      TRUE));
    gtk_spinner_stop(self->spinner);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "dialog.render", preflight->ok);
    if (preflight->ok) {
        guint width = 0, height = 0;
        lq_render_options_get_size(self->options, &width, &height);
        lq_posing_set_aspect(self->tab->document->posing, (double)width / height);
    }
}

static void on_checked(GObject *object, GAsyncResult *result, gpointer data) {
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return; /* `data` may be gone */
    LqRenderDialog *self = data;
    g_autoptr(LqPreflightReport) preflight =
        lq_preflight_finish(result, lq_document_get_plan(self->tab->document));
    show_preflight(self, preflight);
}

static GStrv get_arguments(LqRenderDialog *self, const char *path) {
    return lq_render_options_get_arguments(self->options, path, self->tab->document);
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
        g_autoptr(LqPreflightReport) refusal = lq_preflight_report_new_refused(error->message);
        show_preflight(self, refusal);
        return;
    }
    g_auto(GStrv) arguments = get_arguments(self, path);
    lq_preflight_async((const char *const *)arguments, self->checking.cancellable, on_checked,
                       self);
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

/* "renders/TITLE", beside the sequence. */
static void suggest_folder(LqRenderDialog *self) {
    LqStorage *storage = self->tab->storage;
    if (g_strcmp0(lq_render_options_get_folder(self->options), self->default_folder) != 0)
        return;
    g_autofree char *home = lq_locate_folder_beside(lq_storage_get_path(storage, LQ_FILE_SEQUENCE));
    g_free(self->default_folder);
    self->default_folder = g_build_filename(home, "renders", lq_storage_get_title(storage), NULL);
    lq_render_options_set_folder(self->options, self->default_folder);
}

static void on_mapped(LqRenderDialog *self) {
    LqSaveFlags unsaved = lq_storage_get_unsaved(self->tab->storage);
    gtk_button_set_label(self->render_button, unsaved ? _("Save and _Render") : _("_Render"));
    gtk_label_set_text(self->saving_note, unsaved & LQ_SAVE_WORLD
                                              ? _("The sequence and its World are saved first.")
                                              : _("The sequence is saved first."));
    gtk_widget_set_visible(GTK_WIDGET(self->saving_note), unsaved != 0);
    lq_render_options_follow(self->options, self->tab->document);
    suggest_folder(self);
    check_after(self, 0);
}

static void on_saved(gboolean saved, gpointer data) {
    LqRenderDialog *self = data;
    if (!saved || !self->tab)
        return;
    LqStorage *storage = self->tab->storage;
    suggest_folder(self);
    g_auto(GStrv) arguments = get_arguments(self, lq_storage_get_path(storage, LQ_FILE_SEQUENCE));
    g_autoptr(LqRenderJob) job =
        lq_render_job_new(lq_storage_get_title(storage), (const char *const *)arguments);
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
    g_clear_pointer(&self->default_folder, g_free);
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
    add_fact_rows(self);
}

LqRenderDialog *lq_render_dialog_new(LqTab *tab, LqRenderQueue *queue) {
    LqRenderDialog *self = g_object_new(LQ_TYPE_RENDER_DIALOG, "transient-for",
                                        gtk_widget_get_root(GTK_WIDGET(tab)), NULL);
    self->tab = tab;
    self->queue = g_object_ref(queue);
    LQ_CONNECT(tab, "destroy", gtk_window_destroy, self);
    return self;
}
