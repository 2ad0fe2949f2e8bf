/* What only the sampled profiles draw, against closed forms. */
#include "models.h"

#define GLOW(digit, shape, members)                                                                \
    "{'id':'#" #digit "','shape':'" shape                                                          \
    "','material':{'base_color':[1,1,1],'unlit':true}," members "}"
#define FLOOR "{'id':'#9','model':'square.gltf','scale':[50,50,50]}"
#define UNIFORM_SKY "'ambient':[1,1,1]"

static void use_samples(Fixture *fixture, guint samples) {
    fixture->settings.samples = samples;
    fixture->settings.shadows = TRUE;
}

static LqRenderResult render(const Fixture *fixture, const LqRenderRequest *request) {
    g_autoptr(GError) error = NULL;
    LqRenderResult result = {0};
    lq_renderer_render(fixture->renderer, request, &fixture->settings, &result, &error);
    g_assert_no_error(error);
    return result;
}

static LqRenderResult render_still(const Fixture *fixture) {
    return render(fixture, &(LqRenderRequest){fixture->frame, &fixture->view});
}

static LqRenderResult render_frame(Fixture *fixture, guint64 number) {
    LqClock clock = lq_sequence_get_clock(fixture->project.sequence);
    fixture_seek(fixture, number);
    return render(fixture, &(LqRenderRequest){fixture->frame, NULL, &clock, number});
}

static double get_red(const LqRenderResult *result, guint x, guint y) {
    return result->linear[(gsize)y * result->display->width + x][0];
}

/* Of the pixels within `radius` of the middle. */
static double get_mean(const LqRenderResult *result, double radius) {
    double sum = 0, count = 0;
    for (guint y = 0; y < result->display->height; y++)
        for (guint x = 0; x < result->display->width; x++)
            if (hypot(x + 0.5 - result->display->width / 2.0,
                      y + 0.5 - result->display->height / 2.0) < radius) {
                sum += get_red(result, x, y);
                count++;
            }
    return sum / count;
}

static gboolean results_equal(const LqRenderResult *a, const LqRenderResult *b) {
    return images_equal(a->display, b->display) &&
           memcmp(a->linear, b->linear,
                  sizeof(float[4]) * a->display->width * a->display->height) == 0;
}

static void test_white_ball(Fixture *fixture) {
    static const char *const materials[] = {"'roughness':1",
                                            "'roughness':0.5",
                                            "'roughness':0.1",
                                            "'metallic':1,'roughness':1",
                                            "'metallic':1,'roughness':0.5",
                                            "'metallic':1,'roughness':0"};
    for (guint i = 0; i < G_N_ELEMENTS(materials); i++) {
        use_samples(fixture, 32);
        g_autofree char *ball = g_strdup_printf(
            "{'id':'#1','shape':'sphere','scale':[2,2,2],'material':{'base_color':[1,1,1],%s}}",
            materials[i]);
        fixture_open(fixture, UNIFORM_SKY, ball, NULL);
        g_auto(LqRenderResult) result = render_still(fixture);
        g_test_message("%s: %g", materials[i], get_mean(&result, 7.5));
        g_assert_cmpfloat_with_epsilon(get_mean(&result, 7.5), 1, 0.04);
        g_assert_cmpfloat_with_epsilon(get_mean(&result, 4), 1, 0.04);
    }
}

/* A ball of radius r whose centre is d above a point hides (r / d)^2 of its sky. */
static void test_sky_occlusion(Fixture *fixture) {
    use_samples(fixture, 256);
    fixture_write_square(fixture, "square.gltf", (Square){LAMBERT("1,1,1")});
    fixture_open(fixture, UNIFORM_SKY,
                 FLOOR ",{'id':'#1','shape':'sphere','translation':[0,0,2],'scale':[2,2,2],'"
                       "material':{'base_color':[0,0,0],'metallic':1,'roughness':1}}",
                 NULL);
    fixture->view.translation.z = 0.5;
    fixture->view.lens.ortho_height = 0.1;
    g_auto(LqRenderResult) result = render_still(fixture);
    g_assert_cmpfloat_with_epsilon(get_mean(&result, 8), 0.75, 0.02);
}

