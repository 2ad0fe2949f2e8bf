/* KHR_materials_volume and _dispersion, against the laws of Snell, Fresnel, and Beer and Lambert.
 */
#include "models.h"

#define TRANSMITS EXTENSION("transmission", "'transmissionFactor':1")
#define VOLUME(members) TRANSMITS "," EXTENSION("volume", members)
#define NO_SPECULAR "," EXTENSION("specular", "'specularFactor':0")
/* What is left of white after half a metre. */
#define AMBER "'attenuationColor':[0.9,0.7,0.5],'attenuationDistance':0.5"
#define GLASS(color, extensions) PBR(color, "0", "0") EXTENSIONS(extensions)
#define CLEAR GLASS("1,1,1", VOLUME("'thicknessFactor':1") NO_SPECULAR)

#define PLACE(id, file, members) "{'id':'#" #id "','model':'" file "'," members "}"
#define TURNED "'rotation':[0,0.3826834324,0,0.9238795325]" /* by 45 degrees about Y */
/* White, at z = -20, wherever x is negative. */
#define HALF_WALL                                                                                  \
    "{'id':'#8','shape':'box','translation':[-500,0,-21],'scale':[1000,1000,2],"                   \
    "'material':{'unlit':true,'base_color':[1,1,1]}}"

static LqVec3 amber_after(double metres) {
    return (LqVec3){pow(0.9, 2 * metres), pow(0.7, 2 * metres), pow(0.5, 2 * metres)};
}

/* From y = -9 to 9, with no ends. Its corners are (x, z), anticlockwise as seen from above. */
static void write_prism(const Fixture *fixture, const char *name, const float (*corners)[2],
                        guint count, const char *material) {
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(float[3]));
    for (guint i = 0; i < count; i++) {
        const float *a = corners[i], *b = corners[(i + 1) % count];
        const float side[6][3] = {{a[0], -9, a[1]}, {b[0], -9, b[1]}, {b[0], 9, b[1]},
                                  {a[0], -9, a[1]}, {b[0], 9, b[1]},  {a[0], 9, a[1]}};
        g_array_append_vals(positions, side, 6);
    }
    models_write_vertices(fixture, name, 4, (const float *)positions->data, positions->len,
                          material);
}

/* One metre thick, along Z. */
static void write_slab(const Fixture *fixture, const char *name, const char *material) {
    static const float corners[][2] = {{-4, 0.5F}, {4, 0.5F}, {4, -0.5F}, {-4, -0.5F}};
    write_prism(fixture, name, corners, 4, material);
}

/* Of the linear image. */
static LqVec3 measure(Fixture *fixture, const char *environment, const char *objects,
                      guint samples) {
    fixture->settings.samples = samples;
    fixture->settings.antialias = TRUE;
    fixture_open(fixture, environment, objects, NULL);
    g_autoptr(GError) error = NULL;
    g_auto(LqRenderResult) result = {0};
    lq_renderer_render(fixture->renderer, &(LqRenderRequest){fixture->frame, &fixture->view},
                       &fixture->settings, &result, &error);
    g_assert_no_error(error);
    guint count = result.display->width * result.display->height;
    LqVec3 sum = {0};
    for (guint i = 0; i < count; i++)
        sum = lq_vec3_add(sum,
                          (LqVec3){result.linear[i][0], result.linear[i][1], result.linear[i][2]});
    return lq_vec3_scale(sum, 1.0 / count);
}

/* Where the edge of HALF_WALL is seen, in each channel. The picture spans -1 to 1. */
static LqVec3 find_edge(Fixture *fixture, const char *objects) {
    return lq_vec3_sub(lq_vec3_scale(measure(fixture, "", objects, 1024), 2), grey(1));
}

static double get_inner_angle(double ior) {
    return asin(sin(G_PI / 4) / ior);
}

/* Of a ray that meets a slab at 45 degrees. */
static double get_displacement(double ior, double thickness) {
    return thickness * sin(G_PI / 4 - get_inner_angle(ior)) / cos(get_inner_angle(ior));
}

static void test_snell(Fixture *fixture) {
    const char *objects = HALF_WALL "," PLACE(1, "slab.gltf", TURNED);
    write_slab(fixture, "slab.gltf", CLEAR);
    lq_assert_vec3(find_edge(fixture, objects), grey(get_displacement(1.5, 1)), 0.002);
    fixture->settings.bounces = 0;
    lq_assert_vec3(find_edge(fixture, objects), grey(get_displacement(1.5, 1)), 0.002);
    write_slab(fixture, "slab.gltf",
               GLASS("1,1,1", VOLUME("'thicknessFactor':0," AMBER) NO_SPECULAR));
    lq_assert_vec3(find_edge(fixture, objects), grey(0), 0.002);
}

