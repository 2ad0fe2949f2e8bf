/* Punctual lights and panoramas on every back end. */
#include "reference.h"

#define PLAIN PBR("0.8,0.6,0.4", "0", "0.5")
#define MIRROR PBR("1,1,1", "1", "0")
#define TILTED_UP_60 "'rotation':[-0.5,0,0,0.8660254038]"
#define SKY "'panorama':'sky.hdr','panorama_intensity':0.5"
/* Of the panorama once it is filtered for rough surfaces, in a few coarse levels. */
#define PREFILTER_ERROR 0.004

static Material get_plain(void) {
    return material_new((LqVec3){0.8, 0.6, 0.4}, 0, 0.5);
}

static void assert_lights(Fixture *fixture, const Light *lights) {
    Material material = get_plain();
    open_lit_square(fixture, (Square){PLAIN}, lights);
    assert_shading(fixture, &material, lights, 0);
}

static void test_directional(Fixture *fixture) {
    assert_lights(fixture, (Light[]){{"directional", {1, 1, 1}, {0, 0, -1}}, {0}});
    assert_lights(fixture, (Light[]){{"directional", {3, 1.5, 0}, {-2, -1, -1}}, {0}});
    assert_lights(fixture, (Light[]){{"directional", {1, 1, 1}, {1, 0, 1}}, {0}}); /* from behind */
}

static void test_point(Fixture *fixture) {
    assert_lights(fixture, (Light[]){{"point", {2, 1, 0}, .position = {0.2, -0.1, 1}}, {0}});
    assert_lights(fixture,
                  (Light[]){{"point", {2, 2, 2}, .position = {-0.5, 0, 1}, .range = 1.6}, {0}});
}

/* The picture holds the inner cone, the falloff and the dark outside. */
static void test_spot(Fixture *fixture) {
    assert_lights(fixture, (Light[]){{"spot", {2, 2, 2}, {0, 0, -1}, {0, 0, 1}, 0, 0.2, 0.8}, {0}});
    assert_lights(
        fixture, (Light[]){{"spot", {3, 6, 1.5}, {-1, 0.4, -1.5}, {1, -0.5, 1.5}, 3, 0, 0.5}, {0}});
}

static void test_lights_add(Fixture *fixture) {
    assert_lights(fixture, (Light[]){{"directional", {1, 0, 0.5}, {1, 0, -1}},
                                     {"directional", {0, 1, 0.5}, {0, -1, -1}},
                                     {"point", {0.5, 0.5, 0}, .position = {0.5, 0.5, 1}},
                                     {"spot", {0, 1, 1}, {0, 0, -1}, {-0.5, 0, 1}, 0, 0.1, 0.6},
                                     {0}});
}

/* Worked by hand, without the reference: Lambert's surface gives back 1 / pi of the illuminance.
 * Pixel (8, 8) is under the light, and pixel (14, 8) is 0.75 m aside and 1.25 m from it. */
static void test_falloff(Fixture *fixture) {
#define LAMP(members) "{'id':'#1','translation':[0.0625,-0.0625,1],'light':{" members "}}"
    double aside = 0.8 / (1.25 * 1.25) / G_PI;
    double slack = 0.07 * SAMPLE_PLACEMENT_ERROR; /* the light falls by up to 0.07 a pixel there */
    fixture_show_square(fixture, (Square){LAMBERT("1,1,1")}, "",
                        LAMP("'type':'point','intensity':2,'color':[1,0.5,0]"));
    fixture_assert_light(fixture, 8, 8, (LqVec3){2 / G_PI, 1 / G_PI, 0}, 0);
    fixture_assert_light(fixture, 14, 8, (LqVec3){2 * aside, aside, 0}, slack);
    fixture_show_square(fixture, (Square){LAMBERT("1,1,1")}, "",
                        LAMP("'type':'point','range':2.5"));
    fixture_assert_light(fixture, 14, 8, grey(aside * 15 / 16), slack);
    fixture_show_square(fixture, (Square){LAMBERT("1,1,1")}, "",
                        LAMP("'type':'spot','inner_cone':0.2,'outer_cone':0.8"));
    double cone = (0.8 - cos(0.8)) / (cos(0.2) - cos(0.8));
    fixture_assert_light(fixture, 8, 8, grey(1 / G_PI), 0);
    fixture_assert_light(fixture, 14, 8, grey(aside * cone * cone), slack);
    fixture_assert_light(fixture, 0, 0, grey(0), 0);
}

