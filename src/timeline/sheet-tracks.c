/* The settings of a binding, and of a track. */
#include "edit/additions.h"
#include "edit/commands.h"
#include "field.h"
#include "sheet.h"

static LqSequence *set_track_value(LqChange *change) {
    return lq_edit_set_lane_key(change->sequence, change->setting->item.id,
                                lq_document_get_time(change->timeline->document), *change->value,
                                change->problems);
}

static gboolean is_animated(const LqTrack *track) {
    return track && !track->muted &&
           (track->keys.count > 0 || track->rails.count > 0 || track->aim);
}

static LqSequence *set_channel(LqChange *change) {
    const char *binding = change->setting->item.id, *channel = change->setting->subject;
    if (is_animated(lq_sequence_find_track_for(change->sequence, binding, channel)))
        return lq_edit_set_key(change->sequence, binding, channel,
                               lq_document_get_time(change->timeline->document), *change->value,
                               change->problems);
    return lq_edit_set_base(change->sequence, binding, channel, *change->value, change->problems);
}

static gboolean get_value(const LqSheet *sheet, const char *binding, const char *channel,
                          LqValue *out) {
    const LqPlanBinding *resolved = lq_plan_find_binding(sheet->plan, binding);
    return resolved && lq_frame_get_value(lq_document_get_frame(sheet->timeline->document),
                                          resolved, channel, out);
}

void lq_sheet_describe_binding(LqSheet *sheet, const LqBinding *binding) {
    const LqPlanBinding *resolved = lq_plan_find_binding(sheet->plan, binding->id);
    lq_sheet_add_identity(sheet, resolved && resolved->is_camera ? _("Camera") : _("Object"),
                          offsetof(LqBinding, notes.name));
    if (!resolved) {
        lq_sheet_add(sheet, LQ_SETTING_NOTE,
                     _("It is not in the World. Rebind it under Problems."));
        return;
    }
    lq_sheet_add(sheet, LQ_SETTING_HEADING, _("At the Playhead"));
    const LqWorld *world = lq_plan_get_world(sheet->plan);
    g_autoptr(GPtrArray) properties = lq_node_list_properties(
        resolved->node == LQ_NONE ? NULL : &world->nodes.items[resolved->node]);
    for (guint i = 0; i < properties->len; i++) {
        const LqProperty *property = properties->pdata[i];
        LqValue value;
        if (!property->writable || !get_value(sheet, binding->id, property->path, &value))
            continue;
        LqSetting *setting = lq_sheet_add_value(sheet, lq_property_get_title(property), property,
                                                value, set_channel);
        setting->subject = property->path;
        setting->tooltip = _("Sets a key where this is animated, and otherwise its fixed value");
    }
}

static LqSequence *set_rail_use(LqChange *change) {
    return lq_edit_set_track_rail(change->sequence, change->setting->item.id,
                                  change->setting->subject, change->value->flag, change->problems);
}

static void add_rails(LqSheet *sheet, const LqTrack *track) {
    if (sheet->sequence->rails.count > 0)
        lq_sheet_add(sheet, LQ_SETTING_HEADING, _("Follows Rails"));
    LQ_EACH (rail, sheet->sequence->rails) {
        gboolean is_used = FALSE;
        LQ_EACH (id, track->rails)
            is_used |= g_str_equal(*id, (*rail)->id);
        lq_sheet_add_value(sheet, lq_plan_get_title(sheet->plan, LQ_PART_RAIL, (*rail)->id),
                           &(LqProperty){.type = LQ_TYPE_BOOL}, lq_value_from_flag(is_used),
                           set_rail_use)
            ->subject = (*rail)->id;
    }
}

static LqSequence *set_aim(LqChange *change) {
    const LqTrack *track = &change->draft.track;
    const char *target = change->value->name;
    if (*target && (track->keys.count > 0 || track->rails.count > 0))
        return lq_edit_add_aim(change->sequence, track->binding, target, change->problems);
    LqAim aim = track->aim ? *track->aim : (LqAim){0};
    aim.target = target;
    return lq_edit_put_item(change->sequence, (LqItem){LQ_ITEM_AIM, track->id},
                            *target ? &aim : NULL, change->problems);
}

void lq_sheet_add_roll(LqSheet *sheet, gsize offset, LqLaneKind kind, LqKeys keys) {
    if (keys.count > 0) {
        lq_sheet_add(sheet, LQ_SETTING_NOTE, _("Its roll is keyed, in the row below it."));
        return;
    }
    g_autofree char *lane = lq_lane_make_name(kind, sheet->item.id);
    g_autoptr(GVariant) target = g_variant_ref_sink(g_variant_new_string(lane));
    g_autofree char *action = g_action_print_detailed_name("timeline.key-lane", target);
    LqSetting *roll = lq_sheet_add_number(sheet, _("Roll"), offset, LQ_UNIT_RADIAN);
    roll->action = lq_sheet_print(sheet, "%s", action);
    roll->icon = "timeline-key-add-symbolic";
    roll->action_title = _("Key the Roll");
}

static void add_aim(LqSheet *sheet, const LqTrack *track) {
    LqChoices targets = lq_choices_new();
    lq_choices_add(&targets, "", _("Nothing"));
    lq_choices_add_parts(&targets, sheet, LQ_PART_BINDING, FALSE, "");
    lq_sheet_add_choice(sheet, _("Aims At"), targets, track->aim ? track->aim->target : "",
                        set_aim);
    if (!track->aim)
        return;
    sheet->item.kind = LQ_ITEM_AIM;
    lq_sheet_add_vector(sheet, _("Offset"), offsetof(LqAim, offset))->tooltip =
        _("From the target, along its own axes");
    lq_sheet_add_roll(sheet, offsetof(LqAim, roll), LQ_LANE_AIM_ROLL, track->aim->roll_keys);
}

void lq_sheet_describe_track(LqSheet *sheet, const LqTrack *track) {
    LqProperty property = lq_plan_get_lane_property(sheet->plan, &(LqLane){.track = track});
    lq_sheet_add_identity(sheet,
                          lq_sheet_print(sheet, _("%s Track"), lq_property_get_title(&property)),
                          offsetof(LqTrack, notes.name));
    LqChoices bindings = lq_choices_new();
    lq_choices_add_parts(&bindings, sheet, LQ_PART_BINDING, FALSE, "");
    lq_sheet_add_reference(sheet, _("Moves"), offsetof(LqTrack, binding), bindings);
    LqValue value;
    if (!track->aim && get_value(sheet, track->binding, track->channel, &value))
        lq_sheet_add_value(sheet, _("Value"), &property, value, set_track_value)->tooltip =
            _("Sets a key at the playhead");
    lq_sheet_add_flag(sheet, _("Muted"), offsetof(LqTrack, muted));
    lq_sheet_add_flag(sheet, _("Locked"), offsetof(LqTrack, locked));
    LqChannel channel = lq_channel_find(track->channel);
    if (channel == LQ_CHANNEL_ROTATION)
        add_aim(sheet, track);
    if (channel <= LQ_CHANNEL_ROTATION && !track->aim)
        add_rails(sheet, track);
}
