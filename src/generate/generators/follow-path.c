#include "follow-path.h"

#include "apply/apply.h"
#include "edit/lane.h"
#include "eval/curve/cubic.h"

/* Looking ahead follows the chord over this part of the path each way, which rounds off turns. */
#define LOOK_AHEAD 0.08

const LqParam lq_param_speed = {"speed",
                                N_("Speed"),
                                LQ_PARAM_NUMBER,
                                "m/s",
                                N_("The mean speed, in place of an end"),
                                .automatic = N_("by the end"),
                                1e-6,
                                LQ_MAX_COORDINATE};
const LqParam lq_param_look_at = LQ_POINT_PARAM("look-at", N_("Look at"), N_("A point to aim at"),
                                                .automatic = N_("none"), .is_seen = TRUE);
const LqParam lq_param_target = {"target",
                                 N_("Target"),
                                 LQ_PARAM_BINDING,
                                 NULL,
                                 N_("A binding to aim at"),
                                 .automatic = N_("none")};

typedef struct {
    const LqMeasuredPath *route;
    LqLookMode look;
} Journey;

static double get_distance(const LqGenContext *work, const LqMeasuredPath *route, LqTick tick) {
    LqKeys keys = work->rail.distance_keys;
    if (keys.count == 0 || keys.items->interpolation != LQ_INTERPOLATION_CUBIC)
        return lq_measured_path_get_length(route) * lq_gen_get_progress(work, tick);
    const LqKey *to = &keys.items[CLAMP(lq_keys_search(keys, tick), 1, keys.count - 1)],
                *from = to - 1;
    double seconds = lq_gen_to_seconds(work, to->tick - from->tick);
    return lq_cubic_at(lq_cubic_hermite(from->value.number, from->out.number * seconds,
                                        to->value.number, to->out.number * seconds),
                       (double)(tick - from->tick) / (double)(to->tick - from->tick));
}

static LqVec3 locate(const LqGenContext *work, const LqMeasuredPath *route, double distance) {
    return lq_mat4_transform_point(&work->to_world, lq_measured_path_get_position(route, distance));
}

static LqVec3 find_target(LqGenContext *work, LqTick tick) {
    const LqGenArgument *target = lq_gen_get_arg(work, &lq_param_target);
    if (!target)
        return lq_gen_get_arg(work, &lq_param_look_at)->triple;
    LqMat4 world = lq_frame_get_world_matrix(lq_gen_sample(work, tick),
                                             lq_plan_find_binding(work->plan, target->id));
    return lq_mat4_get_column(&world, 3);
}

static LqValue get_rotation(LqGenContext *work, LqTick tick, gconstpointer data) {
    const Journey *journey = data;
    double distance = get_distance(work, journey->route, tick);
    if (journey->look == LQ_LOOK_AIM)
        return lq_gen_look_at(work, locate(work, journey->route, distance),
                              find_target(work, tick));
    double reach = lq_measured_path_get_length(journey->route) * LOOK_AHEAD;
    LqVec3 behind = locate(work, journey->route, distance - reach);
    LqVec3 ahead = locate(work, journey->route, distance + reach);
    /* A way that goes straight up has no heading of its own. */
    if (hypot(ahead.x - behind.x, ahead.z - behind.z) > reach * 1e-6)
        ahead.y = behind.y;
    return lq_gen_look_at(work, behind, ahead);
}

/* Naming something to aim at says enough. */
static gboolean choose_look(LqGenContext *work, const LqParam *orientation, LqLookMode *look) {
    const LqGenArgument *point = lq_gen_get_arg(work, &lq_param_look_at),
                        *target = lq_gen_get_arg(work, &lq_param_target);
    *look = point || target ? LQ_LOOK_AIM : (LqLookMode)lq_gen_get_arg(work, orientation)->whole;
    lq_invocation_set(work->recipe, orientation->name, orientation->choices[*look]);
    if (point && target)
        return lq_gen_fail(work, &lq_param_target,
                           _("give a point or a binding to aim at, not both"));
    if (target && g_str_equal(target->id, work->binding->id))
        return lq_gen_fail(work, &lq_param_target, _("“%s” cannot aim at itself"), target->id);
    return *look != LQ_LOOK_AIM || point || target ||
           lq_gen_fail(work, &lq_param_look_at, _("give a point or a binding to aim at"));
}

