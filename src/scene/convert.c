#include "convert.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

gboolean lq_model_needs_conversion(const char *path) {
    static const char *const endings[] = {".obj", ".fbx", ".ply", ".stl", ".dae", NULL};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const char *ending = strrchr(lower, '.');
    return ending && g_strv_contains(endings, ending);
}

/* The command prints its progress too, and ends with the cause. */
static char *find_cause(GBytes *output) {
    gsize size = 0;
    const char *data = g_bytes_get_data(output, &size);
    g_autofree char *text = g_utf8_make_valid(size ? data : "", (gssize)size);
    const char *line = strrchr(g_strchomp(text), '\n');
    line = line ? line + 1 : text;
    return g_strdup(*line ? line : _("it stopped without a message"));
}

static gboolean run_assimp(const char *from, const char *to, GCancellable *cancellable,
                           GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSubprocess) child = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, &cause, "assimp",
        "export", from, to, "-fglb2", "-embtex", "-tri", "-jiv", "-sbpt", NULL);
    if (!child)
        return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                       _("%s needs the assimp command (Debian's assimp-utils): %s"), from,
                       cause->message);
    g_autoptr(GBytes) output = NULL;
    if (!g_subprocess_communicate(child, NULL, cancellable, &output, NULL, error)) {
        g_subprocess_force_exit(child);
        g_subprocess_wait(child, NULL, NULL);
        return FALSE;
    }
    if (g_subprocess_get_successful(child))
        return TRUE;
    g_autofree char *said = find_cause(output);
    return lq_fail(error, LQ_ERROR_INVALID, _("assimp could not convert %s: %s"), from, said);
}

static gboolean have_same_bytes(const char *a, const char *b) {
    g_autoptr(GMappedFile) first = g_mapped_file_new(a, FALSE, NULL);
    g_autoptr(GMappedFile) second = g_mapped_file_new(b, FALSE, NULL);
    if (!first || !second)
        return FALSE;
    g_autoptr(GBytes) first_bytes = g_mapped_file_get_bytes(first);
    g_autoptr(GBytes) second_bytes = g_mapped_file_get_bytes(second);
    return g_bytes_equal(first_bytes, second_bytes);
}

static char *choose_path(const char *model, const char *folder, const char *converted) {
    g_autofree char *stem = g_path_get_basename(model);
    *strrchr(stem, '.') = '\0';
    char *path = g_strdup_printf("%s/%s.glb", folder, stem);
    for (guint i = 2; g_file_test(path, G_FILE_TEST_EXISTS) && !have_same_bytes(path, converted);
         i++) {
        g_free(path);
        path = g_strdup_printf("%s/%s-%u.glb", folder, stem, i);
    }
    return path;
}

static char *convert_through(const char *temporary, const char *path, const char *folder,
                             GCancellable *cancellable, GError **error) {
    if (!run_assimp(path, temporary, cancellable, error))
        return NULL;
    g_autofree char *result = choose_path(path, folder, temporary);
    if (g_file_test(result, G_FILE_TEST_EXISTS) || g_rename(temporary, result) == 0)
        return g_steal_pointer(&result);
    lq_fail(error, LQ_ERROR_FAILED, "%s: %s", result, g_strerror(errno));
    return NULL;
}

char *lq_model_convert(const char *path, const char *folder, GCancellable *cancellable,
                       GError **error) {
    g_return_val_if_fail(lq_model_needs_conversion(path) && g_path_is_absolute(path), NULL);
    if (g_access(path, R_OK) != 0) {
        lq_fail(error, LQ_ERROR_INVALID, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *temporary = g_build_filename(folder, ".converting-XXXXXX.glb", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY, 0666);
    if (descriptor < 0) {
        lq_fail(error, LQ_ERROR_FAILED, "%s: %s", folder, g_strerror(errno));
        return NULL;
    }
    g_close(descriptor, NULL);
    char *result = convert_through(temporary, path, folder, cancellable, error);
    g_remove(temporary);
    return result;
}
