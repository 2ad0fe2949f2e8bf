#include "value-field.h"

#include "compat.h"
#include "eval/messages.h"
#include "image/srgb.h"
#include "number-text.h"
#include "style.h"

#define MAX_ENTRIES 3

struct _LqValueField {
    GtkBox parent;
    LqType type;
    LqUnit unit;
    gboolean is_angle_of_view;
    char **choices; /* an enum's values */
    LqValueFunc apply;
    gpointer data;
    LqDocument *document;

    LqValue value; /* its name is `text` */
    char *text;
    gboolean is_showing; /* the field itself is setting a control, so `apply` is not called */

    GtkWidget *line, *refusal;
    GtkWidget *control; /* the switch, drop-down or colour button, or NULL */
    GtkWidget *entries[MAX_ENTRIES];
    gboolean is_typed[MAX_ENTRIES];
    guint entry_count;
};

G_DEFINE_FINAL_TYPE(LqValueField, lq_value_field, GTK_TYPE_BOX)

static float encode_srgb(double linear) {
    return (float)lq_srgb_encode(CLAMP(linear, 0, 1));
}

static void show_control(LqValueField *self) {
    const LqValue *value = &self->value;
    if (self->type == LQ_TYPE_BOOL) {
        gtk_switch_set_active(GTK_SWITCH(self->control), value->flag);
    } else if (self->type == LQ_TYPE_COLOR) {
        GdkRGBA color = {encode_srgb(value->vec3.x), encode_srgb(value->vec3.y),
                         encode_srgb(value->vec3.z), 1};
        lq_color_button_set(self->control, color);
    } else {
        for (guint i = 0; self->choices[i]; i++)
            if (g_strcmp0(self->choices[i], self->text) == 0)
                gtk_drop_down_set_selected(GTK_DROP_DOWN(self->control), i);
    }
}

/* The caller frees it. */
static char *format_entry(LqValueField *self, guint index) {
    double shown[MAX_ENTRIES];
    if (self->value.shape == LQ_SHAPE_NAME)
        return g_strdup(self->text);
    if (index >= lq_value_to_display(&self->value, self->unit, shown))
        return g_strdup("");
    /* Three numbers leave no room for a unit, unless it is one sign. */
    gboolean has_suffix = self->entry_count == 1 || self->unit == LQ_UNIT_RADIAN;
    return g_strconcat(lq_number_show(shown[index]).text,
                       has_suffix ? lq_unit_get_suffix(self->unit) : "", NULL);
}

static void show_value(LqValueField *self) {
    self->is_showing = TRUE;
    if (self->control && self->value.shape == lq_type_get_shape(self->type))
        show_control(self);
    for (guint i = 0; i < self->entry_count; i++) {
        GtkEditable *entry = GTK_EDITABLE(self->entries[i]);
        g_autofree char *text = format_entry(self, i);
        if (!self->is_typed[i] && !g_str_equal(gtk_editable_get_text(entry), text))
            gtk_editable_set_text(entry, text);
    }
    self->is_showing = FALSE;
}

void lq_value_field_set_value(LqValueField *self, const LqValue *value) {
    char *text = value->shape == LQ_SHAPE_NAME ? g_strdup(value->name) : NULL;
    self->value = *value;
    g_free(self->text);
    self->text = text;
    if (text)
        self->value.name = text;
    show_value(self);
}

static void show_refusal(LqValueField *self, GtkWidget *control, const char *reason) {
    gtk_label_set_text(GTK_LABEL(self->refusal), reason ? reason : "");
    gtk_widget_set_visible(self->refusal, reason != NULL);
    lq_widget_toggle_css_class(control, "error", reason != NULL);
    gtk_accessible_update_state(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_STATE_INVALID,
                                reason ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE,
                                -1);
}

char *lq_explain_refusal(const LqProblems *problems, LqDocument *document) {
    for (guint i = 0; i < lq_problems_count(problems); i++) {
        const LqProblem *problem = lq_problems_get(problems, i);
        if (!problem->is_warning)
            return lq_problem_explain(problem, document ? lq_document_get_plan(document) : NULL);
    }
    return NULL;
}

/* The edit may lead its owner to drop the field, so callers hold a reference. */
static gboolean request(LqValueField *self, GtkWidget *source, const LqValue *value) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    self->apply(self, value, problems, self->data);
    g_autofree char *reason = lq_explain_refusal(problems, self->document);
    show_refusal(self, source, reason);
    return reason == NULL;
}

