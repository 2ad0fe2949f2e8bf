/* Decodes textures and makes their mipmaps on the thread pool, holding only a few at a time. */
#pragma once

#include "base/error.h"
#include "material.h"

/* Whether its red, green and blue are sRGB. */
gboolean lq_texture_holds_color(const LqMaterial *material, LqTextureRole role);

typedef struct {
    const LqTextureImage *image;
    gboolean is_srgb;
    gpointer target; /* the caller's */
} LqDecodeJob;

/* Called on the caller's thread, in the order of the jobs. `levels` are borrowed, and are those of
 * lq_mipmaps_make. FALSE stops the work. */
typedef gboolean (*LqDecodedFunc)(gpointer data, const LqDecodeJob *job, const GPtrArray *levels,
                                  GError **error);

/* No work is left running when it returns. */
gboolean lq_decode_textures(const LqDecodeJob *jobs, guint count, LqDecodedFunc on_decoded,
                            gpointer data, GCancellable *cancellable, GError **error);
