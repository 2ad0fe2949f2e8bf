#include "folder.h"

#include "base/exit-hooks.h"
#include "base/source.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#define FOLDER_FLAGS (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

gboolean lq_fail_with_errno(GError **error) {
    int number = errno;
    gboolean is_full = number == EDQUOT || number == EFBIG;
    GIOErrorEnum code = is_full ? G_IO_ERROR_NO_SPACE : g_io_error_from_errno(number);
    g_set_error_literal(error, G_IO_ERROR, (int)code, g_strerror(number));
    return FALSE;
}

gboolean lq_folder_fail(const LqFolder *folder, const char *path, GError **error) {
    lq_fail_with_errno(error);
    g_prefix_error(error, _("Cannot write %s/%s: "), folder->path, path);
    return FALSE;
}

gboolean lq_folder_open(LqFolder *folder, const char *path, GError **error) {
    folder->path = g_strdup(path);
    folder->fd = open(path, FOLDER_FLAGS);
    if (folder->fd >= 0)
        return TRUE;
    lq_fail_with_errno(error);
    g_prefix_error(error, _("Cannot open %s: "), path);
    return FALSE;
}

void lq_folder_clear(LqFolder *folder) {
    if (folder->path && folder->fd >= 0)
        close(folder->fd);
    g_clear_pointer(&folder->path, g_free);
}

gboolean lq_path_is_plain(const char *path) {
    g_autofree char *framed = g_strconcat("/", path, "/", NULL);
    return !strstr(framed, "//") && !strstr(framed, "/./") && !strstr(framed, "/../");
}

static const char *get_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static LqFd enter(LqFd parent, const char *name) {
    LqFd child = openat(parent, name, FOLDER_FLAGS | O_NOFOLLOW);
    if (child >= 0 || errno != ENOENT)
        return child;
    if ((mkdirat(parent, name, 0777) != 0 && errno != EEXIST) || fsync(parent) != 0)
        return -1;
    return openat(parent, name, FOLDER_FLAGS | O_NOFOLLOW);
}

/* Opens the subfolder that holds `path`, making it if need be. */
static LqFd open_parent(const LqFolder *folder, const char *path) {
    LQ_DELAY_EXIT;
    g_assert(lq_path_is_plain(path));
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    LqFd fd = openat(folder->fd, ".", FOLDER_FLAGS);
    for (guint i = 0; fd >= 0 && names[i + 1]; i++) {
        g_auto(LqFd) parent = fd;
        fd = enter(parent, names[i]);
    }
    return fd;
}

LqFd lq_folder_create(const LqFolder *folder, const char *path, GError **error) {
    LQ_DELAY_EXIT;
    g_auto(LqFd) parent = open_parent(folder, path);
    LqFd fd = -1;
    if (parent >= 0 && (unlinkat(parent, get_name(path), 0) == 0 || errno == ENOENT))
        fd = openat(parent, get_name(path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        lq_folder_fail(folder, path, error);
    return fd;
}

LqFd lq_open_regular_file(const char *path, gsize limit, GError **error) {
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    g_auto(LqFd) fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    gboolean is_usable = fd >= 0 && fstat(fd, &status) == 0
                             ? lq_check_regular_file(&status, limit, error)
                             : lq_fail_with_errno(error);
    return is_usable ? g_steal_fd(&fd) : -1;
}

gboolean lq_folder_write(const LqFolder *folder, const char *path, GBytes *bytes, GError **error) {
    g_auto(LqFd) fd = lq_folder_create(folder, path, error);
    if (fd < 0)
        return FALSE;
    if (lq_fd_write(fd, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0) &&
        fsync(fd) == 0)
        return TRUE;
    lq_folder_fail(folder, path, error);
    lq_folder_remove(folder, path);
    return FALSE;
}

gboolean lq_folder_rename(const LqFolder *folder, const char *from, const char *to,
                          GError **error) {
    g_auto(LqFd) parent = open_parent(folder, to);
    return (parent >= 0 && renameat(parent, get_name(from), parent, get_name(to)) == 0 &&
            fsync(parent) == 0) ||
           lq_folder_fail(folder, to, error);
}

/* A link is the one way to refuse an existing name that NFS has too. Where there are no links, two
 * processes at the same instant may both succeed. */
static gboolean add_name(LqFd source, const char *from, LqFd target, const char *to) {
    return linkat(source, from, target, to, 0) == 0 || errno == EEXIST ||
           faccessat(target, to, F_OK, 0) == 0 || renameat(source, from, target, to) == 0;
}

gboolean lq_folder_claim(const LqFolder *folder, const char *from, const char *to, GError **error) {
    g_auto(LqFd) source = open_parent(folder, from);
    g_auto(LqFd) target = source < 0 ? -1 : open_parent(folder, to);
    return (target >= 0 && add_name(source, get_name(from), target, get_name(to)) &&
            fsync(target) == 0) ||
           lq_folder_fail(folder, to, error);
}

gboolean lq_folder_link_in(const LqFolder *folder, const char *outside, const char *name) {
    LQ_DELAY_EXIT;
    return linkat(AT_FDCWD, outside, folder->fd, name, 0) == 0;
}

gboolean lq_folder_move_down(const LqFolder *folder, const char *name, const char *to) {
    LQ_DELAY_EXIT;
    g_auto(LqFd) parent = open_parent(folder, to);
    return parent >= 0 && renameat(folder->fd, name, parent, get_name(to)) == 0;
}

gboolean lq_folder_sync_name(const LqFolder *folder, const char *path, GError **error) {
    g_auto(LqFd) parent = open_parent(folder, path);
    return (parent >= 0 && fsync(parent) == 0) || lq_folder_fail(folder, path, error);
}

void lq_folder_remove(const LqFolder *folder, const char *path) {
    g_auto(LqFd) parent = open_parent(folder, path);
    if (parent >= 0)
        unlinkat(parent, get_name(path), 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    return remove(path);
}

void lq_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
