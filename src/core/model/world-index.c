#include "model/world-index.h"

/* A deeper node is bound by its index, or the paths of a chain would grow with its square. */
#define MAX_PATH_NAMES 128

struct LqWorldIndex {
    const LqWorld *world;
    GHashTable *objects; /* UUID in lower case to node + 1 */
    GHashTable *nodes;   /* a step of a path, or a node's number, to node + 1 */
    /* For each node, the first that has the same path. A path is ambiguous only if it ends at two
     * nodes, so parents of one name count as one while it is followed. */
    guint *first_with_path;
    gboolean *is_ambiguous; /* for each such first node: whether there are others */
};

static guint find(GHashTable *table, const char *key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, key)) - 1;
}

static char *make_path_key(guint parent, const char *name) {
    return g_strdup_printf("%u/%s", parent, name);
}

static char *make_index_key(guint object, guint index) {
    return g_strdup_printf("%u#%u", object, index);
}

static guint get_model_root(const LqWorld *world, const LqNode *node) {
    return world->models.items[node->model].object;
}

static void add_model_node(LqWorldIndex *index, guint number) {
    const LqNode *node = &index->world->nodes.items[number];
    g_hash_table_insert(index->nodes,
                        make_index_key(get_model_root(index->world, node), node->index),
                        GUINT_TO_POINTER(number + 1));
    if (!node->name)
        return;
    char *key = make_path_key(
        node->parent == LQ_NONE ? LQ_NONE : index->first_with_path[node->parent], node->name);
    guint first = find(index->nodes, key);
    if (first == LQ_NONE) {
        g_hash_table_insert(index->nodes, key, GUINT_TO_POINTER(number + 1));
        return;
    }
    index->first_with_path[number] = first;
    index->is_ambiguous[first] = TRUE;
    g_free(key);
}

LqWorldIndex *lq_world_index_new(const LqWorld *world) {
    LqWorldIndex *index = g_new(LqWorldIndex, 1);
    *index = (LqWorldIndex){
        world,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_new(guint, world->nodes.count),
        g_new0(gboolean, world->nodes.count),
    };
    for (guint i = 0; i < world->nodes.count; i++) {
        const LqNode *node = &world->nodes.items[i];
        index->first_with_path[i] = i;
        if (node->id)
            g_hash_table_insert(index->objects, g_ascii_strdown(node->id, -1),
                                GUINT_TO_POINTER(i + 1));
        else if (node->model != LQ_NONE)
            add_model_node(index, i);
    }
    return index;
}

void lq_world_index_free(LqWorldIndex *index) {
    g_hash_table_unref(index->objects);
    g_hash_table_unref(index->nodes);
    g_free(index->first_with_path);
    g_free(index->is_ambiguous);
    g_free(index);
}

#define REFUSE(error, ...) (lq_fail(error, LQ_ERROR_INVALID, __VA_ARGS__), LQ_NONE)

static guint find_by_path(const LqWorldIndex *index, guint object, LqTexts path, GError **error) {
    g_autoptr(GString) walked = g_string_new(NULL);
    guint node = object;
    LQ_EACH (name, path) {
        g_autofree char *key = make_path_key(node, *name);
        g_string_append_printf(walked, "%s%s", name == path.items ? "" : " › ", *name);
        node = find(index->nodes, key);
        if (node == LQ_NONE)
            return REFUSE(error, _("The model has no node \"%s\""), walked->str);
    }
    if (index->is_ambiguous[node])
        return REFUSE(error,
                      _("Several nodes have the path \"%s\", so one "
                        "must be bound by its index"),
                      walked->str);
    return node;
}

static guint find_by_index(const LqWorldIndex *index, guint object, const LqBinding *binding,
                           GError **error) {
    g_autofree char *number = make_index_key(object, *binding->node_index);
    guint node = find(index->nodes, number);
    if (node == LQ_NONE)
        return REFUSE(error, _("The model has no node %u"), *binding->node_index);
    const char *sha256 = index->world->models.items[index->world->nodes.items[node].model].sha256;
    if (!binding->sha256)
        return REFUSE(error,
                      _("A node that is bound by index needs the \"sha256\" "
                        "of its model, which is now %s"),
                      sha256);
    if (!sha256 || g_ascii_strcasecmp(sha256, binding->sha256) != 0)
        return REFUSE(error, _("The model has changed since its node %u was bound"),
                      *binding->node_index);
    return node;
}

guint lq_world_index_resolve(const LqWorldIndex *index, const LqBinding *binding, GError **error) {
    guint object = LQ_NONE;
    if (binding->object) {
        g_autofree char *id = g_ascii_strdown(binding->object, -1);
        object = find(index->objects, id);
        if (object == LQ_NONE)
            return REFUSE(error, _("The World has no object %s"), binding->object);
    } else if (binding->kind == LQ_BINDING_OBJECT || index->world->id) {
        return REFUSE(error, _("The binding needs the UUID of an \"object\""));
    }
    if (binding->kind == LQ_BINDING_OBJECT)
        return object;
    if (binding->node_index)
        return find_by_index(index, object, binding, error);
    if (binding->node_path.count == 0)
        return REFUSE(error, _("The binding needs a \"node\": a path of names, or an index"));
    return find_by_path(index, object, binding->node_path, error);
}

/* The names from the model's root down; none unless they lead to this node alone. */
static GPtrArray *list_names(const LqWorldIndex *index, guint node) {
    const LqNode *nodes = index->world->nodes.items;
    GPtrArray *names = g_ptr_array_new();
    if (index->is_ambiguous[index->first_with_path[node]])
        return names;
    for (; node != LQ_NONE && !nodes[node].id; node = nodes[node].parent) {
        if (!nodes[node].name || names->len == MAX_PATH_NAMES) {
            g_ptr_array_set_size(names, 0);
            break;
        }
        g_ptr_array_insert(names, 0, (char *)nodes[node].name);
    }
    return names;
}

LqBinding *lq_world_index_make_binding(const LqWorldIndex *index, guint node, const char *id) {
    const LqWorld *world = index->world;
    const LqNode *target = &world->nodes.items[node];
    const LqForm *form = lq_part_get_form(LQ_PART_BINDING);
    if (target->id || target->model == LQ_NONE)
        return lq_record_new(form, &(LqBinding){id, LQ_BINDING_OBJECT, target->id});

    guint model_root = get_model_root(world, target);
    g_autoptr(GPtrArray) names = list_names(index, node);
    LqBinding binding = {id,
                         LQ_BINDING_NODE,
                         model_root == LQ_NONE ? NULL : world->nodes.items[model_root].id,
                         {(const char *const *)names->pdata, names->len}};
    if (names->len == 0) {
        binding.node_index = &target->index;
        binding.sha256 = world->models.items[target->model].sha256;
    }
    return lq_record_new(form, &binding);
}

void lq_binding_unref(LqBinding *binding) {
    lq_record_unref(lq_part_get_form(LQ_PART_BINDING), binding);
}
