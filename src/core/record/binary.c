/* Between a record and its binary form: little-endian, fixed-width, with no padding. */
#include "record/record-private.h"

/* In place of a text's length. In place of a field's name, it ends the record. */
#define NO_TEXT G_MAXUINT32

void lq_pack_u32(GByteArray *out, guint32 number) {
    number = GUINT32_TO_LE(number);
    g_byte_array_append(out, (const guint8 *)&number, sizeof number);
}

/* Ticks, ratios and doubles are all runs of 64-bit words. */
static void pack_words(GByteArray *out, const void *place, gsize size) {
    for (gsize i = 0; i < size; i += sizeof(guint64)) {
        guint64 word;
        memcpy(&word, (const char *)place + i, sizeof word);
        word = GUINT64_TO_LE(word);
        g_byte_array_append(out, (const guint8 *)&word, sizeof word);
    }
}

static void pack_text(GByteArray *out, const char *text) {
    lq_pack_u32(out, text ? (guint32)strlen(text) : NO_TEXT);
    if (text)
        g_byte_array_append(out, (const guint8 *)text, (guint)strlen(text));
}

static void pack_value(GByteArray *out, const LqValue *value) {
    lq_pack_u32(out, value->shape);
    if (value->shape == LQ_SHAPE_FLAG)
        lq_pack_u32(out, value->flag != FALSE);
    else if (value->shape == LQ_SHAPE_NAME)
        pack_text(out, value->name);
    else
        pack_words(out, value->parts, lq_shape_count_parts(value->shape) * sizeof(double));
}

static void pack_list(const LqForm *form, LqAnyList list, GByteArray *out) {
    lq_pack_u32(out, list.count);
    for (guint i = 0; i < list.count; i++)
        lq_record_pack(form->element, list.items + i * form->element->size, out);
}

static void pack(const LqForm *form, const void *record, const char *defaults, GByteArray *out);

/* Of two fields with one name the first is always written, so that the second can be told from
 * it. */
static void pack_fields(const LqForm *form, const char *record, const char *defaults,
                        GByteArray *out) {
    LQ_EACH_FIELD (field, form) {
        if (!lq_field_is_written(field, record, defaults) && !(field->flags & LQ_FIELD_IF_ARRAY))
            continue;
        pack_text(out, field->name);
        pack(field->form, record + field->offset, defaults ? defaults + field->offset : NULL, out);
    }
    pack_text(out, NULL);
}

static void pack(const LqForm *form, const void *record, const char *defaults, GByteArray *out) {
    switch (form->kind) {
    case LQ_FORM_FLAG:
        lq_pack_u32(out, *(const gboolean *)record != FALSE);
        break;
    case LQ_FORM_INDEX:
    case LQ_FORM_CHOICE:
        lq_pack_u32(out, *(const guint *)record);
        break;
    case LQ_FORM_TEXT:
    case LQ_FORM_JSON:
        pack_text(out, lq_pointer_load(record));
        break;
    case LQ_FORM_VALUE:
        pack_value(out, record);
        break;
    case LQ_FORM_RECORD:
        pack_fields(form, record, defaults, out);
        break;
    case LQ_FORM_OPTIONAL:
    case LQ_FORM_SHARED:
    case LQ_FORM_LIST:
    case LQ_FORM_MAP:
        pack_list(form, lq_any_list_load(form, record), out);
        break;
    default:
        pack_words(out, record, form->size);
    }
}

void lq_record_pack(const LqForm *form, const void *record, GByteArray *out) {
    pack(form, record, form->defaults, out);
}

static gsize count_left(const LqByteReader *reader) {
    return (gsize)(reader->end - reader->next);
}

static gboolean read_bytes(LqByteReader *reader, void *out, gsize size) {
    if (count_left(reader) < size)
        return FALSE;
    memcpy(out, reader->next, size);
    reader->next += size;
    return TRUE;
}

gboolean lq_unpack_u32(LqByteReader *reader, guint32 max, guint32 *out) {
    guint32 number;
    if (!read_bytes(reader, &number, sizeof number) || GUINT32_FROM_LE(number) > max)
        return FALSE;
    *out = GUINT32_FROM_LE(number);
    return TRUE;
}

