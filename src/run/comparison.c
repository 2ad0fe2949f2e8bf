#include "comparison.h"

#include "differences.h"
#include "frame-ranges.h"

/* A worker holds two decoded images, and the files that they came from. */
#define WORKERS_BYTES ((guint64)2 << 30)
#define BYTES_A_PIXEL 24

const LqTolerance lq_default_tolerance = {.max_error = 255, .max_rmse = 0.5, .min_ssim = 0.998};

static void clear_pair(gpointer pair) {
    g_free(((LqFramePair *)pair)->trouble);
}

static const LqFrameRecord *find_record(const LqRun *run, guint64 frame, GError **error) {
    const LqFrameRecord *record = lq_run_find_frame(run, frame);
    if (!record)
        lq_fail(error, LQ_ERROR_FAILED, _("%s has not rendered it"), lq_run_get_path(run));
    return record;
}

/* Equal hashes spare the decoding, but the files must still be the ones that were hashed. */
static gboolean measure(const LqComparison *comparison, LqFramePair *pair, GError **error) {
    const LqFrameRecord *first = find_record(comparison->reference, pair->frame, error);
    const LqFrameRecord *second = first ? find_record(comparison->candidate, pair->frame, error) : NULL;
    if (!second)
        return FALSE;
    if (g_str_equal(first->files.items[0].sha256, second->files.items[0].sha256)) {
        g_autoptr(GBytes) a = lq_run_read_file(comparison->reference, first->files.items, error);
        g_autoptr(GBytes) b = a ? lq_run_read_file(comparison->candidate, second->files.items, error) : NULL;
        return b != NULL;
    }
    g_autoptr(LqImage) a = lq_run_load_image(comparison->reference, first, error);
    g_autoptr(LqImage) b = a ? lq_run_load_image(comparison->candidate, second, error) : NULL;
    if (b)
        pair->metrics = lq_metrics_measure(a, b);
    return b != NULL;
}

static void judge_pair(gpointer data, gpointer comparison_data) {
    LqFramePair *pair = data;
    const LqComparison *comparison = comparison_data;
    const LqTolerance *tolerance = &comparison->tolerance;
    g_autoptr(GError) error = NULL;
    if (measure(comparison, pair, &error))
        pair->passes = pair->metrics.max_error <= tolerance->max_error &&
                       pair->metrics.rmse <= tolerance->max_rmse &&
                       pair->metrics.ssim >= tolerance->min_ssim;
    else
        pair->trouble = g_utf8_make_valid(error->message, -1);
}

static void judge_all(LqComparison *comparison) {
    const LqRunSettings *settings = &lq_run_get_manifest(comparison->reference)->settings;
    guint64 room = WORKERS_BYTES / ((guint64)settings->width * settings->height * BYTES_A_PIXEL);
    int workers = (int)CLAMP(room, 1, g_get_num_processors());
    GThreadPool *pool = g_thread_pool_new(judge_pair, comparison, workers, TRUE, NULL);
    for (guint i = 0; i < comparison->pairs->len; i++)
        g_thread_pool_push(pool, &g_array_index(comparison->pairs, LqFramePair, i), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

static void sum_up(LqComparison *comparison) {
    LqMetrics *worst = &comparison->worst;
    *worst = LQ_METRICS_IDENTICAL;
    for (guint i = 0; i < comparison->pairs->len; i++) {
        const LqFramePair *pair = &g_array_index(comparison->pairs, LqFramePair, i);
        comparison->failed += !pair->passes;
        comparison->unmeasured += pair->trouble != NULL;
        comparison->identical += !pair->trouble && pair->metrics.changed_pixels == 0;
        worst->max_error = MAX(worst->max_error, pair->metrics.max_error);
        worst->changed_pixels = MAX(worst->changed_pixels, pair->metrics.changed_pixels);
        worst->rmse = MAX(worst->rmse, pair->metrics.rmse);
        worst->ssim = MIN(worst->ssim, pair->metrics.ssim);
    }
}

static GArray *pair_frames(LqFrameRange a, LqFrameRange b) {
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(LqFramePair));
    g_array_set_clear_func(pairs, clear_pair);
    for (guint64 i = 0, count = lq_frame_range_count(a); i < count; i++) {
        LqFramePair pair = {.frame = a.first + i * a.step, .metrics = LQ_METRICS_IDENTICAL};
        if (lq_frame_range_contains(b, pair.frame))
            g_array_append_val(pairs, pair);
    }
    return pairs;
}

/* By their bytes, since the same files may lie elsewhere on another machine. */
static void note_new_inputs(const LqManifest *a, const LqManifest *b, GPtrArray *notes) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    LQ_EACH(input, a->inputs)
        g_hash_table_add(known, (gpointer)input->sha256);
    LQ_EACH(input, b->inputs)
        if (!g_hash_table_contains(known, input->sha256))
            g_ptr_array_add(notes, g_strdup_printf(_("%s is new or changed"), input->path));
}

