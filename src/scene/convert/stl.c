/* Checks that an STL is whole, and moves one that lies far out. */
#include "conversion.h"
#include "text.h"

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
} Single;

static void read_point(const char *at, double point[3]) {
    for (gsize axis = 0; axis < 3; axis++)
        point[axis] = (double)(Single){read_word(at + axis * sizeof(float))}.number;
}

static void move_point(char *at, const double origin[3]) {
    double point[3];
    read_point(at, point);
    for (gsize axis = 0; axis < 3; axis++) {
        Single moved = {.number = (float)(point[axis] - origin[axis])};
        memcpy(at + axis * sizeof(float), &(guint32){GUINT32_TO_LE(moved.word)}, sizeof(float));
    }
}

static gboolean prepare_binary(LqConversion *conversion, const char *data, gsize size,
                               GString *copy, GError **error) {
    if (size < HEADER_SIZE)
        return lq_conversion_refuse(conversion, 0, error, _("the file is cut short"));
    gsize count = read_word(data + HEADER_SIZE - sizeof(guint32));
    gsize present = (size - HEADER_SIZE) / FACET_SIZE;
    if (present < count)
        return lq_conversion_refuse(conversion, 0, error,
                                    _("the file is cut short: it has %zu of %zu triangles"),
                                    present, count);
    LqCentre centre = {0};
    for (gsize corner = 0; corner < count * 3; corner++) {
        double point[3];
        read_point(data + locate_corner(corner), point);
        lq_centre_add(&centre, point);
    }
    if (!lq_centre_choose_origin(&centre, conversion->origin))
        return TRUE;
    g_string_append_len(copy, data, (gssize)size);
    for (gsize corner = 0; corner < count * 3; corner++)
        move_point(copy->str + locate_corner(corner), conversion->origin);
    return TRUE;
}

/* Takes all up to the next vertex's numbers. `*is_open` is whether a solid awaits its end. */
static gboolean find_vertex(LqText *text, gboolean *is_open) {
    for (LqText word; lq_text_take_word(text, &word);) {
        if (lq_text_is(word, "vertex"))
            return TRUE;
        gboolean ends = lq_text_is(word, "endsolid") ||
                        (lq_text_is(word, "end") && lq_text_take_word(text, &word) &&
                         lq_text_is(word, "solid"));
        if (ends || lq_text_is(word, "facet"))
            *is_open = !ends;
    }
    return FALSE;
}

static gboolean prepare_text(LqConversion *conversion, LqText whole, GString *copy,
                             GError **error) {
    LqCentre centre = {0};
    gboolean is_open = TRUE;
    double point[3];
    for (LqText text = whole; find_vertex(&text, &is_open);)
        if (lq_text_take_point(&text, point))
            lq_centre_add(&centre, point);
    if (is_open)
        return lq_conversion_refuse(conversion, 0, error,
                                    _("the file is cut short: it has no \"%s\""), "endsolid");
    gboolean is_moved = lq_centre_choose_origin(&centre, conversion->origin);
    for (LqText text = whole; is_moved && find_vertex(&text, &is_open);) {
        LqText before = {whole.at, text.at};
        if (!lq_text_take_point(&text, point))
            continue;
        lq_text_append(copy, before);
        lq_text_append_point(copy, point, conversion->origin);
        whole.at = text.at;
    }
    lq_text_append_line(copy, whole);
    return TRUE;
}

/* A binary file may begin with "solid" too, but its count holds a zero byte unless it is huge. */
gboolean lq_stl_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    LqText text = lq_text_from_bytes(bytes), rest = text, word;
    gboolean is_text = lq_text_take_word(&rest, &word) && word.end - word.at >= 5 &&
                       lq_text_is((LqText){word.at, word.at + 5}, "solid") &&
                       !memchr(data, 0, MIN(size, HEADER_SIZE + FACET_SIZE));
    return is_text ? prepare_text(conversion, text, copy, error)
                   : prepare_binary(conversion, data, size, copy, error);
}
