#include "eval/clips/gait.h"

#include "eval/slots.h"

/* Of the skeleton's extent. Less is a sway, or a loop that does not quite close. */
#define LEAST_TRAVEL 0.05
#define STEPS 96
/* A foot counts as planted in this lowest part of its rise. */
#define PLANTED_SHARE 0.2

static LqVec3 level(LqVec3 vector) {
    return (LqVec3){vector.x, 0, vector.z};
}

/* For each joint, how many animated ones are at or below it; and then how many there are in all. */
static guint *count_carried(const LqSkeleton *skeleton, const GArray *curves) {
    guint count = skeleton->joints->len, *carried = g_new0(guint, count + 1);
    LQ_EACH_IN_ARRAY (const LqJointCurve, each, curves)
        carried[each->joint] |= each->curve.count > 1;
    for (guint joint = count; joint-- > 0;)
        carried[MIN(lq_skeleton_get(skeleton, joint)->parent, count)] += carried[joint];
    return carried;
}

/* A thrown prop travels too, so the root must carry at least half of what moves. */
LqRootTravel lq_gait_find_travel(const LqSkeleton *skeleton, const GArray *curves) {
    g_autofree guint *carried = count_carried(skeleton, curves);
    LqRootTravel topmost = {LQ_NONE};
    LQ_EACH_IN_ARRAY (const LqJointCurve, each, curves) {
        if (each->property != &lq_channels[LQ_CHANNEL_TRANSLATION] || each->joint > topmost.root ||
            2 * carried[each->joint] < carried[skeleton->joints->len])
            continue;
        LqMat4 parent = lq_skeleton_get_parent_rest(skeleton, each->joint);
        LqVec3 first = lq_block_get_vec3(each->curve.values, 0);
        LqVec3 last = lq_block_get_vec3(lq_curve_get_value(&each->curve, each->curve.count - 1), 0);
        LqVec3 travel = level(lq_mat4_transform_direction(&parent, lq_vec3_sub(last, first)));
        if (lq_vec3_length(travel) > LEAST_TRAVEL * skeleton->extent)
            topmost = (LqRootTravel){each->joint, first, travel};
    }
    return topmost;
}

typedef struct {
    LqTransform local;
    LqMat4 matrix;
    LqVec3 path[STEPS + 1];
    LqBox bounds;
} TracedJoint;

static void trace_step(const LqSkeleton *skeleton, TracedJoint *traced, guint step) {
    LQ_EACH_IN_ARRAY (const LqJoint, joint, skeleton->joints) {
        TracedJoint *own = &traced[joint_at];
        const LqMat4 *fixed = skeleton->world->nodes.items[joint->node].matrix;
        own->matrix = fixed ? *fixed : lq_mat4_from_transform(&own->local);
        if (joint->parent != LQ_NONE)
            own->matrix = lq_mat4_multiply(&traced[joint->parent].matrix, &own->matrix);
        own->path[step] = lq_mat4_get_column(&own->matrix, 3);
        own->bounds = lq_box_include(step == 0 ? LQ_BOX_EMPTY : own->bounds, own->path[step]);
    }
}

static TracedJoint *trace_joints(const LqSkeleton *skeleton, const GArray *curves, LqTick length) {
    TracedJoint *traced = g_new0(TracedJoint, skeleton->joints->len + 1);
    LQ_EACH_IN_ARRAY (const LqJoint, joint, skeleton->joints)
        traced[joint_at].local = skeleton->world->nodes.items[joint->node].local;
    for (guint step = 0; step <= STEPS; step++) {
        LQ_EACH_IN_ARRAY (const LqJointCurve, each, curves) {
            LqTransform *local = &traced[each->joint].local;
            void *members[] = {&local->translation, &local->rotation, &local->scale};
            LqChannel channel = lq_property_get_channel(each->property);
            double numbers[4];
            if (channel > LQ_CHANNEL_SCALE)
                continue;
            lq_curve_sample(&each->curve, lq_time_from_tick(length * step / STEPS), numbers);
            memcpy(members[channel], numbers, each->curve.width * sizeof *numbers);
        }
        trace_step(skeleton, traced, step);
    }
    return traced;
}

/* The lowest of the joints that swing. It must reach the lower part of the model. */
static const TracedJoint *find_foot(const LqSkeleton *skeleton, const TracedJoint *traced) {
    const TracedJoint *foot = NULL;
    LqBox all = LQ_BOX_EMPTY;
    for (const TracedJoint *each = traced; each < traced + skeleton->joints->len; each++) {
        double swing = lq_vec3_length(level(lq_vec3_sub(each->bounds.max, each->bounds.min)));
        all = lq_box_union(all, each->bounds);
        if (swing > LEAST_TRAVEL * skeleton->extent &&
            (!foot || each->bounds.min.y < foot->bounds.min.y))
            foot = each;
    }
    return foot && foot->bounds.min.y <= lq_lerp(all.min.y, all.max.y, PLANTED_SHARE) ? foot : NULL;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median leaves out the moments of landing and lifting. */
static double measure_planted_step(const TracedJoint *foot) {
    double ceiling = lq_lerp(foot->bounds.min.y, foot->bounds.max.y, PLANTED_SHARE), lengths[STEPS];
    LqVec3 steps[STEPS], sum = {0};
    guint count = 0;
    for (guint i = 0; i < STEPS; i++)
        if (MAX(foot->path[i].y, foot->path[i + 1].y) <= ceiling) {
            steps[count] = level(lq_vec3_sub(foot->path[i + 1], foot->path[i]));
            sum = lq_vec3_add(sum, steps[count++]);
        }
    for (guint i = 0; i < count; i++)
        lengths[i] = lq_vec3_dot(steps[i], lq_vec3_normalize(sum));
    qsort(lengths, count, sizeof *lengths, compare_numbers);
    return count > 0 ? lengths[count / 2] : 0;
}

double lq_gait_measure_stride(const LqSkeleton *skeleton, const GArray *curves, LqTick length) {
    LqRootTravel travel = lq_gait_find_travel(skeleton, curves);
    if (travel.root != LQ_NONE)
        return lq_vec3_length(travel.travel);
    g_autofree TracedJoint *traced = trace_joints(skeleton, curves, length);
    const TracedJoint *foot = find_foot(skeleton, traced);
    double stride = foot ? measure_planted_step(foot) * STEPS : 0;
    return stride > LEAST_TRAVEL * skeleton->extent ? stride : 0;
}
