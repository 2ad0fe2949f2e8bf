#include "model.h"

#define FRAME ((LqTick)LQ_DEFAULT_TICKS_PER_SECOND / 24)
#define CAMERAS                                                                                    \
    "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 0.1, 'zfar': "      \
    "100}},"                                                                                       \
    "{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.1}}]"
#define POINTER(pointer)                                                                           \
    "'path': 'pointer', 'extensions': {'KHR_animation_pointer': {'pointer': '" pointer "'}}"

/* One channel, whose times and values are the last two accessors. */
static void write_animation(Model *model, const char *members, const char *target,
                            const char *interpolation) {
    g_autofree char *all = g_strdup_printf(
        "%s, 'animations': [{'name': 'Move', 'channels': [{'sampler': 0, 'target': {%s}}], "
        "'samplers': [{'input': %u, 'output': %u, 'interpolation': '%s'}]}]",
        members, target, model->accessors->len - 2, model->accessors->len - 1, interpolation);
    model_write(model, "moves.gltf", all);
}

static gboolean start(Model *model, LqImportOptions import) {
    g_clear_pointer(&model->frame, lq_frame_free);
    lq_project_clear(&model->project);
    if (!lq_project_start_with(&model->project, model->source, model->path,
                               &(LqNewProjectOptions){.import = import}, NULL, model->problems))
        return FALSE;
    model->frame = lq_frame_new(model->project.plan);
    return TRUE;
}

static void animate(Model *model, const char *members, const char *target,
                    const char *interpolation) {
    write_animation(model, members, target, interpolation);
    if (!start(model, (LqImportOptions){"0"}))
        lq_assert_no_problems(model->problems);
}

static void animate_node(Model *model, const char *path, const char *interpolation) {
    g_autofree char *target = g_strdup_printf("'node': 0, 'path': '%s'", path);
    animate(model, "'nodes': [{'name': 'n'}]", target, interpolation);
}

static void seek(Model *model, guint64 frame) {
    LqClock clock = lq_sequence_get_clock(model->project.sequence);
    g_assert_true(lq_frame_sample_number(model->frame, &clock, frame));
}

static LqValue sample(Model *model, const char *channel, guint64 frame) {
    LqValue value = {0};
    seek(model, frame);
    g_assert_true(lq_frame_get_value(model->frame, lq_plan_find_binding(model->project.plan, "n"),
                                     channel, &value));
    return value;
}

/* Tangents are slopes a second, not Bezier handles: 1/8 * 2 * 3 + 1/2 = 1.25. */
static void test_cubic(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 1, 0, 2);
    FLOATS(&model, 3, 9, 9, 9, 0, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 0, 9, 9, 9);
    animate_node(&model, "translation", "CUBICSPLINE");
    lq_assert_no_problems(model.problems);
    lq_assert_vec3(sample(&model, "translation", 24).vec3, (LqVec3){1.25, 0, 0}, 1e-12);
}

/* glTF runs the spline through the four parts as they are, even the long way round. */
static void test_cubic_rotation(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 4, 0, 0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0.8F, 0, -0.6F, 0, 0, 0,
           0);
    animate_node(&model, "rotation", "CUBICSPLINE");
    lq_assert_rotation(sample(&model, "rotation", 12).quat,
                       lq_quat_normalize((LqQuat){0.25, 0.4, 0, 0.2}), 1e-6);
}

static void test_late_start(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 1, 5 / 24.0F, 25 / 24.0F);
    FLOATS(&model, 3, 1, 0, 0, 21, 0, 0);
    animate_node(&model, "translation", "LINEAR");
    g_assert_cmpuint(model.project.sequence->range.end, ==, 25 * FRAME);
    g_assert_cmpfloat(sample(&model, "translation", 0).vec3.x, ==, 1);
    g_assert_cmpfloat(sample(&model, "translation", 5).vec3.x, ==, 1);
    g_assert_cmpfloat_with_epsilon(sample(&model, "translation", 6).vec3.x, 2, 1e-12);
    g_assert_true(start(&model, (LqImportOptions){"Move", .trim = TRUE}));
    g_assert_cmpuint(model.project.sequence->range.end, ==, 20 * FRAME);
    g_assert_cmpfloat_with_epsilon(sample(&model, "translation", 1).vec3.x, 2, 1e-12);
    g_assert_false(start(&model, (LqImportOptions){"1"}));
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_REFERENCE, "0 \"Move\"");
}

