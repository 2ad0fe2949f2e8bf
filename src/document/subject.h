/* Commands on the subject: the selected object or, with none, the camera that the viewport looks
 * through. They bind a node that has no binding yet. Each is one undo step, and gives FALSE after
 * the document's "refused". Main thread only. */
#pragma once

#include "document.h"

/* The id of the subject's binding; NULL for a node that has none yet, or with no subject. */
const char *lq_subject_get_binding(LqDocument *document);
gboolean lq_subject_exists(LqDocument *document);
/* Its node in the World; NULL for a sequence's own camera. */
const LqNode *lq_subject_get_node(LqDocument *document);

gboolean lq_subject_add_track(LqDocument *document, const char *channel);
/* Over those scene times, along the way that it already goes then, or else ahead of it. */
gboolean lq_subject_add_rail(LqDocument *document, LqRange scene);

/* Something to aim at, focus on or attach to. */
typedef struct {
    const char *binding; /* or else */
    guint node;
    const LqVec3 *point; /* on it, in the World; NULL is its origin */
} LqTarget;

gboolean lq_subject_aim(LqDocument *document, LqTarget target);
/* NULL detaches it. */
gboolean lq_subject_attach(LqDocument *document, const LqTarget *parent);
/* These two act on the selected camera, or else on the one that the viewport looks through, and
 * switch its depth of field on. The first sets the focus distance once, as a key if that is
 * animated. */
gboolean lq_subject_focus_at(LqDocument *document, LqVec3 point);
gboolean lq_subject_keep_focus(LqDocument *document, LqTarget target);
/* A command: lq_edit_remove, but what is attached to a removed binding stays where it is at the
 * playhead. */
LqSequence *lq_subject_remove_part(const LqSequence *sequence, LqDocument *document,
                                   LqPartKind kind, const char *id, LqProblems *problems);
