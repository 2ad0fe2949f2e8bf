#include "document-private.h"

G_DEFINE_FINAL_TYPE(LqPosing, lq_posing, G_TYPE_OBJECT)

void lq_posing_update(LqPosing *self) {
    lq_posing_follow(self);
    g_signal_emit_by_name(self, "changed");
}

static void set_flag(LqPosing *self, gboolean *field, gboolean value, const char *name) {
    if (*field == !!value)
        return;
    *field = !!value;
    lq_posing_update(self);
    g_object_notify(G_OBJECT(self), name);
}

const LqOutput *lq_posing_get_output(LqPosing *self) {
    const LqSequence *sequence = lq_plan_get_sequence(lq_transport_get_plan(self->transport));
    const LqOutput *chosen = lq_sequence_find(sequence, LQ_PART_OUTPUT, self->output);
    return chosen || sequence->outputs.count == 0 ? chosen : sequence->outputs.items[0];
}

void lq_posing_set_output(LqPosing *self, const char *id) {
    self->output = g_intern_string(id);
    g_signal_emit_by_name(self, "changed");
}

/* The defaults stand in for an output with errors. */
static const LqRenderSettings *get_settings(LqPosing *self) {
    const LqOutput *output = lq_posing_get_output(self);
    return output && output->settings.width > 0 && output->settings.height > 0 &&
                   output->settings.zoom > 0
               ? &output->settings
               : &lq_default_render_settings;
}

double lq_posing_get_aspect(LqPosing *self) {
    return (double)get_settings(self)->width / get_settings(self)->height;
}

LqFraming lq_posing_get_framing(LqPosing *self) {
    return lq_render_settings_get_framing(get_settings(self));
}

gboolean lq_posing_is_detached(LqPosing *self) {
    return self->detached;
}

void lq_posing_set_detached(LqPosing *self, gboolean detached) {
    if (detached && self->unkeyed.camera)
        lq_posing_set_aside(self, TRUE);
    set_flag(self, &self->detached, detached, "detached");
}

gboolean lq_posing_get_preview(LqPosing *self) {
    return self->preview;
}

void lq_posing_set_preview(LqPosing *self, gboolean preview) {
    set_flag(self, &self->preview, preview, "preview");
}

gboolean lq_posing_get_auto_key(LqPosing *self) {
    return self->auto_key;
}

void lq_posing_set_auto_key(LqPosing *self, gboolean auto_key) {
    set_flag(self, &self->auto_key, auto_key, "auto-key");
}

static const LqPlanBinding *get_shot_camera(LqPosing *self) {
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(self->transport));
    return shot ? shot->camera : NULL;
}

const LqPlanBinding *lq_posing_get_pinned(LqPosing *self) {
    const LqPlanBinding *pinned =
        lq_plan_find_binding(lq_transport_get_plan(self->transport), self->pinned);
    return pinned && pinned->is_camera && pinned != get_shot_camera(self) ? pinned : NULL;
}

static void pin(LqPosing *self, const char *camera) {
    self->pinned = g_intern_string(camera);
    const LqPlanBinding *piloted = lq_posing_get_piloted(self);
    if (self->unkeyed.camera && (!piloted || !g_str_equal(piloted->id, self->unkeyed.camera)))
        lq_posing_set_aside(self, TRUE);
    lq_posing_update(self);
}

void lq_posing_unpin(LqPosing *self) {
    if (self->pinned)
        pin(self, NULL);
}

const LqPlanBinding *lq_posing_get_piloted(LqPosing *self) {
    const LqPlanBinding *pinned = lq_posing_get_pinned(self);
    return self->detached ? NULL : pinned ? pinned : get_shot_camera(self);
}

