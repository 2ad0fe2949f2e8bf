/* What an FBX holds beside its meshes. Each test changes models/scene.fbx. */
#include "converting.h"
#include "mesh/skinning.h"

#define FILE_NAME "scene.fbx"
#define DRIVEN "C: 'OP',22,11, 'Lcl Translation'"
#define PROPERTY "P: 'Lcl Translation', 'Lcl Translation', '', 'A+',0,0,0"
#define VALUES "0,8,12,12"
#define FLAGS "1032,2"
#define OBJECTS "Objects: {"
#define CONNECTIONS "Connections: {"

static const LqVec3 origin = {0};

static void assert_x(Model *model, guint64 frame, double x) {
    lq_assert_vec3(locate(model, "Card", frame, origin), (LqVec3){x, 0, 0}, 1e-3);
}

/* The first span is 8 (3 t^2 - 2 t^3). */
static void test_eased_and_stepped_keys(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, NULL);
    const double wanted[] = {0, 1.25, 4, 6.75, 8, 8, 8, 8, 12};
    for (guint64 i = 0; i < G_N_ELEMENTS(wanted); i++)
        assert_x(&model, 6 * i, wanted[i]);
    assert_x(&model, 47, 8);
    g_assert_cmpuint(model.project.sequence->tracks.items[0]->keys.count, <=, 5);
}

/* With flat handles of 0.6 and 0.2 of the span, the Bézier curve's middle is at t = 0.65. */
static void test_weighted_tangents(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, FLAGS, "50332680,2", "a: 0,0,218434821", "a: 0,0,131078000",
                    "a: 0,46186158000,92372316000", "a: 0,38488465000,92372316000", NULL);
    assert_x(&model, 13, 4);
}

/* At the key of 8 between 0 and 12, the slope is 6. So half way to it, x = 4 + (8 - 6) / 8. */
static void test_automatic_tangents(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, FLAGS, "264,264", NULL);
    assert_x(&model, 12, 4.25);
}

static void test_cycles(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME,
                    "KeyTime:", "Post-Extrapolation: {\nType: A\n}\nKeyTime:", NULL);
    assert_x(&model, 72 + 6, 12 + 1.25);
    convert_changed(&model, FILE_NAME,
                    "KeyTime:", "Post-Extrapolation: {\nType: M\n}\nKeyTime:", FLAGS, "4,4", VALUES,
                    "0,8,12,16", NULL);
    assert_x(&model, 72 + 12, 14);
}

/* Quaternions at the keys alone would not turn at all. */
static void test_whole_turns(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, DRIVEN, "C: 'OP',22,11, 'Lcl Rotation'", VALUES,
                    "0,720,720,720", NULL);
    for (guint64 frame = 0; frame < 24; frame++) {
        double t = (double)frame / 24, angle = 4 * G_PI * t * t * (3 - 2 * t);
        lq_assert_vec3(locate(&model, "Card", frame, (LqVec3){0, 1, 0}),
                       (LqVec3){0, cos(angle), sin(angle)}, 2e-4);
    }
}

static void test_layers(void) {
    g_auto(Model) model = model_new();
    convert_changed(
        &model, FILE_NAME, OBJECTS,
        OBJECTS "\nAnimationLayer: 61, 'AnimLayer::', '' {\nProperties70: {\n"
                "P: 'Weight', 'Number', '', 'A',50\n}\n}\n"
                "AnimationCurveNode: 62, 'AnimCurveNode::', '' {\nProperties70: {\n"
                "P: 'd|X', 'Number', '', 'A',6\n}\n}",
        DRIVEN, DRIVEN "\nC: 'OO',61,20\nC: 'OO',62,61\nC: 'OP',62,11, 'Lcl Translation'", NULL);
    assert_x(&model, 12, 4 + 3);
}

