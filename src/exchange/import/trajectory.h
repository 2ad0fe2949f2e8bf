/* The poses that a format's reader has read so far. Private to this library, and to one thread. A
 * function that returns FALSE or NULL has added an error, or was cancelled. */
#pragma once

#include "formats/numeric-text.h"

typedef enum {
    LQ_TIMING_SECONDS,
    LQ_TIMING_FRAMES,
    LQ_TIMING_IMAGES, /* one per frame, sorted by name, with no interpolation */
} LqPoseTiming;

typedef struct {
    long double time;
    LqView view;       /* in the file's space, with Luseq's camera axes */
    guint line;        /* or the index in a JSON list */
    const char *image; /* from lq_trajectory_intern; for LQ_TIMING_IMAGES */
    const char *shot;  /* likewise, or NULL; the camera jumps where this changes */
} LqImportPose;

/* Intrinsics in pixels, with the top left pixel's centre at 0.5, 0.5. */
typedef struct {
    double fx, fy, cx, cy, width, height;
    const char *distortion; /* describes its distortion; NULL for a pinhole. With it, the numbers
                               may all be 0 */
} LqCalibration;

struct LqTrajectory {
    const char *path;
    LqSource *source;
    const LqFileImportOptions *options;
    GCancellable *cancellable;
    LqProblems *problems;
    /* A format sets these. */
    LqPoseTiming timing;
    const char *list;      /* the JSON member that holds the poses; NULL for a file of lines */
    LqChannelSet channels; /* those that the file gives */
    LqSimilarity applied;
    gboolean has_applied;
    /* The functions below set these. */
    GArray *poses;
    double width, height; /* of the first calibration, else 0 */
    gboolean has_approximated;
    guint lost_count, first_lost_line;
    GStringChunk *texts;
};

/* At the origin, with the default lens. */
LqImportPose lq_import_pose_new(guint line);
/* `channel` is the translation, the rotation or a lens channel. */
LqValue lq_import_pose_get_value(const LqImportPose *pose, LqChannel channel);
const char *lq_trajectory_intern(LqTrajectory *trajectory, const char *text);

/* "line 7" or "frames[6]", for the caller to free. */
char *lq_trajectory_format_location(const LqTrajectory *trajectory, const LqImportPose *pose);
/* Adds a problem at the pose's line, or for the whole file if `pose` is NULL. */
LqProblem *lq_trajectory_report(const LqTrajectory *trajectory, const LqImportPose *pose,
                                LqProblemKind kind, const char *format, ...) G_GNUC_PRINTF(4, 5);
#define lq_trajectory_fail(...) (lq_trajectory_report(__VA_ARGS__), FALSE)

/* Adds a warning that something in the whole file was assumed or converted. */
#define lq_trajectory_warn(trajectory, ...)                                                        \
    lq_problem_make_warning(                                                                       \
        lq_trajectory_report(trajectory, NULL, LQ_PROBLEM_CONVERTED, __VA_ARGS__))

/* Reports `what`, a lens feature that Luseq lacks: as an error, or with --pinhole as a warning. */
gboolean lq_trajectory_approximate(LqTrajectory *trajectory, const LqImportPose *pose,
                                   const char *what);
/* Sets the vertical field of view, of a lens with no shift. */
gboolean lq_trajectory_set_field_of_view(LqTrajectory *trajectory, LqImportPose *pose,
                                         double degrees);
gboolean lq_trajectory_set_lens(LqTrajectory *trajectory, LqImportPose *pose,
                                const LqCalibration *calibration);
/* Checks the pose, normalises its rotation, and appends it. */
gboolean lq_trajectory_add(LqTrajectory *trajectory, LqImportPose *pose);
/* Counts a row for which a tracker had no pose. It is no error. */
gboolean lq_trajectory_add_lost(LqTrajectory *trajectory, const LqImportPose *pose);
/* The poses so far, with the lost ones. */
guint lq_trajectory_count_rows(const LqTrajectory *trajectory);

/* Whether an optional file is there, even if it cannot be read. */
gboolean lq_trajectory_has_file(const LqTrajectory *trajectory, const char *path);
/* Splits the next line that is not blank, a comment, or a title before the first record. It reads
 * any applied transform on the way. FALSE at the end, or with `has_failed` set. */
gboolean lq_trajectory_next_line(LqTrajectory *trajectory, LqLineReader *lines,
                                 gboolean *has_failed);
/* Calls `read_line` for each such line of the main file. */
typedef gboolean (*LqLineFunc)(LqTrajectory *trajectory, LqLineReader *lines, gpointer data);
gboolean lq_trajectory_read_lines(LqTrajectory *trajectory, LqLineFunc read_line, gpointer data);

/* normalize.c: sorts the poses, moves them into World space, and converts their times to seconds
 * from the import's start. */
gboolean lq_trajectory_normalize(LqTrajectory *trajectory, LqRatio rate);

/* camera-keys.c: returns a new revision in which a camera has the normalised poses. */
LqSequence *lq_trajectory_to_keys(const LqTrajectory *trajectory, const LqSequence *sequence,
                                  const LqScene *scene);
