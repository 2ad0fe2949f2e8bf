/* Checks that an STL is whole, and copies it as assimp needs it. */
#include "stl-text.h"

#define HEADER_SIZE 84
#define FACET_SIZE 50

/* A facet is its normal, three corners and two bytes more. */
static gsize locate_corner(gsize corner) {
    return HEADER_SIZE + corner / 3 * FACET_SIZE + (1 + corner % 3) * 3 * sizeof(float);
}

static guint32 read_word(const char *at) {
    guint32 word;
    memcpy(&word, at, sizeof word);
    return GUINT32_FROM_LE(word);
}

typedef union {
    guint32 word;
    float number;
} StlFloat;

static void read_point(const char *at, double point[3]) {
    for (gsize axis = 0; axis < 3; axis++)
        point[axis] = (double)(StlFloat){read_word(at + axis * sizeof(float))}.number;
}

static void move_point(char *at, const double origin[3]) {
    double point[3];
    read_point(at, point);
    for (gsize axis = 0; axis < 3; axis++) {
        StlFloat moved = {.number = (float)(point[axis] - origin[axis])};
        memcpy(at + axis * sizeof(float), &(guint32){GUINT32_TO_LE(moved.word)}, sizeof(float));
    }
}

static gboolean check_count(LqConversion *conversion, LqText file, gsize *count, GError **error) {
    gsize size = (gsize)(file.end - file.at);
    gsize present = size < HEADER_SIZE ? 0 : (size - HEADER_SIZE) / FACET_SIZE;
    *count = size < HEADER_SIZE ? G_MAXSIZE : read_word(file.at + HEADER_SIZE - sizeof(guint32));
    const char *fault = lq_text_find_encoding_fault(file);
    if (present < *count && (fault || size < HEADER_SIZE))
        return lq_conversion_refuse(conversion, 0, error, "%s",
                                    fault ? fault : _("the file is cut short"));
    if (present < *count)
        return lq_conversion_refuse(conversion, 0, error,
                                    _("the file is cut short: it has %zu of %zu triangles"),
                                    present, *count);
    if (*count == 0)
        return lq_conversion_refuse(conversion, 0, error, _("the header declares no triangles"));
    if (present > *count &&
        !lq_text_is_padding((LqText){file.at + HEADER_SIZE + *count * FACET_SIZE, file.end}))
        lq_conversion_warn(
            conversion, LQ_PROBLEM_UNREADABLE,
            _("the file holds more than its header declares, and the rest is left out"));
    return TRUE;
}

/* assimp knows a binary file by its exact size. */
static gboolean prepare_binary(LqConversion *conversion, const char *data, gsize size,
                               GString *copy, GError **error) {
    gsize count = 0;
    if (!check_count(conversion, (LqText){data, data + size}, &count, error))
        return FALSE;
    LqCentre centre = {0};
    for (gsize corner = 0; corner < count * 3; corner++) {
        double point[3];
        read_point(data + locate_corner(corner), point);
        lq_centre_add(&centre, point);
    }
    gsize exact = HEADER_SIZE + count * FACET_SIZE;
    if (!lq_centre_choose_origin(&centre, conversion->origin) && size == exact)
        return TRUE;
    g_string_append_len(copy, data, (gssize)exact);
    for (gsize corner = 0; corner < count * 3; corner++)
        move_point(copy->str + locate_corner(corner), conversion->origin);
    return TRUE;
}

/* A binary file may begin with "solid" too, but its count holds a zero byte unless it is huge. */
gboolean lq_stl_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    LqText text = lq_text_from_bytes(bytes);
    if (lq_stl_text_begins(text) && !memchr(data, 0, MIN(size, HEADER_SIZE + FACET_SIZE)))
        return lq_stl_text_prepare(conversion, text, copy, error);
    return prepare_binary(conversion, size ? data : "", size, copy, error);
}
