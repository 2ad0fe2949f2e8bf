/* The result of `luseq render --dry-run`, as text for the render dialog. Main thread only. */
#pragma once

#include <gio/gio.h>

typedef struct {
    gboolean is_warning;
    char *text;
} LqPreflightFinding;

typedef struct {
    gboolean ok;
    /* All NULL where the job was refused before they were known. */
    char *cameras, *size, *quality, *count, *first, *last, *disk, *memory, *device;
    GArray *findings; /* of LqPreflightFinding */
} LqPreflightReport;

void lq_preflight_report_free(LqPreflightReport *preflight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPreflightReport, lq_preflight_report_free)

/* A refusal with this one finding. */
LqPreflightReport *lq_preflight_report_new_refused(const char *text);

/* `arguments` follow `luseq render`. Cancelling ends the process. */
void lq_preflight_async(const char *const *arguments, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer data);
/* NULL only if it was cancelled. */
LqPreflightReport *lq_preflight_finish(GAsyncResult *result);
