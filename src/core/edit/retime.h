/* Moving and scaling a selection in film time, as the timeline shows it. `placed` is as in keys.h.
 */
#pragma once

#include "edit/item.h"
#include "edit/lane.h"

typedef LQ_LIST_OF(LqItem) LqItems;

typedef struct {
    LqKeyRefs keys;
    LqItems parts; /* any that have a time span */
    /* The film times where it was selected. A key that several shots play counts as being in the
     * nearest. */
    LqTimeSpan near;
    /* A selection of one instant goes to the shot that it is dropped under, unless this is set.
     * Anything longer always stays with its own shots where the scene jumps, so that curves keep
     * their shape. */
    gboolean keeps_shots;
} LqTimedSelection;

/* The film times from its first key or edge to its last. FALSE if it is empty. */
gboolean lq_timed_selection_get_span(const LqSequence *sequence, const LqTimedSelection *selection,
                                     LqTimeSpan *out);

/* Moves it all by `to - from` or, with a `pivot`, scales it about that so that `from` comes to
 * `to`. A rail's keys go with it. Selected cuts roll: their neighbours, and the end of the range,
 * follow. */
LqSequence *lq_edit_retime_selection(const LqSequence *sequence, const LqTimedSelection *selection,
                                     const LqTime *pivot, LqTime from, LqTime to, GArray *placed,
                                     LqProblems *problems);
/* Moves each of its keys to the nearest frame. */
LqSequence *lq_edit_snap_keys(const LqSequence *sequence, const LqTimedSelection *selection,
                              GArray *placed, LqProblems *problems);
