/* Reports a render's progress as a bar, plain lines or JSON events, and then its result. */
#pragma once

#include "capture.h"

typedef enum {
    LQ_PROGRESS_AUTO,
    LQ_PROGRESS_BAR,
    LQ_PROGRESS_LINES,
    LQ_PROGRESS_JSON,
    LQ_PROGRESS_NONE,
} LqProgressStyle;

/* Start with lq_progress_init. There is one at a time, and a signal reports from it. */
typedef struct {
    LqCaptureObserver observer;
    LqProgressStyle style;
    guint shard; /* LQ_WHOLE_RUN, until the command says otherwise */
    guint64 kept, done, total;
    double position;           /* frames done by this process, including a partly sampled one */
    double timed_from;         /* the first position above 0 */
    gint64 timed_at, shown_at; /* monotonic microseconds */
    gboolean has_open_line;
    guint problems_shown;
    LqCaptureResult result; /* for the render to fill in */
} LqCliProgress;

/* The option whose value lq_progress_init takes. */
#define LQ_PROGRESS_OPTION(text)                                                                   \
    LQ_TEXT_OPTION("progress", text,                                                               \
                   N_("How to show progress; json prints one event per line on standard output"),  \
                   "auto|bar|lines|json|none")

/* `style` may be NULL. */
void lq_progress_init(LqCliProgress *progress, const char *style);
void lq_progress_clear(LqCliProgress *progress);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqCliProgress, lq_progress_clear)

/* "40 of 96 frames, 0:01:12 left". The caller frees it. */
char *lq_progress_describe(guint64 done, guint64 total, double seconds_left);

/* Prints the problems that it has not printed yet. */
void lq_progress_show_problems(LqCliProgress *progress, const LqProblems *problems);

/* An LqVideoProgressFunc, whose `data` is the LqCliProgress. */
void lq_progress_show_encoding(gpointer data, guint64 done, guint64 total);
/* The video is at `path`, unless there is an error. Returns the exit status that follows. */
int lq_progress_show_video(LqCliProgress *progress, const char *path, const GError *error);

/* One of these ends the report, and returns the exit status. */
int lq_progress_refuse(LqCliProgress *progress, const LqProblems *problems, gboolean is_forceable);
int lq_progress_fail(LqCliProgress *progress, const GError *error);
int lq_progress_end(LqCliProgress *progress);
