/* Geometry and textures, seen unlit so that each pixel is a colour of the file. */
#include "fixture.h"

#define UNLIT "'extensions':{'KHR_materials_unlit':{}}"
#define TEXTURED(more) UNLIT ",'pbrMetallicRoughness':{'baseColorTexture':{'index':0" more "}}"
#define TRANSFORMED(transform) TEXTURED(",'extensions':{'KHR_texture_transform':{" transform "}}")
#define CLOSE 0.004 /* devices decode sRGB approximately */

static const LqVec3 red = {1, 0, 0}, green = {0, 1, 0}, blue = {0, 0, 1}, white = {1, 1, 1};
static const LqVec3 black = {0};

/* Red and green over blue and white, with alphas of 1, 0.6, 0.4 and 0. */
static Fixture start_with_quarters(void) {
    Fixture fixture = fixture_new();
    fixture_write_png(&fixture, 0, 2, 2,
                      (guint8[]){255, 0, 0, 255, 0, 255, 0, 153, 0, 0, 255, 102, 255, 255, 255, 0});
    return fixture;
}

static void assert_quarters(const Fixture *fixture, LqVec3 a, LqVec3 b, LqVec3 c, LqVec3 d) {
    lq_assert_vec3(fixture_get_light(fixture, 3, 3), a, CLOSE);
    lq_assert_vec3(fixture_get_light(fixture, 12, 3), b, CLOSE);
    lq_assert_vec3(fixture_get_light(fixture, 3, 12), c, CLOSE);
    lq_assert_vec3(fixture_get_light(fixture, 12, 12), d, CLOSE);
}

static void test_uv_sets_and_vertex_colors(void) {
    g_auto(Fixture) fixture = start_with_quarters();
    const char *second = "'TEXCOORD_1':4";
    fixture_show_square(&fixture, (Square){TEXTURED(""), 1, .attributes = second}, "", NULL);
    assert_quarters(&fixture, red, green, blue, white);
    fixture_show_square(&fixture, (Square){TEXTURED(",'texCoord':1"), 1, .attributes = second}, "",
                        NULL);
    assert_quarters(&fixture, green, red, white, blue);
    fixture_show_square(&fixture, (Square){TEXTURED(""), 1, .attributes = "'COLOR_0':5"}, "", NULL);
    assert_quarters(&fixture, (LqVec3){0.5, 0, 0}, green, (LqVec3){0, 0, 0.25},
                    (LqVec3){0.5, 1, 0.25});
}

static void test_wrapping_and_transforms(void) {
    g_auto(Fixture) fixture = start_with_quarters();
    Square square = {TRANSFORMED("'offset':[1,0]"), 1};
    fixture_show_square(&fixture, square, "", NULL);
    assert_quarters(&fixture, red, green, blue, white);
    square.sampler = "'magFilter':9728,'wrapS':33071";
    fixture_show_square(&fixture, square, "", NULL);
    assert_quarters(&fixture, green, green, white, white);
    square.sampler = "'magFilter':9728,'wrapS':33648";
    fixture_show_square(&fixture, square, "", NULL);
    assert_quarters(&fixture, green, red, white, blue);
    /* (u, v) becomes (v, -u): the picture turns clockwise. */
    fixture_show_square(&fixture, (Square){TRANSFORMED("'rotation':1.5707963268"), 1}, "", NULL);
    assert_quarters(&fixture, blue, red, white, green);
}

/* Texels are mixed as light: half way from black to white is 0.5, not 0.21. */
static void test_filters(void) {
    g_auto(Fixture) fixture = fixture_new();
    guint8 stripes[64 * 64][4];
    for (guint i = 0; i < G_N_ELEMENTS(stripes); i++)
        memset(stripes[i], i % 4 == 0 ? 255 : 0, 4);
    fixture_write_png(&fixture, 0, 64, 64, stripes[0]);
    fixture_show_square(&fixture, (Square){TEXTURED(""), 1, "'minFilter':9987"}, "", NULL);
    lq_assert_vec3(fixture_get_light(&fixture, 8, 8), grey(0.25), 0.01);
    fixture_show_square(&fixture, (Square){TEXTURED(""), 1, "'minFilter':9729"}, "", NULL);
    lq_assert_vec3(fixture_get_light(&fixture, 8, 8), black, CLOSE);

    fixture_write_png(&fixture, 0, 2, 1, (guint8[]){0, 0, 0, 255, 255, 255, 255, 255});
    fixture_show_square(&fixture, (Square){TEXTURED(""), 1, "'magFilter':9729"}, "", NULL);
    lq_assert_vec3(fixture_get_light(&fixture, 8, 8), grey(0.5625), 0.01);
}

static void test_alpha_modes(void) {
    g_auto(Fixture) fixture = start_with_quarters();
    fixture_show_square(&fixture, (Square){"'alphaMode':'MASK'," TEXTURED(""), 1}, "", NULL);
    assert_quarters(&fixture, red, green, black, black);
    fixture_show_square(&fixture, (Square){"'alphaMode':'MASK','alphaCutoff':0.3," TEXTURED(""), 1},
                        "", NULL);
    assert_quarters(&fixture, red, green, blue, black);
    fixture_show_square(&fixture, (Square){"'alphaMode':'BLEND'," TEXTURED(""), 1}, "", NULL);
    assert_quarters(&fixture, red, (LqVec3){0, 0.6, 0}, (LqVec3){0, 0, 0.4}, black);
}

