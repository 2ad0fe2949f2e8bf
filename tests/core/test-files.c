/* Reading and writing the sequence file. */
#include "fixture.h"
#include "model/sequence-file.h"

#define HEADER                                                                                     \
    "{'format': 'luseq.sequence', 'version': 1, 'id': '" UUID(                                     \
        9) "', "                                                                                   \
           "'world': {'path': 'world.json'}, 'ticks_per_second': 24, 'rate': 24, 'range': [0, 96]"

static char *serialize(const Fixture *fixture) {
    g_autoptr(GBytes) bytes = lq_sequence_serialize(fixture->project.sequence);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static gboolean load_text(Fixture *fixture, const char *text) {
    g_autofree char *json = lq_test_json("%s", text);
    fixture_put_text(fixture, "main.json", json);
    return fixture_load(fixture);
}

static void test_typed_by_hand(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture,
                 ON_CAMERA("lens.near", "{'tick': 0, 'value': 1}, {'tick': 48, 'value': 0.5}"));
    g_autofree char *clean = serialize(&fixture);
    g_assert_true(load_text(
        &fixture, "\xef\xbb\xbf\r\n\t" HEADER ",\r\n" ON_CAMERA(
                      "lens.near",
                      "{'value': 5E-1, 'tick': 48.0}, {'tick': '0', 'value': 1.0}") "}\r\n\r\n"));
    g_autofree char *typed = serialize(&fixture);
    g_assert_cmpstr(typed, ==, clean);
}

static void test_one_key_a_line(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.shift_x",
                                     "{'tick': 9007199254740992, 'value': 0.1},"
                                     "{'tick': '9007199254740993', 'value': 0.30000000000000004},"
                                     "{'tick': '9007199254740994', 'value': 1e-300}"));
    g_autofree char *text = serialize(&fixture);
    assert_contains(text, " {'tick': 9007199254740992, 'value': 0.1},\n");
    assert_contains(text, " {'tick': '9007199254740993', 'value': 0.30000000000000004},\n");
    assert_contains(text, " {'tick': '9007199254740994', 'value': 1e-300}\n");
}

static void test_any_number_reads_back(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    double numbers[2000] = {5e-324, 1e22, 1e23, 9007199254740993.0, 1.8446744073709552e19, -1e19};
    g_autoptr(GString) keys = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (numbers[i] == 0)
            numbers[i] = ldexp(g_rand_double(random) - 0.5, g_rand_int_range(random, -90, 90));
        g_string_append_printf(keys, "%s{'tick': %u, 'value': %.17g}", i ? "," : "", i, numbers[i]);
    }
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.shift_x", "%s"), keys->str);
    g_autofree char *text = serialize(&fixture);
    g_assert_true(load_text(&fixture, text));
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_assert_cmpfloat(fixture_get(&fixture, "cam", "lens.shift_x", i).number, ==, numbers[i]);
}

static void test_notes_and_rotations_survive(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture,
                 "'$schema': 'x.json', 'name': 'Caf\\u00e9 \\ud83c\\udfac', 'extras': {'z': [1, "
                 "{'a': null}], 'b': 0.5}," ON_CAMERA(
                     "rotation", "{'tick': 0, 'value': [0, 0.7071, 0, 0.7071], 'name': 'k'}"));
    g_autofree char *text = serialize(&fixture);
    assert_contains(text, "'$schema': 'x.json'");
    assert_contains(text, "'name': 'Café 🎬'");
    assert_contains(text, "'extras': {'z': [1, {'a': null}], 'b': 0.5}");
    assert_contains(text, "'value': [0, 0.7071, 0, 0.7071], 'name': 'k'");
}

