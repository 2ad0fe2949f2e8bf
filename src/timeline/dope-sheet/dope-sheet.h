/* What the dope sheet's drawing and its gestures share. Points are the widget's own. */
#pragma once

#include "canvas/time-canvas.h"

#define LQ_KEY_RADIUS 5.5
/* How far outside the selected keys the handles that scale them are. */
#define LQ_SCALE_HANDLE_GAP 13.0

/* The row of the cuts stays at the top, and the others scroll under it. */
double lq_row_get_top(LqTimeline *timeline, const LqRow *row);
/* The row that shows at that height, or NULL. */
const LqRow *lq_timeline_find_row_at(LqTimeline *timeline, double y);
LqArea lq_row_get_bar_area(LqTimeline *timeline, const LqRow *row, const LqBar *bar);
/* Where the bar has a handle that drags this blend edge; FALSE if it has none. */
gboolean lq_bar_get_blend_handle(LqTimeline *timeline, const LqBar *bar, LqEdge edge, LqArea area,
                                 double *x);
/* Around the selected keys and boxed parts. FALSE unless they are at more than one time. */
gboolean lq_dope_sheet_get_selection_area(LqTimeline *timeline, LqArea *out);

typedef enum { LQ_HIT_NOTHING, LQ_HIT_KEY, LQ_HIT_SCALE_HANDLE, LQ_HIT_BAR } LqHitKind;

typedef struct {
    LqHitKind kind;
    const LqRow *row; /* borrowed until the next revision; NULL below the last */
    LqTime time; /* in the film: of the key, the handle's end of the selection, or the bar's edge */
    LqTime pivot;     /* the other end of the selection */
    const LqBar *bar; /* borrowed likewise */
    LqItem item;      /* a key's has its scene time */
    LqEdge edge;
    gboolean rolls; /* the edge of a cut moves alone, and later shots stay */
} LqTimelineHit;

LqTimelineHit lq_dope_sheet_hit(LqTimeline *timeline, LqPointer at);

/* shot-drag.c: whether dragging there edits a shot, and so moves the others. */
gboolean lq_hit_is_shot(const LqTimelineHit *hit);
/* Shows the drag of such a hit, whose edge is now at `x`, and the pointer at `at`. */
void lq_drag_shot(LqTimeline *timeline, const LqTimelineHit *hit, double x, LqPointer at);

/* For the dope sheet's LqCanvasTool. */
const char *lq_dope_sheet_describe(LqTimeline *timeline, gpointer state, LqPointer at,
                                   char **tooltip);
void lq_paint_rows(const LqPainter *painter, gpointer state);

void lq_paint_bars(const LqPainter *painter, const LqRow *row);

/* paint-media.c. Each draws inside a bar. */
void lq_paint_waveform(const LqPainter *painter, const LqBar *bar, LqArea area);
/* Returns the part that no other clip overlaps. */
LqArea lq_paint_clip(const LqPainter *painter, const LqRow *row, const LqBar *bar, LqArea area);
void lq_paint_shot_fades(const LqPainter *painter, const LqCut *cut, LqArea area);
/* paint-bars.c: a line at the pixel `end` and at each `period` from it; or, unless it loops, shade
 * after `end`. */
void lq_paint_content_end(const LqPainter *painter, LqArea area, double end, double period,
                          gboolean loops);
