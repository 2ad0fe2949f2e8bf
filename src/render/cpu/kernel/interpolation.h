/* From a triangle's number and a point of the tile to its attributes there. */
#pragma once

#include "clip-space.h"

/* In barycentrics: how far a triangle stands for its neighbours in the same pixel. */
#define MAX_EXTRAPOLATION 2.0F

LQ_INLINE void store_attribute(LqF4 attribute[3], LqF4 first, LqF4 second, LqF4 third) {
    attribute[0] = first;
    attribute[1] = second - first;
    attribute[2] = third - first;
}

G_STATIC_ASSERT(LQ_UV_SETS == 4);

/* Of two sets. */
LQ_INLINE LqF4 load_uvs(const float *const *sets, gsize vertex) {
    LqF4 first = sets[0] ? lq_f4_load(sets[0], vertex, 2) : (LqF4){0};
    LqF4 second = sets[1] ? lq_f4_load(sets[1], vertex, 2) : (LqF4){0};
    return __builtin_shufflevector(first, second, 0, 1, 4, 5);
}

LQ_INLINE void store_uvs(LqF4 attribute[3], const float *const *sets, const guint32 *corners) {
    store_attribute(attribute, load_uvs(sets, corners[0]), load_uvs(sets, corners[1]),
                    load_uvs(sets, corners[2]));
}

LQ_INLINE gboolean has_later_uvs(const LqPrimitive *primitive) {
    return primitive->uvs[2] || primitive->uvs[3];
}

/* Between two corners whose normals spread, the smooth surface that they describe rises over the
 * flat triangle (Hanika, 2021). */
LQ_INLINE LqF4 measure_bulge(const LqSurfacePoint *element, const LqF4 normals[3]) {
    const LqRayItem *ray_item = element->ray_item;
    LqF4 bulge = {0};
    LQ_UNROLL
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        LqF4 edge = lq_f4_load(ray_item->positions, element->corners[j], 3) -
                    lq_f4_load(ray_item->positions, element->corners[i], 3);
        bulge[i] = lq_f4_dot(lq_f4_combine(ray_item->axes, edge), normals[j] - normals[i]);
    }
    return lq_f4_max(bulge, (LqF4){0});
}

LQ_INLINE void store_smooth_normals(LqInterpolants *out, const LqSurfacePoint *element,
                                    float side) {
    const LqRayItem *ray_item = element->ray_item;
    LqF4 normals[3];
    LQ_UNROLL
    for (int i = 0; i < 3; i++) {
        LqF4 local = lq_f4_load(ray_item->normals, element->corners[i], 3);
        normals[i] = lq_f4_normalize(lq_f4_combine(ray_item->normal_axes, local)) * side;
    }
    store_attribute(out->normals, normals[0], normals[1], normals[2]);
    out->bulge = measure_bulge(element, normals);
}

/* `side` is -1 where the camera sees the back. */
LQ_INLINE void store_directions(LqInterpolants *out, const LqSurfacePoint *element, float side) {
    const LqRayItem *ray_item = element->ray_item;
    LqF4 tangents[3];
    LqFace face = lq_surface_point_get_face(element);
    LqF4 flat = out->face = face.normal * side;
    out->face[3] = face.epsilon;
    if (ray_item->normals) {
        store_smooth_normals(out, element, side);
    } else {
        store_attribute(out->normals, flat, flat, flat);
        out->bulge = (LqF4){0};
    }
    if (!ray_item->tangents)
        return;
    LQ_UNROLL
    for (int i = 0; i < 3; i++) {
        LqF4 local = lq_f4_load(ray_item->tangents, element->corners[i], 4);
        tangents[i] = lq_f4_normalize(lq_f4_combine(ray_item->axes, local)) * side;
        tangents[i][3] = local[3] * (ray_item->item->mirrored ? -side : side);
    }
    store_attribute(out->tangents, tangents[0], tangents[1], tangents[2]);
}

