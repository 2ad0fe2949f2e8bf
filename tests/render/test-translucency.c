/* Blended surfaces and glass on every back end: the order in which they are composed, and their
 * shadows. */
#include "fixture.h"

#define BLENDED(color, alpha)                                                                      \
    "'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[" color "," alpha              \
    "]}" EXTENSIONS("'KHR_materials_unlit':{}")
#define TRANSMITS EXTENSION("transmission", "'transmissionFactor':1")
/* It reflects nothing, and so passes exactly its colour. */
#define FILTER(color)                                                                              \
    PBR(color, "0", "0") EXTENSIONS(TRANSMITS "," EXTENSION("specular", "'specularFactor':0"))
/* Lights shine along -Z. Either gives a white surface at the origin a light of 1. */
#define SUN "{'id':'#1','light':{'type':'directional','intensity':3.14159265359}}"
#define LAMP "{'id':'#1','translation':[0,0,20],'light':{'type':'point','intensity':1256.637061}}"

/* Of a tint that is stored as binary16, and of the lamp's light half a pixel off its axis. */
#define TINT_ERROR 1e-3

/* Writes a square for each material, as the models "0.gltf" and so on. */
static void write_squares(const Fixture *fixture, const char *const *materials) {
    for (guint i = 0; materials[i]; i++) {
        g_autofree char *name = g_strdup_printf("%u.gltf", i);
        fixture_write_square(fixture, name, (Square){materials[i]});
    }
}

static void add_square(GString *objects, guint model, double z, const char *members) {
    g_string_append_printf(objects,
                           "%s{'id':'square-%zu','model':'%u.gltf','translation':[0,0,%g]%s}",
                           objects->len ? "," : "", objects->len, model, z, members);
}

/* A path tracer meets a blended surface by chance, so a sample deviates by up to 0.5. */
static void assert_blend(Fixture *fixture, guint x, LqVec3 expected) {
    fixture_assert_light(fixture, x, 8, expected, fixture_refine(fixture, x, 8, 0.5));
}

/* The red square is the nearer one on the left, and the blue one on the right. */
static void test_crossing(Fixture *fixture) {
    g_autoptr(GString) objects = g_string_new(NULL);
    write_squares(fixture,
                  (const char *[]){BLENDED("1,0,0", "0.75"), BLENDED("0,0,1", "0.5"), NULL});
    add_square(objects, 0, 0, ",'rotation':[0,0.28,0,0.96]");
    add_square(objects, 1, 0, ",'rotation':[0,-0.28,0,0.96]");
    fixture_show(fixture, "'background':[0,1,0]", objects->str, NULL);
    assert_blend(fixture, 5, (LqVec3){0.75, 0.125, 0.125});
    assert_blend(fixture, 10, (LqVec3){0.375, 0.125, 0.5});
}

#define CARDS 40

/* Card n is the nth from the back, and neither that order nor its reverse is the mesh's. */
static LqVec3 get_card_color(guint card) {
    return (LqVec3){card % 3 == 0, card % 3 == 1, card % 3 == 2};
}

static void write_cards(const Fixture *fixture, double alpha) {
    float vertices[CARDS][3][2][3];
    for (guint i = 0; i < CARDS; i++) {
        guint card = i * 17 % CARDS;
        LqVec3 color = get_card_color(card);
        const float corners[3][2] = {{-1, -1}, {3, -1}, {-1, 3}};
        for (guint k = 0; k < 3; k++)
            memcpy(vertices[i][k],
                   (float[]){corners[k][0], corners[k][1], (float)card / 64, (float)color.x,
                             (float)color.y, (float)color.z},
                   sizeof vertices[i][k]);
    }
    g_autofree char *base64 = g_base64_encode((const guchar *)vertices, sizeof vertices);
    // clang-format off
    g_autofree char *text = lq_test_json(
        "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'materials':[{" BLENDED("1,1,1", "%g") "}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'COLOR_0':1}}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':%d,'type':'VEC3',"
        "'min':[-1,-1,0],'max':[3,3,%g]},"
        "{'bufferView':0,'byteOffset':12,'componentType':5126,'count':%d,'type':'VEC3'}],"
        "'bufferViews':[{'buffer':0,'byteLength':%zu,'byteStride':24}],"
        "'buffers':[{'byteLength':%zu,'uri':'data:application/octet-stream;base64,%s'}]}",
        alpha, 3 * CARDS, (CARDS - 1) / 64.0, 3 * CARDS, sizeof vertices, sizeof vertices, base64);
    // clang-format on
    g_free(lq_test_folder_write(&fixture->folder, "cards.gltf", text));
}

