/* One open sequence, as the editor's widgets observe it: its revisions, the playhead and the
 * selection. Main thread only. What it hands out is borrowed until its next signal.
 *
 * Signals:
 *   changed            the revision or scene on show, and so the plan and the problems; the history
 *   time-changed       the playhead, the frame, the loop or its range, or whether it is playing
 *   selection-changed
 *   view-changed       the piloted camera, a candidate pose or value, auto-key, the preview or
 *                      the output's shape
 *   refused (LqProblems *)   an edit changed nothing; the window says why
 *
 * The boolean properties "detached", "playing", "looping", "auto-key" and "preview" mirror the
 * functions of those names, for bindings and property actions. */
#pragma once

#include "edit/commands.h"
#include "scene.h"

#define LQ_TYPE_DOCUMENT (lq_document_get_type())
G_DECLARE_FINAL_TYPE(LqDocument, lq_document, LQ, DOCUMENT, GObject)

/* At frame 0, piloting the first camera. */
LqDocument *lq_document_new(const LqSequence *sequence, const LqScene *scene);

/* Revisions */

/* The candidate while there is one, else the accepted revision. */
const LqSequence *lq_document_get_sequence(LqDocument *self);
const LqSequence *lq_document_get_accepted(LqDocument *self);
/* Another pointer after an edit of the World, an undo of one, or a reload. */
const LqScene *lq_document_get_scene(LqDocument *self);
/* Never NULL: of a revision with problems, it holds the sound parts. */
const LqPlan *lq_document_get_plan(LqDocument *self);
const LqProblems *lq_document_get_problems(LqDocument *self);
/* The plan at the playhead. */
const LqFrame *lq_document_get_frame(LqDocument *self);

/* What the viewport draws: the same plan with candidate values applied or, while the preview is
 * off, with only its cameras moving. Its bindings have the same ids, but are other pointers. */
const LqPlan *lq_document_get_shown_plan(LqDocument *self);
const LqFrame *lq_document_get_shown_frame(LqDocument *self);

/* Ends a command: takes over `revision` and makes it one undo step called `name`. If it is NULL,
 * or has an error that the accepted revision has not, nothing changes, the cause is added to
 * `problems` and "refused" is emitted. Either way any candidate revision is gone. The playhead,
 * the playback range and the selected keys follow a change of timebase. */
gboolean lq_document_commit(LqDocument *self, const char *name, LqSequence *revision,
                            LqProblems *problems);
/* The same without "refused", for a field that shows the cause itself. */
gboolean lq_document_try_commit(LqDocument *self, const char *name, LqSequence *revision,
                                LqProblems *problems);
/* Takes over `revision` and shows it, as during a drag, without touching the history. */
void lq_document_propose(LqDocument *self, LqSequence *revision);
/* Drops the candidate revision, pose and values. FALSE if there was none. */
gboolean lq_document_drop_candidate(LqDocument *self);

/* Makes `scene` the World and takes over the revision, as one undo step. Bindings that it breaks
 * become problems. */
void lq_document_commit_both(LqDocument *self, const char *name, LqSequence *revision,
                             const LqScene *scene);
/* The World as it now is on disk. It replaces the World in every step, unless some step has edited
 * that. Then it is a step of its own, so that undoing an edit does not undo it unseen. */
void lq_document_reload_scene(LqDocument *self, const LqScene *scene);

/* NULL where there is no such step. */
const char *lq_document_get_undo_name(LqDocument *self);
const char *lq_document_get_redo_name(LqDocument *self);
gboolean lq_document_undo(LqDocument *self);
gboolean lq_document_redo(LqDocument *self);

/* Whether the accepted revision, or the World, differs from the one last marked as saved. */
gboolean lq_document_is_modified(LqDocument *self);
gboolean lq_document_is_world_modified(LqDocument *self);
void lq_document_set_modified(LqDocument *self, gboolean modified);
void lq_document_set_world_modified(LqDocument *self, gboolean modified);

/* Time */

LqTime lq_document_get_time(LqDocument *self);
/* Drops a candidate pose and candidate values, which were for the time before. */
void lq_document_set_time(LqDocument *self, LqTime time);
/* The last frame at or before the playhead. */
guint64 lq_document_get_frame_number(LqDocument *self);
void lq_document_set_frame_number(LqDocument *self, guint64 frame);

/* Playback follows the wall clock, skipping frames to keep up, and lands only on exact frames. */
gboolean lq_document_is_playing(LqDocument *self);
void lq_document_set_playing(LqDocument *self, gboolean playing);
/* What the playback clock calls: shows the frame so long after playing began. */
void lq_document_play_to(LqDocument *self, guint64 microseconds);
gboolean lq_document_is_looping(LqDocument *self);
void lq_document_set_looping(LqDocument *self, gboolean looping);
/* The ticks that play: the sequence's range, unless another has been set. NULL goes back to it. */
LqRange lq_document_get_playback_range(LqDocument *self);
gboolean lq_document_has_playback_range(LqDocument *self);
void lq_document_set_playback_range(LqDocument *self, const LqRange *range);

