#include "subprocess.h"

#include "base/error.h"
#include "locations.h"

#include <signal.h>
#include <sys/prctl.h>

static void stop_with_parent(gpointer data) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

GSubprocess *lq_subprocess_spawn(const char *const *arguments, GSubprocessFlags flags,
                                 GError **error) {
    g_autofree char *command = lq_locate_command();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, command);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
    g_subprocess_launcher_setenv(launcher, "LUSEQ_TRANSLATE_JSON", "1", TRUE);
    g_subprocess_launcher_set_child_setup(launcher, stop_with_parent, NULL, NULL);
    return g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, error);
}

/* Without the command's name before it, or the line of usage after it. The caller frees it. */
static char *trim_error(const char *text) {
    g_autoptr(GRegex) extras = g_regex_new("^luseq \\w+: |\n.*--help.*", 0, 0, NULL);
    return g_strchomp(g_regex_replace_literal(extras, text, -1, 0, "", 0, NULL));
}

static void on_exited(GObject *process, GAsyncResult *result, gpointer data) {
    g_autoptr(GTask) task = data;
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    GError *error = NULL;
    if (!g_subprocess_communicate_utf8_finish(G_SUBPROCESS(process), result, &output, &errors,
                                              &error)) {
        g_subprocess_force_exit(G_SUBPROCESS(process));
        g_task_return_error(task, error);
    } else if (*output) {
        g_task_return_pointer(task, g_steal_pointer(&output), g_free);
    } else {
        g_autofree char *reason = trim_error(errors);
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s",
                                *reason ? reason : _("The “luseq” command crashed"));
    }
}

void lq_subprocess_get_output_async(const char *const *arguments, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer data) {
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    GError *error = NULL;
    g_autoptr(GSubprocess) process = lq_subprocess_spawn(
        arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);
    if (process)
        g_subprocess_communicate_utf8_async(process, NULL, cancellable, on_exited,
                                            g_steal_pointer(&task));
    else
        g_task_return_error(task, error);
}

char *lq_subprocess_get_output_finish(GAsyncResult *result, GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}
