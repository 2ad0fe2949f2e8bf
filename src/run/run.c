#include "run.h"

#include "base/source.h"
#include "images/exr-file.h"
#include "images/png-file.h"
#include "storage/hash.h"

/* More than the largest image takes without compression. */
#define MAX_FILE_BYTES ((gsize)5 << 30)

struct LqRun {
    char *path;
    gboolean has_writer;
    LqManifest *manifest;
    LqJournal journal;
};

char *lq_run_find_folder(const char *path) {
    g_autofree char *absolute = lq_path_from_user(path);
    gboolean is_manifest = g_str_has_suffix(absolute, "/" LQ_MANIFEST_NAME);
    return is_manifest ? g_path_get_dirname(absolute) : g_steal_pointer(&absolute);
}

LqRun *lq_run_open(const char *path, GError **error) {
    g_autoptr(LqRun) run = g_atomic_rc_box_new0(LqRun);
    run->path = lq_run_find_folder(path);
    /* A writer finishes the journal, the manifest and the lock in that order. Reading them in
     * reverse means that a run which ends meanwhile looks neither interrupted nor Complete with
     * frames missing. */
    run->has_writer = lq_shard_is_locked(run->path, LQ_WHOLE_RUN);
    run->manifest = lq_manifest_load(run->path, error);
    if (!run->manifest || !lq_journal_load(&run->journal, run->path, run->manifest->shards, error))
        return NULL;
    return g_steal_pointer(&run);
}

LqRun *lq_run_ref(LqRun *run) {
    return g_atomic_rc_box_acquire(run);
}

static void clear_run(gpointer data) {
    LqRun *run = data;
    g_free(run->path);
    g_clear_pointer(&run->manifest, lq_manifest_unref);
    lq_journal_clear(&run->journal);
}

void lq_run_unref(LqRun *run) {
    g_atomic_rc_box_release_full(run, clear_run);
}

const char *lq_run_get_path(const LqRun *run) {
    return run->path;
}

const LqManifest *lq_run_get_manifest(const LqRun *run) {
    return run->manifest;
}

const LqJournal *lq_run_get_journal(const LqRun *run) {
    return &run->journal;
}

gboolean lq_run_has_writer(const LqRun *run) {
    return run->has_writer;
}

gboolean lq_run_awaits_merge(const LqRun *run) {
    g_autofree char *shards = lq_run_locate(run, LQ_SHARDS_NAME);
    return run->manifest->shards > 0 && g_file_test(shards, G_FILE_TEST_EXISTS);
}

guint lq_run_count_frames(const LqRun *run) {
    return run->journal.records->len;
}

const LqFrameRecord *lq_run_get_frame(const LqRun *run, guint index) {
    g_return_val_if_fail(index < lq_run_count_frames(run), NULL);
    return run->journal.records->pdata[index];
}

static int compare_with_record(const void *number, const void *record) {
    guint64 wanted = *(const guint64 *)number;
    guint64 found = (*(const LqFrameRecord *const *)record)->frame;
    return (wanted > found) - (wanted < found);
}

const LqFrameRecord *lq_run_find_frame(const LqRun *run, guint64 number) {
    const GPtrArray *records = run->journal.records;
    if (records->len == 0)
        return NULL;
    const LqFrameRecord *const *found =
        bsearch(&number, records->pdata, records->len, sizeof(gpointer), compare_with_record);
    return found ? *found : NULL;
}

LqShortText lq_run_name_image(guint64 number) {
    LqShortText name;
    g_snprintf(name.text, sizeof name.text, "frames/%06" PRIu64 ".png", number);
    return name;
}

LqShortText lq_run_name_layer(LqLayerKind kind, guint64 number) {
    LqShortText name;
    g_snprintf(name.text, sizeof name.text, "%s/%06" PRIu64 ".exr", lq_layer_get_info(kind)->name,
               number);
    return name;
}

LqFrameNames lq_run_name_files(const LqRenderSettings *settings, guint64 number) {
    LqFrameNames names = {{lq_run_name_image(number)}, 1};
    for (LqLayerKind kind = 0; kind < LQ_LAYER_KINDS; kind++)
        if (lq_render_settings_have_layer(settings, kind))
            names.items[names.count++] = lq_run_name_layer(kind, number);
    return names;
}

char *lq_run_locate(const LqRun *run, const char *relative) {
    return g_build_filename(run->path, relative, NULL);
}

GBytes *lq_run_read_file(const LqRun *run, const LqFrameFile *file, GError **error) {
    g_autofree char *path = lq_run_locate(run, file->path);
    g_autoptr(LqSource) files = lq_source_new_for_files();
    g_autoptr(GBytes) bytes = lq_source_read(files, path, MAX_FILE_BYTES, error);
    if (bytes && g_str_equal(lq_hash_bytes(bytes).text, file->sha256))
        return g_steal_pointer(&bytes);
    if (bytes)
        lq_fail(error, LQ_ERROR_FAILED, _("The file has changed since it was committed"));
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

LqImage *lq_run_load_image(const LqRun *run, const LqFrameRecord *record, GError **error) {
    const LqFrameFile *file = &record->files.items[0];
    g_autoptr(GBytes) bytes = lq_run_read_file(run, file, error);
    if (!bytes)
        return NULL;
    LqImage *image = lq_png_decode(bytes, error);
    const LqRenderSettings *settings = &run->manifest->settings;
    if (image && (image->width != settings->width || image->height != settings->height)) {
        lq_fail(error, LQ_ERROR_INVALID, _("The image's size differs from the run's"));
        g_clear_pointer(&image, lq_image_unref);
    }
    if (!image)
        g_prefix_error(error, "%s/%s: ", run->path, file->path);
    return image;
}

const LqFrameFile *lq_frame_record_find_layer(const LqFrameRecord *record, LqLayerKind kind) {
    LqShortText name = lq_run_name_layer(kind, record->frame);
    LQ_EACH (file, record->files)
        if (g_str_equal(file->path, name.text))
            return file;
    return NULL;
}

LqLayer *lq_run_load_layer(const LqRun *run, const LqFrameRecord *record, LqLayerKind kind,
                           GError **error) {
    const LqFrameFile *file = lq_frame_record_find_layer(record, kind);
    if (!file) {
        lq_fail(error, LQ_ERROR_INVALID, _("%s has no %s image of frame %" PRIu64), run->path,
                lq_layer_get_info(kind)->name, record->frame);
        return NULL;
    }
    g_autoptr(GBytes) bytes = lq_run_read_file(run, file, error);
    if (!bytes)
        return NULL;
    const LqRenderSettings *settings = &run->manifest->settings;
    LqLayer *layer = lq_exr_decode(bytes, kind, settings->width, settings->height, error);
    if (!layer)
        g_prefix_error(error, "%s/%s: ", run->path, file->path);
    return layer;
}
