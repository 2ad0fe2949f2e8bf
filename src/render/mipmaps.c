#include "mipmaps.h"

#include "base/srgb.h"

/* Fine enough that every code survives the trip there and back. */
#define LINEAR_MAX 16383
#define EACH_CHANNEL G_GUINT64_CONSTANT(0x0001000100010001)

typedef struct {
    guint16 to_linear[256];
    guint8 to_code[LINEAR_MAX + 1];
} SrgbTables;

static gpointer fill_tables(gpointer data) {
    SrgbTables *tables = data;
    guint linear = 0;
    for (guint code = 0; code < 256; code++) {
        tables->to_linear[code] = (guint16)lround(lq_srgb_decode(code / 255.0) * LINEAR_MAX);
        double end = lq_srgb_decode((code + 0.5) / 255) * LINEAR_MAX;
        for (; linear < end && linear <= LINEAR_MAX; linear++)
            tables->to_code[linear] = (guint8)code;
    }
    return tables;
}

static const SrgbTables *get_tables(void) {
    static SrgbTables tables;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, fill_tables, &tables);
}

guint lq_mipmaps_count(guint width, guint height) {
    return g_bit_storage(MAX(width, height));
}

/* The first of the two texels nearest to the middle of texel `index` of the next level. An odd
 * side leaves out its middle texel, so that the picture does not drift to one edge. */
static gsize find_pair(gsize index, guint size) {
    return 2 * index + (size % 2 && size > 1 && index >= (size + 2) / 4);
}

/* A texel's four channels, sixteen bits apart, so that one sum adds them all. */
static guint64 spread(const guint8 *texel) {
    guint32 word;
    memcpy(&word, texel, sizeof word);
    return (word & 0x00FF00FFU) | (guint64)(word & 0xFF00FF00U) << 24;
}

static void average(const guint8 *a, const guint8 *b, gsize next, guint8 *out) {
    guint64 sum = spread(a) + spread(a + next) + spread(b) + spread(b + next);
    sum += EACH_CHANNEL + (sum >> 2 & EACH_CHANNEL); /* halves go to even */
    guint64 mean = sum >> 2 & 0xFF * EACH_CHANNEL;
    guint32 word = (guint32)(mean | mean >> 24);
    memcpy(out, &word, sizeof word);
}

static inline guint8 average_light(const guint8 *a, const guint8 *b, gsize next,
                                   const SrgbTables *srgb) {
    const guint16 *linear = srgb->to_linear;
    return srgb->to_code[(linear[*a] + linear[a[next]] + linear[*b] + linear[b[next]] + 2) / 4];
}

static void halve_row(const guint8 *above, const guint8 *below, guint width, guint8 *restrict out,
                      const SrgbTables *srgb) {
    gsize next = width > 1 ? 4 : 0;
    for (guint x = 0; x < MAX(width / 2, 1); x++, out += 4) {
        const guint8 *a = above + 4 * find_pair(x, width), *b = below + 4 * find_pair(x, width);
        average(a, b, next, out);
        if (srgb) {
            out[0] = average_light(a, b, next, srgb);
            out[1] = average_light(a + 1, b + 1, next, srgb);
            out[2] = average_light(a + 2, b + 2, next, srgb);
        }
    }
}

static LqImage *halve(const LqImage *image, const SrgbTables *srgb) {
    LqImage *half =
        lq_image_new(MAX(image->width / 2, 1), MAX(image->height / 2, 1), 8, image->has_alpha);
    gsize stride = lq_image_get_stride(image), half_stride = lq_image_get_stride(half);
    for (guint y = 0; y < half->height; y++) {
        const guint8 *above = (const guint8 *)image->pixels + find_pair(y, image->height) * stride;
        halve_row(above, image->height > 1 ? above + stride : above, image->width,
                  (guint8 *)half->pixels + y * half_stride, srgb);
    }
    return half;
}

GPtrArray *lq_mipmaps_make(LqImage *image, gboolean is_srgb) {
    GPtrArray *levels = g_ptr_array_new_with_free_func((GDestroyNotify)lq_image_unref);
    g_ptr_array_add(levels, lq_image_ref(image));
    while (levels->len < lq_mipmaps_count(image->width, image->height))
        g_ptr_array_add(levels,
                        halve(levels->pdata[levels->len - 1], is_srgb ? get_tables() : NULL));
    return levels;
}
