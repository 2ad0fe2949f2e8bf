/* Picking, clearance, routes and exported points on surfaces with textures. Each scene is the
 * square from -1 to 1 in x and y, whose texture's top left corner is at (-1, 1). */
#include "clearance/clearance.h"
#include "clearance/route-finder.h"
#include "edit/timebase.h"
#include "exchange.h"
#include "inline-project.h"
#include "silhouette.h"

#include <png.h>

#define TEXTURED(more) "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}" more "}"
#define MASK TEXTURED("") ", 'alphaMode': 'MASK'"
#define BLEND TEXTURED("") ", 'alphaMode': 'BLEND'"
#define TRANSFORMED(transform)                                                                     \
    "'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0,"               \
    " 'extensions': {'KHR_texture_transform': {" transform "}}}}"
#define NEAREST "'magFilter': 9728"
#define WALL                                                                                       \
    ", {'id': " ID(                                                                                \
        2) ", 'name': 'wall', 'shape': 'box', 'translation': [0, 0, -3.5], 'scale': [50, 50, 1]}"
#define BINDING "{'id': 'square', 'kind': 'node', 'object': " ID(1) ", 'node': ['square']}"
#define KEYS(binding, channel, from, to)                                                           \
    "'tracks': [{'id': 't', 'binding': '" binding "', 'channel': '" channel "', 'keys':"           \
    " [{'tick': 0, 'value': " from "}, {'tick': 96, 'value': " to "}]}]"

typedef struct {
    guint8 rgba[4];
} Texel;

typedef Texel (*PaintFunc)(guint x, guint y);

/* NULL is the default of each. */
typedef struct {
    const char *material, *sampler;
    guint width, height;
    PaintFunc paint;       /* without it, the image is damaged */
    gboolean has_colors;   /* from (0, 1, 1, 0) at x = -1 to (1, 1, 1, 1) at x = 1 */
    const char *placement; /* members of its object */
    const char *objects;   /* after it, with a leading comma */
    const char *bindings, *members;
} Square;

static void write_image(const LqTestFolder *folder, const Square *square) {
    g_autofree char *path = g_build_filename(folder->path, "a.png", NULL);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = square->width,
                     .height = square->height,
                     .format = PNG_FORMAT_RGBA};
    g_autofree Texel *texels = g_new0(Texel, (gsize)png.width * png.height);
    for (guint i = 0; square->paint && i < png.width * png.height; i++)
        texels[i] = square->paint(i % png.width, i / png.width);
    g_assert_true(png_image_write_to_file(&png, path, 0, texels, 0, NULL));
    if (square->paint)
        return;
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    memset(bytes + size - 24, 0xff, 8); /* within the compressed pixels */
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static LqProject load(Square square) {
    static const struct {
        float positions[12], uvs[8], colors[16];
        guint16 indices[6];
    } data = {{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0},
              {0, 1, 1, 1, 1, 0, 0, 0},
              {0, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 0},
              {0, 1, 2, 0, 2, 3}};
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    write_image(&folder, &square);
    g_autofree char *buffer = g_base64_encode((const guchar *)&data, sizeof data);
    g_autofree char *gltf = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'square', "
        "'mesh': 0}],"
        " 'extensionsUsed': ['KHR_texture_transform'], 'materials': [{%s}], 'samplers': [{%s}],"
        " 'textures': [{'source': 0, 'sampler': 0}], 'images': [{'uri': 'a.png'}],"
        " 'meshes': [{'primitives': [{'material': 0, 'indices': 3,"
        "  'attributes': {'POSITION': 0, 'TEXCOORD_0': 1%s}}]}], 'accessors': ["
        " {'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3',"
        "  'min': [-1, -1, 0], 'max': [1, 1, 0]},"
        " {'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC2'},"
        " {'bufferView': 0, 'byteOffset': 80, 'componentType': 5126, 'count': 4, 'type': 'VEC4'},"
        " {'bufferView': 0, 'byteOffset': 144, 'componentType': 5123, 'count': 6, 'type': "
        "'SCALAR'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 156}], 'buffers': [{'byteLength': 156,"
        " 'uri': 'data:application/octet-stream;base64,%s'}]}",
        square.material, or_empty(square.sampler), square.has_colors ? ", 'COLOR_0': 2" : "",
        buffer);
    g_free(lq_test_folder_write(&folder, "a.gltf", gltf));
    g_autofree char *objects =
        g_strconcat("{'id': " ID(1) ", 'model': 'a.gltf'", square.placement ? ", " : "",
                    or_empty(square.placement), "}", square.objects, NULL);
    return lq_test_load_inline_in(&folder, objects, or_empty(square.bindings),
                                  or_empty(square.members));
}

