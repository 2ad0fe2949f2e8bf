/* Fits keys to a motion given as a function. It is sampled adaptively until linear interpolation is
 * well within tolerance, which also narrows each jump down to one tick. Each segment between jumps
 * is then fitted, and the error is measured between the samples too. */
#include "edit/curve-fit.h"
#include "generator-context.h"

#define SAMPLES_PER_FRAME 4
#define MAX_SAMPLES 2000000
/* Fractions of the tolerance: for linear interpolation between samples, and for the fit. */
#define CHORD_SHARE 0.125
#define FIT_SHARE 0.95
#define CHECKS_PER_GAP 4
#define PEAK_STEPS 8
#define MAX_TRIES 16
#define FINE_TOLERANCE 1e-5

typedef struct {
    LqGenContext *ctx;
    LqMotionFunc motion;
    gconstpointer data;
    double tolerance;
    GArray *samples;
} Fitter;

static LqFitSample sample_at(const Fitter *fitter, LqTick tick) {
    return (LqFitSample){tick, fitter->motion(fitter->ctx, tick, fitter->data)};
}

static gboolean has_stopped(const Fitter *fitter) {
    return fitter->samples->len > MAX_SAMPLES ||
           g_cancellable_is_cancelled(fitter->ctx->cancellable);
}

/* Appends the samples that are needed after `from`, ending with `to`. */
static void sample_between(Fitter *fitter, LqFitSample from, LqFitSample to) {
    if (to.tick - from.tick > 1 && !has_stopped(fitter)) {
        LqFitSample middle = sample_at(fitter, from.tick + (to.tick - from.tick) / 2);
        LqValue line = lq_fit_sample_span(&(LqKey){from.tick, from.value},
                                          &(LqKey){to.tick, to.value}, middle.tick, 1);
        if (lq_fit_distance(&line, &middle.value) > fitter->tolerance * CHORD_SHARE) {
            sample_between(fitter, from, middle);
            sample_between(fitter, middle, to);
            return;
        }
    }
    g_array_append_val(fitter->samples, to);
}

static void sample_range(Fitter *fitter) {
    const LqGenContext *ctx = fitter->ctx;
    LqTick length = ctx->range.end - ctx->range.start;
    LqFitSample from = sample_at(fitter, ctx->range.start);
    g_array_append_val(fitter->samples, from);
    for (guint64 i = 1; from.tick < ctx->range.end && !has_stopped(fitter); i++) {
        LqTick offset = i / SAMPLES_PER_FRAME * ctx->period +
                        i % SAMPLES_PER_FRAME * (ctx->period / SAMPLES_PER_FRAME);
        LqFitSample to = sample_at(fitter, ctx->range.start + MIN(offset, length));
        sample_between(fitter, from, to);
        from = to;
    }
}

typedef struct {
    LqFitSample exact;
    double error;
} Deviation;

/* Measures the error at a tick of the span after `key`, and keeps the larger in `worst`. */
static void check_tick(const Fitter *fitter, const LqKey *key, LqTick tick, Deviation *worst) {
    LqFitSample exact = sample_at(fitter, CLAMP(tick, key->tick, key[1].tick));
    LqValue fitted =
        lq_fit_sample_span(key, key + 1, exact.tick, fitter->ctx->clock.ticks_per_second);
    double error = lq_fit_distance(&fitted, &exact.value);
    if (error >= worst->error)
        *worst = (Deviation){exact, error};
}

/* An error near the tolerance may peak between two checks, so search around the worst one. */
static Deviation check_gap(const Fitter *fitter, const LqKey *key, LqTick from, LqTick gap) {
    Deviation worst = {0};
    for (guint part = 0; part < CHECKS_PER_GAP; part++)
        check_tick(fitter, key, from + gap * part / CHECKS_PER_GAP, &worst);
    LqTick step = gap / CHECKS_PER_GAP;
    for (guint i = 0; i < PEAK_STEPS && step > 0 && worst.error > fitter->tolerance / 2;
         i++, step /= 2) {
        LqTick peak = worst.exact.tick;
        check_tick(fitter, key, peak - MIN(step, peak - from), &worst);
        check_tick(fitter, key, MIN(peak + step, from + gap), &worst);
    }
    return worst;
}

/* Returns the largest error. `refined` gets the samples, plus one at each bad fit. */
static double measure_fit(const Fitter *fitter, LqFitSamples samples, LqKeys keys,
                          GArray *refined) {
    double error = 0;
    const LqKey *key = keys.items;
    g_array_append_vals(refined, samples.items, 1);
    for (const LqFitSample *from = samples.items; from + 1 < samples.items + samples.count;
         from++) {
        key += key[1].tick <= from->tick;
        Deviation worst = check_gap(fitter, key, from->tick, from[1].tick - from->tick);
        error = fmax(error, worst.error);
        if (worst.error > fitter->tolerance * FIT_SHARE && worst.exact.tick > from->tick &&
            worst.exact.tick < from[1].tick)
            g_array_append_val(refined, worst.exact);
        g_array_append_vals(refined, from + 1, 1);
    }
    return error;
}

