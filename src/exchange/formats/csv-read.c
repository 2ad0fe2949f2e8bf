/* Reads poses from the rows of a CSV table. */
#include "formats/csv-table.h"
#include "formats/formats.h"

/* The relative difference in focal length that a spreadsheet's rounding can explain. */
#define FOCAL_TOLERANCE 1e-3

static gboolean read_time(const LqCsvTable *table, const LqTrajectory *trajectory,
                          LqImportPose *pose) {
    LqCsvColumn column =
        trajectory->timing == LQ_TIMING_SECONDS ? LQ_COLUMN_SECONDS : LQ_COLUMN_FRAME;
    pose->time = trajectory->poses->len;
    return !lq_csv_has(table, column) || lq_csv_read_long(table, column, &pose->time);
}

static gboolean read_pose(const LqCsvTable *table, LqRotationOrder order, LqView *view) {
    LqValue value = {0};
    if (!lq_csv_read_numbers(table, LQ_COLUMN_X, 3, value.parts))
        return FALSE;
    view->translation = value.vec3;
    if (lq_csv_has(table, LQ_COLUMN_QX)) {
        if (!lq_csv_read_numbers(table, LQ_COLUMN_QX, 4, value.parts))
            return FALSE;
        view->rotation = value.quat;
    } else if (lq_csv_has(table, LQ_COLUMN_RX)) {
        if (!lq_csv_read_numbers(table, LQ_COLUMN_RX, 3, value.parts))
            return FALSE;
        view->rotation = lq_rotation_from_euler(lq_vec3_scale(value.vec3, lq_radians(1)), order);
    }
    return TRUE;
}

static gboolean read_projection(const LqCsvTable *table, LqTrajectory *trajectory, LqLens *lens) {
    if (!lq_csv_has(table, LQ_COLUMN_PROJECTION))
        return TRUE;
    const char *text = lq_csv_get_text(table, LQ_COLUMN_PROJECTION);
    lq_channels_add(&trajectory->channels, LQ_CHANNEL_PROJECTION);
    for (lens->projection = 0; lq_projection_names[lens->projection]; lens->projection++)
        if (g_ascii_strcasecmp(text, lq_projection_names[lens->projection]) == 0)
            return TRUE;
    return lq_lines_fail(table->lines, _("projection is \"%s\", not perspective or orthographic"),
                         text);
}

static gboolean read_lengths(const LqCsvTable *table, LqTrajectory *trajectory, LqLens *lens) {
    static const LqChannel channels[] = {LQ_CHANNEL_ORTHO_HEIGHT, LQ_CHANNEL_NEAR, LQ_CHANNEL_FAR};
    for (guint i = 0; i < G_N_ELEMENTS(channels); i++) {
        LqValue value = lq_value_from_number(0);
        if (!lq_csv_has(table, LQ_COLUMN_ORTHO_HEIGHT + i))
            continue;
        if (!lq_csv_read_numbers(table, LQ_COLUMN_ORTHO_HEIGHT + i, 1, &value.number))
            return FALSE;
        lq_channel_set(channels[i], lens, &value);
        lq_channels_add(&trajectory->channels, channels[i]);
    }
    return TRUE;
}

/* A row can give both a field of view and intrinsics. If they disagree, neither can be trusted. */
static gboolean read_intrinsics(const LqCsvTable *table, LqTrajectory *trajectory,
                                LqImportPose *pose) {
    double n[6];
    LqLens *lens = &pose->view.lens, given = *lens;
    if (!lq_csv_read_numbers(table, LQ_COLUMN_FX, 6, n) ||
        !lq_trajectory_set_lens(trajectory, pose,
                                &(LqCalibration){n[0], n[1], n[2], n[3], n[4], n[5]}))
        return FALSE;
    gboolean uses_fov = lq_channel_is_relevant(LQ_CHANNEL_FOV_Y, lens);
    if (trajectory->options->lens ||
        !lq_csv_has(table, uses_fov ? LQ_COLUMN_FOV_Y : LQ_COLUMN_ORTHO_HEIGHT) ||
        fabs(lq_lens_get_intrinsics(&given, n[4], n[5]).focal / n[1] - 1) <= FOCAL_TOLERANCE)
        return TRUE;
    return lq_fail_with_repair(lq_lines_report(table->lines,
                                               _("%s and fy describe different lenses"),
                                               uses_fov ? "fov_y_degrees" : "ortho_height"),
                               _("Delete that column, or fx, fy, cx and cy."));
}

static gboolean read_lens(const LqCsvTable *table, LqTrajectory *trajectory, LqImportPose *pose) {
    double degrees = 0;
    return read_projection(table, trajectory, &pose->view.lens) &&
           read_lengths(table, trajectory, &pose->view.lens) &&
           (!lq_csv_has(table, LQ_COLUMN_FOV_Y) ||
            (lq_csv_read_numbers(table, LQ_COLUMN_FOV_Y, 1, &degrees) &&
             lq_trajectory_set_field_of_view(trajectory, pose, degrees))) &&
           (!lq_csv_has(table, LQ_COLUMN_FX) || read_intrinsics(table, trajectory, pose));
}

static gboolean read_row(const LqCsvTable *table, LqTrajectory *trajectory) {
    LqImportPose pose = lq_import_pose_new(table->lines->number);
    g_autofree char *shot = g_strconcat(lq_csv_get_text(table, LQ_COLUMN_CAMERA), "/",
                                        lq_csv_get_text(table, LQ_COLUMN_CUT), NULL);
    g_autofree char *folded = g_utf8_casefold(shot, -1);
    pose.shot = lq_trajectory_intern(trajectory, folded);
    return read_time(table, trajectory, &pose) &&
           read_pose(table, trajectory->options->order, &pose.view) &&
           read_lens(table, trajectory, &pose) && lq_trajectory_add(trajectory, &pose);
}

gboolean lq_csv_read(LqTrajectory *trajectory) {
    g_auto(LqLineReader) lines = {0};
    LqCsvTable table = {&lines};
    if (!lq_lines_open(&lines, trajectory->source, trajectory->path, trajectory->problems) ||
        !lq_csv_read_header(&table, &trajectory->applied, &trajectory->has_applied))
        return FALSE;
    gboolean counts_frames = !lq_csv_has(&table, LQ_COLUMN_SECONDS) ||
                             (trajectory->options->rate && lq_csv_has(&table, LQ_COLUMN_FRAME));
    trajectory->timing = counts_frames ? LQ_TIMING_FRAMES : LQ_TIMING_SECONDS;
    if (!lq_csv_has(&table, LQ_COLUMN_QX) && !lq_csv_has(&table, LQ_COLUMN_RX)) {
        lq_channels_remove(&trajectory->channels, LQ_CHANNEL_ROTATION);
        lq_problem_make_warning(lq_lines_report(
            &lines, _("there is no qx, qy, qz, qw or rx, ry, rz, so only positions are keyed")));
    }
    while (lq_lines_next(&lines))
        if (!lq_csv_split_row(&table) || (lines.fields->len > 0 && !read_row(&table, trajectory)))
            return FALSE;
    return TRUE;
}
