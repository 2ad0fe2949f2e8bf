/* What a curve does between its keys, found from its polynomials and not by sampling. */
#pragma once

#include "eval/curve/curve.h"

/* The least and greatest value of one part over the span after `key`. Not for rotations. */
LqInterval lq_curve_bound_span(const LqCurve *curve, guint key, guint part);
/* The same over all time, for a curve of floats. */
LqInterval lq_curve_bound(const LqCurve *curve);
/* Whether a cubic span of rotations stays clear of the zero quaternion, which is no rotation. */
gboolean lq_curve_span_keeps_rotation(const LqCurve *curve, guint key);
/* The first interval between keys in which `lower` is not below `upper`; both are positive
 * floats. */
gboolean lq_curve_find_crossing(const LqCurve *lower, const LqCurve *upper, LqRange *out);
