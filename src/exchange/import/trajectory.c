#include "trajectory.h"

/* fx and fy count as equal if they move the image's edge by less than this many pixels. */
#define SQUARE_TOLERANCE 0.01

LqImportPose lq_import_pose_new(guint line) {
    return (LqImportPose){.view = {.rotation = LQ_QUAT_IDENTITY, .lens = lq_default_lens},
                          .line = line};
}

LqValue lq_import_pose_get_value(const LqImportPose *pose, LqChannel channel) {
    return channel == LQ_CHANNEL_TRANSLATION ? lq_value_from_vec3(pose->view.translation)
           : channel == LQ_CHANNEL_ROTATION  ? lq_value_from_quat(pose->view.rotation)
                                             : lq_channel_get(channel, &pose->view.lens);
}

const char *lq_trajectory_intern(LqTrajectory *trajectory, const char *text) {
    return g_string_chunk_insert_const(trajectory->texts, text);
}

char *lq_trajectory_format_location(const LqTrajectory *trajectory, const LqImportPose *pose) {
    return trajectory->list ? g_strdup_printf("%s[%u]", trajectory->list, pose->line)
                            : g_strdup_printf(_("line %u"), pose->line);
}

LqProblem *lq_trajectory_report(const LqTrajectory *trajectory, const LqImportPose *pose,
                                LqProblemKind kind, const char *format, ...) {
    g_autofree char *place = pose ? lq_trajectory_format_location(trajectory, pose) : NULL;
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem =
        lq_problems_add_va(trajectory->problems, kind, trajectory->path, place, format, arguments);
    va_end(arguments);
    return problem;
}

gboolean lq_trajectory_approximate(LqTrajectory *trajectory, const LqImportPose *pose,
                                   const char *what) {
    if (trajectory->has_approximated)
        return TRUE;
    LqProblem *problem = lq_trajectory_report(
        trajectory, pose, LQ_PROBLEM_UNSUPPORTED,
        _("the lens has %s, and Luseq's is a pinhole with square pixels"), what);
    if (trajectory->options->approximates_lens)
        lq_problem_make_warning(problem);
    else
        lq_problem_set_repair(problem, _("%s ignores that."),
                              lq_phrase_with_label(trajectory->problems, "`luseq import --pinhole`",
                                                   _("The option Pinhole Lens")));
    return trajectory->has_approximated = problem->is_warning;
}

/* A file that gives a lens decides all its intrinsics, even those that it omits. */
static void add_intrinsic_channels(LqTrajectory *trajectory, const LqLens *lens) {
    static const LqChannel channels[] = {LQ_CHANNEL_PROJECTION, LQ_CHANNEL_FOV_Y,
                                         LQ_CHANNEL_ORTHO_HEIGHT, LQ_CHANNEL_SHIFT_X,
                                         LQ_CHANNEL_SHIFT_Y};
    for (guint i = 0; i < G_N_ELEMENTS(channels); i++)
        if (lq_channel_is_relevant(channels[i], lens))
            lq_channels_add(&trajectory->channels, channels[i]);
}

static gboolean calibrate(LqTrajectory *trajectory, LqImportPose *pose, const LqCalibration *c) {
    if (c->distortion && !lq_trajectory_approximate(trajectory, pose, c->distortion))
        return FALSE;
    if (c->distortion && c->fx == 0 && c->fy == 0) /* a panorama has no focal length to keep */
        return TRUE;
    if (!(c->fx > 0 && c->fy > 0 && c->width > 0 && c->height > 0))
        return lq_trajectory_fail(trajectory, pose, LQ_PROBLEM_BAD_VALUE,
                                  _("a lens needs focal lengths and an image size above 0"));
    if (fabs(c->fx / c->fy - 1) * c->width / 2 > SQUARE_TOLERANCE) {
        g_autofree char *what =
            g_strdup_printf(_("non-square pixels (fx %s, fy %s)"), lq_number_format(c->fx).text,
                            lq_number_format(c->fy).text);
        if (!lq_trajectory_approximate(trajectory, pose, what))
            return FALSE;
    }
    lq_lens_set_intrinsics(&pose->view.lens, (LqIntrinsics){c->fy, c->cx, c->cy}, c->width,
                           c->height);
    add_intrinsic_channels(trajectory, &pose->view.lens);
    if (trajectory->width == 0) {
        trajectory->width = c->width;
        trajectory->height = c->height;
    }
    return TRUE;
}

