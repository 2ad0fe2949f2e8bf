/* The dope sheet's pointer gestures. */
#include "dope-sheet.h"

typedef struct {
    LqTimelineHit hit;  /* its row is valid only during the press */
    double grab_offset; /* from the pointer to the tick that it holds */
    gboolean was_selected, copies;
    double start_seconds, start_y; /* of the rubber band, which the view may scroll under */
} Gesture;

/* On a binding's row, a mark stands for the keys of all its tracks at that tick. */
static GArray *get_hit_keys(const LqTimelineHit *hit) {
    GArray *keys = lq_key_array_new();
    LQ_EACH (lane, hit->row->lanes)
        lq_key_array_add_span(keys, lane, hit->tick, hit->tick);
    return keys;
}

static gboolean select_hit(LqTimeline *timeline, const LqTimelineHit *hit, gboolean extend) {
    if (hit->kind == LQ_HIT_BAR)
        lq_timeline_select_item(timeline, hit->item);
    if (hit->kind != LQ_HIT_KEY)
        return FALSE;
    g_autoptr(GArray) keys = get_hit_keys(hit);
    timeline->row = hit->row->name;
    return lq_timeline_press_keys(timeline, keys, extend);
}

static void press(LqTimeline *timeline, gpointer state, LqPointer at) {
    Gesture *gesture = state;
    *gesture =
        (Gesture){lq_dope_sheet_hit(timeline, at), .copies = (at.modifiers & GDK_ALT_MASK) != 0,
                  .start_seconds = lq_axis_get_seconds(&timeline->axis, at.x),
                  .start_y = at.y + gtk_adjustment_get_value(timeline->vscroll)};
    gesture->grab_offset = lq_axis_get_tick_x(&timeline->axis, gesture->hit.tick) - at.x;
    gesture->was_selected = select_hit(timeline, &gesture->hit, lq_pointer_extends(at));
    if (gesture->hit.kind == LQ_HIT_NOTHING && !lq_pointer_extends(at))
        lq_timeline_select_keys(timeline, NULL);
}

static void click(LqTimeline *timeline, gpointer state, LqPointer at) {
    const Gesture *gesture = state;
    LqTimelineHit hit = lq_dope_sheet_hit(timeline, at);
    if (hit.kind == LQ_HIT_KEY && gesture->was_selected) {
        g_autoptr(GArray) keys = get_hit_keys(&hit);
        lq_timeline_click_keys(timeline, keys, lq_pointer_extends(at));
    } else if (gesture->hit.kind == LQ_HIT_NOTHING && !lq_pointer_extends(at)) {
        timeline->row = hit.row ? hit.row->name : NULL;
    }
}

static void drag_band(LqTimeline *timeline, const Gesture *gesture, LqPointer at) {
    double scrolled = gtk_adjustment_get_value(timeline->vscroll);
    double x = (gesture->start_seconds - timeline->axis.first) * timeline->axis.scale;
    LqArea band = lq_time_canvas_show_band(timeline->dope_sheet,
                                           (LqPointer){x, gesture->start_y - scrolled}, at);
    LqTick first = lq_axis_get_tick(&timeline->axis, band.left);
    LqTick last = lq_axis_get_tick(&timeline->axis, band.right);
    g_autoptr(GArray) keys = lq_key_array_copy(lq_key_array_get(timeline->drag.keys));
    LQ_EACH (row, timeline->rows->list) {
        double middle = row->y + row->height / 2 - scrolled;
        if (middle + LQ_KEY_RADIUS >= band.top && middle - LQ_KEY_RADIUS <= band.bottom)
            LQ_EACH (lane, row->lanes)
                lq_key_array_add_span(keys, lane, first, last);
    }
    lq_timeline_select_keys(timeline, keys);
}

static const char *name_drag(const Gesture *gesture) {
    static const char *const edges[] = {
        [LQ_EDGE_START] = N_("Trim Start"),       [LQ_EDGE_END] = N_("Trim End"),
        [LQ_EDGE_WHOLE] = N_("Move in Time"),     [LQ_EDGE_BLEND_IN] = N_("Change Blend"),
        [LQ_EDGE_BLEND_OUT] = N_("Change Blend"), [LQ_EDGE_STRETCH] = N_("Change Speed")};
    return gesture->hit.kind == LQ_HIT_BAR            ? _(edges[gesture->hit.edge])
           : gesture->hit.kind == LQ_HIT_SCALE_HANDLE ? _("Scale Keys")
           : gesture->copies                          ? _("Duplicate Keys")
                                                      : _("Move Keys");
}