/* As binary32, 1/24 is just after frame 1, so a step there would come a frame late. */
static void test_times_land_on_frames(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 1, 1 / 24.0F, 0.083333F, 7007 / 30000.0F, 0.3337F, 31 / 30.0F, 86399 / 24.0F);
    FLOATS(&model, 3, [17] = 0);
    animate_node(&model, "translation", "STEP");
    const LqKey *keys = model.project.sequence->tracks.items[0]->keys.items;
    g_assert_cmpuint(keys[0].tick, ==, FRAME);
    g_assert_cmpuint(keys[1].tick, ==, 2 * FRAME);
    g_assert_cmpuint(keys[2].tick, ==, 7007ULL * (LQ_DEFAULT_TICKS_PER_SECOND / 30000));
    g_assert_cmpfloat_with_epsilon((double)keys[3].tick / LQ_DEFAULT_TICKS_PER_SECOND, 0.3337,
                                   1e-7);
    g_assert_cmpuint(keys[4].tick, ==, 31ULL * (LQ_DEFAULT_TICKS_PER_SECOND / 30));
    g_assert_cmpuint(keys[5].tick, ==, 86399 * FRAME);
    g_assert_cmpint(keys[0].interpolation, ==, LQ_INTERPOLATION_STEP);
}

static void test_conversions(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 1, 0, 0, 1, 1, 1, 2);
    FLOATS(&model, 3, 1, 1, 1, 1, 1, 1, 25, 1, 1, 7, 7, 7, 0, 0, 0, 0, 0, 0);
    animate_node(&model, "scale", "LINEAR");
    lq_assert_no_problems(model.problems);
    lq_assert_vec3(sample(&model, "scale", 23).vec3, (LqVec3){24, 1, 1}, 1e-6);
    lq_assert_vec3(sample(&model, "scale", 24).vec3, (LqVec3){0}, 1e-5);
}

/* The line is 1 - 2 t, and the cubic 1 - 40 t (1 - t)^2. */
static void test_scale_through_zero(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 3, 1, 1, 1, -1, 1, 3);
    animate_node(&model, "scale", "LINEAR");
    lq_assert_no_problems(model.problems);
    for (guint64 frame = 0; frame < 24; frame++) {
        double t = (double)frame / 24;
        lq_assert_vec3(sample(&model, "scale", frame).vec3, (LqVec3){1 - 2 * t, 1, 1 + 2 * t},
                       2e-6);
    }
    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 3, 0, 0, 0, 1, 1, 1, -40, 0, 4, 0, 0, 0, 1, 1, 1, 0, 0, 0);
    animate_node(&model, "scale", "CUBICSPLINE");
    lq_assert_no_problems(model.problems);
    g_assert_cmpuint(model.project.sequence->tracks.items[0]->keys.count, ==, 6);
    for (guint64 frame = 0; frame < 24; frame++) {
        double t = (double)frame / 24, bulge = t * (1 - t) * (1 - t);
        lq_assert_vec3(sample(&model, "scale", frame).vec3,
                       (LqVec3){1 - 40 * bulge, 1, 1 + 4 * bulge}, 1e-9);
    }
}

/* From 0.5 and back to it, with a slope of 6 at both ends. */
static void test_overshoot_is_clamped(void) {
    g_auto(Model) model = model_new();
    model_add_triangle(&model);
    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 1, 0, 0.5F, 6, 6, 0.5F, 0);
    animate(&model,
            "'nodes': [{'name': 'n', 'mesh': 0}], 'materials': [{}],"
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}]",
            POINTER("/materials/0/pbrMetallicRoughness/roughnessFactor"), "CUBICSPLINE");
    for (guint64 frame = 0; frame < 24; frame++) {
        double t = (double)frame / 24, free = 0.5 + 6 * t * (1 - t) * (1 - 2 * t);
        g_assert_cmpfloat_with_epsilon(sample(&model, "material.roughness", frame).number,
                                       CLAMP(free, 0, 1), 1e-9);
    }
}

