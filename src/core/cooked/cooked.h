/* The cooked asset: a sequence, its children and the nodes of its World in one binary file, which
 * docs/library.md lays out. Safe on any thread. */
#pragma once

#include "model/sequence.h"
#include "model/world.h"

#define LQ_COOKED_MAGIC "LUSEQCK\n"
/* A new field or channel needs no new version: see lq_record_pack. */
#define LQ_COOKED_VERSION 2
#define LQ_COOKED_MAX_BYTES ((gsize)2 << 30)

/* The same bytes for the same input. The two have been prepared without an error. */
GBytes *lq_cooked_write(const LqSequence *sequence, const LqWorld *world);

/* Returns the sequence and sets `world`, both for the caller to release; or adds a problem and
 * returns NULL. As with source, it is lq_plan_prepare that judges what they mean. */
LqSequence *lq_cooked_read(GBytes *bytes, const char *file, LqWorld **world, LqProblems *problems);
