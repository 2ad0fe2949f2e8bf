/* The passes, against closed forms and against the raster profile's pixels. */
#include "models.h"

#include "passes/pass-renderer.h"
#include "rays/ray-scene.h"

#define PAINT(color) "'material':{'unlit':true,'base_color':" color "}"
#define RED_SQUARE(more) UNLIT ",'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]" more "}"
#define FACING_Z "'rotation':[0.7071067811865476,0,0,0.7071067811865476]"
#define RIGHT_ANGLE "'lens.fov_y':1.5707963267948966"

typedef struct {
    Fixture fixture;
    LqPassRenderer *renderer;
    LqPassImages passes;
    guint width, height;
    float mask_bias;
    gboolean is_traced;
} PassTest;

/* How the passes find their surfaces. */
typedef struct {
    const char *name;
    gboolean is_traced;
    const char *backend; /* that draws the picture to compare with */
} Method;

static const Method methods[] = {{"rasterised", FALSE, "cpu-raster"},
                                 {"traced", TRUE, "vulkan-raster"}};

static PassTest pass_test_new(const Method *method, guint width, guint height) {
    PassTest test = {fixture_new_on(method->backend), .width = width, .height = height,
                     .is_traced = method->is_traced};
    test.fixture.settings.width = width;
    test.fixture.settings.height = height;
    return test;
}

static void pass_test_clear(PassTest *test) {
    lq_pass_images_clear(&test->passes);
    g_clear_pointer(&test->renderer, lq_pass_renderer_free);
    fixture_clear(&test->fixture);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PassTest, pass_test_clear)

static void render_passes(PassTest *test, guint64 number) {
    g_autoptr(GError) error = NULL;
    LqClock clock = lq_sequence_get_clock(test->fixture.project.sequence);
    LqPassRequest request = {test->width, test->height,    TRUE,           TRUE, TRUE, TRUE,
                             TRUE,        test->mask_bias, test->is_traced};
    lq_pass_images_clear(&test->passes);
    lq_pass_renderer_render(test->renderer, test->fixture.project.plan, &clock, number, &request,
                            &test->passes, NULL, &error);
    g_assert_no_error(error);
    fixture_seek(&test->fixture, number);
    test->fixture.view = lq_frame_get_shot(test->fixture.frame)->view;
}

/* And measures frame 0. */
static void load(PassTest *test, const char *objects, const char *sequence) {
    g_autoptr(GError) error = NULL;
    fixture_load(&test->fixture, "", objects, sequence);
    g_clear_pointer(&test->fixture.renderer, lq_renderer_free);
    g_clear_pointer(&test->renderer, lq_pass_renderer_free);
    test->renderer = lq_pass_renderer_new(test->fixture.project.scene, NULL, &error);
    g_assert_no_error(error);
    render_passes(test, 0);
}

/* The frame that was measured last, in the raster profile. */
static void draw(PassTest *test) {
    Fixture *fixture = &test->fixture;
    if (!fixture->renderer)
        fixture_make_renderer(fixture);
    fixture_draw(fixture);
}

static LqVec3 get_triple(const PassTest *test, const float *pass, guint x, guint y) {
    const float *values = pass + 3 * ((gsize)y * test->width + x);
    return (LqVec3){values[0], values[1], values[2]};
}

static float get_depth(const PassTest *test, guint x, guint y) {
    return test->passes.depth[y * test->width + x];
}

static LqVec3 get_flow(const PassTest *test, guint x, guint y) {
    return get_triple(test, test->passes.flow, x, y);
}

