#include "slurm.h"

#include "base/launcher.h"
#include "storage/folder.h"

#include <glib/gstdio.h>
#include <signal.h>

#define SBATCH "sbatch"
#define LOGS_NAME "logs"

void lq_slurm_jobs_clear(LqSlurmJobs *jobs) {
    g_clear_pointer(&jobs->array, g_free);
    g_clear_pointer(&jobs->last, g_free);
}

/* Splits the user's options into the value of the last --array, or NULL, and all the others. sbatch
 * takes it as -aX, -a X, --array=X or --array X, and lets long options be shortened. */
static GStrv split_options(const char *const *options, const char **array) {
    g_autoptr(GRegex) flag =
        g_regex_new("^(-a|--ar(r(ay?)?)?(=|$))", G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();
    *array = NULL;
    for (const char *const *option = options; *option; option++) {
        g_autoptr(GMatchInfo) match = NULL;
        int end = 0;
        if (!g_regex_match(flag, *option, 0, &match)) {
            g_strv_builder_add(others, *option);
            continue;
        }
        g_match_info_fetch_pos(match, 0, NULL, &end);
        gboolean takes_next = !(*option)[end] && (*option)[end - 1] != '=' && option[1];
        *array = takes_next ? *++option : *option + end;
    }
    return g_strv_builder_end(others);
}

/* The array's own option. The user's may only add a throttle, so for any other this is NULL. */
static char *make_array_option(const char *given, guint shards) {
    g_autofree char *tasks = g_strdup_printf("0-%u", shards - 1);
    const char *throttle = given ? given : tasks;
    if (g_str_has_prefix(throttle, tasks))
        throttle += strlen(tasks);
    else if (*throttle != '%')
        return NULL;
    if (*throttle && (*throttle != '%' ||
                      !g_ascii_string_to_unsigned(throttle + 1, 10, 1, G_MAXINT, NULL, NULL)))
        return NULL;
    return g_strconcat("--array=", tasks, throttle, NULL);
}

static void check_options(const char *const *options, guint shards, LqProblems *problems) {
    const char *given;
    g_auto(GStrv) others = split_options(options, &given);
    g_autofree char *array = make_array_option(given, shards);
    if (!array)
        lq_problem_set_repair(
            lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL,
                            _("sbatch cannot have --array=%s, since the run's job array is 0-%u"),
                            given, shards - 1),
            _("To run at most 4 shards at a time, give --array=%%4."));
    for (char **option = others; *option; option++)
        if (g_regex_match_simple("^--(wrap|test-only)(=|$)", *option, G_REGEX_RAW, 0))
            lq_problems_add(
                problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL,
                _("%s cannot be passed to sbatch, since it conflicts with the run's job array"),
                *option);
}

gboolean lq_slurm_check(const char *const *sbatch_options, guint shards, LqProblems *problems) {
    guint errors = lq_problems_count_errors(problems);
    check_options(sbatch_options, shards, problems);
    g_autofree char *program = g_find_program_in_path(SBATCH);
    if (!program)
        lq_problem_set_repair(
            lq_problems_add(problems, LQ_PROBLEM_UNSUPPORTED, NULL, NULL,
                            _("Slurm's sbatch command is not on the PATH")),
            _("Submit from a node that has it, or use --shards with another scheduler."));
    return lq_problems_count_errors(problems) == errors;
}

static void append_words(GString *script, const char *const *words) {
    for (; *words; words++) {
        g_autofree char *quoted = g_shell_quote(*words);
        g_string_append_printf(script, " %s", quoted);
    }
}

/* The program is named by its path, since the run is tied to this build. */
static GBytes *write_script(const LqSlurmRequest *request, const char *program, gboolean is_last) {
    GString *script = g_string_new("#!/bin/sh\nexec");
    append_words(script,
                 (const char *[]){program, is_last ? "resume" : "shard", request->run, NULL});
    append_words(script, is_last ? request->resume_options : request->shard_options);
    g_string_append(script, is_last ? "\n" : " \"$SLURM_ARRAY_TASK_ID\"\n");
    return g_string_free_to_bytes(script);
}

