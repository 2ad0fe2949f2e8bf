/* Triangulates polygons by ear clipping, in the plane that fits them best. */
#include "model.h"

typedef struct {
    double x, y;
    guint32 vertex;
} Corner;

/* Positive where a, b and c run anticlockwise. */
static double orient(const Corner *a, const Corner *b, const Corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static gboolean coincide(const Corner *a, const Corner *b) {
    return a->x == b->x && a->y == b->y;
}

static LqVec3 get_position(const LqModelSurface *surface, guint32 vertex) {
    return g_array_index(surface->vertices, LqModelVertex, vertex).position;
}

static LqVec3 find_normal(const LqModelSurface *surface, const guint32 *ring, guint size) {
    LqVec3 sum = {0}, first = get_position(surface, ring[0]);
    for (guint i = 2; i < size; i++)
        sum = lq_vec3_add(sum, lq_vec3_cross(lq_vec3_sub(get_position(surface, ring[i - 1]), first),
                                             lq_vec3_sub(get_position(surface, ring[i]), first)));
    return sum;
}

/* As seen from where `normal` points, along the axis nearest to it. */
static Corner project(const LqModelSurface *surface, guint32 vertex, LqVec3 normal) {
    LqVec3 p = get_position(surface, vertex);
    if (fabs(normal.z) >= fmax(fabs(normal.x), fabs(normal.y)))
        return (Corner){p.x, copysign(1, normal.z) * p.y, vertex};
    return fabs(normal.x) >= fabs(normal.y) ? (Corner){p.y, copysign(1, normal.x) * p.z, vertex}
                                            : (Corner){p.z, copysign(1, normal.y) * p.x, vertex};
}

/* Whether `to` lies in the direction of the polygon's inside, seen from its corner `at`. */
static gboolean opens_towards(const Corner *ring, guint size, guint at, const Corner *to) {
    const Corner *before = &ring[(at + size - 1) % size], *after = &ring[(at + 1) % size];
    gboolean first = orient(before, &ring[at], to) > 0, second = orient(&ring[at], after, to) > 0;
    return orient(before, &ring[at], after) > 0 ? first && second : first || second;
}

static gboolean crosses_ring(const Corner *ring, guint size, const Corner *a, const Corner *b) {
    for (guint i = 0; i < size; i++) {
        const Corner *c = &ring[i], *d = &ring[(i + 1) % size];
        if (orient(a, b, c) * orient(a, b, d) < 0 && orient(c, d, a) * orient(c, d, b) < 0)
            return TRUE;
    }
    return FALSE;
}

/* Cuts from the hole's first corner to the nearest corner in sight on its right. Holes are joined
 * from right to left, so that no other is in the way. */
static void join_hole(GArray *outline, const GArray *hole) {
    const Corner *ring = &g_array_index(outline, Corner, 0),
                 *from = &g_array_index(hole, Corner, 0);
    guint best = 0;
    double nearest = INFINITY;
    for (guint i = 0; i < outline->len; i++) {
        double distance = hypot(ring[i].x - from->x, ring[i].y - from->y);
        if (distance < nearest && ring[i].x >= from->x &&
            opens_towards(ring, outline->len, i, from) &&
            !crosses_ring(ring, outline->len, from, &ring[i])) {
            nearest = distance;
            best = i;
        }
    }
    g_array_insert_vals(outline, best + 1, (Corner[]){*from, ring[best]}, 2);
    g_array_insert_vals(outline, best + 1, from, hole->len);
}

/* Clockwise, from its rightmost corner. */
static GArray *project_hole(const LqModelSurface *surface, const guint32 *ring, guint size,
                            LqVec3 normal) {
    guint first = 0;
    for (guint i = 1; i < size; i++)
        if (project(surface, ring[i], normal).x > project(surface, ring[first], normal).x)
            first = i;
    gboolean is_reversed = lq_vec3_dot(find_normal(surface, ring, size), normal) > 0;
    GArray *hole = g_array_new(FALSE, FALSE, sizeof(Corner));
    for (guint i = 0; i < size; i++) {
        Corner corner =
            project(surface, ring[(first + (is_reversed ? size - i : i)) % size], normal);
        g_array_append_val(hole, corner);
    }
    return hole;
}

static int compare_holes(gconstpointer a, gconstpointer b) {
    double first = g_array_index(*(GArray *const *)a, Corner, 0).x;
    double second = g_array_index(*(GArray *const *)b, Corner, 0).x;
    return (first < second) - (first > second);
}

static gboolean is_ear(const Corner *ring, guint size, guint at) {
    const Corner *a = &ring[(at + size - 1) % size], *b = &ring[at], *c = &ring[(at + 1) % size];
    if (!(orient(a, b, c) > 0))
        return FALSE;
    for (const Corner *p = ring; p < ring + size; p++)
        if (orient(a, b, p) >= 0 && orient(b, c, p) >= 0 && orient(c, a, p) >= 0 &&
            !coincide(p, a) && !coincide(p, b) && !coincide(p, c))
            return FALSE;
    return TRUE;
}

static gboolean is_convex(const Corner *ring, guint size) {
    for (guint i = 0; i < size; i++)
        if (orient(&ring[i], &ring[(i + 1) % size], &ring[(i + 2) % size]) < 0)
            return FALSE;
    return TRUE;
}

/* What is convex, or crosses itself and so has no ear left, becomes a fan. */
static void clip_ears(GArray *triangles, Corner *ring, guint size) {
    for (guint at = 1, tried = is_convex(ring, size) ? size : 0; size > 3 && tried < size;) {
        if (!is_ear(ring, size, at)) {
            tried++;
            at = (at + 1) % size;
            continue;
        }
        guint32 ear[] = {ring[(at + size - 1) % size].vertex, ring[at].vertex,
                         ring[(at + 1) % size].vertex};
        g_array_append_vals(triangles, ear, 3);
        memmove(&ring[at], &ring[at + 1], (--size - at) * sizeof *ring);
        at %= size;
        tried = 0;
    }
    for (guint i = 2; i < size; i++) {
        guint32 triangle[] = {ring[0].vertex, ring[i - 1].vertex, ring[i].vertex};
        g_array_append_vals(triangles, triangle, 3);
    }
}

void lq_model_add_polygon(LqModelSurface *surface, const guint32 *corners, const guint *sizes,
                          guint ring_count) {
    if (sizes[0] < 3 || (sizes[0] == 3 && ring_count == 1)) {
        if (sizes[0] > 0)
            g_array_append_vals(surface->indices[LQ_TOPOLOGY_POINTS + sizes[0] - 1], corners,
                                sizes[0]);
        return;
    }
    LqVec3 normal = find_normal(surface, corners, sizes[0]);
    g_autoptr(GArray) outline = g_array_sized_new(FALSE, FALSE, sizeof(Corner), sizes[0]);
    g_array_set_size(outline, sizes[0]);
    LQ_EACH_IN_ARRAY (Corner, corner, outline)
        *corner = project(surface, *corners++, normal);
    if (ring_count > 1) {
        g_autoptr(GPtrArray) holes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        for (guint i = 1; i < ring_count; corners += sizes[i++])
            if (sizes[i] >= 3)
                g_ptr_array_add(holes, project_hole(surface, corners, sizes[i], normal));
        g_ptr_array_sort(holes, compare_holes);
        LQ_EACH_POINTER (GArray, hole, holes)
            join_hole(outline, hole);
    }
    clip_ears(surface->indices[LQ_TOPOLOGY_TRIANGLES], &g_array_index(outline, Corner, 0),
              outline->len);
}

void lq_model_add_face(LqModelSurface *surface, const guint32 *corners, guint count) {
    lq_model_add_polygon(surface, corners, &count, 1);
}