static void test_light_tracks(Fixture *fixture) {
    Material material = get_plain();
    fixture_write_square(fixture, "square.gltf", (Square){PLAIN});
    fixture_open(
        fixture, "",
        "{'id':'#1','light':{'type':'directional'}},"
        "{'id':'#2','model':'square.gltf','scale':[4,4,4]}",
        "'bindings':[{'id':'a','kind':'object','object':'#1'}],'tracks':["
        "{'id':'c','binding':'a','channel':'light.color','keys':["
        "{'tick':0,'value':[1,0.5,0]}]},"
        "{'id':'i','binding':'a','channel':'light.intensity','keys':[{'tick':0,'value':2}]},"
        "{'id':'v','binding':'a','channel':'visible','keys':["
        "{'tick':0,'value':true},{'tick':1,'value':false}]}]");
    assert_shading(fixture, &material, (Light[]){{"directional", {2, 1, 0}, {0, 0, -1}}, {0}}, 0);
    fixture_seek(fixture, 1);
    assert_shading(fixture, &material, (Light[]){{0}}, 0);
}

/* With anti-aliasing, shadows and tone mapping, as `luseq render` draws by default. Between 0.08
 * and 0.8, Khronos PBR Neutral takes 0.04 off each channel. */
static void test_default_settings(Fixture *fixture) {
    const Light sun[] = {{"directional", {2.5, 2.5, 2.5}, {-0.6, 0, -0.8}}, {0}};
    Material material = get_plain();
    fixture->settings.antialias = lq_default_render_settings.antialias;
    fixture->settings.shadows = lq_default_render_settings.shadows;
    fixture->settings.tone_map = lq_default_render_settings.tone_map;
    open_lit_square(fixture, (Square){PLAIN}, sun);
    fixture_draw(fixture);
    for (guint i = 0; i < 16; i += 5) {
        LqVec3 mean = {0};
        for (guint k = 0; k < 16; k++) {
            guint row = k / 4;
            PixelRay ray = fixture_get_ray(fixture, i + (k % 4 + 0.5) / 4, i + (row + 0.5) / 4);
            LqVec3 light = material_reflect(&material, lq_vec3_scale(ray.direction, -1),
                                            (LqVec3){0.6, 0, 0.8});
            mean = lq_vec3_add(mean, lq_vec3_scale(light, 2.5 / 16));
        }
        /* Where in the pixel the samples fall is a back end's own choice. */
        fixture_assert_light(fixture, i, i, lq_vec3_sub(mean, grey(0.04)), 0.001);
    }
}

/* The middle pixel is then on the camera's axis. */
static void use_octants(Fixture *fixture) {
    fixture_write_octants(fixture);
    fixture->settings.width = fixture->settings.height = 3;
}

/* Samples are of a sky that is either 0 or 0.5 in each channel, so they deviate by about 0.25. */
static void assert_sky_light(Fixture *fixture, LqVec3 expected) {
    fixture_assert_light(fixture, 1, 1, expected,
                         fixture_refine(fixture, 1, 1, 0.25) + PREFILTER_ERROR);
}

/* Half of the sky, at an angle a from the normal, gives (1 + cos a) / 2 of the whole. */
static void test_panorama_lights(Fixture *fixture) {
    use_octants(fixture);
    fixture_show_square(fixture, (Square){LAMBERT("1,1,1"), .node = TILTED_UP_60}, SKY, NULL);
    assert_sky_light(fixture, (LqVec3){0.25, (1 + sqrt(0.75)) / 4, 0.375});
    /* Seen straight on, any white material reflects the two sides alike. Ambient light adds. */
    fixture_show_square(fixture, (Square){PBR("1,1,1", "0", "0.5")}, SKY ",'ambient':[0.1,0.2,0]",
                        NULL);
    assert_sky_light(fixture, (LqVec3){0.35, 0.45, 0.5});
}

/* A quarter turn brings what was at +X to -Z, and what was at +Z to +X. */
static void test_panorama_turns(Fixture *fixture) {
#define TURNED SKY ",'panorama_rotation':1.5707963268"
    use_octants(fixture);
    fixture_show_square(fixture, (Square){LAMBERT("1,1,1")}, TURNED, NULL);
    assert_sky_light(fixture, (LqVec3){0, 0.25, 0.25});
    fixture_look(fixture, (LqVec3){0}, (LqVec3){1, -1, -1});
    fixture_show(fixture, TURNED, "", NULL);
    fixture_assert_light(fixture, 1, 1, (LqVec3){0.5, 0, 0.5}, 0);
}

static void test_panorama_as_background(Fixture *fixture) {
    use_octants(fixture);
    fixture_show(fixture, SKY, "", NULL);
    for (guint octant = 0; octant < 8; octant++) {
        LqVec3 color = {octant & 1 ? 0.5 : 0, octant & 2 ? 0.5 : 0, octant & 4 ? 0.5 : 0};
        fixture_look(fixture, grey(0.25), color);
        fixture_draw(fixture);
        fixture_assert_light(fixture, 0, 2, color, 0);
    }
    fixture->settings.transparent = TRUE;
    fixture_draw(fixture);
    fixture_assert_alpha(fixture, 1, 1, 0, 0);
    fixture->settings.transparent = FALSE;
    fixture_show(fixture, SKY ",'show_panorama':false,'background':[0.1,0.2,0.3]", "", NULL);
    fixture_assert_light(fixture, 1, 1, (LqVec3){0.1, 0.2, 0.3}, 0);
}

