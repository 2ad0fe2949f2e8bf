/* What the dope sheet's drawing and its gestures share. Points are the widget's own. */
#pragma once

#include "canvas/time-canvas.h"

#define LQ_KEY_RADIUS 5.5
/* How far outside the selected keys the handles that scale them are. */
#define LQ_SCALE_HANDLE_GAP 13.0

double lq_row_get_top(LqTimeline *timeline, const LqRow *row);
LqArea lq_row_get_bar_area(LqTimeline *timeline, const LqRow *row, const LqBar *bar);
/* Where the bar has a handle that drags this blend edge; FALSE if it has none. */
gboolean lq_bar_get_blend_handle(LqTimeline *timeline, const LqBar *bar, LqEdge edge, LqArea area,
                                 double *x);
/* Around the selected keys. FALSE unless they are at more than one time. */
gboolean lq_dope_sheet_get_selection_area(LqTimeline *timeline, LqArea *out);

void lq_paint_rows(const LqPainter *painter);
void lq_paint_bars(const LqPainter *painter, const LqRow *row);
