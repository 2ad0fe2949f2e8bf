#include "staging.h"

#include "base/source.h"
#include "storage/hash.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define PREFIX ".luseq-staging-"
#define LOCK_NAME "lock"
#define RETRY_MICROSECONDS 20000

typedef enum { LOCK_TAKEN, LOCK_BUSY, LOCK_UNSUPPORTED, LOCK_FAILED } LockResult;

gboolean lq_fail_to_write(const char *path, GError **error) {
    lq_fail_with_errno(error);
    g_prefix_error(error, _("%s could not be written: "), path);
    return FALSE;
}

char *lq_path_resolve_folder(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real = realpath(folder, NULL);
    if (!real)
        real = g_str_equal(folder, path) ? g_strdup(path) : lq_path_resolve_folder(folder);
    return g_canonicalize_filename(name, real);
}

gboolean lq_staging_contains(const LqStaging *staging, const char *path) {
    g_autofree char *real = lq_path_resolve_folder(path);
    g_autofree char *relative = lq_path_make_relative(staging->path, real);
    return !g_str_has_prefix(relative, "../");
}

/* In a folder such as /tmp, anyone could have put it there. */
static gboolean is_foreign(const LqStaging *staging) {
    struct stat outer, inner;
    return stat(staging->folder, &outer) == 0 && outer.st_mode & S_ISVTX &&
           lstat(staging->path, &inner) == 0 && inner.st_uid != geteuid();
}

/* A holder removes the folder before it lets go, so a lock counts only while it has its name. */
static LockResult try_lock(LqStaging *staging) {
    if (is_foreign(staging)) {
        errno = EACCES;
        return LOCK_FAILED;
    }
    g_auto(LqFd) folder = open(staging->path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    g_auto(LqFd) lock =
        folder < 0 ? -1
                   : openat(folder, LOCK_NAME, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (lock < 0)
        return errno == ENOENT ? LOCK_BUSY : LOCK_FAILED;
    gboolean is_locked = flock(lock, LOCK_EX | LOCK_NB) == 0;
    struct stat held, named;
    if ((!is_locked && errno == EWOULDBLOCK) || fstat(lock, &held) != 0 ||
        fstatat(folder, LOCK_NAME, &named, 0) != 0 || held.st_ino != named.st_ino)
        return LOCK_BUSY;
    staging->lock = g_steal_fd(&lock);
    return is_locked ? LOCK_TAKEN : LOCK_UNSUPPORTED;
}

/* Leaves only the lock. If that fails, the destination's files may still be links into it. */
static gboolean empty(const LqStaging *staging, GError **error) {
    if (!lq_staging_settle(staging, error))
        return FALSE;
    g_autoptr(GDir) listing = g_dir_open(staging->path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(staging->path, name, NULL);
        if (!g_str_equal(name, LOCK_NAME))
            lq_remove_tree(path);
    }
    return TRUE;
}

void lq_staging_release(LqStaging *staging) {
    if (staging->path && staging->lock >= 0)
        close(staging->lock);
    g_clear_pointer(&staging->path, g_free);
    g_clear_pointer(&staging->folder, g_free);
}

void lq_staging_remove(LqStaging *staging) {
    if (staging->path && staging->lock >= 0 && empty(staging, NULL)) {
        g_autofree char *lock = g_build_filename(staging->path, LOCK_NAME, NULL);
        g_unlink(lock);
        /* A network share keeps a file in its folder for as long as it is open. */
        close(g_steal_fd(&staging->lock));
        g_rmdir(staging->path);
    }
}

void lq_staging_clear_abandoned(const char *folder) {
    g_autofree char *real = realpath(folder, NULL);
    g_autoptr(GDir) listing = real ? g_dir_open(real, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, PREFIX))
            continue;
        LqStaging other = {g_strdup(real), g_build_filename(real, name, NULL), -1};
        if (try_lock(&other) == LOCK_TAKEN)
            lq_staging_remove(&other);
        lq_staging_release(&other);
    }
}

gboolean lq_staging_open(LqStaging *staging, const char *folder, const char *key,
                         GCancellable *cancellable, GError **error) {
    char *real = realpath(folder, NULL);
    if (!real)
        return lq_fail_to_write(folder, error);
    /* A hash, since the key may be a name of the greatest length. */
    *staging = (LqStaging){
        real, g_strdup_printf("%s/" PREFIX "%.16s", real, lq_hash_data(key, strlen(key)).text), -1};
    while (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
        /* With its parents: a writer that fails removes the folders that it made. */
        LockResult result =
            g_mkdir_with_parents(staging->path, 0777) == 0 ? try_lock(staging) : LOCK_FAILED;
        if (result == LOCK_FAILED)
            return lq_fail_to_write(folder, error);
        if (result != LOCK_BUSY)
            return empty(staging, error);
        g_usleep(RETRY_MICROSECONDS);
    }
    return FALSE;
}
