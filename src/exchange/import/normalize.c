/* Sorts a file's poses by time, and converts them to seconds and to World space. */
#include "formats/formats.h"
#include "formats/pose-json.h"

/* Two poses at one time are duplicates if they are this close, in metres and radians. */
#define DUPLICATE_TOLERANCE 0.01
/* A first time beyond this many seconds is a wall-clock time. */
#define WALL_CLOCK_SECONDS 86400
/* A larger time must be in a unit smaller than seconds. */
#define MAX_SECONDS 1e11L
/* Unix times from 1989 to 2096. */
#define FIRST_UNIX_SECOND 6e8L
#define LAST_UNIX_SECOND 4e9L
/* If more than one row in this many contradicts another, the times themselves are wrong. */
#define ROWS_PER_CORRECTION 4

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

static gboolean is_same_pose(const LqImportPose *a, const LqImportPose *b) {
    return lq_vec3_distance(a->view.translation, b->view.translation) <= DUPLICATE_TOLERANCE &&
           lq_quat_angle_between(a->view.rotation, b->view.rotation) <= DUPLICATE_TOLERANCE;
}

static gboolean check_corrections(const LqTrajectory *trajectory) {
    guint count = 0, first = 0;
    for (guint i = 1; i < trajectory->poses->len; i++) {
        const LqImportPose *pose = get_pose(trajectory, i);
        if (pose->time == pose[-1].time && !is_same_pose(pose, pose - 1) && count++ == 0)
            first = i;
    }
    if (count <= (trajectory->timing == LQ_TIMING_SECONDS
                      ? trajectory->poses->len / ROWS_PER_CORRECTION
                      : 0))
        return TRUE;
    g_autofree char *other =
        lq_trajectory_format_location(trajectory, get_pose(trajectory, first - 1));
    return lq_fail_with_repair(
        lq_trajectory_report(trajectory, get_pose(trajectory, first), LQ_PROBLEM_REPEATED,
                             _("this pose has the same time as %s, but differs from it"), other),
        _("Check that the times were not rounded, and that the file follows one camera."));
}

/* A tracker that corrects itself repeats a timestamp, so the last pose at each time counts. */
static void drop_repeats(LqTrajectory *trajectory) {
    guint kept = 0, count = trajectory->poses->len;
    for (guint i = 0; i < count; i++)
        if (i + 1 == count || get_pose(trajectory, i)->time != get_pose(trajectory, i + 1)->time)
            *get_pose(trajectory, kept++) = *get_pose(trajectory, i);
    g_array_set_size(trajectory->poses, kept);
    if (kept < count)
        lq_trajectory_warn(trajectory, _("poses whose time a later one repeats were left out: %u"),
                           count - kept);
}

/* Seconds in one unit of the file's times; 0 after an error. */
static long double find_unit(const LqTrajectory *trajectory, LqRatio rate) {
    static const char *const names[] = {N_("milliseconds"), N_("microseconds"), N_("nanoseconds")};
    const LqImportPose *first = get_pose(trajectory, 0);
    if (trajectory->timing != LQ_TIMING_SECONDS)
        return (long double)rate.den / rate.num;
    if (first->time <= MAX_SECONDS)
        return 1;
    long double unit = 1;
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        unit /= 1000;
        if (first->time * unit >= FIRST_UNIX_SECOND && first->time * unit <= LAST_UNIX_SECOND) {
            lq_trajectory_warn(trajectory, _("the file's times are read as %s since 1970"),
                               _(names[i]));
            return unit;
        }
    }
    lq_problem_set_repair(
        lq_trajectory_report(
            trajectory, first, LQ_PROBLEM_BAD_VALUE,
            _("this time is too large for seconds, and is no date in another unit")),
        _("Give the unit in the column's heading, as in \"time [ns]\"."));
    return 0;
}

static gboolean normalize_times(LqTrajectory *trajectory, LqRatio rate) {
    gboolean is_images = trajectory->timing == LQ_TIMING_IMAGES;
    g_array_sort(trajectory->poses, is_images ? compare_images : compare_times);
    for (guint i = 0; is_images && i < trajectory->poses->len; i++)
        get_pose(trajectory, i)->time = i;
    if (!check_corrections(trajectory))
        return FALSE;
    drop_repeats(trajectory);
    long double unit = find_unit(trajectory, rate), first = get_pose(trajectory, 0)->time;
    gboolean trims =
        trajectory->options->animation.trim || first < 0 || first * unit > WALL_CLOCK_SECONDS;
    for (guint i = 0; i < trajectory->poses->len; i++)
        get_pose(trajectory, i)->time =
            (get_pose(trajectory, i)->time - (trims ? first : 0)) * unit;
    return unit > 0;
}

static const char *name_up_option(LqProblems *problems, LqUpAxis up) {
    static const char *const labels[] = {NULL, "+Y", "+Z", "−Y"};
    return lq_phrase_with_label(problems, lq_phrase(problems, "--up %s", lq_up_axis_names[up]),
                                lq_phrase(problems, _("the Up Axis %s"), labels[up]));
}

/* The file's axes may be the World's, so only the user can tell whether to turn it. */
static void suggest_up(const LqTrajectory *trajectory, LqUpAxis assumed) {
    LqVec3 sum = {0};
    LQ_EACH_IN_ARRAY (const LqImportPose, pose, trajectory->poses)
        sum = lq_vec3_add(sum, lq_quat_rotate(pose->view.rotation, (LqVec3){0, 1, 0}));
    LqUpAxis found = lq_up_axis_find(lq_vec3_scale(sum, 1.0 / trajectory->poses->len));
    if (found != LQ_AXIS_DEFAULT && found != assumed &&
        lq_channels_have(&trajectory->channels, LQ_CHANNEL_ROTATION))
        lq_problem_set_repair(
            lq_trajectory_warn(trajectory, _("the file does not say which way is up, and its "
                                             "cameras arrive on their side or upside down")),
            _("To stand them upright, use %s."), name_up_option(trajectory->problems, found));
}

static gboolean choose_transform(LqTrajectory *trajectory) {
    const LqFileImportOptions *options = trajectory->options;
    const LqFormat *format = &lq_formats[options->format];
    if (options->dataparser)
        return lq_dataparser_load(trajectory->source, options->dataparser, options->up,
                                  &trajectory->applied, trajectory->problems);
    if (options->up != LQ_AXIS_DEFAULT) {
        trajectory->applied = lq_similarity_new(options->up, (LqVec3){0});
    } else if (!trajectory->has_applied) {
        trajectory->applied = lq_similarity_new(format->up, (LqVec3){0});
        if (format->up == LQ_AXIS_Z && format->options & LQ_TAKES_WORLD_TRANSFORM)
            lq_problem_set_repair(
                lq_trajectory_warn(
                    trajectory, _("the file has no applied_transform, so +Z is assumed to be up")),
                _("To keep the file's axes, use %s."),
                name_up_option(trajectory->problems, LQ_AXIS_Y));
        else if (options->format != LQ_FORMAT_EUROC && options->format != LQ_FORMAT_CHAN)
            suggest_up(trajectory, format->up);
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
    if (trajectory->lost_count > 0)
        lq_trajectory_warn(
            trajectory,
            _("rows with no pose, where tracking was lost, were left out: %u, first at line %u"),
            trajectory->lost_count, trajectory->first_lost_line);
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