/* At the lowest alpha, the farthest card still adds 0.009. */
static void test_cards_of_one_mesh(Fixture *fixture) {
    const double alphas[] = {1, 0.5, 0.03125};
    for (guint i = 0; i < G_N_ELEMENTS(alphas); i++) {
        LqVec3 expected = {0};
        for (guint card = 0; card < CARDS; card++)
            expected = lq_vec3_lerp(expected, get_card_color(card), alphas[i]);
        write_cards(fixture, alphas[i]);
        fixture_show(fixture, "", "{'id':'#1','model':'cards.gltf'}", NULL);
        /* Each card may round an 8-bit image's binary16 colour once more. */
        double rounding = fixture->settings.bits == 8 ? CARDS * 0x1p-13 : 0;
        fixture_assert_light(fixture, 8, 8, expected,
                             fixture_refine(fixture, 8, 8, 0.5) + rounding);
    }
}

/* Six panes of glass with a veil before each, listed from the front. */
static void test_glass_among_veils(Fixture *fixture) {
    g_autoptr(GString) objects = g_string_new(NULL);
    write_squares(fixture, (const char *[]){BLENDED("1,0,0", "0.25"), FILTER("0.5,1,0.875"), NULL});
    LqVec3 expected = {1, 1, 1};
    for (guint i = 0; i < 6; i++) {
        add_square(objects, 0, -0.2 * i, "");
        add_square(objects, 1, -0.2 * i - 0.1, "");
        expected = lq_vec3_lerp((LqVec3){expected.x * 0.5, expected.y, expected.z * 0.875},
                                (LqVec3){1, 0, 0}, 0.25);
    }
    fixture_show(fixture, "'background':[1,1,1]", objects->str, NULL);
    fixture_assert_light(fixture, 8, 8, expected, fixture_refine(fixture, 8, 8, 0.5) + TINT_ERROR);
}

/* Each way, an emission of 4 is cut to 0.5 before it is displayed: by the opacity of its own
 * surface, by a black veil, and by glass. Tone mapping takes off 0.04 there. */
static void test_composed_before_tone_mapping(Fixture *fixture) {
#define GLOW                                                                                       \
    "'emissiveFactor':[1,1,1]" EXTENSIONS(EXTENSION("emissive_strength", "'emissiveStrength':4"))
    write_squares(
        fixture,
        (const char *[]){
            "'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[0,0,0,0.125]}," GLOW,
            BLENDED("0,0,0", "0.875"), FILTER("0.125,0.125,0.125"), PBR("0,0,0", "0", "1") "," GLOW,
            NULL});
    fixture->settings.tone_map = LQ_TONE_MAP_NEUTRAL;
    for (guint front = 0; front < 3; front++) {
        g_autoptr(GString) objects = g_string_new(NULL);
        add_square(objects, front, 0, "");
        if (front > 0)
            add_square(objects, 3, -0.5, "");
        fixture_show(fixture, "'background':[0,0,0]", objects->str, NULL);
        fixture_assert_light(fixture, 8, 8, grey(0.46),
                             fixture_refine(fixture, 8, 8, 1.4) + TINT_ERROR);
    }
}

/* The glass passes all light, and adds some, which a PNG can hold only with that much alpha. A
 * square hides the left half of the background. */
static void test_glass_keeps_its_light(Fixture *fixture) {
    const char *panes[] = {
        FILTER("1,1,1") ",'emissiveFactor':[0.25,0.125,0]",
        PBR("1,1,1", "0", "0.5") EXTENSIONS(TRANSMITS "," EXTENSION(
            "specular", "'specularFactor':0")) ",'emissiveFactor':[0.25,0.125,0]"};
    fixture->settings.transparent = TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(panes); i++) {
        write_squares(fixture, (const char *[]){panes[i], BLENDED("0,0,0.5", "1"), NULL});
        fixture_show(fixture, "",
                     "{'id':'#1','model':'0.gltf'},{'id':'#2','model':'1.gltf','translation':[-9,0,"
                     "-1],'scale':[9,9,1]}",
                     NULL);
        fixture_assert_alpha(fixture, 3, 8, 1, TINT_ERROR);
        fixture_assert_light(fixture, 3, 8, (LqVec3){0.25, 0.125, 0.5}, TINT_ERROR);
        fixture_assert_alpha(fixture, 12, 8, 0.25, TINT_ERROR);
        fixture_assert_light(fixture, 12, 8, (LqVec3){1, 0.5, 0}, TINT_ERROR);
    }
}

