#include "video-options.h"

#include "cli.h"

void lq_video_flags_read(LqVideoFlags *flags) {
    GError *error = NULL;
    if (!flags->text && (flags->options.sound || flags->has_timecode || flags->drops_frames))
        lq_cli_usage_error(_("--sound, --timecode and --drop-frame go with --video"));
    if (!flags->text)
        return;
    flags->options.sound = lq_cli_get_path(flags->options.sound);
    flags->path = strchr(flags->text, '.') ? lq_cli_get_path(flags->text) : NULL;
    flags->options.timecode = flags->drops_frames   ? LQ_TIMECODE_DROP
                              : flags->has_timecode ? LQ_TIMECODE_NON_DROP
                                                    : LQ_TIMECODE_NONE;
    lq_video_format_find(flags->text, &flags->options.format, &error);
    lq_cli_check_usage(error);
}

void lq_video_flags_append(const LqVideoFlags *flags, GStrvBuilder *list) {
    if (flags->text)
        g_strv_builder_add_many(list, "--video", flags->path ? flags->path : flags->text, NULL);
    if (flags->options.sound)
        g_strv_builder_add_many(list, "--sound", flags->options.sound, NULL);
    if (flags->options.timecode != LQ_TIMECODE_NONE)
        g_strv_builder_add(list, flags->drops_frames ? "--drop-frame" : "--timecode");
}

gboolean lq_video_flags_check(const LqVideoFlags *flags, const LqVideoSource *source,
                              LqProblems *problems) {
    if (!flags->text)
        return TRUE;
    /* --force does not replace the video, since these commands use it for something else. */
    if (flags->path && g_file_test(flags->path, G_FILE_TEST_EXISTS)) {
        lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, flags->path, NULL,
                                              _("the video file already exists")),
                              _("Remove it, or choose another name."));
        return FALSE;
    }
    return lq_video_preflight(source, flags->path, &flags->options, lq_cli_get_cancellable(),
                              problems);
}

int lq_video_flags_encode(const LqVideoFlags *flags, const LqRun *run, LqFrameRange frames,
                          LqCliProgress *progress) {
    g_autoptr(GError) error = NULL;
    g_autofree char *name =
        g_strconcat("video.", lq_video_formats[flags->options.format].name, NULL);
    g_autofree char *path = flags->path ? g_strdup(flags->path) : lq_run_locate(run, name);
    lq_video_encode(run, frames, path, &flags->options, lq_progress_show_encoding, progress,
                    lq_cli_get_cancellable(), &error);
    return lq_progress_show_video(progress, path, error);
}

static int encode_whole(const LqVideoFlags *flags, const char *path, LqCliProgress *progress) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqRun) run = lq_run_open(path, &error);
    LqVideoFlags own = *flags;
    own.options.replace = !flags->path; /* a run's own video is always remade */
    return run ? lq_video_flags_encode(&own, run, lq_run_get_manifest(run)->frames, progress)
               : lq_progress_show_video(progress, NULL, error);
}

int lq_video_flags_finish(const LqVideoFlags *flags, LqCliProgress *progress) {
    const LqCaptureResult *result = &progress->result;
    gboolean encodes = flags->text && result->state == LQ_RUN_COMPLETE;
    int video_status = encodes ? encode_whole(flags, result->run, progress) : LQ_EXIT_OK;
    int status = lq_progress_end(progress);
    if (flags->text && result->run && (!encodes || video_status != LQ_EXIT_OK))
        lq_cli_printerr(_("No video was made. Give --video to `luseq resume` to make it."));
    return status != LQ_EXIT_OK ? status : video_status;
}
