/* A render in a `luseq` child process, so that a GPU crash cannot lose unsaved work. Main thread
 * only. It emits "changed" whenever its status does. */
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
    char *run;   /* its folder; NULL until there is one */
    char *video; /* that was made of it, or NULL */
    guint64 done, total;
    double seconds_left; /* negative where unknown */
    gboolean is_drawing; /* the scene has loaded */
    char *message;       /* why it stopped, or NULL */
    gboolean forceable;  /* `luseq resume --force` would go on */
    GArray *frames;      /* of guint64: the numbers of the committed ones, in order */
} LqRenderJobStatus;

/* Takes over `arguments`, which follow `luseq render`. The job waits. */
LqRenderJob *lq_render_job_new(const char *title, GStrv arguments);
/* A job for an existing run. */
LqRenderJob *lq_render_job_open(const char *path, GError **error);

/* Borrowed. */
const LqRenderJobStatus *lq_render_job_get_status(LqRenderJob *self);
/* Whether it is freezing, waiting or running. */
gboolean lq_render_job_is_pending(LqRenderJob *self);
/* One line, such as "12 of 96 images, 0:40 left". The caller frees it. */
char *lq_render_job_describe(LqRenderJob *self);

/* For a job that waits. */
void lq_render_job_start(LqRenderJob *self);
/* Creates the run with copies of its inputs and draws nothing, so that later saves do not change
 * it. Starting the job then resumes that run. */
void lq_render_job_freeze(LqRenderJob *self);

/* For a job that is not pending: reads what other processes have added to its run. */
void lq_render_job_reread(LqRenderJob *self);

/* Committed frames stay. */
void lq_render_job_cancel(LqRenderJob *self);
/* Makes a job that was cancelled or failed wait again. */
void lq_render_job_requeue(LqRenderJob *self, gboolean force);
