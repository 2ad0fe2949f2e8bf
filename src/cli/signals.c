/* Signals are handled on a thread of their own, since a command has no main loop. */
#include "cli.h"

#include <glib-unix.h>

static GCancellable *cancellable;

static gboolean on_signal(gpointer number) {
    GCancellable *wanted = g_atomic_pointer_get(&cancellable);
    /* A second Ctrl+C exits at once. A second SIGTERM does not, since schedulers repeat it. */
    if (!wanted || (g_cancellable_is_cancelled(wanted) && GPOINTER_TO_INT(number) == SIGINT))
        _exit(LQ_ERROR_CANCELLED);
    g_cancellable_cancel(wanted);
    return G_SOURCE_CONTINUE;
}

static void watch(GMainContext *context, int number) {
    g_autoptr(GSource) source = g_unix_signal_source_new(number);
    g_source_set_callback(source, on_signal, GINT_TO_POINTER(number), NULL);
    g_source_attach(source, context);
}

static gpointer run_signal_loop(gpointer loop) {
    g_main_loop_run(loop);
    return NULL;
}

void lq_cli_watch_signals(void) {
    g_autoptr(GMainContext) context = g_main_context_new();
    watch(context, SIGINT);
    watch(context, SIGTERM);
    /* Past `ulimit -f`, a write then fails with a cause that can be reported. */
    signal(SIGXFSZ, SIG_IGN);
    g_thread_unref(g_thread_new("signals", run_signal_loop, g_main_loop_new(context, FALSE)));
}

GCancellable *lq_cli_get_cancellable(void) {
    if (!cancellable)
        g_atomic_pointer_set(&cancellable, g_cancellable_new());
    return cancellable;
}

gboolean lq_cli_is_cancelled(void) {
    return g_cancellable_is_cancelled(cancellable);
}
