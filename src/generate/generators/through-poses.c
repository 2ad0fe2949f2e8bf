/* "between" puts a key on each pose, and "flight" fits few keys to many poses. */
#include "edit/curve-fit.h"
#include "generator-context.h"

static const LqGenParam pose =
    LQ_PARAM(LQ_PARAM_POSE, "pose", N_("Poses"),
             N_("TIME X,Y,Z and then “at X,Y,Z” or PITCH,YAW,ROLL"), .is_list = TRUE);
/* In the order of LqInterpolation. */
static const LqGenParam interpolation =
    LQ_PARAM(LQ_PARAM_CHOICE, "interpolation", N_("Interpolation"),
             N_("The motion from each pose to the next"), "cubic",
             LQ_CHOICES("step", "linear", "cubic", "ease-in", "ease-out", "ease-in-out"));
static const LqGenParam smoothing = LQ_NUMBER_PARAM(
    "smoothing", N_("Smoothing"), N_("Smooths out jitter shorter than this"), "s", 0, 5, "0.15");
static const LqGenParam tolerance = LQ_TOLERANCE_PARAM("0.03");
static const LqGenParam angle_tolerance = LQ_ANGLE_TOLERANCE_PARAM("0.5");

/* Of LqFitSample: each pose's position, or the rotation of each that has one. */
static GArray *list_samples(const LqGenContext *ctx, LqChannel channel) {
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(LqFitSample));
    LqGenArguments poses = lq_gen_get_args(ctx, &pose);
    LQ_EACH (each, poses)
        if (channel == LQ_CHANNEL_TRANSLATION)
            g_array_append_vals(
                samples, &(LqFitSample){each->tick, lq_gen_local_position(ctx, each->triple)}, 1);
        else if (each->has_rotation)
            g_array_append_vals(
                samples, &(LqFitSample){each->tick, lq_gen_local_rotation(ctx, each->rotation)}, 1);
    return samples;
}

static void add_key_per_pose(LqGenContext *ctx, LqChannel channel, LqFitSample *poses,
                             guint count) {
    LqInterpolation span =
        LQ_INTERPOLATION_STEP + (LqInterpolation)lq_gen_get_arg(ctx, &interpolation)->whole;
    LqKey *keys = lq_gen_add_keys(ctx, channel, count);
    for (guint i = 0; i < count; i++)
        keys[i] = (LqKey){poses[i].tick, poses[i].value, .interpolation = span};
}

/* Local linear regression with Gaussian weights. Unlike a moving average, it leaves steady motion
 * unchanged, even at the ends and with uneven times. */
static LqValue smooth_at(const LqGenContext *ctx, LqFitSamples samples, guint at, double sigma) {
    const LqFitSample *middle = &samples.items[at];
    double moments[3] = {0}, sum_y[4] = {0}, sum_xy[4] = {0};
    guint first = at;
    while (first > 0 &&
           lq_gen_to_seconds(ctx, middle->tick - samples.items[first - 1].tick) < 3 * sigma)
        first--;
    for (const LqFitSample *other = &samples.items[first]; other < samples.items + samples.count;
         other++) {
        double x = lq_time_since(lq_time_from_tick(other->tick), middle->tick) /
                   (double)ctx->clock.ticks_per_second / sigma;
        if (x >= 3)
            break;
        double weight = exp(-x * x / 2);
        moments[0] += weight;
        moments[1] += weight * x;
        moments[2] += weight * x * x;
        for (guint i = 0; i < lq_shape_count_parts(middle->value.shape); i++) {
            sum_y[i] += weight * (other->value.parts[i] - middle->value.parts[i]);
            sum_xy[i] += weight * x * (other->value.parts[i] - middle->value.parts[i]);
        }
    }
    LqValue value = middle->value;
    double determinant = moments[0] * moments[2] - moments[1] * moments[1];
    for (guint i = 0; determinant > 1e-12 && i < lq_shape_count_parts(value.shape); i++)
        value.parts[i] += (moments[2] * sum_y[i] - moments[1] * sum_xy[i]) / determinant;
    return value.shape == LQ_SHAPE_QUAD ? lq_value_from_quat(lq_quat_normalize(value.quat)) : value;
}

static void smooth_and_fit(LqGenContext *ctx, LqChannel channel, LqFitSample *recorded,
                           guint count) {
    for (guint i = 1; recorded->value.shape == LQ_SHAPE_QUAD && i < count; i++)
        recorded[i].value.quat = lq_quat_align(recorded[i - 1].value.quat, recorded[i].value.quat);
    g_autofree LqFitSample *smooth = g_memdup2(recorded, count * sizeof *recorded);
    double sigma = lq_gen_get_arg(ctx, &smoothing)->number;
    for (guint i = 0; sigma > 0 && i < count; i++)
        smooth[i].value = smooth_at(ctx, (LqFitSamples){recorded, count}, i, sigma);
    LqFitOptions options = {ctx->clock.ticks_per_second, lq_gen_get_tolerance(ctx, channel),
                            .origin = ctx->clock.origin, .period = ctx->period};
    g_auto(LqFit) fit = lq_fit_samples((LqFitSamples){smooth, count}, &options);
    lq_gen_add_fitted_keys(ctx, channel, fit.keys, fit.error);
}

static gboolean key_poses(LqGenContext *ctx) {
    LqGenArguments poses = lq_gen_get_args(ctx, &pose);
    if (poses.count < 2)
        return lq_gen_fail(ctx, &pose, _("give two or more poses"));
    if (!lq_gen_set_range_from_times(ctx, poses, &pose))
        return FALSE;
    for (LqChannel channel = LQ_CHANNEL_TRANSLATION; channel <= LQ_CHANNEL_ROTATION; channel++) {
        g_autoptr(GArray) samples = list_samples(ctx, channel);
        if (samples->len > 0 && ctx->generator == &lq_generator_flight)
            smooth_and_fit(ctx, channel, (LqFitSample *)samples->data, samples->len);
        else if (samples->len > 0)
            add_key_per_pose(ctx, channel, (LqFitSample *)samples->data, samples->len);
    }
    return TRUE;
}

const LqGenerator lq_generator_between = {
    "between",
    N_("Between Poses"),
    N_("Pass through poses at given times"),
    "--pose '0 0,1.6,8 at 0,1,0' --pose '2s 4,2,4 at 0,1,0' --pose '96 5,1,0 at 0,1,0'",
    1,
    LQ_PARAMS(&pose, &interpolation),
    .run = key_poses,
};

const LqGenerator lq_generator_flight = {
    "flight",
    N_("Recorded Flight"),
    N_("Reduce a flown or measured path to few smooth keys"),
    "--pose '0 0,1,8 0,0,0' --pose '1 0,1,7.9 0,1,0' --pose '2 0,1,7.8 0,2,0'",
    1,
    LQ_PARAMS(&pose, &smoothing, &tolerance, &angle_tolerance),
    .run = key_poses,
};
