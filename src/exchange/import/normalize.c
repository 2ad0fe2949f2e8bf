/* Sorts a file's poses by time, and converts them to seconds and to World space. */
#include "formats/formats.h"
#include "formats/pose-json.h"

/* Two poses at one time are duplicates if they are this close, in metres and radians. */
#define DUPLICATE_TOLERANCE 0.01
/* A first time beyond this many seconds is a wall-clock time. */
#define WALL_CLOCK_SECONDS 86400
/* A larger Unix time must be in a unit smaller than seconds. */
#define MAX_UNIX_SECONDS 1e11L

static LqImportPose *get_pose(const LqTrajectory *trajectory, guint index) {
    return &g_array_index(trajectory->poses, LqImportPose, index);
}

static int compare_times(gconstpointer a, gconstpointer b) {
    const LqImportPose *first = a, *second = b;
    return (first->time > second->time) - (first->time < second->time);
}

static int compare_images(gconstpointer a, gconstpointer b) {
    return strverscmp(((const LqImportPose *)a)->image, ((const LqImportPose *)b)->image);
}

/* Trackers do repeat timestamps. Two different poses at one time are an error. */
static gboolean drop_duplicates(LqTrajectory *trajectory) {
    guint kept = 1, count = trajectory->poses->len;
    for (guint i = 1; i < count; i++) {
        const LqImportPose *last = get_pose(trajectory, kept - 1), *pose = get_pose(trajectory, i);
        if (pose->time != last->time) {
            *get_pose(trajectory, kept++) = *pose;
        } else if (lq_vec3_distance(pose->view.translation, last->view.translation) >
                       DUPLICATE_TOLERANCE ||
                   lq_quat_angle_between(pose->view.rotation, last->view.rotation) >
                       DUPLICATE_TOLERANCE) {
            g_autofree char *other = lq_trajectory_format_location(trajectory, last);
            return lq_trajectory_fail(trajectory, pose, LQ_PROBLEM_REPEATED,
                                      _("this pose has the same time as %s, but differs from it"),
                                      other);
        }
    }
    g_array_set_size(trajectory->poses, kept);
    if (kept < count)
        lq_trajectory_warn(trajectory,
                           _("poses that repeat an earlier one's time were left out: %u"),
                           count - kept);
    return TRUE;
}

/* Seconds in one unit of the file's times. */
static long double find_unit(const LqTrajectory *trajectory, LqRatio rate) {
    static const char *const names[] = {N_("milliseconds"), N_("microseconds"), N_("nanoseconds")};
    if (trajectory->timing != LQ_TIMING_SECONDS)
        return (long double)rate.den / rate.num;
    long double unit = 1;
    guint steps = 0;
    for (; steps < G_N_ELEMENTS(names) && get_pose(trajectory, 0)->time * unit > MAX_UNIX_SECONDS;
         steps++)
        unit /= 1000;
    if (steps > 0)
        lq_trajectory_warn(trajectory, _("the file's times are read as %s since 1970"),
                           _(names[steps - 1]));
    return unit;
}

static gboolean normalize_times(LqTrajectory *trajectory, LqRatio rate) {
    gboolean is_images = trajectory->timing == LQ_TIMING_IMAGES;
    g_array_sort(trajectory->poses, is_images ? compare_images : compare_times);
    for (guint i = 0; is_images && i < trajectory->poses->len; i++)
        get_pose(trajectory, i)->time = i;
    if (!drop_duplicates(trajectory))
        return FALSE;
    long double unit = find_unit(trajectory, rate), first = get_pose(trajectory, 0)->time;
    gboolean trims =
        trajectory->options->animation.trim || first < 0 || first * unit > WALL_CLOCK_SECONDS;
    for (guint i = 0; i < trajectory->poses->len; i++)
        get_pose(trajectory, i)->time =
            (get_pose(trajectory, i)->time - (trims ? first : 0)) * unit;
    return TRUE;
}

static gboolean choose_transform(LqTrajectory *trajectory) {
    const LqFileImportOptions *options = trajectory->options;
    if (options->dataparser)
        return lq_dataparser_load(trajectory->source, options->dataparser, &trajectory->applied,
                                  trajectory->problems);
    LqUpAxis default_up = lq_formats[options->format].up;
    if (options->up != LQ_AXIS_DEFAULT) {
        trajectory->applied = lq_similarity_new(options->up, (LqVec3){0});
    } else if (!trajectory->has_applied && default_up == LQ_AXIS_Z) {
        trajectory->applied = lq_similarity_new(default_up, (LqVec3){0});
        lq_problem_set_repair(
            lq_trajectory_warn(trajectory,
                               _("the file has no applied_transform, so +Z is assumed to be up")),
            _("To keep the file's axes, use %s."),
            lq_phrase_with_label(trajectory->problems, "--up y", _("the Up Axis +Y")));
    }
    return TRUE;
}

static void report_size(const LqTrajectory *trajectory) {
    if (trajectory->width == 0 || (trajectory->width == lq_default_render_settings.width &&
                                   trajectory->height == lq_default_render_settings.height))
        return;
    lq_problem_set_repair(
        lq_trajectory_warn(trajectory, _("a sequence does not keep the size of the images")),
        _("Render at a size of %.0fx%.0f for the same pixels."), trajectory->width,
        trajectory->height);
}

gboolean lq_trajectory_normalize(LqTrajectory *trajectory, LqRatio rate) {
    if (trajectory->poses->len == 0)
        return lq_trajectory_fail(trajectory, NULL, LQ_PROBLEM_BAD_VALUE,
                                  _("the file holds no poses"));
    if (!normalize_times(trajectory, rate) || !choose_transform(trajectory))
        return FALSE;
    for (guint i = 0; i < trajectory->poses->len; i++) {
        LqView *view = &get_pose(trajectory, i)->view;
        *view = lq_similarity_apply_inverse(&trajectory->applied, view);
        if (i > 0)
            view->rotation =
                lq_quat_align(get_pose(trajectory, i - 1)->view.rotation, view->rotation);
    }
    report_size(trajectory);
    return TRUE;
}
