/* What lies under a point of the dope sheet. */
#include "dope-sheet.h"
#include "fields/number-text.h"
#include "model/choice-labels.h"

#define KEY_REACH 7.0
#define EDGE_REACH 6.0
/* The top of a bar, where its blend handles are. */
#define HANDLE_HEIGHT 11.0

static void try_keys(const LqShotAxis *shot, const LqRowLane *lane, double x, double *reach,
                     LqTimelineHit *hit) {
    LqKeys keys = lane->lane.keys;
    guint after =
        lq_keys_search(keys, CLAMP(lq_axis_get_tick(&shot->axis, x), shot->first, shot->last));
    /* Of two keys on one cut, the pointer takes that of the shot it is over. */
    double penalty = x < shot->left || x >= shot->right ? 0.01 : 0;
    for (guint i = after > 0 ? after - 1 : 0; i <= after && i < keys.count; i++) {
        LqTick tick = keys.items[i].tick;
        double distance = fabs(lq_axis_get_tick_x(&shot->axis, tick) - x) + penalty;
        if (distance > *reach || tick < shot->first || tick > shot->last)
            continue;
        *reach = distance;
        hit->kind = LQ_HIT_KEY;
        hit->time = lq_time_segment_to_film(shot->segment, lq_time_from_tick(tick));
        hit->item = (LqItem){LQ_ITEM_KEY, lane->name, tick};
    }
}

static gboolean hit_key(LqTimeline *timeline, double x, LqTimelineHit *hit) {
    double reach = KEY_REACH;
    LQ_EACH_SHOT_AXIS(shot, &timeline->axis, lq_timeline_get_map(timeline))
    if (shot.left - KEY_REACH <= x && x <= shot.right + KEY_REACH)
        LQ_EACH (lane, hit->row->lanes)
            try_keys(&shot, lane, x, &reach, hit);
    return hit->kind == LQ_HIT_KEY;
}

static gboolean hit_scale_handle(LqTimeline *timeline, LqPointer at, LqTimelineHit *hit) {
    LqArea area;
    LqTimeSpan span = timeline->selected_span;
    if (!lq_dope_sheet_get_selection_area(timeline, &area) || at.y < area.top || at.y > area.bottom)
        return FALSE;
    gboolean is_left = fabs(at.x - area.left) <= 4;
    if (!is_left && fabs(at.x - area.right) > 4)
        return FALSE;
    hit->kind = LQ_HIT_SCALE_HANDLE;
    hit->time = is_left ? span.start : span.end;
    hit->pivot = is_left ? span.end : span.start;
    return TRUE;
}

static LqEdge choose_edge(LqTimeline *timeline, const LqBar *bar, LqArea area, LqPointer at) {
    double reach = MIN(EDGE_REACH, (area.right - area.left) / 3);
    if (lq_bar_is_instant(bar))
        return LQ_EDGE_WHOLE;
    double x;
    for (LqEdge edge = LQ_EDGE_BLEND_IN; edge <= LQ_EDGE_BLEND_OUT; edge++)
        if (at.y <= area.top + HANDLE_HEIGHT &&
            lq_bar_get_blend_handle(timeline, bar, edge, area, &x) && fabs(at.x - x) <= EDGE_REACH)
            return edge;
    if (at.x <= area.left + reach && !bar->lacks_start)
        return LQ_EDGE_START;
    if (at.x < area.right - reach || bar->lacks_end)
        return LQ_EDGE_WHOLE;
    return (lq_part_types[bar->item.kind].span.speed || bar->item.kind == LQ_PART_CUT) &&
                   (at.modifiers & GDK_SHIFT_MASK)
               ? LQ_EDGE_STRETCH
               : LQ_EDGE_END;
}

static void hit_bar(LqTimeline *timeline, LqPointer at, LqTimelineHit *hit) {
    double reach =
        hit->row->bars.count > 0 && lq_bar_is_instant(hit->row->bars.items) ? KEY_REACH : 3;
    LQ_EACH (bar, hit->row->bars) {
        LqArea area = lq_row_get_bar_area(timeline, hit->row, bar);
        double distance = MAX(MAX(area.left - at.x, at.x - area.right), 0);
        LqEdge edge = choose_edge(timeline, bar, area, at);
        /* Where clips overlap, the end of the earlier one lies under the later. */
        if (distance > reach ||
            (distance == reach && hit->bar && hit->edge != LQ_EDGE_WHOLE && edge == LQ_EDGE_WHOLE))
            continue;
        reach = distance;
        hit->kind = LQ_HIT_BAR;
        hit->bar = bar;
        hit->item = bar->item;
        hit->edge = edge;
    }
    if (hit->kind != LQ_HIT_BAR)
        return;
    LqTick tick = 0;
    lq_part_get_edge(hit->item.kind, hit->bar->part,
                     hit->edge == LQ_EDGE_STRETCH ? LQ_EDGE_END : hit->edge, &tick);
    hit->time = hit->bar->segment
                    ? lq_time_segment_to_film(hit->bar->segment, lq_time_from_tick(tick))
                    : lq_time_from_tick(tick);
    hit->rolls = hit->item.kind == LQ_PART_CUT &&
                 (hit->edge == LQ_EDGE_START || hit->edge == LQ_EDGE_END) &&
                 (at.modifiers & GDK_CONTROL_MASK);
}

