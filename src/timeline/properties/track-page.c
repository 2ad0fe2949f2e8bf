/* The custom fields of a track. */
#include "edit/additions.h"
#include "edit/rails.h"
#include "keying.h"
#include "page.h"

/* Through the document where possible, which moves a rail instead of keying under it. */
static LqSequence *set_track_value(LqPageEdit *edit) {
    LqDocument *document = edit->timeline->document;
    if (edit->draft.track.muted ||
        g_strcmp0(edit->draft.track.binding, lq_selection_get_binding(document->selection)) != 0)
        return lq_keying_put_lane_key(document, edit->sequence, edit->row->item.id,
                                      lq_transport_get_scene_time(document->transport),
                                      *edit->value, edit->problems);

    return lq_keying_key_value(document, g_intern_string(edit->draft.track.channel), *edit->value,
                               edit->problems)
               ? lq_sequence_ref(lq_document_get_accepted(document))
               : NULL;
}

/* A rail that turns nothing yet takes the heading that suits this binding. */
static LqSequence *set_rail_use(LqPageEdit *edit) {
    const LqTrack *track = &edit->draft.track;
    LqRail rail =
        *(const LqRail *)lq_sequence_find(edit->sequence, LQ_PART_RAIL, edit->row->subject);
    gboolean is_first_to_turn = edit->value->flag &&
                                lq_channel_find(track->channel) == LQ_CHANNEL_ROTATION &&
                                rail.heading == 0;
    LQ_EACH (other, edit->sequence->tracks)
        LQ_EACH (id, (*other)->rails)
            is_first_to_turn &= !g_str_equal(*id, rail.id) ||
                                lq_channel_find((*other)->channel) != LQ_CHANNEL_ROTATION;
    if (is_first_to_turn)
        rail.heading =
            lq_node_get_heading(lq_plan_find_node(edit->timeline->rows->plan, track->binding));
    g_autoptr(LqSequence) headed = lq_sequence_with(edit->sequence, LQ_PART_RAIL, &rail);
    return lq_edit_set_track_rail(headed, track->id, rail.id, edit->value->flag, edit->problems);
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
    if (!*target)
        return lq_edit_put_item(edit->sequence, (LqItem){LQ_ITEM_AIM, track->id}, NULL,
                                edit->problems);
    if (!track->aim)
        return lq_edit_add_aim(edit->timeline->rows->plan, edit->sequence, track->binding,
                               track->channel, target, NULL, edit->problems);
    LqAim aim = *track->aim;
    aim.target = target;
    return lq_edit_put_item(edit->sequence, (LqItem){LQ_ITEM_AIM, track->id}, &aim, edit->problems);
}

/* An offset from an older file is in the target's units, until the user says otherwise. */
static void add_offset_units(LqPage *page, const LqPartField *field, const void *item) {
    const LqTrack *track = lq_sequence_find(page->sequence, LQ_PART_TRACK, page->item.id);
    if (track->aim->offset_units != LQ_OFFSET_METRES && lq_vec3_length(track->aim->offset) > 0)
        lq_page_add_member(page, field);
    page->skips_rest =
        lq_channel_find(track->channel) != LQ_CHANNEL_ROTATION; /* a focus does not turn */
}

static LqSequence *set_offset(LqPageEdit *edit) {
    LqAim *aim = &edit->draft.aim;
    if (lq_vec3_length(aim->offset) == 0)
        aim->offset_units = LQ_OFFSET_METRES;
    return lq_page_set_member(edit);
}

static void add_aim(LqPage *page, const LqPartField *field, const void *item) {
    const LqTrack *track = item;
    LqChannel channel = lq_channel_find(track->channel);
    if (channel != LQ_CHANNEL_ROTATION && channel != LQ_CHANNEL_FOCUS_DISTANCE)
        return;
    LqChoices targets = lq_choices_new(NULL);
    lq_choices_add(&targets, "", _("Nothing"));
    lq_choices_add_targets(&targets, page, &(LqReference){.target = LQ_PART_BINDING}, "");
    lq_page_add_choice(page, channel == LQ_CHANNEL_ROTATION ? _(field->label) : _("Keeps in Focus"),
                       targets, track->aim ? track->aim->target : "", set_aim);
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
    {LQ_ITEM_AIM, "offset", .set = set_offset},
    {LQ_ITEM_AIM, "offset_units", add_offset_units},
    {0},
};
