/* Lights and materials against closed forms. With the light, the view and the normal all along one
 * line, GGX reflects F / (4 pi roughness^4) for each lux. */
#include "fixture.h"

#define SUN "{'id':'#1','light':{'type':'directional','intensity':1}}"
#define SUN_FROM(rotation) "{'id':'#1','rotation':" rotation ",'light':{'type':'directional'}}"
#define RIGHT_60 "[0,0.5,0,0.8660254038]"
#define ABOVE_60 "[-0.5,0,0,0.8660254038]"
#define PBR(color, metallic, roughness)                                                            \
    "'pbrMetallicRoughness':{'baseColorFactor':[" color ",1],'metallicFactor':" metallic           \
    ",'roughnessFactor':" roughness "}"
#define WITH(extension, members) ",'extensions':{'KHR_materials_" extension "':{" members "}}"
/* Lambert's surface, and nothing else. */
#define MATTE PBR("1,1,1", "0", "1") WITH("specular", "'specularFactor':0")
#define CLOSE 3e-4

static LqVec3 get_middle(const Fixture *fixture) {
    return fixture_get_light(fixture, 8, 8);
}

static LqVec3 light_square(Square square, const char *environment, const char *lights) {
    g_auto(Fixture) fixture = fixture_new();
    fixture_write_png(&fixture, 0, 1, 1, (guint8[]){51, 153, 255, 102}); /* 0.2, 0.6, 1, 0.4 */
    fixture_show_square(&fixture, square, environment, lights);
    return get_middle(&fixture);
}

static void assert_head_on(const char *material, LqVec3 diffuse, LqVec3 fresnel, double roughness) {
    LqVec3 sum = lq_vec3_add(diffuse, lq_vec3_scale(fresnel, 1 / (4 * pow(roughness, 4))));
    lq_assert_vec3(light_square((Square){material, 1}, "", SUN), lq_vec3_scale(sum, 1 / G_PI),
                   CLOSE);
}

static void test_metallic_roughness(void) {
    assert_head_on(PBR("0.5,0.25,1", "0", "0.5"), (LqVec3){0.48, 0.24, 0.96}, grey(0.04), 0.5);
    assert_head_on(PBR("0.5,0.25,1", "1", "0.8"), grey(0), (LqVec3){0.5, 0.25, 1}, 0.8);
    assert_head_on("'pbrMetallicRoughness':{'metallicFactor':0.5,"
                   "'metallicRoughnessTexture':{'index':0}}",
                   grey(0.48), grey(0.52), 0.6);
}

/* The half vector is 30 degrees from the normal. */
static void test_slanting_light(void) {
    double a2 = pow(0.7, 4), fresnel = 0.04 + 0.96 * pow(1 - sqrt(0.75), 5);
    double facets = a2 / (G_PI * pow(0.75 * (a2 - 1) + 1, 2));
    double visibility = 0.5 / (0.5 + sqrt(0.25 * (1 - a2) + a2));
    double expected = 0.5 * ((1 - fresnel) * 0.5 / G_PI + fresnel * facets * visibility);
    lq_assert_vec3(light_square((Square){PBR("0.5,0.5,0.5", "0", "0.7")}, "", SUN_FROM(RIGHT_60)),
                   grey(expected), 5e-5);
}

static void test_ior_and_specular(void) {
    assert_head_on(PBR("1,1,1", "0", "0.5") WITH("ior", "'ior':2"), grey(8.0 / 9), grey(1.0 / 9),
                   0.5);
    assert_head_on(PBR("1,1,1", "0", "0.5")
                       WITH("specular", "'specularFactor':0.5,'specularColorFactor':[2,1,0]"),
                   grey(0.96), (LqVec3){0.04, 0.02, 0}, 0.5);
    assert_head_on(PBR("1,1,1", "0", "0.5") WITH("specular", "'specularTexture':{'index':0}"),
                   grey(0.984), grey(0.016), 0.5);
}

static void test_specular_glossiness(void) {
    assert_head_on("'name':'a'" WITH("pbrSpecularGlossiness",
                                     "'diffuseFactor':[1,0.5,0,1],'specularFactor':[0.1,0.2,0.3],"
                                     "'glossinessFactor':0.25"),
                   (LqVec3){0.7, 0.35, 0}, (LqVec3){0.1, 0.2, 0.3}, 0.75);
}

