/* File descriptors. Safe on any thread. */
#pragma once

#include <glib.h>
#include <unistd.h>

/* A descriptor that g_auto closes. */
typedef int LqFd;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(LqFd, close, -1)

/* Writes all of it at `offset`; on FALSE, errno says why not. */
gboolean lq_fd_write(LqFd fd, const void *data, gsize size, goffset offset);
/* Whether `path` still names the open file. Check this after locking one, since the lock's last
 * holder may have replaced or removed it. */
gboolean lq_fd_is_at(LqFd fd, const char *path);
/* Waits until the folder's names are on the disk, if it can be read. */
void lq_sync_folder(const char *path);
