#include "convert.h"

#include "base/save-file.h"
#include "builder/asset.h"
#include "conversion.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
    const char *ending;
    gboolean (*prepare)(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error);
    gboolean needs_dump; /* since only assimp can read its materials */
} ModelFormat;

static const ModelFormat formats[] = {
    {".obj", lq_obj_prepare},           {".ply", lq_ply_prepare},       {".stl", lq_stl_prepare},
    {".dae", lq_collada_prepare, TRUE}, {".fbx", lq_fbx_prepare, TRUE},
};

static const ModelFormat *find_format(const char *path) {
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (lq_path_ends_in(path, formats[i].ending))
            return &formats[i];
    return NULL;
}

gboolean lq_model_needs_conversion(const char *path) {
    return find_format(path) != NULL;
}

/* The path of what assimp is to read: the model, or a copy. */
static char *prepare_input(LqConversion *conversion, const ModelFormat *format, GError **error) {
    g_autoptr(GBytes) bytes =
        lq_source_read(conversion->files, conversion->path, LQ_MAX_FILE_BYTES, error);
    if (!bytes)
        g_prefix_error(error, "%s: ", conversion->path);
    g_autoptr(GString) copy = g_string_new(NULL);
    if (!bytes || !format->prepare(conversion, bytes, copy, error))
        return NULL;
    g_autofree char *name = g_path_get_basename(conversion->path);
    return copy->len ? lq_conversion_write(conversion, name, copy, error)
                     : g_strdup(conversion->path);
}

static gboolean read_dump(LqConversion *conversion, const char *input, GError **error) {
    g_autoptr(GBytes) dump = lq_assimp_export(conversion, input, "assbin", error);
    return dump && lq_dump_read(conversion, dump, error);
}

/* Takes over `glb`, whose JSON follows its length at byte 12 and a tag. */
static GBytes *mend_names(GBytes *glb) {
    gsize size = 0;
    guint32 length = 0;
    char *data = g_bytes_unref_to_data(glb, &size);
    if (size > 20) {
        memcpy(&length, data + 12, sizeof length);
        lq_name_mend(data + 20, MIN(GUINT32_FROM_LE(length), size - 20));
    }
    return g_bytes_new_take(data, size);
}

static GBytes *refuse_result(const LqConversion *conversion, const LqProblems *problems,
                             GError **error) {
    if (g_cancellable_set_error_if_cancelled(conversion->cancellable, error))
        return NULL;
    guint first = 0;
    while (lq_problems_get(problems, first)->is_warning)
        first++;
    lq_conversion_fail(conversion, lq_problems_get(problems, first)->message, error);
    return NULL;
}

/* The result is read as a model here, so that no file is left that would not open. */
static GBytes *finish_glb(LqConversion *conversion, GBytes *exported, GError **error) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqGltf) gltf =
        lq_gltf_open(exported, conversion->path, conversion->files, NULL, problems);
    if (!gltf)
        return refuse_result(conversion, problems, error);
    g_autoptr(GBytes) glb = lq_retouch(conversion, gltf, error);
    if (!glb)
        return NULL;
    g_autoptr(LqAsset) asset = lq_asset_parse(glb, conversion->path, LQ_NONE, conversion->files,
                                              conversion->cancellable, problems);
    return asset ? g_steal_pointer(&glb) : refuse_result(conversion, problems, error);
}

static GBytes *make_glb(LqConversion *conversion, GError **error) {
    const ModelFormat *format = find_format(conversion->path);
    g_autofree char *input = prepare_input(conversion, format, error);
    if (!input || (format->needs_dump && !read_dump(conversion, input, error)))
        return NULL;
    GBytes *exported = lq_assimp_export(conversion, input, "glb2", error);
    g_autoptr(GBytes) mended = exported ? mend_names(exported) : NULL;
    return mended ? finish_glb(conversion, mended, error) : NULL;
}

static void remove_scratch(const char *scratch) {
    g_autoptr(GDir) entries = g_dir_open(scratch, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(scratch, name, NULL);
        g_unlink(path);
    }
    g_rmdir(scratch);
}

static char *store(LqSource *files, GBytes *glb, const char *model, const char *folder,
                   GError **error) {
    g_autofree char *stem = g_path_get_basename(model);
    *strrchr(stem, '.') = '\0';
    lq_name_mend(stem, strlen(stem));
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
                       LqProblems *warnings, GError **error) {
    g_return_val_if_fail(lq_model_needs_conversion(path) && g_path_is_absolute(path), NULL);
    if (g_access(path, R_OK) != 0) {
        lq_fail(error, LQ_ERROR_INVALID, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *scratch = g_dir_make_tmp("luseq-convert-XXXXXX", error);
    if (!scratch)
        return NULL;
    g_auto(LqConversion) conversion = lq_conversion_begin(path, scratch, cancellable, warnings);
    g_autoptr(GBytes) glb = make_glb(&conversion, error);
    remove_scratch(scratch);
    return glb ? store(conversion.files, glb, path, folder, error) : NULL;
}
