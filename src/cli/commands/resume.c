/* luseq resume, shard and merge: the commands that continue an existing run. */
#include "cli.h"
#include "options/video-options.h"

typedef struct {
    const char *device, *progress;
    gboolean is_forced;
    LqVideoFlags video;
} ResumeFlags;

/* They are errors, unless the user has accepted them. */
static void report_differences(LqTexts differences, gboolean is_forced, LqProblems *problems) {
    LqProblem *last = NULL;
    LQ_EACH (difference, differences) {
        last = lq_problems_add(problems, LQ_PROBLEM_CONFLICT, NULL, NULL, "%s", *difference);
        if (is_forced)
            lq_problem_make_warning(last);
    }
    if (last && !is_forced)
        lq_problem_set_repair(
            last,
            _("New frames might not match the rest of the run. Render a new run, or %s to record "
              "the difference and continue."),
            lq_phrase_with_label(problems, _("use --force"), _("choose Resume Anyway")));
}

static gboolean check_video(const LqResume *resume, const LqVideoFlags *video,
                            LqProblems *problems) {
    const LqManifest *run = lq_resume_get_manifest(resume);
    return lq_video_flags_check(
        video,
        &(LqVideoSource){&run->settings, run->clock.rate, run->frames, run->sounds.count > 0},
        problems);
}

static int resume_run(const LqResumeRequest *request, const ResumeFlags *options,
                      LqCliProgress *progress) {
    GCancellable *cancellable = lq_cli_get_cancellable();
    g_autoptr(GError) error = NULL;
    g_autoptr(LqResume) resume = lq_resume_new(request, cancellable, &error);
    if (!resume)
        return lq_progress_fail(progress, error);

    g_autoptr(LqProblems) problems = lq_problems_new();
    report_differences(lq_resume_get_differences(resume), options->is_forced, problems);
    if (lq_problems_count_errors(problems) > 0)
        return lq_progress_refuse(progress, problems, TRUE);
    if (!check_video(resume, &options->video, problems))
        return lq_progress_refuse(progress, problems, FALSE);
    lq_progress_show_problems(progress, problems);
    if (!lq_resume_finish(resume, &progress->observer, cancellable, &progress->result, problems))
        return lq_progress_refuse(progress, problems, FALSE);
    return lq_video_flags_finish(&options->video, progress);
}

static int run(char **argv) {
    gboolean is_shard = g_str_equal(argv[0], "shard"), is_merge = g_str_equal(argv[0], "merge");
    ResumeFlags options = {0};
    const GOptionEntry entries[] = {
        LQ_SWITCH_OPTION(
            "force", &options.is_forced,
            N_("Continue despite changed inputs or another build or device, and record that")),
        LQ_PROGRESS_OPTION(&options.progress),
        {"device", 0, is_merge ? G_OPTION_FLAG_HIDDEN : 0, G_OPTION_ARG_STRING, &options.device,
         N_("cpu, gpu, or a Vulkan device's number or part of its name (the run's own)"),
         N_("DEVICE")},
        /* A shard has only some of the frames, so its list ends here. */
        is_shard ? (GOptionEntry){0} : (GOptionEntry)LQ_VIDEO_OPTION(&options.video),
        LQ_VIDEO_DETAIL_OPTIONS(&options.video),
        {0},
    };
    char **operands = lq_cli_parse(argv, entries, is_shard ? 2 : 1);
    g_auto(LqCliProgress) progress = {0};
    lq_video_flags_read(&options.video);
    lq_progress_init(&progress, options.progress);
    if (is_shard)
        progress.shard = (guint)lq_cli_get_whole("INDEX", operands[1], LQ_MAX_SHARDS - 1);
    LqResumeRequest request = {operands[0], progress.shard, options.device, is_merge};
    return resume_run(&request, &options, &progress);
}

const LqCommand lq_command_resume = {
    "resume",
    N_("RUN"),
    N_("Finish a run: keep its good frames, and render the rest"),
    N_("luseq resume renders/run-0001\n"
       "luseq resume renders/run-0001 --device cpu --force"),
    run,
};

const LqCommand lq_command_shard = {
    "shard",
    N_("RUN INDEX"),
    N_("Render one shard, counted from 0, of a run made with --shards"),
    N_("luseq shard renders/run-0001 0\n"
       "seq 0 7 | parallel luseq shard renders/run-0001"),
    run,
};

const LqCommand lq_command_merge = {
    "merge",
    N_("RUN"),
    N_("Join the shards of a run, verify it, and mark it complete"),
    N_("luseq merge renders/run-0001"),
    run,
};
