/* The picture itself, with all that is drawn over it and the pointer and keys that work in it.
 * Main thread only.
 *
 * Signals:
 *   status-changed    something that lq_canvas_get_status tells */
#pragma once

#include "document.h"
#include "feed.h"
#include "gizmo.h"

#include <gtk/gtk.h>

#define LQ_TYPE_CANVAS (lq_canvas_get_type())
G_DECLARE_FINAL_TYPE(LqCanvas, lq_canvas, LQ, CANVAS, GtkWidget)

typedef struct {
    LqTool tool;
    gboolean local_axes;
    gboolean grid, icons, paths, inset; /* in the free view */
    gboolean thirds, safe_areas;        /* over the output's frame */
} LqCanvasOptions;

typedef struct {
    LqFeedStatus feed;
    gboolean has_picture, is_picking;
    gboolean has_point; /* a point of a path is selected */
    gboolean can_add_point;
} LqCanvasStatus;

GtkWidget *lq_canvas_new(LqDocument *document);

void lq_canvas_set_options(LqCanvas *self, const LqCanvasOptions *options);
void lq_canvas_set_output_size(LqCanvas *self, guint width, guint height);
LqCanvasStatus lq_canvas_get_status(LqCanvas *self);
void lq_canvas_reload(LqCanvas *self);

/* What it is to show, which the picture may not have reached yet. */
LqScreen lq_canvas_get_screen(LqCanvas *self);
LqVec3 lq_canvas_get_focus_point(LqCanvas *self);
/* Takes over the task, which returns a GdkTexture. */
void lq_canvas_draw_thumbnail(LqCanvas *self, LqTime time, guint height, GTask *task);

void lq_canvas_frame_selection(LqCanvas *self);
void lq_canvas_add_point(LqCanvas *self);
/* Removes the selected key or point. FALSE with none. */
gboolean lq_canvas_remove_mark(LqCanvas *self);
