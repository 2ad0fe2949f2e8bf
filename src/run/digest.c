#include "digest.h"

#define MEMBER "digest"

typedef gboolean (*NameTest)(const char *name);

static void append_value(GString *out, JsonNode *value);

static void append_string(GString *out, const char *text) {
    g_string_append_c(out, '"');
    g_string_append_len(out, text, (gssize)strlen(text) + 1);
}

static void append_number(GString *out, double number) {
    union {
        double number;
        guint64 bits;
    } value = {number + 0.0}; /* turns -0 into 0 */
    guint64 bytes = GUINT64_TO_BE(value.bits);
    g_string_append_c(out, '#');
    g_string_append_len(out, (const char *)&bytes, sizeof bytes);
}

static void append_object(GString *out, JsonObject *object, NameTest is_included) {
    g_autoptr(GList) names = g_list_sort(json_object_get_members(object), (GCompareFunc)strcmp);
    g_string_append_c(out, '{');
    for (const GList *name = names; name; name = name->next) {
        if (is_included && !is_included(name->data))
            continue;
        append_string(out, name->data);
        append_value(out, json_object_get_member(object, name->data));
    }
    g_string_append_c(out, '}');
}

static void append_array(GString *out, JsonArray *array) {
    g_string_append_c(out, '[');
    for (guint i = 0; i < json_array_get_length(array); i++)
        append_value(out, json_array_get_element(array, i));
    g_string_append_c(out, ']');
}

/* docs/runs.md defines this canonical encoding, and stored runs depend on it. */
static void append_value(GString *out, JsonNode *value) {
    if (JSON_NODE_HOLDS_OBJECT(value))
        append_object(out, json_node_get_object(value), NULL);
    else if (JSON_NODE_HOLDS_ARRAY(value))
        append_array(out, json_node_get_array(value));
    else if (JSON_NODE_HOLDS_NULL(value))
        g_string_append_c(out, 'n');
    else if (json_node_get_value_type(value) == G_TYPE_BOOLEAN)
        g_string_append_c(out, json_node_get_boolean(value) ? 't' : 'f');
    else if (json_node_get_value_type(value) == G_TYPE_STRING)
        append_string(out, json_node_get_string(value));
    else
        append_number(out, json_node_get_double(value));
}

static LqHash digest_part(JsonNode *object, NameTest is_included) {
    g_autoptr(GString) canonical = g_string_new(NULL);
    append_object(canonical, json_node_get_object(object), is_included);
    return lq_hash_data(canonical->str, canonical->len);
}

LqHash lq_digest_object(JsonNode *object) {
    return digest_part(object, NULL);
}

static gboolean describes_frame(const char *name) {
    return !g_strv_contains((const char *const[]){MEMBER, "files", NULL}, name);
}

LqHash lq_digest_line(JsonNode *line) {
    return digest_part(line, describes_frame);
}

static gboolean describes_job(const char *name) {
    return g_strv_contains((const char *const[]){"clock", "frames", "settings", NULL}, name);
}

LqHash lq_digest_manifest(JsonNode *manifest) {
    return digest_part(manifest, describes_job);
}

/* Parses the text written so far, so that the digest covers the values that a reader will see. */
void lq_digest_write(LqJsonWriter *writer, LqHash (*digest)(JsonNode *object)) {
    g_autofree char *closed = g_strconcat(writer->out->str, "}", NULL);
    g_autoptr(JsonNode) object = json_from_string(closed, NULL);
    lq_json_put_text(writer, MEMBER, digest(object).text);
}

gboolean lq_digest_is_broken(const LqJson *object, LqHash digest) {
    LqJson held = lq_json_get_member(object, MEMBER);
    return lq_json_get_type_held(&held) != G_TYPE_STRING ||
           !g_str_equal(json_node_get_string(held.node), digest.text);
}
