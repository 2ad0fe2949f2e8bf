/* Shares an image out among all cores, a block of pixels at a time. */
#pragma once

#include "base/error.h"

/* Half-open. */
typedef struct {
    guint left, top, right, bottom;
} LqPixelBox;

/* Called on several threads at once, in no order. */
typedef void (*LqPixelsFunc)(gconstpointer data, LqPixelBox block);

/* LUSEQ_THREADS from the environment, or else the number of processors. */
guint lq_crew_get_size(void);

/* Covers every pixel once, unless it is cancelled. No thread is left running when it returns. */
gboolean lq_crew_cover(guint width, guint height, LqPixelsFunc work, gconstpointer data,
                       GCancellable *cancellable, GError **error);
