#include "convert.h"

#include "base/file-type.h"
#include "base/save-file.h"
#include "builder/asset.h"
#include "helper.h"

typedef struct {
    const char *ending;
    LqModelReader *read; /* NULL for luseq-importer's */
} ModelFormat;

static const ModelFormat formats[] = {
    {".obj", lq_obj_read}, {".ply", lq_ply_read}, {".stl", lq_stl_read}, {".dae"}, {".fbx"},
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

/* So that no file is left that would not open. */
static gboolean check(const LqConversion *conversion, GBytes *glb, GError **error) {
    if (g_bytes_get_size(glb) > LQ_MAX_FILE_BYTES)
        return lq_conversion_refuse(conversion, 0, error,
                                    _("as a .glb it would be past the limit of 2 GiB"));
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqAsset) asset = lq_asset_parse(glb, conversion->path, LQ_NONE, conversion->files,
                                              conversion->cancellable, problems);
    if (asset || g_cancellable_set_error_if_cancelled(conversion->cancellable, error))
        return asset != NULL;
    guint first = 0;
    while (lq_problems_get(problems, first)->is_warning)
        first++;
    return lq_conversion_refuse(conversion, 0, error, "%s",
                                lq_problems_get(problems, first)->message);
}

/* A file that could not be read may be of another kind than its name says. */
static void name_true_type(const char *path, GError **error) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (lq_file_type_check_path(path, LQ_EXPECT_MODEL, problems))
        return;
    g_autofree char *message = lq_problem_format(lq_problems_get(problems, 0));
    g_clear_error(error);
    lq_fail(error, lq_problems_get_code(problems), "%s", message);
}

static char *store(const LqConversion *conversion, GBytes *glb, const char *folder,
                   GError **error) {
    g_autofree char *stem = lq_conversion_dup_stem(conversion);
    g_autofree char *path = g_strdup_printf("%s/%s.glb", folder, stem);
    for (guint number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_autoptr(GBytes) there =
            lq_source_read(conversion->files, path, g_bytes_get_size(glb), NULL);
        if (there && g_bytes_equal(there, glb))
            return g_steal_pointer(&path);
        g_free(path);
        path = g_strdup_printf("%s/%s-%u.glb", folder, stem, number);
    }
    return lq_save_bytes(path, glb, error) ? g_steal_pointer(&path) : NULL;
}

char *lq_model_convert(const char *path, LqTextureOptions textures, const char *folder,
                       GCancellable *cancellable, LqProblems *warnings, GError **error) {
    g_return_val_if_fail(lq_model_needs_conversion(path) && g_path_is_absolute(path), NULL);
    LqModelReader *read = find_format(path)->read;
    g_auto(LqConversion) conversion = lq_conversion_begin(path, textures, cancellable, warnings);
    g_autoptr(GBytes) glb = read ? lq_conversion_run(&conversion, read, error)
                                 : lq_conversion_run_importer(&conversion, error);
    if (!glb)
        name_true_type(path, error);
    return glb && check(&conversion, glb, error) ? store(&conversion, glb, folder, error) : NULL;
}

gboolean lq_error_is_of_texture(const GError *error) {
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ||
           g_error_matches(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA) ||
           g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);
}
