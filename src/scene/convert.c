#include "convert.h"

#include "base/save.h"
#include "convert-input.h"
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
    return g_strdup(*line && !g_str_equal(line, "ERROR:") ? line
                                                          : _("it stopped without a message"));
}

/* `input` is the model `from`, or a mended copy of it. */
static gboolean run_assimp(const char *from, const char *input, const char *to,
                           GCancellable *cancellable, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    /* It looks for textures in its own folder first. */
    g_autofree char *home = g_path_get_dirname(from);
    g_subprocess_launcher_set_cwd(launcher, home);
    g_autoptr(GSubprocess) child =
        g_subprocess_launcher_spawn(launcher, &cause, "assimp", "export", input, to, "-fglb2",
                                    "-embtex", "-tri", "-jiv", "-sbpt", NULL);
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

static GBytes *mend(const char *model) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(model, FALSE, NULL);
    if (!file)
        return NULL; /* assimp will say why */
    const char *text = g_mapped_file_get_contents(file);
    gsize size = g_mapped_file_get_length(file);
    if (ends_in(model, (const char *const[]){".dae", NULL}))
        return lq_collada_mend(text, size);
    return ends_in(model, (const char *const[]){".obj", NULL}) ? lq_obj_mend(text, size) : NULL;
}

/* The path of what assimp is to read: the model, or a copy in `scratch`. */
static char *prepare_input(const char *model, const char *scratch, GError **error) {
    g_autoptr(GBytes) mended = mend(model);
    if (!mended)
        return g_strdup(model);
    g_autofree char *home = g_path_get_dirname(model), *name = g_path_get_basename(model);
    g_autofree char *copy = g_build_filename(scratch, name, NULL);
    g_autoptr(GFile) link = g_file_new_build_filename(scratch, LQ_HOME_LINK, NULL);
    return g_file_make_symbolic_link(link, home, NULL, error) && lq_save_bytes(copy, mended, error)
               ? g_steal_pointer(&copy)
               : NULL;
}

static void remove_scratch(const char *scratch) {
    g_autoptr(GDir) entries = g_dir_open(scratch, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(scratch, name, NULL);
        g_unlink(path);
    }
    g_rmdir(scratch);
}

static GBytes *convert(LqSource *files, const char *model, GCancellable *cancellable,
                       GError **error) {
    g_autofree char *scratch = g_dir_make_tmp("luseq-convert-XXXXXX", error);
    if (!scratch)
        return NULL;
    g_autofree char *input = prepare_input(model, scratch, error);
    g_autofree char *output = g_build_filename(scratch, "result.glb", NULL);
    GBytes *glb = input && run_assimp(model, input, output, cancellable, error)
                      ? retouch(files, output, model, error)
                      : NULL;
    remove_scratch(scratch);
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
    g_autoptr(GBytes) glb = convert(files, path, cancellable, error);
    return glb ? store(files, glb, path, folder, error) : NULL;
}