/* Selection */

/* The selected thing has a binding, a node of the World, or both: NULL and LQ_NONE for none. */
const char *lq_document_get_selected_binding(LqDocument *self);
guint lq_document_get_selected_node(LqDocument *self);
void lq_document_select_binding(LqDocument *self, const char *binding);
void lq_document_select_node(LqDocument *self, guint node);
/* Keys that an edit removes leave the selection. */
LqKeyRefs lq_document_get_selected_keys(LqDocument *self);
/* The keys are copied. */
void lq_document_select_keys(LqDocument *self, LqKeyRefs keys);
/* Beside those, one cut, path, rail, instance, gameplay blend or marker: its id, or NULL. */
const char *lq_document_get_selected_part(LqDocument *self, LqPart *part);
void lq_document_select_part(LqDocument *self, LqPart part, const char *id);

/* Posing */

/* While detached, the viewport looks through a camera of its own, which changes no key. */
gboolean lq_document_is_detached(LqDocument *self);
void lq_document_set_detached(LqDocument *self, gboolean detached);
/* With the preview off, the viewport shows the plain World. */
gboolean lq_document_get_preview(LqDocument *self);
void lq_document_set_preview(LqDocument *self, gboolean preview);
gboolean lq_document_get_auto_key(LqDocument *self);
void lq_document_set_auto_key(LqDocument *self, gboolean auto_key);

/* The output's width over its height, which frames the view and decides its horizontal angle. It
 * starts as 16:9, and is no part of the sequence. */
double lq_document_get_aspect(LqDocument *self);
void lq_document_set_aspect(LqDocument *self, double aspect);

/* The id of the selected binding, or else of the shot's camera; NULL with neither. */
const char *lq_document_get_subject(LqDocument *self);
/* The camera that flying moves: the shot's at the playhead. NULL while detached, or with none. */
const LqPlanBinding *lq_document_get_piloted(LqDocument *self);
/* Where it has been flown to, in the World, and not keyed yet; or NULL. */
const LqView *lq_document_get_candidate_pose(LqDocument *self);
void lq_document_set_candidate_pose(LqDocument *self, const LqView *view);

/* Candidate values are the selection's, bound or not: on show, but not keyed yet. A change of
 * selection or time drops them. */

/* A channel of the selection as it is on show. FALSE if it has none of that name. */
gboolean lq_document_get_value(LqDocument *self, const char *channel, LqValue *out);
gboolean lq_document_has_candidate_value(LqDocument *self, const char *channel);
/* FALSE, with the cause in `problems`, where the channel cannot take the value. */
gboolean lq_document_set_candidate_value(LqDocument *self, const char *channel, LqValue value,
                                         LqProblems *problems);
void lq_document_drop_candidate_value(LqDocument *self, const char *channel);
/* The same for translation, rotation and scale, local to the parent, as a gizmo moves them. NULL
 * drops the candidate values. */
gboolean lq_document_get_transform(LqDocument *self, LqTransform *out);
void lq_document_set_candidate_transform(LqDocument *self, const LqTransform *local);
/* Whether there is a candidate pose or value. */
gboolean lq_document_has_unkeyed(LqDocument *self);
/* Forgets the candidate values and pose alone. */
void lq_document_drop_unkeyed(LqDocument *self);

/* Call when a flight or a gizmo drag ends: under auto-key, this keys what it changed. */
void lq_document_end_gesture(LqDocument *self);
/* Set Key, as one undo step: every candidate; with none, the pose of the selection, or else of
 * the piloted camera. It binds a node that has no binding yet. */
gboolean lq_document_set_key(LqDocument *self);
/* The same for one channel of the selection, as it is on show or with another value. The cause of
 * a refusal is only added to `problems`. */
gboolean lq_document_key_channel(LqDocument *self, const char *channel, LqProblems *problems);
gboolean lq_document_key_value(LqDocument *self, const char *channel, LqValue value,
                               LqProblems *problems);

/* Whether a track that is not muted writes this channel of the selection. */
gboolean lq_document_is_animated(LqDocument *self, const char *channel);
/* Whether that track has a key at the playhead. */
gboolean lq_document_has_key(LqDocument *self, const char *channel);
/* Gives the selection's binding the value that it has where no track says otherwise, as one undo
 * step called `name`. NULL goes back to the World's, or the default. */
gboolean lq_document_set_base(LqDocument *self, const char *name, const char *channel,
                              const LqValue *value, LqProblems *problems);
