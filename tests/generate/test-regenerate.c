/* What generating does to the rest of a sequence, and to earlier moves. */
#include "call.h"
#include "edit/commands.h"
#include "edit/references.h"
#include "edit/timebase.h"
#include "generator-fixture.h"
#include "model/sequence-file.h"

#define WALK                                                                                       \
    "'tracks': [{'id': 'walk', 'binding': 'hero', 'channel': 'translation', 'keys': ["             \
    "{'tick': 0, 'value': [0, 0, 10]}, {'tick': 30, 'value': [7, 7, 7]}, {'tick': 96, 'value': "   \
    "[0, 0, 2]}]}]"

static LqProject stage(const char *members) {
    return lq_test_load_inline(BOX(1, "Crate", "0, 0, 0", "1, 1, 1"), "", members);
}

static void test_keys_are_kept(void) {
    g_auto(LqProject) project = stage(WALK);
    move(&project, "orbit | start=24 | end=48 | radius=3");
    const LqTrack *kept = lq_sequence_find(project.sequence, LQ_PART_TRACK, "walk-original");
    g_assert_true(kept->muted);
    g_assert_cmpuint(kept->keys.count, ==, 1);
    lq_assert_vec3(view_at(project.plan, "hero", 0).translation, (LqVec3){0, 0, 10}, 1e-15);
    lq_assert_vec3(view_at(project.plan, "hero", 96).translation, (LqVec3){0, 0, 2}, 1e-15);

    move(&project, "again=orbit | start=60 | end=90");
    lq_assert_vec3(view_at(project.plan, "hero", 30).translation, (LqVec3){7, 7, 7}, 1e-15);
    g_assert_null(lq_sequence_find(project.sequence, LQ_PART_TRACK, "walk-original"));
}

static void test_again_is_the_same(void) {
    static const char *const lines[] = {
        "orbit", "dolly-zoom",
        "shake", "sweep | turn=200",
        "views", "travel | point=0,0,9 | point=3,0,5 | point=0,0,2 | speed=5"};
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_auto(LqProject) project = stage(WALK);
        g_autoptr(LqGenerated) first = make_move(&project, lines[i]);
        g_autofree char *again = g_strconcat("again=", first->provenance->id, NULL);
        move(&project, again);
        move(&project, lines[i]);
        g_assert_cmpuint(project.sequence->provenance.count, ==, 1);
        g_assert_cmpuint(project.sequence->tracks.count, ==, first->sequence->tracks.count);
        g_assert_cmpuint(project.sequence->rails.count, ==, first->sequence->rails.count);
        for (int frame = 0; frame < 96; frame += 5)
            lq_assert_vec3(view_at(project.plan, "hero", frame).translation,
                           view_at(first->plan, "hero", frame).translation, 1e-15);
    }
}

static void test_edits_are_noticed(void) {
    g_auto(LqProject) project = stage("");
    g_autoptr(LqProblems) problems = lq_problems_new();
    move(&project, "travel | point=0,0,9 | point=3,0,5 | end=48");
    adopt(&project, lq_edit_multiply_timebase(project.sequence, 7, problems));
    adopt(&project,
          lq_edit_rename(project.sequence, LQ_PART_RAIL, "travel-rail", "dolly", problems));
    adopt(&project, lq_edit_set_key(project.sequence, "hero", "translation",
                                    lq_time_from_tick((LqTick)90 * 7),
                                    lq_value_from_vec3((LqVec3){1, 2, 3}), problems));
    move(&project, "again=travel");
    lq_assert_vec3(view_at(project.plan, "hero", 90).translation, (LqVec3){1, 2, 3}, 1e-15);

    LqPath path = *project.sequence->paths.items[0];
    path.closed = TRUE;
    path.points.items = (LqVec3[]){{0, 0, 9}, {3, 0, 5}, {-3, 0, 5}};
    path.points.count = 3;
    adopt(&project, lq_sequence_with(project.sequence, LQ_PART_PATH, &path));
    g_autoptr(LqGenerated) covering = try_move(&project, "orbit", problems);
    g_assert_cmpuint(covering->edited->len, ==, 1);
    g_assert_cmpstr(covering->edited->pdata[0], ==, "travel-path");
}

static void test_layers(void) {
    g_auto(LqProject) project = stage("");
    move(&project, "orbit | radius=5");
    move(&project, "shake");
    move(&project, "again=shake | amount=0 | angle=3");
    g_assert_cmpfloat_with_epsilon(lq_vec3_length(view_at(project.plan, "hero", 33).translation), 5,
                                   1e-9);
    g_autoptr(LqGenerated) wider = make_move(&project, "again=orbit | radius=6");
    g_autofree char *description = lq_generated_describe(wider);
    g_assert_nonnull(strstr(description, "“shake” was made on top of “orbit”"));
    g_assert_null(strstr(description, "Removes the track"));
    g_assert_nonnull(strstr(description, "Removes the muted track"));
    g_assert_cmpuint(wider->edited->len, ==, 0);
    g_assert_cmpuint(project.sequence->tracks.count, ==, 2);
}

