#include "encoders.h"
#include "model.h"

static guint find_node(const LqScene *scene, const char *id) {
    LQ_EACH (node, scene->world->nodes)
        if (g_strcmp0(node->id, id) == 0)
            return node - scene->world->nodes.items;
    g_assert_not_reached();
}

static void test_parents_in_any_order(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = model_try_world(
        &model, "'objects': [{'id': 'c', 'parent': 'B', 'shape': 'box', 'translation': [0, 0, 2]},"
                "{'id': 'b', 'parent': 'a', 'rotation': [0, 0.7075, 0, 0.7075]},"
                "{'id': 'a', 'translation': [10, 0, 0]}]");
    lq_assert_no_problems(model.problems);
    LqBox box = lq_scene_get_bounds(scene, model.frame, find_node(scene, "b"));
    lq_assert_vec3(box.min, (LqVec3){11.5, -0.5, -0.5}, 1e-12);
    lq_assert_vec3(box.max, (LqVec3){12.5, 0.5, 0.5}, 1e-12);
    g_assert_cmpfloat(scene->file->objects.items[1].local.rotation.y, ==, 0.7075);
}

static void test_refusals(void) {
    static const struct {
        const char *members;
        LqProblemKind kind;
        const char *words;
    } cases[] = {
        {"'objects': [{'id': 'a'}, {'id': 'A'}]", LQ_PROBLEM_REPEATED, "two objects"},
        {"'objects': [{'id': 'a', 'parent': 'gone'}]", LQ_PROBLEM_BAD_REFERENCE, "gone"},
        {"'objects': [{'id': 'a', 'parent': 'a'}]", LQ_PROBLEM_CYCLE, "objects[\"a\"]"},
        {"'objects': [{'id': 'a', 'parent': 'b'}, {'id': 'b', 'parent': 'a'}]", LQ_PROBLEM_CYCLE,
         ""},
        {"'objects': [{'id': 'a/b'}]", LQ_PROBLEM_BAD_VALUE, "a/b"},
        {"'objects': [{'shape': 'box'}]", LQ_PROBLEM_WRONG_TYPE, "id"},
        {"'objects': [{'id': 'a', 'colour': 1}]", LQ_PROBLEM_UNKNOWN_MEMBER, "colour"},
        {"'objects': [{'id': 'a', 'rotation': [0, 0, 0, 1.002]}]", LQ_PROBLEM_BAD_VALUE,
         "rotation"},
        {"'objects': [{'id': 'a', 'scale': [1, 0, 1]}]", LQ_PROBLEM_BAD_VALUE, "scale"},
        {"'objects': [{'id': 'a', 'scale': [1, -1, 1]}]", LQ_PROBLEM_BAD_VALUE, "above 0"},
        {"'objects': [{'id': 'a', 'material': {'opacity': 2}}]", LQ_PROBLEM_BAD_VALUE, "opacity"},
        {"'objects': [{'id': 'a', 'light': {'type': 'spot', 'outer_cone': 45}}]",
         LQ_PROBLEM_BAD_VALUE, "radians"},
        {"'objects': [{'id': 'a', 'properties': {'lens.x': {'type': 'float', 'value': 0}}}]",
         LQ_PROBLEM_BAD_VALUE, "reserved"},
        {"'objects': [{'id': 'a', 'shape': 'box', 'model': 'm.glb'}]", LQ_PROBLEM_CONFLICT, "both"},
        {"'objects': [{'id': 'a', 'model': 'gone.glb'}]", LQ_PROBLEM_UNREADABLE, "gone.glb"},
        {"'objects': [{'id': 'a', 'model': 'main.world.json'}]", LQ_PROBLEM_UNSUPPORTED, ".glb"},
        {"'environment': {'ambient': [0, -1, 0]}", LQ_PROBLEM_BAD_VALUE, "ambient"},
        {"'environment': {'sky': true, 'panorama': 'a.hdr'}", LQ_PROBLEM_CONFLICT, "sky"},
        {"'environment': {'panorama': 'gone.hdr'}", LQ_PROBLEM_UNREADABLE, "gone.hdr"},
    };
    g_auto(Model) model = model_new();
    g_assert_null(
        model_try_world(&model, "'objects': [{'id': 'a', 'parent': 'a', 'model': 'm.glb'}]"));
    lq_assert_problem(model.problems, LQ_PROBLEM_CYCLE, "cycle");
    lq_assert_problem(model.problems, LQ_PROBLEM_UNREADABLE, "m.glb");
    model_write(&model, "m.glb", "'nodes': []");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_null(model_try_world(&model, cases[i].members));
        lq_assert_problem(model.problems, cases[i].kind, cases[i].words);
        g_assert_cmpuint(lq_problems_count(model.problems), ==, 1);
    }
}

