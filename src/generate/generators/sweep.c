/* Moves from one transform to another, in the parent's space. */
#include "generator-context.h"

/* Degrees per frame. A faster turn would alias with a slower one the other way. */
#define MAX_TURN_RATE 170
#define MAX_ANGLE 360000

// clang-format off
#define ROTATION_PARAM(name, label, help, automatic) \
    {name, label, LQ_PARAM_TRIPLE, "°", help, NULL, automatic, -MAX_ANGLE, MAX_ANGLE}
#define SCALE_PARAM(name, label, help, automatic) \
    {name, label, LQ_PARAM_TRIPLE, NULL, help, NULL, automatic, 1e-9, 1e9}
// clang-format on

static const LqGenParam from =
    LQ_POINT_PARAM("from", N_("From"), N_("The first position"), .automatic = N_("as now"));
static const LqGenParam to =
    LQ_POINT_PARAM("to", N_("To"), N_("The last position"), .automatic = N_("no change"));
static const LqGenParam from_rotation = ROTATION_PARAM(
    "from-rotation", N_("From rotation"), N_("The first pitch, yaw and roll"), N_("as now"));
static const LqGenParam to_rotation =
    ROTATION_PARAM("to-rotation", N_("To rotation"),
                   N_("The last pitch, yaw and roll, which may exceed 360"), N_("no change"));
static const LqGenParam turn =
    LQ_NUMBER_PARAM("turn", N_("Turn"), N_("A turn about the axis, of any size"), "°", -MAX_ANGLE,
                    MAX_ANGLE, .automatic = N_("none"));
static const LqGenParam axis =
    LQ_PARAM(LQ_PARAM_TRIPLE, "axis", N_("Axis"), N_("The axis of the turn"), "0,1,0", .min = -1e6,
             .max = 1e6);
static const LqGenParam from_scale =
    SCALE_PARAM("from-scale", N_("From scale"), N_("The first scale"), N_("as now"));
static const LqGenParam to_scale =
    SCALE_PARAM("to-scale", N_("To scale"), N_("The last scale"), N_("no change"));

/* Degrees. */
typedef struct {
    LqVec3 from, to, axis;
    double turn;
} Rotation;

static LqValue get_rotation(LqGenContext *ctx, LqTick tick, gconstpointer data) {
    const Rotation *rotation = data;
    double u = lq_gen_get_progress(ctx, tick);
    LqVec3 angles = lq_vec3_scale(lq_vec3_lerp(rotation->from, rotation->to, u), lq_radians(1));
    return lq_value_from_quat(
        lq_quat_multiply(lq_quat_from_axis_angle(rotation->axis, lq_radians(rotation->turn * u)),
                         lq_quat_from_euler(angles)));
}

static gboolean sweep_rotation(LqGenContext *ctx) {
    const LqGenArgument *last = lq_gen_get_arg(ctx, &to_rotation),
                        *angle = lq_gen_get_arg(ctx, &turn);
    if (!last && !angle && !lq_gen_get_arg(ctx, &from_rotation))
        return TRUE;
    LqVec3 now = lq_vec3_scale(
        lq_quat_to_euler(lq_gen_get_value(ctx, LQ_CHANNEL_ROTATION, ctx->range.start).quat),
        lq_degrees(1));
    Rotation rotation = {lq_gen_resolve_triple(ctx, &from_rotation, now), now,
                         lq_vec3_normalize(lq_gen_get_arg(ctx, &axis)->triple),
                         angle ? angle->number : 0};
    rotation.to = last ? last->triple : angle ? rotation.from : now;
    if (lq_vec3_length(rotation.axis) == 0)
        return lq_gen_fail(ctx, &axis, _("an axis needs a direction"));
    double frames = (double)(ctx->range.end - ctx->range.start) / (double)ctx->period;
    if (fabs(rotation.turn) + lq_vec3_distance(rotation.from, rotation.to) >
        MAX_TURN_RATE * fmax(frames, 1))
        return lq_gen_fail(ctx, angle ? &turn : &to_rotation,
                           _("the turn is faster than %d° a frame"), MAX_TURN_RATE);
    return lq_gen_fit_keys(ctx, LQ_CHANNEL_ROTATION, get_rotation, &rotation);
}

static gboolean sweep_triple(LqGenContext *ctx, LqChannel channel, const LqGenParam *first,
                             const LqGenParam *last) {
    const LqGenArgument *end = lq_gen_get_arg(ctx, last);
    if (!end && !lq_gen_get_arg(ctx, first))
        return TRUE;
    LqValue now = lq_gen_get_value(ctx, channel, ctx->range.start);
    if (now.shape == LQ_SHAPE_NONE)
        return lq_gen_fail(ctx, end ? last : first, _("“%s” has no %s"), lq_gen_name_binding(ctx),
                           lq_name_property(ctx->problems, &lq_channels[channel]));
    lq_gen_add_span(ctx, channel, lq_value_from_vec3(lq_gen_resolve_triple(ctx, first, now.vec3)),
                    end ? lq_value_from_vec3(end->triple) : now);
    return TRUE;
}

static gboolean sweep(LqGenContext *ctx) {
    return sweep_triple(ctx, LQ_CHANNEL_TRANSLATION, &from, &to) && sweep_rotation(ctx) &&
           sweep_triple(ctx, LQ_CHANNEL_SCALE, &from_scale, &to_scale) &&
           (ctx->output_count > 0 ||
            lq_gen_fail(ctx, &to, _("give a position, a rotation, a turn or a scale to end with")));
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
