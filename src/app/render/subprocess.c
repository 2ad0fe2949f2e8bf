#include "subprocess.h"

#include "base/launcher.h"
#include "locations.h"
#include "option-list.h"

#include <signal.h>

GSubprocess *lq_subprocess_spawn(GStrvBuilder *arguments, GSubprocessFlags flags, GError **error) {
    g_autofree char *command = lq_locate_command();
    g_auto(GStrv) rest = g_strv_builder_end(arguments);
    g_strv_builder_add(arguments, command);
    g_strv_builder_addv(arguments, (const char **)rest);
    g_auto(GStrv) argv = g_strv_builder_end(arguments);
    g_autoptr(GSubprocessLauncher) launcher = lq_launcher_new(flags, SIGTERM);
    g_subprocess_launcher_setenv(launcher, "LUSEQ_TRANSLATE_JSON", "1", TRUE);
    return g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, error);
}

/* In the dialog's words, without the command's name or its line of usage. The caller frees it. */
static char *describe_failure(const char *text) {
    g_autoptr(GRegex) extras = g_regex_new("^luseq \\w+: |\n.*--help.*", 0, 0, NULL);
    g_autofree char *trimmed = g_regex_replace_literal(extras, text, -1, 0, "", 0, NULL);
    return g_strchomp(lq_replace_flags_by_labels(trimmed));
}

typedef struct {
    LqOutputFunc done;
    gpointer data;
} Callback;

static void on_exited(GObject *process, GAsyncResult *result, gpointer data) {
    g_autofree Callback *callback = data;
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_subprocess_communicate_utf8_finish(G_SUBPROCESS(process), result, &output, &errors,
                                              &error))
        g_subprocess_force_exit(G_SUBPROCESS(process));
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_autofree char *reason = describe_failure(error ? error->message : errors);
    if (!error && *output)
        callback->done(g_strchomp(output), NULL, callback->data);
    else
        callback->done(NULL, *reason ? reason : _("The “luseq” command crashed"), callback->data);
}

void lq_subprocess_get_output(GStrvBuilder *arguments, GCancellable *cancellable, LqOutputFunc done,
                              gpointer data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process = lq_subprocess_spawn(
        arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);
    if (process)
        g_subprocess_communicate_utf8_async(process, NULL, cancellable, on_exited,
                                            g_memdup2(&(Callback){done, data}, sizeof(Callback)));
    else
        done(NULL, error->message, data);
}
