/* Every row of the table of settings, through its flag, a preset and a manifest. */
#include "fixture.h"
#include "settings/setting.h"

/* For each row, a value that is not its default: as a flag, and as docs/rendering.md has it in
 * JSON. A row that is missing here fails the test. */
static const struct {
    const char *flag, *text, *json;
} values[] = {
    {"size", "24x10", "24"},
    {"profile", "pathtraced", "'pathtraced'"},
    {"samples", "3", "3"},
    {"shutter", "1/3", "'1/3'"},
    {"bounces", "2", "2"},
    {"antialias", "off", "false"},
    {"shadows", "off", "false"},
    {"transparent", "on", "true"},
    {"bits", "16", "16"},
    {"exposure", "-1.5", "-1.5"},
    {"tone-map", "none", "'none'"},
    {"seed", "18446744073709551615", "'18446744073709551615'"},
    {"passes", "depth,flow", "['depth','flow']"},
    {"boxes", "on", "true"},
    {"clearance-policy", "prevent", "'prevent'"},
    {"clearance", "0.25", "0.25"},
    {"zoom", "1.5", "1.5"},
    {"pan-x", "0.25", "0.25"},
    {"pan-y", "-0.125", "-0.125"},
};

static void assert_value(const LqSetting *setting, const LqRenderSettings *settings,
                         const char *expected) {
    g_autofree char *text = lq_setting_format(setting, settings);
    g_assert_cmpstr(text, ==, expected);
}

static void test_round_trip(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_autoptr(GString) flags = g_string_new(NULL);
    g_assert_cmpuint(lq_settings.count, ==, G_N_ELEMENTS(values));
    for (guint i = 0; i < G_N_ELEMENTS(values); i++)
        g_string_append_printf(flags, " --%s=%s", values[i].flag, values[i].text);
    lq_assert_call(&fixture, 0, "", "presets %s --save all.json", flags->str);
    lq_assert_call(&fixture, 0, "", "render shot.luseq.json --preset all.json --frames 0:1 -o out");
    g_autofree char *preset = lq_test_folder_read(&fixture, "all.json");
    g_autoptr(LqRun) run = open_run(&fixture, RUN);
    for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
        const LqSetting *setting = lq_setting_find(values[i].flag);
        g_autofree char *path = g_strconcat("$.settings.", setting->field.name, NULL);
        g_autofree char *fallback = lq_setting_format(setting, &lq_default_render_settings);
        g_assert_cmpstr(fallback, !=, values[i].text);
        lq_assert_json(preset, path, values[i].json);
        assert_manifest(&fixture, RUN, path, values[i].json);
        assert_value(setting, &lq_run_get_manifest(run)->settings, values[i].text);
    }
}

static void test_rows_are_complete(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_auto(LqCall) help = lq_call(&folder, "render --help");
    g_auto(LqCall) schema = lq_call(&folder, "schema preset");
    LQ_EACH (setting, lq_settings) {
        g_assert_nonnull(setting->label);
        lq_assert_ended(&help, 0, setting->hint);
        lq_assert_ended(&schema, 0, setting->field.name);
        char **choices = (char **)lq_setting_get_choices(setting);
        if (choices && setting->field.form->kind != LQ_FORM_FLAG)
            g_assert_cmpuint(g_strv_length((char **)setting->choice_labels), ==,
                             g_strv_length(choices));
        if (setting->needs.flag)
            g_assert_true(lq_setting_find(setting->needs.flag) < setting);
    }
}

static void test_limits(void) {
    static const char *const refused[][2] = {
        {"--size 16x0", "--size must be from 1 to 16384"},
        {"--size 16x16385", "not 16x16385"},
        {"--profile converged --samples 0", "--samples must be 1 or more"},
        {"--profile converged --samples 65537", "from 1 to 65536"},
        {"--profile converged --shutter 1.01", "--shutter must be from 0 to 1"},
        {"--bounces 65", "from 0 to 64"},
        {"--bits 12", "one of 8, 16"},
        {"--exposure -64.5", "from -64 to 64"},
        {"--clearance 0", "--clearance must be above 0"},
        {"--shadows yes", "not one of off, on"},
    };
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
        lq_assert_call(&folder, 2, refused[i][1], "presets %s", refused[i][0]);
    lq_assert_call(&folder, 0, "",
                   "presets --size 1x16384 --profile converged --samples 65536 --shutter 1"
                   " --bounces 64 --exposure 64");
}

static void test_conditions(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    lq_assert_call(&folder, 0, "", "presets --samples 1 --bounces 3");
    lq_assert_call(&folder, 3, "--samples 2 does not work with --profile raster",
                   "presets --samples 2");
    lq_assert_call(&folder, 0, "", "presets --profile converged --samples 9 --shutter 1 --save a");
    lq_assert_call(&folder, 0, "\"0/1\"", "presets --preset a --profile raster");
    lq_assert_call(&folder, 0, "\"samples\": 9", "presets --preset a --profile pathtraced");
    lq_assert_call(&folder, 0, "\"report\"", "presets --clearance 1");
    lq_assert_call(&folder, 0, "\"ignore\"", "presets --clearance 1 --clearance-policy ignore");
}

static void test_editor_wording(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    g_auto(LqCall) call = lq_call(
        &folder, "LUSEQ_TRANSLATE_JSON=1 render shot.luseq.json  --dry-run --json --bits 9");
    lq_assert_json(call.out, "$.findings[0].message", "'--bits must be one of 8, 16, not 9'");
    lq_assert_json(call.out, "$.findings[0].editor", "'Bit Depth must be one of 8, 16, not 9.'");
}

static void test_text_setting(void) {
    typedef struct {
        LqRenderSettings base;
        const char *text;
    } Extended;
    const LqSetting row = {LQ_FIELD(Extended, text, "text", &lq_form_text, 0), .flag = "text"};
    Extended settings = {0};
    assert_value(&row, &settings.base, "");
    g_assert_true(lq_setting_parse(&row, "some words", &settings.base, NULL, NULL));
    assert_value(&row, &settings.base, "some words");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/settings/round-trip", test_round_trip);
    g_test_add_func("/settings/rows-are-complete", test_rows_are_complete);
    g_test_add_func("/settings/limits", test_limits);
    g_test_add_func("/settings/conditions", test_conditions);
    g_test_add_func("/settings/editor-wording", test_editor_wording);
    g_test_add_func("/settings/text", test_text_setting);
    return g_test_run();
}
