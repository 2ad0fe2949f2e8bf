/* glTF's material model on every back end: under a sun against the specification's formulas, and
 * under a uniform sky against closed forms. */
#include "reference.h"

/* Lambert's surface is one with this extension. */
#define NO_SPECULAR EXTENSION("specular", "'specularFactor':0")
#define HALF_SKY "'ambient':[0.5,0.5,0.5]"
/* The renderer reads the albedo of sheen from a table of 8-bit values. */
#define SHEEN_TABLE_ERROR (1.0 / 255)

/* Of the one texel of texture 0. */
#define R 0.2
#define G 0.6
#define B 1.0
#define A 0.4
#define SRGB_TEXEL ((LqVec3){decode_srgb(R), decode_srgb(G), decode_srgb(B)})
/* 2 * (R, G, B) - 1, with x and y scaled. */
#define MAPPED_NORMAL(x, y) lq_vec3_normalize((LqVec3){-0.6 * (x), 0.2 * (y), 1})

/* 60 degrees from the normal, so that the slanted view looks into the highlight. */
static const Light sun_above[] = {{"directional", {1, 1, 1}, {0, -1.7320508076, -1}}, {0}};
static const Light sun_at_right[] = {{"directional", {1, 1, 1}, {-1.7320508076, 0, -1}}, {0}};
static const LqVec3 orange = {1, 0.5, 0.2};

static void write_texel(const Fixture *fixture) {
    fixture_write_png(fixture, 0, 1, 1, (guint8[]){51, 153, 255, 102});
}

static void assert_square(Fixture *fixture, Square square, const Material *expected,
                          const Light *lights, double slack) {
    write_texel(fixture);
    square.texture_count = 1;
    open_lit_square(fixture, square, lights);
    assert_shading(fixture, expected, lights, slack);
}

static void assert_material(Fixture *fixture, const char *json, const Material *expected,
                            double slack) {
    assert_square(fixture, (Square){json}, expected, sun_above, slack);
}

/* The middle pixel is then on the camera's axis. */
static void show_under_sky(Fixture *fixture, const char *material, const char *lights) {
    fixture->settings.width = fixture->settings.height = 3;
    write_texel(fixture);
    fixture_show_square(fixture, (Square){material, 1}, HALF_SKY, lights);
}

/* With the light, the view and the normal in line, GGX reflects F / (4 pi roughness^4) of a lux. */
static void assert_head_on(Material material, LqVec3 diffuse, LqVec3 fresnel, double roughness) {
    LqVec3 sum = lq_vec3_add(diffuse, lq_vec3_scale(fresnel, 1 / (4 * pow(roughness, 4))));
    lq_assert_vec3(material_reflect(&material, material.normal, material.normal),
                   lq_vec3_scale(sum, 1 / G_PI), 1e-12);
}

/* The formulas that the other tests trust, against values worked out by hand. */
static void test_reference(void) {
    const LqVec3 color = {0.5, 0.25, 1}, front = {0, 0, 1}, slanted = {sqrt(0.75), 0, 0.5};
    assert_head_on(material_new(color, 0, 0.5), (LqVec3){0.48, 0.24, 0.96}, grey(0.04), 0.5);
    assert_head_on(material_new(color, 1, 0.8), grey(0), color, 0.8);
    assert_head_on(material_new(grey(1), 0.5, 0.6), grey(0.48), grey(0.52), 0.6);
    Material material = material_new(grey(1), 0, 0.5);
    material.specular = 0.5;
    material.specular_color = (LqVec3){2, 1, 0};
    assert_head_on(material, grey(0.96), (LqVec3){0.04, 0.02, 0}, 0.5);
    material = material_new(grey(1), 0, 0.5);
    material.ior = 2;
    assert_head_on(material, grey(8.0 / 9), grey(1.0 / 9), 0.5);
    material.specular = 0;
    material.clearcoat = 0.5;
    material.clearcoat_roughness = 0.4;
    assert_head_on(material, grey(0.98), grey(0.02), 0.4);

    /* The half vector is 30 degrees from the normal. */
    double a2 = pow(0.7, 4), fresnel = 0.04 + 0.96 * pow(1 - sqrt(0.75), 5);
    double facets = a2 / (G_PI * pow(0.75 * (a2 - 1) + 1, 2));
    double visibility = 0.5 / (0.5 + sqrt(0.25 * (1 - a2) + a2));
    material = material_new(grey(0.5), 0, 0.7);
    lq_assert_vec3(material_reflect(&material, front, slanted),
                   grey(0.5 * ((1 - fresnel) * 0.5 / G_PI + fresnel * facets * visibility)), 1e-12);

    /* Sheen of roughness 1 has D = 3 sin(30 degrees) / (2 pi) there, and V = 1 / 4. */
    material = material_new(grey(0), 0, 1);
    material.specular = 0;
    material.sheen_color = grey(1);
    material.sheen_roughness = 1;
    lq_assert_vec3(material_reflect(&material, front, slanted), grey(0.5 * 1.5 / (2 * G_PI) / 4),
                   1e-12);
    /* The integral of (3 / 4) sqrt((1 - z) / 2) z dz from 0 to 1. */
    g_assert_cmpfloat_with_epsilon(integrate_sheen(1, 1), 0.2 / sqrt(2), 5e-4);
}

