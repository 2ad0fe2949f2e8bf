/* COLLADA as its exporters write it. Each test changes models/scene.dae. */
#include "converting.h"

#define FILE_NAME "scene.dae"
#define DIFFUSE "<diffuse><color>1 0 0 1</color></diffuse>"
#define EYE "<node id='eye'"

static const LqVec3 origin = {0};

static LqBox get_bounds(Model *model) {
    pose(model, "Card", 0);
    return lq_scene_get_bounds(model->project.scene, model->frame, LQ_NONE);
}

/* The first span is 8 (3 t^2 - 2 t^3). */
static void test_eased_and_stepped_keys(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, NULL);
    const double wanted[] = {0, 1.25, 4, 6.75, 8, 8, 8, 8};
    for (guint64 i = 0; i < G_N_ELEMENTS(wanted); i++)
        lq_assert_vec3(locate(&model, "Card", 6 * i, origin), (LqVec3){wanted[i], 0, 0}, 1e-5);
}

static void test_whole_turn(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, "place.X", "turn.ANGLE", "0 8 12", "0 360 360", "BEZIER",
                    "LINEAR", NULL);
    lq_assert_vec3(locate(&model, "Card", 6, (LqVec3){1, 0, 0}), (LqVec3){0, 1, 0}, 1e-4);
}

static void test_clips(void) {
    g_auto(Model) model = model_new();
    convert_changed(
        &model, FILE_NAME, "<animation name='Move'>", "<animation id='all'>", "<scene>",
        "<library_animation_clips><animation_clip name='Late' start='0.5' end='1'>"
        "<instance_animation url='#all'/></animation_clip></library_animation_clips><scene>",
        NULL);
    lq_assert_vec3(locate(&model, "Card", 6, origin), (LqVec3){6.75, 0, 0}, 1e-5);
}

static void test_zoom(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, "card/place.X", "lens/xfov", "0 8 12", "60 120 120",
                    "BEZIER", "LINEAR", NULL);
    pose(&model, "Eye", 12);
    g_assert_cmpfloat_with_epsilon(tan(lq_frame_get_shot(model.frame)->view.lens.fov_y / 2), 0.5,
                                   1e-4);
}

static void test_animated_material(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_changed(
        &model, FILE_NAME, DIFFUSE, "<diffuse><color sid='paint'>1 0 0 1</color></diffuse>",
        "card/place.X", "effect/common/paint.G", "0 8 12", "0 1 1", "BEZIER", "LINEAR", NULL);
    lq_assert_vec3(
        lq_node_state_apply_factors(pose(&model, "Card", 6), get_material(scene)->factors)
            .base_color,
        (LqVec3){1, 0.25, 0}, 1e-5);
}

static void test_fade_under_opacity_map(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "t.png");
    convert_changed(
        &model, FILE_NAME, DIFFUSE,
        DIFFUSE "<transparent><texture texture='picture'/></transparent><transparency><float "
                "sid='fade'>1</float></transparency>",
        "card/place.X", "effect/common/fade", "0 8 12", "1 0 0", "BEZIER", "LINEAR", NULL);
    g_assert_cmpfloat_with_epsilon(pose(&model, "Card", 6)->factors.opacity, 0.75, 1e-5);
}

static void test_animated_texture(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "t.png");
    convert_changed(&model, FILE_NAME, DIFFUSE,
                    "<diffuse><texture texture='picture'><extra><technique profile='MAYA'>"
                    "<offsetU sid='offsetU'>0</offsetU></technique></extra></texture></diffuse>",
                    "card/place.X", "effect/common/offsetU", NULL);
    g_assert_cmpfloat_with_epsilon(
        pose_material(&model, 12).textures[LQ_TEXTURE_BASE_COLOR].transform[0][2], 4, 1e-4);
}

static void test_orthographic_camera(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene =
        convert_changed(&model, FILE_NAME, "perspective", "orthographic", "xfov", "xmag", NULL);
    const LqLens *lens = scene->world->nodes.items[find_node(&model, "Eye")].lens;
    g_assert_cmpint(lens->projection, ==, LQ_PROJECTION_ORTHOGRAPHIC);
    g_assert_cmpfloat(lens->ortho_height, ==, 90);
}

