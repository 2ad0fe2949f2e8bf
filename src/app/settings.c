#include "settings.h"

#include "locations.h"

#define FILE_NAME "editor.ini"
#define GROUP "editor"
#define MAX_RECENT 8

static GKeyFile *load(void) {
    g_autofree char *path = lq_locate_state(FILE_NAME);
    GKeyFile *settings = g_key_file_new();
    g_key_file_load_from_file(settings, path, G_KEY_FILE_NONE, NULL);
    return settings;
}

/* These are conveniences: a home that cannot be written is no reason to interrupt anyone. */
static void store(GKeyFile *settings) {
    g_autofree char *path = lq_locate_state(FILE_NAME);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_key_file_save_to_file(settings, path, NULL);
}

char *lq_settings_get(const char *key) {
    g_autoptr(GKeyFile) settings = load();
    return g_key_file_get_string(settings, GROUP, key, NULL);
}

void lq_settings_set(const char *key, const char *value) {
    g_autoptr(GKeyFile) settings = load();
    g_key_file_set_string(settings, GROUP, key, value);
    store(settings);
}

/* They are stored as URIs, since a path need not be UTF-8. */
GStrv lq_settings_get_recent(void) {
    g_autoptr(GKeyFile) settings = load();
    g_auto(GStrv) uris = g_key_file_get_string_list(settings, GROUP, "recent", NULL, NULL);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **uri = uris; uri && *uri; uri++) {
        g_autofree char *path = g_filename_from_uri(*uri, NULL, NULL);
        if (path && g_file_test(path, G_FILE_TEST_EXISTS))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

void lq_settings_add_recent(const char *path) {
    g_auto(GStrv) before = lq_settings_get_recent();
    g_autoptr(GPtrArray) uris = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(uris, g_filename_to_uri(path, NULL, NULL));
    for (char **other = before; *other && uris->len < MAX_RECENT; other++)
        if (!g_str_equal(*other, path))
            g_ptr_array_add(uris, g_filename_to_uri(*other, NULL, NULL));
    g_autoptr(GKeyFile) settings = load();
    g_key_file_set_string_list(settings, GROUP, "recent", (const char *const *)uris->pdata,
                               uris->len);
    store(settings);
}
