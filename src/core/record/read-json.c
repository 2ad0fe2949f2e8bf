/* From JSON to a record. Each function returns FALSE if it reported something unreadable. */
#include "base/spelling.h"
#include "record/record-private.h"

static gboolean read_form(const LqForm *form, const LqJson *json, void *place);

static gboolean read_index(const LqJson *json, guint *out) {
    guint64 whole = 0;
    if (!lq_json_read_whole(json, G_MAXUINT, &whole))
        return FALSE;
    *out = (guint)whole;
    return TRUE;
}

static gboolean read_range(const LqJson *json, LqRange *out) {
    if (lq_json_count(json) != 2)
        return lq_json_refuse(json, _("[start, end], in ticks"));
    LqJson start = lq_json_get_element(json, 0), end = lq_json_get_element(json, 1);
    LqRange range = {0, 0};
    if (!lq_json_read_whole(&start, G_MAXUINT64, &range.start) ||
        !lq_json_read_whole(&end, G_MAXUINT64, &range.end))
        return FALSE;
    *out = range;
    return TRUE;
}

static gboolean read_ratio(const LqJson *json, gboolean is_rate, LqRatio *out) {
    LqShortText number = {""};
    const char *text = number.text;
    if (lq_json_get_type_held(json) == G_TYPE_STRING)
        text = json_node_get_string(json->node);
    else if (lq_json_holds_number(json))
        number = lq_number_format(json_node_get_double(json->node));
    if (is_rate)
        return lq_rate_parse(text, out) ||
               lq_json_refuse(json, _("a rate above zero, such as 24, 29.97 or \"30000/1001\""));
    return lq_ratio_parse(text, out) ||
           lq_json_refuse(json, _("a ratio that is not negative, such as 2, 0.5 or \"1/3\""));
}

static gboolean read_text(const LqJson *json, void *place) {
    const char *text;
    if (!lq_json_read_text(json, &text))
        return FALSE;
    lq_pointer_store(place, g_strdup(text));
    return TRUE;
}

static gboolean read_free_json(const LqJson *json, void *place) {
    lq_pointer_store(place, lq_json_dup_text(json));
    return TRUE;
}

static gboolean read_value(const LqJson *json, LqValue *out) {
    guint count = lq_json_count(json);
    LqValue value = {count == 3 ? LQ_SHAPE_TRIPLE : LQ_SHAPE_QUAD};
    if (lq_json_holds_number(json))
        value = lq_value_from_number(json_node_get_double(json->node));
    else if (lq_json_get_type_held(json) == G_TYPE_BOOLEAN)
        value = lq_value_from_flag(json_node_get_boolean(json->node));
    else if (lq_json_get_type_held(json) == G_TYPE_STRING)
        value = lq_value_from_name(json_node_dup_string(json->node));
    else if (count != 3 && count != 4)
        return lq_json_refuse(json, _("a number, true or false, a name, or 3 or 4 numbers"));
    else if (!lq_json_read_numbers(json, count, value.parts))
        return FALSE;
    *out = value;
    return TRUE;
}

static gboolean takes(const LqField *field, const LqJson *member) {
    gboolean is_array = member->node && JSON_NODE_HOLDS_ARRAY(member->node);
    return !(field->flags &
             (LQ_FIELD_UNSTORED | (is_array ? LQ_FIELD_UNLESS_ARRAY : LQ_FIELD_IF_ARRAY)));
}

static void report_unknown_members(const LqField *fields, const LqJson *json) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const LqField *field = fields; field->name; field++)
        if (!(field->flags & (LQ_FIELD_UNSTORED | LQ_FIELD_UNLESS_ARRAY)))
            g_ptr_array_add(known, (char *)field->name);
    g_autoptr(GList) names = json_object_get_members(json_node_get_object(json->node));
    for (GList *name = names; name; name = name->next) {
        /* lq_json_parse_format has read these two. */
        gboolean is_header = !json->parent && (g_str_equal(name->data, "format") ||
                                               g_str_equal(name->data, "version"));
        if (!is_header && !g_ptr_array_find_with_equal_func(known, name->data, g_str_equal, NULL))
            lq_problem_suggest(lq_json_report(json, LQ_PROBLEM_UNKNOWN_MEMBER,
                                              _("Unknown member \"%s\""), (char *)name->data),
                               name->data, known);
    }
}

static gboolean read_field(const LqField *field, const LqJson *member, void *place) {
    if (!member->node) {
        lq_problem_set_repair(lq_json_report(member->parent, LQ_PROBLEM_WRONG_TYPE,
                                             _("The member \"%s\" is missing"), field->name),
                              _("Add it"));
        return FALSE;
    }
    if ((field->flags & LQ_FIELD_OBJECT) && !lq_json_expect_object(member))
        return FALSE;
    return read_form(field->form, member, place);
}

