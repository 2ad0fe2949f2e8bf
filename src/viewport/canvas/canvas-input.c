/* Passes the canvas's events to the camera controller and the transform tool. */
#include "canvas-private.h"
#include "compat.h"
#include "eval/labels.h"

/* For one press of an arrow. */
#define TURN_RADIANS (G_PI / 90)
#define NUDGE_UNITS 5
/* A touchpad scrolls by the widget's units. */
#define UNITS_PER_NOTCH 25.0

static GdkModifierType get_modifiers(gpointer controller) {
    return gtk_event_controller_get_current_event_state(controller);
}

static const char *choose_cursor(LqCanvas *self) {
    if (self->controller.motion != LQ_MOTION_NONE)
        return self->controller.motion == LQ_MOTION_LOOK ? "none" : "all-scroll";
    if (self->options.pick != LQ_PICK_NONE)
        return "crosshair";
    if (self->tools.press == LQ_PRESS_DRAG || self->title_drag.has_moved)
        return "grabbing";
    if (self->tools.handle != LQ_HANDLE_NONE || self->tools.hovered.owner ||
        lq_titles_are_at(self, self->pointer))
        return "grab";
    if (lq_rect_contains(lq_canvas_get_inset_rect(self), self->pointer) ||
        lq_canvas_find_icon(self, self->pointer).name)
        return "pointer";
    return NULL;
}

static void update_cursor(LqCanvas *self) {
    GdkCursor *cursor = gtk_widget_get_cursor(GTK_WIDGET(self));
    const char *name = choose_cursor(self);
    if (g_strcmp0(name, cursor ? gdk_cursor_get_name(cursor) : NULL) != 0)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
}

gboolean lq_canvas_cancel(LqCanvas *self) {
    gboolean was_dragging = lq_tools_cancel(self) || lq_titles_cancel(self),
             was_moving = lq_controller_cancel(self);
    if (was_dragging || was_moving)
        update_cursor(self);
    return was_dragging || was_moving;
}

/* The pointer */

/* Alt stands in for a middle button that a touchpad lacks. */
static LqMotion choose_motion(guint button, GdkModifierType modifiers) {
    if (button == GDK_BUTTON_SECONDARY)
        return LQ_MOTION_LOOK;
    if (button == GDK_BUTTON_MIDDLE || modifiers & GDK_ALT_MASK)
        return modifiers & GDK_SHIFT_MASK ? LQ_MOTION_PAN : LQ_MOTION_ORBIT;
    return LQ_MOTION_NONE;
}

static void begin_drag(LqCanvas *self, double x, double y, GtkGestureSingle *gesture) {
    guint button = gtk_gesture_single_get_current_button(gesture);
    LqMotion motion = choose_motion(button, get_modifiers(gesture));
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->pointer = (LqPoint){x, y};
    if (motion != LQ_MOTION_NONE)
        lq_controller_press(self, motion);
    else if (button == GDK_BUTTON_PRIMARY && self->options.pick != LQ_PICK_NONE)
        lq_canvas_target_at(self, self->pointer);
    else if (button == GDK_BUTTON_PRIMARY &&
             (self->tools.handle != LQ_HANDLE_NONE || !lq_titles_press(self, self->pointer)))

        lq_tools_press(self, self->pointer);
    update_cursor(self);
}

static void continue_drag(LqCanvas *self, double dx, double dy, GtkGestureDrag *gesture) {
    LqPoint before = self->pointer, start;
    gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
    self->pointer = (LqPoint){start.x + dx, start.y + dy};
    lq_controller_drag(self, (LqPoint){self->pointer.x - before.x, self->pointer.y - before.y});
    lq_titles_drag(self, self->pointer, !(get_modifiers(gesture) & GDK_CONTROL_MASK));
    lq_tools_drag(self, self->pointer, (get_modifiers(gesture) & GDK_CONTROL_MASK) != 0);
    update_cursor(self);
}

static void end_drag(LqCanvas *self) {
    lq_controller_release(self);
    lq_titles_release(self);
    lq_tools_release(self);
    lq_tools_hover(self, self->pointer);
    update_cursor(self);
}

static void end_click(LqCanvas *self, int presses, double x, double y) {
    if (presses == 2)
        lq_canvas_activate_at(self, (LqPoint){x, y});
}

static void hover(LqCanvas *self, double x, double y) {
    if (self->controller.motion != LQ_MOTION_NONE)
        return;
    self->pointer = (LqPoint){x, y};
    lq_tools_hover(self, self->pointer);
    update_cursor(self);
}

static gboolean scroll(LqCanvas *self, double dx, double dy, GtkEventControllerScroll *controller) {
    gboolean is_wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    if (self->tools.press == LQ_PRESS_NONE)
        lq_controller_scroll(self, is_wheel ? -dy : -dy / UNITS_PER_NOTCH);
    return GDK_EVENT_STOP;
}

