/* The curve editor's pointer gestures. */
#include "curve-editor.h"

#include "edit/draft.h"
#include "fields/number-text.h"

#define REACH 8.0
#define WHEEL_ZOOM_PIXELS 240.0

typedef enum { TARGET_NOTHING, TARGET_KEY, TARGET_IN, TARGET_OUT, TARGET_LEGEND } TargetKind;

typedef struct {
    TargetKind kind;
    const char *lane;
    LqTick tick;
    LqTime time; /* at which the film shows that */
    guint index;
    double x, y, shown; /* of the key */
    LqUnit unit;
    LqValue value, in, out;
    LqValueRange range;
    double units_per_pixel, pixels_per_second;
} Target;

typedef struct {
    LqCurveView view;
    Target target;
    LqPointer pressed;
    gboolean was_selected, was_held;
} CurveEditor;

static void try_target(Target *best, double *reach, TargetKind kind, const LqPlot *plot,
                       const LqPlotPoint *point, guint index, LqPointer at) {
    double key_y = lq_plot_get_y(plot, point->shown[index]), x = point->x, y = key_y;
    if ((kind != TARGET_KEY &&
         !lq_plot_get_handle(plot, point, index, kind == TARGET_OUT, &x, &y)) ||
        hypot(x - at.x, y - at.y) >= *reach)
        return;
    *reach = hypot(x - at.x, y - at.y);
    best->kind = kind;
    best->tick = point->key->tick;
    best->time = lq_time_segment_to_film(point->segment, lq_time_from_tick(best->tick));
    best->pixels_per_second = point->scale;
    best->index = index;
    best->x = point->x;
    best->y = key_y;
    best->shown = point->shown[index];
    lq_lane_sampler_get_value(&plot->sampler, lq_time_from_tick(best->tick), &best->value);
    lq_lane_sampler_get_slopes(&plot->sampler, best->tick, &best->in, &best->out);
}

static Target find_target(LqTimeline *timeline, const LqCurveView *view, LqPointer at) {
    g_auto(LqPlot) plot = lq_curve_view_make_plot(view, timeline);
    if (!plot.lane)
        return (Target){0};
    Target best = {.lane = plot.lane->name,
                   .unit = plot.sampler.property.unit,
                   .range = plot.range,
                   .units_per_pixel = lq_plot_get_units_per_pixel(&plot)};
    double reach = REACH;
    for (guint index = 0; index < plot.components; index++)
        for (guint i = 0; i < plot.points->len && !lq_plot_hides(&plot, view->hidden, index); i++) {
            const LqPlotPoint *point = &g_array_index(plot.points, LqPlotPoint, i);
            TargetKind last = lq_curve_view_has_handles(timeline, plot.lane->name, point)
                                  ? TARGET_OUT
                                  : TARGET_KEY;
            for (TargetKind kind = TARGET_KEY; point->key && kind <= last; kind++)
                try_target(&best, &reach, kind, &plot, point, index, at);
        }
    for (guint index = 0; best.kind == TARGET_NOTHING && plot.components == 3 && index < 3; index++)
        if (lq_area_contains(lq_curve_view_get_legend_area(timeline, index), at.x, at.y)) {
            best.kind = TARGET_LEGEND;
            best.index = index;
        }
    return best;
}

static GArray *get_target_keys(const Target *target) {
    return lq_key_array_copy((LqKeyRefs){&(LqKeyRef){target->lane, target->tick}, 1});
}

/* Keeps this curve shown after the selected keys that chose it are deselected. */
static void keep_lane(LqTimeline *timeline, const char *lane) {
    const LqRow *row = lane ? lq_rows_find_item(timeline->rows, (LqItem){LQ_ITEM_KEY, lane}) : NULL;
    if (row)
        timeline->row = row->name;
}

static void press(LqTimeline *timeline, gpointer state, LqPointer at) {
    CurveEditor *editor = state;
    Target *target = &editor->target;
    g_array_set_size(timeline->boxed, 0); /* the curves do not show those */
    *target = find_target(timeline, &editor->view, at);
    editor->pressed = at;
    editor->was_held = editor->view.held_lane == target->lane;
    editor->view.held_lane = target->lane;
    editor->view.range = target->range;
    keep_lane(timeline, target->lane);
    if (target->kind == TARGET_KEY) {
        g_autoptr(GArray) keys = get_target_keys(target);
        if (!lq_timeline_is_key_selected(timeline, target->lane, target->tick))
            lq_timeline_set_near(timeline, target->time, target->time);
        editor->was_selected = lq_timeline_press_keys(timeline, keys, lq_pointer_extends(at));
    } else if (target->kind == TARGET_NOTHING && !lq_pointer_extends(at)) {
        lq_timeline_select_keys(timeline, NULL);
    }
}

