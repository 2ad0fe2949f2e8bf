/* The sieve against a plain test of every sample centre. */
#include "fixture.h"
#include "vulkan/draw/sieve.h"

#define SIDE 32
#define TRIANGLES 4000

/* The triangles lie at depths between 1 and 3 before a camera at `eye`, which looks along -Z. */
typedef struct {
    float positions[TRIANGLES][3][3];
    guint32 indices[3 * TRIANGLES];
    LqPrimitive primitive;
    LqSceneItem item;
    LqView view;
    LqFrustum frustum;
} Shards;

static Shards *scatter_shards(LqVec3 eye) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Shards *shards = g_new0(Shards, 1);
    for (guint i = 0; i < TRIANGLES; i++) {
        double x = g_rand_double_range(random, -1.5, 1.5),
               y = g_rand_double_range(random, -1.5, 1.5);
        float z = (float)g_rand_double_range(random, -3, -1);
        for (guint k = 0; k < 3; k++) {
            shards->positions[i][k][0] = (float)(x + g_rand_double_range(random, -0.1, 0.1));
            shards->positions[i][k][1] = (float)(y + g_rand_double_range(random, -0.1, 0.1));
            shards->positions[i][k][2] = z;
            shards->indices[3 * i + k] = 3 * i + k;
        }
    }
    shards->primitive = (LqPrimitive){.vertex_count = 3 * TRIANGLES,
                                      .positions = **shards->positions,
                                      .indices = {shards->indices, 3 * TRIANGLES}};
    shards->item = (LqSceneItem){
        .primitive = &shards->primitive,
        .world = lq_mat4_from_transform(&(LqTransform){eye, LQ_QUAT_IDENTITY, {1, 1, 1}}),
        .bounds = lq_box_around(eye, 3)};
    shards->view = (LqView){eye, LQ_QUAT_IDENTITY, lq_default_lens};
    shards->view.lens.fov_y = G_PI / 2;
    LqCamera camera = lq_camera_make(&shards->view, SIDE, SIDE);
    shards->frustum = lq_camera_get_frustum(&camera);
    return shards;
}

static gboolean covers_a_sample(const float corners[3][3]) {
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            double x = ((column + 0.5) * 2 / SIDE - 1) * -corners[0][2];
            double y = ((row + 0.5) * 2 / SIDE - 1) * -corners[0][2];
            int lefts = 0;
            for (int k = 0; k < 3; k++) {
                const float *a = corners[k], *b = corners[(k + 1) % 3];
                lefts += (b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]);
            }
            if (lefts % 3 == 0)
                return TRUE;
        }
    return FALSE;
}

static void check_against_a_wall(LqVec3 eye) {
    g_autofree Shards *shards = scatter_shards(eye);
    double near = shards->view.lens.near, far = shards->view.lens.far, wall = 2;
    float depths[SIDE * SIDE];
    for (guint i = 0; i < G_N_ELEMENTS(depths); i++)
        depths[i] = (float)(near * (far - wall) / (wall * (far - near)));
    LqSieve sieve = {&shards->frustum, SIDE, SIDE, 0, 0, SIDE, SIDE, depths};
    g_autoptr(GArray) kept = lq_sieve_sift(&sieve, &shards->item);

    guint next = 0, shown = 0;
    for (guint i = 0; i < TRIANGLES; i++) {
        gboolean is_kept = next < kept->len && g_array_index(kept, guint32, next) == 3 * i;
        double depth = -shards->positions[i][0][2];
        gboolean shows = depth < wall && covers_a_sample((const float(*)[3])shards->positions[i]);
        g_assert_true(is_kept || !shows);
        g_assert_true(!is_kept || depth < wall + 0.001);
        next += is_kept ? 3 : 0;
        shown += shows;
    }
    g_assert_cmpuint(next, ==, kept->len);
    g_assert_cmpuint(shown, >, 100);
    /* The others pass within a 64th of a sample's width of one. */
    g_assert_cmpuint(kept->len / 3, <, shown + shown / 4);
}

static void test_keeps_what_shows(void) {
    check_against_a_wall((LqVec3){0, 0, 0});
    check_against_a_wall((LqVec3){6.4e6, -6.4e6, 6.4e6});
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sieve/keeps-what-shows", test_keeps_what_shows);
    return fixture_run_tests();
}