static void on_control_changed(LqValueField *self) {
    if (self->is_showing)
        return;
    g_autoptr(LqValueField) held = g_object_ref(self);
    LqValue value;
    if (self->type == LQ_TYPE_BOOL) {
        value = lq_value_from_flag(gtk_switch_get_active(GTK_SWITCH(self->control)));
    } else if (self->type == LQ_TYPE_COLOR) {
        GdkRGBA color = lq_color_button_get(self->control);
        value = lq_value_from_vec3((LqVec3){lq_srgb_decode(color.red), lq_srgb_decode(color.green),
                                            lq_srgb_decode(color.blue)});
    } else {
        guint selected = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control));
        if (selected >= g_strv_length(self->choices))
            return;
        value = lq_value_from_name(self->choices[selected]);
    }
    /* GTK notifies of a control's reset only after this handler, so an equal value is ignored. */
    if (!lq_value_equal(&value, &self->value) && !request(self, self->control, &value))
        show_value(self);
}

static guint find_entry(LqValueField *self, GtkWidget *entry) {
    guint index = 0;
    while (self->entries[index] != entry)
        index++;
    return index;
}

static void submit_entry(LqValueField *self, GtkWidget *entry) {
    guint index = find_entry(self, entry);
    if (!self->is_typed[index])
        return;
    g_autoptr(LqValueField) held = g_object_ref(self);
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry)));
    LqValue value = lq_value_from_name(text);
    if (self->type != LQ_TYPE_ENUM) {
        g_autoptr(GError) error = NULL;
        double number;
        if (!lq_number_read(text, self->unit, &number, &error)) {
            show_refusal(self, entry, error->message);
            return;
        }
        value = lq_value_with_display(&self->value, self->unit, index, number);
        /* Checked here, since a horizontal angle is converted before the document sees it. */
        if (self->is_angle_of_view && !(number > 0 && number < 180)) {
            show_refusal(self, entry, _("A field of view lies between 0° and 180°"));
            return;
        }
    }
    /* While the edit runs, focus may leave, which must not submit the text again. */
    self->is_typed[index] = FALSE;
    self->is_typed[index] = !request(self, entry, &value);
    if (self->is_typed[index] && !g_str_equal(gtk_editable_get_text(GTK_EDITABLE(entry)), text))
        gtk_editable_set_text(GTK_EDITABLE(entry), text);
    show_value(self);
}

static void on_entry_activated(LqValueField *self, GtkWidget *entry) {
    g_autoptr(LqValueField) held = g_object_ref(self);
    guint index = find_entry(self, entry);
    submit_entry(self, entry);
    if (!self->is_typed[index])
        g_signal_emit_by_name(self, "entered");
}

static void on_entry_changed(LqValueField *self, GtkWidget *entry) {
    if (!self->is_showing)
        self->is_typed[find_entry(self, entry)] = TRUE;
}

static void on_entry_left(LqValueField *self, GtkEventController *focus) {
    GtkWidget *entry = gtk_event_controller_get_widget(focus);
    if (gtk_widget_get_mapped(entry) && !gtk_widget_has_css_class(entry, "error"))
        submit_entry(self, entry);
}

static gboolean on_escape(GtkWidget *entry, GVariant *arguments, gpointer data) {
    LqValueField *self = data;
    guint index = find_entry(self, entry);
    if (!self->is_typed[index])
        return FALSE;
    self->is_typed[index] = FALSE;
    show_refusal(self, entry, NULL);
    show_value(self);
    return TRUE;
}

static void add_entry(LqValueField *self, const char *name) {
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 4, "max-width-chars", 6, NULL);
    lq_widget_set_accessible_name(entry, name);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_entry_changed), self);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_entry_activated), self);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_entry_left), self);
    gtk_widget_add_controller(entry, focus);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(on_escape, self, NULL)));
    gtk_widget_add_controller(entry, keys);
    self->entries[self->entry_count++] = entry;
    gtk_box_append(GTK_BOX(self->line), entry);
}

static void add_three_entries(LqValueField *self, const char *title) {
    static const char *const axes[] = {"axis-x", "axis-y", "axis-z"};
    for (guint i = 0; i < MAX_ENTRIES; i++) {
        const char *index = lq_type_get_component_label(self->type, i);
        g_autofree char *name = g_strconcat(title, " ", index, NULL);
        add_entry(self, name);
        gtk_widget_set_tooltip_text(self->entries[i], index);
        gtk_widget_add_css_class(self->entries[i], axes[i]);
    }
}

static void add_control(LqValueField *self, GtkWidget *control, const char *signal,
                        const char *title) {
    self->control = control;
    lq_widget_set_accessible_name(control, title);
    g_signal_connect_swapped(control, signal, G_CALLBACK(on_control_changed), self);
    gtk_box_append(GTK_BOX(self->line), control);
}

