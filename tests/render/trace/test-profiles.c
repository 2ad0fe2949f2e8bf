/* The sampled profiles against closed forms. A test of one profile has it as its data. */
#include "props.h"

#define PBR(color, metallic, roughness)                                                            \
    "'pbrMetallicRoughness':{'baseColorFactor':[" color ",1],'metallicFactor':" metallic           \
    ",'roughnessFactor':" roughness "}"
#define MATTE(color)                                                                               \
    PBR(color, "0", "1") ",'extensions':{'KHR_materials_specular':{'specularFactor':0}}"
#define GLOW(digit, shape, members)                                                                \
    "{'id':'#" #digit "','shape':'" shape                                                          \
    "','material':{'base_color':[1,1,1],'unlit':true}," members "}"
#define FLOOR "{'id':'#9','model':'square.gltf','scale':[50,50,50]}"
#define EVEN_SKY "'ambient':[1,1,1]"

static Studio open_profile(gconstpointer profile, guint samples) {
    Studio studio = studio_new();
    studio.settings.profile = GPOINTER_TO_UINT(profile);
    studio.settings.samples = samples;
    studio.settings.shutter = lq_default_render_settings.shutter;
    studio.settings.bounces = 8;
    studio.settings.shadows = TRUE;
    return studio;
}

static LqPrint print_take(const Studio *studio, const LqTake *take) {
    g_autoptr(GError) error = NULL;
    LqPrint print = {0};
    lq_renderer_render(studio->renderer, take, &studio->settings, &print, &error);
    g_assert_no_error(error);
    return print;
}

static LqPrint print_still(const Studio *studio) {
    return print_take(studio, &(LqTake){studio->frame, &studio->view});
}

static LqPrint print_frame(Studio *studio, guint64 number) {
    LqClock clock = lq_sequence_get_clock(studio->project.sequence);
    studio_seek(studio, number);
    return print_take(studio, &(LqTake){studio->frame, NULL, &clock, number});
}

static double get_red(const LqPrint *print, guint x, guint y) {
    return print->linear->pixels[(gsize)y * print->linear->width + x][0];
}

/* Of the pixels within `radius` of the middle. */
static double get_mean(const LqPrint *print, double radius) {
    double sum = 0, count = 0;
    for (guint y = 0; y < print->linear->height; y++)
        for (guint x = 0; x < print->linear->width; x++)
            if (hypot(x + 0.5 - print->linear->width / 2.0, y + 0.5 - print->linear->height / 2.0) <
                radius) {
                sum += get_red(print, x, y);
                count++;
            }
    return sum / count;
}

static gboolean prints_equal(const LqPrint *a, const LqPrint *b) {
    return images_equal(a->display, b->display) &&
           memcmp(a->linear->pixels, b->linear->pixels,
                  sizeof(float[4]) * a->linear->width * a->linear->height) == 0;
}

static void test_white_ball(gconstpointer profile) {
    static const char *const materials[] = {"'roughness':1",
                                            "'roughness':0.5",
                                            "'roughness':0.1",
                                            "'metallic':1,'roughness':1",
                                            "'metallic':1,'roughness':0.5",
                                            "'metallic':1,'roughness':0"};
    for (guint i = 0; i < G_N_ELEMENTS(materials); i++) {
        g_auto(Studio) studio = open_profile(profile, 32);
        g_autofree char *ball = g_strdup_printf(
            "{'id':'#1','shape':'sphere','scale':[2,2,2],'material':{'base_color':[1,1,1],%s}}",
            materials[i]);
        studio_open(&studio, EVEN_SKY, ball, NULL);
        g_auto(LqPrint) print = print_still(&studio);
        g_test_message("%s: %g", materials[i], get_mean(&print, 7.5));
        g_assert_cmpfloat_with_epsilon(get_mean(&print, 7.5), 1, 0.04);
        g_assert_cmpfloat_with_epsilon(get_mean(&print, 4), 1, 0.04);
    }
}

/* Lambert's surface gives back albedo / pi of the illuminance. */
static void test_direct_light(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 16);
    studio_show_square(&studio, (Square){MATTE("0.5,0.5,0.5")}, "",
                       "{'id':'#1','rotation':[0,0.5,0,0.8660254038],'light':{'type':'directional',"
                       "'intensity':3}}");
    lq_assert_vec3(studio_get_light(&studio, 5, 9), grey(0.5 / G_PI * 3 * 0.5), 1e-3);
    studio_show_square(&studio, (Square){MATTE("0.5,0.5,0.5")}, "",
                       "{'id':'#1','translation':[0,0,1],'light':{'type':'point','intensity':4}}");
    for (guint x = 0; x < 16; x++) {
        double distance = lq_vec3_length((LqVec3){(x - 7.5) / 8, 0.5 / 8, 1});
        lq_assert_vec3(studio_get_light(&studio, x, 8), grey(0.5 / G_PI * 4 / pow(distance, 3)),
                       4e-3);
    }
}

