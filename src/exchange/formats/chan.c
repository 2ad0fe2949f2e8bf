/* The .chan files of Nuke and Blender: one frame per line, with no header. */
#include "formats/formats.h"

#define WITHOUT_LENS 7
#define WITH_LENS 8

static const char *const columns[] = {"tx", "ty", "tz", "rx", "ry", "rz", NULL};

gboolean lq_chan_write(LqExporter *exporter) {
    g_autoptr(GString) text = g_string_new(NULL);
    LqVec3 angles = {0};
    LQ_EACH_POSE (pose, exporter) {
        LqVec3 t = pose->view.translation;
        angles = lq_rotation_to_euler(pose->view.rotation, exporter->options->order, angles);
        g_string_append_printf(text, "%" PRIu64, pose->frame);
        lq_text_put_numbers(text, ' ',
                            (double[]){t.x, t.y, t.z, lq_degrees(angles.x), lq_degrees(angles.y),
                                       lq_degrees(angles.z), lq_degrees(pose->view.lens.fov_y)},
                            7);
        g_string_append_c(text, '\n');
    }
    return lq_exporter_write_main(exporter, text);
}

/* `expected` is 0 until the first pose sets it. */
static gboolean check_field_count(const LqLineReader *lines, guint *expected) {
    guint count = lines->fields->len;
    if (count != WITHOUT_LENS && count != WITH_LENS)
        return lq_lines_fail(
            lines,
            _("a pose is 7 or 8 numbers, frame tx ty tz rx ry rz and a field of view, "
              "and this is %u"),
            count);
    if (*expected && count != *expected)
        return lq_lines_fail(lines, _("this is %u numbers, and the poses before it are %u"), count,
                             *expected);
    *expected = count;
    return TRUE;
}

static gboolean read_line(LqTrajectory *trajectory, LqLineReader *lines, gpointer field_count) {
    LqImportPose pose = lq_import_pose_new(lines->number);
    double n[6], degrees;
    if (!check_field_count(lines, field_count) ||
        !lq_lines_read_long(lines, 0, "frame", &pose.time) ||
        !lq_lines_read_numbers(lines, 1, columns, n))
        return FALSE;
    pose.view.translation = (LqVec3){n[0], n[1], n[2]};
    pose.view.rotation = lq_rotation_from_euler(
        (LqVec3){lq_radians(n[3]), lq_radians(n[4]), lq_radians(n[5])}, trajectory->options->order);
    if (lines->fields->len == WITH_LENS &&
        !(lq_lines_read_number(lines, WITH_LENS - 1, "vfov", &degrees) &&
          lq_trajectory_set_field_of_view(trajectory, &pose, degrees)))
        return FALSE;
    return lq_trajectory_add(trajectory, &pose);
}

gboolean lq_chan_read(LqTrajectory *trajectory) {
    guint field_count = 0;
    trajectory->timing = LQ_TIMING_FRAMES;
    return lq_trajectory_read_lines(trajectory, read_line, &field_count);
}
