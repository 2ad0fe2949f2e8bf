/* Copies an export's colour images, and converts its depth images. */
#include "exporter.h"
#include "images/layer.h"

#include <png.h>

#define MILLIMETRES 1000

LqShortText lq_export_pose_get_image_name(const LqExportPose *pose) {
    LqShortText path = lq_run_name_image(pose->frame), name;
    g_strlcpy(name.text, strrchr(path.text, '/') + 1, sizeof name.text);
    return name;
}

static char *make_path_in(const char *folder, const LqExportPose *pose) {
    return g_build_filename(folder, lq_export_pose_get_image_name(pose).text, NULL);
}

/* The image's absolute path after the export. The caller frees it. */
static char *locate_image(const LqExporter *exporter, const LqExportPose *pose) {
    if (!pose->record)
        return g_build_filename(exporter->folder, lq_run_name_image(pose->frame).text, NULL);
    if (!exporter->options->copies_images)
        return lq_run_locate(exporter->run, pose->record->files.items[0].path);
    g_autofree char *images = g_build_filename(exporter->folder, "images", NULL);
    return make_path_in(images, pose);
}

char *lq_exporter_make_image_path(const LqExporter *exporter, const LqExportPose *pose) {
    g_autofree char *path = locate_image(exporter, pose);
    return lq_path_make_relative(exporter->path, path);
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

/* Counts the pixels that overflow 16 bits in `too_far`. */
static GBytes *encode_depth(const LqLayer *depth, guint64 *too_far) {
    gsize count = (gsize)depth->width * depth->height;
    g_autofree guint16 *millimetres = g_new(guint16, count);
    for (gsize i = 0; i < count; i++) {
        double rounded = fmax(round((double)depth->values[i] * MILLIMETRES), 1);
        millimetres[i] = rounded <= G_MAXUINT16 ? (guint16)rounded : 0;
        *too_far += rounded > G_MAXUINT16 && isfinite(rounded);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = depth->width,
                       .height = depth->height,
                       .format = PNG_FORMAT_LINEAR_Y,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *png = g_malloc(size);
    if (!png_image_write_to_memory(&image, png, &size, FALSE, millimetres, 0, NULL))
        g_error("%s", image.message); /* only memory can fail */
    return g_bytes_new_take(png, size);
}

gboolean lq_exporter_write_depth(LqExporter *exporter, const char *folder) {
    guint64 too_far = 0;
    LQ_EACH (pose, exporter->poses) {
        g_autoptr(GError) error = NULL;
        g_autoptr(LqLayer) depth =
            lq_run_load_layer(exporter->run, pose->record, LQ_LAYER_DEPTH, &error);
        if (!depth)
            return lq_exporter_fail(exporter, error);
        g_autoptr(GBytes) png = encode_depth(depth, &too_far);
        g_autofree char *path = make_path_in(folder, pose);
        if (!lq_exporter_write(exporter, path, g_bytes_get_data(png, NULL), g_bytes_get_size(png)))
            return FALSE;
    }
    if (too_far > 0)
        lq_problem_make_warning(lq_problems_add(
            exporter->problems, LQ_PROBLEM_CONVERTED, folder, NULL,
            _("%" PRIu64
              " pixels are beyond 65.535 m, the limit of 16-bit millimetres, and get a depth of 0"),
            too_far));
    return TRUE;
}