static void test_sides_and_mirrors(void) {
    g_auto(Fixture) fixture = start_with_quarters();
    const char *turned = "'rotation':[0,1,0,0]";
    fixture_show_square(&fixture, (Square){TEXTURED(""), 1, .node = turned}, "", NULL);
    assert_quarters(&fixture, black, black, black, black);
    fixture_show_square(&fixture, (Square){"'doubleSided':true," TEXTURED(""), 1, .node = turned},
                        "", NULL);
    assert_quarters(&fixture, green, red, white, blue);
    fixture_show_square(&fixture, (Square){TEXTURED(""), 1, .node = "'scale':[1,-1,1]"}, "", NULL);
    assert_quarters(&fixture, blue, white, red, green);
}

/* Each covers as much of the picture with anti-aliasing as without. */
static void test_points_and_lines(void) {
    g_auto(Fixture) fixture = fixture_new();
    const char *node = "'scale':[0.5625,0.5625,1]"; /* the corners are at pixel centres */
    for (int smooth = 0; smooth < 2; smooth++) {
        fixture.settings.antialias = smooth;
        fixture_show_square(&fixture, (Square){UNLIT, .primitive = "'mode':0", .node = node}, "",
                            NULL);
        lq_assert_vec3(fixture_find_centroid(&fixture), (LqVec3){8, 8, 4}, 1e-9);
        fixture_show_square(&fixture, (Square){UNLIT, .primitive = "'mode':1", .node = node}, "",
                            NULL);
        lq_assert_vec3(fixture_get_light(&fixture, 8, 3), white, 0);
        lq_assert_vec3(fixture_get_light(&fixture, 8, 4), black, 0);
        lq_assert_vec3(fixture_get_light(&fixture, 8, 12), white, 0);
        lq_assert_vec3(fixture_get_light(&fixture, 3, 6), black, 0);
    }
}

/* The square's corners serve as the places of four copies of it, in a node a quarter the size. */
static void test_instancing(void) {
    g_auto(Fixture) fixture = start_with_quarters();
    Square square = {TEXTURED(""), 1,
                     .node = "'scale':[0.25,0.25,1],'extensions':{'EXT_mesh_gpu_instancing':{"
                             "'attributes':{'TRANSLATION':0}}}"};
    fixture_show_square(&fixture, square, "", NULL);
    for (guint y = 4; y < 12; y += 4)
        for (guint x = 4; x < 12; x += 4) {
            lq_assert_vec3(fixture_get_light(&fixture, x, y), red, CLOSE);
            lq_assert_vec3(fixture_get_light(&fixture, x + 3, y + 3), white, CLOSE);
        }
    lq_assert_vec3(fixture_get_light(&fixture, 3, 8), black, 0);
}

/* The target moves each corner by its own position, so weight w scales the square by 1 + w. */
static void test_morphing(void) {
    g_auto(Fixture) fixture = fixture_new();
    Square square = {UNLIT, .primitive = "'targets':[{'POSITION':0}]", .node = "'name':'Square'"};
    fixture_write_square(&fixture, "square.gltf", square);
    fixture_open(&fixture, "", "{'id':'#1','model':'square.gltf','translation':[2,0,0]}",
                 "'bindings':[{'id':'a','kind':'node','object':'#1','node':['Square']}],"
                 "'tracks':[{'id':'t','binding':'a','channel':'morph.0','keys':["
                 "{'tick':0,'value':0},{'tick':4,'value':1}]}]");
    for (guint frame = 0; frame <= 4; frame++) {
        fixture_seek(&fixture, frame);
        fixture_draw(&fixture);
        g_assert_cmpfloat(fixture_find_centroid(&fixture).z, ==, 16 * 2 * frame);
    }
}

/* Two objects place one model, and tracks recolour, fade and hide only the left one. */
static void test_tracks_reach_one_object(void) {
    g_auto(Fixture) fixture = start_with_quarters();
    fixture_write_square(&fixture, "square.gltf", (Square){TEXTURED(""), 1});
    fixture_open(&fixture, "'background':[0,0,1]",
                 "{'id':'#1','model':'square.gltf','translation':[-1,0,0]},"
                 "{'id':'#2','model':'square.gltf','translation':[1,0,0]}",
                 "'bindings':[{'id':'a','kind':'object','object':'#1'}],'tracks':["
                 "{'id':'c','binding':'a','channel':'material.base_color','keys':["
                 "{'tick':0,'value':[1,0.5,0]}]},"
                 "{'id':'o','binding':'a','channel':'material.opacity','keys':["
                 "{'tick':0,'value':1},{'tick':1,'value':0.5}]},"
                 "{'id':'v','binding':'a','channel':'visible','keys':["
                 "{'tick':0,'value':true},{'tick':2,'value':false}]}]");
    fixture_draw(&fixture);
    assert_quarters(&fixture, (LqVec3){0, 0.5, 0}, red, (LqVec3){1, 0.5, 0}, blue);
    fixture_seek(&fixture, 1);
    fixture_draw(&fixture);
    assert_quarters(&fixture, (LqVec3){0, 0.25, 0.5}, red, (LqVec3){0.5, 0.25, 0.5}, blue);
    fixture_seek(&fixture, 2);
    fixture_draw(&fixture);
    assert_quarters(&fixture, blue, red, blue, blue);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/surfaces/uv-sets-and-vertex-colors", test_uv_sets_and_vertex_colors);
    g_test_add_func("/surfaces/wrapping-and-transforms", test_wrapping_and_transforms);
    g_test_add_func("/surfaces/filters", test_filters);
    g_test_add_func("/surfaces/alpha-modes", test_alpha_modes);
    g_test_add_func("/surfaces/sides-and-mirrors", test_sides_and_mirrors);
    g_test_add_func("/surfaces/points-and-lines", test_points_and_lines);
    g_test_add_func("/surfaces/instancing", test_instancing);
    g_test_add_func("/surfaces/morphing", test_morphing);
    g_test_add_func("/surfaces/tracks-reach-one-object", test_tracks_reach_one_object);
    return fixture_run_tests();
}
