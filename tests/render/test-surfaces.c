/* Geometry and textures on every back end, drawn so that each pixel is a colour of the file. */
#include "fixture.h"

#define UNLIT "'extensions':{'KHR_materials_unlit':{}}"
#define TEXTURED(more)                                                                             \
    "'pbrMetallicRoughness':{'roughnessFactor':0,'baseColorTexture':{'index':0" more "}}"
#define TRANSFORMED(transform) TEXTURED(",'extensions':{'KHR_texture_transform':{" transform "}}")

static const LqVec3 red = {1, 0, 0}, green = {0, 1, 0}, blue = {0, 0, 1}, white = {1, 1, 1};
static const LqVec3 black = {0};

/* Red and green over blue and white, with alphas of 1, 0.6, 0.4 and 0. */
static void write_quarters(const Fixture *fixture) {
    fixture_write_png(fixture, 0, 2, 2,
                      (guint8[]){255, 0, 0, 255, 0, 255, 0, 153, 0, 0, 255, 102, 255, 255, 255, 0});
}

/* A path tracer draws a blended surface by chance, so a sample deviates by up to 0.5. */
static void assert_quarters(Fixture *fixture, gboolean is_blended, const LqVec3 expected[4]) {
    for (guint i = 0; i < 4; i++) {
        guint x = i % 2 ? 12 : 3, y = i / 2 ? 12 : 3;
        double noise = is_blended ? fixture_refine(fixture, x, y, 0.5) : 0;
        fixture_assert_light(fixture, x, y, expected[i], noise + SRGB_DECODING_ERROR);
    }
}

/* Lit and unlit surfaces take different routes. Under a uniform white sky, a mirror that is seen
 * from the front shows its base colour as an unlit surface does. */
static void assert_square(Fixture *fixture, Square square, const LqVec3 expected[4]) {
    g_autofree char *unlit = g_strconcat(square.material, "," UNLIT, NULL);
    gboolean is_blended = strstr(square.material, "BLEND") != NULL;
    fixture_show_square(fixture, square, "'ambient':[1,1,1]", NULL);
    assert_quarters(fixture, is_blended, expected);
    square.material = unlit;
    fixture_show_square(fixture, square, "", NULL);
    assert_quarters(fixture, is_blended, expected);
}

static void test_uv_sets_and_vertex_colors(Fixture *fixture) {
    write_quarters(fixture);
    const char *second = "'TEXCOORD_1':4";
    assert_square(fixture, (Square){TEXTURED(""), 1, .attributes = second},
                  (LqVec3[]){red, green, blue, white});
    assert_square(fixture, (Square){TEXTURED(",'texCoord':1"), 1, .attributes = second},
                  (LqVec3[]){green, red, white, blue});
    assert_square(fixture, (Square){TEXTURED(""), 1, .attributes = "'COLOR_0':5"},
                  (LqVec3[]){{0.5, 0, 0}, green, {0, 0, 0.25}, {0.5, 1, 0.25}});
}

/* The emission is the only light. It reads the third set, and then the fourth. */
static void test_later_uv_sets(Fixture *fixture) {
    write_quarters(fixture);
    for (guint set = 2; set < 4; set++) {
        g_autofree char *material =
            g_strdup_printf("'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'"
                            "metallicRoughnessTexture':{'index':0,'texCoord':1}},"
                            "'occlusionTexture':{'index':0,'texCoord':%u},'emissiveFactor':[1,1,1],"
                            "'emissiveTexture':{'index':0,'texCoord':3}",
                            set == 2 ? 1 : 2);
        fixture_show_square(
            fixture,
            (Square){material, 1, .attributes = "'TEXCOORD_1':3,'TEXCOORD_2':3,'TEXCOORD_3':4"},
            "'background':[0,0,0]", NULL);
        fixture_assert_light(fixture, 4, 4, green, SRGB_DECODING_ERROR);
        fixture_assert_light(fixture, 12, 12, blue, SRGB_DECODING_ERROR);
    }
}

/* At a weight of 1, u becomes u + (1 - u) and v doubles, so that left and right look alike. At -1/2
 * the colours halve. */
