#include "model/world.h"

const LqNode lq_default_node = {.parent = LQ_NONE,
                                .model = LQ_NONE,
                                .local = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                LQ_DEFAULTS_OF(OBJECT)};

const LqLight lq_default_light = {LQ_DEFAULT_LIGHT_SIZE, LQ_DEFAULTS_OF(LIGHT)};

/* These forms are stored only in cooked assets, which identify a field by its name. */
// clang-format off
#define FIELD(Type, member, form) LQ_FIELD(Type, member, #member, form, 0)
#define REQUIRED(Type, member, form) LQ_FIELD(Type, member, #member, form, LQ_FIELD_REQUIRED)
#define CHANNEL_FIELD(Type, name, member, type, value, path, ...) LQ_FIELD(Type, member, path, LQ_FORM_OF_##type value, 0),
#define NODE_FIELD(...) CHANNEL_FIELD(LqNode, __VA_ARGS__)
#define LENS_FIELD(...) CHANNEL_FIELD(LqLens, __VA_ARGS__)
#define LIGHT_FIELD(...) CHANNEL_FIELD(LqLight, __VA_ARGS__)
#define MATERIAL_FIELD(...) CHANNEL_FIELD(LqMaterialFactors, __VA_ARGS__)

static const LqForm light_type_form = LQ_CHOICE_FORM("directional", "point", "spot");

static const LqForm lens_form = LQ_RECORD_FORM(LqLens, LQ_JSON_INLINE, &lq_default_lens,
    LQ_LENS_ROWS(LENS_FIELD, LQ_SKIP_CHANNEL) {0});

static const LqForm factors_form = LQ_RECORD_FORM(LqMaterialFactors, LQ_JSON_INLINE, &lq_default_factors,
    LQ_MATERIAL_ROWS(MATERIAL_FIELD, LQ_SKIP_CHANNEL) {0});

static const LqForm light_form = LQ_RECORD_FORM(LqLight, LQ_JSON_INLINE, &lq_default_light,
    FIELD(LqLight, type, &light_type_form),
    LQ_LIGHT_ROWS(LIGHT_FIELD, LQ_SKIP_CHANNEL)
    FIELD(LqLight, range, &lq_form_number),
    FIELD(LqLight, inner_cone, &lq_form_number),
    FIELD(LqLight, outer_cone, &lq_form_number));

static const LqForm node_form = LQ_RECORD_FORM(LqNode, LQ_JSON_BLOCK, &lq_default_node,
    FIELD(LqNode, id, &lq_form_text),
    FIELD(LqNode, name, &lq_form_text),
    REQUIRED(LqNode, parent, &lq_form_index),
    REQUIRED(LqNode, model, &lq_form_index),
    REQUIRED(LqNode, index, &lq_form_index),
    LQ_POSE_ROWS(NODE_FIELD, NODE_FIELD)
    LQ_OBJECT_ROWS(NODE_FIELD, NODE_FIELD)
    FIELD(LqNode, matrix, LQ_OPTIONAL_OF(&lq_form_mat4)),
    FIELD(LqNode, lens, LQ_OPTIONAL_OF(&lens_form)),
    FIELD(LqNode, light, LQ_OPTIONAL_OF(&light_form)),
    FIELD(LqNode, factors, LQ_OPTIONAL_OF(&factors_form)),
    FIELD(LqNode, properties, LQ_MAP_OF(&lq_form_property, LQ_JSON_BLOCK)),
    FIELD(LqNode, morph_count, &lq_form_index));

static const LqForm model_form = LQ_RECORD_FORM(LqModel, LQ_JSON_INLINE, NULL,
    FIELD(LqModel, object, &lq_form_index),
    FIELD(LqModel, sha256, &lq_form_text),
    FIELD(LqModel, animations, LQ_ARRAY_OF(&lq_form_index, LQ_JSON_INLINE)));

const LqForm lq_form_world = LQ_RECORD_FORM(LqWorld, LQ_JSON_BLOCK, NULL,
    FIELD(LqWorld, id, &lq_form_text),
    FIELD(LqWorld, nodes, LQ_ARRAY_OF(&node_form, LQ_JSON_BLOCK)),
    FIELD(LqWorld, models, LQ_ARRAY_OF(&model_form, LQ_JSON_BLOCK)),
    FIELD(LqWorld, animations, LQ_ARRAY_OF(LQ_SHARED_OF(&lq_form_animation), LQ_JSON_BLOCK)));