LqTimelineHit lq_dope_sheet_hit(LqTimeline *timeline, LqPointer at) {
    LqTimelineHit hit = {.time = lq_time_from_tick(0), .item = LQ_NO_ITEM};
    hit.row = lq_timeline_find_row_at(timeline, at.y);
    if (hit.row && !hit_scale_handle(timeline, at, &hit) && !hit_key(timeline, at.x, &hit))
        hit_bar(timeline, at, &hit);
    return hit;
}

static void append_value(GString *text, const LqPlan *plan, const LqLane *lane, LqTick tick) {
    const LqKey *key = lq_keys_find(lane->keys, tick);
    LqProperty property = lq_lane_get_property(plan, lane);
    double shown[3];
    if (key->parameter) {
        g_string_append_printf(text, _("the parameter “%s”"), key->parameter);
    } else if (key->rail) {
        g_string_append_printf(text, _("locked to “%s”"),
                               lq_plan_get_label(plan, LQ_PART_RAIL, key->rail));
    } else if (key->value.shape == LQ_SHAPE_FLAG) {
        g_string_append(text, key->value.flag ? _("on") : _("off"));
    } else if (key->value.shape == LQ_SHAPE_NAME) {
        g_string_append(text, lq_property_get_value_label(&property, key->value.name));
    } else {
        LqUnit unit = key->value.shape == LQ_SHAPE_QUAD ? LQ_UNIT_RADIAN : property.unit;
        guint count = lq_value_to_display(&key->value, unit, shown);
        for (guint i = 0; i < count; i++)
            g_string_append_printf(text, "%s%s%s", i > 0 ? ",  " : "",
                                   lq_number_show(shown[i]).text, lq_unit_get_suffix(unit));
    }
}

static char *describe_key(LqTimeline *timeline, const LqTimelineHit *hit) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Key at %s"), lq_timeline_show_time(timeline, hit->time).text);
    if (hit->row->kind == LQ_ROW_LANE) {
        g_string_append(text, ": ");
        append_value(text, timeline->rows->plan, &hit->row->lanes.items->lane, hit->item.at);
    }
    return g_string_free(text, FALSE);
}

static char *describe_bar(LqTimeline *timeline, const LqTimelineHit *hit) {
    if (hit->item.kind == LQ_PART_CUT && hit->edge != LQ_EDGE_WHOLE)
        return g_strdup(hit->edge == LQ_EDGE_START
                            ? _("Drag to trim or lengthen its start. With Ctrl, only the cut moves")
                            : _("Drag to lengthen or trim it. With Shift its speed changes, and "
                                "with Ctrl only the cut moves"));
    if (lq_part_types[hit->item.kind].span.speed && hit->edge == LQ_EDGE_END)
        return g_strdup(_("Drag to trim, or with Shift to change its speed"));
    const LqBar *bar = hit->bar;
    LqShortText start = lq_timeline_show_time(timeline, lq_time_from_tick(bar->range.start));
    LqShortText end = lq_timeline_show_time(timeline, lq_time_from_tick(bar->range.end));
    return lq_bar_is_instant(bar)
               ? g_strdup_printf(_("%s, at %s"), bar->title, start.text)
               : g_strdup_printf(_("%s, from %s to %s"), bar->title, start.text, end.text);
}

const char *lq_dope_sheet_describe(LqTimeline *timeline, gpointer state, LqPointer at,
                                   char **tooltip) {
    LqTimelineHit hit = lq_dope_sheet_hit(timeline, at);
    if (hit.kind == LQ_HIT_SCALE_HANDLE) {
        *tooltip = g_strdup(_("Drag to scale the selection in time"));
        return "ew-resize";
    }
    if (hit.kind != LQ_HIT_BAR) {
        *tooltip = hit.kind == LQ_HIT_KEY ? describe_key(timeline, &hit) : NULL;
        return NULL;
    }
    if (hit.edge == LQ_EDGE_BLEND_IN || hit.edge == LQ_EDGE_BLEND_OUT) {
        *tooltip = g_strdup(lq_part_types[hit.item.kind].span.curve
                                ? _("Drag to set the length of the blend")
                                : _("Drag to set the length of the fade"));
        return "pointer";
    }
    *tooltip = describe_bar(timeline, &hit);
    if (hit.edge == LQ_EDGE_WHOLE)
        return lq_hit_is_shot(&hit) ? "grab" : NULL;
    return !lq_hit_is_shot(&hit)       ? "col-resize"
           : hit.edge == LQ_EDGE_START ? "w-resize"
                                       : "e-resize";
}
