/* The editor's window: a tab for each open document, or the welcome page. Main thread only. */
#pragma once

#include "render/render-queue.h"
#include "tab.h"

#define LQ_TYPE_WINDOW (lq_window_get_type())
G_DECLARE_FINAL_TYPE(LqWindow, lq_window, LQ, WINDOW, AdwApplicationWindow)

LqWindow *lq_window_new(GtkApplication *application);

/* Switches to the file's tab, or opens a new one. The tab is borrowed. */
LqTab *lq_window_open(LqWindow *self, const LqOpenRequest *request);
/* A sequence, World, model or run. The path may be relative. */
void lq_window_open_path(LqWindow *self, const char *path);
/* Offers to recover the unsaved work of editors that crashed or were killed. */
void lq_window_offer_recovery(LqWindow *self);

/* Both borrowed. The tab is NULL while none is open. */
LqTab *lq_window_get_tab(LqWindow *self);
LqRenderQueue *lq_window_get_queue(LqWindow *self);
