/* A working copy of one of a sequence's lists, for adding many parts. Each step takes constant
 * time, where each lq_sequence_with copies the whole list. It belongs to one thread. */
#pragma once

#include "model/sequence.h"

typedef struct LqPartList LqPartList;

LqPartList *lq_part_list_new(const LqSequence *sequence, LqPartKind kind);
void lq_part_list_free(LqPartList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPartList, lq_part_list_free)

/* Borrowed, or NULL. */
const void *lq_part_list_find(const LqPartList *list, const char *id);
/* A valid id like `wanted` that no part has yet. The caller frees it. */
char *lq_part_list_make_id(LqPartList *list, const char *wanted);
/* Puts a copy of `draft` in place of the part with its id, or appends it. Returns the copy,
 * borrowed. */
const void *lq_part_list_put(LqPartList *list, const void *draft);
/* A new revision of `sequence` that has this list. */
LqSequence *lq_part_list_apply(const LqPartList *list, const LqSequence *sequence);
