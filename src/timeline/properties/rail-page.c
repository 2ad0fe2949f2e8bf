/* The custom fields of a rail and its path. */
#include "fields/number-text.h"
#include "page.h"

/* A longer path is edited in the viewport. */
#define MAX_POINTS_SHOWN 100

typedef enum { TRAVEL_WHOLE, TRAVEL_PART, TRAVEL_KEYED } Travel;

static Travel get_travel(const LqRail *rail) {
    return rail->distance_keys.count > 0 ? TRAVEL_KEYED
           : rail->distance.count == 2   ? TRAVEL_PART
                                         : TRAVEL_WHOLE;
}

static void get_distances(const LqPlan *plan, const LqRail *rail, double ends[2]) {
    const LqMeasuredPath *measured = lq_plan_find_path(plan, rail->path);
    gboolean is_part = get_travel(rail) == TRAVEL_PART;
    ends[0] = is_part ? rail->distance.items[0] : 0;
    ends[1] = is_part    ? rail->distance.items[1]
              : measured ? lq_measured_path_get_length(measured)
                         : 0;
}

/* Keys start as an ease from one end to the other, which is what they are most often for. */
static LqSequence *set_travel(LqPageEdit *edit) {
    LqRail rail = edit->draft.rail;
    Travel travel = lq_page_edit_get_choice(edit);
    double ends[2];
    get_distances(edit->timeline->rows->plan, &rail, ends);
    LqKey keys[] = {{rail.range.start, lq_value_from_number(ends[0]),
                     .interpolation = LQ_INTERPOLATION_EASE_IN_OUT},
                    {rail.range.end, lq_value_from_number(ends[1])}};
    rail.distance = travel == TRAVEL_PART ? (LqNumbers){ends, 2} : (LqNumbers){0};
    rail.distance_keys = travel == TRAVEL_KEYED ? (LqKeys){keys, 2} : (LqKeys){0};
    return lq_sequence_with(edit->sequence, LQ_PART_RAIL, &rail);
}

static LqSequence *set_distance(LqPageEdit *edit) {
    LqRail rail = edit->draft.rail;
    double ends[2];
    get_distances(edit->timeline->rows->plan, &rail, ends);
    ends[edit->row->detail] = edit->value->number;
    rail.distance = (LqNumbers){ends, 2};
    return lq_sequence_with(edit->sequence, LQ_PART_RAIL, &rail);
}

static void add_travel(LqPage *page, const LqPartField *field, const void *item) {
    const LqRail *rail = item;
    const char *labels[] = {_("The Whole Path"), _("Part of the Path"), _("By Keyed Distance"),
                            NULL};
    lq_page_add_choice(page, _(field->label), lq_choices_new(labels), labels[get_travel(rail)],
                       set_travel);
    for (guint i = 0; i < 2 && get_travel(rail) == TRAVEL_PART; i++)
        lq_page_add_value(page, i == 0 ? _("From") : _("To"), &(LqProperty){.unit = LQ_UNIT_METRE},
                          lq_value_from_number(rail->distance.items[i]), set_distance)
            ->detail = i;
}

static void add_points(LqPage *page, const LqPartField *field, const void *item) {
    const LqPath *path = item;
    const LqMeasuredPath *measured = lq_plan_find_path(page->plan, path->id);
    lq_page_add(page, LQ_PAGE_NOTE,
                measured ? lq_page_print(page, _("The path is %s m long."),
                                         lq_number_show(lq_measured_path_get_length(measured)).text)
                         : _("The path cannot be measured."));
    lq_page_offer_addition(page, lq_page_add(page, LQ_PAGE_HEADING, _(field->label)), LQ_ITEM_POINT,
                           _("Add a Point"));
    LqProperty position = {.type = LQ_TYPE_VECTOR, .unit = LQ_UNIT_METRE};
    for (guint i = 0; i < MIN(path->points.count, MAX_POINTS_SHOWN); i++) {
        page->item = (LqItem){LQ_ITEM_POINT, page->item.id, i};
        LqPageRow *row =
            lq_page_add_value(page, lq_page_print(page, "%u", i + 1), &position,
                              lq_value_from_vec3(path->points.items[i]), lq_page_set_member);
        lq_page_offer_removal(page, row, _("Remove the Point"));
    }
    if (path->points.count > MAX_POINTS_SHOWN)
        lq_page_add(page, LQ_PAGE_NOTE, _("Drag the other points in the viewport."));
}

/* The path's own fields follow, all but its name. */
static void add_path(LqPage *page, const LqPartField *field, const void *item) {
    lq_page_add(page, LQ_PAGE_HEADING, _("Path"));
    lq_page_add_member(page, field);
    LqItem path = {LQ_PART_PATH, g_intern_string(((const LqRail *)item)->path)};
    if (lq_item_find(page->sequence, path))
        lq_page_add_fields(page, path, 1);
}

/* The fixed roll of a rail or an aim, with a button that keys it; or a note, once it has keys. */
static void add_roll(LqPage *page, const LqPartField *field, const void *item) {
    g_autofree char *name = lq_lane_make_id(
        page->item.kind == LQ_PART_RAIL ? LQ_LANE_ROLL : LQ_LANE_AIM_ROLL, page->item.id);
    LqLane lane;
    if (lq_lane_find(page->sequence, name, &lane) && lane.keys.count > 0)
        lq_page_add(page, LQ_PAGE_NOTE, _("The roll has keys, in its own row of the timeline."));
    else
        lq_page_offer_key(page, lq_page_add_member(page, field), "timeline.key-lane", name);
}

const LqCustomField lq_rail_fields[] = {
    {LQ_PART_RAIL, "distance", add_travel}, {LQ_PART_RAIL, "roll", add_roll},
    {LQ_ITEM_AIM, "roll", add_roll},        {LQ_PART_RAIL, "path", add_path},
    {LQ_PART_PATH, "points", add_points},   {0},
};
