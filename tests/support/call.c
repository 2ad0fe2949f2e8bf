#include "call.h"

#include <json-glib/json-glib.h>
#include <linux/capability.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static void prepare_child(gpointer unused) {
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* Moves the leading NAME=VALUE words into the environment, and returns the first of the rest. */
static char **take_variables(char **words, GStrv *environment) {
    for (; *words && g_ascii_isupper(**words) && strchr(*words, '='); words++) {
        g_auto(GStrv) parts = g_strsplit(*words, "=", 2);
        *environment = g_environ_setenv(*environment, parts[0], parts[1], TRUE);
    }
    return words;
}

G_GNUC_PRINTF(2, 0)
static LqCall start(const LqTestFolder *folder, const char *format, va_list arguments) {
    LqCall call = {
        .line = g_strdup_vprintf(format, arguments),
        .out_fd = memfd_create("out", MFD_CLOEXEC),
        .err_fd = memfd_create("err", MFD_CLOEXEC),
    };
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(call.line, NULL, &words, NULL));
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "DISPLAY");
    environment = g_environ_setenv(environment, "XDG_CONFIG_HOME", folder->path, TRUE);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *luseq = g_test_build_filename(G_TEST_BUILT, "src", "cli", "luseq", NULL);
    g_strv_builder_add(builder, luseq);
    g_strv_builder_addv(builder, (const char **)take_variables(words, &environment));
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_fds(folder->path, argv, environment, G_SPAWN_DO_NOT_REAP_CHILD,
                           prepare_child, NULL, &call.pid, -1, call.out_fd, call.err_fd, &error);
    g_assert_no_error(error);
    return call;
}

static char *take_text(int fd) {
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    close(fd);
    return text;
}

gboolean lq_call_wait(LqCall *call) {
    int status = 0;
    g_assert_no_errno(waitpid(call->pid, &status, WUNTRACED));
    if (WIFSTOPPED(status))
        return TRUE;
    call->status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    call->out = take_text(call->out_fd);
    call->err = take_text(call->err_fd);
    return FALSE;
}

void lq_call_clear(LqCall *call) {
    g_free(call->out);
    g_free(call->err);
    g_free(call->line);
}

LqCall lq_call_start(const LqTestFolder *folder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LqCall call = start(folder, format, arguments);
    va_end(arguments);
    return call;
}

LqCall lq_call(const LqTestFolder *folder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LqCall call = start(folder, format, arguments);
    va_end(arguments);
    g_assert_false(lq_call_wait(&call));
    return call;
}

void lq_assert_ended(const LqCall *call, int status, const char *words) {
    if (call->status != status || !(strstr(call->err, words) || strstr(call->out, words)))
        g_error("\"%s\" should end with %d and say \"%s\". It ended with %d and said:\n%s%s",
                call->line, status, words, call->status, call->err, call->out);
}

void lq_assert_call(const LqTestFolder *folder, int status, const char *words, const char *format,
                    ...) {
    va_list arguments;
    va_start(arguments, format);
    g_auto(LqCall) call = start(folder, format, arguments);
    va_end(arguments);
    g_assert_false(lq_call_wait(&call));
    lq_assert_ended(&call, status, words);
}

char *lq_test_query(const char *json, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) root = json_from_string(json, &error);
    g_assert_no_error(error);
    g_autoptr(JsonNode) matches = json_path_query(path, root, &error);
    g_assert_no_error(error);
    g_autofree char *array = json_to_string(matches, FALSE);
    return g_strdelimit(g_strndup(array + 1, strlen(array) - 2), "\"", '\'');
}

void lq_assert_json(const char *json, const char *path, const char *expected) {
    g_autofree char *found = lq_test_query(json, path);
    if (!g_str_equal(found, expected))
        g_error("%s is %s, not %s, in:\n%s", path, found, expected, json);
}

double lq_test_query_number(const char *json, const char *path) {
    g_autofree char *found = lq_test_query(json, path);
    char *end = NULL;
    double number = g_ascii_strtod(found, &end);
    if (end == found || *end)
        g_error("%s is \"%s\", not one number, in:\n%s", path, found, json);
    return number;
}
