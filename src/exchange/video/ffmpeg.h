/* The ffmpeg command as a child process that is fed pictures. Private to this room; one belongs to
 * one thread. */
#pragma once

#include "video.h"

#define LQ_FFMPEG "ffmpeg"

/* Images a second in the video. FALSE where that has no form that ffmpeg keeps exactly. */
gboolean lq_video_source_get_image_rate(const LqVideoSource *footage, LqRatio *out);
/* The command line that reads LqImage pixels, and writes the file at `path`. */
GStrv lq_ffmpeg_list_arguments(const LqVideoSource *footage, const LqVideoOptions *options,
                               const char *path);

typedef struct LqFfmpeg LqFfmpeg;

LqFfmpeg *lq_ffmpeg_start(const char *const *arguments, GError **error);
/* Ends the process, if it still runs. */
void lq_ffmpeg_free(LqFfmpeg *ffmpeg);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqFfmpeg, lq_ffmpeg_free)

/* Where ffmpeg is at fault, the error has its own words. */
gboolean lq_ffmpeg_write_image(LqFfmpeg *ffmpeg, const LqImage *image, GCancellable *cancellable,
                               GError **error);
gboolean lq_ffmpeg_finish(LqFfmpeg *ffmpeg, GCancellable *cancellable, GError **error);
