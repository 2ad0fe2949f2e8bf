/* Whether a screen reader could name each control. */
#include "ui.h"

static gboolean is_control(GtkWidget *widget) {
    return GTK_IS_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) ||
           GTK_IS_DROP_DOWN(widget) || GTK_IS_EDITABLE(widget) || GTK_IS_SWITCH(widget) ||
           g_str_equal(gtk_widget_get_css_name(widget), "colorbutton");
}

/* The words of a drop-down or an entry are its value, not its name. */
static gboolean has_name(GtkWidget *control) {
    GtkAccessible *accessible = GTK_ACCESSIBLE(control);
    return gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
           gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY) ||
           (!GTK_IS_DROP_DOWN(control) && !GTK_IS_EDITABLE(control) &&
            lq_ui_find_type(control, GTK_TYPE_LABEL));
}

/* Returns how many controls there are. */
static guint check_names(GtkWidget *widget) {
    if (!gtk_widget_get_mapped(widget) || GTK_IS_WINDOW_CONTROLS(widget))
        return 0;
    if (is_control(widget)) {
        if (!has_name(widget))
            g_error("A %s in a %s has no accessible name", G_OBJECT_TYPE_NAME(widget),
                    G_OBJECT_TYPE_NAME(gtk_widget_get_parent(widget)));
        return 1;
    }
    guint count = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += check_names(child);
    return count;
}

void lq_ui_assert_names(gpointer root) {
    lq_ui_flush();
    g_assert_cmpuint(check_names(root), >, 0);
}