static gboolean unpack_words(LqByteReader *reader, void *place, gsize size) {
    for (gsize i = 0; i < size; i += sizeof(guint64)) {
        guint64 word;
        if (!read_bytes(reader, &word, sizeof word))
            return FALSE;
        word = GUINT64_FROM_LE(word);
        memcpy((char *)place + i, &word, sizeof word);
    }
    return TRUE;
}

static gboolean unpack_numbers(LqByteReader *reader, double *numbers, gsize count) {
    gboolean is_valid = unpack_words(reader, numbers, count * sizeof(double));
    for (gsize i = 0; is_valid && i < count; i++)
        is_valid = isfinite(numbers[i]);
    return is_valid;
}

static gboolean unpack_ratio(LqByteReader *reader, guint64 least, LqRatio *ratio) {
    return unpack_words(reader, ratio, sizeof *ratio) && ratio->num >= least && ratio->den != 0 &&
           lq_ratio_new(ratio->num, ratio->den).den == ratio->den;
}

static gboolean unpack_text(LqByteReader *reader, void *place) {
    guint32 length;
    if (!lq_unpack_u32(reader, G_MAXUINT32, &length))
        return FALSE;
    if (length == NO_TEXT)
        return TRUE;
    const char *text = (const char *)reader->next;
    if (length > count_left(reader) || !g_utf8_validate_len(text, length, NULL))
        return FALSE;
    lq_pointer_store(place, g_strndup(text, length));
    reader->next += length;
    return TRUE;
}

static gboolean unpack_json(LqByteReader *reader, void *place) {
    if (!unpack_text(reader, place))
        return FALSE;
    const char *text = lq_pointer_load(place);
    if (!text)
        return TRUE;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqJsonDocument) document = lq_json_parse(bytes, NULL, problems);
    return document != NULL;
}

static gboolean unpack_value(LqByteReader *reader, LqValue *value) {
    guint32 shape;
    if (!lq_unpack_u32(reader, LQ_SHAPE_QUAD, &shape))
        return FALSE;
    *value = (LqValue){(LqValueShape)shape};
    if (shape == LQ_SHAPE_FLAG)
        return lq_unpack_u32(reader, 1, (guint32 *)&value->flag);
    if (shape == LQ_SHAPE_NAME)
        return unpack_text(reader, &value->name) && value->name;
    return unpack_numbers(reader, value->parts, lq_shape_count_parts(value->shape));
}

static gboolean unpack(const LqForm *form, const LqLayout *layout, LqByteReader *reader,
                       void *place);

/* FALSE for a missing value, which JSON cannot express and so no other check expects. */
static gboolean is_present(const LqForm *form, const void *place) {
    if (form->kind == LQ_FORM_VALUE)
        return ((const LqValue *)place)->shape != LQ_SHAPE_NONE;
    return (form->kind != LQ_FORM_TEXT && form->kind != LQ_FORM_SHARED) || lq_pointer_load(place);
}

static gboolean note_unknown(LqByteReader *reader, const char *name, gsize length) {
    if (length < sizeof reader->unknown.text && g_utf8_validate_len(name, length, NULL))
        memcpy(reader->unknown.text, name, length);
    return FALSE;
}

/* A record that is being read. */
typedef struct {
    const LqField *fields;
    char *record;
    gboolean *is_read; /* for each field */
    guint count, next; /* fields mostly come in order, so a search starts after the last one read */
} Fields;

static gboolean unpack_field(Fields *fields, const char *name, gsize length, const LqLayout *layout,
                             LqByteReader *reader) {
    gboolean is_known = FALSE;
    for (guint tries = 0; tries < fields->count; tries++) {
        guint index = fields->next;
        const LqField *field = &fields->fields[index];
        fields->next = index + 1 < fields->count ? index + 1 : 0;
        if (strlen(field->name) != length || memcmp(field->name, name, length) != 0)
            continue;
        is_known = TRUE;
        if (fields->is_read[index] || (field->flags & LQ_FIELD_UNSTORED))
            continue;
        fields->is_read[index] = TRUE;
        return unpack(field->form, layout, reader, fields->record + field->offset) ||
               (field->form->kind == LQ_FORM_CHOICE && note_unknown(reader, name, length));
    }
    return !is_known && note_unknown(reader, name, length);
}

