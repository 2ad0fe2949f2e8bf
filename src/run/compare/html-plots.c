#include "html-report.h"

/* In the units of the view box. */
#define LEFT 70.0
#define WIDTH 1120.0
#define TOP 10.0
#define HEIGHT 100.0
/* More frames than this share bars, and a bar shows the worst of its frames. */
#define MAX_BARS 560
#define MAX_LABELS 12

/* Every plot rises with the difference, from 0 for identical frames. */
typedef struct {
    LqMetric metric;
    double limit; /* NAN for none */
} Plot;

static double get_height(const Plot *plot, const double *values) {
    return lq_metric_get_distance(plot->metric, values[plot->metric]);
}

static double find_y(double fraction) {
    return TOP + HEIGHT * (1 - fraction);
}

static void append_line(GString *out, const char *style, double fraction) {
    lq_html_append(out, "<path class='%s' d='M%d %sh%d'/>", style, (int)LEFT,
                   lq_html_number(find_y(fraction), 1).text, (int)WIDTH);
}

static void append_scale(GString *out, double top) {
    for (guint i = 0; i <= 2; i++) {
        append_line(out, "grid", i / 2.0);
        lq_html_append(out, "<text x='%d' y='%d' text-anchor='end'>%g</text>", (int)LEFT - 8,
                       (int)find_y(i / 2.0) + 4, top * i / 2);
    }
}

static void append_frame_labels(const LqComparison *comparison, GString *out) {
    guint count = comparison->pairs.count;
    guint step = (guint)lq_round_step_up(MAX((double)count / MAX_LABELS, 1));
    for (guint i = 0; i < count; i += step)
        lq_html_append(out, "<text x='%s' y='%d' text-anchor='middle'>%" PRIu64 "</text>",
                       lq_html_number(LEFT + WIDTH * (i + 0.5) / count, 1).text,
                       (int)(TOP + HEIGHT) + 18, comparison->pairs.items[i].frame);
}

/* A frame that could not be measured counts as the worst. */
static const LqFramePair *find_worst(const LqComparison *comparison, const Plot *plot, guint from,
                                     guint to) {
    const LqFramePair *worst = &comparison->pairs.items[from];
    for (guint i = from + 1; i < to && !worst->error_message; i++) {
        const LqFramePair *pair = &comparison->pairs.items[i];
        if (pair->error_message || get_height(plot, pair->values) > get_height(plot, worst->values))
            worst = pair;
    }
    return worst;
}

static void append_bar(const LqFramePair *pair, const Plot *plot, double top, double left,
                       double width, GString *out) {
    double value = get_height(plot, pair->values);
    double fraction = pair->error_message ? 1 : value > 0 ? CLAMP(value / top, 0.01, 1) : 0;
    const char *style = pair->error_message ? "gap" : value > plot->limit ? "over" : "under";
    g_autofree char *number = g_strdup_printf("%.4g", value);
    lq_html_append(out, "<rect class='%s' x='%s' y='%s' width='%s' height='%s'><title>", style,
                   lq_html_number(left, 2).text, lq_html_number(find_y(fraction), 2).text,
                   lq_html_number(width, 2).text, lq_html_number(HEIGHT * fraction, 2).text);
    lq_html_append(out, _("Frame %" PRIu64 ": %s"), pair->frame,
                   pair->error_message ? pair->error_message : number);
    g_string_append(out, "</title></rect>");
}

static void append_plot(const LqComparison *comparison, const Plot *plot, GString *out) {
    const LqMetricInfo *info = lq_metric_get_info(plot->metric);
    g_autofree char *title =
        g_strconcat(info->identical_value > 0 ? "1 − " : "", _(info->title), NULL);
    double highest = fmax(get_height(plot, comparison->worst), plot->limit);
    double top = isnormal(highest) ? lq_round_step_up(highest) : 1;
    guint64 count = comparison->pairs.count, bars = MIN(count, MAX_BARS);
    double pitch = WIDTH / (double)bars, width = MIN(pitch * 0.8, 40);
    lq_html_append(out, "<h3>%s</h3><svg viewBox='0 0 1200 134' role='img' aria-label='%s'>", title,
                   title);
    append_scale(out, top);
    append_frame_labels(comparison, out);
    for (guint64 i = 0; i < bars; i++)
        append_bar(find_worst(comparison, plot, (guint)(i * count / bars),
                              (guint)((i + 1) * count / bars)),
                   plot, top, LEFT + pitch * ((double)i + 0.5) - width / 2, width, out);
    if (!isnan(plot->limit))
        append_line(out, "limit", plot->limit / top);
    g_string_append(out, "</svg>\n");
}

void lq_report_append_plots(const LqComparison *comparison, GString *out) {
    LQ_EACH (metric, comparison->metrics) {
        double limit = lq_metric_get_distance(*metric, comparison->tolerance.limits[*metric]);
        append_plot(comparison, &(Plot){*metric, limit}, out);
    }
}
