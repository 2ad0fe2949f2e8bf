/* Making a run from a job, and finishing one that was begun. Each function returns when the work
 * has stopped and its threads are gone. */
#pragma once

#include "job.h"

/* Every function must be set. They are called one at a time, though not all on one thread. */
typedef struct {
    LqProgressFunc loading;
    /* The run exists, and can be resumed from here on. */
    void (*started)(gpointer data, const char *run, const LqDeviceInfo *device, guint64 done,
                    guint64 total);
    /* `image` is the absolute path of the frame's PNG. */
    void (*committed)(gpointer data, guint64 frame, const char *image);
    gpointer data;
} LqObserver;

/* Owns its members. Start from {0}. */
typedef struct {
    char *run; /* NULL if none was made */
    LqRunState state;
    LqFailure *failure; /* NULL if it is complete */
    guint64 done, total;
} LqOutcome;

void lq_outcome_clear(LqOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqOutcome, lq_outcome_clear)

/* Makes a new run in the job's folder. FALSE, with no outcome and nothing written, if the scene
 * turns out not to be drawable, which adds an error, or if that step is cancelled. */
gboolean lq_capture(LqJob *job, const LqObserver *observer, GCancellable *cancellable,
                    LqOutcome *outcome, LqProblems *problems);

/* A run that has been taken over and verified, but not changed yet. Belongs to one thread. */
typedef struct LqResume LqResume;

/* A NULL `device` is the one that the run was made on, if this machine has it. */
LqResume *lq_resume_new(const char *path, const char *device, GCancellable *cancellable,
                        GError **error);
void lq_resume_free(LqResume *resume);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqResume, lq_resume_free)

/* How the inputs, the build and the device differ from those of the run, a sentence each. */
LqTexts lq_resume_get_differences(const LqResume *resume);
/* Draws the frames that are missing or damaged. Any differences are accepted and recorded, so
 * look at them first. Returns as lq_capture does. */
gboolean lq_resume_finish(LqResume *resume, const LqObserver *observer, GCancellable *cancellable,
                          LqOutcome *outcome, LqProblems *problems);
