/* Commands on shots, which are cuts together with the action that they play. None of them changes a
 * key. Other shots move by whole frames, so each of their frames keeps its poses exactly. */
#pragma once

#include "base/problems.h"
#include "model/part.h"

/* Puts the shot just before or after the shot `other`. */
LqSequence *lq_edit_move_shot(const LqSequence *sequence, const char *cut, const char *other,
                              gboolean is_after, LqProblems *problems);
LqSequence *lq_edit_swap_shots(const LqSequence *sequence, const char *cut, const char *other,
                               LqProblems *problems);
/* Makes it so many frames longer, or shorter if that is negative. Later shots and the end of the
 * range move along. At LQ_EDGE_END its action runs on, at LQ_EDGE_START it begins earlier in the
 * scene, and at LQ_EDGE_STRETCH the same action fills the new length. */
LqSequence *lq_edit_extend_shot(const LqSequence *sequence, const char *cut, LqEdge edge,
                                gint64 frames, LqProblems *problems);
/* The same action, `factor` times as fast as now, in as many frames as that needs. */
LqSequence *lq_edit_speed_up_shot(const LqSequence *sequence, const char *cut, LqRatio factor,
                                  LqProblems *problems);
/* It keeps its place and length, and plays from another scene time. */
LqSequence *lq_edit_slip_shot(const LqSequence *sequence, const char *cut, LqTime scene,
                              LqProblems *problems);
/* The second half is a new shot, which starts at the film time `time`. */
LqSequence *lq_edit_split_shot(const LqSequence *sequence, const char *cut, LqTime time,
                               LqProblems *problems);
/* The copy comes right after it, and plays the same action through the same camera. */
LqSequence *lq_edit_duplicate_shot(const LqSequence *sequence, const char *cut,
                                   LqProblems *problems);
/* Later shots close the gap. */
LqSequence *lq_edit_remove_shot(const LqSequence *sequence, const char *cut, LqProblems *problems);
/* The whole film, which must have cuts, `factor` times as fast. */
LqSequence *lq_edit_speed_up_film(const LqSequence *sequence, LqRatio factor, LqProblems *problems);

/* The cut that holds a film time, or NULL. */
const LqCut *lq_sequence_find_cut_at(const LqSequence *sequence, LqTime time);
/* How many frames of the range the cut holds. */
guint64 lq_cut_count_frames(const LqSequence *sequence, const LqCut *cut);
/* Something that is timed along the film cannot go on where the scene jumps. FALSE with a problem
 * that says where, if it does between these film times. */
gboolean lq_edit_require_one_take(const LqSequence *sequence, LqTimeSpan film,
                                  LqProblems *problems);
