/* What the files of this room share. */
#pragma once

#include "document.h"
#include "edit/history.h"

/* One state of the World, shared by the undo steps that have it. A reload replaces its scene. */
typedef struct {
    LqScene *scene;
} LqWorldState;

/* One entry of the history. */
typedef struct {
    LqSequence *sequence;
    LqWorldState *world;
} LqStep;

/* A plan, sampled at the playhead. */
typedef struct {
    LqPlan *plan;
    LqFrame *frame;
} LqStage;

typedef struct {
    const char *channel; /* interned, as is the value's name */
    LqValue value;
} LqCandidateValue;

typedef enum {
    LQ_SIGNAL_CHANGED,
    LQ_SIGNAL_TIME_CHANGED,
    LQ_SIGNAL_SELECTION_CHANGED,
    LQ_SIGNAL_VIEW_CHANGED,
    LQ_SIGNAL_REFUSED,
    LQ_SIGNAL_COUNT,
} LqDocumentSignal;

struct _LqDocument {
    GObject parent_instance;

    LqHistory *history; /* of LqStep */
    LqSequence *candidate;
    LqSequence *saved; /* NULL where no revision is on disk */
    LqWorldState *saved_world;
    gboolean has_world_steps;
    LqProblems *problems, *accepted_problems;
    LqStage stage;
    LqStage shown; /* empty while it would equal `stage` */

    LqTime time;
    LqRange playback_range;
    gboolean has_playback_range, looping;
    guint playback_source;
    gint64 playback_began;
    guint64 playback_frame; /* the one on show then */

    char *selected_binding;
    guint selected_node;
    GArray *selected_keys; /* of LqKeyRef, with interned tracks */
    LqPart selected_part;
    char *selected_part_id;

    gboolean detached, preview, auto_key;
    double aspect;
    gboolean has_candidate_pose;
    LqView candidate_pose;
    GArray *candidate_values; /* of LqCandidateValue */
};

void lq_document_emit(LqDocument *self, LqDocumentSignal signal);
void lq_document_refuse(LqDocument *self, LqProblems *problems);
/* Sets the field behind a boolean property, which is part of the view. */
void lq_document_set_view_flag(LqDocument *self, gboolean *field, gboolean value, const char *name);

void lq_document_start_revisions(LqDocument *self, const LqSequence *sequence,
                                 const LqScene *scene);
void lq_document_release_revisions(LqDocument *self);
/* lq_document_try_commit, for a revision that may hold what was not keyed until now. */
gboolean lq_document_accept(LqDocument *self, const char *name, LqSequence *revision,
                            gboolean keys_unkeyed, LqProblems *problems);

/* Takes over `plan`, which may be NULL. */
void lq_stage_set(LqStage *stage, LqPlan *plan, LqTime time);

/* These bring one file's state in line with the revision on show, and emit nothing. Those with a
 * result say whether it changed. */
void lq_document_rescale_playhead(LqDocument *self, LqRatio factor);
void lq_document_rescale_selection(LqDocument *self, LqRatio factor);
gboolean lq_document_follow_selection(LqDocument *self, const LqWorld *world_before);
gboolean lq_document_forget_unkeyed(LqDocument *self);
void lq_document_restage_shown(LqDocument *self);

/* `sequence` with a binding for the selection, whose id the caller frees. NULL with a problem. */
LqSequence *lq_document_bind_selection(LqDocument *self, const LqSequence *sequence, char **id,
                                       LqProblems *problems);
/* A view in the World, as the pose that `camera` needs under its parent. */
LqView lq_document_localize(LqDocument *self, const LqPlanBinding *camera, const LqView *view);

/* Releases `*revision`, and puts `next` in its place. */
void lq_revision_advance(LqSequence **revision, LqSequence *next);
/* The same channel, or the field of view and the focal length. */
gboolean lq_channels_share_writer(const char *a, const char *b);