static void test_metallic_roughness(Fixture *fixture) {
    Material material = material_new(orange, 0, 0.5);
    assert_material(fixture, PBR("1,0.5,0.2", "0", "0.5"), &material, 0);
    material = material_new(orange, 1, 0.8);
    assert_material(fixture, PBR("1,0.5,0.2", "1", "0.8"), &material, 0);
    material = material_new(grey(1), 0.5 * B, G);
    assert_material(fixture,
                    "'pbrMetallicRoughness':{'metallicFactor':0.5,"
                    "'metallicRoughnessTexture':{'index':0}}",
                    &material, 0);
}

/* The factor, the sRGB texture and the linear vertex colour (0.5, 1, 0.25) are multiplied. */
static void test_base_color(Fixture *fixture) {
    Square square = {"'pbrMetallicRoughness':{'metallicFactor':0,'baseColorFactor':[1,0.8,1,1],"
                     "'baseColorTexture':{'index':0}}",
                     .attributes = "'COLOR_0':5"};
    Material material =
        material_new((LqVec3){SRGB_TEXEL.x * 0.5, SRGB_TEXEL.y * 0.8, SRGB_TEXEL.z * 0.25}, 0, 1);
    assert_square(fixture, square, &material, sun_above, SRGB_DECODING_ERROR * 0.5 / G_PI);
}

static void test_ior_and_specular(Fixture *fixture) {
#define SPECULAR(members) PBR("1,0.5,0.2", "0", "0.5") EXTENSIONS(EXTENSION("specular", members))
    Material material = material_new(orange, 0, 0.5);
    material.ior = 2;
    assert_material(fixture, PBR("1,0.5,0.2", "0", "0.5") EXTENSIONS(EXTENSION("ior", "'ior':2")),
                    &material, 0);
    material.ior = 1.5;
    material.specular = 0.5;
    material.specular_color = (LqVec3){2, 1, 0};
    assert_material(fixture, SPECULAR("'specularFactor':0.5,'specularColorFactor':[2,1,0]"),
                    &material, 0);
    material.specular = A;
    material.specular_color = SRGB_TEXEL;
    assert_material(fixture,
                    SPECULAR("'specularTexture':{'index':0},'specularColorTexture':{'index':0}"),
                    &material, SRGB_DECODING_ERROR * 0.04);
}

/* KHR_materials_specular says that this is a dielectric with an ior of 0, whose F0 is its colour.
 */
static void test_specular_glossiness(Fixture *fixture) {
#define GLOSSY(members)                                                                            \
    "'name':'a'" EXTENSIONS(                                                                       \
        EXTENSION("pbrSpecularGlossiness", "'diffuseFactor':[1,0.5,0.2,1]," members))
    Material material = material_new(orange, 0, 0.75);
    material.ior = 0;
    material.specular_color = (LqVec3){0.1, 0.2, 0.3};
    assert_material(fixture, GLOSSY("'specularFactor':[0.1,0.2,0.3],'glossinessFactor':0.25"),
                    &material, 0);
    material.roughness = 1 - A;
    material.specular_color = lq_vec3_scale(SRGB_TEXEL, 0.5);
    assert_material(
        fixture, GLOSSY("'specularFactor':[0.5,0.5,0.5],'specularGlossinessTexture':{'index':0}"),
        &material, SRGB_DECODING_ERROR);
}

