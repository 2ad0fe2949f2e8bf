/* The image of a document at its playhead, and the tools that work in it. It brings its own tool
 * bar, progress and messages. Main thread only: it draws on a thread of its own, and only when
 * something has changed.
 *
 * Actions, in the group "viewport":
 *   detached           boolean: the free view, which changes no key
 *   preview            boolean: pose the World by the sequence; off shows the plain World
 *   tool               "move", "rotate" or "scale"
 *   refine             the profile that the image is refined to once nothing moves
 *   device             "auto", "cpu" or "gpu". An owner may replace this action, to remember it
 *   local-axes         boolean: the gizmo follows the selection's axes, not the World's
 *   frame-selection    fits the selection into the view, or everything if there is none
 *   show-grid, show-icons, show-paths, show-inset, show-thirds, show-safe-areas,
 *   show-titles        boolean; the last is for fades and dissolves too
 *   add-point, remove-point    of the selected rail's path
 *   pick               "focus", "keep-focus", "aim", "parent" or "none": what the next click is for
 *   detach             takes the subject off its parent
 *   add-to-move        see lq_keying_add_to_move
 *   restore            brings back what was dropped without a key
 *   show-film          stops flying a camera that the film does not show here
 *   output, add-output    show the output of that id; add one of that shape
 *   viewpoints         boolean: the strip of suggested viewpoints
 *   reload              opens the device and loads the scene again, after a failure
 *
 * While it has the focus it takes the keys that fly, and Escape during a drag. It leaves I, Space,
 * the arrows and any other Escape to the window. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

#define LQ_TYPE_VIEWPORT (lq_viewport_get_type())
G_DECLARE_FINAL_TYPE(LqViewport, lq_viewport, LQ, VIEWPORT, GtkBox)

/* Keeps the document alive, and loads again whenever its scene is another. */
GtkWidget *lq_viewport_new(LqDocument *document);

/* Borrowed, for a window to insert as "viewport" so that its menus reach them too. */
GActionGroup *lq_viewport_get_actions(LqViewport *self);

/* What it looks through now, an unkeyed pose included. */
LqView lq_viewport_get_view(LqViewport *self);
/* Goes to the free view, at that pose. */
void lq_viewport_detach_at(LqViewport *self, const LqView *view);
/* The surface in the middle of the view, or a point ahead: where to put a new object. */
LqVec3 lq_viewport_get_focus_point(LqViewport *self);

/* Looks for viewpoints, and shows them if the scene has an inside. */
void lq_viewport_offer_viewpoints(LqViewport *self);
/* Whether nothing is left to draw: it shows the finished image, or a failure. */
gboolean lq_viewport_is_idle(LqViewport *self);

/* Draws the shot of the current revision at `time`, `height` pixels high and of the output's
 * shape. Thumbnails are drawn in order, whenever the view itself needs nothing. */
void lq_viewport_draw_thumbnail_async(LqViewport *self, LqTime time, guint height,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      gpointer data);
/* The same for a square picture of any plan of the document's World, from `view`. */
void lq_viewport_draw_plan_async(LqViewport *self, const LqPlan *plan, LqTime time,
                                 const LqView *view, guint side, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer data);
/* The caller releases the texture. It is an error if no camera covers the time. */
GdkTexture *lq_viewport_draw_thumbnail_finish(LqViewport *self, GAsyncResult *result,
                                              GError **error);
