/* The ruler: scrubbing, the playback range, range selection and the end of the sequence. */
#include "edit/timebase.h"
#include "time-canvas.h"

/* The strip along the top, where the playback range is dragged. */
#define STRIP_HEIGHT 9.0
#define HANDLE_REACH 6.0

typedef enum { GRAB_PLAYHEAD, GRAB_PLAYBACK, GRAB_KEYS, GRAB_SEQUENCE_END, GRAB_FILM_SPEED } Grab;

typedef struct {
    Grab grab;
    LqTick fixed; /* the end of a range that is not moving */
    LqTime time_before;
    LqRange range_before;
    gboolean had_range;
} Ruler;

/* A label that the edge or the playhead would cut reads as another number, so it is left out. */
static void draw_label(const LqPainter *painter, LqTime time, double x, LqArea head) {
    g_autoptr(PangoLayout) label =
        lq_painter_new_layout(painter, lq_timeline_show_time(painter->timeline, time).text, FALSE);
    int width, height;
    pango_layout_get_pixel_size(label, &width, &height);
    if (x >= 0 && x + width <= painter->width && (x + width <= head.left || x >= head.right))
        lq_paint_layout(painter, label, x, (STRIP_HEIGHT + painter->height - 3 - height) / 2,
                        painter->palette->dim_text);
}

static void draw_marks(const LqPainter *painter) {
    LqTimeline *timeline = painter->timeline;
    LqRulerMarks marks = lq_axis_get_marks(&timeline->axis, timeline->format);
    LqArea head = lq_playhead_get_head(painter);
    for (gint64 mark = marks.first; mark <= marks.last; mark++) {
        double x = round(lq_ruler_marks_get_x(&marks, &timeline->axis, mark));
        gboolean has_label = mark % marks.labelled == 0;
        LqTime time;
        if (!lq_ruler_marks_get_time(&marks, mark, &time))
            continue;
        lq_paint_area(painter,
                      (LqArea){x, painter->height - (has_label ? 19 : 4), x + 1, painter->height},
                      lq_color_fade(painter->palette->dim_text, 0.5));
        if (has_label)
            draw_label(painter, time, x + 5, head);
    }
}

static LqArea get_span(const LqPainter *painter, LqRange range, double top, double bottom) {
    double left = lq_painter_get_x(painter, range.start);
    return (LqArea){left, top, MAX(lq_painter_get_x(painter, range.end) + 1, left + 2), bottom};
}

static void draw_strip(const LqPainter *painter, LqRange range, GdkRGBA color) {
    LqArea area = get_span(painter, range, 3, STRIP_HEIGHT - 2);
    lq_paint_area(painter, area, lq_color_fade(color, 0.45));
    lq_paint_rounded(painter, (LqArea){area.left - 2, 1, area.left + 3, STRIP_HEIGHT}, 2, color);
    lq_paint_rounded(painter, (LqArea){area.right - 3, 1, area.right + 2, STRIP_HEIGHT}, 2, color);
}

static void draw(const LqPainter *painter, gpointer state) {
    LqTimeline *timeline = painter->timeline;
    lq_paint_outside(painter);
    draw_strip(painter, lq_timeline_get_sequence(timeline)->range,
               lq_color_fade(painter->palette->dim_text, 0.6));
    if (lq_transport_has_range(timeline->transport))
        draw_strip(painter, lq_transport_get_range(timeline->transport), painter->palette->accent);
    LQ_EACH_IN_ARRAY (const LqTimelineWarning, warning, timeline->warnings) {
        LqRange range = warning->range;
        lq_paint_area(painter, get_span(painter, range, painter->height - 4, painter->height),
                      painter->palette->warning);
    }
    draw_marks(painter);
}

static gboolean is_near(LqTimeline *timeline, LqTick tick, double x) {
    return fabs(lq_axis_get_tick_x(&timeline->axis, tick) - x) <= HANDLE_REACH;
}

static LqTime pick_time(LqTimeline *timeline, double x) {
    return timeline->snaps ? lq_axis_get_frame_time(&timeline->axis, x)
                           : lq_time_from_tick(lq_axis_get_tick(&timeline->axis, x));
}

static Grab choose_grab(LqTimeline *timeline, LqPointer at, LqTick *fixed) {
    LqRange playback = lq_transport_get_range(timeline->transport);
    gboolean has_playback = lq_transport_has_range(timeline->transport);
    *fixed = pick_time(timeline, at.x).whole;
    if (at.modifiers & GDK_CONTROL_MASK)
        return GRAB_KEYS;
    if (at.modifiers & GDK_SHIFT_MASK)
        return at.y <= STRIP_HEIGHT &&
                       is_near(timeline, lq_timeline_get_sequence(timeline)->range.end, at.x)
                   ? GRAB_FILM_SPEED
                   : GRAB_PLAYBACK;
    if (at.y > STRIP_HEIGHT)
        return GRAB_PLAYHEAD;
    if (is_near(timeline, playback.start, at.x))
        *fixed = playback.end;
    else if (has_playback && is_near(timeline, playback.end, at.x))
        *fixed = playback.start;
    else if (is_near(timeline, lq_timeline_get_sequence(timeline)->range.end, at.x))
        return GRAB_SEQUENCE_END;
    return GRAB_PLAYBACK;
}

static void scrub(LqTimeline *timeline, LqPointer at) {
    lq_timeline_seek(timeline, pick_time(timeline, CLAMP(at.x, 0, timeline->axis.width)));
}

