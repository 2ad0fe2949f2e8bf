/* Sizes in messages. Safe on any thread. */
#pragma once

#include <glib.h>

/* Owns its members. */
typedef struct {
    char *size, *limit;
} LqSizeTexts;

/* A number of bytes, and the limit that it is set against. Where they are close enough to round to
 * the same figure, each has its exact count too. */
LqSizeTexts lq_size_texts_make(guint64 size, guint64 limit, GFormatSizeFlags units);
void lq_size_texts_clear(LqSizeTexts *texts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqSizeTexts, lq_size_texts_clear)
