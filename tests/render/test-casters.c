/* What casts no shadow, on every back end: objects that are set not to, and cartoon outlines. The
 * camera looks along the sun's light at a white face, which has a light of 1 / pi unless it is in
 * shadow. */
#include "fixture.h"

#define SUN "{'id':'#1','light':{'type':'directional'}}"
#define WALL "{'id':'#2','model':'wall.gltf'}"
/* Behind the camera. */
#define SCREEN(what) "{'id':'#3','translation':[0,0,8],'scale':[3,3,3]," what "}"

/* Nodes with the meshes of write_cubes. */
#define CUBE(mesh, size) "{'mesh':" #mesh ",'scale':[" #size "," #size "," #size "]}"
#define WHITE(size) CUBE(0, size)
#define BLACK_INSIDE(size) CUBE(1, size)
#define WHITE_INSIDE(size) CUBE(2, size)
#define CLEAR(size) CUBE(3, size)

static void write_cubes(const Fixture *fixture, const char *nodes) {
    static const struct {
        float positions[8][3];
        guint16 outwards[36], inwards[36];
    } data = {
        // clang-format off
        {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
        {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5},
        {0, 3, 2, 0, 1, 3, 4, 7, 5, 4, 6, 7, 0, 5, 1, 0, 4, 5, 2, 7, 6, 2, 3, 7, 0, 6, 4, 0, 2, 6, 1, 7, 3, 1, 5, 7},
    };
    g_autofree char *base64 = g_base64_encode((const guchar *)&data, sizeof data);
#define MESH(indices, material) \
    "{'primitives':[{'attributes':{'POSITION':0},'indices':" #indices ",'material':" #material "}]}"
#define INDICES(offset) \
    "{'bufferView':0,'componentType':5123,'count':36,'type':'SCALAR','byteOffset':" #offset "}"
    g_autofree char *text = lq_test_json(
        "{'asset':{'version':'2.0'},'nodes':[%s],"
        "'meshes':[" MESH(1, 0) "," MESH(2, 1) "," MESH(2, 0) "," MESH(1, 2) "],"
        "'materials':[{" LAMBERT("1,1,1") "},{" LAMBERT("0,0,0") "},"
        "{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0]}}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':8,'type':'VEC3',"
        "'min':[-1,-1,-1],'max':[1,1,1]}," INDICES(96) "," INDICES(168) "],"
        "'bufferViews':[{'buffer':0,'byteLength':240}],"
        "'buffers':[{'byteLength':240,'uri':'data:application/octet-stream;base64,%s'}]}",
        nodes, base64);
    // clang-format on
    g_free(lq_test_folder_write(&fixture->folder, "cubes.gltf", text));
}

static void assert_sunlight(Fixture *fixture, const char *objects, double share) {
    fixture_write_square(fixture, "wall.gltf",
                         (Square){LAMBERT("1,1,1"), .node = "'scale':[0.5,0.5,1]"});
    fixture->settings.shadows = TRUE;
    fixture->settings.bounces = 0;
    fixture_show(fixture, "", objects, NULL);
    fixture_assert_light(fixture, 8, 8, grey(share / G_PI), 0);
}

static void test_objects(Fixture *fixture) {
    write_cubes(fixture, WHITE(0.5));
    assert_sunlight(fixture, SUN "," WALL "," SCREEN("'shape':'box'"), 0);
    assert_sunlight(fixture, SUN "," WALL "," SCREEN("'shape':'box','casts_shadow':false"), 1);
    assert_sunlight(fixture, SUN "," WALL "," SCREEN("'model':'cubes.gltf'"), 0);
    assert_sunlight(fixture, SUN "," WALL "," SCREEN("'model':'cubes.gltf','casts_shadow':false"),
                    1);
    assert_sunlight(fixture,
                    SUN "," WALL
                        ",{'id':'#4','shape':'box','translation':[9,0,0],'casts_shadow':false},"
                        "{'id':'#5','parent':'#4','shape':'box','translation':[-9,0,8]}",
                    0);
}

static void test_still_receives(Fixture *fixture) {
    assert_sunlight(
        fixture,
        SUN ",{'id':'#2','model':'wall.gltf','casts_shadow':false}," SCREEN("'shape':'box'"), 0);
}

static void assert_sunlight_in_cubes(Fixture *fixture, const char *nodes, double share) {
    write_cubes(fixture, nodes);
    assert_sunlight(fixture, SUN "," WALL ",{'id':'#3','model':'cubes.gltf'}", share);
}

static void test_outline(Fixture *fixture) {
    assert_sunlight_in_cubes(fixture, WHITE(0.6) "," BLACK_INSIDE(0.66), 1);
}

static void test_rooms(Fixture *fixture) {
    assert_sunlight_in_cubes(fixture, BLACK_INSIDE(2), 0);
    assert_sunlight_in_cubes(fixture, WHITE(0.6) "," BLACK_INSIDE(2), 0);
    assert_sunlight_in_cubes(fixture, WHITE_INSIDE(1.9) "," BLACK_INSIDE(2), 0);
    assert_sunlight_in_cubes(fixture, BLACK_INSIDE(1.9) "," BLACK_INSIDE(2), 0);
    assert_sunlight_in_cubes(fixture, CLEAR(1.9) "," BLACK_INSIDE(2), 0);
}

/* The camera looks through its back. */
static void test_ceiling(Fixture *fixture) {
    fixture_write_square(fixture, "ceiling.gltf", (Square){LAMBERT("0,0,0")});
    assert_sunlight(
        fixture,
        SUN "," WALL
            ",{'id':'#3','model':'ceiling.gltf','translation':[0,0,0.2],'rotation':[0,1,0,0]}",
        0);
}

/* A convex white body in a uniform sky has the sky's radiance. */
static void test_sky_gets_in(Fixture *fixture) {
    const char *const models[][2] = {
        {WHITE(0.6) "," BLACK_INSIDE(0.66), "{'id':'#3','model':'cubes.gltf'}"},
        {WHITE(0.6) "," BLACK_INSIDE(2), "{'id':'#3','model':'cubes.gltf','casts_shadow':false}"},
    };
    fixture->settings.shadows = TRUE;
    fixture->settings.samples = 256;
    for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
        write_cubes(fixture, models[i][0]);
        fixture_show(fixture, "'ambient':[0.5,0.5,0.5]", models[i][1], NULL);
        fixture_assert_light(fixture, 8, 8, grey(0.5), 0.02);
    }
}

static void test_mirror_shows_it(Fixture *fixture) {
    fixture_write_square(fixture, "wall.gltf", (Square){PBR("1,1,1", "1", "0")});
    fixture_show(fixture, "",
                 WALL
                 "," SCREEN("'shape':'box','casts_shadow':false,'material':{'base_color':[0,0,0],'"
                            "roughness':1}") ",{'id':'#4','shape':'box','translation':[0,0,20],'"
                                             "scale':[9,9,1],'material':{'emissive':[1,1,1]}}",
                 NULL);
    fixture_assert_light(fixture, 8, 8, grey(0), 0.01);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/casters/objects", test_objects);
    fixture_add_test("/casters/still-receives", test_still_receives);
    fixture_add_test("/casters/outline", test_outline);
    fixture_add_test("/casters/rooms", test_rooms);
    fixture_add_test("/casters/ceiling", test_ceiling);
    fixture_add_test_for(TRAIT_SAMPLED, "/casters/sky-gets-in", test_sky_gets_in);
    fixture_add_test_for(TRAIT_TRACED, "/casters/mirror-shows-it", test_mirror_shows_it);
    return fixture_run_tests();
}
