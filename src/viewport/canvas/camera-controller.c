/* Flies, orbits and pans the view: the free view's camera, or the sequence's as an unkeyed pose. */
#include "canvas-private.h"
#include "keying.h"
#include "navigation.h"
#include "node-hierarchy.h"

/* Per unit of the widget. Looking is in fields of view, so slower through a longer lens. */
#define LOOK_RATE (1.0 / 260)
#define ORBIT_RATE 0.007
#define SPEED_PER_NOTCH 1.25
#define DOLLY_PER_NOTCH 0.85
#define SHIFT_BOOST 4
/* A tapped key flies for the shortest step, and a stalled main loop for the longest. */
#define SHORTEST_STEP_SECONDS (1.0 / 60)
#define LONGEST_STEP_SECONDS 0.1

static const struct {
    guint keyval;
    LqVec3 heading;
} flight_keys[] = {
    {GDK_KEY_w, {0, 0, 1}},  {GDK_KEY_s, {0, 0, -1}}, {GDK_KEY_d, {1, 0, 0}},
    {GDK_KEY_a, {-1, 0, 0}}, {GDK_KEY_e, {0, 1, 0}},  {GDK_KEY_q, {0, -1, 0}},
};

static double get_scene_radius(LqCanvas *self) {
    return lq_navigate_get_radius(self->bounds);
}

static double get_pivot_depth(LqCanvas *self, const LqView *view) {
    double depth = lq_screen_get_depth(&(LqScreen){*view}, self->controller.pivot);
    return self->controller.has_pivot && depth > view->lens.near ? depth : get_scene_radius(self);
}

/* Behind the sequence's camera. With no camera, it frames the whole scene. */
static LqView get_first_free_view(LqCanvas *self) {
    const LqShot *shot = lq_canvas_get_shot(self);
    if (shot)
        return lq_navigate_step_back(shot->view, get_pivot_depth(self, &shot->view),
                                     self->controller.depth_behind);
    LqScreen screen = {
        {.rotation = lq_quat_from_euler((LqVec3){-0.4, 0.6, 0}), .lens = lq_default_lens},
        {0, 0, 1, 1},
    };
    LqVec3 center = lq_box_is_empty(self->bounds) ? (LqVec3){0} : lq_box_get_center(self->bounds);
    return lq_navigate_frame(&screen, center, get_scene_radius(self));
}

LqView lq_controller_get_view(LqCanvas *self) {
    if (!lq_canvas_is_camera_view(self)) {
        LqView view =
            self->controller.has_free_view ? self->controller.free_view : get_first_free_view(self);
        view.lens = lq_navigate_get_lens(self->bounds, view.translation);
        return view;
    }
    LqView view;
    lq_posing_get_camera_view(self->posing, &view);
    return view;
}

static void set_view(LqCanvas *self, LqView view) {
    if (lq_canvas_is_camera_view(self)) {
        /* The next frame would drop the pose. */
        lq_transport_set_playing(self->transport, FALSE);
        lq_posing_set_pose(self->posing, &view);
    } else {
        self->controller.free_view = view;
        self->controller.has_free_view = TRUE;
        lq_canvas_update(self);
    }
    self->controller.has_moved = TRUE;
}

double lq_controller_get_speed(LqCanvas *self) {
    return lq_navigate_get_speed(self->bounds) * self->controller.speed_factor;
}

static LqVec3 get_point_ahead(const LqView *view, double depth) {
    return lq_vec3_add(view->translation, lq_vec3_scale(lq_view_get_forward(view), depth));
}

/* The current result, if it is of this view and its depths were measured. */
static const LqViewResult *get_measured_result(LqCanvas *self, const LqView *view) {
    const LqViewResult *result = lq_render_worker_get_result(self->worker);
    gboolean fits =
        result && result->depth_ahead > 0 && lq_view_equal(&result->request.main.view, view);
    return fits ? result : NULL;
}

void lq_controller_read_depths(LqCanvas *self) {
    LqCameraController *controller = &self->controller;
    LqView view = lq_controller_get_view(self);
    const LqViewResult *result = get_measured_result(self, &view);
    if (!result || controller->is_active)
        return;
    controller->depth_behind = result->depth_behind;
    /* A pivot still straight ahead stays, so a framed object is orbited about its centre. */
    double depth = get_pivot_depth(self, &view);
    gboolean stays = controller->has_pivot && lq_vec3_distance(get_point_ahead(&view, depth),
                                                               controller->pivot) < depth / 1000;
    if (!stays && isfinite(result->depth_ahead)) {
        controller->pivot = get_point_ahead(&view, result->depth_ahead);
        controller->has_pivot = TRUE;
    }
}

