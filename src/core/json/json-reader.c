#include "json/json-reader.h"

#include "time/ticks.h"
#include "json/json-guard.h"
#include "json/json-writer.h"

#include <math.h>

struct LqJsonDocument {
    JsonParser *parser;
    char *file;
    LqProblems *problems;
    LqNumberTexts *numbers;
    /* While parsing: the members seen so far in each open object. */
    guint members[LQ_JSON_MAX_DEPTH + 1], depth;
    guint error_line;
    gboolean repeats;
};

static void on_object_start(JsonParser *parser, LqJsonDocument *document) {
    document->members[++document->depth] = 0;
}

static void on_object_end(JsonParser *parser, JsonObject *object, LqJsonDocument *document) {
    document->depth--;
}

/* A member that did not make its object grow has replaced another. */
static void on_member(JsonParser *parser, JsonObject *object, const char *name,
                      LqJsonDocument *document) {
    guint *seen = &document->members[document->depth], size = json_object_get_size(object);
    if (size == *seen) {
        g_autofree char *place =
            g_strdup_printf(_("line %u"), json_parser_get_current_line(parser));
        lq_problem_set_repair(lq_problems_add(document->problems, LQ_PROBLEM_REPEATED,
                                              document->file, place,
                                              _("The member \"%s\" is given twice"), name),
                              _("Remove one"));
        document->repeats = TRUE;
    }
    *seen = size;
}

static void on_error(JsonParser *parser, const GError *error, LqJsonDocument *document) {
    document->error_line = json_parser_get_current_line(parser);
}

static void report_syntax(const LqJsonDocument *document, const GError *error) {
    g_autofree char *place = g_strdup_printf(_("line %u"), document->error_line);
    /* What comes before the last ": " is json-glib's own account of the place. */
    const char *cause = g_strrstr(error->message, ": ");
    lq_problem_set_repair(lq_problems_add(document->problems, LQ_PROBLEM_SYNTAX, document->file,
                                          place, _("This is not JSON: %s"),
                                          cause ? cause + 2 : error->message),
                          _("Look for a missing comma, colon or bracket here or just before"));
}

LqJsonDocument *lq_json_parse(GBytes *text, const char *file, LqProblems *problems) {
    g_autoptr(GString) safe = lq_json_guard(text, file, problems);
    if (!safe)
        return NULL;
    g_autoptr(LqJsonDocument) document = g_new(LqJsonDocument, 1);
    *document = (LqJsonDocument){json_parser_new(), g_strdup(file), problems};
    g_signal_connect(document->parser, "object-start", G_CALLBACK(on_object_start), document);
    g_signal_connect(document->parser, "object-end", G_CALLBACK(on_object_end), document);
    g_signal_connect(document->parser, "object-member", G_CALLBACK(on_member), document);
    g_signal_connect(document->parser, "error", G_CALLBACK(on_error), document);

    g_autoptr(GError) error = NULL;
    if (!json_parser_load_from_data(document->parser, safe->str, (gssize)safe->len, &error)) {
        report_syntax(document, error);
        return NULL;
    }
    document->numbers = lq_number_texts_new(json_parser_get_root(document->parser), text);
    return document->repeats ? NULL : g_steal_pointer(&document);
}

void lq_json_document_free(LqJsonDocument *document) {
    g_clear_pointer(&document->numbers, lq_number_texts_free);
    g_object_unref(document->parser);
    g_free(document->file);
    g_free(document);
}

LqJson lq_json_get_root(LqJsonDocument *document) {
    return (LqJson){.node = json_parser_get_root(document->parser), .document = document};
}

LqJson lq_json_get_member(const LqJson *object, const char *name) {
    LqJson member = {.parent = object, .member = name, .document = object->document};
    if (object->node && JSON_NODE_HOLDS_OBJECT(object->node))
        member.node = json_object_get_member(json_node_get_object(object->node), name);
    return member;
}

guint lq_json_count(const LqJson *array) {
    return array->node && JSON_NODE_HOLDS_ARRAY(array->node)
               ? json_array_get_length(json_node_get_array(array->node))
               : 0;
}

LqJson lq_json_get_element(const LqJson *array, guint index) {
    LqJson element = {.parent = array, .index = index, .document = array->document};
    if (index < lq_json_count(array))
        element.node = json_array_get_element(json_node_get_array(array->node), index);
    return element;
}

