#include "page.h"

#include "edit/draft.h"
#include "model/choice-labels.h"

void lq_page_free(LqPage *page) {
    g_ptr_array_unref(page->rows);
    g_ptr_array_unref(page->memory);
    lq_plan_unref(page->plan);
    g_free(page);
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
    if (a->rows->len != b->rows->len)
        return FALSE;
    for (guint i = 0; i < a->rows->len; i++) {
        const LqPageRow *first = a->rows->pdata[i], *second = b->rows->pdata[i];
        if (first->kind != second->kind || first->property.type != second->property.type ||
            first->property.unit != second->property.unit ||
            (first->kind != LQ_PAGE_NOTE && !g_str_equal(first->title, second->title)) ||
            g_strcmp0(first->button.action, second->button.action) != 0 ||
            !have_same_choices(first, second))
            return FALSE;
    }
    return TRUE;
}

const char *lq_page_print(LqPage *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return lq_scratch_keep(page->memory, text);
}

LqPageRow *lq_page_add(LqPage *page, LqPageRowKind kind, const char *title) {
    LqPageRow row = {kind, title, .item = page->item};
    LqPageRow *added = g_memdup2(&row, sizeof row);
    g_ptr_array_add(page->rows, added);
    return added;
}

LqPageRow *lq_page_add_value(LqPage *page, const char *title, const LqProperty *property,
                             LqValue value, LqSetter set) {
    LqPageRow *row = lq_page_add(page, LQ_PAGE_VALUE, title);
    row->property = (LqProperty){title,
                                 property->type,
                                 value,
                                 .label = property->label ? title : NULL,
                                 .values = property->values,
                                 .constraint = property->constraint,
                                 .unit = property->unit};
    row->set = set;
    return row;
}

LqPageRow *lq_page_add_text(LqPage *page, const char *title, const char *text, LqSetter set) {
    return lq_page_add_value(page, title, &(LqProperty){.type = LQ_TYPE_ENUM},
                             lq_value_from_name(lq_page_print(page, "%s", text ? text : "")), set);
}

LqPageRow *lq_page_add_time(LqPage *page, const char *title, LqClock clock, LqTime time,
                            LqSetter set) {
    return lq_page_add_text(page, title, lq_time_show(&clock, time, page->timeline->format).text,
                            set);
}

LqChoices lq_choices_new(const char *const *names) {
    LqChoices choices = {g_ptr_array_new(), g_ptr_array_new_null_terminated(1, NULL, TRUE)};
    for (; names && *names; names++)
        lq_choices_add(&choices, *names, lq_choice_get_label(*names));
    return choices;
}

void lq_choices_add(LqChoices *choices, const char *value, const char *label) {
    g_ptr_array_add(choices->values, (gpointer)value);
    g_ptr_array_add(choices->labels, (gpointer)label);
}

void lq_choices_add_targets(LqChoices *choices, LqPage *page, const LqReference *reference,
                            const char *prefix) {
    LqParts parts = lq_sequence_get_parts(page->sequence, reference->target);
    LQ_EACH (part, parts)
        if (!reference->needs_camera || lq_plan_is_camera(page->plan, lq_part_get_id(*part)))
            lq_choices_add(choices, lq_page_print(page, "%s%s", prefix, lq_part_get_id(*part)),
                           lq_part_get_label(page->plan, page->sequence, reference->target, *part));
}

LqPageRow *lq_page_add_choice(LqPage *page, const char *title, LqChoices choices, const char *value,
                              LqSetter set) {
    value = value ? value : "";
    if (!g_ptr_array_find_with_equal_func(choices.values, value, g_str_equal, NULL))
        lq_choices_add(&choices, value, value);
    LqProperty property = {.type = LQ_TYPE_ENUM, .values.count = choices.values->len};
    property.values.items = lq_scratch_keep(page->memory, g_ptr_array_free(choices.values, FALSE));
    LqPageRow *row = lq_page_add_value(page, title, &property, lq_value_from_name(value), set);
    row->labels = lq_scratch_keep(page->memory, g_ptr_array_free(choices.labels, FALSE));
    return row;
}

LqSequence *lq_page_edit_put(LqPageEdit *edit) {
    return lq_edit_put_item(edit->sequence, edit->row->item, &edit->draft, edit->problems);
}

LqSequence *lq_page_edit_refuse(LqPageEdit *edit, const char *message) {
    return lq_edit_refuse(edit->problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL, "%s", message);
}

gboolean lq_page_edit_read_time(LqPageEdit *edit, LqClock clock, LqTime *out) {
    g_autoptr(GError) error = NULL;
    if (lq_time_read(&clock, edit->value->name, edit->timeline->format, out, &error))
        return TRUE;
    lq_page_edit_refuse(edit, error->message);
    return FALSE;
}

guint lq_page_edit_get_choice(const LqPageEdit *edit) {
    return lq_property_find_value(&edit->row->property, edit->value->name);
}

const char *lq_page_name_action(LqPage *page, const char *action, GVariant *target) {
    g_autoptr(GVariant) held = g_variant_ref_sink(target);
    return lq_scratch_keep(page->memory, g_action_print_detailed_name(action, held));
}

static GVariant *new_item_target(LqItem item) {
    return g_variant_new("(ust)", (guint)item.kind, item.id ? item.id : "", item.at);
}

void lq_page_offer_key(LqPage *page, LqPageRow *row, const char *action, const char *name) {
    row->button = (LqPageButton){lq_page_name_action(page, action, g_variant_new_string(name)),
                                 "timeline-key-add-symbolic",
                                 lq_page_print(page, _("Set a Key on %s"), row->title)};
}

void lq_page_offer_addition(LqPage *page, LqPageRow *row, LqItemKind elements, const char *title) {
    GVariant *list = new_item_target((LqItem){elements, page->item.id});
    row->button = (LqPageButton){lq_page_name_action(page, "timeline.add-element", list),
                                 "list-add-symbolic", title};
}

void lq_page_offer_removal(LqPage *page, LqPageRow *row, const char *title) {
    row->button = (LqPageButton){
        lq_page_name_action(page, "timeline.remove-element", new_item_target(row->item)),
        "list-remove-symbolic", title};
}
