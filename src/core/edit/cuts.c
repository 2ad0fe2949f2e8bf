/* The commands of commands.h that add cuts, and the cameras and bindings that may need one. */
#include "edit/commands.h"

#include "edit/draft.h"
#include "edit/edit-list.h"
#include "edit/timebase.h"
#include "model/world-index.h"

static LqSequence *with_new_cut(const LqSequence *sequence, LqCut cut) {
    LqSequence *result = lq_sequence_ref(sequence);
    lq_edit_put_new(&result, LQ_PART_CUT, &cut);
    return result;
}

/* Starts `cut` at its range's start, and ends it with the cut or gap that it lands in. */
static LqSequence *insert_cut(const LqSequence *sequence, LqCut cut) {
    g_autoptr(LqSequence) result = lq_sequence_ref(sequence);
    LqTick start = cut.range.start;
    LQ_EACH (other, sequence->cuts) {
        LqCut existing = **other;
        if (existing.range.start == start) {
            existing.camera = cut.camera;
            existing.subsequence = cut.subsequence;
            return lq_sequence_with(sequence, LQ_PART_CUT, &existing);
        }
        if (existing.range.start > start) {
            cut.range.end = MIN(cut.range.end, existing.range.start);
        } else if (start < existing.range.end) {
            cut.range.end = existing.range.end;
            existing.range.end = start;
            cut.fade_out = existing.fade_out;
            existing.fade_out = 0;
            existing.blend = MIN(existing.blend, start - existing.range.start);
            lq_edit_put(&result, LQ_PART_CUT, &existing);
            break;
        }
    }
    return with_new_cut(result, cut);
}

/* The camera that a sequence with gameplay blends and no cuts shows at `tick`. */
static const char *get_blended_camera(const LqSequence *sequence, LqTick tick) {
    const LqGameplayBlend *first = sequence->gameplay_blends.items[0], *latest = NULL;
    LQ_EACH (each, sequence->gameplay_blends) {
        LqTick start = (*each)->blend_in.start;
        if (start < first->blend_in.start)
            first = *each;
        if (start <= tick && (!latest || start > latest->blend_in.start))
            latest = *each;
    }
    if (!latest)
        return first->gameplay_camera;
    return tick < latest->blend_out.end ? latest->cinematic_camera : latest->gameplay_camera;
}

static void cut_to_blended_camera(LqSequence **revision, LqTick tick) {
    LqRange range = (*revision)->range;
    if (range.start <= tick && tick < range.end)
        lq_edit_advance(revision,
                        insert_cut(*revision, (LqCut){.camera = get_blended_camera(*revision, tick),
                                                      .range = {tick, range.end}}));
}

/* Once there is a cut, the cuts choose every view. So what the blends chose becomes cuts first. */
static LqSequence *with_cuts_for_blends(const LqSequence *sequence) {
    LqSequence *result = lq_sequence_ref(sequence);
    cut_to_blended_camera(&result, sequence->range.start);
    LQ_EACH (blend, sequence->gameplay_blends) {
        cut_to_blended_camera(&result, (*blend)->blend_in.start);
        cut_to_blended_camera(&result, (*blend)->blend_out.end);
    }
    return result;
}

LqSequence *lq_edit_add_cut(const LqSequence *sequence, const char *camera, const char *subsequence,
                            LqTime time, LqProblems *problems) {
    LqCut cut = {.camera = camera, .subsequence = subsequence, .range = sequence->range};
    if (!lq_sequence_selects_camera(sequence))
        return with_new_cut(sequence, cut);
    if (!lq_range_contains(sequence->range, time))
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL,
                              _("Move the playhead, or extend the range"),
                              _("A cut must start inside the sequence’s range"));
    g_autoptr(LqSequence) fitted = lq_edit_fit_time(sequence, time, &cut.range.start, problems);
    if (!fitted)
        return NULL;
    if (fitted->cuts.count == 0)
        lq_edit_advance(&fitted, with_cuts_for_blends(fitted));
    cut.range.end = fitted->range.end;
    return lq_edit_keep_scene_times(sequence, insert_cut(fitted, cut), problems);
}

static gboolean is_camera(const LqBinding *binding, const LqWorld *world,
                          const LqWorldIndex *index) {
    if (binding->kind == LQ_BINDING_CAMERA)
        return TRUE;
    guint node = lq_world_index_resolve(index, binding, NULL);
    return node != LQ_NONE && world->nodes.items[node].lens;
}

