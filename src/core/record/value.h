/* One value of a channel, as a file holds it. Plain data; whoever holds it owns its name. */
#pragma once

#include "math/vec.h"

typedef enum {
    LQ_SHAPE_NONE, /* no value was given */
    LQ_SHAPE_NUMBER,
    LQ_SHAPE_FLAG,
    LQ_SHAPE_NAME,   /* of an enum's value */
    LQ_SHAPE_TRIPLE, /* a vector or a colour */
    LQ_SHAPE_QUAD,   /* a quaternion */
} LqValueShape;

typedef struct {
    LqValueShape shape;
    union {
        double parts[4];
        double number;
        gboolean flag;
        const char *name;
        LqVec3 vec3;
        LqQuat quat;
    };
} LqValue;

static inline LqValue lq_value_from_number(double number) {
    return (LqValue){LQ_SHAPE_NUMBER, .number = number};
}

static inline LqValue lq_value_from_flag(gboolean flag) {
    return (LqValue){LQ_SHAPE_FLAG, .flag = flag};
}

static inline LqValue lq_value_from_name(const char *name) {
    return (LqValue){LQ_SHAPE_NAME, .name = name};
}

static inline LqValue lq_value_from_vec3(LqVec3 vec3) {
    return (LqValue){LQ_SHAPE_TRIPLE, .vec3 = vec3};
}

static inline LqValue lq_value_from_quat(LqQuat quat) {
    return (LqValue){LQ_SHAPE_QUAD, .quat = quat};
}

/* How many of `parts` the shape uses: 0 for those that are not numbers. */
static inline guint lq_shape_count_parts(LqValueShape shape) {
    return shape == LQ_SHAPE_NUMBER   ? 1
           : shape == LQ_SHAPE_TRIPLE ? 3
           : shape == LQ_SHAPE_QUAD   ? 4
                                      : 0;
}

gboolean lq_value_equal(const LqValue *a, const LqValue *b);
