#include "farm-options.h"

#include "cli.h"
#include "farm/slurm.h"

/* Each text is split as a shell would split it, with nothing expanded. */
static void split_sbatch_options(LqFarmOptions *options) {
    GError *error = NULL;
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (char **text = options->sbatch_texts; text && *text; text++) {
        g_auto(GStrv) words = NULL;
        if (**text && !g_shell_parse_argv(*text, NULL, &words, &error))
            lq_cli_usage_error("--sbatch: %s", error->message);
        if (words)
            g_strv_builder_addv(all, (const char **)words);
    }
    options->sbatch = lq_cli_keep(g_strv_builder_end(all));
}

void lq_farm_options_read(LqFarmOptions *options, const char *device, const LqVideoFlags *video) {
    const char *flag = options->slurm_text ? "--slurm" : "--shards";
    const char *text = options->slurm_text ? options->slurm_text : options->shards_text;
    options->shards = (guint)lq_cli_get_whole(flag, text, LQ_MAX_SHARDS);
    if (options->slurm_text && options->shards_text)
        lq_cli_usage_error(_("--slurm N makes the shards; leave --shards out"));
    if (options->only_freezes && text)
        lq_cli_usage_error(_("--freeze-only cannot be combined with %s"), flag);
    if (!options->slurm_text && (options->sbatch_texts || options->is_forced))
        lq_cli_usage_error(_("--sbatch and --force go with --slurm"));
    if (options->shards_text && device)
        lq_cli_usage_error(_("with --shards, give --device to each `luseq shard` instead"));
    if (options->shards_text && video->text)
        lq_cli_usage_error(_("with --shards, give --video to `luseq merge` instead"));
    if (text && options->shards == 0)
        lq_cli_usage_error(_("%s must be 1 or more"), flag);
    options->only_freezes |= options->shards > 0;
    split_sbatch_options(options);
}

gboolean lq_farm_check(const LqFarmOptions *options, LqProblems *problems) {
    return !options->slurm_text || lq_slurm_check(options->sbatch, options->shards, problems);
}

/* A run stores none of these flags, so the commands that render it are given them again. `video` is
 * NULL for a shard. */
static const char *const *list_later_flags(const LqFarmOptions *options, const LqVideoFlags *video,
                                           const LqJob *job) {
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    if (job->request.device)
        g_strv_builder_add_many(flags, "--device", job->request.device, NULL);
    if (options->is_forced)
        g_strv_builder_add(flags, "--force");
    if (video)
        lq_video_flags_append(video, flags);
    return lq_cli_keep(g_strv_builder_end(flags));
}

static gboolean submit(const LqFarmOptions *options, const LqVideoFlags *video, const LqJob *job,
                       const char *run, GError **error) {
    LqSlurmRequest request = {run, job->request.shards, options->sbatch,
                              list_later_flags(options, NULL, job),
                              list_later_flags(options, video, job)};
    g_auto(LqSlurmJobs) jobs = {0};
    if (lq_slurm_submit(&request, &jobs, lq_cli_get_cancellable(), error)) {
        lq_cli_printerr(_("Submitted %u shards as job array %s, and job %s to finish the run."),
                        request.shards, jobs.array, jobs.last);
        lq_cli_printerr(_("To follow them, or to stop them:"));
        lq_cli_suggest("status", run, NULL);
        lq_cli_printerr("  scancel %s %s", jobs.last, jobs.array);
        return TRUE;
    }
    if (jobs.array) {
        lq_cli_printerr(_("Job array %s is queued, but the job that finishes the run is not. When "
                          "the array has ended:"),
                        jobs.array);
        lq_cli_suggest("resume", run, request.resume_options);
    } else {
        lq_remove_tree(run);
    }
    return FALSE;
}

int lq_farm_start(const LqFarmOptions *options, const LqVideoFlags *video, LqJob *job,
                  LqCliProgress *progress, LqProblems *problems) {
    const LqCaptureResult *result = &progress->result;
    g_autoptr(GError) error = NULL;
    if (!lq_capture_freeze(job, lq_cli_get_cancellable(), &progress->result, problems))
        return lq_progress_refuse(progress, problems, FALSE);
    if (result->run && options->slurm_text && !submit(options, video, job, result->run, &error))
        return lq_progress_fail(progress, error);
    if (result->run && options->shards == 0) {
        lq_cli_printerr(_("The inputs are frozen. To render the run:"));
        lq_cli_suggest("resume", result->run, list_later_flags(options, video, job));
    } else if (result->run && !options->slurm_text) {
        lq_cli_printerr(_("Render shards 0 to %u, in any order or at once, then merge them:"),
                        job->request.shards - 1);
        lq_cli_suggest("shard", result->run, (const char *[]){"0", NULL});
        lq_cli_suggest("merge", result->run, NULL);
    }
    return lq_progress_end(progress);
}
