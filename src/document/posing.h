/* What the viewport shows on top of a document's revision: the piloted camera's pose and values of
 * the selected object that are not keyed yet. keying.h turns them into keys. Main thread only. What
 * it hands out is borrowed until its next signal.
 *
 * It emits "changed" for any of its own state, and after each new revision. The boolean properties
 * "detached", "auto-key" and "preview" mirror the functions of those names. */
#pragma once

#include "selection.h"
#include "transport.h"

#define LQ_TYPE_POSING (lq_posing_get_type())
G_DECLARE_FINAL_TYPE(LqPosing, lq_posing, LQ, POSING, GObject)

/* What the viewport draws: the document's plan with the unkeyed values applied or, while the
 * preview is off, with only its cameras moving. Its bindings have the same ids, but are other
 * pointers. */
const LqPlan *lq_posing_get_plan(LqPosing *self);
const LqFrame *lq_posing_get_frame(LqPosing *self);

/* While detached, the viewport looks through a camera of its own, which changes no key. */
gboolean lq_posing_is_detached(LqPosing *self);
void lq_posing_set_detached(LqPosing *self, gboolean detached);
/* With the preview off, the viewport shows the plain World. */
gboolean lq_posing_get_preview(LqPosing *self);
void lq_posing_set_preview(LqPosing *self, gboolean preview);
gboolean lq_posing_get_auto_key(LqPosing *self);
void lq_posing_set_auto_key(LqPosing *self, gboolean auto_key);

/* The output that the viewport shows: the chosen one while the sequence has it, else the first,
 * else NULL. */
const LqOutput *lq_posing_get_output(LqPosing *self);
void lq_posing_set_output(LqPosing *self, const char *id);
/* Of that output, or of the default settings. The aspect is the width over the height. */
double lq_posing_get_aspect(LqPosing *self);
LqFraming lq_posing_get_framing(LqPosing *self);

/* The camera that flying moves: the pinned one, else the shot's. NULL while detached, or with none.
 */
const LqPlanBinding *lq_posing_get_piloted(LqPosing *self);
/* Selecting a camera that the film does not show at the playhead pins the view to it. That ends
 * when the playhead reaches one of its shots, when playback starts, or when a shot is selected. */
const LqPlanBinding *lq_posing_get_pinned(LqPosing *self);
void lq_posing_unpin(LqPosing *self);
/* What that camera or the shot shows, with an unkeyed pose and the output's framing. FALSE with
 * neither. */
gboolean lq_posing_get_camera_view(LqPosing *self, LqView *out);
/* Where it has been flown to, in the World, and not keyed yet; or NULL. */
const LqView *lq_posing_get_pose(LqPosing *self);
void lq_posing_set_pose(LqPosing *self, const LqView *view);

/* Unkeyed values belong to the selected object, bound or not. Selecting another, or moving the
 * playhead, drops them until they are restored. */

/* A channel of the selection as the viewport shows it. FALSE if it has none of that name. */
gboolean lq_posing_get_value(LqPosing *self, const char *channel, LqValue *out);
gboolean lq_posing_has_unkeyed_value(LqPosing *self, const char *channel);
/* FALSE, with the cause in `problems`, where the channel cannot take the value. */
gboolean lq_posing_set_value(LqPosing *self, const char *channel, LqValue value,
                             LqProblems *problems);
void lq_posing_drop_value(LqPosing *self, const char *channel);
/* The same for translation, rotation and scale, local to the parent, as a gizmo moves them. */
gboolean lq_posing_get_transform(LqPosing *self, LqTransform *out);
void lq_posing_set_transform(LqPosing *self, const LqTransform *local);
/* Whether there is an unkeyed pose or value. */
gboolean lq_posing_has_unkeyed(LqPosing *self);

void lq_posing_drop_unkeyed(LqPosing *self);

/* What was last dropped can be had back, with the playhead and the selection that it had. */
gboolean lq_posing_can_restore(LqPosing *self);
void lq_posing_restore(LqPosing *self);
/* Whether it was dropped in passing, so that the user should be told; and at which film time. */
gboolean lq_posing_offers_restore(LqPosing *self, LqTime *time);
void lq_posing_dismiss_offer(LqPosing *self);
