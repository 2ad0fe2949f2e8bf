/* Files that appear together or not at all: each is written under a temporary name beside its
 * place. An output belongs to one thread. Paths are absolute. */
#pragma once

#include "base/error.h"

typedef struct LqOutput LqOutput;

/* Unless it may `replace`, a file that holds anything is in the way. */
LqOutput *lq_output_new(gboolean replace);
/* Removes what was not published, with the folders that it made. */
void lq_output_free(LqOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqOutput, lq_output_free)

/* Makes the folders above `path` and an empty temporary file, whose path it lends. */
const char *lq_output_reserve(LqOutput *output, const char *path, GError **error);
/* Reserves `path` if that is still to do, and fills it. */
gboolean lq_output_write(LqOutput *output, const char *path, const void *data, gsize size,
                         GError **error);
/* In the reverse order of reserving, so that the first file, which names the others, comes last. */
gboolean lq_output_publish(LqOutput *output, GError **error);
