/* The custom fields of a track. */
#include "edit/additions.h"
#include "page.h"

static LqSequence *set_track_value(LqPageEdit *edit) {
    return lq_edit_set_lane_key(edit->sequence, edit->row->item.id,
                                lq_timeline_get_time(edit->timeline), *edit->value, edit->problems);
}

static LqSequence *set_rail_use(LqPageEdit *edit) {
    return lq_edit_set_track_rail(edit->sequence, edit->row->item.id, edit->row->subject,
                                  edit->value->flag, edit->problems);
}

static void add_rails(LqPage *page, const LqPartField *field, const void *item) {
    const LqTrack *track = item;
    if (lq_track_get_property(page->plan, track).group != LQ_GROUP_POSE || track->aim)
        return;
    if (page->sequence->rails.count > 0)
        lq_page_add(page, LQ_PAGE_HEADING, _(field->label));
    LQ_EACH (rail, page->sequence->rails) {
        gboolean is_used = FALSE;
        LQ_EACH (id, track->rails)
            is_used |= g_str_equal(*id, (*rail)->id);
        lq_page_add_value(page, lq_plan_get_label(page->plan, LQ_PART_RAIL, (*rail)->id),
                          &(LqProperty){.type = LQ_TYPE_BOOL}, lq_value_from_flag(is_used),
                          set_rail_use)
            ->subject = (*rail)->id;
    }
}

static LqSequence *set_aim(LqPageEdit *edit) {
    const LqTrack *track = &edit->draft.track;
    const char *target = edit->value->name;
    if (*target && (track->keys.count > 0 || track->rails.count > 0))
        return lq_edit_add_aim(edit->sequence, track->binding, target, edit->problems);
    LqAim aim = track->aim ? *track->aim : (LqAim){0};
    aim.target = target;
    return lq_edit_put_item(edit->sequence, (LqItem){LQ_ITEM_AIM, track->id}, *target ? &aim : NULL,
                            edit->problems);
}

static void add_aim(LqPage *page, const LqPartField *field, const void *item) {
    const LqTrack *track = item;
    if (lq_channel_find(track->channel) != LQ_CHANNEL_ROTATION)
        return;
    LqChoices targets = lq_choices_new(NULL);
    lq_choices_add(&targets, "", _("Nothing"));
    lq_choices_add_targets(&targets, page, &(LqReference){.target = LQ_PART_BINDING}, "");
    lq_page_add_choice(page, _(field->label), targets, track->aim ? track->aim->target : "",
                       set_aim);
    if (track->aim)
        lq_page_add_fields(page, (LqItem){LQ_ITEM_AIM, page->item.id}, 0);
}

/* The keys can go to any channel of their type. */
static void add_channel(LqPage *page, const LqPartField *field, const void *item) {
    const LqTrack *track = item;
    if (!lq_plan_find_binding(page->plan, track->binding))
        return;
    g_autoptr(GPtrArray) properties =
        lq_node_list_properties(lq_plan_find_node(page->plan, track->binding));
    LqType type = lq_track_get_property(page->plan, track).type;
    LqChoices channels = lq_choices_new(NULL);
    LQ_EACH_POINTER (const LqProperty, property, properties)
        if (property->type == type && property->animatable && property->writable)
            lq_choices_add(&channels, property->path, lq_property_get_label(property));
    lq_page_add_member_choice(page, field, channels);
}

static void add_value(LqPage *page, const LqPartField *field, const void *item) {
    const LqTrack *track = item;
    const LqPlanBinding *binding = lq_plan_find_binding(page->plan, track->binding);
    LqProperty property = lq_track_get_property(page->plan, track);
    LqValue value;
    if (!track->aim && binding &&
        lq_frame_get_value(lq_transport_get_frame(page->timeline->transport), binding,
                           track->channel, &value))
        lq_page_offer_key(
            page, lq_page_add_value(page, _(field->label), &property, value, set_track_value),
            "timeline.key-lane", track->id);
}

const LqCustomField lq_track_fields[] = {
    {LQ_PART_TRACK, "channel", add_channel},
    {LQ_PART_TRACK, "keys", add_value},
    {LQ_PART_TRACK, "aim", add_aim},
    {LQ_PART_TRACK, "rails", add_rails},
    {0},
};
