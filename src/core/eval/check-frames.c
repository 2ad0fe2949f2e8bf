/* Whether a run of frames can be sampled and seen, decided without visiting them. */
#include "eval/plan-private.h"

static LqProblem *report(const LqPlan *plan, LqProblems *problems, LqProblemKind kind,
                         const char *place, const char *message) {
    return lq_problems_add(problems, kind, plan->sequence->file, place, "%s", message);
}

gboolean lq_plan_get_default_frames(const LqPlan *plan, const LqClock *clock, LqFrameRange *out,
                                    LqProblems *problems) {
    guint64 count;
    if (lq_clock_count_frames_before(clock, lq_time_from_tick(plan->sequence->range.end), &count)) {
        *out = (LqFrameRange){0, count, 1};
        return TRUE;
    }
    lq_problem_set_repair(
        report(plan, problems, LQ_PROBLEM_LIMIT, "rate",
               _("At this rate the frames of the range cannot be counted in 64 bits")),
        _("Use a shorter range, or a simpler rate"));
    return FALSE;
}

/* Every frame's time is a multiple of 1/den ticks, and a child's of a fraction that follows from
 * its parent's: if these fit, so does each time. */
static gboolean check_children(const LqPlan *plan, LqRatio period, LqProblems *problems) {
    g_autofree guint64 *dens = g_new(guint64, plan->timelines->len);
    dens[0] = period.den;
    for (guint i = 1; i < plan->timelines->len; i++) {
        const LqPlanTimeline *timeline = lq_plan_get_timeline(plan, i);
        if (!g_uint64_checked_mul(&dens[i], dens[timeline->parent->index], timeline->scale.den)) {
            g_autofree char *place = g_strdup_printf("subsequences[\"%s\"]", timeline->id);
            LqProblem *problem =
                report(plan, problems, LQ_PROBLEM_LIMIT, place,
                       _("At this rate and speed its times have no exact form in 64 bits"));
            lq_problem_set_repair(lq_problem_add_id(problem, timeline->id),
                                  _("Use a simpler speed"));
            return FALSE;
        }
        dens[i] = lq_ratio_new(timeline->scale.num, dens[i]).den;
    }
    return TRUE;
}

static gboolean check_times(const LqPlan *plan, const LqClock *clock, LqFrameRange frames,
                            LqProblems *problems) {
    LqRatio period;
    LqTime last;
    if (lq_clock_get_period(clock, &period) &&
        lq_clock_get_time(clock, lq_frame_range_get_last(frames), &last))
        return check_children(plan, period, problems);
    lq_problem_set_repair(
        lq_problems_add(problems, LQ_PROBLEM_LIMIT, plan->sequence->file, NULL,
                        _("Frame %" PRIu64 " has no exact time in 64 bits of ticks"),
                        lq_frame_range_get_last(frames)),
        _("Ask for earlier frames, or a simpler rate"));
    return FALSE;
}

/* The first frame asked for that is at or after `tick`. */
static gboolean find_frame_from(const LqClock *clock, LqFrameRange frames, LqTick tick,
                                guint64 *out) {
    guint64 frame;
    if (!lq_clock_count_frames_before(clock, lq_time_from_tick(tick), &frame) ||
        frame > lq_frame_range_get_last(frames))
        return FALSE;
    *out = frames.first +
           lq_frame_range_count((LqFrameRange){frames.first, frame, frames.step}) * frames.step;
    return TRUE;
}

/* Between two cuts, either of which may be NULL. */
static gboolean check_gap(const LqPlan *plan, const LqClock *clock, LqFrameRange frames,
                          const LqCut *before, const LqCut *after, LqProblems *problems) {
    guint64 frame;
    LqTime time;
    if (!find_frame_from(clock, frames, before ? before->range.end : 0, &frame) ||
        !lq_clock_get_time(clock, frame, &time) || (after && time.whole >= after->range.start))
        return TRUE;
    g_autofree char *where =
        before && after
            ? g_strdup_printf(_("between the cuts \"%s\" and \"%s\""), before->id, after->id)
        : before ? g_strdup_printf(_("after the last cut, \"%s\""), before->id)
        : after  ? g_strdup_printf(_("before the first cut, \"%s\""), after->id)
                 : NULL;
    LqProblem *problem = lq_problems_add(problems, LQ_PROBLEM_NO_VIEW, plan->sequence->file, "cuts",
                                         _("No camera covers frame %" PRIu64 ", %s"), frame, where);
    if (before)
        lq_problem_add_id(problem, before->id);
    if (after)
        lq_problem_add_id(problem, after->id);
    lq_problem_set_repair(problem, _("Lengthen a cut, add one, or ask for other frames"));
    return FALSE;
}

static gboolean check_cameras(const LqPlan *plan, const LqPlanTimeline *root,
                              LqProblems *problems) {
    if (root->only_camera || root->blends.count > 0)
        return TRUE;
    if (root->camera_count == 0)
        lq_problem_set_repair(
            report(plan, problems, LQ_PROBLEM_NO_VIEW, "bindings", _("The sequence has no camera")),
            _("Add a binding of the kind \"camera\""));
    else
        lq_problem_set_repair(
            report(plan, problems, LQ_PROBLEM_NO_VIEW, "cuts",
                   _("There are several cameras, and nothing chooses between them")),
            _("Add cuts, or a gameplay blend"));
    return FALSE;
}

gboolean lq_plan_check_frames(const LqPlan *plan, const LqClock *clock, LqFrameRange frames,
                              LqProblems *problems) {
    if (lq_frame_range_count(frames) == 0) {
        report(plan, problems, LQ_PROBLEM_BAD_VALUE, NULL, _("The range of frames is empty"));
        return FALSE;
    }
    if (!check_times(plan, clock, frames, problems))
        return FALSE;
    const LqPlanTimeline *root = lq_plan_get_timeline(plan, 0);
    if (root->cuts.count == 0)
        return check_cameras(plan, root, problems);
    gboolean is_covered = TRUE;
    for (guint i = 0; i <= root->cuts.count; i++)
        is_covered &= check_gap(plan, clock, frames, i > 0 ? root->cuts.items[i - 1].cut : NULL,
                                i < root->cuts.count ? root->cuts.items[i].cut : NULL, problems);
    return is_covered;
}