static gboolean unpack_tagged(Fields *fields, LqByteReader *reader) {
    for (guint32 length; lq_unpack_u32(reader, G_MAXUINT32, &length);) {
        if (length == NO_TEXT || length > count_left(reader))
            return length == NO_TEXT;
        const char *name = (const char *)reader->next;
        reader->next += length;
        if (!unpack_field(fields, name, length, NULL, reader))
            break;
    }
    return FALSE;
}

static gboolean unpack_fields(const LqForm *form, const LqLayout *layout, LqByteReader *reader,
                              char *record) {
    Fields fields = {form->fields, record};
    LQ_EACH_FIELD (field, form)
        fields.count++;
    fields.is_read = g_newa0(gboolean, fields.count);
    gboolean is_valid = layout || unpack_tagged(&fields, reader);
    for (; layout && layout->name && is_valid; layout++)
        is_valid =
            unpack_field(&fields, layout->name, strlen(layout->name), layout->fields, reader);
    LQ_EACH_FIELD (field, form)
        if (field->flags & LQ_FIELD_REQUIRED)
            is_valid &= fields.is_read[field - form->fields] &&
                        is_present(field->form, record + field->offset);
    return is_valid;
}

/* The JSON reader refuses a repeated member, so this reader must too. */
static gboolean has_distinct_names(const LqForm *form, LqAnyList map) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const char *first = map.items + form->element->fields[0].offset;
    for (guint i = 0; i < map.count; i++)
        if (!g_hash_table_add(names, (gpointer)lq_pointer_load(first + i * form->element->size)))
            return FALSE;
    return TRUE;
}

static gboolean unpack_list(const LqForm *form, const LqLayout *layout, LqByteReader *reader,
                            void *place) {
    guint32 count;
    /* No element's struct is 16 times the bytes of its required fields, so a false count cannot ask
     * for much memory. */
    if (!lq_unpack_u32(reader, G_MAXUINT32, &count) ||
        count * form->element->size / 16 > count_left(reader))
        return FALSE;
    char *item = lq_form_init_list(form, place, count);
    for (guint i = 0; i < count; i++, item += form->element->size)
        if (!unpack(form->element, layout, reader, item) || !is_present(form->element, item))
            return FALSE;
    return form->kind != LQ_FORM_MAP || count < 2 ||
           has_distinct_names(form, lq_any_list_load(form, place));
}

static gboolean unpack_pointer(const LqForm *form, const LqLayout *layout, LqByteReader *reader,
                               void *place) {
    guint32 is_set;
    return lq_unpack_u32(reader, 1, &is_set) &&
           (!is_set || unpack(form->element, layout, reader, lq_form_init_pointer(form, place)));
}

static gboolean unpack(const LqForm *form, const LqLayout *layout, LqByteReader *reader,
                       void *place) {
    switch (form->kind) {
    case LQ_FORM_FLAG:
        return lq_unpack_u32(reader, 1, place);
    case LQ_FORM_INDEX:
        return lq_unpack_u32(reader, G_MAXUINT32, place);
    case LQ_FORM_CHOICE:
        return lq_unpack_u32(reader, g_strv_length((char **)form->choices) - 1, place);
    case LQ_FORM_NUMBER:
    case LQ_FORM_NUMBERS:
        return unpack_numbers(reader, place, form->size / sizeof(double));
    case LQ_FORM_TICK:
    case LQ_FORM_RANGE:
        return unpack_words(reader, place, form->size);
    case LQ_FORM_RATIO:
    case LQ_FORM_RATE:
        return unpack_ratio(reader, form->kind == LQ_FORM_RATE, place);
    case LQ_FORM_TEXT:
        return unpack_text(reader, place);
    case LQ_FORM_JSON:
        return unpack_json(reader, place);
    case LQ_FORM_VALUE:
        return unpack_value(reader, place);
    case LQ_FORM_RECORD:
        return unpack_fields(form, layout, reader, place);
    case LQ_FORM_OPTIONAL:
    case LQ_FORM_SHARED:
        return unpack_pointer(form, layout, reader, place);
    case LQ_FORM_LIST:
    case LQ_FORM_MAP:
        return unpack_list(form, layout, reader, place);
    }
    g_assert_not_reached();
}

void *lq_record_unpack(const LqForm *form, const LqLayout *layout, LqByteReader *reader) {
    void *record = g_atomic_rc_box_alloc(form->size);
    lq_form_init(form, record);
    if (unpack(form, layout, reader, record))
        return record;
    lq_record_unref(form, record);
    return NULL;
}
