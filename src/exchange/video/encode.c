/* Pipes a run's images to ffmpeg, checking each against its hash. */
#include "atomic-files.h"
#include "timecode-burn-in.h"
#include "video/ffmpeg.h"

const LqVideoFormat lq_video_formats[LQ_VIDEO_COUNT] = {
    {"mp4", N_("MP4 (H.264)"), .has_sound = TRUE, .needs_even_size = TRUE},
    {"webm", N_("WebM (VP9)"), .has_sound = TRUE, .has_alpha = TRUE},
    {"mov", N_("QuickTime (ProRes)"), .has_sound = TRUE, .has_alpha = TRUE,
     .needs_even_size = TRUE},
    {"gif", N_("GIF")},
};

gboolean lq_video_format_find(const char *text, LqVideoFormatId *out, GError **error) {
    const char *dot = strrchr(text, '.');
    for (*out = 0; *out < LQ_VIDEO_COUNT; ++*out)
        if (g_ascii_strcasecmp(dot ? dot + 1 : text, lq_video_formats[*out].name) == 0)
            return TRUE;
    return lq_fail(error, LQ_ERROR_INVALID, _("\"%s\" does not end with mp4, webm, mov or gif"),
                   text);
}

static gboolean check_committed(const LqRun *run, LqFrameRange frames, GError **error) {
    gboolean is_finished = lq_run_get_manifest(run)->state == LQ_RUN_COMPLETE;
    for (guint64 i = 0, count = lq_frame_range_count(frames); i < count; i++) {
        guint64 frame = frames.first + i * frames.step;
        if (!lq_run_find_frame(run, frame))
            return lq_fail(error, LQ_ERROR_INVALID,
                           is_finished
                               ? _("%s has no frame %" PRIu64 ".")
                               : _("%s has no frame %" PRIu64 " yet. `luseq resume` finishes "
                                   "it, and --frames encodes a part."),
                           lq_run_get_path(run), frame);
    }
    return TRUE;
}

static LqImage *load_frame(const LqRun *run, guint64 frame, LqTimecodeStyle timecode,
                           GError **error) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    g_autoptr(LqImage) image = lq_run_load_image(run, lq_run_find_frame(run, frame), error);
    if (!image)
        return NULL;
    if (image->width != manifest->settings.width || image->height != manifest->settings.height ||
        image->bits != manifest->settings.bits) {
        lq_fail(error, LQ_ERROR_INVALID,
                _("Frame %" PRIu64 " does not have the run's size and bit depth"), frame);
        return NULL;
    }
    if (timecode != LQ_TIMECODE_NONE)
        lq_burn_in_draw(
            lq_timecode_format(frame, manifest->clock.rate, timecode == LQ_TIMECODE_DROP).text,
            image);
    return g_steal_pointer(&image);
}

gboolean lq_video_encode(const LqRun *run, LqFrameRange frames, const char *path,
                         const LqVideoOptions *options, LqVideoProgressFunc progress, gpointer data,
                         GCancellable *cancellable, GError **error) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    if (!check_committed(run, frames, error))
        return FALSE;
    const char *temporary;
    g_autoptr(LqAtomicFiles) files =
        lq_atomic_files_new_for_one(path, options->replace, cancellable, &temporary, error);
    if (!files)
        return FALSE;
    LqVideoSource video = {&manifest->settings, manifest->clock.rate, frames,
                           manifest->sounds.count > 0};
    g_auto(LqSoundFile) sound = LQ_NO_SOUND_FILE;
    if (lq_video_mixes_sounds(&video, options) &&
        !lq_sound_file_mix(&sound, run, frames, cancellable, error))
        return FALSE;
    g_auto(GStrv) arguments = lq_ffmpeg_list_arguments(&video, options, &sound, temporary);
    g_autoptr(LqFfmpeg) ffmpeg = lq_ffmpeg_start((const char *const *)arguments, &sound, error);
    if (!ffmpeg)
        return FALSE;
    for (guint64 i = 0, count = lq_frame_range_count(frames); i < count; i++) {
        g_autoptr(LqImage) image =
            load_frame(run, frames.first + i * frames.step, options->timecode, error);
        if (!image || !lq_ffmpeg_write_image(ffmpeg, image, cancellable, error))
            return FALSE;
        if (progress)
            progress(data, i + 1, count);
    }
    return lq_ffmpeg_finish(ffmpeg, cancellable, error) && lq_atomic_files_commit(files, error);
}
