#include "signals.h"

/* Two keys nearer than this are one. */
#define SAME_TIME 2e-5
/* How long after its key a step that comes first is taken. */
#define STEP_DELAY 1e-3
#define MAX_FRAMES 1000000

LqSignals lq_signals_new(LqConversion *conversion) {
    return (LqSignals){conversion, g_array_new(FALSE, FALSE, sizeof(LqSignal)),
                       g_array_new(FALSE, FALSE, sizeof(LqTake)),
                       g_ptr_array_new_with_free_func(g_free)};
}

void lq_signals_clear(LqSignals *signals) {
    g_array_unref(signals->signals);
    g_array_unref(signals->takes);
    g_ptr_array_unref(signals->kept);
}

gpointer lq_signals_keep(LqSignals *signals, gconstpointer data, gsize size) {
    g_ptr_array_add(signals->kept, g_memdup2(data, size));
    return signals->kept->pdata[signals->kept->len - 1];
}

static void set_rest_value(LqModelNode *node, const LqSignal *signal, const double value[4]) {
    LqVec3 vector = {value[0], value[1], value[2]};
    switch (signal->property) {
    case LQ_MODEL_TRANSLATION:
        node->local.translation = vector;
        break;
    case LQ_MODEL_ROTATION:
        node->local.rotation = (LqQuat){value[0], value[1], value[2], value[3]};
        break;
    case LQ_MODEL_SCALE:
        node->local.scale = vector;
        break;
    case LQ_MODEL_WEIGHT:
        g_array_set_size(node->weights, MAX(node->weights->len, signal->target + 1));
        g_array_index(node->weights, double, signal->target) = value[0];
        break;
    case LQ_MODEL_VISIBLE:
        node->is_hidden = value[0] == 0;
        break;
    case LQ_MODEL_LENS_EXTENT:
        node->lens->fov_y = value[0];
        node->lens->ortho_height = 2 * value[0];
        break;
    case LQ_MODEL_LENS_NEAR:
        node->lens->near = value[0];
        break;
    case LQ_MODEL_LENS_FAR:
        node->lens->far = value[0];
        break;
    case LQ_MODEL_LENS_SHIFT_X:
        node->lens->shift_x = value[0];
        break;
    case LQ_MODEL_LENS_SHIFT_Y:
        node->lens->shift_y = value[0];
        break;
    case LQ_MODEL_LIGHT_COLOR:
        node->light->color = vector;
        break;
    case LQ_MODEL_LIGHT_INTENSITY:
        node->light->intensity = value[0];
        break;
    case LQ_MODEL_LIGHT_INNER_CONE:
        node->light->inner_cone = value[0];
        break;
    case LQ_MODEL_LIGHT_OUTER_CONE:
        node->light->outer_cone = value[0];
        break;
    default:
        g_assert_not_reached();
    }
}

void lq_signals_add(LqSignals *signals, LqSignal signal) {
    double value[4] = {0};
    signal.get(&signal, LQ_AT_REST, value);
    if (signal.property < LQ_MODEL_BASE_COLOR)
        set_rest_value(signals->conversion->model.nodes->pdata[signal.node], &signal, value);
    g_array_append_val(signals->signals, signal);
}

/* The curves that the signal depends on in that take. */
static GPtrArray *find_curves(const LqSignal *signal, const LqTake *take) {
    GPtrArray *curves = g_ptr_array_new();
    signal->get(signal, &(LqInstant){take->data, 0, curves}, (double[4]){0});
    return curves;
}

gboolean lq_signals_ever(const LqSignals *signals, const LqSignal *signal,
                         gboolean (*test)(const double value[4])) {
    double value[4] = {0};
    signal->get(signal, LQ_AT_REST, value);
    LQ_EACH_IN_ARRAY (const LqTake, take, signals->takes) {
        g_autoptr(GPtrArray) curves = find_curves(signal, take);
        LQ_EACH_POINTER (const LqKeyCurve, curve, curves)
            LQ_EACH_IN_ARRAY (const LqBezierKey, key, curve->keys)
                if (!test(value) && (key_at == 0 || key->value != key[-1].value))
                    signal->get(signal, &(LqInstant){take->data, key->time}, value);
    }
    return test(value);
}

static gboolean is_in_limit(const LqTake *take) {
    return (take->end - take->start) / take->frame <= MAX_FRAMES && fabs(take->start) < 1e9;
}

