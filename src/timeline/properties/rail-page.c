/* The settings of a rail, and of the path that it runs on. */
#include "fields/number-text.h"
#include "page.h"

/* A longer path is edited in the viewport. */
#define MAX_POINTS_SHOWN 100

typedef enum { TRAVEL_WHOLE, TRAVEL_PART, TRAVEL_KEYED } Travel;

static const char *const travel_labels[] = {N_("The Whole Path"), N_("Part of the Path"),
                                            N_("By Keyed Distance")};

static Travel get_travel(const LqRail *rail) {
    return rail->distance_keys.count > 0 ? TRAVEL_KEYED
           : rail->distance.count == 2   ? TRAVEL_PART
                                         : TRAVEL_WHOLE;
}

static void get_distances(const LqPlan *plan, const LqRail *rail, double ends[2]) {
    const LqMeasuredPath *route = lq_plan_find_path(plan, rail->path);
    gboolean is_part = get_travel(rail) == TRAVEL_PART;
    ends[0] = is_part ? rail->distance.items[0] : 0;
    ends[1] = is_part ? rail->distance.items[1] : route ? lq_measured_path_get_length(route) : 0;
}

static LqSequence *put_rail(const LqPageEdit *change, const LqRail *rail) {
    return lq_sequence_with(change->sequence, LQ_PART_RAIL, rail);
}

/* Keys start as an ease from one end to the other, which is what they are most often for. */
static LqSequence *set_travel(LqPageEdit *change) {
    LqRail rail = change->draft.rail;
    Travel travel = lq_page_edit_get_choice(change);
    double ends[2];
    get_distances(change->timeline->rows->plan, &rail, ends);
    LqKey keys[] = {{rail.range.start, lq_value_from_number(ends[0]),
                     .interpolation = LQ_INTERPOLATION_EASE_IN_OUT},
                    {rail.range.end, lq_value_from_number(ends[1])}};
    rail.distance = travel == TRAVEL_PART ? (LqNumbers){ends, 2} : (LqNumbers){0};
    rail.distance_keys = travel == TRAVEL_KEYED ? (LqKeys){keys, 2} : (LqKeys){0};
    return put_rail(change, &rail);
}

static LqSequence *set_distance(LqPageEdit *change) {
    LqRail rail = change->draft.rail;
    double ends[2];
    get_distances(change->timeline->rows->plan, &rail, ends);
    ends[change->setting->detail] = change->value->number;
    rail.distance = (LqNumbers){ends, 2};
    return put_rail(change, &rail);
}

static void add_travel(LqPage *sheet, const LqRail *rail) {
    LqChoices choices = lq_choices_new();
    for (guint i = 0; i < G_N_ELEMENTS(travel_labels); i++)
        lq_choices_add(&choices, travel_labels[i], _(travel_labels[i]));
    lq_page_add_choice(sheet, _("Travels"), choices, travel_labels[get_travel(rail)], set_travel)
        ->tooltip = _("At a constant speed, unless its distance is keyed");
    for (guint i = 0; i < 2 && get_travel(rail) == TRAVEL_PART; i++)
        lq_page_add_value(sheet, i == 0 ? _("From") : _("To"), &(LqProperty){.unit = LQ_UNIT_METRE},
                          lq_value_from_number(rail->distance.items[i]), set_distance)
            ->detail = i;
}

static void add_path(LqPage *sheet, const LqPath *path) {
    static const char *const types[] = {N_("Smooth"), N_("Straight Lines"), NULL};
    const char *id = g_intern_string(path->id);
    const LqMeasuredPath *route = lq_plan_find_path(sheet->plan, id);
    lq_page_add_enum(sheet, _("Shape"), offsetof(LqPath, type), types);
    lq_page_add_flag(sheet, _("Closed"), offsetof(LqPath, closed));
    lq_page_add(sheet, LQ_PAGE_NOTE,
                route ? lq_page_print(sheet, _("The path is %s m long."),
                                      lq_number_show(lq_measured_path_get_length(route)).text)
                      : _("The path cannot be measured."));
    lq_page_offer_addition(sheet, lq_page_add(sheet, LQ_PAGE_HEADING, _("Points")),
                           (LqItem){LQ_ITEM_POINT, id}, _("Add a Point"));
    for (guint i = 0; i < MIN(path->points.count, MAX_POINTS_SHOWN); i++) {
        sheet->item = (LqItem){LQ_ITEM_POINT, id, i};
        lq_page_offer_removal(sheet,
                              lq_page_add_vector(sheet, lq_page_print(sheet, "%u", i + 1), 0),
                              _("Remove the Point"));
    }
    if (path->points.count > MAX_POINTS_SHOWN)
        lq_page_add(sheet, LQ_PAGE_NOTE, _("Drag the other points in the viewport."));
}

void lq_page_fill_path(LqPage *sheet, const LqPath *path) {
    lq_page_add_identity(sheet, _("Path"), offsetof(LqPath, notes.name));
    add_path(sheet, path);
}

void lq_page_fill_rail(LqPage *sheet, const LqRail *rail) {
    static const char *const ups[] = {N_("Level"), N_("Follows the Path"), NULL};
    lq_page_add_identity(sheet, _("Rail"), offsetof(LqRail, notes.name));
    lq_page_add_edge(sheet, _("Start"), LQ_EDGE_START);
    lq_page_add_edge(sheet, _("End"), LQ_EDGE_END);
    add_travel(sheet, rail);
    lq_page_add_enum(sheet, _("Horizon"), offsetof(LqRail, up), ups)->tooltip =
        _("Following the path twists least, and can loop the loop");
    lq_page_add_roll(sheet, offsetof(LqRail, roll), LQ_LANE_ROLL, rail->roll_keys);

    lq_page_add(sheet, LQ_PAGE_HEADING, _("Path"));
    LqChoices paths = lq_choices_new();
    lq_choices_add_parts(&paths, sheet, LQ_PART_PATH, FALSE, "");
    lq_page_add_reference(sheet, _("Runs On"), offsetof(LqRail, path), paths);
    sheet->item = (LqItem){LQ_ITEM_PATH, g_intern_string(rail->path)};
    const LqPath *path = lq_item_find(sheet->sequence, sheet->item);
    if (path)
        add_path(sheet, path);
}
