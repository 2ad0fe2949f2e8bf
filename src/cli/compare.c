/* luseq compare: how far one run's frames are from another's. */
#include "cli.h"
#include "comparison.h"

#define FAILURES_SHOWN 10

typedef struct {
    char *max_error, *max_rmse, *min_psnr, *min_ssim, *html;
    gboolean is_exact, is_json;
} Options;

static void clear_options(Options *options) {
    g_free(options->max_error);
    g_free(options->max_rmse);
    g_free(options->min_psnr);
    g_free(options->min_ssim);
    g_free(options->html);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

/* The defaults go together, so a user who states any limit is held to the stated ones alone. */
static gboolean read_tolerance(const Options *options, LqTolerance *tolerance, GError **error) {
    gboolean is_stated = options->is_exact || options->max_error || options->max_rmse ||
                         options->min_psnr || options->min_ssim;
    double psnr = 0;
    *tolerance = is_stated ? (LqTolerance){255, 255, -1} : lq_default_tolerance;
    if (!lq_cli_read_number("--max-error", options->max_error, &tolerance->max_error, error) ||
        !lq_cli_read_number("--max-rmse", options->max_rmse, &tolerance->max_rmse, error) ||
        !lq_cli_read_number("--min-psnr", options->min_psnr, &psnr, error) ||
        !lq_cli_read_number("--min-ssim", options->min_ssim, &tolerance->min_ssim, error))
        return FALSE;
    if (tolerance->max_error < 0 || tolerance->max_rmse < 0 || psnr < 0)
        return lq_fail(error, LQ_ERROR_INVALID, _("only --min-ssim can be negative"));
    if (fabs(tolerance->min_ssim) > 1)
        return lq_fail(error, LQ_ERROR_INVALID, _("--min-ssim must be from -1 to 1"));
    tolerance->max_rmse = fmin(tolerance->max_rmse, lq_rmse_from_psnr(psnr));
    if (options->is_exact)
        tolerance->max_error = 0;
    return TRUE;
}

static void print_metrics(const char *label, const LqMetrics *metrics) {
    lq_cli_print(_("%s: largest error %.4g, RMSE %.4f, PSNR %.1f dB, SSIM %.5f"), label,
                 metrics->max_error, metrics->rmse, lq_psnr_from_rmse(metrics->rmse), metrics->ssim);
}

static void print_failures(const LqComparison *comparison) {
    guint shown = 0;
    for (guint i = 0; i < comparison->pairs->len && shown < FAILURES_SHOWN; i++) {
        const LqFramePair *pair = &g_array_index(comparison->pairs, LqFramePair, i);
        g_autofree char *label = g_strdup_printf(_("Frame %" PRIu64), pair->frame);
        if (pair->trouble)
            lq_cli_print("%s: %s", label, pair->trouble);
        else if (!pair->passes)
            print_metrics(label, &pair->metrics);
        shown += !pair->passes;
    }
    if (shown < comparison->failed)
        lq_cli_print(_("and %u more"), comparison->failed - shown);
}

static void print_text(const LqComparison *comparison) {
    const LqTolerance *tolerance = &comparison->tolerance;
    guint count = comparison->pairs->len;
    for (guint i = 0; i < comparison->notes->len; i++)
        lq_cli_print(_("Note: %s"), (const char *)comparison->notes->pdata[i]);
    print_failures(comparison);
    if (comparison->identical + comparison->unmeasured < count) {
        print_metrics(_("Worst"), &comparison->worst);
        print_metrics(_("Allowed"), &(LqMetrics){.max_error = tolerance->max_error,
                                                 .rmse = tolerance->max_rmse,
                                                 .ssim = tolerance->min_ssim});
    }
    if (comparison->failed > 0)
        lq_cli_print(_("Outside tolerance: %u of %u frames fail."), comparison->failed, count);
    else
        lq_cli_print(_("Within tolerance: %u of %u frames are identical."), comparison->identical,
                     count);
}

static gboolean report(const LqComparison *comparison, const Options *options, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (options->is_json) {
        lq_comparison_write_json(comparison, text);
        lq_cli_write(text);
    } else {
        print_text(comparison);
    }
    return !options->html ||
           (lq_comparison_write_html(comparison, g_string_truncate(text, 0), error) &&
            g_file_set_contents(options->html, text->str, (gssize)text->len, error));
}

static int run(const LqCommand *command, int argc, char **argv) {
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"max-error", 0, 0, G_OPTION_ARG_STRING, &options.max_error,
         N_("The most that any channel of any pixel may be off by, of 255"), N_("LEVELS")},
        {"max-rmse", 0, 0, G_OPTION_ARG_STRING, &options.max_rmse,
         N_("The highest RMSE of any frame, of 255"), N_("LEVELS")},
        {"min-psnr", 0, 0, G_OPTION_ARG_STRING, &options.min_psnr, N_("The lowest PSNR of any frame"), "DB"},
        {"min-ssim", 0, 0, G_OPTION_ARG_STRING, &options.min_ssim, N_("The lowest SSIM of any frame"), "SSIM"},
        {"exact", 0, 0, G_OPTION_ARG_NONE, &options.is_exact, N_("Allow no difference"), NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options.is_json, N_("Print the result as JSON"), NULL},
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &options.html,
         N_("Write a report with plots, and the worst frames side by side"), N_("FILE")},
        {0},
    };
    const char *paths[2] = {0};
    g_autoptr(GError) error = NULL;
    LqTolerance tolerance;
    if (!lq_cli_parse(command, entries, argc, argv, 2, paths))
        return LQ_ERROR_INVALID;
    if (!read_tolerance(&options, &tolerance, &error))
        return lq_cli_refuse(command, "%s", error->message);

    g_autoptr(LqRun) reference = lq_run_open(paths[0], &error);
    g_autoptr(LqRun) candidate = reference ? lq_run_open(paths[1], &error) : NULL;
    g_autoptr(LqComparison) comparison =
        candidate ? lq_comparison_new(reference, candidate, &tolerance, &error) : NULL;
    if (!comparison || !report(comparison, &options, &error))
        return lq_cli_report_error(error);
    return comparison->failed > 0 ? LQ_ERROR_FAILED : LQ_EXIT_DONE;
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
