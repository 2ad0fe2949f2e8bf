#include "time-canvas.h"

#include "compat.h"

/* Pixels that a press may wander and still be a click. */
#define DRAG_THRESHOLD 3.0
#define WHEEL_PIXELS 48.0
#define WHEEL_ZOOM 1.25

struct _LqTimeCanvas {
    GtkWidget parent;
    LqTimeline *timeline;
    const LqCanvasTool *tool;
    gpointer state;
    LqPointer pointer, pressed, panned;
    gboolean is_pressed, has_moved, is_editing, has_band;
    LqArea band;
};

G_DEFINE_FINAL_TYPE(LqTimeCanvas, lq_time_canvas, GTK_TYPE_WIDGET)

static LqPointer read_pointer(gpointer controller, double x, double y) {
    return (LqPointer){x, y, gtk_event_controller_get_current_event_state(controller)};
}

static void end_gesture(LqTimeCanvas *self, gboolean is_cancelled) {
    if (!self->is_pressed)
        return;
    self->is_pressed = self->is_editing = self->has_band = FALSE;
    (is_cancelled ? lq_drag_cancel : lq_drag_finish)(self->timeline);
    if (self->tool->end)
        self->tool->end(self->timeline, self->state, is_cancelled);
    lq_timeline_update(self->timeline);
}

static void cancel_gesture(LqTimeCanvas *self) {
    end_gesture(self, TRUE);
}

static void on_drag_begin(LqTimeCanvas *self, double x, double y, GtkGesture *gesture) {
    gtk_popover_popdown(GTK_POPOVER(self->timeline->popover));
    gtk_widget_grab_focus(GTK_WIDGET(self));
    lq_timeline_set_hint(self->timeline, NULL, FALSE);
    self->pressed = read_pointer(gesture, x, y);
    self->is_pressed = TRUE;
    self->has_moved = FALSE;
    self->tool->press(self->timeline, self->state, self->pressed);
}

static void pan_towards(LqTimeCanvas *self, double x) {
    double beyond = x - CLAMP(x, 0, self->timeline->axis.width);
    if (beyond == 0)
        return;
    lq_axis_pan(&self->timeline->axis, beyond / 8);
    lq_timeline_axis_moved(self->timeline);
}

static void on_drag_update(LqTimeCanvas *self, double dx, double dy, GtkGesture *gesture) {
    /* Something else, such as Undo, dropped the document's candidate. */
    if (self->is_editing && !self->timeline->drag.base)
        cancel_gesture(self);
    if (!self->is_pressed || (!self->has_moved && hypot(dx, dy) < DRAG_THRESHOLD))
        return;
    LqPointer at = read_pointer(gesture, self->pressed.x + dx, self->pressed.y + dy);
    gboolean is_first = !self->has_moved;
    self->has_moved = TRUE;
    self->timeline->hint.x = at.x;
    self->timeline->hint.y =
        at.y + (GTK_WIDGET(self) == self->timeline->ruler ? 0 : LQ_RULER_HEIGHT);
    self->tool->drag(self->timeline, self->state, at, is_first);
    self->is_editing = self->timeline->drag.base != NULL;
    if (self->is_editing)
        pan_towards(self, at.x);
}

static void on_drag_end(LqTimeCanvas *self) {
    if (self->is_pressed && !self->has_moved && self->tool->click)
        self->tool->click(self->timeline, self->state, self->pressed);
    end_gesture(self, FALSE);
}

static void on_released(LqTimeCanvas *self, int presses, double x, double y, GtkGesture *gesture) {
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    LqPointer at = read_pointer(gesture, x, y);
    if (button == GDK_BUTTON_SECONDARY && self->tool->context) {
        gtk_widget_grab_focus(GTK_WIDGET(self));
        self->tool->context(self->timeline, self->state, at);
    } else if (button == GDK_BUTTON_PRIMARY && presses == 2 && !self->has_moved &&
               self->tool->double_click) {
        on_drag_end(self);
        self->tool->double_click(self->timeline, self->state, at);
    }
}

static void on_pan_begin(LqTimeCanvas *self) {
    self->panned = (LqPointer){0};
}

static void on_pan_update(LqTimeCanvas *self, double dx, double dy) {
    if (self->tool->scroll)
        self->tool->scroll(self->timeline, self->state, self->pointer, self->panned.y - dy, FALSE);
    lq_axis_pan(&self->timeline->axis, self->panned.x - dx);
    lq_timeline_axis_moved(self->timeline);
    self->panned = (LqPointer){dx, dy};
}

static gboolean on_scroll(LqTimeCanvas *self, double dx, double dy,
                          GtkEventController *controller) {
    LqPointer at = read_pointer(controller, self->pointer.x, self->pointer.y);
    if (gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(controller)) ==
        GDK_SCROLL_UNIT_WHEEL) {
        dx *= WHEEL_PIXELS;
        dy *= WHEEL_PIXELS;
    }
    if ((at.modifiers & GDK_SHIFT_MASK) || fabs(dx) > fabs(dy)) {
        lq_axis_pan(&self->timeline->axis, dx + dy);
    } else if ((at.modifiers & GDK_CONTROL_MASK) || !self->tool->scroll) {
        lq_axis_zoom(&self->timeline->axis, at.x, pow(WHEEL_ZOOM, -dy / WHEEL_PIXELS));
    } else {
        self->tool->scroll(self->timeline, self->state, at, dy, TRUE);
        return TRUE;
    }
    lq_timeline_axis_moved(self->timeline);
    return TRUE;
}

