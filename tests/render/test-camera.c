/* Where things land in the picture. */
#include "studio.h"

#define WHITE "'material':{'base_color':[1,1,1],'unlit':true}"

static void open_marker(Studio *studio, LqVec3 place, double size) {
    g_autofree char *objects = g_strdup_printf(
        "{'id':'#1','shape':'sphere','translation':[%.17g,%.17g,%.17g],'scale':[%g,%g,%g]," WHITE
        "}",
        place.x, place.y, place.z, size, size, size);
    studio_open(studio, "", objects, NULL);
    studio->settings.antialias = TRUE;
}

static void assert_centroid(Studio *studio, double x, double y, double tolerance) {
    studio_draw(studio);
    LqVec3 centroid = studio_find_centroid(studio);
    lq_assert_vec3((LqVec3){centroid.x, centroid.y, 0}, (LqVec3){x, y, 0}, tolerance);
}

static void test_principal_point(void) {
    g_auto(Studio) studio = studio_new();
    open_marker(&studio, (LqVec3){0}, 0.3);
    for (int tall = 0; tall < 2; tall++)
        for (LqProjection kind = 0; kind < 2; kind++) {
            guint width = tall ? 120 : 160, height = tall ? 160 : 120;
            studio.settings.width = width;
            studio.settings.height = height;
            studio.view.lens.projection = kind;
            studio.view.lens.shift_x = studio.view.lens.shift_y = 0;
            assert_centroid(&studio, width / 2.0, height / 2.0, 0.05);
            studio.view.lens.shift_x = 10.0 / height;
            studio.view.lens.shift_y = -0.25;
            assert_centroid(&studio, width / 2.0 + 10, height / 4.0, 0.05);
        }
}

/* A vertical angle of 60 degrees is a focal length of height * sqrt(3) / 2, at any width. */
static void test_field_of_view(void) {
    g_auto(Studio) studio = studio_new();
    open_marker(&studio, (LqVec3){0.5, 1, 0}, 0.2);
    studio.view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
    studio.view.lens.fov_y = G_PI / 3;
    studio.settings.height = 216;
    double focal = 108 * sqrt(3);
    for (guint width = 100; width < 400; width += 284) {
        studio.settings.width = width;
        assert_centroid(&studio, width / 2.0 + focal * 0.1, 108 - focal * 0.2, 0.1);
    }
}

static void test_far_from_origin(void) {
    const double far = 10000000.25;
    g_auto(Studio) studio = studio_new();
    open_marker(&studio, (LqVec3){far, -far, far}, 0.008);
    studio.settings.width = studio.settings.height = 64;
    studio.view.lens.ortho_height = 0.032; /* two pixels a millimetre */
    for (int step = 0; step < 4; step++) {
        studio.view.translation = (LqVec3){far + 0.001 * step, -far, far + 1};
        assert_centroid(&studio, 32 - 2 * step, 32, 0.002); /* a micrometre */
    }
}

static void test_clipping_planes(void) {
    g_auto(Studio) studio = studio_new();
    const double ranges[][3] = {{4.99, 5.01, 1}, {5.01, 9, 0}, {1, 4.99, 0}};
    studio_show_square(&studio, (Square){"'extensions':{'KHR_materials_unlit':{}}"}, "", NULL);
    for (LqProjection kind = 0; kind < 2; kind++)
        for (guint i = 0; i < G_N_ELEMENTS(ranges); i++) {
            studio.view.lens.projection = kind;
            studio.view.lens.near = ranges[i][0];
            studio.view.lens.far = ranges[i][1];
            studio_draw(&studio);
            lq_assert_vec3(studio_get_light(&studio, 8, 8), grey(ranges[i][2]), 0);
        }
}

/* With ordinary depth, a near plane of a millimetre could not tell these apart by a kilometre. */
static void test_reversed_depth(void) {
    g_auto(Studio) studio = studio_new();
    studio_open(&studio, "",
                "{'id':'#1','shape':'box','translation':[0,0,-5000],'scale':[9e3,9e3,1]," WHITE "},"
                "{'id':'#2','shape':'box','translation':[0,0,-5000.1],'scale':[9e3,9e3,1]}",
                NULL);
    studio.view.lens = (LqLens){LQ_PROJECTION_PERSPECTIVE, 0.8, .near = 0.001, .far = 1e5};
    studio_draw(&studio);
    g_assert_cmpfloat(studio_find_centroid(&studio).z, ==, 16 * 16);
}

/* Only a corner of the box reaches into the picture: a quarter of a metre each way. */
static void test_culling_keeps_edges(void) {
    g_auto(Studio) studio = studio_new();
    studio_open(&studio, "",
                "{'id':'#1','shape':'box','translation':[50.75,50.75,0],'scale':[100,100,1]," WHITE
                "}",
                NULL);
    studio_draw(&studio);
    lq_assert_vec3(studio_find_centroid(&studio), (LqVec3){15, 1, 4}, 1e-9);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/camera/principal-point", test_principal_point);
    g_test_add_func("/camera/field-of-view", test_field_of_view);
    g_test_add_func("/camera/far-from-origin", test_far_from_origin);
    g_test_add_func("/camera/clipping-planes", test_clipping_planes);
    g_test_add_func("/camera/reversed-depth", test_reversed_depth);
    g_test_add_func("/camera/culling-keeps-edges", test_culling_keeps_edges);
    return studio_run_tests();
}
