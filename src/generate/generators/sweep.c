/* From one transform to another, in the parent's axes. */
#include "generators.h"

/* Degrees a frame. Any more could not be told from a smaller turn the other way. */
#define FASTEST_TURN 170
#define MAX_ANGLE 360000

static const LqParam from =
    LQ_POINT_PARAM("from", N_("From"), N_("The first translation"), .automatic = N_("as now"));
static const LqParam to =
    LQ_POINT_PARAM("to", N_("To"), N_("The last translation"), .automatic = N_("no change"));
static const LqParam from_rotation = {"from-rotation",
                                      N_("From rotation"),
                                      LQ_PARAM_TRIPLE,
                                      "°",
                                      N_("The first pitch, yaw and roll"),
                                      .automatic = N_("as now"),
                                      -MAX_ANGLE,
                                      MAX_ANGLE};
static const LqParam to_rotation = {"to-rotation",
                                    N_("To rotation"),
                                    LQ_PARAM_TRIPLE,
                                    "°",
                                    N_("The last; each angle goes the whole way"),
                                    .automatic = N_("no change"),
                                    -MAX_ANGLE,
                                    MAX_ANGLE};
static const LqParam turn =
    LQ_ANGLE_PARAM("turn", N_("Turn"), N_("A turn about the axis, of any size"), MAX_ANGLE,
                   .automatic = N_("none"));
static const LqParam axis = {"axis",  N_("Axis"),  LQ_PARAM_TRIPLE, NULL, N_("What it turns about"),
                             "0,1,0", .min = -1e6, .max = 1e6};
static const LqParam from_scale = {"from-scale",
                                   N_("From scale"),
                                   LQ_PARAM_TRIPLE,
                                   NULL,
                                   N_("The first scale"),
                                   .automatic = N_("as now"),
                                   1e-9,
                                   1e9};
static const LqParam to_scale = {"to-scale",
                                 N_("To scale"),
                                 LQ_PARAM_TRIPLE,
                                 NULL,
                                 N_("The last scale"),
                                 .automatic = N_("no change"),
                                 1e-9,
                                 1e9};

/* Degrees. */
typedef struct {
    LqVec3 from, to, axis;
    double turn;
} Turning;

static LqValue get_turned(LqGenContext *work, LqTick tick, gconstpointer data) {
    const Turning *turning = data;
    double part = lq_gen_get_progress(work, tick);
    LqVec3 angles = lq_vec3_scale(lq_vec3_lerp(turning->from, turning->to, part), lq_radians(1));
    return lq_value_from_quat(
        lq_quat_multiply(lq_quat_from_axis_angle(turning->axis, lq_radians(turning->turn * part)),
                         lq_quat_from_euler(angles)));
}

static gboolean sweep_rotation(LqGenContext *work) {
    const LqGenArgument *last = lq_gen_get_arg(work, &to_rotation),
                        *angle = lq_gen_get_arg(work, &turn);
    if (!last && !angle && !lq_gen_get_arg(work, &from_rotation))
        return TRUE;
    LqVec3 now = lq_vec3_scale(
        lq_quat_to_euler(lq_gen_get_value(work, LQ_CHANNEL_ROTATION, work->range.start).quat),
        lq_degrees(1));
    Turning turning = {lq_gen_resolve_triple(work, &from_rotation, now), now,
                       lq_vec3_normalize(lq_gen_get_arg(work, &axis)->triple),
                       angle ? angle->number : 0};
    turning.to = last ? last->triple : angle ? turning.from : now;
    if (lq_vec3_length(turning.axis) == 0)
        return lq_gen_fail(work, &axis, _("an axis needs a direction"));
    double frames = (double)(work->range.end - work->range.start) / (double)work->period;
    if (fabs(turning.turn) + lq_vec3_distance(turning.from, turning.to) >
        FASTEST_TURN * fmax(frames, 1))
        return lq_gen_fail(work, angle ? &turn : &to_rotation, _("that is more than %d° a frame"),
                           FASTEST_TURN);
    return lq_gen_fit_keys(work, LQ_CHANNEL_ROTATION, get_turned, &turning);
}

static gboolean sweep_triple(LqGenContext *work, LqChannel channel, const LqParam *first,
                             const LqParam *last) {
    const LqGenArgument *end = lq_gen_get_arg(work, last);
    if (!end && !lq_gen_get_arg(work, first))
        return TRUE;
    LqValue now = lq_gen_get_value(work, channel, work->range.start);
    if (now.shape == LQ_SHAPE_NONE)
        return lq_gen_fail(work, end ? last : first, _("“%s” has no %s"), work->binding->id,
                           lq_channels[channel].path);
    lq_gen_add_span(work, channel, lq_value_from_vec3(lq_gen_resolve_triple(work, first, now.vec3)),
                    end ? lq_value_from_vec3(end->triple) : now);
    return TRUE;
}

static gboolean sweep(LqGenContext *work) {
    return sweep_triple(work, LQ_CHANNEL_TRANSLATION, &from, &to) && sweep_rotation(work) &&
           sweep_triple(work, LQ_CHANNEL_SCALE, &from_scale, &to_scale) &&
           (work->output_count > 0 ||
            lq_gen_fail(work, &to,
                        _("give a translation, a rotation, a turn or a scale to end with")));
}

const LqGenerator lq_generator_sweep = {
    "sweep",
    N_("Transform Sweep"),
    N_("Move, turn and scale from one transform to another"),
    "--to 0,1,-4 --turn 360",
    1,
    LQ_PARAMS(&lq_param_start, &lq_param_end, &from, &to, &turn, &axis, &from_rotation,
              &to_rotation, &from_scale, &to_scale, &lq_param_easing),
    .run = sweep,
};