static void test_damaged_text(void) {
    const struct {
        const char *text;
        LqProblemKind kind;
        const char *words;
    } rows[] = {
        {"", LQ_PROBLEM_SYNTAX, "main.json"},
        {HEADER, LQ_PROBLEM_SYNTAX, "main.json"},
        {HEADER "\n\n,}", LQ_PROBLEM_SYNTAX, "line 3"},
        {HEADER "} {}", LQ_PROBLEM_SYNTAX, "line 1"},
        {HEADER ", 'name': '\xff'}", LQ_PROBLEM_SYNTAX, "UTF-8"},
        {HEADER ", 'name': 'a\\u0000b'}", LQ_PROBLEM_SYNTAX, "line 1"},
        {HEADER ", 'exposure': 0x10}", LQ_PROBLEM_SYNTAX, "line 1"},
        {HEADER ", 'exposure': NaN}", LQ_PROBLEM_SYNTAX, "line 1"},
        {HEADER ", 'exposure': 1e999}", LQ_PROBLEM_WRONG_TYPE, "exposure"},
        {HEADER ", 'rate': 30}", LQ_PROBLEM_REPEATED, "rate"},
        {HEADER ", 'traks': []}", LQ_PROBLEM_UNKNOWN_MEMBER, "\"tracks\""},
        {HEADER ", 'units': {'length': 'foot'}}", LQ_PROBLEM_WRONG_TYPE, "metre"},
        {"[]", LQ_PROBLEM_WRONG_TYPE, "object"},
        {"{'format': 'luseq.world', 'version': 1}", LQ_PROBLEM_VERSION, "luseq.world"},
        {"{'format': 'luseq.sequence', 'version': 2}", LQ_PROBLEM_VERSION, "version"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Fixture) fixture = {0};
        g_assert_false(load_text(&fixture, rows[i].text));
        lq_assert_problem(fixture.problems, rows[i].kind, rows[i].words);
    }
}

static LqSequence *load_file(const char *path) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqSequence *sequence = lq_sequence_load(source, path, problems);
    lq_assert_no_problems(problems);
    return sequence;
}

static void test_saving_elsewhere_keeps_references(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_autofree char *child_text = lq_test_json(HEADER "}");
    g_autofree char *text = lq_test_json(
        HEADER ", 'subsequences': [{'id': 'i', 'path': 'child.json', 'start': 0, 'duration': 1}]}");
    g_free(lq_test_folder_write(&folder, "old/child.json", child_text));
    g_autofree char *old = lq_test_folder_write(&folder, "old/main.json", text);
    g_autofree char *new = lq_test_folder_write(&folder, "new/deeper/main.json", "");
    g_autoptr(LqSequence) before = load_file(old);
    g_assert_true(lq_sequence_save(before, new, NULL));
    g_autoptr(LqSequence) after = load_file(new);
    g_assert_cmpstr(after->world.path, ==, "../../old/world.json");
    g_assert_cmpstr(after->instances.items[0]->path, ==, "../../old/child.json");
}

static void test_revisions_share_their_parts(void) {
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, ON_CAMERA("lens.near", "{'tick': 0, 'value': 1}"));
    const LqSequence *before = fixture.project.sequence;
    g_autoptr(LqSequence) after = lq_sequence_with(before, LQ_PART_MARKER, &(LqMarker){"m", 5});
    g_assert_true(after->tracks.items[0] == before->tracks.items[0]);
    g_assert_cmpuint(before->markers.count, ==, 0);
    g_assert_cmpuint(after->markers.count, ==, 1);
}

void add_file_tests(void) {
    g_test_add_func("/files/typed-by-hand", test_typed_by_hand);
    g_test_add_func("/files/one-key-a-line", test_one_key_a_line);
    g_test_add_func("/files/numbers", test_any_number_reads_back);
    g_test_add_func("/files/notes", test_notes_and_rotations_survive);
    g_test_add_func("/files/damaged", test_damaged_text);
    g_test_add_func("/files/save-elsewhere", test_saving_elsewhere_keeps_references);
    g_test_add_func("/files/shared-parts", test_revisions_share_their_parts);
}