#define COATED(more, members)                                                                      \
    PBR("1,0.5,0.2", "0", "1") more EXTENSIONS(EXTENSION("clearcoat", members))

static void test_clearcoat(Fixture *fixture) {
    Material material = material_new(orange, 0, 1);
    material.clearcoat = 0.5;
    material.clearcoat_roughness = 0.4;
    assert_material(fixture, COATED("", "'clearcoatFactor':0.5,'clearcoatRoughnessFactor':0.4"),
                    &material, 0);
    material.clearcoat = R;
    material.clearcoat_roughness = 0.5 * G;
    assert_material(fixture,
                    COATED("", "'clearcoatFactor':1,'clearcoatTexture':{'index':0},"
                               "'clearcoatRoughnessFactor':0.5,"
                               "'clearcoatRoughnessTexture':{'index':0}"),
                    &material, 0);
}

/* The base and the coat each follow their own normal map, and no other. */
static void test_clearcoat_normals(Fixture *fixture) {
#define COAT "'clearcoatFactor':1,'clearcoatRoughnessFactor':0.5"
    Material material = material_new(orange, 0, 1);
    material.clearcoat = 1;
    material.clearcoat_roughness = 0.5;
    material.clearcoat_normal = MAPPED_NORMAL(0.5, 0.5);
    assert_material(fixture, COATED("", COAT ",'clearcoatNormalTexture':{'index':0,'scale':0.5}"),
                    &material, 0);
    material.clearcoat_normal = material.normal;
    material.normal = MAPPED_NORMAL(1, 1);
    const char *bumpy_base = COATED(",'normalTexture':{'index':0}", COAT);
    assert_material(fixture, bumpy_base, &material, 0);
    /* The base then faces away from the sun, but the coat does not. */
    assert_square(fixture, (Square){bumpy_base}, &material, sun_at_right, 0);
}

/* The coat passes what its Fresnel term, taken at its own normal, does not reflect. */
static void test_emission_under_clearcoat(Fixture *fixture) {
#define GLOW ",'emissiveFactor':[0.5,0.5,0.5]"
    Material material = material_new(orange, 0, 1);
    material.emissive = grey(0.5);
    material.clearcoat = 1;
    material.clearcoat_roughness = 0.5;
    assert_material(fixture, COATED(GLOW, COAT), &material, 0);
    material.clearcoat_normal = MAPPED_NORMAL(1, 1);
    assert_material(fixture, COATED(GLOW, COAT ",'clearcoatNormalTexture':{'index':0}"), &material,
                    0);
}

/* Over black, a smooth coat shows its Fresnel term of the sky. The view's cosine is 0.6. */
static void test_clearcoat_under_sky(Fixture *fixture) {
    fixture_look(fixture, (LqVec3){0, -4, 3}, (LqVec3){0});
    show_under_sky(fixture,
                   PBR("0,0,0", "0", "1")
                       EXTENSIONS(NO_SPECULAR "," EXTENSION("clearcoat", "'clearcoatFactor':0.8")),
                   NULL);
    fixture_assert_light(fixture, 1, 1, grey(0.5 * 0.8 * (0.04 + 0.96 * pow(0.4, 5))), 1e-4);
}

static void test_sheen(Fixture *fixture) {
#define SHEEN(members) PBR("0.4,0.2,0", "0", "1") EXTENSIONS(EXTENSION("sheen", members))
    const double slack = SHEEN_TABLE_ERROR * 0.1; /* times the radiance of the base */
    Material material = material_new((LqVec3){0.4, 0.2, 0}, 0, 1);
    material.sheen_color = (LqVec3){0.2, 0.5, 1};
    material.sheen_roughness = 0.8;
    const char *plain = SHEEN("'sheenColorFactor':[0.2,0.5,1],'sheenRoughnessFactor':0.8");
    assert_material(fixture, plain, &material, slack);
    material.sheen_color = SRGB_TEXEL;
    material.sheen_roughness = A;
    const char *textured = SHEEN("'sheenColorFactor':[1,1,1],'sheenColorTexture':{'index':0},"
                                 "'sheenRoughnessFactor':1,'sheenRoughnessTexture':{'index':0}");
    assert_square(fixture, (Square){textured}, &material, sun_at_right, slack);
}

