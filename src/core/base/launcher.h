/* Starts programs that must not outlive this one. Any thread. */
#pragma once

#include <gio/gio.h>

/* Each process that it starts gets `signal` when the thread that started it ends, however that
 * happens. The caller releases it. */
GSubprocessLauncher *lq_launcher_new(GSubprocessFlags flags, int signal);

/* g_subprocess_communicate, without standard error. GLib 2.74's can hang: it destroys a source
 * after it has let go of the source's context, which another thread may be freeing. */
gboolean lq_launcher_communicate(GSubprocess *process, GBytes *input, GCancellable *cancellable,
                                 GBytes **output, GError **error);
