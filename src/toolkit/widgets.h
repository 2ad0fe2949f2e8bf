/* Small widgets and GTK calls that the panels, the timeline and the viewport share. Main thread
 * only. No text is markup. */
#pragma once

#include "base/error.h"

#include <adwaita.h>

/* For a class_init, with its `widget_class`. */
#define LQ_ADD_ACTION(name, function)                                                              \
    gtk_widget_class_install_action(widget_class, name, NULL, function)
#define LQ_SET_TEMPLATE(file)                                                                      \
    gtk_widget_class_set_template_from_resource(widget_class, LQ_RESOURCES "/ui/" file)
#define LQ_BIND_CHILD(Type, member) gtk_widget_class_bind_template_child(widget_class, Type, member)
#define LQ_BIND_CALLBACK(function) gtk_widget_class_bind_template_callback(widget_class, function)

/* Aligned to the start, and ellipsised. `css_class` may be NULL. */
GtkWidget *lq_label_new(const char *text, const char *css_class);
/* The same, wrapped, and asking for no more width than it is given. */
GtkWidget *lq_paragraph_new(const char *text, const char *css_class);
/* A paragraph behind a warning or error icon. */
GtkWidget *lq_message_new(const char *text, gboolean is_warning);
/* A button for an action with a string `target`, which may be NULL. A click leaves the focus where
 * it is, so that Space still plays. */
GtkWidget *lq_action_button_new(const char *label, const char *action, const char *target);

/* A small flat one, for the end of a row.  `action` may be NULL. */
GtkWidget *lq_icon_button_new(const char *icon, const char *tooltip, const char *action,
                              const char *target);

/* A row of a title and a control. The title may have a mnemonic, or be NULL. */
GtkWidget *lq_labelled_row_new(const char *title, int title_width, GtkWidget *control);
/* What a screen reader calls the widget. */
void lq_widget_set_accessible_name(gpointer widget, const char *name);
/* The same, and its tooltip, for a widget that shows only an icon. */
void lq_widget_set_tooltip(GtkWidget *widget, const char *name);
void lq_widget_toggle_css_class(GtkWidget *widget, const char *css_class, gboolean is_set);
void lq_box_clear(GtkBox *box);
/* Does nothing if the widget is in no window with toasts. `action` and its label may be NULL. */
void lq_toast(GtkWidget *widget, const char *text, const char *action_label, const char *action);

/* Loads style.css and icons/ from that folder of resources, and calls lq_icons_guard_cache. */
void lq_install_style(const char *resources);
/* Returns the section, which the menu owns. `title` may be NULL. */
GMenu *lq_menu_add_section(GMenu *menu, const char *title);
/* A name from a file is text: an underscore in it marks no mnemonic. `target` is floating. */
void lq_menu_add_named(GMenu *menu, const char *name, const char *action, GVariant *target);
void lq_action_set_enabled(gpointer action_map, const char *name, gboolean is_enabled);
/* `action` is a detailed name, such as "win.generate::orbit". */
void lq_shortcut_add(gpointer controller, const char *accelerator, const char *action);

/* With ~ for the home folder. The caller frees it. */
char *lq_path_describe(const char *path);
