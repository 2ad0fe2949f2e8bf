#include "html-report.h"
#include "images/png-file.h"

#define WORST_SHOWN 5
#define ERRORS_SHOWN 20

static const char head[] =
    "<!DOCTYPE html>\n<meta charset='utf-8'>\n" LQ_REPORT_SIGNATURE "\n"
    "<meta name='viewport' content='width=device-width'>\n"
    "<meta http-equiv='Content-Security-Policy' "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    ":root{color-scheme:light dark;--dim:#6b7079;--line:#8884;--bad:#d03030;--good:#1f8a4c}\n"
    "@media(prefers-color-scheme:dark){:root{--dim:#a0a5ae;--bad:#ff7b72;--good:#5fd38d}}\n"
    "body{font:15px/1.5 system-ui,sans-serif;max-width:1280px;margin:32px auto;padding:0 24px}\n"
    "h1{margin:0;font-size:28px}h2{margin:36px 0 4px;font-size:20px}\n"
    "h3{margin:16px 0 4px;font-size:15px}p,ul{margin:4px 0}li,td{overflow-wrap:anywhere}\n"
    ".bad{color:var(--bad)}.good{color:var(--good)}.dim,th,figcaption{color:var(--dim)}\n"
    "table{border-collapse:collapse;margin:16px 0;font-variant-numeric:tabular-nums}\n"
    "th,td{text-align:left;font-weight:400;padding:3px 32px 3px 0}th{white-space:nowrap}\n"
    ".figures td{font-size:20px}h3 .dim{font-weight:400;margin-left:12px}\n"
    "svg{width:100%}text{fill:var(--dim);font-size:12px}.grid{stroke:var(--line)}\n"
    ".limit{stroke:var(--bad);stroke-dasharray:5 4}\n"
    ".under{fill:#4a86d8}.over{fill:var(--bad)}.gap{fill:#8886}\n"
    ".frame{display:grid;grid-template-columns:repeat(3,1fr);gap:4px 12px}\n"
    "figure{margin:0}figcaption{font-size:13px}.crop{image-rendering:pixelated}\n"
    "img{display:block;width:100%;"
    "background:repeating-conic-gradient(#bbb 0 25%,#eee 0 50%) 0 0/16px 16px}\n"
    ".ramp{height:10px}.ends{display:flex;justify-content:space-between;font-size:13px}\n"
    "</style>\n";

void lq_html_append(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

LqShortText lq_html_number(double number, int decimals) {
    LqShortText text;
    g_ascii_formatd(text.text, sizeof text.text, (char[]){'%', '.', (char)('0' + decimals), 'f', 0},
                    number);
    return text;
}

static void append_run(const char *role, const LqRun *run, GString *out) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    g_autofree char *path = g_filename_display_name(lq_run_get_path(run));
    lq_html_append(out, "<tr><th>%s<td>%s<td class='dim'>%ux%u · %s · %s\n", role, path,
                   manifest->settings.width, manifest->settings.height,
                   manifest->device.name ? manifest->device.name : _("shards"), manifest->created);
}

static void append_summary(const LqComparison *comparison, GString *out) {
    const char *title = comparison->failed > 0                             ? _("Outside tolerance")
                        : comparison->identical == comparison->pairs.count ? _("Identical")
                                                                           : _("Within tolerance");
    lq_html_append(out, "<title>%s · luseq compare</title>\n<h1 class='%s'>%s</h1>\n<p>", title,
                   comparison->failed ? "bad" : "good", title);
    lq_html_append(out, _("Frames: %u paired, %u identical, %u failed."), comparison->pairs.count,
                   comparison->identical, comparison->failed);
    g_string_append(out, "<table>\n");
    append_run(_("Reference"), comparison->reference, out);
    append_run(_("Candidate"), comparison->candidate, out);
    g_string_append(out, "</table>\n");
}

static void append_cell(LqMetric metric, const char *style, const char *sign, double value,
                        GString *out) {
    lq_html_append(out, "<td class='%s'>%s%s", style, sign, lq_metric_format(metric, value).text);
    if (metric == LQ_METRIC_RMSE && value > 0)
        lq_html_append(out, " <small>(%s %.1f dB)</small>", _("PSNR"), lq_psnr_from_rmse(value));
}

static void append_metrics(const LqComparison *comparison, GString *out) {
    const LqTolerance *tolerance = &comparison->tolerance;
    g_string_append(out, "<table><tr><th>");
    LQ_EACH (metric, comparison->metrics)
        lq_html_append(out, "<th>%s", _(lq_metric_get_info(*metric)->title));
    lq_html_append(out, "\n<tr class='figures'><th>%s", _("Worst frame"));
    LQ_EACH (metric, comparison->metrics) {
        double worst = comparison->worst[*metric];
        append_cell(*metric, lq_tolerance_allows(tolerance, *metric, worst) ? "" : "bad", "", worst,
                    out);
    }
    lq_html_append(out, "\n<tr class='dim'><th>%s", _("Tolerance"));
    LQ_EACH (metric, comparison->metrics) {
        double limit = tolerance->limits[*metric];
        if (tolerance->is_exact || isnan(limit))
            lq_html_append(out, "<td>%s", tolerance->is_exact ? _("exact") : _("any"));
        else
            append_cell(*metric, "", lq_metric_get_info(*metric)->identical_value > 0 ? "≥ " : "≤ ",
                        limit, out);
    }
    g_string_append(out, "</table>\n");
}

