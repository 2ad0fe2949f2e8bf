#include "base/launcher.h"

#include <sys/prctl.h>

static void stop_with_parent(gpointer signal) {
    prctl(PR_SET_PDEATHSIG, GPOINTER_TO_INT(signal));
}

GSubprocessLauncher *lq_launcher_new(GSubprocessFlags flags, int signal) {
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(flags);
    g_subprocess_launcher_set_child_setup(launcher, stop_with_parent, GINT_TO_POINTER(signal),
                                          NULL);
    return launcher;
}

static void keep_result(GObject *process, GAsyncResult *result, gpointer place) {
    *(GAsyncResult **)place = g_object_ref(result);
}

gboolean lq_launcher_communicate(GSubprocess *process, GBytes *input, GCancellable *cancellable,
                                 GBytes **output, GError **error) {
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GAsyncResult) result = NULL; /* released before the context */
    g_main_context_push_thread_default(context);
    g_subprocess_communicate_async(process, input, cancellable, keep_result, &result);
    while (!result)
        g_main_context_iteration(context, TRUE);
    g_main_context_pop_thread_default(context);
    return g_subprocess_communicate_finish(process, result, output, NULL, error);
}
