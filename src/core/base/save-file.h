/* Storing a file that a user owns. Safe on any thread. */
#pragma once

#include "base/error.h"

/* Replaces the file whole or not at all, and durably. It writes through a link, keeps the file's
 * permissions, and refuses one that is read-only. An error's message names the file. A killed
 * save leaves a hidden temporary file, which the next save of that file removes. */
gboolean lq_save_file(const char *path, const void *data, gsize size, GError **error);
gboolean lq_save_bytes(const char *path, GBytes *bytes, GError **error);
