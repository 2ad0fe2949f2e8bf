/* SHA-256, as a run records it. Safe on any thread. */
#pragma once

#include "base/error.h"

/* Lower-case hexadecimal. */
typedef struct {
    char text[65];
} LqHash;

LqHash lq_hash_data(const void *data, gsize size);
LqHash lq_hash_bytes(GBytes *bytes);
/* Streams a regular file, in constant memory. */
gboolean lq_hash_file(const char *path, LqHash *out, GError **error);
