/* The image files of a run, read back by other code than wrote them. */
#include "images/exr-file.h"
#include "images/png-file.h"
#include "outside-exr.h"
#include "storage/hash.h"
#include "support.h"

#include <png.h>

/* `noise` is how many of each sample's bits are random, which sets how well it compresses. */
static LqLayer *make_layer(LqLayerKind kind, guint width, guint height, guint noise) {
    g_autoptr(GRand) random = g_rand_new_with_seed(width * 33 + noise);
    LqLayer *layer = lq_layer_new(kind, width, height, NULL);
    for (guint i = 0; i < width * height * lq_layer_get_info(kind)->channel_count; i++)
        layer->ids[i] = 0x3f800000 ^ (guint32)((guint64)g_rand_int(random) >> (32 - noise));
    return layer;
}

static void check_exr(const LqLayer *layer, const char *path) {
    const LqLayerInfo *info = lq_layer_get_info(layer->kind);
    gsize pixels = (gsize)layer->width * layer->height, size = pixels * info->channel_count * 4;
    g_autoptr(GBytes) file = lq_exr_encode(layer);
    g_autoptr(GBytes) again = lq_exr_encode(layer);
    g_assert_true(g_bytes_equal(file, again));
    g_autoptr(LqLayer) read = lq_exr_decode(file, layer->kind, layer->width, layer->height, NULL);
    g_assert_cmpmem(read->values, size, layer->values, size);

    g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(file, NULL),
                                           g_bytes_get_size(file), 0, 0644, NULL));
    for (guint c = 0; c < info->channel_count; c++) {
        g_autofree guint32 *samples =
            read_exr_channel(path, info->channels[c], layer->width, layer->height);
        for (gsize i = 0; i < pixels; i++)
            g_assert_cmphex(samples[i], ==, layer->ids[i * info->channel_count + c]);
    }
}

/* Among these are blocks that shrink, that do not, and that very nearly do. */
static void test_exr_keeps_every_bit(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_autofree char *path = g_build_filename(folder.path, "layer.exr", NULL);
    const guint sizes[][2] = {{1, 1}, {3, 16}, {7, 17}, {40, 33}};
    for (LqLayerKind kind = 0; kind < LQ_LAYER_KINDS; kind++) {
        for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
            for (guint noise = 0; noise <= 32; noise += 4) {
                g_autoptr(LqLayer) layer = make_layer(kind, sizes[i][0], sizes[i][1], noise);
                check_exr(layer, path);
            }
        }
    }
}

static void test_bad_exr(void) {
    g_autoptr(LqLayer) layer = make_layer(LQ_LAYER_FLOW, 9, 20, 8);
    g_autoptr(GBytes) file = lq_exr_encode(layer);
    g_autoptr(GError) error = NULL;
    g_assert_null(lq_exr_decode(file, LQ_LAYER_NORMAL, 9, 20, &error));
    g_assert_cmpstr(error->message, ==, "Not a normal image of 9x20");
    g_assert_null(lq_exr_decode(file, LQ_LAYER_FLOW, 9, 19, NULL));
    g_assert_null(lq_exr_decode(file, LQ_LAYER_FLOW, 8, 20, NULL));
    for (gsize size = 0; size < g_bytes_get_size(file); size += 7) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(file, 0, size);
        g_clear_error(&error);
        g_assert_null(lq_exr_decode(part, LQ_LAYER_FLOW, 9, 20, &error));
        g_assert_error(error, LQ_ERROR, LQ_ERROR_INVALID);
    }
}

static LqImage *make_image(guint bits, gboolean has_alpha) {
    g_autoptr(GRand) random = g_rand_new_with_seed(bits);
    LqImage *image = lq_image_new(13, 5, bits, has_alpha);
    guint8 *bytes = image->pixels;
    for (gsize i = 0; i < lq_image_get_stride(image) * 5; i++)
        bytes[i] = !has_alpha && i / (bits / 8) % 4 == 3 ? 0xff : (guint8)g_rand_int(random);
    return image;
}

static void assert_chunks(GBytes *file, const char *expected) {
    g_autoptr(GString) names = g_string_new(NULL);
    gsize size;
    const guint8 *data = g_bytes_get_data(file, &size);
    for (gsize at = 8; at < size; at += 12 + png_get_uint_32(data + at))
        g_string_append_printf(names, "%.4s ", data + at + 4);
    g_assert_cmpstr(names->str, ==, expected);
}

static void test_png(void) {
    for (guint i = 0; i < 4; i++) {
        g_autoptr(LqImage) image = make_image(i < 2 ? 8 : 16, i % 2);
        gsize size = lq_image_get_stride(image) * image->height;
        g_autoptr(GBytes) file = lq_png_encode(image);
        assert_chunks(file, "IHDR sRGB IDAT IEND ");
        g_autoptr(LqImage) read = lq_png_decode(file, NULL);
        g_assert_cmpint(read->has_alpha, ==, image->has_alpha);
        g_assert_cmpmem(read->pixels, lq_image_get_stride(read) * read->height, image->pixels,
                        size);

        g_autoptr(GBytes) part = g_bytes_new_from_bytes(file, 0, g_bytes_get_size(file) - 1);
        g_autoptr(GError) error = NULL;
        g_assert_null(lq_png_decode(part, &error));
        g_assert_cmpstr(error->message, ==, "damaged PNG: the file is cut short");
    }
}

static void test_hash(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_autofree char *text = g_strnfill(1000000, 'a');
    g_autofree char *path = lq_test_folder_write(&folder, "million", text);
    const char *from_fips_180 = "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0";
    LqHash hash = lq_hash_data(text, 1000000);
    g_assert_cmpstr(hash.text, ==, from_fips_180);
    hash = lq_hash_data(NULL, 0);
    g_assert_true(lq_hash_file(path, &hash, NULL));
    g_assert_cmpstr(hash.text, ==, from_fips_180);
    g_assert_false(lq_hash_file(folder.path, &hash, NULL));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/exr-keeps-every-bit", test_exr_keeps_every_bit);
    g_test_add_func("/files/bad-exr", test_bad_exr);
    g_test_add_func("/files/png", test_png);
    g_test_add_func("/files/hash", test_hash);
    return g_test_run();
}
