/* EuRoC's ground truth, a CSV table that follows a sensor, such as the IMU. Where that and the
 * camera are on the vehicle is in each one's sensor.yaml, as the matrix T_BS, from the sensor to
 * the body. */
#include "formats/formats.h"
#include "table.h"

#define NANOSECOND 1e-9L
#define CAMERA_FILE "../cam0/sensor.yaml"
#define MATRIX "^T_BS:[^\\[]*\\[([^\\]]*)\\]"

static gboolean read_mount(LqTrajectory *trajectory, const char *path, LqView *mount) {
    g_auto(LqLineReader) lines = {0};
    if (!lq_lines_open(&lines, trajectory->source, path, trajectory->problems))
        return FALSE;
    g_autoptr(GRegex) pattern = g_regex_new(MATRIX, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *list =
        g_regex_match(pattern, lines.text, 0, &match) ? g_match_info_fetch(match, 1) : g_strdup("");
    g_auto(GStrv) numbers = g_strsplit(list, ",", 17);
    LqMatrixRows rows = {0};
    gboolean is_read = g_strv_length(numbers) == 16;
    for (guint i = 0; i < 16 && is_read; i++) {
        char *end;
        rows.flat[i] = g_ascii_strtod(g_strstrip(numbers[i]), &end);
        is_read = end > numbers[i] && !*end && fabs(rows.flat[i]) <= LQ_MAX_MAGNITUDE;
    }
    g_autoptr(GError) error = NULL;
    if (is_read && lq_view_set_rows(mount, &rows, &error))
        return TRUE;
    lq_problems_add(trajectory->problems, LQ_PROBLEM_BAD_VALUE, path, "T_BS", "%s",
                    error ? error->message : _("this is not a matrix of 16 numbers"));
    return FALSE;
}

/* Leaves the two as they are if the camera's mount is unknown. */
static gboolean read_mounts(LqTrajectory *trajectory, LqView *sensor, LqView *camera) {
    g_autofree char *own_file = lq_path_resolve(trajectory->path, "sensor.yaml");
    g_autofree char *camera_file = lq_path_resolve(trajectory->path, CAMERA_FILE);
    if (!lq_trajectory_has_file(trajectory, camera_file)) {
        lq_trajectory_warn(trajectory,
                           _("there is no %s, so these are the poses of the tracked sensor, and "
                             "not of the camera that is mounted beside it"),
                           CAMERA_FILE);
        return TRUE;
    }
    return read_mount(trajectory, camera_file, camera) &&
           (!lq_trajectory_has_file(trajectory, own_file) ||
            read_mount(trajectory, own_file, sensor));
}

gboolean lq_euroc_read(LqTrajectory *trajectory) {
    LqView sensor = {.rotation = LQ_QUAT_IDENTITY}, camera = sensor;
    if (!lq_csv_read_table(trajectory, NANOSECOND) || !read_mounts(trajectory, &sensor, &camera))
        return FALSE;
    LqQuat to_sensor = lq_quat_conjugate(sensor.rotation);
    LqVec3 offset = lq_quat_rotate(to_sensor, lq_vec3_sub(camera.translation, sensor.translation));
    LqQuat turn = lq_quat_multiply(to_sensor, camera.rotation);
    LQ_EACH_IN_ARRAY (LqImportPose, pose, trajectory->poses) {
        LqQuat tracked = pose->view.rotation;
        pose->view.translation =
            lq_vec3_add(pose->view.translation, lq_quat_rotate(tracked, offset));
        pose->view.rotation = lq_rotation_flip_opencv(lq_quat_multiply(tracked, turn));
    }
    return TRUE;
}
