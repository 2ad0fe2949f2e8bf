/* Form controls whose value is text, as it would follow a flag of `luseq`. A control is a GtkEntry,
 * a GtkCheckButton ("on" or "off"), or one of those made here. Main thread only. */
#pragma once

#include <gtk/gtk.h>

/* Several lines of text. `name` is its accessible name. */
GtkWidget *lq_control_new_text_area(const char *name);
/* A drop-down for one choice; or check buttons for any, as in "depth,flow" or "none". */
GtkWidget *lq_control_new_choice(gboolean takes_several);
/* `word` is the choice's value, and `label` is what users see. */
void lq_control_add_choice(GtkWidget *control, const char *word, const char *label);

/* The caller frees it. NULL only for a drop-down with no choices. */
char *lq_control_dup_text(GtkWidget *control);
void lq_control_set_text(GtkWidget *control, const char *text);
/* Calls `changed(data)` after each change. Add the choices first. */
void lq_control_connect(GtkWidget *control, GCallback changed, gpointer data);
