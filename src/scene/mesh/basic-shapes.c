/* The meshes of a World file's shapes. */
#include "builder/scene-builder.h"
#include "float-arrays.h"

/* Around a sphere or cylinder, whose outline is then within 0.13 % of the true radius. */
#define SEGMENTS 64

typedef struct {
    GArray *positions, *normals, *indices;
} ShapeBuilder;

static guint32 add_vertex(ShapeBuilder *builder, LqVec3 position, LqVec3 normal) {
    float floats[6];
    lq_floats_set(floats, 0, 3, position);
    lq_floats_set(floats, 1, 3, normal);
    g_array_append_vals(builder->positions, floats, 3);
    g_array_append_vals(builder->normals, floats + 3, 3);
    return builder->positions->len / 3 - 1;
}

static void add_triangle(ShapeBuilder *builder, guint32 a, guint32 b, guint32 c) {
    g_array_append_vals(builder->indices, ((guint32[]){a, b, c}), 3);
}

static void add_square(ShapeBuilder *builder, LqVec3 normal, double distance) {
    LqVec3 center = lq_vec3_scale(normal, distance);
    LqVec3 right = {normal.y / 2, normal.z / 2, normal.x / 2};
    LqVec3 up = lq_vec3_cross(normal, right);
    LqVec3 low = lq_vec3_sub(center, up), high = lq_vec3_add(center, up);
    guint32 first = add_vertex(builder, lq_vec3_sub(low, right), normal);
    add_vertex(builder, lq_vec3_add(low, right), normal);
    add_vertex(builder, lq_vec3_add(high, right), normal);
    add_vertex(builder, lq_vec3_sub(high, right), normal);
    add_triangle(builder, first, first + 1, first + 2);
    add_triangle(builder, first, first + 2, first + 3);
}

static void add_box(ShapeBuilder *builder) {
    static const LqVec3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                     {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    for (gsize i = 0; i < G_N_ELEMENTS(normals); i++)
        add_square(builder, normals[i], 0.5);
}

/* A point of a profile that is revolved about Y, with the normal there. */
typedef struct {
    double radius, y, normal_out, normal_y;
} ProfilePoint;

/* From the top down. */
static void add_lathe(ShapeBuilder *builder, const ProfilePoint *profile, guint count) {
    guint32 first = builder->positions->len / 3;
    for (const ProfilePoint *point = profile; point < profile + count; point++)
        for (guint i = 0; i < SEGMENTS; i++) {
            double x = sin(2 * G_PI * i / SEGMENTS), z = cos(2 * G_PI * i / SEGMENTS);
            add_vertex(builder, (LqVec3){x * point->radius, point->y, z * point->radius},
                       (LqVec3){x * point->normal_out, point->normal_y, z * point->normal_out});
        }
    for (guint row = 0; row + 1 < count; row++)
        for (guint i = 0; i < SEGMENTS; i++) {
            guint32 left = first + row * SEGMENTS + i, right = left - i + (i + 1) % SEGMENTS;
            if (profile[row].radius > 0)
                add_triangle(builder, left, left + SEGMENTS, right);
            if (profile[row + 1].radius > 0)
                add_triangle(builder, right, left + SEGMENTS, right + SEGMENTS);
        }
}

static void add_sphere(ShapeBuilder *builder) {
    enum { ROWS = SEGMENTS / 2 };
    ProfilePoint profile[ROWS + 1];
    for (guint row = 0; row <= ROWS; row++) {
        double out = row == ROWS ? 0 : sin(G_PI * row / ROWS), y = cos(G_PI * row / ROWS);
        profile[row] = (ProfilePoint){out / 2, y / 2, out, y};
    }
    add_lathe(builder, profile, ROWS + 1);
}

static void add_cylinder(ShapeBuilder *builder) {
    add_lathe(builder, (ProfilePoint[]){{0, 0.5, 0, 1}, {0.5, 0.5, 0, 1}}, 2);
    add_lathe(builder, (ProfilePoint[]){{0.5, 0.5, 1, 0}, {0.5, -0.5, 1, 0}}, 2);
    add_lathe(builder, (ProfilePoint[]){{0.5, -0.5, 0, -1}, {0, -0.5, 0, -1}}, 2);
}

static LqPrimitive *build(LqBasicShape shape) {
    /* The positions' terminator is the spare float that LqPrimitive promises. */
    ShapeBuilder builder = {g_array_new(TRUE, FALSE, sizeof(float)),
                            g_array_new(FALSE, FALSE, sizeof(float)),
                            g_array_new(FALSE, FALSE, sizeof(guint32))};
    if (shape == LQ_BASIC_SHAPE_BOX)
        add_box(&builder);
    else if (shape == LQ_BASIC_SHAPE_SPHERE)
        add_sphere(&builder);
    else if (shape == LQ_BASIC_SHAPE_CYLINDER)
        add_cylinder(&builder);
    else
        add_square(&builder, (LqVec3){0, 1, 0}, 0);
    LqPrimitive *primitive = g_new0(LqPrimitive, 1);
    primitive->id = lq_scene_data_make_id();
    primitive->topology = LQ_TOPOLOGY_TRIANGLES;
    primitive->vertex_count = builder.positions->len / 3;
    primitive->indices.count = builder.indices->len;
    primitive->positions = (float *)g_array_free(builder.positions, FALSE);
    primitive->normals = (float *)g_array_free(builder.normals, FALSE);
    primitive->indices.items = (guint32 *)g_array_free(builder.indices, FALSE);
    primitive->bounds = lq_floats_get_bounds(primitive->positions, primitive->vertex_count);
    return primitive;
}

LqPrimitive lq_basic_shape_get_primitive(LqBasicShape shape) {
    static LqPrimitive *built[LQ_BASIC_SHAPE_PLANE + 1];
    if (g_once_init_enter(&built[shape]))
        g_once_init_leave(&built[shape], build(shape));
    return *built[shape];
}