// clang-format on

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

LqMat4 *lq_nodes_make_rest_matrices(const LqNode *nodes, guint count) {
    LqMat4 *matrices = g_new(LqMat4, count);
    for (guint i = 0; i < count; i++) {
        LqMat4 local = lq_node_get_local_matrix(&nodes[i]);
        guint parent = nodes[i].parent;
        matrices[i] = parent == LQ_NONE ? local : lq_mat4_multiply(&matrices[parent], &local);
    }
    return matrices;
}

/* The struct that holds the group's channels, or NULL if the node has none. */
static const void *get_holder(const LqNode *node, LqChannelGroup group) {
    switch (group) {
    case LQ_GROUP_POSE:
        return node ? node : &lq_default_node;
    case LQ_GROUP_LENS:
        return node ? node->lens : &lq_default_lens;
    case LQ_GROUP_MATERIAL:
        return node ? node->factors : NULL;
    case LQ_GROUP_LIGHT:
        return node ? node->light : NULL;
    default:
        return node;
    }
}

static gboolean has_channel(const LqNode *node, LqChannel channel) {
    if (!get_holder(node, lq_channels[channel].group))
        return FALSE;
    if (channel == LQ_CHANNEL_INNER_CONE || channel == LQ_CHANNEL_OUTER_CONE)
        return node->light->type == LQ_LIGHT_SPOT;
    return channel != LQ_CHANNEL_LIGHT_RANGE || node->light->type != LQ_LIGHT_DIRECTIONAL;
}

const LqProperty *lq_node_find_property(const LqNode *node, const char *path) {
    LqChannel channel = lq_channel_find(path);
    if (channel != LQ_CHANNEL_COUNT)
        return has_channel(node, channel) ? &lq_channels[channel] : NULL;
    for (guint i = 0; node && i < node->properties.count; i++)
        if (g_str_equal(node->properties.items[i].path, path))
            return &node->properties.items[i];
    return NULL;
}

GPtrArray *lq_node_list_properties(const LqNode *node) {
    GPtrArray *properties = g_ptr_array_new();
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++)
        if (has_channel(node, channel))
            g_ptr_array_add(properties, (gpointer)&lq_channels[channel]);
    for (guint i = 0; node && i < node->properties.count; i++)
        g_ptr_array_add(properties, (gpointer)&node->properties.items[i]);
    return properties;
}

LqValue lq_node_get_base_value(const LqNode *node, const LqProperty *property) {
    LqChannel channel = lq_property_get_channel(property);
    const void *holder = get_holder(node, property->group);
    if (!holder || channel == LQ_CHANNEL_COUNT)
        return property->value;
    if (channel == LQ_CHANNEL_TRANSLATION && node && node->matrix)
        return lq_value_from_vec3(lq_mat4_get_column(node->matrix, 3));
    LqValue value = lq_channel_get(channel, holder);
    return channel == LQ_CHANNEL_ROTATION ? lq_value_from_quat(lq_quat_normalize(value.quat))
                                          : value;
}

/* Parents come first, so the walk can stop once it has passed `ancestor`. */
gboolean lq_node_is_within(const LqWorld *world, guint node, guint ancestor) {
    while (node != LQ_NONE && node > ancestor)
        node = world->nodes.items[node].parent;
    return node != LQ_NONE && node == ancestor;
}

guint lq_world_find_model(const LqWorld *world, guint node) {
    if (node == LQ_NONE)
        return LQ_NONE;
    for (guint model = 0; model < world->models.count; model++)
        if (world->models.items[model].object == node)
            return model;
    return world->nodes.items[node].model;
}

/* A name comes first, so "2" is an index only if no animation is called that. */
const LqAnimation *lq_world_find_animation(const LqWorld *world, guint model,
                                           const LqValue *wanted) {
    const char *name = wanted->shape == LQ_SHAPE_NAME ? wanted->name : NULL;
    double index = wanted->shape == LQ_SHAPE_NUMBER ? wanted->number : -1;
    guint64 typed;
    if (name && g_ascii_string_to_unsigned(name, 10, 0, G_MAXUINT32, &typed, NULL))
        index = (double)typed;
    const LqAnimation *numbered = NULL;
    LQ_EACH (each, world->models.items[model].animations) {
        const LqAnimation *animation = world->animations.items[*each];
        if (name && g_strcmp0(animation->name, name) == 0)
            return animation;
        if (animation->index == index)
            numbered = animation;
    }
    return numbered;
}
