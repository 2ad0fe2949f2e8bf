/* A Source that keeps what it hands out, for a run to store; frozen.h reads that back. */
#pragma once

#include "base/source.h"
#include "run.h"

/* Belongs to one thread, though any may read its Source. */
typedef struct LqFreezer LqFreezer;

LqFreezer *lq_freezer_new(void);
void lq_freezer_free(LqFreezer *freezer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqFreezer, lq_freezer_free)

/* Reads each file once, so that a file which changes meanwhile is the same to every loader.
 * Borrowed, and not to be read after the freezer is gone. */
LqSource *lq_freezer_get_source(LqFreezer *freezer);
guint64 lq_freezer_count_bytes(const LqFreezer *freezer);

/* Fills two empty arrays, in order of path: `inputs` with LqRunInput, and `contents` with their
 * GBytes. Both borrow from the freezer. The frozen copies keep their places relative to one
 * another, so that the sequence opens from there too. */
void lq_freezer_list(LqFreezer *freezer, GArray *inputs, GPtrArray *contents);
