/* The keys that a move replaces are kept in a muted track, so generating loses nothing. */
#include "apply.h"
#include "edit/commands.h"

static const char *make_id(LqGenContext *ctx, LqPartKind part, const char *stem,
                           const char *suffix) {
    g_autofree char *wanted = g_strconcat(stem, suffix, NULL);
    return lq_scratch_keep(ctx->scratch, lq_sequence_make_id(ctx->sequence, part, wanted));
}

static void write_rail(LqGenContext *ctx, const char *stem) {
    if (ctx->path.points.count > 0) {
        ctx->rail.path = ctx->path.id = make_id(ctx, LQ_PART_PATH, stem, "-path");
        lq_edit_put(&ctx->sequence, LQ_PART_PATH, &ctx->path);
        ctx->products[ctx->product_count++] = (LqGeneratedPart){.path = ctx->path.id};
    }
    if (ctx->rail.path) {
        ctx->rail.id = make_id(ctx, LQ_PART_RAIL, stem, "-rail");
        ctx->rail.range = ctx->range;
        lq_edit_put(&ctx->sequence, LQ_PART_RAIL, &ctx->rail);
        ctx->products[ctx->product_count++] = (LqGeneratedPart){.rail = ctx->rail.id};
    }
}

/* A rail or an aim cannot be replaced in part. */
static gboolean check_replaceable(LqGenContext *ctx, const LqTrack *inside) {
    LqRange whole = ctx->whole;
    if (inside->aim && !lq_range_covers(ctx->range, whole))
        return lq_gen_fail(ctx, NULL,
                           _("“%s” aims throughout the sequence. Bake it to keys first, or "
                             "generate over the whole range"),
                           lq_name_part(ctx->problems, LQ_PART_TRACK, inside->id));
    LQ_EACH (id, inside->rails) {
        LqRange range = ((const LqRail *)lq_sequence_find(ctx->sequence, LQ_PART_RAIL, *id))->range;
        if (!lq_range_covers(ctx->range,
                             (LqRange){MAX(range.start, whole.start), MIN(range.end, whole.end)}))
            return lq_gen_fail(
                ctx, NULL,
                _("The rail “%s” runs from frame %g to %g, only partly within the move. Bake it to "
                  "keys first, or make the move cover all or none of it"),
                lq_name_part(ctx->problems, LQ_PART_RAIL, *id), lq_gen_to_frame(ctx, range.start),
                lq_gen_to_frame(ctx, range.end));
    }
    return TRUE;
}

static LqTrack get_new_motion(LqGenContext *ctx, const LqChannelMotion *output) {
    LqKey *keys = LQ_SCRATCH_COPY(ctx->scratch, output->keys, 0);
    for (guint i = 0; i < output->keys.count; i++) {
        keys[i].rail = output->follows_rail ? ctx->rail.id : NULL;
        if (keys[i].interpolation == LQ_INTERPOLATION_LINEAR)
            keys[i].interpolation = LQ_INTERPOLATION_DEFAULT;
    }
    return (LqTrack){.keys = {keys, output->keys.count},
                     .rails = {&ctx->rail.id, output->follows_rail ? 1 : 0},
                     .aim = output->aim};
}

static const LqTrack *open_track(LqGenContext *ctx, LqChannel channel) {
    const LqTrack *track = lq_gen_find_track(ctx, channel);
    LqLane lane;
    if (track)
        return lq_lane_find_editable(ctx->sequence, track->id, &lane, ctx->problems) ? track : NULL;
    LqSequence *added = lq_edit_add_track(ctx->sequence, ctx->binding->id,
                                          lq_channels[channel].path, ctx->problems);
    if (!added)
        return NULL;
    lq_edit_advance(&ctx->sequence, added);
    return added->tracks.items[added->tracks.count - 1];
}

