/* Navigation and gizmos, against their geometry; and dynamic resolution. */
#include "canvas/navigation.h"
#include "overlays/gizmo.h"
#include "support.h"
#include "worker/dynamic-resolution.h"

static const LqVec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

/* 400 by 200, with a focal length of 100. */
static LqScreen look_at(LqVec3 eye, LqVec3 target) {
    LqScreen screen = {{eye, lq_quat_look(lq_vec3_sub(target, eye), y_axis), lq_default_lens},
                       {10, 20, 400, 200}};
    screen.view.lens.fov_y = G_PI_2;
    return screen;
}

static LqPoint project(const LqScreen *screen, LqVec3 position) {
    LqPoint point;
    g_assert_true(lq_screen_project(screen, position, &point));
    return point;
}

static void assert_point(LqPoint actual, LqPoint expected) {
    g_assert_cmpfloat(lq_point_distance(actual, expected), <, 1e-5);
}

static void test_fit(void) {
    LqRect wide = lq_rect_fit((LqRect){10, 10, 1000, 360}, 16.0 / 9);
    LqRect tall = lq_rect_fit((LqRect){0, 0, 90, 1000}, 9.0 / 16);
    g_assert_cmpmem(&wide, sizeof wide, (&(LqRect){190, 10, 640, 360}), sizeof wide);
    g_assert_cmpmem(&tall, sizeof tall, (&(LqRect){0, 420, 90, 160}), sizeof tall);
}

static void test_clip(void) {
    LqScreen screen = look_at((LqVec3){0, 1, 0}, (LqVec3){0, 1, -1});
    LqPoint ends[2];
    g_assert_true(lq_screen_project_segment(&screen, (LqVec3){0, 0, 50}, (LqVec3){0, 0, -4}, ends));
    assert_point(ends[0], (LqPoint){210, 220});
    assert_point(ends[1], (LqPoint){210, 145});
    g_assert_false(lq_screen_project_segment(&screen, (LqVec3){0, 0, 5}, (LqVec3){9, 0, 1}, ends));
}

static void test_look_stays_level(void) {
    LqView view = look_at((LqVec3){0}, (LqVec3){0, 0, -1}).view;
    LqView turned = lq_navigate_look(view, G_PI_2, 0);
    lq_assert_vec3(lq_view_get_forward(&turned), x_axis, 1e-12);
    for (int i = 0; i < 2000; i++) {
        view = lq_navigate_look(view, g_test_rand_double_range(-1, 1),
                                g_test_rand_double_range(-1, 1));
        g_assert_cmpfloat(fabs(lq_quat_rotate(view.rotation, x_axis).y), <, 1e-9);
        g_assert_cmpfloat(lq_quat_rotate(view.rotation, y_axis).y, >, 0);
    }
}

static void test_fly(void) {
    LqView view = look_at((LqVec3){0}, (LqVec3){3, 4, 0}).view;
    lq_assert_vec3(lq_navigate_fly(view, z_axis, 5).translation, (LqVec3){3, 4, 0}, 1e-12);
    lq_assert_vec3(lq_navigate_fly(view, y_axis, 5).translation, (LqVec3){0, 5, 0}, 1e-12);
    lq_assert_vec3(lq_navigate_fly(view, x_axis, 5).translation, (LqVec3){0, 0, 5}, 1e-12);
    LqVec3 diagonal = lq_navigate_fly(view, (LqVec3){1, 1, 1}, 5).translation;
    g_assert_cmpfloat_with_epsilon(lq_vec3_length(diagonal), 5, 1e-12);
}

static void test_orbit_and_pan(void) {
    LqVec3 pivot = {1, 2, 3};
    LqScreen screen = look_at((LqVec3){1, 2, 8}, pivot);
    LqView orbited = lq_navigate_orbit(screen.view, 5, G_PI_2, 0);
    lq_assert_vec3(orbited.translation, (LqVec3){-4, 2, 3}, 1e-12);
    screen.view = lq_navigate_pan(&screen, 5, (LqPoint){30, -40});
    assert_point(project(&screen, pivot), (LqPoint){240, 80});
}

static void test_frame(void) {
    LqScreen screen = look_at((LqVec3){0}, (LqVec3){1, -1, 2});
    LqVec3 center = {6.4e6, 5, -3};
    screen.rect = (LqRect){0, 0, 100, 400};
    screen.view = lq_navigate_frame(&screen, center, 2);
    assert_point(project(&screen, center), (LqPoint){50, 200});
    /* The sphere's outline is within the narrow side, and fills most of it. */
    double outline = 200 * tan(asin(2 / lq_vec3_distance(center, screen.view.translation)));
    g_assert_true(outline < 50 && outline > 40);
}

