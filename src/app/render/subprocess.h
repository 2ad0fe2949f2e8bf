/* Runs `luseq`. Arguments end with NULL. Main thread only. */
#pragma once

#include <gio/gio.h>

/* The process gets SIGTERM if the editor dies. */
GSubprocess *lq_subprocess_spawn(const char *const *arguments, GSubprocessFlags flags,
                                 GError **error);

/* Gives its standard output, which the caller frees. If that is empty, the error is its standard
 * error. Cancelling ends the process. */
void lq_subprocess_get_output_async(const char *const *arguments, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer data);
char *lq_subprocess_get_output_finish(GAsyncResult *result, GError **error);
