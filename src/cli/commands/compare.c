/* luseq compare: measures the difference between the frames of two runs. */
#include "base/save-file.h"
#include "cli.h"
#include "compare/comparison.h"

#define FAILURES_SHOWN 10

typedef struct {
    const char *limits[LQ_METRIC_COUNT], *min_psnr, *html;
    gboolean is_exact, needs_all, is_json;
} CompareFlags;

static double read_limit(LqMetric metric, const char *text) {
    g_autofree char *flag = g_strconcat("--", lq_metric_get_info(metric)->limit_name, NULL);
    double limit = lq_cli_get_number(g_strdelimit(flag, "_", '-'), text, NAN);
    if (metric == LQ_METRIC_SSIM && fabs(limit) > 1)
        lq_cli_usage_error(_("%s must be from -1 to 1"), flag);
    if (metric != LQ_METRIC_SSIM && limit < 0)
        lq_cli_usage_error(_("%s cannot be negative"), flag);
    return limit;
}

static LqTolerance read_tolerance(const CompareFlags *options) {
    LqTolerance tolerance = {.is_exact = options->is_exact};
    for (LqMetric metric = 0; metric < LQ_METRIC_COUNT; metric++)
        tolerance.limits[metric] = read_limit(metric, options->limits[metric]);
    double *rmse = &tolerance.limits[LQ_METRIC_RMSE];
    *rmse = fmin(*rmse, lq_rmse_from_psnr(lq_cli_get_number("--min-psnr", options->min_psnr, NAN)));
    return tolerance;
}

/* The default limits only make sense together, so any explicit limit replaces them all. */
static gboolean has_explicit_limit(const CompareFlags *options) {
    for (LqMetric metric = 0; metric < LQ_METRIC_COUNT; metric++)
        if (options->limits[metric])
            return TRUE;
    return options->is_exact || options->min_psnr;
}

static void print_values(const LqComparison *comparison, const char *label, const double *values) {
    g_autofree char *text = lq_comparison_describe(comparison, values);
    lq_cli_print("%s: %s", label, text);
}

static void print_failures(const LqComparison *comparison) {
    guint shown = 0;
    LQ_EACH (pair, comparison->pairs) {
        if (pair->passes || shown == FAILURES_SHOWN)
            continue;
        g_autofree char *label = g_strdup_printf(_("Frame %" PRIu64), pair->frame);
        if (pair->error_message)
            lq_cli_print("%s: %s", label, pair->error_message);
        else
            print_values(comparison, label, pair->values);
        shown++;
    }
    if (shown < comparison->failed)
        lq_cli_print(_("and %u more"), comparison->failed - shown);
}

static void print_text(const LqComparison *comparison) {
    guint count = comparison->pairs.count;
    for (guint i = 0; i < comparison->notes->len; i++)
        lq_cli_print(_("Note: %s"), (const char *)comparison->notes->pdata[i]);
    print_failures(comparison);
    if (comparison->identical + comparison->unmeasured < count) {
        print_values(comparison, _("Worst"), comparison->worst);
        if (!comparison->tolerance.is_exact)
            print_values(comparison, _("Allowed"), comparison->tolerance.limits);
    }
    if (comparison->failed > 0)
        lq_cli_print(_("Outside tolerance: %u of %u frames fail."), comparison->failed, count);
    else
        lq_cli_print(_("Within tolerance: %u of %u frames are identical."), comparison->identical,
                     count);
}

static gboolean report(const LqComparison *comparison, const CompareFlags *options,
                       GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (options->is_json) {
        lq_comparison_write_json(comparison, text);
        lq_cli_write(text);
    } else {
        print_text(comparison);
    }
    return !options->html ||
           (lq_comparison_write_html(comparison, g_string_truncate(text, 0), error) &&
            lq_save_file(options->html, text->str, text->len, error));
}

static int compare(char **paths, const LqTolerance *tolerance, const CompareFlags *options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqRun) reference = lq_cli_open_run(paths[0]), candidate = lq_cli_open_run(paths[1]);
    if (options->needs_all && !lq_run_check_covers(candidate, reference, &error))
        return lq_cli_report_error(error);
    g_autoptr(LqComparison) comparison = lq_comparison_new(reference, candidate, tolerance, &error);
    if (!comparison || !report(comparison, options, &error))
        return lq_cli_report_error(error);
    return comparison->failed > 0 ? LQ_ERROR_FAILED : LQ_EXIT_OK;
}

static int run(char **argv) {
    CompareFlags options = {0};
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("max-error", &options.limits[LQ_METRIC_MAX_ERROR],
                       N_("The largest error allowed in any channel of any pixel, 0 to 255"),
                       N_("LEVELS")),
        LQ_TEXT_OPTION("max-rmse", &options.limits[LQ_METRIC_RMSE],
                       N_("The highest RMSE allowed in any frame, 0 to 255"), N_("LEVELS")),
        LQ_TEXT_OPTION("min-psnr", &options.min_psnr, N_("The lowest PSNR allowed in any frame"),
                       "DB"),
        LQ_TEXT_OPTION("min-ssim", &options.limits[LQ_METRIC_SSIM],
                       N_("The lowest SSIM allowed in any frame"), "SSIM"),
        LQ_TEXT_OPTION("max-linear-rmse", &options.limits[LQ_METRIC_LINEAR_RMSE],
                       N_("The highest RMSE of radiance, relative to its mean"), N_("FRACTION")),
        LQ_TEXT_OPTION(
            "max-bias", &options.limits[LQ_METRIC_BIAS],
            N_("The largest relative difference in radiance that noise does not explain"),
            N_("FRACTION")),
        LQ_TEXT_OPTION("max-mismatch", &options.limits[LQ_METRIC_MISMATCH],
                       N_("The largest fraction of a pass's pixels that may differ"),
                       N_("FRACTION")),
        LQ_SWITCH_OPTION("exact", &options.is_exact, N_("Allow no difference")),
        LQ_SWITCH_OPTION("all", &options.needs_all,
                         N_("Fail if the candidate lacks a frame or a pass of the reference")),
        LQ_SWITCH_OPTION("json", &options.is_json, N_("Print the result as JSON")),
        LQ_PATH_OPTION("html", &options.html,
                       N_("Write a report with plots, and the worst frames side by side"),
                       N_("FILE")),
        {0},
    };
    char **paths = lq_cli_parse(argv, entries, 2);
    LqTolerance tolerance = read_tolerance(&options);
    g_autoptr(GError) error = NULL;
    if (options.html && !lq_cli_check_replaceable(options.html, LQ_REPORT_SIGNATURE, &error))
        return lq_cli_report_error(error);
    return compare(paths, has_explicit_limit(&options) ? &tolerance : NULL, &options);
}

const LqCommand lq_command_compare = {
    "compare",
    N_("REFERENCE CANDIDATE"),
    N_("Measure the difference between two runs, and fail if it is outside tolerance"),
    N_("luseq compare golden/run-0001 renders/run-0007 --html report.html\n"
       "luseq compare golden/run-0001 renders/run-0007 --exact\n"
       "luseq compare golden/run-0001 renders/run-0007 --min-psnr 45 --json"),
    run,
};
