/* The fields of a COLMAP file's records: words on a line, or little-endian numbers. */
#include "model.h"

/* Two doubles and an id. */
#define POINT_BYTES 24

gboolean lq_colmap_file_fail(LqColmapFile *file, const char *format, ...) {
    if (file->has_failed)
        return FALSE;
    g_autofree char *place = file->bytes ? g_strdup_printf(_("record %u"), file->number)
                                         : g_strdup_printf(_("line %u"), file->number);
    va_list arguments;
    va_start(arguments, format);
    lq_problems_add_va(file->problems, LQ_PROBLEM_BAD_VALUE, file->path,
                       file->number > 0 ? place : NULL, format, arguments);
    va_end(arguments);
    file->has_failed = TRUE;
    return FALSE;
}

static gsize count_unread(const LqColmapFile *file) {
    return g_bytes_get_size(file->bytes) - file->offset;
}

/* NULL if the file has fewer than `count` items of `size` bytes left. */
static const guint8 *take(LqColmapFile *file, guint64 count, gsize size, const char *what) {
    if (count > count_unread(file) / size)
        lq_colmap_file_fail(file, _("the file is cut short, in %s"), what);
    if (file->has_failed)
        return NULL;
    const guint8 *start = (const guint8 *)g_bytes_get_data(file->bytes, NULL) + file->offset;
    file->offset += count * size;
    return start;
}

/* NULL if the line has no more. */
static const char *take_word(LqColmapFile *file, const char *what) {
    if (file->field >= file->lines.fields->len)
        lq_colmap_file_fail(file, _("%s is missing"), what);
    return file->has_failed ? NULL : file->lines.fields->pdata[file->field++];
}

guint64 lq_colmap_read_whole(LqColmapFile *file, const char *what, gsize size) {
    guint64 number = 0;
    if (file->bytes) {
        const guint8 *bytes = take(file, 1, size, what);
        for (gsize i = size; bytes && i-- > 0;)
            number = number << 8 | bytes[i];
    } else if (take_word(file, what)) {
        file->has_failed = !lq_lines_read_whole(&file->lines, file->field - 1, what, &number);
    }
    return number;
}

double lq_colmap_read_number(LqColmapFile *file, const char *what) {
    double number = 0;
    if (file->bytes) {
        guint64 bits = lq_colmap_read_whole(file, what, sizeof bits);
        memcpy(&number, &bits, sizeof number);
        if (!(fabs(number) <= LQ_MAX_MAGNITUDE))
            lq_colmap_file_fail(file, _("%s is not a number up to 1e30"), what);
    } else if (take_word(file, what)) {
        file->has_failed = !lq_lines_read_number(&file->lines, file->field - 1, what, &number);
    }
    return file->has_failed ? 0 : number;
}

const LqColmapCameraModel *lq_colmap_read_camera_model(LqColmapFile *file) {
    guint64 id = file->bytes ? lq_colmap_read_whole(file, "MODEL", 4) : 0;
    const char *name = file->bytes ? NULL : take_word(file, "MODEL");
    const LqColmapCameraModel *model =
        name ? lq_colmap_find_camera_model(name) : lq_colmap_get_camera_model(id);
    if (!model)
        lq_colmap_file_fail(file, _("\"%s\" is not a camera model that Luseq knows"),
                            name ? name : lq_number_format((double)id).text);
    return file->has_failed ? NULL : model;
}

gboolean lq_colmap_read_is_camera(LqColmapFile *file) {
    if (file->bytes)
        return lq_colmap_read_whole(file, "SENSOR_TYPE", 4) == 0;
    const char *type = take_word(file, "SENSOR_TYPE");
    return type && g_ascii_strcasecmp(type, "CAMERA") == 0;
}

static char *read_binary_name(LqColmapFile *file) {
    const char *start = (const char *)take(file, 0, 1, "NAME");
    gsize length = start ? strnlen(start, count_unread(file)) : 0;
    take(file, length + 1, 1, "NAME");
    take(file, lq_colmap_read_whole(file, "POINTS2D", 8), POINT_BYTES, "POINTS2D");
    return g_strndup(start ? start : "", length);
}

char *lq_colmap_read_name(LqColmapFile *file) {
    if (file->bytes)
        return read_binary_name(file);
    GString *name = g_string_new(take_word(file, "NAME"));
    while (!file->has_failed && file->field < file->lines.fields->len)
        g_string_append(name, take_word(file, "NAME"));
    file->may_have_points = TRUE;
    return g_string_free(name, FALSE);
}

gboolean lq_colmap_file_open(LqColmapFile *file, LqTrajectory *trajectory, const char *path) {
    *file = (LqColmapFile){path, trajectory->problems};
    if (!lq_colmap_is_binary(path))
        return lq_lines_open(&file->lines, trajectory->source, path, file->problems);
    file->bytes = lq_pose_file_read(trajectory->source, path, LQ_MAX_POSE_BYTES, file->problems);
    if (!file->bytes)
        return FALSE;
    file->remaining = lq_colmap_read_whole(file, "COUNT", 8);
    return !file->has_failed;
}

void lq_colmap_file_clear(LqColmapFile *file) {
    lq_lines_clear(&file->lines);
    g_clear_pointer(&file->bytes, g_bytes_unref);
}

/* Editors and scripts drop empty lines of points, so recognise one by its content. */
static gboolean is_points_line(const GPtrArray *fields) {
    return fields->len % 3 == 0 &&
           g_ascii_string_to_signed(fields->pdata[fields->len - 1], 10, -1, G_MAXINT64, NULL, NULL);
}

static gboolean next_line(LqColmapFile *file, LqTrajectory *trajectory) {
    gboolean may_be_points = file->may_have_points;
    file->may_have_points = FALSE;
    file->field = 0;
    while (lq_trajectory_next_line(trajectory, &file->lines, &file->has_failed)) {
        file->number = file->lines.number;
        if (!may_be_points || !is_points_line(file->lines.fields))
            return TRUE;
        may_be_points = FALSE;
    }
    return FALSE;
}

gboolean lq_colmap_file_next(LqColmapFile *file, LqTrajectory *trajectory) {
    file->has_failed |= g_cancellable_is_cancelled(trajectory->cancellable);
    if (file->has_failed)
        return FALSE;
    if (!file->bytes)
        return next_line(file, trajectory);
    if (file->remaining == 0)
        return count_unread(file) > 0 &&
               lq_colmap_file_fail(file, _("the file goes on after its last record"));
    file->remaining--;
    file->number++;
    return TRUE;
}

gboolean lq_colmap_file_end_record(LqColmapFile *file) {
    if (!file->bytes && file->field < file->lines.fields->len)
        lq_colmap_file_fail(file, _("this line has %u fields instead of %u"),
                            file->lines.fields->len, file->field);
    return !file->has_failed;
}