/* The sum of signed tetrahedra is the volume only if every face is closed and faces outwards. */
static void test_solids(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = model_try_world(
        &model, "'objects': [{'id': 'a', 'shape': 'box'}, {'id': 'b', 'shape': 'sphere'},"
                "{'id': 'c', 'shape': 'cylinder'}, {'id': 'd', 'shape': 'plane'}]");
    const double volumes[] = {1, G_PI / 6, G_PI / 4, 0};
    for (guint i = 0; i < G_N_ELEMENTS(volumes); i++) {
        const LqPrimitive *solid = get_primitive(scene, i);
        double volume = 0;
        for (guint at = 0; at < solid->indices.count; at += 3) {
            const guint32 *corners = &solid->indices.items[at];
            LqVec3 a = get_vec3(solid->positions, corners[0], 3);
            LqVec3 face = lq_vec3_cross(lq_vec3_sub(get_vec3(solid->positions, corners[1], 3), a),
                                        lq_vec3_sub(get_vec3(solid->positions, corners[2], 3), a));
            volume += lq_vec3_dot(a, face) / 6;
            lq_assert_vec3(get_vec3(solid->normals, corners[0], 3), lq_vec3_normalize(face), 0.08);
        }
        g_assert_cmpfloat_with_epsilon(volume, volumes[i], 0.003);
        lq_assert_vec3(solid->bounds.max, (LqVec3){0.5, i == 3 ? 0 : 0.5, 0.5}, 0);
    }
    lq_assert_vec3(get_vec3(get_primitive(scene, 3)->normals, 0, 3), (LqVec3){0, 1, 0}, 0);
}

static void test_studio_light(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = model_try_world(&model, "'objects': [{'id': 'a'}]");
    g_assert_true(scene->has_studio_light);
    g_assert_nonnull(scene->world->nodes.items[find_node(scene, LQ_STUDIO_LIGHT_ID)].light);
    g_assert_false(model_try_world(&model, "'environment': {}")->has_studio_light);
    scene = model_try_world(&model, "'objects': [{'id': 'a', 'light': {'type': 'point'}}]");
    g_assert_false(scene->has_studio_light);
    g_assert_null(scene->environment.panorama);
}