/* A quarter turn about (1, 0, 0), after a geometric move that the child does not get. */
static void test_pivots(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, PROPERTY,
                    "P: 'RotationPivot', '', '', '',1,0,0\nP: 'PreRotation', '', '', '',0,0,90\n"
                    "P: 'GeometricTranslation', '', '', '',0,0,7",
                    NULL);
    lq_assert_vec3(locate(&model, "Child", 0, origin), (LqVec3){1, -1, 0}, 1e-12);
    lq_assert_vec3(locate(&model, "Card mesh", 0, origin), (LqVec3){1, -1, 7}, 1e-12);
}

/* The child is turned a quarter about z, under a parent that is scaled by (2, 3, 1). */
static void test_inherited_scale(void) {
    g_auto(Model) model = model_new();
    const double lengths[] = {2, 3, 1};
    for (guint type = 0; type < G_N_ELEMENTS(lengths); type++) {
        g_autofree char *child = g_strdup_printf("'Null' {\nProperties70: {\nP: 'InheritType', '', "
                                                 "'', '',%u\nP: 'Lcl Rotation', '', '', '',0,0,90\n"
                                                 "P: 'Lcl Translation', '', '', '',1,0,0\n}",
                                                 type);
        convert_changed(&model, FILE_NAME, PROPERTY, "P: 'Lcl Scaling', '', '', '',2,3,1",
                        "'Null' {", child, NULL);
        lq_assert_vec3(locate(&model, "Child", 0, (LqVec3){1, 0, 0}), (LqVec3){2, lengths[type], 0},
                       1e-12);
    }
}

static void test_visibility(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, DRIVEN, "C: 'OP',22,11, 'Visibility'", VALUES, "0,1,0,0",
                    FLAGS, "2,2", NULL);
    for (guint64 frame = 23; frame < 50; frame++)
        g_assert_cmpint(pose(&model, "Card mesh", frame)->visible, ==, frame >= 24 && frame < 48);
    convert_changed(&model, FILE_NAME, PROPERTY, "P: 'Show', 'bool', '', '',0", NULL);
    g_assert_false(pose(&model, "Card mesh", 0)->visible);
}

static LqMaterialFactors animate_material(Model *model, const char *property, const char *values) {
    g_autofree char *driven = g_strdup_printf("C: 'OP',22,13, '%s'", property);
    const LqScene *scene = convert_changed(
        model, FILE_NAME, DRIVEN, driven, VALUES, values, "'Material::Paint', '' {",
        "'Material::Paint', '' {\nProperties70: {\nP: 'DiffuseFactor', '', '', '',0.5\n"
        "P: 'EmissiveColor', '', '', '',1,0.5,0\nP: 'EmissiveFactor', '', '', '',2\n"
        "P: 'TransparentColor', '', '', '',1,1,1\nP: 'Opacity', '', '', '',1\n}",
        NULL);
    const LqMaterial *material = get_material(scene);
    LqMaterialFactors factors =
        lq_node_state_apply_factors(pose(model, "Card", 12), material->factors);
    factors.emissive = lq_vec3_scale(factors.emissive, material->emissive_strength);
    return factors;
}

/* Frame 12 is half way between the first two values. */
static void test_animated_material(void) {
    g_auto(Model) model = model_new();
    lq_assert_vec3(animate_material(&model, "DiffuseColor", "0,1,1,1").base_color,
                   (LqVec3){0.25, 0.4, 0.4}, 1e-4);
    lq_assert_vec3(animate_material(&model, "EmissiveFactor", "2,10,10,10").emissive,
                   (LqVec3){6, 3, 0}, 1e-3);
    g_assert_cmpfloat_with_epsilon(
        animate_material(&model, "TransparencyFactor", "0,0.5,0.5,0.5").opacity, 0.75, 1e-4);
}

