/* Changes to the files in one folder, which happen together or not at all, even under a kill. A set
 * belongs to one thread. Paths are absolute, and begin with the folder as it was given. */
#pragma once

#include "base/error.h"

typedef struct LqAtomicFiles LqAtomicFiles;

/* Makes the folder, and waits for any other set that has the same folder and `key`. Without
 * `replace`, an existing file is an error unless it is empty. `cancellable` must outlive the set.
 */
LqAtomicFiles *lq_atomic_files_new(const char *folder, const char *key, gboolean replace,
                                   GCancellable *cancellable, GError **error);
/* A set of the one file `path`, reserved. `staged` gets where to write it, borrowed. */
LqAtomicFiles *lq_atomic_files_new_for_one(const char *path, gboolean replace,
                                           GCancellable *cancellable, const char **staged,
                                           GError **error);
/* Discards what was not committed, and the folders made for it. */
void lq_atomic_files_free(LqAtomicFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqAtomicFiles, lq_atomic_files_free)

/* Lets this one file be replaced or removed without `replace`. */
void lq_atomic_files_permit(LqAtomicFiles *files, const char *path);
/* Returns where to write `path`'s contents, borrowed. The first file reserved is the one that
 * refers to the others. */
const char *lq_atomic_files_reserve(LqAtomicFiles *files, const char *path, GError **error);
/* Reserves `path` if necessary, and replaces its contents. */
gboolean lq_atomic_files_write(LqAtomicFiles *files, const char *path, const void *data, gsize size,
                               GError **error);
/* Has no effect on a file that is reserved. */
gboolean lq_atomic_files_remove(LqAtomicFiles *files, const char *path, GError **error);
gboolean lq_atomic_files_commit(LqAtomicFiles *files, GError **error);
