/* The editor's window: a tab for each open draft, or the welcome page. Main thread only. */
#pragma once

#include "render/render-queue.h"
#include "tab.h"

#define LQ_TYPE_WINDOW (lq_window_get_type())
G_DECLARE_FINAL_TYPE(LqWindow, lq_window, LQ, WINDOW, AdwApplicationWindow)

LqWindow *lq_window_new(GtkApplication *application);

/* Shows the tab that has it already, or else a new one. The page is borrowed. */
LqTab *lq_window_open(LqWindow *self, const LqOpenRequest *request);
/* Any file that the editor can show, a run too, as a user gave it. */
void lq_window_open_path(LqWindow *self, const char *path);
/* Asks about the work of editors that were killed, if there is any. */
void lq_window_offer_recovery(LqWindow *self);

/* Both borrowed. The page is NULL while no tab is open. */
LqTab *lq_window_get_tab(LqWindow *self);
LqRenderQueue *lq_window_get_queue(LqWindow *self);