/* A ball of radius r whose centre is d above a point hides (r / d)^2 of its sky. */
static void test_sky_occlusion(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 256);
    studio_write_square(&studio, "square.gltf", (Square){MATTE("1,1,1")});
    studio_open(&studio, EVEN_SKY,
                FLOOR ",{'id':'#1','shape':'sphere','translation':[0,0,2],'scale':[2,2,2],'"
                      "material':{'base_color':[0,0,0],'metallic':1,'roughness':1}}",
                NULL);
    studio.view.translation.z = 0.5;
    studio.view.lens.ortho_height = 0.1;
    g_auto(LqPrint) print = print_still(&studio);
    g_assert_cmpfloat_with_epsilon(get_mean(&print, 8), 0.75, 0.02);
}

/* An edge 2 m above the floor under a sun of 0.2 rad: its penumbra is the area of a cut disc. */
static void test_soft_shadow(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 256);
    studio_write_square(&studio, "square.gltf", (Square){MATTE("1,1,1")});
    studio_open(&studio, "",
                FLOOR
                ",{'id':'#1','shape':'box','translation':[-2,0,2],'scale':[4,8,0.001],'material':{'"
                "base_color':[0,0,0],'metallic':1}},"
                "{'id':'#2','light':{'type':'directional','intensity':3.14159265,'angle':0.2}}",
                NULL);
    studio.view.translation.z = 1;
    studio.view.lens.ortho_height = 0.8;
    g_auto(LqPrint) print = print_still(&studio);
    for (guint x = 0; x < 16; x++) {
        double u = CLAMP((x - 7.5) * 0.05 / (2 * tan(0.1)), -1, 1);
        g_assert_cmpfloat_with_epsilon(get_red(&print, x, 8),
                                       0.5 + (asin(u) + u * sqrt(1 - u * u)) / G_PI, 0.04);
    }
}

/* Half the mean squared difference of two seeds is the variance of one. */
static double measure_noise(Studio *studio, guint samples) {
    double sum = 0;
    studio->settings.samples = samples;
    studio->settings.seed = 0;
    g_auto(LqPrint) a = print_still(studio);
    studio->settings.seed = 1;
    g_auto(LqPrint) b = print_still(studio);
    for (guint i = 0; i < 256; i++)
        sum += pow(get_red(&a, i % 16, i / 16) - get_red(&b, i % 16, i / 16), 2);
    return sqrt(sum / 2 / 256);
}

static void test_error_falls(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 1);
    studio_write_square(&studio, "square.gltf", (Square){MATTE("0.8,0.8,0.8")});
    studio_open(&studio, EVEN_SKY,
                FLOOR ",{'id':'#1','shape':'sphere','translation':[0,0,0.6]},"
                      "{'id':'#2','rotation':[0,0.38268343,0,0.92387953],'light':{'type':'"
                      "directional','angle':0.3}}",
                NULL);
    studio.settings.antialias = TRUE;
    double few = measure_noise(&studio, 4), many = measure_noise(&studio, 64);
    g_test_message("%g at 4 samples, %g at 64", few, many);
    g_assert_cmpfloat(few, >, 0.01);
    g_assert_cmpfloat(many, <=, few / 4);
}

/* The mean squared radius of an even disc is half its squared radius, and blurs add. */
static double measure_spread(const LqPrint *print, double *light) {
    double moment = 0;
    *light = 0;
    for (guint y = 0; y < 64; y++)
        for (guint x = 0; x < 64; x++) {
            *light += get_red(print, x, y);
            moment += get_red(print, x, y) * (pow(x - 31.5, 2) + pow(y - 31.5, 2));
        }
    return moment / *light;
}