/* Exporters write "no limit" as a range of centuries. */
static LqTake complete_range(const LqSignals *signals, LqTake take) {
    if (take.end > take.start && is_in_limit(&take))
        return take;
    take.start = take.end = 0;
    LQ_EACH_IN_ARRAY (const LqSignal, signal, signals->signals) {
        g_autoptr(GPtrArray) curves = find_curves(signal, &take);
        LQ_EACH_POINTER (const LqKeyCurve, curve, curves) {
            take.start = fmin(take.start, g_array_index(curve->keys, LqBezierKey, 0).time);
            take.end =
                fmax(take.end, g_array_index(curve->keys, LqBezierKey, curve->keys->len - 1).time);
        }
    }
    return take;
}

int lq_compare_numbers(gconstpointer a, gconstpointer b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_time(GArray *times, const LqTake *take, double time) {
    if (time > take->start && time < take->end)
        g_array_append_val(times, time);
}

/* The take's ends, and the times between them at which a curve may have a corner or a step. */
static GArray *list_times(const GPtrArray *curves, const LqTake *take) {
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    gboolean has_cycles = FALSE;
    g_array_append_vals(times, (double[]){take->start, take->end}, 2);
    LQ_EACH_POINTER (const LqKeyCurve, curve, curves) {
        has_cycles |= MAX(curve->ends[0].mode, curve->ends[1].mode) >= LQ_EXTEND_REPEAT;
        LQ_EACH_IN_ARRAY (const LqBezierKey, key, curve->keys) {
            add_time(times, take, key->time);
            if (key->steps_first)
                add_time(times, take, key->time + STEP_DELAY);
        }
    }
    for (guint i = 1; has_cycles && i * take->frame < take->end - take->start; i++)
        add_time(times, take, take->start + i * take->frame);
    g_array_sort(times, lq_compare_numbers);
    /* The last of each cluster stands for it, since by then all its steps are taken. */
    guint kept = 0;
    LQ_EACH_IN_ARRAY (const double, time, times)
        if (time_at + 1 == times->len || time[1] - time[0] > SAME_TIME)
            g_array_index(times, double, kept++) = *time;
    return g_array_set_size(times, kept);
}

static gboolean stays_at_rest(const LqSignal *signal, const GArray *keys) {
    double rest[4] = {0}, apart = 0, opposite = 0, size = 0;
    signal->get(signal, LQ_AT_REST, rest);
    LQ_EACH_IN_ARRAY (const LqModelKey, key, keys)
        for (int i = 0; i < 4; i++) {
            apart =
                fmax(apart, fabs(key->value[i] - rest[i]) + fabs(key->in[i]) + fabs(key->out[i]));
            opposite = fmax(opposite, fabs(key->value[i] + rest[i]) + fabs(key->out[i]));
            size = fmax(size, fabs(rest[i]));
        }
    /* Keys are binary32, and rest values binary64. */
    return (signal->property == LQ_MODEL_ROTATION ? fmin(apart, opposite) : apart) <= 1e-7 * size;
}

static void bake_take(const LqSignals *signals, const LqTake *take) {
    GArray *channels = lq_model_add_animation(&signals->conversion->model, take->name);
    LQ_EACH_IN_ARRAY (const LqSignal, signal, signals->signals) {
        g_autoptr(GPtrArray) curves = find_curves(signal, take);
        if (curves->len == 0)
            continue;
        g_autoptr(GArray) times = list_times(curves, take);
        LqModelChannel channel = lq_signal_fit(signal, take, curves, times);
        if (stays_at_rest(signal, channel.keys))
            g_array_unref(channel.keys);
        else
            g_array_append_val(channels, channel);
    }
}

gboolean lq_signals_bake(const LqSignals *signals, GError **error) {
    LQ_EACH_IN_ARRAY (const LqTake, stated, signals->takes) {
        LqTake take = complete_range(signals, *stated);
        g_autofree char *name = lq_name_make_valid(take.name);
        if (!is_in_limit(&take))
            return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                           _("%s: the animation \"%s\" is past the limit of %d frames. Export a "
                             "shorter range"),
                           signals->conversion->path, name, MAX_FRAMES);
        bake_take(signals, &take);
    }
    return TRUE;
}
