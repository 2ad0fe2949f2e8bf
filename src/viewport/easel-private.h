/* What the files of the easel share: easel.c orders pictures, easel-draw.c shows them,
 * easel-input.c hands events on, pilot.c moves the view, selecting.c picks and tools.c drags. */
#pragma once

#include "easel.h"
#include "icons.h"
#include "trails.h"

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
} LqPilot;

/* Names an LqMark in any revision. */
typedef struct {
    gboolean is_key;
    const char *owner; /* interned; NULL for none */
    LqTick place;
} LqMarkName;

typedef struct {
    LqMarkName selected, hovered;
    LqGrip grip; /* under the pointer, or held */
    /* While the primary button is held. */
    enum { LQ_PRESS_NONE, LQ_PRESS_CLICK, LQ_PRESS_GRIP, LQ_PRESS_DRAG } press;
    LqPoint pressed_at;
    LqMarkName dragged; /* none where it is the selection */
    LqGizmo gizmo;      /* as it was then */
    gboolean had_candidate;
    LqGizmoResult result;
} LqTools;

struct _LqEasel {
    GtkWidget parent_instance;
    LqDocument *document;
    LqLender *lender;
    guint picks; /* not answered yet */
    LqFeed *feed;
    LqEaselOptions options;
    LqScene *scene; /* that `bounds` is of */
    LqBox bounds;
    LqTrails *trails;
    LqPilot pilot;
    LqTools tools;
    LqPoint pointer;
};

/* easel.c */

/* Call after any change of state: it orders the picture, and redraws what is over it. */
void lq_easel_update(LqEasel *self);
/* Whether it looks through the sequence's camera. */
gboolean lq_easel_is_framed(LqEasel *self);
/* That of the picture on show, which is what overlays and the pointer must agree with. */
LqScreen lq_easel_get_shown_screen(LqEasel *self);
/* Each is empty or NULL where it is not on show. The trails are borrowed until the document's next
 * signal; the caller releases the icons. */
LqRect lq_easel_get_inset_rect(LqEasel *self);
const LqTrails *lq_easel_get_trails(LqEasel *self);
GArray *lq_easel_list_icons(LqEasel *self);
gboolean lq_easel_has_icon_at(LqEasel *self, LqPoint point);

/* easel-draw.c */

void lq_easel_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);

/* easel-input.c */

void lq_easel_add_controllers(LqEasel *self);
/* Takes back the drag or the flight that is under way. FALSE if there is none. */
gboolean lq_easel_cancel(LqEasel *self);

/* pilot.c */

LqView lq_pilot_get_view(LqEasel *self);
double lq_pilot_get_speed(LqEasel *self);
/* Call with each new showing. */
void lq_pilot_take_bearings(LqEasel *self);
void lq_pilot_press(LqEasel *self, LqMotion motion);
void lq_pilot_drag(LqEasel *self, LqPoint step);
void lq_pilot_release(LqEasel *self);
/* FALSE for a key that does not fly. */
gboolean lq_pilot_hold_key(LqEasel *self, guint keyval, gboolean is_down);
/* Notches away from the user. */
void lq_pilot_scroll(LqEasel *self, double notches);
void lq_pilot_turn(LqEasel *self, double right, double up);
/* Goes back to where the move began. FALSE if none was under way. */
gboolean lq_pilot_cancel(LqEasel *self);

/* tools.c */

/* The selected mark, else the selection unless the view is through it. FALSE with neither. */
gboolean lq_tools_get_subject(LqEasel *self, LqMat4 *parent, LqTransform *local);
/* The subject's. FALSE where none is on show. */
gboolean lq_tools_get_gizmo(LqEasel *self, LqGizmo *gizmo);
/* Borrowed as the trails are, or NULL. */
const LqMark *lq_tools_get_mark(LqEasel *self, LqMarkName name);
void lq_tools_hover(LqEasel *self, LqPoint point);
void lq_tools_press(LqEasel *self, LqPoint point);
void lq_tools_drag(LqEasel *self, LqPoint point, gboolean snap);
void lq_tools_release(LqEasel *self);
/* FALSE if no drag was under way. */
gboolean lq_tools_cancel(LqEasel *self);
/* Moves what the gizmo is on by so much along the screen. FALSE with no gizmo. */
gboolean lq_tools_nudge(LqEasel *self, LqPoint offset);

/* selecting.c */

LqMarkName lq_mark_get_name(const LqMark *mark);
gboolean lq_mark_names_equal(LqMarkName a, LqMarkName b);
void lq_easel_select_mark(LqEasel *self, LqMarkName name);
/* Selects the icon or the surface at the point, or nothing; a surface only once it is found. */
void lq_easel_select_at(LqEasel *self, LqPoint point);
/* Selects the mark so many on from the selected one. FALSE with no marks. */
gboolean lq_easel_step_mark(LqEasel *self, int step);
/* A double click: goes to the time of a key, or puts a point on a path. */
void lq_easel_activate_at(LqEasel *self, LqPoint point);
/* The point that lq_easel_add_point would add one after, or NULL. */
const LqMark *lq_easel_get_growing_point(LqEasel *self);
