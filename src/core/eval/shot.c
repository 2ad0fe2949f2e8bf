/* Which camera is the view: cuts and their blends, children's views, and gameplay blends. */
#include "eval/frame-private.h"

typedef struct {
    const LqFrame *frame;
    const LqLocalTime *earlier; /* NULL after a seek */
} Chooser;

static gboolean choose(const Chooser *chooser, const LqPlanTimeline *timeline, LqShot *shot);

static double ease(LqEasing easing, LqTime time, LqRange range) {
    return lq_cubic_at(lq_cubic_from_easing(easing), lq_range_get_progress(range, time));
}

static LqShot get_camera_shot(const Chooser *chooser, const LqPlanBinding *camera) {
    return (LqShot){lq_frame_get_camera_view(chooser->frame, camera), camera, .fade = 1,
                    .dissolve_alpha = 1};
}

static gboolean get_source_shot(const Chooser *chooser, LqViewSource source, LqShot *shot) {
    LqShot inner = {0};
    if (source.camera)
        inner = get_camera_shot(chooser, source.camera);
    else if (!source.child || !chooser->frame->local_times[source.child->index].is_active ||
             !choose(chooser, source.child, &inner))
        return FALSE;
    *shot =
        (LqShot){inner.view,         inner.camera,         .discontinuities = inner.discontinuities,
                 .fade = inner.fade, inner.dissolve_alpha, inner.dissolve_from,
                 inner.dissolving};
    return TRUE;
}

static double get_fade(const LqCut *cut, LqTime time) {
    return lq_fade_at(lq_time_since(time, cut->range.start), cut->range.end - cut->range.start,
                      cut->fade_in, cut->fade_out);
}

static gboolean is_in_blend(const LqPlanCut *cut, LqTime time) {
    LqTick start = cut->cut->range.start;
    return (cut->from.camera || cut->from.child) &&
           lq_range_contains((LqRange){start, start + cut->cut->blend}, time);
}

static double get_blend_alpha(const LqCut *cut, LqTime time) {
    time.whole = time.whole - cut->range.start + cut->blend_head;
    return ease(cut->curve, time, (LqRange){0, cut->blend_head + cut->blend + cut->blend_tail});
}

static void apply_blend(const Chooser *chooser, const LqPlanTimeline *timeline,
                        const LqPlanCut *cut, LqTime time, LqShot *shot) {
    LqShot from;
    if (cut->cut->transition == LQ_TRANSITION_DISSOLVE) {
        shot->dissolve_alpha = get_blend_alpha(cut->cut, time);
        shot->dissolve_from = cut->from.camera ? cut->from.camera->id : cut->from.child->id;
        shot->dissolving = timeline->index;
    } else if (get_source_shot(chooser, cut->from, &from)) {
        shot->blend_from = from.camera;
        shot->blend_alpha = get_blend_alpha(cut->cut, time);
        shot->view = lq_view_mix(&from.view, &shot->view, shot->blend_alpha);
        shot->discontinuities |= from.discontinuities;
    }
}

static gboolean choose_outgoing(const Chooser *chooser, const LqPlanCut *cut, LqTime time,
                                LqShot *shot) {
    if (!is_in_blend(cut, time) || !get_source_shot(chooser, cut->from, shot))
        return FALSE;
    if (cut->before)
        shot->fade *= get_fade(cut->before, time);
    return TRUE;
}

/* A child's first and last cuts extend beyond their ranges, as its first and last keys do. The
 * root's cuts must cover the time. */
static gboolean choose_cut(const Chooser *chooser, const LqPlanTimeline *timeline, LqTime time,
                           LqShot *shot) {
    const LqPlanCut *cut = lq_timeline_find_cut(timeline, time);
    if (timeline == chooser->frame->outgoing)
        return choose_outgoing(chooser, cut, time, shot);
    if ((!timeline->parent && !lq_range_contains(cut->cut->range, time)) ||
        !get_source_shot(chooser, cut->shown, shot))
        return FALSE;
    shot->cut = cut->cut;
    shot->fade *= get_fade(cut->cut, time);
    if (is_in_blend(cut, time))
        apply_blend(chooser, timeline, cut, time, shot);
    return TRUE;
}

static LqShot get_gameplay_shot(const Chooser *chooser, const LqPlanGameplayBlend *blend) {
    LqShot shot = get_camera_shot(chooser, blend->gameplay);
    if (chooser->frame->has_gameplay_camera)
        shot.view = chooser->frame->gameplay_camera;
    return shot;
}

static double get_gameplay_alpha(const LqGameplayBlend *blend, LqTime time) {
    if (lq_range_contains(blend->blend_in, time))
        return ease(blend->curve, time, blend->blend_in);
    return lq_range_contains(blend->blend_out, time)
               ? 1 - ease(blend->curve, time, blend->blend_out)
               : 1;
}

static void mix_gameplay(const Chooser *chooser, const LqPlanGameplayBlend *blend, LqTime time,
                         LqShot *shot) {
    LqView gameplay = get_gameplay_shot(chooser, blend).view;
    shot->gameplay = blend->blend;
    shot->gameplay_alpha = get_gameplay_alpha(blend->blend, time);
    shot->view = lq_view_mix(&gameplay, &shot->view, shot->gameplay_alpha);
    LQ_EACH (control, blend->blend->control_states)
        if (lq_range_contains(control->range, time))
            shot->control = control;
}

