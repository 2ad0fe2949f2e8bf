/* Whether a run of frames can be sampled and seen, decided without visiting them. */
#include "eval/messages.h"
#include "eval/plan-private.h"

G_GNUC_PRINTF(6, 7)
static LqProblem *report(const LqPlan *plan, LqProblems *problems, LqProblemKind kind,
                         const char *place, const char *repair, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem =
        lq_problems_add_va(problems, kind, plan->sequence->file, place, format, arguments);
    va_end(arguments);
    return lq_problem_set_repair(problem, "%s", repair);
}

static const char *name(const LqPlan *plan, LqProblems *problems, LqPartKind kind, const char *id) {
    return lq_name_part_in(problems, plan, plan->sequence, kind, id);
}

gboolean lq_plan_get_default_frames(const LqPlan *plan, const LqClock *clock, LqFrameRange *out,
                                    LqProblems *problems) {
    guint64 count;
    if (lq_clock_count_frames_before(clock, lq_time_from_tick(plan->sequence->range.end), &count)) {
        *out = (LqFrameRange){0, count, 1};
        return TRUE;
    }
    report(plan, problems, LQ_PROBLEM_LIMIT, "rate", _("Use a shorter range, or a simpler rate"),
           _("At this frame rate the sequence has too many frames to count in 64 bits"));
    return FALSE;
}

/* Multiplies `*den` so that it bounds the denominator of any scene time, as it did of a film time.
 */
static gboolean include_speeds(const LqTimeMap *map, guint64 *den) {
    guint64 largest = 1;
    LQ_EACH (segment, *map)
        largest = MAX(largest, segment->speed.den);
    return g_uint64_checked_mul(den, *den, largest);
}

static gboolean refuse_inexact(const LqPlan *plan, const LqPlanTimeline *timeline,
                               LqProblems *problems) {
    const char *repair = _("Use a simpler speed");
    if (!timeline->parent) {
        report(plan, problems, LQ_PROBLEM_LIMIT, "cuts", repair,
               _("At this frame rate and speed, the times of a cut have no exact form in 64 bits"));
        return FALSE;
    }
    g_autofree char *place = g_strdup_printf("subsequences[\"%s\"]", timeline->id);
    lq_problem_add_id(report(plan, problems, LQ_PROBLEM_LIMIT, place, repair,
                             _("At this frame rate and speed, the times of the "
                               "sub-sequence \"%s\" have no exact form in 64 bits"),
                             name(plan, problems, LQ_PART_SUBSEQUENCE, timeline->id)),
                      timeline->id);
    return FALSE;
}

/* Every frame's time is a multiple of 1/den ticks, and a child's of a fraction that follows from
 * its parent's: if these fit, so does each time. Once shots have speeds, `dens` are only bounds, so
 * nothing can be cancelled from them. */
static gboolean check_children(const LqPlan *plan, LqRatio period, LqProblems *problems) {
    g_autofree guint64 *dens = g_new(guint64, plan->timelines->len);
    gboolean are_exact = TRUE;
    for (guint i = 0; i < plan->timelines->len; i++) {
        const LqPlanTimeline *timeline = lq_plan_get_timeline(plan, i);
        dens[i] = period.den;
        if (i > 0 &&
            !g_uint64_checked_mul(&dens[i], dens[timeline->parent->index], timeline->scale.den))
            return refuse_inexact(plan, timeline, problems);
        if (i > 0 && are_exact)
            dens[i] = lq_ratio_new(timeline->scale.num, dens[i]).den;
        if (!include_speeds(timeline->map, &dens[i]))
            return refuse_inexact(plan, timeline, problems);
        are_exact &= lq_time_map_is_identity(timeline->map);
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
    report(plan, problems, LQ_PROBLEM_LIMIT, NULL, _("Ask for earlier frames, or a simpler rate"),
           _("Frame %" PRIu64 " has no exact time in 64 bits of ticks"),
           lq_frame_range_get_last(frames));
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
    const char *first = before ? name(plan, problems, LQ_PART_CUT, before->id) : NULL;
    const char *second = after ? name(plan, problems, LQ_PART_CUT, after->id) : NULL;
    const char *where =
        !first    ? lq_phrase(problems, _("before the first cut, \"%s\""), second)
        : !second ? lq_phrase(problems, _("after the last cut, \"%s\""), first)
                  : lq_phrase(problems, _("between the cuts \"%s\" and \"%s\""), first, second);
    LqProblem *problem = report(plan, problems, LQ_PROBLEM_NO_VIEW, "cuts",
                                _("Lengthen a cut, add one, or ask for other frames"),
                                _("No camera covers frame %" PRIu64 ", %s"), frame, where);
    if (before)
        lq_problem_add_id(problem, before->id);
    if (after)
        lq_problem_add_id(problem, after->id);

    return FALSE;
}

static gboolean check_cameras(const LqPlan *plan, const LqPlanTimeline *root,
                              LqProblems *problems) {
    if (root->only_camera || root->blends.count > 0)
        return TRUE;
    if (root->camera_count == 0)
        report(
            plan, problems, LQ_PROBLEM_NO_VIEW, "bindings",
            lq_phrase_with_label(problems, _("Add a binding of the kind \"camera\""), _("Add one")),
            _("The sequence has no camera"));
    else
        report(plan, problems, LQ_PROBLEM_NO_VIEW, "cuts", _("Add cuts, or a gameplay blend"),
               _("The sequence has several cameras, and nothing chooses between them"));
    return FALSE;
}

gboolean lq_plan_check_frames(const LqPlan *plan, const LqClock *clock, LqFrameRange frames,
                              LqProblems *problems) {
    if (lq_frame_range_count(frames) == 0) {
        report(plan, problems, LQ_PROBLEM_BAD_VALUE, NULL, _("Ask for at least one frame"),
               _("The range of frames is empty"));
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