/* A red veil covers the left half of a blue background, a metre behind rough glass. Its edge is
 * blurred over many pixels, so those beside it show nearly half of it. */
static void test_rough_glass_blurs_veils(Fixture *fixture) {
    write_squares(fixture, (const char *[]){PBR("1,1,1", "0", "1") EXTENSIONS(TRANSMITS),
                                            BLENDED("1,0,0", "0.75"), NULL});
    fixture->settings.width = fixture->settings.height = 128;
    fixture_show(fixture, "'background':[0,0,1]",
                 "{'id':'#1','model':'0.gltf'},{'id':'#2','model':'1.gltf','translation':[-99,0,-1]"
                 ",'scale':[99,99,1]}",
                 NULL);
    for (guint x = 63; x <= 64; x++)
        fixture_assert_light(fixture, x, 64, (LqVec3){0.375, 0, 0.625},
                             fixture_refine(fixture, x, 64, 0.5) + 0.05);
}

/* What the surface at the origin shows under `light`, with the squares of `objects`. */
static void assert_lit(Fixture *fixture, const char *light, const GString *objects,
                       LqVec3 expected) {
    g_autofree char *all =
        g_strconcat(light, ",{'id':'#2','model':'wall.gltf'},", objects->str, NULL);
    fixture_write_square(fixture, "wall.gltf", (Square){LAMBERT("1,1,1")});
    fixture->settings.shadows = TRUE;
    fixture->settings.bounces = 0;
    fixture_show(fixture, "", all, NULL);
    fixture_assert_light(fixture, 8, 8, expected, TINT_ERROR);
}

/* The sheets are behind the camera. One more is behind the wall, and one is set to cast nothing. */
static void test_shadows_multiply(Fixture *fixture) {
    g_autoptr(GString) objects = g_string_new(NULL);
    write_squares(fixture, (const char *[]){BLENDED("1,0,0", "0.5"), NULL});
    add_square(objects, 0, -1, "");
    add_square(objects, 0, 15, ",'casts_shadow':false");
    for (int count = 1; count <= 6; count++) {
        add_square(objects, 0, 5 + count, "");
        if (count == 1 || count == 6) {
            assert_lit(fixture, SUN, objects, grey(exp2(-count)));
            assert_lit(fixture, LAMP, objects, grey(exp2(-count)));
        }
    }
}

/* Smooth glass reflects 4 % straight on, and by Schlick's formula 7 % at 60 degrees. */
static void test_glass_tints(Fixture *fixture) {
    write_squares(fixture, (const char *[]){PBR("1,0.5,0.25", "0", "0") EXTENSIONS(TRANSMITS),
                                            FILTER("0.5,1,0"), BLENDED("0,1,0", "0.25"), NULL});
    g_autoptr(GString) objects = g_string_new(NULL);
    add_square(objects, 0, 7, "");
    assert_lit(fixture, SUN, objects, (LqVec3){0.96, 0.48, 0.24});
    assert_lit(fixture, LAMP, objects, (LqVec3){0.96, 0.48, 0.24});
    add_square(objects, 0, 9, ",'rotation':[0,0.5,0,0.8660254038]");
    add_square(objects, 1, 11, "");
    add_square(objects, 2, 12, "");
    double share = 0.96 * 0.93 * 0.75;
    assert_lit(fixture, SUN, objects, (LqVec3){share * 0.5, share * 0.25, 0});
}

/* Four lit sheets of opacity 0.25, seen along the sun's light. */
static void test_sheets_shade_each_other(Fixture *fixture) {
    const char *sheet =
        "'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.25],'"
        "metallicFactor':0}" EXTENSIONS(EXTENSION("specular", "'specularFactor':0"));
    g_autoptr(GString) objects = g_string_new(SUN);
    write_squares(fixture, (const char *[]){sheet, NULL});
    double expected = 0;
    for (int i = 0; i < 4; i++) {
        add_square(objects, 0, -0.5 * i, "");
        expected += 0.25 * pow(0.75, 2 * i); /* the light comes and goes through the i before it */
    }
    fixture->settings.shadows = TRUE;
    fixture->settings.bounces = 0;
    fixture_show(fixture, "", objects->str, NULL);
    fixture_assert_light(fixture, 8, 8, grey(expected),
                         fixture_refine(fixture, 8, 8, 0.5) + TINT_ERROR);
}

