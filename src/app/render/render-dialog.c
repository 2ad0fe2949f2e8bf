#include "render-dialog.h"

#include "background.h"
#include "eval/labels.h"
#include "files/save-dialogs.h"
#include "outputs.h"
#include "preflight-report.h"
#include "render-options.h"
#include "render/option-list.h"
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
    GtkWidget *all_button;
    GtkLabel *saving_note;

    LqTab *tab;
    LqRenderQueue *queue;
    LqDebouncer checking;
    gboolean has_changes; /* that are not in the output yet */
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
    lq_preflight_show_facts(self->facts, report, lq_document_get_plan(document),
                            lq_outputs_get_current(document).video);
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
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "dialog.render-all", is_ok);
}

static void show_buttons(LqRenderDialog *self) {
    LqSaveFlags unsaved = lq_storage_get_unsaved(self->tab->storage);
    gtk_button_set_label(self->render_button, unsaved ? _("Save and _Render") : _("_Render"));
    gtk_label_set_text(self->saving_note, unsaved & LQ_SAVE_WORLD
                                              ? _("The sequence and its World are saved first.")
                                              : _("The sequence is saved first."));
    gtk_widget_set_visible(GTK_WIDGET(self->saving_note), unsaved != 0);
    gtk_widget_set_visible(self->all_button,
                           lq_document_get_accepted(self->tab->document)->outputs.count > 1);
}

static void store_changes(LqRenderDialog *self) {
    if (self->has_changes && self->tab && self->tab->document)
        lq_render_options_store(self->options);
    self->has_changes = FALSE;
}

/* Unsaved changes are checked in the autosaved copy, so that opening the dialog saves nothing. */
static void check(gpointer data) {
    LqRenderDialog *self = data;
    store_changes(self);
    show_buttons(self);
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
    store_changes(self);
    lq_debouncer_cancel(&self->checking);
}

static void check_after(LqRenderDialog *self, guint milliseconds) {
    gtk_spinner_start(self->spinner);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "dialog.render", FALSE);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "dialog.render-all", FALSE);
    lq_debouncer_restart(&self->checking, milliseconds, check, self);
}

static void on_options_changed(LqRenderDialog *self) {
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    self->has_changes = TRUE;
    check_after(self, PAUSE_MILLISECONDS);
}

static void on_mapped(LqRenderDialog *self) {
    show_buttons(self);
    lq_render_options_follow(self->options, self->tab->storage);
    self->has_changes = FALSE;
    check_after(self, 0);
}

/* `output` names it in the list of renders, unless it is the only one. */
static LqRenderJob *queue_job(LqRenderDialog *self, const LqOutput *output,
                              GStrvBuilder *arguments) {
    LqStorage *storage = self->tab->storage;
    gboolean has_others = lq_document_get_accepted(self->tab->document)->outputs.count > 1;
    g_autofree char *title =
        g_strjoin(" · ", lq_storage_get_title(storage),
                  has_others ? lq_part_get_label(NULL, NULL, LQ_PART_OUTPUT, output) : NULL, NULL);
    g_strv_builder_add(arguments, lq_storage_get_path(storage, LQ_FILE_SEQUENCE));
    g_autoptr(LqRenderJob) job = lq_render_job_new(title, g_strv_builder_end(arguments));
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    lq_render_queue_add(self->queue, job);
    return job;
}

/* The runs go to the folder that was shown, wherever the sequence has just been saved. */
static void on_saved(gboolean saved, gpointer data) {
    LqRenderDialog *self = data;
    if (!saved || !self->tab)
        return;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    lq_render_options_add_flags(self->options, self->tab->document, arguments);
    g_signal_emit(self, queued_signal, 0,
                  queue_job(self, lq_posing_get_output(self->tab->document->posing), arguments));
}

static void render(GtkWidget *widget, const char *action, GVariant *parameter) {
    LqRenderDialog *self = LQ_RENDER_DIALOG(widget);
    LqStorage *storage = self->tab->storage;
    lq_render_options_store(self->options);
    lq_save(widget, storage, lq_storage_get_unsaved(storage), on_saved, self);
}

