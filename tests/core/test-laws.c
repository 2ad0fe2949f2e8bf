/* What holds for every sequence, tried on seeded random ones. Printed numbers read back exactly,
 * so equal lines mean equal bits. */
#include "eval/cooked.h"
#include "model/sequence-file.h"
#include "rig.h"

#define SEQUENCES 30
#define FRAMES 48

static void load_random(Rig *rig, guint seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    rig_put_random(rig, random);
    rig_load(rig);
    lq_assert_no_problems(rig->problems);
}

/* Spread over the whole range, at any of the rates. */
static guint64 get_number(const Rig *rig, guint i) {
    LqRatio rate = rig->project.sequence->rate;
    return 4 * rate.num * i / (rate.den * FRAMES);
}

/* Each from a frame that has sampled nothing before. */
static GStrv print_directly(Rig *rig, const LqPlan *plan) {
    GStrv lines = g_new0(char *, FRAMES + 1);
    for (guint i = 0; i < FRAMES; i++) {
        lq_frame_free(rig->frame);
        rig->frame = lq_frame_new(plan);
        lines[i] = rig_print(rig, get_number(rig, i));
    }
    return lines;
}

static void test_any_order_gives_the_same_bits(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (guint seed = 0; seed < SEQUENCES; seed++) {
        g_auto(Rig) rig = {0};
        load_random(&rig, seed);
        g_auto(GStrv) direct = print_directly(&rig, rig.project.plan);
        for (guint visit = 0; visit < 3 * FRAMES; visit++) {
            guint i = visit < FRAMES       ? visit
                      : visit < 2 * FRAMES ? 2 * FRAMES - 1 - visit
                                           : (guint)g_rand_int_range(random, 0, FRAMES);
            g_autofree char *line = rig_print(&rig, get_number(&rig, i));
            g_assert_cmpstr(line, ==, direct[i]);
        }
    }
}

static char *serialize(const LqSequence *sequence) {
    g_autoptr(GBytes) bytes = lq_sequence_serialize(sequence);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static GBytes *cook(const Rig *rig) {
    return lq_cooked_write(rig->project.sequence, rig->project.scene->world);
}

/* A cooked asset holds every member bit for bit, and shares no code with the JSON writer. */
static void test_save_then_load_is_the_identity(void) {
    for (guint seed = 0; seed < SEQUENCES; seed++) {
        g_auto(Rig) rig = {0};
        load_random(&rig, seed);
        g_autoptr(GBytes) before = cook(&rig);
        g_autofree char *root = serialize(rig.project.sequence);
        g_autofree char *child = serialize(rig.project.sequence->instances.items[0]->child);
        rig_put_text(&rig, "main.json", root);
        rig_put_text(&rig, "child.json", child);
        g_assert_true(rig_load(&rig));
        g_autoptr(GBytes) after = cook(&rig);
        g_assert_true(g_bytes_equal(before, after));
        g_autofree char *again = serialize(rig.project.sequence);
        g_assert_cmpstr(again, ==, root);
    }
}

static void test_cooked_equals_source(void) {
    for (guint seed = 0; seed < SEQUENCES; seed++) {
        g_auto(Rig) rig = {0};
        load_random(&rig, seed);
        g_autoptr(GBytes) asset = cook(&rig);
        g_autoptr(LqWorld) world = NULL;
        g_autoptr(LqSequence) sequence = lq_cooked_read(asset, NULL, &world, rig.problems);
        lq_assert_no_problems(rig.problems);
        g_autoptr(LqPlan) plan = lq_plan_prepare(world, sequence, NULL, rig.problems);
        g_auto(GStrv) from_source = print_directly(&rig, rig.project.plan);
        g_auto(GStrv) from_asset = print_directly(&rig, plan);
        g_assert_cmpstrv(from_asset, from_source);
        g_autofree char *source_text = serialize(rig.project.sequence);
        g_autofree char *asset_text = serialize(sequence);
        g_assert_cmpstr(asset_text, ==, source_text);
    }
}

static void test_a_failed_sample_changes_nothing(void) {
    g_auto(Rig) rig = {0};
    rig_put(&rig, "child.json",
            ON_CAMERA("lens.near", "{'tick': 0, 'value': 1}, {'tick': 8, 'value': 9}"));
    rig_play(&rig, "'bindings': [" CAMERA(
                       "cam") "], 'subsequences': [{'id': 'i', "
                              "'path': 'child.json', 'start': 0, 'duration': 96, 'speed': '1/2'}]");
    rig_seek(&rig, 4);
    /* Half of this fraction has no 64-bit denominator. */
    g_assert_false(lq_frame_sample(rig.frame, (LqTime){8, 1, G_MAXUINT64}));
    g_assert_cmpuint(lq_frame_get_time(rig.frame).whole, ==, 4);
    g_assert_cmpfloat(lq_frame_get_shot(rig.frame)->view.lens.near, ==, 3);
}

void add_law_tests(void) {
    g_test_add_func("/laws/any-order", test_any_order_gives_the_same_bits);
    g_test_add_func("/laws/save-then-load", test_save_then_load_is_the_identity);
    g_test_add_func("/laws/cooked-equals-source", test_cooked_equals_source);
    g_test_add_func("/laws/failed-sample", test_a_failed_sample_changes_nothing);
}
