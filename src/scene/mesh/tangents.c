/* Tangents as MikkTSpace defines them: each triangle's direction of growing u, projected to the
 * plane of each corner's normal, weighted by the corner's angle, and summed over the corners that
 * agree in position, normal, coordinates and handedness. */
#include "float-arrays.h"
#include "primitive-builder.h"

#include <meshoptimizer.h>

typedef struct {
    const float *positions, *normals, *uvs;
    const LqTexture *normal_map;
    guint32 *welded;  /* for each vertex, a number that its equals share */
    LqVec3 *sums;     /* for each such number, the right-handed sum and then the mirrored one */
    guint8 *mirrored; /* for each triangle; UNDECIDED where its coordinates span no area */
} TangentSolver;

#define UNDECIDED 2

static LqVec3 project_to_plane(LqVec3 direction, LqVec3 normal) {
    return lq_vec3_normalize(
        lq_vec3_sub(direction, lq_vec3_scale(normal, lq_vec3_dot(direction, normal))));
}

/* With v turned to point up the image, as a normal map's green does. */
static LqVec3 get_uv(const TangentSolver *solver, gsize vertex) {
    const float(*rows)[3] = solver->normal_map->transform;
    double u = solver->uvs[vertex * 2], v = solver->uvs[vertex * 2 + 1];
    return (LqVec3){rows[0][0] * u + rows[0][1] * v, -(rows[1][0] * u + rows[1][1] * v), 0};
}

static guint8 add_triangle(const TangentSolver *solver, const guint32 corners[3]) {
    LqVec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = lq_floats_get(solver->positions, corners[i], 3);
    LqVec3 uv_1 = lq_vec3_sub(get_uv(solver, corners[1]), get_uv(solver, corners[0]));
    LqVec3 uv_2 = lq_vec3_sub(get_uv(solver, corners[2]), get_uv(solver, corners[0]));
    double area = uv_1.x * uv_2.y - uv_1.y * uv_2.x;
    if (area == 0)
        return UNDECIDED;
    LqVec3 along_u = lq_vec3_sub(lq_vec3_scale(lq_vec3_sub(points[1], points[0]), uv_2.y),
                                 lq_vec3_scale(lq_vec3_sub(points[2], points[0]), uv_1.y));
    guint8 mirrored = area < 0;
    for (int i = 0; i < 3; i++) {
        LqVec3 normal = lq_floats_get(solver->normals, corners[i], 3);
        double cosine =
            lq_vec3_dot(project_to_plane(lq_vec3_sub(points[(i + 1) % 3], points[i]), normal),
                        project_to_plane(lq_vec3_sub(points[(i + 2) % 3], points[i]), normal));
        double weight = copysign(acos(CLAMP(cosine, -1, 1)), area);
        LqVec3 *sum = &solver->sums[(gsize)solver->welded[corners[i]] * 2 + mirrored];
        *sum = lq_vec3_add(*sum, lq_vec3_scale(project_to_plane(along_u, normal), weight));
    }
    return mirrored;
}

/* A vertex on the seam of a mirrored texture needs a tangent for each side, so it becomes two.
 * Appends what each new vertex was to `sources`, and its side to `sides`. */
static void split_seams(LqPrimitiveBuilder *builder, const TangentSolver *solver, GArray *sources,
                        GByteArray *sides) {
    g_autofree guint32 *made = g_new0(guint32, (gsize)builder->vertex_count * 2);
    for (guint i = 0; i < builder->index_count; i++) {
        guint32 vertex = builder->indices[i];
        guint8 side = solver->mirrored[i / 3];
        if (side == UNDECIDED)
            side = lq_vec3_length(solver->sums[(gsize)solver->welded[vertex] * 2 + 1]) > 0;
        guint32 *after = &made[(gsize)vertex * 2 + side];
        if (*after == 0) {
            *after = g_array_append_val(sources, vertex)->len;
            g_byte_array_append(sides, &side, 1);
        }
        builder->indices[i] = *after - 1;
    }
}

static void generate(LqPrimitiveBuilder *builder, const float *uvs, const LqTexture *normal_map) {
    guint count = builder->vertex_count;
    g_autofree guint32 *welded = g_new(guint32, count);
    g_autofree LqVec3 *sums = g_new0(LqVec3, (gsize)count * 2);
    g_autofree guint8 *mirrored = g_malloc0(builder->index_count / 3);
    TangentSolver solver = {builder->streams[LQ_STREAM_POSITIONS].values,
                            builder->streams[LQ_STREAM_NORMALS].values,
                            uvs,
                            normal_map,
                            welded,
                            sums,
                            mirrored};
    const struct meshopt_Stream keys[] = {
        {solver.positions, 12, 12}, {solver.normals, 12, 12}, {uvs, 8, 8}};
    meshopt_generateVertexRemapMulti(welded, builder->indices, builder->index_count, count, keys,
                                     G_N_ELEMENTS(keys));
    for (guint i = 0; i < builder->index_count; i += 3)
        mirrored[i / 3] = add_triangle(&solver, &builder->indices[i]);

    g_autoptr(GArray) sources = g_array_sized_new(FALSE, FALSE, sizeof(guint32), count);
    g_autoptr(GByteArray) sides = g_byte_array_sized_new(count);
    split_seams(builder, &solver, sources, sides);
    lq_primitive_builder_gather(builder, (const guint32 *)sources->data, sources->len);
    float *tangents = g_new(float, (gsize)sources->len * 4);
    for (gsize i = 0; i < sources->len; i++) {
        gsize group = welded[g_array_index(sources, guint32, i)];
        lq_floats_set(tangents, i, 4, sums[group * 2 + sides->data[i]]);
        tangents[i * 4 + 3] = sides->data[i] ? -1 : 1;
    }
    builder->streams[LQ_STREAM_TANGENTS] = (LqStream){tangents, 4, TRUE};
}

static LqVec3 find_perpendicular(LqVec3 normal) {
    return project_to_plane(fabs(normal.x) < 0.9 ? (LqVec3){1, 0, 0} : (LqVec3){0, 1, 0}, normal);
}

void lq_primitive_builder_complete_tangents(LqPrimitiveBuilder *builder,
                                            const LqTexture *normal_map) {
    LqStream *stream = &builder->streams[LQ_STREAM_TANGENTS];
    const float *uvs = builder->streams[LQ_STREAM_UV_0 + normal_map->uv_set].values;
    if (!stream->values && uvs)
        generate(builder, uvs, normal_map);
    if (!stream->values)
        *stream = (LqStream){g_new0(float, (gsize)builder->vertex_count * 4), 4, TRUE};
    for (gsize i = 0; i < builder->vertex_count; i++) {
        LqVec3 normal = lq_floats_get(builder->streams[LQ_STREAM_NORMALS].values, i, 3);
        LqVec3 tangent = lq_vec3_normalize(lq_floats_get(stream->values, i, 4));
        if (lq_vec3_length(lq_vec3_cross(normal, tangent)) < 1e-4)
            tangent = find_perpendicular(normal);
        lq_floats_set(stream->values, i, 4, tangent);
        stream->values[i * 4 + 3] = stream->values[i * 4 + 3] < 0 ? -1 : 1;
    }
}
