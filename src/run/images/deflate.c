/* The block format is that of RFC 1951, section 3.2.7, with literals and one kind of match. */
#include "deflate.h"

#include <libdeflate.h>

#define BLOCK_SIZE ((gsize)128 << 10)
#define END_OF_BLOCK 256
#define SYMBOLS 286
/* A run is whole words that repeat the two bytes before them, which is what the filters of both PNG
 * and OpenEXR make of a constant value. */
#define WORD_SIZE sizeof(guint64)
#define RUN_DISTANCE 2
#define MAX_RUN 256
/* Four codes and the bits left from before then fit in 64. */
#define MAX_CODE_LENGTH 14
/* A large block's code is chosen from a quarter of it. Every symbol has a codeword anyway. */
#define COUNTED_STRETCH ((gsize)256)
#define SKIPPED_STRETCH (3 * COUNTED_STRETCH)
/* A block's header and its end. */
#define BLOCK_OVERHEAD 160

/* One slice in every SAMPLE_STEP is compressed both ways, to choose between them. */
#define SLICE_SIZE ((gsize)2048)
#define SAMPLE_STEP 37
/* For less, the sample would cost as much as it can save. */
#define LEAST_SAMPLED (8 * SLICE_SIZE)
/* How much larger the faster way may make the sample. Slices hide distant matches, so whole files
 * grow by somewhat more. */
#define ALLOWED_GROWTH 1.05

typedef struct {
    guint32 counts[SYMBOLS];
    guint8 lengths[SYMBOLS];
    guint32 run_bits; /* what the runs take besides their codewords */
} Code;

typedef struct {
    guint8 *out;
    guint64 bits;
    guint count;
} BitWriter;

LqDeflater *lq_deflater_new(void) {
    LqDeflater *deflater = libdeflate_alloc_compressor(1);
    if (!deflater)
        g_error("Out of memory");
    return deflater;
}

void lq_deflater_free(LqDeflater *deflater) {
    libdeflate_free_compressor(deflater);
}

gsize lq_deflate_get_bound(gsize size) {
    return MAX(size / 8 * MAX_CODE_LENGTH + (size / BLOCK_SIZE + 3) * BLOCK_OVERHEAD,
               libdeflate_zlib_compress_bound(NULL, size));
}

/* ---- Runs ---- */

static inline gboolean repeats(const guint8 *in, gsize at) {
    return at > 0 && memcmp(in + at, in + at - RUN_DISTANCE, WORD_SIZE) == 0;
}

/* The word at `start` repeats. */
static guint measure_run(const guint8 *in, gsize start, gsize size) {
    guint length = WORD_SIZE;
    while (length < MAX_RUN && start + length + WORD_SIZE <= size && repeats(in, start + length))
        length += WORD_SIZE;
    return length;
}

typedef struct {
    guint symbol, extra, extra_bits;
} LengthCode;

/* Section 3.2.5, for a length from 7 to 257. */
static LengthCode encode_length(guint length) {
    guint above = length - 3, bits = g_bit_storage(above) - 3;
    return (LengthCode){END_OF_BLOCK + 1 + 4 * bits + (above >> bits), above & ((1U << bits) - 1),
                        bits};
}

/* ---- Huffman codes ---- */

/* Four tables, so that a frequent byte does not wait on one counter. */
static void count_symbols(const guint8 *in, gsize size, gsize skipped, Code *code) {
    guint32 counts[4][SYMBOLS] = {0};
    gsize i = 0;
    code->run_bits = 0;
    while (i + WORD_SIZE <= size) {
        if (repeats(in, i)) {
            guint length = measure_run(in, i, size);
            LengthCode run = encode_length(length);
            counts[0][run.symbol]++;
            code->run_bits += run.extra_bits + 1;
            i += length;
            continue;
        }
        for (gsize end = i + WORD_SIZE; i < end; i += 4) {
            counts[0][in[i]]++;
            counts[1][in[i + 1]]++;
            counts[2][in[i + 2]]++;
            counts[3][in[i + 3]]++;
        }
        if (i % COUNTED_STRETCH == 0)
            i += skipped;
    }
    for (; i < size; i++)
        counts[0][in[i]]++;
    for (i = 0; i < SYMBOLS; i++)
        code->counts[i] = counts[0][i] + counts[1][i] + counts[2][i] + counts[3][i];
}

