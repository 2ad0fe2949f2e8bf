/* Whatever a move displaces is kept in a muted track, so generating loses nothing. */
#include "apply.h"
#include "edit/commands.h"
#include "edit/timebase.h"

typedef struct {
    LqGenContext *work;
    LqGeneratedPart products[LQ_MAX_GENERATED_CHANNELS + 2];
    guint count;
} Writing;

static const char *make_id(LqGenContext *work, LqPartKind part, const char *stem,
                           const char *ending) {
    g_autofree char *wanted = g_strconcat(stem, ending, NULL);
    return lq_scratch_keep(work->scratch, lq_sequence_make_id(work->sequence, part, wanted));
}

static void write_rail(Writing *writing, const char *stem) {
    LqGenContext *work = writing->work;
    if (work->path.points.count > 0) {
        work->rail.path = work->path.id = make_id(work, LQ_PART_PATH, stem, "-path");
        lq_edit_put(&work->sequence, LQ_PART_PATH, &work->path);
        writing->products[writing->count++] = (LqGeneratedPart){.path = work->path.id};
    }
    if (work->rail.path) {
        work->rail.id = make_id(work, LQ_PART_RAIL, stem, "-rail");
        work->rail.range = work->range;
        lq_edit_put(&work->sequence, LQ_PART_RAIL, &work->rail);
        writing->products[writing->count++] = (LqGeneratedPart){.rail = work->rail.id};
    }
}

/* Half of a rail or an aim cannot be displaced. */
static gboolean check_displaced(LqGenContext *work, const LqTrack *inside) {
    LqRange whole = work->sequence->range;
    if (inside->aim && !lq_range_covers(work->range, whole))
        return lq_gen_fail(work, NULL,
                           _("“%s” aims throughout the sequence. Bake it to keys first, or "
                             "generate over the whole range"),
                           inside->id);
    LQ_EACH (id, inside->rails) {
        LqRange range =
            ((const LqRail *)lq_sequence_find(work->sequence, LQ_PART_RAIL, *id))->range;
        if (!lq_range_covers(work->range,
                             (LqRange){MAX(range.start, whole.start), MIN(range.end, whole.end)}))
            return lq_gen_fail(work, NULL,
                               _("The rail “%s” runs from frame %g to %g, only partly within "
                                 "the move. Bake it to keys first, or take in all or none of it"),
                               *id, lq_gen_to_frame(work, range.start),
                               lq_gen_to_frame(work, range.end));
    }
    return TRUE;
}

static LqTrack get_new_motion(LqGenContext *work, const LqChannelMotion *output) {
    LqKey *keys = LQ_SCRATCH_COPY(work->scratch, output->keys, 0);
    for (guint i = 0; i < output->keys.count; i++) {
        keys[i].rail = output->follows_rail ? work->rail.id : NULL;
        if (keys[i].interpolation == LQ_INTERPOLATION_LINEAR)
            keys[i].interpolation = LQ_INTERPOLATION_DEFAULT;
    }
    return (LqTrack){.keys = {keys, output->keys.count},
                     .rails = {&work->rail.id, output->follows_rail ? 1 : 0},
                     .aim = output->aim};
}

static const LqTrack *open_track(LqGenContext *work, LqChannel channel) {
    const LqTrack *track = lq_gen_find_track(work, channel);
    LqLane lane;
    if (track)
        return lq_lane_find_editable(work->sequence, track->id, &lane, work->problems) ? track
                                                                                       : NULL;
    LqSequence *added = lq_edit_add_track(work->sequence, work->binding->id,
                                          lq_channels[channel].path, work->problems);
    if (!added)
        return NULL;
    lq_edit_advance(&work->sequence, added);
    return added->tracks.items[added->tracks.count - 1];
}

static gboolean write_output(Writing *writing, const LqChannelMotion *output) {
    LqGenContext *work = writing->work;
    const LqTrack *track = open_track(work, output->channel);
    if (!track)
        return FALSE;
    g_autoptr(LqSequence) before = lq_sequence_ref(work->sequence);
    LqTrack displaced = lq_track_select(before, track, work->range, TRUE, work->scratch);
    LqTrack kept = lq_track_select(before, track, work->range, FALSE, work->scratch);
    if (!check_displaced(work, &displaced))
        return FALSE;
    if (output->aim && !lq_track_is_empty(&kept))
        return lq_gen_fail(work, NULL, _("“%s” has keys outside the move, so it cannot aim"),
                           track->id);
    LqGeneratedPart *product = &writing->products[writing->count++];
    *product = (LqGeneratedPart){lq_scratch_keep(work->scratch, g_strdup(track->id))};
    if (!lq_track_is_empty(&displaced)) {
        product->original = displaced.id = make_id(work, LQ_PART_TRACK, track->id, "-original");
        displaced.muted = TRUE;
        lq_edit_put(&work->sequence, LQ_PART_TRACK, &displaced);
    }
    LqTrack motion = get_new_motion(work, output);
    LqTrack joined = lq_track_join(&kept, &motion, work->scratch);
    lq_edit_put(&work->sequence, LQ_PART_TRACK, &joined);
    return TRUE;
}

/* A move that ends where the new one starts shares a key with it. That is no edit by hand. */
static void excuse_neighbour(LqGenContext *work, const LqSequence *before,
                             const LqProvenance *neighbour) {
    LqProvenance draft = *neighbour;
    LqGeneratedPart *products = LQ_SCRATCH_COPY(work->scratch, neighbour->products, 0);
    draft.products.items = products;
    for (guint i = 0; i < draft.products.count; i++) {
        g_autofree char *digest = lq_product_digest(before, &products[i], draft.range);
        if (g_strcmp0(digest, products[i].digest) == 0)
            products[i].digest = lq_scratch_keep(
                work->scratch, lq_product_digest(work->sequence, &products[i], draft.range));
    }
    lq_edit_put(&work->sequence, LQ_PART_PROVENANCE, &draft);
}

static void write_provenance(Writing *writing, const char *id, const char *source) {
    LqGenContext *work = writing->work;
    const LqGenerator *generator = work->generator;
    g_autoptr(GArray) givens = g_array_new(FALSE, FALSE, sizeof(LqGeneratorArgument));
    for (const LqParam *const *param = generator->params + 1; *param; param++) {
        const char *text = lq_invocation_get(work->recipe, (*param)->name);
        if (text || (*param)->fallback)
            g_array_append_vals(
                givens, &(LqGeneratorArgument){(*param)->name, text ? text : (*param)->fallback},
                1);
    }
    for (guint i = 0; i < writing->count; i++)
        writing->products[i].digest = lq_scratch_keep(
            work->scratch, lq_product_digest(work->sequence, &writing->products[i], work->range));
    lq_edit_put(&work->sequence, LQ_PART_PROVENANCE,
                &(LqProvenance){id,
                                generator->name,
                                generator->version,
                                work->binding->id,
                                work->range,
                                source,
                                {(const LqGeneratorArgument *)givens->data, givens->len},
                                {writing->products, writing->count}});
}

gboolean lq_gen_apply(LqGenContext *work, const char *id) {
    g_autoptr(LqSequence) before = lq_sequence_ref(work->sequence);
    Writing writing = {work};
    write_rail(&writing, id);
    for (guint i = 0; i < work->output_count; i++)
        if (!write_output(&writing, &work->outputs[i]))
            return FALSE;
    LQ_EACH (other, before->provenance)
        if ((*other)->range.end == work->range.start || (*other)->range.start == work->range.end)
            excuse_neighbour(work, before, *other);
    write_provenance(&writing, id, work->source);
    return TRUE;
}