/* Each curve is a (1 - t / T)^3, which only rounding could take below 0. */
static void test_ease_into_a_limit(void) {
    for (int seconds = 1; seconds <= 12; seconds++)
        for (int height = 1; height <= 4; height++) {
            g_auto(Model) model = model_new();
            FLOATS(&model, 1, 0, seconds);
            FLOATS(&model, 1, 0, height, -3.0F * height / seconds, 0, 0, 0);
            animate(&model,
                    "'nodes': [{'name': 'n', 'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
                    "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}",
                    POINTER("/extensions/KHR_lights_punctual/lights/0/intensity"), "CUBICSPLINE");
            g_assert_cmpfloat_with_epsilon(
                sample(&model, "light.intensity", (guint64)12 * seconds).number, height / 8.0,
                1e-6);
        }
}

/* Round numbers make curves that touch and graze their limits. */
static void test_clamped_curves(void) {
    static const float values[] = {0, 0, 0.5F, 1}, slopes[] = {0, 0, -6, -3, -1, 1, 3};
    g_autoptr(GRand) random = g_rand_new_with_seed(17);
    for (guint round = 0; round < 300; round++) {
        g_auto(Model) model = model_new();
        float keys[2][3][3];
        for (guint i = 0; i < 18; i++)
            keys[i / 9][i / 3 % 3][i % 3] = i / 3 % 3 == 1 ? values[g_rand_int_range(random, 0, 4)]
                                                           : slopes[g_rand_int_range(random, 0, 7)];
        gboolean is_scale = round % 2;
        model_add_triangle(&model);
        FLOATS(&model, 1, 0, 0.5F);
        model_add_floats(&model, 3, &keys[0][0][0], 18);
        animate(&model,
                "'nodes': [{'name': 'n', 'mesh': 0}], 'materials': [{}],"
                "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}]",
                is_scale ? "'node': 0, 'path': 'scale'" : POINTER("/materials/0/emissiveFactor"),
                "CUBICSPLINE");
        for (guint i = 0; i < 3 * 12; i++) {
            guint frame = i / 3, part = i % 3;
            double t = frame / 12.0,
                   free = lq_lerp(keys[0][1][part], keys[1][1][part], t * t * (3 - 2 * t)) +
                          0.5 * t * (1 - t) * ((1 - t) * keys[0][2][part] - t * keys[1][0][part]);
            g_assert_cmpfloat_with_epsilon(
                sample(&model, is_scale ? "scale" : "material.emissive", frame).parts[part],
                is_scale ? free : fmax(free, 0), 3e-6);
        }
    }
}

static void test_refusals(void) {
    g_auto(Model) model = model_new();
    const char *scale = "'node': 0, 'path': 'scale'";
    FLOATS(&model, 1, 1, 0);
    FLOATS(&model, 3, [5] = 1);
    write_animation(&model, "'nodes': [{}]", scale, "LINEAR");
    g_assert_false(start(&model, (LqImportOptions){"0"}));
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_VALUE, "forwards");
    g_assert_nonnull(model_try(&model));

    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 3, 1, 1, 1, -1, 1, 1);
    const struct {
        const char *target, *interpolation;
        LqProblemKind kind;
        const char *words;
    } cases[] = {
        {scale, "CUBICSPLINE", LQ_PROBLEM_SYNTAX, "2 values for 2 times"},
        {"'node': 0, 'path': 'rotation'", "STEP", LQ_PROBLEM_SYNTAX, "4 are needed"},
        {"'node': 1, 'path': 'scale'", "STEP", LQ_PROBLEM_BAD_REFERENCE, "nodes[1]"},
        {POINTER("/nodes/0/extras/x"), "STEP", LQ_PROBLEM_UNSUPPORTED, "/nodes/0/extras/x"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_animation(&model, "'nodes': [{}]", cases[i].target, cases[i].interpolation);
        g_assert_false(start(&model, (LqImportOptions){"0"}));
        lq_assert_problem(model.problems, cases[i].kind, cases[i].words);
    }
}

static LqVec3 get_signs(guint bits) {
    return (LqVec3){bits & 1 ? -1 : 1, bits & 2 ? -1 : 1, bits & 4 ? -1 : 1};
}

/* Halfway, the scale is (2, 3, 4) times the keys' signs, and the turn is a quarter about Z. So a
 * child at (1, 1, 1) is at (-3 y, 2 x, 4 z), whatever the signs at rest. */