static void test_save(void) {
    g_auto(Model) model = model_new();
    model_write(&model, "m.glb", "'nodes': [{}]");
    const LqScene *scene = model_try_world(
        &model, "'$schema': 's', 'extras': {'k': [1.0, 1e400]}, 'environment': {'name': 'Dusk'},"
                "'objects': [{'id': 'a', 'model': 'm.glb', 'translation': [0.1, 6400000.25, 0],"
                "'light': {'type': 'spot', 'extras': {'who': 'ü'}}, 'properties': "
                "{'a.b': {'type': 'bool', 'value': true, 'animatable': false}}}]");
    g_autofree char *path = lq_test_folder_write(&model.folder, "deeper/b.world.json", "old");
    g_assert_true(lq_world_file_save(scene->file, path, NULL));
    g_autoptr(LqScene) again = lq_scene_load(model.source, path, NULL, model.problems);
    lq_assert_no_problems(model.problems);
    const LqObject *object = again->file->objects.items;
    g_assert_cmpstr(object->model, ==, "../m.glb");
    g_assert_cmpstr(again->file->notes.schema, ==, "s");
    g_assert_cmpstr(again->file->notes.extras, ==, "{\"k\": [1.0, 1e400]}");
    g_assert_nonnull(strstr(object->light->notes.extras, "ü"));
    lq_assert_vec3(object->local.translation, (LqVec3){0.1, 6400000.25, 0}, 0);

    g_autoptr(LqWorldFile) back = lq_world_file_relocate(again->file, model.path);
    g_autoptr(GBytes) before = lq_world_file_serialize(scene->file);
    g_autoptr(GBytes) after = lq_world_file_serialize(back);
    g_assert_true(g_bytes_equal(before, after));
}

static void test_backslash_in_a_model_name(void) {
    g_auto(Model) model = model_new();
    model_write(&model, "a\\b.glb", "'nodes': [{}]");
    g_autoptr(LqWorldFile) wrapper = lq_world_file_wrap(model.path);
    g_autofree char *path = lq_test_folder_write(&model.folder, "deeper/b.world.json", "old");
    g_assert_true(lq_world_file_save(wrapper, path, NULL));
    g_autoptr(LqScene) scene = lq_scene_load(model.source, path, NULL, model.problems);
    lq_assert_no_problems(model.problems);
    g_assert_cmpstr(scene->file->objects.items->model, ==, ".//../a\\b.glb");
}

static GBytes *refuse_to_read(gpointer data, const char *path, gsize limit, GError **error) {
    lq_fail(error, LQ_ERROR_FAILED, "read again");
    return NULL;
}

static void test_edit_shares_models(void) {
    g_auto(Model) model = model_new();
    model_add_triangle(&model);
    const LqScene *bare =
        model_load(&model, "'nodes': [{'name': 'Door', 'mesh': 0}], "
                           "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]");
    g_autoptr(LqWorldFile) wrapper = lq_world_file_wrap(model.path);
    LqObject copy = wrapper->objects.items[0];
    copy.id = "copy";
    copy.parent = wrapper->objects.items[0].id;
    g_autoptr(LqWorldFile) two = lq_world_file_with(wrapper, &copy);
    g_autoptr(LqSource) nothing = lq_source_new(refuse_to_read, NULL, NULL);
    g_autoptr(LqScene) edited = lq_scene_new_from_file(two, bare, nothing, NULL, model.problems);
    lq_assert_no_problems(model.problems);
    g_assert_cmpuint(edited->drawables.count, ==, 2);
    g_assert_cmpuint(edited->meshes.count, ==, 1);
    g_assert_true(get_primitive(edited, 1)->positions == get_primitive(bare, 0)->positions);
    g_assert_true(edited->environment.panorama == bare->environment.panorama);

    LqBinding door = {"door", LQ_BINDING_NODE, .node_path = {(const char *[]){"Door"}, 1}};
    g_autoptr(LqSequence) bound = lq_sequence_with(model.project.sequence, LQ_PART_BINDING, &door);
    g_autoptr(LqSequence) adopted = lq_world_file_adopt_bindings(wrapper, bound);
    g_autoptr(LqPlan) plan =
        lq_plan_prepare(edited->world, adopted, &lq_default_limits, model.problems);
    lq_assert_no_problems(model.problems);
    g_assert_cmpuint(lq_plan_find_binding(plan, "door")->node, ==, edited->drawables.items[0].node);

    g_autoptr(LqWorldFile) none = lq_world_file_without(two, copy.parent);
    g_assert_cmpuint(none->objects.count, ==, 0);
}

