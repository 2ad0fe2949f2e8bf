/* What a command that edits a sequence does to the user's file. */
#include "fixture.h"

#define FILE_NAME "shot.luseq.json"
#define KEY "eye lens.near --value 0.25"

static void test_through_a_link(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    shell(&fixture, "mkdir away && ln -s ../" FILE_NAME " away/link.luseq.json");
    lq_assert_call(&fixture, 0, "", "key away/link.luseq.json " KEY);
    shell(&fixture, "test -L away/link.luseq.json && grep -q 0.25 " FILE_NAME);
    lq_assert_call(&fixture, 0, "", "check " FILE_NAME);
}

static void test_permissions(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    shell(&fixture, "chmod 444 " FILE_NAME " && cp " FILE_NAME " before");
    lq_assert_call(&fixture, 1, FILE_NAME " could not be written", "key " FILE_NAME " " KEY);
    shell(&fixture, "cmp before " FILE_NAME " && chmod 662 " FILE_NAME);
    lq_assert_call(&fixture, 0, "", "key " FILE_NAME " " KEY);
    shell(&fixture, "test $(stat -c %a " FILE_NAME ") = 662");
}

static void test_at_once(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    LqCall calls[8];
    for (guint i = 0; i < G_N_ELEMENTS(calls); i++)
        calls[i] = lq_call_start(&fixture, "key " FILE_NAME " " KEY " --at %u", i);
    for (guint i = 0; i < G_N_ELEMENTS(calls); i++) {
        g_auto(LqCall) call = calls[i];
        lq_call_wait(&call);
        lq_assert_ended(&call, 0, "");
    }
    shell(&fixture, "test $(grep -c '\"value\": 0.25' " FILE_NAME ") = 8");
}

static void test_killed(void) {
    const char *const deaths[] = {"kill write", "tear write", "kill sync"};
    g_auto(LqTestFolder) fixture = fixture_new();
    for (guint i = 0; i < G_N_ELEMENTS(deaths); i++) {
        shell(&fixture, "cp " FILE_NAME " sets/before");
        lq_assert_call(&fixture, -SIGKILL, "", INJECT("%s * 1") "key " FILE_NAME " " KEY " --at 9",
                       deaths[i], get_injector());
        shell(&fixture, "cmp sets/before " FILE_NAME);
        lq_assert_call(&fixture, 0, "", "key " FILE_NAME " " KEY " --at %u", i);
        shell(&fixture, "test \"$(ls -A | xargs)\" = 'sets " FILE_NAME "'");
    }
}

static void test_full_disk(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    shell(&fixture, "cp " FILE_NAME " sets/before");
    lq_assert_call(&fixture, 1, FILE_NAME " could not be written: No space",
                   INJECT("28 write * 1") "key " FILE_NAME " " KEY, get_injector());
    shell(&fixture, "cmp sets/before " FILE_NAME " && test $(ls -A | wc -l) = 2");
}

/* `cook` does not lock its output, so these meet at the temporary file. */
static void test_new_file_at_once(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", "cook " FILE_NAME " -o sets/alone");
    LqCall calls[8];
    for (guint i = 0; i < G_N_ELEMENTS(calls); i++)
        calls[i] = lq_call_start(&fixture, INJECT("delay write * 1") "cook " FILE_NAME " -o asset",
                                 get_injector());
    for (guint i = 0; i < G_N_ELEMENTS(calls); i++) {
        g_auto(LqCall) call = calls[i];
        lq_call_wait(&call);
        lq_assert_ended(&call, 0, "");
    }
    shell(&fixture, "cmp sets/alone asset && test $(ls -A | wc -l) = 3");
}

#define NUMBERS                                                                                    \
    "{\"n-1\": [123456789012345678901234567890, 9007199254740993, -9223372036854775809, "          \
    "0.1234567890123456789012345, 1.10, 1.0, -0, 1E+2, 1e400, 2.5e-400], \"\\\" 7\\\\\": 1e0}"
#define EXTRAS "\"extras\": " NUMBERS

