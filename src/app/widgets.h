/* Small widgets that several panels make alike. Main thread only; all text is plain. */
#pragma once

#include "base/problems.h"

#include <adwaita.h>

/* At the start of its cell. `style` is a CSS class, or NULL. */
GtkWidget *lq_label_new(const char *text, const char *style);
/* The same, wrapped, and asking for no more width than it is given. */
GtkWidget *lq_paragraph_new(const char *text, const char *style);
/* A paragraph behind a warning or error icon. */
GtkWidget *lq_message_new(const char *text, gboolean is_warning);
/* A button for an action with a string `target`, which may be NULL. A click leaves the focus where
 * it is, so that Space still plays. */
GtkWidget *lq_action_button_new(const char *label, const char *action, const char *target);

/* The control behind its title, which may have a mnemonic, or be NULL. */
GtkWidget *lq_labelled_row_new(const char *title, int title_characters, GtkWidget *control);
/* For those who cannot see what the widget is. */
void lq_widget_set_accessible_name(GtkWidget *widget, const char *name);
void lq_widget_toggle_css_class(GtkWidget *widget, const char *style, gboolean is_set);
void lq_box_clear(GtkBox *box);
/* Does nothing if the widget is in no window with toasts. `action` and its label may be NULL. */
void lq_toast(GtkWidget *widget, const char *text, const char *action_label, const char *action);

/* "Message. Repair." The caller frees each. */
char *lq_problem_describe(const LqProblem *problem);
/* The first error, or "". */
char *lq_problems_describe(const LqProblems *problems);
/* Shows those of the problems that came of converting a model, if there are any. */
void lq_alert_conversion(GtkWidget *parent, const LqProblems *problems);
/* With ~ for the home folder. */
char *lq_path_describe(const char *path);
