/* Moving and trimming any item that has a time span, and the sequence's own range. */
#pragma once

#include "edit/item.h"

/* FALSE where the item is absent, or has no such edge. */
gboolean lq_item_get_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTick *out);

/* Contiguous items stay touching: a cut's neighbours follow its edges, and the first and last cut
 * follow the range's. A rail's keys keep their places along it, and a sub-sequence whose start is
 * trimmed still shows the same moment at the same time. */
LqSequence *lq_edit_move_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTime time,
                              LqProblems *problems);

/* The latest tick of any key or time span, or the end of the range if that is later. */
LqTick lq_sequence_get_content_end(const LqSequence *sequence);
