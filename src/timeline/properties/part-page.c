/* Turns the fields in a kind's descriptor into the rows of a page. */
#include "edit/draft.h"
#include "edit/references.h"
#include "page.h"

static void *get_draft_member(LqPageEdit *edit) {
    return (char *)&edit->draft + edit->row->detail;
}

/* Empty text leaves the member out. */
LqSequence *lq_page_set_member(LqPageEdit *edit) {
    const LqValue *value = edit->value;
    void *member = get_draft_member(edit);
    if (value->shape == LQ_SHAPE_NAME)
        *(const char **)member = *value->name ? value->name : NULL;
    else if (value->shape == LQ_SHAPE_FLAG)
        *(gboolean *)member = value->flag;
    else
        memcpy(member, value->parts, lq_shape_count_parts(value->shape) * sizeof(double));
    return lq_page_edit_put(edit);
}

static LqSequence *set_value(LqPageEdit *edit) {
    *(LqValue *)get_draft_member(edit) = *edit->value;
    return lq_page_edit_put(edit);
}

static LqSequence *set_enum(LqPageEdit *edit) {
    *(guint *)get_draft_member(edit) = lq_page_edit_get_choice(edit);
    return lq_page_edit_put(edit);
}

static LqSequence *set_ratio(LqPageEdit *edit) {
    g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(edit->value->name), ",", '.'));
    gboolean is_rate = edit->row->item.kind == LQ_ITEM_SEQUENCE;
    if ((is_rate ? lq_rate_parse : lq_ratio_parse)(text, get_draft_member(edit)))
        return lq_page_edit_put(edit);
    return lq_page_edit_refuse(edit, is_rate ? _("Type a rate such as 24, 29.97 or 30000/1001")
                                             : _("Type a speed such as 2, 0.5 or 1/3"));
}

/* JSON is stored on one line. */
static LqSequence *set_json(LqPageEdit *edit) {
    g_autofree char *typed = g_strstrip(g_strdup(edit->value->name));
    g_autofree char *line = NULL;
    if (*typed) {
        g_autoptr(GBytes) bytes = g_bytes_new(typed, strlen(typed));
        g_autoptr(LqJsonDocument) json = lq_json_parse(bytes, NULL, edit->problems);
        if (!json)
            return NULL;
        LqJson root = lq_json_get_root(json);
        line = lq_json_dup_text(&root);
    }
    *(const char **)get_draft_member(edit) = line;
    return lq_page_edit_put(edit);
}

static const void *get_member(const LqPage *page, const LqField *member) {
    return (const char *)lq_item_find(page->sequence, page->item) + member->offset;
}

LqPageRow *lq_page_add_member_choice(LqPage *page, const LqPartField *field, LqChoices choices) {
    const LqField *member = lq_part_find_member(page->item.kind, field->member);
    LqPageRow *row =
        lq_page_add_choice(page, _(field->label), choices,
                           *(const char *const *)get_member(page, member), lq_page_set_member);
    row->detail = member->offset;
    return row;
}

static LqPageRow *add_control(LqPage *page, const LqPartField *field, const LqField *member) {
    const char *title = _(field->label);
    const void *place = get_member(page, member);
    LqProperty property = {.unit = field->unit};
    switch (member->form->kind) {
    case LQ_FORM_FLAG:
        property.type = LQ_TYPE_BOOL;
        return lq_page_add_value(page, title, &property,
                                 lq_value_from_flag(*(const gboolean *)place), lq_page_set_member);
    case LQ_FORM_NUMBER:
        return lq_page_add_value(page, title, &property,
                                 lq_value_from_number(*(const double *)place), lq_page_set_member);
    case LQ_FORM_NUMBERS:
        property.type = LQ_TYPE_VECTOR;
        return lq_page_add_value(page, title, &property, lq_value_from_vec3(*(const LqVec3 *)place),
                                 lq_page_set_member);
    case LQ_FORM_VALUE:
        property.type =
            *(const LqType *)get_member(page, lq_part_find_member(page->item.kind, "type"));
        return lq_page_add_value(page, title, &property, *(const LqValue *)place, set_value);
    case LQ_FORM_CHOICE:
        return lq_page_add_choice(page, title, lq_choices_new(member->form->choices),
                                  member->form->choices[*(const guint *)place], set_enum);
    case LQ_FORM_RATIO:
    case LQ_FORM_RATE:
        return lq_page_add_text(page, title, lq_ratio_show(*(const LqRatio *)place).text,
                                set_ratio);
    case LQ_FORM_TICK: /* only a custom setter reads one */
        return lq_page_add_text(page, title,
                                lq_page_print(page, "%" PRIu64, *(const LqTick *)place), NULL);
    default:
        return lq_page_add_text(page, title, *(const char *const *)place,
                                member->form->kind == LQ_FORM_JSON ? set_json : lq_page_set_member);
    }
}

