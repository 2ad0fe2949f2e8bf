/* Handheld shake, added to the binding's existing motion in its local axes. */
#include "generator-context.h"
#include "math/random.h"

static const LqGenParam amount = LQ_NUMBER_PARAM(
    "amount", N_("Drift"), N_("The most that it moves along each axis"), "m", 0, 1e6, "0.02");
static const LqGenParam angle = LQ_NUMBER_PARAM(
    "angle", N_("Wobble"), N_("The most that it turns about each axis"), "°", 0, 30, "0.6");
static const LqGenParam frequency = LQ_NUMBER_PARAM(
    "frequency", N_("Frequency"), N_("Changes of direction per second"), "Hz", 0.01, 30, "1.5");
static const LqGenParam seed =
    LQ_PARAM(LQ_PARAM_INTEGER, "seed", N_("Seed"), N_("The same seed gives the same shake"), "0",
             .min = 0, .max = 0x1p64);
static const LqGenParam fade = LQ_NUMBER_PARAM(
    "fade", N_("Fade"), N_("The time to fade in and out, if it starts or ends within the sequence"),
    "s", 0.001, 3600, "0.5", .is_advanced = TRUE);

/* A cubic B-spline over random values from -1 to 1, so it is smooth and stays in that range. */
static double get_noise(guint64 stream, double x) {
    double u = x - floor(x), v = 1 - u, sum = 0;
    double weights[] = {v * v * v, 4 - 6 * u * u + 3 * u * u * u, 4 - 6 * v * v + 3 * v * v * v,
                        u * u * u};
    for (guint i = 0; i < G_N_ELEMENTS(weights); i++)
        sum += weights[i] * ((double)(lq_random_at(stream, (guint64)x + i) >> 11) * 0x1p-52 - 1);
    return sum / 6;
}

static double get_ramp(const LqGenContext *ctx, LqTick ticks) {
    double u = fmin(lq_gen_to_seconds(ctx, ticks) / lq_gen_get_arg(ctx, &fade)->number, 1);
    return u * u * (3 - 2 * u);
}

static double get_envelope(const LqGenContext *ctx, LqRange window, LqTick tick) {
    if (tick < window.start || tick > window.end)
        return 0;
    return (window.start > ctx->range.start ? get_ramp(ctx, tick - window.start) : 1) *
           (window.end < ctx->range.end ? get_ramp(ctx, window.end - tick) : 1);
}

/* Two octaves of noise. Their frequency ratio, e, is irrational so that they never line up. */
static LqVec3 get_shake(const LqGenContext *ctx, LqRange window, LqTick tick, guint first_axis,
                        double amplitude) {
    double x =
        lq_gen_to_seconds(ctx, tick - ctx->range.start) * lq_gen_get_arg(ctx, &frequency)->number;
    double parts[3];
    for (guint i = 0; i < 3; i++) {
        guint64 stream = lq_random_at(lq_gen_get_arg(ctx, &seed)->whole, first_axis + i);
        parts[i] = 0.75 * get_noise(stream, x) + 0.25 * get_noise(~stream, x * G_E);
    }
    return lq_vec3_scale((LqVec3){parts[0], parts[1], parts[2]},
                         amplitude * get_envelope(ctx, window, tick));
}

static LqValue get_position(LqGenContext *ctx, LqTick tick, gconstpointer window) {
    LqVec3 drift =
        get_shake(ctx, *(const LqRange *)window, tick, 0, lq_gen_get_arg(ctx, &amount)->number);
    drift = lq_quat_rotate(lq_gen_get_view(ctx, tick).rotation, drift);
    return lq_value_from_vec3(lq_vec3_add(lq_gen_get_value(ctx, LQ_CHANNEL_TRANSLATION, tick).vec3,
                                          lq_mat4_transform_direction(&ctx->to_local, drift)));
}

static LqValue get_rotation(LqGenContext *ctx, LqTick tick, gconstpointer window) {
    double amplitude = lq_radians(lq_gen_get_arg(ctx, &angle)->number);
    return lq_value_from_quat(lq_quat_multiply(
        lq_gen_get_value(ctx, LQ_CHANNEL_ROTATION, tick).quat,
        lq_quat_from_euler(get_shake(ctx, *(const LqRange *)window, tick, 3, amplitude))));
}

static gboolean shake(LqGenContext *ctx) {
    LqRange window = ctx->range;
    gboolean drifts = lq_gen_get_arg(ctx, &amount)->number > 0;
    if (!drifts && lq_gen_get_arg(ctx, &angle)->number == 0)
        return lq_gen_fail(ctx, &amount, _("with no drift and no wobble, nothing shakes"));
    return lq_gen_set_range(ctx, ctx->whole, NULL) &&
           (!drifts || lq_gen_fit_keys(ctx, LQ_CHANNEL_TRANSLATION, get_position, &window)) &&
           lq_gen_fit_keys(ctx, LQ_CHANNEL_ROTATION, get_rotation, &window);
}

const LqGenerator lq_generator_shake = {
    "shake",
    N_("Handheld Shake"),
    N_("Add seeded camera shake to the existing motion"),
    "--angle 1 --seed 7",
    1,
    LQ_PARAMS(&lq_param_start, &lq_param_end, &amount, &angle, &frequency, &seed, &fade,
              &lq_param_tolerance, &lq_param_angle_tolerance),
    .reads_motion = TRUE,
    .run = shake,
};
