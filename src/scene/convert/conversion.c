#include "conversion.h"

#include "builder/scene-data.h"
#include "glb/writer.h"

LqConversion lq_conversion_begin(const char *path, LqTextureOptions textures,
                                 GCancellable *cancellable, LqProblems *warnings) {
    return (LqConversion){
        path,
        textures,
        lq_source_new_for_files(),
        cancellable,
        warnings,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        lq_model_new(),
    };
}

void lq_conversion_clear(LqConversion *conversion) {
    lq_source_unref(conversion->files);
    g_hash_table_unref(conversion->said);
    g_hash_table_unref(conversion->listings);
    g_hash_table_unref(conversion->textures);
    g_hash_table_unref(conversion->found_maps);
    lq_model_clear(&conversion->model);
}

GBytes *lq_conversion_run(LqConversion *conversion, LqModelReader *read, GError **error) {
    g_autoptr(GBytes) bytes =
        lq_source_read(conversion->files, conversion->path, LQ_MAX_FILE_BYTES, error);
    if (!bytes)
        g_prefix_error(error, "%s: ", conversion->path);
    if (!bytes || !read(conversion, bytes, error))
        return NULL;
    g_bytes_unref(g_steal_pointer(&bytes));
    if (!lq_conversion_make_textures(conversion, error))
        return NULL;
    lq_model_decode_colors(&conversion->model);
    lq_model_choose_sides(&conversion->model);
    lq_model_separate_origins(&conversion->model);
    return lq_glb_write(&conversion->model);
}

char *lq_conversion_dup_stem(const LqConversion *conversion) {
    char *stem = lq_name_make_valid(strrchr(conversion->path, '/') + 1);
    *strrchr(stem, '.') = '\0';
    return stem;
}

gboolean lq_path_ends_in(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, ending) == 0;
}

/* The names in these formats have no known encoding. */
G_GNUC_PRINTF(1, 0)
static char *format_message(const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return g_utf8_make_valid(text, -1);
}

void lq_conversion_warn(LqConversion *conversion, LqProblemKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = format_message(format, arguments);
    va_end(arguments);
    if (g_hash_table_add(conversion->said, message))
        lq_problem_make_warning(
            lq_problems_add(conversion->warnings, kind, conversion->path, NULL, "%s", message));
}

gboolean lq_conversion_refuse(const LqConversion *conversion, guint line, GError **error,
                              const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = format_message(format, arguments);
    va_end(arguments);
    return line ? lq_fail(error, LQ_ERROR_INVALID, _("%s, line %u: %s"), conversion->path, line,
                          cause)
                : lq_fail(error, LQ_ERROR_INVALID, "%s: %s", conversion->path, cause);
}

gboolean lq_conversion_refuse_surfaces(const LqConversion *conversion, const char *what,
                                       GError **error) {
    return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                   _("%s has free-form geometry (%s), which Luseq cannot draw. Export it as "
                     "polygons"),
                   conversion->path, what);
}