LqPageRow *lq_page_add_member(LqPage *page, const LqPartField *field) {
    const LqReference *reference = lq_part_find_reference(page->item.kind, field->member);
    if (reference) {
        LqChoices targets = lq_choices_new(NULL);
        lq_choices_add_targets(&targets, page, reference, "");
        return lq_page_add_member_choice(page, field, targets);
    }
    const LqField *member = lq_part_find_member(page->item.kind, field->member);
    LqPageRow *row = add_control(page, field, member);
    row->detail = member->offset;
    return row;
}

/* A length counts from the start of the item, and a time from the start of the sequence, which
 * itself counts from tick 0. */
static LqClock get_clock(const LqSequence *sequence, LqItem item, const LqPartField *field) {
    LqClock clock = lq_sequence_get_clock(sequence);
    if (field->control == LQ_CONTROL_LENGTH)
        lq_item_get_edge(sequence, item, LQ_EDGE_START, &clock.origin);
    else if (item.kind == LQ_ITEM_SEQUENCE)
        clock.origin = 0;
    return clock;
}

/* A time is shown as the film has it, even that of a part in the scene. */
static gboolean is_converted(const LqSequence *sequence, LqItem item, const LqPartField *field) {
    return field->control == LQ_CONTROL_TIME && !lq_item_is_film_time(sequence, item);
}

static LqSequence *set_edge(LqPageEdit *edit) {
    LqItem item = edit->row->item;
    const LqPartField *field = edit->row->field;
    LqTime time;
    if (!lq_page_edit_read_time(edit, get_clock(edit->sequence, item, field), &time))
        return NULL;
    if (is_converted(edit->sequence, item, field)) {
        const LqTimeMap *map = lq_timeline_get_map(edit->timeline);
        lq_timeline_set_near(edit->timeline, time, time);
        time = (field->edge == LQ_EDGE_END ? lq_time_map_end_to_scene : lq_time_map_to_scene)(map,
                                                                                              time);
    }
    return lq_edit_move_edge(edit->sequence, item, field->edge, time, edit->problems);
}

static void add_edge(LqPage *page, const LqPartField *field) {
    LqTick tick = 0;
    lq_item_get_edge(page->sequence, page->item, field->edge, &tick);
    LqPageRow *row = lq_page_add_time(
        page, _(field->label), get_clock(page->sequence, page->item, field),
        is_converted(page->sequence, page->item, field) ? lq_timeline_to_film(page->timeline, tick)
                                                        : lq_time_from_tick(tick),
        set_edge);
    row->field = field;
    row->tooltip = _("Frames, seconds such as 2.5 s, or a timecode");
}

static LqClock get_duration_clock(const LqSequence *sequence) {
    return (LqClock){0, sequence->ticks_per_second, sequence->rate};
}

static LqSequence *set_duration(LqPageEdit *edit) {
    LqTime length;
    return lq_page_edit_read_time(edit, get_duration_clock(edit->sequence), &length)
               ? lq_edit_set_duration(edit->sequence, edit->row->item, edit->row->field->member,
                                      length, edit->problems)
               : NULL;
}

static void add_duration(LqPage *page, const LqPartField *field) {
    const LqTick *ticks = get_member(page, lq_part_find_member(page->item.kind, field->member));
    lq_page_add_time(page, _(field->label), get_duration_clock(page->sequence),
                     lq_time_from_tick(*ticks), set_duration)
        ->field = field;
}

static void add_elements(LqPage *page, const LqPartField *field) {
    LqItem element = {field->elements, page->item.id};
    for (guint i = 0; lq_item_find_nth(page->sequence, &element, i); i++) {
        guint first = page->rows->len;
        lq_page_add_fields(page, element, 0);
        lq_page_offer_removal(page, page->rows->pdata[first], _(field->tooltip));
    }
    if (element.at == 0 && field->label)
        lq_page_add(page, LQ_PAGE_NOTE, _(field->label));
}

static const LqCustomField *find_custom(LqItemKind kind, const char *member) {
    static const LqCustomField *const tables[] = {lq_binding_fields,  lq_track_fields,
                                                  lq_shot_fields,     lq_rail_fields,
                                                  lq_sequence_fields, lq_media_fields};
    for (gsize i = 0; member && i < G_N_ELEMENTS(tables); i++)
        for (const LqCustomField *custom = tables[i]; custom->member; custom++)
            if (custom->kind == kind && g_str_equal(custom->member, member))
                return custom;
    return NULL;
}