/* An edge 2 m above the floor under a sun of 0.2 rad: its penumbra is the area of a cut disc. */
static void test_soft_shadow(Fixture *fixture) {
    use_samples(fixture, 256);
    fixture_write_square(fixture, "square.gltf", (Square){LAMBERT("1,1,1")});
    fixture_open(
        fixture, "",
        FLOOR ",{'id':'#1','shape':'box','translation':[-2,0,2],'scale':[4,8,0.001],'material':{'"
              "base_color':[0,0,0],'metallic':1}},"
              "{'id':'#2','light':{'type':'directional','intensity':3.14159265,'angle':0.2}}",
        NULL);
    fixture->view.translation.z = 1;
    fixture->view.lens.ortho_height = 0.8;
    g_auto(LqRenderResult) result = render_still(fixture);
    for (guint x = 0; x < 16; x++) {
        double u = CLAMP((x - 7.5) * 0.05 / (2 * tan(0.1)), -1, 1);
        g_assert_cmpfloat_with_epsilon(get_red(&result, x, 8),
                                       0.5 + (asin(u) + u * sqrt(1 - u * u)) / G_PI, 0.04);
    }
}

/* Half the mean squared difference of two seeds is the variance of one. */
static double measure_noise(Fixture *fixture, guint samples) {
    double sum = 0;
    fixture->settings.samples = samples;
    fixture->settings.seed = 0;
    g_auto(LqRenderResult) a = render_still(fixture);
    fixture->settings.seed = 1;
    g_auto(LqRenderResult) b = render_still(fixture);
    for (guint i = 0; i < 256; i++)
        sum += pow(get_red(&a, i % 16, i / 16) - get_red(&b, i % 16, i / 16), 2);
    return sqrt(sum / 2 / 256);
}

static void test_error_falls(Fixture *fixture) {
    use_samples(fixture, 1);
    fixture_write_square(fixture, "square.gltf", (Square){LAMBERT("0.8,0.8,0.8")});
    fixture_open(fixture, UNIFORM_SKY,
                 FLOOR ",{'id':'#1','shape':'sphere','translation':[0,0,0.6]},"
                       "{'id':'#2','rotation':[0,0.38268343,0,0.92387953],'light':{'type':'"
                       "directional','angle':0.3}}",
                 NULL);
    fixture->settings.antialias = TRUE;
    double few = measure_noise(fixture, 4), many = measure_noise(fixture, 64);
    g_test_message("%g at 4 samples, %g at 64", few, many);
    g_assert_cmpfloat(few, >, 0.01);
    g_assert_cmpfloat(many, <=, few / 4);
}

/* The mean squared radius of a uniform disc is half its squared radius, and blurs add. */
static double measure_spread(const LqRenderResult *result, double *light) {
    double moment = 0;
    *light = 0;
    for (guint y = 0; y < 64; y++)
        for (guint x = 0; x < 64; x++) {
            *light += get_red(result, x, y);
            moment += get_red(result, x, y) * (pow(x - 31.5, 2) + pow(y - 31.5, 2));
        }
    return moment / *light;
}

static void test_thin_lens(Fixture *fixture) {
    use_samples(fixture, 256);
    fixture_open(fixture, "'ambient':[0,0,0]",
                 GLOW(1, "sphere", "'translation':[0,0,4],'scale':[0.006,0.006,0.006]"), NULL);
    fixture->settings.width = fixture->settings.height = 64;
    fixture->settings.antialias = TRUE;
    fixture->view.lens = lq_default_lens;
    fixture->view.lens.fov_y = lq_sensor_get_fov_y(fixture->view.lens.sensor, 200);
    fixture->view.lens.f_stop = 2.8;
    fixture->view.lens.depth_of_field = TRUE;
    fixture->view.lens.focus_distance = 1;
    g_auto(LqRenderResult) sharp = render_still(fixture);
    fixture->view.lens.focus_distance = 4;
    g_auto(LqRenderResult) blurred = render_still(fixture);
    double light[2], pixels = 32 / tan(fixture->view.lens.fov_y / 2);
    double diameter =
        2 * sqrt(2 * (measure_spread(&blurred, &light[0]) - measure_spread(&sharp, &light[1])));
    double expected = 0.2 / 2.8 * (1 / 1.0 - 1 / 4.0) * pixels;
    g_test_message("%g px across, of %g", diameter, expected);
    g_assert_cmpfloat_with_epsilon(diameter / expected, 1, 0.02);
    g_assert_cmpfloat_with_epsilon(light[0] / light[1], 1, 0.05);
}

