#include "bitmap.h"

#include "codecs.h"

/* Codes that differ by no more are alike, but for a lossy format's noise. */
#define NOISE 8
#define TGA_HEADER_SIZE 18
/* In widths of the picture. No format gives its heights a unit. */
#define HEIGHT_OF_WHITE 0.01

static const struct {
    const char *ending, *loader;
} foreign[] = {{".tga", "tga"}, {".bmp", "bmp"}, {".tif", "tiff"}, {".tiff", "tiff"}};

/* With four channels, rows have no padding. */
static gsize count_texels(const GdkPixbuf *pixels) {
    return (gsize)gdk_pixbuf_get_width(pixels) * (gsize)gdk_pixbuf_get_height(pixels);
}

/* A pixbuf has 8 bits. The file, which keeps 16, is what a model gets unless its pixels change. */
static GdkPixbuf *decode_native(GBytes *bytes, GError **error) {
    g_autoptr(LqImage) image = lq_texture_decode(bytes, error);
    if (!image)
        return NULL;
    GdkPixbuf *pixels =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, (int)image->width, (int)image->height);
    guint8 *codes = gdk_pixbuf_get_pixels(pixels);
    for (gsize i = 0, count = 4 * count_texels(pixels); i < count; i++)
        codes[i] = lq_image_get_code_8(image, i);
    return pixels;
}

/* A size of 0 stops the loader before it allocates. */
static void on_size_prepared(GdkPixbufLoader *loader, int width, int height, gpointer error) {
    if (!lq_texture_check_size((guint)width, (guint)height, error))
        gdk_pixbuf_loader_set_size(loader, 0, 0);
}

/* The BMP loader ends without an error where rows are missing. */
static void on_area_updated(GdkPixbufLoader *loader, int x, int y, int width, int height,
                            gpointer rows) {
    *(gint64 *)rows += height;
}

/* The TIFF loader gives colours multiplied by their alpha. */
static void straighten_alpha(GdkPixbuf *pixels) {
    guint8 *texel = gdk_pixbuf_get_pixels(pixels);
    for (gsize i = count_texels(pixels); i > 0; i--, texel += 4)
        for (int part = 0; texel[3] > 0 && part < 3; part++)
            texel[part] = (guint8)MIN(255, (texel[part] * 255 + texel[3] / 2) / texel[3]);
}

/* The TGA loader logs a fault of its own if it is stopped. */
static gboolean check_tga(GBytes *bytes, GError **error) {
    const guint8 *header = g_bytes_get_region(bytes, 1, 0, TGA_HEADER_SIZE);
    if (!header)
        return lq_fail(error, LQ_ERROR_INVALID, _("the file is cut short"));
    return lq_texture_check_size(header[12] + 256U * header[13], header[14] + 256U * header[15],
                                 error);
}

static GdkPixbuf *decode_foreign(GBytes *bytes, const char *type, GError **error) {
    if (g_str_equal(type, "tga") && !check_tga(bytes, error))
        return NULL;
    g_autoptr(GError) too_large = NULL, cause = NULL;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type(type, error);
    if (!loader)
        return NULL;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(on_size_prepared), &too_large);
    gint64 rows = 0;
    g_signal_connect(loader, "area-updated", G_CALLBACK(on_area_updated), &rows);
    gboolean is_written = gdk_pixbuf_loader_write_bytes(loader, bytes, &cause);
    gboolean is_whole = gdk_pixbuf_loader_close(loader, is_written ? &cause : NULL) && is_written;
    GdkPixbuf *pixels = gdk_pixbuf_loader_get_pixbuf(loader);
    if (is_whole && pixels && !too_large && rows >= gdk_pixbuf_get_height(pixels))
        return gdk_pixbuf_add_alpha(pixels, FALSE, 0, 0, 0);
    lq_fail(error, LQ_ERROR_INVALID, "%s",
            too_large ? too_large->message
            : cause   ? cause->message
                      : _("the file is cut short"));
    return NULL;
}

gboolean lq_bitmap_load(LqBitmap *picture, GBytes *bytes, const char *name, GError **error) {
    guint width = 0, height = 0, bits = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(foreign); i++)
        if (lq_path_ends_in(name, foreign[i].ending) && g_bytes_get_size(bytes) > 0 &&
            !lq_texture_read_header(bytes, &width, &height, &bits, NULL)) {
            picture->pixels = decode_foreign(bytes, foreign[i].loader, error);
            if (picture->pixels && g_str_equal(foreign[i].loader, "tiff"))
                straighten_alpha(picture->pixels);
            return picture->pixels != NULL;
        }
    *picture = (LqBitmap){decode_native(bytes, error), g_bytes_ref(bytes)};
    return picture->pixels != NULL;
}

LqBitmap lq_bitmap_make_white(int width, int height) {
    LqBitmap picture = {gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height)};
    gdk_pixbuf_fill(picture.pixels, 0xffffffff);
    return picture;
}

void lq_bitmap_clear(LqBitmap *picture) {
    g_clear_object(&picture->pixels);
    g_clear_pointer(&picture->file, g_bytes_unref);
}

