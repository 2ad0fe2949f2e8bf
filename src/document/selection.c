#include "document-private.h"
#include "model/world-index.h"

struct _LqSelection {
    GObject parent_instance;
    LqPlan *plan;
    char *binding;
    guint node;
    GArray *keys; /* of LqKeyRef, with interned tracks */
    LqPartKind part;
    char *part_id;
};

G_DEFINE_FINAL_TYPE(LqSelection, lq_selection, G_TYPE_OBJECT)

gboolean lq_selection_has_object(LqSelection *self) {
    return self->binding || self->node != LQ_NONE;
}

const char *lq_selection_get_binding(LqSelection *self) {
    return self->binding;
}

guint lq_selection_get_node(LqSelection *self) {
    return self->node;
}

const LqNode *lq_selection_get_world_node(LqSelection *self) {
    return self->node == LQ_NONE ? NULL : &lq_plan_get_world(self->plan)->nodes.items[self->node];
}

/* The root sequence's binding of a node, or NULL. */
static const char *find_binding_of(LqSelection *self, guint node) {
    LQ_EACH (binding, lq_plan_get_sequence(self->plan)->bindings) {
        const LqPlanBinding *resolved = lq_plan_find_binding(self->plan, (*binding)->id);
        if (node != LQ_NONE && resolved && resolved->node == node)
            return (*binding)->id;
    }
    return NULL;
}

static guint find_node_of(LqSelection *self, const char *binding) {
    const LqPlanBinding *resolved = binding ? lq_plan_find_binding(self->plan, binding) : NULL;
    return resolved ? resolved->node : LQ_NONE;
}

static gboolean store_object(LqSelection *self, const char *binding, guint node) {
    if (g_strcmp0(binding, self->binding) == 0 && node == self->node)
        return FALSE;
    g_autofree char *before = self->binding;
    self->binding = g_strdup(binding);
    self->node = node;
    return TRUE;
}

static void select_object(LqSelection *self, const char *binding, guint node) {
    if (!store_object(self, binding, node))
        return;
    g_signal_emit_by_name(self, "object-selected");
    g_signal_emit_by_name(self, "changed");
}

void lq_selection_set_binding(LqSelection *self, const char *binding) {
    select_object(self, binding, find_node_of(self, binding));
}

void lq_selection_set_node(LqSelection *self, guint node) {
    g_return_if_fail(node == LQ_NONE || node < lq_plan_get_world(self->plan)->nodes.count);
    select_object(self, find_binding_of(self, node), node);
}

LqKeyRefs lq_selection_get_keys(LqSelection *self) {
    return (LqKeyRefs){(const LqKeyRef *)self->keys->data, self->keys->len};
}

void lq_selection_set_keys(LqSelection *self, LqKeyRefs keys) {
    /* `keys` may be the present selection. */
    g_autoptr(GArray) before = self->keys;
    self->keys = g_array_sized_new(FALSE, FALSE, sizeof(LqKeyRef), keys.count);
    LQ_EACH (key, keys)
        g_array_append_val(self->keys, ((LqKeyRef){g_intern_string(key->track), key->tick}));
    if (before->len > 0 || keys.count > 0)
        g_signal_emit_by_name(self, "changed");
}

const char *lq_selection_get_part(LqSelection *self, LqPartKind *part) {
    if (part)
        *part = self->part;
    return self->part_id;
}

void lq_selection_set_part(LqSelection *self, LqPartKind part, const char *id) {
    if (g_strcmp0(id, self->part_id) == 0 && (!id || part == self->part))
        return;
    g_autofree char *before = self->part_id;
    self->part = part;
    self->part_id = g_strdup(id);
    g_signal_emit_by_name(self, "part-selected");
    g_signal_emit_by_name(self, "changed");
}

static void rescale_keys(LqSelection *self, LqRatio factor) {
    LQ_EACH_IN_ARRAY (LqKeyRef, key, self->keys) {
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

static gboolean follow_object(LqSelection *self, const LqWorld *world_before) {
    const LqPlan *plan = self->plan;
    const char *binding = self->binding;
    if (binding && (lq_plan_find_binding(plan, binding) ||
                    lq_sequence_find(lq_plan_get_sequence(plan), LQ_PART_BINDING, binding)))
        return store_object(self, binding, find_node_of(self, binding));
    guint node = find_node_again(world_before, self->node, lq_plan_get_world(plan));
    return store_object(self, find_binding_of(self, node), node);
}

static gboolean drop_missing_keys(LqSelection *self) {
    LqKeyRef *keys = (LqKeyRef *)self->keys->data;
    guint count = self->keys->len, kept = 0;
    for (guint i = 0; i < count; i++)
        if (lq_sequence_find_key(lq_plan_get_sequence(self->plan), keys[i]))
            keys[kept++] = keys[i];
    g_array_set_size(self->keys, kept);
    return kept != count;
}

static gboolean drop_missing_part(LqSelection *self) {
    if (!self->part_id ||
        lq_sequence_find(lq_plan_get_sequence(self->plan), self->part, self->part_id))
        return FALSE;
    g_clear_pointer(&self->part_id, g_free);
    return TRUE;
}

gboolean lq_selection_follow(LqSelection *self, const LqPlan *plan, gboolean is_candidate) {
    g_autoptr(LqPlan) before = self->plan;
    self->plan = lq_plan_ref(plan);
    rescale_keys(self,
                 lq_get_timebase_factor(lq_plan_get_sequence(before), lq_plan_get_sequence(plan)));
    gboolean changed = follow_object(self, lq_plan_get_world(before));
    if (!is_candidate) {
        changed |= drop_missing_keys(self);
        changed |= drop_missing_part(self);
    }
    return changed;
}

LqSequence *lq_selection_bind(LqSelection *self, const LqSequence *sequence, char **id,
                              LqProblems *problems) {
    if (self->binding) {
        *id = g_strdup(self->binding);
        return lq_sequence_ref(sequence);
    }
    if (self->node == LQ_NONE)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, NULL,
                              _("Select a camera or an object, or look through the camera"),
                              _("Nothing is selected"));
    const char *name = lq_selection_get_world_node(self)->name;
    *id = lq_sequence_make_id(sequence, LQ_PART_BINDING, name ? name : "object");
    return lq_edit_bind(sequence, lq_plan_get_world(self->plan), self->node, *id, problems);
}

static void finalize(GObject *object) {
    LqSelection *self = LQ_SELECTION(object);
    lq_plan_unref(self->plan);
    g_free(self->binding);
    g_free(self->part_id);
    g_array_unref(self->keys);
    G_OBJECT_CLASS(lq_selection_parent_class)->finalize(object);
}

static void lq_selection_class_init(LqSelectionClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    LQ_NEW_SIGNAL("object-selected", 0);
    LQ_NEW_SIGNAL("part-selected", 0);
    LQ_NEW_SIGNAL("changed", 0);
}

static void lq_selection_init(LqSelection *self) {
    self->node = LQ_NONE;
    self->keys = g_array_new(FALSE, FALSE, sizeof(LqKeyRef));
}

LqSelection *lq_selection_new(const LqPlan *plan) {
    LqSelection *self = g_object_new(LQ_TYPE_SELECTION, NULL);
    self->plan = lq_plan_ref(plan);
    return self;
}
