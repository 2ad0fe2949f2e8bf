#include "model/world.h"

const LqNode lq_default_node = {
    .parent = LQ_NONE,
    .model = LQ_NONE,
    .local = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
    .visible = TRUE,
};

/* These are stored only in cooked assets, where the order of the fields is the layout. */
#define FIELD(Type, member, form) LQ_FIELD(Type, member, #member, form, 0)

static const LqForm projection_form = {LQ_FORM_CHOICE, sizeof(guint),
                                       .choices = lq_projection_names};
static const LqForm sensor_form = {LQ_FORM_CHOICE, sizeof(guint), .choices = lq_sensor_names};
static const LqForm light_type_form = LQ_CHOICE_FORM("directional", "point", "spot");

static const LqForm lens_form = LQ_RECORD_FORM(
    LqLens, LQ_JSON_INLINE, NULL, FIELD(LqLens, projection, &projection_form),
    FIELD(LqLens, fov_y, &lq_form_number), FIELD(LqLens, ortho_height, &lq_form_number),
    FIELD(LqLens, near, &lq_form_number), FIELD(LqLens, far, &lq_form_number),
    FIELD(LqLens, shift_x, &lq_form_number), FIELD(LqLens, shift_y, &lq_form_number),
    FIELD(LqLens, sensor, &sensor_form), FIELD(LqLens, depth_of_field, &lq_form_flag),
    FIELD(LqLens, focus_distance, &lq_form_number), FIELD(LqLens, f_stop, &lq_form_number));

static const LqForm light_form = LQ_RECORD_FORM(
    LqLight, LQ_JSON_INLINE, NULL, FIELD(LqLight, type, &light_type_form),
    FIELD(LqLight, color, &lq_form_vec3), FIELD(LqLight, intensity, &lq_form_number),
    FIELD(LqLight, range, &lq_form_number), FIELD(LqLight, inner_cone, &lq_form_number),
    FIELD(LqLight, outer_cone, &lq_form_number));

static const LqForm factors_form = LQ_RECORD_FORM(
    LqMaterialFactors, LQ_JSON_INLINE, NULL, FIELD(LqMaterialFactors, base_color, &lq_form_vec3),
    FIELD(LqMaterialFactors, emissive, &lq_form_vec3),
    FIELD(LqMaterialFactors, opacity, &lq_form_number),
    FIELD(LqMaterialFactors, metallic, &lq_form_number),
    FIELD(LqMaterialFactors, roughness, &lq_form_number));

static const LqForm node_form = LQ_RECORD_FORM(
    LqNode, LQ_JSON_BLOCK, &lq_default_node, FIELD(LqNode, id, &lq_form_text),
    FIELD(LqNode, name, &lq_form_text), FIELD(LqNode, parent, &lq_form_index),
    FIELD(LqNode, model, &lq_form_index), FIELD(LqNode, index, &lq_form_index),
    FIELD(LqNode, local.translation, &lq_form_vec3), FIELD(LqNode, local.rotation, &lq_form_quat),
    FIELD(LqNode, local.scale, &lq_form_vec3), FIELD(LqNode, matrix, LQ_OPTIONAL_OF(&lq_form_mat4)),
    FIELD(LqNode, visible, &lq_form_flag), FIELD(LqNode, lens, LQ_OPTIONAL_OF(&lens_form)),
    FIELD(LqNode, light, LQ_OPTIONAL_OF(&light_form)),
    FIELD(LqNode, factors, LQ_OPTIONAL_OF(&factors_form)),
    FIELD(LqNode, properties, LQ_MAP_OF(&lq_form_property, LQ_JSON_BLOCK)),
    FIELD(LqNode, morph_count, &lq_form_index));

static const LqForm model_form =
    LQ_RECORD_FORM(LqModel, LQ_JSON_INLINE, NULL, FIELD(LqModel, object, &lq_form_index),
                   FIELD(LqModel, sha256, &lq_form_text));

const LqForm lq_form_world =
    LQ_RECORD_FORM(LqWorld, LQ_JSON_BLOCK, NULL, FIELD(LqWorld, id, &lq_form_text),
                   FIELD(LqWorld, nodes, LQ_ARRAY_OF(&node_form, LQ_JSON_BLOCK)),
                   FIELD(LqWorld, models, LQ_ARRAY_OF(&model_form, LQ_JSON_BLOCK)));

LqWorld *lq_world_new(const LqWorld *draft) {
    return lq_record_new(&lq_form_world, draft);
}

LqWorld *lq_world_ref(const LqWorld *world) {
    return lq_record_ref(world);
}

void lq_world_unref(LqWorld *world) {
    lq_record_unref(&lq_form_world, world);
}

LqMat4 lq_node_get_local_matrix(const LqNode *node) {
    if (node->matrix)
        return *node->matrix;
    LqTransform local = node->local;
    local.rotation = lq_quat_normalize(local.rotation);
    return lq_mat4_from_transform(&local);
}

gboolean lq_node_has_group(const LqNode *node, LqChannelGroup group) {
    switch (group) {
    case LQ_GROUP_POSE:
        return TRUE;
    case LQ_GROUP_LENS:
        return !node || node->lens;
    case LQ_GROUP_MATERIAL:
        return node && node->factors;
    case LQ_GROUP_LIGHT:
        return node && node->light;
    default:
        return node != NULL;
    }
}

