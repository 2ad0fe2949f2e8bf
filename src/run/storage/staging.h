/* A locked, hidden folder in which new files wait, inside the folder that they are meant for. It
 * belongs to one thread. */
#pragma once

#include "storage/folder.h"

/* Owns its members. Start from {0}. */
typedef struct {
    char *folder; /* the destination, with its links resolved */
    char *path;
    LqFd lock;
} LqStaging;

/* Completes or undoes what killed processes left in the folder, and removes their files. */
void lq_staging_clear_abandoned(const char *folder);
/* Waits while another process has the same `key` in `folder`, which must exist. */
gboolean lq_staging_open(LqStaging *staging, const char *folder, const char *key,
                         GCancellable *cancellable, GError **error);
/* Undoes an unfinished publication, and removes the hidden folder. */
void lq_staging_remove(LqStaging *staging);
/* Unlocks it, and frees its members. */
void lq_staging_release(LqStaging *staging);

/* Whether no link on the way to `path`'s folder leads out of the destination. */
gboolean lq_staging_contains(const LqStaging *staging, const char *path);

/* publish.c. An entry is a plain path, relative to the destination. */

/* Where to write the new file for `entry`. The caller frees it. */
char *lq_staging_locate(const LqStaging *staging, const char *entry);
/* Gives each entry its new file or folder, or removes it if it has none, all at one instant. The
 * first entry is the one that refers to the others. */
gboolean lq_staging_publish(const LqStaging *staging, const GPtrArray *entries,
                            GCancellable *cancellable, GError **error);
/* Completes a publication that passed that instant, and undoes one that did not. */
gboolean lq_staging_settle(const LqStaging *staging, GError **error);

/* Sets a G_IO_ERROR from errno that says that `path` was not written, and returns FALSE. */
gboolean lq_fail_to_write(const char *path, GError **error);
/* `path` with the links followed in as much of its folder as exists. The caller frees it. */
char *lq_path_resolve_folder(const char *path);