static void test_speed_suits_the_scene(void) {
    double space = lq_navigate_get_speed((LqBox){{0}, {3, 4, 12}});
    g_assert_cmpfloat_with_epsilon(space, 13.0 / 8, 1e-12);
    g_assert_cmpfloat_with_epsilon(lq_navigate_get_speed((LqBox){{0}, {3e3, 4e3, 12e3}}),
                                   1000 * space, 1e-9);
    g_assert_cmpfloat(lq_navigate_get_speed((LqBox){{0}, {200, 3, 200}}), ==, 3);
    g_assert_cmpfloat(lq_navigate_get_speed(LQ_BOX_EMPTY), >, 0);
}

static void test_step_back(void) {
    LqView camera = look_at((LqVec3){1, 2, 3}, (LqVec3){9, 0, 3}).view;
    LqScreen screen = look_at((LqVec3){0}, x_axis);
    screen.view = lq_navigate_step_back(camera, 40, 2);
    g_assert_cmpfloat(lq_vec3_distance(screen.view.translation, camera.translation), <, 2);
    g_assert_true(lq_rect_contains(screen.rect, project(&screen, camera.translation)));
}

/* Of a device that takes 2 ms for any image, and `whole` more for all of the pane's pixels. */
static double settle_resolution(LqDynamicResolution *resolution, double whole, double budget) {
    for (int i = 0; i < 100; i++) {
        double downscale = lq_dynamic_resolution_get_moving(resolution, budget);
        lq_dynamic_resolution_learn(resolution, downscale, 0.002 + whole / pow(downscale, 2));
    }
    return lq_dynamic_resolution_get_moving(resolution, budget);
}

static void test_dynamic_resolution(void) {
    LqDynamicResolution resolution = {0};
    g_assert_cmpfloat(settle_resolution(&resolution, 1, 0.012), ==, 5);
    g_assert_cmpfloat(settle_resolution(&resolution, 0.032, 0.012), ==, 2);
    g_assert_cmpfloat(settle_resolution(&resolution, 0.032, 0.05), ==, 1);
    lq_dynamic_resolution_learn(&resolution, 1, 0.1);
    g_assert_cmpfloat(lq_dynamic_resolution_get_moving(&resolution, 0.05), ==, 1);

    lq_dynamic_resolution_learn(&resolution, LQ_FULL_QUALITY, 0.2);
    g_assert_cmpfloat(lq_dynamic_resolution_get_finer(&resolution, 3), ==, LQ_FULL_QUALITY);
    lq_dynamic_resolution_learn(&resolution, LQ_FULL_QUALITY, 2);
    g_assert_cmpfloat(lq_dynamic_resolution_get_finer(&resolution, 3), ==, 1);
    g_assert_cmpfloat(lq_dynamic_resolution_get_finer(&resolution, 1), ==, LQ_FULL_QUALITY);
    lq_dynamic_resolution_learn(&resolution, LQ_FULL_QUALITY, 0.005);
    g_assert_cmpfloat(lq_dynamic_resolution_get_moving(&resolution, 0.012), ==, LQ_FULL_QUALITY);
}

/* An object under a parent that is turned, stretched and far away, seen from an angle. */
static LqGizmo make_gizmo(LqTool tool, gboolean local_axes, double mirror) {
    LqMat4 parent = lq_mat4_from_transform(&(LqTransform){
        {6.4e6, 1, 2}, lq_quat_from_euler((LqVec3){0.2, 0.5, 0.1}), {2 * mirror, 1, 0.5}});
    LqTransform local = {{1, 2, 3}, lq_quat_from_euler((LqVec3){0.1, 0.3, 0.2}), {1, 2, 3}};
    LqVec3 origin = lq_mat4_transform_point(&parent, local.translation);
    LqScreen screen = look_at(lq_vec3_add(origin, (LqVec3){7, 6, 5}), origin);
    screen.view.lens.fov_y = 0.2;
    LqGizmo gizmo;
    g_assert_true(lq_gizmo_init(&gizmo, tool, local_axes, &screen, &parent, &local));
    return gizmo;
}

static LqMat4 to_world(const LqGizmo *gizmo, const LqTransform *local) {
    LqMat4 matrix = lq_mat4_from_transform(local);
    return lq_mat4_multiply(&gizmo->parent, &matrix);
}