static void test_transparency(void) {
    g_auto(Model) model = model_new();
    const struct {
        const char *tool, *mode, *color;
        double transparency, opacity;
    } cases[] = {
        {"VCGLab", "", "0 0 0 1", 0, 1},
        {"FBX COLLADA exporter", "RGB_ZERO", "1 1 1 1", 0, 1},
        {"FBX COLLADA exporter", "RGB_ZERO", "1 1 1 1", 1, 1},
        {"FBX COLLADA exporter", "RGB_ZERO", "1 1 1 1", 0.25, 0.75},
        {"Google SketchUp 6.4", "", "1 1 1 1", 0.25, 0.75},
        {"SketchUp 21.0", "RGB_ZERO", "0.25 0.25 0.25 1", 1, 0.75},
        {"Blender 3.4", "A_ONE", "0 0 0 0.25", 1, 0.25},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members =
            g_strdup_printf(DIFFUSE "<transparent "
                                    "opaque='%s'><color>%s</color></"
                                    "transparent><transparency><float>%g</float></transparency>",
                            cases[i].mode, cases[i].color, cases[i].transparency);
        const LqMaterial *material = get_material(
            convert_changed(&model, FILE_NAME, "None", cases[i].tool, DIFFUSE, members, NULL));
        lq_assert_vec3(material->factors.base_color, (LqVec3){1, 0, 0}, 0);
        g_assert_cmpfloat_with_epsilon(material->factors.opacity, cases[i].opacity, 1e-6);
    }
}

/* A hole of 2 by 1 in a square of 4 by 4, running either way round. */
static void test_holes(void) {
    g_auto(Model) model = model_new();
    const char *const polygons[] = {"<ph><p>0 1 2 3</p><h>4 5 6 7</h></ph>",
                                    "<ph><p>2 3 0 1</p><h>7 6 5 4</h></ph>"};
    for (gsize i = 0; i < G_N_ELEMENTS(polygons); i++)
        g_assert_cmpfloat(
            measure_area(convert_changed(&model, FILE_NAME, "<p>0 1 2 3</p>", polygons[i], NULL)),
            ==, 14);
}

/* The morph adds a quarter. Then the skin moves it along z by 3 - 1 + 5. */
static void test_skinned_morph(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, "instance_geometry", "instance_controller", "url='#square'",
                    "url='#skin'", NULL);
    g_assert_cmpfloat(pose(&model, "Card", 0)->properties[0], ==, 0.25);
    lq_assert_vec3(get_bounds(&model).max, (LqVec3){5, 5, 7}, 1e-6);
}

static void test_instanced_nodes(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_changed(
        &model, FILE_NAME, EYE,
        "<node><translate>0 9 0</translate><instance_node url='#card'/></node>" EYE, NULL);
    g_assert_cmpuint(scene->meshes.count, ==, 1);
    lq_assert_vec3(get_bounds(&model).max, (LqVec3){4, 13, 0}, 0);
    g_autofree char *cycle =
        replace(triangles[DAE].text, "</node>", "<instance_node url='#n'/></node>");
    assert_refused(&model, "a.dae", cycle, strlen(cycle), "nested more than");
}

static void test_hidden_node(void) {
    g_auto(Model) model = model_new();
    convert_changed(
        &model, FILE_NAME, "</instance_geometry>",
        "</instance_geometry><extra><technique><visibility>0</visibility></technique></extra>",
        NULL);
    g_assert_false(pose(&model, "Card", 0)->visible);
}