static void test_panorama_in_mirrors(Fixture *fixture) {
    use_octants(fixture);
    /* The map's normal, (-0.6, 0.2, 1), sends the view up and to the left. */
    fixture_write_png(fixture, 0, 1, 1, (guint8[]){51, 153, 255, 255});
    fixture_show_square(fixture, (Square){MIRROR ",'normalTexture':{'index':0}", 1}, SKY, NULL);
    fixture_assert_light(fixture, 1, 1, (LqVec3){0, 0.5, 0.5}, PREFILTER_ERROR);

    /* From here the view's cosine is 0.6, and its mirror image points right and down. */
    fixture_look(fixture, (LqVec3){-2.4, 3.2, 3}, (LqVec3){0});
    fixture_show_square(fixture, (Square){MIRROR}, SKY, NULL);
    fixture_assert_light(fixture, 1, 1, (LqVec3){0.5, 0, 0.5}, PREFILTER_ERROR);
    const char *coat = PBR("0,0,0", "0", "1") EXTENSIONS(EXTENSION(
        "specular", "'specularFactor':0") "," EXTENSION("clearcoat", "'clearcoatFactor':1"));
    double reflected = 0.5 * (0.04 + 0.96 * pow(0.4, 5));
    fixture_show_square(fixture, (Square){coat}, SKY, NULL);
    fixture_assert_light(fixture, 1, 1, (LqVec3){reflected, 0, reflected}, PREFILTER_ERROR * 0.05);
}

/* Two faces with no normals share a ridge along y, which is 0.75 high at rest or by a morph. */
static void write_roof(const Fixture *fixture, gboolean morphs, const char *material) {
    float rest = morphs ? 0 : 0.75F;
    const struct {
        float positions[4][3], offsets[4][3];
        guint32 indices[6];
    } data = {{{0, -9, rest}, {0, 9, rest}, {-1, 0, 0}, {1, 0, 0}},
              {{0, 0, 0.75F}, {0, 0, 0.75F}},
              {0, 1, 2, 1, 0, 3}};
    // clang-format off
    fixture_write_gltf(fixture, "roof.gltf", &data, sizeof data, g_strdup_printf(
        "'nodes':[{'mesh':0}],'materials':[{%s}],"
        "'textures':[{'source':0}],'images':[{'uri':'0.png'}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0},'indices':2%s}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':4,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':96,'componentType':5125,'count':6,'type':'SCALAR'}]",
        material, morphs ? ",'targets':[{'POSITION':1}]}],'weights':[1]" : "}]"));
    // clang-format on
}

/* The faces' normals are (-0.6, 0, 0.8) and (0.6, 0, 0.8), and the sun shines along the second. The
 * ridge halves the pixels of column 7. */
static void test_flat_faces(Fixture *fixture) {
    const char *materials[] = {LAMBERT("1,1,1"),
                               LAMBERT("1,1,1") ",'normalTexture':{'index':0,'scale':0}"};
    fixture_write_png(fixture, 0, 1, 1, (const guint8[]){128, 128, 255, 255});
    fixture->settings.bounces = 0;
    fixture->settings.antialias = TRUE;
    fixture->view.lens.projection = LQ_PROJECTION_ORTHOGRAPHIC;
    fixture->view.translation.x = 1.0 / 16;
    for (guint i = 0; i < 2 * G_N_ELEMENTS(materials); i++) {
        write_roof(fixture, i % 2 == 1, materials[i / 2]);
        fixture_show(fixture, "",
                     "{'id':'#1','rotation':[0,0.316227766,0,0.948683298],'light':{'type':"
                     "'directional','intensity':3.14159265359}},{'id':'#2','model':'roof.gltf'}",
                     NULL);
        fixture_assert_light(fixture, 6, 8, grey(0.28), 0);
        fixture_assert_light(fixture, 8, 8, grey(1), 0);
        if (!(fixture->traits & TRAIT_SAMPLED))
            fixture_assert_light(fixture, 7, 8, grey(0.64), 0);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/lighting/directional", test_directional);
    fixture_add_test("/lighting/point", test_point);
    fixture_add_test("/lighting/spot", test_spot);
    fixture_add_test("/lighting/lights-add", test_lights_add);
    fixture_add_test("/lighting/falloff", test_falloff);
    fixture_add_test("/lighting/light-tracks", test_light_tracks);
    fixture_add_test("/lighting/default-settings", test_default_settings);
    fixture_add_test("/lighting/panorama-lights", test_panorama_lights);
    fixture_add_test("/lighting/panorama-turns", test_panorama_turns);
    fixture_add_test("/lighting/panorama-as-background", test_panorama_as_background);
    fixture_add_test("/lighting/panorama-in-mirrors", test_panorama_in_mirrors);
    fixture_add_test("/lighting/flat-faces", test_flat_faces);
    return fixture_run_tests();
}
