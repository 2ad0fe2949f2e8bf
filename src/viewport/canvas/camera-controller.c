/* Moves whatever the canvas looks through: the editor's own camera, or as a candidate pose the
 * sequence's. */
#include "canvas-private.h"
#include "keying.h"
#include "navigation.h"
#include "node-hierarchy.h"

/* Per unit of the widget. Looking is slower through a longer lens. */
#define LOOK_FIELDS (1.0 / 260)
#define ORBIT_RADIANS 0.007
#define SPEED_PER_NOTCH 1.25
#define DOLLY_PER_NOTCH 0.85
#define SHIFT_BOOST 4
/* A tap moves at least, and a stalled main loop at most, so long. */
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
    double depth = lq_screen_get_depth(&(LqScreen){*view}, self->pilot.pivot);
    return self->pilot.has_pivot && depth > view->lens.near ? depth : get_scene_radius(self);
}

/* Behind the sequence's camera, or with none where all of the scene is in view. */
static LqView get_first_editor_view(LqCanvas *self) {
    const LqShot *shot = lq_frame_get_shot(lq_posing_get_frame(self->document->posing));
    if (shot)
        return lq_navigate_step_back(shot->view, get_pivot_depth(self, &shot->view),
                                     self->pilot.room_behind);
    LqScreen screen = {
        {.rotation = lq_quat_from_euler((LqVec3){-0.4, 0.6, 0}), .lens = lq_default_lens},
        {0, 0, 1, 1},
    };
    LqVec3 center = lq_box_is_empty(self->bounds) ? (LqVec3){0} : lq_box_get_center(self->bounds);
    return lq_navigate_frame(&screen, center, get_scene_radius(self));
}

LqView lq_controller_get_view(LqCanvas *self) {
    if (!lq_canvas_is_framed(self)) {
        LqView view = self->pilot.has_editor ? self->pilot.editor : get_first_editor_view(self);
        view.lens = lq_navigate_get_lens(self->bounds, view.translation);
        return view;
    }
    LqView view = lq_frame_get_shot(lq_posing_get_frame(self->document->posing))->view;
    const LqView *candidate = lq_posing_get_pose(self->document->posing);
    return candidate ? (LqView){candidate->translation, candidate->rotation, view.lens} : view;
}

static void set_view(LqCanvas *self, LqView view) {
    if (lq_canvas_is_framed(self)) {
        /* The next frame would drop the pose. */
        lq_transport_set_playing(self->document->transport, FALSE);
        lq_posing_set_pose(self->document->posing, &view);
    } else {
        self->pilot.editor = view;
        self->pilot.has_editor = TRUE;
        lq_canvas_update(self);
    }
    self->pilot.has_moved = TRUE;
}

double lq_controller_get_speed(LqCanvas *self) {
    return lq_navigate_get_speed(self->bounds) * self->pilot.speed_factor;
}

static LqVec3 get_point_ahead(const LqView *view, double depth) {
    return lq_vec3_add(view->translation, lq_vec3_scale(lq_view_get_forward(view), depth));
}

/* The showing on show, if it is of this view and its surroundings were measured. */
static const LqViewResult *get_measured_showing(LqCanvas *self, const LqView *view) {
    const LqViewResult *showing = lq_render_worker_get_result(self->worker);
    gboolean fits =
        showing && showing->room_ahead > 0 && lq_view_equal(&showing->order.main.view, view);
    return fits ? showing : NULL;
}

void lq_controller_read_depths(LqCanvas *self) {
    LqCameraController *pilot = &self->pilot;
    LqView view = lq_controller_get_view(self);
    const LqViewResult *showing = get_measured_showing(self, &view);
    if (!showing || pilot->is_under_way)
        return;
    pilot->room_behind = showing->room_behind;
    /* One that is still straight ahead stays, so a framed thing is orbited about its middle. */
    double depth = get_pivot_depth(self, &view);
    gboolean stays = pilot->has_pivot &&
                     lq_vec3_distance(get_point_ahead(&view, depth), pilot->pivot) < depth / 1000;
    if (!stays && isfinite(showing->room_ahead)) {
        pilot->pivot = get_point_ahead(&view, showing->room_ahead);
        pilot->has_pivot = TRUE;
    }
}

