#include "page.h"

#include "edit/draft.h"
#include "edit/timebase.h"

static void describe(LqPage *sheet, const void *found) {
    switch (sheet->item.kind) {
    case LQ_ITEM_KEY:
        lq_page_fill_keys(sheet);
        break;
    case LQ_ITEM_BINDING:
        lq_page_fill_binding(sheet, found);
        break;
    case LQ_ITEM_TRACK:
        lq_page_fill_track(sheet, found);
        break;
    case LQ_ITEM_CUT:
        lq_page_fill_cut(sheet, found);
        break;
    case LQ_ITEM_PATH:
        lq_page_fill_path(sheet, found);
        break;
    case LQ_ITEM_RAIL:
        lq_page_fill_rail(sheet, found);
        break;
    case LQ_ITEM_INSTANCE:
        lq_page_fill_instance(sheet, found);
        break;
    case LQ_ITEM_GAMEPLAY_BLEND:
        lq_page_fill_gameplay_blend(sheet, found);
        break;
    case LQ_ITEM_CONTROL_STATE:
        lq_page_fill_control_state(sheet, found);
        break;
    case LQ_ITEM_MARKER:
        lq_page_fill_marker(sheet, found);
        break;
    default:
        lq_page_fill_sequence(sheet);
    }
}

LqPage *lq_page_new(LqTimeline *timeline, LqItem item) {
    LqPage *sheet = g_new(LqPage, 1);
    LqPlan *plan = timeline->rows->plan;
    *sheet = (LqPage){timeline,
                      lq_plan_get_sequence(plan),
                      lq_plan_ref(plan),
                      item,
                      g_ptr_array_new_with_free_func(g_free),
                      lq_scratch_new()};
    const void *found = lq_item_find(sheet->sequence, item);
    if (!found)
        return sheet;
    describe(sheet, found);
    sheet->item = item;
    lq_page_fill_details(sheet);
    if (item.kind != LQ_ITEM_SEQUENCE) {
        LqPageRow *heading = sheet->settings->pdata[0];
        heading->action = "timeline.delete";
        heading->icon = "user-trash-symbolic";
        heading->action_title = _("Delete");
    }
    return sheet;
}

void lq_page_free(LqPage *sheet) {
    g_ptr_array_unref(sheet->settings);
    g_ptr_array_unref(sheet->memory);
    lq_plan_unref(sheet->plan);
    g_free(sheet);
}

static gboolean have_same_choices(const LqPageRow *a, const LqPageRow *b) {
    LqTexts first = a->property.values, second = b->property.values;
    if (first.count != second.count || !a->labels != !b->labels)
        return FALSE;
    for (guint i = 0; i < first.count; i++)
        if (!g_str_equal(first.items[i], second.items[i]))
            return FALSE;
    return !a->labels || g_strv_equal(a->labels, b->labels);
}

gboolean lq_page_has_same_shape(const LqPage *a, const LqPage *b) {
    if (a->settings->len != b->settings->len)
        return FALSE;
    for (guint i = 0; i < a->settings->len; i++) {
        const LqPageRow *first = a->settings->pdata[i], *second = b->settings->pdata[i];
        if (first->kind != second->kind || first->property.type != second->property.type ||
            first->property.unit != second->property.unit ||
            (first->kind != LQ_PAGE_NOTE && !g_str_equal(first->title, second->title)) ||
            g_strcmp0(first->action, second->action) != 0 || !have_same_choices(first, second))
            return FALSE;
    }
    return TRUE;
}

const char *lq_page_print(LqPage *sheet, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return lq_scratch_keep(sheet->memory, text);
}

LqPageRow *lq_page_add(LqPage *sheet, LqPageRowKind kind, const char *title) {
    LqPageRow setting = {kind, title, .item = sheet->item};
    LqPageRow *added = g_memdup2(&setting, sizeof setting);
    g_ptr_array_add(sheet->settings, added);
    return added;
}

LqPageRow *lq_page_add_button(LqPage *sheet, const char *title, const char *action) {
    LqPageRow *setting = lq_page_add(sheet, LQ_PAGE_BUTTON, title);
    setting->action = action;
    return setting;
}

LqPageRow *lq_page_add_value(LqPage *sheet, const char *title, const LqProperty *property,
                             LqValue value, LqSetter set) {
    /* An enum whose values are not known here is typed. */
    gboolean is_text = property->type == LQ_TYPE_ENUM && property->values.count == 0;
    LqPageRow *setting = lq_page_add(sheet, is_text ? LQ_PAGE_TEXT : LQ_PAGE_VALUE, title);
    setting->property = (LqProperty){title,
                                     property->type,
                                     value,
                                     .values = property->values,
                                     .constraint = property->constraint,
                                     .unit = property->unit};
    setting->value = value;
    setting->set = set;
    return setting;
}

