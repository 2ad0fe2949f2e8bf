#include "fixture.h"

const char *get_injector(void) {
    g_autofree char *path =
        g_test_build_filename(G_TEST_BUILT, "tests", "capture", "libfault-injector.so", NULL);
    g_autofree char *words = g_strdup_printf(
        "LD_PRELOAD='%s' ASAN_OPTIONS=verify_asan_link_order=0:quarantine_size_mb=1", path);
    return g_intern_string(words);
}

LqTestFolder fixture_new(void) {
    LqTestFolder fixture = lq_test_folder_new();
    g_autofree char *world =
        lq_test_json("{'format': 'luseq.world', 'version': 1, 'id': 'stage',"
                     " 'environment': {'background': [0, 0, 0]},"
                     " 'objects': [{'id': 'floor'}, {'id': 'marker', 'shape': 'box',"
                     "              'material': {'base_color': [1, 1, 1], 'unlit': true}}]}");
    g_autofree char *sequence = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': 'shot',"
        " 'world': {'path': 'sets/stage.world.json'},"
        " 'ticks_per_second': 24, 'rate': '24/1', 'range': [0, 96],"
        " 'bindings': [{'id': 'eye', 'kind': 'camera', 'base': {'translation': [56, 0, 5],"
        "               'lens.projection': 'orthographic', 'lens.ortho_height': 8}},"
        "              {'id': 'dot', 'kind': 'object', 'object': 'marker'}],"
        " 'tracks': [{'id': 'walk', 'binding': 'dot', 'channel': 'translation', 'keys': ["
        "   {'tick': 0, 'value': [2.5, 0.5, 0]}, {'tick': 96, 'value': [98.5, 0.5, 0]}]}]}");
    g_free(lq_test_folder_write(&fixture, "sets/stage.world.json", world));
    g_free(lq_test_folder_write(&fixture, "shot.luseq.json", sequence));
    return fixture;
}

void edit_file(const LqTestFolder *fixture, const char *name, const char *old, const char *text) {
    g_autofree char *before = lq_test_folder_read(fixture, name);
    g_autofree char *from = lq_test_json("%s", old), *to = lq_test_json("%s", text);
    g_autoptr(GString) after = g_string_new(before);
    g_assert_cmpuint(g_string_replace(after, from, to, 1), ==, 1);
    g_free(lq_test_folder_write(fixture, name, after->str));
}

static char *ask_shell(const LqTestFolder *fixture, const char *line) {
    char *printed = NULL;
    int status = -1;
    g_spawn_sync(fixture->path, (char *[]){"/bin/sh", "-c", (char *)line, NULL}, NULL,
                 G_SPAWN_DEFAULT, NULL, NULL, &printed, NULL, &status, NULL);
    if (status != 0)
        g_error("\"%s\" failed:\n%s", line, printed);
    return printed;
}

void shell(const LqTestFolder *fixture, const char *line) {
    g_free(ask_shell(fixture, line));
}

LqRun *open_run(const LqTestFolder *fixture, const char *run) {
    g_autofree char *path = g_build_filename(fixture->path, run, NULL);
    g_autoptr(GError) error = NULL;
    LqRun *opened = lq_run_open(path, &error);
    g_assert_no_error(error);
    return opened;
}

void assert_manifest(const LqTestFolder *fixture, const char *run, const char *path,
                     const char *expected) {
    g_autofree char *name = g_build_filename(run, "run.json", NULL);
    g_autofree char *manifest = lq_test_folder_read(fixture, name);
    lq_assert_json(manifest, path, expected);
}

void assert_same_runs(const LqTestFolder *fixture, const char *run) {
    g_autofree char *line =
        g_strdup_printf("diff -r -x run.json -x frames.jsonl " CLEAN " %s &&"
                        "sort " CLEAN "/frames.jsonl >lines && sort %s/frames.jsonl | cmp - lines",
                        run, run);
    shell(fixture, line);
    assert_manifest(fixture, run, "$.state", "'Complete'");
}

/* Also lists, in the file "committed", the files that the whole lines vouch for. */
static guint count_true_lines(const LqTestFolder *fixture) {
    g_autofree char *truth = lq_test_folder_read(fixture, CLEAN "/frames.jsonl");
    g_autofree char *journal = lq_test_folder_read(fixture, RUN "/frames.jsonl");
    g_auto(GStrv) lines = g_strsplit(journal ? journal : "", "\n", -1);
    g_autoptr(GString) files = g_string_new("inputs ");
    guint count = 0;
    for (; lines[count] && lines[count + 1]; count++) {
        g_assert_nonnull(strstr(truth, lines[count]));
        g_autofree char *paths = lq_test_query(lines[count], "$.files[*].path");
        g_string_append_c(g_string_append(files, g_strdelimit(paths, "',", ' ')), ' ');
    }
    g_free(lq_test_folder_write(fixture, "committed", files->str));
    return count;
}

static void assert_verified(const LqTestFolder *fixture, guint committed) {
    g_autofree char *manifest = lq_test_folder_read(fixture, RUN "/run.json");
    g_autofree char *state = lq_test_query(manifest, "$.state");
    g_auto(LqCall) verify = lq_call(fixture, "verify " RUN " --json");
    g_assert_cmpint(verify.status, ==, g_str_equal(state, "'Complete'") ? 0 : 1);
    g_assert_cmpfloat(lq_test_query_number(verify.out, "$.done"), ==, committed);
    if (verify.status == 0)
        g_assert_cmpfloat(lq_test_query_number(verify.out, "$.total"), ==, committed);
}

guint assert_recovers(const LqTestFolder *fixture) {
    static const char stamp[] = "cd " RUN " && stat -c '%n %i %z' $(cat ../../committed)";
    guint committed = count_true_lines(fixture);
    shell(fixture, "cd " RUN " && for image in $(find . -name '[0-9]*'); do"
                   " cmp $image ../../" CLEAN "/$image || exit; done");
    assert_verified(fixture, committed);
    g_autofree char *before = ask_shell(fixture, stamp);
    lq_assert_call(fixture, 0, "Complete", "resume " RUN);
    g_autofree char *after = ask_shell(fixture, stamp);
    g_assert_cmpstr(after, ==, before);
    assert_same_runs(fixture, RUN);
    return committed;
}
