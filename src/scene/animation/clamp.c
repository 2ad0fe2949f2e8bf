/* Keeps a curve within its channel's limits, and changes it nowhere else. A span that passes a
 * limit is cut at the ticks on either side of that, and steps between them. */
#include "eval/curve/cubic.h"
#include "gltf-animation.h"

/* Stands in for a scale of 0. Nothing this small covers a pixel. */
#define LEAST_POSITIVE 1e-6
/* In one span. Only rounding, along a limit, could find more. */
#define MAX_STEPS 64

typedef struct {
    LqConstraint constraint;
    double ticks_per_second;
    const LqKey *from, *to;
    GArray *steps; /* LqTick, from the span's start: each begins a tick that passes a limit */
} Span;

double lq_constraint_clamp(LqConstraint constraint, double part) {
    if (lq_constraint_allows(constraint, part))
        return part;
    if (constraint == LQ_CONSTRAINT_NOT_ZERO && part == 0)
        return LEAST_POSITIVE;
    gboolean is_open =
        constraint == LQ_CONSTRAINT_POSITIVE || constraint == LQ_CONSTRAINT_FIELD_OF_VIEW;
    gboolean is_signed = constraint == LQ_CONSTRAINT_NONE || constraint == LQ_CONSTRAINT_NOT_ZERO;
    double least = is_signed ? -LQ_MAX_MAGNITUDE : is_open ? LEAST_POSITIVE : 0;
    double most = constraint == LQ_CONSTRAINT_FRACTION        ? 1
                  : constraint == LQ_CONSTRAINT_FIELD_OF_VIEW ? G_PI - LEAST_POSITIVE
                                                              : LQ_MAX_MAGNITUDE;
    return CLAMP(part, least, most);
}

/* Rises with the value, and changes at each limit. */
static int get_zone(LqConstraint constraint, double part) {
    double allowed = lq_constraint_clamp(constraint, part);
    return 3 * (allowed > 0 && constraint == LQ_CONSTRAINT_NOT_ZERO) + (part > allowed) -
           (part < allowed);
}

static double get_seconds(const Span *span) {
    return (double)(span->to->tick - span->from->tick) / span->ticks_per_second;
}

static LqCubic get_cubic(const Span *span, guint part) {
    double a = span->from->value.parts[part], b = span->to->value.parts[part];
    return span->from->interpolation == LQ_INTERPOLATION_CUBIC
               ? lq_cubic_hermite(a, span->from->out.parts[part] * get_seconds(span), b,
                                  span->to->in.parts[part] * get_seconds(span))
               : (LqCubic){{a, b - a}};
}

/* Over the ticks from `first` to `last`, with the ends exactly as they are keyed. */
static gboolean passes_limit(const Span *span, guint part, LqTick first, LqTick last) {
    LqTick length = span->to->tick - span->from->tick;
    LqCubic whole = get_cubic(span, part);
    double from = (double)first / (double)length, to = (double)last / (double)length;
    double a = lq_cubic_at(whole, from);
    double b = last == length ? span->to->value.parts[part] : lq_cubic_at(whole, to);
    LqInterval bounds =
        lq_cubic_widen(lq_cubic_restrict(whole, from, to), (LqInterval){fmin(a, b), fmax(a, b)});
    return get_zone(span->constraint, bounds.low) != get_zone(span->constraint, bounds.high);
}

static void find_steps(const Span *span, LqTick first, LqTick last) {
    gboolean passes = FALSE;
    for (guint part = 0; part < lq_shape_count_parts(span->from->value.shape); part++)
        passes |= passes_limit(span, part, first, last);
    if (passes && last - first == 1) {
        g_array_append_val(span->steps, first);
    } else if (passes && span->steps->len < MAX_STEPS) {
        find_steps(span, first, first + (last - first) / 2);
        find_steps(span, first + (last - first) / 2, last);
    }
}

