#include "stl-text.h"

#define NAME_SIZE 255 /* assimp refuses a long one */

typedef struct {
    double normal[3], corners[3][3];
    LqText solid; /* its name, which also tells it from others by its address */
} Facet;

typedef struct {
    LqConversion *conversion;
    LqText text, line; /* what is still to be read */
    GArray *facets;
    Facet facet;
    guint corner_count; /* of that one */
    gboolean is_open;   /* a solid awaits its end */
    GError **error;
} StlReader;

/* Line ends mean nothing, except after a name. */
static gboolean find_word(StlReader *reader) {
    return !lq_text_is_blank(reader->line) || lq_text_take_line(&reader->text, &reader->line);
}

static gboolean take_keyword(StlReader *reader, const char *keyword) {
    LqText word, rest = find_word(reader) ? reader->line : reader->text;
    if (!lq_text_take_word(&rest, &word) || !lq_text_is(word, keyword))
        return FALSE;
    reader->line = rest;
    return TRUE;
}

static gboolean take_point(StlReader *reader, double point[3]) {
    for (int axis = 0; axis < 3; axis++)
        if (!find_word(reader) || !lq_text_take_number(&reader->line, &point[axis]))
            return FALSE;
    return TRUE;
}

static gboolean begins_facet(LqText text) {
    LqText first, second;
    double normal[3];
    return lq_text_take_word(&text, &first) && lq_text_is(first, "facet") &&
           lq_text_take_word(&text, &second) && lq_text_is(second, "normal") &&
           lq_text_take_point(&text, normal);
}

/* Takes the rest of the line, unless the file is all on one, and returns the first word of that. */
static LqText take_name(StlReader *reader) {
    LqText name = {reader->line.at, reader->line.at};
    for (LqText word; !begins_facet(reader->line) && lq_text_take_word(&reader->line, &word);)
        name = name.at == name.end ? word : name;
    return name;
}

static gboolean refuse_unended(const StlReader *reader) {
    return lq_conversion_refuse(reader->conversion, 0, reader->error,
                                _("the file is cut short: it has no \"%s\""), "endsolid");
}

static gboolean take_corner(StlReader *reader) {
    if (take_point(reader, reader->facet.corners[reader->corner_count++ % 3]))
        return TRUE;
    return lq_text_is_blank(reader->text)
               ? refuse_unended(reader)
               : lq_conversion_refuse(reader->conversion, reader->text.line, reader->error,
                                      _("a number is missing or damaged"));
}

static gboolean end_facet(StlReader *reader) {
    if (reader->corner_count == 3)
        g_array_append_val(reader->facets, reader->facet);
    else if (reader->corner_count > 0 && lq_text_is_blank(reader->line) &&
             lq_text_is_blank(reader->text))
        return refuse_unended(reader);
    else if (reader->corner_count > 0)
        return lq_conversion_refuse(reader->conversion, reader->text.line, reader->error,
                                    _("a facet needs 3 vertices, and this has %u"),
                                    reader->corner_count);
    reader->corner_count = 0;
    return TRUE;
}

/* A normal of zeros leaves it to the corners. */
static void begin_facet(StlReader *reader) {
    double *normal = reader->facet.normal;
    reader->is_open = TRUE;
    if (!take_keyword(reader, "normal") || !take_point(reader, normal) ||
        !isfinite(normal[0] + normal[1] + normal[2]))
        normal[0] = normal[1] = normal[2] = 0;
}

/* The name may follow with no space. */
static gboolean begins_solid(LqText word) {
    return word.end - word.at >= 5 && lq_text_is((LqText){word.at, word.at + 5}, "solid");
}

gboolean lq_stl_text_begins(LqText text) {
    LqText word;
    return lq_text_take_word(&text, &word) && begins_solid(word);
}

static gboolean read_statement(StlReader *reader, LqText word) {
    if (lq_text_is(word, "vertex"))
        return take_corner(reader);
    if (!end_facet(reader))
        return FALSE;
    if (lq_text_is(word, "facet")) {
        begin_facet(reader);
    } else if (begins_solid(word)) {
        reader->is_open = TRUE;
        reader->facet.solid = take_name(reader);
    } else if (lq_text_is(word, "endsolid") ||
               (lq_text_is(word, "end") && take_keyword(reader, "solid"))) {
        reader->is_open = FALSE;
        take_name(reader);
    } else if (lq_text_is(word, "end")) {
        take_keyword(reader, "facet");
    }
    return TRUE;
}

static gboolean read_facets(StlReader *reader) {
    for (LqText word; find_word(reader) && lq_text_take_word(&reader->line, &word);)
        if (!read_statement(reader, word))
            return FALSE;
    if (reader->is_open)
        return refuse_unended(reader);
    return reader->facets->len > 0 || lq_conversion_refuse(reader->conversion, 0, reader->error,
                                                           _("the file has no vertices"));
}

static void copy_facet(const Facet *facet, const double origin[3], GString *copy) {
    lq_text_append_point(g_string_append(copy, "facet normal"), facet->normal, (double[3]){0});
    g_string_append(copy, "\nouter loop");
    for (int corner = 0; corner < 3; corner++)
        lq_text_append_point(g_string_append(copy, "\nvertex"), facet->corners[corner], origin);
    g_string_append(copy, "\nendloop\nendfacet\n");
}

static void copy_facets(const GArray *facets, const double origin[3], GString *copy) {
    for (guint i = 0; i < facets->len; i++) {
        const Facet *facet = &g_array_index(facets, Facet, i);
        if (i == 0 || facet->solid.at != facet[-1].solid.at) {
            g_autofree char *name = g_utf8_make_valid(
                facet->solid.at, MIN(facet->solid.end - facet->solid.at, NAME_SIZE));
            g_string_append_printf(copy, "%ssolid %s\n", i ? "endsolid\n" : "",
                                   *name ? name : "solid");
        }
        copy_facet(facet, origin, copy);
    }
    g_string_append(copy, "endsolid\n");
}

gboolean lq_stl_text_prepare(LqConversion *conversion, LqText text, GString *copy, GError **error) {
    g_autoptr(GArray) facets = g_array_new(FALSE, FALSE, sizeof(Facet));
    if (!read_facets(&(StlReader){conversion, text, {text.at, text.at}, facets, .error = error}))
        return FALSE;
    LqCentre centre = {0};
    for (guint i = 0; i < facets->len; i++)
        for (int corner = 0; corner < 3; corner++)
            lq_centre_add(&centre, g_array_index(facets, Facet, i).corners[corner]);
    lq_centre_choose_origin(&centre, conversion->origin);
    copy_facets(facets, conversion->origin, copy);
    return TRUE;
}
