/* A room is inside out too, but it faces open space. An outline faces, almost everywhere, a surface
 * just in front of it. That surface casts the shadow that the outline would, so taking the
 * outline's away lets no light in. */
#include "outlines.h"

#include "mesh/float-arrays.h"

/* The brightest base colour of a lit outline. */
#define DARK 0.1
/* How far in front the surface may be, as a share of the least side of the outline's box. */
#define REACH 0.1
#define PROBES 64
#define LEAST_HITS 56

/* A primitive of triangles, in the model's rest pose. */
typedef struct {
    LqPrimitive *primitive;
    const LqMaterial *material;
    LqMat4 matrix;
    LqBox bounds; /* in the model */
    gboolean is_first_use, is_candidate;
} Surface;

/* A line segment that starts on a candidate and runs along its normal. */
typedef struct {
    LqVec3 start, end;
} Probe;

typedef struct {
    LqVec3 corner, first_edge, second_edge;
    LqVec3 normal; /* twice as long as its area */
} Triangle;

static Triangle get_triangle(const LqPrimitive *primitive, gsize first_index) {
    const guint32 *corners = primitive->indices.items + first_index;
    LqVec3 corner = lq_floats_get(primitive->positions, corners[0], 3);
    LqVec3 first = lq_vec3_sub(lq_floats_get(primitive->positions, corners[1], 3), corner);
    LqVec3 second = lq_vec3_sub(lq_floats_get(primitive->positions, corners[2], 3), corner);
    return (Triangle){corner, first, second, lq_vec3_cross(first, second)};
}

static gboolean looks_like_ink(const LqMaterial *material) {
    LqVec3 color = material->factors.base_color;
    return !material->double_sided && material->textures[LQ_TEXTURE_BASE_COLOR].image == LQ_NONE &&
           (material->unlit || fmax(color.x, fmax(color.y, color.z)) <= DARK);
}

/* Its signed volume is negative. */
static gboolean is_inside_out(const LqPrimitive *primitive) {
    LqVec3 center = lq_box_get_center(primitive->bounds);
    double volume = 0;
    for (gsize i = 0; i < primitive->indices.count; i += 3) {
        Triangle triangle = get_triangle(primitive, i);
        volume += lq_vec3_dot(lq_vec3_sub(triangle.corner, center), triangle.normal);
    }
    return volume < 0;
}

static void add_surfaces(GArray *surfaces, const LqSceneData *model, const LqMesh *mesh,
                         const LqMat4 *matrix, gboolean is_first_use) {
    LQ_EACH (primitive, mesh->primitives) {
        Surface surface = {(LqPrimitive *)primitive,
                           &g_array_index(model->materials, LqMaterial, primitive->material),
                           *matrix, lq_box_transform(primitive->bounds, matrix), is_first_use};
        if (primitive->topology == LQ_TOPOLOGY_TRIANGLES)
            g_array_append_val(surfaces, surface);
    }
}

static GArray *list_surfaces(const LqSceneData *model) {
    GArray *surfaces = g_array_new(FALSE, FALSE, sizeof(Surface));
    g_autofree LqMat4 *matrices =
        lq_nodes_make_rest_matrices((const LqNode *)(void *)model->nodes->data, model->nodes->len);
    g_autofree gboolean *is_used = g_new0(gboolean, model->meshes->len);
    LQ_EACH_IN_ARRAY (const LqDrawable, drawable, model->drawables) {
        LqMat4 matrix = drawable->skin == LQ_NONE ? matrices[drawable->node] : LQ_MAT4_IDENTITY;
        if (drawable->instances.count > 0)
            matrix = lq_mat4_multiply(&matrix, drawable->instances.items);
        add_surfaces(surfaces, model, &g_array_index(model->meshes, LqMesh, drawable->mesh),
                     &matrix, !is_used[drawable->mesh]);
        is_used[drawable->mesh] = TRUE;
    }
    return surfaces;
}

static Probe transform_probe(Probe probe, const LqMat4 *matrix) {
    return (Probe){lq_mat4_transform_point(matrix, probe.start),
                   lq_mat4_transform_point(matrix, probe.end)};
}

/* Each stands for an equal share of the area. It starts off the triangle's centre and medians,
 * where a symmetrical mesh inside would have an edge. */
