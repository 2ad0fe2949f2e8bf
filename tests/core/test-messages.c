/* A problem's three wordings: for the command line, in English, and for the editor. */
#include "eval/messages.h"
#include "fixture.h"

// clang-format off
#define CAST "'ticks_per_second': 48, 'bindings': [{'id': 'cam', 'kind': 'camera', 'name': 'Crane'}], "
#define KEYED(id, channel, value, more) TRACK(id, "cam", channel, more "'keys': [{'tick': 96, 'value': " value "}]")

static const struct {
    const char *members, *line, *explanation;
} cases[] = {
    {CAST "'tracks': [" KEYED("t", "lens.near", "-1", "") "]",
     "tracks['t']: The track 't' has a bad key at frame 48 (tick 96): lens.near must be above 0, not -1.",
     "The track “Crane › Near” has a bad key at frame 48: Near must be above 0, not -1."},
    {CAST "'tracks': [" KEYED("t", "lens.fov_y", "-0.7853981633974483", "") "]",
     "lens.fov_y must be between 0 and π radians, not -0.785398",
     "Field of View must be between 0° and 180°, not -45°."},
    {CAST "'tracks': [" KEYED("t", "lens.far", "5", "") "," KEYED("u", "lens.far", "6", "'name': 'Fog', ") "]",
     "'t' and 'u' both set lens.far of 'cam'",
     "“Crane › Far” and “Crane › Fog” both set Far of “Crane”"},
    {CAST "'tracks': [" KEYED("t", "lens.far", "5", "") "," KEYED("u", "lens.far", "6", "") "]",
     "'t' and 'u' both set lens.far of 'cam'",
     "Two tracks set Far of “Crane”"},
    {"'bindings': [" OBJECT("ghost", 7) "]",
     "The World has no object " UUID(7),
     "The binding “ghost” has lost its object. It is not in the World."},
    {CAST "'subsequences': [{'id': 'i', 'name': 'Intro', 'path': 'child.json', 'start': 0, 'duration': 300}],"
          "'cuts': [{'id': 'c', 'name': 'Close', 'subsequence': 'i', 'start': 0, 'end': 336}]",
     "The cut 'c' shows the sub-sequence 'i' until frame 168 (tick 336), but that ends at frame 150 (tick 300).",
     "The cut “Close” shows the sub-sequence “Intro” until frame 168, but that ends at frame 150."},
    {CAST "'tracks': [" KEYED("t", "light.color", "1", "") "]",
     "'cam' has no channel 'light.color'. Use one of: translation",
     "“Crane” has no channel “Light Colour”. Choose another channel"},
    {CAST "'tracks': [" KEYED("t", "lens.near", "2000", "") "]",
     "lens.near of 'cam' (set by 't') reaches its lens.far (set by 'cam')",
     "Near of “Crane” reaches its Far between frame 0 and frame 48."},
    {CAST "'tracks': [{'id': 't', 'binding': 'cam', 'channel': 'lens.far', 'keys': [{'tick': 0, 'value': 9, 'tangents': 'broken'}]}]",
     "Give 'in' and 'out'",
     "broken tangents need two slopes. Delete the key, and set it again."},
    {"'bindings': [{'id': 'door', 'kind': 'node', 'object': '" UUID(1) "', 'node': ['Gate']}]",
     "The model has no node 'Gate'",
     "The binding “door” has lost its object. The model has no node 'Gate'."},
    {"'subsequences': [{'id': 'i', 'path': 'main.json', 'start': 0, 'duration': 9}]",
     "main.json ('i') → main.json",
     "A sequence contains itself: main.json → main.json."},
    {"'bindings': [,]", "main.json: line 1", "main.json, line 1"},
};
// clang-format on

static void test_ids_and_labels(void) {
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Fixture) fixture = {0};
        fixture_put(&fixture, "child.json", "'bindings': [" CAMERA("own") "]");
        fixture_put(&fixture, "main.json", cases[i].members);
        g_assert_false(fixture_load(&fixture));
        g_autofree char *line = lq_problem_format(lq_problems_get(fixture.problems, 0));
        g_autofree char *explanation =
            lq_problem_explain(lq_problems_get(fixture.problems, 0), NULL);
        assert_contains(line, cases[i].line);
        assert_contains(explanation, cases[i].explanation);
    }
}

