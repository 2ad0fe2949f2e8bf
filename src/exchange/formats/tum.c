/* The trajectory format of the TUM RGB-D benchmark: one pose per line. */
#include "formats/formats.h"

static const char *const columns[] = {"tx", "ty", "tz", "qx", "qy", "qz", "qw", NULL};

/* evo splits at single spaces, and rejects blank lines. */
gboolean lq_tum_write(LqExporter *exporter) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "# %s\n", lq_formats[LQ_FORMAT_TUM].conventions);
    lq_text_put_applied_transform(text, &exporter->applied);
    g_string_append(text, "# timestamp tx ty tz qx qy qz qw\n");
    LQ_EACH (pose, exporter->poses) {
        LqView view = lq_exporter_get_view(exporter, pose);
        LqVec3 t = view.translation;
        LqQuat q = lq_rotation_flip_opencv(view.rotation);
        g_string_append(text,
                        lq_number_format(lq_exporter_get_seconds(exporter, pose->frame)).text);
        lq_text_put_numbers(text, ' ', (double[]){t.x, t.y, t.z, q.x, q.y, q.z, q.w}, 7);
        g_string_append_c(text, '\n');
    }
    return lq_exporter_write_main(exporter, text);
}

static gboolean read_line(LqTrajectory *trajectory, LqLineReader *lines, gpointer unused) {
    LqImportPose pose = lq_import_pose_new(lines->number);
    double n[7];
    if (lines->fields->len != 8)
        return lq_lines_fail(
            lines, _("a pose is 8 numbers, timestamp tx ty tz qx qy qz qw, and this is %u"),
            lines->fields->len);
    if (!lq_lines_read_long(lines, 0, "timestamp", &pose.time) ||
        !lq_lines_read_numbers(lines, 1, columns, n))
        return FALSE;
    pose.view.translation = (LqVec3){n[0], n[1], n[2]};
    pose.view.rotation = lq_rotation_flip_opencv((LqQuat){n[3], n[4], n[5], n[6]});
    return lq_trajectory_add(trajectory, &pose);
}

gboolean lq_tum_read(LqTrajectory *trajectory) {
    trajectory->timing = LQ_TIMING_SECONDS;
    return lq_trajectory_read_lines(trajectory, trajectory->path, read_line, NULL);
}
