#include "atomic-files.h"

#include "storage/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

struct LqAtomicFiles {
    gboolean replace;
    GPtrArray *paths;        /* in the order of reserving */
    GHashTable *temporaries; /* one of those to its temporary file */
    GPtrArray *folders;      /* that were made, each after its parent */
};

LqAtomicFiles *lq_atomic_files_new(gboolean replace) {
    LqAtomicFiles *output = g_new(LqAtomicFiles, 1);
    *output = (LqAtomicFiles){replace, g_ptr_array_new_with_free_func(g_free),
                              g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                              g_ptr_array_new_with_free_func(g_free)};
    return output;
}

void lq_atomic_files_free(LqAtomicFiles *output) {
    for (guint i = 0; i < output->paths->len; i++)
        g_remove(g_hash_table_lookup(output->temporaries, output->paths->pdata[i]));
    for (guint i = output->folders->len; i-- > 0;)
        g_rmdir(output->folders->pdata[i]); /* which leaves one that holds anything */
    g_hash_table_unref(output->temporaries);
    g_ptr_array_unref(output->paths);
    g_ptr_array_unref(output->folders);
    g_free(output);
}

static gboolean fail_to_write(const char *path, GError **error) {
    return lq_fail(error, LQ_ERROR_FAILED, _("%s could not be written: %s"), path,
                   g_strerror(errno));
}

static gboolean make_folders_above(LqAtomicFiles *output, const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return TRUE;
    if (!make_folders_above(output, folder, error))
        return FALSE;
    if (g_mkdir(folder, 0777) != 0)
        return fail_to_write(folder, error);
    g_ptr_array_add(output->folders, g_steal_pointer(&folder));
    return TRUE;
}

static gboolean check_place(const LqAtomicFiles *output, const char *path, GError **error) {
    GStatBuf status;
    if (g_lstat(path, &status) != 0)
        return TRUE;
    if (!S_ISREG(status.st_mode))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s exists, and is not a regular file"), path);
    return output->replace || status.st_size == 0 ||
           lq_fail(error, LQ_ERROR_INVALID, _("%s exists; --force replaces it"), path);
}

const char *lq_atomic_files_reserve(LqAtomicFiles *output, const char *path, GError **error) {
    const char *reserved = g_hash_table_lookup(output->temporaries, path);
    if (reserved)
        return reserved;
    if (!check_place(output, path, error) || !make_folders_above(output, path, error))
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
    g_ptr_array_add(output->paths, key);
    g_hash_table_insert(output->temporaries, key, temporary);
    return temporary;
}

gboolean lq_atomic_files_write(LqAtomicFiles *output, const char *path, const void *data,
                               gsize size, GError **error) {
    const char *temporary = lq_atomic_files_reserve(output, path, error);
    if (!temporary)
        return FALSE;
    g_auto(LqFd) fd = open(temporary, O_WRONLY | O_CLOEXEC);
    return (fd >= 0 && lq_fd_write(fd, data, size, 0) && fsync(fd) == 0) ||
           fail_to_write(path, error);
}

gboolean lq_atomic_files_commit(LqAtomicFiles *output, GError **error) {
    while (output->paths->len > 0) {
        const char *path = output->paths->pdata[output->paths->len - 1];
        if (g_rename(g_hash_table_lookup(output->temporaries, path), path) != 0)
            return fail_to_write(path, error);
        g_hash_table_remove(output->temporaries, path);
        g_ptr_array_remove_index(output->paths, output->paths->len - 1);
    }
    return TRUE;
}
