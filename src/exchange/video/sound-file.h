/* A video's soundtrack, as raw stereo floats in a file with no name. Private to this library. */
#pragma once

#include "base/fd.h"
#include "video.h"

/* `rate` is 0 where there is no soundtrack. Start from LQ_NO_SOUND_FILE. */
typedef struct {
    LqFd fd;
    guint rate;
} LqSoundFile;

#define LQ_NO_SOUND_FILE                                                                           \
    { -1, 0 }

void lq_sound_file_clear(LqSoundFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqSoundFile, lq_sound_file_clear)

/* Whether the video gets the sequence's sounds. */
gboolean lq_video_mixes_sounds(const LqVideoSource *video, const LqVideoOptions *options);
/* The run's frozen sounds, from the first of these frames to the end of the last. */
gboolean lq_sound_file_mix(LqSoundFile *file, const LqRun *run, LqFrameRange frames,
                           GCancellable *cancellable, GError **error);
/* A moment of silence, for a trial. */
gboolean lq_sound_file_fill_silence(LqSoundFile *file, GError **error);
