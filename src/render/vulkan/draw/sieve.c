#include "sieve.h"

/* A device snaps a vertex to a 256th of a sample, after rounding of its own. */
#define SNAP_SAMPLES (1.0 / 64)
/* Of a length: several times what a device's floats lose. */
#define ROUNDING 0x1p-20
/* A test of depths may look at this many samples for each that a triangle has, and for 64 more. */
#define TEST_EFFORT 16
/* A triangle whose box has no more is tested against each. */
#define FEW_SAMPLES 16

/* A vertex in the image. */
typedef struct {
    float x, y;
    float slack; /* how far from there a device may put it, each way */
    /* The samples from which on, and up to which, a triangle may reach because of it. */
    int left, top, right, bottom;
    float nearest; /* infinite where the vertex is too near the camera's plane to tell */
    gboolean is_behind;
} Corner;

typedef struct {
    LqPlane x, y, z, w;          /* from the item's own space to clip space */
    double across, deep, beside; /* how far the device may be off in x or y, in z, and in w */
} Projection;

static Projection make_projection(const LqFrustum *frustum, const LqSceneItem *item) {
    LqVec3 origin = frustum->origin;
    double metres = ROUNDING * (lq_vec3_distance(lq_mat4_get_column(&item->world, 3), origin) +
                                lq_vec3_distance(lq_box_get_center(item->bounds), origin) +
                                lq_box_get_radius(item->bounds));
    return (Projection){
        lq_frustum_localize(frustum, frustum->x, &item->world),
        lq_frustum_localize(frustum, frustum->y, &item->world),
        lq_frustum_localize(frustum, frustum->z, &item->world),
        lq_frustum_localize(frustum, frustum->w, &item->world),
        metres * fmax(lq_vec3_length(frustum->x.axis), lq_vec3_length(frustum->y.axis)),
        metres * lq_vec3_length(frustum->z.axis),
        metres * lq_vec3_length(frustum->w.axis),
    };
}

static double apply(const LqPlane *row, const float *point) {
    return row->axis.x * point[0] + row->axis.y * point[1] + row->axis.z * point[2] + row->offset;
}

/* How many sample centres lie at or before `place`, kept from `first` to `last`. */
static int count_centers(double place, guint first, guint last) {
    return (int)CLAMP(place + 0.5, first, last);
}

static Corner place_corner(const LqSieve *sieve, const Projection *projection, const float *point) {
    double w = apply(&projection->w, point);
    if (w <= 4 * projection->beside)
        return (Corner){0,
                        0,
                        0,
                        (int)sieve->left,
                        (int)sieve->top,
                        (int)sieve->right,
                        (int)sieve->bottom,
                        INFINITY,
                        w < -projection->beside};
    double scale = 1 / w, drift = projection->beside * scale + ROUNDING;
    double x = apply(&projection->x, point) * scale, y = apply(&projection->y, point) * scale;
    double z = apply(&projection->z, point) * scale;
    double slack =
        SNAP_SAMPLES + MAX(sieve->width, sieve->height) *
                           (projection->across * scale + drift * (1 + fabs(x) + fabs(y)));
    x = (x + 1) / 2 * sieve->width;
    y = (y + 1) / 2 * sieve->height;
    return (Corner){(float)x,
                    (float)y,
                    (float)slack,
                    count_centers(x - slack, sieve->left, sieve->right),
                    count_centers(y - slack, sieve->top, sieve->bottom),
                    count_centers(x + slack, sieve->left, sieve->right),
                    count_centers(y + slack, sieve->top, sieve->bottom),
                    (float)(z + projection->deep * scale + 2 * drift * fabs(z))};
}

/* Of its members, x and y do not mean anything. */
static Corner surround(const Corner *a, const Corner *b, const Corner *c) {
    return (Corner){.slack = MAX(a->slack, MAX(b->slack, c->slack)),
                    .left = MIN(a->left, MIN(b->left, c->left)),
                    .top = MIN(a->top, MIN(b->top, c->top)),
                    .right = MAX(a->right, MAX(b->right, c->right)),
                    .bottom = MAX(a->bottom, MAX(b->bottom, c->bottom)),
                    .nearest = MAX(a->nearest, MAX(b->nearest, c->nearest))};
}

static gboolean is_hidden(const LqSieve *sieve, const Corner *box) {
    for (int y = box->top; y < box->bottom; y++) {
        const float *row = sieve->depths + (gsize)y * sieve->width;
        for (int x = box->left; x < box->right; x++)
            if (row[x] <= box->nearest)
                return FALSE;
    }
    return TRUE;
}

/* Twice the area between an edge and a point, plus what the slack could add. */
static float measure_side(const Corner *from, const Corner *to, float winding, float slack, float x,
                          float y) {
    float across = to->x - from->x, down = to->y - from->y;
    return (across * (y - from->y) - down * (x - from->x)) * winding +
           (fabsf(across) + fabsf(down)) * slack;
}

/* Most small triangles miss every sample of their box. */
static gboolean shows_in_a_sample(const LqSieve *sieve, const Corner *box, const Corner *a,
                                  const Corner *b, const Corner *c, float winding) {
    for (int row = box->top; row < box->bottom; row++)
        for (int column = box->left; column < box->right; column++) {
            float x = (float)column + 0.5F, y = (float)row + 0.5F;
            if (measure_side(a, b, winding, box->slack, x, y) >= 0 &&
                measure_side(b, c, winding, box->slack, x, y) >= 0 &&
                measure_side(c, a, winding, box->slack, x, y) >= 0 &&
                (!sieve->depths ||
                 sieve->depths[(gsize)row * sieve->width + (gsize)column] <= box->nearest))
                return TRUE;
        }
    return FALSE;
}

static gboolean passes(const LqSieve *sieve, const Corner *a, const Corner *b, const Corner *c) {
    Corner box = surround(a, b, c);
    double samples = (double)(box.right - box.left) * (box.bottom - box.top);
    if (samples == 0)
        return FALSE;
    if (isinf(box.nearest))
        return !(a->is_behind && b->is_behind && c->is_behind);
    float signed_area = measure_side(a, b, 1, 0, c->x, c->y) / 2, area = fabsf(signed_area);
    if (area < sieve->least_area)
        return FALSE;
    if (samples <= FEW_SAMPLES)
        return shows_in_a_sample(sieve, &box, a, b, c, copysignf(1, signed_area));
    return !sieve->depths || samples > TEST_EFFORT * (area + 64) || !is_hidden(sieve, &box);
}

GArray *lq_sieve_sift(const LqSieve *sieve, const LqSceneItem *item) {
    const LqPrimitive *primitive = item->primitive;
    const float *positions = item->deformed ? item->deformed->pose.positions : primitive->positions;
    Projection projection = make_projection(sieve->frustum, item);
    g_autofree Corner *corners = g_new(Corner, primitive->vertex_count);
    for (gsize i = 0; i < primitive->vertex_count; i++)
        corners[i] = place_corner(sieve, &projection, positions + 3 * i);

    GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(guint32), primitive->indices.count);
    for (gsize i = 0; i < primitive->indices.count; i += 3) {
        const guint32 *triangle = primitive->indices.items + i;
        if (passes(sieve, &corners[triangle[0]], &corners[triangle[1]], &corners[triangle[2]]))
            g_array_append_vals(kept, triangle, 3);
    }
    return kept;
}
