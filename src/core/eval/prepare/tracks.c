/* From tracks to writers: of keys, of rails, or of an aim. */
#include "eval/prepare/prepare.h"

static int compare_rails(gconstpointer a, gconstpointer b) {
    LqTick first = (*(const LqPlanRail *const *)a)->rail->range.start;
    LqTick second = (*(const LqPlanRail *const *)b)->rail->range.start;
    return (first > second) - (first < second);
}

static gboolean check_apart(const LqRail *a, const LqRail *b, LqLocation where) {
    if (a->range.end <= b->range.start)
        return TRUE;
    LqProblem *problem = lq_report(
        where, LQ_PROBLEM_CONFLICT, _("Move one, or take it off the track"),
        _("The rails \"%s\" and \"%s\" overlap at tick %" PRIu64), a->id, b->id, b->range.start);
    lq_problem_add_id(lq_problem_add_id(problem, a->id), b->id)->offers = LQ_REPAIR_NONE;
    return FALSE;
}

static gboolean lay_rails(const LqScope *scope, LqChannelWriter *writer, LqLocation where) {
    if (writer->channel != LQ_CHANNEL_TRANSLATION && writer->channel != LQ_CHANNEL_ROTATION) {
        lq_report(where, LQ_PROBLEM_BAD_CHANNEL, _("Remove \"rails\""),
                  _("Only a translation or a rotation can follow a rail"));
        return FALSE;
    }
    g_autoptr(GArray) rails = g_array_new(FALSE, FALSE, sizeof(const LqPlanRail *));
    LQ_EACH (id, writer->track->rails) {
        const LqPlanRail *rail = lq_scope_resolve(scope, LQ_PART_RAIL, *id, where);
        if (rail && (writer->channel != LQ_CHANNEL_ROTATION ||
                     lq_check_rail_frames(where, rail, lq_rail_bound_distance(rail))))
            g_array_append_val(rails, rail);
    }
    g_array_sort(rails, compare_rails);
    writer->rails.items = lq_prepare_copy(scope->preparation, rails);
    writer->rails.count = rails->len;
    gboolean is_sound = rails->len == writer->track->rails.count;
    for (guint i = 1; i < rails->len; i++)
        is_sound &=
            check_apart(writer->rails.items[i - 1]->rail, writer->rails.items[i]->rail, where);
    return is_sound;
}

static gboolean lay_aim(const LqScope *scope, LqChannelWriter *writer, LqLocation where) {
    const LqTrack *track = writer->track;
    const char *fault = NULL;
    writer->aim = lq_scope_resolve(scope, LQ_PART_BINDING, track->aim->target, where);
    if (writer->channel != LQ_CHANNEL_ROTATION)
        fault = _("Only a rotation can be aimed");
    else if (track->keys.count > 0 || track->rails.count > 0)
        fault = _("An aimed track has no keys or rails of its own");
    else if (writer->aim && writer->aim->target == writer->binding->target)
        fault = _("It is aimed at itself");
    else if (!lq_constraint_allows(LQ_CONSTRAINT_NONE, lq_vec3_length(track->aim->offset)))
        fault = _("The aim's offset is longer than 1e30");
    if (fault)
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Change the track or its \"aim\""), "%s", fault);
    return !fault && writer->aim &&
           lq_prepare_roll(scope, where, track, track->aim->roll, track->aim->roll_keys,
                           &writer->curve);
}

static gboolean lay_motion(const LqScope *scope, LqChannelWriter *writer, LqLocation where) {
    const LqTrack *track = writer->track;
    if (track->aim)
        return lay_aim(scope, writer, where);
    gboolean is_sound = lq_prepare_curve(&(LqKeyContext){scope, where, writer->property, track},
                                         track->keys, &writer->curve);
    return (track->rails.count == 0 || lay_rails(scope, writer, where)) && is_sound;
}

static void add_track(const LqScope *scope, const LqTrack *track) {
    LqLocation where = lq_locate(scope, LQ_PART_TRACK, track->id);
    where.is_muted = track->muted;
    const LqPlanBinding *binding = lq_scope_resolve(scope, LQ_PART_BINDING, track->binding, where);
    const LqProperty *property =
        binding ? lq_resolve_channel(scope, binding, track->channel, where) : NULL;
    if (!property)
        return;
    if (!property->animatable) {
        lq_report(where, LQ_PROBLEM_BAD_CHANNEL,
                  _("Remove the track, and give the binding a base value"),
                  _("%s of \"%s\" is not animatable"), property->path, binding->id);
        return;
    }
    LqChannelWriter writer = lq_writer_start(scope, binding, property, track->id);
    writer.track = track;
    writer.is_enabled =
        !track->muted && (track->keys.count > 0 || track->rails.count > 0 || track->aim);
    if (lay_motion(scope, &writer, where))
        g_array_append_val(scope->plan->writers, writer);
}

void lq_prepare_tracks(LqScope *scope) {
    LQ_EACH_PART (track, scope, LQ_PART_TRACK, scope->sequence->tracks)
        add_track(scope, *track);
}