static void test_summary_names_parts(void) {
    g_auto(LqProject) project = stage("");
    move(&project, "travel | point=0,0,8 | point=4,0,0");
    g_autoptr(LqGenerated) orbit = make_move(&project, "orbit");
    g_autofree char *by_id = lq_generated_describe(orbit);
    g_autofree char *by_label = lq_generated_describe_by_label(orbit);
    g_assert_nonnull(strstr(by_id, "Replaces the track “hero-translation”"));
    g_assert_nonnull(strstr(by_id, "Removes the rail “travel-rail”"));
    g_assert_nonnull(strstr(by_label, "Replaces the track “hero › Position”"));
    g_assert_null(strstr(by_label, "hero-"));
}

static void test_one_after_another(void) {
    g_auto(LqProject) project = stage("");
    move(&project, "travel | point=0,0,8 | point=4,0,0 | end=48");
    move(&project, "orbit | start=48 | turns=0.5");
    lq_assert_vec3(view_at(project.plan, "hero", 24).translation, (LqVec3){2, 0, 4}, 1e-8);
    lq_assert_vec3(view_at(project.plan, "hero", 96).translation, (LqVec3){-4, 0, 0}, 1e-6);
    move(&project, "again=travel | easing=ease-in");
    lq_assert_vec3(view_at(project.plan, "hero", 96).translation, (LqVec3){-4, 0, 0}, 1e-6);
    assert_refused(&project, "orbit | start=20 | end=40", NULL, "only partly");
}

static void test_locked_track(void) {
    g_auto(LqProject) project = stage(WALK);
    g_autoptr(LqProblems) problems = lq_problems_new();
    adopt(&project, lq_edit_set_locked(project.sequence, "walk", TRUE, problems));
    assert_refused(&project, "orbit", "walk", "locked");
}

static void test_from_a_shell(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_auto(LqProject) project =
        lq_test_load_inline_in(&folder, BOX(1, "Crate", "0, 0, 0", "1, 1, 1"), "", "");
    lq_assert_call(&folder, 0, "Wrote", "new a.world.json -o s.json");
    lq_assert_call(&folder, 0, "Adds the track",
                   "generate s.json orbit --camera camera --center -1,0,0 --radius 5 --azimuth 0 "
                   "--elevation 0");
    lq_assert_call(&folder, 0, "", "bind s.json close --at 48");
    lq_assert_call(&folder, 0, "",
                   "key s.json close translation --at 2s --value 0,0,4 --interpolation ease-in");
    lq_assert_call(&folder, 0, "", "key s.json close translation --at 96 --value -8,0,4");
    lq_assert_call(&folder, 0, "", "bind s.json box --to Crate");
    lq_assert_call(&folder, 0, "", "key s.json box visible --value false");
    lq_assert_call(&folder, 0, "", "key s.json close lens.fov_y --value 0.5");
    lq_assert_call(&folder, 0, "", "key s.json close lens.focal_length --value 50");
    lq_assert_call(&folder, 0, "", "cut s.json camera --at 80 --blend 8");
    g_auto(LqCall) middle = lq_call(&folder, "eval s.json --frames 72:73"),
                   late = lq_call(&folder, "eval s.json --frames 82:83");
    lq_assert_json(middle.out, "$.camera.translation", "[-2,0,4]");
    lq_assert_json(middle.out, "$.bindings.box.visible", "false");
    lq_assert_json(late.out, "$.blend.alpha", "0.25");
    lq_assert_call(&folder, 0, "run-0001", "render s.json --out r --size 8x8");
    g_autofree char *manifest = lq_test_folder_read(&folder, "r/run-0001/run.json");
    lq_assert_json(manifest, "$.provenance[0].parameters.radius", "'5'");
    g_assert_true(lq_test_folder_has(&folder, "r/run-0001/frames/000095.png"));
}

/* The first camera is a node of the model, which only the World shows to be a camera. */
static void test_camera_beside_a_models(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_autofree char *model = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], "
        "'nodes': [{'name': 'Crane', 'camera': 0}], "
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.7, 'znear': 0.1}}]}");
    g_autofree char *sequence = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': '00000000-0000-4000-8000-000000000001', "
        "'world': {'path': 'm.gltf'}, 'units': {'length': 'metre', 'angle': 'radian'}, "
        "'ticks_per_second': 24, 'rate': '24/1', 'range': [0, 96]}");
    g_free(lq_test_folder_write(&folder, "m.gltf", model));
    static const char *const cases[][2] = {{"--at 48", "'close'"}, {"", "'crane'"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_free(lq_test_folder_write(&folder, "s.json", sequence));
        lq_assert_call(&folder, 0, "", "bind s.json crane --to Crane");
        lq_assert_call(&folder, 0, "", "bind s.json close %s", cases[i][0]);
        g_auto(LqCall) before = lq_call(&folder, "eval s.json --frames 47:48"),
                       after = lq_call(&folder, "eval s.json --frames 48:49");
        lq_assert_json(before.out, "$.camera.binding", "'crane'");
        lq_assert_json(after.out, "$.camera.binding", cases[i][1]);
    }
}

