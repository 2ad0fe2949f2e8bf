/* Follows a path that the user gives. */
#include "follow-path.h"

static const LqGenParam point =
    LQ_POINT_PARAM("point", N_("Points"), N_("The path runs through these"),
                   .automatic = N_("none"), .is_list = TRUE);
static const LqGenParam existing =
    LQ_PARAM(LQ_PARAM_PATH, "path", N_("Path"), N_("A path of the sequence, instead of points"),
             .automatic = N_("a new one"));
/* In the order of LqPathType. */
static const LqGenParam shape =
    LQ_PARAM(LQ_PARAM_CHOICE, "shape", N_("Shape"), N_("A smooth curve, or straight lines"),
             "centripetal", LQ_CHOICES("centripetal", "polyline"));
static const LqGenParam closed =
    LQ_PARAM(LQ_PARAM_FLAG, "closed", N_("Closed"), N_("Return to the first point"), "off");
static const LqGenParam timing = LQ_PARAM(LQ_PARAM_CHOICE, "timing", N_("Timing"),
                                          N_("One speed throughout, or a time for each point"),
                                          "constant", LQ_CHOICES("constant", "authored"));
static const LqGenParam point_time =
    LQ_PARAM(LQ_PARAM_TIME, "time", N_("Times"), N_("When each point is passed"),
             .automatic = N_("evenly"), .is_list = TRUE, .is_advanced = TRUE);
static const LqGenParam orientation = LQ_ORIENTATION_PARAM("path");
/* In the order of LqRailUp. */
static const LqGenParam up =
    LQ_PARAM(LQ_PARAM_CHOICE, "up", N_("Up"), N_("A level horizon, or the least twist"), "level",
             LQ_CHOICES("level", "transported"), .is_advanced = TRUE);

static gboolean find_path(LqGenContext *ctx, LqPath *path) {
    LqGenArguments points = lq_gen_get_args(ctx, &point);
    const LqGenArgument *named = lq_gen_get_arg(ctx, &existing);
    if ((points.count > 0) == (named != NULL))
        return lq_gen_fail(ctx, &point, _("give points, or a path of the sequence"));
    if (named) {
        *path = *(const LqPath *)lq_sequence_find(ctx->sequence, LQ_PART_PATH, named->id);
        path->id = named->id;
        return TRUE;
    }
    LqVec3 *local = lq_scratch_keep(ctx->scratch, g_new(LqVec3, points.count));
    for (guint i = 0; i < points.count; i++)
        local[i] = lq_gen_local_position(ctx, points.items[i].triple).vec3;
    *path = (LqPath){.type = (LqPathType)lq_gen_get_arg(ctx, &shape)->whole,
                     .points = {local, points.count},
                     .closed = lq_gen_get_arg(ctx, &closed)->whole != 0};
    return TRUE;
}

static LqGenArguments spread_times(LqGenContext *ctx, guint count) {
    LqGenArgument *times = lq_scratch_keep(ctx->scratch, g_new0(LqGenArgument, count));
    for (guint i = 0; i < count; i++)
        times[i].tick =
            ctx->range.start +
            (LqTick)round((double)(ctx->range.end - ctx->range.start) * i / (count - 1));
    return (LqGenArguments){times, count};
}

/* `times` is left empty for a constant speed. */
static gboolean find_times(LqGenContext *ctx, const LqPath *path, LqGenArguments *times) {
    guint needed = path->points.count + (path->closed ? 1 : 0);
    *times = lq_gen_get_args(ctx, &point_time);
    if (needed < 2 || (times->count == 0 && lq_gen_get_arg(ctx, &timing)->whole == 0))
        return TRUE;
    lq_invocation_set(ctx->invocation, timing.name, "authored");
    if (lq_gen_get_arg(ctx, &lq_param_speed))
        return lq_gen_fail(ctx, &lq_param_speed,
                           _("a speed cannot be combined with authored timing"));
    if (times->count == 0)
        *times = spread_times(ctx, needed);
    if (times->count != needed)
        return lq_gen_fail(ctx, &point_time, _("the path needs %u times, not %u"), needed,
                           times->count);
    return lq_gen_set_range_from_times(ctx, *times, &point_time);
}

static gboolean travel(LqGenContext *ctx) {
    LqPath path = {0};
    LqGenArguments times;
    ctx->rail.up = (LqRailUp)lq_gen_get_arg(ctx, &up)->whole;
    return find_path(ctx, &path) && find_times(ctx, &path, &times) &&
           lq_gen_follow_path(ctx, &path, times, &orientation);
}

const LqGenerator lq_generator_travel = {
    "travel",
    N_("Travel Along a Path"),
    N_("Follow a path through points, by duration or by speed"),
    "--point 0,1.6,8 --point 3,1.6,3 --point 0,2,-2 --speed 2",
    1,
    LQ_PARAMS(&lq_param_start, &lq_param_end, &lq_param_speed, &point, &existing, &shape, &closed,
              &timing, &point_time, &lq_param_easing, &orientation, &lq_param_look_at,
              &lq_param_target, &up, &lq_param_angle_tolerance),
    .run = travel,
};
