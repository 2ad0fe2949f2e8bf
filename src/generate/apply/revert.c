/* Moves stack: a shake on an orbit keeps the orbit's keys as its original. So the moves on top of
 * one are reverted before it. */
#include "apply.h"
#include "edit/lane.h"
#include "model/part.h"

static void remove_part(LqGenContext *ctx, LqPartKind part, const char *id) {
    if (lq_sequence_find(ctx->sequence, part, id))
        lq_edit_advance(&ctx->sequence, lq_sequence_without(ctx->sequence, part, id));
}

static gboolean restore_track(LqGenContext *ctx, const LqGeneratedPart *product, LqRange range) {
    g_autoptr(LqSequence) before = lq_sequence_ref(ctx->sequence);
    const LqTrack *track = lq_sequence_find(before, LQ_PART_TRACK, product->track);
    const LqTrack *original = lq_sequence_find(before, LQ_PART_TRACK, product->original);
    LqLane lane;
    if (!track)
        return TRUE;
    if (!lq_lane_find_editable(before, track->id, &lane, ctx->problems))
        return FALSE;
    LqTrack draft = lq_track_select(before, track, range, FALSE, ctx->scratch);
    /* An original that the user unmuted or moved in time is left alone. */
    LqTrack outside =
        original ? lq_track_select(before, original, range, FALSE, ctx->scratch) : draft;
    if (original && original->muted && lq_track_is_empty(&outside)) {
        draft = lq_track_join(&draft, original, ctx->scratch);
        remove_part(ctx, LQ_PART_TRACK, original->id);
    }
    if (lq_track_is_empty(&draft))
        remove_part(ctx, LQ_PART_TRACK, track->id);
    else
        lq_edit_put(&ctx->sequence, LQ_PART_TRACK, &draft);
    return TRUE;
}

static gboolean refers_to(LqPartKind kind, const void *part, LqPartKind target, const char *id) {
    LQ_EACH (reference, lq_part_types[kind].references) {
        LqReferencedIds ids = lq_part_get_referenced_ids(kind, part, reference);
        for (guint i = 0; reference->target == target && i < ids.count; i++)
            if (g_strcmp0(lq_referenced_ids_get(&ids, i), id) == 0)
                return TRUE;
    }
    return FALSE;
}

/* Keeps a rail or path that something else now uses. */
static void remove_if_unused(LqGenContext *ctx, LqPartKind target, const char *id) {
    for (LqPartKind kind = 0; id && kind < LQ_PART_COUNT; kind++) {
        LqParts parts = lq_sequence_get_parts(ctx->sequence, kind);
        LQ_EACH (part, parts)
            if (refers_to(kind, *part, target, id))
                return;
    }
    remove_part(ctx, target, id);
}

static gboolean share_a_track(const LqProvenance *a, const LqProvenance *b) {
    LQ_EACH (one, a->products)
        LQ_EACH (other, b->products)
            if (one->track && g_strcmp0(one->track, other->track) == 0)
                return TRUE;
    return FALSE;
}

static gboolean revert_later_moves(LqGenContext *ctx, const LqSequence *before,
                                   const LqProvenance *provenance) {
    for (guint i = before->provenance.count - 1; before->provenance.items[i] != provenance; i--) {
        const LqProvenance *later = before->provenance.items[i];
        if (!lq_ranges_overlap(later->range, provenance->range) ||
            !share_a_track(later, provenance))
            continue;
        lq_gen_note(ctx, _("“%s” was made on top of “%s”, and is removed with it."), later->id,
                    provenance->id);
        if (!lq_gen_revert(ctx, later->id))
            return FALSE;
    }
    return TRUE;
}

static void list_edited(LqGenContext *ctx, const LqProvenance *provenance) {
    LQ_EACH (product, provenance->products) {
        g_autofree char *digest = lq_product_digest(ctx->sequence, product, provenance->range);
        const char *id = product->track  ? product->track
                         : product->rail ? product->rail
                                         : product->path;
        if (id && g_strcmp0(digest, product->digest) != 0)
            g_ptr_array_add(ctx->result->edited, g_strdup(id));
    }
}

gboolean lq_gen_revert(LqGenContext *ctx, const char *id) {
    g_autoptr(LqSequence) before = lq_sequence_ref(ctx->sequence);
    const LqProvenance *provenance = lq_sequence_find(before, LQ_PART_PROVENANCE, id);
    if (!provenance)
        return TRUE;
    if (!revert_later_moves(ctx, before, provenance))
        return FALSE;
    list_edited(ctx, provenance);
    LQ_EACH (product, provenance->products)
        if (!restore_track(ctx, product, provenance->range))
            return FALSE;
    remove_part(ctx, LQ_PART_PROVENANCE, id);
    LQ_EACH (product, provenance->products)
        remove_if_unused(ctx, LQ_PART_RAIL, product->rail);
    LQ_EACH (product, provenance->products)
        remove_if_unused(ctx, LQ_PART_PATH, product->path);
    return TRUE;
}

static gboolean is_covered(const LqGenContext *ctx, const LqProvenance *provenance) {
    gboolean covers = g_str_equal(provenance->binding, ctx->binding->id) &&
                      lq_range_covers(ctx->range, provenance->range);
    LQ_EACH (product, provenance->products) {
        const LqTrack *track = lq_sequence_find(ctx->sequence, LQ_PART_TRACK, product->track);
        gboolean is_written = FALSE;
        for (guint i = 0; track && i < ctx->output_count; i++)
            is_written |=
                !track->muted && ctx->outputs[i].channel == lq_channel_find(track->channel);
        covers &= !track || is_written;
    }
    return covers;
}

gboolean lq_gen_revert_covered(LqGenContext *ctx) {
    g_autoptr(LqSequence) before = lq_sequence_ref(ctx->sequence);
    for (guint i = before->provenance.count; i-- > 0;)
        if (is_covered(ctx, before->provenance.items[i]) &&
            !lq_gen_revert(ctx, before->provenance.items[i]->id))
            return FALSE;
    return TRUE;
}