static void test_thin_lens(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 256);
    studio_open(&studio, "'ambient':[0,0,0]",
                GLOW(1, "sphere", "'translation':[0,0,4],'scale':[0.006,0.006,0.006]"), NULL);
    studio.settings.width = studio.settings.height = 64;
    studio.settings.antialias = TRUE;
    studio.view.lens = lq_default_lens;
    studio.view.lens.fov_y = lq_sensor_get_fov_y(studio.view.lens.sensor, 200);
    studio.view.lens.f_stop = 2.8;
    studio.view.lens.depth_of_field = TRUE;
    studio.view.lens.focus_distance = 1;
    g_auto(LqPrint) sharp = print_still(&studio);
    studio.view.lens.focus_distance = 4;
    g_auto(LqPrint) blurred = print_still(&studio);
    double light[2], pixels = 32 / tan(studio.view.lens.fov_y / 2);
    double diameter =
        2 * sqrt(2 * (measure_spread(&blurred, &light[0]) - measure_spread(&sharp, &light[1])));
    double expected = 0.2 / 2.8 * (1 / 1.0 - 1 / 4.0) * pixels;
    g_test_message("%g px across, of %g", diameter, expected);
    g_assert_cmpfloat_with_epsilon(diameter / expected, 1, 0.02);
    g_assert_cmpfloat_with_epsilon(light[0] / light[1], 1, 0.05);
}

/* The edge crosses 8 pixels a frame, so a whole shutter gives a ramp of 8 pixels about its place.
 */
static void test_motion_blur(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 128);
    studio_open(
        &studio, "'ambient':[0,0,0]", GLOW(1, "box", "'scale':[20,4,1]"),
        SEQUENCE(FRONT_VIEW, BIND(1), TRACK("1", "translation", "[-14,0,0]", "[-6,0,0]", 8)));
    studio.settings.shutter = (LqRatio){1, 1};
    g_auto(LqPrint) print = print_frame(&studio, 4);
    for (guint x = 0; x < 16; x++)
        g_assert_cmpfloat_with_epsilon(get_red(&print, x, 8), CLAMP(0.5 - (x - 7.5) / 8, 0, 1),
                                       0.03);
}

static void test_blur_stops_at_a_cut(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 16);
    studio_open(&studio, "'ambient':[0,0,0]", GLOW(1, "box", "'scale':[4,4,1]"),
                SEQUENCE(FRONT_VIEW,
                         ",{'id':'away','kind':'camera','base':{'translation':[0,0,-5]}}",
                         "") ",'cuts':[{'id':'a','camera':'eye','start':0,'end':4},{'id':'b','"
                             "camera':'away','start':4,'end':24}]");
    studio.settings.shutter = (LqRatio){1, 1};
    g_auto(LqPrint) before = print_frame(&studio, 3), after = print_frame(&studio, 4);
    g_assert_cmpfloat(get_mean(&before, 16), ==, 1);
    g_assert_cmpfloat(get_mean(&after, 16), ==, 0);
}

static void test_headroom_and_coverage(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 64);
    studio_open(&studio, "'ambient':[0,0,0],'exposure':-3",
                "{'id':'#1','shape':'box','translation':[-1.9375,0,0],'scale':[4,4,1],'material':{'"
                "base_color':[0,0,0],'metallic':1,'emissive':[4,4,4]}}",
                NULL);
    studio.settings.antialias = studio.settings.transparent = TRUE;
    g_auto(LqPrint) print = print_still(&studio);
    g_assert_cmpfloat_with_epsilon(get_red(&print, 2, 8), 4, 1e-5);
    g_assert_cmpfloat_with_epsilon(print.linear->pixels[8 * 16 + 8][3], 0.5, 0.04);
    g_assert_cmpfloat(print.linear->pixels[8 * 16 + 12][3], ==, 0);
}

#define BUSY_OBJECTS                                                                               \
    FLOOR ",{'id':'#1','shape':'box'},{'id':'#3','model':'skin.gltf','translation':[0,0,0.2]},"    \
          "{'id':'#2','translation':[1,1,2],'light':{'type':'point','intensity':5,'radius':0.2}}"
#define BUSY_SEQUENCE                                                                              \
    SEQUENCE("'translation':[0,0,4]", BIND(1) BIND_NODE(3, "top"),                                 \
             TRACK("1", "translation", "[-1,0,1]", "[1,0,1]",                                      \
                   8) "," TRACK("top", "translation", "[0,0,0]", "[1,0,1]", 8))

static void open_busy_scene(Studio *studio) {
    studio_write_square(studio, "square.gltf", (Square){PBR("0.8,0.5,0.2", "0", "0.4")});
    props_write_skinned_square(studio, "skin.gltf", "");
    studio_open(studio, EVEN_SKY, BUSY_OBJECTS, BUSY_SEQUENCE);
    studio->settings.width = studio->settings.height = 48;
    studio->settings.antialias = TRUE;
    studio->settings.shutter = (LqRatio){1, 2};
}