/* The button shortens a long choice, so that it never widens its panel. */
static void set_up_choice(GtkListItemFactory *factory, GtkListItem *item) {
    GtkWidget *label = lq_label_new("", NULL);
    GtkExpression *choice = gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item");
    gtk_expression_bind(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, choice, "string"),
                        label, "label", item);
    gtk_list_item_set_child(item, label);
}

static GtkWidget *new_drop_down(LqValueField *self, const LqProperty *property) {
    GtkStringList *titles = gtk_string_list_new(NULL);
    self->choices = g_new0(char *, property->values.count + 1);
    for (guint i = 0; i < property->values.count; i++) {
        self->choices[i] = g_strdup(property->values.items[i]);
        gtk_string_list_append(titles, lq_property_get_value_label(property, self->choices[i]));
    }
    GtkWidget *drop_down = gtk_drop_down_new(G_LIST_MODEL(titles), NULL);
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_choice), NULL);
    g_object_set(drop_down, "list-factory", gtk_drop_down_get_factory(GTK_DROP_DOWN(drop_down)),
                 "factory", factory, NULL);
    gtk_widget_set_hexpand(drop_down, TRUE);
    return drop_down;
}

GtkWidget *lq_value_field_new(const LqProperty *property, LqValueFunc apply, gpointer data) {
    LqValueField *self = g_object_new(LQ_TYPE_VALUE_FIELD, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 3, NULL);
    self->type = property->type;
    self->apply = apply;
    self->data = data;
    const char *title = lq_property_get_label(property);
    self->unit = property->type == LQ_TYPE_QUATERNION ? LQ_UNIT_RADIAN : property->unit;
    self->is_angle_of_view = property->constraint == LQ_CONSTRAINT_FIELD_OF_VIEW;
    if (property->type == LQ_TYPE_FLOAT ||
        (property->type == LQ_TYPE_ENUM && property->values.count == 0))
        add_entry(self, title);
    else if (property->type == LQ_TYPE_ENUM)
        add_control(self, new_drop_down(self, property), "notify::selected", title);
    else if (property->type == LQ_TYPE_BOOL)
        add_control(self, g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL),
                    "notify::active", title);
    else
        add_three_entries(self, title);
    if (property->type == LQ_TYPE_COLOR)
        add_control(self, lq_color_button_new(), "color-set", title);
    lq_value_field_set_value(self, &property->value);
    return GTK_WIDGET(self);
}

GtkWidget *lq_value_field_new_text(const char *title, LqValueFunc apply, gpointer data) {
    return lq_value_field_new(&(LqProperty){title, LQ_TYPE_ENUM}, apply, data);
}

void lq_value_field_set_labels(LqValueField *self, const char *const *labels) {
    g_return_if_fail(self->choices);
    g_autoptr(GtkStringList) model = gtk_string_list_new(labels);
    self->is_showing = TRUE;
    gtk_drop_down_set_model(GTK_DROP_DOWN(self->control), G_LIST_MODEL(model));
    show_value(self);
}

void lq_value_field_set_document(LqValueField *self, LqDocument *document) {
    self->document = document;
}

void lq_value_field_set_compact(LqValueField *self, int width) {
    g_object_set(self, "orientation", GTK_ORIENTATION_HORIZONTAL, "spacing", 6, NULL);
    g_object_set(self->line, "width-request", width, "valign", GTK_ALIGN_START, NULL);
    g_object_set(self->refusal, "max-width-chars", 40, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END,
                 NULL);
}

static gboolean lq_value_field_grab_focus(GtkWidget *widget) {
    LqValueField *self = LQ_VALUE_FIELD(widget);
    return gtk_widget_grab_focus(self->entry_count > 0 ? self->entries[0] : self->control);
}

static void lq_value_field_finalize(GObject *object) {
    LqValueField *self = LQ_VALUE_FIELD(object);
    g_strfreev(self->choices);
    g_free(self->text);
    G_OBJECT_CLASS(lq_value_field_parent_class)->finalize(object);
}

static void lq_value_field_class_init(LqValueFieldClass *class) {
    G_OBJECT_CLASS(class)->finalize = lq_value_field_finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = lq_value_field_grab_focus;
    LQ_NEW_SIGNAL("entered", 0);
}

static void lq_value_field_init(LqValueField *self) {
    lq_style_install();
    gtk_widget_add_css_class(GTK_WIDGET(self), "value-field");
    self->line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    self->refusal = g_object_new(GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "wrap-mode",
                                 PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "max-width-chars", 1, NULL);
    gtk_widget_set_css_classes(self->refusal, (const char *[]){"error", "caption", NULL});
    gtk_box_append(GTK_BOX(self), self->line);
    gtk_box_append(GTK_BOX(self), self->refusal);
}