LqPageRow *lq_page_add_text(LqPage *sheet, const char *title, const char *text, LqSetter set) {
    return lq_page_add_value(sheet, title, &(LqProperty){.type = LQ_TYPE_ENUM},
                             lq_value_from_name(lq_page_print(sheet, "%s", text ? text : "")), set);
}

LqChoices lq_choices_new(void) {
    return (LqChoices){g_ptr_array_new(), g_ptr_array_new_null_terminated(1, NULL, TRUE)};
}

void lq_choices_add(LqChoices *choices, const char *value, const char *label) {
    g_ptr_array_add(choices->values, (gpointer)value);
    g_ptr_array_add(choices->labels, (gpointer)label);
}

void lq_choices_add_parts(LqChoices *choices, LqPage *sheet, LqPartKind part, gboolean only_cameras,
                          const char *prefix) {
    LqParts parts = lq_sequence_get_parts(sheet->sequence, part);
    LQ_EACH (each, parts) {
        const char *id = lq_part_get_id(*each);
        const LqPlanBinding *binding = lq_plan_find_binding(sheet->plan, id);
        if (!only_cameras || (binding && binding->is_camera))
            lq_choices_add(choices, lq_page_print(sheet, "%s%s", prefix, id),
                           lq_plan_get_label(sheet->plan, part, id));
    }
}

LqPageRow *lq_page_add_choice(LqPage *sheet, const char *title, LqChoices choices,
                              const char *value, LqSetter set) {
    if (!g_ptr_array_find_with_equal_func(choices.values, value, g_str_equal, NULL))
        lq_choices_add(&choices, value, value);
    LqProperty property = {.type = LQ_TYPE_ENUM, .values.count = choices.values->len};
    property.values.items = lq_scratch_keep(sheet->memory, g_ptr_array_free(choices.values, FALSE));
    LqPageRow *setting = lq_page_add_value(sheet, title, &property, lq_value_from_name(value), set);
    setting->labels = lq_scratch_keep(sheet->memory, g_ptr_array_free(choices.labels, FALSE));
    return setting;
}

LqSequence *lq_page_edit_put(LqPageEdit *change) {
    return lq_edit_put_item(change->sequence, change->setting->item, &change->draft,
                            change->problems);
}

LqSequence *lq_page_edit_refuse(LqPageEdit *change, const char *message) {
    return lq_edit_refuse(change->problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL, "%s", message);
}

gboolean lq_page_edit_read_time(LqPageEdit *change, const LqClock *clock, LqTime *out) {
    g_autoptr(GError) error = NULL;
    if (lq_time_read(clock, change->value->name, change->timeline->format, out, &error))
        return TRUE;
    lq_page_edit_refuse(change, error->message);
    return FALSE;
}

guint lq_page_edit_get_choice(const LqPageEdit *change) {
    return lq_property_find_value(&change->setting->property, change->value->name);
}

static const void *get_member(const LqPage *sheet, gsize offset) {
    return (const guint8 *)lq_item_find(sheet->sequence, sheet->item) + offset;
}

static LqPageRow *set_detail(LqPageRow *setting, gsize detail) {
    setting->detail = detail;
    return setting;
}

/* Empty text is a member that is left out. */
static LqSequence *set_member(LqPageEdit *change) {
    const LqValue *value = change->value;
    void *member = (guint8 *)&change->draft + change->setting->detail;
    if (value->shape == LQ_SHAPE_NAME)
        *(const char **)member = *value->name ? value->name : NULL;
    else if (value->shape == LQ_SHAPE_FLAG)
        *(gboolean *)member = value->flag;
    else
        memcpy(member, value->parts, lq_shape_count_parts(value->shape) * sizeof(double));
    return lq_page_edit_put(change);
}

LqPageRow *lq_page_add_text_member(LqPage *sheet, const char *title, gsize offset) {
    const char *text = *(const char *const *)get_member(sheet, offset);
    return set_detail(lq_page_add_text(sheet, title, text, set_member), offset);
}

LqPageRow *lq_page_add_name(LqPage *sheet, gsize offset) {
    return lq_page_add_text_member(sheet, _("Name"), offset);
}

static LqPageRow *add_member(LqPage *sheet, const char *title, gsize offset, LqProperty property) {
    return set_detail(lq_page_add_value(sheet, title, &property, property.value, set_member),
                      offset);
}

LqPageRow *lq_page_add_flag(LqPage *sheet, const char *title, gsize offset) {
    LqValue value = lq_value_from_flag(*(const gboolean *)get_member(sheet, offset));
    return add_member(sheet, title, offset, (LqProperty){NULL, LQ_TYPE_BOOL, value});
}

LqPageRow *lq_page_add_number(LqPage *sheet, const char *title, gsize offset, LqUnit unit) {
    LqValue value = lq_value_from_number(*(const double *)get_member(sheet, offset));
    return add_member(sheet, title, offset, (LqProperty){NULL, LQ_TYPE_FLOAT, value, .unit = unit});
}