/* The edge crosses 8 pixels a frame, so a whole shutter gives a ramp of 8 pixels about its place.
 */
static void test_motion_blur(Fixture *fixture) {
    use_samples(fixture, 128);
    fixture_open(
        fixture, "'ambient':[0,0,0]", GLOW(1, "box", "'scale':[20,4,1]"),
        SEQUENCE(FRONT_VIEW, BIND(1), TRACK("1", "translation", "[-14,0,0]", "[-6,0,0]", 8)));
    fixture->settings.shutter = (LqRatio){1, 1};
    g_auto(LqRenderResult) result = render_frame(fixture, 4);
    for (guint x = 0; x < 16; x++)
        g_assert_cmpfloat_with_epsilon(get_red(&result, x, 8), CLAMP(0.5 - (x - 7.5) / 8, 0, 1),
                                       0.03);
}

static void test_blur_stops_at_a_cut(Fixture *fixture) {
    use_samples(fixture, 16);
    fixture_open(fixture, "'ambient':[0,0,0]", GLOW(1, "box", "'scale':[4,4,1]"),
                 SEQUENCE(FRONT_VIEW,
                          ",{'id':'away','kind':'camera','base':{'translation':[0,0,-5]}}",
                          "") ",'cuts':[{'id':'a','camera':'eye','start':0,'end':4},{'id':'b','"
                              "camera':'away','start':4,'end':24}]");
    fixture->settings.shutter = (LqRatio){1, 1};
    g_auto(LqRenderResult) before = render_frame(fixture, 3), after = render_frame(fixture, 4);
    g_assert_cmpfloat(get_mean(&before, 16), ==, 1);
    g_assert_cmpfloat(get_mean(&after, 16), ==, 0);
}

static void test_headroom_and_coverage(Fixture *fixture) {
    use_samples(fixture, 64);
    fixture_open(
        fixture, "'ambient':[0,0,0],'exposure':-3",
        "{'id':'#1','shape':'box','translation':[-1.9375,0,0],'scale':[4,4,1],'material':{'"
        "base_color':[0,0,0],'metallic':1,'emissive':[4,4,4]}}",
        NULL);
    fixture->settings.antialias = fixture->settings.transparent = TRUE;
    g_auto(LqRenderResult) result = render_still(fixture);
    g_assert_cmpfloat_with_epsilon(get_red(&result, 2, 8), 4, 1e-5);
    g_assert_cmpfloat_with_epsilon(result.linear[8 * 16 + 8][3], 0.5, 0.04);
    g_assert_cmpfloat(result.linear[8 * 16 + 12][3], ==, 0);
}

#define BUSY_OBJECTS                                                                               \
    FLOOR ",{'id':'#1','shape':'box'},{'id':'#3','model':'skin.gltf','translation':[0,0,0.2]},"    \
          "{'id':'#2','translation':[1,1,2],'light':{'type':'point','intensity':5,'radius':0.2}}"
#define BUSY_SEQUENCE                                                                              \
    SEQUENCE("'translation':[0,0,4]", BIND(1) BIND_NODE(3, "top"),                                 \
             TRACK("1", "translation", "[-1,0,1]", "[1,0,1]",                                      \
                   8) "," TRACK("top", "translation", "[0,0,0]", "[1,0,1]", 8))

