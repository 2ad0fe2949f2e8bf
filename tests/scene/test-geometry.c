#include "encoders.h"
#include "mesh/skinning.h"
#include "model.h"

#include <meshoptimizer.h>

#define POSITIONS "'attributes': {'POSITION': 0}"

static void assert_indices(const LqPrimitive *primitive, const char *expected) {
    g_autoptr(GString) found = g_string_new(NULL);
    LQ_EACH (index, primitive->indices)
        g_string_append_printf(found, "%d", (int)primitive->positions[(gsize)*index * 3]);
    g_assert_cmpstr(found->str, ==, expected);
}

/* Each vertex's x is its number. The orders are those of the specification's equations. */
static void test_modes(void) {
    static const struct {
        LqTopology topology;
        const char *indices;
    } modes[] = {{LQ_TOPOLOGY_POINTS, "01234"},       {LQ_TOPOLOGY_LINES, "0123"},
                 {LQ_TOPOLOGY_LINES, "0112233440"},   {LQ_TOPOLOGY_LINES, "01122334"},
                 {LQ_TOPOLOGY_TRIANGLES, "012"},      {LQ_TOPOLOGY_TRIANGLES, "012132234"},
                 {LQ_TOPOLOGY_TRIANGLES, "120230340"}};
    g_auto(Model) model = model_new();
    FLOATS(&model, 3, 0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0, 4, 0, 0);
    for (guint mode = 0; mode < G_N_ELEMENTS(modes); mode++) {
        g_autofree char *members = g_strdup_printf(ONE_PRIMITIVE(POSITIONS ", 'mode': %u"), mode);
        const LqPrimitive *primitive = get_primitive(model_load(&model, members), 0);
        g_assert_cmpint(primitive->topology, ==, modes[mode].topology);
        g_assert_cmpint(lq_primitive_is_flat(primitive), ==, mode >= 4);
        assert_indices(primitive, modes[mode].indices);
    }
}

static void test_interleaved_and_normalized(void) {
    g_auto(Model) model = model_new();
    const struct {
        gint16 position[4];
        gint8 normal[4];
        guint8 color[4];
    } vertices[] = {{{9, 9, 9}}, {{-32768, 16384, 32767}, {0, -128, 0}, {255, 51, 0}}};
    model_add_view(&model, vertices, sizeof vertices, ", 'byteStride': 16");
    const char *common = "'bufferView': 0, 'count': 2, 'type': 'VEC3', 'normalized': true";
    model_add_accessor(&model, "%s, 'componentType': 5122", common);
    model_add_accessor(&model, "%s, 'componentType': 5120, 'byteOffset': 8", common);
    model_add_accessor(&model, "%s, 'componentType': 5121, 'byteOffset': 12", common);
    model_add_accessor(&model,
                       "'bufferView': %u, 'count': 1, 'type': 'SCALAR', 'componentType': 5121",
                       model_add_view(&model, "\1", 1, ""));
    const LqPrimitive *point = get_primitive(
        model_load(&model, ONE_PRIMITIVE("'attributes': {'POSITION': 0, 'NORMAL': 1, 'COLOR_0': 2},"
                                         "'indices': 3, 'mode': 0")),
        0);
    g_assert_cmpuint(point->vertex_count, ==, 1);
    lq_assert_vec3(point->bounds.max, (LqVec3){-1, 16384.0 / 32767, 1}, 1e-7);
    lq_assert_vec3(get_vec3(point->normals, 0, 3), (LqVec3){0, -1, 0}, 0);
    lq_assert_vec3(get_vec3(point->colors + 1, 0, 4), (LqVec3){0.2, 0, 1}, 1e-7);
}

static void test_sparse(void) {
    g_auto(Model) model = model_new();
    model_add_view(&model, (const guint16[]){2, 3}, 4, "");
    model_add_view(&model, (const float[]){7, 8, 9}, 12, "");
    for (guint offset = 0; offset <= 2; offset += 2)
        model_add_accessor(
            &model,
            "'count': 3, 'type': 'VEC3', 'componentType': 5126, 'sparse': {'count': 1,"
            "'indices': {'bufferView': 0, 'byteOffset': %u, 'componentType': 5123},"
            "'values': {'bufferView': 1}}",
            offset);
    const LqPrimitive *points =
        get_primitive(model_load(&model, ONE_PRIMITIVE(POSITIONS ", 'mode': 0")), 0);
    lq_assert_vec3(get_vec3(points->positions, 1, 3), (LqVec3){0}, 0);
    lq_assert_vec3(get_vec3(points->positions, 2, 3), (LqVec3){7, 8, 9}, 0);
    model_assert_refused(&model, ONE_PRIMITIVE("'attributes': {'POSITION': 1}"), LQ_PROBLEM_SYNTAX,
                         "index 3 is past");
}