static void test_radiance_panorama(void) {
    g_auto(Model) model = model_new();
    /* A row of runs, then a plain row. 128 with the exponent 131 is 4. */
    static const char file[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n"
                               "\2\2\0\10\x88\x80\x88\x40\x87\0\1\x20\x88\x83"
                               "\x80\x80\x80\x81............................";
    const char *world = "'environment': {'panorama': 'room.hdr'}";
    model_add_file(&model, "room.hdr", file, sizeof file - 1);
    const LqPanorama *panorama = model_try_world(&model, world)->environment.panorama;
    g_assert_cmpuint(panorama->width, ==, 8);
    lq_assert_vec3(get_vec3(panorama->rgb, 0, 3), (LqVec3){4, 2, 0}, 0);
    lq_assert_vec3(get_vec3(panorama->rgb, 7, 3), (LqVec3){4, 2, 1}, 0);
    lq_assert_vec3(get_vec3(panorama->rgb, 8, 3), (LqVec3){1, 1, 1}, 0);
    for (gsize size = 0; size < sizeof file - 1; size++) {
        model_add_file(&model, "room.hdr", file, size);
        g_assert_null(model_try_world(&model, world));
        lq_assert_problem(model.problems, LQ_PROBLEM_SYNTAX, "room.hdr");
    }
    static const char huge[] = "#?RADIANCE\n\n-Y 900000 +X 900000\n";
    model_add_file(&model, "room.hdr", huge, sizeof huge);
    g_assert_null(model_try_world(&model, world));
    lq_assert_problem(model.problems, LQ_PROBLEM_SYNTAX, "limit");
}

static void test_exr_panorama(void) {
    g_auto(Model) model = model_new();
    g_autofree char *path = g_build_filename(model.folder.path, "room.exr", NULL);
    write_exr(path, 64, 32, (const float[]){4, 0.5F, 2});
    const char *world = "'environment': {'panorama': 'room.exr'}";
    const LqPanorama *panorama = model_try_world(&model, world)->environment.panorama;
    g_assert_cmpuint(panorama->height, ==, 32);
    lq_assert_vec3(get_vec3(panorama->rgb, 64 * 32 - 1, 3), (LqVec3){4, 0.5, 2}, 0.05);
    g_assert_no_errno(truncate(path, 400));
    g_assert_null(model_try_world(&model, world));
    lq_assert_problem(model.problems, LQ_PROBLEM_SYNTAX, "room.exr");
}

/* The sun is on +X, which is three quarters of the way across. */
static void test_sky_follows_sun(void) {
    g_auto(Model) model = model_new();
    const LqPanorama *sky =
        model_try_world(&model, "'environment': {'sky': true}, 'objects': [{'id': 'a', 'rotation': "
                                "[0, 0.7071, 0, 0.7071], 'light': {'type': 'directional'}}]")
            ->environment.panorama;
    gsize row = (gsize)(sky->height / 2 - 2) * sky->width;
    g_assert_cmpfloat(get_vec3(sky->rgb, row + sky->width * 3 / 4, 3).x, >,
                      1.5 * get_vec3(sky->rgb, row + sky->width / 4, 3).x);
}

static void test_first_view(void) {
    g_auto(Model) model = model_new();
    for (int power = -3; power <= 5; power += 4) {
        g_autofree char *members =
            g_strdup_printf("'objects': [{'id': 'a', 'shape': 'box', 'translation': [64e5, 0, 0], "
                            "'scale': [3e%d, 1e%d, 1e%d]}]",
                            power, power, power);
        LqBox box = LQ_BOX_EMPTY;
        const LqScene *scene = model_try_world(&model, members);
        g_assert_true(lq_frame_sample(model.frame, lq_time_from_tick(0)));
        const LqView *view = &lq_frame_get_shot(model.frame)->view;
        LqCamera image = lq_camera_make(view, 100, 100);
        for (guint i = 0; i < get_primitive(scene, 0)->vertex_count; i++) {
            LqVec3 corner =
                lq_mat4_transform_point(&lq_frame_get_nodes(model.frame)->world,
                                        get_vec3(get_primitive(scene, 0)->positions, i, 3));
            box = lq_box_include(box, lq_camera_project(&image, corner));
        }
        g_assert_true(box.min.x > 0 && box.min.y > 0 && box.min.z > view->lens.near);
        g_assert_true(box.max.x < 100 && box.max.y < 100 && box.max.z < view->lens.far);
        g_assert_cmpfloat(box.max.x - box.min.x, >, 70);
    }
}

/* 3217 lux is 1024 pi; so is 321700 candela at 10 m. */
static void test_first_exposure(void) {
    static const struct {
        const char *light;
        double stops;
    } cases[] = {{"'directional', 'intensity': 3217", -10},
                 {"'point', 'intensity': 321700", -10},
                 {"'directional', 'intensity': 2", 0},
                 {"'directional', 'intensity': 0", 0}};
    g_auto(Model) model = model_new();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members =
            g_strdup_printf("'objects': [{'id': 'a', 'shape': 'plane'}, {'id': 'b', 'translation': "
                            "[0, 10, 0], 'light': {'type': %s}}]",
                            cases[i].light);
        g_assert_nonnull(model_try_world(&model, members));
        g_assert_cmpfloat(model.project.sequence->exposure, ==, cases[i].stops);
    }
}

