/* What `luseq render --dry-run` says of a job, as text for people. Main thread only. */
#pragma once

#include <gio/gio.h>

typedef struct {
    gboolean is_warning;
    char *text;
} LqFinding;

typedef struct {
    gboolean ok;
    /* All NULL where the job was refused before they were known. */
    char *cameras, *size, *quality, *count, *first, *last, *disk, *memory, *device;
    GArray *findings; /* of LqFinding */
} LqPreflight;

void lq_preflight_free(LqPreflight *preflight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPreflight, lq_preflight_free)

/* A refusal with this one finding. */
LqPreflight *lq_preflight_new_refused(const char *text);

/* `arguments` follow `luseq render`. Cancelling ends the process. */
void lq_preflight_async(const char *const *arguments, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer data);
/* NULL only if it was cancelled. */
LqPreflight *lq_preflight_finish(GAsyncResult *result);
