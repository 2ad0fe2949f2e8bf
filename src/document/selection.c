/* What is selected, and how it survives edits. */
#include "document-private.h"
#include "model/binding.h"

const char *lq_document_get_selected_binding(LqDocument *self) {
    return self->selected_binding;
}

guint lq_document_get_selected_node(LqDocument *self) {
    return self->selected_node;
}

/* The root sequence's binding of a node, or NULL. */
static const char *find_binding_of(LqDocument *self, guint node) {
    LQ_EACH (binding, lq_plan_get_sequence(self->stage.plan)->bindings) {
        const LqPlanBinding *resolved = lq_plan_find_binding(self->stage.plan, (*binding)->id);
        if (node != LQ_NONE && resolved && resolved->node == node)
            return (*binding)->id;
    }
    return NULL;
}

static guint find_node_of(LqDocument *self, const char *binding) {
    const LqPlanBinding *resolved =
        binding ? lq_plan_find_binding(self->stage.plan, binding) : NULL;
    return resolved ? resolved->node : LQ_NONE;
}

static gboolean store_thing(LqDocument *self, const char *binding, guint node) {
    if (g_strcmp0(binding, self->selected_binding) == 0 && node == self->selected_node)
        return FALSE;
    g_autofree char *before = self->selected_binding;
    self->selected_binding = g_strdup(binding);
    self->selected_node = node;
    return TRUE;
}

static void select_thing(LqDocument *self, const char *binding, guint node) {
    if (!store_thing(self, binding, node))
        return;
    lq_document_set_candidate_transform(self, NULL);
    lq_document_emit(self, LQ_SIGNAL_SELECTION_CHANGED);
}

void lq_document_select_binding(LqDocument *self, const char *binding) {
    select_thing(self, binding, find_node_of(self, binding));
}

void lq_document_select_node(LqDocument *self, guint node) {
    g_return_if_fail(node == LQ_NONE || node < lq_document_get_scene(self)->world->nodes.count);
    select_thing(self, find_binding_of(self, node), node);
}

LqKeyRefs lq_document_get_selected_keys(LqDocument *self) {
    return (LqKeyRefs){(const LqKeyRef *)self->selected_keys->data, self->selected_keys->len};
}

void lq_document_select_keys(LqDocument *self, LqKeyRefs keys) {
    /* `keys` may be the present selection. */
    g_autoptr(GArray) before = self->selected_keys;
    self->selected_keys = g_array_sized_new(FALSE, FALSE, sizeof(LqKeyRef), keys.count);
    LQ_EACH (key, keys)
        g_array_append_val(self->selected_keys,
                           ((LqKeyRef){g_intern_string(key->track), key->tick}));
    if (before->len > 0 || keys.count > 0)
        lq_document_emit(self, LQ_SIGNAL_SELECTION_CHANGED);
}

const char *lq_document_get_selected_part(LqDocument *self, LqPart *part) {
    if (part)
        *part = self->selected_part;
    return self->selected_part_id;
}

void lq_document_select_part(LqDocument *self, LqPart part, const char *id) {
    if (g_strcmp0(id, self->selected_part_id) == 0 && (!id || part == self->selected_part))
        return;
    g_autofree char *before = self->selected_part_id;
    self->selected_part = part;
    self->selected_part_id = g_strdup(id);
    lq_document_emit(self, LQ_SIGNAL_SELECTION_CHANGED);
}

void lq_document_rescale_selection(LqDocument *self, LqRatio factor) {
    for (guint i = 0; i < self->selected_keys->len; i++) {
        LqKeyRef *key = &g_array_index(self->selected_keys, LqKeyRef, i);
        LqTime time;
        if (lq_time_scale(lq_time_from_tick(key->tick), factor, &time))
            key->tick = time.whole;
    }
}

/* The same node in another World, found as a binding would find it. */
static guint find_node_again(const LqWorld *before, guint node, const LqWorld *after) {
    if (node == LQ_NONE || before == after)
        return node;
    g_autoptr(LqWorldIndex) old_index = lq_world_index_new(before);
    g_autoptr(LqWorldIndex) new_index = lq_world_index_new(after);
    g_autoptr(LqBinding) binding = lq_world_index_make_binding(old_index, node, "selection");
    return lq_world_index_resolve(new_index, binding, NULL);
}

static gboolean follow_thing(LqDocument *self, const LqWorld *world_before) {
    const LqPlan *plan = self->stage.plan;
    const char *binding = self->selected_binding;
    if (binding && (lq_plan_find_binding(plan, binding) ||
                    lq_sequence_find(lq_plan_get_sequence(plan), LQ_PART_BINDING, binding)))
        return store_thing(self, binding, find_node_of(self, binding));
    guint node = find_node_again(world_before, self->selected_node, lq_plan_get_world(plan));
    return store_thing(self, find_binding_of(self, node), node);
}

static gboolean drop_missing_keys(LqDocument *self) {
    LqKeyRef *keys = (LqKeyRef *)self->selected_keys->data;
    guint count = self->selected_keys->len, kept = 0;
    for (guint i = 0; i < count; i++)
        if (lq_sequence_find_key(lq_document_get_accepted(self), keys[i]))
            keys[kept++] = keys[i];
    g_array_set_size(self->selected_keys, kept);
    return kept != count;
}

static gboolean drop_missing_part(LqDocument *self) {
    if (!self->selected_part_id || lq_sequence_find(lq_document_get_accepted(self),
                                                    self->selected_part, self->selected_part_id))
        return FALSE;
    g_clear_pointer(&self->selected_part_id, g_free);
    return TRUE;
}

gboolean lq_document_follow_selection(LqDocument *self, const LqWorld *world_before) {
    gboolean changed = follow_thing(self, world_before);
    if (!self->selected_binding && self->selected_node == LQ_NONE)
        g_array_set_size(self->candidate_values, 0);
    /* A drag may yet be cancelled, so what its candidate lacks stays selected. */
    if (!self->candidate) {
        changed |= drop_missing_keys(self);
        changed |= drop_missing_part(self);
    }
    return changed;
}

LqSequence *lq_document_bind_selection(LqDocument *self, const LqSequence *sequence, char **id,
                                       LqProblems *problems) {
    if (self->selected_binding) {
        *id = g_strdup(self->selected_binding);
        return lq_sequence_ref(sequence);
    }
    if (self->selected_node == LQ_NONE) {
        lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_BAD_REFERENCE, NULL, NULL,
                                              _("Nothing is selected")),
                              _("Select a camera or an object, or look through the camera"));
        return NULL;
    }
    const LqWorld *world = lq_document_get_scene(self)->world;
    const char *name = world->nodes.items[self->selected_node].name;
    *id = lq_sequence_make_id(sequence, LQ_PART_BINDING, name ? name : "object");
    return lq_edit_bind(sequence, world, self->selected_node, *id, problems);
}
