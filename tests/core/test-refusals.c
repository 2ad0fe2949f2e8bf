/* Each validation: what it is called, and that it names the things involved and a repair. */
#include "fixture.h"

typedef struct {
    const char *name, *members;
    LqProblemKind kind;
    const char *words;
} Refusal;

// clang-format off
#define CAST "'bindings': [" CAMERA("cam") "," CAMERA("other") "," HERO "," CART "," CRATE "], "
#define KEYED(binding, channel, keys) CAST "'tracks': [" TRACK("t", binding, channel, "'keys': [" keys "]") "]"
#define KEY(value) "{'tick': 3, 'value': " value "}"
#define CUTS(cuts) CAST "'cuts': [" cuts "]"
#define CUT(id, more) "{'id': '" id "', 'camera': 'cam', " more "}"
#define RAIL(more) CAST "'paths': [{'id': 'p', 'points': [[0, 0, 0], [5, 0, 0]]}], 'rails': [{'id': 'r', " more "}]"
#define SPAN "'start': 0, 'end': 9"
#define CHILD(more) CAST "'subsequences': [{'id': 'i', 'path': 'child.json', 'start': 0, " more "}]"
#define PASSING(arguments) CHILD("'duration': 9, 'parameters': [" arguments "]")
#define GLOW(more) "{'name': 'glow', 'type': 'float', 'value': 1" more "}"
#define BLEND(id, more) "{'id': '" id "', 'gameplay_camera': 'cam', 'cinematic_camera': 'other', " more "}"
#define WINDOWS "'blend_in': [0, 4], 'blend_out': [8, 12]"
#define BLENDS(blends) CAST "'gameplay_blends': [" blends "]"
#define STATES(states) BLENDS(BLEND("g", WINDOWS ", 'control_states': [" states "]"))

static const char child[] =
    "'parameters': {'glow': {'type': 'float', 'default': 0}}, 'bindings': [" HERO "], 'tracks': ["
    TRACK("shine", "hero", "mood.glow", "'keys': [{'tick': 0, 'parameter': 'glow'}]") "]";

