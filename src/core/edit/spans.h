/* Moving and trimming whatever has a place in time: a cut, rail, sub-sequence, gameplay blend,
 * control state or marker, and the sequence's own range. edit/commands.h says what a command is. */
#pragma once

#include "edit/item.h"

typedef enum {
    LQ_EDGE_START,
    LQ_EDGE_END,
    LQ_EDGE_WHOLE,     /* the start, with all the rest following */
    LQ_EDGE_BLEND_IN,  /* where a cut or a gameplay blend has blended in */
    LQ_EDGE_BLEND_OUT, /* where a gameplay blend begins to blend out */
    LQ_EDGE_STRETCH,   /* a sub-sequence's end, with its speed changed to show the same part */
} LqEdge;

/* FALSE where the item is absent, or has no such edge. */
gboolean lq_item_get_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTick *out);

/* What touches an edge stays touching: neighbouring cuts and control states, the cuts at the ends
 * of the range, a blend's control states. A rail's own keys keep their places along it, and a
 * sub-sequence whose start is trimmed goes on showing the same moment at the same time. */
LqSequence *lq_edit_move_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTime time,
                              LqProblems *problems);

/* The latest tick of any key, bar or marker, or the end of the range if that is later. */
LqTick lq_sequence_get_content_end(const LqSequence *sequence);
