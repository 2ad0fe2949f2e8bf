#include "edit/rails.h"

#include "edit/commands.h"
#include "edit/draft.h"

const LqRail *lq_track_find_rail(const LqSequence *sequence, const LqTrack *track, LqTime time) {
    const LqRail *ended = NULL;
    LQ_EACH (id, track->rails) {
        const LqRail *rail = lq_sequence_find(sequence, LQ_PART_RAIL, *id);
        if (rail && lq_range_contains(rail->range, time))
            return rail;
        if (rail && lq_time_compare(time, lq_time_from_tick(rail->range.end)) == 0)
            ended = rail;
    }
    return ended;
}

static void list_lane_keys(LqLane lane, const LqRail *locked_to, GArray *keys) {
    g_autofree char *id = lq_lane_get_id(&lane);
    LQ_EACH (key, lane.keys)
        if (!locked_to ||
            (g_strcmp0(key->rail, locked_to->id) == 0 && locked_to->range.start <= key->tick &&
             key->tick <= locked_to->range.end))
            g_array_append_vals(keys, &(LqKeyRef){g_intern_string(id), key->tick}, 1);
}

void lq_rail_list_keys(const LqSequence *sequence, const LqRail *rail, GArray *keys) {
    list_lane_keys(lq_lane_of(LQ_LANE_DISTANCE, rail), NULL, keys);
    list_lane_keys(lq_lane_of(LQ_LANE_ROLL, rail), NULL, keys);
    LQ_EACH (track, sequence->tracks)
        LQ_EACH (id, (*track)->rails)
            if (g_str_equal(*id, rail->id))
                list_lane_keys(lq_lane_of(LQ_LANE_TRACK, *track), rail, keys);
}

/* `keys` has room for one more. A new key takes the interpolation of the span that it splits. */
static void lock_key(LqKey *keys, guint *count, LqTick tick, const char *rail, gboolean replaces) {
    guint index = lq_keys_search((LqKeys){keys, *count}, tick);
    gboolean exists = index < *count && keys[index].tick == tick;
    LqKey key = {.tick = tick,
                 .rail = rail,
                 .interpolation = keys[exists || index == 0 ? index : index - 1].interpolation};
    if (!exists)
        memmove(&keys[index + 1], &keys[index], ((*count)++ - index) * sizeof *keys);
    if (!exists || replaces)
        keys[index] = key;
}

/* At the ends of `taking_over`, if that is given, the locked keys replace those that are there. */
static LqKeys join_rails(const LqSequence *sequence, const LqTrack *track, const char *taking_over,
                         LqScratch *scratch) {
    LqKey *keys = LQ_SCRATCH_COPY(scratch, track->keys, 2 * track->rails.count);
    guint count = track->keys.count;
    LQ_EACH (id, track->rails) {
        const LqRail *rail = lq_sequence_find(sequence, LQ_PART_RAIL, *id);
        if (!rail || (track->keys.count == 0 && track->rails.count == 1))
            continue;
        lock_key(keys, &count, rail->range.start, *id, g_strcmp0(*id, taking_over) == 0);
        lock_key(keys, &count, rail->range.end, *id, g_strcmp0(*id, taking_over) == 0);
    }
    return (LqKeys){keys, count};
}

LqKeys lq_track_join_rails(const LqSequence *sequence, const LqTrack *track, LqScratch *scratch) {
    return join_rails(sequence, track, NULL, scratch);
}

static LqKeys drop_locked_keys(LqKeys keys, const char *rail, LqScratch *scratch) {
    LqKey *kept = LQ_SCRATCH_COPY(scratch, keys, 0);
    guint count = 0;
    LQ_EACH (key, keys)
        if (g_strcmp0(key->rail, rail) != 0)
            kept[count++] = *key;
    return (LqKeys){kept, count};
}

LqSequence *lq_edit_set_track_rail(const LqSequence *sequence, const char *track, const char *rail,
                                   gboolean is_used, LqProblems *problems) {
    LqLane lane;
    if (!lq_lane_find_editable(sequence, track, &lane, problems))
        return NULL;
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    const char **rails = LQ_SCRATCH_COPY(scratch, lane.track->rails, 1);
    LqTrack draft = *lane.track;
    draft.rails = (LqTexts){rails, 0};
    LQ_EACH (other, lane.track->rails)
        if (!g_str_equal(*other, rail))
            rails[draft.rails.count++] = *other;
    if (is_used)
        rails[draft.rails.count++] = rail;
    draft.keys = is_used ? join_rails(sequence, &draft, rail, scratch)
                         : drop_locked_keys(draft.keys, rail, scratch);
    return lq_sequence_with(sequence, LQ_PART_TRACK, &draft);
}

static gboolean follow_rail(LqSequence **revision, const char *binding, const char *channel,
                            const char *rail, LqProblems *problems) {
    const LqTrack *track = lq_edit_ensure_track(revision, binding, channel, problems);
    return track && lq_edit_advance(revision, lq_edit_set_track_rail(*revision, track->id, rail,
                                                                     TRUE, problems));
}

static gboolean is_turned_otherwise(const LqSequence *sequence, const char *binding) {
    const LqTrack *track = lq_sequence_find_track_for(sequence, binding, "rotation");
    return track && (track->aim || (track->keys.count > 1 && track->rails.count == 0));
}

LqSequence *lq_edit_add_rail(const LqSequence *sequence, const char *binding, const LqVec3 *points,
                             guint count, LqRange range, double heading, LqProblems *problems) {
    g_autoptr(LqSequence) result = lq_sequence_ref(sequence);
    LqPath path = {.points = {points, count}};
    lq_edit_put_new(&result, LQ_PART_PATH, &path);
    LqRail rail = {.path = path.id, .range = range, .heading = heading};
    lq_edit_put_new(&result, LQ_PART_RAIL, &rail);
    if (!follow_rail(&result, binding, "translation", rail.id, problems) ||
        (!is_turned_otherwise(sequence, binding) &&
         !follow_rail(&result, binding, "rotation", rail.id, problems)))
        return NULL;
    return g_steal_pointer(&result);
}

static gboolean shares_path(const LqSequence *sequence, const LqRail *rail) {
    LQ_EACH (other, sequence->rails)
        if (*other != rail && g_str_equal((*other)->path, rail->path))
            return TRUE;
    return FALSE;
}

LqSequence *lq_edit_transform_rail(const LqSequence *sequence, const char *rail,
                                   const LqMat4 *matrix, LqProblems *problems) {
    const LqRail *found = lq_edit_require(sequence, LQ_PART_RAIL, rail, problems);
    const LqPath *path =
        found ? lq_edit_require(sequence, LQ_PART_PATH, found->path, problems) : NULL;
    if (!path)
        return NULL;
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    LqVec3 *points = LQ_SCRATCH_COPY(scratch, path->points, 0);
    for (guint i = 0; i < path->points.count; i++)
        points[i] = lq_mat4_transform_point(matrix, points[i]);
    LqPath moved = *path;
    LqRail draft = *found;
    moved.points.items = points;
    if (shares_path(sequence, found))
        draft.path = moved.id = lq_edit_make_new_id(sequence, LQ_PART_PATH);
    g_autoptr(LqSequence) result = lq_sequence_with(sequence, LQ_PART_PATH, &moved);
    return lq_sequence_with(result, LQ_PART_RAIL, &draft);
}