static const Refusal refusals[] = {
    {"no-ticks", "'ticks_per_second': 0", LQ_PROBLEM_BAD_VALUE, "ticks_per_second"},
    {"reversed-range", "'range': [9, 3]", LQ_PROBLEM_BAD_VALUE, "range"},
    {"slash-in-id", "'bindings': [" CAMERA("a/b") "]", LQ_PROBLEM_BAD_VALUE, "a/b"},
    {"empty-id", "'bindings': [" CAMERA("") "]", LQ_PROBLEM_BAD_VALUE, "id"},
    {"missing-object", "'bindings': [" OBJECT("ghost", 7) "]", LQ_PROBLEM_MISSING_TARGET, "ghost"},
    {"two-angles", "'bindings': [" CAMERA_WITH("cam", "'lens.fov_y': 1, 'lens.focal_length': 9") "]", LQ_PROBLEM_CONFLICT, "focal length"},
    {"near-behind-far", "'bindings': [" CAMERA_WITH("cam", "'lens.near': 5, 'lens.far': 5") "]", LQ_PROBLEM_BAD_VALUE, "lens.far"},

    {"track/no-binding", KEYED("nobody", "translation", ""), LQ_PROBLEM_BAD_REFERENCE, "nobody"},
    {"track/no-channel", CAST "'tracks': [{'id': 't', 'binding': 'cam'}]", LQ_PROBLEM_WRONG_TYPE, "channel"},
    {"track/misspelt", KEYED("cam", "lens.fovy", ""), LQ_PROBLEM_BAD_CHANNEL, "lens.fov_y"},
    {"track/lens-on-an-object", KEYED("cart", "lens.fov_y", ""), LQ_PROBLEM_BAD_CHANNEL, "cart"},
    {"track/scale-on-a-camera", KEYED("cam", "scale", ""), LQ_PROBLEM_BAD_CHANNEL, "scale"},
    {"track/light-on-a-box", KEYED("cart", "light.color", ""), LQ_PROBLEM_BAD_CHANNEL, "light.color"},
    {"track/not-animatable", KEYED("hero", "body.mass", ""), LQ_PROBLEM_BAD_CHANNEL, "not animatable"},
    {"track/not-writable", KEYED("hero", "body.age", ""), LQ_PROBLEM_BAD_CHANNEL, "not writable"},
    {"track/angle-and-focal-length", CAST "'tracks': [" TRACK("a", "cam", "lens.fov_y", "'keys': [" KEY("1") "]") "," TRACK("b", "cam", "lens.focal_length", "'keys': [" KEY("9") "]") "]", LQ_PROBLEM_CONFLICT, "\"a\" and \"b\""},
    {"track/aim-and-keys", CAST "'tracks': [" TRACK("a", "cam", "rotation", "'aim': {'target': 'hero'}") "," TRACK("b", "cam", "rotation", "'keys': [" KEY("[0, 0, 0, 1]") "]") "]", LQ_PROBLEM_CONFLICT, "\"a\" and \"b\""},
    {"track/aim-at-itself", CAST "'tracks': [" TRACK("t", "cam", "rotation", "'aim': {'target': 'cam'}") "]", LQ_PROBLEM_BAD_VALUE, "itself"},
    {"track/aim-at-its-child", CAST "'tracks': [" TRACK("t", "cart", "rotation", "'aim': {'target': 'crate'}") "]", LQ_PROBLEM_CYCLE, "crate"},

    {"key/wrong-type", KEYED("hero", "mood.tint", KEY("1")), LQ_PROBLEM_BAD_VALUE, "tick 3"},
    {"key/no-value", KEYED("hero", "mood.glow", "{'tick': 3}"), LQ_PROBLEM_BAD_VALUE, "tick 3"},
    {"key/unknown-enum-value", KEYED("hero", "pose.stance", KEY("'fly'")), LQ_PROBLEM_BAD_VALUE, "fly"},
    {"key/opacity", KEYED("hero", "material.opacity", KEY("1.5")), LQ_PROBLEM_BAD_VALUE, "opacity"},
    {"key/zero-scale", KEYED("hero", "scale", KEY("[1, 0, 1]")), LQ_PROBLEM_BAD_VALUE, "scale"},
    {"key/scale-changes-sign", KEYED("hero", "scale", KEY("[1, -1, 1]") ", {'tick': 9, 'value': [1, 1, 1]}"), LQ_PROBLEM_BAD_VALUE, "sign"},
    {"key/huge", KEYED("hero", "translation", KEY("[1e31, 0, 0]")), LQ_PROBLEM_BAD_VALUE, "translation"},
    {"key/zero-rotation", KEYED("cam", "rotation", KEY("[0, 0, 0, 0]")), LQ_PROBLEM_BAD_VALUE, "rotation"},
    {"key/degrees", KEYED("cam", "lens.fov_y", KEY("60")), LQ_PROBLEM_BAD_VALUE, "radians, not 60. For that many degrees, write 1.047198"},
    {"key/twice", KEYED("cam", "lens.near", KEY("1") "," KEY("2")), LQ_PROBLEM_REPEATED, "tick 3"},
    {"key/negative-tick", KEYED("cam", "lens.near", "{'tick': -1, 'value': 1}"), LQ_PROBLEM_WRONG_TYPE, "tick"},
    {"key/fractional-tick", KEYED("cam", "lens.near", "{'tick': 1.5, 'value': 1}"), LQ_PROBLEM_WRONG_TYPE, "tick"},
    {"key/unknown-interpolation", KEYED("cam", "lens.near", KEY("1, 'interpolation': 'bezier'")), LQ_PROBLEM_WRONG_TYPE, "cubic"},
    {"key/smooth-enum", KEYED("hero", "pose.stance", KEY("'idle', 'interpolation': 'cubic'")), LQ_PROBLEM_BAD_VALUE, "only step"},
    {"key/half-broken", KEYED("cam", "lens.near", KEY("1, 'tangents': 'broken', 'in': 1")), LQ_PROBLEM_BAD_VALUE, "\"out\""},
    {"key/stray-slope", KEYED("cam", "lens.near", KEY("1, 'out': 1")), LQ_PROBLEM_BAD_VALUE, "joined"},
    {"key/through-zero", KEYED("cam", "rotation", "{'tick': 0, 'value': [0, 0, 0, 1], 'interpolation': 'cubic', 'tangents': 'joined', 'out': [0, 0, 0, 0]}," KEY("[0, 0, 0, -1], 'tangents': 'joined', 'out': [0, 0, 0, 0]")), LQ_PROBLEM_BAD_VALUE, "zero quaternion"},
    {"key/undeclared-parameter", KEYED("hero", "mood.glow", "{'tick': 0, 'parameter': 'glow'}"), LQ_PROBLEM_BAD_REFERENCE, "glow"},

    {"cut/empty", CUTS(CUT("c", "'start': 5, 'end': 5")), LQ_PROBLEM_BAD_VALUE, "\"c\""},
    {"cut/no-camera", CUTS("{'id': 'c', " SPAN "}"), LQ_PROBLEM_BAD_VALUE, "\"camera\""},
    {"cut/not-a-camera", CUTS("{'id': 'c', 'camera': 'cart', " SPAN "}"), LQ_PROBLEM_BAD_REFERENCE, "cart"},
    {"cut/twice", CUTS(CUT("c", SPAN) "," CUT("c", "'start': 9, 'end': 12")), LQ_PROBLEM_REPEATED, "\"c\""},
    {"cut/first-blends", CUTS(CUT("c", SPAN ", 'blend': 2")), LQ_PROBLEM_BAD_VALUE, "blend from"},
    {"cut/long-blend", CUTS(CUT("c", SPAN) "," CUT("d", "'start': 9, 'end': 12, 'blend': 4")), LQ_PROBLEM_BAD_VALUE, "longer"},
    {"cut/idle-child", CHILD("'duration': 5") ", 'cuts': [{'id': 'c', 'subsequence': 'i', " SPAN "}]", LQ_PROBLEM_NO_VIEW, "ends at frame 5"},
    {"cut/blind-child", CHILD("'duration': 9") ", 'cuts': [{'id': 'c', 'subsequence': 'i', " SPAN "}]", LQ_PROBLEM_NO_VIEW, "not always have a camera"},

    {"rail/no-path", RAIL("'path': 'q', " SPAN), LQ_PROBLEM_BAD_REFERENCE, "\"q\""},
    {"rail/empty", RAIL("'path': 'p', 'start': 9, 'end': 2"), LQ_PROBLEM_BAD_VALUE, "\"r\""},
    {"rail/off-the-path", RAIL("'path': 'p', 'distance': [0, 6], " SPAN), LQ_PROBLEM_BAD_VALUE, "5 m long"},
    {"rail/no-points", "'paths': [{'id': 'p', 'points': []}]", LQ_PROBLEM_BAD_VALUE, "no points"},
    {"rail/on-a-lens", RAIL("'path': 'p', " SPAN) ", 'tracks': [" TRACK("t", "cam", "lens.far", "'rails': ['r']") "]", LQ_PROBLEM_BAD_CHANNEL, "rail"},
    {"rail/overlap", RAIL("'path': 'p', " SPAN "}, {'id': 's', 'path': 'p', 'start': 8, 'end': 20") ", 'tracks': [" TRACK("t", "cam", "translation", "'rails': ['r', 's']") "]", LQ_PROBLEM_CONFLICT, "\"s\" starts at frame 8 (tick 8), but \"r\""},

    {"child/no-id", "'subsequences': [{'path': 'child.json', 'start': 0, 'duration': 9}]", LQ_PROBLEM_WRONG_TYPE, "id"},
    {"child/no-path", "'subsequences': [{'id': 'i', 'start': 0, 'duration': 9}]", LQ_PROBLEM_WRONG_TYPE, "path"},
    {"child/empty-path", "'subsequences': [{'id': 'i', 'path': '', 'start': 0, 'duration': 9}]", LQ_PROBLEM_UNREADABLE, "\"i\""},
    {"child/no-file", "'subsequences': [{'id': 'i', 'path': 'gone.json', 'start': 0, 'duration': 9}]", LQ_PROBLEM_UNREADABLE, "gone.json"},
    {"child/twice", CHILD("'duration': 9}, {'id': 'i', 'path': 'child.json', 'start': 9, 'duration': 9"), LQ_PROBLEM_REPEATED, "\"i\""},
    {"child/empty", CHILD("'duration': 0"), LQ_PROBLEM_BAD_VALUE, "duration"},
    {"child/still", CHILD("'duration': 9, 'speed': 0"), LQ_PROBLEM_BAD_VALUE, "speed"},
    {"child/backward", CHILD("'duration': 9, 'speed': -1"), LQ_PROBLEM_WRONG_TYPE, "speed"},
    {"child/too-fast", CHILD("'duration': 9, 'speed': '18446744073709551615'"), LQ_PROBLEM_LIMIT, "64 bits"},
    {"child/overrides-nothing", CHILD("'duration': 9, 'binding_overrides': {'villain': 'cart'}"), LQ_PROBLEM_BAD_REFERENCE, "villain"},
    {"child/overridden-by-nothing", CHILD("'duration': 9, 'binding_overrides': {'hero': 'villain'}"), LQ_PROBLEM_BAD_REFERENCE, "villain"},
    {"child/override-lacks-the-channel", CHILD("'duration': 9, 'binding_overrides': {'hero': 'cart'}"), LQ_PROBLEM_BAD_CHANNEL, "mood.glow"},
    {"parameter/no-name", PASSING("{'type': 'float', 'value': 1, 'track': 'shine'}"), LQ_PROBLEM_WRONG_TYPE, "name"},
    {"parameter/unknown", PASSING("{'name': 'gleam', 'type': 'float', 'value': 1, 'track': 'shine'}"), LQ_PROBLEM_BAD_REFERENCE, "gleam"},
    {"parameter/twice", PASSING(GLOW(", 'track': 'shine'") "," GLOW(", 'binding': 'hero'")), LQ_PROBLEM_REPEATED, "glow"},
    {"parameter/no-target", PASSING(GLOW("")), LQ_PROBLEM_BAD_REFERENCE, "no binding and no track"},
    {"parameter/unknown-target", PASSING(GLOW(", 'track': 'dim'")), LQ_PROBLEM_BAD_REFERENCE, "dim"},
    {"parameter/wrong-value", PASSING("{'name': 'glow', 'type': 'float', 'value': true, 'track': 'shine'}"), LQ_PROBLEM_WRONG_TYPE, "glow"},

    {"gameplay/no-id", BLENDS("{'gameplay_camera': 'cam', 'cinematic_camera': 'other', " WINDOWS "}"), LQ_PROBLEM_WRONG_TYPE, "id"},
    {"gameplay/no-camera", BLENDS("{'id': 'g', 'gameplay_camera': 'cam', " WINDOWS "}"), LQ_PROBLEM_WRONG_TYPE, "cinematic_camera"},
    {"gameplay/not-a-camera", BLENDS("{'id': 'g', 'gameplay_camera': 'hero', 'cinematic_camera': 'cam', " WINDOWS "}"), LQ_PROBLEM_BAD_REFERENCE, "hero"},
    {"gameplay/reversed", BLENDS(BLEND("g", "'blend_in': [4, 0], 'blend_out': [8, 12]")), LQ_PROBLEM_BAD_VALUE, "from frame 4 (tick 4) to frame 0"},
    {"gameplay/overlap", BLENDS(BLEND("g", WINDOWS) "," BLEND("h", "'blend_in': [11, 14], 'blend_out': [18, 22]")), LQ_PROBLEM_CONFLICT, "\"g\""},
    {"control/no-id", STATES("{" SPAN "}"), LQ_PROBLEM_WRONG_TYPE, "id"},
    {"control/twice", STATES("{'id': 's', " SPAN "}, {'id': 's', 'start': 9, 'end': 12}"), LQ_PROBLEM_REPEATED, "\"s\""},
    {"control/empty", STATES("{'id': 's', 'start': 3, 'end': 3}"), LQ_PROBLEM_BAD_VALUE, "\"s\""},
    {"control/overlap", STATES("{'id': 's', " SPAN "}, {'id': 'u', 'start': 8, 'end': 12}"), LQ_PROBLEM_CONFLICT, "\"u\" starts at frame 8 (tick 8), but \"s\""},
    {"control/gap", BLENDS(BLEND("g", WINDOWS ", 'maintain_control_state': true, 'control_states': [{'id': 's', " SPAN "}]")), LQ_PROBLEM_BAD_VALUE, "tick 9"},
    {"key/unknown-rail", KEYED("cam", "translation", "{'tick': 3, 'rail': 'gone'}"), LQ_PROBLEM_BAD_REFERENCE, "the rail \"gone\""},
    {"marker/twice", "'markers': [{'id': 'm', 'tick': 1}, {'id': 'm', 'tick': 2}]", LQ_PROBLEM_REPEATED, "\"m\""},
};
// clang-format on