/* Slurm reads the whole path as a pattern, the run's part too. A backslash anywhere in it turns the
 * patterns off, so the shards then share one log. */
static char *make_log_option(const char *run, gboolean is_last) {
    gboolean has_patterns = !strchr(run, '\\');
    g_autoptr(GString) folder = g_string_new(run);
    g_string_replace(folder, has_patterns ? "%" : "\\", has_patterns ? "%%" : "\\\\", 0);
    const char *shards = has_patterns ? "shard-%a" : "shards";
    return g_strdup_printf("--output=%s/" LOGS_NAME "/%s.log", folder->str,
                           is_last ? "finish" : shards);
}

/* sbatch takes the last of two equal options, so the user's override all but `needed`. */
static GStrv list_arguments(const LqSlurmRequest *request, GStrv options, gboolean is_last,
                            const char *needed) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autofree char *name = g_path_get_basename(request->run);
    g_autofree char *title = g_strconcat("--job-name=luseq-", name, NULL);
    g_autofree char *folder = g_strconcat("--chdir=", request->run, NULL);
    g_autofree char *output = make_log_option(request->run, is_last);
    g_strv_builder_add_many(line, SBATCH, title, folder, output, "--open-mode=append", "--requeue",
                            NULL);
    g_strv_builder_addv(line, (const char **)options);
    g_strv_builder_add_many(line, "--parsable", needed, NULL);
    return g_strv_builder_end(line);
}

/* Returns the job's id. sbatch shares our standard error. */
static char *submit(char **arguments, GBytes *script, GCancellable *cancellable, GError **error) {
    /* If Slurm is down, sbatch retries for minutes, and would submit a job that was cancelled. */
    g_autoptr(GSubprocessLauncher) launcher =
        lq_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, SIGKILL);
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, error);
    g_autoptr(GBytes) answer = NULL;
    if (!process)
        return NULL;
    /* An sbatch that rejects its options closes the pipe; its exit status is the error to
     * report. */
    lq_launcher_communicate(process, script, cancellable, &answer, NULL);
    if (!g_subprocess_wait_check(process, cancellable, NULL)) {
        if (!g_cancellable_set_error_if_cancelled(cancellable, error))
            lq_fail(error, LQ_ERROR_FAILED, _("sbatch refused the job"));
        return NULL;
    }
    g_autofree char *text =
        answer ? g_strndup(g_bytes_get_data(answer, NULL), g_bytes_get_size(answer)) : NULL;
    g_autoptr(GRegex) id = g_regex_new("^\\d+(?=;|$)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (text && g_regex_match(id, text, 0, &match))
        return g_match_info_fetch(match, 0);
    lq_fail(error, LQ_ERROR_FAILED, _("sbatch gave no job id"));
    return NULL;
}

static gboolean make_logs_folder(const char *run, GError **error) {
    g_autofree char *path = g_build_filename(run, LOGS_NAME, NULL);
    if (g_mkdir(path, 0777) == 0)
        return TRUE;
    lq_fail_with_errno(error);
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

/* The last job runs even if shards failed, since it renders the frames that they left. */
gboolean lq_slurm_submit(const LqSlurmRequest *request, LqSlurmJobs *jobs,
                         GCancellable *cancellable, GError **error) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (!program || !make_logs_folder(request->run, error))
        return FALSE;
    const char *given;
    g_auto(GStrv) options = split_options(request->sbatch_options, &given);
    g_autofree char *tasks = make_array_option(given, request->shards);
    g_auto(GStrv) array = list_arguments(request, options, FALSE, tasks);
    g_autoptr(GBytes) shard = write_script(request, program, FALSE);
    jobs->array = submit(array, shard, cancellable, error);
    if (!jobs->array)
        return FALSE;
    g_autofree char *dependency = g_strconcat("--dependency=afterany:", jobs->array, NULL);
    g_auto(GStrv) last = list_arguments(request, options, TRUE, dependency);
    g_autoptr(GBytes) finish = write_script(request, program, TRUE);
    jobs->last = submit(last, finish, cancellable, error);
    return jobs->last != NULL;
}