static void test_label_is_looked_up_when_shown(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json",
                "'bindings': [{'id': 'own', 'kind': 'camera', 'name': 'Dolly'}]");
    fixture_play(&fixture, CAST "'subsequences': [{'id': 'i', 'name': 'Intro', 'path': "
                                "'child.json', 'start': 0, 'duration': 9}]");
    g_autoptr(LqProblems) problems = lq_problems_new();
    const LqProblem *problem =
        lq_problems_add(problems, LQ_PROBLEM_CONFLICT, NULL, NULL, "%s, %s, %s",
                        lq_name_part(problems, LQ_PART_BINDING, "cam"),
                        lq_name_part(problems, LQ_PART_BINDING, "i/own"),
                        lq_name_part(problems, LQ_PART_CUT, "100%s"));
    g_autofree char *labels = lq_problem_get_summary(problem, fixture.project.plan);
    g_autofree char *ids = lq_problem_get_summary(problem, NULL);
    g_assert_cmpstr(labels, ==, "Crane, Intro › Dolly, 100%s");
    g_assert_cmpstr(ids, ==, "cam, i/own, 100%s");
    g_assert_cmpstr(problem->message, ==, ids);
    g_autofree char *sentence = lq_problem_explain(problem, NULL);
    g_assert_cmpstr(sentence, ==, "Cam, i/own, 100%s.");
}

static gboolean run(const LqTestFolder *folder, const char *command) {
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    int status = -1;
    g_spawn_sync(folder->path, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                 NULL);
    return status == 0;
}

/* A muted track's error is a warning, which a run stores. It nests a noun, a time and a constraint.
 */
static void check_in_german(void) {
    g_assert_nonnull(setlocale(LC_ALL, "de_DE.UTF-8"));
    bindtextdomain(GETTEXT_PACKAGE, g_getenv("LOCPATH"));
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "main.json",
                CAST "'tracks': [" TRACK("t", "cam", "lens.near",
                                         "'muted': true, 'keys': [{'tick': 1, 'value': -1}]") "]");
    g_assert_true(fixture_load(&fixture));
    g_autofree char *german = lq_problem_format(lq_problems_get(fixture.problems, 0));
    g_autofree char *english = lq_problem_format_english(lq_problems_get(fixture.problems, 0));
    assert_contains(
        german,
        "Warnung: Bei Bild 0,5 (tick 1): The Spur 't': lens.near must be über 0, not -1. Ändern.");
    assert_contains(english, "warning: The track 't' has a bad key at frame 0.5 (tick 1): "
                             "lens.near must be above 0, not -1. Change the key");
}

static void test_english_is_kept(void) {
    if (g_test_subprocess()) {
        check_in_german();
        return;
    }
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_autofree char *catalogue =
        lq_test_json("msgid '' msgstr 'Content-Type: text/plain; charset=UTF-8'\n"
                     "msgid '%%s has a bad key at %%s: %%s' msgstr 'Bei %%2$s: %%1$s: %%3$s'\n"
                     "msgid 'warning: ' msgstr 'Warnung: '\n"
                     "msgid 'track' msgstr 'Spur'\n"
                     "msgid 'frame %%.12g' msgstr 'Bild %%.12g'\n"
                     "msgid 'above 0' msgstr 'über 0'\n");
    g_autofree char *whole =
        g_strconcat(catalogue, "msgid \"Change the key's value\" msgstr \"Ändern\"\n", NULL);
    g_free(lq_test_folder_write(&folder, "de/LC_MESSAGES/luseq.po", whole));
    g_assert_true(run(&folder, "msgfmt -o de/LC_MESSAGES/luseq.mo de/LC_MESSAGES/luseq.po"));
    if (!run(&folder, "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8")) {
        g_test_skip("The sources of the German locale are not installed");
        return;
    }
    g_setenv("LOCPATH", folder.path, TRUE);
    g_unsetenv("LANGUAGE");
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_unsetenv("LOCPATH");
    g_test_trap_assert_passed();
}

void add_message_tests(void) {
    g_test_add_func("/messages/ids-and-labels", test_ids_and_labels);
    g_test_add_func("/messages/label-is-looked-up-when-shown", test_label_is_looked_up_when_shown);
    g_test_add_func("/messages/english-is-kept", test_english_is_kept);
}