/* A lone camera needs no cut, so it gets one before a second camera is added. */
static LqSequence *ensure_cut(const LqSequence *sequence, const LqWorld *world,
                              const LqWorldIndex *index, const char *new_camera) {
    if (!lq_sequence_selects_camera(sequence))
        LQ_EACH (binding, sequence->bindings)
            if (!g_str_equal((*binding)->id, new_camera) && is_camera(*binding, world, index))
                return with_new_cut(sequence,
                                    (LqCut){.camera = (*binding)->id, .range = sequence->range});
    return lq_sequence_ref(sequence);
}

LqSequence *lq_edit_ensure_cuts(const LqSequence *sequence, const LqWorld *world,
                                LqProblems *problems) {
    if (sequence->cuts.count > 0)
        return lq_sequence_ref(sequence);
    if (sequence->gameplay_blends.count > 0)
        return with_cuts_for_blends(sequence);
    g_autoptr(LqWorldIndex) index = lq_world_index_new(world);
    g_autoptr(LqSequence) result = ensure_cut(sequence, world, index, "");
    return result->cuts.count > 0
               ? g_steal_pointer(&result)
               : lq_edit_refuse(problems, LQ_PROBLEM_NO_VIEW, NULL, _("Add a camera first"),
                                _("The sequence has no camera, so it has no shots"));
}

static LqSequence *with_camera(const LqSequence *sequence, const char *id, const LqView *view) {
    LqBaseValue base[LQ_CHANNEL_COUNT] = {{"translation", lq_value_from_vec3(view->translation)},
                                          {"rotation", lq_value_from_quat(view->rotation)}};
    guint count = 2;
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++) {
        if (lq_channels[channel].group != LQ_GROUP_LENS || channel == LQ_CHANNEL_FOCAL_LENGTH)
            continue;
        LqValue value = lq_channel_get(channel, &view->lens);
        LqValue usual = lq_channel_get(channel, &lq_default_lens);
        if (!lq_value_equal(&value, &usual))
            base[count++] = (LqBaseValue){lq_channels[channel].path, value};
    }
    LqBinding camera = {.id = id, .kind = LQ_BINDING_CAMERA, .base = {base, count}};
    return lq_sequence_with(sequence, LQ_PART_BINDING, &camera);
}

LqSequence *lq_edit_add_camera(const LqSequence *sequence, const LqWorld *world, const char *id,
                               const LqView *view, LqTime time, LqProblems *problems) {
    if (lq_sequence_find(sequence, LQ_PART_BINDING, id))
        return lq_edit_refuse(problems, LQ_PROBLEM_REPEATED, id, _("Choose another id"),
                              _("There is already a binding “%s”"), id);
    g_autoptr(LqWorldIndex) index = lq_world_index_new(world);
    g_autoptr(LqSequence) kept = ensure_cut(sequence, world, index, id);
    g_autoptr(LqSequence) result = with_camera(kept, id, view);
    if (result->cuts.count == 0 || !lq_range_contains(result->range, time))
        return g_steal_pointer(&result);
    return lq_edit_add_cut(result, id, NULL, time, problems);
}

LqSequence *lq_edit_bind(const LqSequence *sequence, const LqWorld *world, guint node,
                         const char *id, LqProblems *problems) {
    if (node >= world->nodes.count)
        return lq_edit_refuse(problems, LQ_PROBLEM_MISSING_TARGET, id, _("Select an object first"),
                              _("There is nothing to bind “%s” to"),
                              lq_name_part(problems, LQ_PART_BINDING, id));
    g_autoptr(LqWorldIndex) index = lq_world_index_new(world);
    g_autoptr(LqBinding) made = lq_world_index_make_binding(index, node, id);
    LqBinding draft = *made;
    const LqBinding *old = lq_sequence_find(sequence, LQ_PART_BINDING, id);
    if (old) {
        draft.base = old->base;
        draft.notes = old->notes;
        draft.parent = old->parent;
        draft.lag = old->lag;
    }
    g_autoptr(LqSequence) kept = world->nodes.items[node].lens
                                     ? ensure_cut(sequence, world, index, id)
                                     : lq_sequence_ref(sequence);
    return lq_sequence_with(kept, LQ_PART_BINDING, &draft);
}
