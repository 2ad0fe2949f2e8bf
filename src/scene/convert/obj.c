/* Reads and checks an OBJ. */
#include "obj.h"

static const char *const list_keywords[LQ_OBJ_LIST_COUNT] = {"v", "vt", "vn"};
static const char *const keywords[LQ_OBJ_KIND_COUNT] = {"p", "l",      "f",      "o",
                                                        "g", "usemtl", "mtllib", "s"};

typedef struct {
    LqConversion *conversion;
    LqObj obj;
    LqText text; /* what follows the line in hand */
    struct {
        gint64 index;
        guint line;
    } highest[LQ_OBJ_LIST_COUNT];
    gboolean has_curves, has_surfaces;
    GError **error;
} ObjReader;

static ObjReader reader_begin(LqConversion *conversion, GBytes *bytes, GError **error) {
    ObjReader reader = {conversion, .text = lq_text_from_bytes(bytes), .error = error};
    reader.text.joins_lines = TRUE;
    for (LqObjList list = 0; list < LQ_OBJ_LIST_COUNT; list++)
        reader.obj.lists[list] = g_array_new(FALSE, FALSE, sizeof(LqVec3));
    reader.obj.colors = g_array_new(FALSE, FALSE, sizeof(LqObjColor));
    reader.obj.corners = g_array_new(FALSE, FALSE, sizeof(LqObjCorner));
    reader.obj.statements = g_array_new(FALSE, FALSE, sizeof(LqObjStatement));
    return reader;
}

static void reader_clear(ObjReader *reader) {
    for (LqObjList list = 0; list < LQ_OBJ_LIST_COUNT; list++)
        g_array_unref(reader->obj.lists[list]);
    g_array_unref(reader->obj.colors);
    g_array_unref(reader->obj.corners);
    g_array_unref(reader->obj.statements);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ObjReader, reader_clear)

static gint64 count_entries(const ObjReader *reader, LqObjList list) {
    return reader->obj.lists[list]->len;
}

static gboolean refuse_file(const ObjReader *reader, const char *cause) {
    return lq_conversion_refuse(reader->conversion, 0, reader->error, "%s", cause);
}

static gboolean refuse_line(const ObjReader *reader) {
    return lq_conversion_refuse(reader->conversion, reader->text.line, reader->error, "%s",
                                lq_text_is_blank(reader->text)
                                    ? _("the file is cut short")
                                    : _("a number is missing or damaged"));
}

static gboolean refuse_index(const ObjReader *reader, LqObjList list, gint64 index, guint line) {
    return lq_conversion_refuse(
        reader->conversion, line, reader->error,
        _("index %" PRId64 " is out of range: the \"%s\" lines number %" PRId64), index,
        list_keywords[list], count_entries(reader, list));
}

/* One that points ahead is checked at the file's end. */
static gboolean resolve_index(ObjReader *reader, LqObjList list, gint64 index, guint32 *resolved) {
    gint64 count = count_entries(reader, list);
    if (index == 0 || index < -count)
        return refuse_index(reader, list, index, reader->text.line);
    if (index > reader->highest[list].index) {
        reader->highest[list].index = index;
        reader->highest[list].line = reader->text.line;
    }
    *resolved = (guint32)(index < 0 ? count + 1 + index : index);
    return TRUE;
}

/* `*form` gets a bit for each list that the corner names. */
static gboolean read_corner(ObjReader *reader, LqText word, guint *form) {
    char text[80] = {0}, *at = text;
    memcpy(text, word.at, MIN((gsize)(word.end - word.at), sizeof text - 1));
    LqObjCorner corner = {0};
    for (LqObjList list = 0; list < LQ_OBJ_LIST_COUNT; list++) {
        char *end = NULL;
        gint64 index = g_ascii_strtoll(at, &end, 10);
        if (end > at && !resolve_index(reader, list, index, &corner.indices[list]))
            return FALSE;
        *form |= (guint)(end > at) << list;
        at = end + (*end == '/');
    }
    g_array_append_val(reader->obj.corners, corner);
    return (!*at && *form & 1U << LQ_OBJ_POSITIONS) || refuse_line(reader);
}

/* Exporters write faces of two corners for lines. Only a last line with no end is suspect for too
 * few, or for a last corner unlike the first. */
static gboolean read_element(ObjReader *reader, LqText line, LqObjKind kind) {
    guint first = reader->obj.corners->len, count = 0, first_form = 0, form = 0;
    for (LqText word; lq_text_take_word(&line, &word); count++) {
        form = 0;
        if (!read_corner(reader, word, &form))
            return FALSE;
        first_form = count == 0 ? form : first_form;
    }
    guint fewest = kind - LQ_OBJ_POINTS + 1;
    if (count > 0) {
        LqObjStatement element = {LQ_OBJ_POINTS + MIN(count, fewest) - 1,
                                  .corners = {first, count}};
        g_array_append_val(reader->obj.statements, element);
    }
    const LqText *text = &reader->text;
    gboolean is_unended = text->at == text->end && !strchr("\r\n", text->end[-1]);
    return !is_unended || (count >= fewest && form == first_form) || refuse_line(reader);
}