static void test_meshopt(void) {
    g_auto(Model) model = model_new();
    float positions[] = {0, 0, 0, 1, 0.5F, 0, 2, 1, 0}, filtered[9];
    guint8 packed[2][512];
    meshopt_encodeFilterExp(filtered, 3, 12, 15, positions);
    gsize sizes[] = {meshopt_encodeVertexBuffer(packed[0], 512, filtered, 3, 12),
                     meshopt_encodeIndexSequence(packed[1], 512, (const unsigned[]){2, 0, 1}, 3)};
    const char *packings[] = {"'byteStride': 12, 'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL'",
                              "'byteStride': 2, 'mode': 'INDICES'",
                              "'byteStride': 6, 'mode': 'ATTRIBUTES'"};
    for (guint i = 0; i < 3; i++) {
        g_autofree char *extension = g_strdup_printf(
            ", 'extensions': {'EXT_meshopt_compression': {'buffer': 0, 'byteOffset': %u, "
            "'byteLength': %zu, 'count': 3, %s}}",
            model.buffer->len, sizes[i % 2], packings[i]);
        model_add_accessor(&model, "'bufferView': %u, 'count': 3, %s",
                           model_add_view(&model, packed[i % 2], sizes[i % 2], extension),
                           i == 1 ? "'type': 'SCALAR', 'componentType': 5123"
                                  : "'type': 'VEC3', 'componentType': 5126");
    }
    const LqPrimitive *primitive =
        get_primitive(model_load(&model, ONE_PRIMITIVE(POSITIONS ", 'indices': 1")), 0);
    assert_indices(primitive, "201");
    lq_assert_vec3(primitive->bounds.max, (LqVec3){2, 1, 0}, 0);
    model_assert_refused(&model, ONE_PRIMITIVE("'attributes': {'POSITION': 2}"),
                         LQ_PROBLEM_BAD_VALUE, "stride");
    model.buffer->data[0] = 0;
    model_assert_refused(&model, ONE_PRIMITIVE(POSITIONS), LQ_PROBLEM_SYNTAX, "damaged");
}

static void test_draco(void) {
    g_auto(Model) model = model_new();
    g_autoptr(GBytes) packed = encode_draco_triangle((const float[]){0, 0, 0, 1, 0, 0, 2, 3, 0});
    model_add_view(&model, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), "");
    model_add_accessor(&model, "'count': 3, 'type': 'VEC3', 'componentType': 5126");
    model_add_accessor(&model,
                       "'count': 3, 'type': 'VEC3', 'componentType': 5121, 'normalized': true");
    const char *members = ONE_PRIMITIVE(
        "'attributes': {'POSITION': 0, 'COLOR_0': 1}, 'extensions': {'KHR_draco_mesh_compression':"
        "{'bufferView': 0, 'attributes': {'POSITION': 0, 'COLOR_0': 1}}}");
    const LqPrimitive *primitive = get_primitive(model_load(&model, members), 0);
    assert_indices(primitive, "012");
    lq_assert_vec3(primitive->bounds.max, (LqVec3){2, 3, 0}, 0);
    lq_assert_vec3(get_vec3(primitive->colors, 2, 4), (LqVec3){1, 0.2, 0}, 1e-7);
    model.buffer->data[0] = 0;
    model_assert_refused(&model, members, LQ_PROBLEM_SYNTAX, "Draco");
}

/* Two triangles share the edge on the Y axis, and the texture is mirrored across it. glTF's v runs
 * down while a normal map's green points up, so both bitangents must be +Y. */
static void test_tangents(void) {
    g_auto(Model) model = model_new();
    FLOATS(&model, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0);
    FLOATS(&model, 3, 0, 0, 2, 0, 0, 1, 0, 0, 0, 0, 0, 1);
    FLOATS(&model, 2, 0, 1, 1, 1, 0, 0, 1, 1);
    model_add_accessor(&model,
                       "'bufferView': %u, 'count': 6, 'type': 'SCALAR', 'componentType': 5121",
                       model_add_view(&model, "\0\1\2\0\2\3", 6, ""));
    model_add_png(&model, "n.png");
    const LqPrimitive *primitive = get_primitive(
        model_load(
            &model,
            ONE_PRIMITIVE(
                "'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2}, "
                "'indices': 3, 'material': 0") ", 'materials': [{'normalTexture': {'index': 0}}], "
                                               "'textures': [{'source': 0}], 'images': [{'uri': "
                                               "'n.png'}]"),
        0);
    g_assert_cmpuint(primitive->vertex_count, ==, 6);
    for (guint i = 0; i < 6; i++) {
        gsize vertex = primitive->indices.items[i];
        double side = i < 3 ? 1 : -1;
        lq_assert_vec3(get_vec3(primitive->normals, vertex, 3), (LqVec3){0, 0, 1}, 0);
        lq_assert_vec3(get_vec3(primitive->tangents, vertex, 4), (LqVec3){side, 0, 0}, 1e-7);
        g_assert_cmpfloat(primitive->tangents[vertex * 4 + 3], ==, side);
    }
}