static char *describe_point(LqCanvas *self, const LqControlPoint *point) {
    const LqPlan *plan = lq_document_get_plan(self->document);
    if (!point->id.is_key)
        return g_strdup_printf(_("Point %u of “%s”\nDrag to move it. Double-click the path to add "
                                 "a point; Delete removes one."),
                               (guint)point->id.place + 1,
                               lq_plan_get_label(plan, LQ_PART_PATH, point->id.owner));

    LqClock clock = lq_sequence_get_clock(lq_plan_get_sequence(plan));
    guint64 frame = 0;
    lq_clock_find_frame(&clock, lq_canvas_find_key_time(self, point), &frame);
    return g_strdup_printf(
        _("Key of “%s” in frame %" PRIu64 "\nDrag to move it. Double-click to go to its time."),
        lq_plan_get_label(plan, LQ_PART_BINDING, point->binding), frame);
}

char *lq_canvas_describe(LqCanvas *self, LqPoint at) {
    if (lq_rect_contains(lq_canvas_get_inset_rect(self), at))
        return g_strdup(_("The final view. Click to look through the camera."));
    const LqControlPoint *point = lq_canvas_get_point(self, self->tools.hovered);
    if (point)
        return describe_point(self, point);
    return g_strdup(lq_canvas_find_icon(self, at).name);
}

static gboolean query_tooltip(LqCanvas *self, int x, int y, gboolean keyboard,
                              GtkTooltip *tooltip) {
    g_autofree char *text = keyboard ? NULL : lq_canvas_describe(self, (LqPoint){x, y});
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &(GdkRectangle){x - 8, y - 8, 16, 16});
    return text != NULL;
}

/* Keys */

static LqPoint get_arrow(guint keyval) {
    return (LqPoint){(keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left),
                     (keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up)};
}

static gboolean press_modified_key(LqCanvas *self, guint keyval, GdkModifierType modifiers) {
    LqPoint arrow = get_arrow(keyval);
    double size = modifiers & GDK_SHIFT_MASK ? 5 : 1;
    if (arrow.x == 0 && arrow.y == 0)
        return FALSE;
    if (modifiers & GDK_CONTROL_MASK)
        return lq_tools_nudge(
            self, (LqPoint){arrow.x * size * NUDGE_UNITS, arrow.y * size * NUDGE_UNITS});
    lq_controller_turn(self, arrow.x * size * TURN_RADIANS, -arrow.y * size * TURN_RADIANS);
    return TRUE;
}

static gboolean press_key(LqCanvas *self, guint keyval, guint keycode, GdkModifierType modifiers) {
    if (keyval == GDK_KEY_Escape)
        return lq_canvas_cancel(self) || lq_canvas_stop_picking(self);
    /* No command may change the document under a drag. */
    if (self->tools.press == LQ_PRESS_DRAG || self->title_drag.has_moved)
        return GDK_EVENT_STOP;
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
        return press_modified_key(self, keyval, modifiers);
    if (keyval == GDK_KEY_bracketleft || keyval == GDK_KEY_bracketright)
        return lq_canvas_step_point(self, keyval == GDK_KEY_bracketright ? 1 : -1);
    if (keyval == GDK_KEY_Delete)
        return lq_canvas_remove_point(self);
    return lq_controller_hold_key(self, keyval, TRUE);
}

static void release_key(LqCanvas *self, guint keyval) {
    lq_controller_hold_key(self, keyval, FALSE);
}

static GtkEventController *add(LqCanvas *self, gpointer controller) {
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    if (GTK_IS_GESTURE(controller))
        lq_gesture_cancel_on_unmap(controller);
    return controller;
}

void lq_canvas_add_controllers(LqCanvas *self) {
    /* The controller added last gets events first, so a double click follows the end of its own
     * press. */
    g_signal_connect_swapped(add(self, gtk_gesture_click_new()), "released", G_CALLBACK(end_click),
                             self);
    GtkEventController *drag = add(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(begin_drag), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(continue_drag), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(end_drag), self);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(lq_canvas_cancel), self);
    GtkEventController *motion = add(self, gtk_event_controller_motion_new());
    gtk_event_controller_set_propagation_phase(motion, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(hover), self);
    g_signal_connect_swapped(
        add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)), "scroll",
        G_CALLBACK(scroll), self);
    GtkEventController *keys = add(self, gtk_event_controller_key_new());
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(press_key), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(release_key), self);
    /* Without the focus it would miss the key releases. */
    g_signal_connect_swapped(add(self, gtk_event_controller_focus_new()), "leave",
                             G_CALLBACK(lq_canvas_cancel), self);
    g_signal_connect(self, "unmap", G_CALLBACK(lq_canvas_cancel), NULL);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(query_tooltip), NULL);
}
