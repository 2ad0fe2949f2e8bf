/* The property page of the selected keys. */
#include "curves/lane-sampler.h"
#include "edit/additions.h"
#include "fields/number-text.h"
#include "page.h"

/* Up to this many keys at one time count as a pose, and each shows its value. */
#define MAX_KEYS_IN_POSE 6

/* Changing the first key's time moves them all; changing the last one's scales them. */
static LqSequence *set_time(LqPageEdit *edit) {
    LqTimeline *timeline = edit->timeline;
    LqTimedSelection selection = lq_timeline_get_timed_selection(timeline);
    LqTimeSpan span = timeline->selected_span;
    const LqTime *pivot = edit->row->detail == LQ_EDGE_END ? &span.start : NULL;
    LqTime from = pivot ? span.end : span.start, to;
    if (!lq_page_edit_read_time(edit, timeline->axis.clock, &to))
        return NULL;
    LqSequence *revision = lq_edit_retime_selection(edit->sequence, &selection, pivot, from, to,
                                                    edit->placed, edit->problems);
    if (revision)
        timeline->near =
            lq_seconds_span_retime(timeline->near, &timeline->axis.clock, pivot, from, to);
    return revision;
}

static LqPageRow *add_time(LqPage *page, const char *title, LqTime time, LqEdge edge) {
    LqPageRow *row = lq_page_add_time(page, title, page->timeline->axis.clock, time, set_time);
    row->detail = edge;
    return row;
}

static LqLaneSampler open_sampler(const LqPlan *plan, const char *name) {
    LqLane lane;
    return lq_lane_find(lq_plan_get_sequence(plan), name, &lane) ? lq_lane_sampler_new(plan, &lane)
                                                                 : (LqLaneSampler){0};
}

static LqValue get_resolved_value(const LqLaneSampler *sampler, const LqKey *key) {
    LqValue value = key->value.shape == LQ_SHAPE_NONE ? sampler->property.value : key->value;
    if (key->value.shape == LQ_SHAPE_NONE)
        lq_lane_sampler_get_value(sampler, lq_time_from_tick(key->tick), &value);
    return value;
}

static LqSequence *set_value(LqPageEdit *edit) {
    edit->draft.key.value = *edit->value;
    return lq_page_edit_put(edit);
}

/* A choice is "", "parameter/" and a name, or "rail/" and an id. */
static LqSequence *set_source(LqPageEdit *edit) {
    LqKey *key = &edit->draft.key;
    const char *source = edit->value->name;
    g_auto(LqLaneSampler) sampler = open_sampler(edit->timeline->rows->plan, edit->row->item.id);
    key->value = *source ? (LqValue){0} : get_resolved_value(&sampler, key);
    key->parameter = g_str_has_prefix(source, "parameter/") ? strchr(source, '/') + 1 : NULL;
    key->rail = g_str_has_prefix(source, "rail/") ? strchr(source, '/') + 1 : NULL;
    key->distance = key->rail ? key->distance : NULL;
    return lq_page_edit_put(edit);
}

static LqSequence *set_distance(LqPageEdit *edit) {
    g_autoptr(GError) error = NULL;
    double distance;
    LqKey key = edit->draft.key;
    key.distance = *edit->value->name ? &distance : NULL;
    if (key.distance && !lq_number_read(edit->value->name, LQ_UNIT_METRE, &distance, &error))
        return lq_page_edit_refuse(edit, error->message);
    return lq_edit_put_item(edit->sequence, edit->row->item, &key, edit->problems);
}

static void add_source(LqPage *page, const LqKey *key, const LqProperty *property) {
    LqChoices choices = lq_choices_new(NULL);
    lq_choices_add(&choices, "", _("Its Own Value"));
    LQ_EACH (parameter, page->sequence->parameters)
        if (parameter->type == property->type)
            lq_choices_add(&choices, lq_page_print(page, "parameter/%s", parameter->name),
                           lq_page_print(page, _("Parameter %s"), parameter->name));
    if (property->group == LQ_GROUP_POSE)
        LQ_EACH (rail, page->sequence->rails)
            lq_choices_add(&choices, lq_page_print(page, "rail/%s", (*rail)->id),
                           lq_page_print(page, _("Locked to %s"),
                                         lq_plan_get_label(page->plan, LQ_PART_RAIL, (*rail)->id)));
    const char *source = key->parameter ? lq_page_print(page, "parameter/%s", key->parameter)
                         : key->rail    ? lq_page_print(page, "rail/%s", key->rail)
                                        : "";
    const LqPageRow *added = lq_page_add_choice(page, _("Takes"), choices, source, set_source);
    if (added->property.values.count == 1)
        g_ptr_array_set_size(page->rows, (int)page->rows->len - 1);
    if (key->rail)
        lq_page_add_text(page, _("Distance"),
                         key->distance ? lq_number_show(*key->distance).text : "", set_distance)
            ->tooltip = _("Metres along the path. Leave it empty to follow the rail");
}

