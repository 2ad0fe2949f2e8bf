/* Presets: built in, saved and typed, and under the flags. */
#include "fixture.h"

static void check_setting(const LqTestFolder *fixture, const char *flags, const char *name,
                          const char *expected) {
    g_auto(LqCall) call = lq_call(fixture, "render shot.luseq.json --dry-run --json %s", flags);
    g_autofree char *path = g_strconcat("$.settings.", name, NULL);
    lq_assert_ended(&call, 0, "");
    lq_assert_json(call.out, path, expected);
}

static void test_built_in(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    check_setting(&fixture, "", "width", "1280");
    check_setting(&fixture, "--preset preview", "antialias", "false");
    check_setting(&fixture, "--preset HD", "height", "1080");
    check_setting(&fixture, "--preset 4k", "width", "3840");
    check_setting(&fixture, "--preset dataset", "passes", "['depth','normal','id','flow']");
    lq_assert_call(&fixture, 2, "neither a preset nor a file",
                   "render " SHOT " -o out --preset 8k");
}

static void test_flags_win(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    check_setting(&fixture, "--antialias on --preset preview", "antialias", "true");
    check_setting(&fixture, "--antialias on --preset preview", "width", "640");
    check_setting(&fixture, "--preset dataset --passes none", "passes", "[]");
}

static void test_saved(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", "presets --preset hd --bits 16 --save Final");
    lq_assert_call(&fixture, 0, "Final", "presets");
    check_setting(&fixture, "--preset Final", "bits", "16");
    lq_assert_call(&fixture, 0, "", "presets --preset Final --size 20x10 --save ci.lupreset.json");
    g_autofree char *file = lq_test_folder_read(&fixture, "ci.lupreset.json");
    lq_assert_json(file, "$.version", "1");
    lq_assert_call(&fixture, 0, "",
                   "render shot.luseq.json --preset ci.lupreset.json --frames 0:1 -o out");
    g_autoptr(LqRun) run = open_run(&fixture, RUN);
    g_autoptr(LqImage) image = lq_run_load_image(run, lq_run_get_frame(run, 0), NULL);
    g_assert_cmpuint(image->width, ==, 20);
    g_assert_cmpuint(image->bits, ==, 16);
}

static void test_only_the_same_kind_is_replaced(void) {
    static const char *const commands[] = {"presets --bits 16 --save ./",
                                           "cook shot.luseq.json --out ",
                                           "compare " RUN " " RUN " --html "};
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", "render " SHOT " --frames 0:1 --out out");
    shell(&fixture, "cp shot.luseq.json precious");
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_auto(LqCall) first = lq_call(&fixture, "%sown%u", commands[i], i),
                       again = lq_call(&fixture, "%sown%u", commands[i], i),
                       slip = lq_call(&fixture, "%sprecious", commands[i]);
        lq_assert_ended(&first, 0, "");
        lq_assert_ended(&again, 0, "");
        lq_assert_ended(&slip, 2, "a file of another kind");
    }
    shell(&fixture, "cmp shot.luseq.json precious");
}

static void test_typed(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_autofree char *text = lq_test_json("\xef\xbb\xbf{'format': 'luseq.preset', 'version': 1,\r\n"
                                         " 'settings': {'width': 320.0, 'shadows': false}}\r\n");
    g_free(lq_test_folder_write(&fixture, "mine.json", text));
    check_setting(&fixture, "--preset mine.json", "width", "320");
    check_setting(&fixture, "--preset mine.json", "height", "720");
    edit_file(&fixture, "mine.json", "shadows", "shadow");
    lq_assert_call(&fixture, 2, "\"shadows\"", "render " SHOT " -o out --preset mine.json");
    edit_file(&fixture, "mine.json", "'version': 1", "'version': 2");
    lq_assert_call(&fixture, 2, "version", "render " SHOT " -o out --preset mine.json");
}

/* The samples would be wrong for the default profile, which the preset did not ask for. */
static void test_misspelt_profile(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_autofree char *text = lq_test_json("{'format': 'luseq.preset', 'version': 1,"
                                         " 'settings': {'profile': 'pathtrace', 'samples': 9}}");
    g_free(lq_test_folder_write(&fixture, "mine.json", text));
    g_auto(LqCall) call = lq_call(&fixture, "render " SHOT " -o out --preset mine.json");
    lq_assert_ended(&call, 2, "pathtraced");
    g_assert_null(strstr(call.err, "samples"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/presets/built-in", test_built_in);
    g_test_add_func("/presets/flags-win", test_flags_win);
    g_test_add_func("/presets/saved", test_saved);
    g_test_add_func("/presets/only-the-same-kind-is-replaced", test_only_the_same_kind_is_replaced);
    g_test_add_func("/presets/typed", test_typed);
    g_test_add_func("/presets/misspelt-profile", test_misspelt_profile);
    return g_test_run();
}
