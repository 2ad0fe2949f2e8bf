#include "sun-cascades.h"

#define FIRST_CASCADE_SIZE (16.0 / 3)

enum { SLOT_SUBJECT = LQ_SUN_MAX_NESTED, SLOT_WHOLE };

/* A finer cascade must have texels this many times smaller to be worth drawing. */
#define WORTHWHILE 2.0
/* The subject is what is this many times smaller than the largest item. */
#define SUBJECT_RATIO 8.0
#define SMALLEST_SIZE 1e-6

static double snap(double value, double step) {
    return round(value / step) * step;
}

/* Up to the next of four steps an octave. */
static double round_size_up(double size) {
    return exp2(ceil(4 * log2(MAX(size, SMALLEST_SIZE))) / 4);
}

/* `least_depth` is in sizes. */
static LqSunCascade fit_cascade(LqBox box, double least_depth, guint slot) {
    const double steps = 16, margin = 1.08; /* snapping takes 1 / 16, and the filter a little */
    LqVec3 extent = lq_vec3_sub(box.max, box.min), center = lq_box_get_center(box);
    double size = round_size_up(MAX(extent.x, extent.y) * margin);
    double depth = round_size_up(MAX(extent.z * margin, size * least_depth));
    center = (LqVec3){snap(center.x, size / steps), snap(center.y, size / steps),
                      snap(center.z, depth / steps)};
    return (LqSunCascade){center, size, depth, slot};
}

static LqSunCascade make_nested(LqVec3 focus, double size, guint slot) {
    double step = size / LQ_CASCADE_STEPS;
    LqVec3 center = {snap(focus.x, step), snap(focus.y, step), snap(focus.z, step)};
    return (LqSunCascade){center, size, size, slot};
}

static LqBox measure_items(const LqAxes *sun, const LqPosedScene *posed, double largest_radius) {
    LqBox box = LQ_BOX_EMPTY;
    LQ_EACH (item, posed->list)
        if (item->visible && lq_box_get_radius(item->bounds) <= largest_radius)
            box = lq_box_union(box, lq_axes_measure_box(sun, item->bounds));
    return box;
}

static double find_largest_radius(const LqPosedScene *posed) {
    double largest = 0;
    LQ_EACH (item, posed->list)
        if (item->visible)
            largest = fmax(largest, lq_box_get_radius(item->bounds));
    return largest;
}

static void add_nested(LqSunCascades *cascades, const LqAxes *sun, const LqShadowView *shadow_view,
                       double largest_size) {
    LqVec3 focus = lq_axes_measure(sun, shadow_view->camera->view.translation);
    double size = FIRST_CASCADE_SIZE;
    for (guint level = 0; cascades->count < LQ_SUN_MAX_NESTED && size <= largest_size; level++) {
        if (cascades->count > 0 || lq_shadow_view_sees_within(shadow_view, size * LQ_CASCADE_REACH))
            cascades->items[cascades->count++] =
                make_nested(focus, size, level % LQ_SUN_MAX_NESTED);
        size *= LQ_CASCADE_RATIO;
    }
    cascades->nested_count = cascades->count;
}

static LqSunCascade fit_focus(const LqAxes *sun, LqShadowFocus focus) {
    double size = exp2(ceil(log2(focus.radius / LQ_CASCADE_REACH)));
    return make_nested(lq_axes_measure(sun, focus.center), size, SLOT_WHOLE);
}

LqSunCascades lq_sun_cascades_place(const LqAxes *sun, const LqPosedScene *posed,
                                    const LqShadowView *shadow_view) {
    LqSunCascades cascades = {0};
    if (shadow_view->draws->len == 0)
        return cascades;
    LqSunCascade whole = fit_cascade(measure_items(sun, posed, INFINITY), 1, SLOT_WHOLE);
    if (!lq_frustum_is_parallel(shadow_view->frustum)) {
        add_nested(&cascades, sun, shadow_view,
                   shadow_view->is_draft ? 0 : whole.size / WORTHWHILE);
    } else {
        LqSunCascade seen = fit_focus(sun, lq_shadow_view_get_focus(shadow_view, posed));
        whole = seen.size * WORTHWHILE <= whole.size ? seen : whole;
    }
    cascades.items[cascades.count++] = whole;

    LqBox subject = measure_items(sun, posed, find_largest_radius(posed) / SUBJECT_RATIO);
    if (lq_box_is_empty(subject))
        return cascades;
    /* It is deep, since a low sun throws the subject's shadow far along the ground. */
    LqSunCascade cascade = fit_cascade(subject, 8, SLOT_SUBJECT);
    cascades.has_subject = cascade.size * WORTHWHILE <= whole.size;
    if (cascades.has_subject)
        cascades.items[cascades.count++] = cascade;
    return cascades;
}

double lq_sun_cascades_get_reach(const LqSunCascades *cascades, guint index) {
    return index < cascades->nested_count ? cascades->items[index].size * LQ_CASCADE_REACH
                                          : INFINITY;
}

LqFrustum lq_sun_cascade_get_frustum(const LqSunCascade *cascade, const LqAxes *sun) {
    return (LqFrustum){
        .origin = lq_axes_combine(sun, cascade->center),
        .x = {lq_vec3_scale(sun->right, 2 / cascade->size), 0},
        .y = {lq_vec3_scale(sun->up, 2 / cascade->size), 0},
        .z = {lq_vec3_scale(sun->back, 1 / cascade->depth), 0.5},
        .w = {.offset = 1},
        .has_no_near = TRUE,
    };
}
