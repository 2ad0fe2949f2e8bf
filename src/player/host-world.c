/* A World that a host builds up, node by node. */
#include "player-private.h"

typedef struct {
    LqNode node; /* its pointers lead into this struct, and into the World's text */
    LqLens lens;
    LqLight light;
    LqMaterialFactors factors;
    GArray *properties;
} HostNode;

struct LuseqWorld {
    GPtrArray *nodes; /* of HostNode * */
    GArray *models;   /* of LqModel */
    GPtrArray *owned; /* copies of what the host passed */
};

static void node_free(gpointer node) {
    g_array_unref(((HostNode *)node)->properties);
    g_free(node);
}

LuseqWorld *luseq_world_new(void) {
    LuseqWorld *world = g_new(LuseqWorld, 1);
    *world = (LuseqWorld){g_ptr_array_new_with_free_func(node_free),
                          g_array_new(FALSE, FALSE, sizeof(LqModel)),
                          g_ptr_array_new_with_free_func(g_free)};
    return world;
}

void luseq_world_free(LuseqWorld *world) {
    if (!world)
        return;
    g_ptr_array_unref(world->nodes);
    g_array_unref(world->models);
    g_ptr_array_unref(world->owned);
    g_free(world);
}

static gpointer keep(LuseqWorld *world, gpointer copy) {
    g_ptr_array_add(world->owned, copy);
    return copy;
}

static HostNode *find_node(const LuseqWorld *world, uint32_t node) {
    return node < world->nodes->len ? world->nodes->pdata[node] : NULL;
}

static LqNode *add(LuseqWorld *world, uint32_t parent) {
    if (parent != LUSEQ_NONE && !find_node(world, parent))
        return NULL;
    HostNode *added = g_new(HostNode, 1);
    *added = (HostNode){lq_default_node, lq_default_lens, lq_default_light, lq_default_factors,
                        g_array_new(FALSE, FALSE, sizeof(LqProperty))};
    added->node.parent = parent;
    g_ptr_array_add(world->nodes, added);
    return &added->node;
}

uint32_t luseq_world_add_object(LuseqWorld *world, uint32_t parent, const char *uuid) {
    LqNode *node = add(world, parent);
    if (!node)
        return LUSEQ_NONE;
    node->id = keep(world, g_strdup(uuid));
    return world->nodes->len - 1;
}

static guint find_model(LuseqWorld *world, uint32_t parent) {
    if (parent != LUSEQ_NONE && find_node(world, parent)->node.model != LQ_NONE)
        return find_node(world, parent)->node.model;
    for (guint i = world->models->len; i-- > 0;)
        if (g_array_index(world->models, LqModel, i).object == parent)
            return i;
    g_array_append_vals(world->models, &(LqModel){parent}, 1);
    return world->models->len - 1;
}

uint32_t luseq_world_add_node(LuseqWorld *world, uint32_t parent, const char *name, uint32_t index,
                              const char *sha256) {
    LqNode *node = add(world, parent);
    if (!node)
        return LUSEQ_NONE;
    node->name = keep(world, g_strdup(name));
    node->index = index;
    node->model = find_model(world, parent);
    if (sha256)
        g_array_index(world->models, LqModel, node->model).sha256 = keep(world, g_strdup(sha256));
    return world->nodes->len - 1;
}

/* Setting a channel of a lens, a light or a material gives the node one. A spot light has all the
 * channels of any light. */
static void set_channel(HostNode *host, LqChannel channel, const LqValue *value) {
    void *holder = &host->node;
    if (lq_channels[channel].group == LQ_GROUP_LENS)
        host->node.lens = holder = &host->lens;
    else if (lq_channels[channel].group == LQ_GROUP_LIGHT)
        host->node.light = holder = &host->light;
    else if (lq_channels[channel].group == LQ_GROUP_MATERIAL)
        host->node.factors = holder = &host->factors;
    if (channel == LQ_CHANNEL_LIGHT_RANGE || channel == LQ_CHANNEL_INNER_CONE ||
        channel == LQ_CHANNEL_OUTER_CONE)
        host->light.type = LQ_LIGHT_SPOT;
    lq_channel_set(channel, holder, value);
}

static void insert_property(HostNode *host, guint position, const LqProperty *property) {
    g_array_insert_vals(host->properties, position, property, 1);
    host->node.properties =
        (LqProperties){(const LqProperty *)host->properties->data, host->properties->len};
}