static void fill_required_text(const LqField *fields, char *record) {
    for (const LqField *field = fields; field->name; field++) {
        char *place = record + field->offset;
        if (field->form->kind == LQ_FORM_RECORD)
            fill_required_text(field->form->fields, place);
        else if (field->form->kind == LQ_FORM_TEXT && (field->flags & LQ_FIELD_REQUIRED) &&
                 !lq_pointer_load(place))
            lq_pointer_store(place, g_strdup(""));
    }
}

static gboolean read_fields(const LqField *fields, const LqJson *json, char *record) {
    gboolean is_object = lq_json_expect_object(json), is_valid = is_object;
    guint found = 0;
    for (const LqField *field = fields; is_object && field->name; field++) {
        LqJson member = lq_json_get_member(json, field->name);
        if (!takes(field, &member) || !(member.node || (field->flags & LQ_FIELD_REQUIRED)))
            continue;
        found += member.node != NULL;
        is_valid &= read_field(field, &member, record + field->offset);
    }
    if (is_object && found < json_object_get_size(json_node_get_object(json->node)))
        report_unknown_members(fields, json);
    if (!is_valid)
        fill_required_text(fields, record);
    return is_valid;
}

static gboolean has_id(const LqForm *form, const LqJson *element) {
    if (form->kind != LQ_FORM_RECORD && form->kind != LQ_FORM_SHARED)
        return FALSE;
    LqJson id = lq_json_get_member(element, "id");
    return lq_json_get_type_held(&id) == G_TYPE_STRING;
}

/* An unreadable element with an id stays, so that what refers to it is not reported as well. */
static gboolean read_list(const LqForm *form, const LqJson *json, void *place) {
    if (!lq_json_expect_array(json))
        return FALSE;
    guint count = lq_json_count(json);
    LqAnyList list = {lq_form_init_list(form, place, count), 0};
    for (guint i = 0; i < count; i++) {
        LqJson element = lq_json_get_element(json, i);
        char *item = list.items + list.count * form->element->size;
        if (read_form(form->element, &element, item) || has_id(form->element, &element)) {
            list.count++;
        } else {
            lq_form_clear(form->element, item);
            lq_form_init(form->element, item);
        }
    }
    memcpy(place, &list, sizeof list);
    return list.count == count;
}

static gboolean read_map(const LqForm *form, const LqJson *json, void *place) {
    if (!lq_json_expect_object(json))
        return FALSE;
    const LqField *name_field = form->element->fields, *rest = name_field + 1;
    g_autoptr(GList) names = json_object_get_members(json_node_get_object(json->node));
    char *item = lq_form_init_list(form, place, g_list_length(names));
    gboolean is_valid = TRUE;
    for (GList *name = names; name; name = name->next, item += form->element->size) {
        LqJson member = lq_json_get_member(json, name->data);
        lq_pointer_store(item + name_field->offset, g_strdup(name->data));
        is_valid &= lq_form_is_pair(form->element)
                        ? read_form(rest->form, &member, item + rest->offset)
                        : read_fields(rest, &member, item);
        fill_required_text(rest, item);
    }
    return is_valid;
}

static gboolean read_form(const LqForm *form, const LqJson *json, void *place) {
    switch (form->kind) {
    case LQ_FORM_FLAG:
        return lq_json_read_flag(json, place);
    case LQ_FORM_NUMBER:
        return lq_json_read_number(json, place);
    case LQ_FORM_NUMBERS:
        return lq_json_read_numbers(json, (guint)(form->size / sizeof(double)), place);
    case LQ_FORM_INDEX:
        return read_index(json, place);
    case LQ_FORM_TICK:
        return lq_json_read_whole(json, G_MAXUINT64, place);
    case LQ_FORM_RANGE:
        return read_range(json, place);
    case LQ_FORM_RATIO:
    case LQ_FORM_RATE:
        return read_ratio(json, form->kind == LQ_FORM_RATE, place);
    case LQ_FORM_CHOICE:
        return lq_json_read_choice(json, form->choices, place);
    case LQ_FORM_TEXT:
        return read_text(json, place);
    case LQ_FORM_JSON:
        return read_free_json(json, place);
    case LQ_FORM_VALUE:
        return read_value(json, place);
    case LQ_FORM_RECORD:
        return read_fields(form->fields, json, place);
    case LQ_FORM_OPTIONAL:
    case LQ_FORM_SHARED:
        return read_form(form->element, json, lq_form_init_pointer(form, place));
    case LQ_FORM_LIST:
        return read_list(form, json, place);
    case LQ_FORM_MAP:
        return read_map(form, json, place);
    }
    g_assert_not_reached();
}

void *lq_record_read(const LqForm *form, const LqJson *json) {
    void *record = g_atomic_rc_box_alloc(form->size);
    lq_form_init(form, record);
    read_form(form, json, record);
    return record;
}
