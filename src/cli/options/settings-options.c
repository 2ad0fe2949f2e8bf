#include "settings-options.h"

#include "cli.h"
#include "eval/labels.h"
#include "settings/setting.h"

GOptionEntry lq_settings_options_get_entry(LqSettingsOptions *options, const char *flag) {
    const LqSetting *setting = lq_setting_find(flag);
    if (!options->texts)
        options->texts = lq_cli_keep(g_new0(const char *, lq_settings.count));
    g_autofree char *fallback = lq_setting_format(setting, &lq_default_render_settings);
    char *help = g_strdup_printf("%s (%s)", _(setting->hint),
                                 setting->automatic ? setting->automatic : fallback);
    const char *value = setting->value_name;
    if (!value)
        value = lq_cli_keep(g_strjoinv("|", (char **)lq_setting_get_choices(setting)));
    const char **text = &options->texts[setting - lq_settings.items];
    return (GOptionEntry){flag, 0, 0, G_OPTION_ARG_STRING, text, lq_cli_keep(help), value};
}

const GOptionEntry *lq_settings_options_extend(LqSettingsOptions *options,
                                               const GOptionEntry *entries) {
    GArray *all = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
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
    LQ_EACH (setting, lq_settings) {
        entry = lq_settings_options_get_entry(options, setting->flag);
        g_array_append_val(all, entry);
    }
    return lq_cli_keep(g_array_free(all, FALSE));
}

const LqOutput *lq_cli_find_output(const LqSequence *sequence, const char *text,
                                   LqProblems *problems) {
    if (text)
        return lq_sequence_find(sequence, LQ_PART_OUTPUT,
                                lq_part_resolve(NULL, sequence, LQ_PART_OUTPUT, text, problems));
    return sequence->outputs.count > 0 ? sequence->outputs.items[0] : NULL;
}

gboolean lq_settings_options_load_preset(LqSettingsOptions *options, LqProblems *problems) {
    if (options->preset_name && !options->preset)
        options->preset = lq_cli_keep(lq_preset_load(options->preset_name, problems));
    return !options->preset_name || options->preset;
}

gboolean lq_settings_options_resolve(LqSettingsOptions *options, const LqOutput *output,
                                     LqRenderSettings *settings, LqProblems *problems) {
    if (!lq_settings_options_load_preset(options, problems))
        return FALSE;
    *settings = options->preset ? options->preset->settings
                : output        ? output->settings
                                : lq_default_render_settings;
    g_autoptr(GError) error = NULL;
    if (!lq_render_settings_apply_flags(settings, options->texts, lq_cli_keep(g_ptr_array_new()),
                                        &error))
        lq_problems_add_error(problems, error);
    return !error;
}
