/* Moves through given poses: a key on each, or few keys near all of them. */
#include "edit/curve-fit.h"
#include "generators.h"

static const LqParam pose = {"pose",
                             N_("Poses"),
                             LQ_PARAM_POSE,
                             NULL,
                             N_("TIME X,Y,Z and then “at X,Y,Z” or PITCH,YAW,ROLL"),
                             .is_list = TRUE};
/* In the order of LqInterpolation. */
static const LqParam interpolation = LQ_CHOICE_PARAM(
    "interpolation", N_("Interpolation"), N_("The motion from each pose to the next"), "cubic",
    LQ_CHOICES("step", "linear", "cubic", "ease-in", "ease-out", "ease-in-out"));
static const LqParam smoothing = {
    "smoothing", N_("Smoothing"), LQ_PARAM_NUMBER, "s", N_("Evens out jerks shorter than this"),
    "0.15",      .min = 0,        .max = 5};
static const LqParam tolerance = LQ_TOLERANCE_PARAM("0.03");
static const LqParam angle_tolerance = LQ_ANGLE_TOLERANCE_PARAM("0.5");

static gboolean take_range_of_poses(LqGenContext *work) {
    LqGenArguments poses = lq_gen_get_args(work, &pose);
    if (poses.count < 2)
        return lq_gen_fail(work, &pose, _("give two or more poses"));
    return lq_gen_set_range_from_times(work, poses, &pose);
}

/* Of LqFitSample: each pose's place, or the rotation of each that has one. */
static GArray *list_samples(const LqGenContext *work, LqChannel channel) {
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(LqFitSample));
    LqGenArguments poses = lq_gen_get_args(work, &pose);
    LQ_EACH (each, poses)
        if (channel == LQ_CHANNEL_TRANSLATION)
            g_array_append_vals(
                samples, &(LqFitSample){each->tick, lq_gen_local_position(work, each->triple)}, 1);
        else if (each->has_rotation)
            g_array_append_vals(
                samples, &(LqFitSample){each->tick, lq_gen_local_rotation(work, each->rotation)},
                1);
    return samples;
}

static gboolean between(LqGenContext *work) {
    if (!take_range_of_poses(work))
        return FALSE;
    LqInterpolation span =
        LQ_INTERPOLATION_STEP + (LqInterpolation)lq_gen_get_arg(work, &interpolation)->whole;
    for (LqChannel channel = LQ_CHANNEL_TRANSLATION; channel <= LQ_CHANNEL_ROTATION; channel++) {
        g_autoptr(GArray) samples = list_samples(work, channel);
        LqKey *keys = samples->len ? lq_gen_add_keys(work, channel, samples->len) : NULL;
        for (guint i = 0; i < samples->len; i++) {
            const LqFitSample *sample = &g_array_index(samples, LqFitSample, i);
            keys[i] = (LqKey){sample->tick, sample->value, .interpolation = span};
        }
    }
    return TRUE;
}

/* The straight line that fits the samples about this one best, under a bell of that width. Unlike a
 * mean, it leaves steady motion as it is, at the ends and over uneven times too. */
static LqValue smooth_at(const LqGenContext *work, LqFitSamples samples, guint at, double width) {
    const LqFitSample *middle = &samples.items[at];
    double sums[3] = {0}, levels[4] = {0}, tilts[4] = {0};
    guint first = at;
    while (first > 0 &&
           lq_gen_to_seconds(work, middle->tick - samples.items[first - 1].tick) < 3 * width)
        first--;
    for (const LqFitSample *near = &samples.items[first]; near < samples.items + samples.count;
         near++) {
        double x = lq_time_since(lq_time_from_tick(near->tick), middle->tick) /
                   (double)work->clock.ticks_per_second / width;
        if (x >= 3)
            break;
        double weight = exp(-x * x / 2);
        sums[0] += weight;
        sums[1] += weight * x;
        sums[2] += weight * x * x;
        for (guint i = 0; i < lq_shape_count_parts(middle->value.shape); i++) {
            levels[i] += weight * (near->value.parts[i] - middle->value.parts[i]);
            tilts[i] += weight * x * (near->value.parts[i] - middle->value.parts[i]);
        }
    }
    LqValue value = middle->value;
    double determinant = sums[0] * sums[2] - sums[1] * sums[1];
    for (guint i = 0; determinant > 1e-12 && i < lq_shape_count_parts(value.shape); i++)
        value.parts[i] += (sums[2] * levels[i] - sums[1] * tilts[i]) / determinant;
    return value.shape == LQ_SHAPE_QUAD ? lq_value_from_quat(lq_quat_normalize(value.quat)) : value;
}

static void reduce(LqGenContext *work, LqChannel channel, LqFitSample *flown, guint count) {
    for (guint i = 1; flown->value.shape == LQ_SHAPE_QUAD && i < count; i++)
        flown[i].value.quat = lq_quat_align(flown[i - 1].value.quat, flown[i].value.quat);
    g_autofree LqFitSample *smooth = g_memdup2(flown, count * sizeof *flown);
    double width = lq_gen_get_arg(work, &smoothing)->number;
    for (guint i = 0; width > 0 && i < count; i++)
        smooth[i].value = smooth_at(work, (LqFitSamples){flown, count}, i, width);
    LqFitOptions options = {work->clock.ticks_per_second, lq_gen_get_tolerance(work, channel),
                            .origin = work->clock.origin, .period = work->period};
    g_auto(LqFit) fit = lq_fit_samples((LqFitSamples){smooth, count}, &options);
    lq_gen_add_fitted_keys(work, channel, fit.keys, fit.error);
}

static gboolean flight(LqGenContext *work) {
    if (!take_range_of_poses(work))
        return FALSE;
    for (LqChannel channel = LQ_CHANNEL_TRANSLATION; channel <= LQ_CHANNEL_ROTATION; channel++) {
        g_autoptr(GArray) samples = list_samples(work, channel);
        if (samples->len > 0)
            reduce(work, channel, (LqFitSample *)samples->data, samples->len);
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
    .run = between,
};

const LqGenerator lq_generator_flight = {
    "flight",
    N_("Recorded Flight"),
    N_("Reduce a flown or measured path to few smooth keys"),
    "--pose '0 0,1,8 0,0,0' --pose '1 0,1,7.9 0,1,0' --pose '2 0,1,7.8 0,2,0'",
    1,
    LQ_PARAMS(&pose, &smoothing, &tolerance, &angle_tolerance),
    .run = flight,
};
