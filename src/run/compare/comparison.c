#include "comparison.h"

#include "frame-ranges.h"
#include "manifest-diff.h"
#include "threads/thread-pool.h"
#include "verify.h"

/* Each thread holds two decoded layers and the files that they came from. */
#define MAX_MEMORY_BYTES ((guint64)2 << 30)
#define BYTES_PER_PIXEL 64

static const LqFrameRecord *find_record(const LqRun *run, guint64 frame, GError **error) {
    const LqFrameRecord *record = lq_run_find_frame(run, frame);
    if (record && lq_run_check_line(run, record, error))
        return record;
    if (record)
        g_prefix_error(error, "%s: ", lq_run_get_path(run));
    else
        lq_fail(error, LQ_ERROR_FAILED, _("%s has not rendered it"), lq_run_get_path(run));
    return NULL;
}

/* One frame's journal records, in the reference and in the candidate. */
typedef struct {
    const LqRun *runs[2];
    const LqFrameRecord *records[2];
} RecordPair;

/* Files with equal hashes need no decoding, but each must still match its hash. */
static gboolean check_both_files(const RecordPair *both, const LqFrameFile *file, GError **error) {
    g_autoptr(GBytes) a = lq_run_read_file(both->runs[0], file, error);
    g_autoptr(GBytes) b = a ? lq_run_read_file(both->runs[1], file, error) : NULL;
    return b != NULL;
}

static gboolean have_same_hash(const LqFrameFile *a, const LqFrameFile *b) {
    return a && b && g_str_equal(a->path, b->path) && g_str_equal(a->sha256, b->sha256);
}

static gboolean measure_images(const RecordPair *both, LqFramePair *pair, GError **error) {
    if (have_same_hash(both->records[0]->files.items, both->records[1]->files.items))
        return check_both_files(both, both->records[0]->files.items, error);
    g_autoptr(LqImage) a = lq_run_load_image(both->runs[0], both->records[0], error);
    g_autoptr(LqImage) b = a ? lq_run_load_image(both->runs[1], both->records[1], error) : NULL;
    if (!b)
        return FALSE;
    pair->image = lq_image_compare(a, b);
    pair->differs |= pair->image.changed_pixels > 0;
    pair->values[LQ_METRIC_MAX_ERROR] = pair->image.max_error;
    pair->values[LQ_METRIC_RMSE] = pair->image.rmse;
    pair->values[LQ_METRIC_SSIM] = pair->image.ssim;
    return TRUE;
}

static gboolean measure_layers(const RecordPair *both, LqLayerKind kind, LqFramePair *pair,
                               GError **error) {
    const LqFrameFile *file = lq_frame_record_find_layer(both->records[0], kind);
    if (have_same_hash(file, lq_frame_record_find_layer(both->records[1], kind)))
        return check_both_files(both, file, error);
    g_autoptr(LqLayer) a = lq_run_load_layer(both->runs[0], both->records[0], kind, error);
    g_autoptr(LqLayer) b =
        a ? lq_run_load_layer(both->runs[1], both->records[1], kind, error) : NULL;
    if (!b)
        return FALSE;
    gsize samples = (gsize)a->width * a->height * lq_layer_get_info(kind)->channel_count;
    pair->differs |= memcmp(a->ids, b->ids, samples * sizeof(guint32)) != 0;
    if (kind == LQ_LAYER_LINEAR) {
        LqRadianceMetrics radiance = lq_radiance_measure(a, b);
        pair->values[LQ_METRIC_LINEAR_RMSE] = radiance.rmse;
        pair->values[LQ_METRIC_BIAS] = radiance.bias;
    } else {
        pair->values[LQ_METRIC_MISMATCH] =
            fmax(pair->values[LQ_METRIC_MISMATCH], lq_pass_measure_mismatch(a, b));
    }
    return TRUE;
}

static const LqRenderSettings *get_settings(const LqRun *run) {
    return &lq_run_get_manifest(run)->settings;
}

static gboolean measure_pair(const LqComparison *comparison, LqFramePair *pair, GError **error) {
    RecordPair both = {{comparison->reference, comparison->candidate}};
    for (guint i = 0; i < 2; i++) {
        both.records[i] = find_record(both.runs[i], pair->frame, error);
        if (!both.records[i])
            return FALSE;
    }
    for (LqLayerKind kind = 0; kind < LQ_LAYER_KINDS; kind++)
        if (lq_render_settings_have_layer(get_settings(both.runs[0]), kind) &&
            lq_render_settings_have_layer(get_settings(both.runs[1]), kind) &&
            !measure_layers(&both, kind, pair, error))
            return FALSE;
    return measure_images(&both, pair, error);
}

static void compare_pair(gpointer data, guint index) {
    const LqComparison *comparison = data;
    LqFramePair *pair = &comparison->pairs.items[index];
    g_autoptr(GError) error = NULL;
    if (!measure_pair(comparison, pair, &error)) {
        pair->error_message = g_utf8_make_valid(error->message, -1);
        return;
    }
    pair->passes = !(pair->differs && comparison->tolerance.is_exact);
    LQ_EACH (metric, comparison->metrics)
        pair->passes &= lq_tolerance_allows(&comparison->tolerance, *metric, pair->values[*metric]);
}

