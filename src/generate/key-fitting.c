/* Keys for a motion that is known only by asking it. It is sampled until straight lines between the
 * samples are far within the tolerance, which also corners every jump between two ticks. Each
 * stretch between jumps is then fitted, and the fit is measured between the samples too. */
#include "edit/curve-fit.h"
#include "generator-context.h"

#define SAMPLES_A_FRAME 4
#define MAX_SAMPLES 2000000
/* Parts of the tolerance: for a line between samples, and for keys at the samples. */
#define CHORD_SHARE 0.125
#define FIT_SHARE 0.95
#define CHECKS_A_GAP 4
#define CLIMBS 8
#define MAX_TRIES 16
#define FINE_TOLERANCE 1e-5

typedef struct {
    LqGenContext *work;
    LqMotionFunc motion;
    gconstpointer data;
    double tolerance;
    GArray *samples;
} Fitting;

static LqFitSample take(const Fitting *fitting, LqTick tick) {
    return (LqFitSample){tick, fitting->motion(fitting->work, tick, fitting->data)};
}

static gboolean has_stopped(const Fitting *fitting) {
    return fitting->samples->len > MAX_SAMPLES ||
           g_cancellable_is_cancelled(fitting->work->cancellable);
}

/* Appends what is needed after `from`, up to and with `to`. */
static void sample_between(Fitting *fitting, LqFitSample from, LqFitSample to) {
    if (to.tick - from.tick > 1 && !has_stopped(fitting)) {
        LqFitSample middle = take(fitting, from.tick + (to.tick - from.tick) / 2);
        LqValue line = lq_fit_sample_span(&(LqKey){from.tick, from.value},
                                          &(LqKey){to.tick, to.value}, middle.tick, 1);
        if (lq_fit_distance(&line, &middle.value) > fitting->tolerance * CHORD_SHARE) {
            sample_between(fitting, from, middle);
            sample_between(fitting, middle, to);
            return;
        }
    }
    g_array_append_val(fitting->samples, to);
}

static void sample_range(Fitting *fitting) {
    const LqGenContext *work = fitting->work;
    LqTick length = work->range.end - work->range.start;
    LqFitSample from = take(fitting, work->range.start);
    g_array_append_val(fitting->samples, from);
    for (guint64 i = 1; from.tick < work->range.end && !has_stopped(fitting); i++) {
        LqTick offset = i / SAMPLES_A_FRAME * work->period +
                        i % SAMPLES_A_FRAME * (work->period / SAMPLES_A_FRAME);
        LqFitSample to = take(fitting, work->range.start + MIN(offset, length));
        sample_between(fitting, from, to);
        from = to;
    }
}

typedef struct {
    LqFitSample truth;
    double error;
} Miss;

/* Keeps the worse of `worst` and the miss at that tick of the span after `key`. */
static void check(const Fitting *fitting, const LqKey *key, LqTick tick, Miss *worst) {
    LqFitSample truth = take(fitting, CLAMP(tick, key->tick, key[1].tick));
    LqValue fitted =
        lq_fit_sample_span(key, key + 1, truth.tick, fitting->work->clock.ticks_per_second);
    double error = lq_fit_distance(&fitted, &truth.value);
    if (error >= worst->error)
        *worst = (Miss){truth, error};
}

/* A miss that comes near the tolerance may peak sharply between two checks, so it is climbed. */
static Miss check_gap(const Fitting *fitting, const LqKey *key, LqTick from, LqTick gap) {
    Miss worst = {0};
    for (guint part = 0; part < CHECKS_A_GAP; part++)
        check(fitting, key, from + gap * part / CHECKS_A_GAP, &worst);
    LqTick step = gap / CHECKS_A_GAP;
    for (guint i = 0; i < CLIMBS && step > 0 && worst.error > fitting->tolerance / 2;
         i++, step /= 2) {
        LqTick top = worst.truth.tick;
        check(fitting, key, top - MIN(step, top - from), &worst);
        check(fitting, key, MIN(top + step, from + gap), &worst);
    }
    return worst;
}

/* Returns the largest error. `better` gains the samples, and between them those that were missed.
 */
static double measure_fit(const Fitting *fitting, LqFitSamples samples, LqKeys keys,
                          GArray *better) {
    double error = 0;
    const LqKey *key = keys.items;
    g_array_append_vals(better, samples.items, 1);
    for (const LqFitSample *from = samples.items; from + 1 < samples.items + samples.count;
         from++) {
        key += key[1].tick <= from->tick;
        Miss worst = check_gap(fitting, key, from->tick, from[1].tick - from->tick);
        error = fmax(error, worst.error);
        if (worst.error > fitting->tolerance * FIT_SHARE && worst.truth.tick > from->tick &&
            worst.truth.tick < from[1].tick)
            g_array_append_val(better, worst.truth);
        g_array_append_vals(better, from + 1, 1);
    }
    return error;
}

