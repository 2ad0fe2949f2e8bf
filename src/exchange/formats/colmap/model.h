/* What is read of a COLMAP model, in either encoding. Private to this library, and to one thread.
 * A function that returns FALSE has added an error, or was cancelled. */
#pragma once

#include "import/trajectory.h"

#define LQ_COLMAP_MAX_PARAMETERS 16

/* Its parameters are its focal lengths, then cx and cy, then its distortion. */
typedef struct {
    const char *name;
    guint focal_lengths, parameters;
    gboolean is_wide; /* a fisheye or a panorama, which is no pinhole even without distortion */
} LqColmapCameraModel;

/* Each is NULL for one that COLMAP does not define. */
const LqColmapCameraModel *lq_colmap_find_camera_model(const char *name);
const LqColmapCameraModel *lq_colmap_get_camera_model(guint64 id);

/* A reader of one file's records, which are the same fields in both encodings. Once a read has
 * failed, later ones give 0, so a record is checked once, at its end. Owns its members. */
typedef struct {
    const char *path;
    LqProblems *problems;
    gboolean has_failed;
    guint number; /* of the line, or of the binary record */
    LqLineReader lines;
    guint field;
    gboolean may_have_points; /* on the next line */
    GBytes *bytes;            /* NULL for text */
    gsize offset;
    guint64 remaining; /* records */
} LqColmapFile;

static inline gboolean lq_colmap_is_binary(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, ".bin") == 0;
}

/* `path` must outlive the file. */
gboolean lq_colmap_file_open(LqColmapFile *file, LqTrajectory *trajectory, const char *path);
void lq_colmap_file_clear(LqColmapFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqColmapFile, lq_colmap_file_clear)

/* Starts the next record. FALSE at the end, and after a failure. */
gboolean lq_colmap_file_next(LqColmapFile *file, LqTrajectory *trajectory);
/* Fails if the record has fields left. */
gboolean lq_colmap_file_end_record(LqColmapFile *file);
/* Adds an error at the record, unless there is one already, and returns FALSE. */
gboolean lq_colmap_file_fail(LqColmapFile *file, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `what` names the field, and `size` is its bytes in a binary file. */
guint64 lq_colmap_read_whole(LqColmapFile *file, const char *what, gsize size);
double lq_colmap_read_number(LqColmapFile *file, const char *what);
const LqColmapCameraModel *lq_colmap_read_camera_model(LqColmapFile *file);
/* Whether the sensor's type is CAMERA. */
gboolean lq_colmap_read_is_camera(LqColmapFile *file);
/* Reads an image's name, and skips its points. The caller frees it. */
char *lq_colmap_read_name(LqColmapFile *file);
