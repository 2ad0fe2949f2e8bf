/* luseq resume: finishes a run in place. */
#include "cli.h"
#include "progress.h"

/* They are errors, unless the user has accepted them. */
static void report_differences(LqTexts differences, gboolean is_forced, LqProblems *problems) {
    LqProblem *last = NULL;
    LQ_EACH (difference, differences) {
        last = lq_problems_add(problems, LQ_PROBLEM_CONFLICT, NULL, NULL, "%s", *difference);
        if (is_forced)
            lq_problem_make_warning(last);
    }
    if (last && !is_forced)
        lq_problem_set_repair(last, _("New frames might not match the rest of the run: render it "
                                      "afresh, or use --force to record this and go on."));
}

static int resume_run(const char *path, const char *device, gboolean is_forced,
                      LqProgress *progress) {
    GCancellable *cancellable = lq_cli_get_cancellable();
    g_autoptr(GError) error = NULL;
    g_autoptr(LqResume) resume = lq_resume_new(path, device, cancellable, &error);
    if (!resume)
        return lq_progress_fail(progress, error);

    g_autoptr(LqProblems) problems = lq_problems_new();
    report_differences(lq_resume_get_differences(resume), is_forced, problems);
    if (lq_problems_count_errors(problems) > 0)
        return lq_progress_refuse(progress, problems, TRUE);
    lq_progress_show_problems(progress, problems);
    g_auto(LqOutcome) outcome = {0};
    if (!lq_resume_finish(resume, &progress->observer, cancellable, &outcome, problems))
        return lq_progress_refuse(progress, problems, FALSE);
    return lq_progress_end(progress, &outcome);
}

static int run(const LqCommand *command, int argc, char **argv) {
    g_autofree char *device = NULL;
    g_autofree char *style = NULL;
    gboolean is_forced = FALSE;
    const GOptionEntry entries[] = {
        {"force", 0, 0, G_OPTION_ARG_NONE, &is_forced,
         N_("Go on with changed inputs, or another build or device, and record that"), NULL},
        {"device", 0, 0, G_OPTION_ARG_STRING, &device,
         N_("A Vulkan device's number, or part of its name (the run's own)"), N_("DEVICE")},
        LQ_PROGRESS_OPTION(&style),
        {0},
    };
    const char *path = NULL;
    g_autoptr(GError) error = NULL;
    LqProgress progress;
    if (!lq_cli_parse(command, entries, argc, argv, 1, &path))
        return LQ_ERROR_INVALID;
    if (!lq_progress_init(&progress, style, &error))
        return lq_cli_refuse(command, "%s", error->message);
    return resume_run(path, device, is_forced, &progress);
}

const LqCommand lq_command_resume = {
    "resume",
    N_("RUN"),
    N_("Finish a run: keep its good frames, and render the rest"),
    N_("luseq resume renders/run-0001\n"
       "luseq resume renders/run-0001 --device llvmpipe --force"),
    run,
};