/* Sheen gives back, in its own colour, what it takes from the base. */
static void test_sheen_under_sky(Fixture *fixture) {
    const LqVec3 viewpoints[] = {{0, 0, 5}, {0, -4, 3}};
    for (guint i = 0; i < G_N_ELEMENTS(viewpoints); i++) {
        fixture_look(fixture, viewpoints[i], (LqVec3){0});
        show_under_sky(fixture,
                       PBR("1,1,1", "0", "1") EXTENSIONS(NO_SPECULAR "," EXTENSION(
                           "sheen", "'sheenColorFactor':[1,0.5,0],'sheenRoughnessFactor':1")),
                       NULL);
        double albedo = integrate_sheen(viewpoints[i].z / 5, 1);
        double noise = fixture_refine(fixture, 1, 1, 0.1);
        fixture_assert_light(fixture, 1, 1, (LqVec3){0.5, 0.5 - albedo / 4, 0.5 - albedo / 2},
                             noise + SHEEN_TABLE_ERROR * 0.5);
    }
}

/* The coat lies over the sheen. */
static void test_clearcoat_over_sheen(Fixture *fixture) {
    Material material = material_new(grey(0.4), 0.5, 0.6);
    material.sheen_color = orange;
    material.sheen_roughness = material.clearcoat = 1;
    material.clearcoat_roughness = 0.5;
    assert_material(fixture,
                    PBR("0.4,0.4,0.4", "0.5", "0.6")
                        EXTENSIONS(EXTENSION("clearcoat", COAT) "," EXTENSION(
                            "sheen", "'sheenColorFactor':[1,0.5,0.2],'sheenRoughnessFactor':1")),
                    &material, SHEEN_TABLE_ERROR * 0.4);
}

/* Green is up, and the normal turns with the surface. */
static void test_normal_map(Fixture *fixture) {
#define BUMPY(members)                                                                             \
    PBR("1,0.5,0.2", "0", "0.5") ",'doubleSided':true,'normalTexture':{'index':0" members "}"
    static const struct {
        const char *material, *node;
        double x, y;
    } cases[] = {
        {BUMPY(""), NULL, 1, 1},
        {BUMPY(",'scale':0.5"), NULL, 0.5, 0.5},
        {BUMPY(""), "'scale':[-1,1,1]", -1, 1},
        {BUMPY(""), "'rotation':[0,1,0,0]", 1, -1}, /* the back has the front's normal, reversed */
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        Material material = material_new(orange, 0, 0.5);
        material.normal = MAPPED_NORMAL(cases[i].x, cases[i].y);
        Square square = {cases[i].material, .node = cases[i].node};
        assert_square(fixture, square, &material, sun_above, 0);
        assert_square(fixture, square, &material, sun_at_right, 0);
    }
}

/* Turned 45 degrees and then stretched to twice the width, the square slopes by 1 in 2. */
static void test_normal_under_shear(Fixture *fixture) {
    const LqVec3 front = {0, 0, 1};
    Material material = material_new(orange, 0, 0.5);
    material.normal = lq_vec3_normalize((LqVec3){1, 0, 2});
    fixture->settings.width = fixture->settings.height = 3;
    fixture_write_square(fixture, "square.gltf",
                         (Square){PBR("1,0.5,0.2", "0", "0.5"),
                                  .node = "'rotation':[0,0.3826834324,0,0.9238795325]"});
    fixture_show(fixture, "",
                 "{'id':'#1','light':{'type':'directional'}},"
                 "{'id':'#2','model':'square.gltf','scale':[2,1,1]}",
                 NULL);
    fixture_assert_light(fixture, 1, 1, material_reflect(&material, front, front), 0);
}

