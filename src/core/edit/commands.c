#include "edit/commands.h"

#include "edit/draft.h"
#include "edit/timebase.h"

LqSequence *lq_edit_add_track(const LqSequence *sequence, const char *binding, const char *channel,
                              LqProblems *problems) {
    if (!lq_edit_require(sequence, LQ_PART_BINDING, binding, problems))
        return NULL;
    g_autofree char *wanted = g_strconcat(binding, "-", channel, NULL);
    g_autofree char *id = lq_sequence_make_id(sequence, LQ_PART_TRACK, wanted);
    return lq_sequence_with(sequence, LQ_PART_TRACK,
                            &(LqTrack){.id = id, .binding = binding, .channel = channel});
}

const LqTrack *lq_edit_ensure_track(LqSequence **revision, const char *binding, const char *channel,
                                    LqProblems *problems) {
    const LqTrack *track = lq_sequence_find_track_for(*revision, binding, channel);
    if (!track &&
        lq_edit_advance(revision, lq_edit_add_track(*revision, binding, channel, problems)))
        track = lq_sequence_find_track_for(*revision, binding, channel);
    return track;
}

/* A replaced key keeps its interpolation; a new one takes that of the span that it splits. */
static LqKeys put_key(LqScratch *scratch, LqKeys keys, LqTick tick, LqValue value) {
    LqKey *copy = LQ_SCRATCH_COPY(scratch, keys, 1);
    guint index = lq_keys_search(keys, tick), count = keys.count;
    if (!lq_keys_find(keys, tick)) {
        LqKey key = {.tick = tick, .interpolation = copy[index > 0 ? index - 1 : 0].interpolation};
        memmove(&copy[index + 1], &copy[index], (count++ - index) * sizeof *copy);
        copy[index] = key;
    }
    copy[index].value = value;
    copy[index].parameter = copy[index].rail = NULL;
    copy[index].distance = NULL;
    return (LqKeys){copy, count};
}

LqSequence *lq_edit_set_lane_key(const LqSequence *sequence, const char *lane, LqTime time,
                                 LqValue value, LqProblems *problems) {
    LqTick tick;
    LqLane found;
    g_autoptr(LqSequence) fitted = lq_edit_fit_time(sequence, time, &tick, problems);
    if (!fitted || !lq_lane_find_keyable(fitted, lane, &found, problems))
        return NULL;
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    return lq_lane_with_keys(fitted, &found, put_key(scratch, found.keys, tick, value));
}

LqSequence *lq_edit_set_key(const LqSequence *sequence, const char *binding, const char *channel,
                            LqTime time, LqValue value, LqProblems *problems) {
    g_autoptr(LqSequence) tracked = lq_sequence_ref(sequence);
    const LqTrack *track = lq_edit_ensure_track(&tracked, binding, channel, problems);
    return track ? lq_edit_set_lane_key(tracked, track->id, time, value, problems) : NULL;
}

LqSequence *lq_edit_set_base(const LqSequence *sequence, const char *binding, const char *channel,
                             const LqValue *value, LqProblems *problems) {
    const LqBinding *found = lq_edit_require(sequence, LQ_PART_BINDING, binding, problems);
    if (!found)
        return NULL;
    g_autofree LqBaseValue *values = g_new(LqBaseValue, found->base.count + 1);
    guint count = 0;
    LQ_EACH (base, found->base)
        if (!lq_channel_paths_overlap(base->channel, channel))
            values[count++] = *base;
    if (value)
        values[count++] = (LqBaseValue){channel, *value};
    if (!value && count == found->base.count)
        return lq_sequence_ref(sequence);
    LqBinding draft = *found;
    draft.base.items = values;
    draft.base.count = count;
    return lq_sequence_with(sequence, LQ_PART_BINDING, &draft);
}

static LqSequence *set_track_flag(const LqSequence *sequence, const char *track, gsize offset,
                                  gboolean flag, LqProblems *problems) {
    const LqTrack *found = lq_edit_require(sequence, LQ_PART_TRACK, track, problems);
    if (!found)
        return NULL;
    LqTrack draft = *found;
    G_STRUCT_MEMBER(gboolean, &draft, offset) = flag;
    return lq_sequence_with(sequence, LQ_PART_TRACK, &draft);
}

LqSequence *lq_edit_set_muted(const LqSequence *sequence, const char *track, gboolean muted,
                              LqProblems *problems) {
    return set_track_flag(sequence, track, offsetof(LqTrack, muted), muted, problems);
}

LqSequence *lq_edit_set_locked(const LqSequence *sequence, const char *track, gboolean locked,
                               LqProblems *problems) {
    return set_track_flag(sequence, track, offsetof(LqTrack, locked), locked, problems);
}
