/* Renders a job into a new run, or finishes an existing run. Each function blocks until the work
 * has stopped. */
#pragma once

#include "preflight/job.h"

/* Every function must be set. They are called one at a time, though not all on one thread. */
typedef struct {
    LqProgressFunc loading;
    /* The run exists, and can be resumed from here on. */
    void (*started)(gpointer data, const char *run, const char *device, guint64 done,
                    guint64 total);
    /* Progress within a frame of many samples. This attempt has already rendered `rendered`
     * frames. */
    void (*sampled)(gpointer data, guint64 frame, guint64 rendered, guint done, guint total);
    /* `image` is the absolute path of the frame's PNG. */
    void (*committed)(gpointer data, guint64 frame, const char *image);
    gpointer data;
} LqCaptureObserver;

/* Owns its members. Start from {0}. If the exit hooks run during a render, they end the run as
 * cancelled and fill this in, for an older hook to report. */
typedef struct {
    char *run; /* NULL if none was made */
    LqRunState state;
    LqFailure *failure;  /* NULL unless it was cancelled or failed */
    guint64 done, total; /* of a shard, its own frames */
} LqCaptureResult;

void lq_capture_result_clear(LqCaptureResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqCaptureResult, lq_capture_result_clear)

/* Renders the job into a new run in its folder. FALSE, with no result and nothing written, if
 * loading the scene adds an error or is cancelled. */
gboolean lq_capture(LqJob *job, const LqCaptureObserver *observer, GCancellable *cancellable,
                    LqCaptureResult *result, LqProblems *problems);

/* The same for a job that only freezes: it makes the run with its inputs and no frames, and leaves
 * it Running, for lq_resume_finish to render whole or shard by shard. */
gboolean lq_capture_freeze(LqJob *job, GCancellable *cancellable, LqCaptureResult *result,
                           LqProblems *problems);

/* Borrows its texts. */
typedef struct {
    const char *run;
    guint shard;          /* or LQ_WHOLE_RUN, which merges any shards too */
    const char *device;   /* NULL is the one that the run was made on, if this machine has it */
    gboolean only_merges; /* missing frames are then a failure, and are not drawn */
} LqResumeRequest;

/* A run or a shard that is locked and verified, but not changed yet. Belongs to one thread. */
typedef struct LqResume LqResume;

LqResume *lq_resume_new(const LqResumeRequest *request, GCancellable *cancellable, GError **error);
void lq_resume_free(LqResume *resume);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqResume, lq_resume_free)

/* The manifest as it was when the run was locked. Borrowed. */
const LqManifest *lq_resume_get_manifest(const LqResume *resume);
/* How the inputs, the build and the device differ from those of the run, a sentence each. */
LqTexts lq_resume_get_differences(const LqResume *resume);
/* Renders the frames that are missing or damaged. It accepts and records any differences, so check
 * them first. Returns as lq_capture does. */
gboolean lq_resume_finish(LqResume *resume, const LqCaptureObserver *observer,
                          GCancellable *cancellable, LqCaptureResult *result, LqProblems *problems);
