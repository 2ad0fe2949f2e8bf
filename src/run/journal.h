/* frames.jsonl: the record of each committed frame. Safe on any thread. */
#pragma once

#include "base/error.h"
#include "base/list.h"

#define LQ_MAX_JOURNAL_BYTES ((gsize)4 << 30)

typedef struct {
    const char *path; /* relative to the run, and within it */
    const char *sha256;
} LqFrameFile;

typedef struct {
    guint64 frame;
    const char *seconds;           /* "P/Q" */
    const char *camera;            /* the binding's id */
    LQ_LIST_OF(LqFrameFile) files; /* the PNG is the first */
    const char *line;              /* the whole record, as JSON */
} LqFrameRecord;

/* Owns its members. Start from {0}. */
typedef struct {
    GPtrArray *records;    /* of LqFrameRecord *: the last for each frame, in order of number */
    GArray *damaged_lines; /* of guint, counted from 1; a torn last line is not one of them */
} LqJournal;

/* A journal that does not exist is empty. */
gboolean lq_journal_load(LqJournal *journal, const char *path, GError **error);
void lq_journal_clear(LqJournal *journal);