gboolean lq_posing_get_camera_view(LqPosing *self, LqView *out) {
    const LqFrame *frame = lq_posing_get_frame(self);
    const LqPlanBinding *pinned = lq_posing_get_pinned(self)
                                      ? lq_plan_find_binding(lq_frame_get_plan(frame), self->pinned)
                                      : NULL;
    const LqShot *shot = lq_frame_get_shot(frame);
    if (!pinned && !shot)
        return FALSE;
    LqView keyed = pinned ? lq_frame_get_camera_view(frame, pinned) : shot->view;
    *out = self->unkeyed.camera ? self->unkeyed.pose : keyed;
    out->lens = lq_lens_reframe(keyed.lens, lq_posing_get_framing(self));
    return TRUE;
}

const LqView *lq_posing_get_pose(LqPosing *self) {
    return self->unkeyed.camera ? &self->unkeyed.pose : NULL;
}

void lq_posing_set_pose(LqPosing *self, const LqView *view) {
    const LqPlanBinding *piloted = view ? lq_posing_get_piloted(self) : NULL;
    if (!piloted && !self->unkeyed.camera)
        return;
    lq_posing_note_context(self);
    self->unkeyed.camera = piloted ? g_intern_string(piloted->id) : NULL;
    if (piloted)
        self->unkeyed.pose = *view;
    g_signal_emit_by_name(self, "changed");
}

static const LqPlanBinding *find_selected_binding(LqPosing *self, const LqPlan *plan) {
    const char *id = lq_selection_get_binding(self->selection);
    return id ? lq_plan_find_binding(plan, id) : NULL;
}

static const LqProperty *find_selected_property(LqPosing *self, const char *channel) {
    const LqNode *node = lq_selection_get_world_node(self->selection);
    gboolean exists = node || find_selected_binding(self, lq_transport_get_plan(self->transport));
    return exists ? lq_node_find_property(node, channel) : NULL;
}

static LqUnkeyedValue *find_value(LqPosing *self, const char *channel) {
    LQ_EACH_IN_ARRAY (LqUnkeyedValue, unkeyed, self->unkeyed.values)
        if (g_str_equal(unkeyed->channel, channel))
            return unkeyed;
    return NULL;
}

/* The translation or rotation of the unkeyed pose, if the piloted camera is selected. */
static gboolean get_piloted_value(LqPosing *self, const char *channel, LqValue *out) {
    const LqPlanBinding *piloted = lq_posing_get_piloted(self);
    LqChannel index = lq_channel_find(channel);
    if (!self->unkeyed.camera || !piloted ||
        g_strcmp0(piloted->id, lq_selection_get_binding(self->selection)) != 0 ||
        (index != LQ_CHANNEL_TRANSLATION && index != LQ_CHANNEL_ROTATION))
        return FALSE;
    LqView local = lq_posing_localize(self, piloted, &self->unkeyed.pose);
    *out = index == LQ_CHANNEL_TRANSLATION ? lq_value_from_vec3(local.translation)
                                           : lq_value_from_quat(local.rotation);
    return TRUE;
}

LqView lq_posing_localize(LqPosing *self, const LqPlanBinding *camera, const LqView *view) {
    const LqFrame *frame = lq_transport_get_frame(self->transport);
    LqMat4 parent = lq_frame_get_parent_matrix(frame, camera, LQ_NONE), inverse;
    if (lq_mat4_equal(&parent, &LQ_MAT4_IDENTITY) || !lq_mat4_invert(&parent, &inverse))
        return *view;
    LqMat4 pose =
        lq_mat4_from_transform(&(LqTransform){view->translation, view->rotation, {1, 1, 1}});
    LqMat4 local = lq_mat4_multiply(&inverse, &pose);
    return (LqView){lq_mat4_get_column(&local, 3), lq_mat4_get_rotation(&local), view->lens};
}

