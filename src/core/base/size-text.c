#include "base/size-text.h"

/* Under this fraction of the limit, a difference can round away, even between "1024.0 KiB" and
 * "1.0 MiB". Sizes have one decimal, so the worst case is 1.05 against 1.149. */
#define ROUNDING 0.1

LqSizeTexts lq_size_texts_make(guint64 size, guint64 limit, GFormatSizeFlags units) {
    guint64 difference = MAX(size, limit) - MIN(size, limit);
    if ((double)difference < (double)limit * ROUNDING)
        units |= G_FORMAT_SIZE_LONG_FORMAT;
    return (LqSizeTexts){g_format_size_full(size, units), g_format_size_full(limit, units)};
}

void lq_size_texts_clear(LqSizeTexts *texts) {
    g_clear_pointer(&texts->size, g_free);
    g_clear_pointer(&texts->limit, g_free);
}
