/* What is on show but not keyed: a piloted pose, and values of the selection. */
#include "document-private.h"

gboolean lq_document_is_detached(LqDocument *self) {
    return self->detached;
}

void lq_document_set_detached(LqDocument *self, gboolean detached) {
    lq_document_set_view_flag(self, &self->detached, detached, "detached");
    if (detached)
        lq_document_set_candidate_pose(self, NULL);
}

gboolean lq_document_get_preview(LqDocument *self) {
    return self->preview;
}

void lq_document_set_preview(LqDocument *self, gboolean preview) {
    lq_document_set_view_flag(self, &self->preview, preview, "preview");
}

gboolean lq_document_get_auto_key(LqDocument *self) {
    return self->auto_key;
}

void lq_document_set_auto_key(LqDocument *self, gboolean auto_key) {
    lq_document_set_view_flag(self, &self->auto_key, auto_key, "auto-key");
}

const char *lq_document_get_subject(LqDocument *self) {
    const char *selected = lq_document_get_selected_binding(self);
    const LqShot *shot = lq_frame_get_shot(lq_document_get_frame(self));
    return selected || !shot ? selected : shot->camera->id;
}

const LqPlanBinding *lq_document_get_piloted(LqDocument *self) {
    const LqShot *shot = lq_frame_get_shot(self->stage.frame);
    return shot && !self->detached ? shot->camera : NULL;
}

const LqView *lq_document_get_candidate_pose(LqDocument *self) {
    return self->has_candidate_pose ? &self->candidate_pose : NULL;
}

void lq_document_set_candidate_pose(LqDocument *self, const LqView *view) {
    if (!view && !self->has_candidate_pose)
        return;
    self->has_candidate_pose = view != NULL;
    if (view)
        self->candidate_pose = *view;
    lq_document_emit(self, LQ_SIGNAL_VIEW_CHANGED);
}

static const LqNode *get_selected_node(LqDocument *self) {
    const LqWorld *world = lq_plan_get_world(self->stage.plan);
    return self->selected_node == LQ_NONE ? NULL : &world->nodes.items[self->selected_node];
}

static const LqProperty *find_selected_property(LqDocument *self, const char *channel) {
    const LqNode *node = get_selected_node(self);
    gboolean is_camera =
        self->selected_binding && lq_plan_find_binding(self->stage.plan, self->selected_binding);
    return node || is_camera ? lq_node_find_property(node, channel) : NULL;
}

static LqCandidateValue *find_candidate(LqDocument *self, const char *channel) {
    for (guint i = 0; i < self->candidate_values->len; i++) {
        LqCandidateValue *candidate = &g_array_index(self->candidate_values, LqCandidateValue, i);
        if (g_str_equal(candidate->channel, channel))
            return candidate;
    }
    return NULL;
}

/* The translation or rotation that the candidate pose gives, if it is the selection's. */
static gboolean get_piloted_value(LqDocument *self, const char *channel, LqValue *out) {
    const LqPlanBinding *piloted = lq_document_get_piloted(self);
    LqChannel index = lq_channel_find(channel);
    if (!self->has_candidate_pose || !piloted ||
        g_strcmp0(piloted->id, self->selected_binding) != 0 ||
        (index != LQ_CHANNEL_TRANSLATION && index != LQ_CHANNEL_ROTATION))
        return FALSE;
    LqView local = lq_document_localize(self, piloted, &self->candidate_pose);
    *out = index == LQ_CHANNEL_TRANSLATION ? lq_value_from_vec3(local.translation)
                                           : lq_value_from_quat(local.rotation);
    return TRUE;
}

LqView lq_document_localize(LqDocument *self, const LqPlanBinding *camera, const LqView *view) {
    const LqWorld *world = lq_plan_get_world(self->stage.plan);
    guint parent = camera->node == LQ_NONE ? LQ_NONE : world->nodes.items[camera->node].parent;
    LqMat4 inverse;
    if (parent == LQ_NONE ||
        !lq_mat4_invert(&lq_frame_get_nodes(self->stage.frame)[parent].world, &inverse))
        return *view;
    LqMat4 pose =
        lq_mat4_from_transform(&(LqTransform){view->translation, view->rotation, {1, 1, 1}});
    LqMat4 local = lq_mat4_multiply(&inverse, &pose);
    return (LqView){lq_mat4_get_column(&local, 3), lq_mat4_get_rotation(&local), view->lens};
}

