#include "eval/labels.h"

#include "model/part.h"

const LqNode *lq_plan_find_node(const LqPlan *plan, const char *binding) {
    const LqPlanBinding *resolved = plan ? lq_plan_find_binding(plan, binding) : NULL;
    return resolved && resolved->node != LQ_NONE
               ? &lq_plan_get_world(plan)->nodes.items[resolved->node]
               : NULL;
}

LqProperty lq_track_get_property(const LqPlan *plan, const LqTrack *track) {
    static const LqType types[] = {[LQ_SHAPE_FLAG] = LQ_TYPE_BOOL,
                                   [LQ_SHAPE_NAME] = LQ_TYPE_ENUM,
                                   [LQ_SHAPE_TRIPLE] = LQ_TYPE_VECTOR,
                                   [LQ_SHAPE_QUAD] = LQ_TYPE_QUATERNION};
    LqChannel channel = lq_channel_find(track->channel);
    const LqProperty *known =
        channel < LQ_CHANNEL_COUNT
            ? &lq_channels[channel]
            : lq_node_find_property(lq_plan_find_node(plan, track->binding), track->channel);
    LqValue value = track->keys.count > 0 ? track->keys.items->value : lq_value_from_number(0);
    return known ? *known : (LqProperty){track->channel, types[value.shape], value};
}

static const char *find_label(const LqPlan *plan, const LqSequence *sequence, LqPartKind kind,
                              const char *id) {
    const void *part = sequence ? lq_sequence_find(sequence, kind, id) : NULL;
    return part ? lq_part_get_label(plan, sequence, kind, part) : id;
}

const char *lq_part_get_label(const LqPlan *plan, const LqSequence *sequence, LqItemKind kind,
                              const void *part) {
    const char *id = lq_part_get_id(part);
    const char *name =
        G_STRUCT_MEMBER(const char *, part, lq_part_find_member(kind, "name")->offset);
    if (name && *name)
        return name;
    if (kind == LQ_PART_TRACK) {
        LqProperty property = lq_track_get_property(plan, part);
        return lq_property_get_label(&property);
    }
    const LqCut *cut = kind == LQ_PART_CUT ? part : NULL;
    if (cut && cut->camera)
        return find_label(plan, sequence, LQ_PART_BINDING, cut->camera);
    if (cut && cut->subsequence)
        return find_label(plan, sequence, LQ_PART_SUBSEQUENCE, cut->subsequence);
    const LqNode *node = kind == LQ_PART_BINDING ? lq_plan_find_node(plan, id) : NULL;
    return node && node->name ? node->name : id;
}

const char *lq_plan_get_label(const LqPlan *plan, LqPartKind kind, const char *id) {
    return find_label(plan, lq_plan_get_sequence(plan), kind, id);
}

char *lq_part_get_full_label(const LqPlan *plan, const LqSequence *sequence, LqPartKind kind,
                             const char *id) {
    const LqTrack *track =
        sequence && kind == LQ_PART_TRACK ? lq_sequence_find(sequence, kind, id) : NULL;
    const char *label = find_label(plan, sequence, kind, id);
    return track ? g_strconcat(find_label(plan, sequence, LQ_PART_BINDING, track->binding), " › ",
                               label, NULL)
                 : g_strdup(label);
}
