/* Each format's writer and reader. Private to this library. On FALSE, one has added an error or was
 * cancelled. */
#pragma once

#include "export/exporter.h"
#include "import/trajectory.h"

#define LQ_KITTI_FIELDS 12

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
gboolean lq_kitti_read(LqTrajectory *trajectory);
gboolean lq_euroc_read(LqTrajectory *trajectory);
gboolean lq_splat_cameras_read(LqTrajectory *trajectory);
gboolean lq_gltf_write(LqExporter *exporter);
gboolean lq_otio_write(LqExporter *exporter);