static void spread_probes(const Surface *hull, Probe probes[PROBES]) {
    const LqPrimitive *primitive = hull->primitive;
    LqVec3 size = lq_vec3_sub(primitive->bounds.max, primitive->bounds.min);
    double reach = REACH * fmin(size.x, fmin(size.y, size.z)), total = 0, passed = 0;
    for (gsize i = 0; i < primitive->indices.count; i += 3)
        total += lq_vec3_length(get_triangle(primitive, i).normal);
    for (gsize i = 0, count = 0; i < primitive->indices.count; i += 3) {
        Triangle triangle = get_triangle(primitive, i);
        LqVec3 start =
            lq_vec3_add(triangle.corner, lq_vec3_add(lq_vec3_scale(triangle.first_edge, 0.29),
                                                     lq_vec3_scale(triangle.second_edge, 0.37)));
        LqVec3 end = lq_vec3_add(start, lq_vec3_scale(lq_vec3_normalize(triangle.normal), reach));
        passed += lq_vec3_length(triangle.normal);
        while (count < PROBES && ((double)count + 0.5) / PROBES * total <= passed)
            probes[count++] = transform_probe((Probe){start, end}, &hull->matrix);
    }
}

/* Möller and Trumbore's test, of the front alone. */
static gboolean crosses_front(const Probe *probe, const Triangle *triangle) {
    LqVec3 step = lq_vec3_sub(probe->end, probe->start);
    LqVec3 offset = lq_vec3_sub(probe->start, triangle->corner);
    double whole = -lq_vec3_dot(step, triangle->normal);
    double height = lq_vec3_dot(offset, triangle->normal);
    if (!(0 <= height && height < whole))
        return FALSE;
    LqVec3 across = lq_vec3_cross(offset, step);
    double u = lq_vec3_dot(triangle->second_edge, across);
    double v = -lq_vec3_dot(triangle->first_edge, across);
    return u >= 0 && v >= 0 && u + v <= whole;
}

static gboolean touches_box(Probe probe, LqBox box) {
    LqBox own = lq_box_include((LqBox){probe.start, probe.start}, probe.end);
    return own.min.x <= box.max.x && own.min.y <= box.max.y && own.min.z <= box.max.z &&
           own.max.x >= box.min.x && own.max.y >= box.min.y && own.max.z >= box.min.z;
}

/* Sets the flag of each probe that hits the surface. */
static void find_hits(const Surface *surface, const Probe probes[PROBES], gboolean hits[PROBES]) {
    LqMat4 inverse;
    if (!lq_mat4_invert(&surface->matrix, &inverse))
        return;
    Probe local[PROBES];
    guint numbers[PROBES], count = 0;
    for (guint i = 0; i < PROBES; i++)
        if (!hits[i] && touches_box(probes[i], surface->bounds)) {
            local[count] = transform_probe(probes[i], &inverse);
            numbers[count++] = i;
        }
    for (gsize index = 0; count > 0 && index < surface->primitive->indices.count; index += 3) {
        Triangle triangle = get_triangle(surface->primitive, index);
        for (guint i = count; i-- > 0;)
            if (crosses_front(&local[i], &triangle)) {
                hits[numbers[i]] = TRUE;
                local[i] = local[--count];
                numbers[i] = numbers[count];
            }
    }
}

static gboolean wraps_solid_surfaces(const Surface *hull, const GArray *surfaces) {
    Probe probes[PROBES] = {0};
    gboolean hits[PROBES] = {0};
    spread_probes(hull, probes);
    Probe diagonal = {hull->bounds.min, hull->bounds.max};
    LQ_EACH_IN_ARRAY (const Surface, other, surfaces)
        if (!other->is_candidate && other->material->alpha_mode != LQ_ALPHA_BLEND &&
            other->material->transmission <= 0 && touches_box(diagonal, other->bounds))
            find_hits(other, probes, hits);
    guint count = 0;
    for (guint i = 0; i < PROBES; i++)
        count += hits[i] != FALSE;
    return count >= LEAST_HITS;
}

void lq_outlines_mark(LqSceneData *model) {
    g_autoptr(GArray) surfaces = list_surfaces(model);
    g_autoptr(GHashTable) candidates = g_hash_table_new(NULL, NULL);
    LQ_EACH_IN_ARRAY (Surface, surface, surfaces) {
        if (surface->is_first_use && looks_like_ink(surface->material) &&
            is_inside_out(surface->primitive))
            g_hash_table_add(candidates, surface->primitive);
        surface->is_candidate = g_hash_table_contains(candidates, surface->primitive);
    }
    LQ_EACH_IN_ARRAY (const Surface, surface, surfaces)
        if (surface->is_first_use && surface->is_candidate)
            surface->primitive->is_outline = wraps_solid_surfaces(surface, surfaces);
}
