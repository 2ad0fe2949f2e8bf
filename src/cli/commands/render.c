/* luseq render: renders a sequence into a new run. */
#include "cli.h"
#include "options/farm-options.h"
#include "options/settings-options.h"
#include "options/video-options.h"
#include "output/dry-run.h"
#include "output/progress.h"

typedef struct {
    const char *sequence, *out, *world, *frames_text, *rate_text, *device, *progress;
    gboolean is_dry, is_json;
    LqSettingsOptions settings;
    LqFarmOptions farm;
    LqVideoFlags video;
    LqRatio rate;
    LqFrameRange frames;
} Options;

static gboolean parse(const LqCommand *command, int argc, char **argv, Options *options) {
    const GOptionEntry own[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &options->out,
         N_("Make the next of run-0001, run-0002, ... in this folder"), N_("DIR")},
        LQ_FRAMES_OPTION(&options->frames_text),
        LQ_RATE_OPTION(&options->rate_text),
        LQ_WORLD_OPTION(&options->world),
        {"device", 0, 0, G_OPTION_ARG_STRING, &options->device,
         N_("A Vulkan device's number, or part of its name (the best available)"), N_("DEVICE")},
        {"dry-run", 0, 0, G_OPTION_ARG_NONE, &options->is_dry,
         N_("Check and print the job, and write nothing"), NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->is_json, N_("With --dry-run: print JSON"),
         NULL},
        LQ_PROGRESS_OPTION(&options->progress),
        LQ_VIDEO_OPTION(&options->video),
        LQ_VIDEO_DETAIL_OPTIONS(&options->video),
        LQ_FARM_OPTIONS(&options->farm),
        {0},
    };
    const GOptionEntry *entries = lq_settings_options_extend(&options->settings, own);
    const char *file = NULL;
    if (!lq_cli_parse(command, entries, argc, argv, 1, &file))
        return FALSE;
    options->sequence = lq_cli_get_path(file);
    options->world = lq_cli_get_path(options->world);
    /* An empty one, as from a shell variable that is not set, counts as missing. */
    options->out = options->out && *options->out ? lq_cli_get_path(options->out) : NULL;
    return TRUE;
}

static LqJob *make_job(Options *options, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    LqJobRequest request = {
        .sequence = options->sequence,
        .world = options->world,
        .rate = options->rate_text ? &options->rate : NULL,
        .frames = options->frames_text ? &options->frames : NULL,
        .device = options->device,
        .out = options->out,
        .shards = options->farm.shards,
        .only_freezes = options->farm.only_freezes,
    };
    if (!lq_cli_read_rate(options->rate_text, &options->rate, &error) ||
        !lq_cli_read_frames(options->frames_text, &options->frames, &error)) {
        lq_problems_add_error(problems, error);
        return NULL;
    }
    if (!lq_settings_options_resolve(&options->settings, &request.settings, problems) ||
        !lq_farm_check(&options->farm, problems))
        return NULL;
    request.preset = options->settings.preset ? options->settings.preset->notes.name : NULL;
    g_autoptr(LqJob) job = lq_job_new(&request, lq_cli_get_cancellable(), problems);
    if (!job || !lq_video_flags_check(
                    &options->video,
                    &(LqVideoSource){&request.settings, job->clock.rate, job->frames}, problems))
        return NULL;
    return g_steal_pointer(&job);
}

static int dry_run(Options *options) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqJob) job = make_job(options, problems);
    if (options->is_json)
        lq_dry_run_print_json(job, problems);
    else if (job)
        lq_dry_run_print_text(job);
    return lq_cli_report_problems(problems);
}

static int render(Options *options, LqCliProgress *progress) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqJob) job = make_job(options, problems);
    if (!job)
        return lq_progress_refuse(progress, problems, FALSE);
    lq_progress_show_problems(progress, problems);
    if (options->farm.only_freezes)
        return lq_farm_start(&options->farm, &options->video, job, progress, problems);
    g_auto(LqCaptureResult) result = {0};
    if (!lq_capture(job, &progress->observer, lq_cli_get_cancellable(), &result, problems))
        return lq_progress_refuse(progress, problems, FALSE);
    return lq_video_flags_finish(&options->video, progress, &result);
}

static int run(const LqCommand *command, int argc, char **argv) {
    Options options = {0};
    g_autoptr(GError) error = NULL;
    LqCliProgress progress;
    if (!parse(command, argc, argv, &options))
        return LQ_ERROR_INVALID;
    if (options.is_json && !options.is_dry)
        return lq_cli_usage_error(command,
                                  _("--json goes with --dry-run; a render has --progress json"));
    if (!options.out && !options.is_dry)
        return lq_cli_usage_error(command, _("--out DIR is missing"));
    if (!lq_progress_init(&progress, options.progress, &error) ||
        !lq_video_flags_read(&options.video, &error) ||
        !lq_farm_options_read(&options.farm, options.device, &options.video, &error))
        return lq_cli_usage_error(command, "%s", error->message);
    return options.is_dry ? dry_run(&options) : render(&options, &progress);
}

const LqCommand lq_command_render = {
    "render",
    N_("SEQ --out DIR"),
    N_("Render numbered images into a new run, and print its path"),
    N_("luseq render walk.luseq.json --out renders\n"
       "luseq render walk.luseq.json --out renders --preset hd --frames 0:96:4\n"
       "luseq render walk.luseq.json --out renders --profile pathtraced --samples 256\n"
       "luseq render walk.luseq.json --out renders --video mp4 --sound score.wav\n"
       "luseq render walk.luseq.json --out /shared/renders --slurm 32 --sbatch='-p gpu -G 1'\n"
       "luseq render walk.luseq.json --size 3840x2160 --bits 16 --dry-run"),
    run,
};