LQ_INLINE LqF4 round_plane(ScreenPlane plane, float extra) {
    return (LqF4){(float)plane.a, (float)plane.b, (float)plane.c, extra};
}

static void set_up_interpolants(LqTile *tile, LqTileTriangle *triangle) {
    triangle->interpolants = (guint32)tile->interpolants.count;
    LqInterpolants *out = LQ_VECTOR_ADD(tile->interpolants, 1);
    const guint32 *corners = triangle->element->corners;
    LqSurfacePoint element = {get_ray_item(tile, triangle->item),
                              triangle->element->number,
                              {corners[0], corners[1], corners[2]},
                              {1}};
    const LqSceneItem *item = element.ray_item->item;
    const LqPrimitive *primitive = item->primitive;
    ClipMatrix matrix = get_clip_matrix(tile, triangle->item);
    Polygon polygon;
    transform_element(&matrix, element.ray_item, triangle->element, &polygon);
    TrianglePlanes planes = find_planes(polygon.corners);
    LqNearness nearness = find_nearness(tile->bins, polygon.corners, &planes);
    out->nearness = nearness.plane;
    out->nearness[3] = nearness.least;
    out->weights[0] = round_plane(planes.weights[1], nearness.greatest);
    out->weights[1] = round_plane(planes.weights[2], 0);
    store_uvs(out->uvs, primitive->uvs, corners);
    if (has_later_uvs(primitive))
        store_uvs(out->later_uvs, primitive->uvs + 2, corners);
    if (primitive->colors)
        store_attribute(out->colors, lq_f4_load(primitive->colors, corners[0], 4),
                        lq_f4_load(primitive->colors, corners[1], 4),
                        lq_f4_load(primitive->colors, corners[2], 4));
    gboolean is_back = polygon.count == 3 && planes.is_clockwise != item->mirrored;
    if (lq_scene_item_is_lit(item))
        store_directions(out, &element, is_back ? -1 : 1);
}

/* An index of the tile's `interpolants`. */
LQ_INLINE guint32 get_interpolants(LqTile *tile, guint32 number) {
    LqTileTriangle *triangle = &tile->triangles.items[number];
    if (triangle->interpolants == LQ_NONE)
        set_up_interpolants(tile, triangle);
    return triangle->interpolants;
}

/* Texture coordinates, and their change for each pixel to the right and down. */
typedef struct {
    LqFloats u, v, du_dx, dv_dx, du_dy, dv_dy;
} Uv;

/* A point of one item in each lane. The caller sets the members up to `inner_y`. */
typedef struct {
    const LqRayItem *ray_item;
    const LqInterpolants *interpolants;
    guint32 offsets[LQ_LANES]; /* from those, unless it is one triangle */
    gboolean is_one_triangle;
    LqFloats x, y;             /* in the tile */
    LqFloats inner_x, inner_y; /* as in LqShadingQueue */

    LqFloats depth;      /* of the inner point */
    LqFloats weights[2]; /* of the second and third corners */
    Uv uvs[LQ_UV_SETS];
    LqFloats4 texels[LQ_TEXTURE_COUNT]; /* of the roles that read_textures has read */
} Points;

LQ_INLINE LqFloats4 gather(const Points *points, gsize offset) {
    if (!points->is_one_triangle)
        return lq_floats4_gather((const char *)points->interpolants + offset, points->offsets);
    const float *values = (const float *)points->interpolants + offset / sizeof(float);
    return (LqFloats4){LQ_FLOATS(values[0]), LQ_FLOATS(values[1]), LQ_FLOATS(values[2]),
                       LQ_FLOATS(values[3])};
}

#define GATHER(points, member) gather(points, offsetof(LqInterpolants, member))

LQ_INLINE LqFloats evaluate_plane(LqFloats4 plane, LqFloats x, LqFloats y) {
    return plane.x + plane.z * y + plane.y * x;
}