static void test_clearcoat(void) {
    assert_head_on(PBR("1,0,0", "0", "1") ",'extensions':{'KHR_materials_specular':{"
                                          "'specularFactor':0},'KHR_materials_clearcoat':{"
                                          "'clearcoatFactor':0.5,'clearcoatRoughnessFactor':0.4}}",
                   (LqVec3){0.98, 0, 0}, grey(0.02), 0.4);
}

/* At roughness 1, D = 3 sin(30 degrees) / (2 pi), and V = 1 / 4 when seen straight on. Under an
 * even sky, sheen gives what it takes from the base. */
static void test_sheen(void) {
#define SHEEN(base)                                                                                \
    PBR(base, "0", "1")                                                                            \
    ",'extensions':{'KHR_materials_specular':{'specularFactor':0},"                                \
    "'KHR_materials_sheen':{'sheenColorFactor':[1,0.5,0],'sheenRoughnessFactor':1}}"
    double peak = 0.5 * 1.5 / (2 * G_PI) / 4;
    lq_assert_vec3(light_square((Square){SHEEN("0,0,0")}, "", SUN_FROM(RIGHT_60)),
                   (LqVec3){peak, peak / 2, 0}, CLOSE);
    /* The integral of (3 / 4) sqrt((1 - z) / 2) z dz from 0 to 1. */
    double albedo = 0.2 / sqrt(2);
    lq_assert_vec3(light_square((Square){SHEEN("1,1,1")}, "'ambient':[0.5,0.5,0.5]", NULL),
                   (LqVec3){0.5, 0.5 - albedo / 4, 0.5 - albedo / 2}, 0.002);
}

static void test_emissive_and_occlusion(void) {
    const char *glowing = MATTE ",'emissiveFactor':[1,0.5,0.25],'emissiveTexture':{'index':0}";
    lq_assert_vec3(light_square((Square){glowing, 1}, "", NULL),
                   (LqVec3){decode_srgb(0.2), 0.5 * decode_srgb(0.6), 0.25}, 0.003);
    const char *strong =
        "'emissiveFactor':[0.1,0.2,0]" WITH("emissive_strength", "'emissiveStrength':4");
    lq_assert_vec3(light_square((Square){strong}, "", NULL), (LqVec3){0.4, 0.8, 0}, CLOSE);
    /* Occlusion dims the sky, and not the sun. */
    const char *occluded = MATTE ",'occlusionTexture':{'index':0,'strength':0.5}";
    lq_assert_vec3(light_square((Square){occluded, 1}, "'ambient':[0.5,0.5,0.5]", SUN),
                   grey(0.5 * 0.6 + 1 / G_PI), CLOSE);
}

/* The map holds (-0.6, 0.2, 1). Green is up, and the normal turns with the surface. */
static void test_normal_map(void) {
    const double sine = sqrt(0.75), length = sqrt(1.4);
    Square square = {MATTE ",'doubleSided':true,'normalTexture':{'index':0}", 1};
    lq_assert_vec3(light_square(square, "", SUN_FROM(ABOVE_60)),
                   grey((0.2 * sine + 0.5) / length / G_PI), CLOSE);
    lq_assert_vec3(light_square(square, "", SUN_FROM(RIGHT_60)), grey(0), CLOSE);
    square.node = "'scale':[-1,1,1]";
    lq_assert_vec3(light_square(square, "", SUN_FROM(ABOVE_60)),
                   grey((0.2 * sine + 0.5) / length / G_PI), CLOSE);
    lq_assert_vec3(light_square(square, "", SUN_FROM(RIGHT_60)),
                   grey((0.6 * sine + 0.5) / length / G_PI), CLOSE);
    square.node = "'rotation':[0,1,0,0]"; /* the back, whose normal is the front's reversed */
    lq_assert_vec3(light_square(square, "", SUN_FROM(ABOVE_60)),
                   grey((-0.2 * sine + 0.5) / length / G_PI), CLOSE);
}

/* Turned 45 degrees and then stretched to twice the width, it slopes by 1 in 2. */
static void test_normal_under_shear(void) {
    g_auto(Fixture) fixture = fixture_new();
    fixture_write_square(&fixture, "square.gltf",
                         (Square){MATTE, .node = "'rotation':[0,0.3826834324,0,0.9238795325]"});
    fixture_open(&fixture, "", SUN ",{'id':'#2','model':'square.gltf','scale':[2,1,1]}", NULL);
    fixture_draw(&fixture);
    lq_assert_vec3(get_middle(&fixture), grey(2 / sqrt(5) / G_PI), CLOSE);
}

