#include "records.h"

#include <libdeflate.h>

#define BINARY_MARK "Kaydara FBX Binary  "
#define BINARY_HEADER_SIZE 27
#define OLDEST_VERSION 7100
#define FIRST_WIDE_VERSION 7500
#define MAX_DEPTH 64
/* No deflate stream unpacks to more times its size. */
#define MAX_RATIO 1032

typedef struct {
    LqText file, rest;
    gboolean is_binary, is_big_endian;
    guint version;
    GArray *values; /* of the record in hand */
} FbxParser;

static gsize get_size(LqText text) {
    return (gsize)(text.end - text.at);
}

static LqFbxRecord *new_record(LqText name, const GArray *values) {
    LqFbxRecord *record = g_malloc0(sizeof *record + values->len * sizeof(LqFbxValue));
    record->name = name;
    LQ_EACH_IN_ARRAY (const LqFbxValue, value, values)
        record->values[record->count++] = *value;
    return record;
}

void lq_fbx_record_free(LqFbxRecord *record) {
    for (LqFbxRecord *next; record; record = next) {
        next = record->next;
        lq_fbx_record_free(record->child);
        g_free(record);
    }
}

/* Binary */

static gboolean take_bytes(LqText *text, guint64 size, LqText *bytes) {
    if (size > get_size(*text))
        return FALSE;
    *bytes = (LqText){text->at, text->at + size};
    text->at += size;
    return TRUE;
}

static gboolean take_bits(LqText *text, gsize size, guint64 *bits) {
    LqText bytes;
    if (!take_bytes(text, size, &bytes))
        return FALSE;
    *bits = 0;
    memcpy(bits, bytes.at, size);
    *bits = GUINT64_FROM_LE(*bits);
    return TRUE;
}

/* Of a number, or of an array's element; 0 for any other type. */
static gsize get_type_size(char type) {
    const char *types = "BCZYIFLD", *found = type ? strchr(types, g_ascii_toupper(type)) : NULL;
    return found ? (const gsize[]){1, 1, 1, 2, 4, 4, 8, 8}[found - types] : 0;
}

static gboolean take_scalar(LqText *text, char type, LqFbxValue *value) {
    guint64 bits = 0, size = get_type_size(type);
    if (size == 0 || !take_bits(text, size, &bits))
        return FALSE;
    float single = 0;
    memcpy(&single, &(guint32){(guint32)bits}, sizeof single);
    value->type = strchr("FD", g_ascii_toupper(type)) ? 'D' : 'L';
    value->whole = size == 4 ? (gint32)bits : size == 2 ? (gint16)bits : (gint64)bits;
    if (g_ascii_toupper(type) == 'F')
        value->number = (double)single;
    return TRUE;
}

static gboolean take_binary_value(LqText *text, LqFbxValue *value) {
    guint64 type = 0, count = 0, encoding = 0, size = 0;
    if (!take_bits(text, 1, &type))
        return FALSE;
    *value = (LqFbxValue){(char)type};
    if (g_ascii_islower(value->type) &&
        !(get_type_size(value->type) && take_bits(text, 4, &count) &&
          take_bits(text, 4, &encoding)))
        return FALSE;
    value->count = (guint32)count;
    value->is_compressed = encoding != 0;
    if (g_ascii_islower(value->type) || type == 'S' || type == 'R')
        return take_bits(text, 4, &size) && take_bytes(text, size, &value->bytes);
    return take_scalar(text, value->type, value);
}

/* A list ends with a record of zeros, or where its parent does. */
static gboolean parse_binary(FbxParser *parser, LqFbxRecord **link, const char *end, guint depth) {
    gsize width = parser->version >= FIRST_WIDE_VERSION ? 8 : 4;
    while (parser->rest.at < end) {
        guint64 next = 0, count = 0, size = 0, name_size = 0;
        LqText name, values;
        if (!take_bits(&parser->rest, width, &next) || !take_bits(&parser->rest, width, &count) ||
            !take_bits(&parser->rest, width, &size) || !take_bits(&parser->rest, 1, &name_size))
            return FALSE;
        if (next == 0)
            return TRUE;
        if (next > (guint64)(end - parser->file.at) || depth > MAX_DEPTH ||
            !take_bytes(&parser->rest, name_size, &name) ||
            !take_bytes(&parser->rest, size, &values) || parser->file.at + next < parser->rest.at ||
            count > size)
            return FALSE;
        g_array_set_size(parser->values, 0);
        for (LqFbxValue value; count-- > 0; g_array_append_val(parser->values, value))
            if (!take_binary_value(&values, &value))
                return FALSE;
        *link = new_record(name, parser->values);
        if (!parse_binary(parser, &(*link)->child, parser->file.at + next, depth + 1))
            return FALSE;
        parser->rest.at = parser->file.at + next;
        link = &(*link)->next;
    }
    return depth > 0;
}

