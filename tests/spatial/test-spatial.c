#include "inline-project.h"
#include "node-hierarchy.h"
#include "rays/ray-scene.h"
#include "silhouette.h"

#define BOX(id, name, rest) "{'id': " ID(id) ", 'name': '" name "', 'shape': 'box', " rest "}"

static LqRayScene *pose(const LqProject *project, LqTick tick) {
    g_autoptr(LqFrame) frame = lq_test_sample(project, tick);
    LqRayScene *rays = lq_ray_scene_new(project->scene, NULL);
    g_assert_true(lq_ray_scene_pose(rays, frame, NULL));
    return rays;
}

static LqRay toward_minus_z(double x, double y, double z) {
    return (LqRay){{x, y, z}, {0, 0, -1}, INFINITY};
}

static void assert_hit(const LqRayScene *rays, LqRay ray, guint node, double distance) {
    LqRayHit hit;
    g_assert_true(lq_ray_scene_cast(rays, ray, LQ_FACES_DRAWN, &hit));
    g_assert_cmpuint(hit.drawable->node, ==, node);
    g_assert_cmpfloat_with_epsilon(hit.distance, distance, 1e-5);
    lq_assert_vec3(hit.position, lq_ray_get_point(ray, distance), 1e-5);
}

static void assert_miss(const LqRayScene *rays, LqRay ray) {
    LqRayHit hit;
    g_assert_false(lq_ray_scene_cast(rays, ray, LQ_FACES_DRAWN, &hit));
}

static void test_view_rays(void) {
    LqView view = {{1, 2, 3}, LQ_QUAT_IDENTITY, lq_default_lens};
    view.lens.fov_y = G_PI_2;
    LqCamera camera = lq_camera_make(&view, 200, 100);
    LqRay ray = lq_camera_get_ray(&camera, 150, 0);
    lq_assert_vec3(ray.origin, (LqVec3){1.1, 2.1, 2.9}, 1e-12);
    lq_assert_vec3(lq_ray_get_point(ray, ray.length), (LqVec3){1001, 1002, -997}, 1e-9);
    view.lens.projection = LQ_PROJECTION_ORTHOGRAPHIC;
    view.lens.shift_x = 0.1;
    camera = lq_camera_make(&view, 200, 100);
    ray = lq_camera_get_ray(&camera, 150, 0);
    lq_assert_vec3(ray.origin, (LqVec3){5, 7, 2.9}, 1e-12);
    lq_assert_vec3(ray.direction, (LqVec3){0, 0, -1}, 0);
}

static void test_nearest_visible(void) {
    g_auto(LqProject) project =
        lq_test_load_inline(BOX(1, "far", "'translation': [0, 0, -5], 'scale': [4, 4, 2]") "," //
                            BOX(2, "near", "'translation': [0, 0, 0]") ","                     //
                            BOX(3, "hidden", "'translation': [0, 0, 3], 'visible': false"),
                            "", "");
    g_autoptr(LqRayScene) rays = pose(&project, 0);
    assert_hit(rays, toward_minus_z(0, 0, 10), lq_test_find_node(project.scene, "near"), 9.5);
    assert_hit(rays, toward_minus_z(1, 0, 10), lq_test_find_node(project.scene, "far"), 14);
    assert_miss(rays, toward_minus_z(2.01, 0, 10));
    assert_miss(rays, (LqRay){{0, 0, 10}, {0, 0, -1}, 9.4});
}

static void test_back_faces(void) {
    g_auto(LqProject) project = lq_test_load_inline(BOX(1, "room", "'scale': [4, 4, 4]"), "", "");
    g_autoptr(LqRayScene) rays = pose(&project, 0);
    LqRayHit hit;
    assert_miss(rays, toward_minus_z(0, 0, 0));
    g_assert_true(lq_ray_scene_cast(rays, toward_minus_z(0, 0, 0), LQ_FACES_ALL, &hit));
    g_assert_cmpfloat_with_epsilon(hit.distance, 2, 1e-6);
}