/* The blends are listed out of order, the second starts as the first ends, and it outlasts the
 * range. */
static void test_first_cut_among_gameplay_blends(void) {
    static const char *const edits[][2] = {
        {"bind a.luseq.json new", "cut a.luseq.json new --at 30"},
        {"bind a.luseq.json new --at 30", "check a.luseq.json"}};
    static const struct {
        int frame;
        const char *camera;
    } shown[] = {{9, "'player'"}, {10, "'hero'"},  {29, "'hero'"}, {30, "'new'"},
                 {49, "'new'"},   {50, "'crane'"}, {95, "'crane'"}};
    for (guint i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_auto(LqTestFolder) folder = lq_test_folder_new();
        g_auto(LqProject) project = lq_test_load_inline_in(
            &folder, "", "{'id': 'player', 'kind': 'camera'}, {'id': 'crane', 'kind': 'camera'}",
            "'gameplay_blends': [{'id': 'b', 'gameplay_camera': 'player', "
            "'cinematic_camera': 'crane', 'blend_in': [50, 55], 'blend_out': [90, 120]}, "
            "{'id': 'a', 'gameplay_camera': 'player', "
            "'cinematic_camera': 'hero', 'blend_in': [10, 15], 'blend_out': [45, 50]}]");
        lq_assert_call(&folder, 0, "", "%s", edits[i][0]);
        lq_assert_call(&folder, 0, "", "%s", edits[i][1]);
        for (guint k = 0; k < G_N_ELEMENTS(shown); k++) {
            g_auto(LqCall) call = lq_call(&folder, "eval a.luseq.json --frames %d:%d",
                                          shown[k].frame, shown[k].frame + 1);
            lq_assert_json(call.out, "$.camera.binding", shown[k].camera);
        }
    }
}

static void test_refusals_change_nothing(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_auto(LqProject) project =
        lq_test_load_inline_in(&folder, BOX(1, "Crate", "0, 0, 0", "1, 1, 1"), "", "");
    lq_assert_call(&folder, 0, "", "generate a.luseq.json orbit");
    lq_assert_call(&folder, 0, "", "key a.luseq.json hero translation --at 5 --value 1,1,1");
    g_autofree char *before = lq_test_folder_read(&folder, "a.luseq.json");
    lq_assert_call(&folder, 2, "--radius", "generate a.luseq.json orbit --radius -1");
    lq_assert_call(&folder, 2, "--radius", "generate a.luseq.json orbit --radius 1 --radius 2");
    lq_assert_call(&folder, 2, "--replace", "generate a.luseq.json orbit --radius 3");
    lq_assert_call(&folder, 2, "dolly-zoom", "generate a.luseq.json vertigo");
    lq_assert_call(&folder, 2, "made by orbit", "generate a.luseq.json spiral --again orbit");
    lq_assert_call(&folder, 0, "Replaces",
                   "generate a.luseq.json orbit --radius 3 --replace --dry-run");
    lq_assert_call(&folder, 2, "lens.fov_y", "key a.luseq.json hero lens.fov_y --at 5 --value 45");
    lq_assert_call(&folder, 2, "Barrel", "bind a.luseq.json b --to Barrel");
    lq_assert_call(&folder, 2, "range", "bind a.luseq.json late --at 900");
    lq_assert_call(&folder, 2, "nobody", "cut a.luseq.json nobody --at 3");
    g_autofree char *after = lq_test_folder_read(&folder, "a.luseq.json");
    g_assert_cmpstr(after, ==, before);
    lq_assert_call(&folder, 0, "Replaces", "generate a.luseq.json orbit --radius 3 --replace");
}

void add_revision_tests(void) {
    g_test_add_func("/revisions/keys-are-kept", test_keys_are_kept);
    g_test_add_func("/revisions/again-is-the-same", test_again_is_the_same);
    g_test_add_func("/revisions/edits-are-noticed", test_edits_are_noticed);
    g_test_add_func("/revisions/layers", test_layers);
    g_test_add_func("/revisions/summary-names-parts", test_summary_names_parts);
    g_test_add_func("/revisions/one-after-another", test_one_after_another);
    g_test_add_func("/revisions/locked-track", test_locked_track);
    g_test_add_func("/revisions/from-a-shell", test_from_a_shell);
    g_test_add_func("/revisions/camera-beside-a-models", test_camera_beside_a_models);
    g_test_add_func("/revisions/first-cut-among-gameplay-blends",
                    test_first_cut_among_gameplay_blends);
    g_test_add_func("/revisions/refusals-change-nothing", test_refusals_change_nothing);
}
