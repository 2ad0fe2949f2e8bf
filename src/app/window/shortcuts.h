/* The editor's keys: one table binds them and fills the window that lists them. */
#pragma once

#include <gtk/gtk.h>

/* F6 and keys with Ctrl work wherever the focus is. The others work only if the focused widget
 * ignores them, so they never interfere with typing. */
void lq_shortcuts_install(GtkWidget *window);
GtkWindow *lq_shortcuts_window_new(void);