/* Layers displace a ray by the sum of what each would in air. */
static void test_nested(Fixture *fixture) {
    write_slab(fixture, "slab.gltf", CLEAR);
    write_slab(fixture, "core.gltf",
               GLASS("1,1,1",
                     VOLUME("'thicknessFactor':1") NO_SPECULAR "," EXTENSION("ior", "'ior':2.4")));
    lq_assert_vec3(find_edge(fixture, HALF_WALL "," PLACE(1, "slab.gltf", TURNED) "," PLACE(
                                          2, "core.gltf", TURNED ",'scale':[0.9,0.9,0.5]")),
                   grey(get_displacement(1.5, 0.5) + get_displacement(2.4, 0.5)), 0.002);
    /* Its back lies a quarter of a metre behind the slab's. */
    lq_assert_vec3(
        find_edge(fixture,
                  HALF_WALL "," PLACE(1, "slab.gltf", TURNED) "," PLACE(
                      2, "core.gltf",
                      TURNED ",'scale':[0.9,0.9,0.5],'translation':[-0.35355339,0,-0.35355339]")),
        grey(get_displacement(1.5, 0.75) + get_displacement(2.4, 0.5)), 0.002);
}

/* Over the triangle of wavelengths that the manual gives a channel, for an Abbe number of 4. */
static double get_dispersed_displacement(double center) {
    double sum = 0;
    for (int offset = -70; offset <= 70; offset++) {
        double ior = 1.5 + 0.5 / 4 * (523655 / pow(center + offset, 2) - 1.5168);
        sum += get_displacement(ior, 2) * (70 - abs(offset)) / (70 * 70);
    }
    return sum;
}

static void test_dispersion(Fixture *fixture) {
    write_slab(fixture, "slab.gltf",
               GLASS("1,1,1", VOLUME("'thicknessFactor':1") NO_SPECULAR
                     "," EXTENSION("dispersion", "'dispersion':5")));
    lq_assert_vec3(
        find_edge(fixture, HALF_WALL "," PLACE(1, "slab.gltf", TURNED ",'scale':[1,1,2]")),
        (LqVec3){get_dispersed_displacement(620), get_dispersed_displacement(545),
                 get_dispersed_displacement(460)},
        0.003);
}

/* A right-angled prism sends all of the view to -X. At an index of 1.3 its slope is short of the
 * critical angle, and the light goes through. */
static void test_total_reflection(Fixture *fixture) {
    static const float corners[][2] = {{-2, 2}, {2, 2}, {-2, -2}};
    const char *objects =
        PLACE(1, "prism.gltf", "'name':'Prism'") ",{'id':'#8','shape':'box',"
                                                 "'translation':[-9,0,0],'scale':[1,9,6],'material'"
                                                 ":{'unlit':true,'base_color':[1,0,0]}}";
    write_prism(fixture, "prism.gltf", corners, 3, CLEAR);
    lq_assert_vec3(measure(fixture, "'background':[0,0,1]", objects, 4), (LqVec3){1, 0, 0}, 1e-4);
    write_prism(fixture, "prism.gltf", corners, 3,
                GLASS("1,1,1",
                      VOLUME("'thicknessFactor':1") NO_SPECULAR "," EXTENSION("ior", "'ior':1.3")));
    lq_assert_vec3(measure(fixture, "'background':[0,0,1]", objects, 4), (LqVec3){0, 0, 1}, 1e-4);
}

static void test_true_distance(Fixture *fixture) {
    const char *white = "'background':[1,1,1]";
    write_slab(fixture, "slab.gltf",
               GLASS("1,1,1", VOLUME("'thicknessFactor':7," AMBER) NO_SPECULAR));
    lq_assert_vec3(measure(fixture, white, PLACE(1, "slab.gltf", TURNED), 4),
                   amber_after(1 / cos(get_inner_angle(1.5))), 1e-4);
    /* From inside, the light is absorbed between the back and the near plane. */
    lq_assert_vec3(measure(fixture, white, PLACE(1, "slab.gltf", "'translation':[0,0,5]"), 4),
                   amber_after(0.5 - fixture->view.lens.near), 1e-4);
    /* A wall that is embedded in it. */
    lq_assert_vec3(
        measure(fixture, "",
                PLACE(1, "slab.gltf", "'scale':[1,1,3]") ",{'id':'#8','shape':'box',"
                                                         "'scale':[3,3,0.5],'material':{'unlit':"
                                                         "true,'base_color':[1,1,1]}}",
                4),
        amber_after(1.25), 1e-4);
}

/* Each face reflects R, so a slab passes (1 - R)^2 (1 + R^2 + R^4 + ...). */
static void test_inner_reflections(Fixture *fixture) {
    write_slab(fixture, "slab.gltf",
               GLASS("1,1,1", VOLUME("'thicknessFactor':1") "," EXTENSION("ior", "'ior':3")));
    double reflectance = 0.25;
    LqVec3 passed =
        measure(fixture, "", HALF_WALL "," PLACE(1, "slab.gltf", "'name':'Slab'"), 1024);
    lq_assert_vec3(passed, grey((1 - reflectance) / (1 + reflectance) / 2), 0.002);
}

/* Glass that absorbs nothing is invisible in uniform light, whether that is the sky or a glowing
 * room, which light sampling finds too. */
