#include "generator-panel.h"

#include "background.h"
#include "camera-recorder.h"
#include "compat.h"
#include "eval/labels.h"
#include "messages.h"
#include "subject.h"
#include "widgets.h"

#define PAUSE_MILLISECONDS 120

struct _LqGeneratorPanel {
    GtkBox parent_instance;
    GtkDropDown *choice;
    GtkLabel *summary, *report;
    AdwBin *slot;
    GtkButton *record_button;
    GtkWidget *footer;
    GtkSpinner *spinner;

    LqDocument *document;
    LqViewport *viewport;
    LqSequence *listed; /* the revision whose generated moves `choice` lists */
    LqGeneratorFields *fields;
    LqGenerated *generated; /* being previewed */
    LqDebouncer generating;
    LqCameraRecorder *recorder;
};

G_DEFINE_FINAL_TYPE(LqGeneratorPanel, lq_generator_panel, GTK_TYPE_BOX)

static guint finished_signal;

typedef struct {
    LqGeneratorPanel *panel;
    LqScene *scene;
    LqSequence *sequence;
    LqInvocation *invocation;
    LqProblems *problems;
    LqGenerated *generated;
} GenerateTask;

static void generate_task_free(gpointer data) {
    g_autofree GenerateTask *task = data;
    lq_scene_unref(task->scene);
    lq_sequence_unref(task->sequence);
    lq_invocation_free(task->invocation);
    lq_problems_free(task->problems);
    g_clear_pointer(&task->generated, lq_generated_free);
}

static void generate_in_thread(gpointer data, GCancellable *cancellable) {
    GenerateTask *task = data;
    task->generated =
        lq_generate(task->scene, task->sequence, task->invocation, cancellable, task->problems);
}

static void stop_generating(LqGeneratorPanel *self) {
    lq_debouncer_cancel(&self->generating);
    gtk_spinner_stop(self->spinner);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "generator.apply", FALSE);
}

static void show_report(LqGeneratorPanel *self, const char *text, gboolean is_error) {
    gtk_label_set_text(self->report, text);
    gtk_widget_set_visible(GTK_WIDGET(self->report), *text != '\0');
    lq_widget_toggle_css_class(GTK_WIDGET(self->report), "error", is_error);
}

static void drop_preview(LqGeneratorPanel *self) {
    g_autoptr(LqGenerated) generated = g_steal_pointer(&self->generated);
    if (generated && lq_document_get_sequence(self->document) == generated->sequence)
        lq_document_drop_candidate(self->document);
}

static void on_generated(gpointer data) {
    GenerateTask *task = data;
    LqGeneratorPanel *self = task->panel;
    LqGenerated *generated = g_steal_pointer(&task->generated);
    g_autofree char *errors = lq_generator_fields_show_problems(self->fields, task->problems);
    g_autofree char *description = generated ? lq_generated_describe_by_label(generated) : NULL;
    stop_generating(self);
    show_report(self, generated ? description : errors, !generated);
    if (!generated) {
        drop_preview(self);
        return;
    }
    g_clear_pointer(&self->generated, lq_generated_free);
    self->generated = generated;
    lq_document_propose(self->document, lq_sequence_ref(generated->sequence));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "generator.apply", TRUE);
}

static void generate(gpointer data) {
    static const LqBackgroundSteps steps = {generate_in_thread, on_generated, generate_task_free};
    LqGeneratorPanel *self = data;
    GenerateTask task = {self, lq_scene_ref(lq_document_get_scene(self->document)),
                         lq_sequence_ref(lq_document_get_accepted(self->document)),
                         lq_invocation_copy(lq_generator_fields_get_invocation(self->fields)),
                         lq_problems_new()};
    lq_run_in_background(&steps, g_memdup2(&task, sizeof task), self->generating.cancellable);
}

