/* Triangles in a tile's clip space, in binary64: their planes, and clipping. */
#pragma once

#include "blocks.h"

/* Pixels around the tile. A triangle within them needs no clipping, and its edge functions fit in
 * 32 bits. */
#define GUARD_BAND 4000
/* A quad, cut by five planes. */
#define MAX_POLYGON 9

typedef struct {
    double x, y, w, depth;
} ClipVertex;

typedef struct {
    ClipVertex corners[MAX_POLYGON];
    int count;
} Polygon;

/* a + b * x + c * y, over the tile's pixels. */
typedef struct {
    double a, b, c;
} ScreenPlane;

typedef struct {
    LqPlane rows[LQ_CLIP_ROWS];
} ClipMatrix;

LQ_INLINE LqPlane shift_row(LqPlane row, LqPlane w, double pixels) {
    return (LqPlane){{row.axis.x - w.axis.x * pixels, row.axis.y - w.axis.y * pixels,
                      row.axis.z - w.axis.z * pixels},
                     row.offset - w.offset * pixels};
}

/* With its origin at the tile's corner. */
LQ_INLINE ClipMatrix get_clip_matrix(const LqTile *tile, guint32 item) {
    const LqPlane *rows = tile->bins->items.items[item].clip;
    return (ClipMatrix){{shift_row(rows[LQ_CLIP_X], rows[LQ_CLIP_W], tile->left),
                         shift_row(rows[LQ_CLIP_Y], rows[LQ_CLIP_W], tile->top), rows[LQ_CLIP_W],
                         rows[LQ_CLIP_DEPTH]}};
}

/* For scalars and vectors alike, so that both round a shared vertex the same way. */
#define APPLY_ROW(row, px, py, pz)                                                                 \
    ((row).axis.x * (px) + (row).axis.y * (py) + (row).axis.z * (pz) + (row).offset)

LQ_INLINE ClipVertex transform_vertex(const ClipMatrix *matrix, const float *positions,
                                      gsize vertex) {
    double x = positions[3 * vertex], y = positions[3 * vertex + 1], z = positions[3 * vertex + 2];
    const LqPlane *rows = matrix->rows;
    return (ClipVertex){APPLY_ROW(rows[LQ_CLIP_X], x, y, z), APPLY_ROW(rows[LQ_CLIP_Y], x, y, z),
                        APPLY_ROW(rows[LQ_CLIP_W], x, y, z),
                        APPLY_ROW(rows[LQ_CLIP_DEPTH], x, y, z)};
}

LQ_INLINE ClipVertex move_by_pixels(ClipVertex vertex, double x, double y) {
    return (ClipVertex){vertex.x + x * vertex.w, vertex.y + y * vertex.w, vertex.w, vertex.depth};
}

/* A line is a quad one pixel wide, and a point a square. Attributes do not change across either,
 * so the first three corners stand for those of lq_surface_point_make. */
static Polygon widen(const ClipVertex ends[2], gboolean is_point) {
    ClipVertex a = ends[0], b = ends[1];
    if (is_point)
        return (Polygon){{move_by_pixels(a, -0.5, -0.5), move_by_pixels(a, 0.5, -0.5),
                          move_by_pixels(a, 0.5, 0.5), move_by_pixels(a, -0.5, 0.5)},
                         4};
    double x = a.y * b.w - b.y * a.w, y = b.x * a.w - a.x * b.w;
    double scale = 0.5 / fmax(sqrt(x * x + y * y), G_MINDOUBLE);
    x *= scale;
    y *= scale;
    return (Polygon){{move_by_pixels(a, -x, -y), move_by_pixels(b, -x, -y), move_by_pixels(b, x, y),
                      move_by_pixels(a, x, y)},
                     4};
}

LQ_INLINE void transform_element(const ClipMatrix *matrix, const LqRayItem *ray_item,
                                 const LqClusterElement *element, Polygon *polygon) {
    LqTopology topology = ray_item->item->primitive->topology;
    for (int i = 0; i < 3; i++)
        polygon->corners[i] = transform_vertex(matrix, ray_item->positions, element->corners[i]);
    polygon->count = 3;
    if (topology != LQ_TOPOLOGY_TRIANGLES)
        *polygon = widen(polygon->corners, topology == LQ_TOPOLOGY_POINTS);
}

/* ---- Planes, from the unclipped triangle (Olano and Greer, 1997) ---- */

typedef struct {
    ScreenPlane weights[3]; /* each corner's barycentric, over W */
    gboolean is_clockwise;  /* in the image */
} TrianglePlanes;

LQ_INLINE ScreenPlane cross_corners(ClipVertex p, ClipVertex q) {
    return (ScreenPlane){p.x * q.y - p.y * q.x, p.y * q.w - p.w * q.y, p.w * q.x - p.x * q.w};
}

