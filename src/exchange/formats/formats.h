/* Each format's writer and reader. Private to this library. On FALSE, one has added an error or was
 * cancelled. */
#pragma once

#include "export/exporter.h"
#include "import/trajectory.h"

/* What a format can store besides a pinhole lens with no shift. */
typedef enum {
    LQ_LENS_ORTHOGRAPHIC = 1 << 0,
    LQ_LENS_SHIFTED = 1 << 1,
    LQ_LENS_NOT_STORED = 1 << 2, /* the format has no lens at all, so any lens is accepted */
} LqLensFeatures;

typedef struct {
    gboolean (*write)(LqExporter *exporter);
    gboolean (*read)(LqTrajectory *trajectory); /* NULL unless it is a list of poses */
    LqLensFeatures lenses;
    LqUpAxis up;                /* the default */
    const char *dataset_folder; /* of the main file with --copy-images; or NULL */
} LqFormatHandler;

extern const LqFormatHandler lq_format_handlers[LQ_FORMAT_COUNT];

/* The file to read when the user names `path`, which may be a folder. The caller frees it. */
char *lq_format_find_main_file(LqFormatId format, const char *path);

gboolean lq_nerfstudio_write(LqExporter *exporter);
gboolean lq_nerfstudio_read(LqTrajectory *trajectory);
gboolean lq_camera_path_write(LqExporter *exporter);
gboolean lq_camera_path_read(LqTrajectory *trajectory);
gboolean lq_colmap_write(LqExporter *exporter);
gboolean lq_colmap_read(LqTrajectory *trajectory);
gboolean lq_tum_write(LqExporter *exporter);
gboolean lq_tum_read(LqTrajectory *trajectory);
gboolean lq_chan_write(LqExporter *exporter);
gboolean lq_chan_read(LqTrajectory *trajectory);
gboolean lq_csv_write(LqExporter *exporter);
gboolean lq_csv_read(LqTrajectory *trajectory);
gboolean lq_gltf_write(LqExporter *exporter);
gboolean lq_otio_write(LqExporter *exporter);
