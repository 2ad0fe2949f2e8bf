/* A generator's work as parts of a sequence: putting it in, and taking it out again. Private to
 * this room. Each function changes `work->sequence`, and returns FALSE if it added a problem. */
#pragma once

#include "generator-context.h"

/* Puts the outputs, the path and the rail in place of what was there, with a provenance `id`. */
gboolean lq_gen_apply(LqGenContext *work, const char *id);
/* Gives the tracks back what that provenance displaced, and removes it with all that it made. */
gboolean lq_gen_revert(LqGenContext *work, const char *id);
/* The same for every earlier move that the outputs would cover entirely. */
gboolean lq_gen_revert_covered(LqGenContext *work);

/* Of what the product now is, within the range. It is the same on every timebase and under any id.
 * The caller frees it. */
char *lq_product_digest(const LqSequence *sequence, const LqGeneratedPart *product, LqRange range);

/* The track with only, or without, its keys from the start to the end of the range, its rails that
 * run then, and its aim. The draft borrows from both. */
LqTrack lq_track_select(const LqSequence *sequence, const LqTrack *track, LqRange range,
                        gboolean is_inside, LqScratch *scratch);
/* `outside` with the keys, rails and aim of `inside`. */
LqTrack lq_track_join(const LqTrack *outside, const LqTrack *inside, LqScratch *scratch);
gboolean lq_track_is_empty(const LqTrack *track);

static inline gboolean lq_ranges_overlap(LqRange a, LqRange b) {
    return a.start < b.end && b.start < a.end;
}

static inline gboolean lq_range_covers(LqRange outer, LqRange inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}
