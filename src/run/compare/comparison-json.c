#include "comparison.h"

static void write_values(const LqComparison *comparison, const double *values,
                         LqJsonWriter *writer) {
    LQ_EACH (metric, comparison->metrics)
        lq_json_put_number(writer, lq_metric_get_info(*metric)->name, values[*metric]);
    lq_json_put_number(writer, "psnr", lq_psnr_from_rmse(values[LQ_METRIC_RMSE]));
}

static void write_pair(const LqComparison *comparison, const LqFramePair *pair,
                       LqJsonWriter *writer) {
    lq_json_begin_object(writer, NULL, LQ_JSON_INLINE);
    lq_json_put_whole(writer, "frame", pair->frame);
    lq_json_put_flag(writer, "ok", pair->passes);
    if (pair->error_message) {
        lq_json_put_text(writer, "trouble", pair->error_message);
    } else {
        write_values(comparison, pair->values, writer);
        lq_json_put_whole(writer, "changed_pixels", pair->image.changed_pixels);
    }
    if (pair->image.changed_pixels > 0)
        lq_json_put_numbers(writer, "worst_pixel",
                            (double[]){pair->image.worst_x, pair->image.worst_y}, 2);
    lq_json_end_object(writer);
}

static void write_summary(const LqComparison *comparison, LqJsonWriter *writer) {
    const LqTolerance *tolerance = &comparison->tolerance;
    lq_json_begin_object(writer, "tolerance", LQ_JSON_INLINE);
    lq_json_put_flag(writer, "exact", tolerance->is_exact);
    LQ_EACH (metric, comparison->metrics)
        lq_json_put_number(writer, lq_metric_get_info(*metric)->limit_name,
                           tolerance->limits[*metric]);
    lq_json_end_object(writer);
    lq_json_put_whole(writer, "paired", comparison->pairs.count);
    lq_json_put_whole(writer, "identical", comparison->identical);
    lq_json_put_whole(writer, "failed", comparison->failed);
    lq_json_put_whole(writer, "unmeasured", comparison->unmeasured);
    lq_json_begin_object(writer, "worst", LQ_JSON_INLINE);
    if (comparison->unmeasured < comparison->pairs.count)
        write_values(comparison, comparison->worst, writer);
    lq_json_end_object(writer);
}

void lq_comparison_write_json(const LqComparison *comparison, GString *out) {
    LqJsonWriter writer = {.out = out};
    lq_json_begin_object(&writer, NULL, LQ_JSON_BLOCK);
    lq_json_put_text(&writer, "format", "luseq.comparison");
    lq_json_put_whole(&writer, "version", 1);
    lq_json_put_flag(&writer, "ok", comparison->failed == 0);
    lq_json_put_text(&writer, "reference", lq_run_get_path(comparison->reference));
    lq_json_put_text(&writer, "candidate", lq_run_get_path(comparison->candidate));
    write_summary(comparison, &writer);
    lq_json_begin_array(&writer, "notes", LQ_JSON_BLOCK);
    for (guint i = 0; i < comparison->notes->len; i++)
        lq_json_put_text(&writer, NULL, comparison->notes->pdata[i]);
    lq_json_end_array(&writer);
    lq_json_begin_array(&writer, "frames", LQ_JSON_BLOCK);
    LQ_EACH (pair, comparison->pairs)
        write_pair(comparison, pair, &writer);
    lq_json_end_array(&writer);
    lq_json_end_object(&writer);
}
