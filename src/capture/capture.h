/* Making a run from a job, and finishing one that was begun. Each function returns when the work
 * has stopped and its threads are gone. */
#pragma once

#include "preflight/job.h"

/* Every function must be set. They are called one at a time, though not all on one thread. */
typedef struct {
    LqProgressFunc loading;
    /* The run exists, and can be resumed from here on. */
    void (*started)(gpointer data, const char *run, const char *device, guint64 done,
                    guint64 total);
    /* Within a frame that takes many samples; `drawn` frames of this attempt come before it. */
    void (*sampled)(gpointer data, guint64 frame, guint64 drawn, guint done, guint total);
    /* `image` is the absolute path of the frame's PNG. */
    void (*committed)(gpointer data, guint64 frame, const char *image);
    gpointer data;
} LqCaptureObserver;

/* Owns its members. Start from {0}. */
typedef struct {
    char *run; /* NULL if none was made */
    LqRunState state;
    LqFailure *failure;  /* NULL unless it was cancelled or failed */
    guint64 done, total; /* of a shard, its own frames */
} LqCaptureResult;

void lq_capture_result_clear(LqCaptureResult *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqCaptureResult, lq_capture_result_clear)

/* Makes a new run in the job's folder. FALSE, with no outcome and nothing written, if the scene
 * turns out not to be drawable, which adds an error, or if that step is cancelled. */
gboolean lq_capture(LqJob *job, const LqCaptureObserver *observer, GCancellable *cancellable,
                    LqCaptureResult *outcome, LqProblems *problems);

/* The same for a job that only freezes: it makes the run with its inputs and no frames, and leaves
 * it Running, for lq_resume_finish to render whole or shard by shard. */
gboolean lq_capture_freeze(LqJob *job, GCancellable *cancellable, LqCaptureResult *outcome,
                           LqProblems *problems);

/* Borrows its texts. */
typedef struct {
    const char *run;
    guint shard;          /* or LQ_WHOLE_RUN, which merges any shards too */
    const char *device;   /* NULL is the one that the run was made on, if this machine has it */
    gboolean only_merges; /* missing frames are then a failure, and are not drawn */
} LqResumeRequest;

/* A run or a shard that has been taken over and verified, but not changed yet. Belongs to one
 * thread. */
typedef struct LqResume LqResume;

LqResume *lq_resume_new(const LqResumeRequest *request, GCancellable *cancellable, GError **error);
void lq_resume_free(LqResume *resume);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqResume, lq_resume_free)

/* As it was when it was taken over. Borrowed. */
const LqManifest *lq_resume_get_manifest(const LqResume *resume);
/* How the inputs, the build and the device differ from those of the run, a sentence each. */
LqTexts lq_resume_get_differences(const LqResume *resume);
/* Draws the frames that are missing or damaged. Any differences are accepted and recorded, so
 * look at them first. Returns as lq_capture does. */
gboolean lq_resume_finish(LqResume *resume, const LqCaptureObserver *observer,
                          GCancellable *cancellable, LqCaptureResult *outcome,
                          LqProblems *problems);
