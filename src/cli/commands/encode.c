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
    LqVideoSource footage = {&manifest->settings, manifest->clock.rate,
                             wanted ? *wanted : manifest->frames};
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (!lq_video_preflight(&footage, flags->path, &flags->options, lq_cli_get_cancellable(),
                            problems))
        return lq_progress_refuse(progress, problems, FALSE);
    lq_progress_show_problems(progress, problems);
    return lq_video_flags_encode(flags, run, footage.frames, progress);
}

static int run(const LqCommand *command, int argc, char **argv) {
    LqVideoFlags flags = {0};
    const char *frames_text = NULL, *style = NULL;
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &flags.text,
         N_("The .mp4, .webm, .mov or .gif to write"), N_("FILE")},
        LQ_FRAMES_OPTION(&frames_text),
        LQ_VIDEO_DETAIL_OPTIONS(&flags),
        {"force", 0, 0, G_OPTION_ARG_NONE, &flags.options.replace,
         N_("Replace the file if it exists"), NULL},
        LQ_PROGRESS_OPTION(&style),
        {0},
    };
    const char *path = NULL;
    if (!lq_cli_parse(command, entries, argc, argv, 1, &path))
        return LQ_ERROR_INVALID;
    if (!flags.text || !strchr(flags.text, '.'))
        return lq_cli_usage_error(command, _("-o needs a file such as walk.mp4"));
    g_autoptr(GError) error = NULL;
    LqFrameRange frames;
    LqCliProgress progress;
    if (!lq_video_flags_read(&flags, &error) || !lq_cli_read_frames(frames_text, &frames, &error) ||
        !lq_progress_init(&progress, style, &error))
        return lq_cli_usage_error(command, "%s", error->message);
    return encode(path, frames_text ? &frames : NULL, &flags, &progress);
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
