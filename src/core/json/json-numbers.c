#include "json/json-numbers.h"

#define FIRST_CHARACTERS "-0123456789"
#define CHARACTERS FIRST_CHARACTERS "+.eE"

struct LqNumberTexts {
    JsonNode *root;
    GBytes *bytes;
    /* Few documents need these, so they are made on first use. */
    char *text;
    const char *next;   /* past the last number that was indexed */
    GHashTable *starts; /* a number's node to its place in `text` */
};

LqNumberTexts *lq_number_texts_new(JsonNode *root, GBytes *text) {
    LqNumberTexts *texts = g_new(LqNumberTexts, 1);
    *texts = (LqNumberTexts){root, g_bytes_ref(text)};
    return texts;
}

void lq_number_texts_free(LqNumberTexts *texts) {
    g_bytes_unref(texts->bytes);
    g_free(texts->text);
    g_clear_pointer(&texts->starts, g_hash_table_unref);
    g_free(texts);
}

static gboolean is_number(JsonNode *node) {
    GType type = json_node_get_value_type(node);
    return type == G_TYPE_DOUBLE || type == G_TYPE_INT64;
}

static const char *skip_string(const char *at) {
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

static const char *find_number(const char *at) {
    while (*(at += strcspn(at, "\"" FIRST_CHARACTERS)) == '"')
        at = skip_string(at);
    return at;
}

/* Members keep their order, so the tree's numbers come in the same order as the text's. */
static void index_numbers(LqNumberTexts *texts, JsonNode *node) {
    if (JSON_NODE_HOLDS_OBJECT(node)) {
        JsonObject *object = json_node_get_object(node);
        g_autoptr(GList) names = json_object_get_members(object);
        for (const GList *name = names; name; name = name->next)
            index_numbers(texts, json_object_get_member(object, name->data));
    } else if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *array = json_node_get_array(node);
        for (guint i = 0; i < json_array_get_length(array); i++)
            index_numbers(texts, json_array_get_element(array, i));
    } else if (is_number(node)) {
        const char *start = find_number(texts->next);
        g_hash_table_insert(texts->starts, node, (char *)start);
        texts->next = start + strspn(start, CHARACTERS);
    }
}

char *lq_number_texts_dup(LqNumberTexts *texts, JsonNode *node) {
    if (!is_number(node))
        return NULL;
    if (!texts->starts) {
        texts->next = texts->text =
            g_strndup(g_bytes_get_data(texts->bytes, NULL), g_bytes_get_size(texts->bytes));
        texts->starts = g_hash_table_new(NULL, NULL);
        index_numbers(texts, texts->root);
    }
    const char *start = g_hash_table_lookup(texts->starts, node);
    return g_strndup(start, strspn(start, CHARACTERS));
}
