/* What the files of this folder share. */
#pragma once

#include "document.h"
#include "edit/draft.h"

/* The path of a built-in channel, as in LQ_PATH_OF(SCALE). */
#define LQ_PATH_OF(channel) (lq_channels[LQ_CHANNEL_##channel].path)

typedef struct {
    const char *channel; /* interned, as is the value's name */
    LqValue value;
} LqUnkeyedValue;

/* What is not keyed yet, and where it belongs. Ids are interned. */
typedef struct {
    const char *camera; /* that `pose` is of; NULL with no pose */
    LqView pose;
    GArray *values; /* of LqUnkeyedValue, of the object that was selected: */
    const char *binding;
    guint node;
    LqTime seconds; /* of the playhead, so that a change of timebase does not move it */
} LqUnkeyed;

struct _LqPosing {
    GObject parent_instance;
    LqTransport *transport;
    LqSelection *selection;
    gboolean detached, preview, auto_key;
    const char *output, *pinned; /* interned, or NULL */

    LqUnkeyed unkeyed, dropped;
    gboolean offers_dropped;
    LqFrame *frame; /* NULL while it would equal the transport's */
};

/* The document hands each new plan to its members through the `follow` functions. They emit
 * nothing; those with a result say whether "changed" is due. */

LqTransport *lq_transport_new(const LqPlan *plan);
gboolean lq_transport_follow(LqTransport *self, const LqPlan *plan);
const LqPlan *lq_transport_get_plan(LqTransport *self);

LqSelection *lq_selection_new(const LqPlan *plan);
/* A candidate may yet be dropped, so the keys and the part that it lacks stay selected. */
gboolean lq_selection_follow(LqSelection *self, const LqPlan *plan, gboolean is_candidate);
/* `sequence` with a binding for the selected object, whose id the caller frees. NULL with a
 * problem. */
LqSequence *lq_selection_bind(LqSelection *self, const LqSequence *sequence, char **id,
                              LqProblems *problems);

LqPosing *lq_posing_new(LqTransport *transport, LqSelection *selection);
void lq_posing_follow(LqPosing *self);
/* lq_posing_follow, and the signal. */
void lq_posing_update(LqPosing *self);
/* unkeyed.c. These emit nothing, so one of those two must come next. */
void lq_posing_forget_unkeyed(LqPosing *self);
/* The same, but it can be restored. `offers` says that the user did not ask to drop it. */
void lq_posing_set_aside(LqPosing *self, gboolean offers);
/* Call before storing a pose or a value. */
void lq_posing_note_context(LqPosing *self);
/* A view in the World, as the pose that `camera` needs under its parent. */
LqView lq_posing_localize(LqPosing *self, const LqPlanBinding *camera, const LqView *view);

/* Adds the problem, and returns FALSE. `property` may be NULL. */
gboolean lq_refuse_channel(const LqProperty *property, const char *channel, LqProblems *problems);

/* keying.c: a key at a scene time in the binding's channel, as the editor sets one. */
LqSequence *lq_keying_put_key(LqDocument *document, const LqSequence *sequence, const char *binding,
                              const char *channel, LqTime scene, LqValue value,
                              LqProblems *problems);

typedef enum {
    LQ_COMMIT_REPORT = 1, /* a refusal emits "refused" */
    LQ_COMMIT_POSED = 2,  /* the revision has keys for all that was unkeyed */
} LqCommitFlags;

/* Prepares the current revision again. */
void lq_document_refresh(LqDocument *self);
/* document-media.c */
LqMedia *lq_document_new_media(void);
void lq_document_decode_sounds(LqDocument *self);

gboolean lq_document_accept(LqDocument *self, const char *name, LqSequence *revision,
                            LqCommitFlags flags, LqProblems *problems);

static inline void lq_install_flag(GObjectClass *class, guint id, const char *name) {
    g_object_class_install_property(
        class, id,
        g_param_spec_boolean(name, NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));
}

/* What a tick of `before` is in ticks of `after`. */
static inline LqRatio lq_get_timebase_factor(const LqSequence *before, const LqSequence *after) {
    return lq_ratio_new(after->ticks_per_second, before->ticks_per_second);
}
