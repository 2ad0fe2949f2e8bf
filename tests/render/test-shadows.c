/* Shadows, measured as the share of the light that is left when they are turned on. Where shadows
 * fall is tested on every back end; the faults that only shadow maps can have, on Vulkan's. */
#include "fixture.h"

/* From +X, 45 degrees up: a thing throws its shadow as far towards -X as it is high. */
#define TOWARDS_ORIGIN "[-0.2705980501,0.6532814824,0.2705980501,0.6532814824]"
#define SUN "{'id':'#1','rotation':" TOWARDS_ORIGIN ",'light':{'type':'directional','intensity':3}}"
#define FAR_LAMP "{'id':'#1','translation':[999,999,0.45],'light':{'type':'point','intensity':6e6}}"
#define MATTE "'pbrMetallicRoughness':{'metallicFactor':0}"
#define GROUND(size) "{'id':'#2','shape':'plane','scale':[" size ",1," size "]}"
#define BOX(id, place, size)                                                                       \
    "{'id':'#" id "','shape':'box','translation':[" place "],'scale':[" size "]}"
#define BALL(id, place) "{'id':'#" id "','shape':'sphere','translation':[" place "]}"

typedef struct {
    Fixture open, shadowed; /* only their images differ */
} Pair;

/* Draws without and with shadows. The caller frees `open.image`; the rest is borrowed. */
static Pair draw_pair(Fixture *fixture) {
    fixture->settings.shadows = FALSE;
    fixture_draw(fixture);
    Pair pair = {*fixture};
    fixture->image = NULL;
    fixture->settings.shadows = TRUE;
    fixture_draw(fixture);
    pair.shadowed = *fixture;
    return pair;
}