gboolean lq_document_get_value(LqDocument *self, const char *channel, LqValue *out) {
    const LqProperty *property = find_selected_property(self, channel);
    const LqCandidateValue *candidate = find_candidate(self, channel);
    if (!property)
        return FALSE;
    if (candidate) {
        *out = candidate->value;
        return TRUE;
    }
    if (get_piloted_value(self, channel, out))
        return TRUE;
    const LqPlanBinding *binding =
        self->selected_binding
            ? lq_plan_find_binding(lq_document_get_shown_plan(self), self->selected_binding)
            : NULL;
    if (binding)
        return lq_frame_get_value(lq_document_get_shown_frame(self), binding, channel, out);
    *out = lq_node_get_base_value(get_selected_node(self), property);
    return TRUE;
}

gboolean lq_document_has_candidate_value(LqDocument *self, const char *channel) {
    LqValue value;
    return find_candidate(self, channel) || get_piloted_value(self, channel, &value);
}

static void forget_candidate(LqDocument *self, const char *channel) {
    for (guint i = self->candidate_values->len; i-- > 0;)
        if (lq_channels_share_writer(
                g_array_index(self->candidate_values, LqCandidateValue, i).channel, channel))
            g_array_remove_index(self->candidate_values, i);
}

static void store_candidate(LqDocument *self, const char *channel, LqValue value) {
    if (value.shape == LQ_SHAPE_NAME)
        value.name = g_intern_string(value.name);
    forget_candidate(self, channel);
    g_array_append_val(self->candidate_values,
                       ((LqCandidateValue){g_intern_string(channel), value}));
}

static void show_candidates(LqDocument *self) {
    lq_document_restage_shown(self);
    lq_document_emit(self, LQ_SIGNAL_VIEW_CHANGED);
}

/* A flown pose of the selected camera becomes its values, so that a typed one can join them. */
static void absorb_piloted_pose(LqDocument *self) {
    LqValue translation, rotation;
    if (!get_piloted_value(self, "translation", &translation) ||
        !get_piloted_value(self, "rotation", &rotation))
        return;
    store_candidate(self, "translation", translation);
    store_candidate(self, "rotation", rotation);
    self->has_candidate_pose = FALSE;
}

gboolean lq_document_set_candidate_value(LqDocument *self, const char *channel, LqValue value,
                                         LqProblems *problems) {
    const LqProperty *property = find_selected_property(self, channel);
    g_autoptr(GError) error = NULL;
    if (!property || !property->writable || !property->animatable) {
        lq_problems_add(problems, LQ_PROBLEM_BAD_CHANNEL, NULL, NULL,
                        _("The selection has no channel “%s” that a sequence can change"), channel);
        return FALSE;
    }
    if (!lq_property_check_value(property, &value, &error)) {
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL, "%s", error->message);
        return FALSE;
    }
    absorb_piloted_pose(self);
    store_candidate(self, channel, value);
    show_candidates(self);
    return TRUE;
}

void lq_document_drop_candidate_value(LqDocument *self, const char *channel) {
    absorb_piloted_pose(self);
    forget_candidate(self, channel);
    show_candidates(self);
}

gboolean lq_document_get_transform(LqDocument *self, LqTransform *out) {
    LqValue translation, rotation, scale = lq_value_from_vec3((LqVec3){1, 1, 1});
    if (!lq_document_get_value(self, "translation", &translation) ||
        !lq_document_get_value(self, "rotation", &rotation))
        return FALSE;
    lq_document_get_value(self, "scale", &scale);
    *out = (LqTransform){translation.vec3, rotation.quat, scale.vec3};
    return TRUE;
}

static void store_if_changed(LqDocument *self, const char *channel, LqValue value) {
    LqValue shown;
    if (lq_document_get_value(self, channel, &shown) && !lq_value_equal(&shown, &value) &&
        lq_property_check_value(find_selected_property(self, channel), &value, NULL))
        store_candidate(self, channel, value);
}

void lq_document_set_candidate_transform(LqDocument *self, const LqTransform *local) {
    if (local) {
        absorb_piloted_pose(self);
        store_if_changed(self, "translation", lq_value_from_vec3(local->translation));
        store_if_changed(self, "rotation", lq_value_from_quat(local->rotation));
        store_if_changed(self, "scale", lq_value_from_vec3(local->scale));
    } else if (self->candidate_values->len > 0) {
        g_array_set_size(self->candidate_values, 0);
    } else {
        return;
    }
    show_candidates(self);
}

gboolean lq_document_has_unkeyed(LqDocument *self) {
    return self->has_candidate_pose || self->candidate_values->len > 0;
}

gboolean lq_document_forget_unkeyed(LqDocument *self) {
    gboolean had_unkeyed = lq_document_has_unkeyed(self);
    self->has_candidate_pose = FALSE;
    g_array_set_size(self->candidate_values, 0);
    return had_unkeyed;
}

void lq_document_drop_unkeyed(LqDocument *self) {
    if (lq_document_forget_unkeyed(self))
        show_candidates(self);
}
