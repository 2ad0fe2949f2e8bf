/* frames.jsonl: the record of each committed frame. Safe on any thread. */
#pragma once

#include "shards.h"

#define LQ_MAX_JOURNAL_BYTES ((gsize)4 << 30)

typedef struct {
    const char *path; /* relative to the run, and within it */
    const char *sha256;
} LqFrameFile;

extern const LqForm lq_form_frame_file;

typedef struct {
    guint64 frame;
    const char *seconds;           /* "P/Q" */
    const char *camera;            /* the binding's id */
    LQ_LIST_OF(LqFrameFile) files; /* the PNG is the first */
    const char *line;              /* the whole record, as JSON */
    guint shard;                   /* whose journal it is in, or LQ_WHOLE_RUN */
    const char *view, *scene;      /* hashes of the camera's state and of the World's */
    gboolean is_mix;               /* its PNG has a fade, a dissolve or a title */
    gboolean is_altered;           /* the line fails its own digest, or has none */
} LqFrameRecord;

typedef struct {
    guint shard;  /* whose journal it is in, or LQ_WHOLE_RUN */
    guint number; /* from 1 */
} LqDamagedLine;

/* Owns its members. Start from {0}. */
typedef struct {
    GPtrArray *records;    /* of LqFrameRecord *: the last for each frame, in order of number */
    GArray *damaged_lines; /* of LqDamagedLine; a torn last line is not one of them */
} LqJournal;

/* Loads the journal of the folder `run`, then those of its shards. A missing one counts as
 * empty. */
gboolean lq_journal_load(LqJournal *journal, const char *run, guint shards, GError **error);
void lq_journal_clear(LqJournal *journal);
