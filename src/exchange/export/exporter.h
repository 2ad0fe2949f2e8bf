/* The state of an export, as a format's writer sees it. Private to this library, and to one thread.
 * A function that returns FALSE or NULL has added an error, or was cancelled. */
#pragma once

#include "atomic-files.h"
#include "conventions.h"
#include "edit/draft.h"

typedef struct {
    guint64 frame;
    LqView view; /* in the World */
    const char *camera;
    const char *cut;             /* or NULL */
    const LqFrameRecord *record; /* NULL unless it is of a run */
} LqExportPose;

struct LqExporter {
    const LqExportOptions *options;
    LqRun *run; /* or NULL */
    LqClock clock;
    guint64 step;
    guint width, height;
    LQ_LIST_OF(LqExportPose) poses; /* at least one, in order of frame */
    LqSimilarity applied;
    char *path;   /* of the main file */
    char *folder; /* of the main file, or of the whole dataset */
    GCancellable *cancellable;
    LqProblems *problems;
    /* Not for formats. */
    const LqProject *project;
    LqProject loaded;
    LqAtomicFiles *files;
    GHashTable *hashes; /* of a dataset: from the path of each file written to its SHA-256 */
    GArray *storage;
};

static inline gboolean lq_exporter_is_cancelled(const LqExporter *exporter) {
    return g_cancellable_is_cancelled(exporter->cancellable);
}

/* LQ_EACH over the poses, but it ends early on cancellation. Nothing can be written after that. */
// NOLINTBEGIN(bugprone-macro-parentheses): `pose` is a name being declared.
#define LQ_EACH_POSE(pose, exporter)                                                               \
    for (const LqExportPose *pose = (exporter)->poses.items;                                       \
         pose < (exporter)->poses.items + (exporter)->poses.count &&                               \
         !lq_exporter_is_cancelled(exporter);                                                      \
         pose++)
// NOLINTEND(bugprone-macro-parentheses)

/* poses.c: fills the clock, the size and the poses. */
gboolean lq_exporter_read_run(LqExporter *exporter);
gboolean lq_exporter_sample_project(LqExporter *exporter);

/* Borrowed. For a run, the first call loads the project from its frozen inputs. */
const LqProject *lq_exporter_get_project(LqExporter *exporter);
/* Samples `frame`, which belongs to that project, at the pose's time. */
gboolean lq_exporter_sample(const LqExporter *exporter, const LqExportPose *pose, LqFrame *frame);

/* From frame 0. */
double lq_exporter_get_seconds(const LqExporter *exporter, guint64 frame);
LqIntrinsics lq_exporter_get_intrinsics(const LqExporter *exporter, const LqExportPose *pose);
/* In the file's space. */
LqView lq_exporter_get_view(const LqExporter *exporter, const LqExportPose *pose);
/* Refuses a lens that the format cannot store. */
gboolean lq_exporter_check_lens(const LqExporter *exporter, const LqLens *lens, const char *camera,
                                guint64 frame);

gboolean lq_exporter_write(LqExporter *exporter, const char *path, const void *data, gsize size);
gboolean lq_exporter_write_main(LqExporter *exporter, const GString *text);
/* The file goes when the new ones appear. It needs the same permission as replacing it. */
gboolean lq_exporter_remove(LqExporter *exporter, const char *path);
/* checksums.c: lists a dataset's files, and removes those left from the export that it replaces. */
gboolean lq_exporter_write_checksums(LqExporter *exporter);

/* What the lists in a dataset's folder say. Each table owns its keys, which are absolute paths. */
typedef struct {
    GHashTable *outdated; /* to its hash: each file of an export that the new one supersedes */
    GHashTable *removed;  /* those of them that go, unless they are kept */
    GHashTable *kept;     /* the files of the exports that stay */
} LqListedFiles;

/* older-datasets.c: refuses to mix the export with a dataset that no list accounts for, and adds
 * the files of one that can stay to `kept`. */
gboolean lq_exporter_check_older_datasets(const LqExporter *exporter, LqListedFiles *listed);
/* Adds a problem about the whole export, and returns FALSE. `repair` may be NULL. */
#define lq_exporter_refuse(exporter, kind, repair, ...)                                            \
    (lq_edit_refuse((exporter)->problems, kind, NULL, repair, __VA_ARGS__), FALSE)
/* The same for an error. */
gboolean lq_exporter_fail(const LqExporter *exporter, const GError *error);

/* The path of the pose's image, relative to the main file. The caller frees it. */
char *lq_exporter_make_image_path(const LqExporter *exporter, const LqExportPose *pose);
/* "000042.png" */
LqShortText lq_export_pose_get_image_name(const LqExportPose *pose);
/* Refuses images that are not what their cameras see. */
gboolean lq_exporter_check_images(LqExporter *exporter);
/* Does nothing unless the options ask for it. */
gboolean lq_exporter_copy_images(LqExporter *exporter);

/* depth.c: writes 16-bit PNGs named like the frames, in steps of `unit` metres. 0 is background. */
gboolean lq_exporter_write_depth(LqExporter *exporter, const char *folder, double *unit);

/* The pose that found a point, and one on each side at each distance that is tried. */
#define LQ_MAX_OBSERVATIONS 11

typedef struct {
    LqVec3 position; /* in the World */
    guint8 color[3]; /* sRGB: the pixel of a run's frame, or else the base colour with emission */
    guint observation_count;
    guint seen_by[LQ_MAX_OBSERVATIONS]; /* poses */
} LqScenePoint;

/* points.c: of LqScenePoint: at most as many as the options ask for, each seen by two poses or more
 * unless there is only one. The caller releases the array. NULL if it added an error, or was
 * cancelled. */
GArray *lq_exporter_find_points(LqExporter *exporter);