/* Pixel (8, 8) is under the lamp, and pixel (14, 8) is 0.75 m aside and 1.25 m from it. */
static void test_lamps(void) {
#define LAMP(members) "{'id':'#1','translation':[0.0625,-0.0625,1],'light':{" members "}}"
    g_auto(Fixture) fixture = fixture_new();
    double aside = 0.8 / (1.25 * 1.25) / G_PI;
    fixture_show_square(&fixture, (Square){MATTE}, "",
                        LAMP("'type':'point','intensity':2,'color':[1,0.5,0]"));
    lq_assert_vec3(get_middle(&fixture), (LqVec3){2 / G_PI, 1 / G_PI, 0}, CLOSE);
    lq_assert_vec3(fixture_get_light(&fixture, 14, 8), (LqVec3){2 * aside, aside, 0}, CLOSE);
    fixture_show_square(&fixture, (Square){MATTE}, "", LAMP("'type':'point','range':2.5"));
    lq_assert_vec3(fixture_get_light(&fixture, 14, 8), grey(aside * 15 / 16), CLOSE);
    fixture_show_square(&fixture, (Square){MATTE}, "",
                        LAMP("'type':'spot','inner_cone':0.2,'outer_cone':0.8"));
    double cone = (0.8 - cos(0.8)) / (cos(0.2) - cos(0.8));
    lq_assert_vec3(get_middle(&fixture), grey(1 / G_PI), CLOSE);
    lq_assert_vec3(fixture_get_light(&fixture, 14, 8), grey(aside * cone * cone), CLOSE);
    lq_assert_vec3(fixture_get_light(&fixture, 0, 0), grey(0), 0);
}

static void test_light_tracks(void) {
    g_auto(Fixture) fixture = fixture_new();
    fixture_write_square(&fixture, "square.gltf", (Square){MATTE});
    fixture_open(
        &fixture, "", SUN ",{'id':'#2','model':'square.gltf'}",
        "'bindings':[{'id':'a','kind':'object','object':'#1'}],'tracks':["
        "{'id':'c','binding':'a','channel':'light.color','keys':["
        "{'tick':0,'value':[1,0.5,0]}]},"
        "{'id':'i','binding':'a','channel':'light.intensity','keys':[{'tick':0,'value':2}]},"
        "{'id':'v','binding':'a','channel':'visible','keys':["
        "{'tick':0,'value':true},{'tick':1,'value':false}]}]");
    fixture_draw(&fixture);
    lq_assert_vec3(get_middle(&fixture), (LqVec3){2 / G_PI, 1 / G_PI, 0}, CLOSE);
    fixture_seek(&fixture, 1);
    fixture_draw(&fixture);
    lq_assert_vec3(get_middle(&fixture), grey(0), 0);
}

/* A white ball vanishes under an even sky. */
static void test_white_furnace(void) {
    g_auto(Fixture) fixture = fixture_new();
    for (int i = 0; i < 4; i++) {
        g_autofree char *ball =
            g_strdup_printf("{'id':'#1','shape':'sphere','scale':[2,2,2],'material':{"
                            "'base_color':[1,1,1],'metallic':%d,'roughness':%d}}",
                            i % 2, i / 2);
        fixture_open(&fixture, "'ambient':[0.5,0.5,0.5]", ball, NULL);
        fixture_draw(&fixture);
        for (guint x = 0; x < 16; x++)
            lq_assert_vec3(fixture_get_light(&fixture, x, 8), grey(0.5), CLOSE);
    }
}