static Texel white(guint8 alpha) {
    return (Texel){{255, 255, 255, alpha}};
}

static Texel paint_white(guint x, guint y) {
    return white(255);
}

/* Of 4 x 4 texels: the hole is from -0.5 to 0.5 each way. */
static Texel paint_window(guint x, guint y) {
    return white(x % 3 == 0 || y % 3 == 0 ? 255 : 0);
}

/* The same, with a pane of 20% in the hole's left half. */
static Texel paint_half_glazed(guint x, guint y) {
    return x == 1 && y % 3 != 0 ? white(51) : paint_window(x, y);
}

/* Of 300 x 200 texels, one is opaque. */
static Texel paint_speck(guint x, guint y) {
    return white(x == 299 && y == 37 ? 255 : 0);
}

static LqRayScene *pose(const LqProject *project) {
    g_autoptr(LqFrame) frame = lq_test_sample(project, 0);
    LqRayScene *rays = lq_ray_scene_new(project->scene, NULL);
    g_assert_true(lq_ray_scene_pose(rays, frame, NULL));
    return rays;
}

static LqRay down_from(double x, double y) {
    return (LqRay){{x, y, 2}, {0, 0, -1}, INFINITY};
}

/* The z of what a ray from the front hits. */
static double pick(const LqRayScene *rays, double x, double y) {
    LqRayHit hit;
    g_assert_true(lq_ray_scene_cast(rays, down_from(x, y), LQ_FACES_DRAWN, &hit));
    return round(hit.position.z * 1e4) / 1e4;
}

/* The distance may be up to a millimetre short, and never long. */
static void assert_distance(const LqRayScene *rays, LqVec3 point, double expected) {
    LqRayHit hit = {.distance = INFINITY};
    lq_ray_scene_find_nearer(rays, point, &hit);
    g_assert_cmpfloat(hit.distance, <=, expected + 1e-6);
    g_assert_cmpfloat(hit.distance, >=, expected - 1e-3);
    g_assert_cmpfloat_with_epsilon(lq_vec3_distance(hit.position, point), hit.distance, 1e-8);
}

/* ---- Picking ---- */

static void test_picking(void) {
    g_auto(LqProject) project = load((Square){MASK, NEAREST, 4, 4, paint_window, .objects = WALL});
    g_autoptr(LqRayScene) rays = pose(&project);
    g_assert_cmpfloat(pick(rays, 0.499, -0.499), ==, -3);
    g_assert_cmpfloat(pick(rays, 0.501, 0), ==, 0);
    g_assert_cmpfloat(pick(rays, 0, -0.501), ==, 0);
    /* The outline is of the whole square, which the wall behind its hole does not hide. */
    guint square = lq_test_find_node(project.scene, "square"),
          wall = lq_test_find_node(project.scene, "wall");
    g_assert_false(lq_silhouette_is_hidden(rays, square, down_from(0, 0)));
    g_assert_false(lq_silhouette_is_hidden(rays, wall, down_from(0, 0)));
    g_assert_true(lq_silhouette_is_hidden(rays, wall, down_from(0.7, 0)));
}

static void test_glass_is_no_hole(void) {
    g_auto(LqProject) project =
        load((Square){BLEND, NEAREST, 4, 4, paint_half_glazed, .objects = WALL});
    g_autoptr(LqRayScene) rays = pose(&project);
    g_assert_cmpfloat(pick(rays, -0.25, 0), ==, 0);
    g_assert_cmpfloat(pick(rays, 0.25, 0), ==, -3);
    assert_distance(rays, (LqVec3){0.1, 0, 0}, 0.1);
}

static void test_decodes_only_masks(void) {
    g_auto(LqProject) opaque = load((Square){TEXTURED(""), NULL, 64, 64});
    g_autoptr(LqRayScene) rays = pose(&opaque);
    g_assert_cmpfloat(pick(rays, 0, 0), ==, 0);
    g_auto(LqProject) masked = load((Square){MASK, NULL, 64, 64});
    g_autoptr(GError) error = NULL;
    g_assert_null(lq_ray_scene_new(masked.scene, &error));
    g_assert_nonnull(strstr(error->message, "a.png"));
}