GType lq_json_get_type_held(const LqJson *json) {
    return json->node ? json_node_get_value_type(json->node) : G_TYPE_INVALID;
}

char *lq_json_dup_text(const LqJson *json) {
    LqJsonWriter writer = {.out = g_string_new(NULL), .numbers = json->document->numbers};
    lq_json_put_node(&writer, NULL, json->node, LQ_JSON_INLINE);
    return g_strchomp(g_string_free(writer.out, FALSE));
}

/* An element of a list goes by its id, where it has one. */
static const char *find_id(const LqJson *json) {
    LqJson id = lq_json_get_member(json, "id");
    return json->parent && !json->member && lq_json_get_type_held(&id) == G_TYPE_STRING
               ? json_node_get_string(id.node)
               : NULL;
}

static void append_place(GString *place, const LqJson *json) {
    if (!json->parent)
        return;
    append_place(place, json->parent);
    const char *id = find_id(json);
    if (json->member)
        g_string_append_printf(place, "%s%s", place->len ? "." : "", json->member);
    else if (id)
        g_string_append_printf(place, "[\"%s\"]", id);
    else
        g_string_append_printf(place, "[%u]", json->index);
}

LqProblem *lq_json_report(const LqJson *json, LqProblemKind kind, const char *format, ...) {
    g_autoptr(GString) place = g_string_new(NULL);
    append_place(place, json);
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem = lq_problems_add_va(json->document->problems, kind, json->document->file,
                                            place->str, format, arguments);
    va_end(arguments);
    for (; json; json = json->parent)
        if (find_id(json))
            lq_problem_add_id(problem, find_id(json));
    return problem;
}

static char *describe(JsonNode *node) {
    if (JSON_NODE_HOLDS_OBJECT(node))
        return g_strdup(_("an object"));
    if (JSON_NODE_HOLDS_ARRAY(node))
        return g_strdup_printf(_("an array of %u"),
                               json_array_get_length(json_node_get_array(node)));
    if (json_node_get_value_type(node) == G_TYPE_DOUBLE)
        return g_strdup_printf("%g", json_node_get_double(node));
    g_autofree char *text = json_to_string(node, FALSE);
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 60));
}

gboolean lq_json_refuse(const LqJson *json, const char *wanted) {
    g_autofree char *found = json->node ? describe(json->node) : NULL;
    LqProblem *problem = found ? lq_json_report(json, LQ_PROBLEM_WRONG_TYPE, _("Found %s"), found)
                               : lq_json_report(json, LQ_PROBLEM_WRONG_TYPE, _("This is missing"));
    lq_problem_set_repair(problem, _("Give %s"), wanted);
    return FALSE;
}

gboolean lq_json_expect_object(const LqJson *json) {
    return (json->node && JSON_NODE_HOLDS_OBJECT(json->node)) ||
           lq_json_refuse(json, _("an object"));
}

gboolean lq_json_expect_array(const LqJson *json) {
    return (json->node && JSON_NODE_HOLDS_ARRAY(json->node)) || lq_json_refuse(json, _("an array"));
}

gboolean lq_json_read_text(const LqJson *json, const char **out) {
    if (lq_json_get_type_held(json) != G_TYPE_STRING) {
        lq_json_refuse(json, _("a string"));
        return FALSE;
    }
    *out = json_node_get_string(json->node);
    return TRUE;
}

gboolean lq_json_read_flag(const LqJson *json, gboolean *out) {
    if (lq_json_get_type_held(json) != G_TYPE_BOOLEAN)
        return lq_json_refuse(json, _("true or false, without quotes"));
    *out = json_node_get_boolean(json->node);
    return TRUE;
}

gboolean lq_json_holds_number(const LqJson *json) {
    GType type = lq_json_get_type_held(json);
    return (type == G_TYPE_DOUBLE || type == G_TYPE_INT64) &&
           isfinite(json_node_get_double(json->node));
}

gboolean lq_json_read_number(const LqJson *json, double *out) {
    if (!lq_json_holds_number(json))
        return lq_json_refuse(json, _("a finite number, without quotes"));
    *out = json_node_get_double(json->node);
    return TRUE;
}

