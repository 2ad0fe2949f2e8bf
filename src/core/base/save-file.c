#include "base/save-file.h"

#include "base/exit-hooks.h"
#include "base/fd.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define SUFFIX ".part"
#define OPEN_FLAGS (O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)

static gboolean fail_to_write(const char *path, GError **error) {
    return lq_fail(error, LQ_ERROR_FAILED, _("%s could not be written: %s"), path,
                   g_strerror(errno));
}

/* ".NAME.part". It is the same for every save of a file, so each finds what a killed one left. */
static char *name_temporary(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    int kept = NAME_MAX - (int)strlen("." SUFFIX);
    return g_strdup_printf("%s/.%.*s" SUFFIX, folder, kept, name);
}

/* FALSE if the lock's last holder has renamed or removed the file. On a filesystem that has no
 * locks, the save goes ahead. */
static gboolean lock(LqFd fd, const char *path) {
    TEMP_FAILURE_RETRY(flock(fd, LOCK_EX));
    return lq_fd_is_at(fd, path);
}

/* Waits for a save that is under way. A file that is still there afterwards is a killed save's. */
static gboolean remove_leftover(const char *temporary) {
    g_auto(LqFd) fd = open(temporary, OPEN_FLAGS);
    return fd < 0 ? errno == ENOENT : !lock(fd, temporary) || unlink(temporary) == 0;
}

static void remove_file(gpointer path) {
    unlink(path);
}

/* The new, locked file, which `hook` removes; or -1, with errno set. */
static LqFd create_temporary(char *temporary, mode_t mode, LqExitHook *hook) {
    for (;;) {
        if (!remove_leftover(temporary))
            return -1;
        LQ_DELAY_EXIT;
        g_auto(LqFd) fd = open(temporary, OPEN_FLAGS | O_CREAT | O_EXCL, mode);
        if (fd < 0 && errno != EEXIST)
            return -1;
        if (fd >= 0 && lock(fd, temporary)) {
            lq_exit_hook_add(hook, remove_file, temporary);
            return g_steal_fd(&fd);
        }
    }
}

/* `old` is NULL for a new file. `shown` is the path for messages. */
static gboolean replace(const char *path, const GStatBuf *old, const void *data, gsize size,
                        const char *shown, GError **error) {
    g_autofree char *temporary = name_temporary(path);
    LqExitHook hook = {0};
    mode_t mode = old ? old->st_mode & 0777 : 0666;
    g_auto(LqFd) fd = create_temporary(temporary, mode, &hook);
    if (fd < 0) {
        int cause = errno;
        gboolean is_in_the_way = g_lstat(temporary, &(GStatBuf){0}) == 0;
        errno = cause;
        return fail_to_write(is_in_the_way ? temporary : shown, error);
    }
    if (old)
        fchmod(fd, mode); /* which the umask has narrowed */
    gboolean is_written = lq_fd_write(fd, data, size, 0) && fsync(fd) == 0;
    if (!is_written)
        fail_to_write(shown, error);

    LQ_DELAY_EXIT;
    lq_exit_hook_remove(&hook);
    if (is_written && (g_rename(temporary, path) == 0 || fail_to_write(shown, error)))
        return TRUE;
    unlink(temporary);
    return FALSE;
}

gboolean lq_save_file(const char *path, const void *data, gsize size, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    GStatBuf old = {.st_mode = S_IFREG};
    /* Renaming a new file over the old one would check only the folder's permissions. */
    if (real && (g_stat(real, &old) != 0 || g_access(real, W_OK) != 0))
        return fail_to_write(path, error);
    if (!S_ISREG(old.st_mode))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s exists, and is not a regular file"), path);
    if (!replace(real ? real : path, real ? &old : NULL, data, size, path, error))
        return FALSE;
    g_autofree char *folder = g_path_get_dirname(real ? real : path);
    lq_sync_folder(folder);
    return TRUE;
}

gboolean lq_save_bytes(const char *path, GBytes *bytes, GError **error) {
    return lq_save_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