static gboolean choose_view(const Chooser *chooser, const LqPlanTimeline *timeline, LqTime time,
                            LqShot *shot) {
    const LqPlanGameplayBlend *blend = NULL;
    LQ_EACH (each, timeline->blends)
        if (!blend || each->blend->blend_in.start <= time.whole)
            blend = each;
    gboolean is_blending =
        blend && lq_range_contains(
                     (LqRange){blend->blend->blend_in.start, blend->blend->blend_out.end}, time);
    if (timeline->cuts.count > 0) {
        if (!choose_cut(chooser, timeline, time, shot))
            return FALSE;
    } else if (blend) {
        *shot = is_blending ? get_camera_shot(chooser, blend->cinematic)
                            : get_gameplay_shot(chooser, blend);
    } else if (timeline->only_camera) {
        *shot = get_camera_shot(chooser, timeline->only_camera);
    } else {
        return FALSE;
    }
    if (is_blending)
        mix_gameplay(chooser, blend, time, shot);
    return TRUE;
}

static guint count_breaks_until(const LqPlanTimeline *timeline, LqTime time) {
    guint low = 0, high = timeline->breaks.count;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (timeline->breaks.items[middle] <= time.whole)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Whether the timeline, or one that holds it, has looped or cut to another scene time. */
static LqDiscontinuities find_jump(const Chooser *chooser, const LqPlanTimeline *timeline) {
    LqDiscontinuities jump = LQ_DISCONTINUITY_NONE;
    for (; chooser->earlier && timeline; timeline = timeline->parent) {
        const LqLocalTime *now = &chooser->frame->local_times[timeline->index];
        const LqLocalTime *before = &chooser->earlier[timeline->index];
        if (now->is_active && before->is_active && now->laps != before->laps)
            jump = LQ_DISCONTINUITY_LOOP;
        if (now->is_active && before->is_active && now->laps == before->laps &&
            now->segment->jumps != before->segment->jumps)
            jump = LQ_DISCONTINUITY_CUT;
    }
    return jump;
}

static gboolean choose(const Chooser *chooser, const LqPlanTimeline *timeline, LqShot *shot) {
    LqTime time = chooser->frame->local_times[timeline->index].time;
    if (!choose_view(chooser, timeline, time, shot))
        return FALSE;
    const LqLocalTime *before = chooser->earlier ? &chooser->earlier[timeline->index] : NULL;
    LqDiscontinuities jump = find_jump(chooser, timeline);
    if (jump)
        shot->discontinuities |= jump;
    else if (before && before->is_active &&
             count_breaks_until(timeline, before->time) != count_breaks_until(timeline, time))
        shot->discontinuities |= LQ_DISCONTINUITY_CUT;
    return TRUE;
}

static gboolean moves_camera(const LqFrame *frame, const LqPlanBinding *binding,
                             const LqPlanBinding *camera) {
    const LqPlan *plan = frame->plan;
    guint pose = lq_plan_get_pose(plan, camera);
    while (pose != LQ_NONE && pose != lq_plan_get_pose(plan, binding)) {
        guint target = lq_plan_find_target(plan, pose);
        if (target != LQ_NONE && frame->targets[target].attachment)
            pose = lq_plan_get_pose(plan, frame->targets[target].attachment->parent);
        else
            pose =
                pose < plan->world->nodes.count ? plan->world->nodes.items[pose].parent : LQ_NONE;
    }
    return pose != LQ_NONE;
}

/* A child can move the camera without being the view. */
static LqDiscontinuities find_camera_jump(const Chooser *chooser, const LqPlanBinding *camera) {
    const LqPlan *plan = chooser->frame->plan;
    LqDiscontinuities jumps = LQ_DISCONTINUITY_NONE;
    for (guint i = 0; plan->timelines->len > 1 && i < plan->writers->len; i++) {
        const LqChannelWriter *writer = lq_plan_get_writer(plan, i);
        LqDiscontinuities jump = writer->is_enabled && writer->track
                                     ? find_jump(chooser, writer->timeline)
                                     : LQ_DISCONTINUITY_NONE;
        if (jump && moves_camera(chooser->frame, writer->binding, camera))
            jumps |= jump;
    }
    return jumps;
}

void lq_frame_choose_shot(LqFrame *frame, const LqLocalTime *earlier) {
    Chooser chooser = {frame, earlier};
    LqShot shot = {0};
    frame->has_shot = choose(&chooser, lq_plan_get_timeline(frame->plan, 0), &shot);
    shot.cut_fired = !earlier || (shot.cut && !lq_range_contains(shot.cut->range, earlier[0].time));
    if (!earlier)
        shot.discontinuities = LQ_DISCONTINUITY_SEEK;
    else if (frame->has_shot)
        shot.discontinuities |= find_camera_jump(&chooser, shot.camera);
    shot.view.lens = lq_lens_reframe(shot.view.lens, frame->plan->framing);
    frame->shot = shot;
}