LqVec3 lq_controller_get_focus_point(LqCanvas *self) {
    LqView view = lq_controller_get_view(self);
    const LqViewResult *result = get_measured_result(self, &view);
    gboolean has_surface = result && isfinite(result->depth_ahead);
    return get_point_ahead(&view, has_surface ? result->depth_ahead : get_pivot_depth(self, &view));
}

/* One move lasts from the first button or key that goes down to the last that comes up. */

static void begin_move(LqCanvas *self) {
    LqCameraController *controller = &self->controller;
    if (controller->is_active)
        return;
    controller->is_active = TRUE;
    controller->has_moved = FALSE;
    controller->was_unkeyed = lq_posing_get_pose(self->posing) != NULL;
    controller->start = lq_controller_get_view(self);
    controller->depth = get_pivot_depth(self, &controller->start);
}

static void stop_flying(LqCanvas *self) {
    if (self->controller.tick)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->controller.tick);
    self->controller.tick = 0;
    self->controller.held = 0;
}

static void end_move(LqCanvas *self) {
    LqCameraController *controller = &self->controller;
    if (!controller->is_active || controller->held || controller->motion != LQ_MOTION_NONE)
        return;
    controller->is_active = FALSE;
    if (controller->has_moved && lq_canvas_is_camera_view(self))
        lq_keying_end_gesture(self->document);
    lq_controller_read_depths(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean lq_controller_cancel(LqCanvas *self) {
    LqCameraController *controller = &self->controller;
    if (!controller->is_active)
        return FALSE;
    stop_flying(self);
    controller->motion = LQ_MOTION_NONE;
    controller->is_active = FALSE;
    if (lq_canvas_is_camera_view(self) && !controller->was_unkeyed)
        lq_posing_set_pose(self->posing, NULL);
    else if (controller->has_moved)
        set_view(self, controller->start);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return TRUE;
}

static void jump_to(LqCanvas *self, LqView view) {
    begin_move(self);
    set_view(self, view);
    end_move(self);
}

void lq_controller_look_from(LqCanvas *self, LqView view) {
    self->controller.has_pivot = FALSE;
    if (lq_canvas_is_camera_view(self))
        lq_keying_place_camera(self->document, &view);
    else
        jump_to(self, view);
}

/* The pointer */

void lq_controller_press(LqCanvas *self, LqMotion motion) {
    begin_move(self);
    self->controller.motion = motion;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void lq_controller_drag(LqCanvas *self, LqPoint step) {
    LqCameraController *controller = &self->controller;
    LqScreen screen = lq_canvas_get_screen(self);
    double look = LOOK_RATE * fmin(screen.view.lens.fov_y, 1);
    if (controller->motion == LQ_MOTION_NONE || (step.x == 0 && step.y == 0))
        return;
    if (controller->motion == LQ_MOTION_LOOK)
        set_view(self, lq_navigate_look(screen.view, step.x * look, -step.y * look));
    else if (controller->motion == LQ_MOTION_ORBIT)
        set_view(self, lq_navigate_orbit(screen.view, controller->depth, step.x * ORBIT_RATE,
                                         -step.y * ORBIT_RATE));
    else
        set_view(self, lq_navigate_pan(&screen, controller->depth, step));
}

void lq_controller_release(LqCanvas *self) {
    self->controller.motion = LQ_MOTION_NONE;
    end_move(self);
}

void lq_controller_scroll(LqCanvas *self, double notches) {
    LqCameraController *controller = &self->controller;
    if (controller->motion == LQ_MOTION_LOOK || controller->held) {
        controller->speed_factor =
            CLAMP(controller->speed_factor * pow(SPEED_PER_NOTCH, notches), 1e-4, 1e3);
        gtk_widget_queue_draw(GTK_WIDGET(self));
    } else if (!controller->is_active && notches != 0) {
        /* The lower limit lets the view pass through the pivot. */
        LqView view = lq_controller_get_view(self);
        double depth = fmax(get_pivot_depth(self, &view), lq_controller_get_speed(self) / 10);
        view.translation = get_point_ahead(&view, depth * (1 - pow(DOLLY_PER_NOTCH, notches)));
        jump_to(self, view);
    }
}

/* Keys */

static gboolean is_shift_held(LqCanvas *self) {
    GdkSeat *seat = gdk_display_get_default_seat(gtk_widget_get_display(GTK_WIDGET(self)));
    return (gdk_device_get_modifier_state(gdk_seat_get_keyboard(seat)) & GDK_SHIFT_MASK) != 0;
}

static void fly_for(LqCanvas *self, double seconds) {
    LqVec3 heading = {0};
    for (guint i = 0; i < G_N_ELEMENTS(flight_keys); i++)
        if (self->controller.held & 1u << i)
            heading = lq_vec3_add(heading, flight_keys[i].heading);
    double speed = lq_controller_get_speed(self) * (is_shift_held(self) ? SHIFT_BOOST : 1);
    if (seconds > 0 && lq_vec3_length(heading) > 0)
        set_view(self, lq_navigate_fly(lq_controller_get_view(self), heading, speed * seconds));
}

static gboolean fly(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
    LqCanvas *self = LQ_CANVAS(widget);
    gint64 now = g_get_monotonic_time();
    double seconds = (double)(now - self->controller.flown_until) / G_USEC_PER_SEC;
    self->controller.flown_until = MAX(now, self->controller.flown_until);
    fly_for(self, fmin(seconds, LONGEST_STEP_SECONDS));
    return G_SOURCE_CONTINUE;
}

static void press_flight_key(LqCanvas *self, guint bit) {
    LqCameraController *controller = &self->controller;
    begin_move(self);
    controller->held |= bit;
    if (controller->tick)
        return;
    controller->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), fly, NULL, NULL);
    controller->flown_until =
        g_get_monotonic_time() + (gint64)(SHORTEST_STEP_SECONDS * G_USEC_PER_SEC);
    fly_for(self, SHORTEST_STEP_SECONDS);
}

static void release_flight_key(LqCanvas *self, guint bit) {
    self->controller.held &= ~bit;
    if (!self->controller.held)
        stop_flying(self);
    end_move(self);
}

gboolean lq_controller_hold_key(LqCanvas *self, guint keyval, gboolean is_down) {
    for (guint i = 0; i < G_N_ELEMENTS(flight_keys); i++) {
        if (flight_keys[i].keyval == gdk_keyval_to_lower(keyval)) {
            (is_down ? press_flight_key : release_flight_key)(self, 1u << i);
            return TRUE;
        }
    }
    return FALSE;
}

void lq_controller_turn(LqCanvas *self, double right, double up) {
    jump_to(self, lq_navigate_look(lq_controller_get_view(self), right, up));
}

/* Framing */

static LqBox get_path_bounds(LqCanvas *self) {
    const LqControlPoint *point = lq_canvas_get_insertion_anchor(self);
    const LqMotionPath *line =
        point ? lq_motion_paths_get_path(self->paths, point->id.owner) : NULL;
    LqBox box = LQ_BOX_EMPTY;
    for (guint i = 0; line && i < line->vertices->len; i++)
        box = lq_box_include(box, g_array_index(line->vertices, LqPathVertex, i).position);
    return box;
}

/* With the skins that it moves. */
static LqBox get_node_bounds(LqCanvas *self, guint node) {
    const LqFrame *frame = lq_posing_get_frame(self->posing);
    LqBox box = lq_scene_get_bounds(self->scene, frame, node);
    LQ_EACH (drawable, self->scene->drawables)
        if (drawable->skin != LQ_NONE && lq_drawable_belongs_to(self->scene, drawable, node))
            box = lq_box_union(box, lq_scene_get_bounds(self->scene, frame, drawable->node));
    return box;
}

/* Empty with nothing selected. A camera cannot frame itself, so it counts as nothing. */
static LqBox get_selection_bounds(LqCanvas *self) {
    const LqControlPoint *point = lq_canvas_get_point(self, self->tools.selected);
    if (point)
        return (LqBox){point->position, point->position};
    LqBox box = get_path_bounds(self);
    guint node = lq_selection_get_node(self->selection);
    if (lq_box_is_empty(box) && node != LQ_NONE)
        box = get_node_bounds(self, node);
    LqMat4 parent;
    LqTransform local;
    if (lq_box_is_empty(box) && lq_tools_get_subject(self, &parent, &local))
        box = lq_box_include(box, lq_mat4_transform_point(&parent, local.translation));
    return box;
}

void lq_controller_frame_selection(LqCanvas *self) {
    LqBox box = get_selection_bounds(self);
    if (lq_box_is_empty(box))
        box = lq_scene_get_bounds(self->scene, lq_posing_get_frame(self->posing), LQ_NONE);
    if (lq_box_is_empty(box))
        return;
    double radius = lq_box_get_radius(box);
    LqScreen screen = lq_canvas_get_screen(self);
    self->controller.pivot = lq_box_get_center(box);
    self->controller.has_pivot = TRUE;
    jump_to(self, lq_navigate_frame(&screen, self->controller.pivot,
                                    radius > 0 ? radius : get_scene_radius(self) / 10));
}
