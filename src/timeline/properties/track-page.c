/* The settings of a track. */
#include "edit/additions.h"
#include "edit/commands.h"
#include "fields/value-field.h"
#include "page.h"

static LqSequence *set_track_value(LqPageEdit *change) {
    return lq_edit_set_lane_key(change->sequence, change->setting->item.id,
                                lq_transport_get_time(change->timeline->document->transport),
                                *change->value, change->problems);
}

static LqSequence *set_rail_use(LqPageEdit *change) {
    return lq_edit_set_track_rail(change->sequence, change->setting->item.id,
                                  change->setting->subject, change->value->flag, change->problems);
}

static void add_rails(LqPage *sheet, const LqTrack *track) {
    if (sheet->sequence->rails.count > 0)
        lq_page_add(sheet, LQ_PAGE_HEADING, _("Follows Rails"));
    LQ_EACH (rail, sheet->sequence->rails) {
        gboolean is_used = FALSE;
        LQ_EACH (id, track->rails)
            is_used |= g_str_equal(*id, (*rail)->id);
        lq_page_add_value(sheet, lq_plan_get_label(sheet->plan, LQ_PART_RAIL, (*rail)->id),
                          &(LqProperty){.type = LQ_TYPE_BOOL}, lq_value_from_flag(is_used),
                          set_rail_use)
            ->subject = (*rail)->id;
    }
}

static LqSequence *set_aim(LqPageEdit *change) {
    const LqTrack *track = &change->draft.track;
    const char *target = change->value->name;
    if (*target && (track->keys.count > 0 || track->rails.count > 0))
        return lq_edit_add_aim(change->sequence, track->binding, target, change->problems);
    LqAim aim = track->aim ? *track->aim : (LqAim){0};
    aim.target = target;
    return lq_edit_put_item(change->sequence, (LqItem){LQ_ITEM_AIM, track->id},
                            *target ? &aim : NULL, change->problems);
}

void lq_page_add_roll(LqPage *sheet, gsize offset, LqLaneKind kind, LqKeys keys) {
    if (keys.count > 0) {
        lq_page_add(sheet, LQ_PAGE_NOTE, _("Its roll is keyed, in the row below it."));
        return;
    }
    g_autofree char *lane = lq_lane_make_name(kind, sheet->item.id);
    lq_page_offer_key(sheet, lq_page_add_number(sheet, _("Roll"), offset, LQ_UNIT_RADIAN),
                      "timeline.key-lane", lane);
}

static void add_aim(LqPage *sheet, const LqTrack *track) {
    LqChoices targets = lq_choices_new();
    lq_choices_add(&targets, "", _("Nothing"));
    lq_choices_add_parts(&targets, sheet, LQ_PART_BINDING, FALSE, "");
    lq_page_add_choice(sheet, _("Aims At"), targets, track->aim ? track->aim->target : "", set_aim);
    if (!track->aim)
        return;
    sheet->item.kind = LQ_ITEM_AIM;
    lq_page_add_vector(sheet, _("Offset"), offsetof(LqAim, offset))->tooltip =
        _("From the target, along its own axes");
    lq_page_add_roll(sheet, offsetof(LqAim, roll), LQ_LANE_AIM_ROLL, track->aim->roll_keys);
}

/* The keys can go to any channel of their type. */
static void add_channel(LqPage *sheet, const LqTrack *track, const LqProperty *present) {
    const LqPlanBinding *binding = lq_plan_find_binding(sheet->plan, track->binding);
    if (!binding)
        return;
    g_autoptr(GPtrArray) properties = lq_plan_list_properties(sheet->plan, binding);
    LqChoices channels = lq_choices_new();
    for (guint i = 0; i < properties->len; i++) {
        const LqProperty *property = properties->pdata[i];
        if (property->type == present->type && property->animatable && property->writable)
            lq_choices_add(&channels, property->path, lq_property_get_label(property));
    }
    lq_page_add_reference(sheet, _("Channel"), offsetof(LqTrack, channel), channels);
}

void lq_page_fill_track(LqPage *sheet, const LqTrack *track) {
    LqProperty property = lq_plan_get_lane_property(sheet->plan, &(LqLane){.track = track});
    lq_page_add_identity(sheet,
                         lq_page_print(sheet, _("%s Track"), lq_property_get_label(&property)),
                         offsetof(LqTrack, notes.name));
    LqChoices bindings = lq_choices_new();
    lq_choices_add_parts(&bindings, sheet, LQ_PART_BINDING, FALSE, "");
    lq_page_add_reference(sheet, _("Moves"), offsetof(LqTrack, binding), bindings);
    add_channel(sheet, track, &property);
    const LqPlanBinding *binding = lq_plan_find_binding(sheet->plan, track->binding);
    LqValue value;
    if (!track->aim && binding &&
        lq_frame_get_value(lq_transport_get_frame(sheet->timeline->document->transport), binding,
                           track->channel, &value)) {
        LqPageRow *setting =
            lq_page_add_value(sheet, _("Value"), &property, value, set_track_value);
        setting->tooltip = _("Sets a key at the playhead");
        lq_page_offer_key(sheet, setting, "timeline.key-lane", track->id);
    }
    lq_page_add_flag(sheet, _("Muted"), offsetof(LqTrack, muted));
    lq_page_add_flag(sheet, _("Locked"), offsetof(LqTrack, locked));
    LqChannel channel = lq_channel_find(track->channel);
    if (channel == LQ_CHANNEL_ROTATION)
        add_aim(sheet, track);
    if (channel <= LQ_CHANNEL_ROTATION && !track->aim)
        add_rails(sheet, track);
}
