/* Where things land in the picture. */
#include "fixture.h"

#define WHITE "'material':{'base_color':[1,1,1],'unlit':true}"

static void open_marker(Fixture *fixture, LqVec3 place, double size) {
    g_autofree char *objects = g_strdup_printf(
        "{'id':'#1','shape':'sphere','translation':[%.17g,%.17g,%.17g],'scale':[%g,%g,%g]," WHITE
        "}",
        place.x, place.y, place.z, size, size, size);
    fixture_open(fixture, "", objects, NULL);
    fixture->settings.antialias = TRUE;
}

static void assert_centroid(Fixture *fixture, double x, double y, double tolerance) {
    fixture_draw(fixture);
    LqVec3 centroid = fixture_find_centroid(fixture);
    lq_assert_vec3((LqVec3){centroid.x, centroid.y, 0}, (LqVec3){x, y, 0}, tolerance);
}

static void test_principal_point(void) {
    g_auto(Fixture) fixture = fixture_new();
    open_marker(&fixture, (LqVec3){0}, 0.3);
    for (int tall = 0; tall < 2; tall++)
        for (LqProjection kind = 0; kind < 2; kind++) {
            guint width = tall ? 120 : 160, height = tall ? 160 : 120;
            fixture.settings.width = width;
            fixture.settings.height = height;
            fixture.view.lens.projection = kind;
            fixture.view.lens.shift_x = fixture.view.lens.shift_y = 0;
            assert_centroid(&fixture, width / 2.0, height / 2.0, 0.05);
            fixture.view.lens.shift_x = 10.0 / height;
            fixture.view.lens.shift_y = -0.25;
            assert_centroid(&fixture, width / 2.0 + 10, height / 4.0, 0.05);
        }
}

/* A vertical angle of 60 degrees is a focal length of height * sqrt(3) / 2, at any width. */
static void test_field_of_view(void) {
    g_auto(Fixture) fixture = fixture_new();
    open_marker(&fixture, (LqVec3){0.5, 1, 0}, 0.2);
    fixture.view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
    fixture.view.lens.fov_y = G_PI / 3;
    fixture.settings.height = 216;
    double focal = 108 * sqrt(3);
    for (guint width = 100; width < 400; width += 284) {
        fixture.settings.width = width;
        assert_centroid(&fixture, width / 2.0 + focal * 0.1, 108 - focal * 0.2, 0.1);
    }
}

static void test_far_from_origin(void) {
    const double far = 10000000.25;
    g_auto(Fixture) fixture = fixture_new();
    open_marker(&fixture, (LqVec3){far, -far, far}, 0.008);
    fixture.settings.width = fixture.settings.height = 64;
    fixture.view.lens.ortho_height = 0.032; /* two pixels a millimetre */
    for (int step = 0; step < 4; step++) {
        fixture.view.translation = (LqVec3){far + 0.001 * step, -far, far + 1};
        assert_centroid(&fixture, 32 - 2 * step, 32, 0.002); /* a micrometre */
    }
}

static void test_clipping_planes(void) {
    g_auto(Fixture) fixture = fixture_new();
    const double ranges[][3] = {{4.99, 5.01, 1}, {5.01, 9, 0}, {1, 4.99, 0}};
    fixture_show_square(&fixture, (Square){"'extensions':{'KHR_materials_unlit':{}}"}, "", NULL);
    for (LqProjection kind = 0; kind < 2; kind++)
        for (guint i = 0; i < G_N_ELEMENTS(ranges); i++) {
            fixture.view.lens.projection = kind;
            fixture.view.lens.near = ranges[i][0];
            fixture.view.lens.far = ranges[i][1];
            fixture_draw(&fixture);
            lq_assert_vec3(fixture_get_light(&fixture, 8, 8), grey(ranges[i][2]), 0);
        }
}

/* With ordinary depth, a near plane of a millimetre could not tell these apart by a kilometre. */
static void test_reversed_depth(void) {
    g_auto(Fixture) fixture = fixture_new();
    fixture_open(&fixture, "",
                 "{'id':'#1','shape':'box','translation':[0,0,-5000],'scale':[9e3,9e3,1]," WHITE
                 "},"
                 "{'id':'#2','shape':'box','translation':[0,0,-5000.1],'scale':[9e3,9e3,1]}",
                 NULL);
    fixture.view.lens = (LqLens){LQ_PROJECTION_PERSPECTIVE, 0.8, .near = 0.001, .far = 1e5};
    fixture_draw(&fixture);
    g_assert_cmpfloat(fixture_find_centroid(&fixture).z, ==, 16 * 16);
}

#define SHEET(id, z, size, material)                                                               \
    "{'id':'#" id "','shape':'box','translation':[0,0," z "],'scale':[" size "," size ",1e-4],"    \
    "'material':{'unlit':true," material "}}"

/* A glTF camera with no far plane gets this one. Three sheets lie a millimetre apart, and a fourth
 * is nine tenths of the way to that plane. */
static void test_distant_far_plane(Fixture *fixture) {
    gboolean is_parallel = fixture->view.lens.projection == LQ_PROJECTION_ORTHOGRAPHIC;
    // clang-format off
    g_autofree char *objects = g_strdup_printf(
        SHEET("1", "0.002", "0.5", "'base_color':[1,1,1],'opacity':0.5") ","
        SHEET("2", "0.001", "1", "'base_color':[0,0,1]") ","
        SHEET("3", "0", "1.5", "'base_color':[1,0,0]") ","
        SHEET("4", "-9e8", "%1$g", "'base_color':[0,1,0]"), is_parallel ? 4 : 1e9);
    // clang-format on
    fixture->view.lens.far = 1e9;
    fixture_show(fixture, "", objects, NULL);
    fixture_assert_light(fixture, 8, 8, (LqVec3){0.5, 0.5, 1}, fixture_refine(fixture, 8, 8, 0.5));
    fixture_assert_light(fixture, 4, 8, (LqVec3){0, 0, 1}, 0);
    fixture_assert_light(fixture, 2, 8, (LqVec3){1, 0, 0}, 0);
    fixture_assert_light(fixture, 0, 8, (LqVec3){0, 1, 0}, 0);
}

/* Only a corner of the box reaches into the picture: a quarter of a metre each way. */
static void test_culling_keeps_edges(void) {
    g_auto(Fixture) fixture = fixture_new();
    fixture_open(&fixture, "",
                 "{'id':'#1','shape':'box','translation':[50.75,50.75,0],'scale':[100,100,1]," WHITE
                 "}",
                 NULL);
    fixture_draw(&fixture);
    lq_assert_vec3(fixture_find_centroid(&fixture), (LqVec3){15, 1, 4}, 1e-9);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/camera/principal-point", test_principal_point);
    g_test_add_func("/camera/field-of-view", test_field_of_view);
    g_test_add_func("/camera/far-from-origin", test_far_from_origin);
    g_test_add_func("/camera/clipping-planes", test_clipping_planes);
    g_test_add_func("/camera/reversed-depth", test_reversed_depth);
    fixture_add_test("/camera/distant-far-plane", test_distant_far_plane);
    g_test_add_func("/camera/culling-keeps-edges", test_culling_keeps_edges);
    return fixture_run_tests();
}
