#include "outliner-tree.h"

#include "labels.h"

static void clear_entry(gpointer data) {
    LqOutlinerItem *entry = data;
    g_free(entry->name);
    g_free(entry->binding);
}

static void add_entry(GArray *items, LqOutlinerItem entry) {
    entry.first_child = entry.next = LQ_NONE;
    g_array_append_val(items, entry);
}

static const char *get_icon(const LqNode *node) {
    return node->lens      ? "camera-video-symbolic"
           : node->light   ? "luseq-light-symbolic"
           : node->factors ? "luseq-object-symbolic"
                           : "luseq-group-symbolic";
}

/* Cameras, and bindings that have lost their target. */
static void add_bindings(GArray *items, const LqPlan *plan) {
    LQ_EACH (entry, lq_plan_get_sequence(plan)->bindings) {
        const char *id = (*entry)->id;
        const LqPlanBinding *resolved = lq_plan_find_binding(plan, id);
        if (!resolved || resolved->node == LQ_NONE)
            add_entry(items, (LqOutlinerItem){
                                 g_strdup(lq_plan_get_label(plan, LQ_PART_BINDING, id)),
                                 resolved ? "camera-video-symbolic" : "dialog-warning-symbolic",
                                 g_strdup(id), LQ_NONE, .parent = LQ_OUTLINER_ROOT_SEQUENCE});
    }
}

static void add_nodes(GArray *items, const LqPlan *plan) {
    const LqWorld *world = lq_plan_get_world(plan);
    guint first = items->len;
    LQ_EACH (node, world->nodes)
        add_entry(items, (LqOutlinerItem){
                             lq_node_describe(node), get_icon(node), .node = items->len - first,
                             .parent = node->parent == LQ_NONE ? LQ_OUTLINER_ROOT_WORLD
                                                               : first + node->parent});
    for (guint i = 0; i < lq_plan_count_bindings(plan); i++)
        if (lq_plan_get_binding(plan, i)->node != LQ_NONE)
            g_array_index(items, LqOutlinerItem, first + lq_plan_get_binding(plan, i)->node)
                .is_bound = TRUE;
}

GArray *lq_outliner_tree_new(const LqPlan *plan) {
    GArray *items = g_array_new(FALSE, FALSE, sizeof(LqOutlinerItem));
    g_array_set_clear_func(items, clear_entry);
    add_entry(items, (LqOutlinerItem){g_strdup(_("Sequence")), "luseq-sequence-symbolic",
                                      .node = LQ_NONE, .parent = LQ_NONE});
    add_entry(items, (LqOutlinerItem){g_strdup(_("World")), "luseq-world-symbolic", .node = LQ_NONE,
                                      .parent = LQ_NONE});
    add_bindings(items, plan);
    add_nodes(items, plan);
    return items;
}

static int compare_keys(gconstpointer a, gconstpointer b, gpointer keys) {
    return strcmp(((char **)keys)[*(const guint *)a], ((char **)keys)[*(const guint *)b]);
}

void lq_outliner_tree_link(GArray *items) {
    LqOutlinerItem *entries = (LqOutlinerItem *)items->data;
    g_auto(GStrv) keys = g_new0(char *, items->len + 1);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *folded = g_utf8_casefold(entries[i].name, -1);
        keys[i] = g_utf8_collate_key_for_filename(folded, -1);
        if (entries[i].parent != LQ_NONE)
            g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, compare_keys, keys);
    for (guint i = order->len; i-- > 0;) {
        guint index = g_array_index(order, guint, i);
        entries[index].next = entries[entries[index].parent].first_child;
        entries[entries[index].parent].first_child = index;
    }
}

gboolean lq_outliner_tree_same_structure(const GArray *a, const GArray *b) {
    for (guint i = 0; a->len == b->len && i < a->len; i++) {
        const LqOutlinerItem *x = &g_array_index(a, LqOutlinerItem, i),
                             *y = &g_array_index(b, LqOutlinerItem, i);
        if (x->first_child != y->first_child || x->next != y->next)
            return FALSE;
    }
    return a->len == b->len;
}

gboolean lq_outliner_tree_equal(const GArray *a, const GArray *b) {
    if (a->len != b->len)
        return FALSE;
    for (guint i = 0; i < a->len; i++) {
        const LqOutlinerItem *x = &g_array_index(a, LqOutlinerItem, i),
                             *y = &g_array_index(b, LqOutlinerItem, i);
        if (x->parent != y->parent || !g_str_equal(x->name, y->name) ||
            !g_str_equal(x->icon, y->icon) || g_strcmp0(x->binding, y->binding) != 0 ||
            x->is_bound != y->is_bound)
            return FALSE;
    }
    return TRUE;
}

guint lq_outliner_tree_find(const GArray *items, guint node, const char *binding) {
    for (guint i = 0; i < items->len; i++) {
        const LqOutlinerItem *entry = &g_array_index(items, LqOutlinerItem, i);
        if (node != LQ_NONE ? entry->node == node
                            : binding && g_strcmp0(entry->binding, binding) == 0)
            return i;
    }
    return LQ_NONE;
}
