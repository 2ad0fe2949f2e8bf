/* zlib reads back what lq_deflate writes. */
#include "images/deflate.h"

#include <zlib.h>

/* Of a block that has Huffman codes alone. */
#define BLOCK_SIZE ((gsize)96 << 10)
#define GUARD_SIZE 64

/* Returns whether it took Huffman codes alone: then the first block declares no length codes, and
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
    return (packed[2] & ~1) == 0x04 && memcmp(packed + 3, "\xe1\x01\x90\x24\x49", 5) == 0;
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
    for (gsize blocks = 1; blocks <= 3; blocks++)
        for (gsize size = blocks * BLOCK_SIZE - 4; size <= blocks * BLOCK_SIZE + 4; size++) {
            g_autofree guint8 *bytes = make_noise(size, size % 2 ? 256 : 20);
            g_assert_true(round_trip(bytes, size));
        }
}

static void test_short(void) {
    for (gsize size = 0; size < 70000; size = 3 * size + 1) {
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
static guint8 *put_after_noise(const guint8 *block, gsize size, gsize *total) {
    *total = 60 * BLOCK_SIZE + size;
    guint8 *bytes = make_noise(*total, 256);
    memcpy(bytes + 60 * BLOCK_SIZE, block, size);
    return bytes;
}

static void test_one_symbol(void) {
    g_autofree guint8 *block = make_noise(BLOCK_SIZE, 1);
    gsize size = 0;
    g_autofree guint8 *bytes = put_after_noise(block, BLOCK_SIZE, &size);
    g_assert_true(round_trip(bytes, size));
}

/* Counts that are Fibonacci numbers make the deepest tree: 22 levels, where a code may have 15. The
 * rarest symbols come together, so the longest codes do too. */
static void test_skewed(void) {
    g_autofree guint8 *block = g_malloc(BLOCK_SIZE);
    gsize filled = 0, size = 0;
    for (gsize symbol = 0, count = 1, next = 1; filled + count <= BLOCK_SIZE; symbol++) {
        memset(block + filled, (int)symbol, count);
        filled += count;
        next += count;
        count = next - count;
    }
    g_autofree guint8 *bytes = put_after_noise(block, filled, &size);
    g_assert_true(round_trip(bytes, size));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/deflate/noise-at-block-boundaries", test_noise_at_block_boundaries);
    g_test_add_func("/deflate/short", test_short);
    g_test_add_func("/deflate/flat", test_flat);
    g_test_add_func("/deflate/one-symbol", test_one_symbol);
    g_test_add_func("/deflate/skewed", test_skewed);
    return g_test_run();
}
