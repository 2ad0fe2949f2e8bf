/* The plan that the viewport draws, made from a temporary revision outside the history. */
#include "document-private.h"

const LqPlan *lq_posing_get_plan(LqPosing *self) {
    return lq_frame_get_plan(lq_posing_get_frame(self));
}

const LqFrame *lq_posing_get_frame(LqPosing *self) {
    return self->frame ? self->frame : lq_transport_get_frame(self->transport);
}

/* Only the sequence's own cameras move: every node is as the World has it. */
static LqSequence *keep_only_cameras(const LqSequence *sequence) {
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    LQ_EACH (track, sequence->tracks) {
        const LqBinding *binding = lq_sequence_find(sequence, LQ_PART_BINDING, (*track)->binding);
        if (binding && binding->kind == LQ_BINDING_CAMERA)
            g_ptr_array_add(tracks, (gpointer)*track);
    }
    LqSequence draft = *sequence;
    draft.clips.count = 0;
    draft.tracks.items = (const LqTrack *const *)tracks->pdata;
    draft.tracks.count = tracks->len;
    draft.instances.count = 0;
    LqSequence *plain = lq_sequence_new(&draft);
    LQ_EACH (binding, sequence->bindings) {
        LqBinding bare = **binding;
        bare.base.count = 0;
        bare.parent = NULL;
        bare.lag = 0;
        if (bare.kind != LQ_BINDING_CAMERA && ((*binding)->base.count > 0 || (*binding)->parent))
            lq_edit_put(&plain, LQ_PART_BINDING, &bare);
    }
    return plain;
}

/* With a constant track in place of whatever wrote the channel, locked or not. */
static LqSequence *override_channel(const LqSequence *sequence, const char *binding,
                                    const LqUnkeyedValue *unkeyed) {
    LqSequence *held = lq_sequence_ref(sequence);
    LQ_EACH (track, sequence->tracks)
        if (g_str_equal((*track)->binding, binding) &&
            lq_channel_paths_overlap((*track)->channel, unkeyed->channel))
            lq_edit_advance(&held, lq_sequence_without(held, LQ_PART_TRACK, (*track)->id));
    LqKey key = {.value = unkeyed->value};
    lq_edit_put_new(&held, LQ_PART_TRACK,
                    &(LqTrack){NULL, binding, unkeyed->channel, .keys = {&key, 1}});
    return held;
}

static LqSequence *apply_values(LqPosing *self, const LqSequence *sequence, LqProblems *problems) {
    g_autofree char *binding = NULL;
    LqSequence *applied = lq_selection_bind(self->selection, sequence, &binding, problems);
    for (guint i = 0; applied && i < self->unkeyed.values->len; i++)
        lq_edit_advance(&applied,
                        override_channel(applied, binding,
                                         &g_array_index(self->unkeyed.values, LqUnkeyedValue, i)));
    return applied ? applied : lq_sequence_ref(sequence);
}

void lq_posing_follow(LqPosing *self) {
    if (!lq_selection_has_object(self->selection))
        g_array_set_size(self->unkeyed.values, 0);
    g_clear_pointer(&self->frame, lq_frame_free);
    if (self->preview && self->unkeyed.values->len == 0)
        return;
    const LqPlan *plan = lq_transport_get_plan(self->transport);
    const LqSequence *sequence = lq_plan_get_sequence(plan);
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqSequence) shown =
        self->preview ? lq_sequence_ref(sequence) : keep_only_cameras(sequence);
    if (self->unkeyed.values->len > 0)
        lq_edit_advance(&shown, apply_values(self, shown, ignored));
    g_autoptr(LqPlan) posed = lq_plan_prepare_preview(lq_plan_get_world(plan), shown, ignored);
    self->frame = lq_frame_new(posed);
    lq_frame_sample(self->frame, lq_transport_get_time(self->transport));
}
