#include "models.h"

/* Takes over `members`. */
static void write_gltf(const Fixture *fixture, const char *name, const void *data, gsize size,
                       char *members) {
    g_autofree char *base64 = g_base64_encode(data, size);
    g_autofree char *json = lq_test_json(
        "{%s,'asset':{'version':'2.0'},'bufferViews':[{'buffer':0,'byteLength':%zu}],"
        "'buffers':[{'byteLength':%zu,'uri':'data:application/octet-stream;base64,%s'}]}",
        members, size, size, base64);
    g_free(lq_test_folder_write(&fixture->folder, name, json));
    g_free(members);
}

void models_write_vertices(const Fixture *fixture, const char *name, int mode,
                           const float *positions, guint count, const char *material) {
    write_gltf(fixture, name, positions, count * sizeof(float[3]),
               g_strdup_printf(
                   "'nodes':[{'mesh':0}],'materials':[{%s}],'meshes':[{'primitives':["
                   "{'mode':%d,'material':0,'attributes':{'POSITION':0}}]}],"
                   "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':%u}]",
                   material, mode, count));
}

#define ACCESSOR(component, type, offset)                                                          \
    "{'bufferView':0,'count':4,'componentType':" #component ",'type':'" type                       \
    "','byteOffset':" #offset "}"

void models_write_skinned_square(const Fixture *fixture, const char *name, const char *material) {
    static const struct {
        float positions[12], offsets[12], weights[16];
        guint8 joints[16];
    } data = {
        {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0},
        {0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0},
        {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
        {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
    };
    // clang-format off
    write_gltf(fixture, name, &data, sizeof data, g_strdup_printf(
        "'nodes':[{'name':'skin','mesh':0,'skin':0},{'name':'bottom'},{'name':'top'}],"
        "'skins':[{'joints':[1,2]}],'materials':[{%s}],'meshes':[{'primitives':[{'mode':5,"
        "'material':0,'attributes':{'POSITION':0,'WEIGHTS_0':2,'JOINTS_0':3},"
        "'targets':[{'POSITION':1}]}]}],'accessors':["
        ACCESSOR(5126, "VEC3", 0) "," ACCESSOR(5126, "VEC3", 48) ","
        ACCESSOR(5126, "VEC4", 96) "," ACCESSOR(5121, "VEC4", 160) "]", material));
    // clang-format on
}
