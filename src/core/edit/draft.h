/* What commands share while they build a revision. Safe on any thread. */
#pragma once

#include "eval/messages.h"
#include "model/part.h"

/* Memory for a draft to borrow, released all together. */
typedef GPtrArray LqScratch;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqScratch, g_ptr_array_unref)

LqScratch *lq_scratch_new(void);
/* Takes over `memory`, and returns it. */
void *lq_scratch_keep(LqScratch *scratch, void *memory);
/* A copy of `count` elements, followed by `spare` zeroed ones. */
void *lq_scratch_copy(LqScratch *scratch, const void *items, gsize size, guint count, guint spare);

/* A writable copy of a list's items. */
#define LQ_SCRATCH_COPY(scratch, list, spare)                                                      \
    lq_scratch_copy(scratch, (list).items, sizeof *(list).items, (list).count, spare)

/* Releases `*revision` and puts `next` in its place. FALSE if that is NULL. */
gboolean lq_edit_advance(LqSequence **revision, LqSequence *next);
/* An id for a new part, such as "rail-2". It is interned. */
const char *lq_edit_make_new_id(const LqSequence *sequence, LqPartKind kind);
/* lq_sequence_with, in place. */
void lq_edit_put(LqSequence **revision, LqPartKind kind, const void *draft);

/* The same for a new part. It gives the draft such an id. */
void lq_edit_put_new(LqSequence **revision, LqPartKind kind, void *draft);

/* Adds the problem and returns NULL. `id` and `repair` may be NULL. */
LqSequence *lq_edit_refuse(LqProblems *problems, LqProblemKind kind, const char *id,
                           const char *repair, const char *format, ...) G_GNUC_PRINTF(5, 6);
/* lq_sequence_find, with a problem where there is no such part. */
const void *lq_edit_require(const LqSequence *sequence, LqPartKind kind, const char *id,
                            LqProblems *problems);
