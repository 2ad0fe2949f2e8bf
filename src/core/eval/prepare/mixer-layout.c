/* Which channels a mixer writes, and where each curve of its animations goes in a pose. */
#include "eval/clips/gait.h"
#include "eval/clips/mixer.h"
#include "eval/prepare/prepare.h"

/* One animation, however many clips play it. */
typedef struct {
    GArray *curves; /* of LqJointCurve */
    LqRootTravel travel;
    LqMixerAnimation *built;
} Matched;

typedef struct {
    LqPreparation *preparation;
    const LqSkeleton *skeleton;
    GArray *matched;
    GArray *channels, *slots; /* the mixer's */
    GHashTable *offsets;      /* a channel's slot, to its offset in a pose */
} Layout;

static gboolean is_transform(const LqJointCurve *curve) {
    return lq_property_get_channel(curve->property) <= LQ_CHANNEL_SCALE;
}

void lq_prepare_clip_targets(LqPreparation *preparation, const LqSkeleton *skeleton,
                             const LqAnimation *animation) {
    g_autoptr(GArray) curves = lq_skeleton_match(skeleton, animation);
    LQ_EACH_IN_ARRAY (const LqJointCurve, curve, curves)
        if (!is_transform(curve))
            lq_prepare_target(preparation, lq_skeleton_get(skeleton, curve->joint)->node);
}

/* Exporters key every channel of every joint, and most of those never leave the rest pose. */
static gboolean changes_nothing(const Layout *layout, const LqJointCurve *curve) {
    const LqPlan *plan = layout->preparation->plan;
    guint node = lq_skeleton_get(layout->skeleton, curve->joint)->node,
          target = lq_plan_find_target(plan, node);
    if (curve->curve.count > 1 ||
        (target != LQ_NONE && !lq_plan_get_target(plan, target)->is_joint))
        return FALSE;
    LqValue rest = lq_node_get_base_value(&plan->world->nodes.items[node], curve->property);
    LqValue keyed = lq_value_from_numbers(curve->property, curve->curve.values);
    return lq_value_equal(&rest, &keyed);
}

static LqMixerAnimation *match(Layout *layout, const LqAnimation *animation) {
    LQ_EACH_IN_ARRAY (const Matched, known, layout->matched)
        if (known->built->source == animation)
            return known->built;
    g_autoptr(GArray) all = lq_skeleton_match(layout->skeleton, animation);
    Matched matched = {g_array_new(FALSE, FALSE, sizeof(LqJointCurve)),
                       lq_gait_find_travel(layout->skeleton, all),
                       lq_prepare_alloc(layout->preparation, 1, sizeof(LqMixerAnimation))};
    LQ_EACH_IN_ARRAY (const LqJointCurve, curve, all)
        if (!changes_nothing(layout, curve))
            g_array_append_vals(matched.curves, curve, 1);
    matched.built->source = animation;
    g_array_append_val(layout->matched, matched);
    return matched.built;
}

