/* What the files of the canvas share: canvas.c orders pictures, canvas-draw.c shows them,
 * canvas-input.c hands events on, pilot.c moves the view, selecting.c picks and tools.c drags. */
#pragma once

#include "canvas.h"
#include "overlays/icons.h"
#include "overlays/motion-paths.h"

typedef enum { LQ_MOTION_NONE, LQ_MOTION_LOOK, LQ_MOTION_ORBIT, LQ_MOTION_PAN } LqMotion;

typedef struct {
    LqView editor; /* the free view's pose */
    gboolean has_editor;
    LqVec3 pivot; /* what the view orbits */
    gboolean has_pivot;
    double room_behind;  /* the view, when that was last measured; 0 before */
    double speed_factor; /* of the speed that suits the scene */
    LqMotion motion;     /* of the button that is held */
    guint held;          /* a bit for each key that flies */
    guint tick;
    gint64 flown_until;
    /* While a button or a key is held: what cancelling goes back to. */
    gboolean is_under_way, has_moved, had_candidate;
    LqView start;
    double depth; /* of the pivot, at the start */
} LqCameraController;

/* Names an LqControlPoint in any revision. */
typedef struct {
    gboolean is_key;
    const char *owner; /* interned; NULL for none */
    LqTick place;
} LqControlPointId;

typedef struct {
    LqControlPointId selected, hovered;
    LqGizmoHandle grip; /* under the pointer, or held */
    /* While the primary button is held. */
    enum { LQ_PRESS_NONE, LQ_PRESS_CLICK, LQ_PRESS_HANDLE, LQ_PRESS_DRAG } press;
    LqPoint pressed_at;
    LqControlPointId dragged; /* none where it is the selection */
    LqGizmo gizmo;            /* as it was then */
    gboolean had_candidate;
    LqGizmoResult result;
} LqTools;

struct _LqCanvas {
    GtkWidget parent_instance;
    LqDocument *document;
    LqRaySceneCache *ray_cache;
    guint picks; /* not answered yet */
    LqRenderWorker *worker;
    LqViewOptions options;
    LqScene *scene; /* that `bounds` is of */
    LqBox bounds;
    LqMotionPaths *trails;
    LqCameraController pilot;
    LqTools tools;
    LqPoint pointer;
};

/* canvas.c */

/* Call after any change of state: it orders the picture, and redraws what is over it. */
void lq_canvas_update(LqCanvas *self);
/* Whether it looks through the sequence's camera. */
gboolean lq_canvas_is_framed(LqCanvas *self);
/* That of the picture on show, which is what overlays and the pointer must agree with. */
LqScreen lq_canvas_get_shown_screen(LqCanvas *self);
/* Each is empty or NULL where it is not on show. The trails are borrowed until the document's next
 * signal; the caller releases the icons. */
LqRect lq_canvas_get_inset_rect(LqCanvas *self);
const LqMotionPaths *lq_canvas_get_motion_paths(LqCanvas *self);
GArray *lq_canvas_list_icons(LqCanvas *self);
gboolean lq_canvas_has_icon_at(LqCanvas *self, LqPoint point);

/* canvas-draw.c */

void lq_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);

/* canvas-input.c */

void lq_canvas_add_controllers(LqCanvas *self);
/* Takes back the drag or the flight that is under way. FALSE if there is none. */
gboolean lq_canvas_cancel(LqCanvas *self);

/* pilot.c */

LqView lq_controller_get_view(LqCanvas *self);
double lq_controller_get_speed(LqCanvas *self);
/* Call with each new showing. */
void lq_controller_read_depths(LqCanvas *self);
void lq_controller_press(LqCanvas *self, LqMotion motion);
void lq_controller_drag(LqCanvas *self, LqPoint step);
void lq_controller_release(LqCanvas *self);
/* FALSE for a key that does not fly. */
gboolean lq_controller_hold_key(LqCanvas *self, guint keyval, gboolean is_down);
/* Notches away from the user. */
void lq_controller_scroll(LqCanvas *self, double notches);
void lq_controller_turn(LqCanvas *self, double right, double up);
/* Goes back to where the move began. FALSE if none was under way. */
gboolean lq_controller_cancel(LqCanvas *self);

/* tools.c */

/* The selected mark, else the selection unless the view is through it. FALSE with neither. */
gboolean lq_tools_get_subject(LqCanvas *self, LqMat4 *parent, LqTransform *local);
/* The subject's. FALSE where none is on show. */
gboolean lq_tools_get_gizmo(LqCanvas *self, LqGizmo *gizmo);
/* Borrowed as the trails are, or NULL. */
const LqControlPoint *lq_tools_get_point(LqCanvas *self, LqControlPointId name);
void lq_tools_hover(LqCanvas *self, LqPoint point);
void lq_tools_press(LqCanvas *self, LqPoint point);
void lq_tools_drag(LqCanvas *self, LqPoint point, gboolean snap);
void lq_tools_release(LqCanvas *self);
/* FALSE if no drag was under way. */
gboolean lq_tools_cancel(LqCanvas *self);
/* Moves what the gizmo is on by so much along the screen. FALSE with no gizmo. */
gboolean lq_tools_nudge(LqCanvas *self, LqPoint offset);

/* selecting.c */

LqControlPointId lq_control_point_get_id(const LqControlPoint *mark);
gboolean lq_control_point_ids_equal(LqControlPointId a, LqControlPointId b);
void lq_canvas_select_point(LqCanvas *self, LqControlPointId name);
/* Selects the icon or the surface at the point, or nothing; a surface only once it is found. */
void lq_canvas_select_at(LqCanvas *self, LqPoint point);
/* Selects the mark so many on from the selected one. FALSE with no marks. */
gboolean lq_canvas_step_point(LqCanvas *self, int step);
/* A double click: goes to the time of a key, or puts a point on a path. */
void lq_canvas_activate_at(LqCanvas *self, LqPoint point);
/* The point that lq_canvas_add_point would add one after, or NULL. */
const LqControlPoint *lq_canvas_get_insertion_anchor(LqCanvas *self);
