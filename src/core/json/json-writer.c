#include "json/json-writer.h"

#include <inttypes.h>
#include <math.h>

LqShortText lq_number_format(double number) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    /* Readers take "-0" for the integer 0. */
    if (number == 0)
        return signbit(number) ? (LqShortText){"-0.0"} : (LqShortText){"0"};
    LqShortText out;
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(out.text, sizeof out.text, formats[i], number), NULL) ==
            number)
            break;
    return out;
}

static void append_string(GString *out, const char *text) {
    /* A file name need not be UTF-8, but JSON must. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *c = valid; *c; c++) {
        if (*c == '"' || *c == '\\')
            g_string_append_c(g_string_append_c(out, '\\'), *c);
        else if (*c == '\n')
            g_string_append(out, "\\n");
        else if ((guchar)*c < ' ')
            g_string_append_printf(out, "\\u%04x", (guint)*c);
        else
            g_string_append_c(out, *c);
    }
    g_string_append_c(out, '"');
}

static void start_line(const LqJsonWriter *writer) {
    g_string_append_c(writer->out, '\n');
    for (guint i = 0; i < writer->depth; i++)
        g_string_append(writer->out, "  ");
}

static void start_entry(LqJsonWriter *writer, const char *name) {
    if (writer->has_entry)
        g_string_append(writer->out, writer->inline_depth > 0 ? ", " : ",");
    if (writer->depth > 0 && writer->inline_depth == 0)
        start_line(writer);
    if (name) {
        append_string(writer->out, name);
        g_string_append(writer->out, ": ");
    }
}

static void finish_entry(LqJsonWriter *writer) {
    writer->has_entry = writer->depth > 0;
    if (writer->depth == 0)
        g_string_append_c(writer->out, '\n');
}

static void begin(LqJsonWriter *writer, const char *name, LqJsonLayout layout, char bracket) {
    start_entry(writer, name);
    g_string_append_c(writer->out, bracket);
    writer->depth++;
    writer->inline_depth += writer->inline_depth > 0 || layout == LQ_JSON_INLINE;
    writer->has_entry = FALSE;
}

static void end(LqJsonWriter *writer, char bracket) {
    writer->depth--;
    if (writer->inline_depth > 0)
        writer->inline_depth--;
    else if (writer->has_entry)
        start_line(writer);
    g_string_append_c(writer->out, bracket);
    finish_entry(writer);
}

void lq_json_begin_object(LqJsonWriter *writer, const char *name, LqJsonLayout layout) {
    begin(writer, name, layout, '{');
}

void lq_json_end_object(LqJsonWriter *writer) {
    end(writer, '}');
}

void lq_json_begin_array(LqJsonWriter *writer, const char *name, LqJsonLayout layout) {
    begin(writer, name, layout, '[');
}

void lq_json_end_array(LqJsonWriter *writer) {
    end(writer, ']');
}

void lq_json_put_verbatim(LqJsonWriter *writer, const char *name, const char *json) {
    start_entry(writer, name);
    g_string_append(writer->out, json);
    finish_entry(writer);
}

void lq_json_put_text(LqJsonWriter *writer, const char *name, const char *text) {
    start_entry(writer, name);
    if (text)
        append_string(writer->out, text);
    else
        g_string_append(writer->out, "null");
    finish_entry(writer);
}

void lq_json_put_flag(LqJsonWriter *writer, const char *name, gboolean flag) {
    lq_json_put_verbatim(writer, name, flag ? "true" : "false");
}

void lq_json_put_number(LqJsonWriter *writer, const char *name, double number) {
    if (isfinite(number))
        lq_json_put_verbatim(writer, name, lq_number_format(number).text);
    else
        lq_json_put_text(writer, name, NULL);
}

void lq_json_put_numbers(LqJsonWriter *writer, const char *name, const double *numbers,
                         guint count) {
    lq_json_begin_array(writer, name, LQ_JSON_INLINE);
    for (guint i = 0; i < count; i++)
        lq_json_put_number(writer, NULL, numbers[i]);
    lq_json_end_array(writer);
}

void lq_json_put_whole(LqJsonWriter *writer, const char *name, guint64 whole) {
    char text[24];
    g_snprintf(text, sizeof text, whole > LQ_MAX_EXACT_TICK ? "\"%" PRIu64 "\"" : "%" PRIu64,
               whole);
    lq_json_put_verbatim(writer, name, text);
}

void lq_json_put_node(LqJsonWriter *writer, const char *name, JsonNode *node, LqJsonLayout layout) {
    GType type = json_node_get_value_type(node);
    g_autofree char *typed = writer->numbers ? lq_number_texts_dup(writer->numbers, node) : NULL;
    if (typed) {
        lq_json_put_verbatim(writer, name, typed);
    } else if (JSON_NODE_HOLDS_OBJECT(node)) {
        JsonObject *object = json_node_get_object(node);
        g_autoptr(GList) members = json_object_get_members(object);
        lq_json_begin_object(writer, name, layout);
        for (GList *each = members; each; each = each->next)
            lq_json_put_node(writer, each->data, json_object_get_member(object, each->data),
                             layout);
        lq_json_end_object(writer);
    } else if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *array = json_node_get_array(node);
        lq_json_begin_array(writer, name, layout);
        for (guint i = 0; i < json_array_get_length(array); i++)
            lq_json_put_node(writer, NULL, json_array_get_element(array, i), layout);
        lq_json_end_array(writer);
    } else if (type == G_TYPE_DOUBLE) {
        lq_json_put_number(writer, name, json_node_get_double(node));
    } else if (type == G_TYPE_STRING) {
        lq_json_put_text(writer, name, json_node_get_string(node));
    } else {
        g_autofree char *text = json_to_string(node, FALSE);
        lq_json_put_verbatim(writer, name, text);
    }
}
