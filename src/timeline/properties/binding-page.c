/* The channels of a binding, as in the inspector. The binding is the document's selection, so the
 * document can set its keys and base values. */
#include "edit/attach.h"
#include "edit/timebase.h"
#include "keying.h"
#include "page.h"

static LqSequence *put_channel(LqPageEdit *edit, LqValue value) {
    LqDocument *document = edit->timeline->document;
    const char *channel = g_intern_string(edit->row->subject);
    g_autofree char *name = g_strdup_printf(_("Change %s"), edit->row->title);
    gboolean is_done = lq_keying_is_animated(document, channel)
                           ? lq_keying_key_value(document, channel, value, edit->problems)
                           : lq_keying_set_base(document, name, channel, &value, edit->problems);
    return is_done ? lq_sequence_ref(lq_document_get_accepted(document)) : NULL;
}

static LqSequence *set_channel(LqPageEdit *edit) {
    return put_channel(edit, *edit->value);
}

static LqSequence *set_fov_x(LqPageEdit *edit) {
    double aspect = lq_posing_get_aspect(edit->timeline->document->posing);
    return put_channel(edit, lq_value_from_number(lq_fov_convert(edit->value->number, 1 / aspect)));
}

static void add_field(LqPage *page, const char *title, const LqProperty *property, LqValue value,
                      LqSetter set) {
    LqPageRow *row = lq_page_add_value(page, title, property, value, set);
    row->subject = property->path;
    row->tooltip = _("Sets a key where this is animated, and otherwise its fixed value");
    if (property->animatable)
        lq_page_offer_key(page, row, "timeline.key-channel", property->path);
}

static void add_channels(LqPage *page, const char *heading, const LqPlanBinding *binding) {
    lq_page_add(page, LQ_PAGE_HEADING, heading);
    g_autoptr(GPtrArray) properties =
        lq_node_list_properties(lq_plan_find_node(page->plan, binding->id));
    LQ_EACH_POINTER (const LqProperty, property, properties) {
        gboolean is_fov = lq_property_get_channel(property) == LQ_CHANNEL_FOV_Y;
        LqValue value;
        if (!property->writable ||
            !lq_frame_get_value(lq_transport_get_frame(page->timeline->transport), binding,
                                property->path, &value))
            continue;
        add_field(page, is_fov ? _("Vertical FOV") : lq_property_get_label(property), property,
                  value, set_channel);
        if (!is_fov)
            continue;
        value.number =
            lq_fov_convert(value.number, lq_posing_get_aspect(page->timeline->document->posing));
        add_field(page, _("Horizontal FOV"), property, value, set_fov_x);
    }
}

static void add_base(LqPage *page, const LqPartField *field, const void *item) {
    const LqBinding *binding = item;
    const LqPlanBinding *resolved = lq_plan_find_binding(page->plan, binding->id);
    if (resolved)
        add_channels(page, _(field->label), resolved);
    else
        lq_page_add(page, LQ_PAGE_NOTE, _("The bound object is not in the World."));
    if (binding->kind == LQ_BINDING_CAMERA)
        return;
    if (binding->base.count > 0)
        lq_page_add(page, LQ_PAGE_BUTTON, _("Use the World’s Values"))->button.action =
            "timeline.clear-base";
    lq_page_add(page, LQ_PAGE_BUTTON, _("Rebind…"))->button.action = "timeline.rebind";
}

static LqSequence *set_parent(LqPageEdit *edit) {
    return lq_edit_attach(lq_transport_get_frame(edit->timeline->transport), edit->row->item.id,
                          *edit->value->name ? edit->value->name : NULL, NULL, edit->problems);
}

static void add_parent(LqPage *page, const LqPartField *field, const void *item) {
    const LqBinding *binding = item;
    LqChoices parents = lq_choices_new(NULL);
    lq_choices_add(&parents, "", _("Nothing"));
    LQ_EACH (other, page->sequence->bindings)
        if (*other != binding)
            lq_choices_add(&parents, (*other)->id,
                           lq_plan_get_label(page->plan, LQ_PART_BINDING, (*other)->id));
    lq_page_add_choice(page, _(field->label), parents, binding->parent, set_parent);
}

static LqClock get_lag_clock(const LqSequence *sequence) {
    return (LqClock){0, sequence->ticks_per_second, sequence->rate};
}

static LqSequence *set_lag(LqPageEdit *edit) {
    LqTime time;
    LqTick lag;
    g_autoptr(LqSequence) fitted =
        lq_page_edit_read_time(edit, get_lag_clock(edit->sequence), &time)
            ? lq_edit_fit_time(edit->sequence, time, &lag, edit->problems)
            : NULL;
    if (!fitted)
        return NULL;
    edit->draft.binding.lag = lag;
    return lq_sequence_with(fitted, LQ_PART_BINDING, &edit->draft.binding);
}

static void add_lag(LqPage *page, const LqPartField *field, const void *item) {
    const LqBinding *binding = item;
    if (binding->parent || binding->lag > 0)
        lq_page_add_time(page, _(field->label), get_lag_clock(page->sequence),
                         lq_time_from_tick(binding->lag), set_lag);
}

const LqCustomField lq_binding_fields[] = {
    {LQ_PART_BINDING, "parent", add_parent},
    {LQ_PART_BINDING, "lag", add_lag},
    {LQ_PART_BINDING, "base", add_base},
    {0},
};