/* After a position comes nothing, a weight that only curves use, or a colour and perhaps alpha. A
 * part that is missing is infinite, which is white on any scale. */
static gboolean read_color(ObjReader *reader, LqText line) {
    const LqObjColor white = {{INFINITY, INFINITY, INFINITY, INFINITY}};
    LqObjColor color = white;
    guint count = 0;
    for (double part = 0; count < 4 && lq_text_take_number(&line, &part);)
        color.parts[count++] = (float)part;
    if (count < 3)
        return count < 2 && lq_text_is_blank(line);
    for (int part = 0; part < 3; part++)
        if (isfinite(color.parts[part]))
            reader->obj.brightest = MAX(reader->obj.brightest, (double)color.parts[part]);
    while (reader->obj.colors->len < count_entries(reader, LQ_OBJ_POSITIONS))
        g_array_append_val(reader->obj.colors, white);
    g_array_append_val(reader->obj.colors, color);
    return TRUE;
}

static gboolean take_uv(LqText *line, double uv[2]) {
    return lq_text_take_number(line, &uv[0]) &&
           (lq_text_take_number(line, &uv[1]) || lq_text_is_blank(*line));
}

static gboolean read_entry(ObjReader *reader, LqText line, LqObjList list) {
    double point[3] = {0};
    if (!(list == LQ_OBJ_UVS ? take_uv(&line, point) : lq_text_take_point(&line, point)) ||
        (list == LQ_OBJ_POSITIONS &&
         (!isfinite(point[0] + point[1] + point[2]) || !read_color(reader, line))))
        return refuse_line(reader);
    g_array_append_vals(reader->obj.lists[list], &(LqVec3){point[0], point[1], point[2]}, 1);
    return TRUE;
}

static gboolean read_statement(ObjReader *reader, LqText line, LqObjKind kind) {
    if (kind <= LQ_OBJ_FACE)
        return read_element(reader, lq_text_uncomment_numbers(line), kind);
    LqObjStatement statement = {kind, .name = kind == LQ_OBJ_LIBRARY
                                                  ? lq_text_uncomment_file(line)
                                                  : lq_text_uncomment_name(line)};
    g_array_append_val(reader->obj.statements, statement);
    return TRUE;
}

static gboolean read_line(ObjReader *reader, LqText line) {
    LqText keyword;
    lq_text_take_word(&line, &keyword);
    for (LqObjList list = 0; list < LQ_OBJ_LIST_COUNT; list++)
        if (lq_text_is(keyword, list_keywords[list]))
            return read_entry(reader, lq_text_uncomment_numbers(line), list);
    for (LqObjKind kind = 0; kind < LQ_OBJ_KIND_COUNT; kind++)
        if (lq_text_is(keyword, keywords[kind]))
            return read_statement(reader, line, kind);
    reader->has_curves |= lq_text_is(keyword, "curv");
    reader->has_surfaces |= lq_text_is(keyword, "surf");
    return TRUE;
}

static gboolean check_whole(const ObjReader *reader) {
    if (count_entries(reader, LQ_OBJ_POSITIONS) == 0)
        return refuse_file(reader, _("the file has no vertices"));
    /* Corners that name a list which is not there at all lose nothing. */
    for (LqObjList list = 0; list < LQ_OBJ_LIST_COUNT; list++)
        if (count_entries(reader, list) > 0 &&
            reader->highest[list].index > count_entries(reader, list))
            return refuse_index(reader, list, reader->highest[list].index,
                                reader->highest[list].line);
    gboolean has_elements = reader->obj.corners->len > 0;
    if (reader->has_surfaces || (reader->has_curves && !has_elements))
        return lq_conversion_refuse_surfaces(reader->conversion,
                                             reader->has_surfaces ? "surf" : "curv", reader->error);
    if (reader->has_curves)
        lq_conversion_warn(reader->conversion, LQ_PROBLEM_UNSUPPORTED,
                           _("free-form curves (\"curv\") are left out"));
    return has_elements || count_entries(reader, LQ_OBJ_UVS) == 0 ||
           refuse_file(reader,
                       _("the file is cut short: it has texture coordinates, but no faces"));
}

gboolean lq_obj_read(LqConversion *conversion, GBytes *bytes, GError **error) {
    g_auto(ObjReader) reader = reader_begin(conversion, bytes, error);
    const char *fault = lq_text_find_encoding_fault(reader.text);
    if (fault)
        return refuse_file(&reader, fault);
    for (LqText line; lq_text_take_line(&reader.text, &line);)
        if (!read_line(&reader, line) ||
            g_cancellable_set_error_if_cancelled(conversion->cancellable, error))
            return FALSE;
    return check_whole(&reader) && lq_obj_add_meshes(&reader.obj, conversion, error);
}