static gboolean load_project(Model *model, const char *world, const char *members) {
    g_autofree char *text = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': 's', 'world': %s, 'ticks_per_second': 24,"
        "'rate': 24, 'range': [0, 9], 'bindings': [{'id': 'c', 'kind': 'camera'},"
        "{'id': 'o', 'kind': 'object', 'object': 'a'}] %s}",
        world, members);
    g_autofree char *path = lq_test_folder_write(&model->folder, "main.luseq.json", text);
    lq_project_clear(&model->project);
    lq_problems_free(model->problems);
    model->problems = lq_problems_new();
    return lq_project_load(&model->project, model->source, path, NULL, NULL, model->problems);
}

static void test_project(void) {
    g_auto(Model) model = model_new();
    model_try_world(&model, "'objects': [{'id': 'a'}]");
    g_assert_true(load_project(&model, "{'path': 'main.world.json', 'id': 'w'}", ""));
    g_assert_false(load_project(&model, "{'path': 'main.world.json', 'id': 'other'}", ""));
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_REFERENCE, "other");
    g_assert_true(model.project.sequence && model.project.scene);

    g_assert_false(load_project(&model, "{'path': 'gone.glb'}",
                                ", 'cutz': [], 'tracks': [{'id': 't', 'binding': 'c', 'channel': "
                                "'lens.near', 'keys': [{'tick': 0, 'value': -1}]}]"));
    lq_assert_problem(model.problems, LQ_PROBLEM_UNKNOWN_MEMBER, "cutz");
    lq_assert_problem(model.problems, LQ_PROBLEM_UNREADABLE, "gone.glb");
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_VALUE, "lens.near");
    g_assert_cmpuint(lq_problems_count(model.problems), ==, 3);
    g_assert_null(model.project.sequence);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/world/parents-in-any-order", test_parents_in_any_order);
    g_test_add_func("/world/refusals", test_refusals);
    g_test_add_func("/world/solids", test_solids);
    g_test_add_func("/world/studio-light", test_studio_light);
    g_test_add_func("/world/save", test_save);
    g_test_add_func("/world/edit-shares-models", test_edit_shares_models);
    g_test_add_func("/world/radiance-panorama", test_radiance_panorama);
    g_test_add_func("/world/exr-panorama", test_exr_panorama);
    g_test_add_func("/world/sky-follows-sun", test_sky_follows_sun);
    g_test_add_func("/project/first-view", test_first_view);
    g_test_add_func("/project/first-exposure", test_first_exposure);
    g_test_add_func("/project/load", test_project);
    g_test_add_func("/world/backslash-in-a-model-name", test_backslash_in_a_model_name);
    return g_test_run();
}
