/* Every lens model keeps the same laws, so each test runs on a random camera of each. */
#include "camera/camera.h"
#include "support.h"

#define WIDTH 640
#define HEIGHT 400
#define TRIALS 200

static double pick(double low, double high) {
    return g_test_rand_double_range(low, high);
}

static LqCamera make_camera(gconstpointer projection) {
    LqView view = {{pick(-50, 50), pick(-50, 50), pick(-50, 50)},
                   lq_quat_from_euler((LqVec3){pick(-3, 3), pick(-3, 3), pick(-3, 3)}),
                   lq_default_lens};
    view.lens.projection = GPOINTER_TO_UINT(projection);
    view.lens.fov_y = pick(0.2, 2);
    view.lens.ortho_height = pick(1, 30);
    view.lens.shift_x = pick(-0.3, 0.3);
    view.lens.shift_y = pick(-0.3, 0.3);
    view.lens.depth_of_field = TRUE;
    return lq_camera_make(&view, WIDTH, HEIGHT);
}

static LqVec3 pick_pixel(void) {
    return (LqVec3){pick(0, WIDTH), pick(0, HEIGHT), pick(0.5, 200)};
}

static void test_rays_invert_projection(gconstpointer projection) {
    for (int i = 0; i < TRIALS; i++) {
        LqCamera camera = make_camera(projection);
        const LqLens *lens = &camera.view.lens;
        LqVec3 pixel = pick_pixel(), point = lq_camera_unproject(&camera, pixel);
        lq_assert_vec3(lq_camera_project(&camera, point), pixel, 1e-8);
        LqRay ray = lq_camera_get_ray(&camera, pixel.x, pixel.y);
        lq_assert_vec3(lq_camera_project(&camera, ray.origin),
                       (LqVec3){pixel.x, pixel.y, lens->near}, 1e-8);
        lq_assert_vec3(lq_camera_project(&camera, lq_ray_get_point(ray, ray.length)),
                       (LqVec3){pixel.x, pixel.y, lens->far}, 1e-8);
        lq_assert_vec3(lq_camera_get_direction(&camera, point), ray.direction, 1e-10);
        LqVec3 next = lq_camera_unproject(&camera, (LqVec3){pixel.x + 1, pixel.y, pixel.z});
        g_assert_cmpfloat_with_epsilon(lq_camera_get_pixel_size(&camera, pixel.z),
                                       lq_vec3_distance(point, next), 1e-10);
    }
}

static void test_frustum_agrees_with_projection(gconstpointer projection) {
    for (int i = 0; i < TRIALS; i++) {
        LqCamera camera = make_camera(projection);
        LqFrustum frustum = lq_camera_get_frustum(&camera);
        LqVec3 pixel = pick_pixel(), inside = lq_camera_unproject(&camera, pixel);
        lq_assert_vec3(lq_frustum_get_footprint(&frustum, (LqBox){inside, inside}).min,
                       (LqVec3){2 * pixel.x / WIDTH - 1, 2 * pixel.y / HEIGHT - 1, 0}, 1e-10);

        LqVec3 left = lq_camera_unproject(&camera, (LqVec3){-90, pixel.y, pixel.z});
        LqVec3 right = lq_camera_unproject(&camera, (LqVec3){WIDTH + 30, pixel.y, pixel.z});
        LqVec3 farther_left = lq_vec3_lerp(left, right, -1);
        g_assert_false(lq_frustum_clip_segment(&frustum, &farther_left, (LqVec3[]){left}));
        g_assert_true(lq_frustum_clip_segment(&frustum, &left, &right));
        lq_assert_vec3(lq_camera_project(&camera, left), (LqVec3){0, pixel.y, pixel.z}, 1e-8);
        lq_assert_vec3(lq_camera_project(&camera, right), (LqVec3){WIDTH, pixel.y, pixel.z}, 1e-8);

        LqVec3 behind = lq_camera_unproject(&camera, (LqVec3){pixel.x, pixel.y, -1});
        g_assert_true(lq_frustum_clip_segment(&frustum, &behind, &inside));
        g_assert_cmpfloat_with_epsilon(lq_camera_project(&camera, behind).z, 0.1, 1e-8);
    }
}

static void test_jitter_keeps_the_focus(gconstpointer projection) {
    for (int i = 0; i < TRIALS; i++) {
        LqCamera camera = make_camera(projection);
        LqVec3 pixel = {pick(0, WIDTH), pick(0, HEIGHT), camera.view.lens.focus_distance};
        double x = pick(0, 1), y = pick(0, 1);
        LqView view = lq_camera_jitter(&camera, x, y, 0.6, -0.8);
        LqCamera jittered = lq_camera_make(&view, WIDTH, HEIGHT);
        lq_assert_vec3(lq_camera_project(&jittered, lq_camera_unproject(&camera, pixel)),
                       (LqVec3){pixel.x + 0.5 - x, pixel.y + 0.5 - y, pixel.z}, 1e-8);
        g_assert_cmpfloat_with_epsilon(lq_vec3_distance(view.translation, camera.view.translation),
                                       lq_camera_get_aperture_radius(&camera), 1e-12);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    const struct {
        const char *name;
        GTestDataFunc func;
    } tests[] = {{"rays-invert-projection", test_rays_invert_projection},
                 {"frustum-agrees-with-projection", test_frustum_agrees_with_projection},
                 {"jitter-keeps-the-focus", test_jitter_keeps_the_focus}};
    for (guint model = 0; lq_projection_names[model]; model++)
        for (guint i = 0; i < G_N_ELEMENTS(tests); i++) {
            g_autofree char *path =
                g_strdup_printf("/camera/%s/%s", lq_projection_names[model], tests[i].name);
            g_test_add_data_func(path, GUINT_TO_POINTER(model), tests[i].func);
        }
    return g_test_run();
}
