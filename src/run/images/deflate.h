/* Compression for the images of a run. Safe on any thread.
 *
 * Renders and their passes have few repeats except in constant areas, and libdeflate's search for
 * others would take longer than drawing. Such data gets only Huffman codes and runs, which is
 * several times as fast and nearly as small. */
#pragma once

#include <glib.h>

/* It belongs to one thread at a time. */
typedef struct libdeflate_compressor LqDeflater;

LqDeflater *lq_deflater_new(void);
void lq_deflater_free(LqDeflater *deflater);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqDeflater, lq_deflater_free)

/* The room that lq_deflate needs for `size` bytes. */
gsize lq_deflate_get_bound(gsize size);
/* Writes a zlib stream, and returns its size. */
gsize lq_deflate(LqDeflater *deflater, const guint8 *in, gsize size, guint8 *out);
