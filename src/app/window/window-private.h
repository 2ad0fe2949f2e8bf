/* What the window-*.c files share. */
#pragma once

#include "run-viewer/renders-window.h"
#include "window.h"

struct _LqWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *title;
    GtkWidget *header;
    AdwTabView *tabs;
    GtkStack *states;
    GtkWidget *undo_button, *redo_button, *renders_button, *recent_group;
    GtkLabel *renders_label;
    GtkListBox *recent_list;
    GMenu *recent_menu;

    LqTab *tab; /* the one that the actions are connected to */
    LqDocument *document;
    LqRenderQueue *queue;
    LqRendersWindow *renders; /* NULL until it is first wanted */
    gboolean is_closing, may_stop_renders;
};

void lq_window_add_actions(LqWindow *self);
/* Connects the actions to the current tab, and enables those that apply. */
void lq_window_update_actions(LqWindow *self);
void lq_window_release_tab(LqWindow *self);

void lq_window_show_recent(LqWindow *self);
LqRendersWindow *lq_window_get_renders(LqWindow *self);
