/* Reads poses from the rows of a table. */
#include "table.h"

/* The relative difference in focal length that a spreadsheet's rounding can explain. */
#define FOCAL_TOLERANCE 1e-3

const char *lq_table_get_text(const LqTable *table, LqColumn column) {
    const GPtrArray *cells = table->lines->fields;
    return table->cells[column] < cells->len ? cells->pdata[table->cells[column]] : "";
}

static gboolean read_long(LqTable *table, LqColumn column, long double *out) {
    if (!lq_lines_read_long(table->lines, table->cells[column], lq_column_get_name(column), out))
        return FALSE;
    if (table->units[column] > 0)
        *out *= table->units[column];
    table->largest[column] = fmax(table->largest[column], fabs((double)*out));
    return TRUE;
}

/* Reads `count` consecutive columns. */
static gboolean read_numbers(LqTable *table, LqColumn first, guint count, double *out) {
    for (guint i = 0; i < count; i++) {
        long double number;
        if (!read_long(table, first + i, &number))
            return FALSE;
        out[i] = (double)number;
    }
    return TRUE;
}

static gboolean add_subseconds(LqTable *table, long double *seconds) {
    long double part;
    if (!read_long(table, LQ_COLUMN_SUBSECONDS, &part))
        return FALSE;
    if (*seconds != floorl(*seconds) || part < 0 || (double)part >= 1)
        return lq_fail_with_repair(
            lq_lines_report(table->lines,
                            _("there are two time columns, but %s and %s are not whole seconds "
                              "and a part of a second"),
                            lq_table_get_text(table, LQ_COLUMN_SECONDS),
                            lq_table_get_text(table, LQ_COLUMN_SUBSECONDS)),
            _("Delete one of the two columns."));
    *seconds += part;
    return TRUE;
}

static gboolean read_time(LqTable *table, const LqTrajectory *trajectory, LqImportPose *pose) {
    LqColumn column = trajectory->timing == LQ_TIMING_SECONDS ? LQ_COLUMN_SECONDS : LQ_COLUMN_FRAME;
    pose->time = lq_trajectory_count_rows(trajectory);
    return !lq_table_has(table, column) ||
           (read_long(table, column, &pose->time) &&
            (column == LQ_COLUMN_FRAME || !lq_table_has(table, LQ_COLUMN_SUBSECONDS) ||
             add_subseconds(table, &pose->time)));
}

static gboolean read_pose(LqTable *table, LqRotationOrder order, LqView *view) {
    LqValue value = {0};
    if (!read_numbers(table, LQ_COLUMN_X, 3, value.parts))
        return FALSE;
    view->translation = value.vec3;
    if (lq_table_has(table, LQ_COLUMN_QX)) {
        if (!read_numbers(table, LQ_COLUMN_QX, 4, value.parts))
            return FALSE;
        view->rotation = value.quat;
        table->lines->is_mark_certain |=
            strpbrk(lq_table_get_text(table, LQ_COLUMN_QW), ".,") != NULL;
    } else if (lq_table_has(table, LQ_COLUMN_RX)) {
        if (!read_numbers(table, LQ_COLUMN_RX, 3, value.parts))
            return FALSE;
        view->rotation = lq_rotation_from_euler(lq_vec3_scale(value.vec3, lq_radians(1)), order);
    }
    return TRUE;
}

static gboolean read_projection(const LqTable *table, LqTrajectory *trajectory, LqLens *lens) {
    if (!lq_table_has(table, LQ_COLUMN_PROJECTION))
        return TRUE;
    const char *text = lq_table_get_text(table, LQ_COLUMN_PROJECTION);
    lq_channels_add(&trajectory->channels, LQ_CHANNEL_PROJECTION);
    for (lens->projection = 0; lq_projection_names[lens->projection]; lens->projection++)
        if (g_ascii_strcasecmp(text, lq_projection_names[lens->projection]) == 0)
            return TRUE;
    return lq_lines_fail(table->lines, _("projection is \"%s\", not perspective or orthographic"),
                         text);
}

static gboolean read_lengths(LqTable *table, LqTrajectory *trajectory, LqLens *lens) {
    static const LqChannel channels[] = {LQ_CHANNEL_ORTHO_HEIGHT, LQ_CHANNEL_NEAR, LQ_CHANNEL_FAR};
    for (guint i = 0; i < G_N_ELEMENTS(channels); i++) {
        LqValue value = lq_value_from_number(0);
        if (!lq_table_has(table, LQ_COLUMN_ORTHO_HEIGHT + i))
            continue;
        if (!read_numbers(table, LQ_COLUMN_ORTHO_HEIGHT + i, 1, &value.number))
            return FALSE;
        lq_channel_set(channels[i], lens, &value);
        lq_channels_add(&trajectory->channels, channels[i]);
    }
    return TRUE;
}

/* A row can give both a field of view and intrinsics. If they disagree, neither can be trusted. */
static gboolean read_intrinsics(LqTable *table, LqTrajectory *trajectory, LqImportPose *pose) {
    double n[6];
    LqLens *lens = &pose->view.lens, given = *lens;
    if (!read_numbers(table, LQ_COLUMN_FX, 6, n) ||
        !lq_trajectory_set_lens(trajectory, pose,
                                &(LqCalibration){n[0], n[1], n[2], n[3], n[4], n[5]}))
        return FALSE;
    gboolean uses_fov = lq_channel_is_relevant(LQ_CHANNEL_FOV_Y, lens);
    if (trajectory->options->lens ||
        !lq_table_has(table, uses_fov ? LQ_COLUMN_FOV_Y : LQ_COLUMN_ORTHO_HEIGHT) ||
        fabs(lq_lens_get_intrinsics(&given, n[4], n[5]).focal / n[1] - 1) <= FOCAL_TOLERANCE)
        return TRUE;
    return lq_fail_with_repair(lq_lines_report(table->lines,
                                               _("%s and fy describe different lenses"),
                                               uses_fov ? "fov_y_degrees" : "ortho_height"),
                               _("Delete that column, or fx, fy, cx and cy."));
}