static void pair_clear(Pair *pair) {
    lq_image_unref(pair->open.image);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static double get_share(const Pair *pair, LqVec3 point) {
    double open = fixture_get_light_at(&pair->open, point).x;
    g_assert_cmpfloat(open, >, 0.005);
    return fixture_get_light_at(&pair->shadowed, point).x / open;
}

static void assert_share(const Pair *pair, LqVec3 point, double share) {
    g_assert_cmpfloat_with_epsilon(get_share(pair, point), share, 0.01);
}

/* Of direct light alone, with the default field of view. */
static void use_size(Fixture *fixture, guint size) {
    fixture->view.lens.fov_y = lq_default_lens.fov_y;
    fixture->settings.width = fixture->settings.height = size;
    fixture->settings.bounces = 0;
    fixture->settings.samples = MIN(fixture->settings.samples, 1);
}

static Fixture start(LqProjection projection, guint size) {
    Fixture fixture = fixture_new();
    fixture.view.lens.projection = projection;
    use_size(&fixture, size);
    return fixture;
}

/* The cube's shadow runs from its foot to x = -1.5, on a table and on a plain 20 km wide. */
static void test_sun_edge(Fixture *fixture) {
    const char *scenes[] = {SUN "," GROUND("6") "," BOX("3", "0,0.5,0", "1,1,1"),
                            SUN "," GROUND("2e4") "," BOX("3", "0,0.5,0", "1,1,1")};
    for (guint i = 0; i < G_N_ELEMENTS(scenes); i++) {
        use_size(fixture, 256);
        fixture_open(fixture, "", scenes[i], NULL);
        fixture->view.lens.fov_y = 0.01; /* a long lens, from far away */
        fixture_look(fixture, (LqVec3){-1, 200, 0}, (LqVec3){-1, 0, 0});
        g_auto(Pair) pair = draw_pair(fixture);
        assert_share(&pair, (LqVec3){-0.52, 0, 0}, 0);
        assert_share(&pair, (LqVec3){-1.47, 0, 0.47}, 0);
        assert_share(&pair, (LqVec3){-1.53, 0, 0}, 1);
        assert_share(&pair, (LqVec3){-1, 0, 0.53}, 1);
        assert_share(&pair, (LqVec3){-0.3, 1, 0}, 1);
    }
}

/* A post at the camera's feet and a tower 150 m down the street, in a town 600 m long. */
static void test_street(Fixture *fixture) {
    use_size(fixture, 256);
    fixture->view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
    fixture_open(fixture, "",
                 SUN "," GROUND("2e4") "," BOX("3", "1,1,-3", "0.06,2,0.06") "," BOX(
                     "4", "20,15,-150", "10,30,100") "," BOX("5", "50,5,450", "10,10,10"),
                 NULL);
    fixture->view.lens.fov_y = 1.2;
    fixture_look(fixture, (LqVec3){0, 2, 0}, (LqVec3){0, 0, -10});
    g_auto(Pair) pair = draw_pair(fixture);
    assert_share(&pair, (LqVec3){0, 0, -3}, 0);
    assert_share(&pair, (LqVec3){0, 0, -3.12}, 1);
    assert_share(&pair, (LqVec3){0, 0, -2.9}, 1);
    assert_share(&pair, (LqVec3){0, 0, -60}, 1);
    assert_share(&pair, (LqVec3){0, 0, -140}, 0);
    assert_share(&pair, (LqVec3){-25, 0, -140}, 1);
}

/* Nothing stands on the ground, so shadows change nothing, however the light grazes it. */
static void test_no_acne(Fixture *fixture) {
    use_size(fixture, 96);
    fixture->view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
    fixture_open(fixture, "",
                 GROUND("300") ",{'id':'#3','rotation':[-0.05,0.3,0,0.9526279],'light':{"
                               "'type':'directional'}},"
                               "{'id':'#4','translation':[0,0.3,0],'light':{'type':'point'}}",
                 NULL);
    fixture_look(fixture, (LqVec3){1, 1.5, 3}, (LqVec3){0});
    g_auto(Pair) pair = draw_pair(fixture);
    for (guint y = 0; y < 96; y++)
        for (guint x = 0; x < 96; x++)
            fixture_assert_light(fixture, x, y, fixture_get_light(&pair.open, x, y), 5e-4);
}

/* Walls 10 cm thick keep out a sun and a lamp, right into the corners. */
static void test_room_does_not_leak(Fixture *fixture) {
    use_size(fixture, 128);
    fixture->view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
    // clang-format off
    fixture_open(fixture, "",
                SUN "," GROUND("2e3") ","
                BOX("3", "1.55,1.25,0", "0.1,2.5,3.2") "," BOX("4", "-1.55,1.25,0", "0.1,2.5,3.2") ","
                BOX("5", "0,1.25,1.55", "3.2,2.5,0.1") "," BOX("6", "0,1.25,-1.55", "3.2,2.5,0.1") ","
                BOX("7", "0,2.55,0", "3.2,0.1,3.2") ","
                "{'id':'#8','translation':[3,1,2.5],'light':{'type':'point','intensity':50}}", NULL);
    // clang-format on
    fixture->view.lens.fov_y = 2;
    for (int corner = 0; corner < 4; corner++) {
        fixture_look(fixture, (LqVec3){0, 1.2, 0},
                     (LqVec3){corner & 1 ? 1 : -1, 1.2, corner & 2 ? 1 : -1});
        g_auto(Pair) pair = draw_pair(fixture);
        g_assert_cmpfloat(fixture_find_centroid(&pair.open).z, >, 100);
        g_assert_cmpfloat(fixture_find_centroid(&pair.shadowed).z, ==, 0);
    }
}

/* A room of squares around (0, 1, 0): a cube, or an attic whose roof meets the floor at 60 degrees.
 * The caller frees the objects. */
static char *list_thin_walls(gboolean is_attic, const char *light) {
    GString *objects = g_string_new(light);
    guint sides = is_attic ? 3 : 4;
    for (guint i = 0; i < sides + 2; i++) {
        double angle = 2 * G_PI * i / sides;
        LqVec3 out =
            i < sides ? (LqVec3){sin(angle), -cos(angle), 0} : (LqVec3){0, 0, i == sides ? 1 : -1};
        LqQuat turn = lq_quat_look(out, i < sides ? (LqVec3){0, 0, 1} : (LqVec3){0, 1, 0});
        int height = is_attic && i >= sides ? 2 : 1;
        double width = i < sides ? tan(G_PI / sides) : height;
        g_string_append_printf(objects,
                               ",{'id':'#%u','model':'square.gltf','translation':[%.17g,%.17g,%g],"
                               "'rotation':[%.17g,%.17g,%.17g,%.17g],'scale':[%.17g,%d,1]}",
                               i + 2, out.x, out.y + 1, out.z, turn.x, turn.y, turn.z, turn.w,
                               width, height);
    }
    return g_string_free(objects, FALSE);
}

static guint count_lit_pixels(const Fixture *fixture, double least_light) {
    guint count = 0;
    for (guint y = 0; y < fixture->settings.height; y++)
        for (guint x = 0; x < fixture->settings.width; x++)
            count += fixture_get_light(fixture, x, y).x > least_light;
    return count;
}

/* Walls with no thickness keep light out too, in each way that a surface can be drawn. Returns the
 * most pixels of any room that have more than `least_light`. */
static guint measure_thin_rooms(Fixture *fixture, double least_light) {
    const char *lights[] = {
        "{'id':'#1','rotation':[-0.3648,0.4409,0.2034,0.7945],'light':{'type':'directional'}}",
        "{'id':'#1','translation':[4,3.5,2.5],'light':{'type':'point','intensity':60}}"};
    const char *materials[] = {MATTE, MATTE ",'doubleSided':true,'alphaMode':'MASK'",
                               MATTE ",'alphaMode':'BLEND'"};
    guint most = 0;
    use_size(fixture, 192);
    fixture->view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
    fixture->view.lens.fov_y = 1.6;
    for (guint i = 0; i < 4 * G_N_ELEMENTS(materials); i++) {
        fixture_write_square(fixture, "square.gltf", (Square){materials[i / 4]});
        g_autofree char *objects = list_thin_walls((i & 2) != 0, lights[i % 2]);
        fixture_open(fixture, "", objects, NULL);
        fixture_look(fixture, (LqVec3){0.1, 1, 0.2}, (LqVec3){1.3, 0.2, -1});
        g_auto(Pair) pair = draw_pair(fixture);
        g_assert_cmpuint(count_lit_pixels(&pair.open, least_light), >, 5000);
        most = MAX(most, count_lit_pixels(&pair.shadowed, least_light));
    }
    return most;
}

/* A seam that leaks lights dozens of pixels; the manual allows a shadow map a speck. */
static void test_thin_room_hardly_leaks(Fixture *fixture) {
    g_assert_cmpuint(measure_thin_rooms(fixture, 0.002), <=, 2);
}

static void test_thin_room_does_not_leak(Fixture *fixture) {
    g_assert_cmpuint(measure_thin_rooms(fixture, 0), ==, 0);
    fixture->settings.antialias = TRUE;
    g_assert_cmpuint(measure_thin_rooms(fixture, 0), ==, 0);
}

/* A steep sun reaches the floor and both sides of a fold in a wall. None is mistaken for a wall
 * that keeps it out, but at the picture's edge, where that is a guess. */
static void test_lit_corner_stays_lit(void) {
    g_auto(Fixture) fixture = start(LQ_PROJECTION_PERSPECTIVE, 256);
#define WALL(id, turn)                                                                             \
    "{'id':'#" id "','shape':'box','translation':[0,2,-0.5],'scale':[8,4,1],'rotation':[0," turn   \
    ",0,0.98877]}"
    fixture_open(&fixture, "",
                 "{'id':'#1','rotation':[-0.510772,0.350251,0.239233,0.7478],"
                 "'light':{'type':'directional','intensity':3}}," GROUND("40") "," WALL(
                     "3", "0.14944") "," WALL("4", "-0.14944"),
                 NULL);
    fixture_look(&fixture, (LqVec3){0.1, 0.3, 0.8}, (LqVec3){0, 0.05, 0});
    g_auto(Pair) pair = draw_pair(&fixture);
    for (guint y = 16; y < 240; y++)
        for (guint x = 16; x < 240; x++)
            g_assert_cmpfloat(fixture_get_light(&pair.shadowed, x, y).x, >,
                              0.2 * fixture_get_light(&pair.open, x, y).x);
}

/* Through a long lens, a texel is many pixels. A sunlit wall meets the floor 8 m behind a pillar,
 * whose own shadow is out of sight. */
static void test_foreground_shades_nothing(void) {
    g_auto(Fixture) fixture = start(LQ_PROJECTION_PERSPECTIVE, 256);
    // clang-format off
    fixture_open(&fixture, "",
                "{'id':'#1','rotation':[-0.397,0.3816,0.1855,0.8139],'light':{'type':'directional','intensity':3}},"
                GROUND("200") "," BOX("3", "0,2,-0.5", "40,4,1") "," BOX("4", "-5,2.5,8", "0.3,5,0.3"), NULL);
    // clang-format on
    fixture.view.lens.fov_y = 0.1;
    fixture_look(&fixture, (LqVec3){-10, 3, 16}, (LqVec3){0, 0.1, 0});
    g_auto(Pair) pair = draw_pair(&fixture);
    guint darkened = 0;
    for (guint y = 0; y < 256; y++)
        for (guint x = 0; x < 256; x++)
            darkened += fixture_get_light(&pair.shadowed, x, y).x <
                        0.8 * fixture_get_light(&pair.open, x, y).x;
    g_assert_cmpuint(darkened, <, 16);
}

/* Seventy dark lamps make the lit one's texels twice as wide as the rod, which can then cover only
 * a part of any point's filter. */
static void test_rod_is_no_wall(void) {
    g_auto(Fixture) fixture = start(LQ_PROJECTION_PERSPECTIVE, 256);
    // clang-format off
    g_autoptr(GString) objects = g_string_new(
        GROUND("4") "," BOX("3", "0,0.15,0", "0.012,0.3,0.012") ","
        "{'id':'#1','translation':[0.7,1.6,-1.2],'light':{'type':'point','intensity':6}}");
    // clang-format on
    for (int n = 0; n < 70; n++)
        g_string_append_printf(objects, ",{'id':'dark-%d','light':{'type':'point','intensity':0}}",
                               n);
    fixture_open(&fixture, "", objects->str, NULL);
    fixture_look(&fixture, (LqVec3){0, 0.4, 0.7}, (LqVec3){0});
    g_auto(Pair) pair = draw_pair(&fixture);
    for (int x = -25; x <= 25; x++)
        for (int z = 4; z <= 40; z++)
            g_assert_cmpfloat(get_share(&pair, (LqVec3){x * 0.004, 0, z * 0.004}), >, 0.05);
}

/* Five lamps under the ground are nearer than two that stand 30 m to either side. The camera passes
 * between those, where they change places as the sixth brightest, and no pixel may jump. */
static void test_lamps_change_places(void) {
    g_auto(Fixture) fixture = start(LQ_PROJECTION_PERSPECTIVE, 128);
    g_autoptr(GString) objects = g_string_new(GROUND("100") "," BOX("3", "0,0.1,0", "0.2,0.2,0.2"));
    for (int n = 0; n < 7; n++)
        g_string_append_printf(
            objects,
            ",{'id':'00000000-0000-4000-8000-00000000010%d','translation':[%d,%d,0],"
            "'light':{'type':'point','intensity':2000}}",
            n, n < 2 ? 60 * n - 30 : 0, n < 2 ? 30 : -9);
    fixture_open(&fixture, "", objects->str, NULL);
    fixture.settings.shadows = TRUE;
    fixture_look(&fixture, (LqVec3){-1e-6, 0.9, 0.5}, (LqVec3){0});
    fixture_draw(&fixture);
    Fixture before = fixture;
    g_autoptr(LqImage) image = g_steal_pointer(&fixture.image);
    fixture.view.translation.x = 1e-6;
    fixture_draw(&fixture);
    for (guint y = 0; y < 128; y++)
        for (guint x = 0; x < 128; x++)
            lq_assert_vec3(fixture_get_light(&fixture, x, y), fixture_get_light(&before, x, y),
                           0.02);
}

/* A box of 20 cm keeps its shadow to 2 cm, however far the lamp is: at 1 km one texel of a face
 * covers the whole scene. */
static void test_far_lamp(Fixture *fixture) {
    const double distances[] = {5, 40, 200, 1000};
    for (guint i = 0; i < 2 * G_N_ELEMENTS(distances); i++) {
        double far = distances[i / 2];
        use_size(fixture, 256);
        fixture->view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
        g_autofree char *objects =
            g_strdup_printf("{'id':'#1','translation':[%g,%g,0],'rotation':" TOWARDS_ORIGIN ","
                            "'light':{'type':'%s','intensity':%g}}," GROUND("50") "," BOX(
                                "3", "0,0.1,0", "0.2,0.2,0.2"),
                            far, far, i % 2 ? "spot" : "point", 4 * far * far);
        fixture_open(fixture, "", objects, NULL);
        fixture_look(fixture, (LqVec3){-0.5, 0.9, 0.3}, (LqVec3){-0.2, 0, 0});
        g_auto(Pair) pair = draw_pair(fixture);
        double edge = -0.1 - 0.2 * (far + 0.1) / (far - 0.2);
        assert_share(&pair, (LqVec3){-0.12, 0, 0}, 0);
        assert_share(&pair, (LqVec3){edge + 0.02, 0, 0.08}, 0);
        assert_share(&pair, (LqVec3){edge - 0.02, 0, 0}, 1);
        assert_share(&pair, (LqVec3){-0.2, 0, 0.125}, 1);
    }
}

/* Their faces share layers. Lamp n has a plate half way down, whose edge is n cm to its side. */
static void test_many_lamps(void) {
    const guint counts[] = {9, 40, 97};
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_auto(Fixture) fixture = start(LQ_PROJECTION_ORTHOGRAPHIC, 128);
        g_autoptr(GString) objects = g_string_new(GROUND("2000"));
        for (guint n = 0; n < counts[i]; n++)
            g_string_append_printf(
                objects,
                ",{'id':'00000000-0000-4000-8000-0000000001%02u','translation':[%u,2,0],"
                "'light':{'type':'point','intensity':8,'range':5}},"
                "{'id':'00000000-0000-4000-8000-0000000002%02u','shape':'plane',"
                "'translation':[%g,1,0]}",
                n, 10 * n, n, 10.01 * n - 0.5);
        fixture_open(&fixture, "", objects->str, NULL);
        for (guint n = 0; n < counts[i]; n += counts[i] / 4) {
            double edge = 10.02 * n;
            fixture_look(&fixture, (LqVec3){edge, 0.5, 0}, (LqVec3){edge, 0, 0});
            g_auto(Pair) pair = draw_pair(&fixture);
            assert_share(&pair, (LqVec3){edge - 0.08, 0, 0}, 0);
            assert_share(&pair, (LqVec3){edge + 0.08, 0, 0}, 1);
        }
    }
}