static void test_empty(void) {
    g_auto(LqProject) project = lq_test_load_inline("", "", "");
    g_autoptr(LqRayScene) rays = pose(&project, 0);
    assert_miss(rays, toward_minus_z(0, 0, 10));
}

/* Floats there are half a metre apart. */
static void test_far_from_origin(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        BOX(1, "home", "'translation': [0, 0, 0]") "," //
        BOX(2, "speck", "'translation': [6400000.25, 0, 6400000], 'scale': [0.01, 0.01, 0.01]"),
        "", "");
    g_autoptr(LqRayScene) rays = pose(&project, 0);
    guint speck = lq_test_find_node(project.scene, "speck");
    assert_hit(rays, toward_minus_z(6400000.2549, 0, 6400001), speck, 0.995);
    assert_miss(rays, toward_minus_z(6400000.2551, 0, 6400001));
}

static void test_posed_again(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        BOX(1, "box", "'translation': [0, 0, 0]"),
        "{'id': 'box', 'kind': 'object', 'object': " ID(1) "}",
        "'tracks': [{'id': 't', 'binding': 'box', 'channel': 'translation', 'keys':"
        " [{'tick': 0, 'value': [0, 0, 0]}, {'tick': 10, 'value': [10, 0, 0]}]}]");
    g_autoptr(LqRayScene) rays = pose(&project, 0);
    g_autoptr(LqFrame) later = lq_test_sample(&project, 4);
    g_assert_true(lq_ray_scene_pose(rays, later, NULL));
    assert_miss(rays, toward_minus_z(0, 0, 10));
    assert_hit(rays, toward_minus_z(4, 0, 10), 0, 9.5);
}

static double find_distance(const LqRayScene *rays, LqVec3 point) {
    LqRayHit hit = {.distance = INFINITY};
    lq_ray_scene_find_nearer(rays, point, &hit);
    return hit.distance;
}

/* The triangle (0, 0), (1, 0), (0, 1), whose top corner follows a joint that is 3 m up. */
static void write_skinned_triangle(const LqTestFolder *folder) {
    static const struct {
        float positions[9], weights[12];
        guint8 joints[12];
    } data = {{0, 0, 0, 1, 0, 0, 0, 1, 0}, {1, 0, 0, 0, 1, 0, 0, 0, 1}, {[8] = 1}};
    g_autofree char *buffer = g_base64_encode((const guchar *)&data, sizeof data);
    g_autofree char *gltf = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}], 'nodes': ["
        " {'name': 'skin', 'mesh': 0, 'skin': 0}, {'name': 'hips', 'children': [2]}, "
        "{'translation': [0, 3, 0]}],"
        " 'skins': [{'joints': [1, 2]}], 'meshes': [{'primitives': [{'attributes':"
        " {'POSITION': 0, 'WEIGHTS_0': 1, 'JOINTS_0': 2}}]}], 'accessors': ["
        " {'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3',"
        "  'min': [0, 0, 0], 'max': [1, 1, 0]},"
        " {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC4'},"
        " {'bufferView': 0, 'byteOffset': 84, 'componentType': 5121, 'count': 3, 'type': 'VEC4'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 96}], 'buffers': [{'byteLength': 96,"
        " 'uri': 'data:application/octet-stream;base64,%s'}]}",
        buffer);
    g_free(lq_test_folder_write(folder, "skin.gltf", gltf));
}

static void test_skin(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    write_skinned_triangle(&folder);
    g_auto(LqProject) project = lq_test_load_inline_in(
        &folder, "{'id': " ID(1) ", 'model': 'skin.gltf', 'translation': [6400000, 0, 0]}", "", "");
    g_autoptr(LqRayScene) rays = pose(&project, 0);
    /* At y = 3 the stretched triangle is a quarter of a metre wide. */
    guint skin = lq_test_find_node(project.scene, "skin");
    assert_hit(rays, toward_minus_z(6400000.24, 3, 2), skin, 2);
    assert_miss(rays, toward_minus_z(6400000.26, 3, 2));
    const LqDrawable *drawable = &project.scene->drawables.items[0];
    guint hips = lq_test_find_node(project.scene, "hips");
    g_assert_cmpuint(lq_drawable_find_skeleton(project.scene, drawable), ==, hips);
    g_assert_true(lq_drawable_belongs_to(project.scene, drawable, hips));
    g_assert_false(lq_drawable_belongs_to(project.scene, drawable, hips + 1));
}

