/* From the poses as a file lists them to poses in the World, in order of time. */
#include "formats/formats.h"
#include "formats/pose-json.h"

/* Metres and radians between two readings of one moment. */
#define SAME_READING 0.01
/* A first time past this many seconds is a clock's, not a shot's. */
#define CLOCK_TIME 86400
/* No date is this many seconds after 1970. */
#define LATEST_DATE 1e11L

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

/* Trackers do report one moment twice. Two different poses are a mistake. */
static gboolean drop_repeats(LqTrajectory *trajectory) {
    guint kept = 1, count = trajectory->poses->len;
    for (guint i = 1; i < count; i++) {
        const LqImportPose *last = get_pose(trajectory, kept - 1), *pose = get_pose(trajectory, i);
        if (pose->time != last->time) {
            *get_pose(trajectory, kept++) = *pose;
        } else if (lq_vec3_distance(pose->view.translation, last->view.translation) >
                       SAME_READING ||
                   lq_quat_angle_between(pose->view.rotation, last->view.rotation) > SAME_READING) {
            g_autofree char *other = lq_trajectory_format_location(trajectory, last);
            lq_trajectory_report(trajectory, pose, LQ_PROBLEM_REPEATED,
                                 _("this is another pose for the time of %s"), other);
            return FALSE;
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
    for (; steps < G_N_ELEMENTS(names) && get_pose(trajectory, 0)->time * unit > LATEST_DATE;
         steps++)
        unit /= 1000;
    if (steps > 0)
        lq_trajectory_warn(trajectory, _("its times are read as %s since 1970"),
                           _(names[steps - 1]));
    return unit;
}

static gboolean settle_times(LqTrajectory *trajectory, LqRatio rate) {
    gboolean is_images = trajectory->timing == LQ_TIMING_IMAGES;
    g_array_sort(trajectory->poses, is_images ? compare_images : compare_times);
    for (guint i = 0; is_images && i < trajectory->poses->len; i++)
        get_pose(trajectory, i)->time = i;
    if (!drop_repeats(trajectory))
        return FALSE;
    long double unit = find_unit(trajectory, rate), first = get_pose(trajectory, 0)->time;
    gboolean trims = trajectory->options->animation.trim || first < 0 || first * unit > CLOCK_TIME;
    for (guint i = 0; i < trajectory->poses->len; i++)
        get_pose(trajectory, i)->time =
            (get_pose(trajectory, i)->time - (trims ? first : 0)) * unit;
    return TRUE;
}

static gboolean choose_space(LqTrajectory *trajectory) {
    const LqFileImportOptions *options = trajectory->options;
    if (options->dataparser)
        return lq_dataparser_load(trajectory->source, options->dataparser, &trajectory->change,
                                  trajectory->problems);
    LqUpAxis usual = lq_format_handlers[options->format].up;
    if (options->up != LQ_AXIS_DEFAULT) {
        trajectory->change = lq_similarity_new(options->up, (LqVec3){0});
    } else if (!trajectory->records_change && usual == LQ_AXIS_Z) {
        trajectory->change = lq_similarity_new(usual, (LqVec3){0});
        lq_problem_set_repair(
            lq_trajectory_warn(trajectory,
                               _("it has no applied_transform, so its +Z is taken to be up")),
            _("--up y leaves it as it is."));
    }
    return TRUE;
}

static void report_size(const LqTrajectory *trajectory) {
    if (trajectory->width == 0 || (trajectory->width == lq_default_render_settings.width &&
                                   trajectory->height == lq_default_render_settings.height))
        return;
    lq_problem_set_repair(
        lq_trajectory_warn(trajectory, _("a sequence does not keep the size of the images")),
        _("Render with --size %.0fx%.0f for the same pixels."), trajectory->width,
        trajectory->height);
}

gboolean lq_trajectory_normalize(LqTrajectory *trajectory, LqRatio rate) {
    if (trajectory->poses->len == 0) {
        lq_trajectory_report(trajectory, NULL, LQ_PROBLEM_BAD_VALUE, _("the file holds no poses"));
        return FALSE;
    }
    if (!settle_times(trajectory, rate) || !choose_space(trajectory))
        return FALSE;
    for (guint i = 0; i < trajectory->poses->len; i++) {
        LqView *view = &get_pose(trajectory, i)->view;
        *view = lq_similarity_apply_inverse(&trajectory->change, view);
        if (i > 0)
            view->rotation =
                lq_quat_align(get_pose(trajectory, i - 1)->view.rotation, view->rotation);
    }
    report_size(trajectory);
    return TRUE;
}
