#include "conversion.h"

static void map_free(gpointer data) {
    g_autofree LqModelMap *map = data;
    g_free(map->kind);
    g_free(map->file);
    g_free(map->holder);
    g_clear_pointer(&map->embedded, g_bytes_unref);
}

static void camera_clear(gpointer camera) {
    g_free(((LqModelCamera *)camera)->node);
}

LqConversion lq_conversion_begin(const char *path, const char *scratch, GCancellable *cancellable,
                                 LqProblems *warnings) {
    GArray *cameras = g_array_new(FALSE, FALSE, sizeof(LqModelCamera));
    g_array_set_clear_func(cameras, camera_clear);
    return (LqConversion){
        .path = path,
        .scratch = scratch,
        .files = lq_source_new_for_files(),
        .cancellable = cancellable,
        .warnings = warnings,
        .said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .maps = g_ptr_array_new_with_free_func(map_free),
        .cameras = cameras,
        .opacities = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
}

void lq_conversion_clear(LqConversion *conversion) {
    lq_source_unref(conversion->files);
    g_hash_table_unref(conversion->said);
    g_ptr_array_unref(conversion->maps);
    g_array_unref(conversion->cameras);
    g_hash_table_unref(conversion->opacities);
    g_free(conversion->placement);
    g_clear_pointer(&conversion->material_names, g_ptr_array_unref);
}

gboolean lq_path_ends_in(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, ending) == 0;
}

gboolean lq_bytes_contain(GBytes *bytes, const char *text) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return size > 0 && memmem(data, size, text, strlen(text));
}

void lq_name_mend(char *text, gsize size) {
    for (const char *at = text; !g_utf8_validate_len(at, size - (gsize)(at - text), &at);)
        text[at - text] = '_';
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

gboolean lq_conversion_fail(const LqConversion *conversion, const char *cause, GError **error) {
    return lq_fail(error, LQ_ERROR_INVALID, _("assimp could not convert %s: %s"), conversion->path,
                   cause);
}

LqModelMap *lq_conversion_add_map(LqConversion *conversion, guint material, LqMapRole role,
                                  const char *kind, const char *file) {
    LqModelMap *map = g_new(LqModelMap, 1);
    *map = (LqModelMap){material,     role, g_strdup(kind), g_strdup(file), .place.scale = {1, 1},
                        .strength = 1};
    g_ptr_array_add(conversion->maps, map);
    return map;
}

void lq_conversion_set_opacity(LqConversion *conversion, guint material, float opacity) {
    g_hash_table_insert(conversion->opacities, GUINT_TO_POINTER(material),
                        g_memdup2(&opacity, sizeof opacity));
}

guint lq_conversion_identify(const LqConversion *conversion, const LqJson *material) {
    if (!conversion->material_names)
        return material->index;
    const char *name = lq_gltf_get_name(material);
    if (!name || !g_ascii_isdigit(*name))
        return LQ_NONE;
    guint64 number = g_ascii_strtoull(name, NULL, 10);
    return number < conversion->material_names->len ? (guint)number : LQ_NONE;
}

/* `path`, if that is there or nothing like it is. */
static char *respell(const char *path) {
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(path);
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *folder = respell(parent);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));)
        if (g_ascii_strcasecmp(entry, name) == 0)
            return g_build_filename(folder, entry, NULL);
    return g_strdup(path);
}

GBytes *lq_conversion_read(const LqConversion *conversion, const char *path, GError **error) {
    g_autofree char *found = respell(path);
    return lq_source_read(conversion->files, found, LQ_MAX_FILE_BYTES, error);
}

char *lq_conversion_write(const LqConversion *conversion, const char *name, const GString *contents,
                          GError **error) {
    g_autofree char *path = g_build_filename(conversion->scratch, name, NULL);
    return g_file_set_contents_full(path, contents->str, (gssize)contents->len,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error)
               ? g_steal_pointer(&path)
               : NULL;
}
