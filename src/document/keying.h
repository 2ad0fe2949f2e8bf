/* Commands that turn what is posed into keys at the playhead, or into base values. Main thread
 * only. */
#pragma once

#include "document.h"

/* Call when a flight or a gizmo drag ends: under auto-key, this keys what it changed. */
void lq_keying_end_gesture(LqDocument *document);
/* Set Key, as one undo step: all that is unkeyed; with nothing, the pose of the selection, or else
 * of the piloted camera. It binds a node that has no binding yet. On a rail, a new position moves
 * the rail. */
gboolean lq_keying_set_key(LqDocument *document);
/* Puts the piloted camera there: for good if nothing animates its pose, and else unkeyed. */
void lq_keying_place_camera(LqDocument *document, const LqView *view);
/* Keys the piloted camera's view at the start of the shot or, if it has keys there, two seconds
 * after the last. The shot grows to hold the key, and the playhead goes to it. One undo step. */
gboolean lq_keying_add_to_move(LqDocument *document);
/* lq_edit_set_lane_key, except that a camera's first key is smooth, and so are those that follow.
 */
LqSequence *lq_keying_put_lane_key(LqDocument *document, const LqSequence *sequence,
                                   const char *lane, LqTime scene, LqValue value,
                                   LqProblems *problems);
/* Set Key for one channel of the selection, as the viewport shows it or with another value. The
 * cause of a refusal is only added to `problems`. */
gboolean lq_keying_key_channel(LqDocument *document, const char *channel, LqProblems *problems);
gboolean lq_keying_key_value(LqDocument *document, const char *channel, LqValue value,
                             LqProblems *problems);

/* Whether a track that is not muted writes this channel of the selection. */
gboolean lq_keying_is_animated(LqDocument *document, const char *channel);
/* Whether that track has a key at the playhead. */
gboolean lq_keying_has_key(LqDocument *document, const char *channel);
/* Gives the selection's binding the value that it has where no track says otherwise, as one undo
 * step called `name`. NULL goes back to the World's, or the default. */
gboolean lq_keying_set_base(LqDocument *document, const char *name, const char *channel,
                            const LqValue *value, LqProblems *problems);