/* ---- Nearest points ---- */

static void test_nearest_in_a_window(void) {
    /* Bilinear alpha crosses the cutoff at the texels' borders too, except near the corners. */
    const char *samplers[] = {NEAREST, NULL};
    for (guint i = 0; i < G_N_ELEMENTS(samplers); i++) {
        g_auto(LqProject) project =
            load((Square){MASK, samplers[i], 4, 4, paint_window,
                          .placement = "'translation': [6400000, 0, 0], 'scale': [2, 3, 1]"});
        g_autoptr(LqRayScene) rays = pose(&project);
        assert_distance(rays, (LqVec3){6400000, 0, 0}, 1);
        assert_distance(rays, (LqVec3){6400000.7, 0.1, 0.4}, 0.5);
        assert_distance(rays, (LqVec3){6400000, -1.2, -0.4}, 0.5);
        assert_distance(rays, (LqVec3){6400001.5, 0, 0.25}, 0.25);
    }
}

static double get_distance_to_speck(LqVec3 point, double left, double top, double width,
                                    double height) {
    LqBox speck = {{left, top - height, 0}, {left + width, top, 0}};
    return lq_box_get_nearest_distance(speck, point);
}

/* No search may overlook one texel in 60,000, at the seam of a texture that is tiled 2 x 1. */
static void test_nearest_speck(void) {
    const struct {
        const char *sampler;
        double lefts[2], width;
    } cases[] = {{NEAREST, {-1 / 300.0, 299 / 300.0}, 1 / 300.0},
                 {NEAREST ", 'wrapS': 33648", {-1 / 300.0, 0}, 1 / 300.0},
                 {NEAREST ", 'wrapS': 33071", {-1 / 300.0, 0}, 1}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(LqProject) project =
            load((Square){TRANSFORMED("'scale': [2, 1]"), cases[i].sampler, 300, 200, paint_speck});
        g_autoptr(LqRayScene) rays = pose(&project);
        for (int n = 0; n < 200; n++) {
            LqVec3 point = {g_rand_double_range(random, -1.5, 1.5),
                            g_rand_double_range(random, -1.5, 1.5),
                            g_rand_double_range(random, -0.5, 0.5)};
            assert_distance(
                rays, point,
                fmin(get_distance_to_speck(point, cases[i].lefts[0], 0.63, cases[i].width, 0.01),
                     get_distance_to_speck(point, cases[i].lefts[1], 0.63, cases[i].width, 0.01)));
        }
    }
}

/* Alpha is 0.8 (x + 1) / 2, which reaches the cutoff of 0.6 at x = 0.5. */
static void test_nearest_by_vertex_alpha(void) {
    g_auto(LqProject) project = load((Square){
        TEXTURED(", 'baseColorFactor': [1, 1, 1, 0.8]") ", 'alphaMode': 'MASK', 'alphaCutoff': 0.6",
        NULL, 1, 1, paint_white, .has_colors = TRUE, .objects = WALL});
    g_autoptr(LqRayScene) rays = pose(&project);
    assert_distance(rays, (LqVec3){-0.3, 0.2, 0.6}, 1);
    g_assert_cmpfloat(pick(rays, 0.499, 0), ==, -3);
    g_assert_cmpfloat(pick(rays, 0.501, 0), ==, 0);
}

/* ---- Clearance and routes ---- */

static GArray *sweep(const LqProject *project, double radius) {
    g_autoptr(LqObstacles) obstacles = lq_obstacles_new(project->scene, NULL);
    g_assert_true(lq_obstacles_partition(obstacles, project->plan, LQ_NONE, NULL));
    return lq_clearance_sweep(obstacles, project->plan,
                              &(LqSweep){radius, lq_sequence_get_clock(project->sequence), 0, 95},
                              NULL, NULL);
}

/* The camera passes 0.3 m from the frame, whichever of the two moves. */
static void test_sweep_through_a_window(void) {
    const char *tracks[] = {KEYS("hero", "translation", "[0.2, 0, 10]", "[0.2, 0, -14]"),
                            KEYS("square", "translation", "[0.2, 0, 0]", "[0.2, 0, 24]")};
    for (guint i = 0; i < G_N_ELEMENTS(tracks); i++) {
        g_auto(LqProject) project = load(
            (Square){MASK, NEAREST, 4, 4, paint_window, .bindings = BINDING, .members = tracks[i]});
        g_autoptr(GArray) none = sweep(&project, 0.298), one = sweep(&project, 0.5);
        g_assert_cmpuint(none->len, ==, 0);
        g_assert_cmpuint(one->len, ==, 1);
        const LqContact *contact = (const LqContact *)one->data;
        LqClock clock = lq_sequence_get_clock(project.sequence);
        g_assert_cmpfloat_with_epsilon(contact->distance, 0.3, 1e-3);
        g_assert_cmpfloat_with_epsilon(lq_clock_time_to_frames(&clock, contact->start),
                                       40 - 4 * 0.4, 0.01);
    }
}