static void assert_holds(const LqTestFolder *fixture, const char *name, const char *text) {
    g_autofree char *saved = lq_test_folder_read(fixture, name);
    g_assert_nonnull(strstr(saved, text));
}

static void test_numbers_stay_as_typed(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    edit_file(&fixture, FILE_NAME, "'tracks'",
              "'markers': [{'id': 'm', 'tick': 1, 'payload': " NUMBERS "}], 'tracks'");
    edit_file(&fixture, FILE_NAME, "{'tick': 96,", "{'tick': 96, " EXTRAS ",");
    lq_assert_call(&fixture, 0, "", "key " FILE_NAME " " KEY);
    assert_holds(&fixture, FILE_NAME, EXTRAS);
    assert_holds(&fixture, FILE_NAME, "\"payload\": " NUMBERS);

    lq_assert_call(&fixture, 0, "", "cook " FILE_NAME " -o asset");
    shell(&fixture, "grep -qaF '1.10, 1.0, -0, 1E+2, 1e400' asset");

    g_free(lq_test_folder_write(&fixture, "a.lupreset.json",
                                "\xef\xbb\xbf{\"format\": \"luseq.preset\", \"version\": 1, " EXTRAS
                                ", \"settings\": {}}"));
    lq_assert_call(&fixture, 0, "",
                   "presets --preset a.lupreset.json --bits 16 --save a.lupreset.json");
    assert_holds(&fixture, "a.lupreset.json", EXTRAS);

    lq_assert_call(&fixture, 0, "", "generate " FILE_NAME " shake");
    edit_file(&fixture, FILE_NAME, "'generator':", EXTRAS ", 'generator':");
    lq_assert_call(&fixture, 0, "", "render " SHOT " --frames 0:1 --out out --freeze-only");
    lq_assert_call(&fixture, 0, "Complete", "resume " RUN);
    assert_holds(&fixture, RUN "/run.json", EXTRAS);
}

/* In the World's name, in its folder's, and in that of a folder above both files. */
static void test_backslashes(void) {
    const char *const rows[][2] = {{"a\\b.world.json", "1.luseq.json"},
                                   {"c\\d/w.world.json", "2.luseq.json"},
                                   {"c\\d/w.world.json", "c\\d/3.luseq.json"},
                                   {"a\\b.world.json", "c\\d/4.luseq.json"}};
    g_auto(LqTestFolder) fixture = fixture_new();
    shell(&fixture,
          "mkdir 'c\\d' && tee 'a\\b.world.json' 'c\\d/w.world.json' <sets/stage.world.json");
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *sequence = rows[i][1];
        lq_assert_call(&fixture, 0, "", "new '%s' -o '%s'", rows[i][0], sequence);
        lq_assert_call(&fixture, 0, "", "key '%s' camera lens.near --value 0.25", sequence);
        lq_assert_call(&fixture, 0, "",
                       "render '%s' --size 8x8 --frames 0:1 --out out --freeze-only", sequence);
        lq_assert_call(&fixture, 0, "Complete", "resume out/run-000%u", i + 1);
    }
    assert_holds(&fixture, rows[0][1], "\".//a\\\\b.world.json\"");
    assert_holds(&fixture, rows[2][1], "\"w.world.json\"");

    edit_file(&fixture, FILE_NAME, "sets/", ".\\\\sets\\\\");
    lq_assert_call(&fixture, 0, "", "key " FILE_NAME " " KEY);
    assert_holds(&fixture, FILE_NAME, "\".\\\\sets\\\\stage.world.json\"");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/saving/through-a-link", test_through_a_link);
    g_test_add_func("/saving/permissions", test_permissions);
    g_test_add_func("/saving/at-once", test_at_once);
    g_test_add_func("/saving/killed", test_killed);
    g_test_add_func("/saving/full-disk", test_full_disk);
    g_test_add_func("/saving/new-file-at-once", test_new_file_at_once);
    g_test_add_func("/saving/numbers-stay-as-typed", test_numbers_stay_as_typed);
    g_test_add_func("/saving/backslashes", test_backslashes);
    return g_test_run();
}