static void test_mirrored_scales(void) {
    for (guint pattern = 0; pattern < 8 * 8; pattern++) {
        g_auto(Model) model = model_new();
        LqVec3 rest = get_signs(pattern / 8), s = get_signs(pattern % 8);
        FLOATS(&model, 1, 0, 1);
        FLOATS(&model, 3, s.x, s.y, s.z, 3 * s.x, 5 * s.y, 7 * s.z);
        FLOATS(&model, 4, 0, 0, 0.5F, 0.8660254F, 0, 0, 0.8660254F, 0.5F);
        g_autofree char *members = g_strdup_printf(
            "'nodes': [{'scale': [%g, %g, %g], 'children': [1]}, {'translation': [1, 1, 1]}],"
            "'animations': [{'samplers': [{'input': 0, 'output': 1}, {'input': 0, 'output': 2}],"
            "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}},"
            "{'sampler': 1, 'target': {'node': 0, 'path': 'rotation'}}]}]",
            rest.x, rest.y, rest.z);
        model_write(&model, "mirror.gltf", members);
        start(&model, (LqImportOptions){"0"});
        lq_assert_no_problems(model.problems);
        seek(&model, 12);
        lq_assert_vec3(lq_mat4_get_column(&lq_frame_get_nodes(model.frame)[1].world, 3),
                       (LqVec3){-3 * s.y, 2 * s.x, 4 * s.z}, 1e-6);
    }
}

static void test_mirrored_scale_near_zero(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 3, 0, 1e-8F, -1e-4F, -2, -2, -3e-4F);
    animate_node(&model, "scale", "LINEAR");
    lq_assert_vec3(sample(&model, "scale", 0).vec3, (LqVec3){-1e-6, -1e-6, -1e-4}, 1e-10);

    /* A slope of 4 lifts the middle by 4 / 8; one of 40 takes it through 0. */
    for (int slope = 4; slope <= 40; slope *= 10) {
        FLOATS(&model, 1, 0, 1);
        FLOATS(&model, 3, 0, 0, 0, -1, 1, 1, slope, 0, 0, 0, 0, 0, -1, 1, 1, 0, 0, 0);
        animate_node(&model, "scale", "CUBICSPLINE");
        lq_assert_vec3(sample(&model, "scale", 12).vec3, (LqVec3){slope / 8.0 - 1, 1, 1}, 1e-9);
    }
}

static void test_weights_and_pointers(void) {
    g_auto(Model) model = model_new();
    const char *members =
        "'nodes': [{'name': 'n', 'mesh': 0, 'camera': 0, 'extensions': {'KHR_lights_punctual': "
        "{'light': 0}}}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0,"
        "'targets': [{'POSITION': 0}, {'POSITION': 0}]}]}], 'materials': [{'alphaMode': 'BLEND'}],"
        "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}," CAMERAS;
    model_add_triangle(&model);
    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 1, 0, 1, 0.5F, 3);
    animate(&model, members, "'node': 0, 'path': 'weights'", "LINEAR");
    g_assert_cmpfloat(sample(&model, "morph.0", 12).number, ==, 0.25);
    g_assert_cmpfloat(sample(&model, "morph.1", 12).number, ==, 2);
    animate(&model, members, POINTER("/meshes/0/weights"), "LINEAR");
    g_assert_cmpfloat(sample(&model, "morph.1", 12).number, ==, 2);

    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 1, 0.5F, 1.5F);
    animate(&model, members, POINTER("/cameras/0/perspective/yfov"), "LINEAR");
    seek(&model, 12);
    g_assert_cmpfloat(lq_frame_get_shot(model.frame)->view.lens.fov_y, ==, 1);
    animate(&model, members, POINTER("/extensions/KHR_lights_punctual/lights/0/intensity"),
            "LINEAR");
    g_assert_cmpfloat(sample(&model, "light.intensity", 6).number, ==, 0.75);

    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 4, 1, 0, 0, 1, 0, 0, 1, 0);
    animate(&model, members, POINTER("/materials/0/pbrMetallicRoughness/baseColorFactor"),
            "LINEAR");
    lq_assert_vec3(sample(&model, "material.base_color", 6).vec3, (LqVec3){0.75, 0, 0.25}, 0);
    g_assert_cmpfloat(sample(&model, "material.opacity", 6).number, ==, 0.75);
    lq_assert_no_problems(model.problems);
}

/* Only the second of the node's two materials changes. Another is in a variant that is not shown.
 */