static LqVec3 unproject(const PassTest *test, guint x, guint y) {
    LqVec3 pixel = {x + 0.5, y + 0.5, get_depth(test, x, y)};
    LqCamera camera = lq_camera_make(&test->fixture.view, test->width, test->height);
    return lq_camera_unproject(&camera, pixel);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `x` and `y` are names being declared.
#define EACH_PIXEL(test, x, y)                                                                     \
    for (guint y = 0; y < (test)->height; y++)                                                     \
        for (guint x = 0; x < (test)->width; x++)
// NOLINTEND(bugprone-macro-parentheses)

/* ---- Closed forms ---- */

static void test_depth_is_along_the_axis(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 64, 64);
    load(&test, "{'id':'#1','shape':'plane','translation':[0,0,-2],'scale':[9,1,9]," FACING_Z "}",
         SEQUENCE(RIGHT_ANGLE, "", ""));
    EACH_PIXEL (&test, x, y) {
        g_assert_cmpfloat(get_depth(&test, x, y), ==, 2);
        lq_assert_vec3(get_triple(&test, test.passes.normal, x, y), (LqVec3){0, 0, 1}, 1e-6);
    }
    g_assert_cmpfloat_with_epsilon(lq_vec3_length(unproject(&test, 0, 0)), 3.428112, 1e-6);
}

/* A floor 1.5 m below a camera that is pitched down by 0.3 and moves by (0.1, 0, -0.25) a frame. */
static void test_tilted_plane(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 96, 54);
    load(&test, "{'id':'#1','shape':'plane','scale':[1e4,1,1e4]}",
         SEQUENCE("'rotation':[-0.14943813247359922,0,0,0.9887710779360422]," RIGHT_ANGLE, "",
                  TRACK("eye", "translation", "[0,1.5,0]", "[1,1.5,-2.5]", 10)));
    EACH_PIXEL (&test, x, y) {
        double right = (x + 0.5 - 48) / 27, down = (y + 0.5 - 27) / 27;
        double depth = 1.5 / (sin(0.3) + down * cos(0.3));
        if (depth < 0 || depth > 1000) {
            g_assert_cmpfloat(get_depth(&test, x, y), ==, INFINITY);
            g_assert_cmpuint(test.passes.id[y * 96 + x], ==, 0);
            lq_assert_vec3(get_triple(&test, test.passes.normal, x, y), (LqVec3){0}, 0);
            lq_assert_vec3(get_flow(&test, x, y), (LqVec3){0}, 0);
            continue;
        }
        g_assert_cmpfloat_with_epsilon(get_depth(&test, x, y) / depth, 1, 2e-7);
        double next_depth = depth - 0.25 * cos(0.3);
        double next_x = 48 + 27 * (right * depth - 0.1) / next_depth;
        double next_y = 27 + 27 * (down * depth + 0.25 * sin(0.3)) / next_depth;
        gboolean is_inside = next_x >= 0 && next_x < 96 && next_y < 54;
        lq_assert_vec3(get_flow(&test, x, y),
                       (LqVec3){next_x - x - 0.5, next_y - y - 0.5, is_inside}, 1e-5);
    }
}

static void test_wall_from_two_poses(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 48, 32);
    load(&test,
         "{'id':'#1','shape':'plane','translation':[1e7,0,-20],'scale':[500,1,500]," FACING_Z "}",
         SEQUENCE("'lens.shift_x':0.1,'lens.shift_y':-0.2", "",
                  TRACK("eye", "translation", "[10000000.25,1,0]", "[10000007,3,-4]",
                        1) "," TRACK("eye", "rotation", "[0,0,0,1]", "[0.1,0.2,0.1,0.969536]", 1)));
    for (guint number = 0; number < 2; number++) {
        render_passes(&test, number);
        EACH_PIXEL (&test, x, y)
            g_assert_cmpfloat_with_epsilon(unproject(&test, x, y).z, -20, 1e-5);
    }
}

