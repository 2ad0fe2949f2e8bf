#include "property-grid.h"

#include "fields/value-field.h"
#include "widgets.h"

typedef struct {
    LqPropertyGrid *grid;
    const LqRowAccessors *accessors;
    gconstpointer key;
    GtkWidget *box, *field, *button;
} GridRow;

struct _LqPropertyGrid {
    GtkBox parent_instance;
    LqDocument *document;
    char *content_id;
    GPtrArray *rows;
    GtkWidget *optional_button; /* or NULL */
};

G_DEFINE_FINAL_TYPE(LqPropertyGrid, lq_property_grid, GTK_TYPE_BOX)

/* A field applies its text on losing the focus. Clearing the id first keeps that text from going to
 * the new selection. */
static void clear(LqPropertyGrid *self) {
    g_clear_pointer(&self->content_id, g_free);
    self->optional_button = NULL;
    lq_box_clear(GTK_BOX(self));
    g_ptr_array_set_size(self->rows, 0);
}

gboolean lq_property_grid_begin(LqPropertyGrid *self, const char *content_id) {
    if (g_strcmp0(content_id, self->content_id) == 0)
        return FALSE;
    clear(self);
    self->content_id = g_strdup(content_id);
    return TRUE;
}

/* A property binding would show the button while GTK is adding it, which aborts. */
void lq_property_grid_add_optional_button(LqPropertyGrid *self, GtkWidget *button) {
    gtk_box_append(GTK_BOX(self), self->optional_button = button);
}

void lq_property_grid_add_heading(LqPropertyGrid *self, const char *title) {
    gtk_box_append(GTK_BOX(self), lq_label_new(title, "heading"));
}

static GridRow *add_row(LqPropertyGrid *self, const LqRowAccessors *accessors, gconstpointer key) {
    GridRow *row = g_memdup2(&(GridRow){self, accessors, key, gtk_grid_new()}, sizeof(GridRow));
    gtk_grid_set_column_spacing(GTK_GRID(row->box), 4);
    g_ptr_array_add(self->rows, row);
    gtk_box_append(GTK_BOX(self), row->box);
    return row;
}

/* A wide field goes under its title. */
static void lay_out(GridRow *row, const char *title, gboolean is_wide) {
    GtkGrid *grid = GTK_GRID(row->box);
    GtkWidget *label = lq_label_new(title, "row-title");
    gtk_widget_set_valign(label, GTK_ALIGN_START);
    lq_widget_toggle_css_class(label, "beside", !is_wide);
    if (!is_wide) {
        gtk_label_set_width_chars(GTK_LABEL(label), 14);
        gtk_label_set_max_width_chars(GTK_LABEL(label), 14);
        gtk_widget_set_tooltip_text(label, title);
    }
    lq_value_field_set_document(LQ_VALUE_FIELD(row->field), row->grid->document);
    gtk_widget_set_hexpand(row->field, TRUE);
    lq_widget_set_accessible_name(row->field, title);
    gtk_grid_attach(grid, label, 0, 0, is_wide ? 2 : 1, 1);
    gtk_grid_attach(grid, row->field, is_wide ? 0 : 1, is_wide, is_wide ? 2 : 1, 1);
    if (row->button) {
        gtk_widget_add_css_class(row->button, "key");
        gtk_grid_attach(grid, row->button, 2, is_wide, 1, 1);
    } else {
        gtk_widget_add_css_class(row->box, "buttonless");
    }
}

static void apply_value(LqValueField *field, const LqValue *value, LqProblems *problems,
                        gpointer data) {
    GridRow *row = data;
    if (row->grid->content_id)
        row->accessors->set(row->grid->document, row->key, value, problems);
}

void lq_property_grid_add_value(LqPropertyGrid *self, const char *title, const LqProperty *property,
                                const LqRowAccessors *accessors, gconstpointer key,
                                GtkWidget *button) {
    GridRow *row = add_row(self, accessors, key);
    row->field = lq_value_field_new(property, apply_value, row);
    row->button = button;
    gtk_widget_set_sensitive(row->field, property->writable);
    lay_out(row, title ? title : lq_property_get_label(property),
            lq_shape_count_parts(lq_type_get_shape(property->type)) > 1);
}

void lq_property_grid_add_text(LqPropertyGrid *self, const char *title,
                               const LqRowAccessors *accessors, gconstpointer key) {
    GridRow *row = add_row(self, accessors, key);
    row->field = lq_value_field_new_text(title, apply_value, row);
    lay_out(row, title, FALSE);
}

void lq_property_grid_update(LqPropertyGrid *self) {
    if (self->optional_button)
        gtk_widget_set_visible(self->optional_button,
                               gtk_widget_get_sensitive(self->optional_button));
    LQ_EACH_POINTER (GridRow, row, self->rows) {
        LqValue value;
        gboolean applies = row->accessors->get(self->document, row->key, &value);
        gtk_widget_set_visible(row->box, applies);
        if (!applies)
            continue;
        if (value.shape == LQ_SHAPE_NAME && !value.name)
            value.name = "";
        lq_value_field_set_value(LQ_VALUE_FIELD(row->field), &value);
        if (row->button && row->accessors->show_button)
            row->accessors->show_button(self->document, row->key, row->button);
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