gboolean lq_posing_get_value(LqPosing *self, const char *channel, LqValue *out) {
    const LqProperty *property = find_selected_property(self, channel);
    const LqUnkeyedValue *unkeyed = find_value(self, channel);
    if (!property)
        return FALSE;
    if (unkeyed) {
        *out = unkeyed->value;
        return TRUE;
    }
    if (get_piloted_value(self, channel, out))
        return TRUE;
    const LqPlanBinding *binding = find_selected_binding(self, lq_posing_get_plan(self));
    if (binding)
        return lq_frame_get_value(lq_posing_get_frame(self), binding, channel, out);
    *out = lq_frame_get_node_value(lq_posing_get_frame(self),
                                   lq_selection_get_node(self->selection), property);
    return TRUE;
}

gboolean lq_posing_has_unkeyed_value(LqPosing *self, const char *channel) {
    LqValue value;
    return find_value(self, channel) || get_piloted_value(self, channel, &value);
}

static void remove_value(LqPosing *self, const char *channel) {
    for (guint i = self->unkeyed.values->len; i-- > 0;)
        if (lq_channel_paths_overlap(g_array_index(self->unkeyed.values, LqUnkeyedValue, i).channel,
                                     channel))
            g_array_remove_index(self->unkeyed.values, i);
}

static void store_value(LqPosing *self, const char *channel, LqValue value) {
    if (value.shape == LQ_SHAPE_NAME)
        value.name = g_intern_string(value.name);
    lq_posing_note_context(self);
    remove_value(self, channel);
    g_array_append_val(self->unkeyed.values, ((LqUnkeyedValue){g_intern_string(channel), value}));
}

/* The selected camera's unkeyed pose becomes two values, so that a typed value can replace one. */
static void convert_pose_to_values(LqPosing *self) {
    LqValue translation, rotation;
    if (!get_piloted_value(self, LQ_PATH_OF(TRANSLATION), &translation) ||
        !get_piloted_value(self, LQ_PATH_OF(ROTATION), &rotation))
        return;
    store_value(self, LQ_PATH_OF(TRANSLATION), translation);
    store_value(self, LQ_PATH_OF(ROTATION), rotation);
    self->unkeyed.camera = NULL;
}

gboolean lq_refuse_channel(const LqProperty *property, const char *channel, LqProblems *problems) {
    lq_problems_add(problems, LQ_PROBLEM_BAD_CHANNEL, NULL, NULL,
                    _("The selection has no “%s” that a sequence can animate"),
                    property ? lq_name_property(problems, property)
                             : lq_name_channel(problems, channel));
    return FALSE;
}

gboolean lq_posing_set_value(LqPosing *self, const char *channel, LqValue value,
                             LqProblems *problems) {
    const LqProperty *property = find_selected_property(self, channel);
    if (!property || !property->writable || !property->animatable)
        return lq_refuse_channel(property, channel, problems);
    if (!lq_property_allows(property, &value)) {
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL, "%s",
                        lq_property_describe_fault(problems, property, &value));
        return FALSE;
    }
    convert_pose_to_values(self);
    store_value(self, channel, value);
    lq_posing_update(self);
    return TRUE;
}

void lq_posing_drop_value(LqPosing *self, const char *channel) {
    convert_pose_to_values(self);
    remove_value(self, channel);
    lq_posing_update(self);
}

gboolean lq_posing_get_transform(LqPosing *self, LqTransform *out) {
    LqValue translation, rotation, scale = lq_value_from_vec3((LqVec3){1, 1, 1});
    if (!lq_posing_get_value(self, LQ_PATH_OF(TRANSLATION), &translation) ||
        !lq_posing_get_value(self, LQ_PATH_OF(ROTATION), &rotation))
        return FALSE;
    lq_posing_get_value(self, LQ_PATH_OF(SCALE), &scale);
    *out = (LqTransform){translation.vec3, rotation.quat, scale.vec3};
    return TRUE;
}

static void store_if_changed(LqPosing *self, const char *channel, LqValue value) {
    LqValue shown;
    if (lq_posing_get_value(self, channel, &shown) && !lq_value_equal(&shown, &value) &&
        lq_property_allows(find_selected_property(self, channel), &value))
        store_value(self, channel, value);
}

