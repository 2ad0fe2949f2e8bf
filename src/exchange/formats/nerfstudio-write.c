/* A nerfstudio dataset: transforms.json, with points and depth images named after it. */
#include "formats/formats.h"
#include "pose-json.h"

static gboolean has_one_lens(const LqExporter *exporter) {
    LqIntrinsics first = lq_exporter_get_intrinsics(exporter, exporter->poses.items);
    LQ_EACH_POSE (pose, exporter) {
        LqIntrinsics k = lq_exporter_get_intrinsics(exporter, pose);
        if (k.focal != first.focal || k.center_x != first.center_x || k.center_y != first.center_y)
            return FALSE;
    }
    return TRUE;
}

static void put_lens(LqJsonWriter *writer, LqIntrinsics k) {
    lq_json_put_number(writer, "fl_x", k.focal);
    lq_json_put_number(writer, "fl_y", k.focal);
    lq_json_put_number(writer, "cx", k.center_x);
    lq_json_put_number(writer, "cy", k.center_y);
}

/* `depth` is the name of the depth images' folder, or NULL. */
static void put_frame(LqJsonWriter *writer, const LqExporter *exporter, const LqExportPose *pose,
                      gboolean with_lens, const char *depth) {
    g_autofree char *image = lq_exporter_make_image_path(exporter, pose);
    LqView view = lq_exporter_get_view(exporter, pose);
    LqMatrixRows rows = lq_matrix_rows_from_view(&view);
    lq_json_begin_object(writer, NULL, LQ_JSON_BLOCK);
    lq_json_put_text(writer, "file_path", image);
    if (depth) {
        g_autofree char *path =
            g_build_filename(depth, lq_export_pose_get_image_name(pose).text, NULL);
        lq_json_put_text(writer, "depth_file_path", path);
    }
    if (with_lens)
        put_lens(writer, lq_exporter_get_intrinsics(exporter, pose));
    lq_json_put_rows(writer, "transform_matrix", &rows, 4);
    lq_json_end_object(writer);
}

/* A top-level lens overrides the frames' own, so write one only if they all share it. */
static gboolean write_transforms(LqExporter *exporter, const char *points, const char *depth,
                                 double depth_unit) {
    g_autoptr(GString) text = g_string_new(NULL);
    LqJsonWriter writer = {.out = text};
    gboolean is_shared = has_one_lens(exporter);
    lq_json_begin_object(&writer, NULL, LQ_JSON_BLOCK);
    lq_json_put_text(&writer, "conventions", lq_formats[LQ_FORMAT_NERFSTUDIO].conventions);
    lq_json_put_text(&writer, "camera_model", "OPENCV");
    lq_json_put_whole(&writer, "w", exporter->width);
    lq_json_put_whole(&writer, "h", exporter->height);
    if (is_shared)
        put_lens(&writer, lq_exporter_get_intrinsics(exporter, exporter->poses.items));
    lq_json_put_applied_transform(&writer, &exporter->applied);
    if (depth)
        lq_json_put_number(&writer, "depth_unit_scale_factor", depth_unit);
    if (points)
        lq_json_put_text(&writer, "ply_file_path", points);
    lq_json_begin_array(&writer, "frames", LQ_JSON_BLOCK);
    LQ_EACH_POSE (pose, exporter)
        put_frame(&writer, exporter, pose, !is_shared, depth);
    lq_json_end_array(&writer);
    lq_json_end_object(&writer);
    return lq_exporter_write_main(exporter, text);
}

/* The points are in the same space as the poses, after applied_transform. */
static gboolean write_points(LqExporter *exporter, const GArray *points, const char *name) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "ply\nformat ascii 1.0\nelement vertex %u\n"
                    "property double x\nproperty double y\nproperty double z\n"
                    "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n",
                    points->len);
    LQ_EACH_IN_ARRAY (const LqScenePoint, point, points) {
        if (lq_exporter_is_cancelled(exporter))
            return FALSE;
        LqVec3 at = lq_similarity_apply_to_point(&exporter->applied, point->position);
        g_string_append(text, lq_number_format(at.x).text);
        lq_text_put_numbers(text, ' ', (double[]){at.y, at.z}, 2);
        g_string_append_printf(text, " %u %u %u\n", point->color[0], point->color[1],
                               point->color[2]);
    }
    g_autofree char *path = g_build_filename(exporter->folder, name, NULL);
    return lq_exporter_write(exporter, path, text->str, text->len);
}

static char *name_after_main_file(const LqExporter *exporter, const char *suffix) {
    g_autofree char *stem = g_path_get_basename(exporter->path);
    *strrchr(stem, '.') = '\0';
    return g_strconcat(stem, suffix, NULL);
}

gboolean lq_nerfstudio_write(LqExporter *exporter) {
    g_autoptr(GArray) points =
        lq_exporter_check_images(exporter) ? lq_exporter_find_points(exporter) : NULL;
    if (!points)
        return FALSE;
    g_autofree char *ply = points->len > 0 ? name_after_main_file(exporter, ".ply") : NULL;
    gboolean has_depth =
        exporter->run && lq_render_settings_have_layer(
                             &lq_run_get_manifest(exporter->run)->settings, LQ_LAYER_DEPTH);
    g_autofree char *depth = has_depth ? name_after_main_file(exporter, "-depth") : NULL;
    g_autofree char *depth_folder = g_build_filename(exporter->folder, depth, NULL);
    double depth_unit = 0;
    return (!depth || lq_exporter_write_depth(exporter, depth_folder, &depth_unit)) &&
           write_transforms(exporter, ply, depth, depth_unit) &&
           (!ply || write_points(exporter, points, ply)) && lq_exporter_copy_images(exporter);
}
