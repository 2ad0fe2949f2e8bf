/* The plan that the viewport draws, made from a throwaway revision that no history sees. */
#include "document-private.h"

const LqPlan *lq_posing_get_plan(LqPosing *self) {
    return self->posed.plan ? self->posed.plan : lq_transport_get_plan(self->transport);
}

const LqFrame *lq_posing_get_frame(LqPosing *self) {
    return self->posed.frame ? self->posed.frame : lq_transport_get_frame(self->transport);
}

void lq_revision_advance(LqSequence **revision, LqSequence *next) {
    g_clear_pointer(revision, lq_sequence_unref);
    *revision = next;
}

static gboolean is_field_of_view(const char *channel) {
    LqChannel index = lq_channel_find(channel);
    return index == LQ_CHANNEL_FOV_Y || index == LQ_CHANNEL_FOCAL_LENGTH;
}

gboolean lq_channels_share_writer(const char *a, const char *b) {
    return g_str_equal(a, b) || (is_field_of_view(a) && is_field_of_view(b));
}

/* Only the sequence's own cameras move: every node is as the World has it. */
static LqSequence *leave_world_plain(const LqSequence *sequence) {
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    LQ_EACH (track, sequence->tracks) {
        const LqBinding *binding = lq_sequence_find(sequence, LQ_PART_BINDING, (*track)->binding);
        if (binding && binding->kind == LQ_BINDING_CAMERA)
            g_ptr_array_add(tracks, (gpointer)*track);
    }
    LqSequence draft = *sequence;
    draft.tracks.items = (const LqTrack *const *)tracks->pdata;
    draft.tracks.count = tracks->len;
    draft.instances.count = 0;
    LqSequence *plain = lq_sequence_new(&draft);
    LQ_EACH (binding, sequence->bindings) {
        LqBinding bare = **binding;
        bare.base.count = 0;
        if (bare.kind != LQ_BINDING_CAMERA && (*binding)->base.count > 0)
            lq_revision_advance(&plain, lq_sequence_with(plain, LQ_PART_BINDING, &bare));
    }
    return plain;
}

/* With a constant track in place of whatever wrote the channel, locked or not. */
static LqSequence *hold_value(const LqSequence *sequence, const char *binding,
                              const LqUnkeyedValue *candidate) {
    LqSequence *held = lq_sequence_ref(sequence);
    LQ_EACH (track, sequence->tracks)
        if (g_str_equal((*track)->binding, binding) &&
            lq_channels_share_writer((*track)->channel, candidate->channel))
            lq_revision_advance(&held, lq_sequence_without(held, LQ_PART_TRACK, (*track)->id));
    g_autofree char *id = lq_sequence_make_id(held, LQ_PART_TRACK, "candidate");
    LqKey key = {.value = candidate->value};
    LqTrack track = {id, binding, candidate->channel, .keys = {&key, 1}};
    lq_revision_advance(&held, lq_sequence_with(held, LQ_PART_TRACK, &track));
    return held;
}

static LqSequence *apply_candidates(LqPosing *self, const LqSequence *sequence,
                                    LqProblems *problems) {
    g_autofree char *binding = NULL;
    LqSequence *applied = lq_selection_bind(self->selection, sequence, &binding, problems);
    for (guint i = 0; applied && i < self->values->len; i++)
        lq_revision_advance(&applied, hold_value(applied, binding,
                                                 &g_array_index(self->values, LqUnkeyedValue, i)));
    return applied ? applied : lq_sequence_ref(sequence);
}

void lq_posing_follow(LqPosing *self) {
    if (!lq_selection_has_object(self->selection))
        g_array_set_size(self->values, 0);
    if (self->preview && self->values->len == 0) {
        lq_sampled_plan_set(&self->posed, NULL, lq_transport_get_time(self->transport));
        return;
    }
    const LqSequence *sequence = lq_plan_get_sequence(lq_transport_get_plan(self->transport));
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqSequence) shown =
        self->preview ? lq_sequence_ref(sequence) : leave_world_plain(sequence);
    if (self->values->len > 0)
        lq_revision_advance(&shown, apply_candidates(self, shown, ignored));
    lq_sampled_plan_set(
        &self->posed,
        lq_plan_prepare_preview(lq_plan_get_world(lq_transport_get_plan(self->transport)), shown,
                                ignored),
        lq_transport_get_time(self->transport));
}