/* While the dialog shows, its options that no output holds, such as the frames, go to each job. */
static GStrvBuilder *list_arguments(LqRenderDialog *self, const LqOutput *output,
                                    gboolean is_shown) {
    GStrvBuilder *arguments = g_strv_builder_new();
    if (is_shown) {
        lq_posing_set_output(self->tab->document->posing, output->id);
        lq_render_options_add_flags(self->options, self->tab->document, arguments);
        return arguments;
    }
    lq_arguments_add_option(arguments, "out", "%s", lq_render_options_get_folder(self->options));
    lq_arguments_add_option(arguments, "output", "%s", output->id);
    /* A job that has to wait is resumed from its run, which does not store this. */
    lq_arguments_add_option(arguments, "video", "%s", lq_form_output_video.choices[output->video]);
    return arguments;
}

static void on_saved_for_all(gboolean saved, gpointer data) {
    g_autoptr(LqRenderDialog) self = data;
    if (!saved || !self->tab)
        return;
    LqDocument *document = self->tab->document;
    g_autoptr(LqSequence) sequence = lq_sequence_ref(lq_document_get_accepted(document));
    g_autofree char *chosen = g_strdup(lq_outputs_get_current(document).id);
    gboolean is_shown = gtk_widget_get_mapped(GTK_WIDGET(self));
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    LqRenderJob *first = NULL;
    LQ_EACH (output, sequence->outputs) {
        g_autoptr(GStrvBuilder) arguments = list_arguments(self, *output, is_shown);
        LqRenderJob *job = queue_job(self, *output, arguments);
        first = first ? first : job;
    }
    lq_posing_set_output(document->posing, chosen);
    if (first)
        g_signal_emit(self, queued_signal, 0, first);
}

void lq_render_dialog_render_all(LqRenderDialog *self) {
    LqStorage *storage = self->tab->storage;
    gboolean is_shown = gtk_widget_get_mapped(GTK_WIDGET(self));
    store_changes(self);
    if (!is_shown)
        lq_render_options_follow(self->options, storage);
    lq_save(is_shown ? GTK_WIDGET(self) : GTK_WIDGET(self->tab), storage,
            lq_storage_get_unsaved(storage), on_saved_for_all, g_object_ref(self));
}

static void render_all(GtkWidget *widget, const char *action, GVariant *parameter) {
    lq_render_dialog_render_all(LQ_RENDER_DIALOG(widget));
}

static void dispose(GObject *object) {
    LqRenderDialog *self = LQ_RENDER_DIALOG(object);
    self->tab = NULL;
    stop_checking(self);
    g_clear_object(&self->queue);
    G_OBJECT_CLASS(lq_render_dialog_parent_class)->dispose(object);
}

static void lq_render_dialog_class_init(LqRenderDialogClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(LQ_TYPE_RENDER_OPTIONS);
    queued_signal = LQ_NEW_SIGNAL("queued", 1, LQ_TYPE_RENDER_JOB);
    LQ_ADD_ACTION("dialog.render", render);
    LQ_ADD_ACTION("dialog.render-all", render_all);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    LQ_SET_TEMPLATE("render-dialog.ui");
    LQ_BIND_CHILD(LqRenderDialog, options);
    LQ_BIND_CHILD(LqRenderDialog, facts);
    LQ_BIND_CHILD(LqRenderDialog, findings);
    LQ_BIND_CHILD(LqRenderDialog, spinner);
    LQ_BIND_CHILD(LqRenderDialog, render_button);
    LQ_BIND_CHILD(LqRenderDialog, all_button);
    LQ_BIND_CHILD(LqRenderDialog, saving_note);
    LQ_BIND_CALLBACK(on_options_changed);
    LQ_BIND_CALLBACK(on_mapped);
    LQ_BIND_CALLBACK(stop_checking);
}

static void lq_render_dialog_init(LqRenderDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    lq_preflight_show_facts(self->facts, NULL, NULL, LQ_OUTPUT_IMAGES);
}

LqRenderDialog *lq_render_dialog_new(LqTab *tab, LqRenderQueue *queue) {
    LqRenderDialog *self = g_object_new(LQ_TYPE_RENDER_DIALOG, "transient-for",
                                        gtk_widget_get_root(GTK_WIDGET(tab)), NULL);
    self->tab = tab;
    self->queue = g_object_ref(queue);
    lq_render_options_set_document(self->options, tab->document);
    LQ_CONNECT(tab, "destroy", gtk_window_destroy, self);
    return self;
}