static void note_unpaired(const LqManifest *manifest, guint paired, const char *role, GPtrArray *notes) {
    guint64 left_out = lq_frame_range_count(manifest->frames) - paired;
    if (left_out > 0)
        g_ptr_array_add(notes, g_strdup_printf(_("frames that only the %s asked for, and that are "
                                                 "left out: %" PRIu64), role, left_out));
}

static void take_notes(LqComparison *comparison) {
    const LqManifest *a = lq_run_get_manifest(comparison->reference);
    const LqManifest *b = lq_run_get_manifest(comparison->candidate);
    GPtrArray *notes = comparison->notes;
    note_unpaired(a, comparison->pairs->len, _("reference"), notes);
    note_unpaired(b, comparison->pairs->len, _("candidate"), notes);
    lq_list_differences(&lq_form_clock, "clock", &a->clock, &b->clock, notes);
    lq_list_differences(&lq_form_run_settings, "settings", &a->settings, &b->settings, notes);
    lq_list_differences(&lq_form_run_device, "device", &a->device, &b->device, notes);
    lq_list_differences(&lq_form_run_build, "build", &a->build, &b->build, notes);
    note_new_inputs(a, b, notes);
}

static gboolean can_compare(const LqComparison *comparison, GError **error) {
    const LqRunSettings *a = &lq_run_get_manifest(comparison->reference)->settings;
    const LqRunSettings *b = &lq_run_get_manifest(comparison->candidate)->settings;
    if (a->width != b->width || a->height != b->height)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The runs have different sizes, %ux%u and %ux%u. Render both at one size."),
                       a->width, a->height, b->width, b->height);
    return comparison->pairs->len > 0 ||
           lq_fail(error, LQ_ERROR_INVALID, _("The runs have no frame number in common."));
}

LqComparison *lq_comparison_new(LqRun *reference, LqRun *candidate, const LqTolerance *tolerance,
                                GError **error) {
    g_autoptr(LqComparison) comparison = g_new(LqComparison, 1);
    *comparison = (LqComparison){
        .reference = lq_run_ref(reference),
        .candidate = lq_run_ref(candidate),
        .tolerance = *tolerance,
        .pairs = pair_frames(lq_run_get_manifest(reference)->frames,
                             lq_run_get_manifest(candidate)->frames),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
    if (!can_compare(comparison, error))
        return NULL;
    judge_all(comparison);
    sum_up(comparison);
    take_notes(comparison);
    return g_steal_pointer(&comparison);
}

void lq_comparison_free(LqComparison *comparison) {
    lq_run_unref(comparison->reference);
    lq_run_unref(comparison->candidate);
    g_array_unref(comparison->pairs);
    g_ptr_array_unref(comparison->notes);
    g_free(comparison);
}

static int compare_badness(gconstpointer a, gconstpointer b) {
    const LqFramePair *first = *(const LqFramePair *const *)a;
    const LqFramePair *second = *(const LqFramePair *const *)b;
    if (first->passes != second->passes)
        return first->passes ? 1 : -1;
    return (first->metrics.rmse < second->metrics.rmse) - (first->metrics.rmse > second->metrics.rmse);
}

GPtrArray *lq_comparison_list_worst(const LqComparison *comparison, guint count) {
    GPtrArray *worst = g_ptr_array_new();
    for (guint i = 0; i < comparison->pairs->len; i++)
        if (g_array_index(comparison->pairs, LqFramePair, i).metrics.changed_pixels > 0)
            g_ptr_array_add(worst, &g_array_index(comparison->pairs, LqFramePair, i));
    g_ptr_array_sort(worst, compare_badness);
    g_ptr_array_set_size(worst, (int)MIN(worst->len, count));
    return worst;
}
