#include "lane-sampler.h"

#include "edit/draft.h"
#include "edit/keys.h"
#include "fields/number-text.h"

/* Seconds over which a rotation's slope is turned into rates of its angles, and back. */
#define INSTANT 1e-6

/* A plan samples only tracks, so the keys of a roll or a distance play as the one track of a
 * sequence of their own, on a number that its one object declares. */
static LqPlan *prepare_alone(const LqSequence *sequence, LqKeys keys) {
    LqProperty number = {"lane.value", .value = {LQ_SHAPE_NUMBER}, .writable = TRUE,
                         .animatable = TRUE};
    LqNode node = lq_default_node;
    node.id = "lane";
    node.properties = (LqProperties){&number, 1};
    g_autoptr(LqWorld) world = lq_world_new(&(LqWorld){.nodes = {&node, 1}});
    g_autoptr(LqSequence) alone = lq_sequence_new(
        &(LqSequence){sequence->id, sequence->world, .ticks_per_second = sequence->ticks_per_second,
                      sequence->rate, sequence->range, .parameters = sequence->parameters});
    lq_edit_put(&alone, LQ_PART_BINDING, &(LqBinding){"lane", LQ_BINDING_OBJECT, node.id});
    lq_edit_put(&alone, LQ_PART_TRACK, &(LqTrack){"lane", "lane", number.path, .keys = keys});
    g_autoptr(LqProblems) problems = lq_problems_new();
    return lq_plan_prepare_preview(world, alone, problems);
}

LqLaneSampler lq_lane_sampler_new(const LqPlan *plan, const LqLane *lane) {
    gboolean is_track = lane->kind == LQ_LANE_TRACK;
    return (LqLaneSampler){
        is_track ? lq_plan_ref(plan) : prepare_alone(lq_plan_get_sequence(plan), lane->keys),
        is_track ? lane->track->id : "lane", lq_lane_get_property(plan, lane), lane->keys};
}

void lq_lane_sampler_clear(LqLaneSampler *sampler) {
    g_clear_pointer(&sampler->plan, lq_plan_unref);
}

gboolean lq_lane_sampler_get_value(const LqLaneSampler *sampler, LqTime time, LqValue *out) {
    return lq_plan_sample_keys(sampler->plan, sampler->track, time, out);
}

gboolean lq_lane_sampler_get_slopes(const LqLaneSampler *sampler, LqTick tick, LqValue *in,
                                    LqValue *out) {
    return lq_plan_get_slopes(sampler->plan, sampler->track, lq_keys_search(sampler->keys, tick),
                              in, out);
}

typedef struct {
    const LqPlan *plan;
    LqTangents tangents;
    LqLaneSampler *sampler; /* of the lane that the last key was in */
} Tangents;

static void set_tangents(LqKey *key, const LqLane *lane, gconstpointer data) {
    const Tangents *wanted = data;
    if (wanted->sampler->keys.items != lane->keys.items) {
        lq_lane_sampler_clear(wanted->sampler);
        *wanted->sampler = lq_lane_sampler_new(wanted->plan, lane);
    }
    LqType type = wanted->sampler->property.type;
    LqValue in = {lq_type_get_shape(type)}, out = in;
    if (lq_type_is_discrete(type))
        return;
    lq_lane_sampler_get_slopes(wanted->sampler, key->tick, &in, &out);
    lq_key_set_tangents(key, wanted->tangents, in, out);
}

LqSequence *lq_edit_set_tangents(const LqSequence *sequence, const LqPlan *plan, LqKeyRefs keys,
                                 LqTangents tangents, LqProblems *problems) {
    g_auto(LqLaneSampler) sampler = {0};
    return lq_edit_change_keys(sequence, keys, set_tangents, &(Tangents){plan, tangents, &sampler},
                               problems);
}

void lq_slope_to_display(const LqValue *value, const LqValue *slope, LqUnit unit, double shown[3]) {
    if (slope->shape != LQ_SHAPE_QUAD) {
        lq_value_to_display(slope, unit, shown);
        return;
    }
    LqValue later = *value;
    for (guint i = 0; i < 4; i++)
        later.parts[i] += slope->parts[i] * INSTANT;
    double now[3];
    lq_value_to_display(value, unit, now);
    lq_value_to_display(&later, unit, shown);
    for (guint i = 0; i < 3; i++)
        shown[i] = remainder(shown[i] - now[i], 360) / INSTANT;
}

LqValue lq_slope_with_display(const LqValue *value, const LqValue *slope, LqUnit unit, guint index,
                              double shown) {
    if (slope->shape != LQ_SHAPE_QUAD)
        return lq_value_with_display(slope, unit, index, shown);
    double rates[3];
    lq_slope_to_display(value, slope, unit, rates);
    rates[index] = shown;
    LqQuat now = lq_quat_normalize(value->quat);
    LqVec3 turn = lq_vec3_scale((LqVec3){rates[0], rates[1], rates[2]}, INSTANT * G_PI / 180);
    LqVec3 angles = lq_quat_to_euler(now);
    LqValue later =
        lq_value_from_quat(lq_quat_align(now, lq_quat_from_euler(lq_vec3_add(angles, turn))));
    LqValue earlier =
        lq_value_from_quat(lq_quat_align(now, lq_quat_from_euler(lq_vec3_sub(angles, turn))));
    for (guint i = 0; i < 4; i++)
        later.parts[i] = (later.parts[i] - earlier.parts[i]) / (2 * INSTANT);
    return later;
}