/* Drags from one offset from the gizmo's origin to another. */
static LqGizmoResult drag(const LqGizmo *gizmo, LqGizmoHandle handle, LqVec3 from, LqVec3 to,
                          gboolean snap) {
    LqGizmoResult result;
    g_assert_true(
        lq_gizmo_drag(gizmo, handle, project(&gizmo->screen, lq_vec3_add(gizmo->origin, from)),
                      project(&gizmo->screen, lq_vec3_add(gizmo->origin, to)), snap, &result));
    return result;
}

static void assert_moves_by(const LqGizmo *gizmo, LqGizmoResult result, LqVec3 offset) {
    lq_assert_vec3(lq_mat4_transform_point(&gizmo->parent, result.local.translation),
                   lq_vec3_add(gizmo->origin, offset), 1e-6);
}

static void test_move(void) {
    LqGizmo gizmo = make_gizmo(LQ_TOOL_MOVE, FALSE, 1);
    LqVec3 from = {0.5, 0, 0}, to = {1.73, 0, 0}, across = {1.5, 0, -2};
    assert_moves_by(&gizmo, drag(&gizmo, LQ_HANDLE_X, from, to, FALSE), (LqVec3){1.23, 0, 0});
    assert_moves_by(&gizmo, drag(&gizmo, LQ_HANDLE_X, from, to, TRUE), (LqVec3){1.2, 0, 0});
    assert_moves_by(&gizmo, drag(&gizmo, LQ_HANDLE_PLANE_ZX, from, across, FALSE),
                    (LqVec3){1, 0, -2});
    gizmo = make_gizmo(LQ_TOOL_MOVE, TRUE, 1);
    LqMat4 world = to_world(&gizmo, &gizmo.local);
    LqVec3 own = lq_vec3_scale(lq_mat4_get_column(&world, 1), 0.3);
    assert_moves_by(&gizmo, drag(&gizmo, LQ_HANDLE_Y, (LqVec3){0}, own, FALSE), own);
}

static void test_move_past_horizon(void) {
    LqScreen screen = look_at((LqVec3){0, 1, 5}, (LqVec3){0, 1, 0});
    LqGizmo gizmo;
    LqGizmoResult result;
    g_assert_true(lq_gizmo_init(&gizmo, LQ_TOOL_MOVE, FALSE, &screen, &LQ_MAT4_IDENTITY,
                                &LQ_TRANSFORM_IDENTITY));
    LqPoint sky = {210, 100};
    g_assert_false(lq_gizmo_drag(&gizmo, LQ_HANDLE_Z, gizmo.center, sky, FALSE, &result));
    g_assert_false(lq_gizmo_drag(&gizmo, LQ_HANDLE_PLANE_ZX, gizmo.center, sky, FALSE, &result));
}

/* The object's own material that lay along the grabbed direction now points at the pointer. */
static void test_rotate_follows_pointer(void) {
    for (int mirror = -1; mirror <= 1; mirror += 2) {
        LqGizmo gizmo = make_gizmo(LQ_TOOL_ROTATE, FALSE, mirror);
        LqVec3 to = {cos(1), 0, -sin(1)};
        LqGizmoResult result = drag(&gizmo, LQ_HANDLE_Y, x_axis, to, FALSE);
        LqMat4 before = to_world(&gizmo, &gizmo.local), after = to_world(&gizmo, &result.local);
        LqMat4 inverse;
        g_assert_true(lq_mat4_invert(&before, &inverse));
        LqVec3 grabbed = lq_mat4_transform_direction(&inverse, x_axis);
        lq_assert_vec3(lq_vec3_normalize(lq_mat4_transform_direction(&after, grabbed)), to, 1e-6);
    }
}

static void test_rotate_about_own_axis(void) {
    LqGizmo gizmo = make_gizmo(LQ_TOOL_ROTATE, TRUE, 1);
    LqMat4 world = to_world(&gizmo, &gizmo.local);
    LqGizmoResult result = drag(&gizmo, LQ_HANDLE_Y, lq_mat4_get_column(&world, 2),
                                lq_mat4_get_column(&world, 0), FALSE);
    LqQuat quarter = lq_quat_from_axis_angle(y_axis, G_PI_2);
    lq_assert_rotation(result.local.rotation, lq_quat_multiply(gizmo.local.rotation, quarter),
                       1e-6);
}

