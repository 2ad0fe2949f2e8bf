#include "edit/attach.h"

#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/rails.h"

#include <glib/gi18n-lib.h>

/* From the old parent's axes to the new one's. */
typedef struct {
    LqMat4 matrix;
    LqTransform parts;
} Change;

static void convert_value(const Change *change, LqChannel channel, gboolean is_slope,
                          LqValue *value) {
    LqVec3 size = change->parts.scale;
    if (value->shape == LQ_SHAPE_QUAD)
        value->quat = lq_quat_multiply(change->parts.rotation, value->quat);
    else if (value->shape == LQ_SHAPE_TRIPLE && channel == LQ_CHANNEL_SCALE)
        value->vec3 = lq_vec3_scale(value->vec3, size.y);
    else if (value->shape == LQ_SHAPE_TRIPLE)
        value->vec3 = (is_slope ? lq_mat4_transform_direction
                                : lq_mat4_transform_point)(&change->matrix, value->vec3);
}

static gboolean require_own_rails(const LqSequence *sequence, const LqTrack *track,
                                  LqProblems *problems) {
    LQ_EACH (other, sequence->tracks)
        LQ_EACH (theirs, (*other)->rails)
            LQ_EACH (rail, track->rails)
                if (g_str_equal(*theirs, *rail) &&
                    !g_str_equal((*other)->binding, track->binding)) {
                    lq_edit_refuse(problems, LQ_PROBLEM_CONFLICT, *rail,
                                   _("Give each a rail of its own"),
                                   _("“%s” rides the same rail, and would move too"),
                                   lq_name_part(problems, LQ_PART_BINDING, (*other)->binding));
                    return FALSE;
                }
    return TRUE;
}

static gboolean convert_track(LqSequence **revision, const Change *change, const LqTrack *track,
                              LqProblems *problems) {
    LqChannel channel = lq_channel_find(track->channel);
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    LqLane lane;
    if (!lq_lane_find_editable(*revision, track->id, &lane, problems) ||
        !require_own_rails(*revision, track, problems))
        return FALSE;
    LqKey *keys = LQ_SCRATCH_COPY(scratch, track->keys, 0);
    for (LqKey *key = keys; key < keys + track->keys.count; key++) {
        convert_value(change, channel, FALSE, &key->value);
        convert_value(change, channel, TRUE, &key->in);
        convert_value(change, channel, TRUE, &key->out);
    }
    lq_edit_advance(revision,
                    lq_lane_with_keys(*revision, &lane, (LqKeys){keys, track->keys.count}));
    LQ_EACH (rail, track->rails)
        if (channel == LQ_CHANNEL_TRANSLATION &&
            !lq_edit_advance(revision,
                             lq_edit_transform_rail(*revision, *rail, &change->matrix, problems)))
            return FALSE;
    return TRUE;
}

static gboolean convert_base(LqSequence **revision, const Change *change, const LqPlan *plan,
                             const LqPlanBinding *binding, LqProblems *problems) {
    g_autoptr(LqFrame) at_rest = lq_frame_new(plan);
    gboolean is_resized = binding->node != LQ_NONE && fabs(change->parts.scale.y - 1) > 1e-12;
    for (LqChannel channel = LQ_CHANNEL_TRANSLATION;
         channel <= (is_resized ? LQ_CHANNEL_SCALE : LQ_CHANNEL_ROTATION); channel++) {
        LqValue value;
        lq_frame_get_value(at_rest, binding, lq_channels[channel].path, &value);
        convert_value(change, channel, FALSE, &value);
        if (!lq_edit_advance(revision,
                             lq_edit_set_base(*revision, binding->id, lq_channels[channel].path,
                                              &value, problems)))
            return FALSE;
    }
    return TRUE;
}

