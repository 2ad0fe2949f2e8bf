/* The picture itself, with all that is drawn over it and the pointer and keys that work in it.
 * Main thread only.
 *
 * Signals:
 *   status-changed    something that lq_easel_get_status tells */
#pragma once

#include "document.h"
#include "feed.h"
#include "gizmo.h"

#include <gtk/gtk.h>

#define LQ_TYPE_EASEL (lq_easel_get_type())
G_DECLARE_FINAL_TYPE(LqEasel, lq_easel, LQ, EASEL, GtkWidget)

typedef struct {
    LqTool tool;
    gboolean local_axes;
    gboolean grid, icons, paths, inset; /* in the free view */
    gboolean thirds, safe_areas;        /* over the output's frame */
    LqProfile profile;                  /* at rest */
} LqEaselOptions;

typedef struct {
    LqFeedStatus feed;
    gboolean has_picture, is_picking;
    gboolean has_point; /* a point of a path is selected */
    gboolean can_add_point;
    LqProfile profile;
} LqEaselStatus;

GtkWidget *lq_easel_new(LqDocument *document);

void lq_easel_set_options(LqEasel *self, const LqEaselOptions *options);
LqEaselStatus lq_easel_get_status(LqEasel *self);
void lq_easel_reload(LqEasel *self);

/* What it is to show, which the picture may not have reached yet. */
void lq_easel_detach_at(LqEasel *self, const LqView *view);
LqScreen lq_easel_get_screen(LqEasel *self);
LqVec3 lq_easel_get_focus_point(LqEasel *self);
/* Takes over the task, which returns a GdkTexture. */
void lq_easel_draw_thumbnail(LqEasel *self, LqTime time, guint height, GTask *task);

void lq_easel_frame_selection(LqEasel *self);
void lq_easel_add_point(LqEasel *self);
/* Removes the selected key or point. FALSE with none. */
gboolean lq_easel_remove_mark(LqEasel *self);
