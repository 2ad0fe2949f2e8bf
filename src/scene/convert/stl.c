/* Reads an STL, as text or binary. Its normals are not read: a facet is flat. */
#include "conversion.h"
#include "text.h"

#define HEADER_SIZE 84
#define FACET_SIZE 50
#define COLOR_FLAG 0x8000
#define COLOR_WHITE 31

typedef struct {
    LqConversion *conversion;
    LqText text, line;       /* what is still to be read */
    LqText name;             /* of the solid in hand */
    LqModelSurface *surface; /* of that one, or NULL before its first facet */
    LqModelVertex corners[3];
    guint corner_count;
    gboolean is_open; /* a solid awaits its end */
    GError **error;
} StlReader;

static gboolean add_facet(StlReader *reader) {
    LqModelData *model = &reader->conversion->model;
    if (!reader->surface) {
        g_autofree char *name = lq_text_is_blank(reader->name)
                                    ? lq_conversion_dup_stem(reader->conversion)
                                    : lq_text_dup(reader->name);
        reader->surface = lq_model_add_surface(lq_model_add_object(model, LQ_NONE, name), 0);
    }
    guint32 first = reader->surface->vertices->len;
    g_array_append_vals(reader->surface->vertices, reader->corners, 3);
    lq_model_add_face(reader->surface, (guint32[]){first, first + 1, first + 2}, 3);
    LqVec3 sum = lq_vec3_add(lq_vec3_add(reader->corners[0].position, reader->corners[1].position),
                             reader->corners[2].position);
    return isfinite(sum.x + sum.y + sum.z) ||
           lq_conversion_refuse(reader->conversion, reader->text.line, reader->error,
                                _("a number is missing or damaged"));
}

/* Text */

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
    double point[3];
    for (int axis = 0; axis < 3; axis++)
        if (!find_word(reader) || !lq_text_take_number(&reader->line, &point[axis]))
            return lq_text_is_blank(reader->text)
                       ? refuse_unended(reader)
                       : lq_conversion_refuse(reader->conversion, reader->text.line, reader->error,
                                              _("a number is missing or damaged"));
    reader->corners[reader->corner_count++ % 3].position = (LqVec3){point[0], point[1], point[2]};
    return TRUE;
}

static gboolean end_facet(StlReader *reader) {
    guint count = reader->corner_count;
    reader->corner_count = 0;
    if (count == 0 || count == 3)
        return count == 0 || add_facet(reader);
    if (lq_text_is_blank(reader->line) && lq_text_is_blank(reader->text))
        return refuse_unended(reader);
    return lq_conversion_refuse(reader->conversion, reader->text.line, reader->error,
                                _("a facet needs 3 vertices, and this has %u"), count);
}

/* The name may follow with no space. */
static gboolean begins_solid(LqText word) {
    return word.end - word.at >= 5 && lq_text_is((LqText){word.at, word.at + 5}, "solid");
}

static gboolean read_statement(StlReader *reader, LqText word) {
    if (lq_text_is(word, "vertex"))
        return take_corner(reader);
    if (!end_facet(reader))
        return FALSE;
    if (lq_text_is(word, "facet")) {
        reader->is_open = TRUE;
    } else if (begins_solid(word)) {
        reader->is_open = TRUE;
        reader->name = take_name(reader);
        reader->surface = NULL;
    } else if (lq_text_is(word, "endsolid") ||
               (lq_text_is(word, "end") && take_keyword(reader, "solid"))) {
        reader->is_open = FALSE;
        take_name(reader);
    } else if (lq_text_is(word, "end")) {
        take_keyword(reader, "facet");
    }
    return TRUE;
}

static gboolean read_text(StlReader *reader) {
    for (LqText word; find_word(reader) && lq_text_take_word(&reader->line, &word);)
        if (!read_statement(reader, word))
            return FALSE;
    if (reader->is_open)
        return refuse_unended(reader);
    return reader->conversion->model.meshes->len > 0 ||
           lq_conversion_refuse(reader->conversion, 0, reader->error,
                                _("the file has no vertices"));
}

/* Binary */

