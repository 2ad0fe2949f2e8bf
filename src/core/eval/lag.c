/* A follow that lags: a weighted mean of the parent's poses over the last two lags of scene time.
 *
 * The weights are a cubic B-spline, and the poses are taken on a fixed grid of times. So the result
 * is smooth even if the parent jumps, and a parent at constant velocity is followed by exactly one
 * lag. It depends on nothing but the time. */
#include "eval/frame-private.h"
#include "math/uint128.h"

#define STEPS_PER_LAG 8
#define STEPS (2 * STEPS_PER_LAG)

/* Of a pose that is `age` steps old. The weights of all steps add up to 1. */
static double get_weight(double age) {
    double knot = STEPS / 4.0, x = fabs(age / knot - 2);
    return (x < 1 ? 2.0 / 3 - x * x + x * x * x / 2 : (2 - x) * (2 - x) * (2 - x) / 6) / knot;
}

static LqTime get_step_time(LqUint128 step, LqTick lag) {
    LqRatio fraction = lq_ratio_new((guint64)(step * lag % STEPS_PER_LAG), STEPS_PER_LAG);
    return (LqTime){(LqTick)(step * lag / STEPS_PER_LAG), fraction.num, fraction.den};
}

static LqTransform sample_parent(LqFrame *frame, const LqPlanAttachment *attachment, LqTime scene) {
    LqFrame *past = frame->past;
    if (!lq_plan_rewind_local_times(frame->plan, frame->local_times, attachment->timeline, scene,
                                    past->local_times))
        memcpy(past->local_times, frame->local_times,
               frame->plan->timelines->len * sizeof(LqLocalTime));
    lq_frame_evaluate(past, &attachment->inputs);
    LqMat4 world = lq_frame_get_world_matrix(past, attachment->parent);
    return (LqTransform){lq_mat4_get_column(&world, 3), lq_mat4_get_rotation(&world), {1, 1, 1}};
}

LqMat4 lq_frame_find_lagged_parent(LqFrame *frame, const LqPlanAttachment *attachment) {
    LqTime now = frame->local_times[attachment->timeline->index].scene;
    LqTick lag = attachment->lag;
    /* The eighths of a tick decide the step, and the rest of the fraction only the phase. */
    LqUint128 fraction = (LqUint128)now.num * STEPS_PER_LAG;
    LqUint128 eighths = (LqUint128)now.whole * STEPS_PER_LAG + fraction / now.den,
              newest = eighths / lag;
    double phase =
        lq_range_get_progress((LqRange){0, lag}, (LqTime){(LqTick)(eighths % lag),
                                                          (guint64)(fraction % now.den), now.den});

    LqTransform mean = sample_parent(frame, attachment, get_step_time(newest, lag));
    LqVec3 origin = mean.translation, offset = {0};
    LqQuat rotation = mean.rotation, sum = lq_quat_scale(rotation, get_weight(phase));
    for (guint age = 1; age < STEPS; age++) {
        LqTransform pose =
            sample_parent(frame, attachment, get_step_time(newest - MIN(age, newest), lag));
        double weight = get_weight(age + phase);
        offset = lq_vec3_add(offset, lq_vec3_scale(lq_vec3_sub(pose.translation, origin), weight));
        rotation = lq_quat_align(rotation, pose.rotation);
        LqQuat part = lq_quat_scale(rotation, weight);
        sum = (LqQuat){sum.x + part.x, sum.y + part.y, sum.z + part.z, sum.w + part.w};
    }
    mean.translation = lq_vec3_add(origin, offset);
    /* The turns of a parent that spins fast enough cancel out. */
    if (lq_quat_dot(sum, sum) > 1e-12)
        mean.rotation = lq_quat_normalize(sum);
    return lq_mat4_from_transform(&mean);
}
