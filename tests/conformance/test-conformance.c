/* Each folder of cases/ holds main.luseq.json and expected.json. That lists either calls of
 * `luseq eval` with members that their lines must have, or words that `luseq check` must say. */
#include "support.h"
#include "json/json-reader.h"

typedef struct {
    char *out, *err;
    int status;
} Outcome;

static void clear_outcome(Outcome *outcome) {
    g_free(outcome->out);
    g_free(outcome->err);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, clear_outcome)

/* From within the folder, as a user would. */
static Outcome run_luseq(const char *folder, const char *command, const LqJson *options) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *luseq = g_test_build_filename(G_TEST_BUILT, "src", "cli", "luseq", NULL);
    g_strv_builder_add_many(builder, luseq, command, "main.luseq.json", NULL);
    for (guint i = 0; i < lq_json_count(options); i++)
        g_strv_builder_add(builder, json_node_get_string(lq_json_get_element(options, i).node));
    g_auto(GStrv) words = g_strv_builder_end(builder);
    Outcome outcome = {0};
    g_assert_true(g_spawn_sync(folder, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &outcome.out,
                               &outcome.err, &outcome.status, NULL));
    g_assert_true(WIFEXITED(outcome.status));
    outcome.status = WEXITSTATUS(outcome.status);
    return outcome;
}

static LqJsonDocument *parse(const char *text, LqProblems *problems) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    LqJsonDocument *document = lq_json_parse(bytes, NULL, problems);
    lq_assert_no_problems(problems);
    return document;
}

/* -1 where two rotations are the same but for their sign. */
static double get_sign(const LqJson *wanted, const LqJson *got) {
    LqQuat a, b;
    return g_strcmp0(wanted->member, "rotation") == 0 && lq_json_read_numbers(wanted, 4, &a.x) &&
                   lq_json_read_numbers(got, 4, &b.x) && lq_quat_dot(a, b) < 0
               ? -1
               : 1;
}

static void match(const LqJson *wanted, const LqJson *got, double tolerance, double sign) {
    double expected = 0, actual = 0;
    if (JSON_NODE_HOLDS_OBJECT(wanted->node)) {
        g_autoptr(GList) names = json_object_get_members(json_node_get_object(wanted->node));
        for (GList *name = names; name; name = name->next) {
            LqJson a = lq_json_get_member(wanted, name->data),
                   b = lq_json_get_member(got, name->data);
            match(&a, &b, tolerance, get_sign(&a, &b));
        }
    } else if (JSON_NODE_HOLDS_ARRAY(wanted->node) && lq_json_count(wanted) == lq_json_count(got)) {
        for (guint i = 0; i < lq_json_count(wanted); i++) {
            LqJson a = lq_json_get_element(wanted, i), b = lq_json_get_element(got, i);
            match(&a, &b, tolerance, sign);
        }
    } else if (lq_json_holds_number(wanted)) {
        lq_json_read_number(wanted, &expected);
        if (lq_json_read_number(got, &actual) &&
            fabs(expected - sign * actual) > tolerance + 1e-14 * fabs(expected))
            lq_json_report(got, LQ_PROBLEM_BAD_VALUE, "%.17g is not %.17g", actual, expected);
    } else if (got->node ? !json_node_equal(wanted->node, got->node)
                         : !JSON_NODE_HOLDS_NULL(wanted->node)) {
        g_autofree char *text = json_to_string(wanted->node, FALSE);
        lq_json_report(got, LQ_PROBLEM_BAD_VALUE, "This is not %s", text);
    }
}

static void check_line(const LqJson *wanted, const char *line, double tolerance) {
    const char *while_active[] = {"blend", "rails", "subsequences", "gameplay"};
    g_autoptr(LqProblems) differences = lq_problems_new();
    g_autoptr(LqJsonDocument) document = parse(line, differences);
    LqJson got = lq_json_get_root(document);
    match(wanted, &got, tolerance, 1);
    lq_assert_no_problems(differences);
    for (guint i = 0; i < G_N_ELEMENTS(while_active); i++)
        if (!lq_json_get_member(wanted, while_active[i]).node)
            g_assert_null(lq_json_get_member(&got, while_active[i]).node);
}

static void check_call(const char *folder, const LqJson *call, double tolerance) {
    LqJson options = lq_json_get_member(call, "options"),
           wanted = lq_json_get_member(call, "lines");
    g_auto(Outcome) outcome = run_luseq(folder, "eval", &options);
    g_assert_cmpint(outcome.status, ==, 0);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(outcome.out), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, lq_json_count(&wanted));
    for (guint i = 0; lines[i]; i++) {
        LqJson line = lq_json_get_element(&wanted, i);
        check_line(&line, lines[i], tolerance);
    }
}

static void check_refusal(const char *folder, const LqJson *words) {
    g_auto(Outcome) outcome = run_luseq(folder, "check", &(LqJson){0});
    g_assert_cmpint(outcome.status, ==, 2);
    g_autoptr(GString) said = g_string_new(outcome.err);
    g_string_replace(said, folder, "", 0);
    for (guint i = 0; i < lq_json_count(words); i++) {
        const char *word = json_node_get_string(lq_json_get_element(words, i).node);
        if (!strstr(said->str, word))
            g_error("\"%s\" is not in: %s", word, said->str);
    }
}

static void test_case(gconstpointer folder) {
    g_autofree char *path = g_build_filename(folder, "expected.json", NULL), *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqJsonDocument) document = parse(text, problems);
    LqJson root = lq_json_get_root(document), calls = lq_json_get_member(&root, "eval");
    LqJson refused = lq_json_get_member(&root, "refused");
    LqJson given = lq_json_get_member(&root, "tolerance");
    g_assert_true(refused.node || lq_json_count(&calls) > 0);
    if (refused.node)
        check_refusal(folder, &refused);
    for (guint i = 0; i < lq_json_count(&calls); i++) {
        LqJson call = lq_json_get_element(&calls, i);
        check_call(folder, &call, given.node ? json_node_get_double(given.node) : 1e-9);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autofree char *cases =
        g_test_build_filename(G_TEST_DIST, "tests", "conformance", "cases", NULL);
    g_autoptr(GDir) list = g_dir_open(cases, 0, NULL);
    g_assert_nonnull(list);
    for (const char *name; (name = g_dir_read_name(list));) {
        g_autofree char *folder = g_build_filename(cases, name, NULL);
        g_autofree char *path = g_strconcat("/conformance/", name, NULL);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            g_test_add_data_func_full(path, g_steal_pointer(&folder), test_case, g_free);
    }
    return g_test_run();
}
