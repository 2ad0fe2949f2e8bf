#include "image/srgb.h"

static gpointer tabulate(gpointer bits) {
    guint max_code = (1U << GPOINTER_TO_UINT(bits)) - 1;
    float *table = g_new(float, max_code + 1);
    for (guint code = 0; code <= max_code; code++)
        table[code] = (float)lq_srgb_decode((double)code / max_code);
    return table;
}

const float *lq_srgb_get_table(guint bits) {
    static GOnce once[] = {G_ONCE_INIT, G_ONCE_INIT};
    return g_once(&once[bits / 16], tabulate, GUINT_TO_POINTER(bits));
}
