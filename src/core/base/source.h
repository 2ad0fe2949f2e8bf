/* Path in, bytes out: the only way that a loader reads. A Source may be read from many threads at
 * once, so its function must allow that. */
#pragma once

#include "base/error.h"

#include <sys/stat.h>

typedef struct LqSource LqSource;

/* `path` is absolute, with no "." or "..". More than `limit` bytes is an error. */
typedef GBytes *(*LqSourceFunc)(gpointer data, const char *path, gsize limit, GError **error);

LqSource *lq_source_new(LqSourceFunc read, gpointer data, GDestroyNotify free_data);
/* Regular files of this machine. */
LqSource *lq_source_new_for_files(void);
LqSource *lq_source_ref(LqSource *source);
void lq_source_unref(LqSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSource, lq_source_unref)

/* The caller owns the bytes. An error's message gives the cause; the caller names the file. Its
 * code is LQ_ERROR_UNSUPPORTED only for a file that a run's inputs never included. */
GBytes *lq_source_read(LqSource *source, const char *path, gsize limit, GError **error);

/* Refuses a size past the limit, and names both. */
gboolean lq_check_size(guint64 size, gsize limit, GError **error);
/* Refuses a pipe or a device, which might never end, and a file of more than `limit` bytes. */
gboolean lq_check_regular_file(const struct stat *status, gsize limit, GError **error);

/* The caller frees each of these paths. */

/* The absolute form of a path that a person gave, with the links in its folder followed, so that
 * ".." inside the file means what it means to the shell. A link to a sequence or a World is
 * followed too. */
char *lq_path_from_user(const char *path);
/* What `reference` names when the file `holder` contains it. A backslash separates folders, unless
 * the reference starts with ".//". `holder` is NULL for a document that has no file yet, whose
 * references are absolute. Looks at no file. */
char *lq_path_resolve(const char *holder, const char *reference);
/* The reverse: what `holder`, which may be NULL, must contain to name `target`. */
char *lq_path_make_reference(const char *holder, const char *target);
/* The plain path from the folder of `holder` to `target`. Both are absolute. */
char *lq_path_make_relative(const char *holder, const char *target);
/* The reference for a file that moves from `old_holder`, which may be NULL. A relative path that
 * still resolves is kept as written. An absolute one becomes relative, so that it works on other
 * machines. */
char *lq_path_move(const char *reference, const char *old_holder, const char *holder);
