/* From a record to JSON. */
#include "record/record-private.h"

void lq_json_put_value(LqJsonWriter *writer, const char *name, const LqValue *value) {
    if (value->shape == LQ_SHAPE_NUMBER)
        lq_json_put_number(writer, name, value->number);
    else if (value->shape == LQ_SHAPE_FLAG)
        lq_json_put_flag(writer, name, value->flag);
    else if (value->shape == LQ_SHAPE_NAME)
        lq_json_put_text(writer, name, value->name);
    else
        lq_json_put_numbers(writer, name, value->parts, lq_shape_count_parts(value->shape));
}

static gboolean is_zero(const char *place, gsize size) {
    return size == 0 || (place[0] == 0 && memcmp(place, place + 1, size - 1) == 0);
}

/* `fallback` is NULL where the default is all zeros. */
static gboolean is_default(const LqForm *form, const char *place, const char *fallback) {
    switch (form->kind) {
    case LQ_FORM_LIST:
    case LQ_FORM_MAP:
        return lq_any_list_load(form, place).count == 0;
    case LQ_FORM_VALUE:
        return lq_value_equal((const LqValue *)place,
                              fallback ? (const LqValue *)fallback : &(LqValue){LQ_SHAPE_NONE});
    case LQ_FORM_RECORD:
        LQ_EACH_FIELD (field, form)
            if (lq_field_is_written(field, place, fallback))
                return FALSE;
        return TRUE;
    default:
        return fallback ? memcmp(place, fallback, form->size) == 0 : is_zero(place, form->size);
    }
}

gboolean lq_field_is_written(const LqField *field, const char *record, const char *defaults) {
    if (field->flags & LQ_FIELD_UNSTORED)
        return FALSE;
    return (field->flags & (LQ_FIELD_REQUIRED | LQ_FIELD_ALWAYS)) ||
           !is_default(field->form, record + field->offset,
                       defaults ? defaults + field->offset : NULL);
}

static void write_form(const LqForm *form, const char *place, const char *defaults,
                       LqJsonWriter *writer, const char *name);

static void write_fields(const LqField *fields, const char *record, const char *defaults,
                         LqJsonWriter *writer) {
    for (const LqField *field = fields; field->name; field++)
        if (lq_field_is_written(field, record, defaults))
            write_form(field->form, record + field->offset,
                       defaults ? defaults + field->offset : NULL, writer, field->name);
}

static void write_object(const LqForm *form, const LqField *fields, const char *record,
                         const char *defaults, LqJsonWriter *writer, const char *name) {
    lq_json_begin_object(writer, name, form->layout);
    write_fields(fields, record, defaults, writer);
    lq_json_end_object(writer);
}

static void write_list(const LqForm *form, LqAnyList list, LqJsonWriter *writer, const char *name) {
    lq_json_begin_array(writer, name, form->layout);
    for (guint i = 0; i < list.count; i++)
        lq_record_write(form->element, list.items + i * form->element->size, writer, NULL);
    lq_json_end_array(writer);
}

static void write_map(const LqForm *form, LqAnyList list, LqJsonWriter *writer, const char *name) {
    const LqForm *element = form->element;
    const LqField *rest = element->fields + 1;
    lq_json_begin_object(writer, name, form->layout);
    for (guint i = 0; i < list.count; i++) {
        const char *item = list.items + i * element->size;
        const char *key = lq_pointer_load(item + element->fields->offset);
        if (lq_form_is_pair(element))
            lq_record_write(rest->form, item + rest->offset, writer, key);
        else
            write_object(element, rest, item, element->defaults, writer, key);
    }
    lq_json_end_object(writer);
}

static void write_range(const LqRange *range, LqJsonWriter *writer, const char *name) {
    lq_json_begin_array(writer, name, LQ_JSON_INLINE);
    lq_json_put_whole(writer, NULL, range->start);
    lq_json_put_whole(writer, NULL, range->end);
    lq_json_end_array(writer);
}

static void write_plain(const LqForm *form, const void *place, LqJsonWriter *writer,
                        const char *name) {
    switch (form->kind) {
    case LQ_FORM_FLAG:
        lq_json_put_flag(writer, name, *(const gboolean *)place);
        break;
    case LQ_FORM_NUMBER:
        lq_json_put_number(writer, name, *(const double *)place);
        break;
    case LQ_FORM_NUMBERS:
        lq_json_put_numbers(writer, name, place, (guint)(form->size / sizeof(double)));
        break;
    case LQ_FORM_INDEX:
        lq_json_put_whole(writer, name, *(const guint *)place);
        break;
    case LQ_FORM_TICK:
        lq_json_put_whole(writer, name, *(const LqTick *)place);
        break;
    case LQ_FORM_RANGE:
        write_range(place, writer, name);
        break;
    case LQ_FORM_RATIO:
    case LQ_FORM_RATE:
        lq_json_put_text(writer, name, lq_ratio_format(*(const LqRatio *)place).text);
        break;
    case LQ_FORM_CHOICE:
        lq_json_put_text(writer, name, form->choices[*(const guint *)place]);
        break;
    case LQ_FORM_TEXT:
        lq_json_put_text(writer, name, lq_pointer_load(place));
        break;
    case LQ_FORM_JSON:
        lq_json_put_verbatim(writer, name,
                             lq_pointer_load(place) ? lq_pointer_load(place) : "null");
        break;
    default:
        lq_json_put_value(writer, name, place);
    }
}

/* A record within a record takes its defaults from the outer one, as it does when it is read. */
static void write_form(const LqForm *form, const char *place, const char *defaults,
                       LqJsonWriter *writer, const char *name) {
    if (form->kind == LQ_FORM_RECORD)
        write_object(form, form->fields, place, defaults, writer, name);
    else if (form->kind == LQ_FORM_LIST)
        write_list(form, lq_any_list_load(form, place), writer, name);
    else if (form->kind == LQ_FORM_MAP)
        write_map(form, lq_any_list_load(form, place), writer, name);
    else if (form->kind != LQ_FORM_OPTIONAL && form->kind != LQ_FORM_SHARED)
        write_plain(form, place, writer, name);
    else if (lq_pointer_load(place))
        lq_record_write(form->element, lq_pointer_load(place), writer, name);
}

void lq_record_write(const LqForm *form, const void *record, LqJsonWriter *writer,
                     const char *name) {
    write_form(form, record, form->defaults, writer, name);
}

GBytes *lq_record_serialize(const LqForm *form, const void *record, const char *format,
                            guint version) {
    LqJsonWriter writer = {.out = g_string_new(NULL)};
    lq_json_begin_object(&writer, NULL, LQ_JSON_BLOCK);
    lq_json_put_text(&writer, "format", format);
    lq_json_put_whole(&writer, "version", version);
    write_fields(form->fields, record, form->defaults, &writer);
    lq_json_end_object(&writer);
    return g_string_free_to_bytes(writer.out);
}
