/* The widget inside the viewport that shows the image, draws the overlays on it, and takes the
 * pointer and the keys. Private to this library. Main thread only.
 *
 * It emits "changed" after any change of its state, the render worker's included. */
#pragma once

#include "document.h"
#include "overlays/gizmo.h"
#include "overlays/icons.h"
#include "overlays/motion-paths.h"
#include "worker/render-worker.h"

#define LQ_TYPE_CANVAS (lq_canvas_get_type())
G_DECLARE_FINAL_TYPE(LqCanvas, lq_canvas, LQ, CANVAS, GtkWidget)

/* What the next click chooses something for, instead of selecting it. */
typedef enum {
    LQ_PICK_NONE,
    LQ_PICK_FOCUS,
    LQ_PICK_KEEP_FOCUS,
    LQ_PICK_AIM,
    LQ_PICK_PARENT
} LqPickPurpose;

typedef struct {
    LqTool tool;
    LqPickPurpose pick;
    gboolean local_axes;
    gboolean grid, icons, paths, inset; /* in the free view */
    gboolean thirds, safe_areas;        /* in the camera view */
    gboolean titles;                    /* and fades and dissolves */
    LqProfile profile;                  /* once nothing moves */
} LqViewOptions;

typedef enum { LQ_MOTION_NONE, LQ_MOTION_LOOK, LQ_MOTION_ORBIT, LQ_MOTION_PAN } LqMotion;

typedef struct {
    LqView free_view;
    gboolean has_free_view;
    LqVec3 pivot; /* what the view orbits */
    gboolean has_pivot;
    double depth_behind; /* the view, when that was last measured; 0 before */
    double speed_factor; /* of the speed that suits the scene */
    LqMotion motion;     /* of the button that is held */
    guint held;          /* a bit for each key that flies */
    guint tick;
    gint64 flown_until;
    /* While a button or a key is held: what cancelling goes back to. */
    gboolean is_active, has_moved, was_unkeyed;
    LqView start;
    double depth; /* of the pivot, at the start */
} LqCameraController;

typedef struct {
    LqControlPointId selected, hovered;
    LqGizmoHandle handle; /* under the pointer, or held */
    /* While the primary button is held. */
    enum { LQ_PRESS_NONE, LQ_PRESS_CLICK, LQ_PRESS_HANDLE, LQ_PRESS_DRAG } press;
    LqPoint pressed_at;
    LqControlPointId dragged; /* none where it is the selection */
    LqGizmo gizmo;            /* as it was at the press */
    gboolean was_unkeyed;
    LqGizmoResult result;
} LqTools;

/* While the primary button holds a title. */
typedef struct {
    const char *id; /* interned; NULL while none is held */
    LqPoint pressed_at;
    LqPoint slack; /* how far it can move each way, in all */
    gboolean has_moved;
} LqTitleDrag;

struct _LqCanvas {
    GtkWidget parent_instance;
    LqDocument *document;
    LqTransport *transport; /* these three are the document's */
    LqSelection *selection;
    LqPosing *posing;
    GActionGroup *actions;
    LqViewOptions options; /* the actions' states */
    LqRaySceneCache *rays;
    guint picks; /* not answered yet */
    LqRenderWorker *worker;
    LqScene *scene; /* that `bounds` is of */
    LqBox bounds;
    LqMotionPaths *paths;
    LqCameraController controller;
    LqTools tools;
    LqTitleDrag title_drag;
    GHashTable *title_textures; /* an LqSprite that was drawn last, to its GdkTexture */
    LqPoint pointer;
};

/* canvas.c */

LqCanvas *lq_canvas_new(LqDocument *document);
/* Call after any change of state: it requests the image, and redraws the overlays. */
void lq_canvas_update(LqCanvas *self);
/* NULL where no camera covers the playhead. */
const LqShot *lq_canvas_get_shot(LqCanvas *self);
/* Whether it looks through the sequence's camera, and not the free view's. */
gboolean lq_canvas_is_camera_view(LqCanvas *self);
/* Whether a view of the shot gets its fades, dissolves and titles. */
gboolean lq_canvas_shows_film(LqCanvas *self);
/* Draws a small image of the current revision, in the output's shape, and returns it from the task.
 */
void lq_canvas_draw_thumbnail(LqCanvas *self, LqTime time, const LqView *view, guint height,
                              GTask *task);
/* The requested view, which the image may lag behind. */
LqScreen lq_canvas_get_screen(LqCanvas *self);
/* The view of the image on screen, which overlays and the pointer must agree with. */
LqScreen lq_canvas_get_shown_screen(LqCanvas *self);
/* Each is empty or NULL while it is hidden. The paths are borrowed until the document's next
 * signal; the caller releases the icons. */
LqRect lq_canvas_get_inset_rect(LqCanvas *self);
const LqMotionPaths *lq_canvas_get_motion_paths(LqCanvas *self);
GArray *lq_canvas_list_icons(LqCanvas *self);

/* canvas-actions.c */

void lq_canvas_add_actions(LqCanvas *self);
void lq_canvas_enable_actions(LqCanvas *self);
/* The caller releases these. */
GMenu *lq_canvas_new_options_menu(void);
GMenu *lq_canvas_new_device_menu(void);
GMenu *lq_canvas_new_camera_menu(void);
GMenu *lq_canvas_new_output_menu(LqCanvas *self);
void lq_canvas_bind_keys(GtkWidgetClass *class);

