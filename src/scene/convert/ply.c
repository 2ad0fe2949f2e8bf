/* Checks a PLY against its header, and moves one that lies far out. */
#include "conversion.h"
#include "text.h"

typedef enum { SIGNED, UNSIGNED, REAL } Kind;

typedef struct {
    const char *name, *alias;
    guint size;
    Kind kind;
} Type;

static const Type types[] = {
    {"char", "int8", 1, SIGNED},   {"uchar", "uint8", 1, UNSIGNED},
    {"short", "int16", 2, SIGNED}, {"ushort", "uint16", 2, UNSIGNED},
    {"int", "int32", 4, SIGNED},   {"uint", "uint32", 4, UNSIGNED},
    {"float", "float32", 4, REAL}, {"double", "float64", 8, REAL},
};

typedef struct {
    const Type *type, *count_type; /* the second is NULL unless it is a list */
    guint axis;                    /* of a position in real numbers, or LQ_NONE */
    gboolean holds_indices;
} Property;

typedef struct {
    LqText name;
    guint64 count;
    guint first, end; /* its properties */
} Element;

typedef struct {
    LqConversion *conversion;
    GArray *elements, *properties;
    gboolean is_text, is_big_endian;
    guint64 vertex_count;
    LqText body, line; /* what is still to be read */
    LqCentre centre;
    GString *copy; /* NULL while it is being checked */
    gboolean is_moved;
    GError **error;
} Ply;

static const Type *find_type(LqText word) {
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        if (lq_text_is(word, types[i].name) || lq_text_is(word, types[i].alias))
            return &types[i];
    return NULL;
}

static gboolean add_element(Ply *ply, LqText line) {
    Element element = {.first = ply->properties->len, .end = ply->properties->len};
    double count = 0;
    if (!lq_text_take_word(&line, &element.name) || !lq_text_take_number(&line, &count) ||
        !(count >= 0 && count < 0x1p53))
        return FALSE;
    element.count = (guint64)count;
    if (lq_text_is(element.name, "vertex"))
        ply->vertex_count = element.count;
    g_array_append_val(ply->elements, element);
    return TRUE;
}

static gboolean add_property(Ply *ply, LqText line) {
    Property property = {.axis = LQ_NONE};
    LqText word, name;
    lq_text_take_word(&line, &word);
    gboolean is_list = lq_text_is(word, "list");
    if (is_list) {
        lq_text_take_word(&line, &word);
        property.count_type = find_type(word);
        lq_text_take_word(&line, &word);
    }
    property.type = find_type(word);
    if (!property.type || (is_list && !property.count_type) || !lq_text_take_word(&line, &name) ||
        ply->elements->len == 0)
        return FALSE;
    Element *element = &g_array_index(ply->elements, Element, ply->elements->len - 1);
    static const char *const axes[] = {"x", "y", "z"};
    for (guint axis = 0; axis < 3; axis++)
        if (lq_text_is(element->name, "vertex") && lq_text_is(name, axes[axis]) && !is_list &&
            property.type->kind == REAL)
            property.axis = axis;
    property.holds_indices = lq_text_is(name, "vertex_indices") || lq_text_is(name, "vertex_index");
    g_array_append_val(ply->properties, property);
    element->end++;
    return TRUE;
}

static gboolean read_header_line(Ply *ply, LqText line) {
    LqText keyword, word;
    lq_text_take_word(&line, &keyword);
    if (lq_text_is(keyword, "element"))
        return add_element(ply, line);
    if (lq_text_is(keyword, "property"))
        return add_property(ply, line);
    lq_text_take_word(&line, &word);
    if (lq_text_is(keyword, "format")) {
        ply->is_text = lq_text_is(word, "ascii");
        ply->is_big_endian = lq_text_is(word, "binary_big_endian");
    } else if (lq_text_is(word, "TextureFile") && !lq_text_is_blank(line)) {
        g_autofree char *file = lq_text_dup(line);
        lq_conversion_add_map(ply->conversion, 0, LQ_MAP_COLOR, "TextureFile", file);
    }
    return TRUE;
}

/* assimp takes a first byte that looks like a line's end for part of the header. So each binary
 * record of the copy begins with a byte that does not. */
static gboolean is_padded(const Ply *ply, const Element *element, guint property) {
    return !ply->is_text && property == element->first;
}

static gboolean read_header(Ply *ply, GString *header) {
    for (LqText line; lq_text_take_line(&ply->body, &line);) {
        if (header->len == 0 && !lq_text_is(line, "ply"))
            return lq_conversion_refuse(ply->conversion, 0, ply->error, _("this is no PLY file"));
        guint known = ply->properties->len;
        if (!read_header_line(ply, line) && !lq_text_is_blank(ply->body))
            return lq_conversion_refuse(ply->conversion, ply->body.line, ply->error,
                                        _("the header is damaged"));
        if (ply->properties->len > known &&
            is_padded(ply, &g_array_index(ply->elements, Element, ply->elements->len - 1), known))
            g_string_append(header, "property uchar padding\n");
        lq_text_append_line(header, line);
        if (lq_text_is(line, "end_header"))
            return TRUE;
    }
    return lq_conversion_refuse(ply->conversion, 0, ply->error,
                                _("the file is cut short: it has no \"%s\""), "end_header");
}

typedef union {
    guint64 bits;
    double number;
} Double;