/* At frame 12 the texture is turned by 90 degrees, which takes (0.25, 0.5) to (-0.5, 0.25). */
static void test_animated_texture(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "t.png");
    convert_changed(&model, FILE_NAME, OBJECTS,
                    OBJECTS "\nTexture: 60, '', '' {\nFileName: 't.png'\n}", DRIVEN,
                    "C: 'OP',22,60, 'Rotation'\nC: 'OP',60,13, 'DiffuseColor'", "d|X", "d|Z",
                    VALUES, "0,180,180,180", NULL);
    LqTexture texture = pose_material(&model, 12).textures[LQ_TEXTURE_BASE_COLOR];
    const LqVec3 at = {0.25, 0.5, 1};
    lq_assert_vec3((LqVec3){lq_vec3_dot(get_vec3(texture.transform[0], 0, 3), at),
                            lq_vec3_dot(get_vec3(texture.transform[1], 0, 3), at)},
                   (LqVec3){-0.5, 0.75}, 1e-4);
}

static void test_animated_highlights(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, DRIVEN, "C: 'OP',22,13, 'SpecularFactor'", VALUES,
                    "0,0.04,0.04,0.04", NULL);
    g_assert_cmpfloat_with_epsilon(pose_material(&model, 12).specular, 0.5, 1e-4);
}

/* The point (0, 1, 0) hangs half on a joint that stays, and half on one that turns a quarter about
 * x. A linear skin cuts the corner, and dual quaternions keep to the circle. */
static void test_dual_quaternions(void) {
    g_auto(Model) model = model_new();
    const struct {
        const char *skin;
        double reach;
    } cases[] = {
        {"'Skin' {\nSkinningType: 'Linear'", 0.5},
        {"'Skin' {\nSkinningType: 'DualQuaternion'", M_SQRT1_2},
        {"'Skin' {\nSkinningType: 'Blend'\nIndexes: *1 { a: 5 }\nBlendWeights: *1 { a: 0.25 }",
         0.75 * 0.5 + 0.25 * M_SQRT1_2},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const LqScene *scene = convert_changed(
            &model, FILE_NAME, "'Skin' {", cases[i].skin, "0,0,-2,1", "0,0,0,1", OBJECTS,
            OBJECTS
            "\nDeformer: 60, '', 'Cluster' {\nIndexes: *1 { a: 5 }\nWeights: *1 { a: 1 }\n}",
            "C: 'OO',30,10", "C: 'OO',40,10\nC: 'OO',60,40\nC: 'OO',11,60", "'Null' {",
            "'Null' {\nProperties70: {\nP: 'Lcl Rotation', '', '', '',90,0,0\n}", PROPERTY,
            "P: 'Lcl Scaling', '', '', '',3,3,3", NULL);
        const LqPrimitive *primitive = get_primitive(scene, 0);
        g_auto(LqPosedVertices) posed = {0};
        pose(&model, "Card", 24);
        lq_primitive_pose(primitive, scene->drawables.items, scene, model.frame, &posed);
        lq_assert_vec3(
            lq_mat4_transform_point(&posed.placement,
                                    get_vec3(posed.positions, primitive->indices.items[5], 3)),
            (LqVec3){8, 3 * cases[i].reach, 3 * cases[i].reach}, 1e-5);
    }
}

/* Twelve joints share the last point equally. Their binds move it by 0 to -11 along z, and the
 * file's own joint by -2. */
static void test_many_joints(void) {
    g_auto(Model) model = model_new();
    g_autoptr(GString) objects = g_string_new(OBJECTS), links = g_string_new("C: 'OO',40,10");
    for (int i = 0; i < 12; i++) {
        g_string_append_printf(
            objects,
            "\nDeformer: %d, '', 'Cluster' {\nIndexes: *1 { a: 5 }\nWeights: *1 { a: 1 }\n"
            "Transform: *16 { a: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,%d,1 }\n}",
            100 + i, -i);
        g_string_append_printf(links, "\nC: 'OO',%d,40\nC: 'OO',12,%d", 100 + i, 100 + i);
    }
    const LqScene *scene = convert_changed(&model, FILE_NAME, OBJECTS, objects->str,
                                           "C: 'OO',30,10", links->str, NULL);
    pose(&model, "Card", 0);
    g_assert_cmpfloat_with_epsilon(lq_scene_get_bounds(scene, model.frame, LQ_NONE).min.z,
                                   -(66.0 + 2) / 13, 1e-5);
}

