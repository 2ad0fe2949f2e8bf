/* From light to the codes of the image, on every back end: sRGB, exposure, tone mapping and alpha.
 */
#include "fixture.h"

#define UNLIT(color) "'material':{'unlit':true,'base_color':" color "}"
#define LEFT_HALF "'shape':'box','translation':[-1,0,-0.5],'scale':[2,2,1]"

static void assert_codes(const Fixture *fixture, guint x, const guint expected[4], int tolerance) {
    for (guint channel = 0; channel < 4; channel++)
        g_assert_cmpint(ABS((int)fixture_get_code(fixture, x, 8, channel) - (int)expected[channel]),
                        <=, tolerance);
}

static void test_unlit_is_only_encoded(Fixture *fixture) {
    fixture_open(fixture, "'background':[0.002,0.18,1],'exposure':3",
                 "{'id':'#1'," LEFT_HALF "," UNLIT("[0.5,0.2,0.9]") "}", NULL);
    fixture->settings.tone_map = LQ_TONE_MAP_NEUTRAL;
    fixture->settings.exposure = 2;
    fixture_draw(fixture);
    if (fixture->settings.bits == 16) {
        assert_codes(fixture, 2, (guint[]){48192, 31754, 62565, 65535}, 1);
        assert_codes(fixture, 12, (guint[]){1693, 30235, 65535, 65535}, 1);
    } else {
        assert_codes(fixture, 2, (guint[]){188, 124, 243, 255}, 0);
        assert_codes(fixture, 12, (guint[]){7, 118, 255, 255}, 0);
    }
    g_assert_false(fixture->image->has_alpha);
}

static void test_texture_codes_survive(Fixture *fixture) {
    guint8 ramp[256][4];
    for (guint i = 0; i < 256; i++)
        memcpy(ramp[i], (guint8[]){i, 255 - i, i / 2, 255}, 4);
    fixture_write_png(fixture, 0, 16, 16, ramp[0]);
    fixture_show_square(fixture,
                        (Square){"'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},"
                                 "'extensions':{'KHR_materials_unlit':{}}",
                                 1},
                        "", NULL);
    /* Devices may round the decoding of sRGB by more than half a code. */
    double to_8_bits = fixture->settings.bits == 8 ? 1 : 1.0 / 257;
    for (guint i = 0; i < 256; i++)
        for (guint channel = 0; channel < 4; channel++)
            g_assert_cmpfloat_with_epsilon(
                round(fixture_get_code(fixture, i % 16, i / 16, channel) * to_8_bits),
                ramp[i][channel], 1.5);
}

static void open_glow(Fixture *fixture, const char *environment, const char *emissive,
                      const char *animation) {
    g_autofree char *objects =
        g_strdup_printf("{'id':'#1'," LEFT_HALF ",'material':{'emissive':%s}}", emissive);
    fixture_open(fixture, environment, objects, animation);
}

static void test_exposures_add(Fixture *fixture) {
    open_glow(fixture, "'exposure':3", "[0.1,0.05,1]", "'exposure':-2");
    fixture->settings.exposure = 1;
    fixture_draw(fixture);
    fixture_assert_light(fixture, 2, 8, (LqVec3){0.4, 0.2, 1}, 0);
}

/* Worked from the formula that Khronos publishes. */
static void test_neutral_tone_map(Fixture *fixture) {
    static const struct {
        const char *light;
        LqVec3 shown;
    } cases[] = {
        {"[0.5,0.3,0.1]", {0.46, 0.26, 0.06}},
        {"[0.04,0.04,0.5]", {0.01, 0.01, 0.47}},
        {"[1,1,1]", {0.869091, 0.869091, 0.869091}},
        {"[4,0,0]", {0.983448, 0.306367, 0.306367}},
    };
    fixture->settings.tone_map = LQ_TONE_MAP_NEUTRAL;
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        open_glow(fixture, "", cases[i].light, NULL);
        fixture_draw(fixture);
        fixture_assert_light(fixture, 2, 8, cases[i].shown, 0);
    }
}

/* Samples are stratified, so n of them find the edge to within 1 / n of a pixel. */
static void test_half_covered_pixel(Fixture *fixture) {
    double slack = 0;
    if (fixture->traits & TRAIT_SAMPLED) {
        fixture->settings.samples = 64;
        slack = 1.0 / 64;
    }
    fixture->view.translation.x = -1.0 / 16; /* half a pixel */
    fixture->settings.antialias = TRUE;
    fixture_show(fixture, "'background':[0,0,1]", "{'id':'#1'," LEFT_HALF "," UNLIT("[1,1,1]") "}",
                 NULL);
    fixture_assert_light(fixture, 8, 8, (LqVec3){0.5, 0.5, 1}, slack);
    fixture->settings.transparent = TRUE;
    fixture_draw(fixture);
    for (guint x = 7; x <= 9; x++) {
        fixture_assert_light(fixture, x, 8, grey(x < 9), 0);
        fixture_assert_alpha(fixture, x, 8, (9 - x) / 2.0, x == 8 ? slack : 0);
    }
    g_assert_true(fixture->image->has_alpha);
}

/* The file lists the nearer pane first. */
static void test_blending_is_sorted(Fixture *fixture) {
    fixture_open(fixture, "'background':[0,0,1]",
                 "{'id':'#1','shape':'box','translation':[0,0,2],"
                 "'material':{'unlit':true,'base_color':[1,0,0],'opacity':0.5}},"
                 "{'id':'#2','shape':'box',"
                 "'material':{'unlit':true,'base_color':[0,1,0],'opacity':0.25}}",
                 NULL);
    fixture_draw(fixture);
    fixture_assert_light(fixture, 8, 8, (LqVec3){0.5, 0.125, 0.375},
                         fixture_refine(fixture, 8, 8, 0.5));
    fixture_look(fixture, (LqVec3){0, 0, -5}, (LqVec3){0});
    fixture_draw(fixture);
    fixture_assert_light(fixture, 8, 8, (LqVec3){0.375, 0.25, 0.375},
                         fixture_refine(fixture, 8, 8, 0.5));
    fixture->settings.transparent = TRUE;
    fixture_draw(fixture);
    double noise = fixture_refine(fixture, 8, 8, 0.5);
    fixture_assert_light(fixture, 8, 8, (LqVec3){0.6, 0.4, 0}, noise / 0.625);
    fixture_assert_alpha(fixture, 8, 8, 0.625, noise);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/color/unlit-is-only-encoded", test_unlit_is_only_encoded);
    fixture_add_test("/color/texture-codes-survive", test_texture_codes_survive);
    fixture_add_test("/color/exposures-add", test_exposures_add);
    fixture_add_test("/color/neutral-tone-map", test_neutral_tone_map);
    fixture_add_test("/color/half-covered-pixel", test_half_covered_pixel);
    fixture_add_test("/color/blending-is-sorted", test_blending_is_sorted);
    return fixture_run_tests();
}
