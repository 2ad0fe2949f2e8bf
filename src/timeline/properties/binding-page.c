/* The settings of a binding: every field that the inspector has for it. The binding is the
 * document's selection too, so the document can set its keys and base values. */
#include "fields/value-field.h"
#include "keying.h"
#include "page.h"

static LqSequence *put_channel(LqPageEdit *change, LqValue value) {
    LqDocument *document = change->timeline->document;
    const char *channel = g_intern_string(change->setting->subject);
    g_autofree char *name = g_strdup_printf(_("Change %s"), change->setting->title);
    gboolean is_done = lq_keying_is_animated(document, channel)
                           ? lq_keying_key_value(document, channel, value, change->problems)
                           : lq_keying_set_base(document, name, channel, &value, change->problems);
    return is_done ? lq_sequence_ref(lq_document_get_accepted(document)) : NULL;
}

static LqSequence *set_channel(LqPageEdit *change) {
    return put_channel(change, *change->value);
}

static LqSequence *set_fov_x(LqPageEdit *change) {
    LqLens on_its_side = {.fov_y = change->value->number};
    return put_channel(
        change, lq_value_from_number(lq_lens_get_fov_x(
                    &on_its_side, 1 / lq_posing_get_aspect(change->timeline->document->posing))));
}

static void add_field(LqPage *sheet, const char *title, const LqProperty *property, LqValue value,
                      LqSetter set) {
    LqPageRow *setting = lq_page_add_value(sheet, title, property, value, set);
    setting->subject = property->path;
    setting->tooltip = _("Sets a key where this is animated, and otherwise its fixed value");
    if (property->animatable)
        lq_page_offer_key(sheet, setting, "timeline.key-channel", property->path);
}

static void add_channels(LqPage *sheet, const LqPlanBinding *binding) {
    lq_page_add(sheet, LQ_PAGE_HEADING, _("At the Playhead"));
    g_autoptr(GPtrArray) properties = lq_plan_list_properties(sheet->plan, binding);
    for (guint i = 0; i < properties->len; i++) {
        const LqProperty *property = properties->pdata[i];
        gboolean is_fov = lq_property_get_channel(property) == LQ_CHANNEL_FOV_Y;
        LqValue value;
        if (!property->writable ||
            !lq_frame_get_value(lq_transport_get_frame(sheet->timeline->document->transport),
                                binding, property->path, &value))
            continue;
        add_field(sheet, is_fov ? _("Vertical Angle") : lq_property_get_label(property), property,
                  value, set_channel);
        if (!is_fov)
            continue;
        value.number = lq_lens_get_fov_x(&(LqLens){.fov_y = value.number},
                                         lq_posing_get_aspect(sheet->timeline->document->posing));
        add_field(sheet, _("Horizontal Angle"), property, value, set_fov_x);
    }
}

void lq_page_fill_binding(LqPage *sheet, const LqBinding *binding) {
    const LqPlanBinding *resolved = lq_plan_find_binding(sheet->plan, binding->id);
    lq_page_add_identity(sheet, resolved && resolved->is_camera ? _("Camera") : _("Object"),
                         offsetof(LqBinding, notes.name));
    if (resolved)
        add_channels(sheet, resolved);
    else
        lq_page_add(sheet, LQ_PAGE_NOTE, _("It is not in the World."));
    if (binding->kind == LQ_BINDING_CAMERA)
        return;
    if (binding->base.count > 0)
        lq_page_add_button(sheet, _("Use the World’s Values"), "timeline.clear-base");
    lq_page_add_button(sheet, _("Rebind…"), "timeline.rebind");
}