/* An aim is a whole track's, so a shorter move gets keys that do the same. */
static gboolean add_rotation(LqGenContext *work, const Journey *journey) {
    const LqGenArgument *target = lq_gen_get_arg(work, &lq_param_target);
    if (journey->look == LQ_LOOK_PATH) {
        lq_gen_follow_rail(work, LQ_CHANNEL_ROTATION);
    } else if (target && lq_range_covers(work->range, work->sequence->range)) {
        lq_gen_add_keys(work, LQ_CHANNEL_ROTATION, 0);
        work->outputs[work->output_count - 1].aim =
            lq_scratch_copy(work->scratch, &(LqAim){target->id}, sizeof(LqAim), 1, 0);
    } else if (journey->look != LQ_LOOK_KEYED) {
        return lq_gen_fit_keys(work, LQ_CHANNEL_ROTATION, get_rotation, journey);
    }
    return TRUE;
}

static gboolean pace_by_speed(LqGenContext *work, double length) {
    const LqGenArgument *speed = lq_gen_get_arg(work, &lq_param_speed);
    double metres = length * cbrt(fabs(lq_mat4_determinant(&work->to_world)));
    if (speed && lq_gen_get_arg(work, &lq_param_end))
        return lq_gen_fail(work, &lq_param_speed, _("give a speed or an end, not both"));
    if (speed) {
        double ticks = round(metres / speed->number * (double)work->clock.ticks_per_second);
        LqTick duration = (LqTick)CLAMP(ticks, 1, 2.0 * (double)LQ_MAX_EXACT_TICK);
        if (!lq_gen_set_range(work, (LqRange){work->range.start, work->range.start + duration},
                              &lq_param_speed))
            return FALSE;
    }
    lq_gen_note(work, _("The path is %.4g m long, at a mean speed of %.3g m/s."), metres,
                metres / lq_gen_to_seconds(work, work->range.end - work->range.start));
    LqKey keys[] = {{work->range.start, lq_value_from_number(0),
                     .interpolation = lq_gen_get_interpolation(work)},
                    {work->range.end, lq_value_from_number(length)}};
    if (keys->interpolation != LQ_INTERPOLATION_LINEAR)
        work->rail.distance_keys =
            (LqKeys){lq_scratch_copy(work->scratch, keys, sizeof *keys, 2, 0), 2};
    return TRUE;
}

static double get_pace(const LqGenContext *work, const LqKey *from) {
    return (from[1].value.number - from->value.number) /
           lq_gen_to_seconds(work, from[1].tick - from->tick);
}

/* The speed at a point is the harmonic mean of the legs' beside it, which never turns back. */
static void pace_by_times(LqGenContext *work, const LqPath *path, const LqMeasuredPath *route,
                          LqGenArguments times) {
    LqKey *keys = lq_scratch_keep(work->scratch, g_new0(LqKey, times.count));
    LqEasing easing = (LqEasing)lq_gen_get_arg(work, &lq_param_easing)->whole;
    guint last = times.count - 1;
    double distance = 0;
    for (guint i = 0; i <= last; i++) {
        distance = i == last ? lq_measured_path_get_length(route)
                             : lq_measured_path_find_point(route, path->points.items[i], distance);
        keys[i] = (LqKey){times.items[i].tick, lq_value_from_number(distance),
                          .interpolation = LQ_INTERPOLATION_CUBIC, .tangents = LQ_TANGENTS_JOINED};
    }
    for (guint i = 0; i <= last; i++) {
        double before = get_pace(work, &keys[i > 0 ? i - 1 : 0]),
               after = get_pace(work, &keys[MIN(i, last - 1)]);
        gboolean rests =
            (i == 0 && (easing & LQ_EASING_IN)) || (i == last && (easing & LQ_EASING_OUT));
        keys[i].out = lq_value_from_number(
            rests || before + after == 0 ? 0 : 2 * before * after / (before + after));
    }
    work->rail.distance_keys = (LqKeys){keys, times.count};
}

static gboolean hold(LqGenContext *work, const Journey *journey) {
    LqValue place = lq_value_from_vec3(lq_measured_path_get_position(journey->route, 0));
    lq_gen_add_span(work, LQ_CHANNEL_TRANSLATION, place, place);
    lq_gen_note(work, _("The path never moves, so this is a hold."));
    return journey->look != LQ_LOOK_AIM || add_rotation(work, journey);
}

gboolean lq_gen_follow_path(LqGenContext *work, const LqPath *path, LqGenArguments times,
                            const LqParam *orientation) {
    g_autoptr(LqMeasuredPath) route = lq_measured_path_new(path);
    Journey journey = {route};
    if (!choose_look(work, orientation, &journey.look))
        return FALSE;
    if (lq_measured_path_get_length(route) == 0)
        return hold(work, &journey);
    if (times.count > 0)
        pace_by_times(work, path, route, times);
    else if (!pace_by_speed(work, lq_measured_path_get_length(route)))
        return FALSE;
    work->rail.path = path->id;
    if (!path->id)
        work->path = *path;
    lq_gen_follow_rail(work, LQ_CHANNEL_TRANSLATION);
    return add_rotation(work, &journey);
}