/* Appends its keys, the last a step, and returns their error. */
static double fit_stretch(const Fitting *fitting, LqFitSamples samples, guint tries, GArray *keys) {
    const LqGenContext *work = fitting->work;
    LqFitOptions options = {work->clock.ticks_per_second, fitting->tolerance * FIT_SHARE,
                            .may_be_linear = TRUE, work->clock.origin, work->period};
    g_auto(LqFit) fit = lq_fit_samples(samples, &options);
    g_autoptr(GArray) better = g_array_new(FALSE, FALSE, sizeof(LqFitSample));
    double error = measure_fit(fitting, samples, fit.keys, better);
    if (error > fitting->tolerance && tries > 1 && !has_stopped(fitting))
        return fit_stretch(fitting, (LqFitSamples){(const LqFitSample *)better->data, better->len},
                           tries - 1, keys);
    gboolean holds = fit.keys.count == 2 &&
                     fit.keys.items->interpolation != LQ_INTERPOLATION_CUBIC &&
                     lq_value_equal(&fit.keys.items[0].value, &fit.keys.items[1].value);
    g_array_append_vals(keys, fit.keys.items, holds ? 1 : fit.keys.count);
    g_array_index(keys, LqKey, keys->len - 1).interpolation = LQ_INTERPOLATION_STEP;
    return error;
}

static double measure_change(LqFitSample from, LqFitSample to) {
    return lq_fit_distance(&from.value, &to.value);
}

/* Motion that is merely fast goes about as far in the tick before or after. */
static gboolean is_jump(const Fitting *fitting, const LqFitSample *from) {
    if (from[1].tick != from->tick + 1)
        return FALSE;
    LqRange range = fitting->work->range;
    double before = measure_change(take(fitting, from->tick - (from->tick > range.start)), *from);
    double after =
        measure_change(from[1], take(fitting, from[1].tick + (from[1].tick < range.end)));
    return measure_change(from[0], from[1]) >
           fitting->tolerance * CHORD_SHARE + 2 * fmax(before, after);
}

static double fit_stretches(const Fitting *fitting, GArray *keys) {
    const LqFitSample *samples = (const LqFitSample *)fitting->samples->data;
    double error = 0;
    for (guint first = 0, last = 0; first < fitting->samples->len; first = ++last) {
        while (last + 1 < fitting->samples->len && !is_jump(fitting, &samples[last]))
            last++;
        error = fmax(error, fit_stretch(fitting, (LqFitSamples){samples + first, last - first + 1},
                                        MAX_TRIES, keys));
    }
    g_array_index(keys, LqKey, keys->len - 1).interpolation = LQ_INTERPOLATION_DEFAULT;
    return error;
}

static const LqParam *find_tolerance(const LqGenContext *work, LqChannel channel) {
    return lq_generator_find_param(
        work->generator, channel == LQ_CHANNEL_TRANSLATION ? "tolerance" : "angle-tolerance");
}

double lq_gen_get_tolerance(const LqGenContext *work, LqChannel channel) {
    const LqParam *param = find_tolerance(work, channel);
    if (!param)
        return FINE_TOLERANCE;
    double given = lq_gen_get_arg(work, param)->number;
    return channel == LQ_CHANNEL_TRANSLATION ? given : lq_radians(given);
}

void lq_gen_add_fitted_keys(LqGenContext *work, LqChannel channel, LqKeys keys, double error) {
    memcpy(lq_gen_add_keys(work, channel, keys.count), keys.items, keys.count * sizeof(LqKey));
    double *worst = channel == LQ_CHANNEL_TRANSLATION ? &work->result->position_error
                                                      : &work->result->angle_error;
    *worst = fmax(*worst, error);
}

gboolean lq_gen_fit_keys(LqGenContext *work, LqChannel channel, LqMotionFunc motion,
                         gconstpointer data) {
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(LqFitSample));
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(LqKey));
    Fitting fitting = {work, motion, data, lq_gen_get_tolerance(work, channel), samples};
    sample_range(&fitting);
    if (g_cancellable_is_cancelled(work->cancellable))
        return FALSE;
    double error = has_stopped(&fitting) ? INFINITY : fit_stretches(&fitting, keys);
    if (error > fitting.tolerance)
        return lq_gen_fail(work, find_tolerance(work, channel),
                           _("the %s changes too much for keys to follow it so closely"),
                           lq_channels[channel].path);
    lq_gen_add_fitted_keys(work, channel, (LqKeys){(const LqKey *)keys->data, keys->len}, error);
    return TRUE;
}
