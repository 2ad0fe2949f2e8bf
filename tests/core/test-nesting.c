/* Sub-sequences: retiming, bindings, parameters and views. */
#include "rig.h"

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

static double get_x(Rig *rig, const char *binding, double tick) {
    return rig_get(rig, binding, "translation", tick).vec3.x;
}

static void test_retiming(void) {
    g_auto(Rig) rig = {0};
    rig_put(&rig, "child.json", HERO_CLOCK);
    rig_play(&rig, PLAYS("child.json",
                         "'start': 120, 'duration': 90, 'source_start': 30, 'speed': '1/2'"));
    g_assert_cmpfloat(get_x(&rig, "hero", 119), ==, 0);
    g_assert_cmpfloat(get_x(&rig, "hero", 150), ==, 45);
    g_assert_cmpfloat(get_x(&rig, "hero", 151), ==, 45.5);
    g_assert_cmpfloat(get_x(&rig, "hero", 210), ==, 0);
}

static void test_slow_motion_takes_twice_the_frames(void) {
    g_auto(Rig) rig = {0};
    rig_put(&rig, "child.json", "'range': [0, 48], " HERO_CLOCK);
    rig_play(&rig, PLAYS("child.json", "'start': 0, 'duration': 96, 'speed': 0.5"));
    for (int frame = 0; frame < 96; frame++)
        g_assert_cmpfloat(get_x(&rig, "hero", frame), ==, frame / 2.0);
}

static void test_speeds_nest(void) {
    g_auto(Rig) rig = {0};
    rig_put(&rig, "inner.json", HERO_CLOCK);
    rig_put(&rig, "outer.json",
            "'ticks_per_second': 1001, " PLAYS("inner.json",
                                               "'start': 0, 'duration': 9000, 'speed': '1/2'"));
    rig_play(&rig, PLAYS("outer.json", "'start': 0, 'duration': 96, 'speed': 2"));
    for (int tick = 0; tick < 96; tick++)
        g_assert_cmpfloat(get_x(&rig, "hero", tick), ==, tick);
    g_autofree char *line = rig_print(&rig, 1);
    assert_contains(line, "'subsequences': {'i': {'tick': '1001/12', 'laps': 0}, "
                          "'i/i': {'tick': '1/1', 'laps': 0}}");
}

static void test_loop_wraps_into_the_range(void) {
    g_auto(Rig) rig = {0};
    rig_put(&rig, "child.json",
            "'range': [10, 20], 'bindings': [" CAMERA("cam") "], " CLOCK("cam"));
    rig_play(&rig,
             PLAYS("child.json", "'start': 0, 'duration': 96, 'loop': true, 'source_start': 4"));
    for (guint frame = 1; frame < 96; frame++) {
        LqShot shot = rig_get_shot(&rig, frame);
        g_assert_cmpfloat(shot.view.translation.x, ==, 10 + (frame + 4) % 10);
        g_assert_cmpint(shot.jumps, ==, frame % 10 == 6 ? LQ_JUMP_LOOP : LQ_JUMP_NONE);
    }
}

