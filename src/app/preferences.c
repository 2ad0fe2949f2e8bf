#include "preferences.h"

#include "base/installation.h"

#define SCHEMA "local.luseq.Editor"
#define MAX_RECENT 8

/* GSettings does not find schemas in a build folder, or in a prefix such as ~/opt. */
static GSettings *open_settings(void) {
    g_autofree char *compiled = lq_find_installed_file(
        "../share/glib-2.0/schemas/gschemas.compiled", LQ_BUILD_ROOT "/data/gschemas.compiled");
    if (!compiled)
        return g_settings_new(SCHEMA);
    g_autofree char *folder = g_path_get_dirname(compiled);
    g_autoptr(GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory(
        folder, g_settings_schema_source_get_default(), TRUE, NULL);
    g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, SCHEMA, TRUE);
    return g_settings_new_full(schema, NULL, NULL);
}

GSettings *lq_preferences_get_default(void) {
    static GSettings *settings;
    if (!settings)
        settings = open_settings();
    return settings;
}

GStrv lq_preferences_get_recent(void) {
    g_auto(GStrv) stored = NULL;
    g_settings_get(lq_preferences_get_default(), "recent-files", "^aay", &stored);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **path = stored; *path; path++)
        if (g_file_test(*path, G_FILE_TEST_EXISTS))
            g_strv_builder_add(paths, *path);
    return g_strv_builder_end(paths);
}

void lq_preferences_add_recent(const char *path) {
    g_auto(GStrv) before = lq_preferences_get_recent();
    const char *paths[MAX_RECENT + 1] = {path};
    guint count = 1;
    for (char **other = before; *other && count < MAX_RECENT; other++)
        if (!g_str_equal(*other, path))
            paths[count++] = *other;
    g_settings_set(lq_preferences_get_default(), "recent-files", "^aay", paths);
}
