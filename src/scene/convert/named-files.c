/* Finds the files that a model names. Exporters write paths of their own machine, and models are
 * passed on in several usual layouts. */
#include "builder/scene-data.h"
#include "conversion.h"

/* How deep the folder that the user names is searched. */
#define MAX_DEPTH 4

/* Beside the model's folder, or in it. The last two are Gazebo's and Maya's. */
static const char *const usual_folders[] = {
    "textures",           "texture",      "tex", "images", "maps", "materials",
    "materials/textures", "sourceimages",
};

/* The folder's names, by their lower case. It is read once. Borrowed. */
static GHashTable *list_folder(const LqConversion *conversion, const char *folder) {
    GHashTable *names = g_hash_table_lookup(conversion->listings, folder);
    if (names)
        return names;
    names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(conversion->listings, g_strdup(folder), names);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));)
        g_hash_table_insert(names, g_ascii_strdown(entry, -1), g_strdup(entry));
    return names;
}

/* `path`, if that is there or nothing like it is. */
static char *respell(const LqConversion *conversion, const char *path) {
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(path);
    g_autofree char *parent = g_path_get_dirname(path),
                    *name = g_ascii_strdown(strrchr(path, '/') + 1, -1);
    g_autofree char *folder = respell(conversion, parent);
    const char *entry = g_hash_table_lookup(list_folder(conversion, folder), name);
    return entry ? g_build_filename(folder, entry, NULL) : g_strdup(path);
}

GBytes *lq_conversion_read(const LqConversion *conversion, const char *path, GError **error) {
    g_autofree char *found = strlen(path) < PATH_MAX ? respell(conversion, path) : g_strdup(path);
    return lq_source_read(conversion->files, found, LQ_MAX_FILE_BYTES, error);
}

static int compare_paths(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Adds the files to `index`, by their names in lower case, in an order that does not depend on the
 * file system. */
static void index_files(GHashTable *index, const char *folder, guint depth) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));)
        if (*entry != '.')
            g_ptr_array_add(paths, g_build_filename(folder, entry, NULL));
    g_ptr_array_sort(paths, compare_paths);
    LQ_EACH_POINTER (const char, path, paths) {
        g_autofree char *name = g_ascii_strdown(strrchr(path, '/') + 1, -1);
        if (!g_hash_table_contains(index, name))
            g_hash_table_insert(index, g_strdup(name), g_ptr_array_new_with_free_func(g_free));
        g_ptr_array_add(g_hash_table_lookup(index, name), g_strdup(path));
        if (depth > 0)
            index_files(index, path, depth - 1);
    }
}

/* Of the files of that name under the user's folder, the one whose path ends most like `name`. */
static GBytes *search_texture_folder(LqConversion *conversion, const char *name) {
    if (!conversion->options.folder)
        return NULL;
    if (g_hash_table_size(conversion->textures) == 0)
        index_files(conversion->textures, conversion->options.folder, MAX_DEPTH);
    g_autofree char *bare = g_ascii_strdown(strrchr(name, '/') ? strrchr(name, '/') + 1 : name, -1);
    const GPtrArray *paths = g_hash_table_lookup(conversion->textures, bare);
    for (const char *tail = name; paths && tail; tail = strchr(tail + 1, '/'))
        LQ_EACH_POINTER (const char, path, paths)
            if (strlen(path) >= strlen(tail) &&
                g_ascii_strcasecmp(path + strlen(path) - strlen(tail), tail) == 0)
                return lq_conversion_read(conversion, path, NULL);
    return NULL;
}

static GPtrArray *list_folders(const LqConversion *conversion, const char *holder,
                               const char *name) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    const char *model = conversion->path;
    char *own = g_path_get_dirname(model), *above = g_path_get_dirname(own);
    g_ptr_array_add(folders, g_path_get_dirname(holder));
    g_ptr_array_add(folders, own);
    /* The FBX SDK unpacks embedded textures there. */
    g_ptr_array_add(folders,
                    g_strdup_printf("%.*s.fbm", (int)(strrchr(model, '.') - model), model));
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(usual_folders); i++)
        g_ptr_array_add(folders,
                        g_build_filename(i < G_N_ELEMENTS(usual_folders) ? own : above,
                                         usual_folders[i % G_N_ELEMENTS(usual_folders)], NULL));
    g_ptr_array_add(folders, above);
    /* A Gazebo model can use the textures of another in its collection. */
    if (g_str_has_prefix(name, "model://"))
        g_ptr_array_add(folders, g_path_get_dirname(above));
    return folders;
}

/* Tries "a/b/c.png", "b/c.png" and "c.png" in that order, since folders may hold namesakes. */
static GBytes *search(LqConversion *conversion, const char *holder, const char *name) {
    g_autofree char *stated = lq_path_resolve(holder, name);
    GBytes *bytes = lq_conversion_read(conversion, stated, NULL);
    bytes = bytes ? bytes : search_texture_folder(conversion, name);
    g_autoptr(GPtrArray) folders = bytes ? NULL : list_folders(conversion, holder, name);
    for (const char *tail = name; !bytes && tail; tail = strchr(tail, '/')) {
        tail += strspn(tail, "/");
        for (guint i = 0; !bytes && i < folders->len; i++) {
            g_autofree char *path = g_canonicalize_filename(tail, folders->pdata[i]);
            bytes = lq_conversion_read(conversion, path, NULL);
        }
    }
    return bytes;
}

GBytes *lq_conversion_read_map(LqConversion *conversion, const LqModelMap *map) {
    if (map->embedded)
        return g_bytes_ref(map->embedded);
    const char *holder = map->holder ? map->holder : conversion->path;
    gsize scheme = g_str_has_prefix(map->file, "file://") ? strlen("file://") : 0;
    g_autofree char *name = g_strdelimit(g_strndup(map->file + scheme, PATH_MAX), "\\", '/');
    g_autofree char *decoded = g_uri_unescape_string(name, NULL);
    GBytes *bytes = search(conversion, holder, name);
    return bytes || !decoded || g_str_equal(decoded, name) ? bytes
                                                           : search(conversion, holder, decoded);
}

gboolean lq_conversion_finds_map(LqConversion *conversion, const LqModelMap *map) {
    g_autofree char *key = g_strconcat(map->file, "\n", map->holder, NULL);
    if (!map->embedded && !g_hash_table_contains(conversion->found_maps, key)) {
        g_autoptr(GBytes) bytes = lq_conversion_read_map(conversion, map);
        g_hash_table_insert(conversion->found_maps, g_strdup(key), GINT_TO_POINTER(bytes != NULL));
    }
    return map->embedded || g_hash_table_lookup(conversion->found_maps, key);
}
