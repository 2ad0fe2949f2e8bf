#include "verify.h"

#include "frame-ranges.h"
#include "storage/hash.h"

static void clear_fault(gpointer data) {
    LqFault *fault = data;
    g_free(fault->path);
    g_free(fault->message);
}

G_GNUC_PRINTF(4, 5)
static void add_fault(LqVerification *verification, LqFaultKind kind, const char *path,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LqFault fault = {kind, g_strdup(path), g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(verification->faults, fault);
}

static gboolean check_file(const LqRun *run, LqFaultKind kind, const char *relative,
                           const char *sha256, LqVerification *verification) {
    g_autofree char *path = lq_run_locate(run, relative);
    g_autoptr(GError) error = NULL;
    LqHash hash;
    if (lq_hash_file(path, &hash, &error)) {
        if (g_str_equal(hash.text, sha256))
            return TRUE;
        add_fault(verification, kind, relative, _("changed: its SHA-256 is %.12s..., not %.12s..."),
                  hash.text, sha256);
    } else if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)) {
        add_fault(verification, kind, relative, _("missing"));
    } else {
        add_fault(verification, kind, relative, _("unreadable: %s"), error->message);
    }
    return FALSE;
}

static gboolean lists_its_files(const LqManifest *manifest, const LqFrameRecord *record) {
    LqFrameNames names = lq_run_name_files(&manifest->settings, record->frame);
    gboolean agrees = record->files.count == names.count;
    for (guint i = 0; agrees && i < names.count; i++)
        agrees = g_str_equal(record->files.items[i].path, names.items[i].text);
    return agrees;
}

/* Whether the line's time and file names are those of its frame number in this run. */
static gboolean belongs_to_run(const LqManifest *manifest, const LqFrameRecord *record) {
    const LqClock *clock = &manifest->clock;
    LqTime time;
    return lq_frame_range_contains(manifest->frames, record->frame) &&
           lq_clock_get_time(clock, record->frame, &time) &&
           g_str_equal(record->seconds,
                       lq_time_format_seconds(time, clock->ticks_per_second).text) &&
           lists_its_files(manifest, record);
}

gboolean lq_run_check_line(const LqRun *run, const LqFrameRecord *record, GError **error) {
    if (!belongs_to_run(lq_run_get_manifest(run), record))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("the line for frame %" PRIu64 " does not belong to this run"),
                       record->frame);
    return !record->is_altered ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("the line for frame %" PRIu64 " has changed since it was committed"),
                   record->frame);
}

static void check_record(const LqRun *run, const LqFrameRecord *record,
                         LqVerification *verification) {
    g_autoptr(GError) error = NULL;
    if (!lq_run_check_line(run, record, &error)) {
        add_fault(verification, LQ_FAULT_RECORD,
                  lq_shard_name_file(record->shard, LQ_JOURNAL_NAME).text, "%s", error->message);
        return;
    }
    gboolean is_good = TRUE;
    LQ_EACH (file, record->files)
        is_good &= check_file(run, LQ_FAULT_FRAME, file->path, file->sha256, verification);
    if (is_good)
        g_ptr_array_add(verification->good, (gpointer)record);
}

static void check_for_uncommitted_files(const LqRun *run, guint64 number,
                                        LqVerification *verification) {
    LqFrameNames names = lq_run_name_files(&lq_run_get_manifest(run)->settings, number);
    for (guint i = 0; i < names.count && !lq_run_find_frame(run, number); i++) {
        g_autofree char *path = lq_run_locate(run, names.items[i].text);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            add_fault(verification, LQ_FAULT_UNCOMMITTED, names.items[i].text, _("not committed"));
    }
}

static void find_pending(const LqRun *run, LqFrameRange frames, LqVerification *verification) {
    guint next_good = 0;
    for (guint64 i = 0, count = lq_frame_range_count(frames); i < count; i++) {
        guint64 number = frames.first + i * frames.step;
        if (next_good < verification->good->len &&
            ((const LqFrameRecord *)verification->good->pdata[next_good])->frame == number) {
            next_good++;
        } else {
            lq_frame_ranges_append(verification->pending, number, frames.step);
            check_for_uncommitted_files(run, number, verification);
        }
    }
}

static void list_damaged_lines(const LqRun *run, guint shard, LqVerification *verification) {
    const GArray *lines = lq_run_get_journal(run)->damaged_lines;
    for (guint i = 0; i < lines->len; i++) {
        LqDamagedLine line = g_array_index(lines, LqDamagedLine, i);
        if (shard == LQ_WHOLE_RUN || shard == line.shard)
            add_fault(verification, LQ_FAULT_RECORD,
                      lq_shard_name_file(line.shard, LQ_JOURNAL_NAME).text, _("line %u is damaged"),
                      line.number);
    }
}

gboolean lq_run_verify_shard(const LqRun *run, guint shard, LqVerification *verification,
                             GCancellable *cancellable, GError **error) {
    LqFrameRange frames = lq_shard_get_frames(lq_run_get_manifest(run), shard);
    verification->faults = g_array_new(FALSE, FALSE, sizeof(LqFault));
    g_array_set_clear_func(verification->faults, clear_fault);
    verification->good = g_ptr_array_new();
    verification->pending = lq_frame_ranges_new();

    LQ_EACH (input, lq_run_get_manifest(run)->inputs)
        check_file(run, LQ_FAULT_INPUT, input->path, input->sha256, verification);
    list_damaged_lines(run, shard, verification);
    for (guint i = 0; i < lq_run_count_frames(run); i++) {
        const LqFrameRecord *record = lq_run_get_frame(run, i);
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        if (shard == LQ_WHOLE_RUN || lq_frame_range_contains(frames, record->frame))
            check_record(run, record, verification);
    }
    find_pending(run, frames, verification);
    return TRUE;
}

gboolean lq_run_verify(const LqRun *run, LqVerification *verification, GCancellable *cancellable,
                       GError **error) {
    return lq_run_verify_shard(run, LQ_WHOLE_RUN, verification, cancellable, error);
}

void lq_verification_clear(LqVerification *verification) {
    g_clear_pointer(&verification->faults, g_array_unref);
    g_clear_pointer(&verification->good, g_ptr_array_unref);
    g_clear_pointer(&verification->pending, g_array_unref);
}

gboolean lq_verification_is_intact(const LqVerification *verification) {
    return verification->faults->len == 0 && verification->pending->len == 0;
}

const char *lq_fault_kind_get_name(LqFaultKind kind) {
    static const char *const names[] = {"input", "frame", "record", "uncommitted"};
    return names[kind];
}
