/* Checks an OBJ, and copies it as assimp needs it. */
#include "mtl.h"
#include "text.h"

#define LIBRARY_NAME "materials.mtl"

/* In the order of a corner's indices. */
enum { POSITIONS, COORDINATES, NORMALS, LIST_COUNT };
static const char *const list_keywords[LIST_COUNT] = {"v", "vt", "vn"};

typedef struct {
    LqConversion *conversion;
    LqMtl *mtl;
    LqText text; /* what follows the line in hand */
    LqCentre centre;
    struct {
        gint64 count, highest;
        guint line; /* where the highest index is */
    } lists[LIST_COUNT];
    gboolean has_elements;
    GError **error;
} Obj;

static gboolean refuse_line(const Obj *obj) {
    return lq_conversion_refuse(obj->conversion, obj->text.line, obj->error, "%s",
                                lq_text_is_blank(obj->text) ? _("the file is cut short")
                                                            : _("a number is missing or damaged"));
}

static gboolean refuse_index(const Obj *obj, guint list, gint64 index, guint line) {
    return lq_conversion_refuse(
        obj->conversion, line, obj->error,
        _("index %" PRId64 " is out of range: the \"%s\" lines number %" PRId64), index,
        list_keywords[list], obj->lists[list].count);
}

static gboolean note_index(Obj *obj, guint list, gint64 index) {
    if (index == 0 || index < -obj->lists[list].count)
        return refuse_index(obj, list, index, obj->text.line);
    if (index > obj->lists[list].highest) {
        obj->lists[list].highest = index;
        obj->lists[list].line = obj->text.line;
    }
    return TRUE;
}

/* `*form` gets a bit for each list that the corner names. */
static gboolean check_corner(Obj *obj, LqText corner, guint *form) {
    g_autofree char *text = lq_text_dup(corner);
    char *at = text;
    for (guint list = 0; list < LIST_COUNT; list++) {
        char *end = NULL;
        gint64 index = g_ascii_strtoll(at, &end, 10);
        if (end > at && !note_index(obj, list, index))
            return FALSE;
        *form |= (guint)(end > at) << list;
        at = end + (*end == '/');
    }
    return (!*at && *form & 1U << POSITIONS) || refuse_line(obj);
}

/* Exporters write faces of two corners, which assimp draws as lines. Only a last line with no end
 * is suspect for that, or for a last corner unlike the first. */
static gboolean check_element(Obj *obj, LqText line, guint fewest) {
    guint count = 0, first_form = 0, form = 0;
    for (LqText corner; lq_text_take_word(&line, &corner) && *corner.at != '#'; count++) {
        form = 0;
        if (!check_corner(obj, corner, &form))
            return FALSE;
        first_form = count == 0 ? form : first_form;
    }
    obj->has_elements = TRUE;
    gboolean is_unended = obj->text.at == obj->text.end && !strchr("\r\n", obj->text.end[-1]);
    return !is_unended || (count >= fewest && form == first_form) || refuse_line(obj);
}

static gboolean check_entry(Obj *obj, LqText line, guint list) {
    double point[3];
    obj->lists[list].count++;
    if (!(list == COORDINATES ? lq_text_take_number(&line, point)
                              : lq_text_take_point(&line, point)))
        return refuse_line(obj);
    if (list == POSITIONS)
        lq_centre_add(&obj->centre, point);
    return TRUE;
}

static gboolean check_line(Obj *obj, LqText line) {
    LqText keyword;
    lq_text_take_word(&line, &keyword);
    for (guint list = 0; list < LIST_COUNT; list++)
        if (lq_text_is(keyword, list_keywords[list]))
            return check_entry(obj, line, list);
    static const char *const elements[] = {"p", "l", "f"};
    for (guint i = 0; i < G_N_ELEMENTS(elements); i++)
        if (lq_text_is(keyword, elements[i]))
            return check_element(obj, line, i + 1);
    if (lq_text_is(keyword, "mtllib")) {
        g_autofree char *names = lq_text_dup(line);
        lq_mtl_add_library(obj->mtl, names);
    }
    return TRUE;
}

static gboolean check(Obj *obj) {
    for (LqText line; lq_text_take_line(&obj->text, &line);)
        if (!check_line(obj, line))
            return FALSE;
    if (obj->lists[POSITIONS].count == 0)
        return lq_conversion_refuse(obj->conversion, 0, obj->error, _("the file has no vertices"));
    /* Corners that name a list which is not there at all lose nothing. */
    for (guint list = 0; list < LIST_COUNT; list++)
        if (obj->lists[list].highest > obj->lists[list].count &&
            (list == POSITIONS || obj->lists[list].count > 0))
            return refuse_index(obj, list, obj->lists[list].highest, obj->lists[list].line);
    return obj->has_elements || obj->lists[COORDINATES].count == 0 ||
           lq_conversion_refuse(
               obj->conversion, 0, obj->error,
               _("the file is cut short: it has texture coordinates, but no faces"));
}

static void copy_line(const Obj *obj, LqText line, gboolean is_moved, GString *copy) {
    LqText rest = line, keyword;
    double point[3];
    lq_text_take_word(&rest, &keyword);
    if (is_moved && lq_text_is(keyword, "v") && lq_text_take_point(&rest, point)) {
        lq_text_append_point(g_string_append_c(copy, 'v'), point, obj->conversion->origin);
        lq_text_append_line(copy, rest);
    } else if (lq_text_is(keyword, "usemtl")) {
        g_autofree char *name = lq_text_dup(rest);
        g_string_append_printf(copy, "usemtl %u\n", lq_mtl_use(obj->mtl, name));
    } else if (lq_text_is(keyword, "o") || lq_text_is(keyword, "g")) {
        g_autofree char *valid = g_utf8_make_valid(line.at, line.end - line.at);
        g_string_append_printf(copy, "%s\n", valid);
    } else if (!lq_text_is(keyword, "mtllib")) {
        lq_text_append_line(copy, line);
    }
}

gboolean lq_obj_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error) {
    g_auto(LqMtl) mtl = lq_mtl_begin(conversion);
    LqText text = lq_text_from_bytes(bytes);
    text.joins_lines = TRUE;
    Obj obj = {conversion, &mtl, text, .error = error};
    if (!check(&obj))
        return FALSE;
    gboolean is_moved = lq_centre_choose_origin(&obj.centre, conversion->origin);
    g_string_append(copy, "mtllib " LIBRARY_NAME "\n");
    for (LqText line; lq_text_take_line(&text, &line);)
        copy_line(&obj, line, is_moved, copy);
    g_autofree char *library = lq_conversion_write(conversion, LIBRARY_NAME, mtl.copy, error);
    return library != NULL;
}
