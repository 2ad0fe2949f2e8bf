/* Checks a run's files and journal against their recorded hashes. Safe on any thread. */
#pragma once

#include "run.h"

typedef enum {
    LQ_FAULT_INPUT,       /* a frozen input is missing or changed */
    LQ_FAULT_FRAME,       /* a committed frame's file is missing or changed */
    LQ_FAULT_RECORD,      /* a line of the journal is unreadable, altered, or does not belong */
    LQ_FAULT_UNCOMMITTED, /* an image that has no line in the journal */
} LqFaultKind;

typedef struct {
    LqFaultKind kind;
    char *path; /* relative to the run */
    char *message;
} LqFault;

/* Owns its arrays. Start from {0}. */
typedef struct {
    GArray *faults;  /* of LqFault */
    GPtrArray *good; /* of LqFrameRecord *, borrowed from the run: those whose files are intact */
    GArray *pending; /* of LqFrameRange: the frames that were asked for, and are not good */
} LqVerification;

/* Whether the line passes its digest and belongs to this run. Reads no file. */
gboolean lq_run_check_line(const LqRun *run, const LqFrameRecord *record, GError **error);

/* Hashes every input and every file of every frame. FALSE only if it was cancelled. */
gboolean lq_run_verify(const LqRun *run, LqVerification *verification, GCancellable *cancellable,
                       GError **error);
/* The same for the frames and the journal of one shard, or of LQ_WHOLE_RUN. */
gboolean lq_run_verify_shard(const LqRun *run, guint shard, LqVerification *verification,
                             GCancellable *cancellable, GError **error);
void lq_verification_clear(LqVerification *verification);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqVerification, lq_verification_clear)

/* Every frame is good, and nothing is at fault. */
gboolean lq_verification_is_intact(const LqVerification *verification);
/* A stable word for scripts. */
const char *lq_fault_kind_get_name(LqFaultKind kind);
