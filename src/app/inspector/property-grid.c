#include "property-grid.h"

#include "fields/value-field.h"
#include "widgets.h"

typedef struct {
    LqPropertyGrid *panel;
    const LqRowAccessors *access;
    gconstpointer what;
    GtkWidget *box, *field, *button;
} Row;

struct _LqPropertyGrid {
    GtkBox parent_instance;
    LqDocument *document;
    char *subject;
    GPtrArray *rows;
    GtkWidget *offer; /* or NULL */
};

G_DEFINE_FINAL_TYPE(LqPropertyGrid, lq_property_grid, GTK_TYPE_BOX)

LqDocument *lq_property_grid_get_document(LqPropertyGrid *self) {
    return self->document;
}

/* Fields commit when they lose the focus, and by then the subject is another. */
static void clear(LqPropertyGrid *self) {
    g_clear_pointer(&self->subject, g_free);
    self->offer = NULL;
    lq_box_clear(GTK_BOX(self));
    g_ptr_array_set_size(self->rows, 0);
}

gboolean lq_property_grid_begin(LqPropertyGrid *self, const char *subject) {
    if (g_strcmp0(subject, self->subject) == 0)
        return FALSE;
    clear(self);
    self->subject = g_strdup(subject);
    return TRUE;
}

void lq_property_grid_add_widget(LqPropertyGrid *self, GtkWidget *widget) {
    gtk_box_append(GTK_BOX(self), widget);
}

/* Not by a property binding: the action is found while GTK is placing the button, and showing it
 * then aborts. */
void lq_property_grid_add_optional_button(LqPropertyGrid *self, GtkWidget *button) {
    lq_property_grid_add_widget(self, self->offer = button);
}

void lq_property_grid_add_heading(LqPropertyGrid *self, const char *title) {
    lq_property_grid_add_widget(self, lq_label_new(title, "heading"));
}

static Row *add_row(LqPropertyGrid *self, const LqRowAccessors *access, gconstpointer what) {
    Row *row = g_memdup2(&(Row){self, access, what, gtk_grid_new()}, sizeof(Row));
    gtk_grid_set_column_spacing(GTK_GRID(row->box), 4);
    g_ptr_array_add(self->rows, row);
    lq_property_grid_add_widget(self, row->box);
    return row;
}

/* A wide field goes under its title. */
static void lay_out(Row *row, const char *title, gboolean is_wide) {
    GtkGrid *grid = GTK_GRID(row->box);
    GtkWidget *label = lq_label_new(title, "row-title");
    gtk_widget_set_valign(label, GTK_ALIGN_START);
    lq_widget_toggle_css_class(label, "beside", !is_wide);
    if (!is_wide) {
        gtk_label_set_width_chars(GTK_LABEL(label), 14);
        gtk_label_set_max_width_chars(GTK_LABEL(label), 14);
        gtk_widget_set_tooltip_text(label, title);
    }
    gtk_widget_set_hexpand(row->field, TRUE);
    lq_widget_set_accessible_name(row->field, title);
    gtk_grid_attach(grid, label, 0, 0, is_wide ? 2 : 1, 1);
    gtk_grid_attach(grid, row->field, is_wide ? 0 : 1, is_wide, is_wide ? 2 : 1, 1);
    if (row->button) {
        gtk_widget_set_valign(row->button, GTK_ALIGN_START);
        gtk_grid_attach(grid, row->button, 2, is_wide, 1, 1);
    } else {
        gtk_widget_add_css_class(row->box, "buttonless");
    }
}

static void apply_value(LqValueField *field, const LqValue *value, LqProblems *problems,
                        gpointer data) {
    Row *row = data;
    if (row->panel->subject)
        row->access->set(row->panel, row->what, value, problems);
}

void lq_property_grid_add_value(LqPropertyGrid *self, const char *title, const LqProperty *property,
                                const LqRowAccessors *access, gconstpointer what,
                                GtkWidget *button) {
    Row *row = add_row(self, access, what);
    row->field = lq_value_field_new(property, apply_value, row);
    row->button = button;
    gtk_widget_set_sensitive(row->field, property->writable);
    lay_out(row, title ? title : lq_property_get_label(property),
            lq_shape_count_parts(lq_type_get_shape(property->type)) > 1);
}

void lq_property_grid_add_text(LqPropertyGrid *self, const char *title,
                               const LqRowAccessors *access, gconstpointer what) {
    Row *row = add_row(self, access, what);
    row->field = lq_value_field_new_text(title, apply_value, row);
    lay_out(row, title, FALSE);
}

void lq_property_grid_update(LqPropertyGrid *self) {
    if (self->offer)
        gtk_widget_set_visible(self->offer, gtk_widget_get_sensitive(self->offer));
    for (guint i = 0; i < self->rows->len; i++) {
        Row *row = self->rows->pdata[i];
        LqValue value;
        gboolean applies = row->access->get(self, row->what, &value);
        gtk_widget_set_visible(row->box, applies);
        if (!applies)
            continue;
        if (value.shape == LQ_SHAPE_NAME && !value.name)
            value.name = "";
        lq_value_field_set_value(LQ_VALUE_FIELD(row->field), &value);
        if (row->button && row->access->show_button)
            row->access->show_button(self, row->what, row->button);
    }
}

static void dispose(GObject *object) {
    clear(LQ_PROPERTY_GRID(object));
    G_OBJECT_CLASS(lq_property_grid_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    g_ptr_array_unref(LQ_PROPERTY_GRID(object)->rows);
    G_OBJECT_CLASS(lq_property_grid_parent_class)->finalize(object);
}

static void lq_property_grid_class_init(LqPropertyGridClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void lq_property_grid_init(LqPropertyGrid *self) {
    self->rows = g_ptr_array_new_with_free_func(g_free);
    gtk_widget_add_css_class(GTK_WIDGET(self), "fields");
}

LqPropertyGrid *lq_property_grid_new(LqDocument *document) {
    LqPropertyGrid *self = g_object_new(LQ_TYPE_PROPERTY_GRID, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
    self->document = document;
    return self;
}
