#include "base/exit-hooks.h"

#include <errno.h>

static GMutex mutex;
static GCond changed;
static GSList *hooks;
static guint delaying_threads;
static gboolean is_exiting;
static _Thread_local guint depth; /* of this thread's LQ_DELAY_EXIT blocks */

LqExitDelay lq_exit_delay_begin(void) {
    if (depth++ > 0)
        return TRUE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    while (is_exiting)
        g_cond_wait(&changed, &mutex);
    delaying_threads++;
    return TRUE;
}

void lq_exit_delay_end(LqExitDelay delay) {
    if (--depth > 0)
        return;
    int saved = errno; /* which the block may have set for its caller */
    g_mutex_lock(&mutex);
    delaying_threads--;
    g_cond_broadcast(&changed);
    g_mutex_unlock(&mutex);
    errno = saved;
}

void lq_exit_hook_add(LqExitHook *hook, void (*func)(gpointer data), gpointer data) {
    LQ_DELAY_EXIT;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    *hook = (LqExitHook){func, data};
    hooks = g_slist_prepend(hooks, hook);
}

void lq_exit_hook_remove(LqExitHook *hook) {
    LQ_DELAY_EXIT;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    hooks = g_slist_remove(hooks, hook);
}

static LqExitHook *take_newest_hook(void) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    is_exiting = TRUE;
    while (delaying_threads > 0)
        g_cond_wait(&changed, &mutex);
    LqExitHook *hook = hooks ? hooks->data : NULL;
    hooks = g_slist_remove(hooks, hook);
    return hook;
}

void lq_exit_hooks_run(void) {
    depth++; /* so that the hooks themselves pass through LQ_DELAY_EXIT */
    for (const LqExitHook *hook; (hook = take_newest_hook());)
        hook->func(hook->data);
}
