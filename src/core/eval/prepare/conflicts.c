/* Finds two writers that set the same channel of the same target at the same time. */
#include "eval/nested-time.h"
#include "eval/prepare/prepare.h"

/* A timeline with more active spans than this counts as active whenever its parent is. */
#define MAX_ACTIVE_SPANS 4096

typedef struct {
    LqTimeSpan span;
    LqChannelWriter *writer;
} ActiveSpan;

static void add_active_spans(GArray *actives, const LqPlanTimeline *timeline,
                             const LqPlanTimeline *common, LqChannelWriter *writer) {
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(LqTimeSpan));
    for (; !lq_timeline_find_active_spans(timeline, common, spans, MAX_ACTIVE_SPANS);
         timeline = timeline->parent)
        g_array_set_size(spans, 0);
    LQ_EACH_IN_ARRAY (const LqTimeSpan, span, spans)
        g_array_append_vals(actives, &(ActiveSpan){*span, writer}, 1);
}

static int compare_starts(gconstpointer a, gconstpointer b) {
    return lq_time_compare(((const ActiveSpan *)a)->span.start,
                           ((const ActiveSpan *)b)->span.start);
}

gboolean lq_timelines_overlap(const LqPlanTimeline *a, const LqPlanTimeline *b) {
    g_autoptr(GArray) actives = g_array_new(FALSE, FALSE, sizeof(ActiveSpan));
    add_active_spans(actives, a, lq_timeline_find_common_ancestor(a, b), NULL);
    add_active_spans(actives, b, lq_timeline_find_common_ancestor(a, b), NULL);
    g_array_sort(actives, compare_starts);
    for (guint i = 1; i < actives->len; i++)
        if (lq_time_compare(g_array_index(actives, ActiveSpan, i - 1).span.end,
                            g_array_index(actives, ActiveSpan, i).span.start) > 0)
            return TRUE;
    return FALSE;
}

LqLocation lq_locate_writer(LqPreparation *preparation, const LqChannelWriter *writer) {
    return (LqLocation){preparation, preparation->plan->sequence,
                        writer->track ? LQ_PART_TRACK : LQ_PART_BINDING, writer->id};
}

const char *lq_name_writer(LqPreparation *preparation, const LqChannelWriter *writer) {
    LqLocation where = lq_locate_writer(preparation, writer);
    return lq_name_sibling(where, where.part, where.id);
}

static void report(LqPreparation *preparation, const LqChannelWriter *first,
                   const LqChannelWriter *second) {
    gboolean are_roots = !first->timeline->parent && !second->timeline->parent && first->track;
    LqLocation where = lq_locate_writer(preparation, first);
    const char *writers =
        lq_phrase(preparation->problems, _("\"%s\" and \"%s\" both"),
                  lq_name_writer(preparation, first), lq_name_writer(preparation, second));
    /* Unnamed tracks of one channel have the same label. */
    if (are_roots && !first->track->notes.name && !second->track->notes.name)
        writers = lq_phrase_with_label(preparation->problems, writers, _("Two tracks"));
    LqProblem *problem =
        lq_report(where, LQ_PROBLEM_CONFLICT,
                  are_roots ? _("Mute or remove one")
                            : _("Mute or remove one, or move the sub-sequences apart"),
                  _("%s set %s of \"%s\" at the same time"), writers,
                  lq_name_property(preparation->problems, first->property),
                  lq_name_binding(where, first->binding));
    lq_problem_add_id(problem, second->id)->offers =
        are_roots ? LQ_REPAIR_MUTE | LQ_REPAIR_REPLACE : LQ_REPAIR_NONE;
}

/* The later of two is switched off, so that a preview still has one answer. */
static void check_same_slot(LqPreparation *preparation, LqChannelWriter **writers, guint count) {
    const LqPlanTimeline *common = writers[0]->timeline;
    for (guint i = 1; i < count; i++)
        common = lq_timeline_find_common_ancestor(common, writers[i]->timeline);
    g_autoptr(GArray) actives = g_array_new(FALSE, FALSE, sizeof(ActiveSpan));
    for (guint i = 0; i < count; i++)
        add_active_spans(actives, writers[i]->timeline, common, writers[i]);
    g_array_sort(actives, compare_starts);
    const ActiveSpan *current = NULL;
    LQ_EACH_IN_ARRAY (const ActiveSpan, active, actives) {
        if (!active->writer->is_enabled)
            continue;
        if (current && lq_time_compare(current->span.end, active->span.start) > 0) {
            report(preparation, current->writer, active->writer);
            active->writer->is_enabled = FALSE;
        } else {
            current = active;
        }
    }
}

/* Equal for two writers that must not be active together. A track overrides a base value, but two
 * base values conflict. */
static guint64 get_conflict_key(const LqChannelWriter *writer) {
    guint slot = writer->slot;
    if (writer->channel == LQ_CHANNEL_FOCAL_LENGTH)
        slot -= LQ_SLOT_FOCAL_LENGTH - LQ_SLOT_FOV_Y;
    return (guint64)slot * 2 + (writer->track != NULL);
}

static int compare_conflict_keys(gconstpointer a, gconstpointer b) {
    guint64 first = get_conflict_key(*(LqChannelWriter *const *)a),
            second = get_conflict_key(*(LqChannelWriter *const *)b);
    return (first > second) - (first < second);
}

void lq_check_writers(LqPreparation *preparation) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < preparation->plan->writers->len; i++)
        if (lq_plan_get_writer(preparation->plan, i)->is_enabled)
            g_ptr_array_add(sorted, lq_plan_get_writer(preparation->plan, i));
    g_ptr_array_sort(sorted, compare_conflict_keys);
    LqChannelWriter **writers = (LqChannelWriter **)sorted->pdata;
    for (guint first = 0, end = 0; first < sorted->len; first = end) {
        while (end < sorted->len &&
               get_conflict_key(writers[end]) == get_conflict_key(writers[first]))
            end++;
        if (end - first > 1)
            check_same_slot(preparation, writers + first, end - first);
    }
}
