/* Writes a generator's output into the sequence, and reverts it. Private to this library. The
 * lq_gen functions change `ctx->sequence`, and return FALSE if they added a problem. */
#pragma once

#include "generator-context.h"

/* Writes the outputs, the path and the rail, and a provenance entry `id`. */
gboolean lq_gen_apply(LqGenContext *ctx, const char *id);
/* Removes a move with all that it made, and restores the keys that it replaced. */
gboolean lq_gen_revert(LqGenContext *ctx, const char *id);
/* Reverts every earlier move that the outputs cover entirely. */
gboolean lq_gen_revert_covered(LqGenContext *ctx);

/* A hash of the product within the range, for detecting edits. It does not depend on the timebase
 * or on ids. The caller frees it. */
char *lq_product_digest(const LqSequence *sequence, const LqGeneratedPart *product, LqRange range);

/* A copy of the track with only, or without, what lies in the range: keys (on both ends too),
 * overlapping rails and the aim. It borrows from the track and from `scratch`. */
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