static void click(LqTimeline *timeline, gpointer state, LqPointer at) {
    CurveEditor *editor = state;
    const Target *target = &editor->target;
    if (target->kind == TARGET_KEY && editor->was_selected) {
        g_autoptr(GArray) keys = get_target_keys(target);
        lq_timeline_click_keys(timeline, keys, lq_pointer_extends(at));
    } else if (target->kind == TARGET_LEGEND) {
        guint others = 7u & ~(1u << target->index);
        editor->view.hidden = editor->view.hidden == others ? 0 : others;
        editor->was_held = FALSE;
    }
}

static void drag_band(LqTimeline *timeline, CurveEditor *editor, LqPointer at) {
    LqArea band = lq_time_canvas_show_band(timeline->curves, editor->pressed, at);
    g_auto(LqPlot) plot = lq_curve_view_make_plot(&editor->view, timeline);
    g_autoptr(GArray) keys = lq_key_array_copy(lq_key_array_get(timeline->drag.keys));
    LQ_EACH_IN_ARRAY (const LqPlotPoint, point, plot.points) {
        for (guint index = 0; point->key && index < plot.components; index++) {
            /* A point also selects the keys that were thinned out before the next sample. */
            LqShotAxis shot = lq_axis_get_shot(&timeline->axis, point->segment);
            double next = (floor(point->x / LQ_PLOT_STEP) + 1) * LQ_PLOT_STEP;
            if (!lq_plot_hides(&plot, editor->view.hidden, index) &&
                lq_area_contains(band, point->x, lq_plot_get_y(&plot, point->shown[index])))
                lq_key_array_add_span(
                    keys, plot.lane, point->key->tick,
                    MAX(point->key->tick, MIN(lq_axis_get_tick(&shot.axis, next), shot.last)));
        }
    }
    timeline->near = (LqSecondsSpan){lq_axis_get_seconds(&timeline->axis, band.left),
                                     lq_axis_get_seconds(&timeline->axis, band.right)};
    lq_timeline_select_keys(timeline, keys);
}

typedef struct {
    const Target *target;
    double amount; /* to add to a value, or the new slope */
    gboolean breaks;
} KeyChange;

static void raise_key(LqKey *key, const LqLane *lane, gconstpointer data) {
    const KeyChange *change = data;
    const Target *target = change->target;
    double shown[3];
    if (lq_shape_count_parts(key->value.shape) == 0)
        return;
    lq_value_to_display(&key->value, target->unit, shown);
    key->value = lq_value_with_display(&key->value, target->unit, target->index,
                                       shown[target->index] + change->amount);
}

static GArray *get_lane_keys(const GArray *keys, const char *lane) {
    GArray *chosen = lq_key_array_new();
    LqKeyRefs all = lq_key_array_get(keys);
    LQ_EACH (key, all)
        if (g_str_equal(key->track, lane))
            g_array_append_vals(chosen, key, 1);
    return chosen;
}

/* Shift keeps the drag to the direction that it has gone further in. */
static void drag_keys(LqTimeline *timeline, const CurveEditor *editor, LqPointer at) {
    const Target *target = &editor->target;
    double dx = at.x - editor->pressed.x, dy = at.y - editor->pressed.y;
    gboolean is_held = (at.modifiers & GDK_SHIFT_MASK) != 0, is_across = fabs(dx) > fabs(dy);
    LqTime time = dx == 0 || (is_held && !is_across)
                      ? target->time
                      : lq_drag_pick_time(timeline, target->x + dx, at.modifiers);
    KeyChange change = {target, is_held && is_across ? 0 : -dy * target->units_per_pixel};

    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GArray) keys = get_lane_keys(timeline->drag.keys, target->lane);
    g_autoptr(GArray) placed = lq_key_array_new();
    LqSequence *revision = change.amount == 0
                               ? lq_sequence_ref(timeline->drag.base)
                               : lq_edit_change_keys(timeline->drag.base, lq_key_array_get(keys),
                                                     raise_key, &change, problems);
    if (revision && lq_time_compare(time, target->time) != 0)
        lq_edit_advance(&revision, lq_drag_retime(timeline, revision, keys, NULL, target->time,
                                                  time, placed, problems));
    g_autofree char *readout =
        g_strdup_printf("%s:  %s", lq_time_show(&timeline->drag.clock, time, timeline->format).text,
                        lq_number_show(target->shown + change.amount).text);
    lq_drag_show(timeline, revision, placed->len > 0 ? placed : keys, problems, readout);
}

static void tilt_key(LqKey *key, const LqLane *lane, gconstpointer data) {
    const KeyChange *change = data;
    const Target *target = change->target;
    gboolean is_out = target->kind == TARGET_OUT;
    LqValue slope = lq_slope_with_display(&target->value, is_out ? &target->out : &target->in,
                                          target->unit, target->index, change->amount);
    if (change->breaks || key->tangents == LQ_TANGENTS_BROKEN)
        lq_key_set_tangents(key, LQ_TANGENTS_BROKEN, is_out ? target->in : slope,
                            is_out ? slope : target->out);
    else
        lq_key_set_tangents(key, LQ_TANGENTS_JOINED, slope, slope);
}

