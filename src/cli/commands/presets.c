/* luseq presets: lists the presets, shows one, or saves one. */
#include "base/source.h"
#include "cli.h"
#include "options/settings-options.h"
#include "settings/setting.h"

static int list(void) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GPtrArray) presets = lq_preset_list(problems);
    LQ_EACH_POINTER (const LqPreset, preset, presets) {
        const LqRenderSettings *settings = &preset->settings;
        lq_cli_print("%5ux%-5u %2u-bit %-4s  %-10s  %s", settings->width, settings->height,
                     settings->bits, settings->transparent ? "RGBA" : "RGB",
                     lq_setting_get_choices(lq_setting_find("profile"))[settings->profile],
                     preset->reference);
    }
    return lq_cli_report_problems(problems);
}

static int show(const LqRenderSettings *settings) {
    g_autoptr(GString) text = g_string_new(NULL);
    lq_record_write(&lq_form_render_settings, settings, &(LqJsonWriter){.out = text}, NULL);
    lq_cli_write(text);
    return LQ_EXIT_OK;
}

/* Saving a preset over itself keeps its title and extras. */
static int save(const LqRenderSettings *settings, const LqPreset *base, const char *target) {
    gboolean is_file = strchr(target, '/') || g_str_has_suffix(target, ".json");
    g_autofree char *path = is_file ? lq_path_from_user(target) : lq_preset_make_user_path(target);
    g_autoptr(GError) error = NULL;
    LqPreset draft = {.settings = *settings};
    if (base && g_str_equal(base->reference, path))
        draft.notes = base->notes;
    if (!lq_cli_check_replaceable(path, "\"" LQ_PRESET_FORMAT "\"", &error) ||
        !lq_preset_save(&draft, path, &error))
        return lq_cli_report_error(error);
    lq_cli_print("%s", path);
    return LQ_EXIT_OK;
}

static int run(char **argv) {
    const char *target = NULL;
    LqSettingsOptions options = {0};
    const GOptionEntry own[] = {
        LQ_PATH_OPTION("save", &target,
                       N_("Save the settings among your presets, or as a .json file"),
                       N_("NAME|FILE")),
        {0},
    };
    if (!argv[1])
        return list();
    lq_cli_parse(argv, lq_settings_options_extend(&options, own), 0);
    if (target && (!*target || lq_preset_is_built_in(target)))
        lq_cli_usage_error(_("\"%s\" cannot be the name of a saved preset"), target);

    g_autoptr(LqProblems) problems = lq_problems_new();
    LqRenderSettings settings;
    if (!lq_settings_options_resolve(&options, NULL, &settings, problems) ||
        !lq_render_settings_check(&settings, NULL, problems))
        return lq_cli_report_problems(problems);
    return target ? save(&settings, options.preset, target) : show(&settings);
}

const LqCommand lq_command_presets = {
    "presets",
    N_("[--save NAME|FILE]"),
    N_("List the presets of render settings, show one, or save one"),
    N_("luseq presets\n"
       "luseq presets --preset dataset\n"
       "luseq presets --preset hd --bits 16 --save final\n"
       "luseq presets --size 640x360 --save ci.lupreset.json"),
    run,
};
