/* How the parts in film time, other than cuts, follow an edit of the shots. Titles and gameplay
 * blends keep their places among the shots. So does a sound that lies within one shot. Music under
 * several shots stays where it is, and so do the markers of its beats. */
#pragma once

#include "edit/item.h"

/* Time that is inserted at a tick comes after what ends there, and before what starts there. */
typedef LqTick (*LqTickFunc)(LqTick tick, gboolean is_end, gpointer data);

/* The cut that holds all of such a part, if it follows shots at all; else NULL. */
const LqCut *lq_film_part_find_shot(const LqSequence *sequence, LqPartKind kind, const void *part);

/* Gives the part's times to `warp`. A sound keeps its length, and what is left empty is removed. */
LqSequence *lq_edit_warp_film_part(const LqSequence *sequence, LqItem item, LqTickFunc warp,
                                   gpointer data);
/* The same for each part that follows shots. */
LqSequence *lq_edit_ripple_film_parts(const LqSequence *sequence, LqTickFunc warp, gpointer data);
/* Takes a span at a shot's start or end out of that shot's sounds. The rest keeps its times. */
LqSequence *lq_edit_trim_shot_sounds(const LqSequence *sequence, LqRange removed);
