#include "digest.h"

static void spell(GString *out, JsonNode *value);

static void spell_text(GString *out, const char *text) {
    g_string_append_c(out, '"');
    g_string_append_len(out, text, (gssize)strlen(text) + 1);
}

static void spell_number(GString *out, double number) {
    union {
        double number;
        guint64 bits;
    } value = {number + 0.0}; /* which makes -0 into 0 */
    guint64 bytes = GUINT64_TO_BE(value.bits);
    g_string_append_c(out, '#');
    g_string_append_len(out, (const char *)&bytes, sizeof bytes);
}

static void spell_object(GString *out, JsonObject *object, const char *const *left_out) {
    g_autoptr(GList) names = g_list_sort(json_object_get_members(object), (GCompareFunc)strcmp);
    g_string_append_c(out, '{');
    for (const GList *name = names; name; name = name->next) {
        if (left_out && g_strv_contains(left_out, name->data))
            continue;
        spell_text(out, name->data);
        spell(out, json_object_get_member(object, name->data));
    }
    g_string_append_c(out, '}');
}

static void spell_array(GString *out, JsonArray *array) {
    g_string_append_c(out, '[');
    for (guint i = 0; i < json_array_get_length(array); i++)
        spell(out, json_array_get_element(array, i));
    g_string_append_c(out, ']');
}

/* docs/runs.md defines this spelling, and stored runs depend on it. */
static void spell(GString *out, JsonNode *value) {
    if (JSON_NODE_HOLDS_OBJECT(value))
        spell_object(out, json_node_get_object(value), NULL);
    else if (JSON_NODE_HOLDS_ARRAY(value))
        spell_array(out, json_node_get_array(value));
    else if (JSON_NODE_HOLDS_NULL(value))
        g_string_append_c(out, 'n');
    else if (json_node_get_value_type(value) == G_TYPE_BOOLEAN)
        g_string_append_c(out, json_node_get_boolean(value) ? 't' : 'f');
    else if (json_node_get_value_type(value) == G_TYPE_STRING)
        spell_text(out, json_node_get_string(value));
    else
        spell_number(out, json_node_get_double(value));
}

LqHash lq_digest_value(JsonNode *value) {
    g_autoptr(GString) spelling = g_string_new(NULL);
    spell(spelling, value);
    return lq_hash_data(spelling->str, spelling->len);
}

LqHash lq_digest_line(JsonObject *line) {
    g_autoptr(GString) spelling = g_string_new(NULL);
    spell_object(spelling, line, (const char *const[]){LQ_DIGEST_MEMBER, "files", NULL});
    return lq_hash_data(spelling->str, spelling->len);
}
