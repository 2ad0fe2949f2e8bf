#include "eval/clips/mixer.h"
#include "eval/slots.h"

const LqLimits lq_default_limits = {
    .bindings = 1 << 16,
    .keys = 1 << 22,
    .instances = 1 << 12,
    .events = 1 << 20,
    .bytes = 1 << 30,
};

static void target_clear(gpointer target) {
    g_clear_pointer(&((LqPlanTarget *)target)->used_properties, g_ptr_array_unref);
}

LqPlan *lq_plan_new(const LqWorld *world, const LqSequence *sequence) {
    LqPlan *plan = g_atomic_rc_box_new(LqPlan);
    *plan = (LqPlan){
        .world = lq_world_ref(world),
        .sequence = lq_sequence_ref(sequence),
        .blocks = g_ptr_array_new_with_free_func(g_free),
        .timelines = g_ptr_array_new(),
        .bindings = g_ptr_array_new(),
        .paths = g_ptr_array_new_with_free_func((GDestroyNotify)lq_measured_path_free),
        .rails = g_ptr_array_new(),
        .targets = g_array_new(FALSE, FALSE, sizeof(LqPlanTarget)),
        .writers = g_array_new(FALSE, FALSE, sizeof(LqChannelWriter)),
        .base = g_array_new(FALSE, TRUE, sizeof(double)),
        .events = g_array_new(FALSE, FALSE, sizeof(LqEvent)),
        .attachments = g_array_new(FALSE, FALSE, sizeof(LqPlanAttachment)),
        .cues = g_array_new(FALSE, FALSE, sizeof(LqSoundCue)),
        .titles = g_array_new(FALSE, FALSE, sizeof(LqPlanTitle)),
        .framing = LQ_NO_FRAMING,
        .pose_targets =
            g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), world->nodes.count),
        .bindings_by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .root_paths = g_hash_table_new(g_str_hash, g_str_equal),
        .root_tracks = g_hash_table_new(g_str_hash, g_str_equal),
    };
    g_array_set_clear_func(plan->targets, target_clear);
    return plan;
}

LqPlan *lq_plan_ref(const LqPlan *plan) {
    return g_atomic_rc_box_acquire((LqPlan *)plan);
}

static void plan_clear(gpointer data) {
    LqPlan *plan = data;
    g_hash_table_unref(plan->bindings_by_id);
    g_hash_table_unref(plan->root_paths);
    g_hash_table_unref(plan->root_tracks);
    g_array_unref(plan->targets);
    g_array_unref(plan->writers);
    g_array_unref(plan->base);
    g_array_unref(plan->events);
    g_array_unref(plan->attachments);
    g_array_unref(plan->cues);
    g_array_unref(plan->titles);
    g_array_unref(plan->pose_targets);
    g_ptr_array_unref(plan->timelines);
    g_ptr_array_unref(plan->bindings);
    g_ptr_array_unref(plan->paths);
    g_ptr_array_unref(plan->rails);
    g_ptr_array_unref(plan->blocks);
    lq_sequence_unref(plan->sequence);
    lq_world_unref(plan->world);
}

void lq_plan_unref(LqPlan *plan) {
    g_atomic_rc_box_release_full(plan, plan_clear);
}

const LqWorld *lq_plan_get_world(const LqPlan *plan) {
    return plan->world;
}

const LqSequence *lq_plan_get_sequence(const LqPlan *plan) {
    return plan->sequence;
}

const LqTimeMap *lq_plan_get_time_map(const LqPlan *plan) {
    return lq_plan_get_timeline(plan, 0)->map;
}

void lq_plan_set_framing(LqPlan *plan, LqFraming framing) {
    plan->framing = framing;
}

LqFraming lq_plan_get_framing(const LqPlan *plan) {
    return plan->framing;
}

LqLimits lq_plan_get_usage(const LqPlan *plan) {
    return plan->usage;
}

guint lq_plan_count_bindings(const LqPlan *plan) {
    return plan->bindings->len;
}

