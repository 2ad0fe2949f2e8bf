/* Crash-safe file writes, confined to one folder: paths are relative and plain, symbolic links are
 * not followed, and an existing file is replaced, never written into. Threads may share a folder,
 * but not a file. No file or folder is made once the exit hooks have started.
 *
 * Errors are G_IO_ERROR, so that a full or read-only disk can be recognised. */
#pragma once

#include "base/error.h"
#include "base/fd.h"

typedef struct {
    LqFd fd;
    char *path;
} LqFolder;

gboolean lq_folder_open(LqFolder *folder, const char *path, GError **error);
void lq_folder_clear(LqFolder *folder);

/* Whether `path` names something within a folder: it is relative, with no "", "." or "..". */
gboolean lq_path_is_plain(const char *path);

/* A new, empty file in place of any of that name, with the folders above it; or -1. */
LqFd lq_folder_create(const LqFolder *folder, const char *path, GError **error);
/* Creates the file, and returns once the bytes are on the disk. A failure leaves no file. */
gboolean lq_folder_write(const LqFolder *folder, const char *path, GBytes *bytes, GError **error);
/* Replaces `to` in one step, and returns once that is on the disk. Both are in one subfolder. */
gboolean lq_folder_rename(const LqFolder *folder, const char *from, const char *to, GError **error);
/* Gives the file `from` the name `to`, unless a file has that already. `from` may remain. */
gboolean lq_folder_claim(const LqFolder *folder, const char *from, const char *to, GError **error);
/* Hard-links any absolute path as `name`, at the top of the folder. */
gboolean lq_folder_link_in(const LqFolder *folder, const char *outside, const char *name);
/* Moves `name` from the top of the folder to `to`, in place of any file there. */
gboolean lq_folder_move_down(const LqFolder *folder, const char *name, const char *to);
/* Returns once the name `path` is on the disk. */
gboolean lq_folder_sync_name(const LqFolder *folder, const char *path, GError **error);
void lq_folder_remove(const LqFolder *folder, const char *path);
/* Removes a folder recursively, ignoring errors. */
void lq_remove_tree(const char *path);

/* Opens any path for reading, or returns -1. It must pass lq_check_regular_file. */
LqFd lq_open_regular_file(const char *path, gsize limit, GError **error);

/* Each sets the error from errno and returns FALSE. The second says that `path` was not written. */
gboolean lq_fail_with_errno(GError **error);
gboolean lq_folder_fail(const LqFolder *folder, const char *path, GError **error);