/* One mistake is one problem, with no others that follow from it. */
static void test_refusal(gconstpointer data) {
    const Refusal *refusal = data;
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "child.json", child);
    fixture_put(&fixture, "main.json", refusal->members);
    g_assert_false(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, refusal->kind, refusal->words);
    g_autofree char *all = lq_problems_format(fixture.problems);
    if (lq_problems_count(fixture.problems) != 1)
        g_error("More than one problem:\n%s", all);
    const LqProblem *problem = lq_problems_get(fixture.problems, 0);
    if (!problem->file || !problem->repair)
        g_error("No file or no repair: %s", all);
}

static void test_every_problem_at_once(void) {
    g_auto(Fixture) fixture = {0};
    // clang-format off
    fixture_put(&fixture, "main.json",
            "'colour': 1, 'bindings': [" CAMERA("cam") "," OBJECT("ghost", 7) "], 'tracks': ["
            TRACK("a", "cam", "lens.near", "'keys': [" KEY("-1") ", {'tick': 9, 'value': 0}]") ","
            TRACK("b", "cam", "lens.far", "'keys': [" KEY("5") "]") ","
            TRACK("c", "cam", "lens.far", "'keys': [" KEY("6") "]") ","
            TRACK("d", "cam", "lens.f_stop", "'keys': [{'tick': 'soon', 'value': 1}]") "]");
    // clang-format on
    g_assert_false(fixture_load(&fixture));
    g_assert_cmpuint(lq_problems_count(fixture.problems), ==, 6);
    for (guint i = 0; i < 6; i++) {
        const LqProblem *problem = lq_problems_get(fixture.problems, i);
        if (problem->kind == LQ_PROBLEM_MISSING_TARGET)
            g_assert_cmpint(problem->offers, ==, LQ_REPAIR_REBIND);
        if (problem->kind == LQ_PROBLEM_CONFLICT) {
            g_assert_cmpstr(problem->ids->pdata[0], ==, "b");
            g_assert_cmpstr(problem->ids->pdata[1], ==, "c");
        }
    }
}