static gboolean add_weight(LuseqWorld *world, HostNode *host, const char *channel,
                           const LqValue *value, GError **error) {
    g_autofree char *next = g_strdup_printf("morph.%u", host->node.morph_count);
    LqProperty weight = {next, LQ_TYPE_FLOAT, *value, .writable = TRUE, .animatable = TRUE};
    if (!g_str_equal(channel, next))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("\"%s\" is neither a built-in channel nor the next morph weight, \"%s\""),
                       channel, next);
    if (!lq_property_check_value(&weight, value, error))
        return FALSE;
    keep(world, g_steal_pointer(&next));
    insert_property(host, host->node.morph_count++, &weight);
    return TRUE;
}

static gboolean check_node(const LuseqWorld *world, uint32_t node, GError **error) {
    return find_node(world, node) ||
           lq_fail(error, LQ_ERROR_INVALID, _("The World has no node %u"), node);
}

static bool report_error(const GError *error, LuseqReport report, void *user_data) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (error)
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL, "%s", error->message);
    return lq_report_to_host(problems, report, user_data);
}

bool luseq_world_set(LuseqWorld *world, uint32_t node, const char *channel, const LuseqValue *value,
                     LuseqReport report, void *user_data) {
    g_autoptr(GError) error = NULL;
    LqValue given = lq_value_from_host(value);
    LqChannel known = lq_channel_find(channel);
    if (!check_node(world, node, &error))
        return report_error(error, report, user_data);
    if (known == LQ_CHANNEL_COUNT)
        add_weight(world, find_node(world, node), channel, &given, &error);
    else if (lq_property_check_value(&lq_channels[known], &given, &error))
        set_channel(find_node(world, node), known, &given);
    return report_error(error, report, user_data);
}

static void keep_text(LuseqWorld *world, LqProperty *property) {
    const char **values = keep(world, g_new(const char *, property->values.count));
    for (guint i = 0; i < property->values.count; i++)
        values[i] = keep(world, g_strdup(property->values.items[i]));
    property->values.items = values;
    property->path = keep(world, g_strdup(property->path));
    property->enum_name = keep(world, g_strdup(property->enum_name));
    if (property->value.shape == LQ_SHAPE_NAME)
        property->value.name = keep(world, g_strdup(property->value.name));
}

bool luseq_world_declare(LuseqWorld *world, uint32_t node, const char *path,
                         const LuseqValue *value, const char *enum_name, const char *const *values,
                         uint32_t value_count, LuseqReport report, void *user_data) {
    g_autoptr(GError) error = NULL;
    LqProperty property = {path,
                           (LqType)MIN(value->type, LUSEQ_TYPE_QUATERNION),
                           lq_value_from_host(value),
                           enum_name,
                           {values, value_count},
                           .writable = TRUE,
                           .animatable = TRUE};
    if (!check_node(world, node, &error) || !lq_property_check_declaration(&property, &error))
        return report_error(error, report, user_data);
    HostNode *host = find_node(world, node);
    if (lq_node_find_property(&host->node, path)) {
        lq_fail(&error, LQ_ERROR_INVALID, _("%s is declared twice"), path);
    } else {
        keep_text(world, &property);
        insert_property(host, host->properties->len, &property);
    }
    return report_error(error, report, user_data);
}

static const char *get_placer(const LqNode *nodes, const LqModel *model) {
    return model->object != LQ_NONE && nodes[model->object].id ? nodes[model->object].id : "";
}

LqWorld *lq_world_from_host(const LuseqWorld *world, const LqWorld *cooked) {
    g_autofree LqNode *nodes = g_new0(LqNode, world->nodes->len + 1);
    g_autofree LqModel *models = g_new(LqModel, world->models->len + 1);
    for (guint i = 0; i < world->nodes->len; i++)
        nodes[i] = find_node(world, i)->node;
    LqWorld draft = cooked ? *cooked : (LqWorld){0};
    for (guint i = 0; i < world->models->len; i++) {
        models[i] = g_array_index(world->models, LqModel, i);
        LQ_EACH (model, draft.models)
            if (g_ascii_strcasecmp(get_placer(draft.nodes.items, model),
                                   get_placer(nodes, &models[i])) == 0)
                models[i].animations = model->animations;
    }
    return lq_world_new(&(LqWorld){NULL,
                                   {nodes, world->nodes->len},
                                   {models, world->models->len},
                                   {draft.animations.items, draft.animations.count}});
}
