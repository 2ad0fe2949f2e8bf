#include "run-writer.h"

#include "base/exit-hooks.h"
#include "new-run.h"

#include <fcntl.h>

/* Space reserved for the final manifest beyond the first one's size, for a failure and its
 * paths. */
#define MANIFEST_GROWTH ((gsize)16 << 10)

struct LqRunWriter {
    LqFolder folder;
    guint shard;
    LqShortText manifest_name, journal_name;
    LqFd lock, manifest, journal;
    goffset journal_size;
    LqFd spare; /* a preallocated run.json.part, so that a full disk can be recorded */
    LqExitHook hook;
};

/* "frames/.000042.png.part" */
static char *name_staged(const char *path) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    return g_strdup_printf("%.*s.%s.part", folder_length, path, path + folder_length);
}

static void close_fd(LqFd *fd) {
    if (*fd >= 0)
        close(g_steal_fd(fd));
}

static void discard_records(gpointer data) {
    LqRunWriter *writer = data;
    lq_run_writer_discard(writer, writer->manifest_name.text);
    lq_run_writer_discard(writer, writer->journal_name.text);
}

LqRunWriter *lq_run_writer_open(const char *path, guint shard, GError **error) {
    g_autoptr(LqRunWriter) writer = g_new(LqRunWriter, 1);
    *writer = (LqRunWriter){
        .shard = shard,
        .manifest_name = lq_shard_name_file(shard, LQ_MANIFEST_NAME),
        .journal_name = lq_shard_name_file(shard, LQ_JOURNAL_NAME),
        .lock = -1,
        .manifest = -1,
        .journal = -1,
        .spare = -1,
    };
    if (!lq_folder_open(&writer->folder, path, error))
        return NULL;
    writer->lock = lq_shard_lock(&writer->folder, shard, error);
    return writer->lock >= 0 ? g_steal_pointer(&writer) : NULL;
}

void lq_run_writer_free(LqRunWriter *writer) {
    LQ_DELAY_EXIT;
    lq_exit_hook_remove(&writer->hook);
    if (writer->spare >= 0)
        lq_run_writer_discard(writer, writer->manifest_name.text);
    close_fd(&writer->spare);
    close_fd(&writer->manifest);
    close_fd(&writer->journal);
    close_fd(&writer->lock);
    lq_folder_clear(&writer->folder);
    g_free(writer);
}

const char *lq_run_writer_get_path(const LqRunWriter *writer) {
    return writer->folder.path;
}

guint lq_run_writer_get_shard(const LqRunWriter *writer) {
    return writer->shard;
}

LqRunWriter *lq_run_writer_create(const char *parent, const LqManifest *manifest,
                                  const LqRunContents *inputs, GError **error) {
    g_autofree char *path = lq_new_run_make(parent, manifest, inputs, error);
    if (!path)
        return NULL;
    LqRunWriter *writer = lq_run_writer_open(path, LQ_WHOLE_RUN, error);
    if (writer && lq_run_writer_begin(writer, manifest, NULL, error))
        return writer;
    g_clear_pointer(&writer, lq_run_writer_free);
    /* A `luseq resume` may have been quicker to lock the new run. */
    if (!lq_shard_is_locked(path, LQ_WHOLE_RUN))
        lq_remove_tree(path);
    return NULL;
}

gboolean lq_run_writer_stage(LqRunWriter *writer, const char *path, GBytes *bytes, GError **error) {
    g_autofree char *staged = name_staged(path);
    return lq_folder_write(&writer->folder, staged, bytes, error);
}

void lq_run_writer_discard(LqRunWriter *writer, const char *path) {
    g_autofree char *staged = name_staged(path);
    lq_folder_remove(&writer->folder, staged);
}

static gboolean publish(LqRunWriter *writer, const char *path, GError **error) {
    g_autofree char *staged = name_staged(path);
    if (lq_folder_rename(&writer->folder, staged, path, error))
        return TRUE;
    lq_folder_remove(&writer->folder, staged);
    return FALSE;
}

gboolean lq_run_writer_claim(LqRunWriter *writer, const LqManifest *manifest, GError **error) {
    g_autoptr(GBytes) text = lq_manifest_serialize(manifest);
    g_autofree char *staged = name_staged(writer->manifest_name.text);
    gboolean is_claimed =
        lq_folder_write(&writer->folder, staged, text, error) &&
        lq_folder_claim(&writer->folder, staged, LQ_SHARDS_NAME "/" LQ_MANIFEST_NAME, error);
    lq_folder_remove(&writer->folder, staged);
    return is_claimed;
}