static void test_emission(Fixture *fixture) {
    Material material = material_new(grey(0.5), 0, 1);
    material.emissive = (LqVec3){SRGB_TEXEL.x, 0.5 * SRGB_TEXEL.y, 0.25};
    assert_material(fixture,
                    PBR("0.5,0.5,0.5", "0", "1") ",'emissiveFactor':[1,0.5,0.25],"
                                                 "'emissiveTexture':{'index':0}",
                    &material, SRGB_DECODING_ERROR);
    material.emissive = (LqVec3){0.4, 0.8, 0};
    assert_material(fixture,
                    PBR("0.5,0.5,0.5", "0", "1") ",'emissiveFactor':[0.1,0.2,0]" EXTENSIONS(
                        EXTENSION("emissive_strength", "'emissiveStrength':4")),
                    &material, 0);
}

/* The map dims the sky and not the sun. A sampled profile finds what blocks the sky instead. */
static void test_occlusion_map(Fixture *fixture) {
    fixture->settings.shadows = TRUE;
    show_under_sky(
        fixture,
        PBR("1,1,1", "0",
            "1") ",'occlusionTexture':{'index':0,'strength':0.5}" EXTENSIONS(NO_SPECULAR),
        "{'id':'#1','light':{'type':'directional'}}");
    double open = fixture->traits & TRAIT_SAMPLED ? 1 : 1 + 0.5 * (R - 1);
    fixture_assert_light(fixture, 1, 1, grey(0.5 * open + 1 / G_PI), 0);
}

/* Straight on, GGX of roughness 1 reflects 1 - ln 2. What it misses bounces again between the
 * facets, tinted by the mean of the Fresnel term. */
static void test_rough_metal_under_sky(Fixture *fixture) {
    show_under_sky(fixture, PBR("0.5,0.5,0.5", "1", "1"), NULL);
    double albedo = 0.5 * (1 - G_LN2) / (1 - (0.5 + 0.5 / 21) * G_LN2);
    double noise = fixture_refine(fixture, 1, 1, 0.1);
    fixture_assert_light(fixture, 1, 1, grey(0.5 * albedo), noise + GGX_ALBEDO_ERROR * 0.5);
}

/* A white ball vanishes under a uniform sky. */
static void test_white_furnace(Fixture *fixture) {
    for (int i = 0; i < 4; i++) {
        g_autofree char *ball =
            g_strdup_printf("{'id':'#1','shape':'sphere','scale':[2,2,2],'material':{"
                            "'base_color':[1,1,1],'metallic':%d,'roughness':%d}}",
                            i % 2, i / 2);
        fixture_show(fixture, HALF_SKY, ball, NULL);
        for (guint x = 0; x <= 8; x += 2)
            fixture_assert_light(fixture, x, 8, grey(0.5), fixture_refine(fixture, x, 8, 0.1));
    }
}

/* So does a white surface with every layer and a normal map. */
static void test_layered_furnace(Fixture *fixture) {
    show_under_sky(fixture,
                   PBR("1,1,1", "0", "0.5") ",'normalTexture':{'index':0}" EXTENSIONS(
                       EXTENSION("clearcoat", COAT) "," EXTENSION(
                           "sheen", "'sheenColorFactor':[1,1,1],'sheenRoughnessFactor':0.7")),
                   NULL);
    fixture_assert_light(fixture, 1, 1, grey(0.5), fixture_refine(fixture, 1, 1, 0.1));
}

#define GLASS(roughness, members)                                                                  \
    PBR("0.5,1,1", "0", roughness) EXTENSIONS(EXTENSION("transmission", members))

static void test_transmitted_sun(Fixture *fixture) {
    static const Light suns[] = {{"directional", {0.2, 0.2, 0.2}, {0.3, -0.5, 1}},
                                 {"directional", {1, 1, 1}, {1, 0, -1}},
                                 {0}};
    Material material = material_new((LqVec3){0.5, 1, 1}, 0, 0.6);
    material.transmission = 1;
    assert_square(fixture, (Square){GLASS("0.6", "'transmissionFactor':1")}, &material, suns, 0);
    material.transmission = R;
    assert_square(
        fixture, (Square){GLASS("0.6", "'transmissionFactor':1,'transmissionTexture':{'index':0}")},
        &material, suns, 0);
}

