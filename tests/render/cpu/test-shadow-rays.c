/* The CPU device's shadows, which are exact at every pixel. */
#include "trace/models.h"

#define DARK "'background':[0,0,0]"
#define VEIL "'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[0,0,0,0.5]}"
/* It shines along -Z, and gives a white surface a light of 1. */
#define SUN "{'id':'#1','light':{'type':'directional','intensity':3.14159265359}}"
/* Its front is the plane z = 0. */
#define WALL "{'id':'#2','model':'white.gltf','scale':[3000,3000,1]}"

static void open_with_shadows(Fixture *fixture, guint size, const char *objects) {
    fixture_write_square(fixture, "white.gltf", (Square){LAMBERT("1,1,1")});
    fixture->settings.width = fixture->settings.height = size;
    fixture->settings.shadows = TRUE;
    fixture_open(fixture, DARK, objects, NULL);
}

/* The wall is dark exactly where the centre of a pixel sees it left of `edge`. */
static void assert_edge_at(Fixture *fixture, double edge) {
    guint size = fixture->settings.width, dark = 0;
    fixture_draw(fixture);
    for (guint y = 0; y < size; y++)
        for (guint x = 0; x < size; x++) {
            PixelRay ray = fixture_get_ray(fixture, x + 0.5, y + 0.5);
            double seen = ray.origin.x - ray.direction.x * ray.origin.z / ray.direction.z;
            g_assert_cmpint(fixture_get_code(fixture, x, y, 0) == 0, ==, seen < edge);
            dark += seen < edge;
        }
    g_assert_true(dark > 0 && dark < size * size);
}

/* Lamp n is 2 m from the wall. Half way there is a plate, whose edge is n mm to its side. */
static void test_200_lamps(Fixture *fixture) {
    g_autoptr(GString) objects = g_string_new(WALL);
    for (guint n = 0; n < 200; n++)
        g_string_append_printf(
            objects,
            ",{'id':'lamp-%u','translation':[%u,0,2],'light':{'type':'point','intensity':8,"
            "'range':5}},{'id':'plate-%u','model':'white.gltf','translation':[%.17g,0,1]}",
            n, 10 * n, n, 10.001 * n - 1);
    open_with_shadows(fixture, 32, objects->str);
    fixture->view.lens.ortho_height = 0.5;
    fixture->view.lens.fov_y = 2 * atan(0.5);
    for (guint n = 0; n < 200; n++) {
        fixture->view.translation = (LqVec3){10.002 * n + (n % 9) / 64.0, 0, 0.5};
        assert_edge_at(fixture, 10.002 * n);
    }
}

/* A pixel is a millimetre, 200 m away, and the caster is further still. */
static void test_long_lens(Fixture *fixture) {
    open_with_shadows(fixture, 128,
                      SUN "," WALL ",{'id':'#3','model':'white.gltf','translation':[-0.99,0,300]}");
    fixture->view.translation.z = 200;
    fixture->view.lens.ortho_height = 0.128;
    fixture->view.lens.fov_y = 2 * atan(0.064 / 200);
    assert_edge_at(fixture, 0.01);
}

/* Of the light of every pixel. */
static void assert_shadows_leave(Fixture *fixture, double share) {
    fixture_draw(fixture);
    Fixture shadowed = *fixture;
    g_autoptr(LqImage) image = g_steal_pointer(&fixture->image);
    fixture->settings.shadows = FALSE;
    fixture_draw(fixture);
    g_assert_cmpfloat(fixture_find_centroid(fixture).z, >, 1000);
    /* The expected light was itself rounded to 8 bits. */
    double slack = share < 1 && image->bits == 8 ? SRGB_DECODING_ERROR : 0;
    for (guint y = 0; y < image->height; y++)
        for (guint x = 0; x < image->width; x++)
            fixture_assert_light(&shadowed, x, y,
                                 lq_vec3_scale(fixture_get_light(fixture, x, y), share), slack);
}

/* A convex mesh shadows nothing that its normals turn to the light. */
static void test_coarse_sphere(Fixture *fixture) {
    const char *lights[] = {
        "{'id':'#1','rotation':[-0.3648,0.4409,0.2034,0.7945],'light':{'type':'directional',"
        "'intensity':3}}",
        "{'id':'#1','rotation':[0,0.6,0,0.8],'light':{'type':'directional','intensity':3}}",
        "{'id':'#1','translation':[-4,2,1.5],'light':{'type':'point','intensity':40}}"};
    for (guint i = 0; i < 2 * G_N_ELEMENTS(lights); i++) {
        models_write_sphere(fixture, "ball.gltf", i % 2 ? 12 : 24, LAMBERT("1,1,1"));
        g_autofree char *objects = g_strconcat(
            lights[i / 2], ",{'id':'#2','model':'ball.gltf','rotation':[0.1,0.3,0.3,0.9]}", NULL);
        open_with_shadows(fixture, 128, objects);
        assert_shadows_leave(fixture, 1);
    }
}

/* The sphere is an octahedron, whose normals describe a surface 3 m above the point (8, 1, 1) of
 * one face. The lamp is just before that face's plane, and then just behind it. A box of 1 m is
 * around the point, and then stands on the face between it and the lamp. */