typedef union {
    guint32 bits;
    float number;
} Single;

static guint get_shift(const Ply *ply, const Type *type, guint byte) {
    return 8 * (ply->is_big_endian ? type->size - 1 - byte : byte);
}

static gboolean take_value(Ply *ply, const Type *type, double *value) {
    if (ply->is_text)
        return lq_text_take_number(&ply->line, value);
    if (ply->body.end - ply->body.at < (gssize)type->size)
        return FALSE;
    guint64 bits = 0;
    for (guint byte = 0; byte < type->size; byte++)
        bits |= (guint64)(guint8)*ply->body.at++ << get_shift(ply, type, byte);
    *value = (double)bits;
    if (type->kind == REAL)
        *value = type->size == 8 ? (Double){bits}.number : (double)(Single){(guint32)bits}.number;
    else if (type->kind == SIGNED && *value >= exp2(8 * type->size) / 2)
        *value -= exp2(8 * type->size);
    return TRUE;
}

/* `type` is one of real numbers. */
static void put_value(const Ply *ply, const Type *type, double value) {
    if (ply->is_text) {
        lq_text_append_number(ply->copy, value);
        return;
    }
    guint64 bits =
        type->size == 8 ? (Double){.number = value}.bits : (Single){.number = (float)value}.bits;
    for (guint byte = 0; byte < type->size; byte++)
        g_string_append_c(ply->copy, (char)(bits >> get_shift(ply, type, byte)));
}

static guint get_line(const Ply *ply) {
    return ply->is_text ? ply->body.line : 0;
}

static gboolean refuse_record(const Ply *ply, const Element *element, guint64 record) {
    g_autofree char *name = lq_text_dup(element->name);
    if (ply->is_text && !lq_text_is_blank(ply->body))
        return lq_conversion_refuse(ply->conversion, ply->body.line, ply->error,
                                    _("a number is missing or damaged"));
    return lq_conversion_refuse(
        ply->conversion, 0, ply->error,
        _("the file is cut short: it has %" PRIu64 " of %" PRIu64 " \"%s\" elements"), record,
        element->count, name);
}

static gboolean check_index(const Ply *ply, const Element *element, double index) {
    gboolean parts_strips = index == -1 && lq_text_is(element->name, "tristrips");
    return parts_strips || (index >= 0 && index < (double)ply->vertex_count) ||
           lq_conversion_refuse(ply->conversion, get_line(ply), ply->error,
                                _("index %.0f is out of range: the vertices number %" PRIu64),
                                index, ply->vertex_count);
}

/* `*value` is the last of a list. */
static gboolean take_property(Ply *ply, const Element *element, guint64 record,
                              const Property *property, double *value) {
    /* Blender has written point clouds whose header gives the vertices a list that none has. */
    if (ply->is_text && property->count_type && lq_text_is(element->name, "vertex") &&
        lq_text_is_blank(ply->line))
        return TRUE;
    double count = 1;
    if (property->count_type && (!take_value(ply, property->count_type, &count) || !(count >= 0)))
        return refuse_record(ply, element, record);
    for (guint64 i = 0; (double)i < count; i++) {
        if (!take_value(ply, property->type, value))
            return refuse_record(ply, element, record);
        if (property->holds_indices && !check_index(ply, element, *value))
            return FALSE;
    }
    return TRUE;
}

static gboolean take_record(Ply *ply, const Element *element, guint64 record) {
    if (ply->is_text && !lq_text_take_line(&ply->body, &ply->line))
        return refuse_record(ply, element, record);
    const LqText *cursor = ply->is_text ? &ply->line : &ply->body;
    double point[3] = {0};
    for (guint i = element->first; i < element->end; i++) {
        const Property *property = &g_array_index(ply->properties, Property, i);
        const char *start = cursor->at;
        double value = 0;
        if (!take_property(ply, element, record, property, &value))
            return FALSE;
        if (property->axis != LQ_NONE)
            point[property->axis] = value;
        if (!ply->copy)
            continue;
        if (is_padded(ply, element, i))
            g_string_append_c(ply->copy, '-');
        if (ply->is_moved && property->axis != LQ_NONE)
            put_value(ply, property->type, value - ply->conversion->origin[property->axis]);
        else
            lq_text_append(ply->copy, (LqText){start, cursor->at});
    }
    if (ply->copy && ply->is_text)
        g_string_append_c(ply->copy, '\n');
    if (lq_text_is(element->name, "vertex"))
        lq_centre_add(&ply->centre, point);
    return TRUE;
}

static gboolean take_body(Ply *ply) {
    for (guint i = 0; i < ply->elements->len; i++) {
        const Element *element = &g_array_index(ply->elements, Element, i);
        for (guint64 record = 0; element->first < element->end && record < element->count; record++)
            if (!take_record(ply, element, record))
                return FALSE;
    }
    return TRUE;
}

gboolean lq_ply_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error) {
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(Element));
    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(Property));
    Ply checked = {conversion, elements, properties, .body = lq_text_from_bytes(bytes),
                   .error = error};
    if (!read_header(&checked, copy))
        return FALSE;
    Ply copied = checked;
    if (!take_body(&checked))
        return FALSE;
    copied.copy = copy;
    copied.is_moved = lq_centre_choose_origin(&checked.centre, conversion->origin);
    return take_body(&copied);
}
