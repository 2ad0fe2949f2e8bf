/* luseq render: renders a sequence into a new run. */
#include "cli.h"
#include "options/farm-options.h"
#include "options/settings-options.h"
#include "options/video-options.h"
#include "output/dry-run.h"
#include "output/progress.h"

typedef struct {
    const char *sequence, *out, *world, *frames, *rate, *device, *progress, *output;
    gboolean is_dry, is_json;
    LqSettingsOptions settings;
    LqFarmOptions farm;
    LqVideoFlags video;
    gboolean declines_video;
} RenderFlags;

static void parse(char **argv, RenderFlags *options) {
    const GOptionEntry own[] = {
        LQ_OUT_OPTION(&options->out, N_("Make the next of run-0001, run-0002, ... in this folder"),
                      N_("DIR")),
        LQ_OUTPUT_OPTION(&options->output,
                         N_("Start from this output of the sequence (its first)")),
        LQ_FRAMES_OPTION(&options->frames),
        LQ_RATE_OPTION(&options->rate),
        LQ_WORLD_OPTION(&options->world),
        LQ_TEXT_OPTION("device", &options->device,
                       N_("cpu, gpu, or a Vulkan device's number or part of its name (cpu)"),
                       N_("DEVICE")),
        LQ_SWITCH_OPTION("dry-run", &options->is_dry,
                         N_("Check and print the job, and write nothing")),
        LQ_SWITCH_OPTION("json", &options->is_json, N_("With --dry-run: print JSON")),
        LQ_PROGRESS_OPTION(&options->progress),
        LQ_VIDEO_OPTION(&options->video),
        LQ_VIDEO_DETAIL_OPTIONS(&options->video),
        LQ_FARM_OPTIONS(&options->farm),
        {0},
    };
    const GOptionEntry *entries = lq_settings_options_extend(&options->settings, own);
    options->sequence = lq_cli_get_path(*lq_cli_parse(argv, entries, 1));
    options->world = lq_cli_get_path(options->world);
    /* An empty one, as from a shell variable that is not set, counts as missing. */
    options->out = options->out && *options->out ? lq_cli_get_path(options->out) : NULL;
}

static void choose_settings(const LqSequence *sequence, LqRenderSettings *settings, gpointer data,
                            LqProblems *problems) {
    RenderFlags *options = data;
    const LqOutput *output =
        sequence ? lq_cli_find_output(sequence, options->output, problems) : NULL;
    lq_settings_options_resolve(&options->settings, output, settings, problems);
    /* Whoever completes a run that is only frozen here decides on its video. */
    if (output && output->video != LQ_OUTPUT_IMAGES && !options->video.text &&
        !options->declines_video && !options->farm.only_freezes) {
        options->video.text = lq_form_output_video.choices[output->video];
        lq_video_flags_read(&options->video);
    }
}

static LqJob *make_job(RenderFlags *options, LqProblems *problems) {
    LqJobRequest request = {
        .sequence = options->sequence,
        .world = options->world,
        .rate = lq_cli_get_rate(options->rate, problems),
        .frames = lq_cli_get_frames(options->frames, problems),
        .choose_settings = choose_settings,
        .data = options,
        .device = options->device,
        .out = options->out,
        .shards = options->farm.shards,
        .only_freezes = options->farm.only_freezes,
    };
    if (lq_problems_count_errors(problems) > 0 ||
        !lq_settings_options_load_preset(&options->settings, problems) ||
        !lq_farm_check(&options->farm, problems))
        return NULL;
    request.preset = options->settings.preset ? options->settings.preset->notes.name : NULL;
    g_autoptr(LqJob) job = lq_job_new(&request, lq_cli_get_cancellable(), problems);
    if (!job ||
        !lq_video_flags_check(&options->video,
                              &(LqVideoSource){&job->request.settings, job->clock.rate, job->frames,
                                               lq_plan_get_cues(job->project.plan).count > 0},
                              problems))
        return NULL;
    return g_steal_pointer(&job);
}

static int dry_run(RenderFlags *options) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqJob) job = make_job(options, problems);
    if (options->is_json)
        lq_dry_run_print_json(job, problems);
    else if (job)
        lq_dry_run_print_text(job);
    return lq_cli_report_problems(problems);
}

static int render(RenderFlags *options, LqCliProgress *progress) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqJob) job = make_job(options, problems);
    if (!job)
        return lq_progress_refuse(progress, problems, FALSE);
    lq_progress_show_problems(progress, problems);
    if (options->farm.only_freezes)
        return lq_farm_start(&options->farm, &options->video, job, progress, problems);
    if (!lq_capture(job, &progress->observer, lq_cli_get_cancellable(), &progress->result,
                    problems))
        return lq_progress_refuse(progress, problems, FALSE);
    return lq_video_flags_finish(&options->video, progress);
}

static int run(char **argv) {
    RenderFlags options = {0};
    g_auto(LqCliProgress) progress = {0};
    parse(argv, &options);
    if (options.is_json && !options.is_dry)
        lq_cli_usage_error(_("--json goes with --dry-run; a render has --progress json"));
    if (!options.out && !options.is_dry)
        lq_cli_usage_error(_("--out DIR is missing"));
    lq_progress_init(&progress, options.progress);
    options.declines_video = g_strcmp0(options.video.text, "none") == 0;
    if (options.declines_video)
        options.video.text = NULL;
    lq_video_flags_read(&options.video);
    lq_farm_options_read(&options.farm, options.device, &options.video);
    return options.is_dry ? dry_run(&options) : render(&options, &progress);
}

const LqCommand lq_command_render = {
    "render",
    N_("SEQ --out DIR"),
    N_("Render numbered images into a new run, and print its path"),
    N_("luseq render walk.luseq.json --out renders\n"
       "luseq render walk.luseq.json --out renders --preset hd --frames 0:96:4\n"
       "luseq render walk.luseq.json --out renders --output tall\n"
       "luseq render walk.luseq.json --out renders --device gpu\n"
       "luseq render walk.luseq.json --out renders --profile pathtraced --samples 256\n"
       "luseq render walk.luseq.json --out renders --video mp4 --sound score.wav\n"
       "luseq render walk.luseq.json --out /shared/renders --slurm 32 --sbatch='-c 16'\n"
       "luseq render walk.luseq.json --size 3840x2160 --bits 16 --dry-run"),
    run,
};
