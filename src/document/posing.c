#include "document-private.h"

G_DEFINE_FINAL_TYPE(LqPosing, lq_posing, G_TYPE_OBJECT)

static void update(LqPosing *self) {
    lq_posing_follow(self);
    g_signal_emit_by_name(self, "changed");
}

static void set_flag(LqPosing *self, gboolean *field, gboolean value, const char *name) {
    if (*field == !!value)
        return;
    *field = !!value;
    update(self);
    g_object_notify(G_OBJECT(self), name);
}

double lq_posing_get_aspect(LqPosing *self) {
    return self->aspect;
}

void lq_posing_set_aspect(LqPosing *self, double aspect) {
    g_return_if_fail(aspect > 0);
    self->aspect = aspect;
    g_signal_emit_by_name(self, "changed");
}

gboolean lq_posing_is_detached(LqPosing *self) {
    return self->detached;
}

void lq_posing_set_detached(LqPosing *self, gboolean detached) {
    set_flag(self, &self->detached, detached, "detached");
    if (detached)
        lq_posing_set_pose(self, NULL);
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

const char *lq_posing_get_subject(LqPosing *self) {
    const char *selected = lq_selection_get_binding(self->selection);
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(self->transport));
    return selected || !shot ? selected : shot->camera->id;
}

const LqPlanBinding *lq_posing_get_piloted(LqPosing *self) {
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(self->transport));
    return shot && !self->detached ? shot->camera : NULL;
}

const LqView *lq_posing_get_pose(LqPosing *self) {
    return self->has_pose ? &self->pose : NULL;
}

void lq_posing_set_pose(LqPosing *self, const LqView *view) {
    if (!view && !self->has_pose)
        return;
    self->has_pose = view != NULL;
    if (view)
        self->pose = *view;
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
    LQ_EACH_IN_ARRAY (LqUnkeyedValue, unkeyed, self->values)
        if (g_str_equal(unkeyed->channel, channel))
            return unkeyed;
    return NULL;
}

/* The translation or rotation of the unkeyed pose, if the piloted camera is selected. */
static gboolean get_piloted_value(LqPosing *self, const char *channel, LqValue *out) {
    const LqPlanBinding *piloted = lq_posing_get_piloted(self);
    LqChannel index = lq_channel_find(channel);
    if (!self->has_pose || !piloted ||
        g_strcmp0(piloted->id, lq_selection_get_binding(self->selection)) != 0 ||
        (index != LQ_CHANNEL_TRANSLATION && index != LQ_CHANNEL_ROTATION))
        return FALSE;
    LqView local = lq_posing_localize(self, piloted, &self->pose);
    *out = index == LQ_CHANNEL_TRANSLATION ? lq_value_from_vec3(local.translation)
                                           : lq_value_from_quat(local.rotation);
    return TRUE;
}

LqView lq_posing_localize(LqPosing *self, const LqPlanBinding *camera, const LqView *view) {
    const LqFrame *frame = lq_transport_get_frame(self->transport);
    const LqWorld *world = lq_plan_get_world(lq_frame_get_plan(frame));
    guint parent = camera->node == LQ_NONE ? LQ_NONE : world->nodes.items[camera->node].parent;
    LqMat4 inverse;
    if (parent == LQ_NONE || !lq_mat4_invert(&lq_frame_get_nodes(frame)[parent].world, &inverse))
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
    *out = lq_node_get_base_value(lq_selection_get_world_node(self->selection), property);
    return TRUE;
}

gboolean lq_posing_has_unkeyed_value(LqPosing *self, const char *channel) {
    LqValue value;
    return find_value(self, channel) || get_piloted_value(self, channel, &value);
}

static void remove_value(LqPosing *self, const char *channel) {
    for (guint i = self->values->len; i-- > 0;)
        if (lq_channel_paths_overlap(g_array_index(self->values, LqUnkeyedValue, i).channel,
                                     channel))
            g_array_remove_index(self->values, i);
}

static void store_value(LqPosing *self, const char *channel, LqValue value) {
    if (value.shape == LQ_SHAPE_NAME)
        value.name = g_intern_string(value.name);
    remove_value(self, channel);
    g_array_append_val(self->values, ((LqUnkeyedValue){g_intern_string(channel), value}));
}

/* The selected camera's unkeyed pose becomes two values, so that a typed value can replace one. */
static void convert_pose_to_values(LqPosing *self) {
    LqValue translation, rotation;
    if (!get_piloted_value(self, LQ_PATH_OF(TRANSLATION), &translation) ||
        !get_piloted_value(self, LQ_PATH_OF(ROTATION), &rotation))
        return;
    store_value(self, LQ_PATH_OF(TRANSLATION), translation);
    store_value(self, LQ_PATH_OF(ROTATION), rotation);
    self->has_pose = FALSE;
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
    update(self);
    return TRUE;
}

void lq_posing_drop_value(LqPosing *self, const char *channel) {
    convert_pose_to_values(self);
    remove_value(self, channel);
    update(self);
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
    update(self);
}

gboolean lq_posing_has_unkeyed(LqPosing *self) {
    return self->has_pose || self->values->len > 0;
}

void lq_posing_forget_unkeyed(LqPosing *self) {
    self->has_pose = FALSE;
    g_array_set_size(self->values, 0);
}

void lq_posing_drop_unkeyed(LqPosing *self) {
    if (!lq_posing_has_unkeyed(self))
        return;
    lq_posing_forget_unkeyed(self);
    update(self);
}

/* An unkeyed pose or value belongs to the time at which it was made. */
static void on_playhead_moved(LqPosing *self) {
    if (lq_posing_has_unkeyed(self))
        lq_posing_drop_unkeyed(self);
    else if (self->frame)
        lq_frame_sample(self->frame, lq_transport_get_time(self->transport));
}

static void on_object_selected(LqPosing *self) {
    if (self->values->len > 0) {
        g_array_set_size(self->values, 0);
        update(self);
    }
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
    g_array_unref(self->values);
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
    self->values = g_array_new(FALSE, FALSE, sizeof(LqUnkeyedValue));
    self->preview = TRUE;
    self->aspect = 16.0 / 9;
}

LqPosing *lq_posing_new(LqTransport *transport, LqSelection *selection) {
    LqPosing *self = g_object_new(LQ_TYPE_POSING, NULL);
    self->transport = g_object_ref(transport);
    self->selection = g_object_ref(selection);
    LQ_CONNECT(transport, "moved", on_playhead_moved, self);
    LQ_CONNECT(selection, "object-selected", on_object_selected, self);
    return self;
}
