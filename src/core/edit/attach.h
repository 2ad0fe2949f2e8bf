/* Attaching a binding to a parent, so that it stays where it is. */
#pragma once

#include "eval/frame.h"

/* Attaches a binding of the frame's own sequence to `parent`, or with NULL detaches it. Its base
 * pose, keys and rails are converted to the new parent's axes as they are in this frame. `lag` NULL
 * keeps the one that it has. */
LqSequence *lq_edit_attach(const LqFrame *frame, const char *binding, const char *parent,
                           const LqTick *lag, LqProblems *problems);
/* Detaches whatever is attached to `parent`, where it is at the film time `time`. */
LqSequence *lq_edit_detach_children(const LqSequence *sequence, const LqWorld *world,
                                    const char *parent, LqTime time, LqProblems *problems);
/* Poses in the World cannot be keyed on an attached binding. FALSE with a problem if it is one. */
gboolean lq_edit_require_detached(const LqSequence *sequence, const char *binding,
                                  LqProblems *problems);