static void test_glossiness_of_3ds_max(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_changed(
        &model, FILE_NAME, "'Material::Paint', '' {",
        "'Material::Paint', '' {\nProperties70: {\nP: '3dsMax|main|baseColor', '', '', '',1,1,1\n"
        "P: '3dsMax|main|roughness', '', '', '',0.75\nP: '3dsMax|main|useGlossiness', '', '', "
        "'',1\n}",
        NULL);
    g_assert_cmpfloat(get_material(scene)->factors.roughness, ==, 0.25);
}

static void test_endless_take(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, "184744632000", "9223372036854775807", NULL);
    assert_x(&model, 12, 4);
}

static void test_levels_of_detail(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_changed(
        &model, FILE_NAME, OBJECTS,
        OBJECTS "\nModel: 60, 'Model::Sign', 'LodGroup' {\n}\nNodeAttribute: 61, "
                "'NodeAttribute::', 'LodGroup' {\n}\n"
                "Model: 62, 'Model::Coarse', 'Mesh' {\n}",
        "C: 'OO',11,0", "C: 'OO',60,0\nC: 'OO',61,60\nC: 'OO',11,60\nC: 'OO',62,60\nC: 'OO',10,62",
        NULL);
    g_assert_cmpuint(scene->drawables.count, ==, 1);
    g_assert_true(pose(&model, "Card", 0)->visible);
    g_assert_cmpuint(find_node(&model, "Coarse"), ==, LQ_NONE);
}

static void test_shape_keys(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_changed(&model, FILE_NAME, NULL);
    g_assert_cmpfloat(pose(&model, "Card", 0)->properties[0], ==, 0.25);
    const LqPrimitive *primitive = get_primitive(scene, 0);
    for (guint i = 0; i < 6; i++)
        lq_assert_vec3(
            get_vec3(primitive->morph_targets.items[0].positions, primitive->indices.items[i], 3),
            (LqVec3){0, i == 5 ? 4 : 0, 0}, 0);
    convert_changed(&model, FILE_NAME, DRIVEN, "C: 'OP',22,31, 'DeformPercent'", VALUES,
                    "0,80,80,80", NULL);
    g_assert_cmpfloat_with_epsilon(pose(&model, "Card", 6)->properties[0], 0.125, 1e-6);
}

/* Shapes at 20% and at 100%. At 40%, the channel is a quarter of the way between them. */
static void test_in_between_shapes(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, "*1 { a: 100 }", "*2 { a: 20,100 }", "DeformPercent: 25",
                    "DeformPercent: 40", "C: 'OO',32,31", "C: 'OO',32,31\nC: 'OO',32,31", NULL);
    g_assert_cmpfloat(pose(&model, "Card", 0)->properties[0], ==, 0.75);
    g_assert_cmpfloat(pose(&model, "Card", 0)->properties[1], ==, 0.25);
}

/* The triangles touch, and only the second has a joint. */
static void test_joints_are_not_welded(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene =
        convert_changed(&model, FILE_NAME, CONNECTIONS, CONNECTIONS "\nC: 'OO',40,10",
                        "LayerElementColor", "Unused", "C: 'OO',30,10", "", NULL);
    const LqPrimitive *primitive = get_primitive(scene, 0);
    for (guint i = 0; i < 6; i++)
        g_assert_cmpuint(primitive->joints[(gsize)4 * primitive->indices.items[i]], ==, i < 3);
    pose(&model, "Card", 0);
    g_assert_cmpfloat(lq_scene_get_bounds(scene, model.frame, LQ_NONE).min.z, ==, -2);
}

static void test_colors_by_polygon(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_changed(&model, FILE_NAME, NULL);
    const LqPrimitive *primitive = get_primitive(scene, 0);
    for (guint i = 0; i < 6; i++) {
        const float *color = primitive->colors + (gsize)4 * primitive->indices.items[i];
        lq_assert_vec3((LqVec3){color[0], color[2], color[3]},
                       i < 3 ? (LqVec3){1, 0, 1} : (LqVec3){0, 1, 0.5}, 0);
    }
    g_assert_cmpint(get_material(scene)->alpha_mode, ==, LQ_ALPHA_BLEND);
}

