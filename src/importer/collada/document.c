/* Parses a COLLADA file, and finds its elements and their numbers. */
#include "collada.h"
#include "convert/text.h"

#include <libxml/parser.h>

/* Deeper than nodes may nest, and shallow enough for recursion. */
#define MAX_DEPTH (LQ_MAX_NODE_DEPTH + 16)

gboolean lq_xml_is(const xmlNode *element, const char *name) {
    return element && element->type == XML_ELEMENT_NODE &&
           (!name || g_str_equal(element->name, name));
}

xmlNode *lq_xml_find_from(xmlNode *first, const char *name) {
    while (first && !lq_xml_is(first, name))
        first = first->next;
    return first;
}

xmlNode *lq_xml_find(const xmlNode *parent, const char *name) {
    return parent ? lq_xml_find_from(parent->children, name) : NULL;
}

xmlNode *lq_xml_search(const xmlNode *ancestor, const char *attribute, const char *name) {
    LQ_EACH_ELEMENT (child, ancestor, NULL)
        if (attribute ? g_str_equal(lq_xml_get(child, attribute), name) : lq_xml_is(child, name))
            return child;
    LQ_EACH_ELEMENT (child, ancestor, NULL) {
        xmlNode *found = lq_xml_search(child, attribute, name);
        if (found)
            return found;
    }
    return NULL;
}

const char *lq_xml_get(const xmlNode *element, const char *attribute) {
    const xmlAttr *found = element ? xmlHasProp(element, (const xmlChar *)attribute) : NULL;
    return found && found->children && found->children->type == XML_TEXT_NODE
               ? (const char *)found->children->content
               : "";
}

const char *lq_collada_get_text(const LqCollada *collada, const xmlNode *element) {
    xmlChar *content = element ? xmlNodeGetContent(element) : NULL;
    const char *text =
        g_string_chunk_insert(collada->texts, content ? g_strstrip((char *)content) : "");
    xmlFree(content);
    return text;
}

const char *lq_collada_get_name(const xmlNode *element) {
    const char *name = lq_xml_get(element, "name"), *id = lq_xml_get(element, "id");
    return *name ? name : *id ? id : lq_xml_get(element, "sid");
}

xmlNode *lq_collada_resolve(const LqCollada *collada, const char *url) {
    const char *id = url + (*url == '#');
    xmlNode *found = g_hash_table_lookup(collada->ids, id);
    g_autofree char *decoded = found ? NULL : g_uri_unescape_string(id, NULL);
    return decoded ? g_hash_table_lookup(collada->ids, decoded) : found;
}

/* Some exporters repeat an id in each mesh or animation, so the nearest source wins. */
xmlNode *lq_collada_find_input(const LqCollada *collada, const xmlNode *owner,
                               const char *semantic) {
    LQ_EACH_ELEMENT (input, owner, "input") {
        const char *url = lq_xml_get(input, "source");
        if (!g_str_equal(lq_xml_get(input, "semantic"), semantic))
            continue;
        xmlNode *found = lq_collada_resolve(collada, url);
        LQ_EACH_ELEMENT (source, found && found->parent != owner->parent ? owner->parent : NULL,
                         "source")
            if (g_str_equal(lq_xml_get(source, "id"), url + (*url == '#')))
                return source;
        return found;
    }
    return NULL;
}

xmlNode *lq_collada_get_array(const xmlNode *source) {
    LQ_EACH_ELEMENT (child, source, NULL)
        if (g_str_has_suffix((const char *)child->name, "_array"))
            return child;
    return NULL;
}

static LqText get_words(const LqCollada *collada, const xmlNode *element) {
    const char *text = lq_collada_get_text(collada, element);
    return (LqText){text, text + strlen(text)};
}