static void test_whose_binding_it_is(void) {
    g_auto(Rig) rig = {0};
    rig_put(&rig, "child.json", "'bindings': [" OBJECT("hero", 4) "], " CLOCK("hero"));
    const struct {
        const char *members, *moves, *stays;
    } rows[] = {
        {"", "hero", "cart"},
        {", 'binding_overrides': {'hero': 'cart'}", "cart", "hero"},
        {", 'inherit_bindings': false", "i/hero", "hero"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        rig_play(&rig, PLAYS("child.json", "'start': 0, 'duration': 96%s"), rows[i].members);
        g_assert_cmpfloat(get_x(&rig, rows[i].moves, 40), ==, 40);
        g_assert_cmpfloat(get_x(&rig, rows[i].stays, 40), ==, get_x(&rig, rows[i].stays, 96));
    }
    g_assert_cmpuint(lq_plan_find_binding(rig.project.plan, "i/hero")->node, ==, 3);
}

static void test_parameters(void) {
    g_auto(Rig) rig = {0};
    // clang-format off
    rig_put(&rig, "child.json",
            "'parameters': {'glow': {'type': 'float', 'default': 0.5},"
            "               'stance': {'type': 'enum', 'default': 'idle'}},"
            "'bindings': [" HERO "," LAMP "], 'tracks': ["
            TRACK("a", "hero", "mood.glow", "'keys': [{'tick': 0, 'value': 0}, {'tick': 8, 'parameter': 'glow'}]") ","
            TRACK("b", "lamp", "light.intensity", "'keys': [{'tick': 0, 'parameter': 'glow'}]") ","
            TRACK("c", "hero", "pose.stance", "'keys': [{'tick': 0, 'parameter': 'stance'}]") "]");
    rig_play(&rig, "'bindings': [" HERO "," LAMP "], 'subsequences': ["
             INSTANCE("one", "child.json", "'start': 0, 'duration': 10, 'parameters': ["
                      "{'name': 'glow', 'type': 'float', 'value': 6, 'binding': 'hero'}]") ","
             INSTANCE("two", "child.json", "'start': 10, 'duration': 10, 'parameters': ["
                      "{'name': 'glow', 'type': 'float', 'value': 9, 'track': 'b'},"
                      "{'name': 'stance', 'type': 'enum', 'value': 'guard', 'track': 'c', 'binding': 'hero'}]") "]");
    // clang-format on
    g_assert_cmpfloat(rig_get(&rig, "hero", "mood.glow", 4).number, ==, 3);
    g_assert_cmpfloat(rig_get(&rig, "lamp", "light.intensity", 4).number, ==, 0.5);
    g_assert_cmpstr(rig_get(&rig, "hero", "pose.stance", 4).name, ==, "idle");
    g_assert_cmpfloat(rig_get(&rig, "hero", "mood.glow", 14).number, ==, 0.25);
    g_assert_cmpfloat(rig_get(&rig, "lamp", "light.intensity", 14).number, ==, 9);
    g_assert_cmpstr(rig_get(&rig, "hero", "pose.stance", 14).name, ==, "guard");
}

static void test_a_childs_view_in_the_parents_cuts(void) {
    g_auto(Rig) rig = {0};
    // clang-format off
    rig_put(&rig, "child.json",
            "'bindings': [" CAMERA("a") "," CAMERA("b") "], " CLOCK("b") ", 'cuts': ["
            "{'id': 'x', 'camera': 'a', 'start': 0, 'end': 20},"
            "{'id': 'y', 'camera': 'b', 'start': 20, 'end': 96}]");
    rig_play(&rig, PLAYS("child.json", "'start': 40, 'duration': 56, 'speed': 2") ", 'cuts': ["
             "{'id': 'own', 'camera': 'cam', 'start': 0, 'end': 40},"
             "{'id': 'borrowed', 'subsequence': 'i', 'start': 40, 'end': 96}]");
    // clang-format on
    g_assert_cmpstr(rig_get_shot(&rig, 49).camera->id, ==, "i/a");
    LqShot shot = rig_get_shot(&rig, 50);
    g_assert_cmpstr(shot.camera->id, ==, "i/b");
    g_assert_cmpstr(shot.cut->id, ==, "borrowed");
    g_assert_cmpint(shot.jumps, ==, LQ_JUMP_CUT);
    g_assert_cmpfloat(rig_get_shot(&rig, 95).view.translation.x, ==, 110);
}

static void test_every_instance_is_listed(void) {
    g_auto(Rig) rig = {0};
    rig_put(&rig, "inner.json", HERO_CLOCK);
    rig_put(&rig, "outer.json", PLAYS("inner.json", "'start': 50, 'duration': 5"));
    rig_play(&rig, PLAYS("outer.json", "'start': 10, 'duration': 80"));
    g_autofree char *line = rig_print(&rig, 20);
    assert_contains(line, "{'id': 'i', 'path': 'outer.json', 'sequence': '" UUID(
                              9) "', 'start': 10, 'duration': 80, 'active': true}");
    assert_contains(line, "{'id': 'i/i', 'path': 'inner.json', 'sequence': '" UUID(
                              9) "', 'start': 50, 'duration': 5, 'active': false}");
}

static void test_cycle_names_its_chain(void) {
    g_auto(Rig) rig = {0};
    rig_put(&rig, "a.json", PLAYS("b.json", "'start': 0, 'duration': 9"));
    rig_put(&rig, "b.json", PLAYS("a.json", "'start': 0, 'duration': 9"));
    rig_put(&rig, "main.json", PLAYS("a.json", "'start': 0, 'duration': 9"));
    g_assert_false(rig_load(&rig));
    lq_assert_problem(rig.problems, LQ_PROBLEM_CYCLE, "a.json");
    lq_assert_problem(rig.problems, LQ_PROBLEM_CYCLE, "b.json");
}

static void test_writers_meet_only_while_active(void) {
    g_auto(Rig) rig = {0};
    rig_put(&rig, "inner.json", HERO_CLOCK);
    rig_put(&rig, "outer.json",
            "'range': [0, 10], " PLAYS("inner.json", "'start': 0, 'duration': 5"));
#define TAKING_TURNS                                                                               \
    "'bindings': [" HERO "], 'subsequences': [" INSTANCE(                                          \
        "a", "outer.json", "'start': 0, 'duration': 96, 'loop': true") "," INSTANCE("b",           \
                                                                                    "inner.json",  \
                                                                                    "'start': "    \
                                                                                    "25, "         \
                                                                                    "'duration': " \
                                                                                    "%d") "]"
    rig_play(&rig, TAKING_TURNS, 5);
    g_autofree char *too_long = g_strdup_printf(TAKING_TURNS, 6);
    rig_put(&rig, "main.json", too_long);
    g_assert_false(rig_load(&rig));
    lq_assert_problem(rig.problems, LQ_PROBLEM_CONFLICT, "\"b/clock\" and \"a/i/clock\"");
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