static void test_one_of_several_materials(void) {
    g_auto(Model) model = model_new();
    model_add_triangle(&model);
    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 1, 0, 1);
    model_write(
        &model, "moves.gltf",
        "'nodes': [{'name': 'n', 'mesh': 0}], 'materials': [{}, {'name': 'Top_Coat'}, {}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0, 'extensions':"
        "{'KHR_materials_variants': {'mappings': [{'material': 2, 'variants': [0]}]}}},"
        "{'attributes': {'POSITION': 0}, 'material': 1}]}],"
        "'animations': [{'samplers': [{'input': 1, 'output': 2}], 'channels': ["
        "{'sampler': 0, 'target': {" POINTER(
            "/materials/1/pbrMetallicRoughness/roughnessFactor") "}},"
                                                                 "{'sampler': 0, 'target': "
                                                                 "{" POINTER(
                                                                     "/materials/2/"
                                                                     "pbrMetallicRoughness/"
                                                                     "roughnessFactor") "}}]}]");
    start(&model, (LqImportOptions){"0"});
    lq_assert_no_problems(model.problems);
    g_assert_cmpfloat(sample(&model, "materials.1.roughness", 6).number, ==, 0.25);
    const LqScene *scene = model.project.scene;
    g_assert_cmpstr(lq_property_get_label(scene->world->nodes.items[0].properties.items), ==,
                    "Roughness (Top_Coat)");
    const LqPrimitive *primitives = get_primitive(scene, 0);
    LqMaterial second = scene->materials.items[primitives[1].material];
    lq_material_pose(&second, &scene->materials.items[primitives[1].material],
                     lq_frame_get_nodes(model.frame)[second.node].properties);
    g_assert_cmpfloat(second.factors.roughness, ==, 0.25);
    g_assert_cmpuint(scene->materials.items[primitives[0].material].node, ==, LQ_NONE);
}

static void test_glossiness(void) {
    g_auto(Model) model = model_new();
    model_add_triangle(&model);
    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 1, 0, 1);
    animate(&model,
            ONE_PRIMITIVE(
                "'attributes': {'POSITION': 0}, 'material': 0") ", 'materials': [{'extensions': "
                                                                "{'KHR_materials_"
                                                                "pbrSpecularGlossiness': {}}}]",
            POINTER("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor"),
            "LINEAR");
    const LqScene *scene = model.project.scene;
    const LqMaterial *rest = &scene->materials.items[get_primitive(scene, 0)->material];
    LqMaterial posed = *rest;
    seek(&model, 6);
    lq_material_pose(&posed, rest, lq_frame_get_nodes(model.frame)[rest->node].properties);
    g_assert_cmpfloat(posed.factors.roughness, ==, 0.75);
}

/* A rig at (10, 0, 0) yaws a quarter turn in a second, with the camera 2 m behind it. */
static void write_rig(Model *model) {
    FLOATS(model, 1, 0, 1);
    FLOATS(model, 4, 0, 0, 0, 1, 0, M_SQRT1_2, 0, M_SQRT1_2);
    write_animation(model,
                    "'nodes': [{'camera': 1}, {'translation': [10, 0, 0], 'children': [2]},"
                    "{'name': 'Eye', 'camera': 0, 'translation': [0, 0, 2]}]," CAMERAS,
                    "'node': 1, 'path': 'rotation'", "LINEAR");
}

static void assert_rig(Model *model, guint64 first_frame) {
    for (guint frame = 0; frame < 24; frame++) {
        seek(model, first_frame + frame);
        const LqView *view = &lq_frame_get_shot(model->frame)->view;
        double yaw = G_PI_2 * frame / 24;
        lq_assert_vec3(view->translation, (LqVec3){10 + 2 * sin(yaw), 0, 2 * cos(yaw)}, 1e-6);
        lq_assert_rotation(view->rotation, lq_quat_from_axis_angle((LqVec3){0, 1, 0}, yaw), 1e-6);
        g_assert_true(view->lens.fov_y == 0.5 && view->lens.near == 0.1 && view->lens.far == 100);
    }
}

static void test_first_camera(void) {
    g_auto(Model) model = model_new();
    write_rig(&model);
    g_assert_true(start(&model, (LqImportOptions){"0"}));
    lq_assert_no_problems(model.problems);
    assert_rig(&model, 0);
}

