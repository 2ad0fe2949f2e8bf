#include "generator-fields.h"

#include "controls.h"
#include "eval/messages.h"
#include "model/choice-labels.h"
#include "widgets.h"

#define TITLE_CHARACTERS 11

typedef struct {
    LqGeneratorFields *owner;
    const LqGenParam *param;
    GtkWidget *control, *error_label;
} ParamRow;

struct _LqGeneratorFields {
    GtkBox parent_instance;
    LqInvocation *invocation;
    LqDocument *document;
    LqViewport *viewport;
    GPtrArray *rows;
};

G_DEFINE_FINAL_TYPE(LqGeneratorFields, lq_generator_fields, GTK_TYPE_BOX)

static guint changed_signal;

static void on_edited(ParamRow *row) {
    g_autofree char *text = lq_control_dup_text(row->control);
    lq_invocation_set(row->owner->invocation, row->param->name, text);
    g_signal_emit(row->owner, changed_signal, 0);
}

static LqShortText format_position(LqVec3 position) {
    return lq_triple_format((LqVec3){round(position.x * 1000) / 1000 + 0.0,
                                     round(position.y * 1000) / 1000 + 0.0,
                                     round(position.z * 1000) / 1000 + 0.0});
}

static void set_from_view(ParamRow *row) {
    LqGeneratorFields *self = row->owner;
    g_autoptr(LqInvocation) invocation = lq_invocation_copy(self->invocation);
    LqView view = lq_viewport_get_view(self->viewport);
    const char *name = row->param->name;
    if (!row->param->is_list)
        lq_invocation_set(invocation, name, NULL);
    if (row->param->kind == LQ_PARAM_POSE)
        lq_invocation_append_pose(invocation,
                                  (double)lq_transport_get_frame_number(self->document->transport),
                                  view.translation, view.rotation);
    else
        lq_invocation_append(invocation, name,
                             format_position(row->param->is_seen
                                                 ? lq_viewport_get_focus_point(self->viewport)
                                                 : view.translation)
                                 .text);
    lq_control_set_text(row->control, lq_invocation_get(invocation, name));
}

static GtkWidget *new_view_button(ParamRow *row) {
    const char *tip = row->param->kind == LQ_PARAM_POSE ? _("Add This View at the Playhead")
                      : row->param->is_seen ? _("Use the Surface at the Centre of the Viewport")
                                            : _("Use the Viewport Camera’s Position");
    GtkWidget *button = lq_icon_button_new(
        row->param->is_list ? "list-add-symbolic" : "find-location-symbolic", tip, NULL, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(set_from_view), row);
    return button;
}

/* A parameter's own words; or else the sequence's paths or bindings. */
static GtkWidget *new_choice(const LqGenParam *param, const LqPlan *plan) {
    GtkWidget *control = lq_control_new_choice(FALSE);
    LqPartKind kind = param->kind == LQ_PARAM_PATH ? LQ_PART_PATH : LQ_PART_BINDING;
    LqParts parts = lq_sequence_get_parts(lq_plan_get_sequence(plan), kind);
    if (param->automatic)
        lq_control_add_choice(control, "", _(param->automatic));
    for (const char *const *word = param->choices; word && *word; word++)
        lq_control_add_choice(control, *word, lq_choice_get_label(*word));
    for (guint i = 0; !param->choices && i < parts.count; i++) {
        const char *id = lq_part_get_id(parts.items[i]);
        lq_control_add_choice(control, id, lq_plan_get_label(plan, kind, id));
    }
    return control;
}

static GtkWidget *new_control(const LqGenParam *param, const LqPlan *plan) {
    if (param->is_list)
        return lq_control_new_text_area(_(param->label));
    if (param->kind == LQ_PARAM_FLAG)
        return gtk_check_button_new();
    if (param->kind == LQ_PARAM_CHOICE || param->kind == LQ_PARAM_BINDING ||
        param->kind == LQ_PARAM_PATH)
        return new_choice(param, plan);
    return g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, "placeholder-text",
                        param->automatic ? _(param->automatic) : NULL, NULL);
}