static void test_box_on_coarse_mesh(Fixture *fixture) {
    const char *lamps[] = {"[111,-46,-46]", "[105,-52,-52]"};
    const char *boxes[] = {"", ",{'id':'#3','shape':'box','translation':[8,1,1]}",
                           ",{'id':'#3','shape':'box','translation':[9.2,0.4,0.4]}"};
    models_write_sphere(fixture, "ball.gltf", 4, LAMBERT("1,1,1"));
    for (guint i = 0; i < 3 * G_N_ELEMENTS(lamps); i++) {
        gboolean is_boxed = i % 3 > 0;
        g_autofree char *objects = g_strdup_printf(
            "{'id':'#1','translation':%s,'light':{'type':'point','intensity':20000}},"
            "{'id':'#2','model':'ball.gltf','scale':[10,10,10]}%s",
            lamps[i / 3], boxes[i % 3]);
        open_with_shadows(fixture, 16, objects);
        fixture_look(fixture, (LqVec3){8.2, 1.2, 1.2}, (LqVec3){8, 1, 1});
        fixture->view.lens.ortho_height = 0.2;
        fixture->view.lens.fov_y = 0.5;
        fixture_draw(fixture);
        for (guint pixel = 0; pixel < 16 * 16; pixel++)
            g_assert_cmpint(fixture_get_code(fixture, pixel % 16, pixel / 16, 0) == 0, ==,
                            is_boxed);
    }
}

/* The same face, under a large lamp whose rays descend to it at every slope, down to none. */
static void test_wall_behind_lamp(Fixture *fixture) {
    const char *scene =
        "{'id':'#1','translation':[107.9,-49,-49],'light':{'type':'point','intensity':"
        "90000,'radius':4}},{'id':'#2','model':'ball.gltf','scale':[10,10,10]}";
    g_autofree char *walled = g_strconcat(
        scene, ",{'id':'#3','shape':'box','translation':[130,-60,-60],'scale':[10,99,99]}", NULL);
    models_write_sphere(fixture, "ball.gltf", 4, LAMBERT("1,1,1"));
    fixture_look(fixture, (LqVec3){8.2, 1.2, 1.2}, (LqVec3){8, 1, 1});
    fixture->view.lens.ortho_height = 0.2;
    fixture->view.lens.fov_y = 0.5;
    fixture->settings.samples = 16;
    open_with_shadows(fixture, 16, scene);
    fixture_draw(fixture);
    g_assert_cmpuint(fixture_get_code(fixture, 8, 8, 0), >, 0);
    g_autoptr(LqImage) open = g_steal_pointer(&fixture->image);
    open_with_shadows(fixture, 16, walled);
    fixture_draw(fixture);
    g_assert_true(images_equal(open, fixture->image));
}

/* The caster is behind the camera. Every ray passes through a vertex of the first grid, and through
 * an edge or a diagonal of the others. */
static void test_shared_edges_count_once(Fixture *fixture) {
    const guint cells[] = {64, 32, 16, 1};
    fixture->view.lens.projection = LQ_PROJECTION_ORTHOGRAPHIC;
    for (guint i = 0; i < G_N_ELEMENTS(cells); i++) {
        models_write_grid(fixture, "veil.gltf", (Grid){cells[i]}, VEIL);
        open_with_shadows(
            fixture, 16,
            SUN "," WALL ",{'id':'#3','model':'veil.gltf','translation':[0,0,6],'scale':[2,2,1]}");
        fixture_draw(fixture);
        for (guint pixel = 0; pixel < 16 * 16; pixel++)
            fixture_assert_light(fixture, pixel % 16, pixel / 16, grey(0.5), 0);
    }
}

/* Around the foot of the lamp, neighbouring rays point into different octants. */
static void test_diverging_rays_count_once(Fixture *fixture) {
    fixture_write_square(fixture, "veil.gltf", (Square){VEIL});
    open_with_shadows(
        fixture, 64,
        "{'id':'#1','translation':[0.05,0.03,8],'light':{'type':'point','intensity':150}}," WALL
        ",{'id':'#3','model':'veil.gltf','translation':[0.1,0,6]}");
    assert_shadows_leave(fixture, 0.5);
}

/* The four samples lie in four columns, so an upright edge lights a quarter of them for each
 * quarter of the pixel. Pixels 61 and 62 are in different tiles. */
static void test_smooth_edges(Fixture *fixture) {
    const guint columns[] = {30, 61, 62, 63, 64};
    open_with_shadows(
        fixture, 128,
        SUN "," WALL ",{'id':'#3','model':'white.gltf','translation':[-4,0,6],'scale':[4,4,1]}");
    fixture->settings.antialias = TRUE;
    for (guint i = 0; i < 4 * G_N_ELEMENTS(columns); i++) {
        guint column = columns[i / 4];
        double edge = column + (i % 4) / 4.0;
        fixture->view.translation.x = 1 - edge / 64;
        fixture_draw(fixture);
        for (guint y = 0; y < 128; y++)
            for (guint x = 0; x < 128; x++)
                fixture_assert_light(fixture, x, y, grey(CLAMP(x + 1 - edge, 0, 1)), 0);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test_on("cpu-raster", "/shadow-rays/200-lamps", test_200_lamps);
    fixture_add_test_on("cpu-raster", "/shadow-rays/long-lens", test_long_lens);
    fixture_add_test_on("cpu-raster", "/shadow-rays/coarse-sphere", test_coarse_sphere);
    fixture_add_test_on("cpu-raster", "/shadow-rays/box-on-coarse-mesh", test_box_on_coarse_mesh);
    fixture_add_test_on("cpu", "/shadow-rays/wall-behind-lamp", test_wall_behind_lamp);
    fixture_add_test_on("cpu-raster", "/shadow-rays/shared-edges", test_shared_edges_count_once);
    fixture_add_test_on("cpu-raster", "/shadow-rays/diverging", test_diverging_rays_count_once);
    fixture_add_test_on("cpu-raster", "/shadow-rays/smooth-edges", test_smooth_edges);
    return fixture_run_tests();
}
