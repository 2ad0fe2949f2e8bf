#include "base/save-file.h"

#include <errno.h>
#include <glib/gstdio.h>

static gboolean fail_to_write(const char *path, const char *cause, GError **error) {
    return lq_fail(error, LQ_ERROR_FAILED, _("%s could not be written: %s"), path, cause);
}

gboolean lq_save_file(const char *path, const void *data, gsize size, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    GStatBuf old = {.st_mode = S_IFREG | 0666};
    /* Renaming a new file over the old one would check only the folder's permissions. */
    if (real && (g_stat(real, &old) != 0 || g_access(real, W_OK) != 0))
        return fail_to_write(path, g_strerror(errno), error);
    if (!S_ISREG(old.st_mode))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s exists, and is not a regular file"), path);
    g_autoptr(GError) cause = NULL;
    int mode = (int)(old.st_mode & 0777);
    if (!g_file_set_contents_full(real ? real : path, data, (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  mode, &cause))
        return fail_to_write(path, cause->message, error);
    if (real)
        g_chmod(real, (mode_t)mode); /* which the umask has narrowed */
    return TRUE;
}

gboolean lq_save_bytes(const char *path, GBytes *bytes, GError **error) {
    return lq_save_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
