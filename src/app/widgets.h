/* Small widgets that several panels share. Main thread only. No text is markup. */
#pragma once

#include "base/error.h"
#include "gobject-helpers.h"

#include <adwaita.h>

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
void lq_widget_set_accessible_name(GtkWidget *widget, const char *name);
void lq_widget_toggle_css_class(GtkWidget *widget, const char *css_class, gboolean is_set);
void lq_box_clear(GtkBox *box);
/* Does nothing if the widget is in no window with toasts. `action` and its label may be NULL. */
void lq_toast(GtkWidget *widget, const char *text, const char *action_label, const char *action);

/* With ~ for the home folder. The caller frees it. */
char *lq_path_describe(const char *path);
