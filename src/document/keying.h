/* Commands that turn what is posed into keys at the playhead, or into base values. Main thread
 * only. */
#pragma once

#include "document.h"

/* Call when a flight or a gizmo drag ends: under auto-key, this keys what it changed. */
void lq_keying_end_gesture(LqDocument *document);
/* Set Key, as one undo step: all that is unkeyed; with nothing, the pose of the selection, or else
 * of the piloted camera. It binds a node that has no binding yet. */
gboolean lq_keying_set_key(LqDocument *document);
/* The same for one channel of the selection, as the viewport shows it or with another value. The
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