static void drag_handle(LqTimeline *timeline, const Target *target, LqPointer at) {
    double run = target->kind == TARGET_OUT ? MAX(at.x - target->x, 1) : MIN(at.x - target->x, -1);
    KeyChange change = {
        target, (target->y - at.y) * target->units_per_pixel / (run / target->pixels_per_second),
        (at.modifiers & (GDK_ALT_MASK | GDK_CONTROL_MASK)) != 0};
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GArray) keys = get_target_keys(target);
    g_autofree char *readout =
        g_strdup_printf(_("%s per second"), lq_number_show(change.amount).text);
    lq_drag_show(timeline,
                 lq_edit_change_keys(timeline->drag.base, lq_key_array_get(keys), tilt_key, &change,
                                     problems),
                 NULL, problems, readout);
}

static void drag(LqTimeline *timeline, gpointer state, LqPointer at, gboolean is_first) {
    CurveEditor *editor = state;
    TargetKind kind = editor->target.kind;
    if (is_first)
        lq_drag_begin(timeline, kind == TARGET_KEY ? _("Move Keys") : _("Change Tangents"));
    if (kind == TARGET_KEY)
        drag_keys(timeline, editor, at);
    else if (kind == TARGET_IN || kind == TARGET_OUT)
        drag_handle(timeline, &editor->target, at);
    else
        drag_band(timeline, editor, at);
}

static void end(LqTimeline *timeline, gpointer state, gboolean is_cancelled) {
    CurveEditor *editor = state;
    if (!editor->was_held)
        editor->view.held_lane = NULL;
}

static void double_click(LqTimeline *timeline, gpointer state, LqPointer at) {
    const Target *target = &((CurveEditor *)state)->target;
    if (target->kind == TARGET_KEY)
        lq_timeline_open_editor(timeline, timeline->curves, at.x, at.y);
    else if (target->kind == TARGET_NOTHING && target->lane)
        lq_timeline_key_lane(timeline, target->lane, lq_axis_get_frame_time(&timeline->axis, at.x));
}

static void context(LqTimeline *timeline, gpointer state, LqPointer at) {
    Target target = find_target(timeline, &((CurveEditor *)state)->view, at);
    if (target.kind == TARGET_NOTHING || target.kind == TARGET_LEGEND) {
        lq_timeline_open_menu(timeline, lq_timeline_make_key_menu, timeline->curves, at.x, at.y);
        return;
    }
    g_autoptr(GArray) keys = get_target_keys(&target);
    lq_timeline_press_keys(timeline, keys, FALSE);
    lq_timeline_open_editor(timeline, timeline->curves, at.x, at.y);
}

static const char *describe(LqTimeline *timeline, gpointer state, LqPointer at, char **tooltip) {
    static const char *const tooltips[] = {
        [TARGET_KEY] = N_("Drag to move, with Shift in one direction"),
        [TARGET_IN] = N_("Drag to tilt, with Ctrl on this side alone"),
        [TARGET_OUT] = N_("Drag to tilt, with Ctrl on this side alone"),
        [TARGET_LEGEND] = N_("Show this curve alone, or all again")};
    TargetKind kind = find_target(timeline, &((CurveEditor *)state)->view, at).kind;
    *tooltip = kind == TARGET_NOTHING ? NULL : g_strdup(_(tooltips[kind]));
    return kind == TARGET_NOTHING ? NULL : "pointer";
}

/* The wheel zooms the values about the pointer, and the middle button pans them. */
static void scroll(LqTimeline *timeline, gpointer state, LqPointer at, double pixels,
                   gboolean is_wheel) {
    LqCurveView *view = &((CurveEditor *)state)->view;
    g_auto(LqPlot) plot = lq_curve_view_make_plot(view, timeline);
    if (!plot.lane)
        return;
    double per_pixel = lq_plot_get_units_per_pixel(&plot);
    double held = plot.range.low + (plot.bottom - at.y) * per_pixel;
    double factor = is_wheel ? exp(pixels / WHEEL_ZOOM_PIXELS) : 1;
    double shift = is_wheel ? 0 : -pixels * per_pixel;
    if (per_pixel * factor < MAX(fabs(held), 1) * 1e-12 || per_pixel * factor > 1e30)
        return;
    view->held_lane = plot.lane->name;
    view->range = (LqValueRange){lq_lerp(held, plot.range.low, factor) + shift,
                                 lq_lerp(held, plot.range.high, factor) + shift};
    gtk_widget_queue_draw(timeline->curves);
}

void lq_curve_editor_fit(GtkWidget *editor) {
    ((CurveEditor *)lq_time_canvas_get_state(editor))->view.held_lane = NULL;
}

GtkWidget *lq_curve_editor_new(LqTimeline *timeline) {
    static const LqCanvasTool tool = {
        sizeof(CurveEditor), lq_paint_curves, press,    click, drag, end,
        double_click,        context,         describe, scroll};
    return lq_time_canvas_new(timeline, &tool, "curves", _("Curves"));
}
