/* What holds for every sequence, tried on seeded random ones. Printed numbers read back exactly,
 * so equal lines mean equal bits. */
#include "cooked/cooked.h"
#include "fixture.h"
#include "model/sequence-file.h"

#define SEQUENCES 30
#define FRAMES 48

static void load_random(Fixture *fixture, guint seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    fixture_put_random(fixture, random);
    fixture_load(fixture);
    lq_assert_no_problems(fixture->problems);
}

/* Spread over the whole range, at any of the rates. */
static guint64 get_number(const Fixture *fixture, guint i) {
    LqRatio rate = fixture->project.sequence->rate;
    return 4 * rate.num * i / (rate.den * FRAMES);
}

/* Each from a frame that has sampled nothing before. */
static GStrv print_directly(Fixture *fixture, const LqPlan *plan) {
    GStrv lines = g_new0(char *, FRAMES + 1);
    for (guint i = 0; i < FRAMES; i++) {
        lq_frame_free(fixture->frame);
        fixture->frame = lq_frame_new(plan);
        lines[i] = fixture_print(fixture, get_number(fixture, i));
    }
    return lines;
}

static void test_any_order_gives_the_same_bits(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (guint seed = 0; seed < SEQUENCES; seed++) {
        g_auto(Fixture) fixture = {0};
        load_random(&fixture, seed);
        g_auto(GStrv) direct = print_directly(&fixture, fixture.project.plan);
        for (guint visit = 0; visit < 3 * FRAMES; visit++) {
            guint i = visit < FRAMES       ? visit
                      : visit < 2 * FRAMES ? 2 * FRAMES - 1 - visit
                                           : (guint)g_rand_int_range(random, 0, FRAMES);
            g_autofree char *line = fixture_print(&fixture, get_number(&fixture, i));
            g_assert_cmpstr(line, ==, direct[i]);
        }
    }
}

static char *serialize(const LqSequence *sequence) {
    g_autoptr(GBytes) bytes = lq_sequence_serialize(sequence);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static GBytes *cook(const Fixture *fixture) {
    return lq_cooked_write(fixture->project.sequence, fixture->project.scene->world);
}

/* A cooked asset holds every member bit for bit, and shares no code with the JSON writer. */
static void test_save_then_load_is_the_identity(void) {
    for (guint seed = 0; seed < SEQUENCES; seed++) {
        g_auto(Fixture) fixture = {0};
        load_random(&fixture, seed);
        g_autoptr(GBytes) before = cook(&fixture);
        g_autofree char *root = serialize(fixture.project.sequence);
        g_autofree char *child = serialize(fixture.project.sequence->instances.items[0]->child);
        fixture_put_text(&fixture, "main.json", root);
        fixture_put_text(&fixture, "child.json", child);
        g_assert_true(fixture_load(&fixture));
        g_autoptr(GBytes) after = cook(&fixture);
        g_assert_true(g_bytes_equal(before, after));
        g_autofree char *again = serialize(fixture.project.sequence);
        g_assert_cmpstr(again, ==, root);
    }
}

static void test_cooked_equals_source(void) {
    for (guint seed = 0; seed < SEQUENCES; seed++) {
        g_auto(Fixture) fixture = {0};
        load_random(&fixture, seed);
        g_autoptr(GBytes) asset = cook(&fixture);
        g_autoptr(LqWorld) world = NULL;
        g_autoptr(LqSequence) sequence = lq_cooked_read(asset, NULL, &world, fixture.problems);
        lq_assert_no_problems(fixture.problems);
        g_autoptr(LqPlan) plan = lq_plan_prepare(world, sequence, NULL, fixture.problems);
        g_auto(GStrv) from_source = print_directly(&fixture, fixture.project.plan);
        g_auto(GStrv) from_asset = print_directly(&fixture, plan);
        g_assert_cmpstrv(from_asset, from_source);
        g_autofree char *source_text = serialize(fixture.project.sequence);
        g_autofree char *asset_text = serialize(sequence);
        g_assert_cmpstr(asset_text, ==, source_text);
    }
}

static void test_a_failed_sample_changes_nothing(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json",
                ON_CAMERA("lens.near", "{'tick': 0, 'value': 1}, {'tick': 8, 'value': 9}"));
    fixture_play(&fixture,
                 "'bindings': [" CAMERA(
                     "cam") "], 'subsequences': [{'id': 'i', "
                            "'path': 'child.json', 'start': 0, 'duration': 96, 'speed': '1/2'}]");
    fixture_seek(&fixture, 4);
    /* Half of this fraction has no 64-bit denominator. */
    g_assert_false(lq_frame_sample(fixture.frame, (LqTime){8, 1, G_MAXUINT64}));
    g_assert_cmpuint(lq_frame_get_time(fixture.frame).whole, ==, 4);
    g_assert_cmpfloat(lq_frame_get_shot(fixture.frame)->view.lens.near, ==, 3);
}

void add_law_tests(void) {
    g_test_add_func("/laws/any-order", test_any_order_gives_the_same_bits);
    g_test_add_func("/laws/save-then-load", test_save_then_load_is_the_identity);
    g_test_add_func("/laws/cooked-equals-source", test_cooked_equals_source);
    g_test_add_func("/laws/failed-sample", test_a_failed_sample_changes_nothing);
}