/* The camera slides by whole pixels, and the soft edge of the shadow slides with the ground. */
static void test_no_swimming(gconstpointer objects) {
    g_auto(Fixture) fixture = start(LQ_PROJECTION_ORTHOGRAPHIC, 64);
    fixture_open(&fixture, "", objects, NULL);
    fixture.settings.shadows = TRUE;
    fixture.view.lens.ortho_height = 0.128;
    fixture_look(&fixture, (LqVec3){0, 5, -0.05}, (LqVec3){0, 0, -0.05});
    double column[64];
    guint soft = 0;
    fixture_draw(&fixture);
    for (guint y = 0; y < 64; y++) {
        column[y] = fixture_get_light(&fixture, 60, y).x;
        soft += column[y] > 0.05 && column[y] < 0.9 * column[0];
    }
    g_assert_cmpuint(soft, >, 0);
    for (guint step = 7; step < 60; step += 17) {
        fixture.view.translation.x = step * 0.002;
        fixture_draw(&fixture);
        for (guint y = 0; y < 64; y++)
            g_assert_cmpfloat_with_epsilon(fixture_get_light(&fixture, 60 - step, y).x, column[y],
                                           0.005);
    }
}

/* From the middle of a room, a plate half way to a wall shades twice its own width of it. */
static void test_point_light_all_round(Fixture *fixture) {
    use_size(fixture, 64);
    fixture->view.lens.ortho_height = 4;
    fixture->view.lens.fov_y = 2 * atan(2 / 0.5);
    fixture_write_square(fixture, "square.gltf", (Square){MATTE});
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
        fixture_open(fixture, "", objects, NULL);
        fixture->view.translation = lq_quat_rotate(turn, (LqVec3){0, 0, -1.5});
        fixture->view.rotation = turn;
        g_auto(Pair) pair = draw_pair(fixture);
        assert_share(&pair, lq_quat_rotate(turn, (LqVec3){0.97, 0.47, -2}), 0);
        assert_share(&pair, lq_quat_rotate(turn, (LqVec3){0.03, 0.03, -2}), 0);
        assert_share(&pair, lq_quat_rotate(turn, (LqVec3){1.03, 0.28, -2}), 1);
        assert_share(&pair, lq_quat_rotate(turn, (LqVec3){0.28, -0.03, -2}), 1);
    }
}