/* Text */

/* The next character that is no space, comma or comment, or 0 at the end. */
static char peek(LqText *text) {
    for (; text->at < text->end; text->at++) {
        if (*text->at == ';')
            while (text->at + 1 < text->end && !strchr("\r\n", text->at[1]))
                text->at++;
        else if (!g_ascii_isspace(*text->at) && *text->at != ',')
            return *text->at;
    }
    return 0;
}

static LqText take_token(LqText *text) {
    const char *start = text->at;
    while (text->at < text->end && !g_ascii_isspace(*text->at) && !strchr(",:{};\"", *text->at))
        text->at++;
    return (LqText){start, text->at};
}

static gboolean take_until(LqText *text, char mark, LqText *before) {
    const char *found = memchr(text->at, mark, get_size(*text));
    *before = (LqText){text->at, found};
    text->at = found ? found + 1 : text->end;
    return found != NULL;
}

/* An id has more digits than a double. */
static LqFbxValue read_token(LqText token) {
    LqFbxValue value = {'D'};
    char digits[24] = {0}, *end = NULL;
    memcpy(digits, token.at, MIN(get_size(token), sizeof digits - 1));
    gint64 whole = (gint64)g_ascii_strtoull(digits, &end, 10);
    if (end - digits == token.end - token.at)
        return (LqFbxValue){'L', .whole = whole};
    return lq_text_take_number(&token, &value.number) ? value : (LqFbxValue){'S', .bytes = token};
}

/* They end at a brace, or at the next record's name. An array is "*3 { a: 1,2,3 }". */
static gboolean take_text_values(LqText *text, GArray *values) {
    for (char next; (next = peek(text)) && next != '{' && next != '}';) {
        LqFbxValue value = {next == '"' ? 'S' : 'a'};
        LqText rest = *text, token = take_token(&rest);
        if (rest.at < rest.end && *rest.at == ':')
            return get_size(token) > 0;
        *text = rest;
        if (next != '"' && next != '*')
            value = read_token(token);
        else if (!take_until(text, next == '"' ? '"' : '{', &token) ||
                 !take_until(text, next == '"' ? '"' : '}', &value.bytes))
            return FALSE;
        g_array_append_val(values, value);
    }
    return TRUE;
}

static gboolean parse_text(FbxParser *parser, LqFbxRecord **link, guint depth) {
    LqText *text = &parser->rest;
    for (; peek(text) && *text->at != '}'; link = &(*link)->next) {
        LqText name = take_token(text);
        g_array_set_size(parser->values, 0);
        if (text->at == text->end || *text->at++ != ':' || depth > MAX_DEPTH ||
            !take_text_values(text, parser->values))
            return FALSE;
        *link = new_record(name, parser->values);
        if (lq_text_is(name, "FBXVersion"))
            parser->version = (guint)lq_fbx_get_id(*link, 0);
        if (peek(text) == '{' && (text->at++, !parse_text(parser, &(*link)->child, depth + 1)))
            return FALSE;
    }
    gboolean is_closed = peek(text) == '}';
    text->at += is_closed;
    return is_closed == (depth > 0);
}

static void refuse(const LqConversion *conversion, const FbxParser *parser, GError **error) {
    const char *fault = parser->is_binary ? NULL : lq_text_find_encoding_fault(parser->file);
    guint line = !parser->is_binary;
    for (const char *at = parser->file.at; line && at < parser->rest.at; at++)
        line += *at == '\n';
    if (parser->is_big_endian)
        lq_fail(error, LQ_ERROR_UNSUPPORTED,
                _("%s is a big-endian FBX. Save it again with Autodesk's FBX Converter, or convert "
                  "it with FBX2glTF"),
                conversion->path);
    else if (parser->version > 0 && parser->version < OLDEST_VERSION)
        lq_fail(error, LQ_ERROR_UNSUPPORTED,
                _("%s is FBX %u.%u, which is too old: any version from 7.1 (2011) on opens. Save "
                  "it again with Autodesk's FBX Converter, or convert it with FBX2glTF"),
                conversion->path, parser->version / 1000, parser->version % 1000 / 100);
    else if (parser->version == 0)
        lq_conversion_refuse(conversion, 0, error, "%s", fault ? fault : _("this is no FBX file"));
    else
        lq_conversion_refuse(conversion, line, error, _("the file is damaged or cut short"));
}

