/* The boxes around what a picture shows, against the closed form of a floor. */
#include "fixture.h"
#include "shadows/receivers.h"

#define WIDTH 200
#define HEIGHT 111
#define EYE_HEIGHT 2.0

/* A level camera with a right angle of view meets the floor at this point, if below the horizon. */
static LqVec3 meet_floor(guint column, guint row) {
    double right = (column + 0.5 - WIDTH / 2.0) / (HEIGHT / 2.0);
    double down = (row + 0.5 - HEIGHT / 2.0) / (HEIGHT / 2.0);
    return (LqVec3){right * EYE_HEIGHT / down, 0, -EYE_HEIGHT / down};
}

static double find_nearest_box(const GArray *boxes, LqVec3 point) {
    double nearest = INFINITY;
    for (guint i = 0; i < boxes->len; i++)
        nearest = fmin(nearest, lq_box_get_nearest_distance(g_array_index(boxes, LqBox, i), point));
    return nearest;
}

static void test_floor(void) {
    LqView view = {{0, EYE_HEIGHT, 0}, LQ_QUAT_IDENTITY, lq_default_lens};
    view.lens.fov_y = G_PI / 2;
    double near = view.lens.near, far = view.lens.far;
    g_autofree float *depths = g_new0(float, (gsize)WIDTH *HEIGHT);
    const guint first = (HEIGHT / 2 + 1) * WIDTH;
    for (guint i = first; i < WIDTH * HEIGHT; i++) {
        double metres = -meet_floor(i % WIDTH, i / WIDTH).z;
        depths[i] = (float)(near * (far - metres) / (metres * (far - near)));
    }
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LqBox));
    lq_receivers_add_samples(boxes, &view, depths, WIDTH, HEIGHT);

    for (guint i = first; i < WIDTH * HEIGHT; i++)
        g_assert_cmpfloat(find_nearest_box(boxes, meet_floor(i % WIDTH, i / WIDTH)), ==, 0);
    /* The nearest floor in sight is 2√2 m away, and the sky holds nothing. */
    g_assert_cmpfloat(find_nearest_box(boxes, view.translation), >, 2.6);
    g_assert_cmpfloat(find_nearest_box(boxes, (LqVec3){0, 12, -20}), >, 8);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/receivers/floor", test_floor);
    return fixture_run_tests();
}
