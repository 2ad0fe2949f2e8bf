/* One run, as a `luseq` child process makes it, so that a lost device cannot take unsaved work
 * with it. Main thread only. It emits "changed" whenever its status is another. */
#pragma once

#include "base/error.h"

#define LQ_TYPE_RENDER_JOB (lq_render_job_get_type())
G_DECLARE_FINAL_TYPE(LqRenderJob, lq_render_job, LQ, RENDER_JOB, GObject)

typedef enum {
    LQ_JOB_FREEZING, /* copying its inputs into the run, before it waits */
    LQ_JOB_WAITING,
    LQ_JOB_RUNNING,
    LQ_JOB_SHARDED, /* other processes render its shards */
    LQ_JOB_COMPLETE,
    LQ_JOB_CANCELLED,
    LQ_JOB_FAILED,
} LqRenderJobState;

typedef struct {
    char *title;
    LqRenderJobState state;
    char *run; /* its folder; NULL until there is one */
    guint64 done, total;
    double seconds_left; /* negative where unknown */
    gboolean is_drawing; /* the scene has loaded */
    char *message;       /* why it stopped, or NULL */
    gboolean forceable;  /* it would resume if told to ignore what differs */
    GArray *frames;      /* of guint64: the numbers of the committed ones, in order */
} LqRenderJobStatus;

/* `arguments` follow `luseq render`. The job waits. */
LqRenderJob *lq_render_job_new(const char *title, const char *const *arguments);
/* The run in that folder, as it stands. */
LqRenderJob *lq_render_job_open(const char *path, GError **error);

/* Borrowed. */
const LqRenderJobStatus *lq_render_job_get_status(LqRenderJob *self);
/* Whether it is freezing, waiting or running. */
gboolean lq_render_job_is_pending(LqRenderJob *self);
/* One line, such as "12 of 96 images, 40 s left". The caller frees it. */
char *lq_render_job_describe(LqRenderJob *self);

/* For a job that waits. */
void lq_render_job_start(LqRenderJob *self);
/* Makes the run and stops, so that later saves do not enter it. Starting then resumes it. */
void lq_render_job_freeze(LqRenderJob *self);

/* For a job that is not pending: takes in what other processes have done to its run. */
void lq_render_job_reread(LqRenderJob *self);

/* Committed frames stay. */
void lq_render_job_cancel(LqRenderJob *self);
/* Makes a job that was cancelled or failed wait again. */
void lq_render_job_requeue(LqRenderJob *self, gboolean force);
