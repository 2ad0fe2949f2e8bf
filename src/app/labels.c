#include "labels.h"

char *lq_node_describe(const LqNode *node) {
    if (node->name && *node->name)
        return g_strdup(node->name);
    return node->id ? g_strdup_printf(_("Object %.8s"), node->id)
                    : g_strdup_printf(_("Node %u"), node->index);
}

char *lq_object_describe(const LqObject *object) {
    return lq_node_describe(&(LqNode){.id = object->id, .name = object->notes.name});
}

char *lq_describe_part(LqDocument *document, LqPartKind kind, const char *id) {
    return lq_part_get_full_label(lq_document_get_plan(document),
                                  lq_document_get_accepted(document), kind, id);
}

char *lq_describe_selection(LqDocument *document) {
    const LqNode *node = lq_selection_get_world_node(document->selection);
    const char *binding = lq_selection_get_binding(document->selection);
    return node      ? lq_node_describe(node)
           : binding ? lq_describe_part(document, LQ_PART_BINDING, binding)
                     : NULL;
}

/* Renaming a camera changes its id, but not its index. */
static guint find_binding_index(const LqSequence *sequence, const char *binding) {
    for (guint i = 0; binding && i < sequence->bindings.count; i++)
        if (g_str_equal(sequence->bindings.items[i]->id, binding))
            return i;
    return LQ_NONE;
}

char *lq_identify_selection(LqDocument *document) {
    const LqNode *node = lq_selection_get_world_node(document->selection);
    const char *binding = lq_selection_get_binding(document->selection);
    if (!node)
        return g_strdup_printf("binding/%u",
                               find_binding_index(lq_document_get_accepted(document), binding));
    return node->id ? g_strconcat("object/", node->id, NULL)
                    : g_strdup_printf("node/%u/%u", node->model, node->index);
}

void lq_property_identify(const LqProperty *property, GString *text) {
    g_string_append_printf(text, " %s:%u", property->path, property->type);
    LQ_EACH (name, property->values)
        g_string_append_printf(text, ",%s", *name);
}