gboolean lq_trajectory_set_lens(LqTrajectory *trajectory, LqImportPose *pose,
                                const LqCalibration *calibration) {
    /* A lens from the options replaces this one in lq_trajectory_add. */
    return trajectory->options->lens || calibrate(trajectory, pose, calibration);
}

gboolean lq_trajectory_set_field_of_view(LqTrajectory *trajectory, LqImportPose *pose,
                                         double degrees) {
    if (!(degrees > 0 && degrees < 180))
        return lq_trajectory_fail(
            trajectory, pose, LQ_PROBLEM_BAD_VALUE,
            _("the field of view is %s degrees, and must be between 0 and 180"),
            lq_number_format(degrees).text);
    pose->view.lens.fov_y = lq_radians(degrees);
    add_intrinsic_channels(trajectory, &lq_default_lens);
    return TRUE;
}

static gboolean check_values(const LqTrajectory *trajectory, const LqImportPose *pose) {
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++) {
        if (!lq_channels_have(&trajectory->channels, channel))
            continue;
        LqValue value = lq_import_pose_get_value(pose, channel);
        if (!lq_property_allows(&lq_channels[channel], &value))
            return lq_trajectory_fail(
                trajectory, pose, LQ_PROBLEM_BAD_VALUE, "%s",
                lq_property_describe_fault(trajectory->problems, &lq_channels[channel], &value));
    }
    return TRUE;
}

static gboolean apply_given_lens(LqTrajectory *trajectory, LqImportPose *pose) {
    const LqOpenCvLens *lens = trajectory->options->lens;
    pose->view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
    return calibrate(trajectory, pose,
                     &(LqCalibration){lens->fx, lens->fy, lens->cx + 0.5, lens->cy + 0.5,
                                      lens->width, lens->height});
}

gboolean lq_trajectory_add(LqTrajectory *trajectory, LqImportPose *pose) {
    g_autoptr(GError) error = NULL;
    if (trajectory->poses->len == LQ_MAX_POSES)
        return lq_trajectory_fail(trajectory, pose, LQ_PROBLEM_LIMIT,
                                  _("the file exceeds the limit of %d poses"), LQ_MAX_POSES);
    if (!lq_rotation_normalize(&pose->view.rotation, &error))
        return lq_trajectory_fail(trajectory, pose, LQ_PROBLEM_BAD_VALUE, "%s", error->message);
    if (trajectory->options->lens && !apply_given_lens(trajectory, pose))
        return FALSE;
    g_array_append_val(trajectory->poses, *pose);
    return check_values(trajectory, pose) && !g_cancellable_is_cancelled(trajectory->cancellable);
}

gboolean lq_trajectory_add_lost(LqTrajectory *trajectory, const LqImportPose *pose) {
    if (trajectory->lost_count++ == 0)
        trajectory->first_lost_line = pose->line;
    return TRUE;
}

guint lq_trajectory_count_rows(const LqTrajectory *trajectory) {
    return trajectory->poses->len + trajectory->lost_count;
}

gboolean lq_trajectory_has_file(const LqTrajectory *trajectory, const char *path) {
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(GBytes) bytes = lq_source_read(trajectory->source, path, LQ_MAX_POSE_BYTES, NULL);
    return bytes != NULL;
}

gboolean lq_trajectory_next_line(LqTrajectory *trajectory, LqLineReader *lines,
                                 gboolean *has_failed) {
    while (lq_lines_next(lines)) {
        gboolean is_comment = !lq_lines_split(lines);
        *has_failed = g_cancellable_is_cancelled(trajectory->cancellable) ||
                      (is_comment && !lq_lines_read_applied_transform(lines, &trajectory->applied,
                                                                      &trajectory->has_applied));
        if (*has_failed)
            return FALSE;
        if (!is_comment && lines->fields->len > 0 &&
            (lines->has_begun || !lq_lines_is_title(lines)))
            return lines->has_begun = TRUE;
        if (!lines->has_begun && lines->on_title)
            lines->on_title(lines->title_data, lines);
    }
    *has_failed = !lq_lines_check_decimal_mark(lines, ' ');
    return FALSE;
}

gboolean lq_trajectory_read_lines(LqTrajectory *trajectory, LqLineFunc read_line, gpointer data) {
    g_auto(LqLineReader) lines = {0};
    gboolean has_failed =
        !lq_lines_open(&lines, trajectory->source, trajectory->path, trajectory->problems);
    while (!has_failed && lq_trajectory_next_line(trajectory, &lines, &has_failed))
        has_failed = !read_line(trajectory, &lines, data);
    return !has_failed;
}