static void compare_all_pairs(LqComparison *comparison) {
    const LqRenderSettings *settings = get_settings(comparison->reference);
    guint64 max_threads =
        MAX_MEMORY_BYTES / ((guint64)settings->width * settings->height * BYTES_PER_PIXEL);
    lq_parallel_for(comparison->pairs.count, (guint)MAX(max_threads, 1), compare_pair, comparison,
                    NULL, NULL);
}

static void set_identical(double values[LQ_METRIC_COUNT]) {
    for (LqMetric metric = 0; metric < LQ_METRIC_COUNT; metric++)
        values[metric] = lq_metric_get_info(metric)->identical_value;
}

static void summarize(LqComparison *comparison) {
    double *worst = comparison->worst;
    set_identical(worst);
    LQ_EACH (pair, comparison->pairs) {
        comparison->failed += !pair->passes;
        comparison->unmeasured += pair->error_message != NULL;
        comparison->identical += !pair->error_message && !pair->differs;
        for (LqMetric m = 0; m < LQ_METRIC_COUNT && !pair->error_message; m++)
            if (lq_metric_get_distance(m, pair->values[m]) > lq_metric_get_distance(m, worst[m]))
                worst[m] = pair->values[m];
    }
}

static void pair_frames(LqComparison *comparison) {
    LqFrameRange a = lq_run_get_manifest(comparison->reference)->frames;
    LqFrameRange b = lq_run_get_manifest(comparison->candidate)->frames;
    comparison->pairs.items = g_new(LqFramePair, lq_frame_range_count(a));
    for (guint64 i = 0, count = lq_frame_range_count(a); i < count; i++) {
        LqFramePair pair = {.frame = a.first + i * a.step, .image = LQ_METRICS_IDENTICAL};
        set_identical(pair.values);
        if (lq_frame_range_contains(b, pair.frame))
            comparison->pairs.items[comparison->pairs.count++] = pair;
    }
}

/* Inputs are matched by hash, since another machine may have them at other paths. */
static void note_new_inputs(const LqManifest *a, const LqManifest *b, GPtrArray *notes) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    LQ_EACH (input, a->inputs)
        g_hash_table_add(known, (gpointer)input->sha256);
    LQ_EACH (input, b->inputs)
        if (!g_hash_table_contains(known, input->sha256))
            g_ptr_array_add(notes, g_strdup_printf(_("%s is new or changed"), input->path));
}

static void note_unpaired(const LqManifest *manifest, guint paired, const char *role,
                          GPtrArray *notes) {
    guint64 left_out = lq_frame_range_count(manifest->frames) - paired;
    if (left_out > 0)
        g_ptr_array_add(notes, g_strdup_printf(_("frames that only the %s asked for, and that are "
                                                 "left out: %" PRIu64),
                                               role, left_out));
}

/* These notes tell a change in the sequence from a change in the renderer. */
static void note_new_poses(const LqComparison *comparison) {
    guint views = 0, scenes = 0;
    LQ_EACH (pair, comparison->pairs) {
        const LqFrameRecord *a = lq_run_find_frame(comparison->reference, pair->frame);
        const LqFrameRecord *b = lq_run_find_frame(comparison->candidate, pair->frame);
        views += a && b && !g_str_equal(a->view, b->view);
        scenes += a && b && g_strcmp0(a->scene, b->scene) != 0;
    }
    if (views > 0)
        g_ptr_array_add(comparison->notes,
                        g_strdup_printf(_("frames in which the camera differs: %u"), views));
    if (scenes > 0)
        g_ptr_array_add(
            comparison->notes,
            g_strdup_printf(_("frames in which the World is posed differently: %u"), scenes));
}

static void add_notes(LqComparison *comparison) {
    const LqManifest *a = lq_run_get_manifest(comparison->reference);
    const LqManifest *b = lq_run_get_manifest(comparison->candidate);
    GPtrArray *notes = comparison->notes;
    note_unpaired(a, comparison->pairs.count, _("reference"), notes);
    note_unpaired(b, comparison->pairs.count, _("candidate"), notes);
    lq_manifest_diff(&lq_form_clock, "clock", &a->clock, &b->clock, notes);
    lq_manifest_diff(&lq_form_render_settings, "settings", &a->settings, &b->settings, notes);
    lq_manifest_diff(&lq_form_run_device, "device", &a->device, &b->device, notes);
    lq_manifest_diff(&lq_form_run_build, "build", &a->build, &b->build, notes);
    note_new_inputs(a, b, notes);
    note_new_poses(comparison);
}