static void test_normals(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 16, 16);
    load(&test, "{'id':'#1','shape':'sphere','scale':[3,2,1],'rotation':[0,0,0.6,0.8]}",
         SEQUENCE(FRONT_VIEW, "", ""));
    LqQuat turn = {0, 0, 0.6, 0.8};
    for (guint i = 4; i < 12; i++) {
        LqVec3 on = lq_quat_rotate(lq_quat_conjugate(turn), unproject(&test, i, i));
        LqVec3 gradient = lq_vec3_normalize((LqVec3){on.x / 9, on.y / 4, on.z});
        lq_assert_vec3(get_triple(&test, test.passes.normal, i, i), lq_quat_rotate(turn, gradient),
                       1e-3);
    }
    /* The back, and the front in a mirror. */
    const char *nodes[] = {"'rotation':[0,1,0,0]", "'scale':[-1,1,1]", "'scale':[1,1,-1]"};
    for (guint i = 0; i < G_N_ELEMENTS(nodes); i++) {
        fixture_write_square(&test.fixture, "a.gltf",
                             (Square){"'doubleSided':true", .node = nodes[i]});
        load(&test, "{'id':'#1','model':'a.gltf'}", SEQUENCE(FRONT_VIEW, "", ""));
        lq_assert_vec3(get_triple(&test, test.passes.normal, 3, 3), (LqVec3){0, 0, 1}, 1e-6);
    }
}

/* A pixel is an eighth of a metre. */
static void test_flow_of_skins_and_morphs(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 16, 16);
    models_write_skinned_square(&test.fixture, "a.gltf", UNLIT);
    load(&test, "{'id':'#1','model':'a.gltf'}",
         SEQUENCE(FRONT_VIEW, BIND_NODE(1, "top") BIND_NODE(1, "skin"),
                  TRACK("top", "translation", "[0,0,0]", "[0,-0.5,0.3]",
                        1) "," TRACK("skin", "morph.0", "0", "-0.25", 1)));
    EACH_PIXEL (&test, x, y)
        lq_assert_vec3(get_flow(&test, x, y),
                       (LqVec3){-2 * (x + 0.5) / 16, 4 * (1 - (y + 0.5) / 16), 1}, 1e-5);
}

#define WALL "{'id':'#1','shape':'plane','translation':[0,0,-1],'scale':[9,1,9]," FACING_Z "}"

static void test_flow_validity(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 16, 16);
    const char *objects = WALL ",{'id':'#2','shape':'box','scale':[0.5,0.5,0.5]}";
    load(&test, objects,
         SEQUENCE(FRONT_VIEW, BIND(2),
                  TRACK("2", "translation", "[0,0,0]", "[0.5,0,0]",
                        2) "," TRACK("2", "visible", "true", "false", 2)));
    EACH_PIXEL (&test, x, y) {
        gboolean is_level = y >= 6 && y < 10, is_box = is_level && x >= 6 && x < 10;
        gboolean gets_hidden = is_level && (x == 10 || x == 11);
        lq_assert_vec3(get_flow(&test, x, y), (LqVec3){is_box ? 2 : 0, 0, !gets_hidden}, 0);
    }
    render_passes(&test, 1); /* the box moves on, and vanishes */
    lq_assert_vec3(get_flow(&test, 9, 8), (LqVec3){2, 0, 0}, 0);
    lq_assert_vec3(get_flow(&test, 12, 8), (LqVec3){0, 0, 1}, 0);

    /* A half turn shows the other side. */
    load(&test, objects,
         SEQUENCE(FRONT_VIEW, BIND(2), TRACK("2", "rotation", "[0,0,0,1]", "[0,1,0,0]", 1)));
    lq_assert_vec3(get_flow(&test, 6, 8), (LqVec3){3, 0, 0}, 1e-6);

    /* The camera passes the wall. */
    load(&test, objects, SEQUENCE("", "", TRACK("eye", "translation", "[0,0,3]", "[0,0,-2]", 1)));
    lq_assert_vec3(get_flow(&test, 2, 2), (LqVec3){0}, 0);
}