static void test_furnace(Fixture *fixture) {
    static const char *const roughnesses[] = {"0", "0.15", "0.5", "1"};
    fixture->settings.bounces = 64;
    fixture->settings.shadows = TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(roughnesses); i++) {
        g_autofree char *material = g_strdup_printf(
            PBR("1,1,1", "0", "%s") EXTENSIONS(
                VOLUME("'thicknessFactor':1") "," EXTENSION("dispersion", "'dispersion':%zu")),
            roughnesses[i], i % 2);
        models_write_sphere(fixture, "ball.gltf", 48, material);
        const char *ball = PLACE(1, "ball.gltf", "'name':'Ball'");
        lq_assert_vec3(measure(fixture, "'ambient':[1,1,1],'background':[1,1,1]", ball, 256),
                       grey(1), 0.01);
        g_autofree char *room =
            g_strconcat(ball,
                        ",{'id':'#8','shape':'box','scale':[12,12,12],'material':{"
                        "'base_color':[0,0,0],'metallic':1,'roughness':1,'emissive':[1,1,1],'"
                        "double_sided':true}}",
                        NULL);
        lq_assert_vec3(measure(fixture, "", room, 256), grey(1), 0.01);
    }
}

/* The stated thickness is the true one here, so all back ends agree. */
static void test_tint(Fixture *fixture) {
    static const char *const materials[] = {
        GLASS("0.8,1,1", VOLUME("'thicknessFactor':1," AMBER) NO_SPECULAR),
        "'doubleSided':true," GLASS("0.8,1,1", VOLUME("'thicknessFactor':1," AMBER) NO_SPECULAR)};
    LqVec3 expected = amber_after(0.6);
    expected.x *= 0.8;
    for (gsize i = 0; i < G_N_ELEMENTS(materials); i++) {
        write_slab(fixture, "slab.gltf", materials[i]);
        fixture_show(fixture, "'background':[1,1,1]", PLACE(1, "slab.gltf", "'scale':[2,3,0.6]"),
                     NULL);
        fixture_assert_light(fixture, 5, 9, expected, 0.001);
    }
}

static void test_thickness_map(Fixture *fixture) {
    fixture_write_png(fixture, 0, 1, 1, (guint8[]){255, 51, 255, 255});
    fixture_show_square(
        fixture,
        (Square){GLASS("1,1,1", VOLUME("'thicknessFactor':2,'thicknessTexture':{'index':0}," AMBER)
                                    NO_SPECULAR),
                 1},
        "'background':[1,1,1]", NULL);
    fixture_assert_light(fixture, 5, 9, amber_after(0.4), 0.001);
}

/* A white floor in a sun of pi lux, under a slab that is behind the camera. */
static void show_shadow(Fixture *fixture, const char *light) {
    fixture->settings.shadows = TRUE;
    fixture->settings.bounces = 0;
    write_slab(fixture, "slab.gltf",
               GLASS("1,1,1", VOLUME("'thicknessFactor':1," AMBER) NO_SPECULAR));
    g_autofree char *objects = g_strconcat(
        PLACE(1, "slab.gltf", "'translation':[0,0,6],'scale':[4,1,0.5]") ",", light, NULL);
    fixture_show_square(fixture, (Square){LAMBERT("1,1,1")}, "", objects);
}

#define SUN "'light':{'type':'directional','intensity':3.14159265,'angle':0}"

static void test_shadow(Fixture *fixture) {
    show_shadow(fixture, "{'id':'#2'," SUN "}");
    fixture_assert_light(fixture, 5, 9, amber_after(0.5), 0.005);
}

static void test_shadow_by_distance(Fixture *fixture) {
    show_shadow(fixture, "{'id':'#2'," TURNED "," SUN "}");
    fixture_assert_light(fixture, 5, 9, lq_vec3_scale(amber_after(0.5 * G_SQRT2), G_SQRT2 / 2),
                         0.001);
    /* In the middle of the slab, straight over the pixel. */
    show_shadow(fixture, "{'id':'#2','translation':[0.0625,-0.0625,6],'light':{'type':'point','"
                         "intensity':113.097336,'radius':0}}");
    fixture_assert_light(fixture, 8, 8, amber_after(0.25 - 0.02), 0.001);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test_for(TRAIT_TRACED, "/volume/snell", test_snell);
    fixture_add_test_for(TRAIT_TRACED, "/volume/nested", test_nested);
    fixture_add_test_for(TRAIT_TRACED, "/volume/dispersion", test_dispersion);
    fixture_add_test_for(TRAIT_TRACED, "/volume/total-reflection", test_total_reflection);
    fixture_add_test_for(TRAIT_TRACED, "/volume/true-distance", test_true_distance);
    fixture_add_test_for(TRAIT_TRACED, "/volume/inner-reflections", test_inner_reflections);
    fixture_add_test_for(TRAIT_TRACED, "/volume/furnace", test_furnace);
    fixture_add_test_for(TRAIT_TRACED, "/volume/shadow-by-distance", test_shadow_by_distance);
    fixture_add_test_for(0, "/volume/tint", test_tint);
    fixture_add_test_for(0, "/volume/shadow", test_shadow);
    fixture_add_test_on("cpu", "/volume/thickness-map", test_thickness_map);
    fixture_add_test_on("vulkan", "/volume/thickness-map", test_thickness_map);
    return fixture_run_tests();
}
