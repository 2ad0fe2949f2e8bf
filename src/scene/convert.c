#include "convert.h"

#include "base/save.h"
#include "gltf/gltf.h"

#include <errno.h>
#include <glib/gstdio.h>

static gboolean ends_in(const char *path, const char *const *endings) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const char *ending = strrchr(lower, '.');
    return ending && g_strv_contains(endings, ending);
}

gboolean lq_model_needs_conversion(const char *path) {
    return ends_in(path, (const char *const[]){".obj", ".fbx", ".ply", ".stl", ".dae", NULL});
}

/* Scanners write the codes of their photographs. */
static gboolean has_srgb_colors(const char *path) {
    return ends_in(path, (const char *const[]){".obj", ".ply", NULL});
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

/* Of the .glb that the command wrote to `temporary`. */
static GBytes *retouch(LqSource *files, const char *temporary, const char *model, GError **error) {
    g_autoptr(GBytes) bytes = lq_source_read(files, temporary, LQ_MAX_FILE_BYTES, error);
    if (!bytes) {
        g_prefix_error(error, _("assimp could not convert %s: "), model);
        return NULL;
    }
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqGltf) gltf = lq_gltf_open(bytes, model, files, NULL, problems);
    if (gltf)
        return lq_gltf_retouch(gltf, has_srgb_colors(model), error);
    lq_fail(error, LQ_ERROR_INVALID, _("assimp could not convert %s: %s"), model,
            lq_problems_get(problems, 0)->message);
    return NULL;
}

static GBytes *convert(LqSource *files, const char *model, const char *folder,
                       GCancellable *cancellable, GError **error) {
    g_autofree char *temporary = g_build_filename(folder, ".converting-XXXXXX.glb", NULL);
    int descriptor = g_mkstemp(temporary);
    if (descriptor < 0) {
        lq_fail(error, LQ_ERROR_FAILED, "%s: %s", folder, g_strerror(errno));
        return NULL;
    }
    g_close(descriptor, NULL);
    GBytes *glb = run_assimp(model, temporary, cancellable, error)
                      ? retouch(files, temporary, model, error)
                      : NULL;
    g_remove(temporary);
    return glb;
}

static char *store(LqSource *files, GBytes *glb, const char *model, const char *folder,
                   GError **error) {
    g_autofree char *stem = g_path_get_basename(model);
    *strrchr(stem, '.') = '\0';
    gsize size = g_bytes_get_size(glb);
    g_autofree char *path = g_strdup_printf("%s/%s.glb", folder, stem);
    for (guint number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_autoptr(GBytes) there = lq_source_read(files, path, size, NULL);
        if (there && g_bytes_equal(there, glb))
            return g_steal_pointer(&path);
        g_free(path);
        path = g_strdup_printf("%s/%s-%u.glb", folder, stem, number);
    }
    if (!lq_save_bytes(path, glb, error))
        return NULL;
    return g_steal_pointer(&path);
}

char *lq_model_convert(const char *path, const char *folder, GCancellable *cancellable,
                       GError **error) {
    g_return_val_if_fail(lq_model_needs_conversion(path) && g_path_is_absolute(path), NULL);
    if (g_access(path, R_OK) != 0) {
        lq_fail(error, LQ_ERROR_INVALID, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(LqSource) files = lq_source_new_for_files();
    g_autoptr(GBytes) glb = convert(files, path, folder, cancellable, error);
    return glb ? store(files, glb, path, folder, error) : NULL;
}
