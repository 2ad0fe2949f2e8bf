/* A glTF skeleton whose animations have closed forms: Rig, its Hips, and their Arm and Foot. */
#include "fixture.h"

enum { HIPS_INDEX = 1, ARM_INDEX, FOOT_INDEX };

typedef struct {
    char animation[8]; /* empty to add to the one before */
    guint node;
    char path[12];
    guint count;
    float seconds[4], values[12];
} Channel;

// clang-format off
static const Channel channels[] = {
    /* At tick t of 48, the arm is t metres up and has turned t / 48 of a quarter about y. */
    {"Reach", ARM_INDEX, "translation", 2, {0, 2}, {0, 0, 0,  0, 48, 0}},
    {"", ARM_INDEX, "rotation", 2, {0, 2}, {0, 0, 0, 1,  0, 0.70710678F, 0, 0.70710678F}},
    /* A still pose, with the arm turned 120° about y. */
    {"Point", ARM_INDEX, "translation", 1, {0}, {8, 0, 0}},
    {"", ARM_INDEX, "rotation", 1, {0}, {0, -0.8660254F, 0, -0.5F}},
    {"", FOOT_INDEX, "scale", 1, {0}, {3, 3, 3}},
    /* Two metres in a second. Half way, the hips are up, and half a metre ahead of an even pace. */
    {"Walk", HIPS_INDEX, "translation", 3, {0, 0.5F, 1}, {0, 1, 0,  0, 1.25F, 1.5F,  0, 1, 2}},
    {"", ARM_INDEX, "rotation", 3, {0, 0.5F, 1}, {0, 0, 0, 1,  0.6F, 0, 0, 0.8F,  0, 0, 0, 1}},
    {"Run", HIPS_INDEX, "translation", 2, {0, 1}, {0, 1, 0,  0, 1, 6}},
    /* On the spot. The planted foot goes back at two metres a second. */
    {"March", FOOT_INDEX, "translation", 4, {0, 0.5F, 0.75F, 1},
     {0, -1, 0.5F,  0, -1, -0.5F,  0, -0.5F, 0,  0, -1, 0.5F}},
    /* Each channel has its own times. The foot rests for half a second, and then kicks. */
    {"Kick", HIPS_INDEX, "scale", 1, {0}, {1, 1, 1}},
    {"", ARM_INDEX, "translation", 4, {0, 0.25F, 0.5F, 1}, {0, 0, 0,  0, 6, 0,  0, 6, 0,  0, 0, 0}},
    {"", FOOT_INDEX, "translation", 4, {0, 0.5F, 0.75F, 1},
     {0, -1, 0,  0, -1, 0,  0, -0.5F, 1,  0, -1, 0}},
};

static const char nodes[] =
    "{'name': 'Rig', 'children': [1]},"
    "{'name': 'Hips', 'translation': [0, 1, 0], 'children': [2, 3]},"
    "{'name': 'Arm', 'translation': [0, 0.5, 0]}, {'name': 'Foot', 'translation': [0, -1, 0]}";
// clang-format on

/* The buffer is the table itself. Each channel has two accessors: its times, then its values. */
static char *list_accessors(void) {
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(channels); i++) {
        const Channel *each = &channels[i];
        g_string_append_printf(
            text,
            "%s{'bufferView': 0, 'componentType': 5126, 'byteOffset': %zu, 'count': %u,"
            " 'type': 'SCALAR', 'min': [0], 'max': [%g]},"
            "{'bufferView': 0, 'componentType': 5126, 'byteOffset': %zu, 'count': %u, 'type': "
            "'%s'}",
            i > 0 ? "," : "", i * sizeof *each + offsetof(Channel, seconds), each->count,
            each->seconds[each->count - 1], i * sizeof *each + offsetof(Channel, values),
            each->count, g_str_equal(each->path, "rotation") ? "VEC4" : "VEC3");
    }
    return g_string_free(text, FALSE);
}

static void append_animation(GString *text, gsize first) {
    g_autoptr(GString) samplers = g_string_new(NULL);
    g_autoptr(GString) targets = g_string_new(NULL);
    for (gsize i = first; i < G_N_ELEMENTS(channels) && (i == first || !*channels[i].animation);
         i++) {
        const char *comma = i > first ? "," : "";
        g_string_append_printf(samplers, "%s{'input': %zu, 'output': %zu}", comma, 2 * i,
                               2 * i + 1);
        g_string_append_printf(targets, "%s{'sampler': %zu, 'target': {'node': %u, 'path': '%s'}}",
                               comma, i - first, channels[i].node, channels[i].path);
    }
    g_string_append_printf(text, "%s{'name': '%s', 'samplers': [%s], 'channels': [%s]}",
                           first > 0 ? "," : "", channels[first].animation, samplers->str,
                           targets->str);
}

void fixture_put_figure(Fixture *fixture) {
    g_autofree char *accessors = list_accessors();
    g_autofree char *data = g_base64_encode((const guchar *)channels, sizeof channels);
    g_autoptr(GString) animations = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(channels); i++)
        if (*channels[i].animation)
            append_animation(animations, i);
    g_autofree char *model = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
        "'buffers': [{'byteLength': %zu, 'uri': 'data:application/octet-stream;base64,%s'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'accessors': [%s], 'animations': [%s]}",
        nodes, sizeof channels, data, sizeof channels, accessors, animations->str);
    g_autofree char *world = lq_test_json("{'format': 'luseq.world', 'version': 1, 'id': '%s',"
                                          "'objects': [{'id': '%s', 'model': 'figure.gltf'}]}",
                                          UUID(0), UUID(1));
    fixture_put_text(fixture, "figure.gltf", model);
    fixture_put_text(fixture, "world.json", world);
}
