/* Sweeps and routes among boxes, whose distances have a closed form. */
#include "call.h"
#include "clearance/clearance.h"
#include "edit/timebase.h"
#include "generator-fixture.h"
#include "model/sequence-file.h"

#define KEYS(binding, channel, keys)                                                               \
    "{'id': '" binding channel "', 'binding': '" binding "', 'channel': '" channel                 \
    "', 'keys': [" keys "]}"
/* From z = 10 to z = -14: a quarter of a metre a frame. */
#define FLY                                                                                        \
    KEYS("hero", "translation",                                                                    \
         "{'tick': 0, 'value': [0, 0, 10]}, {'tick': 96, 'value': [0, 0, -14]}")
#define PANE BOX(1, "Pane", "0, 0, -0.1", "4, 4, 0.002")

static GArray *sweep(const LqProject *project, double radius) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqObstacles) obstacles = lq_obstacles_new(project->scene, &error);
    lq_obstacles_partition(obstacles, project->plan, LQ_NONE, &error);
    GArray *contacts = lq_clearance_sweep(
        obstacles, project->plan,
        &(LqSweep){radius, lq_sequence_get_clock(project->sequence), 0, 95}, NULL, &error);
    g_assert_no_error(error);
    return contacts;
}

static void assert_one_contact(const LqProject *project, double radius, double start, double end,
                               double distance) {
    g_autoptr(GArray) contacts = sweep(project, radius);
    LqClock clock = lq_sequence_get_clock(project->sequence);
    g_assert_cmpuint(contacts->len, ==, 1);
    const LqContact *contact = (const LqContact *)contacts->data;
    g_assert_cmpfloat_with_epsilon(lq_clock_time_to_frames(&clock, contact->start), start, 1e-3);
    g_assert_cmpfloat_with_epsilon(lq_clock_time_to_frames(&clock, contact->end), end, 1e-3);
    g_assert_cmpfloat_with_epsilon(contact->distance, distance, 1e-3 + 1e-9);
}

static void assert_no_contact(const LqProject *project, double radius) {
    g_autoptr(GArray) contacts = sweep(project, radius);
    g_assert_cmpuint(contacts->len, ==, 0);
}

static void test_thin_wall_between_frames(void) {
    g_auto(LqProject) project = lq_test_load_inline(PANE, "", "'tracks': [" FLY "]");
    assert_one_contact(&project, 0.01, 40.4 - 0.044, 40.4 + 0.044, 0);
}

static void test_graze(void) {
    g_auto(LqProject) project =
        lq_test_load_inline(BOX(1, "Post", "0.8, 0, 0", "1, 1, 1"), "", "'tracks': [" FLY "]");
    assert_one_contact(&project, 0.5, 40 - 4 * 0.9, 40 + 4 * 0.9, 0.3);
    assert_no_contact(&project, 0.299);
}

/* It crosses the standing camera at ten metres a frame. */
static void test_moving_object(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        BOX(1, "Bullet", "0, 0, 0", "0.2, 0.2, 0.2"), BINDING("bullet", 1),
        "'tracks': [" KEYS(
            "bullet", "translation",
            "{'tick': 0, 'value': [-203, 0, 10]}, {'tick': 40, 'value': [197, 0, 10]}") "]");
    assert_one_contact(&project, 0.4, 20.25, 20.35, 0);
}

static void test_jumps_and_hidden_things(void) {
    g_auto(LqProject) jump =
        lq_test_load_inline(PANE, "",
                            "'tracks': [" KEYS("hero", "translation",
                                               "{'tick': 0, 'value': [0, 0, 1], 'interpolation': "
                                               "'step'}, {'tick': 9, 'value': [0, 0, -1]}") "]");
    assert_no_contact(&jump, 0.5);
    g_auto(LqProject) hidden = lq_test_load_inline(
        PANE, BINDING("pane", 1),
        "'tracks': [" FLY "," KEYS("pane", "visible",
                                   "{'tick': 0, 'value': true}, {'tick': 30, 'value': false}") "]");
    assert_no_contact(&hidden, 0.5);
}

