/* Runs `luseq`. Arguments end with NULL. Main thread only. */
#pragma once

#include <gio/gio.h>

/* It stops if the editor dies. */
GSubprocess *lq_subprocess_spawn(const char *const *arguments, GSubprocessFlags flags,
                                 GError **error);

/* Gives what it prints, which the caller frees; or, where that is nothing, its complaints as the
 * error. Cancelling ends the process. */
void lq_subprocess_get_output_async(const char *const *arguments, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer data);
char *lq_subprocess_get_output_finish(GAsyncResult *result, GError **error);
