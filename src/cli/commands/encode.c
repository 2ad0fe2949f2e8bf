/* luseq encode: encodes a run as a video. */
#include "cli.h"
#include "options/video-options.h"

static int encode(const char *path, const LqFrameRange *wanted, const LqVideoFlags *flags,
                  LqCliProgress *progress) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqRun) run = lq_run_open(path, &error);
    if (!run)
        return lq_progress_fail(progress, error);
    const LqManifest *manifest = lq_run_get_manifest(run);
    LqVideoSource source = {&manifest->settings, manifest->clock.rate,
                            wanted ? *wanted : manifest->frames, manifest->sounds.count > 0};
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (!lq_video_preflight(&source, flags->path, &flags->options, lq_cli_get_cancellable(),
                            problems))
        return lq_progress_refuse(progress, problems, FALSE);
    lq_progress_show_problems(progress, problems);
    return lq_video_flags_encode(flags, run, source.frames, progress);
}

static int run(char **argv) {
    LqVideoFlags flags = {0};
    const char *frames = NULL, *style = NULL;
    const GOptionEntry entries[] = {
        LQ_OUT_OPTION(&flags.text, N_("The .mp4, .webm, .mov or .gif to write"), N_("FILE")),
        LQ_FRAMES_OPTION(&frames),
        LQ_VIDEO_DETAIL_OPTIONS(&flags),
        LQ_SWITCH_OPTION("force", &flags.options.replace, N_("Replace the file if it exists")),
        LQ_PROGRESS_OPTION(&style),
        {0},
    };
    const char *path = *lq_cli_parse(argv, entries, 1);
    if (!flags.text || !strchr(flags.text, '.'))
        lq_cli_usage_error(_("-o needs a file such as walk.mp4"));
    g_auto(LqCliProgress) progress = {0};
    lq_video_flags_read(&flags);
    lq_progress_init(&progress, style);
    return encode(path, lq_cli_get_frames(frames, NULL), &flags, &progress);
}

const LqCommand lq_command_encode = {
    "encode",
    N_("RUN -o FILE"),
    N_("Make a video of a run, with ffmpeg"),
    N_("luseq encode renders/run-0001 -o walk.mp4\n"
       "luseq encode renders/run-0001 -o review.mov --sound score.wav --timecode\n"
       "luseq encode renders/run-0001 -o loop.gif --frames 0:48:2"),
    run,
};
