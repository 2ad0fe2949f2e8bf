/* Converts OBJ, FBX, PLY, STL and COLLADA to glTF. Safe on any thread. */
#pragma once

#include "base/problems.h"

typedef struct {
    const char *folder;    /* one more to look in: absolute, or NULL */
    gboolean are_optional; /* one that cannot be had or shown gives only a warning */
} LqTextureOptions;

/* Judges by the name's ending. */
gboolean lq_model_needs_conversion(const char *path);

/* The program that reads FBX and COLLADA, for the caller to free; NULL if it is not installed. */
char *lq_model_find_importer(void);

/* Converts the model at the absolute `path` to a .glb in `folder`, with its textures inside, and
 * returns that file's path for the caller to free. It never replaces a file: it reuses one that
 * holds the same bytes, or else takes a free name. What it changes or leaves out, it adds to
 * `warnings`, with `path` for their file.
 *
 * So that the caller can say how to go on, the error for a texture that is missing is
 * G_IO_ERROR_NOT_FOUND, for one that is unreadable G_IO_ERROR_INVALID_DATA, and for one that no
 * material can show G_IO_ERROR_NOT_SUPPORTED. */
char *lq_model_convert(const char *path, LqTextureOptions textures, const char *folder,
                       GCancellable *cancellable, LqProblems *warnings, GError **error);
/* Whether optional textures would get past that error, which may be NULL. */
gboolean lq_error_is_of_texture(const GError *error);
