#include "verify.h"

#include "frame-ranges.h"
#include "storage/hash.h"
#include "threads/thread-pool.h"

/* Frames whose files are hashed together, which bounds the memory of a long run. */
#define FRAMES_AT_ONCE 256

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

/* A file is hashed on the thread pool, and then judged in order. */
typedef struct {
    const char *path, *sha256; /* as the run lists them */
    LqHash hash;
    GError *error;
} FileCheck;

typedef struct {
    const LqRun *run;
    GArray *checks;
    guint next; /* to be judged */
} FileChecks;

static void clear_check(gpointer check) {
    g_clear_error(&((FileCheck *)check)->error);
}

static void hash_file(gpointer data, guint index) {
    const FileChecks *files = data;
    FileCheck *check = &g_array_index(files->checks, FileCheck, index);
    g_autofree char *path = lq_run_locate(files->run, check->path);
    lq_hash_file(path, &check->hash, &check->error);
}

static gboolean judge_next_file(FileChecks *files, LqFaultKind kind, LqVerification *verification) {
    const FileCheck *check = &g_array_index(files->checks, FileCheck, files->next++);
    const char *relative = check->path, *sha256 = check->sha256;
    const GError *error = check->error;
    if (!error) {
        if (g_str_equal(check->hash.text, sha256))
            return TRUE;
        add_fault(verification, kind, relative, _("changed: its SHA-256 is %.12s..., not %.12s..."),
                  check->hash.text, sha256);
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

static void check_record(FileChecks *files, const LqFrameRecord *record,
                         LqVerification *verification) {
    g_autoptr(GError) error = NULL;
    if (!lq_run_check_line(files->run, record, &error)) {
        add_fault(verification, LQ_FAULT_RECORD,
                  lq_shard_name_file(record->shard, LQ_JOURNAL_NAME).text, "%s", error->message);
        return;
    }
    gboolean is_good = TRUE;
    for (guint i = 0; i < record->files.count; i++)
        is_good &= judge_next_file(files, LQ_FAULT_FRAME, verification);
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

static void queue_file(FileChecks *files, const char *path, const char *sha256) {
    FileCheck check = {path, sha256};
    g_array_append_val(files->checks, check);
}

/* Of the journal's frames from number `first` on. */
static gboolean check_records(FileChecks *files, guint first, const LqFrameRange *only,
                              LqVerification *verification, GCancellable *cancellable,
                              GError **error) {
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    g_array_set_size(files->checks, files->next = 0);
    for (guint i = first; i < MIN(first + FRAMES_AT_ONCE, lq_run_count_frames(files->run)); i++) {
        const LqFrameRecord *record = lq_run_get_frame(files->run, i);
        if (only && !lq_frame_range_contains(*only, record->frame))
            continue;
        g_ptr_array_add(records, (gpointer)record);
        if (lq_run_check_line(files->run, record, NULL))
            LQ_EACH (file, record->files)
                queue_file(files, file->path, file->sha256);
    }
    if (!lq_parallel_for(files->checks->len, 0, hash_file, files, cancellable, error))
        return FALSE;
    LQ_EACH_POINTER (const LqFrameRecord, record, records)
        check_record(files, record, verification);
    return TRUE;
}

gboolean lq_run_verify_shard(const LqRun *run, guint shard, LqVerification *verification,
                             GCancellable *cancellable, GError **error) {
    LqFrameRange frames = lq_shard_get_frames(lq_run_get_manifest(run), shard);
    verification->faults = g_array_new(FALSE, FALSE, sizeof(LqFault));
    g_array_set_clear_func(verification->faults, clear_fault);
    verification->good = g_ptr_array_new();
    verification->pending = lq_frame_ranges_new();

    g_autoptr(GArray) checks = g_array_new(FALSE, FALSE, sizeof(FileCheck));
    g_array_set_clear_func(checks, clear_check);
    FileChecks files = {run, checks};
    LQ_EACH (input, lq_run_get_manifest(run)->inputs)
        queue_file(&files, input->path, input->sha256);
    if (!lq_parallel_for(checks->len, 0, hash_file, &files, cancellable, error))
        return FALSE;
    while (files.next < checks->len)
        judge_next_file(&files, LQ_FAULT_INPUT, verification);
    list_damaged_lines(run, shard, verification);
    for (guint i = 0; i < lq_run_count_frames(run); i += FRAMES_AT_ONCE)
        if (!check_records(&files, i, shard == LQ_WHOLE_RUN ? NULL : &frames, verification,
                           cancellable, error))
            return FALSE;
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