/* Adds a key on the curve, unless the last of `keys` is at that tick. Returns the one that is. */
static LqKey *cut(const Span *span, LqTick offset, GArray *keys) {
    LqKey key = *span->from;
    key.tick += offset;
    double u = (double)offset / (double)(span->to->tick - span->from->tick);
    for (guint part = 0; part < lq_shape_count_parts(key.value.shape); part++) {
        LqCubic cubic = get_cubic(span, part);
        key.value.parts[part] = lq_cubic_at(cubic, u);
        if (key.interpolation == LQ_INTERPOLATION_CUBIC)
            key.in.parts[part] = key.out.parts[part] =
                lq_cubic_slope_at(cubic, u) / get_seconds(span);
    }
    if (key.tick > g_array_index(keys, LqKey, keys->len - 1).tick)
        g_array_append_val(keys, key);
    return &g_array_index(keys, LqKey, keys->len - 1);
}

static void add_cuts(const Span *span, GArray *keys) {
    LqTick length = span->to->tick - span->from->tick;
    g_array_set_size(span->steps, 0);
    find_steps(span, 0, length);
    LQ_EACH_IN_ARRAY (const LqTick, step, span->steps) {
        cut(span, *step, keys)->interpolation = LQ_INTERPOLATION_STEP;
        if (*step + 1 < length)
            cut(span, *step + 1, keys);
    }
}

/* A scale of 0, or an exporter's rounding of it, keeps the sign that the axis had before. */
static void settle_zero_scales(GArray *keys, guint axis, double base) {
    double sign = base;
    for (guint i = keys->len; i-- > 0;)
        if (fabs(g_array_index(keys, LqKey, i).value.parts[axis]) >= LEAST_POSITIVE)
            sign = g_array_index(keys, LqKey, i).value.parts[axis];
    LQ_EACH_IN_ARRAY (LqKey, key, keys) {
        double *part = &key->value.parts[axis];
        if (fabs(*part) < LEAST_POSITIVE && *part * sign <= 0)
            *part = copysign(LEAST_POSITIVE, sign);
        sign = *part;
    }
}

static void clamp_key(LqKey *key, LqConstraint constraint) {
    for (guint part = 0; part < lq_shape_count_parts(key->value.shape); part++)
        if (!lq_constraint_allows(constraint, key->value.parts[part])) {
            key->value.parts[part] = lq_constraint_clamp(constraint, key->value.parts[part]);
            key->in.parts[part] = key->out.parts[part] = 0;
        }
}

/* Where a curve grazes a limit, rounding can leave a span of a few ticks just past it. */
static void flatten_if_past(LqKey *from, LqConstraint constraint, double ticks_per_second) {
    LqKey *to = from + 1;
    for (guint part = 0; part < lq_shape_count_parts(from->value.shape); part++) {
        double a = from->value.parts[part], b = to->value.parts[part];
        LqInterval bounds =
            lq_cubic_widen(get_cubic(&(Span){constraint, ticks_per_second, from, to}, part),
                           (LqInterval){fmin(a, b), fmax(a, b)});
        if (!lq_constraint_allows_range(lq_constraint_along_span(constraint, a), bounds.low,
                                        bounds.high))
            from->out.parts[part] = to->in.parts[part] = 0;
    }
}

GArray *lq_keys_clamp(GArray *keys, LqConstraint constraint, const LqValue *base,
                      guint64 ticks_per_second) {
    for (guint axis = 0; constraint == LQ_CONSTRAINT_NOT_ZERO && axis < 3; axis++)
        settle_zero_scales(keys, axis, base->parts[axis]);
    GArray *clamped = g_array_sized_new(FALSE, FALSE, sizeof(LqKey), keys->len);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(LqTick));
    LQ_EACH_IN_ARRAY (const LqKey, key, keys) {
        g_array_append_vals(clamped, key, 1);
        if (key_at + 1 < keys->len && key->interpolation != LQ_INTERPOLATION_STEP)
            add_cuts(&(Span){constraint, (double)ticks_per_second, key, key + 1, steps}, clamped);
    }
    LQ_EACH_IN_ARRAY (LqKey, key, clamped)
        clamp_key(key, constraint);
    LQ_EACH_IN_ARRAY (LqKey, key, clamped)
        if (key_at + 1 < clamped->len && key->interpolation == LQ_INTERPOLATION_CUBIC)
            flatten_if_past(key, constraint, (double)ticks_per_second);
    return clamped;
}
