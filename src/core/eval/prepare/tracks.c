/* From tracks to writers: of keys, of rails, or of an aim. */
#include "eval/prepare/prepare.h"

static gboolean attach_rails(const LqScope *scope, LqChannelWriter *writer, LqLocation where) {
    if (writer->property->group != LQ_GROUP_POSE)
        return lq_refuse(where, LQ_PROBLEM_BAD_CHANNEL,
                         _("follows a rail, which only a position or a rotation can do"),
                         _("Take the rail off the track"));
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    LQ_EACH (id, writer->track->rails) {
        const LqPlanRail *rail = lq_scope_find(scope, LQ_PART_RAIL, *id);
        if (rail && (writer->channel != LQ_CHANNEL_ROTATION ||
                     lq_check_rail_frames(where, rail, lq_rail_bound_distance(rail))))
            g_ptr_array_add(parts, (gpointer)rail->rail);
    }
    gboolean are_apart = lq_sort_and_check_overlaps(parts, LQ_PART_RAIL, where);
    const LqPlanRail **rails = lq_prepare_alloc(scope->preparation, parts->len, sizeof(void *));
    for (guint i = 0; i < parts->len; i++)
        rails[i] = lq_scope_find(scope, LQ_PART_RAIL, lq_part_get_id(parts->pdata[i]));
    writer->rails.items = rails;
    writer->rails.count = parts->len;
    return are_apart && parts->len == writer->track->rails.count;
}

static LqQuat find_rest_rotation(const LqWorld *world, guint node) {
    LqMat4 rest = LQ_MAT4_IDENTITY;
    for (; node != LQ_NONE && world->nodes.items[node].model != LQ_NONE;
         node = world->nodes.items[node].parent) {
        LqMat4 local = lq_node_get_local_matrix(&world->nodes.items[node]);
        rest = lq_mat4_multiply(&local, &rest);
    }
    return lq_mat4_get_rotation(&rest);
}

static gboolean attach_aim(const LqScope *scope, LqChannelWriter *writer, LqLocation where) {
    const LqTrack *track = writer->track;
    const char *fault = NULL;
    writer->aim = lq_scope_find(scope, LQ_PART_BINDING, track->aim->target);
    writer->rest = find_rest_rotation(scope->plan->world, writer->binding->node);
    if (writer->channel != LQ_CHANNEL_ROTATION && writer->channel != LQ_CHANNEL_FOCUS_DISTANCE)
        fault = _("has an aim, which only a rotation or a focus distance can have");
    else if (writer->channel != LQ_CHANNEL_ROTATION &&
             (track->aim->roll != 0 || track->aim->heading != 0 || track->aim->roll_keys.count > 0))
        fault = _("has a roll or a heading, which only a rotation can have");
    else if (track->keys.count > 0 || track->rails.count > 0)
        fault = _("has an aim, so it cannot have keys or rails too");
    else if (writer->aim && writer->aim->target == writer->binding->target)
        fault = _("aims an object at itself");
    else if (!lq_constraint_allows(LQ_CONSTRAINT_NONE, lq_vec3_length(track->aim->offset)))
        fault = _("has an aim whose offset is longer than 1e30 m");
    if (fault)
        return lq_refuse(where, LQ_PROBLEM_BAD_VALUE, fault, _("Change or remove the aim"));
    return writer->aim && lq_prepare_roll(scope, where, track, track->aim->roll,
                                          track->aim->roll_keys, &writer->curve);
}

static gboolean build_motion(const LqScope *scope, LqChannelWriter *writer, LqLocation where) {
    const LqTrack *track = writer->track;
    if (track->aim)
        return attach_aim(scope, writer, where);
    gboolean is_valid = lq_prepare_curve(&(LqKeyContext){scope, where, writer->property, track},
                                         track->keys, &writer->curve);
    return (track->rails.count == 0 || attach_rails(scope, writer, where)) && is_valid;
}

static void add_track(const LqScope *scope, const LqTrack *track) {
    LqLocation where = lq_locate(scope, LQ_PART_TRACK, track->id);
    where.is_muted = track->muted;
    const LqPlanBinding *binding = lq_scope_find(scope, LQ_PART_BINDING, track->binding);
    const LqProperty *property =
        binding ? lq_resolve_channel(scope, binding, track->channel, where) : NULL;
    if (!property)
        return;
    if (!property->animatable) {
        lq_report(where, LQ_PROBLEM_BAD_CHANNEL,
                  _("Remove the track, and set the value on the binding instead"),
                  _("%s of \"%s\" is not animatable"),
                  lq_name_property(scope->preparation->problems, property),
                  lq_name_binding(where, binding));
        return;
    }
    LqChannelWriter writer = lq_writer_start(scope, binding, property, track->id);
    writer.track = track;
    writer.is_enabled =
        !track->muted && (track->keys.count > 0 || track->rails.count > 0 || track->aim);
    if (build_motion(scope, &writer, where))
        g_array_append_val(scope->plan->writers, writer);
}

void lq_prepare_tracks(LqScope *scope) {
    LQ_EACH_PART (LqTrack, track, scope, LQ_PART_TRACK)
        add_track(scope, track);
}