LqPageRow *lq_page_add_vector(LqPage *sheet, const char *title, gsize offset) {
    LqValue value = lq_value_from_vec3(*(const LqVec3 *)get_member(sheet, offset));
    return add_member(sheet, title, offset,
                      (LqProperty){NULL, LQ_TYPE_VECTOR, value, .unit = LQ_UNIT_METRE});
}

static LqSequence *set_enum(LqPageEdit *change) {
    G_STRUCT_MEMBER(guint, &change->draft, change->setting->detail) =
        lq_page_edit_get_choice(change);
    return lq_page_edit_put(change);
}

LqPageRow *lq_page_add_enum(LqPage *sheet, const char *title, gsize offset,
                            const char *const *labels) {
    LqChoices choices = lq_choices_new();
    for (const char *const *label = labels; *label; label++)
        lq_choices_add(&choices, *label, _(*label));
    const char *value = labels[*(const guint *)get_member(sheet, offset)];
    return set_detail(lq_page_add_choice(sheet, title, choices, value, set_enum), offset);
}

LqPageRow *lq_page_add_reference(LqPage *sheet, const char *title, gsize offset,
                                 LqChoices choices) {
    const char *id = *(const char *const *)get_member(sheet, offset);
    return set_detail(lq_page_add_choice(sheet, title, choices, id ? id : "", set_member), offset);
}

/* What is typed counts from `origin`. */
static LqSequence *move_edge(LqPageEdit *change, LqTick origin) {
    LqClock clock = lq_sequence_get_clock(change->sequence);
    clock.origin = origin;
    LqTime time;
    return lq_page_edit_read_time(change, &clock, &time)
               ? lq_edit_move_edge(change->sequence, change->setting->item,
                                   (LqEdge)change->setting->detail, time, change->problems)
               : NULL;
}

static LqSequence *set_edge(LqPageEdit *change) {
    return move_edge(change, change->sequence->range.start);
}

static LqSequence *set_length(LqPageEdit *change) {
    LqTick start = 0;
    lq_item_get_edge(change->sequence, change->setting->item, LQ_EDGE_START, &start);
    return move_edge(change, start);
}

static LqPageRow *add_time(LqPage *sheet, const char *title, LqEdge edge, LqTick origin,
                           LqSetter set) {
    LqClock clock = lq_sequence_get_clock(sheet->sequence);
    clock.origin = origin;
    LqTick tick = 0;
    lq_item_get_edge(sheet->sequence, sheet->item, edge, &tick);
    LqShortText shown = lq_time_show(&clock, lq_time_from_tick(tick), sheet->timeline->format);
    LqPageRow *setting = set_detail(lq_page_add_text(sheet, title, shown.text, set), edge);
    setting->tooltip = _("Frames, seconds such as 2.5 s, or a timecode");
    return setting;
}

LqPageRow *lq_page_add_edge(LqPage *sheet, const char *title, LqEdge edge) {
    return add_time(sheet, title, edge, sheet->sequence->range.start, set_edge);
}

LqPageRow *lq_page_add_length(LqPage *sheet, const char *title, LqEdge edge) {
    LqTick start = 0;
    lq_item_get_edge(sheet->sequence, sheet->item, LQ_EDGE_START, &start);
    return add_time(sheet, title, edge, start, set_length);
}

void lq_page_add_identity(LqPage *sheet, const char *heading, gsize name_offset) {
    lq_page_add(sheet, LQ_PAGE_HEADING, heading);
    lq_page_add_name(sheet, name_offset);
}

static void offer(LqPage *sheet, LqPageRow *setting, const char *action, LqItem item) {
    g_autoptr(GVariant) target = g_variant_ref_sink(
        g_variant_new("(ust)", (guint)item.kind, item.id ? item.id : "", item.at));
    setting->action = lq_scratch_keep(sheet->memory, g_action_print_detailed_name(action, target));
}

void lq_page_offer_key(LqPage *sheet, LqPageRow *setting, const char *action, const char *name) {
    g_autoptr(GVariant) target = g_variant_ref_sink(g_variant_new_string(name));
    setting->action = lq_scratch_keep(sheet->memory, g_action_print_detailed_name(action, target));
    setting->icon = "timeline-key-add-symbolic";
    setting->action_title = lq_page_print(sheet, _("Set a Key on %s"), setting->title);
}

void lq_page_offer_addition(LqPage *sheet, LqPageRow *setting, LqItem list, const char *title) {
    offer(sheet, setting, "timeline.add-element", list);
    setting->icon = "list-add-symbolic";
    setting->action_title = title;
}

void lq_page_offer_removal(LqPage *sheet, LqPageRow *setting, const char *title) {
    offer(sheet, setting, "timeline.remove-element", setting->item);
    setting->icon = "list-remove-symbolic";
    setting->action_title = title;
}
