/* Moving and trimming any item that has a time span, and the sequence's own range. */
#pragma once

#include "edit/item.h"

/* FALSE where the item is absent, or has no such edge. */
gboolean lq_item_get_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTick *out);

gboolean lq_item_is_film_time(const LqSequence *sequence, LqItem item);

/* `time` is a film or a scene time, as the item's span is. Contiguous items stay touching: a cut's
 * neighbours follow its edges, and the first and last cut follow the range's. A rail's keys keep
 * their places along it, and a sub-sequence, clip or sound whose start is trimmed still plays the
 * same moment at the same time. */
LqSequence *lq_edit_move_edge(const LqSequence *sequence, LqItem item, LqEdge edge, LqTime time,
                              LqProblems *problems);

/* Sets a member that is a number of ticks, such as "fade_in". */
LqSequence *lq_edit_set_duration(const LqSequence *sequence, LqItem item, const char *member,
                                 LqTime length, LqProblems *problems);
/* Makes the cut dissolve from the shot before it. A length of 0 makes it a hard cut. */
LqSequence *lq_edit_dissolve(const LqSequence *sequence, const char *id, LqTime length,
                             LqProblems *problems);

/* The end of the range, or the latest film time at which the last shot would still reach a key or
 * a part if it went on. */
LqTick lq_sequence_get_content_end(const LqSequence *sequence);
/* Lengthens the range, if the last shot would then reach that scene time and no shot does yet. */
LqSequence *lq_edit_reach_scene_time(const LqSequence *sequence, LqTick scene,
                                     LqProblems *problems);
