/* Shadows, measured as the share of the light that is left when they are turned on. */
#include "studio.h"

/* From +X, 45 degrees up: a thing throws its shadow as far towards -X as it is high. */
#define SUN                                                                                        \
    "{'id':'#1','rotation':[-0.2705980501,0.6532814824,0.2705980501,0.6532814824],"                \
    "'light':{'type':'directional','intensity':3}}"
#define GROUND(size) "{'id':'#2','shape':'plane','scale':[" size ",1," size "]}"
#define BOX(id, place, size)                                                                       \
    "{'id':'#" id "','shape':'box','translation':[" place "],'scale':[" size "]}"

typedef struct {
    Studio open, shadowed; /* only their images differ */
} Pair;

/* Draws without and with shadows. The caller frees `open.image`; the rest is borrowed. */
static Pair draw_pair(Studio *studio) {
    studio->settings.shadows = FALSE;
    studio_draw(studio);
    Pair pair = {*studio};
    studio->image = NULL;
    studio->settings.shadows = TRUE;
    studio_draw(studio);
    pair.shadowed = *studio;
    return pair;
}

static void pair_clear(Pair *pair) {
    lq_image_unref(pair->open.image);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static void assert_share(const Pair *pair, LqVec3 point, double share) {
    double open = studio_get_light_at(&pair->open, point).x;
    g_assert_cmpfloat(open, >, 0.005);
    g_assert_cmpfloat_with_epsilon(studio_get_light_at(&pair->shadowed, point).x / open, share,
                                   0.01);
}

static Studio start(LqProjection projection, guint size) {
    Studio studio = studio_new();
    studio.view.lens.projection = projection;
    studio.settings.width = studio.settings.height = size;
    return studio;
}

/* The cube's shadow runs from its foot to x = -1.5, on a table and on a plain 20 km wide. */
static void test_sun_edge(void) {
    const char *scenes[] = {SUN "," GROUND("6") "," BOX("3", "0,0.5,0", "1,1,1"),
                            SUN "," GROUND("2e4") "," BOX("3", "0,0.5,0", "1,1,1")};
    for (guint i = 0; i < 4; i++) {
        g_auto(Studio) studio = start(i % 2, 256);
        studio_open(&studio, "", scenes[i / 2], NULL);
        studio.view.lens.fov_y = 0.01; /* a long lens, from far away */
        studio_look(&studio, (LqVec3){-1, 200, 0}, (LqVec3){-1, 0, 0});
        g_auto(Pair) pair = draw_pair(&studio);
        assert_share(&pair, (LqVec3){-0.52, 0, 0}, 0);
        assert_share(&pair, (LqVec3){-1.47, 0, 0.47}, 0);
        assert_share(&pair, (LqVec3){-1.53, 0, 0}, 1);
        assert_share(&pair, (LqVec3){-1, 0, 0.53}, 1);
        assert_share(&pair, (LqVec3){-0.3, 1, 0}, 1);
    }
}

/* A post at the camera's feet and a tower 150 m down the street, in a town 600 m long. */
static void test_street(void) {
    g_auto(Studio) studio = start(LQ_PROJECTION_PERSPECTIVE, 256);
    studio_open(&studio, "",
                SUN "," GROUND("2e4") "," BOX("3", "1,1,-3", "0.06,2,0.06") "," BOX(
                    "4", "20,15,-150", "10,30,100") "," BOX("5", "50,5,450", "10,10,10"),
                NULL);
    studio.view.lens.fov_y = 1.2;
    studio_look(&studio, (LqVec3){0, 2, 0}, (LqVec3){0, 0, -10});
    g_auto(Pair) pair = draw_pair(&studio);
    assert_share(&pair, (LqVec3){0, 0, -3}, 0);
    assert_share(&pair, (LqVec3){0, 0, -3.12}, 1);
    assert_share(&pair, (LqVec3){0, 0, -2.9}, 1);
    assert_share(&pair, (LqVec3){0, 0, -60}, 1);
    assert_share(&pair, (LqVec3){0, 0, -140}, 0);
    assert_share(&pair, (LqVec3){-25, 0, -140}, 1);
}

/* Nothing stands on the ground, so shadows change nothing, however the light grazes it. */
static void test_no_acne(void) {
    g_auto(Studio) studio = start(LQ_PROJECTION_PERSPECTIVE, 96);
    studio_open(&studio, "",
                GROUND("300") ",{'id':'#3','rotation':[-0.05,0.3,0,0.9526279],'light':{"
                              "'type':'directional'}},"
                              "{'id':'#4','translation':[0,0.3,0],'light':{'type':'point'}}",
                NULL);
    studio_look(&studio, (LqVec3){1, 1.5, 3}, (LqVec3){0});
    g_auto(Pair) pair = draw_pair(&studio);
    for (guint y = 0; y < 96; y++)
        for (guint x = 0; x < 96; x++)
            lq_assert_vec3(studio_get_light(&pair.shadowed, x, y),
                           studio_get_light(&pair.open, x, y), 1e-3);
}

/* Walls 10 cm thick keep out a sun and a lamp, right into the corners. */
static void test_room_does_not_leak(void) {
    g_auto(Studio) studio = start(LQ_PROJECTION_PERSPECTIVE, 128);
    // clang-format off
    studio_open(&studio, "",
                SUN "," GROUND("2e3") ","
                BOX("3", "1.55,1.25,0", "0.1,2.5,3.2") "," BOX("4", "-1.55,1.25,0", "0.1,2.5,3.2") ","
                BOX("5", "0,1.25,1.55", "3.2,2.5,0.1") "," BOX("6", "0,1.25,-1.55", "3.2,2.5,0.1") ","
                BOX("7", "0,2.55,0", "3.2,0.1,3.2") ","
                "{'id':'#8','translation':[3,1,2.5],'light':{'type':'point','intensity':50}}", NULL);
    // clang-format on
    studio.view.lens.fov_y = 2;
    for (int corner = 0; corner < 4; corner++) {
        studio_look(&studio, (LqVec3){0, 1.2, 0},
                    (LqVec3){corner & 1 ? 1 : -1, 1.2, corner & 2 ? 1 : -1});
        g_auto(Pair) pair = draw_pair(&studio);
        g_assert_cmpfloat(studio_find_centroid(&pair.open).z, >, 100);
        g_assert_cmpfloat(studio_find_centroid(&pair.shadowed).z, ==, 0);
    }
}

/* The camera slides by whole pixels, and the soft edge of the shadow slides with the ground. */
static void test_no_swimming(void) {
    g_auto(Studio) studio = start(LQ_PROJECTION_ORTHOGRAPHIC, 64);
    studio_open(&studio, "",
                SUN "," GROUND("40") ",{'id':'#3','shape':'sphere','translation':[1,1,0.45]}",
                NULL);
    studio.settings.shadows = TRUE;
    studio.view.lens.ortho_height = 0.128;
    studio_look(&studio, (LqVec3){0, 5, -0.05}, (LqVec3){0, 0, -0.05});
    double column[64];
    guint soft = 0;
    studio_draw(&studio);
    for (guint y = 0; y < 64; y++) {
        column[y] = studio_get_light(&studio, 60, y).x;
        soft += column[y] > 0.05 && column[y] < 0.9 * column[0];
    }
    g_assert_cmpuint(soft, >, 0);
    for (guint step = 7; step < 60; step += 17) {
        studio.view.translation.x = step * 0.002;
        studio_draw(&studio);
        for (guint y = 0; y < 64; y++)
            g_assert_cmpfloat_with_epsilon(studio_get_light(&studio, 60 - step, y).x, column[y],
                                           0.005);
    }
}

/* From the middle of a room, a plate half way to a wall shades twice its own width of it. */
static void test_point_light_all_round(void) {
    g_auto(Studio) studio = start(LQ_PROJECTION_ORTHOGRAPHIC, 64);
    studio.view.lens.ortho_height = 4;
    studio_write_square(&studio, "square.gltf",
                        (Square){"'pbrMetallicRoughness':{'metallicFactor':0}"});
    const LqVec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0},
                           {0, 0, 1}, {0, 0, -1}, {1, 1, 1}};
    for (guint i = 0; i < G_N_ELEMENTS(ways); i++) {
        LqQuat turn = lq_quat_look(ways[i], (LqVec3){0, 1, 0});
        g_autofree char *objects = g_strdup_printf(
            "{'id':'#1','rotation':[%.17g,%.17g,%.17g,%.17g],'light':{'type':'point','intensity':4}"
            "},"
            "{'id':'#2','parent':'#1','model':'square.gltf','translation':[0,0,-2],'scale':[2,2,1]}"
            ","
            "{'id':'#3','parent':'#1','model':'square.gltf','translation':[0.25,0.125,-1],"
            "'scale':[0.25,0.125,1]}",
            turn.x, turn.y, turn.z, turn.w);
        studio_open(&studio, "", objects, NULL);
        studio.view.translation = lq_quat_rotate(turn, (LqVec3){0, 0, -1.5});
        studio.view.rotation = turn;
        g_auto(Pair) pair = draw_pair(&studio);
        assert_share(&pair, lq_quat_rotate(turn, (LqVec3){0.97, 0.47, -2}), 0);
        assert_share(&pair, lq_quat_rotate(turn, (LqVec3){0.03, 0.03, -2}), 0);
        assert_share(&pair, lq_quat_rotate(turn, (LqVec3){1.03, 0.28, -2}), 1);
        assert_share(&pair, lq_quat_rotate(turn, (LqVec3){0.28, -0.03, -2}), 1);
    }
}

