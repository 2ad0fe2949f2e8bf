/* A camera's near plane stays in front of its far plane, at all times. */
#include "eval/curve/curve-bounds.h"
#include "eval/nested-time.h"
#include "eval/prepare/prepare.h"

/* What can give one of the two planes: the camera's writers of it, and last its base value. */
typedef struct {
    GPtrArray *writers;
    LqChannelWriter base;
    LqTick base_tick;
    double base_value;
} Plane;

static gboolean is_within(const LqPlanTimeline *inner, const LqPlanTimeline *outer) {
    return lq_timeline_find_common_ancestor(inner, outer) == outer;
}

/* Whether some other writer replaces `writer` for all the time that `timeline` is active. */
static gboolean is_replaced(const Plane *plane, const LqChannelWriter *writer,
                            const LqPlanTimeline *timeline) {
    for (guint i = 0; !writer->track && i < plane->writers->len; i++) {
        const LqChannelWriter *other = plane->writers->pdata[i];
        if (other != writer && other != &plane->base && (other->track || writer == &plane->base) &&
            (is_within(timeline, other->timeline) || is_within(writer->timeline, other->timeline)))
            return TRUE;
    }
    return FALSE;
}

/* The editor names the writer only where it is out of sight, in a sub-sequence. */
static const char *name_source(LqPreparation *preparation, const LqChannelWriter *writer) {
    const char *source = lq_phrase(preparation->problems, _(" (set by \"%s\")"),
                                   lq_name_writer(preparation, writer));
    return writer->timeline->parent ? source
                                    : lq_phrase_with_label(preparation->problems, source, "");
}

static void report(LqPreparation *preparation, const LqChannelWriter *near,
                   const LqChannelWriter *far, LqRange during) {
    LqProblems *problems = preparation->problems;
    LqLocation where = {preparation, preparation->plan->sequence, LQ_PART_BINDING,
                        near->binding->id};
    const char *when =
        during.start == during.end
            ? ""
            : lq_phrase(problems, _(" between %s and %s"),
                        lq_name_time(problems, near->timeline->sequence, during.start),
                        lq_name_time(problems, near->timeline->sequence, during.end));
    LqProblem *problem =
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Keep the near plane in front of the far plane"),
                  _("%s of \"%s\"%s reaches its %s%s%s"),
                  lq_name_property(problems, &lq_channels[LQ_CHANNEL_NEAR]),
                  lq_name_binding(where, near->binding), name_source(preparation, near),
                  lq_name_property(problems, &lq_channels[LQ_CHANNEL_FAR]),
                  name_source(preparation, far), when);
    lq_problem_add_id(lq_problem_add_id(problem, near->id), far->id);
}

/* Curves of one timeline are compared exactly; those of two, by the range that each covers. */
static void check_pair(LqPreparation *preparation, const LqChannelWriter *near,
                       const LqChannelWriter *far) {
    LqRange during = {0};
    if (near->timeline == far->timeline
            ? lq_curve_find_crossing(&near->curve, &far->curve, &during)
            : lq_curve_bound(&near->curve).high >= lq_curve_bound(&far->curve).low &&
                  lq_timelines_overlap(near->timeline, far->timeline))
        report(preparation, near, far, during);
}

static void start_plane(Plane *plane, const LqPlan *plan, const LqPlanBinding *camera,
                        LqChannel channel, const GSList *writers) {
    guint slot =
        lq_target_get_slot(lq_plan_get_target(plan, camera->target), &lq_channels[channel]);
    *plane = (Plane){g_ptr_array_new(), .base_value = g_array_index(plan->base, double, slot)};
    plane->base = (LqChannelWriter){.id = camera->id,
                                    .timeline = lq_plan_get_timeline(plan, 0),
                                    .binding = camera,
                                    .curve = {1, 1, 1, &plane->base_tick, &plane->base_value}};
    for (; writers; writers = writers->next)
        if (((const LqChannelWriter *)writers->data)->channel == channel)
            g_ptr_array_add(plane->writers, writers->data);
    g_ptr_array_add(plane->writers, &plane->base);
}

static void check_camera(LqPreparation *preparation, const LqPlanBinding *camera,
                         const GSList *writers) {
    Plane near, far;
    start_plane(&near, preparation->plan, camera, LQ_CHANNEL_NEAR, writers);
    start_plane(&far, preparation->plan, camera, LQ_CHANNEL_FAR, writers);
    for (guint i = 0; i < near.writers->len; i++)
        for (guint j = 0; j < far.writers->len; j++) {
            const LqChannelWriter *a = near.writers->pdata[i], *b = far.writers->pdata[j];
            if (!is_replaced(&near, a, b->timeline) && !is_replaced(&far, b, a->timeline))
                check_pair(preparation, a, b);
        }
    g_ptr_array_unref(near.writers);
    g_ptr_array_unref(far.writers);
}

void lq_check_clip_planes(LqPreparation *preparation) {
    const LqPlan *plan = preparation->plan;
    g_autofree GSList **writers = g_new0(GSList *, plan->targets->len + 1);
    for (guint i = 0; i < plan->writers->len; i++) {
        LqChannelWriter *writer = lq_plan_get_writer(plan, i);
        if (writer->is_enabled &&
            (writer->channel == LQ_CHANNEL_NEAR || writer->channel == LQ_CHANNEL_FAR))
            writers[writer->binding->target] =
                g_slist_prepend(writers[writer->binding->target], writer);
    }
    for (guint i = 0; i < lq_plan_count_bindings(plan); i++) {
        const LqPlanBinding *binding = lq_plan_get_binding(plan, i);
        if (binding->is_camera)
            check_camera(preparation, binding, writers[binding->target]);
    }
    for (guint i = 0; i < plan->targets->len; i++)
        g_slist_free(writers[i]);
}
