/* run.json: a run's resolved job and how it ended. docs/runs.md describes each member. A manifest
 * is immutable and reference-counted, so any thread may read one. To change it, copy the struct and
 * pass the copy to lq_manifest_new. */
#pragma once

#include "record/json-schema.h"
#include "settings/render-settings.h"
#include "time/frame-time.h"

#define LQ_RUN_VERSION 1
#define LQ_MAX_RUN_FRAMES 1000000
#define LQ_MAX_SHARDS 1000

extern const LqFileFormat lq_run_format;

typedef enum { LQ_RUN_RUNNING, LQ_RUN_COMPLETE, LQ_RUN_CANCELLED, LQ_RUN_FAILED } LqRunState;

typedef enum {
    LQ_CAUSE_OTHER,
    LQ_CAUSE_CANCELLED,
    LQ_CAUSE_DISK_FULL,
    LQ_CAUSE_UNWRITABLE,
    LQ_CAUSE_DEVICE,
    LQ_CAUSE_INPUT,
} LqFailureCause;

/* The first thing that stopped a run. */
typedef struct {
    LqFailureCause cause;
    guint64 frame; /* the first frame that was not committed */
    const char *message;
    const char *advice; /* what to do next */
} LqFailure;

/* The sequence, or the World. */
typedef struct {
    const char *id;     /* NULL for a glTF */
    const char *source; /* the `source` of one of the inputs */
    const char *sha256;
} LqRunDocument;

typedef struct {
    const char *path;   /* of the frozen copy, relative to the run */
    const char *source; /* the absolute path that it was read from */
    const char *sha256;
    guint64 bytes;
} LqRunInput;

/* One of the faces that a title is drawn with. */
typedef struct {
    const char *title, *family;
    const char *source; /* that of one of the inputs */
} LqRunFont;

typedef LQ_LIST_OF(LqRunFont) LqRunFonts;

typedef struct {
    const char *version, *compiler;
    const char *sha256; /* of the program */
} LqRunBuild;

/* All NULL in a run that is only frozen, and in a run of shards until they are merged. */
typedef struct {
    const char *name, *driver, *api;
    const char
        *cpu; /* the processor's instruction sets, if it renders images or passes; else NULL */
} LqRunDevice;

typedef struct {
    const char *time;
    guint64 kept;        /* frames that were intact */
    LqTexts differences; /* that --force overrode */
} LqRunResume;

/* Sentences that tell a reader of the run what its numbers and pixels mean. */
typedef struct {
    const char *axes, *pixels, *encoding, *lighting, *history, *seed;
} LqRunConventions;

/* The same for a folder of OpenEXR files. */
typedef struct {
    const char *name;
    LqTexts channels;
    const char *meaning;
} LqRunLayer;

typedef struct {
    LqRunState state;
    const LqFailure *failure; /* NULL unless it was cancelled or failed */
    const char *created;      /* ISO 8601, in UTC */
    LqRunDocument sequence, world;
    LqClock clock;
    LqFrameRange frames;
    LQ_LIST_OF(LqFrameRange)
    committed;          /* as of the last change of state; the journal is authoritative */
    guint shards;       /* 0 unless it was made for shards */
    const char *preset; /* or NULL */
    LqRenderSettings settings;
    const char *digest; /* as read; writing recomputes it */
    LqRunConventions conventions;
    LQ_LIST_OF(LqRunLayer) layers;
    const char *objects; /* what each id stands for, as a JSON array; NULL with no ids */
    gboolean studio_light;
    LqTexts warnings;
    LqRunBuild build;
    LqRunDevice device;
    LQ_LIST_OF(LqRunResume) resumes;
    LqTexts cameras, bindings, tracks;
    LqTexts sounds; /* the ids of those that are heard */
    LqRunFonts fonts;
    const char *provenance; /* that of the sequence, as a JSON array */
    LQ_LIST_OF(LqRunInput) inputs;
} LqManifest;

extern const LqForm lq_form_clock, lq_form_frame_range, lq_form_run_build, lq_form_run_device,
    lq_form_failure;

LqManifest *lq_manifest_new(const LqManifest *draft);
LqManifest *lq_manifest_ref(const LqManifest *manifest);
void lq_manifest_unref(LqManifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqManifest, lq_manifest_unref)

/* Reads run.json in the folder `run`. Its ranges, settings and paths have been checked. */
LqManifest *lq_manifest_load(const char *run, GError **error);
GBytes *lq_manifest_serialize(const LqManifest *manifest);

/* As run.json has it, such as "Complete". */
const char *lq_run_state_get_name(LqRunState state);