static void test_preview_keeps_valid_parts(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(
        &fixture, "main.json",
        "'bindings': [" CAMERA_WITH("cam", "'translation': [1, 0, 0]") "," OBJECT("ghost", 7) "]");
    g_assert_false(fixture_load(&fixture));
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(fixture.project.scene->world,
                                                     fixture.project.sequence, fixture.problems);
    fixture.frame = lq_frame_new(plan);
    lq_assert_vec3(fixture_get_view(&fixture, 0).translation, X_AXIS, 0);
}

static void test_muted_track_only_warns(void) {
    g_auto(Fixture) fixture = {0};
    fixture_put(&fixture, "main.json",
                CAST "'tracks': [" TRACK("t", "cam", "lens.near",
                                         "'muted': true, 'keys': [" KEY("-1") "]") "]");
    g_assert_true(fixture_load(&fixture));
    lq_assert_problem(fixture.problems, LQ_PROBLEM_BAD_VALUE, "lens.near");
}

void add_refusal_tests(void) {
    for (guint i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autofree char *path = g_strconcat("/refusals/", refusals[i].name, NULL);
        g_test_add_data_func(path, &refusals[i], test_refusal);
    }
    g_test_add_func("/refusals/all-at-once", test_every_problem_at_once);
    g_test_add_func("/refusals/preview", test_preview_keeps_valid_parts);
    g_test_add_func("/refusals/muted", test_muted_track_only_warns);
}
