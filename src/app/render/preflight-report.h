/* The result of `luseq render --dry-run`, as text for the render dialog. Main thread only. */
#pragma once

#include "eval/plan.h"

#include <gio/gio.h>

typedef enum {
    LQ_FACT_CAMERAS,
    LQ_FACT_SIZE,
    LQ_FACT_SAMPLES,
    LQ_FACT_IMAGES,
    LQ_FACT_FIRST,
    LQ_FACT_LAST,
    LQ_FACT_DISK,
    LQ_FACT_MEMORY,
    LQ_FACT_DEVICE,
    LQ_FACT_COUNT,
} LqPreflightFact;

typedef struct {
    gboolean ok;
    char *facts[LQ_FACT_COUNT]; /* all NULL if the job was refused */
    LqProblems *findings;       /* their messages are already in the editor's words */
} LqPreflightReport;

void lq_preflight_report_free(LqPreflightReport *preflight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPreflightReport, lq_preflight_report_free)

/* A refusal with this one finding. */
LqPreflightReport *lq_preflight_report_new_refused(const char *text);

/* `arguments` follow `luseq render`. Cancelling ends the process. */
void lq_preflight_async(const char *const *arguments, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer data);
/* The cameras get their labels from `plan`. */
LqPreflightReport *lq_preflight_finish(GAsyncResult *result, const LqPlan *plan);