static int compare_keys(const void *first, const void *second) {
    guint64 a = *(const guint64 *)first, b = *(const guint64 *)second;
    return (a > b) - (a < b);
}

/* With each count raised to `floor`. `sorted` is the symbols, rarest first, in its low 16 bits.
 * Returns the longest length. */
static guint build_tree(Code *code, const guint64 sorted[SYMBOLS], guint32 floor) {
    enum { NODES = 2 * SYMBOLS - 1 };
    guint32 weights[NODES] = {0};
    guint parents[NODES], depths[NODES], leaf = 0, inner = SYMBOLS;
    for (guint i = 0; i < SYMBOLS; i++)
        weights[i] = MAX((guint32)(sorted[i] >> 16), floor);
    /* Inner nodes are made in rising order too, so the lightest heads one of two queues. */
    for (guint node = SYMBOLS; node < NODES; node++)
        for (int child = 0; child < 2; child++) {
            gboolean is_leaf = leaf < SYMBOLS && (inner == node || weights[leaf] <= weights[inner]);
            guint lightest = is_leaf ? leaf++ : inner++;
            parents[lightest] = node;
            weights[node] += weights[lightest];
        }
    depths[NODES - 1] = 0;
    for (guint node = NODES - 1; node-- > 0;)
        depths[node] = depths[parents[node]] + 1;
    for (guint i = 0; i < SYMBOLS; i++)
        code->lengths[sorted[i] & G_MAXUINT16] = (guint8)depths[i];
    return depths[0];
}

static Code choose_code(const guint8 *in, gsize size, gsize skipped) {
    Code code;
    guint64 sorted[SYMBOLS];
    count_symbols(in, size, skipped, &code);
    for (guint i = 0; i < SYMBOLS; i++)
        sorted[i] = (guint64)code.counts[i] << 16 | i;
    qsort(sorted, SYMBOLS, sizeof *sorted, compare_keys);
    for (guint32 floor = (guint32)(size >> MAX_CODE_LENGTH) + 1;
         build_tree(&code, sorted, floor) > MAX_CODE_LENGTH;)
        floor *= 2;
    return code;
}