/* The square is fully clear at rest and at first, 0.1 m from the camera. */
static void test_sweep_meets_what_fades_in(void) {
    g_auto(LqProject) project = load(
        (Square){TEXTURED(", 'baseColorFactor': [1, 1, 1, 0]") ", 'alphaMode': 'BLEND'", NULL, 1, 1,
                 paint_white, .placement = "'translation': [0, 0, 9.9]", .bindings = BINDING,
                 .members = KEYS("square", "material.opacity", "0", "1")});
    g_autoptr(GArray) contacts = sweep(&project, 0.2);
    g_assert_cmpuint(contacts->len, ==, 1);
    g_assert_cmpfloat_with_epsilon(g_array_index(contacts, LqContact, 0).distance, 0.1, 1e-6);
}

static GArray *find_route(const char *material, double clearance) {
    g_auto(LqProject) project = load((Square){material, NEAREST, 4, 4, paint_window});
    g_autoptr(LqObstacles) obstacles = lq_obstacles_new(project.scene, NULL);
    g_assert_true(lq_obstacles_partition(obstacles, project.plan, LQ_NONE, NULL));
    LqRouteRequest request = {{(LqVec3[]){{0, 0, 2}, {0, 0, -2}}, 2}, clearance};
    LqFoundRoute route = lq_find_route(obstacles, &request, NULL);
    g_assert_cmpint(route.status, ==, LQ_ROUTE_FOUND);
    return route.points;
}

/* How far from the z axis the route goes. */
static double measure_detour(const char *material, double clearance) {
    g_autoptr(GArray) points = find_route(material, clearance);
    double most = 0;
    for (guint i = 0; i < points->len; i++) {
        LqVec3 point = g_array_index(points, LqVec3, i);
        most = fmax(most, fmax(fabs(point.x), fabs(point.y)));
    }
    return most;
}

static void test_route_through_a_window(void) {
    g_assert_cmpfloat(measure_detour(MASK, 0.3), <=, 0.5 - 0.3);
    g_assert_cmpfloat(measure_detour(MASK, 0.6), >, 1);
    g_assert_cmpfloat(measure_detour(TEXTURED(""), 0.3), >, 1);
}

/* ---- Exported points ---- */

typedef struct {
    LqVec3 position, color;
} Point;

/* Of Point, as frames 0 and 1 see them. */
static GArray *export_points(const LqProject *project) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_autofree char *path = g_build_filename(folder.path, "out", NULL);
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqExportOptions options = {LQ_FORMAT_COLMAP, &(LqFrameRange){0, 2, 1}, .up = LQ_AXIS_Y,
                               .points = &(guint){2000}};
    lq_export_project(project, path, &options, NULL, problems);
    lq_assert_no_problems(problems);
    g_autofree char *text = lq_test_folder_read(&folder, "out/points3D.txt");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Point));
    for (char **line = lines; *line; line++) {
        if (!g_ascii_isdigit(**line))
            continue;
        double n[7];
        char *next = *line;
        for (int i = 0; i < 7; i++)
            n[i] = g_ascii_strtod(next, &next);
        g_array_append_vals(points, &(Point){{n[1], n[2], n[3]}, {n[4], n[5], n[6]}}, 1);
    }
    g_assert_cmpuint(points->len, >, 1000);
    return points;
}

/* The camera is at z = 10, so the hole of this square shows 2 * 1.3 m each way of the wall. */
static void test_points_through_a_window(void) {
    const char *materials[] = {MASK, BLEND};
    for (guint i = 0; i < G_N_ELEMENTS(materials); i++) {
        g_auto(LqProject) project =
            load((Square){materials[i], NEAREST, 4, 4, paint_half_glazed,
                          .placement = "'scale': [4, 4, 1]", .objects = WALL});
        g_autoptr(GArray) points = export_points(&project);
        guint in_hole = 0;
        for (guint n = 0; n < points->len; n++) {
            LqVec3 position = g_array_index(points, Point, n).position;
            double aside = fmax(fabs(position.x), fabs(position.y)) * 10 / (10 - position.z);
            g_assert_cmpfloat_with_epsilon(position.z, aside > 2 && aside < 4 ? 0 : -3, 1e-4);
            in_hole += aside < 2;
        }
        g_assert_cmpuint(in_hole, >, 100);
    }
}

