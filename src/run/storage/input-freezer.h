/* Puts a new run's inputs into its folder. Where an earlier run has the same bytes, the two share
 * them through a hard link, so each run stays a whole folder. It belongs to one thread. */
#pragma once

#include "run-writer.h"

typedef struct LqInputFreezer LqInputFreezer;

/* Borrows both. */
LqInputFreezer *lq_input_freezer_new(const LqFolder *run, const LqManifest *manifest);
void lq_input_freezer_free(LqInputFreezer *freezer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqInputFreezer, lq_input_freezer_free)

/* Links the inputs that the run in the folder `other` has intact, in place of any copies. Give the
 * newest run first: an input is tried only in the first run that lists it, and once more after
 * copying. */
void lq_input_freezer_share(LqInputFreezer *freezer, const char *other);
/* Copies the inputs that are not linked: as a reflink, if the filesystem has them and the source is
 * unchanged. */
gboolean lq_input_freezer_copy(LqInputFreezer *freezer, const LqRunContents *source,
                               GError **error);
/* Returns once the inputs' names are on the disk. */
gboolean lq_input_freezer_sync(LqInputFreezer *freezer, GError **error);
