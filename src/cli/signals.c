/* SIGINT and SIGTERM end every command within a second, whatever it is doing. A thread of their own
 * handles them, in up to three steps:
 *
 *   1. If the command has asked for the cancellable, cancel it, and let the command end by itself.
 *   2. Run the exit hooks, which remove unfinished files and record a run's state, and exit.
 *   3. If a stalled disk or pipe holds those up, just exit. Every write is safe against a kill. */
#include "base/exit-hooks.h"
#include "cli.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/time.h>

/* Both count from the signal, in microseconds. */
#define HOOKS_AFTER 400000
#define EXIT_AFTER 800000

static GCancellable *cancellable;
static atomic_bool has_signal;
static sem_t arrived;

static void say_cancelled(gpointer unused) {
    lq_cli_printerr(_("Cancelled."));
}

static LqExitHook report = {say_cancelled};

static void exit_cancelled(int unused) {
    _exit(LQ_ERROR_CANCELLED);
}

static void on_signal(int unused) {
    has_signal = TRUE;
    sem_post(&arrived);
}

static gpointer end_on_signal(gpointer unused) {
    TEMP_FAILURE_RETRY(sem_wait(&arrived));
    signal(SIGALRM, exit_cancelled);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = EXIT_AFTER}, NULL);
    GCancellable *wanted = g_atomic_pointer_get(&cancellable);
    if (wanted) {
        g_cancellable_cancel(wanted);
        g_usleep(HOOKS_AFTER);
    }
    lq_exit_hooks_run();
    /* Other threads write whole lines, so with the lock held the output ends with a whole one. */
    flockfile(stdout);
    if (report.func)
        report.func(report.data);
    fflush(stdout);
    _exit(LQ_ERROR_CANCELLED);
}

void lq_cli_watch_signals(void) {
    sem_init(&arrived, 0, 0);
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    /* Past `ulimit -f`, a write then fails with a cause that can be reported. */
    signal(SIGXFSZ, SIG_IGN);
    g_thread_unref(g_thread_new("signals", end_on_signal, NULL));
}

void lq_cli_set_exit_report(void (*func)(gpointer data), gpointer data) {
    LQ_DELAY_EXIT;
    report = (LqExitHook){func, data};
}

GCancellable *lq_cli_get_cancellable(void) {
    if (!cancellable)
        g_atomic_pointer_set(&cancellable, g_cancellable_new());
    return cancellable;
}

gboolean lq_cli_is_cancelled(void) {
    return has_signal;
}
