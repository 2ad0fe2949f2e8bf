#include "sun-cascades.h"

#define FIRST_RING_SIZE (16.0 / 3)

enum { SLOT_SUBJECT = LQ_SUN_MAX_RINGS, SLOT_WHOLE };

/* A finer window must have texels this many times smaller to be worth drawing. */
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
static LqSunCascade fit_window(LqBox box, double least_depth, guint slot) {
    const double steps = 16, margin = 1.08; /* snapping takes 1 / 16, and the filter a little */
    LqVec3 extent = lq_vec3_sub(box.max, box.min), center = lq_box_get_center(box);
    double size = round_size_up(MAX(extent.x, extent.y) * margin);
    double depth = round_size_up(MAX(extent.z * margin, size * least_depth));
    center = (LqVec3){snap(center.x, size / steps), snap(center.y, size / steps),
                      snap(center.z, depth / steps)};
    return (LqSunCascade){center, size, depth, slot};
}

static LqSunCascade make_ring(LqVec3 focus, double size, guint slot) {
    double step = size / LQ_RING_STEPS;
    LqVec3 center = {snap(focus.x, step), snap(focus.y, step), snap(focus.z, step)};
    return (LqSunCascade){center, size, size, slot};
}

static LqBox measure_items(const LqAxes *sun, const LqPosedScene *stage, double largest_radius) {
    LqBox box = LQ_BOX_EMPTY;
    LQ_EACH (item, stage->list)
        if (item->visible && lq_box_get_radius(item->bounds) <= largest_radius)
            box = lq_box_union(box, lq_axes_measure_box(sun, item->bounds));
    return box;
}

static double find_largest_radius(const LqPosedScene *stage) {
    double largest = 0;
    LQ_EACH (item, stage->list)
        if (item->visible)
            largest = fmax(largest, lq_box_get_radius(item->bounds));
    return largest;
}

static void add_rings(LqSunCascades *windows, const LqAxes *sun, const LqShadowView *sight,
                      double largest_size) {
    LqVec3 focus = lq_axes_measure(sun, sight->camera->view.translation);
    double size = FIRST_RING_SIZE;
    for (guint level = 0; windows->count < LQ_SUN_MAX_RINGS && size <= largest_size; level++) {
        if (windows->count > 0 || lq_shadow_view_sees_within(sight, size * LQ_RING_REACH))
            windows->items[windows->count++] = make_ring(focus, size, level % LQ_SUN_MAX_RINGS);
        size *= LQ_RING_RATIO;
    }
    windows->ring_count = windows->count;
}

static LqSunCascade fit_focus(const LqAxes *sun, LqShadowFocus focus) {
    double size = exp2(ceil(log2(focus.radius / LQ_RING_REACH)));
    return make_ring(lq_axes_measure(sun, focus.center), size, SLOT_WHOLE);
}

LqSunCascades lq_sun_cascades_place(const LqAxes *sun, const LqPosedScene *stage,
                                    const LqShadowView *sight) {
    LqSunCascades windows = {0};
    if (sight->draws->len == 0)
        return windows;
    LqSunCascade whole = fit_window(measure_items(sun, stage, INFINITY), 1, SLOT_WHOLE);
    if (!lq_frustum_is_parallel(sight->frustum)) {
        add_rings(&windows, sun, sight, sight->is_draft ? 0 : whole.size / WORTHWHILE);
    } else {
        LqSunCascade seen = fit_focus(sun, lq_shadow_view_get_focus(sight, stage));
        whole = seen.size * WORTHWHILE <= whole.size ? seen : whole;
    }
    windows.items[windows.count++] = whole;

    LqBox subject = measure_items(sun, stage, find_largest_radius(stage) / SUBJECT_RATIO);
    if (lq_box_is_empty(subject))
        return windows;
    /* It is deep, since a low sun throws the subject's shadow far along the ground. */
    LqSunCascade window = fit_window(subject, 8, SLOT_SUBJECT);
    windows.has_subject = window.size * WORTHWHILE <= whole.size;
    if (windows.has_subject)
        windows.items[windows.count++] = window;
    return windows;
}

double lq_sun_cascades_get_reach(const LqSunCascades *windows, guint index) {
    return index < windows->ring_count ? windows->items[index].size * LQ_RING_REACH : INFINITY;
}

LqFrustum lq_sun_cascade_get_frustum(const LqSunCascade *window, const LqAxes *sun) {
    return (LqFrustum){
        .origin = lq_axes_combine(sun, window->center),
        .x = {lq_vec3_scale(sun->right, 2 / window->size), 0},
        .y = {lq_vec3_scale(sun->up, 2 / window->size), 0},
        .z = {lq_vec3_scale(sun->back, 1 / window->depth), 0.5},
        .w = {.offset = 1},
        .has_no_near = TRUE,
    };
}