const LqProperty *lq_node_find_property(const LqNode *node, const char *path) {
    LqChannel channel = lq_channel_find(path);
    if (channel != LQ_CHANNEL_COUNT)
        return lq_node_has_group(node, lq_channels[channel].group) ? &lq_channels[channel] : NULL;
    for (guint i = 0; node && i < node->properties.count; i++)
        if (g_str_equal(node->properties.items[i].path, path))
            return &node->properties.items[i];
    return NULL;
}

GPtrArray *lq_node_list_properties(const LqNode *node) {
    GPtrArray *properties = g_ptr_array_new();
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++)
        if (lq_node_has_group(node, lq_channels[channel].group))
            g_ptr_array_add(properties, (gpointer)&lq_channels[channel]);
    for (guint i = 0; node && i < node->properties.count; i++)
        g_ptr_array_add(properties, (gpointer)&node->properties.items[i]);
    return properties;
}

/* Of the channels that are a plain number in a lens. */
static const gsize lens_offsets[LQ_CHANNEL_COUNT] = {
    [LQ_CHANNEL_FOV_Y] = offsetof(LqLens, fov_y),
    [LQ_CHANNEL_ORTHO_HEIGHT] = offsetof(LqLens, ortho_height),
    [LQ_CHANNEL_NEAR] = offsetof(LqLens, near),
    [LQ_CHANNEL_FAR] = offsetof(LqLens, far),
    [LQ_CHANNEL_SHIFT_X] = offsetof(LqLens, shift_x),
    [LQ_CHANNEL_SHIFT_Y] = offsetof(LqLens, shift_y),
    [LQ_CHANNEL_FOCUS_DISTANCE] = offsetof(LqLens, focus_distance),
    [LQ_CHANNEL_F_STOP] = offsetof(LqLens, f_stop),
};

void lq_lens_set_value(LqLens *lens, LqChannel channel, const LqValue *value) {
    if (channel == LQ_CHANNEL_PROJECTION)
        lens->projection = lq_property_find_value(&lq_channels[channel], value->name);
    else if (channel == LQ_CHANNEL_SENSOR)
        lens->sensor = lq_property_find_value(&lq_channels[channel], value->name);
    else if (channel == LQ_CHANNEL_FOCAL_LENGTH)
        lens->fov_y = lq_sensor_get_fov_y(lens->sensor, value->number);
    else if (channel == LQ_CHANNEL_DEPTH_OF_FIELD)
        lens->depth_of_field = value->flag;
    else
        G_STRUCT_MEMBER(double, lens, lens_offsets[channel]) = value->number;
}

LqValue lq_lens_get_value(const LqLens *lens, LqChannel channel) {
    switch (channel) {
    case LQ_CHANNEL_PROJECTION:
        return lq_value_from_name(lq_projection_names[lens->projection]);
    case LQ_CHANNEL_SENSOR:
        return lq_value_from_name(lq_sensor_names[lens->sensor]);
    case LQ_CHANNEL_FOCAL_LENGTH:
        return lq_value_from_number(lq_lens_get_focal_length(lens));
    case LQ_CHANNEL_DEPTH_OF_FIELD:
        return lq_value_from_flag(lens->depth_of_field);
    default:
        return lq_value_from_number(G_STRUCT_MEMBER(double, lens, lens_offsets[channel]));
    }
}

LqValue lq_node_get_base_value(const LqNode *node, const LqProperty *property) {
    LqChannel channel = lq_property_get_channel(property);
    if (property->group == LQ_GROUP_LENS)
        return lq_lens_get_value(node ? node->lens : &lq_default_lens, channel);
    if (!node)
        return property->value;
    switch (channel) {
    case LQ_CHANNEL_TRANSLATION:
        return lq_value_from_vec3(node->matrix ? lq_mat4_get_column(node->matrix, 3)
                                               : node->local.translation);
    case LQ_CHANNEL_ROTATION:
        return lq_value_from_quat(lq_quat_normalize(node->local.rotation));
    case LQ_CHANNEL_SCALE:
        return lq_value_from_vec3(node->local.scale);
    case LQ_CHANNEL_VISIBLE:
        return lq_value_from_flag(node->visible);
    case LQ_CHANNEL_BASE_COLOR:
        return lq_value_from_vec3(node->factors->base_color);
    case LQ_CHANNEL_EMISSIVE:
        return lq_value_from_vec3(node->factors->emissive);
    case LQ_CHANNEL_OPACITY:
        return lq_value_from_number(node->factors->opacity);
    case LQ_CHANNEL_METALLIC:
        return lq_value_from_number(node->factors->metallic);
    case LQ_CHANNEL_ROUGHNESS:
        return lq_value_from_number(node->factors->roughness);
    case LQ_CHANNEL_LIGHT_COLOR:
        return lq_value_from_vec3(node->light->color);
    case LQ_CHANNEL_LIGHT_INTENSITY:
        return lq_value_from_number(node->light->intensity);
    default:
        return property->value;
    }
}
