#include "record/json-schema.h"

#include "record/record-private.h"

#define WHOLE "{\"type\": [\"integer\", \"string\"], \"minimum\": 0, \"pattern\": \"^[0-9]+$\"}"

static const char *const plain_schemas[] = {
    [LQ_FORM_FLAG] = "{\"type\": \"boolean\"}",
    [LQ_FORM_NUMBER] = "{\"type\": \"number\"}",
    [LQ_FORM_INDEX] = WHOLE,
    [LQ_FORM_TICK] = WHOLE,
    [LQ_FORM_RANGE] =
        ("{\"type\": \"array\", \"items\": " WHOLE ", \"minItems\": 2, \"maxItems\": 2}"),
    [LQ_FORM_RATIO] = "{\"type\": [\"number\", \"string\"], \"minimum\": 0}",
    [LQ_FORM_RATE] = "{\"type\": [\"number\", \"string\"], \"exclusiveMinimum\": 0}",
    [LQ_FORM_TEXT] = "{\"type\": \"string\"}",
    [LQ_FORM_JSON] = "{}",
    [LQ_FORM_VALUE] = ("{\"type\": [\"number\", \"boolean\", \"string\", \"array\"], "
                       "\"items\": {\"type\": \"number\"}, \"minItems\": 3, \"maxItems\": 4}"),
    [LQ_FORM_MAP] = NULL,
};

static void write_form(const LqForm *form, LqJsonWriter *writer, const char *name);

static void write_either(const LqForm *form, const LqForm *other, LqJsonWriter *writer,
                         const char *name) {
    lq_json_begin_object(writer, name, LQ_JSON_BLOCK);
    lq_json_begin_array(writer, "anyOf", LQ_JSON_BLOCK);
    write_form(form, writer, NULL);
    if (other)
        write_form(other, writer, NULL);
    else
        lq_json_put_verbatim(writer, NULL, "{\"type\": \"null\"}");
    lq_json_end_array(writer);
    lq_json_end_object(writer);
}

/* Of two fields that share a name, the one that takes an array comes first. */
static void write_field(const LqField *field, const char *const *nullable, LqJsonWriter *writer) {
    if (field->flags & LQ_FIELD_OBJECT)
        lq_json_put_verbatim(writer, field->name, "{\"type\": \"object\"}");
    else if (field->flags & LQ_FIELD_IF_ARRAY)
        write_either(field->form, field[1].form, writer, field->name);
    else if (nullable && g_strv_contains(nullable, field->name))
        write_either(field->form, NULL, writer, field->name);
    else if (!(field->flags & (LQ_FIELD_UNSTORED | LQ_FIELD_UNLESS_ARRAY)))
        write_form(field->form, writer, field->name);
}

static void write_header(const LqFileFormat *format, LqJsonWriter *writer) {
    lq_json_begin_object(writer, "format", LQ_JSON_INLINE);
    lq_json_put_text(writer, "const", format->name);
    lq_json_end_object(writer);
    lq_json_begin_object(writer, "version", LQ_JSON_INLINE);
    lq_json_put_text(writer, "type", "integer");
    lq_json_put_whole(writer, "minimum", 1);
    lq_json_put_whole(writer, "maximum", format->version);
    lq_json_end_object(writer);
}

/* `format` is NULL for all but the root. */
static void write_members(const LqField *fields, const LqFileFormat *format, LqJsonWriter *writer) {
    lq_json_put_text(writer, "type", "object");
    lq_json_begin_array(writer, "required", LQ_JSON_INLINE);
    if (format) {
        lq_json_put_text(writer, NULL, "format");
        lq_json_put_text(writer, NULL, "version");
    }
    for (const LqField *field = fields; field->name; field++)
        if (field->flags & LQ_FIELD_REQUIRED)
            lq_json_put_text(writer, NULL, field->name);
    lq_json_end_array(writer);
    lq_json_put_flag(writer, "additionalProperties", FALSE);
    lq_json_begin_object(writer, "properties", LQ_JSON_BLOCK);
    if (format)
        write_header(format, writer);
    for (const LqField *field = fields; field->name; field++)
        write_field(field, format ? format->nullable : NULL, writer);
    lq_json_end_object(writer);
}

static void write_record(const LqField *fields, LqJsonWriter *writer, const char *name) {
    lq_json_begin_object(writer, name, LQ_JSON_BLOCK);
    write_members(fields, NULL, writer);
    lq_json_end_object(writer);
}

static void write_choice(const LqForm *form, LqJsonWriter *writer, const char *name) {
    lq_json_begin_object(writer, name, LQ_JSON_INLINE);
    lq_json_begin_array(writer, "enum", LQ_JSON_INLINE);
    for (const char *const *choice = form->choices; *choice; choice++)
        if (**choice)
            lq_json_put_text(writer, NULL, *choice);
    lq_json_end_array(writer);
    lq_json_end_object(writer);
}

static void write_array(const LqForm *form, LqJsonWriter *writer, const char *name) {
    gboolean is_list = form->kind == LQ_FORM_LIST;
    lq_json_begin_object(writer, name, is_list ? LQ_JSON_BLOCK : LQ_JSON_INLINE);
    lq_json_put_text(writer, "type", "array");
    write_form(is_list ? form->element : &lq_form_number, writer, "items");
    if (!is_list) {
        lq_json_put_whole(writer, "minItems", form->size / sizeof(double));
        lq_json_put_whole(writer, "maxItems", form->size / sizeof(double));
    }
    lq_json_end_object(writer);
}

static void write_map(const LqForm *form, LqJsonWriter *writer, const char *name) {
    const LqField *rest = form->element->fields + 1;
    lq_json_begin_object(writer, name, LQ_JSON_BLOCK);
    lq_json_put_text(writer, "type", "object");
    if (lq_form_is_pair(form->element))
        write_form(rest->form, writer, "additionalProperties");
    else
        write_record(rest, writer, "additionalProperties");
    lq_json_end_object(writer);
}

static void write_form(const LqForm *form, LqJsonWriter *writer, const char *name) {
    if (plain_schemas[form->kind])
        lq_json_put_verbatim(writer, name, plain_schemas[form->kind]);
    else if (form->kind == LQ_FORM_RECORD)
        write_record(form->fields, writer, name);
    else if (form->kind == LQ_FORM_CHOICE)
        write_choice(form, writer, name);
    else if (form->kind == LQ_FORM_LIST || form->kind == LQ_FORM_NUMBERS)
        write_array(form, writer, name);
    else if (form->kind == LQ_FORM_MAP)
        write_map(form, writer, name);
    else
        write_form(form->element, writer, name);
}

void lq_schema_write(const LqFileFormat *format, LqJsonWriter *writer) {
    lq_json_begin_object(writer, NULL, LQ_JSON_BLOCK);
    lq_json_put_text(writer, "$schema", "https://json-schema.org/draft/2020-12/schema");
    lq_json_put_text(writer, "title", format->name);
    write_members(format->form->fields, format, writer);
    lq_json_end_object(writer);
}