/* A nearly opaque sheet is shaded by the glass before it, and not by itself. */
static void test_sheet_under_glass(Fixture *fixture) {
    const char *sheet =
        "'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.9],'metallicFactor'"
        ":0}" EXTENSIONS(EXTENSION("specular", "'specularFactor':0"));
    g_autoptr(GString) objects = g_string_new(SUN);
    write_squares(fixture, (const char *[]){sheet, FILTER("1,0.5,1"), NULL});
    add_square(objects, 0, 0, "");
    add_square(objects, 1, 7, "");
    fixture->settings.shadows = TRUE;
    fixture->settings.bounces = 0;
    fixture_show(fixture, "", objects->str, NULL);
    fixture_assert_light(fixture, 8, 8, (LqVec3){0.9, 0.45, 0.9},
                         fixture_refine(fixture, 8, 8, 0.3) + TINT_ERROR);
}

/* A track changes the colour of the glass, and nothing else. */
static void test_tint_follows_tracks(Fixture *fixture) {
    write_squares(fixture, (const char *[]){LAMBERT("1,1,1"), FILTER("1,1,1"), NULL});
    fixture->settings.shadows = TRUE;
    fixture->settings.bounces = 0;
    fixture_show(fixture, "",
                 SUN
                 ",{'id':'#2','model':'0.gltf'},{'id':'#3','model':'1.gltf','translation':[0,0,7]}",
                 "'bindings':[{'id':'a','kind':'object','object':'#3'}],'tracks':["
                 "{'id':'c','binding':'a','channel':'material.base_color','keys':["
                 "{'tick':0,'value':[1,0.5,0]},{'tick':1,'value':[0,0.25,1]}]}]");
    fixture_assert_light(fixture, 8, 8, (LqVec3){1, 0.5, 0}, TINT_ERROR);
    fixture_seek(fixture, 1);
    fixture_draw(fixture);
    fixture_assert_light(fixture, 8, 8, (LqVec3){0, 0.25, 1}, TINT_ERROR);
}

/* A pane a kilometre wide, 6 m from the wall, covers all but a ten-thousandth of the wall's sky. */
static void test_glass_tints_the_sky(Fixture *fixture) {
    g_autoptr(GString) objects = g_string_new(NULL);
    write_squares(fixture, (const char *[]){LAMBERT("1,1,1"), FILTER("1,0.5,0.25"), NULL});
    add_square(objects, 0, 0, "");
    add_square(objects, 1, 6, ",'scale':[500,500,1]");
    fixture->settings.shadows = TRUE;
    fixture->settings.samples = 8;
    fixture->settings.bounces = 1;
    fixture_show(fixture, "'ambient':[1,1,1]", objects->str, NULL);
    fixture_assert_light(fixture, 8, 8, (LqVec3){1, 0.5, 0.25},
                         fixture_refine(fixture, 8, 8, 0.5) + TINT_ERROR);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/translucency/crossing", test_crossing);
    fixture_add_test("/translucency/cards-of-one-mesh", test_cards_of_one_mesh);
    fixture_add_test("/translucency/glass-among-veils", test_glass_among_veils);
    fixture_add_test("/translucency/before-tone-mapping", test_composed_before_tone_mapping);
    fixture_add_test_on("cpu-raster", "/translucency/glass-keeps-its-light",
                        test_glass_keeps_its_light);
    fixture_add_test_on("vulkan-raster", "/translucency/glass-keeps-its-light",
                        test_glass_keeps_its_light);
    fixture_add_test("/translucency/rough-glass-blurs-veils", test_rough_glass_blurs_veils);
    fixture_add_test("/translucency/shadows-multiply", test_shadows_multiply);
    fixture_add_test("/translucency/glass-tints", test_glass_tints);
    fixture_add_test("/translucency/sheets-shade-each-other", test_sheets_shade_each_other);
    fixture_add_test("/translucency/sheet-under-glass", test_sheet_under_glass);
    fixture_add_test("/translucency/tint-follows-tracks", test_tint_follows_tracks);
    fixture_add_test_for(TRAIT_SAMPLED, "/translucency/glass-tints-the-sky",
                         test_glass_tints_the_sky);
    return fixture_run_tests();
}
