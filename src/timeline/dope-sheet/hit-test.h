/* What lies under a point of the dope sheet. */
#pragma once

#include "dope-sheet.h"

typedef enum { LQ_HIT_NOTHING, LQ_HIT_KEY, LQ_HIT_SCALE_HANDLE, LQ_HIT_BAR } LqHitKind;

typedef struct {
    LqHitKind kind;
    const LqRow *row; /* borrowed until the next revision; NULL below the last */
    LqTick tick;      /* of the key, the handle's end of the selection, or the bar's edge */
    LqTick pivot;     /* the other end of the selection */
    const LqBar *bar; /* borrowed likewise */
    LqItem item;
    LqEdge edge;
} LqTimelineHit;

LqTimelineHit lq_dope_sheet_hit(LqTimeline *timeline, LqPointer at);
/* A cursor's name, or NULL; and a tooltip for the caller to free, or NULL. */
const char *lq_hit_get_cursor(const LqTimelineHit *hit);
char *lq_hit_describe(LqTimeline *timeline, const LqTimelineHit *hit);
