/* Cuts a range of time out of a track, and splices one in. */
#include "apply.h"
#include "edit/lane.h"

LqTrack lq_track_select(const LqSequence *sequence, const LqTrack *track, LqRange range,
                        gboolean is_inside, LqScratch *scratch) {
    LqKey *keys = LQ_SCRATCH_COPY(scratch, track->keys, 0);
    const char **rails = LQ_SCRATCH_COPY(scratch, track->rails, 0);
    LqTrack draft = *track;
    draft.keys = (LqKeys){keys, 0};
    draft.rails = (LqTexts){rails, 0};
    draft.aim = is_inside ? track->aim : NULL;
    LQ_EACH (key, track->keys)
        if ((key->tick >= range.start && key->tick <= range.end) == is_inside)
            keys[draft.keys.count++] = *key;
    LQ_EACH (id, track->rails) {
        const LqRail *rail = lq_sequence_find(sequence, LQ_PART_RAIL, *id);
        if ((rail && lq_ranges_overlap(rail->range, range)) == is_inside)
            rails[draft.rails.count++] = *id;
    }
    return draft;
}

LqTrack lq_track_join(const LqTrack *outside, const LqTrack *inside, LqScratch *scratch) {
    LqKey *keys = LQ_SCRATCH_COPY(scratch, outside->keys, inside->keys.count);
    const char **rails = LQ_SCRATCH_COPY(scratch, outside->rails, inside->rails.count);
    LqTrack draft = *outside;
    guint at = inside->keys.count ? lq_keys_search(outside->keys, inside->keys.items->tick) : 0;
    draft.keys = (LqKeys){keys, at};
    LQ_EACH (key, inside->keys)
        keys[draft.keys.count++] = *key;
    for (; at < outside->keys.count; at++)
        keys[draft.keys.count++] = outside->keys.items[at];
    draft.rails.items = rails;
    LQ_EACH (rail, inside->rails)
        rails[draft.rails.count++] = *rail;
    draft.aim = inside->aim;
    return draft;
}

gboolean lq_track_is_empty(const LqTrack *track) {
    return track->keys.count == 0 && track->rails.count == 0 && !track->aim;
}
