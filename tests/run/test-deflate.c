/* zlib reads back what lq_deflate writes. */
#include "images/deflate.h"

#include <zlib.h>

/* The quick way splits its input into an even number of equal blocks, of less than this size. */
#define BLOCK_SIZE ((gsize)128 << 10)
#define LAST_BLOCK_SIZE (BLOCK_SIZE - 1024)
#define GUARD_SIZE 64

/* Returns whether it took the quick way: then the first block declares all length codes, and
 * gives the 19 code lengths 0, 0, 0, 4, 4, ... (RFC 1951, section 3.2.7). */
static gboolean round_trip(const guint8 *in, gsize size) {
    static const guint8 guard[GUARD_SIZE] = {0};
    gsize bound = lq_deflate_get_bound(size);
    g_autoptr(LqDeflater) deflater = lq_deflater_new();
    g_autofree guint8 *packed = g_malloc0(bound + GUARD_SIZE), *back = g_malloc(size + 1);
    uLong packed_size = lq_deflate(deflater, in, size, packed), read = packed_size;
    uLong back_size = size + 1;
    g_assert_cmpuint(packed_size, <=, bound);
    g_assert_cmpmem(packed + bound, GUARD_SIZE, guard, GUARD_SIZE);
    g_assert_cmpint(uncompress2(back, &back_size, packed, &read), ==, Z_OK);
    g_assert_cmpuint(read, ==, packed_size);
    g_assert_cmpmem(back, back_size, in, size);
    return (packed[2] & ~1) == 0xec && memcmp(packed + 3, "\xe1\x01\x90\x24\x49", 5) == 0;
}

/* The caller frees it. */
static guint8 *make_noise(gsize size, int symbols) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint8 *bytes = g_malloc(size + 1);
    for (gsize i = 0; i < size; i++)
        bytes[i] = (guint8)g_rand_int_range(random, 0, symbols);
    return bytes;
}

static void test_noise_at_block_boundaries(void) {
    for (gsize blocks = 1; blocks <= 4; blocks++)
        for (gsize size = blocks * BLOCK_SIZE - 4; size <= blocks * BLOCK_SIZE + 4; size++) {
            g_autofree guint8 *bytes = make_noise(size, size % 2 ? 256 : 20);
            g_assert_true(round_trip(bytes, size));
        }
}

static void test_short(void) {
    for (gsize size = 0; size < 16000; size = 3 * size + 1) {
        g_autofree guint8 *bytes = make_noise(size, 256);
        g_assert_false(round_trip(bytes, size));
    }
}

static void test_flat(void) {
    g_autofree guint8 *bytes = make_noise(3 * BLOCK_SIZE, 1);
    g_assert_false(round_trip(bytes, 3 * BLOCK_SIZE));
    for (gsize i = 0; i < 3 * BLOCK_SIZE; i++)
        bytes[i] = (guint8)(i % 3 * 100);
    g_assert_false(round_trip(bytes, 3 * BLOCK_SIZE));
}

/* Noise, then a block that the sample of so long an input hardly sees. The caller frees it. */
static guint8 *put_after_noise(const guint8 *block, gsize *total) {
    *total = 60 * LAST_BLOCK_SIZE;
    guint8 *bytes = make_noise(*total, 256);
    memcpy(bytes + 59 * LAST_BLOCK_SIZE, block, LAST_BLOCK_SIZE);
    return bytes;
}

static void test_one_symbol(void) {
    g_autofree guint8 *block = make_noise(LAST_BLOCK_SIZE, 1);
    gsize size = 0;
    g_autofree guint8 *bytes = put_after_noise(block, &size);
    g_assert_true(round_trip(bytes, size));
}

/* Of every length and alignment, with a period of two bytes. */
static void test_runs(void) {
    g_autofree guint8 *block = make_noise(LAST_BLOCK_SIZE, 256);
    for (gsize length = 1, at = 2; at + length <= LAST_BLOCK_SIZE; at += 3 + length++)
        for (gsize i = at; i < at + length; i++)
            block[i] = block[i - 2];
    gsize size = 0;
    g_autofree guint8 *bytes = put_after_noise(block, &size);
    g_assert_true(round_trip(bytes, size));
}

/* Counts that are Fibonacci numbers make the deepest tree: over 20 levels, where a code may
 * have 15. The rarest symbols come together, so the longest codes do too. The rest are shuffled out
 * of runs. */
static void test_skewed(void) {
    const gint32 rarest = 20;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree guint8 *block = g_malloc(LAST_BLOCK_SIZE);
    gsize filled = 0, size = 0;
    for (gsize symbol = 0, count = 1, next = 1; filled < LAST_BLOCK_SIZE; symbol++) {
        memset(block + filled, (int)symbol, MIN(count, LAST_BLOCK_SIZE - filled));
        filled += count;
        next += count;
        count = next - count;
    }
    for (gint32 i = rarest; i < (gint32)LAST_BLOCK_SIZE; i++) {
        gint32 other = g_rand_int_range(random, rarest, i + 1);
        guint8 byte = block[i];
        block[i] = block[other];
        block[other] = byte;
    }
    g_autofree guint8 *bytes = put_after_noise(block, &size);
    g_assert_true(round_trip(bytes, size));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/deflate/noise-at-block-boundaries", test_noise_at_block_boundaries);
    g_test_add_func("/deflate/short", test_short);
    g_test_add_func("/deflate/flat", test_flat);
    g_test_add_func("/deflate/one-symbol", test_one_symbol);
    g_test_add_func("/deflate/runs", test_runs);
    g_test_add_func("/deflate/skewed", test_skewed);
    return g_test_run();
}
