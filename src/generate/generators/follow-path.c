#include "follow-path.h"

#include "apply/apply.h"
#include "edit/lane.h"
#include "eval/curve/cubic.h"
#include "eval/labels.h"

/* "ahead" looks along a chord that spans this fraction of the path each way, to smooth turns. */
#define LOOK_AHEAD 0.08

const LqGenParam lq_param_speed =
    LQ_NUMBER_PARAM("speed", N_("Speed"), N_("The mean speed, instead of an end time"), "m/s", 1e-6,
                    LQ_MAX_COORDINATE, .automatic = N_("by the end"));
const LqGenParam lq_param_look_at = LQ_POINT_PARAM(
    "look-at", N_("Look at"), N_("A point to aim at"), .automatic = N_("none"), .is_seen = TRUE);
const LqGenParam lq_param_target =
    LQ_PARAM(LQ_PARAM_BINDING, "target", N_("Target"), N_("A camera or object to aim at"),
             .automatic = N_("none"));

typedef struct {
    const LqMeasuredPath *measured;
    LqLookMode look;
} Follower;

static double get_distance(const LqGenContext *ctx, const LqMeasuredPath *measured, LqTick tick) {
    LqKeys keys = ctx->rail.distance_keys;
    if (keys.count == 0 || keys.items->interpolation != LQ_INTERPOLATION_CUBIC)
        return lq_measured_path_get_length(measured) * lq_gen_get_progress(ctx, tick);
    const LqKey *to = &keys.items[CLAMP(lq_keys_search(keys, tick), 1, keys.count - 1)],
                *from = to - 1;
    double seconds = lq_gen_to_seconds(ctx, to->tick - from->tick);
    return lq_cubic_at(lq_cubic_hermite(from->value.number, from->out.number * seconds,
                                        to->value.number, to->out.number * seconds),
                       (double)(tick - from->tick) / (double)(to->tick - from->tick));
}

static LqVec3 get_position(const LqGenContext *ctx, const LqMeasuredPath *measured,
                           double distance) {
    return lq_mat4_transform_point(&ctx->to_world,
                                   lq_measured_path_get_position(measured, distance));
}

static LqVec3 find_target(LqGenContext *ctx, LqTick tick) {
    const LqGenArgument *target = lq_gen_get_arg(ctx, &lq_param_target);
    if (!target)
        return lq_gen_get_arg(ctx, &lq_param_look_at)->triple;
    LqMat4 world = lq_frame_get_world_matrix(lq_gen_sample(ctx, tick),
                                             lq_plan_find_binding(ctx->plan, target->id));
    return lq_mat4_get_column(&world, 3);
}

static double get_heading(const LqGenContext *ctx) {
    return lq_node_get_heading(lq_plan_find_node(ctx->plan, ctx->binding->id));
}

static LqValue look_at(const LqGenContext *ctx, LqVec3 from, LqVec3 at) {
    LqQuat look = lq_quat_look(lq_vec3_sub(at, from), (LqVec3){0, 1, 0});
    return lq_gen_local_rotation(
        ctx, get_heading(ctx) == 0 ? look : lq_quat_roll_and_turn(look, 0, get_heading(ctx)));
}

static LqValue get_rotation(LqGenContext *ctx, LqTick tick, gconstpointer data) {
    const Follower *follower = data;
    double distance = get_distance(ctx, follower->measured, tick);
    if (follower->look == LQ_LOOK_AIM)
        return look_at(ctx, get_position(ctx, follower->measured, distance),
                       find_target(ctx, tick));
    double offset = lq_measured_path_get_length(follower->measured) * LOOK_AHEAD;
    LqVec3 behind = get_position(ctx, follower->measured, distance - offset);
    LqVec3 ahead = get_position(ctx, follower->measured, distance + offset);
    /* Look level, unless the path is vertical and so has no heading. */
    if (hypot(ahead.x - behind.x, ahead.z - behind.z) > offset * 1e-6)
        ahead.y = behind.y;
    return look_at(ctx, behind, ahead);
}

/* Giving a point or a target implies "aim". */
static gboolean choose_look(LqGenContext *ctx, const LqGenParam *orientation, LqLookMode *look) {
    const LqGenArgument *point = lq_gen_get_arg(ctx, &lq_param_look_at),
                        *target = lq_gen_get_arg(ctx, &lq_param_target);
    *look = point || target ? LQ_LOOK_AIM : (LqLookMode)lq_gen_get_arg(ctx, orientation)->whole;
    lq_invocation_set(ctx->invocation, orientation->name, orientation->choices[*look]);
    if (point && target)
        return lq_gen_fail(ctx, &lq_param_target,
                           _("give a point or a target to aim at, not both"));
    if (target && g_str_equal(target->id, ctx->binding->id))
        return lq_gen_fail(ctx, &lq_param_target, _("“%s” cannot aim at itself"),
                           lq_gen_name_binding(ctx));
    return *look != LQ_LOOK_AIM || point || target ||
           lq_gen_fail(ctx, &lq_param_look_at, _("give a point or a target to aim at"));
}