void lq_posing_set_transform(LqPosing *self, const LqTransform *local) {
    convert_pose_to_values(self);
    store_if_changed(self, LQ_PATH_OF(TRANSLATION), lq_value_from_vec3(local->translation));
    store_if_changed(self, LQ_PATH_OF(ROTATION), lq_value_from_quat(local->rotation));
    store_if_changed(self, LQ_PATH_OF(SCALE), lq_value_from_vec3(local->scale));
    lq_posing_update(self);
}

/* An unkeyed pose or value belongs to the time at which it was made. */
static void on_playhead_moved(LqPosing *self) {
    if (!lq_posing_get_pinned(self))
        self->pinned = NULL;
    if (lq_posing_has_unkeyed(self)) {
        lq_posing_set_aside(self, TRUE);
        lq_posing_update(self);
    } else if (self->frame) {
        lq_frame_sample(self->frame, lq_transport_get_time(self->transport));
    }
}

static void on_transport_changed(LqPosing *self) {
    if (lq_transport_is_playing(self->transport))
        lq_posing_unpin(self);
}

static void on_object_selected(LqPosing *self) {
    const LqPlanBinding *selected =
        find_selected_binding(self, lq_transport_get_plan(self->transport));
    if (self->unkeyed.values->len > 0) {
        LqUnkeyed flown = self->unkeyed;
        self->unkeyed.camera = NULL;
        lq_posing_set_aside(self, TRUE);
        self->unkeyed.camera = flown.camera;
        lq_posing_update(self);
    }
    if (selected && selected->is_camera && !lq_transport_is_playing(self->transport))
        pin(self, selected == get_shot_camera(self) ? NULL : selected->id);
}

static void on_part_selected(LqPosing *self) {
    LqPartKind kind;
    if (lq_selection_get_part(self->selection, &kind) && kind == LQ_PART_CUT)
        lq_posing_unpin(self);
}

/* A property's id is its index here, plus one. */
static const struct {
    const char *name;
    gboolean (*get)(LqPosing *self);
    void (*set)(LqPosing *self, gboolean value);
} flags[] = {
    {"detached", lq_posing_is_detached, lq_posing_set_detached},
    {"auto-key", lq_posing_get_auto_key, lq_posing_set_auto_key},
    {"preview", lq_posing_get_preview, lq_posing_set_preview},
};

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
    g_value_set_boolean(value, flags[id - 1].get(LQ_POSING(object)));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
    flags[id - 1].set(LQ_POSING(object), g_value_get_boolean(value));
}

static void finalize(GObject *object) {
    LqPosing *self = LQ_POSING(object);
    g_clear_pointer(&self->frame, lq_frame_free);
    g_array_unref(self->unkeyed.values);
    g_array_unref(self->dropped.values);
    g_object_unref(self->transport);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(lq_posing_parent_class)->finalize(object);
}

static void lq_posing_class_init(LqPosingClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;
    for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
        lq_install_flag(object_class, i + 1, flags[i].name);
    LQ_NEW_SIGNAL("changed", 0);
}

static void lq_posing_init(LqPosing *self) {
    self->unkeyed.values = g_array_new(FALSE, FALSE, sizeof(LqUnkeyedValue));
    self->preview = TRUE;
    self->dropped.values = g_array_new(FALSE, FALSE, sizeof(LqUnkeyedValue));
}

LqPosing *lq_posing_new(LqTransport *transport, LqSelection *selection) {
    LqPosing *self = g_object_new(LQ_TYPE_POSING, NULL);
    self->transport = g_object_ref(transport);
    self->selection = g_object_ref(selection);
    LQ_CONNECT(transport, "moved", on_playhead_moved, self);
    LQ_CONNECT(transport, "changed", on_transport_changed, self);
    LQ_CONNECT(selection, "object-selected", on_object_selected, self);
    LQ_CONNECT(selection, "part-selected", on_part_selected, self);
    return self;
}