/* A quarter turn takes (0.25, 0.5) to (-0.5, 0.25), which is (-0.5, 0.75) with v downwards. */
static void test_turned_texture_on_second_uv_set(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "t.png");
    const LqScene *scene = convert_changed(
        &model, FILE_NAME, OBJECTS,
        OBJECTS
        "\nTexture: 60, 'Texture::', '' {\nRelativeFilename: 'C:\\maps\\t.png'\nProperties70: {\n"
        "P: 'UVSet', 'KString', '', '', 'second'\nP: 'Rotation', '', '', '',0,0,90\n}\n}",
        CONNECTIONS, CONNECTIONS "\nC: 'OP',60,13, 'DiffuseColor'", NULL);
    const LqTexture *texture = &get_material(scene)->textures[LQ_TEXTURE_BASE_COLOR];
    const float *uv = get_primitive(scene, 0)->uvs[texture->uv_set];
    LqVec3 at = {uv[0], uv[1], 1};
    lq_assert_vec3((LqVec3){lq_vec3_dot(get_vec3(texture->transform[0], 0, 3), at),
                            lq_vec3_dot(get_vec3(texture->transform[1], 0, 3), at)},
                   (LqVec3){-0.5, 0.75}, 1e-6);
}

static void test_instances_keep_their_materials(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene =
        convert_changed(&model, FILE_NAME, OBJECTS,
                        OBJECTS "\nMaterial: 60, 'Material::', '' {\nProperties70: {\nP: "
                                "'DiffuseColor', '', '', '',0,1,0\n}\n}",
                        CONNECTIONS, CONNECTIONS "\nC: 'OO',10,12\nC: 'OO',60,12", NULL);
    for (guint i = 0; i < 2; i++)
        lq_assert_vec3(scene->materials.items[get_primitive(scene, i)->material].factors.base_color,
                       i ? (LqVec3){0, 1, 0} : (LqVec3){0.8, 0.8, 0.8}, 0);
}

static const LqView *look(Model *model, guint64 frame) {
    pose(model, "Eye", frame);
    return &lq_frame_get_shot(model->frame)->view;
}

/* The film is 2 inches wide, and so 1 high. */
static void test_lens(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, NULL);
    const LqView *view = look(&model, 0);
    lq_assert_vec3(lq_quat_rotate(view->rotation, (LqVec3){0, 0, -1}), (LqVec3){1, 0, 0}, 1e-12);
    lq_assert_vec3((LqVec3){tan(view->lens.fov_y / 2), view->lens.near, view->lens.far},
                   (LqVec3){0.5, 0.5, 80}, 1e-12);
    convert_changed(&model, FILE_NAME, DRIVEN, "C: 'OP',22,51, 'FocalLength'", VALUES,
                    "25.4,76.2,76.2,76.2", NULL);
    g_assert_cmpfloat_with_epsilon(tan(look(&model, 12)->lens.fov_y / 2), 0.25, 1e-4);
}

/* A film that moves right and up by a share of its height leaves the axis left of and below the
 * picture's centre by that share. */
static void test_film_offset(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, "P: 'FilmWidth'",
                    "P: 'FilmOffsetX', '', '', '',0.25\nP: 'FilmWidth'", DRIVEN,
                    "C: 'OP',22,51, 'FilmOffsetY'", VALUES, "0,0.5,0.5,0.5", NULL);
    const LqLens *lens = &look(&model, 12)->lens;
    lq_assert_vec3((LqVec3){lens->shift_x, lens->shift_y}, (LqVec3){-0.25, 0.25}, 1e-4);
}

