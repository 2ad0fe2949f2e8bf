/* One name for anything in a sequence that can be edited by itself, so that an editor needs one
 * way to find it and one command to replace it. edit/commands.h says what a command is. */
#pragma once

#include "model/sequence.h"

typedef enum {
    /* The parts, by `id`. These have LqPartKind's values. */
    LQ_ITEM_BINDING = LQ_PART_BINDING,
    LQ_ITEM_TRACK = LQ_PART_TRACK,
    LQ_ITEM_CUT = LQ_PART_CUT,
    LQ_ITEM_PATH = LQ_PART_PATH,
    LQ_ITEM_RAIL = LQ_PART_RAIL,
    LQ_ITEM_INSTANCE = LQ_PART_INSTANCE,
    LQ_ITEM_GAMEPLAY_BLEND = LQ_PART_GAMEPLAY_BLEND,
    LQ_ITEM_MARKER = LQ_PART_MARKER,
    LQ_ITEM_PROVENANCE = LQ_PART_PROVENANCE,
    LQ_ITEM_SEQUENCE,
    LQ_ITEM_AIM, /* of the track `id` */
    LQ_ITEM_KEY, /* of the lane `id`, on the tick `at` */
    /* Element `at` of a list: the sequence's, or that of the part `id`. */
    LQ_ITEM_PARAMETER,
    LQ_ITEM_POINT,
    LQ_ITEM_OVERRIDE,
    LQ_ITEM_ARGUMENT,
    LQ_ITEM_CONTROL_STATE,
    LQ_ITEM_NONE,
} LqItemKind;

typedef struct {
    LqItemKind kind;
    const char *id;
    guint64 at;
} LqItem;

#define LQ_NO_ITEM ((LqItem){.kind = LQ_ITEM_NONE})

/* Room for a copy of any item. */
typedef union {
    LqBinding binding;
    LqTrack track;
    LqCut cut;
    LqPath path;
    LqRail rail;
    LqInstance instance;
    LqGameplayBlend gameplay_blend;
    LqMarker marker;
    LqProvenance provenance;
    LqSequence sequence;
    LqAim aim;
    LqKey key;
    LqParameter parameter;
    LqVec3 point;
    LqBindingOverride override;
    LqArgument argument;
    LqControlState control_state;
} LqItemDraft;

static inline gboolean lq_item_is_part(LqItem item) {
    return item.kind < LQ_ITEM_SEQUENCE;
}

gboolean lq_item_equal(LqItem a, LqItem b);
/* The struct of that kind, borrowed; or NULL. */
const void *lq_item_find(const LqSequence *sequence, LqItem item);
/* A copy to change, which borrows from the revision; or FALSE and a problem. */
gboolean lq_item_copy(const LqSequence *sequence, LqItem item, LqItemDraft *out,
                      LqProblems *problems);

/* Puts `draft` in the item's place. A part keeps its id, and a key its tick. An element may be one
 * past the end of its list, to add to it; a NULL draft takes an element out. */
LqSequence *lq_edit_put_item(const LqSequence *sequence, LqItem item, const void *draft,
                             LqProblems *problems);