/* The square is solid in both frames, but no reconstruction could keep it. */
static void test_no_points_on_what_fades(void) {
    g_auto(LqProject) project =
        load((Square){TEXTURED(""), NULL, 1, 1, paint_white, .objects = WALL, .bindings = BINDING,
                      .members = KEYS("square", "material.opacity", "1", "0")});
    g_autoptr(GArray) points = export_points(&project);
    for (guint n = 0; n < points->len; n++)
        g_assert_cmpfloat_with_epsilon(g_array_index(points, Point, n).position.z, -3, 1e-4);
}

static Texel paint_two_rows(guint x, guint y) {
    return y == 0 ? (Texel){{255, 128, 255, 255}} : (Texel){{255, 255, 64, 255}};
}

static double encode_srgb(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

/* The codes 128 and 64 are 0.21586 and 0.05127 of white. Red is the vertex colour's. */
static void test_point_colors(void) {
    const struct {
        const char *members;
        LqVec3 factor;
    } cases[] = {{NULL, {1, 0.5, 1}},
                 {KEYS("square", "material.base_color", "[0.5, 1, 0.25]", "[0.5, 1, 0.25]"),
                  {0.5, 1, 0.25}}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(LqProject) project =
            load((Square){TEXTURED(", 'baseColorFactor': [1, 0.5, 1, 1]"), NEAREST, 1, 2,
                          paint_two_rows, .has_colors = TRUE, .placement = "'scale': [8, 4, 1]",
                          .bindings = BINDING, .members = cases[i].members});
        g_autoptr(GArray) points = export_points(&project);
        LqVec3 factor = cases[i].factor;
        for (guint n = 0; n < points->len; n++) {
            Point point = g_array_index(points, Point, n);
            gboolean is_top = point.position.y > 0;
            lq_assert_vec3(point.color,
                           (LqVec3){encode_srgb(factor.x * (point.position.x + 8) / 16),
                                    encode_srgb(factor.y * (is_top ? 0.21586 : 1)),
                                    encode_srgb(factor.z * (is_top ? 1 : 0.05127))},
                           0.87);
        }
    }
}

static void test_points_that_glow(void) {
    g_auto(LqProject) project =
        load((Square){"'pbrMetallicRoughness': {'baseColorFactor': [0.25, 0, 0, 1]},"
                      " 'emissiveFactor': [0.25, 0.5, 1], 'emissiveTexture': {'index': 0}",
                      NEAREST, 1, 2, paint_two_rows, .placement = "'scale': [8, 4, 1]"});
    g_autoptr(GArray) points = export_points(&project);
    for (guint n = 0; n < points->len; n++) {
        Point point = g_array_index(points, Point, n);
        gboolean is_top = point.position.y > 0;
        lq_assert_vec3(point.color,
                       (LqVec3){encode_srgb(0.5), encode_srgb(0.5 * (is_top ? 0.21586 : 1)),
                                encode_srgb(is_top ? 1 : 0.05127)},
                       0.87);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/picking/through-a-hole", test_picking);
    g_test_add_func("/picking/glass-is-no-hole", test_glass_is_no_hole);
    g_test_add_func("/picking/decodes-only-masks", test_decodes_only_masks);
    g_test_add_func("/nearest/in-a-window", test_nearest_in_a_window);
    g_test_add_func("/nearest/one-texel", test_nearest_speck);
    g_test_add_func("/nearest/vertex-alpha", test_nearest_by_vertex_alpha);
    g_test_add_func("/clearance/through-a-window", test_sweep_through_a_window);
    g_test_add_func("/clearance/what-fades-in", test_sweep_meets_what_fades_in);
    g_test_add_func("/route/through-a-window", test_route_through_a_window);
    g_test_add_func("/points/through-a-window", test_points_through_a_window);
    g_test_add_func("/points/none-on-what-fades", test_no_points_on_what_fades);
    g_test_add_func("/points/colors", test_point_colors);
    g_test_add_func("/points/that-glow", test_points_that_glow);
    return g_test_run();
}