/* The background is a red and a blue half. Glass passes its colour of what it does not reflect. */
static void test_transmission(void) {
#define GLASS(roughness)                                                                           \
    PBR("0.5,1,1", "0", roughness) WITH("transmission", "'transmissionFactor':1")
    g_auto(Fixture) fixture = fixture_new();
    const char *wall = "{'id':'#1','shape':'box','translation':[-1,0,-2],'scale':[2,2,1],"
                       "'material':{'unlit':true,'base_color':[1,0,0]}}";
    fixture.settings.width = fixture.settings.height = 64;
    fixture_show_square(&fixture, (Square){GLASS("0")}, "'background':[0,0,1]", wall);
    lq_assert_vec3(fixture_get_light(&fixture, 31, 32), (LqVec3){0.48, 0, 0}, 0.01);
    lq_assert_vec3(fixture_get_light(&fixture, 32, 32), (LqVec3){0, 0, 0.96}, 0.01);
    fixture_show_square(&fixture, (Square){GLASS("1")}, "'background':[0,0,1]", wall);
    lq_assert_vec3(fixture_get_light(&fixture, 31, 32), (LqVec3){0.245, 0, 0.49}, 0.05);
    lq_assert_vec3(fixture_get_light(&fixture, 2, 32), (LqVec3){0.49, 0, 0}, 0.01);
    fixture.settings.transparent = TRUE;
    fixture_draw(&fixture);
    g_assert_cmpfloat_with_epsilon(fixture_get_code(&fixture, 60, 32, 3) / 65535.0,
                                   1 - 0.98 * 2.5 / 3, 0.02);
}

/* Red where x is positive, green where y is, and blue where z is. */
static void write_octants(const Fixture *fixture) {
    g_autoptr(GString) file = g_string_new("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n");
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 64; x++) {
            guint8 texel[] = {x >= 32 ? 128 : 0, y < 16 ? 128 : 0, x < 16 || x >= 48 ? 128 : 0,
                              129};
            g_string_append_len(file, (const char *)texel, 4);
        }
    g_autofree char *path = g_build_filename(fixture->folder.path, "sky.hdr", NULL);
    g_assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));
}

static void test_panorama(void) {
#define SKY "'panorama':'sky.hdr','panorama_intensity':0.5"
    const double close = 0.006;
    g_auto(Fixture) fixture = fixture_new();
    write_octants(&fixture);
    /* Half of the sky, at an angle a from the normal, gives (1 + cos a) / 2 of the whole. */
    fixture_show_square(&fixture, (Square){MATTE, .node = "'rotation':" ABOVE_60}, SKY, NULL);
    lq_assert_vec3(get_middle(&fixture), (LqVec3){0.25, (1 + sqrt(0.75)) / 4, 0.375}, close);

    fixture.view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
    fixture_show_square(&fixture, (Square){PBR("1,1,1", "1", "0")}, SKY, NULL);
    lq_assert_vec3(fixture_get_light(&fixture, 15, 0), (LqVec3){0.5, 0.5, 0}, close);
    lq_assert_vec3(fixture_get_light(&fixture, 0, 15), grey(0), close);
    lq_assert_vec3(fixture_get_light(&fixture, 10, 10), (LqVec3){0.5, 0, 0.5},
                   close); /* a mirror */

    /* A quarter turn brings what was at +X to -Z, and what was at +Z to +X. */
    fixture_show_square(&fixture, (Square){MATTE}, SKY ",'panorama_rotation':1.5707963268", NULL);
    lq_assert_vec3(fixture_get_light(&fixture, 15, 15), (LqVec3){0.5, 0, 0.5}, close);
    lq_assert_vec3(get_middle(&fixture), (LqVec3){0, 0.25, 0.25}, close);
    fixture.settings.transparent = TRUE;
    fixture_draw(&fixture);
    g_assert_cmpuint(fixture_get_code(&fixture, 15, 15, 3), ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lighting/metallic-roughness", test_metallic_roughness);
    g_test_add_func("/lighting/slanting-light", test_slanting_light);
    g_test_add_func("/lighting/ior-and-specular", test_ior_and_specular);
    g_test_add_func("/lighting/specular-glossiness", test_specular_glossiness);
    g_test_add_func("/lighting/clearcoat", test_clearcoat);
    g_test_add_func("/lighting/sheen", test_sheen);
    g_test_add_func("/lighting/emissive-and-occlusion", test_emissive_and_occlusion);
    g_test_add_func("/lighting/normal-map", test_normal_map);
    g_test_add_func("/lighting/normal-under-shear", test_normal_under_shear);
    g_test_add_func("/lighting/lamps", test_lamps);
    g_test_add_func("/lighting/light-tracks", test_light_tracks);
    g_test_add_func("/lighting/white-furnace", test_white_furnace);
    g_test_add_func("/lighting/transmission", test_transmission);
    g_test_add_func("/lighting/panorama", test_panorama);
    return fixture_run_tests();
}