gboolean lq_json_read_numbers(const LqJson *json, guint count, double *out) {
    if (lq_json_count(json) != count) {
        g_autofree char *wanted = g_strdup_printf(_("an array of %u numbers"), count);
        return lq_json_refuse(json, wanted);
    }
    for (guint i = 0; i < count; i++) {
        LqJson element = lq_json_get_element(json, i);
        double unused;
        if (!lq_json_read_number(&element, &unused))
            return FALSE;
    }
    for (guint i = 0; i < count; i++)
        out[i] = json_array_get_double_element(json_node_get_array(json->node), i);
    return TRUE;
}

static gboolean find_whole(const LqJson *json, guint64 *out) {
    GType type = lq_json_get_type_held(json);
    if (type == G_TYPE_STRING)
        return g_ascii_string_to_unsigned(json_node_get_string(json->node), 10, 0, G_MAXUINT64, out,
                                          NULL);
    double number = lq_json_holds_number(json) ? json_node_get_double(json->node) : -1;
    if (number < 0 || number > (double)LQ_MAX_EXACT_TICK || number != floor(number))
        return FALSE;
    *out = type == G_TYPE_INT64 ? (guint64)json_node_get_int(json->node) : (guint64)number;
    return *out <= LQ_MAX_EXACT_TICK;
}

gboolean lq_json_read_whole(const LqJson *json, guint64 max, guint64 *out) {
    guint64 whole;
    if (find_whole(json, &whole) && whole <= max) {
        *out = whole;
        return TRUE;
    }
    g_autofree char *wanted =
        max > LQ_MAX_EXACT_TICK
            ? g_strdup_printf(_("a whole number from 0 to %" PRIu64 ", in quotes if above 2^53"),
                              max)
            : g_strdup_printf(_("a whole number from 0 to %" PRIu64), max);
    return lq_json_refuse(json, wanted);
}

gboolean lq_json_read_choice(const LqJson *json, const char *const *choices, guint *out) {
    gboolean is_text = lq_json_get_type_held(json) == G_TYPE_STRING;
    for (guint i = 0; is_text && choices[i]; i++)
        if (*choices[i] && g_str_equal(choices[i], json_node_get_string(json->node))) {
            *out = i;
            return TRUE;
        }
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; choices[i]; i++)
        if (*choices[i])
            g_string_append_printf(names, "%s\"%s\"", names->len ? ", " : "", choices[i]);
    g_autofree char *wanted = g_strdup_printf(_("one of %s"), names->str);
    return lq_json_refuse(json, wanted);
}

static gboolean expect_format(const LqJson *root, const char *format, guint newest_version) {
    if (!lq_json_expect_object(root))
        return FALSE;
    LqJson name = lq_json_get_member(root, "format"), version = lq_json_get_member(root, "version");
    if (lq_json_get_type_held(&name) != G_TYPE_STRING ||
        !g_str_equal(json_node_get_string(name.node), format)) {
        g_autofree char *found = name.node ? describe(name.node) : g_strdup(_("missing"));
        lq_problem_set_repair(lq_json_report(&name, LQ_PROBLEM_VERSION,
                                             _("This is not a \"%s\" file: its format is %s"),
                                             format, found),
                              _("Check that it is the file that you meant"));
        return FALSE;
    }
    guint64 number = 0;
    if (!lq_json_read_whole(&version, G_MAXUINT32, &number))
        return FALSE;
    if (number >= 1 && number <= newest_version)
        return TRUE;
    lq_problem_set_repair(
        lq_json_report(&version, LQ_PROBLEM_VERSION,
                       _("This Luseq reads versions up to %u, not version %" PRIu64),
                       newest_version, number),
        _("Open the file with the Luseq that wrote it, or a newer one"));
    return FALSE;
}

LqJsonDocument *lq_json_parse_format(GBytes *text, const char *file, const char *format,
                                     guint newest_version, LqProblems *problems) {
    g_autoptr(LqJsonDocument) document = lq_json_parse(text, file, problems);
    LqJson root = document ? lq_json_get_root(document) : (LqJson){0};
    return document && expect_format(&root, format, newest_version) ? g_steal_pointer(&document)
                                                                    : NULL;
}

void lq_json_document_set_problems(LqJsonDocument *document, LqProblems *problems) {
    document->problems = problems;
}