static void open_busy_scene(Fixture *fixture) {
    fixture_write_square(fixture, "square.gltf", (Square){PBR("0.8,0.5,0.2", "0", "0.4")});
    models_write_skinned_square(fixture, "skin.gltf", "");
    fixture_open(fixture, UNIFORM_SKY, BUSY_OBJECTS, BUSY_SEQUENCE);
    fixture->settings.width = fixture->settings.height = 48;
    fixture->settings.antialias = TRUE;
    fixture->settings.shutter = (LqRatio){1, 2};
}

static void test_a_frame_alone(Fixture *fixture) {
    use_samples(fixture, 4);
    open_busy_scene(fixture);
    g_auto(LqRenderResult) alone = render_frame(fixture, 5);
    open_busy_scene(fixture);
    g_auto(LqRenderResult) first = render_frame(fixture, 7), second = render_frame(fixture, 4),
                           in_run = render_frame(fixture, 5);
    g_assert_true(results_equal(&alone, &in_run));
    g_assert_false(results_equal(&alone, &second));
    fixture->settings.seed = 1;
    g_auto(LqRenderResult) reseeded = render_frame(fixture, 5);
    g_assert_false(results_equal(&alone, &reseeded));
}

static void cancel_halfway(gpointer cancellable, guint done, guint total) {
    if (done >= 2)
        g_cancellable_cancel(cancellable);
    g_assert_cmpuint(done, <, total / 2);
}

static void test_cancelling(Fixture *fixture) {
    use_samples(fixture, LQ_MAX_SAMPLES);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    LqRenderResult result = {0};
    open_busy_scene(fixture);
    LqRenderRequest request = {fixture->frame,
                               .monitor = {cancel_halfway, cancellable, cancellable}};
    g_assert_false(
        lq_renderer_render(fixture->renderer, &request, &fixture->settings, &result, &error));
    g_assert_cmpint(lq_error_get_code(error), ==, LQ_ERROR_CANCELLED);
    g_assert_true(!result.display && !result.linear);
}

static void test_far_from_the_origin(Fixture *fixture) {
    double means[2];
    for (int far = 0; far < 2; far++) {
        use_samples(fixture, 32);
        g_autofree char *objects =
            g_strdup_printf("{'id':'#1','translation':[%d,0,0]},{'id':'#2','parent':'#1','shape':'"
                            "box','scale':[3,3,0.1]},"
                            "{'id':'#3','parent':'#1','shape':'sphere','translation':[0.01,0,0.6]},"
                            "{'id':'#4','rotation':[0,0.38268343,0,0.92387953],'light':{'type':'"
                            "directional','intensity':3}}",
                            far * 6400000);
        fixture_open(fixture, "'ambient':[0.2,0.2,0.2]", objects, NULL);
        fixture->view.translation.x = far * 6400000;
        g_auto(LqRenderResult) result = render_still(fixture);
        means[far] = get_mean(&result, 16);
    }
    g_assert_cmpfloat_with_epsilon(means[1] / means[0], 1, 0.005);
}

/* Inside a closed room that glows with 1 and reflects a half, light sums to 1 + 1/2 + 1/4 + ... */
static void test_bounces(Fixture *fixture) {
    use_samples(fixture, 64);
    g_autoptr(GString) walls = g_string_new(NULL);
    static const char *const sides[] = {"[0,0,-1],'rotation':[0,0,0,1]",
                                        "[0,0,1],'rotation':[0,1,0,0]",
                                        "[-1,0,0],'rotation':[0,0.70710678,0,0.70710678]",
                                        "[1,0,0],'rotation':[0,-0.70710678,0,0.70710678]",
                                        "[0,-1,0],'rotation':[-0.70710678,0,0,0.70710678]",
                                        "[0,1,0],'rotation':[0.70710678,0,0,0.70710678]"};
    for (guint i = 0; i < G_N_ELEMENTS(sides); i++)
        g_string_append_printf(walls, "%s{'id':'#%u','model':'square.gltf','translation':%s}",
                               i ? "," : "", i + 1, sides[i]);
    fixture_write_square(fixture, "square.gltf",
                         (Square){LAMBERT("0.5,0.5,0.5") ",'emissiveFactor':[1,1,1]"});
    fixture_open(fixture, "'ambient':[0,0,0]", walls->str, NULL);
    fixture->view = (LqView){{0}, LQ_QUAT_IDENTITY, lq_default_lens};
    for (guint bounces = 0; bounces <= 8; bounces += 1 + bounces) {
        fixture->settings.bounces = bounces;
        g_auto(LqRenderResult) result = render_still(fixture);
        g_assert_cmpfloat_with_epsilon(get_mean(&result, 16), 2 - pow(0.5, bounces + 1), 0.015);
    }
}

