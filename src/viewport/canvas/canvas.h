/* The picture itself, with all that is drawn over it and the pointer and keys that work in it.
 * Main thread only.
 *
 * Signals:
 *   status-changed    something that lq_canvas_get_status tells */
#pragma once

#include "document.h"
#include "overlays/gizmo.h"
#include "worker/render-worker.h"

#include <gtk/gtk.h>

#define LQ_TYPE_CANVAS (lq_canvas_get_type())
G_DECLARE_FINAL_TYPE(LqCanvas, lq_canvas, LQ, CANVAS, GtkWidget)

typedef struct {
    LqTool tool;
    gboolean local_axes;
    gboolean grid, icons, paths, inset; /* in the free view */
    gboolean thirds, safe_areas;        /* over the output's frame */
    LqProfile profile;                  /* at rest */
} LqViewOptions;

typedef struct {
    LqWorkerStatus worker;
    gboolean has_picture, is_picking;
    gboolean has_point; /* a point of a path is selected */
    gboolean can_add_point;
    LqProfile profile;
} LqViewStatus;

GtkWidget *lq_canvas_new(LqDocument *document);

void lq_canvas_set_options(LqCanvas *self, const LqViewOptions *options);
LqViewStatus lq_canvas_get_status(LqCanvas *self);
void lq_canvas_reload(LqCanvas *self);

/* What it is to show, which the picture may not have reached yet. */
void lq_canvas_detach_at(LqCanvas *self, const LqView *view);
LqScreen lq_canvas_get_screen(LqCanvas *self);
LqVec3 lq_canvas_get_focus_point(LqCanvas *self);
/* Takes over the task, which returns a GdkTexture. */
void lq_canvas_draw_thumbnail(LqCanvas *self, LqTime time, guint height, GTask *task);

void lq_canvas_frame_selection(LqCanvas *self);
void lq_canvas_add_point(LqCanvas *self);
/* Removes the selected key or point. FALSE with none. */
gboolean lq_canvas_remove_point(LqCanvas *self);
