/* Copies an export's colour images. */
#include "exporter.h"

LqShortText lq_export_pose_get_image_name(const LqExportPose *pose) {
    LqShortText path = lq_run_name_image(pose->frame), name;
    g_strlcpy(name.text, strrchr(path.text, '/') + 1, sizeof name.text);
    return name;
}

/* The image's absolute path after the export. The caller frees it. */
static char *locate_image(const LqExporter *exporter, const LqExportPose *pose) {
    if (!pose->record)
        return g_build_filename(exporter->folder, lq_run_name_image(pose->frame).text, NULL);
    if (!exporter->options->copies_images)
        return lq_run_locate(exporter->run, pose->record->files.items[0].path);
    return g_build_filename(exporter->folder, "images", lq_export_pose_get_image_name(pose).text,
                            NULL);
}

char *lq_exporter_make_image_path(const LqExporter *exporter, const LqExportPose *pose) {
    g_autofree char *path = locate_image(exporter, pose);
    return lq_path_make_relative(exporter->path, path);
}

gboolean lq_exporter_check_images(LqExporter *exporter) {
    LQ_EACH (pose, exporter->poses)
        if (pose->record && pose->record->is_mix)
            return lq_exporter_refuse(
                exporter, LQ_PROBLEM_UNSUPPORTED,
                _("Export other frames with --frames, or render without those."),
                _("frame %" PRIu64
                  " has a fade, a dissolve or a title, so its image is not what its camera sees"),
                pose->frame);
    return TRUE;
}

gboolean lq_exporter_copy_images(LqExporter *exporter) {
    if (!exporter->options->copies_images)
        return TRUE;
    LQ_EACH (pose, exporter->poses) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) png =
            lq_run_read_file(exporter->run, &pose->record->files.items[0], &error);
        if (!png)
            return lq_exporter_fail(exporter, error);
        g_autofree char *path = locate_image(exporter, pose);
        if (!lq_exporter_write(exporter, path, g_bytes_get_data(png, NULL), g_bytes_get_size(png)))
            return FALSE;
    }
    return TRUE;
}
