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
    g_autofree char *found = strlen(path) < PATH_MAX ? respell(path) : g_strdup(path);
    return lq_source_read(conversion->files, found, LQ_MAX_FILE_BYTES, error);
}

static int compare_paths(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* In an order that does not depend on the file system. */
static void add_subfolders(GPtrArray *folders, const char *folder, guint depth) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GDir) entries = depth > 0 ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        if (*entry != '.' && g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
    g_ptr_array_sort(found, compare_paths);
    g_ptr_array_extend(folders, found, NULL, NULL);
    LQ_EACH_POINTER (char, path, found)
        add_subfolders(folders, path, depth - 1);
}

static GPtrArray *list_folders(const LqConversion *conversion, const char *holder) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    const char *model = conversion->path;
    if (conversion->texture_folder && *conversion->texture_folder) {
        g_ptr_array_add(folders, g_strdup(conversion->texture_folder));
        add_subfolders(folders, conversion->texture_folder, MAX_DEPTH);
    }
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
    return folders;
}

/* Tries "a/b/c.png", "b/c.png" and "c.png" in that order, since folders may hold namesakes. */
static GBytes *search(const LqConversion *conversion, const char *holder, const char *name) {
    g_autofree char *stated = lq_path_resolve(holder, name);
    GBytes *bytes = lq_conversion_read(conversion, stated, NULL);
    g_autoptr(GPtrArray) folders = bytes ? NULL : list_folders(conversion, holder);
    for (const char *tail = name; !bytes && tail; tail = strchr(tail, '/')) {
        tail += strspn(tail, "/");
        for (guint i = 0; !bytes && i < folders->len; i++) {
            g_autofree char *path = g_canonicalize_filename(tail, folders->pdata[i]);
            bytes = lq_conversion_read(conversion, path, NULL);
        }
    }
    return bytes;
}

GBytes *lq_conversion_read_map(const LqConversion *conversion, const LqModelMap *map) {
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