gboolean lq_bitmap_encode(LqBitmap *picture, GError **error) {
    char *data = NULL;
    gsize size = 0;
    if (!picture->file && gdk_pixbuf_save_to_buffer(picture->pixels, &data, &size, "png", error,
                                                    "compression", "3", NULL))
        picture->file = g_bytes_new_take(data, size);
    return picture->file != NULL;
}

guint8 *lq_bitmap_edit(LqBitmap *picture) {
    g_clear_pointer(&picture->file, g_bytes_unref);
    return gdk_pixbuf_get_pixels(picture->pixels);
}

gsize lq_bitmap_count_texels(const LqBitmap *picture) {
    return count_texels(picture->pixels);
}

LqVec3 lq_normal_from_texel(const guint8 *texel) {
    return (LqVec3){texel[0] / 127.5 - 1, texel[1] / 127.5 - 1, texel[2] / 127.5 - 1};
}

void lq_normal_to_texel(LqVec3 normal, guint8 *texel) {
    normal = lq_vec3_normalize(normal);
    const double parts[] = {normal.x, normal.y, normal.z, 1};
    for (int part = 0; part < 4; part++)
        texel[part] = (guint8)lround(127.5 * (parts[part] + 1));
}

static double measure_share(const LqBitmap *picture, gboolean (*test)(const guint8 *texel)) {
    const guint8 *texels = gdk_pixbuf_read_pixels(picture->pixels);
    gsize count = count_texels(picture->pixels), found = 0;
    for (gsize i = 0; i < count; i++)
        found += test(texels + 4 * i) != FALSE;
    return (double)found / (double)count;
}

static gboolean is_coloured(const guint8 *texel) {
    return abs(texel[0] - texel[1]) > NOISE || abs(texel[1] - texel[2]) > NOISE;
}

static gboolean is_normal(const guint8 *texel) {
    LqVec3 normal = lq_normal_from_texel(texel);
    return is_coloured(texel) && normal.z > 0 && fabs(lq_vec3_length(normal) - 1) < 0.25;
}

gboolean lq_bitmap_is_grey(const LqBitmap *picture) {
    return measure_share(picture, is_coloured) < 0.01;
}

/* Grey texels do not count: a baked map is black between its islands. */
gboolean lq_bitmap_holds_normals(const LqBitmap *picture) {
    return !lq_bitmap_is_grey(picture) &&
           measure_share(picture, is_normal) >= 0.8 * measure_share(picture, is_coloured);
}

static gboolean is_not_solid(const guint8 *texel) {
    return texel[3] < 255 - NOISE;
}

static gboolean is_partly_clear(const guint8 *texel) {
    return texel[3] > NOISE && is_not_solid(texel);
}

LqAlphaMode lq_bitmap_choose_alpha_mode(const LqBitmap *picture) {
    double open = measure_share(picture, is_not_solid),
           partly = measure_share(picture, is_partly_clear);
    if (open == 0)
        return LQ_ALPHA_OPAQUE;
    /* An edge is thin beside both what it cuts away and what it leaves. */
    return partly <= 0.5 * fmin(open - partly, 1 - open) ? LQ_ALPHA_MASK : LQ_ALPHA_BLEND;
}

static guint8 get_brightness(const guint8 *texel) {
    return (guint8)((texel[0] + texel[1] + texel[2]) / 3);
}

void lq_bitmap_set_channel(LqBitmap *picture, guint channel, const LqBitmap *source,
                           gboolean takes_alpha, gboolean is_inverted) {
    guint8 *to = lq_bitmap_edit(picture);
    const guint8 *from = gdk_pixbuf_read_pixels(source->pixels);
    for (gsize i = count_texels(source->pixels); i > 0; i--, to += 4, from += 4)
        to[channel] = takes_alpha ? from[3] : get_brightness(from) ^ (is_inverted ? 255 : 0);
}

/* The picture repeats. */
static double get_height(const GdkPixbuf *pixels, int x, int y) {
    int width = gdk_pixbuf_get_width(pixels), height = gdk_pixbuf_get_height(pixels);
    gsize texel = (gsize)((y + height) % height) * (gsize)width + (gsize)((x + width) % width);
    return HEIGHT_OF_WHITE * get_brightness(gdk_pixbuf_read_pixels(pixels) + 4 * texel) / 255;
}

void lq_bitmap_turn_heights_to_normals(LqBitmap *picture) {
    const GdkPixbuf *heights = picture->pixels;
    GdkPixbuf *normals = gdk_pixbuf_copy(heights);
    int width = gdk_pixbuf_get_width(heights), height = gdk_pixbuf_get_height(heights);
    guint8 *to = gdk_pixbuf_get_pixels(normals);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, to += 4) {
            /* Rows run downwards, and a normal map's green upwards. */
            LqVec3 normal = {
                (get_height(heights, x - 1, y) - get_height(heights, x + 1, y)) * width / 2,
                (get_height(heights, x, y + 1) - get_height(heights, x, y - 1)) * width / 2, 1};
            lq_normal_to_texel(normal, to);
        }
    lq_bitmap_clear(picture);
    picture->pixels = normals;
}
