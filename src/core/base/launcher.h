/* Starts programs that must not outlive this one. Any thread. */
#pragma once

#include <gio/gio.h>

/* Each process that it starts gets `signal` when the thread that started it ends, however that
 * happens. The caller releases it. */
GSubprocessLauncher *lq_launcher_new(GSubprocessFlags flags, int signal);