static void test_flow_at_cuts_and_the_end(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 16, 16);
    load(&test, WALL,
         SEQUENCE(FRONT_VIEW, ",{'id':'b','kind':'camera','base':{" FRONT_VIEW "}}",
                  TRACK("eye", "translation", "[0,0,5]", "[3,0,5]",
                        24)) ",'cuts':["
                             "{'id':'1','camera':'eye','start':0,'end':4},{'id':'2','camera':'b','"
                             "start':4,'end':8},"
                             "{'id':'3','camera':'eye','start':8,'end':24,'blend':4}]");
    const struct {
        guint number;
        LqVec3 flow;
    } cases[] = {{2, {-1, 0, 1}},    {3, {-1, 0, 0}},  {4, {0, 0, 1}},  {7, {0, 0, 1}},
                 {8, {-2.25, 0, 1}}, {22, {-1, 0, 1}}, {23, {-1, 0, 0}}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        render_passes(&test, cases[i].number);
        lq_assert_vec3(get_flow(&test, 8, 8), cases[i].flow, 1e-6);
    }
}

static void test_ids_and_boxes(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 16, 16);
    models_write_skinned_square(&test.fixture, "a.gltf", UNLIT);
    load(&test,
         "{'id':'#1','name':'Crate','shape':'box','translation':[0.5,0.5,1],'scale':[1,0.5,1]},"
         "{'id':'#2','model':'a.gltf','scale':[0.5,0.5,1]},{'id':'#3','shape':'box','visible':"
         "false}",
         SEQUENCE(FRONT_VIEW, "", ""));
    g_autoptr(GString) text = g_string_new(NULL);
    LqJsonWriter writer = {text};
    lq_json_begin_object(&writer, NULL, LQ_JSON_INLINE);
    lq_id_labels_write(test.fixture.project.scene, "ids", &writer);
    lq_visible_objects_write(test.passes.objects, "seen", &writer);
    lq_json_end_object(&writer);
#define UUID "00000000-0000-4000-8000-00000000000"
    g_autofree char *expected =
        lq_test_json("{'ids': [{'id': 1, 'name': 'Crate', 'object': '" UUID "1'}, "
                     "{'id': 3, 'name': 'skin', 'object': '" UUID "2', 'node': ['skin']}, "
                     "{'id': 6, 'object': '" UUID "3'}], "
                     "'seen': [{'id': 1, 'pixels': 32, 'box': [8, 2, 16, 6]}, "
                     "{'id': 3, 'pixels': 56, 'box': [4, 4, 12, 12]}]}\n");
    g_assert_cmpstr(text->str, ==, expected);
}

/* ---- Against the picture ---- */

/* The colour that an id has in the scenes below, which are all unlit. */
static LqVec3 get_paint(const PassTest *test, guint32 id) {
    const LqWorld *world = test->fixture.project.scene->world;
    return id ? world->nodes.items[id - 1].factors->base_color : (LqVec3){0};
}

/* Every pixel has the colour of its id, and `objects` ids are seen. Traced passes may differ at
 * `allowed` pixels, about one in 200 of an edge's: a rasteriser rounds vertices to 1/256 pixel. */
static void assert_ids_match(PassTest *test, guint objects, guint allowed) {
    guint wrong = 0;
    draw(test);
    EACH_PIXEL (test, x, y)
        wrong += lq_vec3_distance(fixture_get_light(&test->fixture, x, y),
                                  get_paint(test, test->passes.id[y * test->width + x])) > 0.01;
    g_assert_cmpuint(test->passes.objects->len, ==, objects);
    g_assert_cmpuint(wrong, <=, test->is_traced ? allowed : 0);
}

#define STILL_LIFE(x)                                                                              \
    "{'id':'#5','translation':[" x ",0,0]},"                                                       \
    "{'id':'#1','parent':'#5','shape':'sphere','scale':[2,1,3]," PAINT(                            \
        "[1,0,0]") "},"                                                                            \
                   "{'id':'#2','parent':'#5','shape':'box','rotation':[0.1,0.3,0.3,0.9],"          \
                   "'translation':[0.7,0.2,0.4]," PAINT(                                           \
                       "[0,1,0]") "},"                                                             \
                                  "{'id':'#3','parent':'#5','shape':'plane','scale':[50,1,50],'"   \
                                  "translation':[0,-0.3,0]," PAINT("[0,0,1]") "}"