static void test_rotate_edge_on(void) {
    LqScreen screen = look_at((LqVec3){0, 0, 5}, (LqVec3){0});
    LqGizmo gizmo;
    LqGizmoResult result;
    lq_gizmo_init(&gizmo, LQ_TOOL_ROTATE, FALSE, &screen, &LQ_MAT4_IDENTITY,
                  &LQ_TRANSFORM_IDENTITY);
    LqPoint to = {gizmo.center.x + LQ_GIZMO_SIZE, gizmo.center.y};
    g_assert_true(lq_gizmo_drag(&gizmo, LQ_HANDLE_Y, gizmo.center, to, FALSE, &result));
    lq_assert_rotation(result.local.rotation, lq_quat_from_axis_angle(y_axis, 1), 1e-9);
    g_assert_true(lq_gizmo_drag(&gizmo, LQ_HANDLE_Y, gizmo.center, to, TRUE, &result));
    lq_assert_rotation(result.local.rotation, lq_quat_from_axis_angle(y_axis, G_PI / 3), 1e-9);
}

static void test_scale(void) {
    LqGizmo gizmo = make_gizmo(LQ_TOOL_SCALE, FALSE, 1);
    LqMat4 world = to_world(&gizmo, &gizmo.local);
    LqVec3 own = lq_vec3_scale(lq_mat4_get_column(&world, 1), 0.2);
    LqGizmoResult result = drag(&gizmo, LQ_HANDLE_Y, own, lq_vec3_scale(own, 1.5), FALSE);
    lq_assert_vec3(result.local.scale, (LqVec3){1, 3, 3}, 1e-6);
    result = drag(&gizmo, LQ_HANDLE_Y, own, lq_vec3_scale(own, -1), FALSE);
    g_assert_cmpfloat(result.local.scale.y, >, 0);
    LqPoint to = {gizmo.center.x + LQ_GIZMO_SIZE, gizmo.center.y};
    g_assert_true(lq_gizmo_drag(&gizmo, LQ_HANDLE_FREE, gizmo.center, to, FALSE, &result));
    lq_assert_vec3(result.local.scale, (LqVec3){2, 4, 6}, 1e-9);
}

static void test_handles(void) {
    LqScreen screen = look_at((LqVec3){0, 0, 5}, (LqVec3){0});
    LqGizmo gizmo;
    lq_gizmo_init(&gizmo, LQ_TOOL_MOVE, FALSE, &screen, &LQ_MAT4_IDENTITY, &LQ_TRANSFORM_IDENTITY);
    g_assert_cmpint(lq_gizmo_find_handle(&gizmo, (LqPoint){212, 121}), ==, LQ_HANDLE_FREE);
    g_assert_cmpint(lq_gizmo_find_handle(&gizmo, (LqPoint){270, 123}), ==, LQ_HANDLE_X);
    g_assert_cmpint(lq_gizmo_find_handle(&gizmo, (LqPoint){210, 60}), ==, LQ_HANDLE_Y);
    g_assert_cmpint(lq_gizmo_find_handle(&gizmo, (LqPoint){242, 88}), ==, LQ_HANDLE_PLANE_XY);
    g_assert_cmpint(lq_gizmo_find_handle(&gizmo, (LqPoint){150, 120}), ==, LQ_HANDLE_NONE);
    g_assert_cmpuint(lq_gizmo_get_shape(&gizmo, LQ_HANDLE_Z).count, ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/screen/fit", test_fit);
    g_test_add_func("/screen/clip", test_clip);
    g_test_add_func("/navigation/look-stays-level", test_look_stays_level);
    g_test_add_func("/navigation/fly", test_fly);
    g_test_add_func("/navigation/orbit-and-pan", test_orbit_and_pan);
    g_test_add_func("/navigation/frame", test_frame);
    g_test_add_func("/navigation/speed-suits-the-scene", test_speed_suits_the_scene);
    g_test_add_func("/navigation/step-back", test_step_back);
    g_test_add_func("/dynamic-resolution/follows-the-device", test_dynamic_resolution);
    g_test_add_func("/gizmo/move", test_move);
    g_test_add_func("/gizmo/move-past-horizon", test_move_past_horizon);
    g_test_add_func("/gizmo/rotate-follows-pointer", test_rotate_follows_pointer);
    g_test_add_func("/gizmo/rotate-about-own-axis", test_rotate_about_own_axis);
    g_test_add_func("/gizmo/rotate-edge-on", test_rotate_edge_on);
    g_test_add_func("/gizmo/scale", test_scale);
    g_test_add_func("/gizmo/handles", test_handles);
    return g_test_run();
}
