/* One open sequence, as the editor's widgets observe it: its revisions, the playhead and the
 * selection. Main thread only. What it hands out is borrowed until its next signal.
 *
 * Signals:
 *   changed            the revision on show, and so the plan and the problems
 *   time-changed       the playhead, the frame, or whether it is playing
 *   selection-changed
 *   view-changed       the piloted camera, or its candidate pose
 *   refused (LqProblems *)   an edit changed nothing; the window says why */
#pragma once

#include "edit/commands.h"
#include "scene.h"

#define LQ_TYPE_DOCUMENT (lq_document_get_type())
G_DECLARE_FINAL_TYPE(LqDocument, lq_document, LQ, DOCUMENT, GObject)

/* At frame 0, piloting the first camera. */
LqDocument *lq_document_new(const LqSequence *sequence, const LqScene *scene);

/* The candidate while there is one, else the accepted revision. */
const LqSequence *lq_document_get_sequence(LqDocument *self);
const LqSequence *lq_document_get_accepted(LqDocument *self);
const LqScene *lq_document_get_scene(LqDocument *self);
/* Never NULL: of a revision with problems, it holds the sound parts. */
const LqPlan *lq_document_get_plan(LqDocument *self);
const LqProblems *lq_document_get_problems(LqDocument *self);
/* The plan at the playhead. */
const LqFrame *lq_document_get_frame(LqDocument *self);

/* Ends a command: takes over `revision` and makes it one undo step called `name`. If it is NULL,
 * or has an error that the accepted revision has not, nothing changes, the cause is added to
 * `problems` and "refused" is emitted. Either way any candidate is gone. */
gboolean lq_document_commit(LqDocument *self, const char *name, LqSequence *revision,
                            LqProblems *problems);
/* Takes over `revision` and shows it, as during a drag, without touching the history. */
void lq_document_propose(LqDocument *self, LqSequence *revision);
/* Drops the candidate revision and the candidate pose. FALSE if there was neither. */
gboolean lq_document_drop_candidate(LqDocument *self);

LqTime lq_document_get_time(LqDocument *self);
/* Drops a candidate pose, which was for the time before. */
void lq_document_set_time(LqDocument *self, LqTime time);
gboolean lq_document_is_playing(LqDocument *self);
void lq_document_set_playing(LqDocument *self, gboolean playing);

/* The selected thing has a binding, a node of the World, or both: NULL and LQ_NONE for none. */
const char *lq_document_get_selected_binding(LqDocument *self);
guint lq_document_get_selected_node(LqDocument *self);
void lq_document_select_binding(LqDocument *self, const char *binding);
void lq_document_select_node(LqDocument *self, guint node);
LqKeyRefs lq_document_get_selected_keys(LqDocument *self);
/* The keys are copied. */
void lq_document_select_keys(LqDocument *self, LqKeyRefs keys);

/* While detached, the viewport looks through a camera of its own, which changes no key. */
gboolean lq_document_is_detached(LqDocument *self);
void lq_document_set_detached(LqDocument *self, gboolean detached);
/* The camera that flying moves: the shot's at the playhead. NULL while detached, or with none. */
const LqPlanBinding *lq_document_get_piloted(LqDocument *self);
/* Where it has been flown to, in the World, and not keyed yet; or NULL. */
const LqView *lq_document_get_candidate_pose(LqDocument *self);
void lq_document_set_candidate_pose(LqDocument *self, const LqView *view);