#define LOOKING_DOWN(x) "'translation':[" x ",1.5,3],'rotation':[-0.2,0.04,0.02,0.978775]"

static void test_cameras_match_pixels(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 96, 64);
    const char *sequences[] = {
        SEQUENCE(LOOKING_DOWN("0"), "", ""),
        SEQUENCE(LOOKING_DOWN("0") ",'lens.near':2.3,'lens.far':4.1", "", ""),
        SEQUENCE(LOOKING_DOWN("0") ",'lens.shift_x':0.3,'lens.shift_y':-0.2", "", ""),
        SEQUENCE(LOOKING_DOWN("0") ",'lens.projection':'orthographic','lens.ortho_height':3,"
                                   "'lens.shift_x':0.1,'lens.near':2.3,'lens.far':5",
                 "", ""),
    };
    for (guint i = 0; i < G_N_ELEMENTS(sequences); i++) {
        load(&test, STILL_LIFE("0"), sequences[i]);
        assert_ids_match(&test, 3, 3);
    }
    load(&test, STILL_LIFE("10000000.25"), SEQUENCE(LOOKING_DOWN("10000000.25"), "", ""));
    assert_ids_match(&test, 3, 3);
}

/* Whichever of two planes in the same place wins a pixel, its id is there too. */
static void test_coplanar_surfaces_match_pixels(void) {
    g_auto(PassTest) test = pass_test_new(&methods[0], 320, 180);
    const char *sequences[] = {
        SEQUENCE("'translation':[2,3,6],'rotation':[-0.2168136,0.1562704,0.035184,0.9629816]", "",
                 ""),
        SEQUENCE(LOOKING_DOWN("0") ",'lens.projection':'orthographic','lens.ortho_height':3", "",
                 ""),
    };
    for (guint i = 0; i < G_N_ELEMENTS(sequences); i++) {
        /* The rug overhangs the floor, so that both are seen. */
        load(&test,
             "{'id':'#1','shape':'plane','scale':[20,1,2]," PAINT(
                 "[1,0,0]") "},"
                            "{'id':'#2','shape':'plane','scale':[3,1,3]," PAINT("[0,1,0]") "}",
             sequences[i]);
        assert_ids_match(&test, 2, 0);
    }
}

static void test_surfaces_match_pixels(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 16, 16);
    const struct {
        Square square;
        guint objects;
    } cases[] = {
        {{RED_SQUARE(""), .node = "'scale':[0.5625,0.3125,1]"}, 1}, /* edges on pixel centres */
        {{RED_SQUARE(""), .node = "'rotation':[0,1,0,0]"}, 0},
        {{RED_SQUARE("") ",'doubleSided':true", .node = "'rotation':[0,1,0,0]"}, 1},
        {{RED_SQUARE(""), .node = "'scale':[-0.5,0.5,1]"}, 1},
        {{RED_SQUARE(""), .node = "'matrix':[0.5,0,0.2,0,0,0.5,0,0,0,0,0,0,0,0,0,1]"}, 1},
        {{RED_SQUARE(""), .node = "'scale':[0.2,0.2,1],'extensions':{'EXT_mesh_gpu_instancing':"
                                  "{'attributes':{'TRANSLATION':0}}}"},
         1},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        fixture_write_square(&test.fixture, "a.gltf", cases[i].square);
        load(&test, "{'id':'#1','model':'a.gltf'}", SEQUENCE(FRONT_VIEW, "", ""));
        assert_ids_match(&test, cases[i].objects, 0);
    }
}