static void test_morphed_surface(Fixture *fixture) {
    const char *animation = "'bindings':[{'id':'a','kind':'node','object':'#1','node':['Square']}],"
                            "'tracks':[{'id':'t','binding':'a','channel':'morph.0','keys':["
                            "{'tick':0,'value':0},{'tick':1,'value':1},{'tick':2,'value':-0.5}]}]";
    write_quarters(fixture);
    fixture_write_square(fixture, "square.gltf",
                         (Square){UNLIT "," TEXTURED(""), 1,
                                  "'magFilter':9728,'minFilter':9728,'wrapS':33071,'wrapT':33071",
                                  .primitive = "'targets':[{'TEXCOORD_0':4}]",
                                  .node = "'name':'Square'"});
    fixture_open(fixture, "", "{'id':'#1','model':'square.gltf'}", animation);
    for (guint frame = 0; frame < 2; frame++) {
        fixture_seek(fixture, frame);
        fixture_draw(fixture);
        fixture_assert_light(fixture, 4, 1, frame == 0 ? red : green, 0);
        fixture_assert_light(fixture, 4, 6, frame == 0 ? red : white, 0);
    }
    fixture_write_square(fixture, "square.gltf",
                         (Square){UNLIT, .attributes = "'COLOR_0':5",
                                  .primitive = "'targets':[{'COLOR_0':5}]",
                                  .node = "'name':'Square'"});
    fixture_open(fixture, "", "{'id':'#1','model':'square.gltf'}", animation);
    const LqVec3 colors[] = {{0.5, 1, 0.25}, {1, 1, 0.5}, {0.25, 0.5, 0.125}};
    for (guint frame = 0; frame < 3; frame++) {
        fixture_seek(fixture, frame);
        fixture_draw(fixture);
        fixture_assert_light(fixture, 8, 8, colors[frame], 0);
    }
}

static void test_wrapping_and_transforms(Fixture *fixture) {
    write_quarters(fixture);
    Square square = {TRANSFORMED("'offset':[1,0]"), 1};
    assert_square(fixture, square, (LqVec3[]){red, green, blue, white});
    square.sampler = "'magFilter':9728,'wrapS':33071";
    assert_square(fixture, square, (LqVec3[]){green, green, white, white});
    square.sampler = "'magFilter':9728,'wrapS':33648";
    assert_square(fixture, square, (LqVec3[]){green, red, white, blue});
    /* (u, v) becomes (v, -u): the picture turns clockwise. */
    assert_square(fixture, (Square){TRANSFORMED("'rotation':1.5707963268"), 1},
                  (LqVec3[]){blue, red, white, green});
}

/* Texels are mixed as light: half way from black to white is 0.5, not 0.21. */
static void test_filters(Fixture *fixture) {
    guint8 stripes[64 * 64][4];
    for (guint i = 0; i < G_N_ELEMENTS(stripes); i++)
        memset(stripes[i], i % 4 == 0 ? 255 : 0, 4);
    fixture_write_png(fixture, 0, 64, 64, stripes[0]);
    fixture_show_square(fixture, (Square){UNLIT "," TEXTURED(""), 1, "'minFilter':9987"}, "", NULL);
    fixture_assert_light(fixture, 8, 8, grey(0.25), SRGB_DECODING_ERROR);
    fixture_show_square(fixture, (Square){UNLIT "," TEXTURED(""), 1, "'minFilter':9729"}, "", NULL);
    fixture_assert_light(fixture, 8, 8, black, SRGB_DECODING_ERROR);

    fixture_write_png(fixture, 0, 2, 1, (guint8[]){0, 0, 0, 255, 255, 255, 255, 255});
    fixture_show_square(fixture, (Square){UNLIT "," TEXTURED(""), 1, "'magFilter':9729"}, "", NULL);
    fixture_assert_light(fixture, 8, 8, grey(0.5625), SRGB_DECODING_ERROR);
}

static void test_alpha_modes(Fixture *fixture) {
    write_quarters(fixture);
    assert_square(fixture, (Square){"'alphaMode':'MASK'," TEXTURED(""), 1},
                  (LqVec3[]){red, green, black, black});
    assert_square(fixture, (Square){"'alphaMode':'MASK','alphaCutoff':0.3," TEXTURED(""), 1},
                  (LqVec3[]){red, green, blue, black});
    assert_square(fixture, (Square){"'alphaMode':'BLEND'," TEXTURED(""), 1},
                  (LqVec3[]){red, {0, 0.6, 0}, {0, 0, 0.4}, black});
}

static void test_sides_and_mirrors(Fixture *fixture) {
    write_quarters(fixture);
    const char *turned = "'rotation':[0,1,0,0]";
    assert_square(fixture, (Square){TEXTURED(""), 1, .node = turned},
                  (LqVec3[]){black, black, black, black});
    assert_square(fixture, (Square){"'doubleSided':true," TEXTURED(""), 1, .node = turned},
                  (LqVec3[]){green, red, white, blue});
    assert_square(fixture, (Square){TEXTURED(""), 1, .node = "'scale':[1,-1,1]"},
                  (LqVec3[]){blue, white, red, green});
}