static void press(LqTimeline *timeline, gpointer state, LqPointer at) {
    Ruler *ruler = state;
    *ruler = (Ruler){.time_before = lq_timeline_get_time(timeline),
                     .range_before = lq_transport_get_range(timeline->transport),
                     .had_range = lq_transport_has_range(timeline->transport)};
    ruler->grab = choose_grab(timeline, at, &ruler->fixed);
    if (ruler->grab == GRAB_PLAYHEAD)
        scrub(timeline, at);
}

static void click(LqTimeline *timeline, gpointer state, LqPointer at) {
    if (!lq_pointer_extends(at))
        scrub(timeline, at);
}

static void drag_sequence_end(LqTimeline *timeline, LqPointer at, gboolean is_first) {
    if (is_first)
        lq_drag_begin(timeline, _("Change Range"));
    const LqSequence *base = timeline->drag.base;
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqTime time = lq_drag_pick_time(timeline, at.x, at.modifiers);
    LqSequence *revision =
        lq_time_compare(time, lq_time_from_tick(base->range.end)) == 0
            ? lq_sequence_ref(base)
            : lq_edit_move_edge(base, (LqItem){LQ_ITEM_SEQUENCE}, LQ_EDGE_END, time, problems);
    lq_drag_show(timeline, revision, NULL, problems,
                 lq_time_show(&timeline->drag.clock, time, timeline->format).text);
}

static void drag_film_speed(LqTimeline *timeline, LqPointer at, gboolean is_first) {
    if (is_first)
        lq_drag_begin(timeline, _("Change the Film’s Speed"));
    const LqDrag *drag = &timeline->drag;
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqTime length = lq_drag_pick_time(timeline, at.x, at.modifiers);
    LqRatio factor = LQ_RATIO_ONE;
    if (lq_time_subtract(length, lq_time_from_tick(drag->clock.origin), &length) &&
        lq_time_ceil(length) > 0)
        lq_time_divide(lq_time_from_tick(drag->base->range.end - drag->clock.origin), length,
                       &factor);
    g_autofree char *readout = g_strdup_printf(_("%s as fast"), lq_speed_show(factor).text);
    lq_drag_show(timeline,
                 factor.num == factor.den
                     ? lq_sequence_ref(drag->base)
                     : lq_timeline_speed_up_film(drag->base, timeline, factor, problems),
                 NULL, problems, readout);
}

static void drag(LqTimeline *timeline, gpointer state, LqPointer at, gboolean is_first) {
    Ruler *ruler = state;
    LqTick tick = pick_time(timeline, at.x).whole;
    LqRange range = {MIN(tick, ruler->fixed), MAX(tick, ruler->fixed)};
    if (ruler->grab == GRAB_PLAYHEAD) {
        scrub(timeline, at);
    } else if (ruler->grab == GRAB_SEQUENCE_END) {
        drag_sequence_end(timeline, at, is_first);
    } else if (ruler->grab == GRAB_FILM_SPEED) {
        drag_film_speed(timeline, at, is_first);
    } else if (ruler->grab == GRAB_PLAYBACK) {
        lq_transport_set_range(timeline->transport, &range);
    } else {
        lq_time_canvas_show_band(
            timeline->ruler,
            (LqPointer){lq_axis_get_tick_x(&timeline->axis, range.start), STRIP_HEIGHT},
            (LqPointer){lq_axis_get_tick_x(&timeline->axis, range.end) + 1, LQ_RULER_HEIGHT});
        lq_timeline_select_span(timeline, range.start, range.end);
    }
}

static void end(LqTimeline *timeline, gpointer state, gboolean is_cancelled) {
    Ruler *ruler = state;
    if (is_cancelled && ruler->grab == GRAB_PLAYHEAD)
        lq_transport_set_time(timeline->transport, ruler->time_before);
    if (is_cancelled && ruler->grab == GRAB_PLAYBACK)
        lq_transport_set_range(timeline->transport, ruler->had_range ? &ruler->range_before : NULL);
}

static void double_click(LqTimeline *timeline, gpointer state, LqPointer at) {
    if (at.y <= STRIP_HEIGHT)
        lq_timeline_activate(timeline, "clear-playback-range");
}

static void context(LqTimeline *timeline, gpointer state, LqPointer at) {
    lq_timeline_open_menu(timeline, lq_timeline_make_view_menu, timeline->ruler, at.x, at.y);
}

static const char *describe(LqTimeline *timeline, gpointer state, LqPointer at, char **tooltip) {
    LqTick fixed;
    Grab grab = choose_grab(timeline, at, &fixed);
    if (grab != GRAB_PLAYHEAD) {
        *tooltip =
            g_strdup(grab >= GRAB_SEQUENCE_END ? _("Drag to change where the sequence ends, or "
                                                   "with Shift the speed of the whole film")
                                               : _("Drag to choose the part that plays"));
        return "ew-resize";
    }
    for (guint i = 0; i < timeline->warnings->len && !*tooltip; i++) {
        const LqTimelineWarning *warning = &g_array_index(timeline->warnings, LqTimelineWarning, i);
        if (at.x >= lq_axis_get_tick_x(&timeline->axis, warning->range.start) - 2 &&
            at.x <= lq_axis_get_tick_x(&timeline->axis, warning->range.end) + 2)
            *tooltip = g_strdup(warning->message);
    }
    return NULL;
}

GtkWidget *lq_ruler_new(LqTimeline *timeline) {
    static const LqCanvasTool tool = {sizeof(Ruler), draw,         press,   click,   drag,
                                      end,           double_click, context, describe};
    GtkWidget *ruler = lq_time_canvas_new(timeline, &tool, "ruler", _("Time ruler"));
    gtk_widget_set_size_request(ruler, 240, LQ_RULER_HEIGHT);
    LQ_CONNECT(timeline->transport, "changed", gtk_widget_queue_draw, ruler);
    return ruler;
}