/* Three meshes with one matrix, which share a BVH: the triangle (0, 0), (1, 0), (0, 1) at z = 0, -1
 * and -2. `node` has further members of the first one's node. */
static LqProject load_three_triangles(const char *node, const char *bindings, const char *members) {
    static const float positions[3][9] = {{0, 0, 0, 1, 0, 0, 0, 1, 0},
                                          {0, 0, -1, 1, 0, -1, 0, 1, -1},
                                          {0, 0, -2, 1, 0, -2, 0, 1, -2}};
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_autofree char *buffer = g_base64_encode((const guchar *)positions, sizeof positions);
#define MESH(n) "{'primitives': [{'attributes': {'POSITION': " #n "}}]}"
#define ACCESSOR(offset, z)                                                                        \
    "{'bufferView': 0, 'byteOffset': " #offset                                                     \
    ", 'componentType': 5126, 'count': 3, 'type': 'VEC3', 'min': [0, 0, " #z                       \
    "], 'max': [1, 1, " #z "]}"
    g_autofree char *gltf = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1, 2]}], 'nodes': ["
        " {'name': 'a', 'mesh': 0%s}, {'name': 'b', 'mesh': 1}, {'name': 'c', 'mesh': 2}],"
        " 'meshes': [%s, %s, %s], 'accessors': [%s, %s, %s],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 108}], 'buffers': [{'byteLength': 108,"
        " 'uri': 'data:application/octet-stream;base64,%s'}]}",
        node, MESH(0), MESH(1), MESH(2), ACCESSOR(0, 0), ACCESSOR(36, -1), ACCESSOR(72, -2),
        buffer);
    g_free(lq_test_folder_write(&folder, "a.gltf", gltf));
    return lq_test_load_inline_in(&folder, "{'id': " ID(1) ", 'model': 'a.gltf'}", bindings,
                                  members);
}

/* "a" moves 5 m aside by tick 5, and "b" vanishes then. */
static void test_leaving_a_batch(void) {
    g_auto(LqProject) project = load_three_triangles(
        "",
        "{'id': 'a', 'kind': 'node', 'object': " ID(1) ", 'node': ['a']},"
                                                       "{'id': 'b', 'kind': 'node', 'object': " ID(
                                                           1) ", 'node': ['b']}",
        "'tracks': [{'id': 't', 'binding': 'a', 'channel': 'translation', 'keys':"
        " [{'tick': 0, 'value': [0, 0, 0]}, {'tick': 5, 'value': [5, 0, 0]}]},"
        " {'id': 'u', 'binding': 'b', 'channel': 'visible', 'keys':"
        " [{'tick': 0, 'value': true}, {'tick': 6, 'value': false}]}]");
    guint a = lq_test_find_node(project.scene, "a");
    g_autoptr(LqRayScene) rays = pose(&project, 0);
    g_assert_cmpuint(lq_ray_scene_count_builds(rays), ==, 1);
    assert_hit(rays, toward_minus_z(0.2, 0.2, 1), a, 1);
    for (LqTick tick = 5; tick <= 6; tick++) {
        g_autoptr(LqFrame) frame = lq_test_sample(&project, tick);
        g_assert_true(lq_ray_scene_pose(rays, frame, NULL));
        double distance = tick == 5 ? 2 : 3;
        assert_hit(rays, toward_minus_z(5.2, 0.2, 1), a, 1);
        assert_hit(rays, toward_minus_z(0.2, 0.2, 1),
                   lq_test_find_node(project.scene, tick == 5 ? "b" : "c"), distance);
        g_assert_cmpfloat(find_distance(rays, (LqVec3){0.2, 0.2, 1}), ==, distance);
        g_assert_cmpfloat(find_distance(rays, (LqVec3){5.2, 0.2, 1}), ==, 1);
    }
}

