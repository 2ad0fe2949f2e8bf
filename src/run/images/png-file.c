/* libpng writes the container, but its own filtering and zlib would take longer than rendering. The
 * Sub filter with lq_deflate is many times quicker, and a few per cent larger. */
#include "png-file.h"

#include "deflate.h"

#include <png.h>

#define CHUNK_BYTES ((gsize)16 << 20)

typedef guint8 Pixel __attribute__((vector_size(4)));

/* A whole pixel at a time. With three channels, the next pixel overwrites the fourth byte, and the
 * last writes one byte past the row. */
static void filter_row_8(guint8 *restrict out, const Pixel *restrict in, gsize width,
                         gsize channels) {
    Pixel left = {0};
    for (gsize x = 0; x < width; left = in[x++]) {
        Pixel difference = in[x] - left;
        memcpy(out + x * channels, &difference, sizeof difference);
    }
}

/* The filter works bytewise, and PNG is big-endian. */
static void filter_row_16(guint8 *restrict out, const guint16 *restrict in, gsize width,
                          gsize channels) {
    for (gsize x = 0; x < width; x++) {
        for (gsize c = 0; c < channels; c++) {
            guint here = in[x * 4 + c];
            guint left = x > 0 ? in[x * 4 + c - 4] : 0;
            *out++ = (guint8)((here >> 8) - (left >> 8));
            *out++ = (guint8)(here - left);
        }
    }
}

static guint8 *filter_image(const LqImage *image, gsize *size) {
    gsize channels = image->has_alpha ? 4 : 3;
    gsize row_size = 1 + image->width * channels * (image->bits / 8);
    *size = row_size * image->height;
    guint8 *rows = g_malloc(*size + 1);
    for (gsize y = 0; y < image->height; y++) {
        guint8 *out = rows + y * row_size;
        const void *in = (const guint8 *)image->pixels + y * lq_image_get_stride(image);
        out[0] = PNG_FILTER_VALUE_SUB;
        if (image->bits == 16)
            filter_row_16(out + 1, in, image->width, channels);
        else
            filter_row_8(out + 1, in, image->width, channels);
    }
    return rows;
}

static guint8 *compress_image(const LqImage *image, gsize *size) {
    gsize row_bytes;
    g_autofree guint8 *rows = filter_image(image, &row_bytes);
    g_autoptr(LqDeflater) deflater = lq_deflater_new();
    guint8 *compressed = g_malloc(lq_deflate_get_bound(row_bytes));
    *size = lq_deflate(deflater, rows, row_bytes, compressed);
    return compressed;
}

static void append_to_file(png_structp png, png_bytep data, gsize size) {
    g_string_append_len(png_get_io_ptr(png), (const char *)data, (gssize)size);
}

/* Writing a valid image to memory fails only when that runs out, which is fatal in GLib too. */
static void abort_writing(png_structp png, const char *message) {
    g_error("libpng: %s", message);
}

GBytes *lq_png_encode(const LqImage *image) {
    gsize size;
    g_autofree guint8 *compressed = compress_image(image, &size);
    GString *file = g_string_sized_new(size + 4096);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, abort_writing, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append_to_file, NULL);
    png_set_IHDR(png, info, image->width, image->height, (int)image->bits,
                 image->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    for (gsize done = 0; done < size; done += CHUNK_BYTES)
        png_write_chunk(png, (png_const_bytep) "IDAT", compressed + done,
                        MIN(size - done, CHUNK_BYTES));
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&png, &info);
    return g_string_free_to_bytes(file);
}