LQ_INLINE TrianglePlanes find_planes(const ClipVertex v[3]) {
    ScreenPlane edges[] = {cross_corners(v[1], v[2]), cross_corners(v[2], v[0]),
                           cross_corners(v[0], v[1])};
    double determinant = edges[0].a * v[0].w + edges[0].b * v[0].x + edges[0].c * v[0].y;
    /* Rounding its vertices can give a triangle with no area a sample. */
    if (fabs(determinant) < 1e-200)
        return (TrianglePlanes){{{1 / v[0].w}}};
    TrianglePlanes planes = {.is_clockwise = determinant > 0};
    double scale = 1 / determinant;
    LQ_UNROLL
    for (int i = 0; i < 3; i++)
        planes.weights[i] =
            (ScreenPlane){edges[i].a * scale, edges[i].b * scale, edges[i].c * scale};
    return planes;
}

LQ_INLINE float get_nearness(const LqBins *bins, double depth) {
    return (float)(bins->is_parallel ? -depth : 1 / depth);
}

/* Triangles in one plane of the World round to the same floats, and so tie exactly. */
LQ_INLINE LqNearness find_nearness(const LqBins *bins, const ClipVertex v[3],
                                   const TrianglePlanes *planes) {
    ScreenPlane sum = {0};
    LQ_UNROLL
    for (int i = 0; i < 3; i++) {
        double factor = bins->is_parallel ? -v[i].depth : 1;
        ScreenPlane weight = planes->weights[i];
        sum = (ScreenPlane){sum.a + weight.a * factor, sum.b + weight.b * factor,
                            sum.c + weight.c * factor};
    }
    double nearest = MIN(v[0].depth, v[1].depth), farthest = MAX(v[0].depth, v[1].depth);
    nearest = MIN(nearest, v[2].depth);
    farthest = MAX(farthest, v[2].depth);
    return (LqNearness){
        {(float)sum.a, (float)sum.b, (float)sum.c},
        get_nearness(bins, farthest * (1 + LQ_ROUNDING)),
        get_nearness(bins, MAX(nearest, bins->camera.view.lens.near) * (1 - LQ_ROUNDING))};
}

/* ---- Clipping ---- */

LQ_INLINE double measure_inside(ClipVertex plane, double offset, ClipVertex v) {
    return plane.x * v.x + plane.y * v.y + plane.w * v.w + plane.depth * v.depth + offset;
}

/* Always from the inner end, so that both triangles of an edge cut it at the same point. */
LQ_INLINE ClipVertex cut_edge(ClipVertex in, ClipVertex out, double inside, double outside) {
    double t = inside / (inside - outside);
    return (ClipVertex){in.x + (out.x - in.x) * t, in.y + (out.y - in.y) * t,
                        in.w + (out.w - in.w) * t, in.depth + (out.depth - in.depth) * t};
}

static void clip_by_plane(Polygon *polygon, ClipVertex plane, double offset) {
    double distances[MAX_POLYGON];
    gboolean is_inside = TRUE;
    for (int i = 0; i < polygon->count; i++) {
        distances[i] = measure_inside(plane, offset, polygon->corners[i]);
        is_inside = is_inside && distances[i] >= 0;
    }
    if (is_inside)
        return;
    Polygon whole = *polygon;
    polygon->count = 0;
    for (int i = 0; i < whole.count; i++) {
        int next = i + 1 < whole.count ? i + 1 : 0;
        ClipVertex p = whole.corners[i], q = whole.corners[next];
        double at_p = distances[i], at_q = distances[next];
        if (at_p >= 0 && polygon->count < MAX_POLYGON)
            polygon->corners[polygon->count++] = p;
        if ((at_p >= 0) != (at_q >= 0) && polygon->count < MAX_POLYGON)
            polygon->corners[polygon->count++] =
                at_p >= 0 ? cut_edge(p, q, at_p, at_q) : cut_edge(q, p, at_q, at_p);
    }
}

/* To the near plane and the guard band. The far plane is left to the depth test. */
static void clip_polygon(Polygon *polygon, double near) {
    clip_by_plane(polygon, (ClipVertex){.depth = 1}, -near);
    for (int side = -1; side <= 1; side += 2) {
        clip_by_plane(polygon, (ClipVertex){.x = side, .w = GUARD_BAND}, 0);
        clip_by_plane(polygon, (ClipVertex){.y = side, .w = GUARD_BAND}, 0);
    }
}

/* To the nearest subpixel. */
LQ_INLINE LqFloats snap(LqFloats coordinate, LqFloats inverse_w) {
    const float limit = (GUARD_BAND + 1) * SUBPIXELS;
    return lq_floats_floor(
        lq_floats_clamp(coordinate * inverse_w * SUBPIXELS + 0.5F, -limit, limit));
}

LQ_INLINE LqSubpixel snap_vertex(ClipVertex vertex) {
    LqInts both = lq_floats_to_ints(
        snap((LqFloats){(float)vertex.x, (float)vertex.y}, LQ_FLOATS(1 / (float)vertex.w)));
    return (LqSubpixel){both[0], both[1]};
}
