/* Keeps slow work off the main thread, and waits for a pause in editing before starting it. Call
 * these on the main thread. */
#pragma once

#include <gio/gio.h>

/* The steps of one kind of task. Each gets the task's own struct, which also takes its results. */
typedef struct {
    void (*work)(gpointer task, GCancellable *cancellable); /* on another thread */
    void (*finish)(gpointer task); /* on the main thread, unless the task was cancelled */
    GDestroyNotify free;           /* on the main thread, always */
} LqBackgroundSteps;

/* Takes over `task`. `cancellable` may be NULL. */
void lq_run_in_background(const LqBackgroundSteps *steps, gpointer task, GCancellable *cancellable);

/* Calls a function once, after a delay that each new request starts again. Start from {0}. */
typedef struct {
    GCancellable *cancellable; /* for the work that the call starts; NULL when idle */
    guint timer;
    GSourceOnceFunc start;
    gpointer data;
} LqDebouncer;

/* Both cancel the pending call, or the work that it has started. */
void lq_debouncer_restart(LqDebouncer *self, guint milliseconds, GSourceOnceFunc start,
                          gpointer data);
void lq_debouncer_cancel(LqDebouncer *self);
