#include "atomic-files.h"

#include "storage/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

struct LqAtomicFiles {
    gboolean replace;
    GPtrArray *paths;        /* in the order of reserving */
    GHashTable *temporaries; /* final path to temporary path */
    GPtrArray *folders;      /* those created, each after its parent */
};

LqAtomicFiles *lq_atomic_files_new(gboolean replace) {
    LqAtomicFiles *files = g_new(LqAtomicFiles, 1);
    *files = (LqAtomicFiles){replace, g_ptr_array_new_with_free_func(g_free),
                             g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                             g_ptr_array_new_with_free_func(g_free)};
    return files;
}

void lq_atomic_files_free(LqAtomicFiles *files) {
    for (guint i = 0; i < files->paths->len; i++)
        g_remove(g_hash_table_lookup(files->temporaries, files->paths->pdata[i]));
    for (guint i = files->folders->len; i-- > 0;)
        g_rmdir(files->folders->pdata[i]); /* fails harmlessly unless it is empty */
    g_hash_table_unref(files->temporaries);
    g_ptr_array_unref(files->paths);
    g_ptr_array_unref(files->folders);
    g_free(files);
}

static gboolean fail_to_write(const char *path, GError **error) {
    return lq_fail(error, LQ_ERROR_FAILED, _("%s could not be written: %s"), path,
                   g_strerror(errno));
}

static gboolean make_parent_folders(LqAtomicFiles *files, const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return TRUE;
    if (!make_parent_folders(files, folder, error))
        return FALSE;
    if (g_mkdir(folder, 0777) != 0)
        return fail_to_write(folder, error);
    g_ptr_array_add(files->folders, g_steal_pointer(&folder));
    return TRUE;
}

static gboolean check_destination(const LqAtomicFiles *files, const char *path, GError **error) {
    GStatBuf status;
    if (g_lstat(path, &status) != 0)
        return TRUE;
    if (!S_ISREG(status.st_mode))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s exists, and is not a regular file"), path);
    return files->replace || status.st_size == 0 ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("%s already exists. Choose another name, or give --force on the command line"),
                   path);
}

const char *lq_atomic_files_reserve(LqAtomicFiles *files, const char *path, GError **error) {
    const char *reserved = g_hash_table_lookup(files->temporaries, path);
    if (reserved)
        return reserved;
    if (!check_destination(files, path, error) || !make_parent_folders(files, path, error))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    char *temporary = g_build_filename(folder, ".luseq-XXXXXX", NULL);
    g_auto(LqFd) fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (fd < 0) {
        fail_to_write(path, error);
        g_free(temporary);
        return NULL;
    }
    char *key = g_strdup(path);
    g_ptr_array_add(files->paths, key);
    g_hash_table_insert(files->temporaries, key, temporary);
    return temporary;
}

gboolean lq_atomic_files_write(LqAtomicFiles *files, const char *path, const void *data, gsize size,
                               GError **error) {
    const char *temporary = lq_atomic_files_reserve(files, path, error);
    if (!temporary)
        return FALSE;
    g_auto(LqFd) fd = open(temporary, O_WRONLY | O_CLOEXEC);
    return (fd >= 0 && lq_fd_write(fd, data, size, 0) && fsync(fd) == 0) ||
           fail_to_write(path, error);
}

gboolean lq_atomic_files_commit(LqAtomicFiles *files, GError **error) {
    while (files->paths->len > 0) {
        const char *path = files->paths->pdata[files->paths->len - 1];
        if (g_rename(g_hash_table_lookup(files->temporaries, path), path) != 0)
            return fail_to_write(path, error);
        g_hash_table_remove(files->temporaries, path);
        g_ptr_array_remove_index(files->paths, files->paths->len - 1);
    }
    return TRUE;
}