/* Both lights, and everything else, are 10,000 km from the origin. */
static void test_spot_and_sun_far_away(void) {
    g_auto(Studio) studio = start(LQ_PROJECTION_ORTHOGRAPHIC, 128);
    const LqVec3 far = {1e7 + 0.25, 1e7, -1e7};
    const char *lights[] = {"'type':'spot','intensity':4", "'type':'directional'"};
    for (guint i = 0; i < 2; i++) {
        g_autofree char *objects = g_strdup_printf(
            "{'id':'#1','translation':[10000000.25,1e7,-1e7],'light':{%s}},"
            "{'id':'#2','parent':'#1','shape':'box','translation':[0,0,-2.5],'scale':[3,3,1]},"
            "{'id':'#3','parent':'#1','shape':'box','translation':[0.125,0.25,-1],"
            "'scale':[0.25,0.5,0.001]}",
            lights[i]);
        studio_open(&studio, "", objects, NULL);
        studio.view.translation = lq_vec3_add(far, (LqVec3){0, 0, -1.5});
        g_auto(Pair) pair = draw_pair(&studio);
        double edge = i == 0 ? 0.5 : 0.25;
        assert_share(&pair, lq_vec3_add(far, (LqVec3){edge - 0.02, 0.3, -2}), 0);
        assert_share(&pair, lq_vec3_add(far, (LqVec3){edge + 0.02, 0.3, -2}), 1);
        assert_share(&pair, lq_vec3_add(far, (LqVec3){0.1, -0.02, -2}), 1);
    }
}

