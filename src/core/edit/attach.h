/* Attaching a binding to a parent, so that it stays where it is. */
#pragma once

#include "eval/frame.h"

/* Attaches a binding of the frame's own sequence to `parent`, or with NULL detaches it. Its base
 * pose, keys and rails are converted to the new parent's axes as they are in this frame. */
LqSequence *lq_edit_attach(const LqFrame *frame, const char *binding, const char *parent,
                           LqProblems *problems);