static void add_row(LqGeneratorFields *self, GtkBox *box, GtkSizeGroup *titles,
                    const LqGenParam *param) {
    GtkWidget *control = new_control(param, lq_document_get_plan(self->document));
    ParamRow *row = g_memdup2(&(ParamRow){self, param, control, lq_paragraph_new("", "error")},
                              sizeof(ParamRow));
    g_ptr_array_add(self->rows, row);
    g_autofree char *title = param->unit
                                 ? g_strdup_printf("%s, %s", _(param->label), _(param->unit))
                                 : g_strdup(_(param->label));
    GtkWidget *row_box = lq_labelled_row_new(title, TITLE_CHARACTERS, control);
    gtk_widget_set_tooltip_text(row_box, _(param->help));
    gtk_size_group_add_widget(titles, gtk_widget_get_first_child(row_box));
    if (param->is_list)
        gtk_widget_set_valign(gtk_widget_get_first_child(row_box), GTK_ALIGN_START);
    if (param->kind == LQ_PARAM_POINT || param->kind == LQ_PARAM_POSE)
        gtk_box_append(GTK_BOX(row_box), new_view_button(row));
    const char *text = lq_invocation_get(self->invocation, param->name);
    if (text || param->fallback)
        lq_control_set_text(control, text ? text : param->fallback);
    lq_control_connect(control, G_CALLBACK(on_edited), row);
    gtk_widget_set_visible(row->error_label, FALSE);
    gtk_box_append(box, row_box);
    gtk_box_append(box, row->error_label);
}

static ParamRow *find_row(LqGeneratorFields *self, const char *name) {
    LQ_EACH_POINTER (ParamRow, row, self->rows)
        if (g_strcmp0(row->param->name, name) == 0)
            return row;
    return NULL;
}

const LqInvocation *lq_generator_fields_get_invocation(LqGeneratorFields *self) {
    return self->invocation;
}

void lq_generator_fields_set(LqGeneratorFields *self, const char *name, const char *text) {
    lq_control_set_text(find_row(self, name)->control, text);
}

char *lq_generator_fields_show_problems(LqGeneratorFields *self, const LqProblems *problems) {
    GString *others = g_string_new(NULL);
    LQ_EACH_POINTER (ParamRow, row, self->rows)
        gtk_widget_set_visible(row->error_label, FALSE);
    for (guint i = 0; i < lq_problems_count(problems); i++) {
        const LqProblem *problem = lq_problems_get(problems, i);
        ParamRow *row =
            problem->ids->len > 0 && !problem->file ? find_row(self, problem->ids->pdata[0]) : NULL;
        g_autofree char *text = lq_problem_explain(problem, lq_document_get_plan(self->document));
        if (!row) {
            g_string_append_printf(others, "%s%s", others->len > 0 ? "\n" : "", text);
            continue;
        }
        gtk_label_set_text(GTK_LABEL(row->error_label), text);
        gtk_widget_set_visible(row->error_label, TRUE);
        if (row->param->is_advanced)
            gtk_expander_set_expanded(GTK_EXPANDER(gtk_widget_get_last_child(GTK_WIDGET(self))),
                                      TRUE);
    }
    return g_string_free(others, FALSE);
}

static void finalize(GObject *object) {
    LqGeneratorFields *self = LQ_GENERATOR_FIELDS(object);
    g_ptr_array_unref(self->rows);
    lq_invocation_free(self->invocation);
    G_OBJECT_CLASS(lq_generator_fields_parent_class)->finalize(object);
}

static void lq_generator_fields_class_init(LqGeneratorFieldsClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = LQ_NEW_SIGNAL("changed", 0);
}

static void lq_generator_fields_init(LqGeneratorFields *self) {
    self->rows = g_ptr_array_new_with_free_func(g_free);
}

LqGeneratorFields *lq_generator_fields_new(LqInvocation *invocation, LqDocument *document,
                                           LqViewport *viewport) {
    LqGeneratorFields *self = g_object_new(LQ_TYPE_GENERATOR_FIELDS, "orientation",
                                           GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
    GtkBox *more = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    GtkWidget *expander = g_object_new(GTK_TYPE_EXPANDER, "label", _("More"), "child", more, NULL);
    g_autoptr(GtkSizeGroup) titles = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    self->invocation = invocation;
    self->document = document;
    self->viewport = viewport;
    for (const LqGenParam *const *param = lq_invocation_get_generator(invocation)->params; *param;
         param++)
        add_row(self, (*param)->is_advanced ? more : GTK_BOX(self), titles, *param);
    gtk_widget_set_visible(expander, gtk_widget_get_first_child(GTK_WIDGET(more)) != NULL);
    gtk_box_append(GTK_BOX(self), expander);
    return self;
}
