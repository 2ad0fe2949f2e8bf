/* Radiance .hdr files: a text header, then rows of red, green, blue and a shared exponent. */
#include "codecs.h"

#include <math.h>

typedef struct {
    const guint8 *next, *end;
} HdrReader;

gboolean lq_panorama_check_size(gint64 width, gint64 height, guint max_width, GError **error) {
    return (width > 0 && height > 0 && width <= max_width && height <= max_width / 2) ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("the panorama is %" PRId64 " by %" PRId64 " pixels; the limit is %u by %u"),
                   width, height, max_width, max_width / 2);
}

/* Without its ending, or NULL at the end of the file. The caller frees it. */
static char *read_line(HdrReader *reader) {
    const guint8 *start = reader->next, *end = memchr(start, '\n', (gsize)(reader->end - start));
    if (!end)
        return NULL;
    reader->next = end + 1;
    return g_strchomp(g_strndup((const char *)start, (gsize)(end - start)));
}

static gboolean read_header(HdrReader *reader, GError **error) {
    for (;;) {
        g_autofree char *line = read_line(reader);
        if (!line)
            return lq_fail(error, LQ_ERROR_INVALID, _("the header is cut short"));
        if (!*line)
            return TRUE;
        if (g_str_has_prefix(line, "FORMAT=") && !g_str_has_suffix(line, "32-bit_rle_rgbe"))
            return lq_fail(error, LQ_ERROR_UNSUPPORTED, _("only RGBE pixels are supported"));
    }
}

static gboolean read_size(HdrReader *reader, guint max_width, guint *width, guint *height,
                          GError **error) {
    g_autofree char *line = read_line(reader);
    g_auto(GStrv) words = g_strsplit(line ? line : "", " ", 5);
    if (g_strv_length(words) != 4 || !g_str_equal(words[0], "-Y") || !g_str_equal(words[2], "+X"))
        return lq_fail(error, LQ_ERROR_INVALID, _("the size is not given as -Y height +X width"));
    gint64 rows = g_ascii_strtoll(words[1], NULL, 10),
           columns = g_ascii_strtoll(words[3], NULL, 10);
    *width = (guint)columns;
    *height = (guint)rows;
    return lq_panorama_check_size(columns, rows, max_width, error);
}

/* One of the four bytes of each pixel of a row, as runs and literal stretches. */
static gboolean read_runs(HdrReader *reader, guint8 *row, gsize width) {
    for (gsize x = 0; x < width;) {
        if (reader->next == reader->end)
            return FALSE;
        gboolean is_run = *reader->next > 128;
        gsize count = *reader->next++ - (is_run ? 128U : 0U), stored = is_run ? 1 : count;
        if (count == 0 || count > width - x || stored > (gsize)(reader->end - reader->next))
            return FALSE;
        for (gsize i = 0; i < count; i++)
            row[x++ * 4] = reader->next[is_run ? 0 : i];
        reader->next += stored;
    }
    return TRUE;
}

static gboolean read_row(HdrReader *reader, guint8 *row, gsize width) {
    const guint8 marker[] = {2, 2, (guint8)(width >> 8), (guint8)width};
    gsize left = (gsize)(reader->end - reader->next);
    if (left >= sizeof marker && memcmp(reader->next, marker, sizeof marker) == 0) {
        reader->next += sizeof marker;
        return read_runs(reader, row, width) && read_runs(reader, row + 1, width) &&
               read_runs(reader, row + 2, width) && read_runs(reader, row + 3, width);
    }
    if (left < width * 4)
        return FALSE;
    memcpy(row, reader->next, width * 4);
    reader->next += width * 4;
    return TRUE;
}

float *lq_radiance_decode(const guint8 *data, gsize size, guint max_width, guint *width,
                          guint *height, GError **error) {
    HdrReader reader = {data, data + size};
    if (!read_header(&reader, error) || !read_size(&reader, max_width, width, height, error))
        return NULL;
    g_autofree guint8 *row = g_malloc0((gsize)*width * 4);
    g_autofree float *rgb = g_new(float, (gsize)*width **height * 3);
    float *out = rgb;
    for (guint y = 0; y < *height; y++) {
        if (!read_row(&reader, row, *width)) {
            lq_fail(error, LQ_ERROR_INVALID, _("row %u is damaged or cut short"), y);
            return NULL;
        }
        for (const guint8 *pixel = row; pixel < row + (gsize)*width * 4; pixel += 4) {
            float unit = pixel[3] ? ldexpf(1, pixel[3] - 136) : 0;
            for (int part = 0; part < 3; part++)
                *out++ = (float)pixel[part] * unit;
        }
    }
    return g_steal_pointer(&rgb);
}