static void test_policies(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_auto(LqProject) project = lq_test_load_inline_in(&folder, PANE, "", "'tracks': [" FLY "]");
    const char *render = "render a.luseq.json --size 8x8 --frames 0:96:48 --out r";
    lq_assert_call(&folder, 0, "Frames 39.6 to 41.2: \"hero\" passes through \"Pane\"",
                   "check a.luseq.json --clearance 0.2");
    lq_assert_call(&folder, 2, "passes through",
                   "check a.luseq.json --clearance 0.2 --clearance-policy prevent");
    lq_assert_call(&folder, 2, "clearance must be", "check a.luseq.json --clearance 0");
    lq_assert_call(&folder, 2, "passes through", "%s --clearance-policy prevent", render);
    g_assert_false(lq_test_folder_has(&folder, "r"));
    lq_assert_call(&folder, 0, "passes through", "%s --clearance 0.2", render);
    lq_assert_call(&folder, 0, "run-0002", "%s", render);
    g_autofree char *reported = lq_test_folder_read(&folder, "r/run-0001/run.json");
    g_autofree char *ignored = lq_test_folder_read(&folder, "r/run-0002/run.json");
    lq_assert_json(reported, "$.settings.clearance_policy", "'report'");
    lq_assert_json(ignored, "$.settings.clearance_policy", "'ignore'");
    g_assert_nonnull(strstr(reported, "passes through"));
    lq_assert_call(&folder, 0, "", "compare r/run-0001 r/run-0002 --exact");
}

/* A closed room, 20 by 4 by 20, with a wall across it that leaves a door 1.2 m wide at x = 6.6. */
static const LqBox room[] = {
    {{-10, -1, -10}, {10, 0, 10}},   {{-10, 4, -10}, {10, 5, 10}},
    {{-11, 0, -10}, {-10, 4, 10}},   {{10, 0, -10}, {11, 4, 10}},
    {{-10, 0, -11}, {10, 4, -10}},   {{-10, 0, 10}, {10, 4, 11}},
    {{-10, 0, -0.25}, {6, 4, 0.25}}, {{7.2, 0, -0.25}, {10, 4, 0.25}},
};

static LqProject stage_room(const char *more, const char *bindings, const char *members) {
    g_autoptr(GString) objects = g_string_new(more);
    for (guint i = 0; i < G_N_ELEMENTS(room); i++)
        g_string_append_printf(objects,
                               "%s{'id': '00000000-0000-4000-8000-0000000001%02u', 'name': 'Wall', "
                               "'shape': 'box', 'translation': [%s], 'scale': [%s]}",
                               objects->len ? "," : "", i,
                               lq_triple_format(lq_box_get_center(room[i])).text,
                               lq_triple_format(lq_vec3_sub(room[i].max, room[i].min)).text);
    return lq_test_load_inline(objects->str, bindings, members);
}

static double measure_room(LqVec3 at) {
    double nearest = INFINITY;
    for (const LqBox *box = room; box < room + G_N_ELEMENTS(room); box++)
        nearest =
            fmin(nearest, lq_vec3_distance(at, (LqVec3){CLAMP(at.x, box->min.x, box->max.x),
                                                        CLAMP(at.y, box->min.y, box->max.y),
                                                        CLAMP(at.z, box->min.z, box->max.z)}));
    return nearest;
}

#define ACROSS "route | from=-5,1.6,6 | to=-5,1.6,-6"

