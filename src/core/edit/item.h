/* An item names anything in a sequence that can be edited by itself, so that an editor needs one
 * way to find it and one command to replace it. */
#pragma once

#include "model/part.h"

/* LqItemKind says what `id` and `at` mean for each kind. */
typedef struct {
    LqItemKind kind;
    const char *id;
    guint64 at;
} LqItem;

#define LQ_NO_ITEM ((LqItem){.kind = LQ_ITEM_NONE})

/* Room for a copy of any item, since none is larger than the sequence. */
typedef union {
    LqSequence sequence;
    LqTrack track;
    LqBinding binding;
    LqAim aim;
    LqCut cut;
    LqRail rail;
    LqClip clip;
    LqSound sound;
    LqTitle title;
    LqSubsequence instance;
    LqKey key;
    LqParameter parameter;
    LqArgument argument;
} LqItemDraft;

static inline gboolean lq_item_is_part(LqItem item) {
    return item.kind < LQ_PART_COUNT;
}

gboolean lq_item_equal(LqItem a, LqItem b);
/* The struct of that kind, borrowed; or NULL. */
const void *lq_item_find(const LqSequence *sequence, LqItem item);
/* Points `item` at element `index` of the list that its kind is in, and returns that struct; NULL
 * past the end. For a list inside a part, `item->id` names the part. */
const void *lq_item_find_nth(const LqSequence *sequence, LqItem *item, guint64 index);
/* A copy to change, which borrows from the revision; or FALSE and a problem. */
gboolean lq_item_copy(const LqSequence *sequence, LqItem item, LqItemDraft *out,
                      LqProblems *problems);

/* Puts `draft` in the item's place. A part keeps its id, and a key its tick. An element may be one
 * past the end of its list, to add to it; a NULL draft removes an element. */
LqSequence *lq_edit_put_item(const LqSequence *sequence, LqItem item, const void *draft,
                             LqProblems *problems);