static void queue_preview(LqGeneratorPanel *self) {
    stop_generating(self);
    if (!self->fields || self->recorder || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    gtk_spinner_start(self->spinner);
    lq_debouncer_restart(&self->generating, PAUSE_MILLISECONDS, generate, self);
}

static void stop_recording(LqGeneratorPanel *self) {
    g_clear_pointer(&self->recorder, lq_camera_recorder_free);
    gtk_button_set_label(self->record_button, _("Start Recording"));
}

static guint count_generators(void) {
    guint count = 0;
    while (lq_generators[count])
        count++;
    return count;
}

static LqInvocation *make_invocation(LqGeneratorPanel *self, guint index, LqProblems *problems) {
    if (index >= count_generators())
        return lq_invocation_from_provenance(
            self->listed, self->listed->provenance.items[index - count_generators()]->id, problems);
    LqInvocation *invocation = lq_invocation_new(lq_generators[index]);
    const char *subject = lq_subject_get_binding(self->document);
    const LqNode *node = lq_subject_get_node(self->document);
    /* A node with no binding must not fall back on the camera. Its name makes the message say so.
     */
    lq_invocation_set(invocation, "camera",
                      subject || !node ? subject
                      : node->name     ? node->name
                                       : "?");
    return invocation;
}

static void on_chosen(LqGeneratorPanel *self) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    guint index = gtk_drop_down_get_selected(self->choice);
    stop_recording(self);
    drop_preview(self);
    LqInvocation *invocation = index > 0 && index != GTK_INVALID_LIST_POSITION
                                   ? make_invocation(self, index - 1, problems)
                                   : NULL;
    const LqGenerator *generator = invocation ? lq_invocation_get_generator(invocation) : NULL;
    g_autofree char *error = lq_explain_refusal(problems, self->document);
    self->fields =
        invocation ? lq_generator_fields_new(invocation, self->document, self->viewport) : NULL;
    adw_bin_set_child(self->slot, GTK_WIDGET(self->fields));
    gtk_label_set_text(self->summary, generator ? _(generator->summary)
                                      : error   ? error
                                                : _("A generator creates a camera move as ordinary "
                                                      "keys and rails, which you can then edit."));
    show_report(self, "", FALSE);
    gtk_widget_set_visible(self->footer, generator != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->record_button),
                           generator == lq_generator_find("flight"));
    if (invocation)
        g_signal_connect_swapped(self->fields, "changed", G_CALLBACK(queue_preview), self);
    queue_preview(self);
}

/* Leaves none chosen. */
static void list_choices(LqGeneratorPanel *self) {
    g_autoptr(GtkStringList) titles =
        gtk_string_list_new((const char *const[]){_("Choose a Move"), NULL});
    gtk_drop_down_set_selected(self->choice, 0);
    g_clear_pointer(&self->listed, lq_sequence_unref);
    self->listed = lq_sequence_ref(lq_document_get_accepted(self->document));
    for (const LqGenerator *const *generator = lq_generators; *generator; generator++)
        gtk_string_list_append(titles, _((*generator)->title));
    const LqPlan *plan = lq_document_get_plan(self->document);
    LQ_EACH (provenance, self->listed->provenance)
        gtk_string_list_take(
            titles,
            g_strdup_printf(_("Change “%s” of %s"),
                            lq_plan_get_label(plan, LQ_PART_PROVENANCE, (*provenance)->id),
                            lq_plan_get_label(plan, LQ_PART_BINDING, (*provenance)->binding)));
    gtk_drop_down_set_model(self->choice, G_LIST_MODEL(titles));
}

/* Escape, an undo or another edit ends the preview. */
static void on_document_changed(LqGeneratorPanel *self) {
    if (lq_document_get_accepted(self->document) != self->listed ||
        (self->generated && lq_document_get_sequence(self->document) != self->generated->sequence))
        list_choices(self);
}

static void commit(LqAnswer answer, gpointer data) {
    g_autoptr(LqGeneratorPanel) self = data;
    if (answer == LQ_ANSWER_CANCEL || !self->generated)
        return;
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqGenerated) generated = g_steal_pointer(&self->generated);
    const char *title = _(lq_generator_find(generated->provenance->generator)->title);
    if (lq_document_commit(self->document, title, lq_sequence_ref(generated->sequence), problems))
        g_signal_emit(self, finished_signal, 0);
}

