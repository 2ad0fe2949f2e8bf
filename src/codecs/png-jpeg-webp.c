/* PNG, JPEG and WebP. glTF says to ignore their colour profiles and gamma. */
#include "codecs.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

typedef struct {
    const guint8 *data;
    gsize size;
    gboolean is_frame; /* as lq_png_decode says */
    guint width, height, bits;
    gboolean has_alpha;
    guint8 *pixels; /* where to decode to; NULL reads only the header */
    GError **error;
} EncodedImage;

typedef struct {
    EncodedImage *encoded;
    gsize position;
} PngReader;

static void on_png_error(png_structp png, const char *message) {
    PngReader *reader = png_get_error_ptr(png);
    lq_fail(reader->encoded->error, LQ_ERROR_INVALID, _("damaged PNG: %s"), message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, const char *message) {
}

static void on_png_read(png_structp png, png_bytep out, size_t count) {
    PngReader *reader = png_get_io_ptr(png);
    if (count > reader->encoded->size - reader->position)
        png_error(png, _("the file is cut short"));
    memcpy(out, reader->encoded->data + reader->position, count);
    reader->position += count;
}

static void read_png_rows(png_structp png, png_infop info, const EncodedImage *encoded) {
    png_set_expand(png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (gsize y = 0; y < encoded->height; y++)
            png_read_row(png, encoded->pixels + y * encoded->width * 4 * (encoded->bits / 8), NULL);
    if (encoded->is_frame)
        png_read_end(png, NULL);
}

static gboolean try_png(png_structp png, png_infop info, EncodedImage *encoded) {
    if (setjmp(png_jmpbuf(png)))
        return FALSE;
    png_read_info(png, info);
    encoded->width = png_get_image_width(png, info);
    encoded->height = png_get_image_height(png, info);
    encoded->bits = MAX(png_get_bit_depth(png, info), 8);
    encoded->has_alpha = (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) ||
                         png_get_valid(png, info, PNG_INFO_tRNS);
    if (encoded->pixels)
        read_png_rows(png, info, encoded);
    return TRUE;
}

static gboolean read_png(EncodedImage *encoded) {
    PngReader reader = {encoded};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &reader, on_png_read);
    gboolean ok = try_png(png, info, encoded);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

/* The library's warnings are failures here: after one, it fills the rest with grey. */
static gboolean read_jpeg(EncodedImage *encoded) {
    tjhandle decoder = tjInitDecompress();
    int width = 0, height = 0, subsampling = 0, colors = 0;
    gboolean ok =
        encoded->pixels
            ? tjDecompress2(decoder, encoded->data, encoded->size, encoded->pixels,
                            (int)encoded->width, 0, (int)encoded->height, TJPF_RGBA,
                            TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) == 0
            : tjDecompressHeader3(decoder, encoded->data, encoded->size, &width, &height,
                                  &subsampling, &colors) == 0;
    if (!ok)
        lq_fail(encoded->error, LQ_ERROR_INVALID, _("damaged JPEG: %s"), tjGetErrorStr2(decoder));
    if (!encoded->pixels) {
        encoded->width = (guint)width;
        encoded->height = (guint)height;
    }
    tjDestroy(decoder);
    return ok;
}

static gboolean read_webp(EncodedImage *encoded) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(encoded->data, encoded->size, &features) != VP8_STATUS_OK)
        return lq_fail(encoded->error, LQ_ERROR_INVALID, _("damaged WebP header"));
    encoded->width = (guint)features.width;
    encoded->height = (guint)features.height;
    encoded->has_alpha = features.has_alpha;
    return !encoded->pixels ||
           WebPDecodeRGBAInto(encoded->data, encoded->size, encoded->pixels,
                              (gsize)encoded->width * encoded->height * 4, features.width * 4) ||
           lq_fail(encoded->error, LQ_ERROR_INVALID, _("damaged or animated WebP"));
}

static gboolean has_signature(const EncodedImage *encoded, gsize offset, const char *signature) {
    return encoded->size >= offset + strlen(signature) &&
           memcmp(encoded->data + offset, signature, strlen(signature)) == 0;
}

/* By the bytes: exporters often get the name or the media type wrong. */
static gboolean read_any_format(EncodedImage *encoded) {
    if (encoded->is_frame || has_signature(encoded, 0, "\x89PNG"))
        return read_png(encoded);
    if (has_signature(encoded, 0, "\xff\xd8\xff"))
        return read_jpeg(encoded);
    if (has_signature(encoded, 8, "WEBP"))
        return read_webp(encoded);
    return lq_fail(encoded->error, LQ_ERROR_INVALID, _("not a PNG, JPEG or WebP image"));
}

gboolean lq_texture_check_size(guint width, guint height, GError **error) {
    return (MIN(width, height) > 0 && MAX(width, height) <= LQ_MAX_TEXTURE_SIZE) ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("the image is %u by %u pixels; the limit is %d a side"), width, height,
                   LQ_MAX_TEXTURE_SIZE);
}

static gboolean read_header(GBytes *bytes, gboolean is_frame, EncodedImage *encoded,
                            GError **error) {
    *encoded = (EncodedImage){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), is_frame,
                              .bits = 8, .error = error};
    return read_any_format(encoded) &&
           lq_texture_check_size(encoded->width, encoded->height, error);
}

gboolean lq_texture_read_header(GBytes *bytes, guint *width, guint *height, guint *bits,
                                GError **error) {
    EncodedImage encoded;
    if (!read_header(bytes, FALSE, &encoded, error))
        return FALSE;
    *width = encoded.width;
    *height = encoded.height;
    *bits = encoded.bits;
    return TRUE;
}

static LqImage *decode(GBytes *bytes, gboolean is_frame, GError **error) {
    EncodedImage encoded;
    if (!read_header(bytes, is_frame, &encoded, error))
        return NULL;
    g_autoptr(LqImage) image =
        lq_image_new(encoded.width, encoded.height, encoded.bits, encoded.has_alpha);
    encoded.pixels = image->pixels;
    return read_any_format(&encoded) ? g_steal_pointer(&image) : NULL;
}

LqImage *lq_texture_decode(GBytes *bytes, GError **error) {
    return decode(bytes, FALSE, error);
}

LqImage *lq_png_decode(GBytes *bytes, GError **error) {
    return decode(bytes, TRUE, error);
}
