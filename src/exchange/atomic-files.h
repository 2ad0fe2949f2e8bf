/* A set of files that appear together or not at all. Each is written under a temporary name beside
 * its final path. A set belongs to one thread. Paths are absolute. */
#pragma once

#include "base/error.h"

typedef struct LqAtomicFiles LqAtomicFiles;

/* Without `replace`, an existing file is an error unless it is empty. */
LqAtomicFiles *lq_atomic_files_new(gboolean replace);
/* Removes the uncommitted files, and the folders made for them. */
void lq_atomic_files_free(LqAtomicFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqAtomicFiles, lq_atomic_files_free)

/* Creates `path`'s folders and an empty temporary file, whose path it returns, borrowed. */
const char *lq_atomic_files_reserve(LqAtomicFiles *files, const char *path, GError **error);
/* Reserves `path` if necessary, and writes its contents. */
gboolean lq_atomic_files_write(LqAtomicFiles *files, const char *path, const void *data, gsize size,
                               GError **error);
/* Renames in reverse order, so that the first file, which refers to the others, appears last. */
gboolean lq_atomic_files_commit(LqAtomicFiles *files, GError **error);
