/* Two runs, measured against each other frame by frame. Immutable once made, so any thread may read
 * one. */
#pragma once

#include "run.h"
#include "tolerance.h"

typedef struct {
    guint64 frame;
    char *trouble; /* why it could not be measured, or NULL */
    double values[LQ_METRIC_COUNT];
    LqImageMetrics image; /* of the PNGs */
    gboolean differs, passes;
} LqFramePair;

typedef struct {
    LqRun *reference, *candidate;
    LqTolerance tolerance;
    GArray *pairs; /* of LqFramePair: each frame that both runs asked for, in order */
    guint identical, failed, unmeasured; /* the unmeasured are among the failed */
    LQ_LIST_OF(LqMetric) measures;       /* those that apply to these runs */
    double worst[LQ_METRIC_COUNT];       /* over the pairs that were measured */
    GPtrArray *notes;                    /* of char *: how else the runs differ */
} LqComparison;

/* Fails if the candidate did not ask for a frame or a kind of file that the reference did. */
gboolean lq_run_check_covers(const LqRun *candidate, const LqRun *reference, GError **error);

/* Uses every processor. A NULL tolerance is the default one. Runs of different sizes, with no frame
 * in common, or without the files that a limit is on, are an error. */
LqComparison *lq_comparison_new(LqRun *reference, LqRun *candidate, const LqTolerance *tolerance,
                                GError **error);
void lq_comparison_free(LqComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqComparison, lq_comparison_free)

/* Of const LqFramePair *: at most `count` of those whose PNGs differ, with the failures first, and
 * then by RMSE. The caller releases the array. */
GPtrArray *lq_comparison_list_worst(const LqComparison *comparison, guint count);

/* "Largest error 3, RMSE 0.1 (68.1 dB), SSIM 0.9999", leaving out each NAN. The caller frees it. */
char *lq_comparison_describe(const LqComparison *comparison, const double values[LQ_METRIC_COUNT]);

void lq_comparison_write_json(const LqComparison *comparison, GString *out);
/* Near the start of every page. */
#define LQ_REPORT_SIGNATURE "<meta name='generator' content='Luseq'>"

/* A page that needs no other file, and runs no script. */
gboolean lq_comparison_write_html(const LqComparison *comparison, GString *out, GError **error);