static void test_morph(void) {
    g_auto(Model) model = model_new();
    model_add_triangle(&model);
    FLOATS(&model, 3, 0, 0, 0, 0, 0, 0, 0, 0, 4);
    const LqScene *scene = model_load(
        &model,
        "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [0]}], 'meshes': [{'weights': [0.25],"
        "'extras': {'targetNames': ['Lean']}, 'primitives': [{" POSITIONS
        ", 'targets': [{'POSITION': 1}]}]}]");
    g_assert_cmpstr(scene->world->nodes.items[0].properties.items[0].notes.name, ==, "Lean");
    g_auto(LqPosedVertices) pose = {0};
    lq_primitive_pose(get_primitive(scene, 0), &scene->drawables.items[0], scene, model.frame,
                      &pose);
    lq_assert_vec3(get_vec3(pose.positions, 2, 3), (LqVec3){0, 1, 1}, 0);
    lq_primitive_pose(get_primitive(scene, 1), &scene->drawables.items[1], scene, model.frame,
                      &pose);
    lq_assert_vec3(get_vec3(pose.positions, 2, 3), (LqVec3){0, 1, 0}, 0);
}

static void add_skinned_triangle(Model *model) {
    model_add_triangle(model);
    FLOATS(model, 3, 1, 0, 0, 1, 0, 0, 1, 0, 0);
    model_add_accessor(model, "'bufferView': %u, 'count': 3, 'type': 'VEC4', 'componentType': 5121",
                       model_add_view(model, "\0\77\0\0\0\1\0\0\1\0\0\0", 12, ""));
    FLOATS(model, 4, 1, 0, 0, 0, 2, 2, 0, 0, 1, 0, 0, 0);
    FLOATS(model, 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, /* and the second: */
           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
}

#define SKINNED(joints)                                                                            \
    "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, 'skin': 0, 'translation': [5, 5, 5]},"      \
    "{'translation': [10000000.25, 0, 0], 'children': [2]}, {'translation': [1, 0, 0],"            \
    "'rotation': [0, 0, 1, 1]}], 'skins': [{'joints': " joints ", 'inverseBindMatrices': 4}],"     \
    "'meshes': [{'primitives': [{'attributes': "                                                   \
    "{'POSITION': 0, 'NORMAL': 1, 'JOINTS_0': 2, 'WEIGHTS_0': 3}}]}]"

/* The second joint turns a quarter about (1, 0, 0). The mesh's own node must not count. */
static void test_skin_far_away(void) {
    g_auto(Model) model = model_new();
    add_skinned_triangle(&model);
    const LqScene *scene = model_load(&model, SKINNED("[1, 2]"));
    g_auto(LqPosedVertices) pose = {0};
    lq_primitive_pose(get_primitive(scene, 0), scene->drawables.items, scene, model.frame, &pose);
    const LqVec3 points[] = {{10000000.25, 0, 0}, {10000001.25, 0, 0}, {10000000.25, -1, 0}};
    const LqVec3 normals[] = {{1, 0, 0}, {M_SQRT1_2, M_SQRT1_2, 0}, {0, 1, 0}};
    for (guint i = 0; i < 3; i++) {
        lq_assert_vec3(lq_mat4_transform_point(&pose.placement, get_vec3(pose.positions, i, 3)),
                       points[i], 1e-6);
        lq_assert_vec3(get_vec3(pose.normals, i, 3), normals[i], 1e-6);
    }
    model_assert_refused(&model, SKINNED("[1]"), LQ_PROBLEM_SYNTAX, "uses joint 1");
}

static void test_instances(void) {
    g_auto(Model) model = model_new();
    model_add_triangle(&model);
    FLOATS(&model, 3, 0, 0, 0, 5, 0, 0);
    FLOATS(&model, 4, 0, 0, 0, 1, 0, 0, 1, 0);
    FLOATS(&model, 3, 1, 1, 1, 1, 3, 1);
    const LqScene *scene = model_load(
        &model,
        "'nodes': [{'mesh': 0, 'scale': [2, 2, 2], 'extensions': {'EXT_mesh_gpu_instancing':"
        "{'attributes': {'TRANSLATION': 1, 'ROTATION': 2, 'SCALE': 3}}}}],"
        "'meshes': [{'primitives': [{" POSITIONS "}]}]");
    LqBox box = lq_scene_get_bounds(scene, model.frame, LQ_NONE);
    lq_assert_vec3(box.min, (LqVec3){0, -6, 0}, 1e-12);
    lq_assert_vec3(box.max, (LqVec3){10, 2, 0}, 1e-12);
}

static void test_refusals(void) {
    static const struct {
        const char *accessor;
        LqProblemKind kind;
        const char *words;
    } cases[] = {
        {"'bufferView': 0, 'count': 4", LQ_PROBLEM_SYNTAX, "end at byte 48"},
        {"'bufferView': 0, 'count': 3, 'byteOffset': 4294967292", LQ_PROBLEM_SYNTAX, "their view"},
        {"'bufferView': 9, 'count': 3", LQ_PROBLEM_BAD_REFERENCE, "bufferViews[9]"},
        {"'bufferView': 1, 'count': 1", LQ_PROBLEM_BAD_VALUE, "not finite"},
        {"'count': 4000000000", LQ_PROBLEM_LIMIT, "4 GiB"},
    };
    g_auto(Model) model = model_new();
    model_add_triangle(&model);
    FLOATS(&model, 3, 0, NAN, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members =
            g_strdup_printf(ONE_PRIMITIVE("'attributes': {'POSITION': %u}"),
                            model_add_accessor(&model, "'type': 'VEC3', 'componentType': 5126, %s",
                                               cases[i].accessor));
        model_assert_refused(&model, members, cases[i].kind, cases[i].words);
    }
    model_assert_refused(&model, ONE_PRIMITIVE("'attributes': {'POSITION': 0, 'NORMAL': 1}"),
                         LQ_PROBLEM_SYNTAX, "1 elements for 3 vertices");
    model_assert_refused(&model, ONE_PRIMITIVE(POSITIONS ", 'indices': 0"), LQ_PROBLEM_WRONG_TYPE,
                         "unsigned");
    model_add_accessor(&model,
                       "'bufferView': %u, 'count': 3, 'type': 'SCALAR', 'componentType': 5121",
                       model_add_view(&model, "\0\1\3", 3, ""));
    model_assert_refused(&model, ONE_PRIMITIVE(POSITIONS ", 'indices': 7"), LQ_PROBLEM_SYNTAX,
                         "index 3 is past the 3 vertices");
}

/* Every cut is refused with a message, and no changed byte brings the reader down. */
static void test_damage(void) {
    g_auto(Model) model = model_new();
    add_skinned_triangle(&model);
    model_write(&model, "model.glb", SKINNED("[1, 2]"));
    g_assert_nonnull(model_try(&model));
    g_autoptr(GBytes) whole = lq_source_read(model.source, model.path, G_MAXSIZE, NULL);
    gsize size = g_bytes_get_size(whole);
    for (gsize at = 0; at < size; at++) {
        g_autofree guint8 *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
        if (at % 16 == 0) {
            model_add_file(&model, "model.glb", bytes, at);
            g_assert_null(model_try(&model));
            lq_assert_problem(model.problems, LQ_PROBLEM_SYNTAX, "model.glb");
        }
        bytes[at] = g_ascii_isdigit(bytes[at]) ? '9' : g_ascii_isalpha(bytes[at]) ? 'x' : 0xff;
        model_add_file(&model, "model.glb", bytes, size);
        gboolean loaded = model_try(&model) != NULL;
        g_assert_cmpint(loaded, ==, lq_problems_count_errors(model.problems) == 0);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/geometry/modes", test_modes);
    g_test_add_func("/geometry/interleaved-and-normalized", test_interleaved_and_normalized);
    g_test_add_func("/geometry/sparse", test_sparse);
    g_test_add_func("/geometry/meshopt", test_meshopt);
    g_test_add_func("/geometry/draco", test_draco);
    g_test_add_func("/geometry/tangents", test_tangents);
    g_test_add_func("/geometry/morph", test_morph);
    g_test_add_func("/geometry/skin-far-away", test_skin_far_away);
    g_test_add_func("/geometry/instances", test_instances);
    g_test_add_func("/geometry/refusals", test_refusals);
    g_test_add_func("/geometry/damage", test_damage);
    return g_test_run();
}