/* Leaves the new file open in `fd`. */
static gboolean replace(LqRunWriter *writer, const char *path, GBytes *bytes, LqFd *fd,
                        GError **error) {
    if (!lq_run_writer_stage(writer, path, bytes, error) || !publish(writer, path, error))
        return FALSE;
    *fd = openat(writer->folder.fd, path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    return *fd >= 0 || lq_folder_fail(&writer->folder, path, error);
}

static gboolean replace_journal(LqRunWriter *writer, const GPtrArray *kept, GError **error) {
    GString *lines = g_string_new(NULL);
    for (guint i = 0; kept && i < kept->len; i++)
        g_string_append_c(g_string_append(lines, ((LqFrameRecord *)kept->pdata[i])->line), '\n');
    writer->journal_size = (goffset)lines->len;
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(lines);
    return replace(writer, writer->journal_name.text, bytes, &writer->journal, error);
}

/* The content is random, so that a compressing filesystem allocates real blocks too. */
static gboolean reserve_spare(LqRunWriter *writer, gsize size, GError **error) {
    g_autofree char *staged = name_staged(writer->manifest_name.text);
    g_autofree guint8 *filling = g_malloc(size);
    for (gsize i = 0; i < size; i++)
        filling[i] = (guint8)g_random_int();
    writer->spare = lq_folder_create(&writer->folder, staged, error);
    if (writer->spare < 0)
        return FALSE;
    return (lq_fd_write(writer->spare, filling, size, 0) && fsync(writer->spare) == 0) ||
           lq_folder_fail(&writer->folder, writer->manifest_name.text, error);
}

static gboolean remove_shards(LqRunWriter *writer, GError **error) {
    g_autofree char *path = g_build_filename(writer->folder.path, LQ_SHARDS_NAME, NULL);
    lq_remove_tree(path);
    return lq_folder_sync_name(&writer->folder, LQ_SHARDS_NAME, error);
}

/* The manifest is written first, so that a run never says Complete while its journal lacks
 * lines. */
gboolean lq_run_writer_begin(LqRunWriter *writer, const LqManifest *manifest, const GPtrArray *kept,
                             GError **error) {
    g_autoptr(GBytes) text = lq_manifest_serialize(manifest);
    lq_exit_hook_add(&writer->hook, discard_records, writer);
    gboolean merges = writer->shard == LQ_WHOLE_RUN && manifest->shards > 0;
    return replace(writer, writer->manifest_name.text, text, &writer->manifest, error) &&
           reserve_spare(writer, g_bytes_get_size(text) + MANIFEST_GROWTH, error) &&
           replace_journal(writer, kept, error) && (!merges || remove_shards(writer, error));
}

static gboolean overwrite(LqFd fd, GBytes *text) {
    gsize size;
    const void *data = g_bytes_get_data(text, &size);
    return lq_fd_write(fd, data, size, 0) && ftruncate(fd, (goffset)size) == 0 && fsync(fd) == 0;
}

/* The last resort, if the folder no longer allows renaming. Both texts are padded with spaces to
 * one length, so that the file is valid JSON before and after the single write. */
static gboolean overwrite_in_place(LqFd fd, GBytes *text) {
    goffset old_size = fd < 0 ? -1 : lseek(fd, 0, SEEK_END);
    if (old_size < 0)
        return FALSE;
    gsize size = MAX(g_bytes_get_size(text), (gsize)old_size);
    g_autofree char *padded = g_strnfill(size, ' ');
    if (!lq_fd_write(fd, padded, size - (gsize)old_size, old_size))
        return FALSE;
    memcpy(padded, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    return lq_fd_write(fd, padded, size, 0) && fsync(fd) == 0;
}

gboolean lq_run_writer_end(LqRunWriter *writer, const LqManifest *manifest, GError **error) {
    const char *name = writer->manifest_name.text;
    g_autoptr(GBytes) text = lq_manifest_serialize(manifest);
    g_autoptr(GError) cause = NULL;
    gboolean is_staged = writer->spare >= 0 && overwrite(writer->spare, text);
    /* A copy-on-write filesystem cannot overwrite when full, but it can reuse what is freed. */
    close_fd(&writer->spare);
    if ((is_staged || lq_run_writer_stage(writer, name, text, &cause)) &&
        publish(writer, name, &cause))
        return TRUE;
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED) &&
        overwrite_in_place(writer->manifest, text))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

static gboolean append_line(LqRunWriter *writer, const GString *line, GError **error) {
    if (!lq_fd_write(writer->journal, line->str, line->len, writer->journal_size) ||
        fdatasync(writer->journal) != 0)
        return lq_folder_fail(&writer->folder, writer->journal_name.text, error);
    writer->journal_size += (goffset)line->len;
    return TRUE;
}

gboolean lq_run_writer_commit(LqRunWriter *writer, const LqFrameNames *names, const GString *line,
                              GError **error) {
    gboolean published = TRUE;
    for (guint i = 0; published && i < names->count; i++)
        published = publish(writer, names->items[i].text, error);
    if (published && append_line(writer, line, error))
        return TRUE;
    /* If the line cannot be truncated away, the frame may count as committed, so its files stay. */
    if (published && ftruncate(writer->journal, writer->journal_size) != 0)
        return FALSE;
    for (guint i = 0; i < names->count; i++) {
        lq_run_writer_discard(writer, names->items[i].text);
        lq_folder_remove(&writer->folder, names->items[i].text);
    }
    return FALSE;
}
