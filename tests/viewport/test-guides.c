/* The grid, the outline, motion paths and icons, against their geometry. */
#include "canvas/point-edits.h"
#include "inline-project.h"
#include "overlays/grid.h"
#include "overlays/icons.h"
#include "overlays/motion-paths.h"
#include "overlays/outline.h"

#define POLYLINE                                                                                   \
    "'paths': [{'id': 'way', 'type': 'polyline', 'points': [[0, 0, 0], [1, 0, 0], [1, 0, -4]]}]"
/* It turns x to -z, and doubles. */
#define PARENT_AND_CHILD                                                                           \
    "{'id': " ID(1) ", 'translation': [10, 0, 0], 'scale': [2, 2, 2],"                             \
                    " 'rotation': [0, 0.7071067811865476, 0, 0.7071067811865476]},"                \
                    "{'id': " ID(2) ", 'parent': " ID(1) "}"
#define CHILD_BINDING "{'id': 'child', 'kind': 'object', 'object': " ID(2) "}"

/* From 5 m above the origin, with -z at the top: a metre on the ground is 20 units. */
static LqScreen look_down(void) {
    LqScreen screen = {{{0, 5, 0}, lq_quat_from_euler((LqVec3){-G_PI_2, 0, 0}), lq_default_lens},
                       {0, 0, 200, 200}};
    screen.view.lens.fov_y = G_PI_2;
    return screen;
}

static void test_grid(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        "{'id': " ID(1) ", 'shape': 'plane', 'scale': [100, 1, 100]},"
                        "{'id': " ID(2) ", 'shape': 'plane', 'translation': [0, 2.5, 0]}",
        "", "");
    g_autoptr(LqFrame) frame = lq_test_sample(&project, 0);
    g_autoptr(LqRayScene) rays = lq_ray_scene_new(project.scene, NULL);
    g_assert_true(lq_ray_scene_pose(rays, frame, NULL));
    LqScreen screen = look_down();
    g_autoptr(GArray) lines = lq_grid_trace(&screen, rays, 4);
    double x_axis_length = 0;
    for (guint i = 0; i < lines->len; i++) {
        const LqGridLine *line = &g_array_index(lines, LqGridLine, i);
        gboolean is_across = fabs(line->from.y - line->to.y) < 1e-6;
        g_assert_cmpfloat(fabs(remainder(is_across ? line->from.y : line->from.x, 20)), <, 1e-6);
        if (line->role == LQ_GRID_X_AXIS)
            x_axis_length += lq_point_distance(line->from, line->to);
    }
    /* The floor hides nothing, and the plane halfway up hides two metres. */
    g_assert_cmpfloat_with_epsilon(x_axis_length, 160, 0.5);
}

static double hide_lower_half(double x, double y, gpointer data) {
    return y < 6;
}

static void test_outline(void) {
    guint8 silhouette[24][24] = {0}, opacity[12][12] = {0};
    for (int y = 0; y < 24; y++)
        memset(silhouette[y], 1, 9);
    lq_outline_draw(&silhouette[0][0], 12, 12, 2, hide_lower_half, NULL, &opacity[0][0], 12);
    /* The edge is at x = 4.5, so the band runs to 6.5; the image's border has none. */
    static const guint8 row[12] = {0, 0, 0, 0, 127, 255, 127};
    for (int y = 0; y < 6; y++)
        g_assert_cmpmem(opacity[y], 12, row, 12);
    g_assert_cmpmem(opacity[9], 12, (guint8[12]){0}, 12);
}

static void test_keys_under_a_parent(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        PARENT_AND_CHILD, CHILD_BINDING,
        "'tracks': [{'id': 't', 'binding': 'child', 'channel': 'translation', 'keys':"
        " [{'tick': 0, 'value': [0, 0, 0]}, {'tick': 96, 'value': [3, 0, 0]}]}]");
    g_autoptr(LqMotionPaths) unselected = lq_motion_paths_new(project.plan, NULL);
    g_assert_cmpuint(unselected->paths->len, ==, 0);
    g_autoptr(LqMotionPaths) paths = lq_motion_paths_new(project.plan, "child");
    lq_assert_vec3(lq_motion_paths_get_point(paths, (LqControlPointId){TRUE, "t", 96})->position,
                   (LqVec3){10, 0, -6}, 1e-12);
    const GArray *vertices = g_array_index(paths->paths, LqMotionPath, 0).vertices;
    guint frame = 0;
    for (guint i = 0; i < vertices->len; i++) {
        const LqPathVertex *vertex = &g_array_index(vertices, LqPathVertex, i);
        if (vertex->is_frame)
            lq_assert_vec3(vertex->position, (LqVec3){10, 0, frame++ / -16.0}, 1e-12);
    }
    g_assert_cmpuint(frame, ==, 97);
}

