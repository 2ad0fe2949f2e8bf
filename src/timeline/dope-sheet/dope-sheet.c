/* The dope sheet's pointer gestures. */
#include "dope-sheet.h"
#include "edit/timebase.h"

typedef struct {
    LqTimelineHit hit;     /* its row is valid only during the press */
    double grab_offset;    /* from the pointer to the tick that it holds */
    LqTimeSegment segment; /* a copy of the bar's, if it has one */
    gboolean has_segment, lacks_start;
    gboolean was_selected, copies;
    gboolean is_boxed;             /* it holds one of several things that a box selected */
    double start_seconds, start_y; /* of the rubber band, which the view may scroll under */
} Gesture;

/* On a binding's row, a mark stands for the keys of all its tracks at that tick. */
static GArray *get_hit_keys(const LqTimelineHit *hit) {
    GArray *keys = lq_key_array_new();
    LQ_EACH (lane, hit->row->lanes)
        lq_key_array_add_span(keys, lane, hit->item.at, hit->item.at);
    return keys;
}

static gboolean is_boxed(LqTimeline *timeline, const LqTimelineHit *hit) {
    return timeline->boxed->len > 0 && hit->kind == LQ_HIT_BAR && hit->edge == LQ_EDGE_WHOLE &&
           lq_timeline_is_item_selected(timeline, hit->item);
}

static gboolean select_hit(LqTimeline *timeline, const LqTimelineHit *hit, gboolean extend) {
    if (hit->kind == LQ_HIT_BAR && hit->bar) {
        lq_timeline_set_near(timeline, lq_time_from_tick(hit->bar->range.start),
                             lq_time_from_tick(hit->bar->range.end));
        lq_timeline_select_item(timeline, hit->item);
    }
    if (hit->kind != LQ_HIT_KEY)
        return FALSE;
    g_autoptr(GArray) keys = get_hit_keys(hit);
    LqTimeSpan span = timeline->selected_span;
    gboolean keeps = lq_time_compare(span.start, span.end) <= 0 &&
                     (extend || lq_timeline_is_key_selected(timeline, hit->item.id, hit->item.at));
    gboolean is_inside =
        lq_time_compare(span.start, hit->time) <= 0 && lq_time_compare(hit->time, span.end) <= 0;
    if (!keeps || (!extend && !is_inside))
        span = LQ_TIME_SPAN_EMPTY;
    lq_time_span_include(&span, hit->time);
    lq_timeline_set_near(timeline, span.start, span.end);
    timeline->row = hit->row->name;
    return lq_timeline_press_keys(timeline, keys, extend);
}

static void press(LqTimeline *timeline, gpointer state, LqPointer at) {
    Gesture *gesture = state;
    *gesture =
        (Gesture){lq_dope_sheet_hit(timeline, at), .copies = (at.modifiers & GDK_ALT_MASK) != 0,
                  .start_seconds = lq_axis_get_seconds(&timeline->axis, at.x),
                  .start_y = at.y + (at.y < timeline->rows->list.items->height
                                         ? 0
                                         : gtk_adjustment_get_value(timeline->vscroll))};
    const LqBar *bar = gesture->hit.bar;
    gesture->grab_offset = lq_axis_get_x(&timeline->axis, gesture->hit.time) - at.x;
    gesture->has_segment = bar && bar->segment;
    gesture->lacks_start = bar && bar->lacks_start;
    if (gesture->has_segment)
        gesture->segment = *bar->segment;
    gesture->is_boxed = is_boxed(timeline, &gesture->hit);
    gesture->was_selected =
        gesture->is_boxed || select_hit(timeline, &gesture->hit, lq_pointer_extends(at));
    if (gesture->hit.kind == LQ_HIT_NOTHING && !lq_pointer_extends(at))
        lq_timeline_select_keys(timeline, NULL);
}

static void click(LqTimeline *timeline, gpointer state, LqPointer at) {
    const Gesture *gesture = state;
    LqTimelineHit hit = lq_dope_sheet_hit(timeline, at);
    if (gesture->is_boxed) {
        select_hit(timeline, &hit, FALSE);
    } else if (hit.kind == LQ_HIT_KEY && gesture->was_selected) {
        g_autoptr(GArray) keys = get_hit_keys(&hit);
        lq_timeline_click_keys(timeline, keys, lq_pointer_extends(at));
    } else if (gesture->hit.kind == LQ_HIT_NOTHING && !lq_pointer_extends(at)) {
        timeline->row = hit.row ? hit.row->name : NULL;
    }
}