static gboolean import(Model *model, LqImportOptions options) {
    g_autofree char *path = g_build_filename(model->folder.path, "moves.gltf", NULL);
    LqProject *project = &model->project;
    LqSequence *sequence = lq_animation_import(project->sequence, project->scene, model->source,
                                               path, &options, NULL, model->problems);
    if (!sequence)
        return FALSE;
    lq_sequence_unref(project->sequence);
    lq_plan_unref(project->plan);
    lq_frame_free(model->frame);
    g_autoptr(LqProblems) problems = lq_problems_new();
    project->sequence = sequence;
    project->plan = lq_plan_prepare(project->scene->world, sequence, &lq_default_limits, problems);
    lq_assert_no_problems(problems);
    model->frame = lq_frame_new(project->plan);
    return TRUE;
}

static void test_camera_from_another_file(void) {
    g_auto(Model) model = model_new();
    write_rig(&model);
    model_try_world(&model, "'objects': []");
    g_assert_true(import(&model, (LqImportOptions){.start_frame = 90}));
    lq_assert_problem(model.problems, LQ_PROBLEM_CONVERTED, "every frame");
    g_assert_cmpuint(model.project.sequence->range.end, ==, 114 * FRAME);
    assert_rig(&model, 90);
}

static void test_rolling_camera(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 1, 0, 1);
    FLOATS(&model, 4, 0, 0, 0, 1, 0, 0, sinf(G_PI / 12), cosf(G_PI / 12));
    write_animation(&model, "'nodes': [{'camera': 0}]," CAMERAS, "'node': 0, 'path': 'rotation'",
                    "LINEAR");
    model_try_world(&model, "'objects': []");
    g_assert_true(import(&model, (LqImportOptions){0}));
    lq_assert_no_problems(model.problems);
    g_assert_cmpuint(model.project.sequence->tracks.items[0]->keys.count, ==, 2);
    for (guint frame = 0; frame <= 24; frame++) {
        seek(&model, frame);
        lq_assert_rotation(lq_frame_get_shot(model.frame)->view.rotation,
                           lq_quat_from_axis_angle((LqVec3){0, 0, 1}, G_PI / 6 * frame / 24), 1e-5);
    }
}

/* Keys at thirtieths need five times the ticks of a sequence that counts 24 a second. */
static void test_by_name_on_coarse_ticks(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 1, 1 / 30.0F, 31 / 30.0F);
    FLOATS(&model, 3, 0, 0, 0, 120, 0, 0);
    write_animation(&model, "'nodes': [{'name': 'n'}]", "'node': 0, 'path': 'translation'",
                    "LINEAR");
    model_try_world(&model, "'objects': [{'id': 'a', 'name': 'n'}]");
    g_autoptr(LqSequence) fine = model.project.sequence;
    LqSequence draft = *fine;
    draft.ticks_per_second = 24;
    draft.range.end = 96;
    model.project.sequence = lq_sequence_new(&draft);
    g_assert_true(import(&model, (LqImportOptions){0}));
    g_assert_cmpuint(model.project.sequence->ticks_per_second, ==, 120);
    g_assert_cmpfloat_with_epsilon(sample(&model, "translation", 1).vec3.x, 1, 1e-12);

    g_assert_false(import(&model, (LqImportOptions){0}));
    lq_assert_problem(model.problems, LQ_PROBLEM_CONFLICT, "n.translation");
    g_assert_true(import(&model, (LqImportOptions){.trim = TRUE, .replace = TRUE}));
    g_assert_cmpfloat_with_epsilon(sample(&model, "translation", 1).vec3.x, 5, 1e-12);
}

static void test_placed_twice(void) {
    g_auto(Model) model = model_new();
    write_rig(&model);
    model_try_world(&model,
                    "'objects': [{'id': 'a', 'model': 'moves.gltf', 'translation': [1, 1, 1]},"
                    "{'id': 'b', 'name': 'Second Rig', 'model': 'moves.gltf'}]");
    g_assert_false(import(&model, (LqImportOptions){0}));
    lq_assert_problem(model.problems, LQ_PROBLEM_MISSING_TARGET, "a, b (Second Rig)");
    g_assert_false(import(&model, (LqImportOptions){.object = "Third Rig"}));
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_REFERENCE, "a, b (Second Rig)");
    g_assert_true(import(&model, (LqImportOptions){.object = "second rig"}));
    assert_rig(&model, 0);
}

#define CROWD 20000

