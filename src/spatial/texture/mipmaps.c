#include "mipmaps.h"

#include "image/srgb.h"

/* Fine enough that every code survives the trip there and back. */
#define LINEAR_MAX 16383
/* 1 in each 16-bit lane of a word. */
#define LANES G_GUINT64_CONSTANT(0x0001000100010001)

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

static inline guint average(guint sum) {
    return (sum + 1 + (sum >> 2 & 1)) / 4; /* halves go to even */
}

/* The texel's channels in the 16-bit lanes of one word, so that one addition sums all four. */
static inline guint64 spread(const guint8 *texel) {
    guint32 word;
    memcpy(&word, texel, sizeof word);
    return (word | (guint64)word << 24) & LANES * 0xff;
}

/* Each of these takes four texels: two of row `a` and two of row `b`. */
static inline guint32 average_codes(const guint8 *a, const guint8 *b, gsize next) {
    guint64 sums = spread(a) + spread(a + next) + spread(b) + spread(b + next);
    guint64 means = (sums + LANES + (sums >> 2 & LANES)) >> 2 & LANES * 0xff; /* as `average` */
    return (guint32)(means | means >> 24);
}

static inline guint32 average_light(const guint8 *a, const guint8 *b, gsize next,
                                    const SrgbTables *srgb) {
    const guint16 *linear = srgb->to_linear;
    guint sum = (guint)linear[a[0]] + linear[a[next]] + linear[b[0]] + linear[b[next]];
    return srgb->to_code[(sum + 2) / 4];
}

static inline guint32 average_colors(const guint8 *a, const guint8 *b, gsize next,
                                     const SrgbTables *srgb) {
    guint32 alpha = average((guint)a[3] + a[next + 3] + b[3] + b[next + 3]);
    return GUINT32_TO_LE(average_light(a, b, next, srgb) |
                         average_light(a + 1, b + 1, next, srgb) << 8 |
                         average_light(a + 2, b + 2, next, srgb) << 16 | alpha << 24);
}

static void halve_row_8(const guint8 *above, const guint8 *below, guint width, guint32 *out,
                        const SrgbTables *srgb) {
    gsize next = width > 1 ? 4 : 0;
    for (guint x = 0; x < MAX(width / 2, 1); x++) {
        const guint8 *a = above + 4 * find_pair(x, width), *b = below + 4 * find_pair(x, width);
        out[x] = srgb ? average_colors(a, b, next, srgb) : average_codes(a, b, next);
    }
}

static void halve_row_16(const guint16 *above, const guint16 *below, guint width, guint16 *out,
                         const float *srgb) {
    gsize next = width > 1 ? 4 : 0;
    for (guint x = 0; x < MAX(width / 2, 1); x++, out += 4) {
        const guint16 *a = above + 4 * find_pair(x, width), *b = below + 4 * find_pair(x, width);
        gsize c = 0;
        for (; srgb && c < 3; c++) {
            double sum = (double)srgb[a[c]] + srgb[a[c + next]] + srgb[b[c]] + srgb[b[c + next]];
            out[c] = (guint16)lround(lq_srgb_encode(sum / 4) * G_MAXUINT16);
        }
        for (; c < 4; c++)
            out[c] = (guint16)average((guint)(a[c] + a[c + next] + b[c] + b[c + next]));
    }
}

static void *get_row(const LqImage *image, gsize y) {
    return (guint8 *)image->pixels + MIN(y, image->height - 1) * lq_image_get_stride(image);
}

static LqImage *halve(const LqImage *image, gboolean is_srgb) {
    LqImage *half = lq_image_new(MAX(image->width / 2, 1), MAX(image->height / 2, 1), image->bits,
                                 image->has_alpha);
    for (guint y = 0; y < half->height; y++) {
        gsize first = find_pair(y, image->height);
        const void *above = get_row(image, first), *below = get_row(image, first + 1);
        if (image->bits == 8)
            halve_row_8(above, below, image->width, get_row(half, y),
                        is_srgb ? get_tables() : NULL);
        else
            halve_row_16(above, below, image->width, get_row(half, y),
                         is_srgb ? lq_srgb_get_table(16) : NULL);
    }
    return half;
}

GPtrArray *lq_mipmaps_make(LqImage *image, gboolean is_srgb) {
    GPtrArray *levels = g_ptr_array_new_with_free_func((GDestroyNotify)lq_image_unref);
    g_ptr_array_add(levels, lq_image_ref(image));
    while (levels->len < lq_mipmaps_count(image->width, image->height))
        g_ptr_array_add(levels, halve(levels->pdata[levels->len - 1], is_srgb));
    return levels;
}
