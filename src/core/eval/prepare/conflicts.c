/* Finds two writers that set the same channel of the same target at the same time. */
#include "eval/clips/mixer.h"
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
    static const LqPartKind parts[] = {LQ_PART_BINDING, LQ_PART_CLIP, LQ_PART_TRACK};
    return (LqLocation){preparation, preparation->plan->sequence, parts[lq_writer_get_kind(writer)],
                        writer->id};
}

const char *lq_name_writer(LqPreparation *preparation, const LqChannelWriter *writer) {
    LqLocation where = lq_locate_writer(preparation, writer);
    return lq_name_sibling(where, where.part, where.id);
}

static void report_mixers(LqPreparation *preparation, const LqChannelWriter *first,
                          const LqChannelWriter *second) {
    LqLocation where = lq_locate_writer(preparation, first);
    lq_problem_add_id(
        lq_report(where, LQ_PROBLEM_CONFLICT,
                  _("Put them on one binding of one sequence, or move the sub-sequences apart"),
                  _("The clips \"%s\" and \"%s\" both pose \"%s\" at the same time"),
                  lq_name_writer(preparation, first), lq_name_writer(preparation, second),
                  lq_name_binding(where, first->binding)),
        second->id);
}

/* A writer, for one of the channels that it writes. */
typedef struct {
    guint64 key; /* equal for two that must not be active together */
    LqChannelWriter *writer;
} Claim;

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
static void check_same_slot(LqPreparation *preparation, const Claim *claims, guint count) {
    const LqPlanTimeline *common = claims->writer->timeline;
    for (guint i = 1; i < count; i++)
        common = lq_timeline_find_common_ancestor(common, claims[i].writer->timeline);
    g_autoptr(GArray) actives = g_array_new(FALSE, FALSE, sizeof(ActiveSpan));
    for (guint i = 0; i < count; i++)
        add_active_spans(actives, claims[i].writer->timeline, common, claims[i].writer);
    g_array_sort(actives, compare_starts);
    const ActiveSpan *current = NULL;
    LQ_EACH_IN_ARRAY (const ActiveSpan, active, actives) {
        if (!active->writer->is_enabled)
            continue;
        if (current && lq_time_compare(current->span.end, active->span.start) > 0) {
            (current->writer->mixer ? report_mixers : report)(preparation, current->writer,
                                                              active->writer);
            active->writer->is_enabled = FALSE;
        } else {
            current = active;
        }
    }
}

static void claim(GArray *claims, LqChannelWriter *writer, LqChannel channel, guint slot) {
    if (channel == LQ_CHANNEL_FOCAL_LENGTH)
        slot -= LQ_SLOT_FOCAL_LENGTH - LQ_SLOT_FOV_Y;
    g_array_append_vals(
        claims,
        &(Claim){(guint64)slot * (LQ_WRITER_TRACK + 1) + lq_writer_get_kind(writer), writer}, 1);
}

void lq_check_writers(LqPreparation *preparation) {
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Claim));
    LQ_EACH_IN_ARRAY (LqChannelWriter, writer, preparation->plan->writers) {
        if (writer->is_enabled && writer->mixer)
            LQ_EACH (each, writer->mixer->channels)
                claim(sorted, writer, each->channel, each->slot);
        else if (writer->is_enabled)
            claim(sorted, writer, writer->channel, writer->slot);
    }
    g_array_sort(sorted, lq_compare_ticks);
    const Claim *claims = (const Claim *)(void *)sorted->data;
    for (guint first = 0, end = 0; first < sorted->len; first = end) {
        while (end < sorted->len && claims[end].key == claims[first].key)
            end++;
        if (end - first > 1)
            check_same_slot(preparation, claims + first, end - first);
    }
}