/* FALSE if the old or the new parent would stretch or mirror it, which a pose cannot undo. */
static gboolean find_change(const LqFrame *frame, const LqSequence *attached,
                            const LqPlanBinding *binding, Change *out) {
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) plan =
        lq_plan_prepare_preview(lq_plan_get_world(lq_frame_get_plan(frame)), attached, ignored);
    g_autoptr(LqFrame) after = lq_frame_new(plan);
    lq_frame_sample(after, lq_frame_get_time(frame));
    LqMat4 from = lq_frame_get_parent_matrix(frame, binding, LQ_NONE);
    LqMat4 to = lq_frame_get_parent_matrix(after, lq_plan_find_binding(plan, binding->id), LQ_NONE);
    if (!lq_mat4_invert(&to, &to))
        return FALSE;
    out->matrix = lq_mat4_multiply(&to, &from);
    if (!lq_mat4_to_transform(&out->matrix, &out->parts))
        return FALSE;
    LqVec3 scale = out->parts.scale;
    return fabs(scale.x - scale.y) + fabs(scale.z - scale.y) <= 1e-5 * scale.y;
}

LqSequence *lq_edit_attach(const LqFrame *frame, const char *binding, const char *parent,
                           const LqTick *lag, LqProblems *problems) {
    const LqPlan *plan = lq_frame_get_plan(frame);
    const LqSequence *sequence = lq_plan_get_sequence(plan);
    const LqBinding *found = lq_edit_require(sequence, LQ_PART_BINDING, binding, problems);
    if (!found || (parent && !lq_edit_require(sequence, LQ_PART_BINDING, parent, problems)))
        return NULL;
    LqBinding draft = *found;
    draft.parent = parent;
    draft.lag = lag ? *lag : parent ? draft.lag : 0;
    g_autoptr(LqSequence) result = lq_sequence_with(sequence, LQ_PART_BINDING, &draft);
    const LqPlanBinding *resolved = lq_plan_find_binding(plan, binding);
    Change change;
    if (!resolved)
        return g_steal_pointer(&result);
    if (!find_change(frame, result, resolved, &change))
        return lq_edit_refuse(
            problems, LQ_PROBLEM_UNSUPPORTED, binding, _("Attach its parent instead"),
            _("“%s” would change shape, because its parent in the World is stretched or mirrored"),
            lq_name_part(problems, LQ_PART_BINDING, binding));
    LQ_EACH (track, sequence->tracks)
        if (g_str_equal((*track)->binding, binding) &&
            lq_channel_find((*track)->channel) <= LQ_CHANNEL_SCALE &&
            !convert_track(&result, &change, *track, problems))
            return NULL;
    return convert_base(&result, &change, plan, resolved, problems) ? g_steal_pointer(&result)
                                                                    : NULL;
}

LqSequence *lq_edit_detach_children(const LqSequence *sequence, const LqWorld *world,
                                    const char *parent, LqTime time, LqProblems *problems) {
    LqSequence *result = lq_sequence_ref(sequence);
    LQ_EACH (binding, sequence->bindings) {
        if (!result || g_strcmp0((*binding)->parent, parent) != 0)
            continue;
        g_autoptr(LqProblems) ignored = lq_problems_new();
        g_autoptr(LqPlan) plan = lq_plan_prepare_preview(world, result, ignored);
        g_autoptr(LqFrame) frame = lq_frame_new(plan);
        lq_frame_sample(frame, time);
        /* One that has lost its object, or whose parent has, is nowhere to be kept. */
        if (lq_plan_find_binding(plan, (*binding)->id) && lq_plan_find_binding(plan, parent))
            lq_edit_advance(&result, lq_edit_attach(frame, (*binding)->id, NULL, NULL, problems));
    }
    return result;
}

gboolean lq_edit_require_detached(const LqSequence *sequence, const char *binding,
                                  LqProblems *problems) {
    const LqBinding *found = lq_sequence_find(sequence, LQ_PART_BINDING, binding);
    if (!found || !found->parent)
        return TRUE;
    lq_edit_refuse(problems, LQ_PROBLEM_CONFLICT, binding,
                   _("Detach it first. You can attach it again afterwards"),
                   _("“%s” moves with “%s”, so it cannot take poses in the World"),
                   lq_name_part(problems, LQ_PART_BINDING, binding),
                   lq_name_part(problems, LQ_PART_BINDING, found->parent));
    return FALSE;
}