/* A bar counts once the box holds its middle, so that a box can start inside a long one. */
static void box_bars(const LqRow *row, LqRange box, GArray *parts) {
    LQ_EACH (bar, row->bars) {
        LqTick middle = bar->range.start + (bar->range.end - bar->range.start) / 2;
        gboolean is_new = lq_item_is_part(bar->item) && box.start <= middle && middle <= box.end;
        for (guint i = 0; is_new && bar->segment && i < parts->len; i++)
            is_new = !lq_item_equal(g_array_index(parts, LqItem, i), bar->item);
        if (is_new)
            g_array_append_vals(parts, &bar->item, 1);
    }
}

static void drag_band(LqTimeline *timeline, const Gesture *gesture, LqPointer at) {
    double pinned = timeline->rows->list.items->height,
           scrolled = gtk_adjustment_get_value(timeline->vscroll);
    double x = (gesture->start_seconds - timeline->axis.first) * timeline->axis.scale;
    double y =
        gesture->start_y < pinned ? gesture->start_y : MAX(gesture->start_y - scrolled, pinned);
    LqArea band = lq_time_canvas_show_band(timeline->dope_sheet, (LqPointer){x, y}, at);
    double end_y = at.y < pinned ? at.y : at.y + scrolled, top = MIN(gesture->start_y, end_y),
           bottom = MAX(gesture->start_y, end_y);
    LqRange box = {lq_axis_get_tick(&timeline->axis, band.left),
                   lq_axis_get_tick(&timeline->axis, band.right)};
    g_autoptr(GArray) keys = lq_key_array_copy(lq_key_array_get(timeline->drag.keys));
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(LqItem));
    LQ_EACH (row, timeline->rows->list) {
        double middle = row->y + row->height / 2,
               reach = row->bars.count > 0 ? row->height / 2 - 4 : LQ_KEY_RADIUS;
        if (middle + reach < top || middle - reach > bottom)
            continue;
        LQ_EACH (lane, row->lanes)
            lq_key_array_add_film_span(keys, lq_timeline_get_map(timeline), lane, box.start,
                                       box.end);
        box_bars(row, box, parts);
    }
    lq_timeline_set_near(timeline, lq_time_from_tick(box.start), lq_time_from_tick(box.end));
    lq_timeline_select_boxed(timeline, keys, parts);
}

static const char *name_drag(LqTimeline *timeline, const Gesture *gesture) {
    static const char *const edges[] = {
        [LQ_EDGE_START] = N_("Trim Start"),       [LQ_EDGE_END] = N_("Trim End"),
        [LQ_EDGE_WHOLE] = N_("Move in Time"),     [LQ_EDGE_BLEND_IN] = N_("Change Blend"),
        [LQ_EDGE_BLEND_OUT] = N_("Change Blend"), [LQ_EDGE_STRETCH] = N_("Change Speed")};
    const LqTimelineHit *hit = &gesture->hit;
    if (hit->kind == LQ_HIT_SCALE_HANDLE)
        return timeline->boxed->len > 0 ? _("Scale in Time") : _("Scale Keys");
    if (timeline->boxed->len > 0)
        return _("Move in Time");
    if (hit->kind != LQ_HIT_BAR)
        return gesture->copies ? _("Duplicate Keys") : _("Move Keys");
    return hit->rolls                                          ? _("Roll Cut")
           : lq_hit_is_shot(hit) && hit->edge == LQ_EDGE_WHOLE ? _("Move Shot")
                                                               : _(edges[hit->edge]);
}

/* A whole bar goes to the shot that it is dropped under. An edge stays with its own. */
static LqTime to_bar_time(const LqSequence *base, const Gesture *gesture, LqTime film) {
    if (!gesture->has_segment)
        return film;
    if (gesture->hit.edge == LQ_EDGE_WHOLE && !gesture->lacks_start)
        return lq_sequence_get_scene_time(base, film);
    LqTime scene = lq_time_segment_to_scene(&gesture->segment, film);
    return lq_timebase_fit(base, film.den, scene) % scene.den == 0 ? scene
                                                                   : lq_time_from_tick(scene.whole);
}