/* CROWD nodes that all slide 1 m in a second. Each has its own name, or all have `name`. */
static void write_crowd(Model *model, const char *file, const char *name, const char *members) {
    g_autoptr(GString) nodes = g_string_new(NULL), channels = g_string_new(NULL);
    for (guint i = 0; i < CROWD; i++) {
        g_autofree char *own = g_strdup_printf("n%u", i);
        g_string_append_printf(nodes, ",{'name': '%s'%s}", name ? name : own, members);
        g_string_append_printf(channels,
                               ",{'sampler': 0, 'target': {'node': %u, 'path': 'translation'}}", i);
    }
    FLOATS(model, 1, 0, 1);
    FLOATS(model, 3, 0, 0, 0, 1, 0, 0);
    g_autofree char *all =
        g_strdup_printf("'nodes': [%s], " CAMERAS ", 'animations': [{'channels': [%s], "
                        "'samplers': [{'input': 0, 'output': 1}]}]",
                        nodes->str + 1, channels->str + 1);
    model_write(model, file, all);
}

static void assert_crowd(Model *model, const char *last) {
    LqValue value = {0};
    g_assert_cmpuint(model->project.sequence->tracks.count, ==, CROWD);
    seek(model, 6);
    g_assert_true(lq_frame_get_value(model->frame, lq_plan_find_binding(model->project.plan, last),
                                     "translation", &value));
    lq_assert_vec3(value.vec3, (LqVec3){0.25, 0, 0}, 1e-12);
}

/* A search through the ids for each new one would take hours here. */
static void test_crowd_of_one_name(void) {
    g_auto(Model) model = model_new();
    write_crowd(&model, "moves.gltf", "Part", "");
    g_assert_true(start(&model, (LqImportOptions){"0"}));
    assert_crowd(&model, "Part-20000");
    g_assert_true(import(&model, (LqImportOptions){.replace = TRUE}));
    assert_crowd(&model, "Part-20000");
}

static void test_crowd_by_name(void) {
    g_auto(Model) model = model_new();
    write_crowd(&model, "set.gltf", NULL, "");
    g_assert_true(start(&model, (LqImportOptions){0}));
    write_crowd(&model, "moves.gltf", NULL, "");
    g_assert_true(import(&model, (LqImportOptions){0}));
    assert_crowd(&model, "n19999");
}

static void test_crowd_of_cameras(void) {
    g_auto(Model) model = model_new();
    write_crowd(&model, "moves.gltf", "Eye", ", 'camera': 0");
    model_try_world(&model, "'objects': []");
    g_assert_true(import(&model, (LqImportOptions){0}));
    assert_crowd(&model, "Eye-20000");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/animation/cubic", test_cubic);
    g_test_add_func("/animation/cubic-rotation", test_cubic_rotation);
    g_test_add_func("/animation/late-start", test_late_start);
    g_test_add_func("/animation/times-land-on-frames", test_times_land_on_frames);
    g_test_add_func("/animation/conversions", test_conversions);
    g_test_add_func("/animation/refusals", test_refusals);
    g_test_add_func("/animation/weights-and-pointers", test_weights_and_pointers);
    g_test_add_func("/animation/first-camera", test_first_camera);
    g_test_add_func("/animation/camera-from-another-file", test_camera_from_another_file);
    g_test_add_func("/animation/rolling-camera", test_rolling_camera);
    g_test_add_func("/animation/by-name-on-coarse-ticks", test_by_name_on_coarse_ticks);
    g_test_add_func("/animation/placed-twice", test_placed_twice);
    g_test_add_func("/animation/mirrored-scales", test_mirrored_scales);
    g_test_add_func("/animation/mirrored-scale-near-zero", test_mirrored_scale_near_zero);
    g_test_add_func("/animation/crowd-of-one-name", test_crowd_of_one_name);
    g_test_add_func("/animation/crowd-by-name", test_crowd_by_name);
    g_test_add_func("/animation/crowd-of-cameras", test_crowd_of_cameras);
    g_test_add_func("/animation/scale-through-zero", test_scale_through_zero);
    g_test_add_func("/animation/overshoot-is-clamped", test_overshoot_is_clamped);
    g_test_add_func("/animation/one-of-several-materials", test_one_of_several_materials);
    g_test_add_func("/animation/ease-into-a-limit", test_ease_into_a_limit);
    g_test_add_func("/animation/clamped-curves", test_clamped_curves);
    g_test_add_func("/animation/glossiness", test_glossiness);
    return g_test_run();
}
