/* An export while a format writes it. Private to this room, and to one thread. Each function that
 * returns FALSE or NULL has added an error, or was cancelled. */
#pragma once

#include "atomic-files.h"
#include "conventions.h"

typedef struct {
    guint64 frame;
    LqView view; /* in the World */
    const char *camera;
    const char *cut;             /* or NULL */
    const LqFrameRecord *record; /* NULL unless it is of a run */
} LqExportPose;

typedef struct {
    const LqExportOptions *options;
    LqRun *run; /* or NULL */
    LqClock clock;
    guint64 step;
    guint width, height;
    LQ_LIST_OF(LqExportPose) poses; /* at least one, in order of frame */
    LqSimilarity change;
    char *path;   /* of the main file */
    char *folder; /* that holds it, or the whole dataset */
    GCancellable *cancellable;
    LqProblems *problems;
    /* Not for formats. */
    const LqProject *project;
    LqProject thawed;
    LqAtomicFiles *output;
    GArray *storage;
    GStringChunk *texts;
} LqExporter;

/* poses.c: fills the clock, the size and the poses. */
gboolean lq_exporter_read_run(LqExporter *exporter);
gboolean lq_exporter_sample_project(LqExporter *exporter);

/* That of a run is loaded from its frozen inputs, when it is first asked for. Borrowed. */
const LqProject *lq_exporter_get_project(LqExporter *exporter);
/* Poses the frame, which is of that project. */
gboolean lq_exporter_sample(const LqExporter *exporter, const LqExportPose *pose, LqFrame *frame);

/* From frame 0. */
double lq_exporter_get_seconds(const LqExporter *exporter, guint64 frame);
LqIntrinsics lq_exporter_get_intrinsics(const LqExporter *exporter, const LqExportPose *pose);
/* In the file's space. */
LqView lq_exporter_get_view(const LqExporter *exporter, const LqExportPose *pose);
/* Refuses, by name, a lens that the format cannot hold. */
gboolean lq_exporter_check_lens(const LqExporter *exporter, const LqLens *lens, const char *camera,
                                guint64 frame);

gboolean lq_exporter_write(LqExporter *exporter, const char *path, const void *data, gsize size);
gboolean lq_exporter_write_main(LqExporter *exporter, const GString *text);
/* Adds a problem about the whole export, and returns FALSE. `repair` may be NULL. */
gboolean lq_exporter_refuse(const LqExporter *exporter, LqProblemKind kind, const char *repair,
                            const char *format, ...) G_GNUC_PRINTF(4, 5);
/* The same for an error. */
gboolean lq_exporter_fail(const LqExporter *exporter, const GError *error);

/* The same, as the main file names it. */
char *lq_exporter_make_image_path(const LqExporter *exporter, const LqExportPose *pose);
/* "000042.png" */
LqShortText lq_export_pose_get_image_name(const LqExportPose *pose);
/* Does nothing unless the options ask for it. */
gboolean lq_exporter_copy_images(LqExporter *exporter);
/* Whether the run has a depth pass. */
gboolean lq_exporter_has_depth(const LqExporter *exporter);
/* As 16-bit PNGs of millimetres, named like the frames, with 0 for nothing or too far. */
gboolean lq_exporter_write_depth(LqExporter *exporter, const char *folder);