static void test_camera_target(void) {
    g_auto(Model) model = model_new();
    convert_changed(
        &model, FILE_NAME, CONNECTIONS, CONNECTIONS "\nC: 'OP',11,50, 'LookAtProperty'",
        "'Model::Eye', 'Camera' {",
        "'Model::Eye', 'Camera' {\nProperties70: {\nP: 'Lcl Translation', '', '', '',0,0,3\n}",
        "P: 'FilmWidth'", "P: 'Roll', '', '', '',90\nP: 'FilmWidth'", NULL);
    LqQuat rotation = look(&model, 12)->rotation;
    lq_assert_vec3(lq_quat_rotate(rotation, (LqVec3){0, 0, -1}), (LqVec3){0.8, 0, -0.6}, 1e-4);
    /* Its top is where its right would be. */
    lq_assert_vec3(lq_quat_rotate(rotation, (LqVec3){0, 1, 0}), (LqVec3){0.6, 0, 0.8}, 1e-4);
}

static void test_sun(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, OBJECTS,
                    OBJECTS "\nNodeAttribute: 60, 'NodeAttribute::', 'Light' {\nProperties70: {\n"
                            "P: 'LightType', '', '', '',1\nP: 'Intensity', '', '', '',50\n}\n}",
                    CONNECTIONS, CONNECTIONS "\nC: 'OO',60,12", NULL);
    g_assert_cmpfloat(pose(&model, "Child", 0)->light.intensity, ==, G_PI / 2);
    lq_assert_vec3(locate(&model, "Child", 0, (LqVec3){0, 0, -1}), (LqVec3){0, -1, 0}, 1e-12);
}

static void test_animated_cone(void) {
    g_auto(Model) model = model_new();
    convert_changed(
        &model, FILE_NAME, OBJECTS,
        OBJECTS
        "\nNodeAttribute: 60, '', 'Light' {\nProperties70: {\nP: 'LightType', '', '', '',2\n}\n}",
        DRIVEN, "C: 'OP',22,60, 'OuterAngle'\nC: 'OO',60,12", VALUES, "30,90,90,90", NULL);
    g_assert_cmpfloat_with_epsilon(pose(&model, "Child", 12)->light.outer_cone, G_PI / 6, 1e-4);
}

/* Binary32 would have steps of half a metre there. */
static void test_far_keys(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, VALUES, "5400000.1,5400008.1,5400012,5400012", NULL);
    assert_x(&model, 6, 5400001.35);
}

static void test_refusals(void) {
    g_auto(Model) model = model_new();
    const struct {
        const char *old, *with, *words;
        LqErrorCode code;
    } cases[] = {
        {"7400", "6100", "FBX 6.1, which is too old: any version from 7.1", LQ_ERROR_UNSUPPORTED},
        {"Geometry::t\", \"Mesh", "Geometry::t\", \"NurbsSurface",
         "free-form geometry (NurbsSurface)", LQ_ERROR_UNSUPPORTED},
        {"}\nConnections: {",
         "AnimationStack: 5, \"AnimStack::Long\", \"\" {\n}\nAnimationLayer: 6, \"\", \"\" {\n}\n"
         "AnimationCurveNode: 7, \"\", \"\" {\n}\nAnimationCurve: 8, \"\", \"\" {\n"
         "KeyTime: *2 { a: 0,4618615800000000 }\nKeyValueFloat: *2 { a: 0,1 }\n}\n}\n"
         "Connections: {\nC: \"OO\",6,5\nC: \"OO\",7,6\nC: \"OP\",7,2,\"Lcl Translation\"\nC: "
         "\"OP\",8,7,\"d|X\"",
         "Export a shorter range", LQ_ERROR_UNSUPPORTED},
        {"C: \"OO\",2,0", "C: \"OO\",2,0\nC: \"OO\",2,2", "two parents", LQ_ERROR_INVALID},
        {"0,0,0,2", "0,0,x,2", "\"t\" is damaged", LQ_ERROR_INVALID},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = replace(triangles[FBX].text, cases[i].old, cases[i].with);
        g_autoptr(GError) error = NULL;
        model_add_file(&model, "a.fbx", text, strlen(text));
        g_assert_null(try_file(&model, "a.fbx", &error));
        g_assert_error(error, LQ_ERROR, (int)cases[i].code);
        g_assert_nonnull(strstr(error->message, cases[i].words));
    }
}

