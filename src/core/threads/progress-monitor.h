/* How long work reports its progress and learns that it is cancelled. */
#pragma once

#include <gio/gio.h>

/* Called on the thread that asked for the work. */
typedef void (*LqProgressFunc)(gpointer data, guint done, guint total);

/* Any member may be NULL. */
typedef struct {
    LqProgressFunc progress;
    gpointer data;
    GCancellable *cancellable;
} LqMonitor;

/* Reports, and then is FALSE if the work has been cancelled. */
static inline gboolean lq_monitor_report(const LqMonitor *monitor, guint done, guint total,
                                         GError **error) {
    if (monitor->progress)
        monitor->progress(monitor->data, done, total);
    return !g_cancellable_set_error_if_cancelled(monitor->cancellable, error);
}