/* canvas-draw.c */

void lq_canvas_snapshot(GtkWidget *widget, GtkSnapshot *out);
graphene_rect_t lq_rect_to_graphene(LqRect rect);
void lq_append_border(GtkSnapshot *out, LqRect outside, float radius, float width, GdkRGBA color);

/* canvas-input.c */

void lq_canvas_add_controllers(LqCanvas *self);
/* The tooltip under the pointer, or NULL. The caller frees it. */
char *lq_canvas_describe(LqCanvas *self, LqPoint at);
/* Undoes the drag or the camera move that is in progress. FALSE if there is none. */
gboolean lq_canvas_cancel(LqCanvas *self);

/* camera-controller.c */

LqView lq_controller_get_view(LqCanvas *self);
double lq_controller_get_speed(LqCanvas *self);
LqVec3 lq_controller_get_focus_point(LqCanvas *self);
/* Call with each new result, whose depths place the pivot. */
void lq_controller_read_depths(LqCanvas *self);
void lq_controller_press(LqCanvas *self, LqMotion motion);
void lq_controller_drag(LqCanvas *self, LqPoint step);
void lq_controller_release(LqCanvas *self);
/* FALSE for a key that does not fly. */
gboolean lq_controller_hold_key(LqCanvas *self, guint keyval, gboolean is_down);
/* Notches away from the user. */
void lq_controller_scroll(LqCanvas *self, double notches);
void lq_controller_turn(LqCanvas *self, double right, double up);
/* Goes back to where the move began. FALSE if none was in progress. */
gboolean lq_controller_cancel(LqCanvas *self);
void lq_controller_frame_selection(LqCanvas *self);
/* Moves the free view there, or else the piloted camera, as lq_keying_place_camera does. */
void lq_controller_look_from(LqCanvas *self, LqView view);

/* transform-tool.c */

/* What the gizmo moves: the selected control point, else the selected object unless it is the
 * piloted camera. FALSE with neither. */
gboolean lq_tools_get_subject(LqCanvas *self, LqMat4 *parent, LqTransform *local);
/* FALSE while no gizmo is shown. */
gboolean lq_tools_get_gizmo(LqCanvas *self, LqGizmo *gizmo);
void lq_tools_hover(LqCanvas *self, LqPoint at);
void lq_tools_press(LqCanvas *self, LqPoint at);
void lq_tools_drag(LqCanvas *self, LqPoint at, gboolean snap);
void lq_tools_release(LqCanvas *self);
/* FALSE if no drag was in progress. */
gboolean lq_tools_cancel(LqCanvas *self);
/* Moves the subject by `offset` along the screen. FALSE with no gizmo. */
gboolean lq_tools_nudge(LqCanvas *self, LqPoint offset);

/* title-tool.c */

/* Over the picture in `rect`. `kept` has the textures of the last snapshot. */
void lq_titles_append(LqCanvas *self, GtkSnapshot *out, LqRect rect, GHashTable *kept);
gboolean lq_titles_are_at(LqCanvas *self, LqPoint at);
/* Selects the title under the pointer, and holds it. FALSE with none. */
gboolean lq_titles_press(LqCanvas *self, LqPoint at);
void lq_titles_drag(LqCanvas *self, LqPoint at, gboolean snaps);
void lq_titles_release(LqCanvas *self);
/* FALSE if none was being dragged. */
gboolean lq_titles_cancel(LqCanvas *self);

/* targeting.c: uses the icon or the surface under the pointer for `options.pick`, and ends that. */
void lq_canvas_target_at(LqCanvas *self, LqPoint at);
/* FALSE if nothing was being picked. */
gboolean lq_canvas_stop_picking(LqCanvas *self);
/* What to tell the user to click, translated; or NULL. */
const char *lq_pick_get_prompt(LqPickPurpose purpose);

/* picking.c. Control points are borrowed as the paths are, or NULL. */

const LqControlPoint *lq_canvas_get_point(LqCanvas *self, LqControlPointId id);
const LqControlPoint *lq_canvas_find_point(LqCanvas *self, LqPoint at);
/* Its name is NULL where there is none. */
LqIcon lq_canvas_find_icon(LqCanvas *self, LqPoint at);
void lq_canvas_select_point(LqCanvas *self, LqControlPointId id);
/* Selects the icon, path or surface under the pointer, or nothing. A surface is selected later,
 * once another thread has found it. */
void lq_canvas_select_at(LqCanvas *self, LqPoint at);
/* The node that a click on the drawable means, where `selected` was the last one's. */
guint lq_choose_clicked_node(const LqScene *scene, const LqDrawable *picked, guint selected);
/* Selects the next (1) or the previous (-1) control point. FALSE with none. */
gboolean lq_canvas_step_point(LqCanvas *self, int step);
/* The film time that shows the key, nearest to the playhead. */
LqTime lq_canvas_find_key_time(LqCanvas *self, const LqControlPoint *key);
/* A double click: goes to the time of a key, or puts a point on a path. */
void lq_canvas_activate_at(LqCanvas *self, LqPoint at);
/* The point that lq_canvas_add_point would add one after. */
const LqControlPoint *lq_canvas_get_insertion_anchor(LqCanvas *self);
void lq_canvas_add_point(LqCanvas *self);
/* Removes the selected control point. FALSE with none. */
gboolean lq_canvas_remove_point(LqCanvas *self);