gboolean lq_run_check_covers(const LqRun *candidate, const LqRun *reference, GError **error) {
    const LqManifest *has = lq_run_get_manifest(candidate), *wants = lq_run_get_manifest(reference);
    for (guint64 i = 0, count = lq_frame_range_count(wants->frames); i < count; i++) {
        guint64 frame = wants->frames.first + i * wants->frames.step;
        if (!lq_frame_range_contains(has->frames, frame))
            return lq_fail(error, LQ_ERROR_FAILED, _("The candidate lacks frame %" PRIu64 "."),
                           frame);
    }
    for (LqLayerKind kind = 0; kind < LQ_LAYER_KINDS; kind++)
        if (lq_render_settings_have_layer(&wants->settings, kind) &&
            !lq_render_settings_have_layer(&has->settings, kind))
            return lq_fail(error, LQ_ERROR_FAILED, _("The candidate lacks the folder %s."),
                           lq_layer_get_info(kind)->name);
    return TRUE;
}

static gboolean can_compare(const LqComparison *comparison, GError **error) {
    const LqRenderSettings *a = get_settings(comparison->reference);
    const LqRenderSettings *b = get_settings(comparison->candidate);
    if (a->width != b->width || a->height != b->height)
        return lq_fail(
            error, LQ_ERROR_INVALID,
            _("The runs have different sizes, %ux%u and %ux%u. Render both at one size."), a->width,
            a->height, b->width, b->height);
    return comparison->pairs.count > 0 ||
           lq_fail(error, LQ_ERROR_INVALID, _("The runs have no frame number in common."));
}

/* An explicit limit that cannot be checked is an error, so that it does not seem to pass. */
static gboolean choose_metrics(LqComparison *comparison, gboolean is_explicit, GError **error) {
    LqMetric *metrics = g_new(LqMetric, LQ_METRIC_COUNT);
    comparison->metrics.items = metrics;
    for (LqMetric metric = 0; metric < LQ_METRIC_COUNT; metric++) {
        if (lq_metric_applies(metric, get_settings(comparison->reference),
                              get_settings(comparison->candidate)))
            metrics[comparison->metrics.count++] = metric;
        else if (is_explicit && !isnan(comparison->tolerance.limits[metric]))
            return lq_fail(error, LQ_ERROR_INVALID,
                           _("%s has a limit, but the runs share no images to measure it on."),
                           _(lq_metric_get_info(metric)->title));
    }
    return TRUE;
}

LqComparison *lq_comparison_new(LqRun *reference, LqRun *candidate, const LqTolerance *tolerance,
                                GError **error) {
    g_autoptr(LqComparison) comparison = g_new(LqComparison, 1);
    *comparison = (LqComparison){
        .reference = lq_run_ref(reference),
        .candidate = lq_run_ref(candidate),
        .tolerance = tolerance ? *tolerance
                               : lq_tolerance_choose_default(get_settings(reference),
                                                             get_settings(candidate)),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
    pair_frames(comparison);
    if (!can_compare(comparison, error) || !choose_metrics(comparison, tolerance != NULL, error))
        return NULL;
    compare_all_pairs(comparison);
    summarize(comparison);
    add_notes(comparison);
    return g_steal_pointer(&comparison);
}

void lq_comparison_free(LqComparison *comparison) {
    lq_run_unref(comparison->reference);
    lq_run_unref(comparison->candidate);
    LQ_EACH (pair, comparison->pairs)
        g_free(pair->error_message);
    g_free(comparison->pairs.items);
    g_ptr_array_unref(comparison->notes);
    g_free((gpointer)comparison->metrics.items);
    g_free(comparison);
}

static int compare_worst_first(gconstpointer a, gconstpointer b) {
    const LqFramePair *first = *(const LqFramePair *const *)a;
    const LqFramePair *second = *(const LqFramePair *const *)b;
    if (first->passes != second->passes)
        return first->passes ? 1 : -1;
    return (first->image.rmse < second->image.rmse) - (first->image.rmse > second->image.rmse);
}

GPtrArray *lq_comparison_list_worst(const LqComparison *comparison, guint count) {
    GPtrArray *worst = g_ptr_array_new();
    LQ_EACH (pair, comparison->pairs)
        if (pair->image.changed_pixels > 0)
            g_ptr_array_add(worst, pair);
    g_ptr_array_sort(worst, compare_worst_first);
    g_ptr_array_set_size(worst, (int)MIN(worst->len, count));
    return worst;
}

char *lq_comparison_describe(const LqComparison *comparison, const double values[LQ_METRIC_COUNT]) {
    GString *text = g_string_new(NULL);
    LQ_EACH (metric, comparison->metrics) {
        double value = values[*metric];
        if (isnan(value))
            continue;
        g_string_append_printf(text, "%s%s %s", text->len ? ", " : "",
                               _(lq_metric_get_info(*metric)->title),
                               lq_metric_format(*metric, value).text);
        if (*metric == LQ_METRIC_RMSE && value > 0)
            g_string_append_printf(text, _(" (PSNR %.1f dB)"), lq_psnr_from_rmse(value));
    }
    return g_string_free(text, FALSE);
}