/* A glowing ball of radius r at a distance d lights a surface as a uniform sky of (r / d)^2 would.
 */
static void test_emissive_ball(Fixture *fixture) {
    use_samples(fixture, 64);
    fixture_write_square(fixture, "square.gltf", (Square){LAMBERT("1,1,1")});
    fixture_open(fixture, "'ambient':[0,0,0]",
                 FLOOR
                 ",{'id':'#1','shape':'sphere','translation':[0,0,5],'material':{'base_color':"
                 "[0,0,0],'metallic':1,'emissive':[100,100,100]}}",
                 NULL);
    fixture->view.translation.z = 1;
    fixture->view.lens.ortho_height = 0.1;
    g_auto(LqRenderResult) result = render_still(fixture);
    g_assert_cmpfloat_with_epsilon(get_mean(&result, 8), 1, 0.02);
}

static void test_thread_count(Fixture *fixture) {
    LqRenderResult results[2];
    for (guint i = 0; i < 2; i++) {
        use_samples(fixture, 4);
        g_setenv("LUSEQ_THREADS", i == 0 ? "1" : "5", TRUE);
        open_busy_scene(fixture);
        results[i] = render_frame(fixture, 3);
    }
    g_assert_true(results_equal(&results[0], &results[1]));
    lq_render_result_clear(&results[0]);
    lq_render_result_clear(&results[1]);
}

/* Where each pixel has random samples of its own, the 260 on the outline move the centroid by about
 * 0.05 pixels. */
static void test_few_samples_stay_centered(Fixture *fixture) {
    for (guint samples = 1; samples <= 3; samples++) {
        use_samples(fixture, samples);
        fixture->settings.width = fixture->settings.height = 128;
        fixture->settings.antialias = TRUE;
        fixture_open(fixture, "'background':[0,0,0]", GLOW(1, "sphere", "'scale':[1.3,1.3,1.3]"),
                     NULL);
        g_auto(LqRenderResult) result = render_still(fixture);
        LqVec3 sum = {0};
        for (guint y = 0; y < 128; y++)
            for (guint x = 0; x < 128; x++)
                sum = lq_vec3_add(
                    sum, lq_vec3_scale((LqVec3){x + 0.5, y + 0.5, 1}, get_red(&result, x, y)));
        lq_assert_vec3(lq_vec3_scale(sum, 1 / sum.z), (LqVec3){64, 64, 1},
                       fixture->traits & TRAIT_TRACED ? 0.15 : 0.05);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/white-ball", test_white_ball);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/sky-occlusion", test_sky_occlusion);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/soft-shadow", test_soft_shadow);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/error-falls", test_error_falls);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/thin-lens", test_thin_lens);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/motion-blur", test_motion_blur);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/blur-stops-at-a-cut", test_blur_stops_at_a_cut);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/headroom-and-coverage",
                         test_headroom_and_coverage);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/a-frame-alone", test_a_frame_alone);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/cancelling", test_cancelling);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/far-from-the-origin", test_far_from_the_origin);
    fixture_add_test_for(TRAIT_SAMPLED, "/sampled/few-samples-stay-centered",
                         test_few_samples_stay_centered);
    fixture_add_test_for(TRAIT_TRACED, "/traced/bounces", test_bounces);
    fixture_add_test_for(TRAIT_TRACED, "/traced/emissive-ball", test_emissive_ball);
    fixture_add_test_for(TRAIT_TRACED, "/traced/thread-count", test_thread_count);
    return fixture_run_tests();
}
