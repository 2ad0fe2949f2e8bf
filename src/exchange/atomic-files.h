/* Files that appear together or not at all: each is written under a temporary name beside its
 * place. An output belongs to one thread. Paths are absolute. */
#pragma once

#include "base/error.h"

typedef struct LqAtomicFiles LqAtomicFiles;

/* Unless it may `replace`, a file that holds anything is in the way. */
LqAtomicFiles *lq_atomic_files_new(gboolean replace);
/* Removes what was not published, with the folders that it made. */
void lq_atomic_files_free(LqAtomicFiles *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqAtomicFiles, lq_atomic_files_free)

/* Makes the folders above `path` and an empty temporary file, whose path it lends. */
const char *lq_atomic_files_reserve(LqAtomicFiles *output, const char *path, GError **error);
/* Reserves `path` if that is still to do, and fills it. */
gboolean lq_atomic_files_write(LqAtomicFiles *output, const char *path, const void *data,
                               gsize size, GError **error);
/* In the reverse order of reserving, so that the first file, which names the others, comes last. */
gboolean lq_atomic_files_commit(LqAtomicFiles *output, GError **error);