static gboolean check_distortion(LqTable *table, LqTrajectory *trajectory,
                                 const LqImportPose *pose) {
    for (LqColumn column = LQ_COLUMN_K1; column <= LQ_COLUMN_P2 && !trajectory->options->lens;
         column++) {
        double term = 0;
        if (lq_table_has(table, column) && !read_numbers(table, column, 1, &term))
            return FALSE;
        if (term != 0) {
            g_autofree char *what =
                g_strdup_printf(_("distortion (%s)"), lq_column_get_name(column));
            return lq_trajectory_approximate(trajectory, pose, what);
        }
    }
    return TRUE;
}

static gboolean read_lens(LqTable *table, LqTrajectory *trajectory, LqImportPose *pose) {
    double degrees = 0;
    return read_projection(table, trajectory, &pose->view.lens) &&
           read_lengths(table, trajectory, &pose->view.lens) &&
           (!lq_table_has(table, LQ_COLUMN_FOV_Y) ||
            (read_numbers(table, LQ_COLUMN_FOV_Y, 1, &degrees) &&
             lq_trajectory_set_field_of_view(trajectory, pose, degrees))) &&
           (!lq_table_has(table, LQ_COLUMN_FX) || (read_intrinsics(table, trajectory, pose) &&
                                                   check_distortion(table, trajectory, pose)));
}

/* Trackers mark a lost pose with NaN, or by leaving the whole position empty. */
static gboolean lacks_pose(const LqTable *table) {
    gboolean has_position = FALSE;
    for (LqColumn column = LQ_COLUMN_X; column <= LQ_COLUMN_RZ; column++) {
        const char *text = lq_table_get_text(table, column);
        if (lq_text_is_no_value(text))
            return TRUE;
        has_position |= column <= LQ_COLUMN_Z && *text;
    }
    return !has_position;
}

static const char *name_shot(const LqTable *table, LqTrajectory *trajectory) {
    if (!lq_table_has(table, LQ_COLUMN_CAMERA) && !lq_table_has(table, LQ_COLUMN_CUT))
        return NULL;
    g_autofree char *shot = g_strconcat(lq_table_get_text(table, LQ_COLUMN_CAMERA), "/",
                                        lq_table_get_text(table, LQ_COLUMN_CUT), NULL);
    g_autofree char *folded = g_utf8_casefold(shot, -1);
    g_autofree char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    return lq_trajectory_intern(trajectory, normal);
}

gboolean lq_table_read_row(LqTable *table, LqTrajectory *trajectory) {
    LqImportPose pose = lq_import_pose_new(table->lines->number);
    if (lacks_pose(table))
        return (lq_text_is_no_value(lq_table_get_text(table, LQ_COLUMN_SECONDS)) ||
                read_time(table, trajectory, &pose)) &&
               lq_trajectory_add_lost(trajectory, &pose);
    if (!read_time(table, trajectory, &pose) ||
        !read_pose(table, trajectory->options->order, &pose.view))
        return FALSE;
    /* Others mark it with zeros, which are no rotation. */
    if (lq_quat_dot(pose.view.rotation, pose.view.rotation) == 0)
        return lq_trajectory_add_lost(trajectory, &pose);
    pose.shot = name_shot(table, trajectory);
    return read_lens(table, trajectory, &pose) && lq_trajectory_add(trajectory, &pose);
}

static gboolean check_unit(const LqTable *table, LqColumn first, LqColumn last, double limit,
                           const char *name) {
    double largest = 0;
    for (LqColumn column = first; column <= last; column++)
        if (table->units[column] == 0)
            largest = fmax(largest, table->largest[column]);
    if (largest == 0 || largest > limit)
        return TRUE;
    return lq_fail_with_repair(
        lq_problems_add(table->lines->problems, LQ_PROBLEM_BAD_VALUE, table->lines->path, NULL,
                        _("angles such as %s have no unit, and are small enough to be radians"),
                        name),
        _("Give the unit in each heading, as in \"%s [rad]\" or \"%s [deg]\"."), name, name);
}

gboolean lq_table_check_angles(const LqTable *table) {
    /* A full turn may be rounded up. Intrinsics have confirmed a field of view. */
    return check_unit(table, LQ_COLUMN_RX, LQ_COLUMN_RZ, 6.3, "rx") &&
           (lq_table_has(table, LQ_COLUMN_FX) ||
            check_unit(table, LQ_COLUMN_FOV_Y, LQ_COLUMN_FOV_Y, G_PI, "fov_y"));
}

void lq_table_begin(const LqTable *table, LqTrajectory *trajectory) {
    gboolean counts_frames = !lq_table_has(table, LQ_COLUMN_SECONDS) ||
                             (trajectory->options->rate && lq_table_has(table, LQ_COLUMN_FRAME));
    trajectory->timing = counts_frames ? LQ_TIMING_FRAMES : LQ_TIMING_SECONDS;
    if (!lq_table_has(table, LQ_COLUMN_QX) && !lq_table_has(table, LQ_COLUMN_RX)) {
        lq_channels_remove(&trajectory->channels, LQ_CHANNEL_ROTATION);
        lq_problem_make_warning(lq_lines_report(
            table->lines,
            _("there is no qx, qy, qz, qw or rx, ry, rz, so only positions are keyed")));
    }
}
