#include "input-recorder.h"

#include "storage/hash.h"
#include "threads/thread-pool.h"

/* It is hashed in the background, while the loader that asked for it parses it. */
typedef struct {
    GBytes *bytes;
    LqHash hash;
    LqTask *hashing; /* until it has been waited for */
} RecordedFile;

struct LqInputRecorder {
    LqSource *files, *source;
    GMutex mutex;
    GTree *read; /* absolute path to RecordedFile */
    guint64 bytes;
    GStringChunk *texts;
};

static void hash_file(gpointer data) {
    RecordedFile *file = data;
    file->hash = lq_hash_bytes(file->bytes);
}

static void free_file(gpointer data) {
    RecordedFile *file = data;
    g_clear_pointer(&file->hashing, lq_task_wait);
    g_bytes_unref(file->bytes);
    g_free(file);
}

static RecordedFile *record(LqInputRecorder *recorder, const char *path, GBytes *bytes) {
    RecordedFile *file = g_new0(RecordedFile, 1);
    file->bytes = bytes;
    file->hashing = lq_task_start(hash_file, file);
    g_tree_insert(recorder->read, g_strdup(path), file);
    recorder->bytes += g_bytes_get_size(bytes);
    return file;
}

static int compare_paths(gconstpointer a, gconstpointer b, gpointer unused) {
    return strcmp(a, b);
}

static GBytes *read_once(gpointer data, const char *path, gsize limit, GError **error) {
    LqInputRecorder *recorder = data;
    if (!g_utf8_validate(path, -1, NULL)) {
        lq_fail(error, LQ_ERROR_INVALID, _("a run can only record paths that are UTF-8"));
        return NULL;
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&recorder->mutex);
    const RecordedFile *file = g_tree_lookup(recorder->read, path);
    if (!file) {
        GBytes *bytes = lq_source_read(recorder->files, path, limit, error);
        if (!bytes)
            return NULL;
        file = record(recorder, path, bytes);
    }
    return lq_check_size(g_bytes_get_size(file->bytes), limit, error) ? g_bytes_ref(file->bytes)
                                                                      : NULL;
}

LqInputRecorder *lq_input_recorder_new(void) {
    LqInputRecorder *recorder = g_new0(LqInputRecorder, 1);
    recorder->files = lq_source_new_for_files();
    recorder->source = lq_source_new(read_once, recorder, NULL);
    g_mutex_init(&recorder->mutex);
    recorder->read = g_tree_new_full(compare_paths, NULL, g_free, free_file);
    recorder->texts = g_string_chunk_new(4096);
    return recorder;
}

void lq_input_recorder_free(LqInputRecorder *recorder) {
    lq_source_unref(recorder->files);
    lq_source_unref(recorder->source);
    g_mutex_clear(&recorder->mutex);
    g_tree_unref(recorder->read);
    g_string_chunk_free(recorder->texts);
    g_free(recorder);
}

LqSource *lq_input_recorder_get_source(LqInputRecorder *recorder) {
    return recorder->source;
}

guint64 lq_input_recorder_count_bytes(const LqInputRecorder *recorder) {
    return recorder->bytes;
}

/* The common prefix of sorted paths is that of the first and the last. */
static gsize measure_common_folder(GTree *paths) {
    const char *first = g_tree_node_key(g_tree_node_first(paths));
    const char *last = g_tree_node_key(g_tree_node_last(paths));
    gsize length = 0;
    for (gsize i = 0; first[i] && first[i] == last[i]; i++)
        if (first[i] == '/')
            length = i;
    return length;
}

void lq_input_recorder_list(LqInputRecorder *recorder, GArray *inputs, GPtrArray *contents) {
    gsize common = measure_common_folder(recorder->read);
    for (GTreeNode *node = g_tree_node_first(recorder->read); node; node = g_tree_node_next(node)) {
        const char *source = g_tree_node_key(node);
        RecordedFile *file = g_tree_node_value(node);
        g_clear_pointer(&file->hashing, lq_task_wait);
        g_autofree char *path = g_build_filename(LQ_INPUTS_NAME, source + common, NULL);
        LqRunInput input = {
            .path = g_string_chunk_insert(recorder->texts, path),
            .source = source,
            .sha256 = file->hash.text,
            .bytes = g_bytes_get_size(file->bytes),
        };
        g_array_append_val(inputs, input);
        g_ptr_array_add(contents, file->bytes);
    }
}