static guint count_labelled(const PassTest *test) {
    guint count = 0;
    EACH_PIXEL (test, x, y)
        count += test->passes.id[y * test->width + x] != 0;
    return count;
}

/* Thin bars of white, which mipmaps dissolve in the distance. */
static void test_masks_match_pixels(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 96, 64);
    guint8 bars[64 * 64][4];
    memset(bars, 255, sizeof bars);
    for (guint i = 0; i < G_N_ELEMENTS(bars); i++)
        bars[i][3] = i % 8 < 2 || i / 64 % 16 < 2 ? 255 : 0;
    fixture_write_png(&test.fixture, 0, 64, 64, bars[0]);
    fixture_write_square(
        &test.fixture, "a.gltf",
        (Square){RED_SQUARE(",'baseColorTexture':{'index':0}") ",'alphaMode':'MASK'", 1,
                 "'magFilter':9729,'minFilter':9987"});
    const char *objects = "{'id':'#1','model':'a.gltf','rotation':[0.1,0.3,0.3,0.9]}";
    const char *sequence =
        SEQUENCE("", "", TRACK("eye", "translation", "[0,0,1.5]", "[0,0,31.5]", 10));
    load(&test, objects, sequence);
    assert_ids_match(&test, 1, 12);
    render_passes(&test, 1);
    assert_ids_match(&test, 1, 12);
    render_passes(&test, 10);
    assert_ids_match(&test, 0, 0);

    /* The path tracer sees them at any distance. They cover 1 - (6/8)(14/16) of the square. */
    test.mask_bias =
        lq_render_settings_get_mask_bias(&(LqRenderSettings){.profile = LQ_PROFILE_PATHTRACED});
    test.width = test.height = 256;
    render_passes(&test, 10);
    double bar_pixels = count_labelled(&test);
    fixture_write_square(&test.fixture, "a.gltf", (Square){RED_SQUARE(""), 1});
    load(&test, objects, sequence);
    render_passes(&test, 10);
    g_assert_cmpfloat_with_epsilon(bar_pixels / count_labelled(&test), 11.0 / 32, 0.06);
}

static void test_points_and_lines_match_pixels(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 96, 64);
    float vertices[40][3];
    for (guint i = 0; i < G_N_ELEMENTS(vertices); i++)
        memcpy(vertices[i], (float[]){sinf(i * 1.7F), cosf(i * 2.3F), 2 * sinf(i)},
               sizeof *vertices);
    const char *objects =
        "{'id':'#1','model':'a.gltf'},{'id':'#2','shape':'box'," PAINT("[0,1,0]") "}";
    models_write_vertices(&test.fixture, "a.gltf", 0, vertices[0], 40, RED_SQUARE(""));
    load(&test, objects, SEQUENCE(LOOKING_DOWN("0"), "", ""));
    assert_ids_match(&test, 2, 1);
    models_write_vertices(&test.fixture, "a.gltf", 1, vertices[0], 12, RED_SQUARE(""));
    load(&test, objects, SEQUENCE(LOOKING_DOWN("0") ",'lens.near':2", "", ""));
    assert_ids_match(&test, 2, 8);
}

static void test_blended_surfaces_count_from_half(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 16, 16);
    load(&test, WALL ",{'id':'#2','shape':'box'}",
         SEQUENCE(FRONT_VIEW, BIND(2), TRACK("2", "material.opacity", "1", "0", 4)));
    for (guint number = 0; number <= 4; number++) {
        render_passes(&test, number);
        g_assert_cmpfloat(get_depth(&test, 8, 8), ==, number <= 2 ? 4.5 : 6);
    }
}

static LqVec3 read_between_pixels(const Fixture *fixture, double x, double y) {
    guint left = (guint)x, top = (guint)y;
    LqVec3 rows[2];
    for (guint i = 0; i < 2; i++)
        rows[i] = lq_vec3_lerp(fixture_get_light(fixture, left, top + i),
                               fixture_get_light(fixture, left + 1, top + i), x - left);
    return lq_vec3_lerp(rows[0], rows[1], y - top);
}

