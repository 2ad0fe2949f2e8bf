/* OBJ, FBX, PLY, STL and COLLADA, by way of the `assimp` command. Safe on any thread. */
#pragma once

#include "base/problems.h"

/* Judges by the name's ending. */
gboolean lq_model_needs_conversion(const char *path);

/* Converts the model at the absolute `path` to a .glb in `folder`, with its textures inside, and
 * returns that file's path for the caller to free. It never replaces a file: it reuses one that
 * holds the same bytes, or else takes a free name. What it changes or leaves out, it adds to
 * `warnings`, with `path` for their file. Blocks until the command ends. */
char *lq_model_convert(const char *path, const char *folder, GCancellable *cancellable,
                       LqProblems *warnings, GError **error);
