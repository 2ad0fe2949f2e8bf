/* A render that has passed preflight: everything is resolved, and nothing is written yet. A job
 * belongs to one thread. */
#pragma once

#include "input-recorder.h"
#include "media.h"
#include "passes/pass-renderer.h"
#include "project.h"
#include "renderer.h"

/* Borrows all that it points at. Paths are absolute. */
typedef struct {
    const char *sequence;
    const char *world;          /* NULL is the sequence's own */
    const LqRatio *rate;        /* NULL is the sequence's own */
    const LqFrameRange *frames; /* NULL is all of them */
    const char *preset;         /* where the settings started from, for the record; or NULL */
    LqRenderSettings settings;
    /* Optional: fills in `settings` once the sequence, with its outputs, has been read. It gets
     * NULL if that failed, and may add errors. */
    void (*choose_settings)(const LqSequence *sequence, LqRenderSettings *settings, gpointer data,
                            LqProblems *problems);
    gpointer data;
    const char *device;    /* as lq_device_open takes it */
    const char *out;       /* the folder that is to hold the run; NULL leaves the disk unchecked */
    guint shards;          /* 0, unless `luseq shard` commands are to render it */
    gboolean only_freezes; /* other processes will render it, so no device is opened here */
    /* For resuming, and read only by lq_job_new: the run's inputs, the device to use, and the run's
     * fonts. */
    LqSource *frozen;
    LqDevice *open_device;
    LqRunFonts fonts;
} LqJobRequest;

typedef struct {
    guint frames_in_flight; /* rendered, and not yet committed */
    guint64 memory;         /* bytes, for the renderer and those frames */
    guint64 disk;           /* bytes, for the whole run */
    guint64 disk_free;      /* LQ_UNKNOWN_BYTES with no folder to ask about */
} LqResourceEstimate;

#define LQ_UNKNOWN_BYTES G_MAXUINT64

typedef struct {
    LqJobRequest request; /* with samples and shards resolved; what it points at outlives the job */
    LqProject project;
    LqMedia *media;       /* has all that the titles need */
    LqDevice *device;     /* NULL if the job only freezes */
    LqRunDevice identity; /* of that device; else all NULL */
    LqClock clock;
    LqFrameRange frames;
    LqPassRequest pass_request;
    LqResourceEstimate resources;
    LqInputRecorder *recorder; /* NULL for a resumed run, or once the inputs are dropped */
    GPtrArray *warnings;       /* of char * */
} LqJob;

/* Preflight: reports every problem that can be found without rendering. NULL if it added an error,
 * or was cancelled. */
LqJob *lq_job_new(const LqJobRequest *request, GCancellable *cancellable, LqProblems *problems);

void lq_job_free(LqJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqJob, lq_job_free)

/* Frees the files that it has read, once they are in a run and a renderer has loaded the scene. */
void lq_job_drop_inputs(LqJob *job);

/* Too little memory, or a folder that cannot be written, is an error. Too little disk is only a
 * warning, since both the estimate and the free space can be off. */
LqResourceEstimate lq_job_check_resources(const LqJob *job, guint64 device_bytes,
                                          LqProblems *problems);
/* The part of preflight that sweeps the camera over `frames`, as the clearance settings ask. */
void lq_preflight_check_clearance(const LqProject *project, const LqRenderSettings *settings,
                                  LqClock clock, LqFrameRange frames, GCancellable *cancellable,
                                  LqProblems *problems);

/* The ids, borrowed, of the cameras that its frames are seen through, in order of first use. The
 * caller releases the array. */
GPtrArray *lq_job_list_cameras(const LqJob *job);
/* The run's first manifest. `contents` gains the borrowed GBytes of each of its inputs. */
LqManifest *lq_job_make_manifest(const LqJob *job, GPtrArray *contents);

/* The present time as a manifest has it. The caller frees it. */
char *lq_format_now(void);