const LqPlanBinding *lq_plan_get_binding(const LqPlan *plan, guint index) {
    g_return_val_if_fail(index < plan->bindings->len, NULL);
    return plan->bindings->pdata[index];
}

const LqPlanBinding *lq_plan_find_binding(const LqPlan *plan, const char *id) {
    return id ? g_hash_table_lookup(plan->bindings_by_id, id) : NULL;
}

gboolean lq_plan_is_attached(const LqPlan *plan, guint node) {
    LQ_EACH_IN_ARRAY (const LqPlanAttachment, attachment, plan->attachments)
        if (attachment->binding->node == node)
            return TRUE;
    return FALSE;
}

gboolean *lq_plan_find_played_nodes(const LqPlan *plan) {
    gboolean *is_played = g_new0(gboolean, plan->world->nodes.count + 1);
    LQ_EACH_IN_ARRAY (const LqChannelWriter, writer, plan->writers)
        if (writer->mixer && writer->is_enabled)
            LQ_EACH (channel, writer->mixer->channels)
                is_played[lq_plan_get_target(plan, channel->target)->pose] = TRUE;
    return is_played;
}

gboolean *lq_plan_find_moving_nodes(const LqPlan *plan) {
    const LqWorld *world = plan->world;
    gboolean *moves = lq_plan_find_played_nodes(plan);
    for (guint i = 0; i < plan->writers->len; i++) {
        const LqChannelWriter *writer = lq_plan_get_writer(plan, i);
        if (writer->is_enabled && !writer->mixer && writer->binding->node != LQ_NONE &&
            (writer->channel <= LQ_CHANNEL_VISIBLE || writer->channel == LQ_CHANNEL_OPACITY ||
             g_str_has_prefix(writer->property->path, "morph.") ||
             g_str_has_prefix(writer->property->path, "materials.")))
            moves[writer->binding->node] = TRUE;
    }
    LQ_EACH_IN_ARRAY (const LqPlanAttachment, attachment, plan->attachments)
        if (attachment->binding->node != LQ_NONE)
            moves[attachment->binding->node] = TRUE;
    for (guint node = 0; node < world->nodes.count; node++)
        if (world->nodes.items[node].parent != LQ_NONE)
            moves[node] |= moves[world->nodes.items[node].parent];
    return moves;
}

const LqMeasuredPath *lq_plan_find_path(const LqPlan *plan, const char *path) {
    return path ? g_hash_table_lookup(plan->root_paths, path) : NULL;
}

static const LqChannelWriter *find_keyed_writer(const LqPlan *plan, const char *track) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(plan->root_tracks, track));
    const LqChannelWriter *writer = number > 0 ? lq_plan_get_writer(plan, number - 1) : NULL;
    return writer && writer->curve.count > 0 && !writer->aim ? writer : NULL;
}

gboolean lq_plan_sample_keys(const LqPlan *plan, const char *track, LqTime time, LqValue *out) {
    const LqChannelWriter *writer = find_keyed_writer(plan, track);
    if (!writer)
        return FALSE;
    double numbers[4];
    lq_curve_sample(&writer->curve, time, numbers);
    *out = lq_value_from_numbers(writer->property, numbers);
    return TRUE;
}

gboolean lq_plan_get_slopes(const LqPlan *plan, const char *track, guint key, LqValue *in,
                            LqValue *out) {
    const LqChannelWriter *writer = find_keyed_writer(plan, track);
    if (!writer || key >= writer->curve.count || lq_type_is_discrete(writer->property->type))
        return FALSE;
    const LqCurve *curve = &writer->curve;
    double automatic[4];
    lq_curve_compute_slope(curve, key, automatic);
    *in = lq_value_from_numbers(writer->property,
                                curve->slopes ? lq_curve_get_slope(curve, key, FALSE) : automatic);
    *out = lq_value_from_numbers(writer->property,
                                 curve->slopes ? lq_curve_get_slope(curve, key, TRUE) : automatic);
    return TRUE;
}