static void apply(GtkWidget *widget, const char *action, GVariant *parameter) {
    LqGeneratorPanel *self = LQ_GENERATOR_PANEL(widget);
    const GPtrArray *edited = self->generated->edited;
    g_autoptr(GString) body = g_string_new(_("Generating again discards your edits to these:"));
    for (guint i = 0; i < edited->len; i++) {
        g_autofree char *label = lq_generated_get_edited_label(self->generated, i);
        g_string_append_printf(body, "\n%s", label);
    }
    if (edited->len > 0)
        lq_ask(widget, &(LqQuestion){_("Replace Your Edits?"), body->str, .destroy = _("_Replace")},
               commit, g_object_ref(self));
    else
        commit(LQ_ANSWER_ACCEPT, g_object_ref(self));
}

static void on_recorded(gpointer data, const char *poses) {
    LqGeneratorPanel *self = data;
    stop_recording(self);
    if (poses)
        lq_generator_fields_set(self->fields, "pose", poses);
    queue_preview(self);
}

static void record(GtkWidget *widget, const char *action, GVariant *parameter) {
    LqGeneratorPanel *self = LQ_GENERATOR_PANEL(widget);
    if (self->recorder) {
        lq_transport_set_playing(self->document->transport, FALSE);
        on_recorded(self, NULL);
        return;
    }
    stop_generating(self);
    drop_preview(self);
    self->recorder = lq_camera_recorder_new(self->document, self->viewport, on_recorded, self);
    gtk_button_set_label(self->record_button, _("Stop"));
    show_report(self,
                _("Hold the right mouse button and fly. Recording starts when "
                  "you move, and stops at Space or the last frame."),
                FALSE);
}

static void on_unmapped(LqGeneratorPanel *self) {
    stop_generating(self);
    stop_recording(self);
    drop_preview(self);
}

void lq_generator_panel_choose(LqGeneratorPanel *self, const char *generator) {
    gtk_drop_down_set_selected(self->choice, 0);
    for (guint i = 0; lq_generators[i]; i++)
        if (g_str_equal(lq_generators[i]->name, generator))
            gtk_drop_down_set_selected(self->choice, 1 + i);
}

LqGeneratorFields *lq_generator_panel_get_fields(LqGeneratorPanel *self) {
    return self->fields;
}

gboolean lq_generator_panel_is_up_to_date(LqGeneratorPanel *self) {
    return !self->generating.cancellable;
}

static void finalize(GObject *object) {
    LqGeneratorPanel *self = LQ_GENERATOR_PANEL(object);
    lq_sequence_unref(self->listed);
    g_object_unref(self->document);
    G_OBJECT_CLASS(lq_generator_panel_parent_class)->finalize(object);
}

static void lq_generator_panel_class_init(LqGeneratorPanelClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    finished_signal = LQ_NEW_SIGNAL("finished", 0);
    LQ_ADD_ACTION("generator.apply", apply);
    LQ_ADD_ACTION("generator.record", record);
    LQ_SET_TEMPLATE("generator-panel.ui");
    LQ_BIND_CHILD(LqGeneratorPanel, choice);
    LQ_BIND_CHILD(LqGeneratorPanel, summary);
    LQ_BIND_CHILD(LqGeneratorPanel, report);
    LQ_BIND_CHILD(LqGeneratorPanel, slot);
    LQ_BIND_CHILD(LqGeneratorPanel, record_button);
    LQ_BIND_CHILD(LqGeneratorPanel, footer);
    LQ_BIND_CHILD(LqGeneratorPanel, spinner);
}

static void lq_generator_panel_init(LqGeneratorPanel *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

LqGeneratorPanel *lq_generator_panel_new(LqDocument *document, LqViewport *viewport) {
    LqGeneratorPanel *self = g_object_new(LQ_TYPE_GENERATOR_PANEL, NULL);
    self->document = g_object_ref(document);
    self->viewport = viewport;
    list_choices(self);
    on_chosen(self);
    LQ_CONNECT(self->choice, "notify::selected", on_chosen, self);
    LQ_CONNECT(document, "changed", on_document_changed, self);
    g_signal_connect_after(self, "map", G_CALLBACK(queue_preview), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(on_unmapped), NULL);
    return self;
}
