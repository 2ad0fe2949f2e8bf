#include "run-writer.h"

#include "folder.h"
#include "new-run.h"

#include <fcntl.h>

/* How much longer than the first manifest the last can be: by a failure, which names paths. */
#define MANIFEST_GROWTH ((gsize)16 << 10)

struct LqRunWriter {
    LqFolder folder;
    LqFd lock, journal;
    goffset journal_size;
    LqFd spare; /* a staged run.json, of blocks that a full disk cannot take away */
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

/* The lock goes with the process, however that ends, so none is ever stale. */
static gboolean take_lock(LqRunWriter *writer, GError **error) {
    writer->lock =
        openat(writer->folder.fd, LQ_LOCK_NAME, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (writer->lock < 0)
        return lq_folder_fail(&writer->folder, LQ_LOCK_NAME, error);
    if (fcntl(writer->lock, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0)
        return TRUE;
    if (errno != EAGAIN && errno != EACCES)
        return lq_folder_fail(&writer->folder, LQ_LOCK_NAME, error);
    return lq_fail(error, LQ_ERROR_FAILED,
                   _("Another process is writing %s. Wait for it to end, or stop it first."),
                   writer->folder.path);
}

LqRunWriter *lq_run_writer_open(const char *path, GError **error) {
    g_autoptr(LqRunWriter) writer = g_new(LqRunWriter, 1);
    *writer = (LqRunWriter){.lock = -1, .journal = -1, .spare = -1};
    if (!lq_folder_open(&writer->folder, path, error) || !take_lock(writer, error))
        return NULL;
    return g_steal_pointer(&writer);
}

void lq_run_writer_free(LqRunWriter *writer) {
    if (writer->spare >= 0)
        lq_run_writer_discard(writer, LQ_MANIFEST_NAME);
    close_fd(&writer->spare);
    close_fd(&writer->journal);
    close_fd(&writer->lock);
    lq_folder_clear(&writer->folder);
    g_free(writer);
}

const char *lq_run_writer_get_path(const LqRunWriter *writer) {
    return writer->folder.path;
}

/* run.json comes after the inputs, so that whatever is a run can be resumed. */
LqRunWriter *lq_run_writer_create(const char *parent, const LqManifest *manifest,
                                  const GPtrArray *contents, GError **error) {
    g_autofree char *path = lq_new_run_make_folder(parent, error);
    if (!path)
        return NULL;
    LqRunWriter *writer = lq_run_writer_open(path, error);
    if (writer && lq_new_run_freeze(&writer->folder, manifest, contents, error) &&
        lq_run_writer_begin(writer, manifest, NULL, error))
        return writer;
    g_clear_pointer(&writer, lq_run_writer_free);
    lq_new_run_remove(path);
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

static gboolean replace_journal(LqRunWriter *writer, const GPtrArray *kept, GError **error) {
    GString *lines = g_string_new(NULL);
    for (guint i = 0; kept && i < kept->len; i++)
        g_string_append_c(g_string_append(lines, ((LqFrameRecord *)kept->pdata[i])->line), '\n');
    writer->journal_size = (goffset)lines->len;
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(lines);
    if (!lq_run_writer_stage(writer, LQ_JOURNAL_NAME, bytes, error) ||
        !publish(writer, LQ_JOURNAL_NAME, error))
        return FALSE;
    writer->journal = openat(writer->folder.fd, LQ_JOURNAL_NAME, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    return writer->journal >= 0 || lq_folder_fail(&writer->folder, LQ_JOURNAL_NAME, error);
}

/* The filling is random, so that a filesystem that compresses gives it real blocks too. */
static gboolean reserve_spare(LqRunWriter *writer, gsize size, GError **error) {
    g_autofree char *staged = name_staged(LQ_MANIFEST_NAME);
    g_autofree guint8 *filling = g_malloc(size);
    for (gsize i = 0; i < size; i++)
        filling[i] = (guint8)g_random_int();
    writer->spare = lq_folder_create(&writer->folder, staged, error);
    if (writer->spare < 0)
        return FALSE;
    return (lq_fd_write(writer->spare, filling, size, 0) && fsync(writer->spare) == 0) ||
           lq_folder_fail(&writer->folder, LQ_MANIFEST_NAME, error);
}

/* The manifest comes first, so that a run never says Complete over a journal with lines gone. */
gboolean lq_run_writer_begin(LqRunWriter *writer, const LqManifest *manifest, const GPtrArray *kept,
                             GError **error) {
    g_autoptr(GBytes) text = lq_manifest_serialize(manifest);
    return lq_run_writer_stage(writer, LQ_MANIFEST_NAME, text, error) &&
           publish(writer, LQ_MANIFEST_NAME, error) &&
           reserve_spare(writer, g_bytes_get_size(text) + MANIFEST_GROWTH, error) &&
           replace_journal(writer, kept, error);
}

static gboolean overwrite(LqFd fd, GBytes *text) {
    gsize size;
    const void *data = g_bytes_get_data(text, &size);
    return lq_fd_write(fd, data, size, 0) && ftruncate(fd, (goffset)size) == 0 && fsync(fd) == 0;
}

gboolean lq_run_writer_end(LqRunWriter *writer, const LqManifest *manifest, GError **error) {
    g_autoptr(GBytes) text = lq_manifest_serialize(manifest);
    g_auto(LqFd) spare = g_steal_fd(&writer->spare);
    gboolean is_staged = spare >= 0 && overwrite(spare, text);
    /* A copy-on-write filesystem cannot overwrite when full, but it can reuse what is freed. */
    close_fd(&spare);
    return (is_staged || lq_run_writer_stage(writer, LQ_MANIFEST_NAME, text, error)) &&
           publish(writer, LQ_MANIFEST_NAME, error);
}

static gboolean append_line(LqRunWriter *writer, const GString *line, GError **error) {
    if (!lq_fd_write(writer->journal, line->str, line->len, writer->journal_size) ||
        fdatasync(writer->journal) != 0)
        return lq_folder_fail(&writer->folder, LQ_JOURNAL_NAME, error);
    writer->journal_size += (goffset)line->len;
    return TRUE;
}

gboolean lq_run_writer_commit(LqRunWriter *writer, LqTexts paths, const GString *line,
                              GError **error) {
    gboolean published = TRUE;
    LQ_EACH (path, paths)
        published = published && publish(writer, *path, error);
    if (published && append_line(writer, line, error))
        return TRUE;
    /* If the line cannot be taken back, it may count, and so its files must stay. */
    if (ftruncate(writer->journal, writer->journal_size) == 0)
        LQ_EACH (path, paths)
            lq_folder_remove(&writer->folder, *path);
    return FALSE;
}