GStrv lq_collada_read_names(const LqCollada *collada, const xmlNode *source) {
    GPtrArray *names = g_ptr_array_new();
    for (LqText text = get_words(collada, lq_collada_get_array(source)), word;
         lq_text_take_word(&text, &word);)
        g_ptr_array_add(names, lq_text_dup(word));
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static void clear_driver(gpointer driver) {
    lq_key_curve_free(((LqColladaDriver *)driver)->curve);
}

static void free_value(gpointer data) {
    g_autofree LqColladaValue *value = data;
    g_array_unref(value->numbers);
    g_array_unref(value->drivers);
}

/* "true" is 1 and "false" is 0. */
LqColladaValue *lq_collada_get_value(const LqCollada *collada, const xmlNode *element) {
    LqColladaValue *value = g_hash_table_lookup(collada->values, element);
    if (value)
        return value;
    value = g_new(LqColladaValue, 1);
    *value = (LqColladaValue){g_array_new(FALSE, FALSE, sizeof(double)),
                              g_array_new(FALSE, FALSE, sizeof(LqColladaDriver))};
    g_array_set_clear_func(value->drivers, clear_driver);
    for (LqText text = get_words(collada, element), word; lq_text_take_word(&text, &word);) {
        double number = lq_text_is(word, "true") ? 1 : lq_text_is(word, "false") ? 0 : (double)NAN;
        lq_text_take_number(&word, &number);
        g_array_append_val(value->numbers, number);
    }
    g_hash_table_insert(collada->values, (gpointer)element, value);
    return value;
}

/* A take is a set of animations, which include those inside them. */
static gboolean plays(const LqColladaDriver *driver, const LqInstant *at) {
    for (const xmlNode *element = driver->animation; at->take && element; element = element->parent)
        if (g_hash_table_contains((GHashTable *)at->take, element))
            return TRUE;
    return FALSE;
}

/* Leaves each of `numbers` alone where the element has none. Of two curves, the first holds. */
static void get_numbers(const LqCollada *collada, const xmlNode *element, guint first, guint count,
                        double *numbers, const LqInstant *at) {
    const LqColladaValue *value = lq_collada_get_value(collada, element);
    for (guint i = first; i < MIN(first + count, value->numbers->len); i++)
        numbers[i - first] = g_array_index(value->numbers, double, i);
    for (guint i = value->drivers->len; i-- > 0;) {
        const LqColladaDriver *driver = &g_array_index(value->drivers, LqColladaDriver, i);
        if (driver->index - first < count && plays(driver, at))
            numbers[driver->index - first] = lq_key_curve_evaluate(driver->curve, at);
    }
}

double lq_collada_get(const LqCollada *collada, const xmlNode *element, guint index,
                      double fallback, const LqInstant *at) {
    double number = fallback;
    get_numbers(collada, element, index, 1, &number, at);
    return isfinite(number) ? number : fallback;
}

LqVec3 lq_collada_get_vec3(const LqCollada *collada, const xmlNode *element, guint first,
                           const LqInstant *at) {
    double numbers[3] = {0};
    get_numbers(collada, element, first, 3, numbers, at);
    return (LqVec3){numbers[0], numbers[1], numbers[2]};
}

LqMat4 lq_collada_get_matrix(const LqCollada *collada, const xmlNode *element, guint first,
                             const LqInstant *at) {
    LqMat4 rows = LQ_MAT4_IDENTITY, matrix = LQ_MAT4_IDENTITY;
    get_numbers(collada, element, first, 12, rows.m, at);
    for (int i = 0; i < 12; i++)
        matrix.m[i % 4 * 4 + i / 4] = rows.m[i];
    return matrix;
}

double lq_collada_get_tool_version(const LqCollada *collada, const char *name) {
    const char *found = strstr(collada->tool, name);
    return found ? g_ascii_strtod(found + strlen(name), NULL) : 0;
}

gboolean lq_collada_report_lost(const LqCollada *collada, const xmlNode *instance) {
    const char *url = lq_xml_get(instance, "url");
    if (*url != '#' && strchr(url, '#'))
        return lq_conversion_refuse(
            collada->conversion, (guint)MAX(xmlGetLineNo(instance), 0), collada->error,
            _("\"%s\" is in another file. Export the model as one file"), url);
    lq_conversion_warn(collada->conversion, LQ_PROBLEM_BAD_REFERENCE,
                       _("it places \"%s\", which it does not hold"), url);
    return TRUE;
}

gboolean lq_collada_refuse_element(const LqCollada *collada, const xmlNode *element) {
    return lq_conversion_refuse(
        collada->conversion, (guint)MAX(xmlGetLineNo(element), 0), collada->error,
        _("the <%s> is damaged, or names something that is not there"), element->name);
}

/* Ids should be unique. Where they are not, the first holds. */
static gboolean index_ids(const LqCollada *collada, const xmlNode *parent, guint depth) {
    LQ_EACH_ELEMENT (child, parent, NULL) {
        const char *id = lq_xml_get(child, "id");
        if (*id && !g_hash_table_contains(collada->ids, id))
            g_hash_table_insert(collada->ids, (gpointer)g_string_chunk_insert(collada->texts, id),
                                child);
        if (depth > MAX_DEPTH || !index_ids(collada, child, depth + 1))
            return FALSE;
    }
    return TRUE;
}

/* Exporters put names into the file as they are, in any encoding and with no escapes. The parser
 * recovers from those faults with no loss but a letter. */
static void note_fault(void *context, const void *cause) {
    LqCollada *collada = context;
    const xmlError *fault = cause;
    const int harmless[] = {XML_ERR_INVALID_CHAR,      XML_ERR_INVALID_ENCODING,
                            XML_ERR_NAME_REQUIRED,     XML_ERR_ENTITYREF_SEMICOL_MISSING,
                            XML_ERR_UNDECLARED_ENTITY, XML_ERR_RESERVED_XML_NAME};
    for (gsize i = 0; i < G_N_ELEMENTS(harmless); i++)
        if (fault->code == harmless[i])
            return;
    if (fault->level == XML_ERR_FATAL && !collada->is_damaged)
        collada->is_damaged = !lq_conversion_refuse(
            collada->conversion, (guint)MAX(fault->line, 0), collada->error,
            _("the XML is damaged: %.*s"), (int)strcspn(fault->message, "\n"), fault->message);
}

static gboolean parse(LqCollada *collada, GBytes *bytes) {
    gsize size = g_bytes_get_size(bytes);
    xmlSetStructuredErrorFunc(collada, (xmlStructuredErrorFunc)note_fault);
    collada->document = xmlReadMemory(
        size ? g_bytes_get_data(bytes, NULL) : " ", (int)CLAMP(size, 1, G_MAXINT), NULL, NULL,
        XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_BIG_LINES | XML_PARSE_RECOVER);
    xmlSetStructuredErrorFunc(NULL, NULL);
    return !collada->is_damaged;
}

gboolean lq_collada_open(LqCollada *collada, LqConversion *conversion, GBytes *bytes,
                         GError **error) {
    *collada = (LqCollada){
        conversion,
        .ids = g_hash_table_new(g_str_hash, g_str_equal),
        .values = g_hash_table_new_full(NULL, NULL, NULL, free_value),
        .shapes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .indices = g_hash_table_new(NULL, NULL),
        .meshes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .clips = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
        .texts = g_string_chunk_new(4096),
        .signals = lq_signals_new(conversion),
        .decays = g_array_new(FALSE, FALSE, sizeof(LqLampDecay)),
        .error = error,
    };
    /* Entities could unpack to any size, and COLLADA has no use for them. */
    gsize size = g_bytes_get_size(bytes);
    gboolean has_entities = size > 0 && memmem(g_bytes_get_data(bytes, NULL), size, "<!ENTITY", 8);
    if (!has_entities && !parse(collada, bytes))
        return FALSE;
    collada->root = xmlDocGetRootElement(collada->document);
    if (!lq_xml_is(collada->root, "COLLADA") ||
        (collada->document->intSubset && collada->document->intSubset->entities))
        return lq_conversion_refuse(conversion, 0, error, _("this is no COLLADA file"));
    collada->document->_private = collada;
    const xmlNode *tool =
        lq_xml_search(lq_xml_find(collada->root, "asset"), NULL, "authoring_tool");
    collada->tool = lq_collada_get_text(collada, tool);
    collada->is_from_blender = g_str_has_prefix(collada->tool, "Blender");
    return index_ids(collada, collada->root, 0) ||
           lq_conversion_refuse(conversion, 0, error, _("its nodes are nested more than %d deep"),
                                LQ_MAX_NODE_DEPTH);
}

void lq_collada_clear(LqCollada *collada) {
    xmlFreeDoc(collada->document);
    g_hash_table_unref(collada->ids);
    g_hash_table_unref(collada->values);
    g_hash_table_unref(collada->shapes);
    g_hash_table_unref(collada->indices);
    g_hash_table_unref(collada->meshes);
    g_ptr_array_unref(collada->arrays);
    g_ptr_array_unref(collada->clips);
    g_string_chunk_free(collada->texts);
    g_clear_pointer(&collada->scene, lq_assimp_free);
    lq_signals_clear(&collada->signals);
    g_array_unref(collada->decays);
}