static gboolean write_output(LqGenContext *ctx, const LqChannelMotion *output) {
    const LqTrack *track = open_track(ctx, output->channel);
    if (!track)
        return FALSE;
    g_autoptr(LqSequence) before = lq_sequence_ref(ctx->sequence);
    LqTrack replaced = lq_track_select(before, track, ctx->range, TRUE, ctx->scratch);
    LqTrack kept = lq_track_select(before, track, ctx->range, FALSE, ctx->scratch);
    if (!check_replaceable(ctx, &replaced))
        return FALSE;
    if (output->aim && !lq_track_is_empty(&kept))
        return lq_gen_fail(ctx, NULL, _("“%s” has keys outside the move, so it cannot aim"),
                           lq_name_part(ctx->problems, LQ_PART_TRACK, track->id));
    LqGeneratedPart *product = &ctx->products[ctx->product_count++];
    *product = (LqGeneratedPart){lq_scratch_keep(ctx->scratch, g_strdup(track->id))};
    if (!lq_track_is_empty(&replaced)) {
        product->original = replaced.id = make_id(ctx, LQ_PART_TRACK, track->id, "-original");
        replaced.muted = TRUE;
        lq_edit_put(&ctx->sequence, LQ_PART_TRACK, &replaced);
    }
    LqTrack motion = get_new_motion(ctx, output);
    LqTrack joined = lq_track_join(&kept, &motion, ctx->scratch);
    lq_edit_put(&ctx->sequence, LQ_PART_TRACK, &joined);
    return TRUE;
}

/* Adjacent moves share a key, so update the neighbour's digests, or it would look edited. */
static void update_neighbour(LqGenContext *ctx, const LqSequence *before,
                             const LqProvenance *neighbour) {
    LqProvenance draft = *neighbour;
    LqGeneratedPart *products = LQ_SCRATCH_COPY(ctx->scratch, neighbour->products, 0);
    draft.products.items = products;
    for (guint i = 0; i < draft.products.count; i++) {
        g_autofree char *digest = lq_product_digest(before, &products[i], draft.range);
        if (g_strcmp0(digest, products[i].digest) == 0)
            products[i].digest = lq_scratch_keep(
                ctx->scratch, lq_product_digest(ctx->sequence, &products[i], draft.range));
    }
    lq_edit_put(&ctx->sequence, LQ_PART_PROVENANCE, &draft);
}

static void write_provenance(LqGenContext *ctx, const char *id) {
    const LqGenerator *generator = ctx->generator;
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(LqRecordedArgument));
    for (const LqGenParam *const *param = generator->params + 1; *param; param++) {
        const char *text = lq_invocation_get(ctx->invocation, (*param)->name);
        if (text || (*param)->fallback)
            g_array_append_vals(
                parameters, &(LqRecordedArgument){(*param)->name, text ? text : (*param)->fallback},
                1);
    }
    for (guint i = 0; i < ctx->product_count; i++)
        ctx->products[i].digest = lq_scratch_keep(
            ctx->scratch, lq_product_digest(ctx->sequence, &ctx->products[i], ctx->range));
    lq_edit_put(&ctx->sequence, LQ_PART_PROVENANCE,
                &(LqProvenance){id,
                                generator->name,
                                generator->version,
                                ctx->binding->id,
                                ctx->range,
                                ctx->source,
                                {(const LqRecordedArgument *)parameters->data, parameters->len},
                                {ctx->products, ctx->product_count}});
}

gboolean lq_gen_apply(LqGenContext *ctx, const char *id) {
    g_autoptr(LqSequence) before = lq_sequence_ref(ctx->sequence);
    write_rail(ctx, id);
    for (guint i = 0; i < ctx->output_count; i++)
        if (!write_output(ctx, &ctx->outputs[i]))
            return FALSE;
    LQ_EACH (other, before->provenance)
        if ((*other)->range.end == ctx->range.start || (*other)->range.start == ctx->range.end)
            update_neighbour(ctx, before, *other);
    write_provenance(ctx, id);
    return TRUE;
}
