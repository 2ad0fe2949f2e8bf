/* Keeps a mistyped output path from overwriting an unrelated file. */
#include "cli.h"

#define HEAD_BYTES 4096

gboolean lq_cli_check_replaceable(const char *path, const char *signature, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return FALSE;
    gsize size = MIN(g_mapped_file_get_length(file), HEAD_BYTES);
    if (size == 0 || memmem(g_mapped_file_get_contents(file), size, signature, strlen(signature)))
        return TRUE;
    return lq_fail(error, LQ_ERROR_INVALID,
                   _("%s is a file of another kind. Choose another name, or remove it first."),
                   path);
}
