/* The pose files of KITTI's odometry benchmark: on each line, three rows of a matrix. */
#include "formats/formats.h"

static gboolean read_line(LqTrajectory *trajectory, LqLineReader *lines, gpointer unused) {
    static const char *const names[] = {"r11", "r12", "r13", "tx",  "r21", "r22", "r23",
                                        "ty",  "r31", "r32", "r33", "tz",  NULL};
    LqImportPose pose = lq_import_pose_new(lines->number);
    LqMatrixRows rows = {.at[3][3] = 1};
    pose.time = lq_trajectory_count_rows(trajectory);
    if (lines->fields->len != LQ_KITTI_FIELDS)
        return lq_lines_fail(lines,
                             _("a pose is 12 numbers, three rows of a matrix, and this is %u"),
                             lines->fields->len);
    for (guint i = 0; i < LQ_KITTI_FIELDS; i++)
        if (lq_text_is_no_value(lines->fields->pdata[i]))
            return lq_trajectory_add_lost(trajectory, &pose);
    if (!lq_lines_read_numbers(lines, 0, names, rows.flat))
        return FALSE;
    double sum = 0;
    for (guint i = 0; i < LQ_KITTI_FIELDS; i++)
        sum += fabs(rows.flat[i]);
    if (sum == 0)
        return lq_trajectory_add_lost(trajectory, &pose);
    g_autoptr(GError) error = NULL;
    if (!lq_view_set_rows(&pose.view, &rows, &error))
        return lq_lines_fail(lines, "%s", error->message);
    pose.view.rotation = lq_rotation_flip_opencv(pose.view.rotation);
    return lq_trajectory_add(trajectory, &pose);
}

gboolean lq_kitti_read(LqTrajectory *trajectory) {
    trajectory->timing = LQ_TIMING_FRAMES;
    return lq_trajectory_read_lines(trajectory, read_line, NULL);
}