/* Two one-pixel TGAs of one name, of the greys 0x40 and 0x80. */
static void test_embedded_namesakes(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_changed(
        &model, FILE_NAME, OBJECTS,
        OBJECTS "\nMaterial: 60, 'Material::', '' {\n}\n"
                "Texture: 61, 'Texture::', '' {\nFileName: 't.tga'\n}\nTexture: 62, 'Texture::', "
                "'' {\nFileName: 't.tga'\n}\n"
                "Video: 63, 'Video::', '' {\nContent: 'AAADAAAAAAAAAAAAAQABAAgAQA=='\n}\n"
                "Video: 64, 'Video::', '' {\nContent: 'AAADAAAAAAAAAAAAAQABAAgAgA=='\n}",
        CONNECTIONS,
        CONNECTIONS "\nC: 'OO',10,12\nC: 'OO',60,12\nC: 'OP',61,13, 'DiffuseColor'\nC: 'OP',62,60, "
                    "'DiffuseColor'\n"
                    "C: 'OO',63,61\nC: 'OO',64,62",
        NULL);
    for (guint i = 0; i < 2; i++) {
        const LqMaterial *material = &scene->materials.items[get_primitive(scene, i)->material];
        g_assert_cmphex(get_texel(scene, material->textures[LQ_TEXTURE_BASE_COLOR].image, 0), ==,
                        i ? 0x808080ff : 0x404040ff);
        g_assert_null(get_primitive(scene, i)->colors);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/convert-fbx/eased-and-stepped-keys", test_eased_and_stepped_keys);
    g_test_add_func("/convert-fbx/weighted-tangents", test_weighted_tangents);
    g_test_add_func("/convert-fbx/automatic-tangents", test_automatic_tangents);
    g_test_add_func("/convert-fbx/cycles", test_cycles);
    g_test_add_func("/convert-fbx/whole-turns", test_whole_turns);
    g_test_add_func("/convert-fbx/layers", test_layers);
    g_test_add_func("/convert-fbx/pivots", test_pivots);
    g_test_add_func("/convert-fbx/inherited-scale", test_inherited_scale);
    g_test_add_func("/convert-fbx/visibility", test_visibility);
    g_test_add_func("/convert-fbx/levels-of-detail", test_levels_of_detail);
    g_test_add_func("/convert-fbx/shape-keys", test_shape_keys);
    g_test_add_func("/convert-fbx/in-between-shapes", test_in_between_shapes);
    g_test_add_func("/convert-fbx/joints-are-not-welded", test_joints_are_not_welded);
    g_test_add_func("/convert-fbx/colors-by-polygon", test_colors_by_polygon);
    g_test_add_func("/convert-fbx/turned-texture-on-second-uv-set",
                    test_turned_texture_on_second_uv_set);
    g_test_add_func("/convert-fbx/instances-keep-their-materials",
                    test_instances_keep_their_materials);
    g_test_add_func("/convert-fbx/animated-material", test_animated_material);
    g_test_add_func("/convert-fbx/lens", test_lens);
    g_test_add_func("/convert-fbx/film-offset", test_film_offset);
    g_test_add_func("/convert-fbx/camera-target", test_camera_target);
    g_test_add_func("/convert-fbx/sun", test_sun);
    g_test_add_func("/convert-fbx/far-keys", test_far_keys);
    g_test_add_func("/convert-fbx/refusals", test_refusals);
    g_test_add_func("/convert-fbx/embedded-namesakes", test_embedded_namesakes);
    g_test_add_func("/convert-fbx/animated-texture", test_animated_texture);
    g_test_add_func("/convert-fbx/animated-highlights", test_animated_highlights);
    g_test_add_func("/convert-fbx/animated-cone", test_animated_cone);
    g_test_add_func("/convert-fbx/dual-quaternions", test_dual_quaternions);
    g_test_add_func("/convert-fbx/endless-take", test_endless_take);
    g_test_add_func("/convert-fbx/glossiness-of-3ds-max", test_glossiness_of_3ds_max);
    g_test_add_func("/convert-fbx/many-joints", test_many_joints);
    return g_test_run();
}
