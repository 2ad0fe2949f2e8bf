/* Converts a run's depth pass to 16-bit PNGs, in one unit that reaches its farthest surface. */
#include "exporter.h"

#include <png.h>

/* What trainers assume. */
#define MILLIMETRE 0.001

static LqLayer *load_depth(const LqExporter *exporter, const LqExportPose *pose) {
    g_autoptr(GError) error = NULL;
    LqLayer *depth = lq_run_load_layer(exporter->run, pose->record, LQ_LAYER_DEPTH, &error);
    if (!depth)
        lq_exporter_fail(exporter, error);
    return depth;
}

static double find_unit(const LqLayer *depth) {
    float farthest = 0;
    for (gsize i = 0; i < (gsize)depth->width * depth->height; i++)
        if (depth->values[i] > farthest && isfinite(depth->values[i]))
            farthest = depth->values[i];
    double least = (double)farthest / G_MAXUINT16;
    return least <= MILLIMETRE ? MILLIMETRE : lq_round_step_up(least);
}

static gboolean write_image(LqExporter *exporter, const char *path, const LqLayer *depth,
                            double unit) {
    gsize count = (gsize)depth->width * depth->height;
    g_autofree guint16 *codes = g_new(guint16, count);
    for (gsize i = 0; i < count; i++)
        codes[i] = isfinite(depth->values[i])
                       ? (guint16)CLAMP((double)depth->values[i] / unit + 0.5, 1, G_MAXUINT16)
                       : 0;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = depth->width,
                       .height = depth->height,
                       .format = PNG_FORMAT_LINEAR_Y,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *png = g_malloc(size);
    if (!png_image_write_to_memory(&image, png, &size, FALSE, codes, 0, NULL))
        g_error("%s", image.message); /* only memory can fail */
    return lq_exporter_write(exporter, path, png, size);
}

/* Writes the first `count` images, raising the unit whenever one needs that. Those before
 * `*first_right` are then in too small a unit. */
static gboolean write_images(LqExporter *exporter, const char *folder, guint count, double *unit,
                             guint *first_right) {
    for (guint i = 0; i < count; i++) {
        const LqExportPose *pose = &exporter->poses.items[i];
        g_autoptr(LqLayer) depth = load_depth(exporter, pose);
        if (!depth)
            return FALSE;
        double needed = find_unit(depth);
        if (needed > *unit) {
            *unit = needed;
            *first_right = i;
        }
        g_autofree char *path =
            g_build_filename(folder, lq_export_pose_get_image_name(pose).text, NULL);
        if (!write_image(exporter, path, depth, *unit))
            return FALSE;
    }
    return TRUE;
}

gboolean lq_exporter_write_depth(LqExporter *exporter, const char *folder, double *unit) {
    /* Finding the unit first would decode every image twice, and most runs never raise it. */
    guint first_right = 0;
    *unit = MILLIMETRE;
    if (!write_images(exporter, folder, exporter->poses.count, unit, &first_right) ||
        !write_images(exporter, folder, first_right, unit, &first_right))
        return FALSE;
    if (*unit != MILLIMETRE)
        lq_problem_set_repair(
            lq_problem_make_warning(lq_problems_add(
                exporter->problems, LQ_PROBLEM_CONVERTED, folder, NULL,
                _("16-bit millimetres end at 65.535 m, so depth is in units of %s m"),
                lq_number_format(*unit).text)),
            _("Give nerfstudio `--depth-unit-scale-factor %s`."), lq_number_format(*unit).text);
    return TRUE;
}