static void on_motion(LqTimeCanvas *self, double x, double y, GtkEventController *controller) {
    self->pointer = read_pointer(controller, x, y);
    if (self->is_pressed)
        return;
    g_autofree char *tooltip = NULL;
    gtk_widget_set_cursor_from_name(
        GTK_WIDGET(self),
        self->tool->describe(self->timeline, self->state, self->pointer, &tooltip));
}

static gboolean on_key(LqTimeCanvas *self, guint key) {
    if (!self->is_pressed)
        return FALSE;
    if (key == GDK_KEY_Escape)
        cancel_gesture(self);
    /* No other command may change the revision under a drag. */
    return TRUE;
}

static gboolean lq_time_canvas_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                             GtkTooltip *tooltip) {
    LqTimeCanvas *self = LQ_TIME_CANVAS(widget);
    g_autofree char *text = NULL;
    if (!by_keyboard && !self->is_pressed)
        self->tool->describe(self->timeline, self->state, (LqPointer){x, y}, &text);
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void lq_time_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    LqTimeCanvas *self = LQ_TIME_CANVAS(widget);
    LqPainter painter = {snapshot,
                         widget,
                         self->timeline,
                         lq_palette_get(),
                         gtk_widget_get_width(widget),
                         gtk_widget_get_height(widget)};
    self->tool->draw(&painter, self->state);
    if (self->has_band) {
        LqArea band = {round(self->band.left), round(self->band.top), round(self->band.right),
                       round(self->band.bottom)};
        lq_paint_area(&painter, band, lq_color_fade(painter.palette->accent, 0.15));
        lq_paint_outline(&painter, band, 0, 1, painter.palette->accent);
    }
}

static void lq_time_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    lq_timeline_resized(LQ_TIME_CANVAS(widget)->timeline);
}

static void lq_time_canvas_finalize(GObject *object) {
    g_free(LQ_TIME_CANVAS(object)->state);
    G_OBJECT_CLASS(lq_time_canvas_parent_class)->finalize(object);
}

static void lq_time_canvas_class_init(LqTimeCanvasClass *class) {
    G_OBJECT_CLASS(class)->finalize = lq_time_canvas_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = lq_time_canvas_snapshot;
    GTK_WIDGET_CLASS(class)->size_allocate = lq_time_canvas_size_allocate;
    GTK_WIDGET_CLASS(class)->query_tooltip = lq_time_canvas_query_tooltip;
}

static void lq_time_canvas_init(LqTimeCanvas *self) {
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
}

static gpointer add_listener(LqTimeCanvas *self, gpointer controller, const char *signal,
                             GCallback callback) {
    g_signal_connect_swapped(controller, signal, callback, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    if (GTK_IS_GESTURE(controller))
        lq_gesture_cancel_on_unmap(controller);
    return controller;
}

static void add_controllers(LqTimeCanvas *self) {
    lq_timeline_add_shortcuts(GTK_WIDGET(self));
    gpointer drag =
        add_listener(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(cancel_gesture), self);
    gpointer click =
        add_listener(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_released));
    gtk_gesture_single_set_button(click, 0);
    gpointer pan =
        add_listener(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_pan_begin));
    gtk_gesture_single_set_button(pan, GDK_BUTTON_MIDDLE);
    g_signal_connect_swapped(pan, "drag-update", G_CALLBACK(on_pan_update), self);
    add_listener(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                 "scroll", G_CALLBACK(on_scroll));
    gpointer motion =
        add_listener(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
    add_listener(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    add_listener(self, gtk_event_controller_focus_new(), "leave", G_CALLBACK(cancel_gesture));
}

GtkWidget *lq_time_canvas_new(LqTimeline *timeline, const LqCanvasTool *tool, const char *css_name,
                              const char *name) {
    gboolean is_interactive = tool->press != NULL;
    LqTimeCanvas *self = g_object_new(
        LQ_TYPE_TIME_CANVAS, "css-name", css_name, "name", css_name, "focusable", is_interactive,
        "can-target", is_interactive, "has-tooltip", is_interactive, "accessible-role",
        is_interactive ? GTK_ACCESSIBLE_ROLE_GROUP : GTK_ACCESSIBLE_ROLE_IMG, NULL);
    self->timeline = timeline;
    self->tool = tool;
    self->state = g_malloc0(tool->state_size);
    lq_widget_set_accessible_name(self, name);
    if (is_interactive)
        add_controllers(self);
    LQ_CONNECT(timeline, "updated", gtk_widget_queue_draw, self);
    return GTK_WIDGET(self);
}

LqArea lq_time_canvas_show_band(GtkWidget *canvas, LqPointer from, LqPointer to) {
    LqTimeCanvas *self = LQ_TIME_CANVAS(canvas);
    self->has_band = TRUE;
    self->band =
        (LqArea){MIN(from.x, to.x), MIN(from.y, to.y), MAX(from.x, to.x), MAX(from.y, to.y)};
    return self->band;
}

gpointer lq_time_canvas_get_state(GtkWidget *canvas) {
    return LQ_TIME_CANVAS(canvas)->state;
}