/* Both lights, and everything else, are 10,000 km from the origin. */
static void test_spot_and_sun_far_away(Fixture *fixture) {
    use_size(fixture, 128);
    fixture->view.lens.fov_y = 2 * atan(1 / 0.5);
    const LqVec3 far = {1e7 + 0.25, 1e7, -1e7};
    const char *lights[] = {"'type':'spot','intensity':4", "'type':'directional'"};
    for (guint i = 0; i < 2; i++) {
        g_autofree char *objects = g_strdup_printf(
            "{'id':'#1','translation':[10000000.25,1e7,-1e7],'light':{%s}},"
            "{'id':'#2','parent':'#1','shape':'box','translation':[0,0,-2.5],'scale':[3,3,1]},"
            "{'id':'#3','parent':'#1','shape':'box','translation':[0.125,0.25,-1],"
            "'scale':[0.25,0.5,0.001]}",
            lights[i]);
        fixture_open(fixture, "", objects, NULL);
        fixture->view.translation = lq_vec3_add(far, (LqVec3){0, 0, -1.5});
        g_auto(Pair) pair = draw_pair(fixture);
        double edge = i == 0 ? 0.5 : 0.25;
        assert_share(&pair, lq_vec3_add(far, (LqVec3){edge - 0.02, 0.3, -2}), 0);
        assert_share(&pair, lq_vec3_add(far, (LqVec3){edge + 0.02, 0.3, -2}), 1);
        assert_share(&pair, lq_vec3_add(far, (LqVec3){0.1, -0.02, -2}), 1);
    }
}

