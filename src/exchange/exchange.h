/* Imports and exports other tools' formats; see docs/exchange.md. Every function is safe on any
 * thread, and borrows its arguments. Paths are absolute. */
#pragma once

#include "project.h"
#include "run.h"

/* Poses in one file. */
#define LQ_MAX_POSES 1000000
/* Scene points, in the formats that hold them. */
#define LQ_DEFAULT_POINTS 20000
#define LQ_MAX_POINTS 2000000

/* Indexes lq_formats. */
typedef enum {
    LQ_FORMAT_NERFSTUDIO,
    LQ_FORMAT_CAMERA_PATH,
    LQ_FORMAT_COLMAP,
    LQ_FORMAT_TUM,
    LQ_FORMAT_CHAN,
    LQ_FORMAT_CSV,
    LQ_FORMAT_KITTI,
    LQ_FORMAT_EUROC,
    LQ_FORMAT_SPLAT_CAMERAS,
    LQ_FORMAT_GLTF,
    LQ_FORMAT_OTIO,
    LQ_FORMAT_COUNT,
} LqFormatId;

/* The options that apply to a format, so that a dialog can show only those. */
typedef enum {
    LQ_TAKES_WORLD_TRANSFORM = 1 << 0, /* up, origin */
    LQ_TAKES_DATAPARSER = 1 << 1,
    LQ_TAKES_ROTATION_ORDER = 1 << 2,
    LQ_TAKES_DATASET = 1 << 3, /* points, copies_images */
    LQ_TAKES_SIZE = 1 << 4,
} LqFormatOptions;

/* What a format can store besides a pinhole lens with no shift. */
typedef enum {
    LQ_LENS_ORTHOGRAPHIC = 1 << 0,
    LQ_LENS_SHIFTED = 1 << 1,
    LQ_LENS_NOT_STORED = 1 << 2, /* the format has no lens at all, so any lens is accepted */
} LqLensFeatures;

/* The world axis that points up in a file. */
typedef enum { LQ_AXIS_DEFAULT, LQ_AXIS_Y, LQ_AXIS_Z, LQ_AXIS_MINUS_Y } LqUpAxis;

typedef struct LqExporter LqExporter;
typedef struct LqTrajectory LqTrajectory;

typedef struct {
    const char *name;        /* as --format has it */
    const char *label;       /* untranslated */
    const char *conventions; /* untranslated: its axes, direction, units and order of numbers */
    const char *file_name;   /* the default; for a folder, its main file */
    gboolean is_folder;      /* an export is several files, in a folder that the user names */
    gboolean can_import;
    LqFormatOptions options;
    gboolean (*write)(LqExporter *exporter);    /* NULL if it is only imported */
    gboolean (*read)(LqTrajectory *trajectory); /* NULL unless it is a list of poses */
    LqLensFeatures lenses;
    LqUpAxis up;                /* the default */
    const char *dataset_folder; /* of the main file with --copy-images; or NULL */
} LqFormat;

extern const LqFormat lq_formats[LQ_FORMAT_COUNT];

/* The first axis named is applied first. The default is Nuke's, ZXY. */
typedef enum {
    LQ_ORDER_DEFAULT,
    LQ_ORDER_XYZ,
    LQ_ORDER_XZY,
    LQ_ORDER_YXZ,
    LQ_ORDER_YZX,
    LQ_ORDER_ZXY,
    LQ_ORDER_ZYX,
} LqRotationOrder;

/* Indexed by those enums. Each ends with NULL. */
extern const char *const lq_up_axis_names[5];
extern const char *const lq_rotation_order_names[8];

/* From the name alone. FALSE if that does not identify a format. */
gboolean lq_format_guess_for_export(const char *path, LqFormatId *out);
/* From the name and the contents. */
gboolean lq_format_guess_for_import(LqSource *source, const char *path, LqFormatId *out);

/* Start from {0}. Options that do not apply to the format are ignored. */
typedef struct {
    LqFormatId format;
    const LqFrameRange *frames; /* NULL is all */
    gboolean replace;           /* files that exist, instead of refusing */
    LqUpAxis up;
    const LqVec3 *origin; /* the point of the World that becomes 0, 0, 0; or NULL */
    /* A trained model's dataparser_transforms.json, instead of `origin`; or NULL. `up` is then
     * that of the dataset that it was trained on. */
    const char *dataparser;
    LqRotationOrder order;
    const guint *points;    /* NULL is LQ_DEFAULT_POINTS */
    gboolean copies_images; /* of a run, into the layout that trainers expect */
    /* For a sequence only. */
    const LqRatio *rate; /* NULL is the sequence's */
    guint width, height; /* 0 is the default render size */
    const char *camera;  /* a binding's id; NULL is the view */
} LqExportOptions;

/* Each writes all its files or none. FALSE if it added an error, or was cancelled. */
gboolean lq_export_run(LqRun *run, const char *path, const LqExportOptions *options,
                       GCancellable *cancellable, LqProblems *problems);
/* The project must have a plan. */
gboolean lq_export_project(const LqProject *project, const char *path,
                           const LqExportOptions *options, GCancellable *cancellable,
                           LqProblems *problems);

/* Pixels, with the centre of the top left one at 0, 0. */
typedef struct {
    double fx, fy, cx, cy, width, height;
} LqOpenCvLens;

/* Start from {0}. A glTF takes `animation` alone. */
typedef struct {
    LqFormatId format;
    LqImportOptions animation; /* other formats use all but `animation` and `object` */
    const char *camera;        /* the id of the camera to key; NULL makes one, named as the file */
    const LqRatio *rate;       /* of a file that counts frames; NULL is the sequence's */
    LqUpAxis up;               /* the default undoes what the file records */
    const char *dataparser;
    LqRotationOrder order;
    const LqOpenCvLens *lens;   /* in place of the file's, or NULL */
    gboolean approximates_lens; /* ignores distortion and non-square pixels */
} LqFileImportOptions;

/* Returns a valid new revision, with the file's poses as a camera's keys, or a glTF's animation as
 * tracks. NULL if it added an error or was cancelled. Assumptions and conversions are reported as
 * warnings. */
LqSequence *lq_import_file(const LqSequence *sequence, const LqScene *scene, LqSource *source,
                           const char *path, const LqFileImportOptions *options,
                           GCancellable *cancellable, LqProblems *problems);