/* Appends the segment's keys, the last as a step, and returns their error. */
static double fit_segment(const Fitter *fitter, LqFitSamples samples, guint tries, GArray *keys) {
    const LqGenContext *ctx = fitter->ctx;
    LqFitOptions options = {ctx->clock.ticks_per_second, fitter->tolerance * FIT_SHARE,
                            .may_be_linear = TRUE, ctx->clock.origin, ctx->period};
    g_auto(LqFit) fit = lq_fit_samples(samples, &options);
    g_autoptr(GArray) refined = g_array_new(FALSE, FALSE, sizeof(LqFitSample));
    double error = measure_fit(fitter, samples, fit.keys, refined);
    if (error > fitter->tolerance && tries > 1 && !has_stopped(fitter))
        return fit_segment(fitter, (LqFitSamples){(const LqFitSample *)refined->data, refined->len},
                           tries - 1, keys);
    gboolean is_constant = fit.keys.count == 2 &&
                           fit.keys.items->interpolation != LQ_INTERPOLATION_CUBIC &&
                           lq_value_equal(&fit.keys.items[0].value, &fit.keys.items[1].value);
    g_array_append_vals(keys, fit.keys.items, is_constant ? 1 : fit.keys.count);
    g_array_index(keys, LqKey, keys->len - 1).interpolation = LQ_INTERPOLATION_STEP;
    return error;
}

/* Unlike a jump, fast motion moves about as far in the neighbouring ticks. */
static gboolean is_jump(const Fitter *fitter, const LqFitSample *from) {
    if (from[1].tick != from->tick + 1)
        return FALSE;
    LqRange range = fitter->ctx->range;
    LqValue earlier = sample_at(fitter, from->tick - (from->tick > range.start)).value;
    LqValue later = sample_at(fitter, from[1].tick + (from[1].tick < range.end)).value;
    double before = lq_fit_distance(&earlier, &from->value);
    double after = lq_fit_distance(&from[1].value, &later);
    return lq_fit_distance(&from->value, &from[1].value) >
           fitter->tolerance * CHORD_SHARE + 2 * fmax(before, after);
}

static double fit_segments(const Fitter *fitter, GArray *keys) {
    const LqFitSample *samples = (const LqFitSample *)fitter->samples->data;
    double error = 0;
    for (guint first = 0, last = 0; first < fitter->samples->len; first = ++last) {
        while (last + 1 < fitter->samples->len && !is_jump(fitter, &samples[last]))
            last++;
        error = fmax(error, fit_segment(fitter, (LqFitSamples){samples + first, last - first + 1},
                                        MAX_TRIES, keys));
    }
    g_array_index(keys, LqKey, keys->len - 1).interpolation = LQ_INTERPOLATION_DEFAULT;
    return error;
}

static const LqGenParam *find_tolerance(const LqGenContext *ctx, LqChannel channel) {
    return lq_generator_find_param(
        ctx->generator, channel == LQ_CHANNEL_TRANSLATION ? "tolerance" : "angle-tolerance");
}

double lq_gen_get_tolerance(const LqGenContext *ctx, LqChannel channel) {
    const LqGenParam *param = find_tolerance(ctx, channel);
    if (!param)
        return FINE_TOLERANCE;
    double given = lq_gen_get_arg(ctx, param)->number;
    return channel == LQ_CHANNEL_TRANSLATION ? given : lq_radians(given);
}

void lq_gen_add_fitted_keys(LqGenContext *ctx, LqChannel channel, LqKeys keys, double error) {
    memcpy(lq_gen_add_keys(ctx, channel, keys.count), keys.items, keys.count * sizeof(LqKey));
    double *worst = channel == LQ_CHANNEL_TRANSLATION ? &ctx->result->position_error
                                                      : &ctx->result->angle_error;
    *worst = fmax(*worst, error);
}

gboolean lq_gen_fit_keys(LqGenContext *ctx, LqChannel channel, LqMotionFunc motion,
                         gconstpointer data) {
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(LqFitSample));
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(LqKey));
    Fitter fitter = {ctx, motion, data, lq_gen_get_tolerance(ctx, channel), samples};
    sample_range(&fitter);
    if (g_cancellable_is_cancelled(ctx->cancellable))
        return FALSE;
    double error = has_stopped(&fitter) ? INFINITY : fit_segments(&fitter, keys);
    if (error > fitter.tolerance)
        return lq_gen_fail(ctx, find_tolerance(ctx, channel),
                           _("%s changes too fast to fit keys within this tolerance"),
                           lq_name_property(ctx->problems, &lq_channels[channel]));
    lq_gen_add_fitted_keys(ctx, channel, (LqKeys){(const LqKey *)keys->data, keys->len}, error);
    return TRUE;
}
