/* The CPU rasteriser gives each sample to exactly one triangle of a mesh, and keeps every layer. */
#include "trace/models.h"

#define BLENDED(color, alpha)                                                                      \
    UNLIT ",'doubleSided':true,'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':"     \
          "[" color "," alpha "]}"

static void assert_uniform(const Fixture *fixture, LqVec3 expected) {
    for (guint y = 0; y < fixture->settings.height; y++)
        for (guint x = 0; x < fixture->settings.width; x++)
            fixture_assert_light(fixture, x, y, expected, 0);
}

/* A half-transparent grid must fill the view. A crack would be darker, and an overlap brighter. */
static void assert_covered_once(Fixture *fixture, Grid grid, const char *members) {
    models_write_grid(fixture, "a.gltf", grid, BLENDED("1,1,1", "0.5"));
    g_autofree char *objects = g_strdup_printf("{'id':'#1','model':'a.gltf',%s}", members);
    fixture_open(fixture, "'background':[0,0,0]", objects, NULL);
    for (int antialias = 0; antialias < 2; antialias++) {
        fixture->settings.antialias = antialias;
        fixture_draw(fixture);
        assert_uniform(fixture, grey(0.5));
    }
}

static void test_fine_mesh(Fixture *fixture) {
    fixture->settings.width = fixture->settings.height = 80;
    /* Vertices on pixel centres, then triangles of about a pixel, and of far less. */
    assert_covered_once(fixture, (Grid){160}, "'scale':[2,2,1],'translation':[0.0125,0.0125,0]");
    assert_covered_once(fixture, (Grid){150, 0.2}, "'scale':[3,3,1],'rotation':[0.1,0.3,0.3,0.9]");
    fixture->settings.width = fixture->settings.height = 9;
    assert_covered_once(fixture, (Grid){150, 0.2}, "'scale':[1.1,1.1,1]");
}

/* The grid passes behind the camera, so the near plane cuts triangles that are in view. */
static void test_clipped_mesh(Fixture *fixture) {
    const guint cells[] = {1, 2, 7, 40};
    fixture->settings.width = fixture->settings.height = 150;
    fixture_look(fixture, (LqVec3){0.3, -3, 1.5}, (LqVec3){0});
    for (guint i = 0; i < G_N_ELEMENTS(cells); i++)
        assert_covered_once(fixture, (Grid){cells[i], 0.2}, "'scale':[30,30,1]");
}

static void test_huge_mesh(Fixture *fixture) {
    const char *scales[] = {"'scale':[1e3,1e3,1]", "'scale':[1e6,1e6,1]", "'scale':[1e9,1e9,1]"};
    fixture->settings.width = fixture->settings.height = 150;
    for (guint i = 0; i < 2 * G_N_ELEMENTS(scales); i++) {
        fixture_look(fixture, (LqVec3){0.3, -1, 5}, (LqVec3){0});
        assert_covered_once(fixture, (Grid){1 + i % 2}, scales[i / 2]);
    }
}

#define LAYERS 300

/* Squares that all cross on the Y axis, so that their order on the left is the reverse of that on
 * the right. They are red, green and blue in turn, and listed in another order. */
static void test_crossing_layers(Fixture *fixture) {
    const char *materials[] = {BLENDED("1,0,0", "0.02"), BLENDED("0,1,0", "0.02"),
                               BLENDED("0,0,1", "0.02")};
    const char *names[] = {"red.gltf", "green.gltf", "blue.gltf"};
    g_autoptr(GString) objects = g_string_new(NULL);
    LqVec3 left = {0}, right = {0};
    for (guint i = 0; i < 3; i++)
        fixture_write_square(fixture, names[i], (Square){materials[i]});
    for (guint i = 0; i < LAYERS; i++) {
        guint layer = i * 77 % LAYERS;
        double angle = (double)layer / LAYERS - 0.5;
        g_string_append_printf(
            objects, "%s{'id':'%u','model':'%s','scale':[2,2,1],'rotation':[0,%.17g,0,%.17g]}",
            i ? "," : "", i, names[layer % 3], sin(angle / 2), cos(angle / 2));
        guint back = LAYERS - 1 - i;
        left = lq_vec3_lerp(left, (LqVec3){i % 3 == 0, i % 3 == 1, i % 3 == 2}, 0.02);
        right = lq_vec3_lerp(right, (LqVec3){back % 3 == 0, back % 3 == 1, back % 3 == 2}, 0.02);
    }
    fixture_open(fixture, "'background':[0,0,0]", objects->str, NULL);
    for (int antialias = 0; antialias < 2; antialias++) {
        fixture->settings.antialias = antialias;
        fixture_draw(fixture);
        for (guint i = 0; i < 16 * 16; i++)
            fixture_assert_light(fixture, i % 16, i / 16, i % 16 < 8 ? left : right, 0);
    }
}

/* A white square covers the middle half of the longer side. */
static void test_extreme_sizes(Fixture *fixture) {
    const guint sizes[][2] = {{1, 1}, {16384, 2}, {2, 16384}};
    fixture_write_square(fixture, "a.gltf", (Square){UNLIT});
    fixture->settings.shadows = TRUE;
    for (guint i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        guint width = sizes[i / 2][0], height = sizes[i / 2][1], length = MAX(width, height);
        g_autofree char *objects = g_strdup_printf(
            "{'id':'#1','model':'a.gltf','scale':[%g,%g,1]},{'id':'#2','light':{'type':'point'}}",
            width > height ? 0.5 * width / height : 2, height > width ? 0.5 : 2);
        fixture->settings.width = width;
        fixture->settings.height = height;
        fixture->settings.antialias = i % 2 == 1;
        fixture_show(fixture, "'background':[0,0,0]", objects, NULL);
        for (guint y = 0; y < height; y++)
            for (guint x = 0; x < width; x++) {
                double along = ((width > height ? x : y) + 0.5) / length;
                fixture_assert_light(fixture, x, y, grey(fabs(along - 0.5) < 0.25), 0);
            }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test_on("cpu", "/coverage/fine-mesh", test_fine_mesh);
    fixture_add_test_on("cpu", "/coverage/clipped-mesh", test_clipped_mesh);
    fixture_add_test_on("cpu", "/coverage/huge-mesh", test_huge_mesh);
    fixture_add_test_on("cpu-raster", "/coverage/crossing-layers", test_crossing_layers);
    fixture_add_test_on("cpu-raster", "/coverage/extreme-sizes", test_extreme_sizes);
    return fixture_run_tests();
}