static void test_warping_gives_the_next_frame(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 96, 64);
    fixture_write_png(&test.fixture, 0, 2, 2,
                      (guint8[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255});
    fixture_write_square(&test.fixture, "a.gltf",
                         (Square){UNLIT ",'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
                                  1, "'magFilter':9729,'minFilter':9729"});
    load(&test,
         "{'id':'#1','model':'a.gltf','scale':[4,4,1],'translation':[0,0,-1]},"
         "{'id':'#2','model':'a.gltf','scale':[0.7,0.7,1]}",
         SEQUENCE("", BIND(2),
                  TRACK("eye", "translation", "[0,0,3]", "[0.4,0.1,2.7]",
                        1) "," TRACK("2", "rotation", "[0,0,0,1]", "[0.1,0.1,0.14,0.98]", 1)));
    draw(&test);
    Fixture first = {.image = lq_image_ref(test.fixture.image)};
    g_auto(LqPassImages) passes = test.passes;
    test.passes = (LqPassImages){0};
    render_passes(&test, 1);
    draw(&test);
    guint compared = 0, changed = 0;
    EACH_PIXEL (&test, x, y) {
        LqVec3 flow = get_triple(&test, passes.flow, x, y), then = fixture_get_light(&first, x, y);
        double to_x = x + flow.x, to_y = y + flow.y;
        if (flow.z == 0 || to_x < 0 || to_y < 0 || to_x >= 95 || to_y >= 63)
            continue;
        const guint32 *ids = &test.passes.id[(guint)to_y * 96 + (guint)to_x];
        if (ids[0] != ids[1] || ids[0] != ids[96] || ids[0] != ids[97])
            continue; /* reading there would mix two objects */
        lq_assert_vec3(read_between_pixels(&test.fixture, to_x, to_y), then, 0.03);
        compared++;
        changed += lq_vec3_distance(fixture_get_light(&test.fixture, x, y), then) > 0.1;
    }
    g_assert_cmpuint(compared, >, 4000);
    g_assert_cmpuint(changed, >, 2000);
    lq_image_unref(first.image);
}

/* ---- Repeatability ---- */

/* How many BVHs of meshes the second frame builds. */
static guint64 count_rebuilds(const char *sequence) {
    g_auto(PassTest) test = pass_test_new(&methods[0], 8, 8);
    models_write_skinned_square(&test.fixture, "a.gltf", UNLIT);
    fixture_load(&test.fixture, "", STILL_LIFE("0") ",{'id':'#4','model':'a.gltf'}", sequence);
    g_autoptr(LqRayScene) rays = lq_ray_scene_new(test.fixture.project.scene, NULL);
    guint64 builds[2];
    for (guint number = 0; number < 2; number++) {
        fixture_seek(&test.fixture, number);
        LqView view = lq_frame_get_shot(test.fixture.frame)->view;
        LqCameraRays source = lq_camera_rays_from_view(&view, 8, 8);
        g_assert_true(lq_ray_scene_pose_for_camera(rays, test.fixture.frame, &source, NULL, NULL));
        builds[number] = lq_ray_scene_count_builds(rays);
    }
    g_assert_cmpuint(builds[0], >, 1);
    return builds[1] - builds[0];
}

#define SLIDE(binding) TRACK(binding, "translation", "[0,0,0]", "[1,0,1]", 4)

static void test_rebuilds_only_what_bends(void) {
    g_assert_cmpuint(count_rebuilds(SEQUENCE(LOOKING_DOWN("0"), "", SLIDE("eye"))), ==, 0);
    g_assert_cmpuint(count_rebuilds(SEQUENCE(LOOKING_DOWN("0"), BIND_NODE(4, "top"), SLIDE("top"))),
                     ==, 1);
    /* A rigid object at most leaves the BVH that still things share, for one of its own. */
    g_assert_cmpuint(count_rebuilds(SEQUENCE(LOOKING_DOWN("0"), BIND(1), SLIDE("1"))), <=, 1);
}

