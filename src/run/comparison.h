/* Two runs, measured against each other frame by frame. Immutable once made, so any thread may read
 * one. */
#pragma once

#include "metrics.h"
#include "run.h"

/* Each holds for every frame. */
typedef struct {
    double max_error, max_rmse, min_ssim;
} LqTolerance;

/* docs/regression-testing.md has the measurements behind these. */
extern const LqTolerance lq_default_tolerance;

typedef struct {
    guint64 frame;
    char *trouble; /* why it could not be measured, or NULL */
    LqMetrics metrics;
    gboolean passes;
} LqFramePair;

typedef struct {
    LqRun *reference, *candidate;
    LqTolerance tolerance;
    GArray *pairs; /* of LqFramePair: each frame that both runs asked for, in order */
    guint identical, failed, unmeasured; /* the unmeasured are among the failed */
    LqMetrics worst;                     /* each member's, over the pairs that were measured */
    GPtrArray *notes;                    /* of char *: how else the runs differ */
} LqComparison;

/* Uses every processor. Runs of different sizes, or with no frame in common, are an error. */
LqComparison *lq_comparison_new(LqRun *reference, LqRun *candidate, const LqTolerance *tolerance,
                                GError **error);
void lq_comparison_free(LqComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqComparison, lq_comparison_free)

/* Of const LqFramePair *: at most `count` of those that differ, with the failures first, and then
 * by RMSE. The caller releases the array. */
GPtrArray *lq_comparison_list_worst(const LqComparison *comparison, guint count);

void lq_comparison_write_json(const LqComparison *comparison, GString *out);
/* A page that needs no other file, and runs no script. */
gboolean lq_comparison_write_html(const LqComparison *comparison, GString *out, GError **error);