static guint32 read_word(const char *at) {
    guint32 word;
    memcpy(&word, at, sizeof word);
    return GUINT32_FROM_LE(word);
}

static double read_float(const char *at) {
    float number;
    memcpy(&number, &(guint32){read_word(at)}, sizeof number);
    return (double)number;
}

static gboolean check_count(LqConversion *conversion, LqText file, gsize *count, GError **error) {
    gsize size = (gsize)(file.end - file.at);
    gsize present = size < HEADER_SIZE ? 0 : (size - HEADER_SIZE) / FACET_SIZE;
    *count = size < HEADER_SIZE ? G_MAXSIZE : read_word(file.at + HEADER_SIZE - sizeof(guint32));
    const char *fault = lq_text_find_encoding_fault(file);
    if (present < *count && (fault || size < HEADER_SIZE))
        return lq_conversion_refuse(conversion, 0, error, "%s",
                                    fault ? fault : _("the file is cut short"));
    if (present < *count)
        return lq_conversion_refuse(conversion, 0, error,
                                    _("the file is cut short: it has %zu of %zu triangles"),
                                    present, *count);
    if (*count == 0)
        return lq_conversion_refuse(conversion, 0, error, _("the header declares no triangles"));
    if (present > *count &&
        !lq_text_is_padding((LqText){file.at + HEADER_SIZE + *count * FACET_SIZE, file.end}))
        lq_conversion_warn(
            conversion, LQ_PROBLEM_UNREADABLE,
            _("the file holds more than its header declares, and the rest is left out"));
    return TRUE;
}

/* Materialise puts the part's colour in the header, and clears the flag of a facet that has its
 * own, with red first. VisCAM sets the flag, with blue first. FALSE for no colour. */
static gboolean read_color(guint code, const guint8 *part_color, float color[4]) {
    gboolean has_own = !part_color == !!(code & COLOR_FLAG);
    for (guint part = 0; part < 3; part++)
        color[part] = has_own ? (float)(code >> 5 * (part_color ? part : 2 - part) & COLOR_WHITE)
                      : part_color ? (float)part_color[part] * COLOR_WHITE / 255
                                   : COLOR_WHITE;
    color[3] = COLOR_WHITE;
    return has_own || part_color;
}

/* A facet is its normal, three corners and two bytes more. */
static gboolean read_binary(StlReader *reader, LqText file) {
    gsize count = 0;
    if (!check_count(reader->conversion, file, &count, reader->error))
        return FALSE;
    const char *mark = memmem(file.at, HEADER_SIZE - 8, "COLOR=", strlen("COLOR="));
    const guint8 *part_color = mark ? (const guint8 *)mark + strlen("COLOR=") : NULL;
    for (const char *at = file.at + HEADER_SIZE; count-- > 0; at += FACET_SIZE) {
        gboolean has_color = FALSE;
        for (gsize corner = 0; corner < 3; corner++) {
            const char *point = at + (corner + 1) * 3 * sizeof(float);
            LqModelVertex *vertex = &reader->corners[corner];
            vertex->position =
                (LqVec3){read_float(point), read_float(point + 4), read_float(point + 8)};
            has_color = read_color(read_word(at + FACET_SIZE - 4) >> 16, part_color, vertex->color);
        }
        if (!add_facet(reader))
            return FALSE;
        if (has_color)
            reader->surface->white = COLOR_WHITE;
    }
    return TRUE;
}

/* A binary file may begin with "solid" too, but its count holds a zero byte unless it is huge. */
gboolean lq_stl_read(LqConversion *conversion, GBytes *bytes, GError **error) {
    gsize size = g_bytes_get_size(bytes);
    const char *data = size ? g_bytes_get_data(bytes, NULL) : "";
    LqText text = lq_text_from_bytes(bytes), rest = text, word;
    StlReader reader = {conversion, text, {text.at, text.at}, {text.at, text.at}, .error = error};
    lq_model_add_material(&conversion->model, NULL);
    if (lq_text_take_word(&rest, &word) && begins_solid(word) &&
        !memchr(data, 0, MIN(size, HEADER_SIZE + FACET_SIZE)))
        return read_text(&reader);
    return read_binary(&reader, (LqText){data, data + size});
}
