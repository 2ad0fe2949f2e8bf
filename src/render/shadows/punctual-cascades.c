#include "punctual-cascades.h"

/* The texels of the next would be lost in the rounding of a float. */
#define FINEST_LEVEL 6
/* No cascade around a focus beyond this would touch the face. */
#define FARTHEST_FOCUS 2

static double get_steps_a_unit(guint level) {
    return pow(LQ_CASCADE_RATIO, level) * LQ_CASCADE_STEPS / 2;
}

LqPunctualCascades lq_punctual_cascades_place(const LqFrustum *face, LqShadowFocus focus) {
    LqVec3 offset = lq_vec3_sub(focus.center, face->origin);
    double depth = lq_vec3_dot(face->w.axis, offset);
    double x = lq_vec3_dot(face->x.axis, offset), y = lq_vec3_dot(face->y.axis, offset);
    if (fmax(fabs(x), fabs(y)) >= FARTHEST_FOCUS * depth)
        return (LqPunctualCascades){0};
    double reach = LQ_CASCADE_REACH * 2 * depth / lq_vec3_length(face->x.axis);
    guint finest = 0;
    while (finest < FINEST_LEVEL && reach / pow(LQ_CASCADE_RATIO, finest + 1) >= focus.radius)
        finest++;
    double steps = get_steps_a_unit(finest) / depth;
    return (LqPunctualCascades){finest,           MIN(finest, LQ_PUNCTUAL_MAX_CASCADES),
                                x / depth,        y / depth,
                                round(x * steps), round(y * steps)};
}

static LqPlane zoom_row(LqPlane row, LqPlane w, double zoom, double steps) {
    LqVec3 shift = lq_vec3_scale(w.axis, round(steps) * 2 / LQ_CASCADE_STEPS);
    return (LqPlane){lq_vec3_sub(lq_vec3_scale(row.axis, zoom), shift), 0};
}

LqFrustum lq_punctual_cascades_get_frustum(const LqPunctualCascades *cascades,
                                           const LqFrustum *face, guint level) {
    /* The ratio is odd, so this never rounds a half, and a shader's floats agree with it. */
    double coarser = pow(LQ_CASCADE_RATIO, cascades->finest - level);
    double zoom = pow(LQ_CASCADE_RATIO, level);
    LqFrustum cascade = *face;
    cascade.x = zoom_row(face->x, face->w, zoom, cascades->steps_x / coarser);
    cascade.y = zoom_row(face->y, face->w, zoom, cascades->steps_y / coarser);
    return cascade;
}