static void test_path_under_a_parent(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        PARENT_AND_CHILD, CHILD_BINDING,
        POLYLINE ", 'rails': [{'id': 'r', 'path': 'way', 'start': 0, 'end': 96}], 'tracks':"
                 " [{'id': 't', 'binding': 'child', 'channel': 'translation', 'rails': ['r']}]");
    g_autoptr(LqMotionPaths) paths = lq_motion_paths_new(project.plan, NULL);
    g_autoptr(LqFrame) frame = lq_frame_new(project.plan);
    g_assert_true(lq_frame_sample(frame, lq_time_from_tick(0)));
    lq_motion_paths_follow_parents(paths, frame);
    const LqControlPoint *middle =
        lq_motion_paths_get_point(paths, (LqControlPointId){FALSE, "way", 1});
    lq_assert_vec3(middle->position, (LqVec3){10, 0, -2}, 1e-12);
    lq_assert_vec3(lq_motion_paths_get_insertion_after(paths, middle).local, (LqVec3){1, 0, -2},
                   1e-9);
}

static void test_insertion(void) {
    g_auto(LqProject) project = lq_test_load_inline("", "", POLYLINE);
    g_autoptr(LqMotionPaths) paths = lq_motion_paths_new(project.plan, NULL);
    LqScreen screen = look_down();
    LqControlPoint insertion;
    g_assert_false(lq_motion_paths_find_insertion(paths, &screen, (LqPoint){140, 70}, &insertion));
    g_assert_true(lq_motion_paths_find_insertion(paths, &screen, (LqPoint){120, 72}, &insertion));
    g_assert_cmpuint(insertion.id.place, ==, 2);
    lq_assert_vec3(insertion.local, (LqVec3){1, 0, -1.4}, 1e-9);
    const LqControlPoint *last = lq_motion_paths_find_point(paths, &screen, (LqPoint){123, 18});
    insertion = lq_motion_paths_get_insertion_after(paths, last);
    g_assert_cmpuint(insertion.id.place, ==, 3);
    lq_assert_vec3(insertion.local, (LqVec3){1, 0, -8}, 1e-9);
}

static void test_point_edits(void) {
    g_auto(LqProject) project = lq_test_load_inline("", "", POLYLINE);
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqSequence) fewer =
        lq_control_point_remove(project.sequence, (LqControlPointId){FALSE, "way", 0}, problems);
    g_autoptr(LqSequence) more =
        lq_control_point_insert(fewer, (LqControlPointId){FALSE, "way", 2}, (LqVec3){7}, problems);
    g_autoptr(LqSequence) moved =
        lq_control_point_move(more, (LqControlPointId){FALSE, "way", 1}, (LqVec3){5}, problems);
    lq_assert_no_problems(problems);
    const LqPath *path = moved->paths.items[0];
    static const LqVec3 expected[] = {{1, 0, 0}, {5, 0, 0}, {7, 0, 0}};
    g_assert_cmpmem(path->points.items, path->points.count * sizeof(LqVec3), expected,
                    sizeof expected);
    g_assert_null(lq_control_point_remove(fewer, (LqControlPointId){FALSE, "way", 0}, problems));
    lq_assert_problem(problems, LQ_PROBLEM_BAD_VALUE, "at least two points");
    g_assert_null(
        lq_control_point_move(fewer, (LqControlPointId){FALSE, "way", 2}, (LqVec3){0}, problems));
    lq_assert_problem(problems, LQ_PROBLEM_BAD_REFERENCE, "no point 3");
}

static void test_icons(void) {
    g_auto(LqProject) project = lq_test_load_inline(
        "{'id': " ID(1) ", 'name': 'Lamp', 'translation': [2, 0, 1], 'light': {'type': 'point'}}",
        "", "");
    g_autoptr(LqFrame) frame = lq_test_sample(&project, 0);
    g_autoptr(GArray) icons = lq_icons_list(project.scene, frame);
    LqScreen screen = look_down();
    g_assert_cmpuint(icons->len, ==, 2);
    g_assert_cmpstr(lq_icons_find(icons, &screen, (LqPoint){145, 115})->name, ==, "Lamp");
    g_assert_cmpstr(lq_icons_find(icons, &screen, (LqPoint){100, 300})->binding, ==, "hero");
    g_assert_null(lq_icons_find(icons, &screen, (LqPoint){100, 100}));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/grid/is-hidden-by-the-scene", test_grid);
    g_test_add_func("/outline/follows-the-edge", test_outline);
    g_test_add_func("/motion-paths/keys-under-a-parent", test_keys_under_a_parent);
    g_test_add_func("/motion-paths/path-under-a-parent", test_path_under_a_parent);
    g_test_add_func("/motion-paths/insertion", test_insertion);
    g_test_add_func("/motion-paths/point-edits", test_point_edits);
    g_test_add_func("/icons/are-found", test_icons);
    return g_test_run();
}
