/* The viewport's drawing, as plain calls that return when they are done. A painter holds the device
 * and the renderer, and belongs to one thread at a time. */
#pragma once

#include "lender.h"
#include "renderer.h"
#include "showing.h"

typedef struct LqPainter LqPainter;

/* Keeps the lender alive. */
LqPainter *lq_painter_new(LqLender *lender);
void lq_painter_free(LqPainter *painter);

/* Opens the device if it is not open. The calls below take moments of the scene last loaded. */
gboolean lq_painter_load(LqPainter *painter, const LqScene *scene, LqProgressFunc progress,
                         gpointer data, GCancellable *cancellable, GError **error);
/* Closes the device, as after it was lost. */
void lq_painter_unload(LqPainter *painter);

/* Draws the layers that the showing lacks. The main one stays on the device, if that is the
 * device of `sharing`, which may be NULL. */
gboolean lq_painter_finish_showing(LqPainter *painter, LqShowing *showing,
                                   const LqSharingId *sharing, GCancellable *cancellable,
                                   GError **error);
/* The order's main pane in its sampled profile. The caller releases it. */
GdkTexture *lq_painter_refine(LqPainter *painter, const LqOrder *order, guint samples,
                              GCancellable *cancellable, GError **error);
/* The moment's shot. The caller releases it. */
GdkTexture *lq_painter_draw_shot(LqPainter *painter, const LqMoment *moment, guint width,
                                 guint height, GError **error);