/* The caster is behind the camera. Its quarters have alphas of 1, 0.75, 0.25 and 0. */
static void test_holes_let_light_through(void) {
    static const struct {
        const char *mode;
        double shares[4];
    } cases[] = {{"MASK", {0, 0, 1, 1}}, {"BLEND", {0, 0.25, 0.75, 1}}};
    g_auto(Studio) studio = start(LQ_PROJECTION_ORTHOGRAPHIC, 16);
    studio_write_png(&studio, 0, 2, 2,
                     (guint8[]){0, 0, 0, 255, 0, 0, 0, 191, 0, 0, 0, 64, 0, 0, 0, 0});
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *material = g_strdup_printf(
            "'alphaMode':'%s','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
            cases[i].mode);
        studio_show_square(
            &studio, (Square){material, 1, .node = "'translation':[0,0,6]"}, "",
            "{'id':'#1','light':{'type':'directional'}}," BOX("2", "0,0,0", "2,2,1"));
        g_auto(Pair) pair = draw_pair(&studio);
        for (guint q = 0; q < 4; q++) {
            guint x = q % 2 ? 12 : 3, y = q / 2 ? 12 : 3;
            double share =
                studio_get_light(&pair.shadowed, x, y).x / studio_get_light(&pair.open, x, y).x;
            /* The filter averages the pattern of holes to within a seventh. */
            g_assert_cmpfloat_with_epsilon(share, cases[i].shares[q], q % 3 && i ? 0.19 : 1e-3);
        }
    }
}

#define BALL(id, place) "{'id':'#" id "','shape':'sphere','translation':[" place "]}"

/* At 8 bits, a software device draws a map only where the picture's depths say that it is read. */
static void test_maps_follow_depths(void) {
    const char *scenes[] = {
        SUN "," GROUND("60") "," BALL("3", "2,2,-3") "," BALL("4", "9,3,-14"),
        "{'id':'#1','translation':[4,4,-3],'light':{'type':'point','intensity':60}}," GROUND(
            "60") "," BALL("3", "2,2,-3") "," BALL("4", "5,2,-8.5")};
    for (guint i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_auto(Studio) studio = start(LQ_PROJECTION_PERSPECTIVE, 256);
        studio.settings.bits = 8;
        studio_open(&studio, "", scenes[i], NULL);
        studio.view.lens.fov_y = 1.4;
        studio_look(&studio, (LqVec3){0, 2.5, 0}, (LqVec3){1, 0, -6});
        g_auto(Pair) pair = draw_pair(&studio);
        assert_share(&pair, (LqVec3){0, 0, -3}, 0);
        assert_share(&pair, (LqVec3){6, 0, -14}, 0);
        assert_share(&pair, (LqVec3){0, 0, -5}, 1);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shadows/sun-edge", test_sun_edge);
    g_test_add_func("/shadows/street", test_street);
    g_test_add_func("/shadows/maps-follow-depths", test_maps_follow_depths);
    g_test_add_func("/shadows/no-acne", test_no_acne);
    g_test_add_func("/shadows/room-does-not-leak", test_room_does_not_leak);
    g_test_add_func("/shadows/no-swimming", test_no_swimming);
    g_test_add_func("/shadows/point-light-all-round", test_point_light_all_round);
    g_test_add_func("/shadows/spot-and-sun-far-away", test_spot_and_sun_far_away);
    g_test_add_func("/shadows/holes-let-light-through", test_holes_let_light_through);
    return studio_run_tests();
}