static void add_field(LqPage *page, const LqPartField *field) {
    const LqCustomField *custom = find_custom(page->item.kind, field->member);
    guint first = page->rows->len;
    if (custom && custom->add)
        custom->add(page, field, lq_item_find(page->sequence, page->item));
    else if (custom)
        lq_page_add_member(page, field)->set = custom->set;
    else if (field->control == LQ_CONTROL_MEMBER)
        lq_page_add_member(page, field);
    else if (field->control == LQ_CONTROL_DURATION)
        add_duration(page, field);
    else if (field->control == LQ_CONTROL_LIST)
        lq_page_offer_addition(page, lq_page_add(page, LQ_PAGE_HEADING, _(field->label)),
                               field->elements, _(field->tooltip));
    else if (field->control == LQ_CONTROL_ELEMENTS)
        add_elements(page, field);
    else
        add_edge(page, field);
    if (field->tooltip && field->control < LQ_CONTROL_LIST && first < page->rows->len)
        ((LqPageRow *)page->rows->pdata[first])->tooltip = _(field->tooltip);
}

void lq_page_add_fields(LqPage *page, LqItem item, guint first) {
    LqItem outer = page->item;
    const LqPartType *type = &lq_part_types[item.kind];
    for (guint i = first; i < type->fields.count && !page->skips_rest; i++) {
        page->item = item;
        add_field(page, &type->fields.items[i]);
    }
    page->item = outer;
}

static LqSequence *set_id(LqPageEdit *edit) {
    LqItem item = edit->row->item;
    g_autofree char *id = g_strstrip(g_strdup(edit->value->name));
    if (!lq_item_is_part(item)) {
        *(const char **)get_draft_member(edit) = id;
        return lq_page_edit_put(edit);
    }
    edit->renamed = (LqItem){item.kind, g_intern_string(id)};
    return lq_edit_rename(edit->sequence, item.kind, item.id, id, edit->problems);
}

static LqSequence *set_extras(LqPageEdit *edit) {
    const char *typed = edit->value->name + strspn(edit->value->name, " \t");
    return *typed && *typed != '{'
               ? lq_page_edit_refuse(edit, _("Extras are a JSON object, such as {\"take\": 2}"))
               : set_json(edit);
}

/* Behind a link: the id, and the notes that a file keeps for other programs. */
static void add_details(LqPage *page) {
    gboolean is_open = page->timeline->shows_details;
    lq_page_add(page, LQ_PAGE_LINK, is_open ? _("Fewer Details") : _("More Details"))
        ->button.action = "timeline.details";
    if (!is_open)
        return;
    LqPageRow *row;
    if (page->item.kind == LQ_ITEM_KEY) {
        lq_page_add_member(page, &(LqPartField){"name", N_("Name")});
    } else if (page->item.kind != LQ_ITEM_SEQUENCE) {
        row = lq_page_add_member(page, &(LqPartField){"id", N_("Id")});
        row->set = set_id;
        row->tooltip = _("What scripts and other sequences call it");
    }
    row = lq_page_add_member(page, &(LqPartField){"extras", N_("Extras")});
    row->set = set_extras;
    row->tooltip = _("A JSON object that the file keeps for other programs");
    lq_page_add_member(page, &(LqPartField){"$schema", N_("Schema")});
}

static const char *get_heading(LqPage *page, const void *found) {
    if (page->item.kind == LQ_PART_TRACK) {
        LqProperty property = lq_track_get_property(page->plan, found);
        return lq_page_print(page, _("%s Track"), lq_property_get_label(&property));
    }
    return page->item.kind == LQ_PART_BINDING && lq_plan_is_camera(page->plan, page->item.id)
               ? _("Camera")
               : _(lq_part_types[page->item.kind].title);
}

LqPage *lq_page_new(LqTimeline *timeline, LqItem item) {
    LqPage *page = g_new(LqPage, 1);
    LqPlan *plan = timeline->rows->plan;
    *page = (LqPage){timeline,
                     lq_plan_get_sequence(plan),
                     lq_plan_ref(plan),
                     item,
                     .rows = g_ptr_array_new_with_free_func(g_free),
                     lq_scratch_new()};
    const void *found = lq_item_find(page->sequence, item);
    if (!found)
        return page;
    if (item.kind == LQ_ITEM_KEY)
        lq_page_fill_keys(page);
    else
        lq_page_add(page, LQ_PAGE_HEADING, get_heading(page, found));
    lq_page_add_fields(page, item, 0);
    if (lq_timeline_get_keys(timeline).count <= 1)
        add_details(page);
    LqPageRow *heading = page->rows->pdata[0];
    if (item.kind != LQ_ITEM_SEQUENCE)
        heading->button = (LqPageButton){"timeline.delete", "user-trash-symbolic", _("Delete")};
    return page;
}
