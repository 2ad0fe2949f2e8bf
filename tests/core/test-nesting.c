/* Sub-sequences: retiming, bindings, parameters and views. */
#include "fixture.h"

/* The x of `binding` tells the tick of the sequence that holds this track. */
#define CLOCK(binding)                                                                             \
    "'tracks': [" TRACK("clock", binding, "translation",                                           \
                        "'keys': [{'tick': 0, 'value': [0, 0, 0]},"                                \
                        "{'tick': 4096, 'value': [4096, 0, 0]}]") "]"
#define HERO_CLOCK "'bindings': [" HERO "], " CLOCK("hero")
#define INSTANCE(id, path, members) "{'id': '" id "', 'path': '" path "', " members "}"
#define PLAYS(path, members)                                                                       \
    "'bindings': [" HERO "," CART                                                                  \
    "," CAMERA("cam") "], 'subsequences': [" INSTANCE("i", path, members) "]"

static double get_x(Fixture *fixture, const char *binding, double tick) {
    return fixture_get(fixture, binding, "translation", tick).vec3.x;
}

static void test_retiming(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json", HERO_CLOCK);
    fixture_play(
        &fixture,
        PLAYS("child.json", "'start': 120, 'duration': 90, 'source_start': 30, 'speed': '1/2'"));
    g_assert_cmpfloat(get_x(&fixture, "hero", 119), ==, 0);
    g_assert_cmpfloat(get_x(&fixture, "hero", 150), ==, 45);
    g_assert_cmpfloat(get_x(&fixture, "hero", 151), ==, 45.5);
    g_assert_cmpfloat(get_x(&fixture, "hero", 210), ==, 0);
}

static void test_slow_motion_takes_twice_the_frames(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json", "'range': [0, 48], " HERO_CLOCK);
    fixture_play(&fixture, PLAYS("child.json", "'start': 0, 'duration': 96, 'speed': 0.5"));
    for (int frame = 0; frame < 96; frame++)
        g_assert_cmpfloat(get_x(&fixture, "hero", frame), ==, frame / 2.0);
}

static void test_speeds_nest(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "inner.json", HERO_CLOCK);
    fixture_put(&fixture, "outer.json",
                "'ticks_per_second': 1001, " PLAYS("inner.json",
                                                   "'start': 0, 'duration': 9000, 'speed': '1/2'"));
    fixture_play(&fixture, PLAYS("outer.json", "'start': 0, 'duration': 96, 'speed': 2"));
    for (int tick = 0; tick < 96; tick++)
        g_assert_cmpfloat(get_x(&fixture, "hero", tick), ==, tick);
    g_autofree char *line = fixture_print(&fixture, 1);
    assert_contains(line, "'subsequences': {'i': {'tick': '1001/12', 'laps': 0}, "
                          "'i/i': {'tick': '1/1', 'laps': 0}}");
}

static void test_loop_wraps_into_the_range(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json",
                "'range': [10, 20], 'bindings': [" CAMERA("cam") "], " CLOCK("cam"));
    fixture_play(&fixture, PLAYS("child.json",
                                 "'start': 0, 'duration': 96, 'loop': true, 'source_start': 4"));
    for (guint frame = 1; frame < 96; frame++) {
        LqShot shot = fixture_get_shot(&fixture, frame);
        g_assert_cmpfloat(shot.view.translation.x, ==, 10 + (frame + 4) % 10);
        g_assert_cmpint(shot.discontinuities, ==,
                        frame % 10 == 6 ? LQ_DISCONTINUITY_LOOP : LQ_DISCONTINUITY_NONE);
    }
}