/* In a pose. A channel that is new goes at the end. */
static guint get_offset(Layout *layout, guint joint, const LqProperty *property) {
    guint target =
        lq_prepare_joint(layout->preparation, lq_skeleton_get(layout->skeleton, joint)->node);
    LqMixerChannel channel = {
        lq_target_get_slot(lq_plan_get_target(layout->preparation->plan, target), property),
        lq_property_count_numbers(property), target, lq_property_get_channel(property)};
    gpointer key = GUINT_TO_POINTER(channel.slot), known;
    if (g_hash_table_lookup_extended(layout->offsets, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    guint offset = layout->slots->len;
    g_hash_table_insert(layout->offsets, key, GUINT_TO_POINTER(offset));
    g_array_append_val(layout->channels, channel);
    for (guint slot = channel.slot; slot < channel.slot + channel.width; slot++)
        g_array_append_val(layout->slots, slot);
    return offset;
}

/* Returns the size of a pose so far. */
static guint add_channels(Layout *layout, LqType type) {
    LQ_EACH_IN_ARRAY (const Matched, matched, layout->matched)
        LQ_EACH_IN_ARRAY (const LqJointCurve, curve, matched->curves)
            if (curve->property->type == type)
                get_offset(layout, curve->joint, curve->property);
    return layout->slots->len;
}

static LqVec3 to_parent_space(const LqSkeleton *skeleton, guint joint, LqVec3 direction) {
    LqMat4 parent = lq_skeleton_get_parent_rest(skeleton, joint), inverse;
    return lq_mat4_invert(&parent, &inverse) ? lq_mat4_transform_direction(&inverse, direction)
                                             : (LqVec3){0};
}

/* `root` is the joint that the mixer carries. */
static void bind_travel(Layout *layout, const Matched *matched, guint root) {
    LqMixerAnimation *built = matched->built;
    LqRootTravel travel = matched->travel;
    built->root = LQ_NONE;
    if (travel.root == LQ_NONE)
        return;
    LqMat4 parent = lq_skeleton_get_parent_rest(layout->skeleton, travel.root);
    LqVec3 measure = lq_vec3_scale(travel.travel, 1 / lq_vec3_dot(travel.travel, travel.travel));
    built->root = get_offset(layout, travel.root, &lq_channels[LQ_CHANNEL_TRANSLATION]);
    built->first = travel.first;
    built->travel = to_parent_space(layout->skeleton, travel.root, travel.travel);
    built->carried = to_parent_space(layout->skeleton, root, travel.travel);
    built->measure = (LqVec3){lq_vec3_dot(measure, lq_mat4_get_column(&parent, 0)),
                              lq_vec3_dot(measure, lq_mat4_get_column(&parent, 1)),
                              lq_vec3_dot(measure, lq_mat4_get_column(&parent, 2))};
}

static void bind_curves(Layout *layout, const Matched *matched) {
    LqPoseCurve *curves =
        lq_prepare_alloc(layout->preparation, matched->curves->len, sizeof *curves);
    LQ_EACH_IN_ARRAY (const LqJointCurve, curve, matched->curves)
        curves[curve_at] =
            (LqPoseCurve){curve->curve, get_offset(layout, curve->joint, curve->property)};
    matched->built->curves.items = curves;
    matched->built->curves.count = matched->curves->len;
}

static void lay_out(Layout *layout, LqMixer *mixer) {
    mixer->first_linear = add_channels(layout, LQ_TYPE_QUATERNION);
    add_channels(layout, LQ_TYPE_VECTOR);
    add_channels(layout, LQ_TYPE_COLOR);
    mixer->first_flag = add_channels(layout, LQ_TYPE_FLOAT);
    add_channels(layout, LQ_TYPE_BOOL);
    guint root = LQ_NONE;
    LQ_EACH_IN_ARRAY (const Matched, matched, layout->matched)
        root = MIN(root, matched->travel.root);
    mixer->root =
        root == LQ_NONE ? LQ_NONE : get_offset(layout, root, &lq_channels[LQ_CHANNEL_TRANSLATION]);
    LQ_EACH_IN_ARRAY (const Matched, matched, layout->matched) {
        bind_curves(layout, matched);
        bind_travel(layout, matched, root);
    }
}

static void clear_matched(gpointer matched) {
    g_array_unref(((Matched *)matched)->curves);
}

GPtrArray *lq_lay_out_mixer(LqPreparation *preparation, const LqSkeleton *skeleton,
                            LqFoundClips clips, LqMixer *mixer) {
    g_autoptr(GArray) matched = g_array_new(FALSE, FALSE, sizeof(Matched));
    g_autoptr(GArray) channels = g_array_new(FALSE, FALSE, sizeof(LqMixerChannel));
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GHashTable) offsets = g_hash_table_new(NULL, NULL);
    g_array_set_clear_func(matched, clear_matched);
    Layout layout = {preparation, skeleton, matched, channels, slots, offsets};
    GPtrArray *animations = g_ptr_array_new();
    LQ_EACH (clip, clips)
        g_ptr_array_add(animations, match(&layout, clip->animation));
    lay_out(&layout, mixer);
    mixer->channels.items = lq_prepare_copy(preparation, channels);
    mixer->channels.count = channels->len;
    mixer->slots = (LqIndices){lq_prepare_copy(preparation, slots), slots->len};
    preparation->plan->largest_pose = MAX(preparation->plan->largest_pose, slots->len);
    return animations;
}
