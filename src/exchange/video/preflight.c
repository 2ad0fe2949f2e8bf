/* Checks a video's options before its frames are rendered. */
#include "atomic-files.h"
#include "timecode-burn-in.h"
#include "video/ffmpeg.h"

/* GIF delays are hundredths of a second, and viewers slow down a delay of 1. */
#define GIF_TICKS 100
#define GIF_MAX_RATE 50

#define report(problems, kind, ...) lq_problems_add(problems, kind, NULL, NULL, __VA_ARGS__)
#define warn(problems, ...)                                                                        \
    lq_problem_make_warning(report(problems, LQ_PROBLEM_CONVERTED, __VA_ARGS__))

static void check_rate(const LqVideoSource *video, LqVideoFormatId format, LqProblems *problems) {
    LqRatio rate;
    if (!lq_video_source_get_image_rate(video, &rate))
        report(problems, LQ_PROBLEM_LIMIT,
               _("ffmpeg cannot keep a rate of %s with a step of %" PRIu64),
               lq_ratio_show(video->rate).text, video->frames.step);
    else if (format == LQ_VIDEO_GIF && rate.num > GIF_MAX_RATE * rate.den)
        lq_problem_set_repair(
            report(problems, LQ_PROBLEM_BAD_VALUE,
                   _("a GIF cannot play more than %d images a second"), GIF_MAX_RATE),
            _("Skip frames with %s."),
            lq_phrase_with_label(problems, _("a step in --frames, such as 0:96:2"),
                                 _("a larger Step")));
    else if (format == LQ_VIDEO_GIF && GIF_TICKS * rate.den % rate.num != 0)
        warn(problems,
             _("a GIF shows each image for whole hundredths of a second, so its rate is %s only on "
               "average"),
             lq_ratio_show(rate).text);
}

static void check_image(const LqVideoSource *video, const LqVideoOptions *options,
                        LqProblems *problems) {
    const LqRenderSettings *settings = video->settings;
    const LqVideoFormat *format = &lq_video_formats[options->format];
    const char *name = lq_phrase_with_label(problems, format->name, _(format->label));
    guint width = settings->width, height = settings->height;
    LqShortText longest =
        lq_timecode_format(lq_frame_range_get_last(video->frames), video->rate, FALSE);
    if (format->needs_even_size && (width % 2 || height % 2))
        warn(problems,
             _("%s needs an even size, so the last column or row is repeated to make %ux%u"), name,
             width + width % 2, height + height % 2);
    if (settings->transparent && !format->has_alpha)
        lq_problem_set_repair(
            warn(problems, _("%s has no alpha, so the background is black"), name), "%s",
            lq_phrase_with_label(problems, _("webm and mov keep it."),
                                 _("WebM and QuickTime keep it")));
    if (options->timecode == LQ_TIMECODE_DROP && !lq_rate_can_drop_frames(video->rate))
        report(problems, LQ_PROBLEM_BAD_VALUE, _("a rate of %s has no drop-frame timecode"),
               lq_ratio_show(video->rate).text);
    if (options->timecode != LQ_TIMECODE_NONE && !lq_burn_in_fits(longest.text, width, height))
        report(problems, LQ_PROBLEM_BAD_VALUE, _("%ux%u is too small for a timecode"), width,
               height);
}

static void check_files(const char *path, const LqVideoOptions *options, GCancellable *cancellable,
                        LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    const char *staged;
    g_autoptr(LqAtomicFiles) files =
        path ? lq_atomic_files_new_for_one(path, options->replace, cancellable, &staged, &error)
             : NULL;
    if (path && !files)
        report(problems, LQ_PROBLEM_BAD_VALUE, "%s", error->message);

    if (!options->sound)
        return;
    if (!lq_video_formats[options->format].has_sound)
        report(problems, LQ_PROBLEM_BAD_VALUE, _("%s holds no sound"),
               lq_video_formats[options->format].name);
    else if (!g_file_test(options->sound, G_FILE_TEST_IS_REGULAR))
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, options->sound, NULL,
                        _("there is no such sound file"));
}

/* Only ffmpeg knows which encoders it has, what sizes they take, and what sound it can read. */
static gboolean try_encoding(const LqVideoSource *video, const LqVideoOptions *options,
                             GCancellable *cancellable, GError **error) {
    const LqRenderSettings *settings = video->settings;
    LqVideoSource one_frame = {settings, video->rate, {0, 1, video->frames.step}};
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *temporary = g_build_filename(g_get_tmp_dir(), name, NULL);
    const char *path;
    g_autoptr(LqAtomicFiles) scratch =
        lq_atomic_files_new_for_one(temporary, TRUE, cancellable, &path, error);
    g_auto(LqSoundFile) sound = LQ_NO_SOUND_FILE;
    if (!scratch ||
        (lq_video_mixes_sounds(video, options) && !lq_sound_file_fill_silence(&sound, error)))
        return FALSE;
    g_auto(GStrv) arguments = lq_ffmpeg_list_arguments(&one_frame, options, &sound, path);
    g_autoptr(LqFfmpeg) ffmpeg = lq_ffmpeg_start((const char *const *)arguments, &sound, error);
    g_autoptr(LqImage) blank =
        lq_image_new(settings->width, settings->height, settings->bits, TRUE);
    memset(blank->pixels, 0, lq_image_get_stride(blank) * blank->height);
    return ffmpeg && lq_ffmpeg_write_image(ffmpeg, blank, cancellable, error) &&
           lq_ffmpeg_finish(ffmpeg, cancellable, error);
}

static void check_with_ffmpeg(const LqVideoSource *video, const LqVideoOptions *options,
                              GCancellable *cancellable, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    LqVideoOptions silent = *options;
    silent.sound = NULL;
    if (try_encoding(video, options, cancellable, &error) ||
        g_cancellable_is_cancelled(cancellable))
        return;
    if (options->sound && try_encoding(video, &silent, cancellable, NULL))
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, options->sound, NULL,
                        _("ffmpeg cannot use this sound file: %s"), error->message);
    else
        report(problems, LQ_PROBLEM_UNSUPPORTED, "%s", error->message);
}

gboolean lq_video_preflight(const LqVideoSource *video, const char *path,
                            const LqVideoOptions *options, GCancellable *cancellable,
                            LqProblems *problems) {
    guint errors = lq_problems_count_errors(problems);
    check_rate(video, options->format, problems);
    check_image(video, options, problems);
    check_files(path, options, cancellable, problems);
    if (!options->sound && video->has_sounds && !lq_video_formats[options->format].has_sound)
        warn(problems, _("%s holds no sound"), lq_video_formats[options->format].name);
    g_autofree char *program = g_find_program_in_path(LQ_FFMPEG);
    if (!program)
        lq_problem_set_repair(
            report(problems, LQ_PROBLEM_UNSUPPORTED,
                   _("a video needs the ffmpeg command, which is not on the PATH")),
            _("Install ffmpeg, or render the images alone."));
    if (lq_problems_count_errors(problems) == errors)
        check_with_ffmpeg(video, options, cancellable, problems);
    return lq_problems_count_errors(problems) == errors && !g_cancellable_is_cancelled(cancellable);
}
