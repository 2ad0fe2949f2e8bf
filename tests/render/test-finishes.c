/* KHR_materials_iridescence and _anisotropy on every back end: under a sun against their formulas,
 * and under a uniform sky against closed forms. */
#include "reference.h"

#define FILM(members) EXTENSION("iridescence", members)
#define BRUSHED(members) EXTENSION("anisotropy", members)

static const Light sun[] = {{"directional", {1, 1, 1}, {-0.5, -1.2, -1}}, {0}};
static const LqVec3 orange = {1, 0.5, 0.2};

/* Texture 0 is (0.2, 0.6, 1), and texture 1 is (0.8, 1, 0.6). */
static Square with_textures(const Fixture *fixture, const char *material) {
    fixture_write_png(fixture, 0, 1, 1, (guint8[]){51, 153, 255, 255});
    fixture_write_png(fixture, 1, 1, 1, (guint8[]){204, 255, 153, 255});
    return (Square){material, 2};
}

static void assert_material(Fixture *fixture, const char *json, const Material *expected) {
    open_lit_square(fixture, with_textures(fixture, json), sun);
    assert_shading(fixture, expected, sun, 0);
}

static void test_iridescence(Fixture *fixture) {
    Material material = material_new(orange, 0, 0.5);
    material.iridescence = 1;
    material.film_ior = 1.3;
    material.film_thickness = 400;
    assert_material(fixture, PBR("1,0.5,0.2", "0", "0.5") EXTENSIONS(FILM("'iridescenceFactor':1")),
                    &material);
    material.metallic = 0.7;
    material.iridescence = 0.9 * 0.8;
    material.film_ior = 1.8;
    material.film_thickness = 200 + 0.6 * 500;
    assert_material(
        fixture,
        PBR("1,0.5,0.2", "0.7", "0.5") EXTENSIONS(
            FILM("'iridescenceFactor':0.9,'iridescenceTexture':{'index':1},'iridescenceIor':1.8,"
                 "'iridescenceThicknessMinimum':200,'iridescenceThicknessMaximum':700,"
                 "'iridescenceThicknessTexture':{'index':0}")),
        &material);
}

static void test_anisotropy(Fixture *fixture) {
    Material material = material_new(orange, 1, 0.4);
    material.anisotropy = 0.7;
    assert_material(fixture,
                    PBR("1,0.5,0.2", "1", "0.4") EXTENSIONS(BRUSHED("'anisotropyStrength':0.7")),
                    &material);
    material.anisotropy = 0.9 * 0.6;
    material.anisotropy_angle = atan2(1, 0.6) + 0.3;
    assert_material(
        fixture,
        PBR("1,0.5,0.2", "1", "0.4") EXTENSIONS(BRUSHED(
            "'anisotropyStrength':0.9,'anisotropyRotation':0.3,'anisotropyTexture':{'index':1}")),
        &material);
}

/* Turned over about Y, the square shows its back, and its tangent runs along -X. */
static void test_anisotropy_from_behind(Fixture *fixture) {
    Material material = material_new(orange, 1, 0.4);
    material.anisotropy = 0.7;
    material.anisotropy_angle = G_PI - 1;
    fixture_write_square(fixture, "back.gltf",
                         (Square){"'doubleSided':true," PBR("1,0.5,0.2", "1", "0.4") EXTENSIONS(
                             BRUSHED("'anisotropyStrength':0.7,'anisotropyRotation':1"))});
    fixture_open(
        fixture, "",
        "{'id':'#1','light':{'type':'directional'},'rotation':[-0.2588190451,0,0,0.9659258263]},"
        "{'id':'#2','model':'back.gltf','rotation':[0,1,0,0],'scale':[50,50,50]}",
        NULL);
    assert_shading(fixture, &material,
                   (const Light[]){{"directional", {1, 1, 1}, {0, -0.5, -0.8660254038}}, {0}}, 0);
}

static void show_under_sky(Fixture *fixture, const char *material) {
    fixture->settings.width = fixture->settings.height = 3;
    fixture_show_square(fixture, (Square){material}, "'ambient':[0.5,0.5,0.5]", NULL);
}

/* A quarter of green's wavelength, at the root of the base's index, is an antireflection coating.
 * Half of it changes nothing. */
static void test_quarter_wave(Fixture *fixture) {
#define COATED(thickness)                                                                          \
    PBR("0,0,0", "0", "0")                                                                         \
    EXTENSIONS(EXTENSION("ior", "'ior':2.25") "," FILM(                                            \
        "'iridescenceFactor':1,'iridescenceIor':1.5,'iridescenceThicknessMaximum':" thickness))
    show_under_sky(fixture, COATED("90"));
    g_assert_cmpfloat_with_epsilon(fixture_get_light(fixture, 1, 1).y, 0, 0.004);
    show_under_sky(fixture, COATED("180"));
    g_assert_cmpfloat_with_epsilon(fixture_get_light(fixture, 1, 1).y, 0.5 * pow(1.25 / 3.25, 2),
                                   0.004);
}

/* White stays white, straight on and from a slant along and across the grain. */
static void test_brushed_furnace(Fixture *fixture) {
    static const char *const materials[] = {
        PBR("1,1,1", "1", "0.1") EXTENSIONS(BRUSHED("'anisotropyStrength':1")),
        PBR("1,1,1", "1", "0.5") EXTENSIONS(BRUSHED("'anisotropyStrength':0.6"))};
    static const LqVec3 eyes[] = {{0, 0, 5}, {4, 0, 2}, {0, 4, 2}, {3, 3, 1}};
    for (gsize i = 0; i < G_N_ELEMENTS(materials); i++) {
        show_under_sky(fixture, materials[i]);
        for (gsize k = 0; k < G_N_ELEMENTS(eyes); k++) {
            fixture_look(fixture, eyes[k], (LqVec3){0});
            fixture_draw(fixture);
            fixture_assert_light(fixture, 1, 1, grey(0.5),
                                 fixture_refine(fixture, 1, 1, 0.3) + GGX_ALBEDO_ERROR / 2);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/finishes/iridescence", test_iridescence);
    fixture_add_test("/finishes/anisotropy", test_anisotropy);
    fixture_add_test_for(0, "/finishes/anisotropy-from-behind", test_anisotropy_from_behind);
    fixture_add_test_for(0, "/finishes/quarter-wave", test_quarter_wave);
    fixture_add_test_for(0, "/finishes/brushed-furnace", test_brushed_furnace);
    return fixture_run_tests();
}