/* Behind the glass, the left half is red and the right half is the blue background. Glass passes,
 * in its own colour, what it does not reflect: 96 % if it is smooth, and 98 % if it is rough. */
static void test_view_through_glass(Fixture *fixture) {
#define WALL(material)                                                                             \
    "{'id':'#1','shape':'plane','translation':[-500,0,-0.01],'scale':[1000,1,1000],"               \
    "'rotation':[0.7071067812,0,0,0.7071067812],'material':{" material "}}"
    const char *walls[] = {WALL("'unlit':true,'base_color':[1,0,0]"),
                           WALL("'base_color':[0,0,0],'metallic':1,'emissive':[1,0,0]")};
    const char *blue = "'background':[0,0,1]";
    fixture->settings.width = fixture->settings.height = 64;
    for (guint i = 0; i < G_N_ELEMENTS(walls); i++) {
        fixture_show_square(fixture, (Square){GLASS("0", "'transmissionFactor':1")}, blue,
                            walls[i]);
        fixture_assert_light(fixture, 31, 32, (LqVec3){0.48, 0, 0},
                             fixture_refine(fixture, 31, 32, 0.1) + GGX_ALBEDO_ERROR * 0.1);
        fixture_assert_light(fixture, 32, 32, (LqVec3){0, 0, 0.96},
                             fixture_refine(fixture, 32, 32, 0.2) + GGX_ALBEDO_ERROR * 0.1);
    }
    /* At roughness 1, GGX of F0 0.04 reflects about 0.04 (1 - ln 2) / (1 - 0.086 ln 2). */
    double passed = 1 - 0.04 * (1 - G_LN2) / (1 - (0.04 + 0.96 / 21) * G_LN2);
    fixture->settings.width = 63; /* puts the wall's edge in the middle of pixel 31 */
    fixture->settings.antialias = TRUE;
    fixture_show_square(fixture, (Square){GLASS("1", "'transmissionFactor':1")}, blue, walls[0]);
    fixture_assert_light(fixture, 31, 32, (LqVec3){passed / 4, 0, passed / 2},
                         fixture_refine(fixture, 31, 32, 0.5) + 0.04);
    fixture_assert_light(fixture, 2, 32, (LqVec3){passed / 2, 0, 0},
                         fixture_refine(fixture, 2, 32, 0.2) + GGX_ALBEDO_ERROR);
    fixture->settings.transparent = TRUE;
    fixture_draw(fixture);
    fixture_assert_alpha(fixture, 60, 32, 1 - passed * 2.5 / 3,
                         fixture_refine(fixture, 60, 32, 0.3) + GGX_ALBEDO_ERROR);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/materials/reference", test_reference);
    fixture_add_test("/materials/metallic-roughness", test_metallic_roughness);
    fixture_add_test("/materials/base-color", test_base_color);
    fixture_add_test("/materials/ior-and-specular", test_ior_and_specular);
    fixture_add_test("/materials/specular-glossiness", test_specular_glossiness);
    fixture_add_test("/materials/clearcoat", test_clearcoat);
    fixture_add_test("/materials/clearcoat-normals", test_clearcoat_normals);
    fixture_add_test("/materials/emission-under-clearcoat", test_emission_under_clearcoat);
    fixture_add_test("/materials/clearcoat-under-sky", test_clearcoat_under_sky);
    fixture_add_test("/materials/sheen", test_sheen);
    fixture_add_test("/materials/sheen-under-sky", test_sheen_under_sky);
    fixture_add_test("/materials/clearcoat-over-sheen", test_clearcoat_over_sheen);
    fixture_add_test("/materials/normal-map", test_normal_map);
    fixture_add_test("/materials/normal-under-shear", test_normal_under_shear);
    fixture_add_test("/materials/emission", test_emission);
    fixture_add_test("/materials/occlusion-map", test_occlusion_map);
    fixture_add_test("/materials/rough-metal-under-sky", test_rough_metal_under_sky);
    fixture_add_test("/materials/white-furnace", test_white_furnace);
    fixture_add_test("/materials/layered-furnace", test_layered_furnace);
    fixture_add_test("/materials/transmitted-sun", test_transmitted_sun);
    fixture_add_test("/materials/view-through-glass", test_view_through_glass);
    return fixture_run_tests();
}
