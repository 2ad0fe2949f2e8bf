/* Compares two runs frame by frame. A comparison is immutable, so any thread may read it. */
#pragma once

#include "run.h"
#include "tolerance.h"

typedef struct {
    guint64 frame;
    char *error_message; /* why it could not be measured, or NULL */
    double values[LQ_METRIC_COUNT];
    LqImageMetrics image; /* of the PNGs */
    gboolean differs, passes;
} LqFramePair;

typedef struct {
    LqRun *reference, *candidate;
    LqTolerance tolerance;
    struct {
        LqFramePair *items;
        guint count;
    } pairs;                             /* each frame that both runs asked for, in order */
    guint identical, failed, unmeasured; /* the unmeasured are among the failed */
    LQ_LIST_OF(LqMetric) metrics;        /* those that apply to these runs */
    double worst[LQ_METRIC_COUNT];       /* over the pairs that were measured */
    GPtrArray *notes;                    /* of char *: how else the runs differ */
} LqComparison;

/* Fails if the candidate did not ask for a frame or a kind of file that the reference did. */
gboolean lq_run_check_covers(const LqRun *candidate, const LqRun *reference, GError **error);

/* Runs on the thread pool. A NULL tolerance means the default. It is an error if the runs differ in
 * size, share no frame, or lack the files that a limit applies to. */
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
/* Marks a file as a report, which `compare --html` may replace. */
#define LQ_REPORT_SIGNATURE "<meta name='generator' content='Luseq'>"

/* A self-contained page with no script. */
gboolean lq_comparison_write_html(const LqComparison *comparison, GString *out, GError **error);