/* An aim applies to a whole track, so a shorter move gets fitted keys instead. */
static gboolean add_rotation(LqGenContext *ctx, const Follower *follower) {
    const LqGenArgument *target = lq_gen_get_arg(ctx, &lq_param_target);
    if (follower->look == LQ_LOOK_PATH) {
        lq_gen_follow_rail(ctx, LQ_CHANNEL_ROTATION);
    } else if (target && lq_range_covers(ctx->range, ctx->whole)) {
        lq_gen_add_keys(ctx, LQ_CHANNEL_ROTATION, 0);
        ctx->outputs[ctx->output_count - 1].aim = lq_scratch_copy(
            ctx->scratch, &(LqAim){target->id, .heading = get_heading(ctx)}, sizeof(LqAim), 1, 0);
    } else if (follower->look != LQ_LOOK_KEYED) {
        return lq_gen_fit_keys(ctx, LQ_CHANNEL_ROTATION, get_rotation, follower);
    }
    return TRUE;
}

static gboolean time_by_speed(LqGenContext *ctx, double length) {
    const LqGenArgument *speed = lq_gen_get_arg(ctx, &lq_param_speed);
    double metres = length * cbrt(fabs(lq_mat4_determinant(&ctx->to_world)));
    if (speed && lq_gen_get_arg(ctx, &lq_param_end))
        return lq_gen_fail(ctx, &lq_param_speed, _("give a speed or an end, not both"));
    if (speed) {
        double ticks = round(metres / speed->number * (double)ctx->clock.ticks_per_second);
        LqTick duration = (LqTick)CLAMP(ticks, 1, 2.0 * (double)LQ_MAX_EXACT_TICK);
        if (!lq_gen_set_range(ctx, (LqRange){ctx->range.start, ctx->range.start + duration},
                              &lq_param_speed))
            return FALSE;
    }
    lq_gen_note(ctx, _("The path is %.4g m long, at a mean speed of %.3g m/s."), metres,
                metres / lq_gen_to_seconds(ctx, ctx->range.end - ctx->range.start));
    LqKey keys[] = {
        {ctx->range.start, lq_value_from_number(0), .interpolation = lq_gen_get_interpolation(ctx)},
        {ctx->range.end, lq_value_from_number(length)}};
    if (keys->interpolation != LQ_INTERPOLATION_LINEAR)
        ctx->rail.distance_keys =
            (LqKeys){lq_scratch_copy(ctx->scratch, keys, sizeof *keys, 2, 0), 2};
    return TRUE;
}

static double get_speed(const LqGenContext *ctx, const LqKey *from) {
    return (from[1].value.number - from->value.number) /
           lq_gen_to_seconds(ctx, from[1].tick - from->tick);
}

/* The speed at a point is the harmonic mean of its two legs' speeds, so motion never reverses. */
static void time_by_points(LqGenContext *ctx, const LqPath *path, const LqMeasuredPath *measured,
                           LqGenArguments times) {
    LqKey *keys = lq_scratch_keep(ctx->scratch, g_new0(LqKey, times.count));
    LqEasing easing = (LqEasing)lq_gen_get_arg(ctx, &lq_param_easing)->whole;
    guint last = times.count - 1;
    double distance = 0;
    for (guint i = 0; i <= last; i++) {
        distance = i == last
                       ? lq_measured_path_get_length(measured)
                       : lq_measured_path_find_point(measured, path->points.items[i], distance);
        keys[i] = (LqKey){times.items[i].tick, lq_value_from_number(distance),
                          .interpolation = LQ_INTERPOLATION_CUBIC, .tangents = LQ_TANGENTS_JOINED};
    }
    for (guint i = 0; i <= last; i++) {
        double before = get_speed(ctx, &keys[i > 0 ? i - 1 : 0]),
               after = get_speed(ctx, &keys[MIN(i, last - 1)]);
        gboolean is_at_rest =
            (i == 0 && (easing & LQ_EASING_IN)) || (i == last && (easing & LQ_EASING_OUT));
        keys[i].out = lq_value_from_number(
            is_at_rest || before + after == 0 ? 0 : 2 * before * after / (before + after));
    }
    ctx->rail.distance_keys = (LqKeys){keys, times.count};
}

static gboolean hold_still(LqGenContext *ctx, const Follower *follower) {
    LqValue position = lq_value_from_vec3(lq_measured_path_get_position(follower->measured, 0));
    lq_gen_add_span(ctx, LQ_CHANNEL_TRANSLATION, position, position);
    lq_gen_note(ctx, _("The path has no length, so nothing moves."));
    return follower->look != LQ_LOOK_AIM || add_rotation(ctx, follower);
}

gboolean lq_gen_follow_path(LqGenContext *ctx, const LqPath *path, LqGenArguments times,
                            const LqGenParam *orientation) {
    g_autoptr(LqMeasuredPath) measured = lq_measured_path_new(path);
    Follower follower = {measured};
    if (!choose_look(ctx, orientation, &follower.look))
        return FALSE;
    if (lq_measured_path_get_length(measured) == 0)
        return hold_still(ctx, &follower);
    if (times.count > 0)
        time_by_points(ctx, path, measured, times);
    else if (!time_by_speed(ctx, lq_measured_path_get_length(measured)))
        return FALSE;
    ctx->rail.path = path->id;
    ctx->rail.heading = get_heading(ctx);
    if (!path->id)
        ctx->path = *path;
    lq_gen_follow_rail(ctx, LQ_CHANNEL_TRANSLATION);
    return add_rotation(ctx, &follower);
}