static LqSequence *set_interpolation(LqPageEdit *edit) {
    guint choice = lq_page_edit_get_choice(edit) + LQ_INTERPOLATION_STEP;
    if (choice > LQ_INTERPOLATION_EASE_IN_OUT)
        return lq_sequence_ref(edit->sequence);
    return lq_edit_set_interpolation(edit->sequence, lq_timeline_get_keys(edit->timeline), choice,
                                     edit->problems);
}

static LqSequence *set_tangents(LqPageEdit *edit) {
    guint choice = lq_page_edit_get_choice(edit);
    if (choice > LQ_TANGENTS_BROKEN)
        return lq_sequence_ref(edit->sequence);
    return lq_edit_set_tangents(edit->sequence, edit->timeline->rows->plan,
                                lq_timeline_get_keys(edit->timeline), choice, edit->problems);
}

/* What the selected keys that can curve have in common. A name is NULL where there is none. */
typedef struct {
    const char *interpolation, *tangents;
    gboolean has_smooth_span;
} KeyModes;

static const char *agree(const char *so_far, const char *name) {
    return !so_far || g_str_equal(so_far, name) ? name : _("Mixed");
}

static KeyModes compare_keys(const LqPage *page) {
    KeyModes modes = {0};
    LqKeyRefs keys = lq_timeline_get_keys(page->timeline);
    const char *name = NULL;
    LqLane lane = {0};
    gboolean curves = FALSE;
    LQ_EACH (ref, keys) {
        if (ref->track != name)
            curves = lq_lane_find(page->sequence, name = ref->track, &lane) &&
                     !lq_type_is_discrete(lq_lane_get_property(page->plan, &lane).type);
        const LqKey *key = curves ? lq_keys_find(lane.keys, ref->tick) : NULL;
        if (!key)
            continue;
        LqInterpolation span = key->interpolation ? key->interpolation : LQ_INTERPOLATION_LINEAR;
        modes.interpolation = agree(modes.interpolation, lq_form_interpolation.choices[span]);
        modes.tangents = agree(modes.tangents, lq_form_tangents.choices[key->tangents]);
        modes.has_smooth_span |=
            key->interpolation == LQ_INTERPOLATION_CUBIC ||
            (key > lane.keys.items && key[-1].interpolation == LQ_INTERPOLATION_CUBIC);
    }
    return modes;
}

static gboolean add_modes(LqPage *page) {
    KeyModes modes = compare_keys(page);
    if (modes.interpolation)
        lq_page_add_choice(page, _("Interpolation"),
                           lq_choices_new(lq_form_interpolation.choices + LQ_INTERPOLATION_STEP),
                           modes.interpolation, set_interpolation)
            ->tooltip = _("How the value changes between this key and the next");
    if (modes.has_smooth_span)
        lq_page_add_choice(page, _("Tangents"), lq_choices_new(lq_form_tangents.choices),
                           modes.tangents, set_tangents);
    return modes.has_smooth_span;
}

/* The field holds display numbers, so only a component that differs from them is stored. */
static LqSequence *set_slope(LqPageEdit *edit) {
    LqKey *key = &edit->draft.key;
    LqValue *slope = G_STRUCT_MEMBER_P(key, edit->row->detail);
    g_auto(LqLaneSampler) sampler = open_sampler(edit->timeline->rows->plan, edit->row->item.id);
    LqValue value = get_resolved_value(&sampler, key);
    for (guint i = 0; i < lq_shape_count_parts(edit->value->shape); i++)
        if (edit->value->parts[i] != edit->row->property.value.parts[i])
            *slope = lq_slope_with_display(&value, slope, sampler.property.unit, i,
                                           edit->value->parts[i]);
    lq_key_set_tangents(key, key->tangents, key->in, key->out);
    return lq_page_edit_put(edit);
}

static void add_slope(LqPage *page, const char *title, const LqLaneSampler *sampler,
                      const LqKey *key, gsize offset) {
    const LqValue *slope = G_STRUCT_MEMBER_P(key, offset);
    if (slope->shape != lq_type_get_shape(sampler->property.type))
        return;
    LqProperty plain = {.type = slope->shape == LQ_SHAPE_NUMBER ? LQ_TYPE_FLOAT : LQ_TYPE_VECTOR};
    LqValue value = get_resolved_value(sampler, key), shown = {lq_type_get_shape(plain.type)};
    lq_slope_to_display(&value, slope, sampler->property.unit, shown.parts);
    LqPageRow *row = lq_page_add_value(page, title, &plain, shown, set_slope);
    row->detail = offset;
    row->tooltip = _("The change per second, in degrees for an angle");
}

