/* One open sequence: its revisions, their undo history and the plan of the current one. Main thread
 * only. What it hands out is borrowed until its next signal.
 *
 * Signals:
 *   changed                  the current revision or scene, and so the plan and the problems; or
 *                            the history
 *   refused (LqProblems *)   an edit changed nothing; the window says why */
#pragma once

#include "edit/history.h"
#include "media.h"
#include "posing.h"
#include "scene.h"
#include "signals.h"

#define LQ_TYPE_DOCUMENT (lq_document_get_type())
G_DECLARE_FINAL_TYPE(LqDocument, lq_document, LQ, DOCUMENT, GObject)

struct _LqDocument {
    GObject parent_instance;
    /* Owned, and never replaced. All three follow a new revision before any signal is emitted. */
    LqTransport *transport;
    LqSelection *selection;
    LqPosing *posing;

    /*< private >*/
    LqHistory *history;
    LqMedia *media;
    GHashTable *decoding; /* the set of LqAudio that another thread is decoding */
    LqSequence *candidate;
    LqSequence *saved; /* NULL where no revision is on disk */
    struct LqWorldState *saved_world;
    gboolean has_world_steps;
    LqProblems *problems, *accepted_problems;
};

/* At frame 0, piloting the first camera. */
LqDocument *lq_document_new(const LqSequence *sequence, const LqScene *scene);
/* Removes the handlers that have this `data` from the document and from its three members. */
void lq_document_disconnect(LqDocument *self, gpointer data);

/* The candidate while there is one, else the accepted revision. */
const LqSequence *lq_document_get_sequence(LqDocument *self);
const LqSequence *lq_document_get_accepted(LqDocument *self);
/* Another pointer after an edit of the World, an undo of one, or a reload. */
const LqScene *lq_document_get_scene(LqDocument *self);
/* Never NULL: of a revision with problems, it holds the parts that have none. */
const LqPlan *lq_document_get_plan(LqDocument *self);
const LqProblems *lq_document_get_problems(LqDocument *self);

/* Its sounds are decoded in the background, and "changed" follows each. Another pointer after a
 * reload. */
LqMedia *lq_document_get_media(LqDocument *self);
/* Reads the files of the sounds and titles again. */
void lq_document_reload_media(LqDocument *self);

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
/* Drops the candidate revision, and all that is unkeyed. FALSE if there was none. */
gboolean lq_document_drop_candidate(LqDocument *self);

/* Makes `scene` the World and takes over the revision, as one undo step. Bindings that it breaks
 * become problems. */
void lq_document_commit_world(LqDocument *self, const char *name, LqSequence *revision,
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
