#include "new-run.h"

#include "hash.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/fs.h>
#include <sys/ioctl.h>

#define PREFIX "run-"
/* Inputs that are written before any is synced, so that the disk takes them in one go. */
#define BATCH 64U

static guint64 find_highest_number(const char *parent) {
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    guint64 highest = 0;
    guint64 number;
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_prefix(name, PREFIX) &&
            g_ascii_string_to_unsigned(name + strlen(PREFIX), 10, 0, G_MAXUINT, &number, NULL))
            highest = MAX(highest, number);
    return highest;
}

static void sync_if_readable(const char *folder) {
    g_auto(LqFd) fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0)
        fsync(fd);
}

/* mkdir is atomic, so of two processes that want one number, one moves on to the next. */
char *lq_new_run_make_folder(const char *parent, GError **error) {
    if (g_mkdir_with_parents(parent, 0777) == 0) {
        guint64 number = find_highest_number(parent);
        do {
            g_autofree char *name = g_strdup_printf(PREFIX "%04" PRIu64, ++number);
            g_autofree char *path = g_build_filename(parent, name, NULL);
            if (g_mkdir(path, 0777) == 0) {
                sync_if_readable(parent);
                return g_steal_pointer(&path);
            }
        } while (errno == EEXIST);
    }
    lq_fail_with_errno(error);
    g_prefix_error(error, _("Cannot make a run in %s: "), parent);
    return NULL;
}

static gboolean clone_input(const LqFolder *run, const LqRunInput *input, LqFd copy) {
    g_auto(LqFd) source = open(input->source, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (source < 0 || ioctl(copy, FICLONE, source) != 0)
        return FALSE;
    g_autofree char *path = g_build_filename(run->path, input->path, NULL);
    LqHash hash;
    return lq_hash_file(path, &hash, NULL) && g_str_equal(hash.text, input->sha256);
}

/* The open copy, which the disk has begun to store; or -1. */
static LqFd start_copy(const LqFolder *run, const LqRunInput *input, GBytes *bytes,
                       GError **error) {
    g_auto(LqFd) copy = lq_folder_create(run, input->path, error);
    if (copy < 0 || clone_input(run, input, copy))
        return g_steal_fd(&copy);
    gsize size = g_bytes_get_size(bytes);
    /* A clone of a source that has changed may be longer. */
    if (!lq_fd_write(copy, g_bytes_get_data(bytes, NULL), size, 0) ||
        ftruncate(copy, (goffset)size) != 0) {
        lq_folder_fail(run, input->path, error);
        return -1;
    }
    sync_file_range(copy, 0, 0, SYNC_FILE_RANGE_WRITE);
    return g_steal_fd(&copy);
}

static gboolean copy_batch(const LqFolder *run, const LqManifest *manifest,
                           const LqRunContents *source, guint first, GError **error) {
    const LqRunInput *inputs = manifest->inputs.items + first;
    gpointer *contents = source->contents->pdata + first;
    guint left = manifest->inputs.count - first, count = MIN(left, BATCH), started = 0;
    LqFd copies[BATCH];
    while (started < count &&
           (copies[started] = start_copy(run, &inputs[started], contents[started], error)) >= 0)
        started++;
    if (started == left && source->copied)
        source->copied(source->data);
    gboolean is_stored = started == count;
    for (guint i = 0; i < started; i++) {
        g_auto(LqFd) copy = copies[i];
        is_stored = is_stored && (fsync(copy) == 0 || lq_folder_fail(run, inputs[i].path, error));
    }
    return is_stored;
}

gboolean lq_new_run_freeze(const LqFolder *run, const LqManifest *manifest,
                           const LqRunContents *source, GError **error) {
    for (guint i = 0; i < manifest->inputs.count; i += BATCH)
        if (!copy_batch(run, manifest, source, i, error))
            return FALSE;
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LQ_EACH (input, manifest->inputs)
        if (g_hash_table_add(folders, g_path_get_dirname(input->path)) &&
            !lq_folder_sync_name(run, input->path, error))
            return FALSE;
    return TRUE;
}
