/* The camera_path.json that nerfstudio's viewer saves, and ns-render follows. */
#include "formats/formats.h"
#include "pose-json.h"

/* The spacing of keyframes, which only nerfstudio's viewer reads. */
#define KEYFRAME_SECONDS 0.5

static void put_view(LqJsonWriter *writer, const LqExporter *exporter, const LqExportPose *pose,
                     const char *matrix_name) {
    LqView view = lq_exporter_get_view(exporter, pose);
    LqMatrixRows rows = lq_matrix_rows_from_view(&view);
    lq_json_put_numbers(writer, matrix_name, rows.flat, 16);
    lq_json_put_number(writer, "fov", lq_degrees(view.lens.fov_y));
    lq_json_put_number(writer, "aspect", (double)exporter->width / exporter->height);
}

/* A keyframe's transition time is the time since the previous keyframe. */
static void put_keyframes(LqJsonWriter *writer, const LqExporter *exporter, double period) {
    guint stride = (guint)CLAMP(round(KEYFRAME_SECONDS / period), 1, LQ_MAX_POSES);
    guint last = exporter->poses.count - 1;
    lq_json_put_number(writer, "default_fov", lq_degrees(exporter->poses.items[0].view.lens.fov_y));
    lq_json_put_number(writer, "default_transition_sec", stride * period);
    lq_json_begin_array(writer, "keyframes", LQ_JSON_BLOCK);
    for (guint i = 0; i < last + stride && !lq_exporter_is_cancelled(exporter); i += stride) {
        lq_json_begin_object(writer, NULL, LQ_JSON_INLINE);
        put_view(writer, exporter, &exporter->poses.items[MIN(i, last)], "matrix");
        lq_json_put_flag(writer, "override_transition_enabled", i > last);
        lq_json_put_number(writer, "override_transition_sec",
                           (i > last ? last % stride : stride) * period);
        lq_json_end_object(writer);
    }
    lq_json_end_array(writer);
}

gboolean lq_camera_path_write(LqExporter *exporter) {
    g_autoptr(GString) text = g_string_new(NULL);
    LqJsonWriter writer = {.out = text};
    LqRatio rate = exporter->clock.rate;
    lq_json_begin_object(&writer, NULL, LQ_JSON_BLOCK);
    lq_json_put_text(&writer, "conventions", lq_formats[LQ_FORMAT_CAMERA_PATH].conventions);
    lq_json_put_text(&writer, "camera_type", "perspective");
    lq_json_put_whole(&writer, "render_width", exporter->width);
    lq_json_put_whole(&writer, "render_height", exporter->height);
    lq_json_put_number(&writer, "fps",
                       (double)rate.num / ((double)rate.den * (double)exporter->step));
    lq_json_put_number(&writer, "seconds",
                       lq_exporter_get_seconds(exporter, exporter->poses.count * exporter->step));
    lq_json_put_flag(&writer, "is_cycle", FALSE);
    lq_json_put_number(&writer, "smoothness_value", 0);
    lq_json_put_applied_transform(&writer, &exporter->applied);
    put_keyframes(&writer, exporter, lq_exporter_get_seconds(exporter, exporter->step));
    lq_json_begin_array(&writer, "camera_path", LQ_JSON_BLOCK);
    LQ_EACH_POSE (pose, exporter) {
        lq_json_begin_object(&writer, NULL, LQ_JSON_INLINE);
        put_view(&writer, exporter, pose, "camera_to_world");
        lq_json_end_object(&writer);
    }
    lq_json_end_array(&writer);
    lq_json_end_object(&writer);
    return lq_exporter_write_main(exporter, text);
}

/* The seconds between entries, or 1 if they count frames. */
static gboolean read_period(const LqJson *root, guint count, LqTrajectory *trajectory,
                            double *out) {
    double fps = 0, seconds = 0;
    if (!lq_json_read_optional(root, "fps", &fps) ||
        !lq_json_read_optional(root, "seconds", &seconds))
        return FALSE;
    gboolean is_timed = !trajectory->options->rate && (fps > 0 || seconds > 0);
    trajectory->timing = is_timed ? LQ_TIMING_SECONDS : LQ_TIMING_FRAMES;
    /* ns-render goes by the duration, so that decides if the two disagree by more than rounding. */
    gboolean has_rate = fps > 0 && (seconds <= 0 || fabs(fps * seconds - count) <= 1);
    *out = !is_timed ? 1 : has_rate ? 1 / fps : seconds / MAX(count, 1);
    return TRUE;
}

static gboolean check_type(const LqJson *root, LqTrajectory *trajectory) {
    LqJson member = lq_json_get_member(root, "camera_type");
    const char *type = "perspective";
    if (member.node && !lq_json_read_text(&member, &type))
        return FALSE;
    g_autofree char *what = g_strdup_printf(_("the camera_type %s"), type);
    return g_ascii_strcasecmp(type, "perspective") == 0 ||
           lq_trajectory_approximate(trajectory, NULL, what);
}

static gboolean read_entry(LqTrajectory *trajectory, const LqJson *entry, gpointer period) {
    LqImportPose pose = lq_import_pose_new(entry->index);
    LqJson matrix = lq_json_get_member(entry, "camera_to_world"),
           fov = lq_json_get_member(entry, "fov");
    double degrees = 0;
    pose.time = entry->index * *(double *)period;
    return lq_json_read_pose(&matrix, &pose.view) && lq_json_read_number(&fov, &degrees) &&
           lq_trajectory_set_field_of_view(trajectory, &pose, degrees) &&
           lq_trajectory_add(trajectory, &pose);
}

static gboolean read_root(LqTrajectory *trajectory, const LqJson *root, gpointer period) {
    LqJson path = lq_json_get_member(root, "camera_path");
    return check_type(root, trajectory) &&
           read_period(root, lq_json_count(&path), trajectory, period) &&
           lq_json_read_optional(root, "render_width", &trajectory->width) &&
           lq_json_read_optional(root, "render_height", &trajectory->height);
}

gboolean lq_camera_path_read(LqTrajectory *trajectory) {
    return lq_trajectory_read_json(trajectory, "camera_path", read_root, read_entry, &(double){1});
}
