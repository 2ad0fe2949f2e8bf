#include "edit/lane.h"

#include "edit/draft.h"
#include "edit/rails.h"

static const char *const suffixes[] = {"", "/aim-roll", "/distance", "/roll"};

char *lq_lane_make_id(LqLaneKind kind, const char *owner) {
    return g_strconcat(owner, suffixes[kind], NULL);
}

LqLane lq_lane_of(LqLaneKind kind, const void *owner) {
    const LqTrack *track = owner;
    const LqRail *rail = owner;
    if (kind >= LQ_LANE_DISTANCE)
        return (LqLane){kind, NULL, rail,
                        kind == LQ_LANE_ROLL ? rail->roll_keys : rail->distance_keys};
    return (LqLane){kind, track, NULL, kind == LQ_LANE_TRACK ? track->keys : track->aim->roll_keys};
}

LqItem lq_lane_get_owner(const LqLane *lane) {
    return lane->track ? (LqItem){LQ_PART_TRACK, lane->track->id}
                       : (LqItem){LQ_PART_RAIL, lane->rail->id};
}

char *lq_lane_get_id(const LqLane *lane) {
    return lq_lane_make_id(lane->kind, lq_lane_get_owner(lane).id);
}

LqProperty lq_lane_get_property(const LqPlan *plan, const LqLane *lane) {
    LqValue zero = lq_value_from_number(0);
    if (lane->kind == LQ_LANE_TRACK)
        return lq_track_get_property(plan, lane->track);
    return lane->kind == LQ_LANE_DISTANCE
               ? (LqProperty){"distance", .value = zero, .label = N_("Distance"),
                              .unit = LQ_UNIT_METRE}
               : (LqProperty){"roll", .value = zero, .label = N_("Roll"), .unit = LQ_UNIT_RADIAN};
}

const char *lq_name_lane(LqProblems *problems, const LqLane *lane) {
    LqItem owner = lq_lane_get_owner(lane);
    const char *name = lq_name_part(problems, owner.kind, owner.id);
    LqProperty property = lq_lane_get_property(NULL, lane);
    return lane->kind == LQ_LANE_TRACK
               ? name
               : lq_phrase(problems, "%s › %s", name, lq_name_property(problems, &property));
}

static gboolean find_in(const LqSequence *sequence, LqLaneKind kind, const char *id, LqLane *out) {
    const void *owner =
        lq_sequence_find(sequence, kind >= LQ_LANE_DISTANCE ? LQ_PART_RAIL : LQ_PART_TRACK, id);
    if (!owner || (kind == LQ_LANE_AIM_ROLL && !((const LqTrack *)owner)->aim))
        return FALSE;
    *out = lq_lane_of(kind, owner);
    return TRUE;
}

gboolean lq_lane_find(const LqSequence *sequence, const char *id, LqLane *out) {
    gsize length = strcspn(id, "/");
    g_autofree char *owner = g_strndup(id, length);
    for (LqLaneKind kind = 0; kind < G_N_ELEMENTS(suffixes); kind++)
        if (g_str_equal(id + length, suffixes[kind]))
            return find_in(sequence, kind, owner, out);
    return FALSE;
}

gboolean lq_lane_is_locked(const LqLane *lane) {
    return lane->track && lane->track->locked;
}

gboolean lq_lane_find_editable(const LqSequence *sequence, const char *id, LqLane *out,
                               LqProblems *problems) {
    if (!lq_lane_find(sequence, id, out)) {
        lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, id, NULL, _("There is no track “%s”"),
                       id);
        return FALSE;
    }
    if (lq_lane_is_locked(out)) {
        lq_edit_refuse(problems, LQ_PROBLEM_CONFLICT, out->track->id, _("Unlock it first"),
                       _("The track “%s” is locked"),
                       lq_name_part(problems, LQ_PART_TRACK, out->track->id));
        return FALSE;
    }
    return TRUE;
}

gboolean lq_lane_find_keyable(const LqSequence *sequence, const char *id, LqLane *out,
                              LqProblems *problems) {
    if (!lq_lane_find_editable(sequence, id, out, problems))
        return FALSE;
    if (out->kind != LQ_LANE_TRACK || !out->track->aim)
        return TRUE;
    lq_edit_refuse(problems, LQ_PROBLEM_CONFLICT, id, _("Stop aiming first"),
                   _("The track “%s” aims at “%s”, so it has no keys"), lq_name_lane(problems, out),
                   lq_name_part(problems, LQ_PART_BINDING, out->track->aim->target));
    return FALSE;
}

/* Keys replace a fixed roll or distance; a file may not have both. */
static LqSequence *with_rail_keys(const LqSequence *sequence, const LqLane *lane, LqKeys keys) {
    LqRail rail = *lane->rail;
    if (lane->kind == LQ_LANE_ROLL) {
        rail.roll_keys = keys;
        rail.roll = keys.count > 0 ? 0 : rail.roll;
    } else {
        rail.distance_keys = keys;
        rail.distance = keys.count > 0 ? (LqNumbers){0} : rail.distance;
    }
    return lq_sequence_with(sequence, LQ_PART_RAIL, &rail);
}

LqSequence *lq_lane_with_keys(const LqSequence *sequence, const LqLane *lane, LqKeys keys) {
    if (lane->rail)
        return with_rail_keys(sequence, lane, keys);
    LqTrack track = *lane->track;
    LqAim aim;
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    if (lane->kind == LQ_LANE_TRACK) {
        track.keys = keys;
        if (lane->keys.count == 0 && track.rails.count > 0)
            track.keys = lq_track_join_rails(sequence, &track, scratch);
    } else {
        aim = *track.aim;
        aim.roll_keys = keys;
        aim.roll = keys.count > 0 ? 0 : aim.roll;
        track.aim = &aim;
    }
    return lq_sequence_with(sequence, LQ_PART_TRACK, &track);
}

guint lq_ticks_search(const void *items, guint count, gsize size, LqTick tick) {
    guint low = 0, high = count;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (G_STRUCT_MEMBER(LqTick, items, middle * size) < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

guint lq_keys_search(LqKeys keys, LqTick tick) {
    return lq_ticks_search(keys.items, keys.count, sizeof(LqKey), tick);
}

const LqKey *lq_keys_find(LqKeys keys, LqTick tick) {
    guint index = lq_keys_search(keys, tick);
    return index < keys.count && keys.items[index].tick == tick ? &keys.items[index] : NULL;
}

const LqKey *lq_sequence_find_key(const LqSequence *sequence, LqKeyRef key) {
    LqLane lane;
    return lq_lane_find(sequence, key.track, &lane) ? lq_keys_find(lane.keys, key.tick) : NULL;
}