static void test_a_frame_alone(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 4);
    open_busy_scene(&studio);
    g_auto(LqPrint) alone = print_frame(&studio, 5);
    open_busy_scene(&studio);
    g_auto(LqPrint) first = print_frame(&studio, 7), second = print_frame(&studio, 4),
                    in_run = print_frame(&studio, 5);
    g_assert_true(prints_equal(&alone, &in_run));
    g_assert_false(prints_equal(&alone, &second));
    studio.settings.seed = 1;
    g_auto(LqPrint) reseeded = print_frame(&studio, 5);
    g_assert_false(prints_equal(&alone, &reseeded));
}

static void cancel_halfway(gpointer cancellable, guint done, guint total) {
    if (done >= 2)
        g_cancellable_cancel(cancellable);
    g_assert_cmpuint(done, <, total / 2);
}

static void test_cancelling(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, LQ_MAX_SAMPLES);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    LqPrint print = {0};
    open_busy_scene(&studio);
    LqTake take = {studio.frame, .monitor = {cancel_halfway, cancellable, cancellable}};
    g_assert_false(lq_renderer_render(studio.renderer, &take, &studio.settings, &print, &error));
    g_assert_cmpint(lq_error_get_code(error), ==, LQ_ERROR_CANCELLED);
    g_assert_true(!print.display && !print.linear);
}

static void test_far_from_the_origin(gconstpointer profile) {
    double means[2];
    for (int far = 0; far < 2; far++) {
        g_auto(Studio) studio = open_profile(profile, 32);
        g_autofree char *objects =
            g_strdup_printf("{'id':'#1','translation':[%d,0,0]},{'id':'#2','parent':'#1','shape':'"
                            "box','scale':[3,3,0.1]},"
                            "{'id':'#3','parent':'#1','shape':'sphere','translation':[0.01,0,0.6]},"
                            "{'id':'#4','rotation':[0,0.38268343,0,0.92387953],'light':{'type':'"
                            "directional','intensity':3}}",
                            far * 6400000);
        studio_open(&studio, "'ambient':[0.2,0.2,0.2]", objects, NULL);
        studio.view.translation.x = far * 6400000;
        g_auto(LqPrint) print = print_still(&studio);
        means[far] = get_mean(&print, 16);
    }
    g_assert_cmpfloat_with_epsilon(means[1] / means[0], 1, 0.005);
}

#define TRACED GUINT_TO_POINTER(LQ_PROFILE_PATHTRACED)

/* Inside a closed room that glows with 1 and reflects a half, light sums to 1 + 1/2 + 1/4 + ... */
static void test_bounces(void) {
    g_auto(Studio) studio = open_profile(TRACED, 64);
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
    studio_write_square(&studio, "square.gltf",
                        (Square){MATTE("0.5,0.5,0.5") ",'emissiveFactor':[1,1,1]"});
    studio_open(&studio, "'ambient':[0,0,0]", walls->str, NULL);
    studio.view = (LqView){{0}, LQ_QUAT_IDENTITY, lq_default_lens};
    for (guint bounces = 0; bounces <= 8; bounces += 1 + bounces) {
        studio.settings.bounces = bounces;
        g_auto(LqPrint) print = print_still(&studio);
        g_assert_cmpfloat_with_epsilon(get_mean(&print, 16), 2 - pow(0.5, bounces + 1), 0.015);
    }
}

/* A glowing ball of radius r at a distance d lights a surface as an even sky of (r / d)^2 would. */
static void test_emissive_ball(void) {
    g_auto(Studio) studio = open_profile(TRACED, 64);
    studio_write_square(&studio, "square.gltf", (Square){MATTE("1,1,1")});
    studio_open(&studio, "'ambient':[0,0,0]",
                FLOOR ",{'id':'#1','shape':'sphere','translation':[0,0,5],'material':{'base_color':"
                      "[0,0,0],'metallic':1,'emissive':[100,100,100]}}",
                NULL);
    studio.view.translation.z = 1;
    studio.view.lens.ortho_height = 0.1;
    g_auto(LqPrint) print = print_still(&studio);
    g_assert_cmpfloat_with_epsilon(get_mean(&print, 8), 1, 0.02);
}