/* Each covers as much of the picture with anti-aliasing as without. */
static void test_points_and_lines(Fixture *fixture) {
    const char *node = "'scale':[0.5625,0.5625,1]"; /* the corners are at pixel centres */
    for (int smooth = 0; smooth < 2; smooth++) {
        fixture->settings.antialias = smooth;
        fixture_show_square(fixture, (Square){UNLIT, .primitive = "'mode':0", .node = node}, "",
                            NULL);
        lq_assert_vec3(fixture_find_centroid(fixture), (LqVec3){8, 8, 4}, 1e-9);
        fixture_show_square(fixture, (Square){UNLIT, .primitive = "'mode':1", .node = node}, "",
                            NULL);
        fixture_assert_light(fixture, 8, 3, white, 0);
        fixture_assert_light(fixture, 8, 4, black, 0);
        fixture_assert_light(fixture, 8, 12, white, 0);
        fixture_assert_light(fixture, 3, 6, black, 0);
    }
}

/* The square's corners serve as the places of four copies of it, in a node a quarter the size. */
static void test_instancing(Fixture *fixture) {
    write_quarters(fixture);
    Square square = {UNLIT "," TEXTURED(""), 1,
                     .node = "'scale':[0.25,0.25,1],'extensions':{'EXT_mesh_gpu_instancing':{"
                             "'attributes':{'TRANSLATION':0}}}"};
    fixture_show_square(fixture, square, "", NULL);
    for (guint y = 4; y < 12; y += 4)
        for (guint x = 4; x < 12; x += 4) {
            fixture_assert_light(fixture, x, y, red, SRGB_DECODING_ERROR);
            fixture_assert_light(fixture, x + 3, y + 3, white, SRGB_DECODING_ERROR);
        }
    fixture_assert_light(fixture, 3, 8, black, 0);
}

/* The target moves each corner by its own position, so weight w scales the square by 1 + w. */
static void test_morphing(Fixture *fixture) {
    Square square = {UNLIT, .primitive = "'targets':[{'POSITION':0}]", .node = "'name':'Square'"};
    fixture_write_square(fixture, "square.gltf", square);
    fixture_open(fixture, "", "{'id':'#1','model':'square.gltf','translation':[2,0,0]}",
                 "'bindings':[{'id':'a','kind':'node','object':'#1','node':['Square']}],"
                 "'tracks':[{'id':'t','binding':'a','channel':'morph.0','keys':["
                 "{'tick':0,'value':0},{'tick':4,'value':1}]}]");
    for (guint frame = 0; frame <= 4; frame++) {
        fixture_seek(fixture, frame);
        fixture_draw(fixture);
        g_assert_cmpfloat(fixture_find_centroid(fixture).z, ==, 16 * 2 * frame);
    }
}

/* Two objects place one model, and tracks recolour, fade and hide only the left one. */
static void test_tracks_reach_one_object(Fixture *fixture) {
    write_quarters(fixture);
    fixture_write_square(fixture, "square.gltf", (Square){UNLIT "," TEXTURED(""), 1});
    fixture_open(fixture, "'background':[0,0,1]",
                 "{'id':'#1','model':'square.gltf','translation':[-1,0,0]},"
                 "{'id':'#2','model':'square.gltf','translation':[1,0,0]}",
                 "'bindings':[{'id':'a','kind':'object','object':'#1'}],'tracks':["
                 "{'id':'c','binding':'a','channel':'material.base_color','keys':["
                 "{'tick':0,'value':[1,0.5,0]}]},"
                 "{'id':'o','binding':'a','channel':'material.opacity','keys':["
                 "{'tick':0,'value':1},{'tick':1,'value':0.5}]},"
                 "{'id':'v','binding':'a','channel':'visible','keys':["
                 "{'tick':0,'value':true},{'tick':2,'value':false}]}]");
    fixture_draw(fixture);
    assert_quarters(fixture, FALSE, (LqVec3[]){{0, 0.5, 0}, red, {1, 0.5, 0}, blue});
    fixture_seek(fixture, 1);
    fixture_draw(fixture);
    assert_quarters(fixture, TRUE, (LqVec3[]){{0, 0.25, 0.5}, red, {0.5, 0.25, 0.5}, blue});
    fixture_seek(fixture, 2);
    fixture_draw(fixture);
    assert_quarters(fixture, FALSE, (LqVec3[]){blue, red, blue, blue});
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/surfaces/uv-sets-and-vertex-colors", test_uv_sets_and_vertex_colors);
    fixture_add_test("/surfaces/wrapping-and-transforms", test_wrapping_and_transforms);
    fixture_add_test("/surfaces/filters", test_filters);
    fixture_add_test("/surfaces/alpha-modes", test_alpha_modes);
    fixture_add_test("/surfaces/sides-and-mirrors", test_sides_and_mirrors);
    fixture_add_test("/surfaces/points-and-lines", test_points_and_lines);
    fixture_add_test("/surfaces/instancing", test_instancing);
    fixture_add_test("/surfaces/morphing", test_morphing);
    fixture_add_test("/surfaces/tracks-reach-one-object", test_tracks_reach_one_object);
    fixture_add_test("/surfaces/later-uv-sets", test_later_uv_sets);
    fixture_add_test("/surfaces/morphed-surface", test_morphed_surface);
    return fixture_run_tests();
}
