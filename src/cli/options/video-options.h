/* The flags for a video, which `encode` shares with the commands that complete a run. */
#pragma once

#include "output/progress.h"
#include "video.h"

/* Start from {0}. */
typedef struct {
    const char *text; /* a format or a file; NULL for no video */

    gboolean has_timecode, drops_frames;
    /* lq_video_flags_read fills the rest. */
    const char *path; /* NULL for one in the run's folder */
    LqVideoOptions options;
} LqVideoFlags;

// clang-format off
#define LQ_VIDEO_OPTION(flags) \
    LQ_PATH_OPTION("video", &(flags)->text, \
        N_("Also encode a video: this file, or video.mp4, .webm, .mov or .gif in the run"), \
        N_("FORMAT|FILE"))
#define LQ_VIDEO_DETAIL_OPTIONS(flags) \
    LQ_PATH_OPTION("sound", &(flags)->options.sound, \
        N_("An audio file from frame 0, in place of the sequence's sounds"), N_("FILE")), \
    LQ_SWITCH_OPTION("timecode", &(flags)->has_timecode, \
        N_("Burn the timecode into the video")), \
    LQ_SWITCH_OPTION("drop-frame", &(flags)->drops_frames, \
        N_("Burn in drop-frame timecode, at 29.97 or 59.94"))
// clang-format on

void lq_video_flags_read(LqVideoFlags *flags);
/* Appends the same flags for another process, which may start in any folder. */
void lq_video_flags_append(const LqVideoFlags *flags, GStrvBuilder *list);

/* The video's part of preflight. */
gboolean lq_video_flags_check(const LqVideoFlags *flags, const LqVideoSource *source,
                              LqProblems *problems);

/* Each returns the exit status. */
int lq_video_flags_encode(const LqVideoFlags *flags, const LqRun *run, LqFrameRange frames,
                          LqCliProgress *progress);
/* In place of lq_progress_end: first encodes a complete run, if that is wanted. */
int lq_video_flags_finish(const LqVideoFlags *flags, LqCliProgress *progress);
