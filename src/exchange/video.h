/* Encodes a run's frames with the ffmpeg command; see docs/video.md. Every function is safe on any
 * thread, and borrows its arguments. Paths are absolute. */
#pragma once

#include "run.h"

/* Indexes lq_video_formats. */
typedef enum {
    LQ_VIDEO_MP4,
    LQ_VIDEO_WEBM,
    LQ_VIDEO_MOV,
    LQ_VIDEO_GIF,
    LQ_VIDEO_COUNT,
} LqVideoFormatId;

typedef struct {
    const char *name;  /* also the file extension, without the dot */
    const char *label; /* untranslated */
    gboolean has_sound, has_alpha, needs_even_size;
} LqVideoFormat;

extern const LqVideoFormat lq_video_formats[LQ_VIDEO_COUNT];

/* `text` is a format's name, or a file name with that extension. */
gboolean lq_video_format_find(const char *text, LqVideoFormatId *out, GError **error);

typedef enum { LQ_TIMECODE_NONE, LQ_TIMECODE_NON_DROP, LQ_TIMECODE_DROP } LqTimecodeStyle;

/* Start from {0}. */
typedef struct {
    LqVideoFormatId format;
    const char *sound; /* a file that starts at frame 0, in place of the run's sounds; or NULL */
    LqTimecodeStyle timecode;
    gboolean replace; /* a file that exists, instead of refusing */
} LqVideoOptions;

/* The frames to encode, which need not be rendered yet. */
typedef struct {
    const LqRenderSettings *settings;
    LqRatio rate;
    LqFrameRange frames;
    gboolean has_sounds;
} LqVideoSource;

/* Has ffmpeg encode one blank frame, and reports whatever would stop the real encode. `path` may be
 * NULL. Changes that the format forces, such as padding an odd size, are warnings. */
gboolean lq_video_preflight(const LqVideoSource *video, const char *path,
                            const LqVideoOptions *options, GCancellable *cancellable,
                            LqProblems *problems);

/* Called on the encoding thread. */
typedef void (*LqVideoProgressFunc)(gpointer data, guint64 done, guint64 total);

/* Encodes `frames`, which passed preflight and must all be committed. The file appears only when it
 * is complete. `progress` may be NULL. */
gboolean lq_video_encode(const LqRun *run, LqFrameRange frames, const char *path,
                         const LqVideoOptions *options, LqVideoProgressFunc progress, gpointer data,
                         GCancellable *cancellable, GError **error);