LqVec3 lq_canvas_get_focus_point(LqCanvas *self) {
    LqView view = lq_controller_get_view(self);
    const LqViewResult *showing = get_measured_showing(self, &view);
    gboolean has_surface = showing && isfinite(showing->room_ahead);
    return get_point_ahead(&view, has_surface ? showing->room_ahead : get_pivot_depth(self, &view));
}

/* One move lasts from the first button or key that goes down to the last that comes up. */

static void begin_move(LqCanvas *self) {
    LqCameraController *pilot = &self->pilot;
    if (pilot->is_under_way)
        return;
    pilot->is_under_way = TRUE;
    pilot->has_moved = FALSE;
    pilot->had_candidate = lq_posing_get_pose(self->document->posing) != NULL;
    pilot->start = lq_controller_get_view(self);
    pilot->depth = get_pivot_depth(self, &pilot->start);
}

static void stop_flying(LqCanvas *self) {
    if (self->pilot.tick)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->pilot.tick);
    self->pilot.tick = 0;
    self->pilot.held = 0;
}

static void end_move(LqCanvas *self) {
    LqCameraController *pilot = &self->pilot;
    if (!pilot->is_under_way || pilot->held || pilot->motion != LQ_MOTION_NONE)
        return;
    pilot->is_under_way = FALSE;
    if (pilot->has_moved && lq_canvas_is_framed(self))
        lq_keying_end_gesture(self->document);
    lq_controller_read_depths(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean lq_controller_cancel(LqCanvas *self) {
    LqCameraController *pilot = &self->pilot;
    if (!pilot->is_under_way)
        return FALSE;
    stop_flying(self);
    pilot->motion = LQ_MOTION_NONE;
    pilot->is_under_way = FALSE;
    if (lq_canvas_is_framed(self) && !pilot->had_candidate)
        lq_posing_set_pose(self->document->posing, NULL);
    else if (pilot->has_moved)
        set_view(self, pilot->start);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return TRUE;
}

static void jump_to(LqCanvas *self, LqView view) {
    begin_move(self);
    set_view(self, view);
    end_move(self);
}

/* The pointer */

void lq_controller_press(LqCanvas *self, LqMotion motion) {
    begin_move(self);
    self->pilot.motion = motion;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void lq_controller_drag(LqCanvas *self, LqPoint step) {
    LqCameraController *pilot = &self->pilot;
    LqScreen screen = lq_canvas_get_screen(self);
    double look = LOOK_FIELDS * fmin(screen.view.lens.fov_y, 1);
    if (pilot->motion == LQ_MOTION_NONE || (step.x == 0 && step.y == 0))
        return;
    if (pilot->motion == LQ_MOTION_LOOK)
        set_view(self, lq_navigate_look(screen.view, step.x * look, -step.y * look));
    else if (pilot->motion == LQ_MOTION_ORBIT)
        set_view(self, lq_navigate_orbit(screen.view, pilot->depth, step.x * ORBIT_RADIANS,
                                         -step.y * ORBIT_RADIANS));
    else
        set_view(self, lq_navigate_pan(&screen, pilot->depth, step));
}

void lq_controller_release(LqCanvas *self) {
    self->pilot.motion = LQ_MOTION_NONE;
    end_move(self);
}

void lq_controller_scroll(LqCanvas *self, double notches) {
    LqCameraController *pilot = &self->pilot;
    if (pilot->motion == LQ_MOTION_LOOK || pilot->held) {
        pilot->speed_factor = CLAMP(pilot->speed_factor * pow(SPEED_PER_NOTCH, notches), 1e-4, 1e3);
        gtk_widget_queue_draw(GTK_WIDGET(self));
    } else if (!pilot->is_under_way && notches != 0) {
        /* The floor lets it pass through what it closes in on. */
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
        if (self->pilot.held & 1u << i)
            heading = lq_vec3_add(heading, flight_keys[i].heading);
    double speed = lq_controller_get_speed(self) * (is_shift_held(self) ? SHIFT_BOOST : 1);
    if (seconds > 0 && lq_vec3_length(heading) > 0)
        set_view(self, lq_navigate_fly(lq_controller_get_view(self), heading, speed * seconds));
}

static gboolean fly(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
    LqCanvas *self = LQ_CANVAS(widget);
    gint64 now = g_get_monotonic_time();
    double seconds = (double)(now - self->pilot.flown_until) / G_USEC_PER_SEC;
    self->pilot.flown_until = MAX(now, self->pilot.flown_until);
    fly_for(self, fmin(seconds, LONGEST_STEP_SECONDS));
    return G_SOURCE_CONTINUE;
}

static void press_flight_key(LqCanvas *self, guint bit) {
    LqCameraController *pilot = &self->pilot;
    begin_move(self);
    pilot->held |= bit;
    if (pilot->tick)
        return;
    pilot->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), fly, NULL, NULL);
    pilot->flown_until = g_get_monotonic_time() + (gint64)(SHORTEST_STEP_SECONDS * G_USEC_PER_SEC);
    fly_for(self, SHORTEST_STEP_SECONDS);
}

static void release_flight_key(LqCanvas *self, guint bit) {
    self->pilot.held &= ~bit;
    if (!self->pilot.held)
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
    const LqMotionPath *trail = point ? lq_motion_paths_get_path(self->trails, point->owner) : NULL;
    LqBox box = LQ_BOX_EMPTY;
    for (guint i = 0; trail && i < trail->waypoints->len; i++)
        box = lq_box_include(box, g_array_index(trail->waypoints, LqPathVertex, i).position);
    return box;
}

/* With the skins that it moves. */
static LqBox get_node_bounds(LqCanvas *self, guint node) {
    const LqFrame *frame = lq_posing_get_frame(self->document->posing);
    LqBox box = lq_scene_get_bounds(self->scene, frame, node);
    LQ_EACH (drawable, self->scene->drawables)
        if (drawable->skin != LQ_NONE && lq_drawable_belongs_to(self->scene, drawable, node))
            box = lq_box_union(box, lq_scene_get_bounds(self->scene, frame, drawable->node));
    return box;
}

/* Empty with nothing selected. A camera cannot frame itself, so it counts as nothing. */
static LqBox get_selection_bounds(LqCanvas *self) {
    const LqControlPoint *mark = lq_tools_get_point(self, self->tools.selected);
    if (mark)
        return (LqBox){mark->position, mark->position};
    LqBox box = get_path_bounds(self);
    guint node = lq_selection_get_node(self->document->selection);
    if (lq_box_is_empty(box) && node != LQ_NONE)
        box = get_node_bounds(self, node);
    LqMat4 parent;
    LqTransform local;
    if (lq_box_is_empty(box) && lq_tools_get_subject(self, &parent, &local))
        box = lq_box_include(box, lq_mat4_transform_point(&parent, local.translation));
    return box;
}

void lq_canvas_frame_selection(LqCanvas *self) {
    LqBox box = get_selection_bounds(self);
    if (lq_box_is_empty(box))
        box =
            lq_scene_get_bounds(self->scene, lq_posing_get_frame(self->document->posing), LQ_NONE);
    if (lq_box_is_empty(box))
        return;
    double radius = lq_box_get_radius(box);
    LqScreen screen = lq_canvas_get_screen(self);
    self->pilot.pivot = lq_box_get_center(box);
    self->pilot.has_pivot = TRUE;
    jump_to(self, lq_navigate_frame(&screen, self->pilot.pivot,
                                    radius > 0 ? radius : get_scene_radius(self) / 10));
}
