/* PNG, JPEG and WebP. glTF says to ignore their colour profiles and gamma. */
#include "codecs.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

typedef struct {
    const guint8 *data;
    gsize size;
    guint width, height;
    gboolean has_alpha;
    guint8 *pixels; /* where to decode to; NULL reads only the header */
    GError **error;
} EncodedImage;

typedef struct {
    EncodedImage *picture;
    gsize position;
} PngReader;

static void on_png_error(png_structp png, const char *message) {
    PngReader *reader = png_get_error_ptr(png);
    lq_fail(reader->picture->error, LQ_ERROR_INVALID, _("damaged PNG: %s"), message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, const char *message) {
}

static void on_png_read(png_structp png, png_bytep out, size_t count) {
    PngReader *reader = png_get_io_ptr(png);
    if (count > reader->picture->size - reader->position)
        png_error(png, _("the file is cut short"));
    memcpy(out, reader->picture->data + reader->position, count);
    reader->position += count;
}

static void read_png_rows(png_structp png, png_infop info, const EncodedImage *picture) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (gsize y = 0; y < picture->height; y++)
            png_read_row(png, picture->pixels + y * picture->width * 4, NULL);
}

static gboolean try_png(png_structp png, png_infop info, EncodedImage *picture) {
    if (setjmp(png_jmpbuf(png)))
        return FALSE;
    png_read_info(png, info);
    picture->width = png_get_image_width(png, info);
    picture->height = png_get_image_height(png, info);
    picture->has_alpha = (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) ||
                         png_get_valid(png, info, PNG_INFO_tRNS);
    if (picture->pixels)
        read_png_rows(png, info, picture);
    return TRUE;
}

static gboolean read_png(EncodedImage *picture) {
    PngReader reader = {picture};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &reader, on_png_read);
    gboolean ok = try_png(png, info, picture);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

/* The library's warnings are failures here: after one, it fills the rest with grey. */
static gboolean read_jpeg(EncodedImage *picture) {
    tjhandle decoder = tjInitDecompress();
    int width = 0, height = 0, subsampling = 0, colors = 0;
    gboolean ok =
        picture->pixels
            ? tjDecompress2(decoder, picture->data, picture->size, picture->pixels,
                            (int)picture->width, 0, (int)picture->height, TJPF_RGBA,
                            TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) == 0
            : tjDecompressHeader3(decoder, picture->data, picture->size, &width, &height,
                                  &subsampling, &colors) == 0;
    if (!ok)
        lq_fail(picture->error, LQ_ERROR_INVALID, _("damaged JPEG: %s"), tjGetErrorStr2(decoder));
    if (!picture->pixels) {
        picture->width = (guint)width;
        picture->height = (guint)height;
    }
    tjDestroy(decoder);
    return ok;
}

static gboolean read_webp(EncodedImage *picture) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(picture->data, picture->size, &features) != VP8_STATUS_OK)
        return lq_fail(picture->error, LQ_ERROR_INVALID, _("damaged WebP header"));
    picture->width = (guint)features.width;
    picture->height = (guint)features.height;
    picture->has_alpha = features.has_alpha;
    return !picture->pixels ||
           WebPDecodeRGBAInto(picture->data, picture->size, picture->pixels,
                              (gsize)picture->width * picture->height * 4, features.width * 4) ||
           lq_fail(picture->error, LQ_ERROR_INVALID, _("damaged or animated WebP"));
}

static gboolean has_signature(const EncodedImage *picture, gsize offset, const char *signature) {
    return picture->size >= offset + strlen(signature) &&
           memcmp(picture->data + offset, signature, strlen(signature)) == 0;
}

/* By the bytes: exporters often get the name or the media type wrong. */
static gboolean read_picture(EncodedImage *picture) {
    if (has_signature(picture, 0, "\x89PNG"))
        return read_png(picture);
    if (has_signature(picture, 0, "\xff\xd8\xff"))
        return read_jpeg(picture);
    if (has_signature(picture, 8, "WEBP"))
        return read_webp(picture);
    return lq_fail(picture->error, LQ_ERROR_INVALID, _("not a PNG, JPEG or WebP image"));
}

gboolean lq_texture_check_size(guint width, guint height, GError **error) {
    return (MIN(width, height) > 0 && MAX(width, height) <= LQ_MAX_TEXTURE_SIZE) ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("the image is %u by %u pixels; the limit is %d a side"), width, height,
                   LQ_MAX_TEXTURE_SIZE);
}

static gboolean read_header(GBytes *bytes, EncodedImage *picture, GError **error) {
    *picture =
        (EncodedImage){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), .error = error};
    return read_picture(picture) && lq_texture_check_size(picture->width, picture->height, error);
}

gboolean lq_texture_read_size(GBytes *bytes, guint *width, guint *height, GError **error) {
    EncodedImage picture;
    if (!read_header(bytes, &picture, error))
        return FALSE;
    *width = picture.width;
    *height = picture.height;
    return TRUE;
}

LqImage *lq_texture_decode(GBytes *bytes, GError **error) {
    EncodedImage picture;
    if (!read_header(bytes, &picture, error))
        return NULL;
    g_autoptr(LqImage) image = lq_image_new(picture.width, picture.height, 8, picture.has_alpha);
    picture.pixels = image->pixels;
    return read_picture(&picture) ? g_steal_pointer(&image) : NULL;
}
