#include "eval/clips/gait.h"

#include "eval/slots.h"

/* Of the skeleton's extent. Less is a sway, or a loop that does not quite close. */
#define LEAST_TRAVEL 0.05
#define STEPS 96
/* A foot counts as planted in this lowest part of its rise. */
#define PLANTED_SHARE 0.2
/* A foot reaches this lowest part of the skeleton's height. */
#define FOOT_SHARE 0.1
/* In a walk, the fastest foot seldom falls below this part of its mean speed. */
#define LEAST_SPEED 0.3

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

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The joints that swing, and reach the lowest part of the model. */
static GPtrArray *find_feet(const LqSkeleton *skeleton, const TracedJoint *traced) {
    GPtrArray *feet = g_ptr_array_new();
    const TracedJoint *end = traced + skeleton->joints->len;
    LqBox all = LQ_BOX_EMPTY;
    for (const TracedJoint *each = traced; each < end; each++)
        all = lq_box_union(all, each->bounds);
    for (const TracedJoint *each = traced; each < end; each++)
        if (each->bounds.min.y <= lq_lerp(all.min.y, all.max.y, FOOT_SHARE) &&
            lq_vec3_length(level(lq_vec3_sub(each->bounds.max, each->bounds.min))) >
                LEAST_TRAVEL * skeleton->extent)
            g_ptr_array_add(feet, (gpointer)each);
    return feet;
}

static LqVec3 get_step(const TracedJoint *foot, guint step) {
    return level(lq_vec3_sub(foot->path[step + 1], foot->path[step]));
}

/* How far below the top of its rise a foot is. */
static double get_depth(const TracedJoint *foot, guint step) {
    return foot->bounds.max.y - (foot->path[step].y + foot->path[step + 1].y) / 2;
}

/* A foot goes as far one way as the other, but it is lower while it pushes. */
static LqVec3 find_push(const GPtrArray *feet) {
    LqVec3 push = {0};
    for (guint i = 0; i < feet->len; i++)
        for (guint step = 0; step < STEPS; step++)
            push = lq_vec3_add(push, lq_vec3_scale(get_step(feet->pdata[i], step),
                                                   get_depth(feet->pdata[i], step)));
    return lq_vec3_normalize(push);
}

/* The median leaves out the moments of landing and lifting. */
static double measure_planted_step(const GPtrArray *feet) {
    g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(double));
    LqVec3 push = find_push(feet);
    for (guint i = 0; i < feet->len; i++) {
        const TracedJoint *foot = feet->pdata[i];
        double rise = foot->bounds.max.y - foot->bounds.min.y;
        for (guint step = 0; step < STEPS; step++) {
            double length = lq_vec3_dot(get_step(foot, step), push);
            if (length > 0 && get_depth(foot, step) >= (1 - PLANTED_SHARE) * rise)
                g_array_append_val(lengths, length);
        }
    }
    g_array_sort(lengths, compare_numbers);
    return lengths->len > 0 ? g_array_index(lengths, double, lengths->len / 2) : 0;
}

double lq_gait_measure_stride(const LqSkeleton *skeleton, const GArray *curves, LqTick length) {
    LqRootTravel travel = lq_gait_find_travel(skeleton, curves);
    if (travel.root != LQ_NONE)
        return lq_vec3_length(travel.travel);
    g_autofree TracedJoint *traced = trace_joints(skeleton, curves, length);
    g_autoptr(GPtrArray) feet = find_feet(skeleton, traced);
    double stride = measure_planted_step(feet) * STEPS;
    return stride > LEAST_TRAVEL * skeleton->extent ? stride : 0;
}

gboolean lq_gait_keeps_moving(const LqSkeleton *skeleton, const GArray *curves, LqTick length) {
    g_autofree TracedJoint *traced = trace_joints(skeleton, curves, length);
    g_autoptr(GPtrArray) feet = find_feet(skeleton, traced);
    double fastest[STEPS] = {0}, sum = 0;
    for (guint step = 0; step < STEPS; step++) {
        for (guint i = 0; i < feet->len; i++)
            fastest[step] = fmax(fastest[step], lq_vec3_length(get_step(feet->pdata[i], step)));
        sum += fastest[step];
    }
    qsort(fastest, STEPS, sizeof *fastest, compare_numbers);
    return fastest[STEPS / 10] > LEAST_SPEED * sum / STEPS;
}
