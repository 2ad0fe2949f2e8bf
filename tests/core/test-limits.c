/* What may be loaded, and that more is refused before it is built. */
#include "base/size-text.h"
#include "fixture.h"
#include "model/sequence-file.h"

static gboolean fits(const Fixture *fixture, const LqSequence *sequence, LqLimits limits) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqPlan) plan =
        lq_plan_prepare(fixture->project.scene->world, sequence, &limits, problems);
    if (!plan)
        lq_assert_problem(problems, LQ_PROBLEM_LIMIT, "more than");
    return plan != NULL;
}

static void test_exact_allowance_and_one_less(void) {
    g_auto(Fixture) fixture = {0};
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    fixture_put_random(&fixture, random);
    g_assert_true(fixture_load(&fixture));
    LqLimits limits = lq_plan_get_usage(fixture.project.plan);
    g_assert_cmpuint(limits.bindings, ==, 6 + 3);
    g_assert_cmpuint(limits.instances, ==, 1);
    g_assert_true(fits(&fixture, fixture.project.sequence, limits));
    guint64 *each[] = {&limits.bindings, &limits.keys, &limits.instances, &limits.events,
                       &limits.bytes};
    for (guint i = 0; i < G_N_ELEMENTS(each); i++) {
        --*each[i];
        g_assert_false(fits(&fixture, fixture.project.sequence, limits));
        ++*each[i];
    }
}

static void test_defaults_hold_a_large_sequence(void) {
    enum { BINDINGS = 16384, KEYS_EACH = 64 };
    g_auto(Fixture) fixture = {0};
    fixture_play(&fixture, "'bindings': []");
    LqKey keys[KEYS_EACH];
    for (guint i = 0; i < KEYS_EACH; i++)
        keys[i] = (LqKey){i, lq_value_from_vec3((LqVec3){i, 0, 0})};
    g_autofree const void **parts = g_new(const void *, (gsize)2 * BINDINGS);
    for (guint i = 0; i < BINDINGS; i++) {
        g_autofree char *id = g_strdup_printf("%u", i);
        parts[i] = lq_record_new(lq_part_get_form(LQ_PART_BINDING), &(LqBinding){id});
        parts[BINDINGS + i] =
            lq_record_new(lq_part_get_form(LQ_PART_TRACK),
                          &(LqTrack){id, id, "translation", .keys = {keys, KEYS_EACH}});
    }
    g_autoptr(LqSequence) bound = lq_sequence_with_parts(fixture.project.sequence, LQ_PART_BINDING,
                                                         (LqParts){parts, BINDINGS});
    g_autoptr(LqSequence) keyed =
        lq_sequence_with_parts(bound, LQ_PART_TRACK, (LqParts){parts + BINDINGS, BINDINGS});
    for (guint i = 0; i < 2 * BINDINGS; i++)
        lq_record_unref(lq_part_get_form(i < BINDINGS ? LQ_PART_BINDING : LQ_PART_TRACK), parts[i]);
    g_assert_true(fits(&fixture, keyed, lq_default_limits));
}

/* main.json holds `copies` of 1.json, which holds as many of 2.json, and so on. */
static void put_tower(Fixture *fixture, guint depth, guint copies) {
    for (guint level = 0; level <= depth; level++) {
        g_autoptr(GString) members = g_string_new("'subsequences': [");
        for (guint i = 0; level < depth && i < copies; i++)
            g_string_append_printf(members,
                                   "%s{'id': '%u', 'path': '%u.json', 'start': 0, 'duration': 9}",
                                   i ? "," : "", i, level + 1);
        g_autofree char *name = level ? g_strdup_printf("%u.json", level) : g_strdup("main.json");
        fixture_put(fixture, name, g_string_append_c(members, ']')->str);
    }
}

static void test_nesting_depth(void) {
    g_auto(Fixture) fixture = {0};
    put_tower(&fixture, LQ_MAX_NESTING, 1);
    g_assert_true(fixture_load(&fixture));
    put_tower(&fixture, LQ_MAX_NESTING + 1, 1);
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_LIMIT, "32 deep");
}

/* 10^30 instances, in 31 small files. */
static void test_expansion_is_bounded(void) {
    g_auto(Fixture) fixture = {0};
    put_tower(&fixture, 30, 10);
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_LIMIT, "more than 4096 sub-sequence instances");
}

static void test_endless_events_are_refused(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json", "'range': [0, 1], 'markers': [{'id': 'tick', 'tick': 0}]");
    fixture_put(&fixture, "main.json",
                "'subsequences': [{'id': 'i', 'path': 'child.json', 'start': 0,"
                "'duration': 9007199254740992, 'loop': true}]");
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_LIMIT, "more than 1048576 events");
}

static void test_json_depth(void) {
    g_auto(Fixture) fixture = {0};
    g_autofree char *deep = g_strnfill(1000000, '[');
    fixture_put_text(&fixture, "main.json", deep);
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_LIMIT, "128");
}

static void test_just_past_a_size(void) {
    g_autoptr(GError) error = NULL;
    g_assert_true(lq_check_size(1 << 20, 1 << 20, NULL));
    g_assert_false(lq_check_size((1 << 20) + 1, 1 << 20, &error));
    g_assert_nonnull(strstr(error->message, "(1048577 bytes), and the limit is"));
    g_assert_nonnull(strstr(error->message, "(1048576 bytes)"));
}

static void test_sizes_never_read_alike(void) {
    const GFormatSizeFlags units[] = {G_FORMAT_SIZE_DEFAULT, G_FORMAT_SIZE_IEC_UNITS};
    for (guint64 limit = 1; limit < (guint64)1 << 42; limit += limit / 37 + 1)
        for (guint64 excess = 1, i = 0; excess <= limit; excess += excess / 2 + 1, i++) {
            g_auto(LqSizeTexts) texts = lq_size_texts_make(limit + excess, limit, units[i % 2]);
            g_assert_cmpstr(texts.size, !=, texts.limit);
        }
    g_auto(LqSizeTexts) far = lq_size_texts_make(3 << 20, 1 << 20, G_FORMAT_SIZE_IEC_UNITS);
    g_assert_null(strstr(far.size, "bytes"));
}

void add_limit_tests(void) {
    g_test_add_func("/limits/just-past-a-size", test_just_past_a_size);
    g_test_add_func("/limits/sizes-never-read-alike", test_sizes_never_read_alike);
    g_test_add_func("/limits/exact-allowance", test_exact_allowance_and_one_less);
    g_test_add_func("/limits/defaults", test_defaults_hold_a_large_sequence);
    g_test_add_func("/limits/nesting", test_nesting_depth);
    g_test_add_func("/limits/expansion", test_expansion_is_bounded);
    g_test_add_func("/limits/events", test_endless_events_are_refused);
    g_test_add_func("/limits/json-depth", test_json_depth);
}