/* Head on, glTF's thin glass passes all but the 4% that it reflects. */
static void test_glass(void) {
    g_auto(Studio) studio = open_profile(TRACED, 64);
    studio_write_square(
        &studio, "square.gltf",
        (Square){PBR("0.5,1,1", "0",
                     "0") ",'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}"});
    studio_open(&studio, "'ambient':[0,0,0]",
                "{'id':'#9','model':'square.gltf'},{'id':'#1','shape':'box','translation':[0,0,-2],"
                "'scale':[9,9,1],"
                "'material':{'base_color':[0,0,0],'metallic':1,'emissive':[1,1,1]}}",
                NULL);
    g_auto(LqPrint) print = print_still(&studio);
    g_assert_cmpfloat_with_epsilon(get_mean(&print, 8), 0.96 * 0.5, 0.01);
}

static void test_thread_count(void) {
    LqPrint prints[2];
    for (guint i = 0; i < 2; i++) {
        g_auto(Studio) studio = open_profile(TRACED, 4);
        g_setenv("LUSEQ_THREADS", i == 0 ? "1" : "5", TRUE);
        open_busy_scene(&studio);
        prints[i] = print_frame(&studio, 3);
    }
    g_assert_true(prints_equal(&prints[0], &prints[1]));
    lq_print_clear(&prints[0]);
    lq_print_clear(&prints[1]);
}

/* Straight on, GGX at a roughness of 1 reflects 1 - ln 2. What it misses bounces again, tinted by
 * the mean of the Fresnel term. */
static void test_rough_metal(gconstpointer profile) {
    g_auto(Studio) studio = open_profile(profile, 256);
    studio.settings.shadows = FALSE;
    studio_show_square(&studio, (Square){PBR("0.5,0.5,0.5", "1", "1")}, EVEN_SKY, NULL);
    g_auto(LqPrint) print = print_still(&studio);
    double expected = 0.5 * (1 - G_LN2) / (1 - (0.5 + 0.5 / 21) * G_LN2);
    g_assert_cmpfloat_with_epsilon(get_mean(&print, 2), expected, 0.05 * expected);
}

static void test_few_samples_stay_centered(void) {
    for (guint samples = 1; samples <= 3; samples++) {
        g_auto(Studio) studio = open_profile(GUINT_TO_POINTER(LQ_PROFILE_CONVERGED), samples);
        studio.settings.width = studio.settings.height = 128;
        studio.settings.antialias = TRUE;
        studio_open(&studio, "'background':[0,0,0]", GLOW(1, "sphere", "'scale':[1.3,1.3,1.3]"),
                    NULL);
        g_auto(LqPrint) print = print_still(&studio);
        LqVec3 sum = {0};
        for (guint y = 0; y < 128; y++)
            for (guint x = 0; x < 128; x++)
                sum = lq_vec3_add(
                    sum, lq_vec3_scale((LqVec3){x + 0.5, y + 0.5, 1}, get_red(&print, x, y)));
        lq_assert_vec3(lq_vec3_scale(sum, 1 / sum.z), (LqVec3){64, 64, 1}, 0.05);
    }
}

static void add_for_both(const char *name, GTestDataFunc test) {
    g_autofree char *converged = g_strconcat("/converged/", name, NULL),
                    *traced = g_strconcat("/pathtraced/", name, NULL);
    g_test_add_data_func(converged, GUINT_TO_POINTER(LQ_PROFILE_CONVERGED), test);
    g_test_add_data_func(traced, TRACED, test);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/raster/direct-light", GUINT_TO_POINTER(LQ_PROFILE_RASTER),
                         test_direct_light);
    add_for_both("white-ball", test_white_ball);
    add_for_both("rough-metal", test_rough_metal);
    add_for_both("direct-light", test_direct_light);
    add_for_both("sky-occlusion", test_sky_occlusion);
    add_for_both("soft-shadow", test_soft_shadow);
    add_for_both("error-falls", test_error_falls);
    add_for_both("thin-lens", test_thin_lens);
    add_for_both("motion-blur", test_motion_blur);
    add_for_both("blur-stops-at-a-cut", test_blur_stops_at_a_cut);
    add_for_both("headroom-and-coverage", test_headroom_and_coverage);
    add_for_both("a-frame-alone", test_a_frame_alone);
    add_for_both("cancelling", test_cancelling);
    add_for_both("far-from-the-origin", test_far_from_the_origin);
    g_test_add_func("/converged/few-samples-stay-centered", test_few_samples_stay_centered);
    g_test_add_func("/pathtraced/bounces", test_bounces);
    g_test_add_func("/pathtraced/emissive-ball", test_emissive_ball);
    g_test_add_func("/pathtraced/glass", test_glass);
    g_test_add_func("/pathtraced/thread-count", test_thread_count);
    return studio_run_tests();
}
