#include "models.h"

/* `attributes` all read the positions. */
static void write_primitive(const Fixture *fixture, const char *name, int mode,
                            const char *attributes, const float *positions, guint count,
                            const char *material) {
    fixture_write_gltf(
        fixture, name, positions, count * sizeof(float[3]),
        g_strdup_printf(
            "'nodes':[{'mesh':0}],'materials':[{%s}],'meshes':[{'primitives':["
            "{'mode':%d,'material':0,'attributes':{%s}}]}],"
            "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':%u}]",
            material, mode, attributes, count));
}

void models_write_vertices(const Fixture *fixture, const char *name, int mode,
                           const float *positions, guint count, const char *material) {
    write_primitive(fixture, name, mode, "'POSITION':0", positions, count, material);
}

/* Writes two triangles for each cell of a lattice of `columns` + 1 by `rows` + 1 points. */
static void write_lattice(const Fixture *fixture, const char *name, const char *attributes,
                          const LqVec3 *points, guint columns, guint rows, const char *material) {
    const guint corners[] = {0, 1, columns + 2, 0, columns + 2, columns + 1};
    g_assert_true(columns > 0);
    guint count = 6 * columns * rows;
    g_autofree float *positions = g_new(float, 3 * (gsize)count);
    for (gsize i = 0; i < count; i++) {
        LqVec3 point = points[i / 6 + i / 6 / columns + corners[i % 6]];
        memcpy(&positions[3 * i], (float[]){(float)point.x, (float)point.y, (float)point.z},
               sizeof(float[3]));
    }
    write_primitive(fixture, name, 4, attributes, positions, count, material);
}

void models_write_grid(const Fixture *fixture, const char *name, Grid grid, const char *material) {
    guint side = grid.cells + 1;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree LqVec3 *points = g_new0(LqVec3, (gsize)side * side);
    for (guint row = 0; row < side; row++)
        for (guint column = 0; column < side; column++) {
            double x = column + grid.jitter * g_rand_double_range(random, -1, 1);
            double y = row + grid.jitter * g_rand_double_range(random, -1, 1);
            points[row * side + column] =
                (LqVec3){2 * x / grid.cells - 1, 2 * y / grid.cells - 1, 0};
        }
    write_lattice(fixture, name, "'POSITION':0", points, grid.cells, grid.cells, material);
}

void models_write_sphere(const Fixture *fixture, const char *name, guint segments,
                         const char *material) {
    guint rings = segments / 2;
    g_autofree LqVec3 *points = g_new0(LqVec3, (gsize)(segments + 1) * (rings + 1));
    for (guint ring = 0; ring <= rings; ring++)
        for (guint i = 0; i <= segments; i++) {
            double around = 2 * G_PI * (i % segments) / segments, up = G_PI * ring / rings;
            points[ring * (segments + 1) + i] =
                (LqVec3){sin(up) * sin(around), -cos(up), sin(up) * cos(around)};
        }
    write_lattice(fixture, name, "'POSITION':0,'NORMAL':0", points, segments, rings, material);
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
    fixture_write_gltf(fixture, name, &data, sizeof data, g_strdup_printf(
        "'nodes':[{'name':'skin','mesh':0,'skin':0},{'name':'bottom'},{'name':'top'}],"
        "'skins':[{'joints':[1,2]}],'materials':[{%s}],'meshes':[{'primitives':[{'mode':5,"
        "'material':0,'attributes':{'POSITION':0,'WEIGHTS_0':2,'JOINTS_0':3},"
        "'targets':[{'POSITION':1}]}]}],'accessors':["
        ACCESSOR(5126, "VEC3", 0) "," ACCESSOR(5126, "VEC3", 48) ","
        ACCESSOR(5126, "VEC4", 96) "," ACCESSOR(5121, "VEC4", 160) "]", material));
    // clang-format on
}
