/* Lets a program exit at any moment, as on a signal, while its other threads are still working.
 * Code that has something to tidy registers a hook, and never has to poll. Safe on any thread.
 *
 *     g_auto(LqExitHook) hook = {0};
 *     lq_exit_hook_add(&hook, remove_file, path);    until the end of the block
 *
 *     LQ_DELAY_EXIT;                                 until the end of the block
 */
#pragma once

#include <glib.h>

/* Start from {0}. It must not move while it is registered. */
typedef struct {
    void (*func)(gpointer data);
    gpointer data;
} LqExitHook;

void lq_exit_hook_add(LqExitHook *hook, void (*func)(gpointer data), gpointer data);
/* Does nothing if it is not registered. Once the hooks have started, it never returns, so a hook's
 * data stays valid. */
void lq_exit_hook_remove(LqExitHook *hook);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqExitHook, lq_exit_hook_remove)

/* The hooks see either all of such a block's effects or none: they wait for it to end, and once
 * they have started, a thread that reaches one stops for good. Keep it short, and wait for no other
 * thread in it. Blocks may nest. */
#define LQ_DELAY_EXIT G_GNUC_UNUSED g_auto(LqExitDelay) exit_delay = lq_exit_delay_begin()

typedef gboolean LqExitDelay;
LqExitDelay lq_exit_delay_begin(void);
void lq_exit_delay_end(LqExitDelay delay);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(LqExitDelay, lq_exit_delay_end, FALSE)

/* Calls the hooks, newest first. The caller must then end the process. */
void lq_exit_hooks_run(void);
