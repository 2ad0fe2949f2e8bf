#include "video/sound-file.h"

#include "frozen-inputs.h"
#include "model/sequence-file.h"
#include "sound/soundtrack.h"

#include <glib/gstdio.h>

#define BLOCK_FRAMES 4096

void lq_sound_file_clear(LqSoundFile *file) {
    if (file->fd >= 0)
        close(file->fd);
}

gboolean lq_video_mixes_sounds(const LqVideoSource *video, const LqVideoOptions *options) {
    return video->has_sounds && !options->sound && lq_video_formats[options->format].has_sound;
}

static gboolean open_file(LqSoundFile *file, guint rate, GError **error) {
    g_autofree char *path = NULL;
    *file = (LqSoundFile){g_file_open_tmp("luseq-sound-XXXXXX", &path, error), rate};
    if (path)
        g_unlink(path);
    return file->fd >= 0;
}

gboolean lq_sound_file_fill_silence(LqSoundFile *file, GError **error) {
    return open_file(file, LQ_USUAL_SAMPLE_RATE, error) &&
           (ftruncate(file->fd, sizeof(float[BLOCK_FRAMES][2])) == 0 || lq_fail_with_errno(error));
}

/* When sounds are heard does not depend on the World, so that is not loaded. */
static LqSoundtrack *load_soundtrack(const LqRun *run, GError **error) {
    g_autoptr(LqSource) source = lq_source_new_for_run((LqRun *)run, FALSE);
    g_autoptr(LqProblems) problems = lq_problems_new(), ignored = lq_problems_new();
    g_autoptr(LqSequence) sequence =
        lq_sequence_load(source, lq_run_get_manifest(run)->sequence.source, problems);
    g_autoptr(LqWorld) empty = lq_world_new(&(LqWorld){0});
    g_autoptr(LqPlan) plan = lq_problems_count_errors(problems) == 0
                                 ? lq_plan_prepare_preview(empty, sequence, ignored)
                                 : NULL;
    g_autoptr(LqMedia) media = lq_media_new(source);
    if (plan && lq_media_check_sounds(media, plan, TRUE, problems))
        return lq_soundtrack_new(plan, media, 0);
    lq_fail(error, LQ_ERROR_INVALID, "%s", lq_problems_get(problems, 0)->message);
    return NULL;
}

gboolean lq_sound_file_mix(LqSoundFile *file, const LqRun *run, LqFrameRange frames,
                           GCancellable *cancellable, GError **error) {
    const LqClock *clock = &lq_run_get_manifest(run)->clock;
    LqTime start, end;
    if (!lq_clock_get_time(clock, frames.first, &start) ||
        !lq_clock_get_time(clock, lq_frame_range_get_last(frames) + frames.step, &end))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The frame's time overflows the sequence's clock"));
    g_autoptr(LqSoundtrack) soundtrack = load_soundtrack(run, error);
    if (!soundtrack || !open_file(file, lq_soundtrack_get_rate(soundtrack), error))
        return FALSE;
    gint64 first = lq_soundtrack_find_sample(soundtrack, start),
           total = lq_soundtrack_find_sample(soundtrack, end) - first;
    for (gint64 done = 0; done < total; done += BLOCK_FRAMES) {
        float block[2 * BLOCK_FRAMES];
        guint count = (guint)MIN(total - done, BLOCK_FRAMES);
        lq_soundtrack_mix(soundtrack, first + done, count, block);
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        if (!lq_fd_write(file->fd, block, count * sizeof(float[2]),
                         done * (goffset)sizeof(float[2])))
            return lq_fail(error, LQ_ERROR_FAILED, _("Cannot write the mixed sound in %s: %s"),
                           g_get_tmp_dir(), g_strerror(errno));
    }
    return TRUE;
}
