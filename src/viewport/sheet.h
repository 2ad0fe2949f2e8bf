/* One showing of the viewport: what was asked for, and the layers drawn for it. A sheet belongs to
 * one thread at a time. */
#pragma once

#include "scene.h"
#include "screen.h"

#include <gdk/gdk.h>

/* A posed scene. Borrowed, except within a sheet. */
typedef struct {
    const LqScene *scene;
    const LqPlan *plan;
    LqTime time;
} LqMoment;

LqMoment lq_moment_ref(LqMoment moment);
void lq_moment_clear(LqMoment *moment);
gboolean lq_moment_equal(const LqMoment *a, const LqMoment *b);

typedef struct {
    LqView view;
    guint width, height; /* pixels */
} LqPane;

typedef struct {
    LqMoment moment;
    LqPane main;
    LqPane inset;       /* of no width where there is none */
    gboolean is_framed; /* the main pane is the output's frame, not the editor's view */
    guint scale;        /* pixels to a unit of the widget */
    gboolean has_grid;
    guint outlined; /* a node, or LQ_NONE */
} LqOrder;

gboolean lq_order_equal(const LqOrder *a, const LqOrder *b);

typedef struct {
    GdkTexture *texture;
    gboolean is_sharp;
} LqLayer;

typedef struct {
    LqOrder order;
    /* 0 is sharp. Otherwise it is drawn without anti-aliasing, so many times smaller. */
    double coarseness;
    LqLayer picture, inset;
    GdkTexture *guides; /* the grid and the outline, or NULL with neither */
    double focus_depth; /* of the surface on the view's axis; 0 with none, or while coarse */
    double seconds;     /* that drawing the picture took; 0 where it was kept */
} LqSheet;

/* Starts with those layers of `before`, which may be NULL, that are still right and good enough. */
LqSheet *lq_sheet_new(const LqOrder *order, double coarseness, const LqSheet *before);
void lq_sheet_free(LqSheet *sheet);