/* The caster is behind the camera. Its quarters have alphas of 1, 0.75, 0.25 and 0. */
static void test_holes_let_light_through(Fixture *fixture) {
    static const struct {
        const char *mode;
        double shares[4];
    } cases[] = {{"MASK", {0, 0, 1, 1}}, {"BLEND", {0, 0.25, 0.75, 1}}};
    fixture->settings.samples *= 16;
    fixture->settings.bounces = 0;
    fixture_write_png(fixture, 0, 2, 2,
                      (guint8[]){0, 0, 0, 255, 0, 0, 0, 191, 0, 0, 0, 64, 0, 0, 0, 0});
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *material = g_strdup_printf(
            "'alphaMode':'%s','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
            cases[i].mode);
        fixture_show_square(
            fixture, (Square){material, 1, .node = "'translation':[0,0,6]"}, "",
            "{'id':'#1','light':{'type':'directional'}}," BOX("2", "0,0,0", "2,2,1"));
        g_auto(Pair) pair = draw_pair(fixture);
        for (guint q = 0; q < 4; q++) {
            guint x = q % 2 ? 12 : 3, y = q / 2 ? 12 : 3;
            double share =
                fixture_get_light(&pair.shadowed, x, y).x / fixture_get_light(&pair.open, x, y).x;
            /* The alphas are 255ths, and a tint may be stored as binary16. */
            g_assert_cmpfloat_with_epsilon(share, cases[i].shares[q],
                                           fixture->settings.bits == 8 ? 0.01 : 2e-3);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/shadows/sun-edge", test_sun_edge);
    fixture_add_test("/shadows/street", test_street);
    fixture_add_test("/shadows/no-acne", test_no_acne);
    fixture_add_test("/shadows/room-does-not-leak", test_room_does_not_leak);
    fixture_add_test_on("vulkan-raster", "/shadows/thin-room", test_thin_room_hardly_leaks);
    fixture_add_test_on("cpu", "/shadows/thin-room", test_thin_room_does_not_leak);
    g_test_add_func("/shadows/lit-corner-stays-lit", test_lit_corner_stays_lit);
    g_test_add_func("/shadows/foreground-shades-nothing", test_foreground_shades_nothing);
    g_test_add_func("/shadows/rod-is-no-wall", test_rod_is_no_wall);
    g_test_add_func("/shadows/lamps-change-places", test_lamps_change_places);
    fixture_add_test("/shadows/far-lamp", test_far_lamp);
    g_test_add_func("/shadows/many-lamps", test_many_lamps);
    g_test_add_data_func("/shadows/no-swimming/sun", SUN "," GROUND("40") "," BALL("3", "1,1,0.45"),
                         test_no_swimming);
    g_test_add_data_func("/shadows/no-swimming/lamp",
                         FAR_LAMP "," GROUND("40") "," BALL("3", "1,1,0.45"), test_no_swimming);
    fixture_add_test("/shadows/point-light-all-round", test_point_light_all_round);
    fixture_add_test("/shadows/spot-and-sun-far-away", test_spot_and_sun_far_away);
    fixture_add_test("/shadows/holes-let-light-through", test_holes_let_light_through);
    return fixture_run_tests();
}