static void test_a_frame_alone(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 48, 32);
    models_write_skinned_square(&test.fixture, "a.gltf", UNLIT);
    const char *objects = STILL_LIFE("0") ",{'id':'#4','model':'a.gltf'}";
    const char *sequence = SEQUENCE(LOOKING_DOWN("0"), BIND_NODE(4, "top") BIND(1),
                                    TRACK("top", "translation", "[0,0,0]", "[1,0,1]",
                                          4) "," TRACK("1", "visible", "true", "false", 2));
    g_setenv("LUSEQ_THREADS", "3", TRUE);
    load(&test, objects, sequence);
    for (guint number = 1; number <= 3; number++)
        render_passes(&test, number);
    render_passes(&test, 0);
    g_auto(LqPassImages) late = test.passes;
    test.passes = (LqPassImages){0};
    g_setenv("LUSEQ_THREADS", "1", TRUE);
    load(&test, objects, sequence);
    gsize size = sizeof(float) * 48 * 32;
    g_assert_cmpmem(late.depth, size, test.passes.depth, size);
    g_assert_cmpmem(late.id, size, test.passes.id, size);
    g_assert_cmpmem(late.normal, 3 * size, test.passes.normal, 3 * size);
    g_assert_cmpmem(late.flow, 3 * size, test.passes.flow, 3 * size);
}

static void test_cancelling(gconstpointer method) {
    g_auto(PassTest) test = pass_test_new(method, 16, 16);
    load(&test, WALL, SEQUENCE(FRONT_VIEW, "", ""));
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    LqClock clock = lq_sequence_get_clock(test.fixture.project.sequence);
    LqPassImages passes;
    g_assert_false(lq_pass_renderer_render(
        test.renderer, test.fixture.project.plan, &clock, 0,
        &(LqPassRequest){16, 16, TRUE, .is_traced = test.is_traced}, &passes, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_null(passes.depth);
    render_passes(&test, 0);
    g_assert_cmpfloat(get_depth(&test, 0, 0), ==, 6);
}

static void add_test(const char *name, GTestDataFunc test) {
    for (guint i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_autofree char *path = g_strconcat(name, "/", methods[i].name, NULL);
        g_test_add_data_func(path, &methods[i], test);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_test("/passes/depth-is-along-the-axis", test_depth_is_along_the_axis);
    add_test("/passes/tilted-plane", test_tilted_plane);
    add_test("/passes/wall-from-two-poses", test_wall_from_two_poses);
    add_test("/passes/normals", test_normals);
    add_test("/passes/ids-and-boxes", test_ids_and_boxes);
    add_test("/passes/blended", test_blended_surfaces_count_from_half);
    g_test_add_func("/passes/rebuilds-only-what-bends", test_rebuilds_only_what_bends);
    add_test("/passes/a-frame-alone", test_a_frame_alone);
    add_test("/passes/cancelling", test_cancelling);
    add_test("/passes/flow/skins-and-morphs", test_flow_of_skins_and_morphs);
    add_test("/passes/flow/validity", test_flow_validity);
    add_test("/passes/flow/cuts-and-the-end", test_flow_at_cuts_and_the_end);
    add_test("/passes/flow/warping", test_warping_gives_the_next_frame);
    add_test("/passes/pixels/cameras", test_cameras_match_pixels);
    add_test("/passes/pixels/surfaces", test_surfaces_match_pixels);
    add_test("/passes/pixels/masks", test_masks_match_pixels);
    add_test("/passes/pixels/points-and-lines", test_points_and_lines_match_pixels);
    g_test_add_func("/passes/pixels/coplanar", test_coplanar_surfaces_match_pixels);
    return fixture_run_tests();
}
