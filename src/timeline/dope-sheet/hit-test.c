/* What lies under a point of the dope sheet. */
#include "dope-sheet.h"
#include "fields/number-text.h"
#include "model/choice-labels.h"

#define KEY_REACH 7.0
#define EDGE_REACH 6.0
/* The top of a bar, where its blend handles are. */
#define HANDLE_HEIGHT 11.0

static gboolean hit_key(LqTimeline *timeline, double x, LqTimelineHit *hit) {
    LqTick tick = lq_axis_get_tick(&timeline->axis, x);
    double reach = KEY_REACH;
    LQ_EACH (lane, hit->row->lanes) {
        LqKeys keys = lane->lane.keys;
        guint after = lq_keys_search(keys, tick);
        for (guint i = after > 0 ? after - 1 : 0; i <= after && i < keys.count; i++) {
            double distance = fabs(lq_axis_get_tick_x(&timeline->axis, keys.items[i].tick) - x);
            if (distance <= reach) {
                reach = distance;
                hit->kind = LQ_HIT_KEY;
                hit->tick = keys.items[i].tick;
                hit->item = (LqItem){LQ_ITEM_KEY, lane->name, hit->tick};
            }
        }
    }
    return hit->kind == LQ_HIT_KEY;
}

static gboolean hit_scale_handle(LqTimeline *timeline, LqPointer at, LqTimelineHit *hit) {
    LqArea area;
    LqRange ticks = timeline->selected_span;
    if (!lq_dope_sheet_get_selection_area(timeline, &area) || at.y < area.top || at.y > area.bottom)
        return FALSE;
    gboolean is_left = fabs(at.x - area.left) <= 4;
    if (!is_left && fabs(at.x - area.right) > 4)
        return FALSE;
    hit->kind = LQ_HIT_SCALE_HANDLE;
    hit->tick = is_left ? ticks.start : ticks.end;
    hit->pivot = is_left ? ticks.end : ticks.start;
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
    if (at.x <= area.left + reach)
        return LQ_EDGE_START;
    if (at.x < area.right - reach)
        return LQ_EDGE_WHOLE;
    return lq_part_types[bar->item.kind].span.speed && (at.modifiers & GDK_SHIFT_MASK)
               ? LQ_EDGE_STRETCH
               : LQ_EDGE_END;
}

static void hit_bar(LqTimeline *timeline, LqPointer at, LqTimelineHit *hit) {
    double reach =
        hit->row->bars.count > 0 && lq_bar_is_instant(hit->row->bars.items) ? KEY_REACH : 3;
    LQ_EACH (bar, hit->row->bars) {
        LqArea area = lq_row_get_bar_area(timeline, hit->row, bar);
        double distance = MAX(MAX(area.left - at.x, at.x - area.right), 0);
        if (distance > reach)
            continue;
        reach = distance;
        hit->kind = LQ_HIT_BAR;
        hit->bar = bar;
        hit->item = bar->item;
        hit->edge = choose_edge(timeline, bar, area, at);
    }
    if (hit->kind == LQ_HIT_BAR)
        lq_part_get_edge(hit->item.kind, hit->bar->part, hit->edge, &hit->tick);
}

LqTimelineHit lq_dope_sheet_hit(LqTimeline *timeline, LqPointer at) {
    LqTimelineHit hit = {.item = LQ_NO_ITEM};
    hit.row = lq_rows_find_at(timeline->rows, at.y + gtk_adjustment_get_value(timeline->vscroll));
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
    g_string_printf(text, _("Key at %s"),
                    lq_timeline_show_time(timeline, lq_time_from_tick(hit->tick)).text);
    if (hit->row->kind == LQ_ROW_LANE) {
        g_string_append(text, ": ");
        append_value(text, timeline->rows->plan, &hit->row->lanes.items->lane, hit->tick);
    }
    return g_string_free(text, FALSE);
}

static char *describe_bar(LqTimeline *timeline, const LqTimelineHit *hit) {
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
        *tooltip = g_strdup(_("Drag to scale the keys in time"));
        return "ew-resize";
    }
    if (hit.kind != LQ_HIT_BAR) {
        *tooltip = hit.kind == LQ_HIT_KEY ? describe_key(timeline, &hit) : NULL;
        return NULL;
    }
    if (hit.edge == LQ_EDGE_BLEND_IN || hit.edge == LQ_EDGE_BLEND_OUT) {
        *tooltip = g_strdup(_("Drag to set the length of the blend"));
        return "pointer";
    }
    *tooltip = describe_bar(timeline, &hit);
    return hit.edge == LQ_EDGE_WHOLE ? NULL : "col-resize";
}