static LqSequence *make_candidate(const LqDrag *drag, const Gesture *gesture, LqTime time,
                                  GArray *placed, LqProblems *problems) {
    const LqTimelineHit *hit = &gesture->hit;
    LqKeyRefs keys = lq_key_array_get(drag->keys);
    if (lq_time_compare(time, lq_time_from_tick(hit->tick)) == 0) {
        g_array_append_vals(placed, keys.items, keys.count);
        return lq_sequence_ref(drag->base);
    }
    if (hit->kind == LQ_HIT_BAR)
        return lq_edit_move_edge(drag->base, hit->item, hit->edge, time, problems);
    if (hit->kind == LQ_HIT_SCALE_HANDLE)
        return lq_edit_scale_keys(drag->base, keys, hit->pivot, hit->tick, time, placed, problems);
    /* A locked key cannot be selected. Passing it makes the command say why it cannot move. */
    LqKeyRef pressed = {hit->item.id, hit->tick};
    if (keys.count == 0)
        keys = (LqKeyRefs){&pressed, 1};
    if (gesture->copies)
        return lq_edit_paste_keys(drag->base, &(LqKeyCopy){drag->base, keys, hit->tick}, time, NULL,
                                  placed, problems);
    return lq_edit_move_keys(drag->base, keys, hit->tick, time, placed, problems);
}

/* A blend's handle stops at the ends of its bar, so dragging it there removes the blend. */
static LqTime keep_in_bar(const LqSequence *base, const LqTimelineHit *hit, LqTime time) {
    LqTick start, end;
    if (hit->kind != LQ_HIT_BAR ||
        (hit->edge != LQ_EDGE_BLEND_IN && hit->edge != LQ_EDGE_BLEND_OUT) ||
        !lq_item_get_edge(base, hit->item, LQ_EDGE_START, &start) ||
        !lq_item_get_edge(base, hit->item, LQ_EDGE_END, &end))
        return time;
    return time.whole < start  ? lq_time_from_tick(start)
           : time.whole >= end ? lq_time_from_tick(end)
                               : time;
}

static void drag(LqTimeline *timeline, gpointer state, LqPointer at, gboolean is_first) {
    Gesture *gesture = state;
    if (is_first)
        lq_drag_begin(timeline, name_drag(gesture));
    if (gesture->hit.kind == LQ_HIT_NOTHING) {
        drag_band(timeline, gesture, at);
        return;
    }
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GArray) placed = lq_key_array_new();
    LqTime time =
        keep_in_bar(timeline->drag.base, &gesture->hit,
                    lq_drag_pick_time(timeline, at.x + gesture->grab_offset, at.modifiers));
    lq_drag_show(timeline, make_candidate(&timeline->drag, gesture, time, placed, problems), placed,
                 problems, lq_time_show(&timeline->drag.clock, time, timeline->format).text);
}

static void double_click(LqTimeline *timeline, gpointer state, LqPointer at) {
    LqTimelineHit hit = lq_dope_sheet_hit(timeline, at);
    if (hit.item.kind == LQ_PART_SUBSEQUENCE)
        lq_timeline_activate(timeline, "enter");
    else if (hit.kind != LQ_HIT_NOTHING)
        lq_timeline_open_editor(timeline, timeline->dope_sheet, at.x, at.y);
    else if (hit.row && hit.row->kind == LQ_ROW_LANE)
        lq_timeline_key_lane(timeline, hit.row->lanes.items->name,
                             lq_axis_get_frame_time(&timeline->axis, at.x));
}

static void context(LqTimeline *timeline, gpointer state, LqPointer at) {
    LqTimelineHit hit = lq_dope_sheet_hit(timeline, at);
    select_hit(timeline, &hit, FALSE);
    if (hit.kind != LQ_HIT_NOTHING && lq_timeline_get_subject(timeline).kind != LQ_ITEM_NONE) {
        lq_timeline_open_editor(timeline, timeline->dope_sheet, at.x, at.y);
        return;
    }
    LqArea selection;
    gboolean is_among_keys = lq_dope_sheet_get_selection_area(timeline, &selection) &&
                             lq_area_contains(selection, at.x, at.y);
    if (hit.row && !is_among_keys)
        lq_timeline_select_row(timeline, hit.row);
    lq_timeline_open_menu(timeline,
                          is_among_keys ? lq_timeline_make_key_menu : lq_timeline_make_context_menu,
                          timeline->dope_sheet, at.x, at.y);
}

static void scroll(LqTimeline *timeline, gpointer state, LqPointer at, double pixels,
                   gboolean is_wheel) {
    gtk_adjustment_set_value(timeline->vscroll,
                             gtk_adjustment_get_value(timeline->vscroll) + pixels);
}

GtkWidget *lq_dope_sheet_new(LqTimeline *timeline) {
    static const LqCanvasTool tool = {
        sizeof(Gesture), lq_paint_rows,          press, click, drag, NULL, double_click,
        context,         lq_dope_sheet_describe, scroll};
    return lq_time_canvas_new(timeline, &tool, "keys", _("Keys, cuts and clips"));
}