static void test_whose_binding_it_is(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json", "'bindings': [" OBJECT("hero", 4) "], " CLOCK("hero"));
    const struct {
        const char *members, *moves, *stays;
    } rows[] = {
        {"", "hero", "cart"},
        {", 'binding_overrides': {'hero': 'cart'}", "cart", "hero"},
        {", 'inherit_bindings': false", "i/hero", "hero"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        fixture_play(&fixture, PLAYS("child.json", "'start': 0, 'duration': 96%s"),
                     rows[i].members);
        g_assert_cmpfloat(get_x(&fixture, rows[i].moves, 40), ==, 40);
        g_assert_cmpfloat(get_x(&fixture, rows[i].stays, 40), ==,
                          get_x(&fixture, rows[i].stays, 96));
    }
    g_assert_cmpuint(lq_plan_find_binding(fixture.project.plan, "i/hero")->node, ==, 3);
}

static void test_parameters(void) {
    g_auto(Fixture) fixture = {0};
    // clang-format off
    fixture_put(&fixture, "child.json",
            "'parameters': {'glow': {'type': 'float', 'default': 0.5},"
            "               'stance': {'type': 'enum', 'default': 'idle'}},"
            "'bindings': [" HERO "," LAMP "], 'tracks': ["
            TRACK("a", "hero", "mood.glow", "'keys': [{'tick': 0, 'value': 0}, {'tick': 8, 'parameter': 'glow'}]") ","
            TRACK("b", "lamp", "light.intensity", "'keys': [{'tick': 0, 'parameter': 'glow'}]") ","
            TRACK("c", "hero", "pose.stance", "'keys': [{'tick': 0, 'parameter': 'stance'}]") "]");
    fixture_play(&fixture, "'bindings': [" HERO "," LAMP "], 'subsequences': ["
             INSTANCE("one", "child.json", "'start': 0, 'duration': 10, 'parameters': ["
                      "{'name': 'glow', 'type': 'float', 'value': 6, 'binding': 'hero'}]") ","
             INSTANCE("two", "child.json", "'start': 10, 'duration': 10, 'parameters': ["
                      "{'name': 'glow', 'type': 'float', 'value': 9, 'track': 'b'},"
                      "{'name': 'stance', 'type': 'enum', 'value': 'guard', 'track': 'c', 'binding': 'hero'}]") "]");
    // clang-format on
    g_assert_cmpfloat(fixture_get(&fixture, "hero", "mood.glow", 4).number, ==, 3);
    g_assert_cmpfloat(fixture_get(&fixture, "lamp", "light.intensity", 4).number, ==, 0.5);
    g_assert_cmpstr(fixture_get(&fixture, "hero", "pose.stance", 4).name, ==, "idle");
    g_assert_cmpfloat(fixture_get(&fixture, "hero", "mood.glow", 14).number, ==, 0.25);
    g_assert_cmpfloat(fixture_get(&fixture, "lamp", "light.intensity", 14).number, ==, 9);
    g_assert_cmpstr(fixture_get(&fixture, "hero", "pose.stance", 14).name, ==, "guard");
}

static void test_a_childs_view_in_the_parents_cuts(void) {
    g_auto(Fixture) fixture = {0};
    // clang-format off
    fixture_put(&fixture, "child.json",
            "'bindings': [" CAMERA("a") "," CAMERA("b") "], " CLOCK("b") ", 'cuts': ["
            "{'id': 'x', 'camera': 'a', 'start': 0, 'end': 20},"
            "{'id': 'y', 'camera': 'b', 'start': 20, 'end': 96}]");
    fixture_play(&fixture, PLAYS("child.json", "'start': 40, 'duration': 56, 'speed': 2") ", 'cuts': ["
             "{'id': 'own', 'camera': 'cam', 'start': 0, 'end': 40},"
             "{'id': 'borrowed', 'subsequence': 'i', 'start': 40, 'end': 96}]");
    // clang-format on
    g_assert_cmpstr(fixture_get_shot(&fixture, 49).camera->id, ==, "i/a");
    LqShot shot = fixture_get_shot(&fixture, 50);
    g_assert_cmpstr(shot.camera->id, ==, "i/b");
    g_assert_cmpstr(shot.cut->id, ==, "borrowed");
    g_assert_cmpint(shot.discontinuities, ==, LQ_DISCONTINUITY_CUT);
    g_assert_cmpfloat(fixture_get_shot(&fixture, 95).view.translation.x, ==, 110);
}

static void test_every_instance_is_listed(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "inner.json", HERO_CLOCK);
    fixture_put(&fixture, "outer.json", PLAYS("inner.json", "'start': 50, 'duration': 5"));
    fixture_play(&fixture, PLAYS("outer.json", "'start': 10, 'duration': 80"));
    g_autofree char *line = fixture_print(&fixture, 20);
    assert_contains(line, "{'id': 'i', 'path': 'outer.json', 'sequence': '" UUID(
                              9) "', 'start': 10, 'duration': 80, 'active': true}");
    assert_contains(line, "{'id': 'i/i', 'path': 'inner.json', 'sequence': '" UUID(
                              9) "', 'start': 50, 'duration': 5, 'active': false}");
}

static void test_cycle_names_its_chain(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "a.json", PLAYS("b.json", "'start': 0, 'duration': 9"));
    fixture_put(&fixture, "b.json", PLAYS("a.json", "'start': 0, 'duration': 9"));
    fixture_put(&fixture, "main.json", PLAYS("a.json", "'start': 0, 'duration': 9"));
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_CYCLE, "a.json");
    lq_assert_problem(fixture.problems, LQ_PROBLEM_CYCLE, "b.json");
}

static void test_writers_meet_only_while_active(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "inner.json", HERO_CLOCK);
    fixture_put(&fixture, "outer.json",
                "'range': [0, 10], " PLAYS("inner.json", "'start': 0, 'duration': 5"));
#define TAKING_TURNS                                                                               \
    "'bindings': [" HERO "], 'subsequences': [" INSTANCE(                                          \
        "a", "outer.json", "'start': 0, 'duration': 96, 'loop': true") "," INSTANCE("b",           \
                                                                                    "inner.json",  \
                                                                                    "'start': "    \
                                                                                    "25, "         \
                                                                                    "'duration': " \
                                                                                    "%d") "]"
    fixture_play(&fixture, TAKING_TURNS, 5);
    g_autofree char *too_long = g_strdup_printf(TAKING_TURNS, 6);
    fixture_put(&fixture, "main.json", too_long);
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_CONFLICT, "\"b/clock\" and \"a/i/clock\"");
}

void add_nesting_tests(void) {
    g_test_add_func("/nesting/retiming", test_retiming);
    g_test_add_func("/nesting/slow-motion", test_slow_motion_takes_twice_the_frames);
    g_test_add_func("/nesting/speeds-nest", test_speeds_nest);
    g_test_add_func("/nesting/loop", test_loop_wraps_into_the_range);
    g_test_add_func("/nesting/bindings", test_whose_binding_it_is);
    g_test_add_func("/nesting/parameters", test_parameters);
    g_test_add_func("/nesting/view", test_a_childs_view_in_the_parents_cuts);
    g_test_add_func("/nesting/instances", test_every_instance_is_listed);
    g_test_add_func("/nesting/cycle", test_cycle_names_its_chain);
    g_test_add_func("/nesting/turns", test_writers_meet_only_while_active);
}