/* `steps` are an attribute's two, and `by` what each is multiplied by. */
LQ_INLINE LqFloats combine(LqFloats first_step, LqFloats second_step, const LqFloats by[2]) {
    return first_step * by[0] + second_step * by[1];
}

LQ_INLINE LqFloats4 interpolate(const Points *points, gsize offset) {
    LqFloats4 start = gather(points, offset);
    LqFloats4 a = gather(points, offset + sizeof(LqF4));
    LqFloats4 b = gather(points, offset + 2 * sizeof(LqF4));
    const LqFloats *by = points->weights;
    return (LqFloats4){start.x + combine(a.x, b.x, by), start.y + combine(a.y, b.y, by),
                       start.z + combine(a.z, b.z, by), start.w + combine(a.w, b.w, by)};
}

#define INTERPOLATE(points, member) interpolate(points, offsetof(LqInterpolants, member))

/* Of the sets `first` and the next, which are at that offset of LqInterpolants. */
LQ_INLINE void interpolate_uvs(Points *points, guint first, gsize offset, const LqFloats along_x[2],
                               const LqFloats along_y[2]) {
    LqFloats4 start = gather(points, offset), a = gather(points, offset + sizeof(LqF4));
    LqFloats4 b = gather(points, offset + 2 * sizeof(LqF4));
    const LqFloats *by = points->weights;
    points->uvs[first] = (Uv){start.x + combine(a.x, b.x, by), start.y + combine(a.y, b.y, by),
                              combine(a.x, b.x, along_x),      combine(a.y, b.y, along_x),
                              combine(a.x, b.x, along_y),      combine(a.y, b.y, along_y)};
    if (points->ray_item->item->primitive->uvs[first + 1])
        points->uvs[first + 1] =
            (Uv){start.z + combine(a.z, b.z, by), start.w + combine(a.w, b.w, by),
                 combine(a.z, b.z, along_x),      combine(a.w, b.w, along_x),
                 combine(a.z, b.z, along_y),      combine(a.w, b.w, along_y)};
}

/* Fills in the rest of `points`, with exact derivatives in place of a GPU's differences. */
LQ_INLINE void locate_points(Points *points, gboolean is_parallel) {
    LqFloats4 plane = GATHER(points, nearness);
    const LqFloats4 weights[] = {GATHER(points, weights[0]), GATHER(points, weights[1])};
    LqFloats nearness = lq_floats_min(
        lq_floats_max(evaluate_plane(plane, points->inner_x, points->inner_y), plane.w),
        weights[0].w);
    LqFloats w = is_parallel ? LQ_FLOATS(1.0F) : 1 / nearness, along_x[2], along_y[2];
    points->depth = is_parallel ? -nearness : w;
    LqMask is_merged = (points->x != points->inner_x) | (points->y != points->inner_y);
    LqFloats reach = lq_floats_keep(is_merged, LQ_FLOATS(MAX_EXTRAPOLATION));
    if (!is_parallel && lq_mask_any(is_merged))
        w = lq_floats_select(
            is_merged, 1 / lq_floats_max(evaluate_plane(plane, points->x, points->y), nearness / 2),
            w);
    LQ_UNROLL
    for (int i = 0; i < 2; i++) {
        LqFloats weight = evaluate_plane(weights[i], points->x, points->y) * w;
        weight = lq_floats_min(lq_floats_max(weight, 0 - reach), 1 + reach);
        points->weights[i] = weight;
        along_x[i] = is_parallel ? weights[i].y : (weights[i].y - weight * plane.y) * w;
        along_y[i] = is_parallel ? weights[i].z : (weights[i].z - weight * plane.z) * w;
    }
    interpolate_uvs(points, 0, offsetof(LqInterpolants, uvs), along_x, along_y);
    if (has_later_uvs(points->ray_item->item->primitive))
        interpolate_uvs(points, 2, offsetof(LqInterpolants, later_uvs), along_x, along_y);
}