static LqSequence *make_candidate(LqTimeline *timeline, const Gesture *gesture, LqTime time,
                                  GArray *placed, LqProblems *problems) {
    const LqDrag *drag = &timeline->drag;
    const LqTimelineHit *hit = &gesture->hit;
    if (lq_time_compare(time, hit->time) == 0) {
        g_array_append_vals(placed, drag->keys->data, drag->keys->len);
        timeline->near = drag->near;
        return lq_sequence_ref(drag->base);
    }
    if (hit->kind == LQ_HIT_BAR && !gesture->is_boxed)
        return lq_edit_move_edge(drag->base, hit->item, hit->edge,
                                 to_bar_time(drag->base, gesture, time), problems);
    /* A locked key cannot be selected. Passing it makes the command say why it cannot move. */
    g_autoptr(GArray) keys =
        lq_key_array_copy(hit->kind == LQ_HIT_KEY && drag->keys->len == 0
                              ? (LqKeyRefs){&(LqKeyRef){hit->item.id, hit->item.at}, 1}
                              : lq_key_array_get(drag->keys));
    if (hit->kind != LQ_HIT_KEY || !gesture->copies)
        return lq_drag_retime(timeline, drag->base, keys,
                              hit->kind == LQ_HIT_SCALE_HANDLE ? &hit->pivot : NULL, hit->time,
                              time, placed, problems);
    timeline->near = lq_seconds_span_retime(drag->near, &drag->clock, NULL, hit->time, time);
    return lq_edit_paste_keys(drag->base,
                              &(LqKeyCopy){drag->base, lq_key_array_get(keys), hit->item.at,
                                           lq_seconds_span_to_times(drag->near, &drag->clock)},
                              time, NULL, placed, problems);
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
        lq_drag_begin(timeline, name_drag(timeline, gesture));
    if (gesture->hit.kind == LQ_HIT_NOTHING) {
        drag_band(timeline, gesture, at);
        return;
    }
    if (lq_hit_is_shot(&gesture->hit) && !gesture->is_boxed) {
        lq_drag_shot(timeline, &gesture->hit, at.x + gesture->grab_offset, at);
        return;
    }
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GArray) placed = lq_key_array_new();
    /* Ctrl chose to roll, so it does not also stop the snapping. */
    LqTime time = keep_in_bar(timeline->drag.base, &gesture->hit,
                              lq_drag_pick_time(timeline, at.x + gesture->grab_offset,
                                                gesture->hit.rolls ? 0 : at.modifiers));
    lq_drag_show(timeline, make_candidate(timeline, gesture, time, placed, problems), placed,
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
    if (hit.kind == LQ_HIT_BAR && hit.item.kind == LQ_PART_CUT) {
        lq_timeline_open_menu(timeline, lq_timeline_make_shot_menu, timeline->dope_sheet, at.x,
                              at.y);
        return;
    }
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

static gboolean drop_animation(LqTimeline *timeline, const GValue *value, double x, double y) {
    GVariant *animation = g_value_get_variant(value);
    if (!animation || !g_variant_is_of_type(animation, G_VARIANT_TYPE("(uu)")))
        return FALSE;
    lq_timeline_add_clip(timeline, animation, lq_axis_get_frame_time(&timeline->axis, x),
                         lq_timeline_find_row_at(timeline, y));
    return TRUE;
}

GtkWidget *lq_dope_sheet_new(LqTimeline *timeline) {
    static const LqCanvasTool tool = {
        sizeof(Gesture), lq_paint_rows,          press, click, drag, NULL, double_click,
        context,         lq_dope_sheet_describe, scroll};
    GtkWidget *canvas = lq_time_canvas_new(timeline, &tool, "keys", _("Keys, cuts and clips"));
    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_VARIANT, GDK_ACTION_COPY);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(drop_animation), timeline);
    gtk_widget_add_controller(canvas, GTK_EVENT_CONTROLLER(drop));
    return canvas;
}
