#include "atomic-files.h"

#include "base/exit-hooks.h"
#include "base/list.h"
#include "storage/staging.h"

#include <fcntl.h>
#include <glib/gstdio.h>

/* Written and synced between two looks at the cancellable. */
#define CHUNK_BYTES ((gsize)8 << 20)

struct LqAtomicFiles {
    char *folder;
    gboolean replace;
    GCancellable *cancellable;
    LqStaging staging;
    GPtrArray *paths;      /* to write or to remove, in the order given */
    GHashTable *staged;    /* each of those to its staged path, or to NULL for a removal */
    GHashTable *permitted; /* a set of paths */
    GPtrArray *folders;    /* those created, each after its parent */
    LqExitHook hook;
};

static void discard(gpointer data) {
    LqAtomicFiles *files = data;
    lq_staging_remove(&files->staging);
    for (guint i = files->folders->len; i-- > 0;)
        g_rmdir(files->folders->pdata[i]); /* fails harmlessly unless it is empty */
}

static gboolean make_folder(LqAtomicFiles *files, const char *folder, GError **error) {
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return TRUE;
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!make_folder(files, parent, error))
        return FALSE;
    if (g_mkdir(folder, 0777) == 0)
        g_ptr_array_add(files->folders, g_strdup(folder));
    else if (errno != EEXIST || !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return lq_fail_to_write(folder, error);
    return TRUE;
}

LqAtomicFiles *lq_atomic_files_new(const char *folder, const char *key, gboolean replace,
                                   GCancellable *cancellable, GError **error) {
    g_autoptr(LqAtomicFiles) files = g_new(LqAtomicFiles, 1);
    *files = (LqAtomicFiles){
        .folder = g_strdup(folder),
        .replace = replace,
        .cancellable = cancellable,
        .paths = g_ptr_array_new_with_free_func(g_free),
        .staged = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .permitted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .folders = g_ptr_array_new_with_free_func(g_free),
    };
    lq_staging_clear_abandoned(folder);
    if (!make_folder(files, folder, error) ||
        !lq_staging_open(&files->staging, folder, key, cancellable, error))
        return NULL;
    lq_exit_hook_add(&files->hook, discard, files);
    return g_steal_pointer(&files);
}

LqAtomicFiles *lq_atomic_files_new_for_one(const char *path, gboolean replace,
                                           GCancellable *cancellable, const char **staged,
                                           GError **error) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autoptr(LqAtomicFiles) files = lq_atomic_files_new(folder, name, replace, cancellable, error);
    *staged = files ? lq_atomic_files_reserve(files, path, error) : NULL;
    return *staged ? g_steal_pointer(&files) : NULL;
}

void lq_atomic_files_free(LqAtomicFiles *files) {
    LQ_DELAY_EXIT;
    lq_exit_hook_remove(&files->hook);
    discard(files);
    lq_staging_release(&files->staging);
    g_hash_table_unref(files->staged);
    g_hash_table_unref(files->permitted);
    g_ptr_array_unref(files->paths);
    g_ptr_array_unref(files->folders);
    g_free(files->folder);
    g_free(files);
}

static const char *make_relative(const LqAtomicFiles *files, const char *path) {
    const char *rest = path + strlen(files->folder);
    return rest + strspn(rest, "/");
}

void lq_atomic_files_permit(LqAtomicFiles *files, const char *path) {
    g_hash_table_add(files->permitted, g_strdup(path));
}

static gboolean check_destination(const LqAtomicFiles *files, const char *path, GError **error) {
    GStatBuf status;
    if (!lq_staging_contains(&files->staging, path))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("%s is behind a link that leads out of %s. Remove the link, or choose "
                         "another folder"),
                       path, files->folder);
    if (g_lstat(path, &status) != 0)
        return errno == ENOENT || lq_fail_to_write(path, error);
    if (!S_ISREG(status.st_mode))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s exists, and is not a regular file"), path);
    return files->replace || status.st_size == 0 || g_hash_table_contains(files->permitted, path) ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("%s already exists. Choose another name, or give --force on the command line"),
                   path);
}

/* Takes `staged`. */
static void add_path(LqAtomicFiles *files, const char *path, char *staged) {
    char *key = g_strdup(path);
    g_ptr_array_add(files->paths, key);
    g_hash_table_insert(files->staged, key, staged);
}

const char *lq_atomic_files_reserve(LqAtomicFiles *files, const char *path, GError **error) {
    const char *reserved = g_hash_table_lookup(files->staged, path);
    if (reserved || !check_destination(files, path, error))
        return reserved;
    LQ_DELAY_EXIT;
    char *staged = lq_staging_locate(&files->staging, make_relative(files, path));
    g_autofree char *folder = g_path_get_dirname(staged);
    add_path(files, path, staged);
    return g_mkdir_with_parents(folder, 0777) == 0 || lq_fail_to_write(path, error) ? staged : NULL;
}

gboolean lq_atomic_files_write(LqAtomicFiles *files, const char *path, const void *data, gsize size,
                               GError **error) {
    const char *staged = lq_atomic_files_reserve(files, path, error);
    if (!staged)
        return FALSE;
    g_auto(LqFd) fd = open(staged, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        return lq_fail_to_write(path, error);
    for (gsize at = 0; at < size; at += CHUNK_BYTES) {
        if (g_cancellable_set_error_if_cancelled(files->cancellable, error))
            return FALSE;
        if (!lq_fd_write(fd, (const char *)data + at, MIN(size - at, CHUNK_BYTES), (goffset)at) ||
            fsync(fd) != 0)
            return lq_fail_to_write(path, error);
    }
    return TRUE;
}

gboolean lq_atomic_files_remove(LqAtomicFiles *files, const char *path, GError **error) {
    if (!check_destination(files, path, error))
        return FALSE;
    if (!g_hash_table_contains(files->staged, path))
        add_path(files, path, NULL);
    return TRUE;
}

/* A folder that does not exist yet is published whole, as one entry. */
static char *find_entry(const LqAtomicFiles *files, const char *path) {
    g_autofree char *part = g_strdup(path);
    char *entry = part + (make_relative(files, path) - path);
    for (char *slash = entry; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (!g_file_test(part, G_FILE_TEST_IS_DIR))
            break;
    }
    return g_strdup(entry);
}

gboolean lq_atomic_files_commit(LqAtomicFiles *files, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    LQ_EACH_POINTER (const char, path, files->paths) {
        /* Again, since another program may have made the file meanwhile. */
        if (g_cancellable_set_error_if_cancelled(files->cancellable, error) ||
            !check_destination(files, path, error))
            return FALSE;
        g_autofree char *entry = find_entry(files, path);
        if (!g_hash_table_contains(seen, entry)) {
            g_ptr_array_add(entries, entry);
            g_hash_table_add(seen, g_steal_pointer(&entry));
        }
    }
    LQ_DELAY_EXIT;
    return lq_staging_publish(&files->staging, entries, files->cancellable, error);
}
