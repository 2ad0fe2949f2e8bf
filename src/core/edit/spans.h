/* Moving and trimming any item that has a time span, and the sequence's own range. */
#pragma once

#include "edit/item.h"

/* FALSE where the item is absent, or has no such edge. */
gboolean lq_item_get_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTick *out);

/* `time` is a film or a scene time, as the item's span is. Contiguous items stay touching: a cut's
 * neighbours follow its edges, and the first and last cut follow the range's. A rail's keys keep
 * their places along it, and a sub-sequence whose start is trimmed still shows the same moment at
 * the same time. */
LqSequence *lq_edit_move_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTime time,
                              LqProblems *problems);

/* The end of the range, or the latest film time at which the last shot would still reach a key or
 * a part if it went on. */
LqTick lq_sequence_get_content_end(const LqSequence *sequence);
/* Lengthens the range, if the last shot would then reach that scene time and no shot does yet. */
LqSequence *lq_edit_reach_scene_time(const LqSequence *sequence, LqTick scene,
                                     LqProblems *problems);
