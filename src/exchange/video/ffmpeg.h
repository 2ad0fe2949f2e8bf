/* An ffmpeg child process that reads images from a pipe. Private to this library, and to one
 * thread. */
#pragma once

#include "video/sound-file.h"

#define LQ_FFMPEG "ffmpeg"
/* The descriptor on which it finds a sound file. */
#define LQ_FFMPEG_SOUND_FD 3

/* The video's frame rate. FALSE if ffmpeg cannot represent it exactly. */
gboolean lq_video_source_get_image_rate(const LqVideoSource *video, LqRatio *out);
/* The command line that reads LqImage pixels, and writes the file at `path`. */
GStrv lq_ffmpeg_list_arguments(const LqVideoSource *video, const LqVideoOptions *options,
                               const LqSoundFile *sound, const char *path);

typedef struct LqFfmpeg LqFfmpeg;

LqFfmpeg *lq_ffmpeg_start(const char *const *arguments, const LqSoundFile *sound, GError **error);
/* Ends the process, if it still runs. */
void lq_ffmpeg_free(LqFfmpeg *ffmpeg);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqFfmpeg, lq_ffmpeg_free)

/* If ffmpeg fails, the error quotes its output. */
gboolean lq_ffmpeg_write_image(LqFfmpeg *ffmpeg, const LqImage *image, GCancellable *cancellable,
                               GError **error);
gboolean lq_ffmpeg_finish(LqFfmpeg *ffmpeg, GCancellable *cancellable, GError **error);