/* Its matrix has no inverse. */
static void test_flattened_mesh(void) {
    g_auto(LqProject) project = load_three_triangles(
        ", 'matrix': [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0.5, 1]", "", "");
    g_autoptr(LqRayScene) rays = pose(&project, 0);
    assert_hit(rays, toward_minus_z(1.5, 0.2, 1), lq_test_find_node(project.scene, "a"), 0.5);
    g_assert_cmpfloat_with_epsilon(find_distance(rays, (LqVec3){2.3, 0, 0.9}), 0.5, 1e-12);
}

static void test_subset_of_a_previous_scene(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        BOX(1, "far", "'translation': [0, 0, -5]") "," BOX(2, "near", "'translation': [0, 0, 0]"),
        "", "");
    g_autoptr(LqFrame) frame = lq_test_sample(&project, 0);
    LqRayScene *whole = pose(&project, 0);
    LqRaySceneOptions options = {.drawables = (gboolean[]){TRUE, FALSE}, .previous = whole};
    g_autoptr(LqRayScene) rays = lq_ray_scene_new_full(project.scene, &options, NULL);
    lq_ray_scene_free(whole);
    g_assert_true(lq_ray_scene_pose(rays, frame, NULL));
    assert_hit(rays, toward_minus_z(0, 0, 10), lq_test_find_node(project.scene, "far"), 14.5);
    g_assert_cmpuint(lq_ray_scene_count_builds(rays), ==, 0);
}

static void test_silhouette(void) {
    g_auto(LqProject) project =
        lq_test_load_inline("{'id': " ID(1) ", 'name': 'group', 'translation': [6400000, 0, 0]}," //
                            BOX(2, "box", "'parent': " ID(1) ", 'translation': [0, 0, -2.5]") "," //
                            BOX(3, "wall", "'translation': [6400000, 0, -1], 'scale': [9, 9, 0.1]"),
                            "", "");
    g_autoptr(LqFrame) frame = lq_test_sample(&project, 0);
    LqView view = {{6400000, 0, 0}, LQ_QUAT_IDENTITY, lq_default_lens};
    view.lens.fov_y = G_PI_2;
    guint group = lq_test_find_node(project.scene, "group");
    g_autofree guint8 *mask = lq_silhouette_draw(project.scene, frame, group, &view, 60, 40);
    /* Its near face is 1 m wide and 2 m away, and the focal length is 20 pixels. */
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 60; x++)
            g_assert_cmpint(mask[y * 60 + x], ==, x >= 25 && x < 35 && y >= 15 && y < 25);
}

static void test_silhouette_past_the_camera(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        "{'id': " ID(1) ", 'shape': 'plane', 'scale': [1000, 1, 1000]}", "", "");
    g_autoptr(LqFrame) frame = lq_test_sample(&project, 0);
    LqView view = {{0, 1, 0}, LQ_QUAT_IDENTITY, lq_default_lens};
    g_autofree guint8 *mask = lq_silhouette_draw(project.scene, frame, 0, &view, 30, 20);
    for (int i = 0; i < 30 * 20; i++)
        g_assert_cmpint(mask[i], ==, i / 30 >= 10);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ray/from-view", test_view_rays);
    g_test_add_func("/rays/nearest-visible", test_nearest_visible);
    g_test_add_func("/rays/back-faces", test_back_faces);
    g_test_add_func("/rays/empty", test_empty);
    g_test_add_func("/rays/far-from-origin", test_far_from_origin);
    g_test_add_func("/rays/posed-again", test_posed_again);
    g_test_add_func("/rays/skin", test_skin);
    g_test_add_func("/rays/leaving-a-batch", test_leaving_a_batch);
    g_test_add_func("/rays/flattened-mesh", test_flattened_mesh);
    g_test_add_func("/rays/subset-of-a-previous-scene", test_subset_of_a_previous_scene);
    g_test_add_func("/silhouette/of-a-group", test_silhouette);
    g_test_add_func("/silhouette/past-the-camera", test_silhouette_past_the_camera);
    return g_test_run();
}