static void test_route(void) {
    g_auto(LqProject) project = stage_room("", "", "");
    g_autoptr(LqGenerated) first = make_move(&project, ACROSS " | clearance=0.5");
    for (int step = 0; step <= 9600; step++) {
        LqView view = view_at(project.plan, "hero", step / 100.0);
        g_assert_cmpfloat(measure_room(view.translation), >=, 0.5);
        g_assert_cmpfloat_with_epsilon(view.translation.y, 1.6, 1e-6);
        lq_assert_vec3(lq_quat_rotate(view.rotation, (LqVec3){0, 1, 0}), (LqVec3){0, 1, 0}, 1e-9);
        g_assert_cmpfloat(
            lq_quat_angle_between(view.rotation,
                                  view_at(project.plan, "hero", step / 100.0 + 1).rotation),
            <, lq_radians(20));
    }
    lq_assert_vec3(view_at(project.plan, "hero", 96).translation, (LqVec3){-5, 1.6, -6}, 1e-9);
    g_assert_cmpfloat(lq_measured_path_get_length(lq_plan_find_path(project.plan, "route-path")), <,
                      1.1 * 2 * hypot(11.6, 6));
    assert_no_contact(&project, 0.5);

    g_auto(LqProject) other = stage_room("", "", "");
    move(&other, ACROSS " | clearance=0.5");
    g_autoptr(GBytes) a = lq_sequence_serialize(project.sequence),
                      b = lq_sequence_serialize(other.sequence);
    g_assert_true(g_bytes_equal(a, b));
}

static void test_route_with_stops(void) {
    g_auto(LqProject) project = stage_room("", "", "");
    move(&project, ACROSS " | stop=3,3,8 | stop=8,1,-8");
    double nearest[2] = {INFINITY, INFINITY};
    for (int step = 0; step <= 9600; step++) {
        LqVec3 place = view_at(project.plan, "hero", step / 100.0).translation;
        g_assert_cmpfloat(measure_room(place), >=, 0.25);
        nearest[0] = fmin(nearest[0], lq_vec3_distance(place, (LqVec3){3, 3, 8}));
        nearest[1] = fmin(nearest[1], lq_vec3_distance(place, (LqVec3){8, 1, -8}));
    }
    g_assert_cmpfloat(fmax(nearest[0], nearest[1]), <, 0.005);
}

static void test_no_route(void) {
    g_auto(LqProject) project = stage_room("", "", "");
    assert_refused(&project, ACROSS " | clearance=0.7", "to", "there is no route");
    assert_refused(&project, "route | from=-5,1.6,6 | to=-5,1.6,-0.35", "to",
                   "only 0.100 m from “Wall”");
    assert_refused(&project, "route | from=-5,1.6,6 | to=-5,1.6,-0.35 | clearance=0.1001", "to",
                   "only 0.099 m from “Wall”");
    assert_refused(&project, "route | from=-5,1.6,6 | stop=0,1,30 | to=-5,1.6,5 | clearance=0.8",
                   "stop", "there is no route");
}

static void test_route_round_what_moves(void) {
    g_auto(LqProject) project = stage_room(
        BOX(1, "Cart", "0, 0, 0", "1, 3, 1"), BINDING("cart", 1),
        "'tracks': [" KEYS(
            "cart", "translation",
            "{'tick': 0, 'value': [0, 1.5, 2]}, {'tick': 96, 'value': [0, 1.5, 8]}") "]");
    move(&project, "route | from=-8,1.6,5 | to=8,1.6,5 | clearance=0.4");
    for (int step = 0; step <= 960; step++) {
        LqVec3 offset = lq_vec3_sub(view_at(project.plan, "hero", step / 10.0).translation,
                                    (LqVec3){0, 1.5, 2 + step / 160.0});
        g_assert_cmpfloat(
            lq_vec3_length((LqVec3){fmax(fabs(offset.x) - 0.5, 0), fmax(fabs(offset.y) - 1.5, 0),
                                    fmax(fabs(offset.z) - 0.5, 0)}),
            >=, 0.399);
    }
}

void add_clearance_tests(void) {
    g_test_add_func("/clearance/thin-wall-between-frames", test_thin_wall_between_frames);
    g_test_add_func("/clearance/graze", test_graze);
    g_test_add_func("/clearance/moving-object", test_moving_object);
    g_test_add_func("/clearance/jumps-and-hidden-things", test_jumps_and_hidden_things);
    g_test_add_func("/clearance/policies", test_policies);
    g_test_add_func("/route/through-a-door", test_route);
    g_test_add_func("/route/with-stops", test_route_with_stops);
    g_test_add_func("/route/none", test_no_route);
    g_test_add_func("/route/round-what-moves", test_route_round_what_moves);
}
