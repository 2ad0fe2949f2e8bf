/* One writer for one channel of one target at one time. */
#include "eval/nested-time.h"
#include "eval/prepare/prepare.h"

/* A timeline that comes and goes more often than this counts as active with its parent. */
#define MAX_APPEARANCES 4096

static const LqTimeSpan all_time = {{0, 0, 1}, {G_MAXUINT64, 0, 1}};

typedef struct {
    LqTimeSpan span;
    LqChannelWriter *writer;
} Turn;

static void add_turns(GArray *turns, const LqPlanTimeline *timeline, const LqPlanTimeline *common,
                      LqChannelWriter *writer) {
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(LqTimeSpan));
    for (; !lq_timeline_map_to_ancestor(timeline, all_time, common, spans, MAX_APPEARANCES);
         timeline = timeline->parent)
        g_array_set_size(spans, 0);
    for (guint i = 0; i < spans->len; i++)
        g_array_append_vals(turns, &(Turn){g_array_index(spans, LqTimeSpan, i), writer}, 1);
}

static int compare_turns(gconstpointer a, gconstpointer b) {
    return lq_time_compare(((const Turn *)a)->span.start, ((const Turn *)b)->span.start);
}

gboolean lq_timelines_overlap(const LqPlanTimeline *a, const LqPlanTimeline *b) {
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    add_turns(turns, a, lq_timeline_find_common_ancestor(a, b), NULL);
    add_turns(turns, b, lq_timeline_find_common_ancestor(a, b), NULL);
    g_array_sort(turns, compare_turns);
    for (guint i = 1; i < turns->len; i++)
        if (lq_time_compare(g_array_index(turns, Turn, i - 1).span.end,
                            g_array_index(turns, Turn, i).span.start) > 0)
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
    LqProblem *problem =
        lq_report(where, LQ_PROBLEM_CONFLICT,
                  are_roots ? _("Mute or remove one")
                            : _("Mute or remove one, or move the sub-sequences apart"),
                  _("\"%s\" and \"%s\" both set %s of \"%s\" at the same time"),
                  lq_name_writer(preparation, first), lq_name_writer(preparation, second),
                  lq_name_property(preparation->problems, first->property),
                  lq_name_binding(where, first->binding));
    lq_problem_add_id(problem, second->id)->offers =
        are_roots ? LQ_REPAIR_MUTE | LQ_REPAIR_REPLACE : LQ_REPAIR_NONE;
}

/* The later of two is switched off, so that a preview still has one answer. */
static void check_rivals(LqPreparation *preparation, LqChannelWriter **rivals, guint count) {
    const LqPlanTimeline *common = rivals[0]->timeline;
    for (guint i = 1; i < count; i++)
        common = lq_timeline_find_common_ancestor(common, rivals[i]->timeline);
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    for (guint i = 0; i < count; i++)
        add_turns(turns, rivals[i]->timeline, common, rivals[i]);
    g_array_sort(turns, compare_turns);
    const Turn *holder = NULL;
    for (guint i = 0; i < turns->len; i++) {
        const Turn *turn = &g_array_index(turns, Turn, i);
        if (!turn->writer->is_enabled)
            continue;
        if (holder && lq_time_compare(holder->span.end, turn->span.start) > 0) {
            report(preparation, holder->writer, turn->writer);
            turn->writer->is_enabled = FALSE;
        } else {
            holder = turn;
        }
    }
}

/* The same for two writers that may not meet. Base values give way to tracks, but not to each
 * other. */
static guint64 get_claim(const LqChannelWriter *writer) {
    guint slot = writer->slot;
    if (writer->channel == LQ_CHANNEL_FOCAL_LENGTH)
        slot -= LQ_SLOT_FOCAL_LENGTH - LQ_SLOT_FOV_Y;
    return (guint64)slot * 2 + (writer->track != NULL);
}

static int compare_claims(gconstpointer a, gconstpointer b) {
    guint64 first = get_claim(*(LqChannelWriter *const *)a),
            second = get_claim(*(LqChannelWriter *const *)b);
    return (first > second) - (first < second);
}

void lq_check_writers(LqPreparation *preparation) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < preparation->plan->writers->len; i++)
        if (lq_plan_get_writer(preparation->plan, i)->is_enabled)
            g_ptr_array_add(sorted, lq_plan_get_writer(preparation->plan, i));
    g_ptr_array_sort(sorted, compare_claims);
    LqChannelWriter **writers = (LqChannelWriter **)sorted->pdata;
    for (guint first = 0, end = 0; first < sorted->len; first = end) {
        while (end < sorted->len && get_claim(writers[end]) == get_claim(writers[first]))
            end++;
        if (end - first > 1)
            check_rivals(preparation, writers + first, end - first);
    }
}
