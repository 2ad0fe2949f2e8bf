/* Runs `luseq`. Both functions empty `arguments`. Main thread only. */
#pragma once

#include <gio/gio.h>

/* The process gets SIGTERM if the editor dies. */
GSubprocess *lq_subprocess_spawn(GStrvBuilder *arguments, GSubprocessFlags flags, GError **error);

/* Exactly one is not NULL: its standard output or, if that is empty, why. */
typedef void (*LqOutputFunc)(const char *output, const char *failure, gpointer data);

/* Cancelling ends the process, and `done` is then not called. */
void lq_subprocess_get_output(GStrvBuilder *arguments, GCancellable *cancellable, LqOutputFunc done,
                              gpointer data);