LqFbxRecord *lq_fbx_parse(const LqConversion *conversion, LqText file, GError **error) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(LqFbxValue));
    FbxParser parser = {file, file, .values = values};
    LqFbxRecord *root = new_record((LqText){file.at, file.at}, values);
    parser.is_binary = get_size(file) >= BINARY_HEADER_SIZE &&
                       memcmp(file.at, BINARY_MARK, strlen(BINARY_MARK)) == 0;
    if (parser.is_binary) {
        guint64 version = 0;
        parser.rest.at += BINARY_HEADER_SIZE - 4;
        take_bits(&parser.rest, 4, &version);
        /* The byte before it marks a big-endian file. */
        parser.version = (guint)version;
        parser.is_big_endian = parser.rest.at[-5] == 1;
    }
    if (!parser.is_big_endian &&
        (parser.is_binary ? parse_binary(&parser, &root->child, file.end, 0)
                          : parse_text(&parser, &root->child, 0)) &&
        parser.version >= OLDEST_VERSION)
        return root;
    refuse(conversion, &parser, error);
    lq_fbx_record_free(root);
    return NULL;
}

/* Reading */

const LqFbxRecord *lq_fbx_find_from(const LqFbxRecord *first, const char *name) {
    while (first && name && !lq_text_is(first->name, name))
        first = first->next;
    return first;
}

const LqFbxRecord *lq_fbx_find(const LqFbxRecord *parent, const char *name) {
    return parent ? lq_fbx_find_from(parent->child, name) : NULL;
}

static const LqFbxValue *get_value(const LqFbxRecord *record, guint index) {
    static const LqFbxValue none = {0};
    return record && index < record->count ? &record->values[index] : &none;
}

static double to_number(const LqFbxValue *value, double fallback) {
    return value->type == 'D'   ? value->number
           : value->type == 'L' ? (double)value->whole
                                : fallback;
}

double lq_fbx_get_number(const LqFbxRecord *record, guint index, double fallback) {
    double number = to_number(get_value(record, index), fallback);
    return isfinite(number) ? number : fallback;
}

gint64 lq_fbx_get_id(const LqFbxRecord *record, guint index) {
    return get_value(record, index)->type == 'L' ? get_value(record, index)->whole : 0;
}

LqText lq_fbx_get_text(const LqFbxRecord *record, guint index) {
    const LqFbxValue *value = get_value(record, index);
    return value->type == 'S' || value->type == 'R' ? value->bytes : (LqText){"", ""};
}

static gboolean read_text_array(LqText text, GArray *numbers) {
    LqText name;
    if (peek(&text) && !take_until(&text, ':', &name))
        return FALSE;
    while (peek(&text)) {
        LqText token = take_token(&text);
        double number = 0;
        if (!lq_text_take_number(&token, &number))
            return FALSE;
        g_array_append_val(numbers, number);
    }
    return TRUE;
}

static gboolean read_binary_array(const LqFbxValue *array, GArray *numbers) {
    gsize size = array->count * get_type_size(array->type);
    LqText bytes = array->bytes;
    if (size > get_size(bytes) * (array->is_compressed ? MAX_RATIO : 1) || size > G_MAXINT)
        return FALSE;
    g_autofree char *unpacked = array->is_compressed ? g_malloc(size) : NULL;
    if (unpacked) {
        struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
        enum libdeflate_result result = libdeflate_zlib_decompress(
            decompressor, bytes.at, get_size(bytes), unpacked, size, NULL);
        libdeflate_free_decompressor(decompressor);
        if (result != LIBDEFLATE_SUCCESS)
            return FALSE;
        bytes = (LqText){unpacked, unpacked + size};
    }
    g_array_set_size(numbers, array->count);
    LQ_EACH_IN_ARRAY (double, number, numbers) {
        LqFbxValue value = {0};
        take_scalar(&bytes, array->type, &value);
        *number = to_number(&value, 0);
    }
    return TRUE;
}

GArray *lq_fbx_read_array(const LqFbxRecord *parent, const char *name) {
    const LqFbxRecord *record = lq_fbx_find(parent, name);
    const LqFbxValue *first = get_value(record, 0);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    if (g_ascii_islower(first->type))
        return (first->type == 'a' ? read_text_array(first->bytes, numbers)
                                   : read_binary_array(first, numbers))
                   ? g_steal_pointer(&numbers)
                   : NULL;
    /* Some exporters write a short array as plain values. */
    for (guint i = 0; record && i < record->count; i++)
        g_array_append_vals(numbers, &(double){lq_fbx_get_number(record, i, 0)}, 1);
    return g_steal_pointer(&numbers);
}