static void append_errors(const LqComparison *comparison, GString *out) {
    lq_html_append(out, "<h2>%s</h2><ul>\n", _("Frames that could not be measured"));
    guint shown = 0;
    LQ_EACH (pair, comparison->pairs) {
        if (!pair->error_message || shown == ERRORS_SHOWN)
            continue;
        g_string_append(out, "<li>");
        lq_html_append(out, _("Frame %" PRIu64 ": %s"), pair->frame, pair->error_message);
        shown++;
    }
    if (shown < comparison->unmeasured)
        lq_html_append(g_string_append(out, "<li>"), _("and %u more"),
                       comparison->unmeasured - shown);
    g_string_append(out, "</ul>\n");
}

static void append_notes(const LqComparison *comparison, GString *out) {
    lq_html_append(out, "<h2>%s</h2><ul>\n",
                   _("Other differences, from the reference to the candidate"));
    for (guint i = 0; i < comparison->notes->len; i++)
        lq_html_append(out, "<li>%s\n", (const char *)comparison->notes->pdata[i]);
    g_string_append(out, "</ul>\n");
}

/* Takes the image. */
static void append_figure(LqImage *image, const char *style, const char *caption, GString *out) {
    g_autoptr(GBytes) png = lq_png_encode(image);
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    lq_html_append(out,
                   "<figure><img class='%s' alt='%s' src='data:image/png;base64,%s'>"
                   "<figcaption>%s</figcaption></figure>\n",
                   style, caption, base64, caption);
    lq_image_unref(image);
}

static void append_legend(const LqImageMetrics *metrics, GString *out) {
    g_string_append(out,
                    "<div class='dim'><div class='ramp' style='background:linear-gradient(90deg");
    lq_report_append_heat_stops(out);
    lq_html_append(
        out, ")'></div><div class='ends'><span>0</span><span>%.3g</span><span>%.4g</span></div><p>",
        metrics->max_error / 4, metrics->max_error);
    lq_html_append(out, _("Pixels that differ: %" PRIu64 ". The largest error is at x %u, y %u."),
                   metrics->changed_pixels, metrics->worst_x, metrics->worst_y);
    g_string_append(out, "</div>");
}

static gboolean append_frame(const LqComparison *comparison, const LqFramePair *pair, GString *out,
                             GError **error) {
    const LqRun *first = comparison->reference, *second = comparison->candidate;
    const LqImageMetrics *metrics = &pair->image;
    g_autoptr(LqImage) a = lq_run_load_image(first, lq_run_find_frame(first, pair->frame), error);
    g_autoptr(LqImage) b =
        a ? lq_run_load_image(second, lq_run_find_frame(second, pair->frame), error) : NULL;
    if (!b)
        return FALSE;
    lq_html_append(out, "<h3 class='%s'>", pair->passes ? "" : "bad");
    lq_html_append(out, pair->passes ? _("Frame %" PRIu64) : _("Frame %" PRIu64 " fails"),
                   pair->frame);
    g_autofree char *figures = lq_comparison_describe(comparison, pair->values);
    lq_html_append(out, " <span class='dim'>%s</span></h3>\n<div class='frame'>", figures);
    append_figure(lq_report_downsample(a), "", _("Reference"), out);
    append_figure(lq_report_downsample(b), "", _("Candidate"), out);
    append_figure(lq_report_draw_heatmap(a, b, metrics->max_error), "", _("Difference"), out);
    append_figure(lq_report_crop(a, metrics->worst_x, metrics->worst_y), "crop",
                  _("Reference, around the largest error"), out);
    append_figure(lq_report_crop(b, metrics->worst_x, metrics->worst_y), "crop",
                  _("Candidate, around the largest error"), out);
    append_legend(metrics, out);
    g_string_append(out, "</div>\n");
    return TRUE;
}

gboolean lq_comparison_write_html(const LqComparison *comparison, GString *out, GError **error) {
    g_string_append(out, head);
    append_summary(comparison, out);
    if (comparison->unmeasured < comparison->pairs.count)
        append_metrics(comparison, out);
    if (comparison->unmeasured > 0)
        append_errors(comparison, out);
    if (comparison->notes->len > 0)
        append_notes(comparison, out);
    lq_html_append(out, "<h2>%s</h2><p class='dim'>%s\n", _("Frame by frame"),
                   _("The largest error and the RMSE are in 8-bit levels (0 to 255). A dashed line "
                     "is the tolerance."));
    lq_report_append_plots(comparison, out);

    g_autoptr(GPtrArray) worst = lq_comparison_list_worst(comparison, WORST_SHOWN);
    if (worst->len > 0)
        lq_html_append(out, "<h2>%s</h2>\n", _("The worst frames"));
    for (guint i = 0; i < worst->len; i++)
        if (!append_frame(comparison, worst->pdata[i], out, error))
            return FALSE;
    return TRUE;
}