static void describe_one(LqPage *page, const LqKey *key) {
    g_auto(LqLaneSampler) sampler = open_sampler(page->plan, page->item.id);
    lq_page_add(page, LQ_PAGE_HEADING,
                lq_page_print(page, _("%s Key"), lq_property_get_label(&sampler.property)));
    add_time(page, _("Time"), page->timeline->selected_span.start, LQ_EDGE_WHOLE);
    add_source(page, key, &sampler.property);
    if (!key->parameter && !key->rail)
        lq_page_add_value(page, _("Value"), &sampler.property, key->value, set_value);
    if (!add_modes(page))
        return;
    gboolean is_broken = key->tangents == LQ_TANGENTS_BROKEN;
    if (is_broken)
        add_slope(page, _("Slope In"), &sampler, key, offsetof(LqKey, in));
    add_slope(page, is_broken ? _("Slope Out") : _("Slope"), &sampler, key, offsetof(LqKey, out));
}

static void add_pose(LqPage *page, LqKeyRefs keys) {
    LQ_EACH (ref, keys) {
        LqLane lane;
        if (!lq_lane_find(page->sequence, ref->track, &lane))
            continue;
        const LqKey *key = lq_keys_find(lane.keys, ref->tick);
        LqProperty property = lq_lane_get_property(page->plan, &lane);
        if (key && key->value.shape != LQ_SHAPE_NONE)
            lq_page_add_value(page, lq_property_get_label(&property), &property, key->value,
                              set_value)
                ->item = (LqItem){LQ_ITEM_KEY, g_intern_string(ref->track), ref->tick};
    }
}

/* Offsets only the selected keys of this row's channel. */
static LqSequence *set_offset(LqPageEdit *edit) {
    LqKeyRefs keys = lq_timeline_get_keys(edit->timeline);
    g_autoptr(GArray) chosen = lq_key_array_new();
    LqLane lane;
    LQ_EACH (ref, keys)
        if (lq_lane_find(edit->sequence, ref->track, &lane) &&
            g_str_equal(lq_lane_get_property(edit->timeline->rows->plan, &lane).path,
                        edit->row->subject))
            g_array_append_vals(chosen, ref, 1);
    return lq_edit_offset_keys(edit->sequence, lq_key_array_get(chosen), *edit->value,
                               edit->problems);
}

static void add_offsets(LqPage *page) {
    g_autoptr(GHashTable) channels = g_hash_table_new(g_str_hash, g_str_equal);
    LQ_EACH (row, page->timeline->rows->list)
        LQ_EACH (lane, row->lanes) {
            if (!g_hash_table_contains(page->timeline->selected_ticks, lane->name))
                continue;
            LqProperty property = lq_lane_get_property(page->plan, &lane->lane);
            if (lq_type_is_discrete(property.type) ||
                !g_hash_table_add(channels, (gpointer)property.path))
                continue;
            if (g_hash_table_size(channels) == 1)
                lq_page_add(page, LQ_PAGE_HEADING, _("Add to Each Key"));
            property.constraint = LQ_CONSTRAINT_NONE;
            property.type = property.type == LQ_TYPE_COLOR ? LQ_TYPE_VECTOR : property.type;
            lq_page_add_value(page, lq_property_get_label(&property), &property,
                              lq_type_get_neutral_value(property.type), set_offset)
                ->subject = property.path;
        }
}

void lq_page_fill_keys(LqPage *page) {
    LqKeyRefs keys = lq_timeline_get_keys(page->timeline);
    if (keys.count == 1) {
        describe_one(page, lq_item_find(page->sequence, page->item));
        return;
    }
    LqTimeSpan span = page->timeline->selected_span;
    gboolean is_moment = lq_time_compare(span.start, span.end) == 0;
    gboolean is_pose = is_moment && keys.count <= MAX_KEYS_IN_POSE;
    lq_page_add(page, LQ_PAGE_HEADING, lq_page_print(page, _("%u Keys"), keys.count));
    add_time(page, is_moment ? _("Time") : _("First"), span.start, LQ_EDGE_WHOLE)->tooltip =
        _("Moves them all");
    if (!is_moment)
        add_time(page, _("Last"), span.end, LQ_EDGE_END)->tooltip = _("Scales them in time");
    if (is_pose)
        add_pose(page, keys);
    add_modes(page);
    if (!is_pose)
        add_offsets(page);
}
