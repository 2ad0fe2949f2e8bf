#include "settings-options.h"

#include "cli.h"
#include "settings/setting.h"

void lq_settings_options_clear(LqSettingsOptions *options) {
    for (guint i = 0; i < lq_settings.count; i++)
        g_free(options->texts[i]);
    g_free(options->texts);
    g_free(options->preset_name);
    g_clear_pointer(&options->preset, lq_preset_unref);
    g_ptr_array_unref(options->storage);
}

static GOptionEntry make_entry(const LqSetting *setting, char **text, GPtrArray *storage) {
    g_autofree char *fallback = lq_setting_format(setting, &lq_default_render_settings);
    char *help = g_strdup_printf("%s (%s)", _(setting->hint),
                                 setting->automatic ? setting->automatic : fallback);
    char *value = setting->value_name ? g_strdup(setting->value_name)
                                      : g_strjoinv("|", (char **)lq_setting_get_choices(setting));
    g_ptr_array_add(storage, help);
    g_ptr_array_add(storage, value);
    return (GOptionEntry){setting->flag, 0, 0, G_OPTION_ARG_STRING, text, help, value};
}

GOptionEntry *lq_settings_options_extend(LqSettingsOptions *options, const GOptionEntry *entries) {
    GArray *all = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    options->texts = g_new0(char *, lq_settings.count);
    options->storage = g_ptr_array_new_with_free_func(g_free);
    for (; entries->long_name; entries++)
        g_array_append_vals(all, entries, 1);
    GOptionEntry entry = {"preset",
                          0,
                          0,
                          G_OPTION_ARG_FILENAME,
                          &options->preset_name,
                          N_("Start from preview, hd, 4k, dataset, a saved preset or a file"),
                          N_("NAME|FILE")};
    g_array_append_val(all, entry);
    for (guint i = 0; i < lq_settings.count; i++) {
        entry = make_entry(&lq_settings.items[i], &options->texts[i], options->storage);
        g_array_append_val(all, entry);
    }
    return (GOptionEntry *)(void *)g_array_free(all, FALSE);
}

gboolean lq_settings_options_resolve(LqSettingsOptions *options, LqRenderSettings *settings,
                                     LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    if (options->preset_name) {
        options->preset = lq_preset_load(options->preset_name, problems);
        if (!options->preset)
            return FALSE;
    }
    *settings = options->preset ? options->preset->settings : lq_default_render_settings;
    if (!lq_render_settings_apply_flags(settings, (const char *const *)options->texts,
                                        options->storage, &error))
        lq_problems_add_error(problems, error);
    return !error;
}
