#include "new-run.h"

#include "hash.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/fs.h>
#include <sys/ioctl.h>

#define PREFIX "run-"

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

static gboolean clone_input(const LqFolder *run, const LqRunInput *input) {
    g_auto(LqFd) source = open(input->source, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    g_auto(LqFd) copy = source < 0 ? -1 : lq_folder_create(run, input->path, NULL);
    if (copy < 0 || ioctl(copy, FICLONE, source) != 0 || fsync(copy) != 0)
        return FALSE;
    g_autofree char *path = g_build_filename(run->path, input->path, NULL);
    LqHash hash;
    return lq_hash_file(path, &hash, NULL) && g_str_equal(hash.text, input->sha256);
}

gboolean lq_new_run_freeze(const LqFolder *run, const LqManifest *manifest,
                           const GPtrArray *contents, GError **error) {
    for (guint i = 0; i < manifest->inputs.count; i++) {
        const LqRunInput *input = &manifest->inputs.items[i];
        gboolean is_stored =
            clone_input(run, input) || lq_folder_write(run, input->path, contents->pdata[i], error);
        if (!is_stored || !lq_folder_sync_name(run, input->path, error))
            return FALSE;
    }
    return TRUE;
}