static guint32 reverse_bits(guint32 bits, guint count) {
    guint32 reversed = 0;
    for (guint i = 0; i < count; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

/* The canonical codewords, in the order in which their bits are written. */
static void assign_codewords(const Code *code, guint32 codewords[SYMBOLS]) {
    guint32 next[MAX_CODE_LENGTH + 2] = {0};
    for (guint i = 0; i < SYMBOLS; i++)
        next[code->lengths[i] + 1]++;
    for (guint length = 2; length <= MAX_CODE_LENGTH; length++)
        next[length] = (next[length - 1] + next[length]) << 1;
    for (guint i = 0; i < SYMBOLS; i++)
        codewords[i] = reverse_bits(next[code->lengths[i]]++, code->lengths[i]);
}

/* ---- Writing ---- */

static inline void add_bits(BitWriter *writer, guint64 bits, guint count) {
    writer->bits |= bits << writer->count;
    writer->count += count;
}

/* Writes eight bytes, and keeps those that are whole. */
static inline void flush_bits(BitWriter *writer) {
    guint64 bytes = GUINT64_TO_LE(writer->bits);
    memcpy(writer->out, &bytes, sizeof bytes);
    writer->out += writer->count / 8;
    writer->bits >>= writer->count & ~7U;
    writer->count &= 7;
}

static inline void put_bits(BitWriter *writer, guint64 bits, guint count) {
    add_bits(writer, bits, count);
    flush_bits(writer);
}

/* Every length takes four bits, and so does that of each of the two distance codes. */
static inline void put_header(BitWriter *writer, const Code *code, gboolean is_last) {
    const guint dynamic = 2, distances = 2, length_codes = 19, repeat_codes = 3;
    put_bits(writer, is_last ? 1 : 0, 1);
    put_bits(writer, dynamic, 2);
    put_bits(writer, SYMBOLS - 257, 5);
    put_bits(writer, distances - 1, 5);
    put_bits(writer, length_codes - 4, 4);
    for (guint i = 0; i < length_codes; i++)
        put_bits(writer, i < repeat_codes ? 0 : 4, 3);
    for (guint i = 0; i < SYMBOLS + distances; i++)
        put_bits(writer, reverse_bits(i < SYMBOLS ? code->lengths[i] : 1, 4), 4);
}

static inline void put_four_literals(BitWriter *writer, const Code *code,
                                     const guint32 codewords[SYMBOLS], const guint8 *in) {
    const guint8 a = in[0], b = in[1], c = in[2], d = in[3];
    guint first_length = (guint)code->lengths[a] + code->lengths[b];
    guint64 first = codewords[a] | codewords[b] << code->lengths[a];
    guint64 second = codewords[c] | codewords[d] << code->lengths[c];
    put_bits(writer, first | second << first_length,
             first_length + code->lengths[c] + code->lengths[d]);
}

static inline void put_run(BitWriter *writer, const Code *code, const guint32 codewords[SYMBOLS],
                           guint length) {
    LengthCode run = encode_length(length);
    add_bits(writer, codewords[run.symbol], code->lengths[run.symbol]);
    add_bits(writer, run.extra, run.extra_bits);
    put_bits(writer, RUN_DISTANCE - 1, 1);
}

static BitWriter put_block(BitWriter writer, const guint8 *in, gsize size, gboolean is_last) {
    Code code = choose_code(in, size, size > BLOCK_SIZE / 2 ? SKIPPED_STRETCH : 0);
    guint32 codewords[SYMBOLS];
    assign_codewords(&code, codewords);
    put_header(&writer, &code, is_last);
    gsize i = 0;
    while (i + WORD_SIZE <= size) {
        if (repeats(in, i)) {
            guint length = measure_run(in, i, size);
            put_run(&writer, &code, codewords, length);
            i += length;
            continue;
        }
        put_four_literals(&writer, &code, codewords, in + i);
        put_four_literals(&writer, &code, codewords, in + i + 4);
        i += WORD_SIZE;
    }
    for (; i < size; i++)
        put_bits(&writer, codewords[in[i]], code.lengths[in[i]]);
    put_bits(&writer, codewords[END_OF_BLOCK], code.lengths[END_OF_BLOCK]);
    return writer;
}

static gsize encode_quickly(const guint8 *in, gsize size, guint8 *out) {
    const guint zlib_header = 0x0178;
    BitWriter writer = {out};
    put_bits(&writer, zlib_header, 16);
    /* An even number, because the halves of OpenEXR's data hold different bytes of its samples. */
    gsize blocks = 2 * (size / (2 * BLOCK_SIZE) + 1);
    for (gsize i = 0; i < blocks; i++) {
        gsize start = size * i / blocks, end = size * (i + 1) / blocks;
        writer = put_block(writer, in + start, end - start, end == size);
    }
    put_bits(&writer, 0, -writer.count & 7);
    put_bits(&writer, GUINT32_SWAP_LE_BE(libdeflate_adler32(1, in, size)), 32);
    return (gsize)(writer.out - out);
}

/* `scratch` has room for the whole stream. */
static gboolean has_few_repeats(LqDeflater *deflater, const guint8 *in, gsize size,
                                guint8 *scratch) {
    if (size < LEAST_SAMPLED)
        return FALSE;
    gsize slices = MAX(size / (SLICE_SIZE * SAMPLE_STEP), 1), sample_size = slices * SLICE_SIZE;
    for (gsize i = 0; i < slices; i++)
        memcpy(scratch + i * SLICE_SIZE, in + (2 * i + 1) * (size / (2 * slices)), SLICE_SIZE);
    gsize with_repeats = libdeflate_deflate_compress(deflater, scratch, sample_size,
                                                     scratch + sample_size, size - sample_size);
    Code code = choose_code(scratch, sample_size, 0);
    guint64 bits = code.run_bits;
    for (guint i = 0; i < SYMBOLS; i++)
        bits += (guint64)code.counts[i] * code.lengths[i];
    return (double)bits / 8 <= ALLOWED_GROWTH * (double)with_repeats;
}

gsize lq_deflate(LqDeflater *deflater, const guint8 *in, gsize size, guint8 *out) {
    return has_few_repeats(deflater, in, size, out)
               ? encode_quickly(in, size, out)
               : libdeflate_zlib_compress(deflater, in, size, out, lq_deflate_get_bound(size));
}