/* It is 3 m from the square's middle, and does not fade. */
static void test_lamp(void) {
    g_auto(Model) model = model_new();
    convert_changed(
        &model, FILE_NAME, EYE,
        "<node name='Lamp'><translate>2 2 3</translate><instance_light url='#l'/></node>" EYE,
        "<scene>",
        "<library_lights><light id='l'><technique_common><point><color>2 1 0</color></point>"
        "</technique_common></light></library_lights><scene>",
        NULL);
    const LqLight *light = &pose(&model, "Lamp", 0)->light;
    lq_assert_vec3(lq_vec3_scale(light->color, light->intensity / 9 / G_PI), (LqVec3){2, 1, 0},
                   1e-9);
    g_assert_nonnull(model.project.scene->environment.panorama);
    g_assert_false(model.project.scene->has_studio_light);
}

static void test_entities_are_refused(void) {
    g_auto(Model) model = model_new();
    g_autofree char *text =
        replace(triangles[DAE].text, "<COLLADA", "<!DOCTYPE a [<!ENTITY b 'c'>]><COLLADA");
    assert_refused(&model, "a.dae", text, strlen(text), "no COLLADA");
}

static void test_unescaped_names(void) {
    g_auto(Model) model = model_new();
    const char *const changes[][2] = {
        {"None", "M\xfcller"},
        {"'Joint'", "'Nuts & Bolts'"},
        {"'Joint'", "'a&#x1;'"},
        {"<?xml", "\n<?xml"},
        {"<COLLADA ", "<!DOCTYPE COLLADA><COLLADA "},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++)
        g_assert_cmpfloat(
            measure_area(convert_changed(&model, FILE_NAME, changes[i][0], changes[i][1], NULL)),
            ==, 16);
}

/* The square turns by an eighth, and is then stretched along x. */
static void test_animated_shear(void) {
    g_auto(Model) model = model_new();
    convert_changed(&model, FILE_NAME, "<rotate sid='turn'>0 0 1 0",
                    "<scale>3 1 1</scale><rotate>0 0 1 45", NULL);
    lq_assert_vec3(locate(&model, "Card", 12, (LqVec3){G_SQRT2, 0, 0}), (LqVec3){4 + 3, 1, 0},
                   1e-5);
}

/* A floor and a ceiling have the same corners in their own nodes, but are 3 m apart. */
static void test_faces_in_other_nodes_are_not_backs(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_changed(
        &model, FILE_NAME, "</library_geometries>",
        "<geometry id='flipped'><mesh><vertices id='v'><input semantic='POSITION' "
        "source='#points'/></vertices>"
        "<polygons count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>3 2 1 "
        "0</p></polygons>"
        "</mesh></geometry></library_geometries>",
        EYE, "<node><translate>0 0 3</translate><instance_geometry url='#flipped'/></node>" EYE,
        NULL);
    g_assert_true(get_material(scene)->double_sided);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/convert-collada/eased-and-stepped-keys", test_eased_and_stepped_keys);
    g_test_add_func("/convert-collada/whole-turn", test_whole_turn);
    g_test_add_func("/convert-collada/clips", test_clips);
    g_test_add_func("/convert-collada/zoom", test_zoom);
    g_test_add_func("/convert-collada/orthographic-camera", test_orthographic_camera);
    g_test_add_func("/convert-collada/transparency", test_transparency);
    g_test_add_func("/convert-collada/holes", test_holes);
    g_test_add_func("/convert-collada/skinned-morph", test_skinned_morph);
    g_test_add_func("/convert-collada/instanced-nodes", test_instanced_nodes);
    g_test_add_func("/convert-collada/hidden-node", test_hidden_node);
    g_test_add_func("/convert-collada/lamp", test_lamp);
    g_test_add_func("/convert-collada/entities-are-refused", test_entities_are_refused);
    g_test_add_func("/convert-collada/unescaped-names", test_unescaped_names);
    g_test_add_func("/convert-collada/animated-shear", test_animated_shear);
    g_test_add_func("/convert-collada/faces-in-other-nodes-are-not-backs",
                    test_faces_in_other_nodes_are_not_backs);
    g_test_add_func("/convert-collada/animated-material", test_animated_material);
    g_test_add_func("/convert-collada/animated-texture", test_animated_texture);
    g_test_add_func("/convert-collada/fade-under-opacity-map", test_fade_under_opacity_map);
    return g_test_run();
}
