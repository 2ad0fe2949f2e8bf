/* From markers to events: each time that playback passes one, in the root's film time. */
#include "eval/nested-time.h"
#include "eval/prepare/prepare.h"

GArray *lq_find_occurrences(const LqScope *scope, LqPartKind kind, const void *part, gsize size) {
    LqPreparation *preparation = scope->preparation;
    LqRange range = lq_part_get_span(kind, part);
    LqTimeSpan span = {lq_time_from_tick(range.start), lq_time_from_tick(range.end)};
    guint64 events_left = preparation->limits.events - scope->plan->usage.events;
    g_autoptr(GArray) occurrences = g_array_new(FALSE, FALSE, sizeof(LqTimeSpan));
    gboolean is_complete =
        lq_part_is_film_time(kind, part)
            ? lq_timeline_find_film_spans(scope->timeline, span, occurrences, events_left)
            : lq_timeline_find_occurrences(scope->timeline, span.start, occurrences, events_left);
    if (!is_complete && occurrences->len < events_left) {
        lq_refuse(lq_locate(scope, kind, lq_part_get_id(part)), LQ_PROBLEM_LIMIT,
                  _("is passed too often, or at times that have no exact form in 64 bits"),
                  _("Give its sub-sequence a simpler speed, or fewer loops"));
        return NULL;
    }
    return lq_prepare_charge(preparation, LQ_LIMIT_EVENTS,
                             (guint64)occurrences->len + !is_complete) &&
                   lq_prepare_charge(preparation, LQ_LIMIT_BYTES, occurrences->len * size)
               ? g_steal_pointer(&occurrences)
               : NULL;
}

static void add_events(const LqScope *scope, const LqMarker *marker) {
    g_autoptr(GArray) occurrences =
        lq_find_occurrences(scope, LQ_PART_MARKER, marker, sizeof(LqEvent));
    if (!occurrences)
        return;
    LqEvent event = {.id = lq_scope_qualify(scope, marker->id), .marker = marker};
    LQ_EACH_IN_ARRAY (const LqTimeSpan, occurrence, occurrences) {
        event.time = occurrence->start;
        g_array_append_val(scope->plan->events, event);
    }
}

void lq_prepare_markers(LqScope *scope) {
    LQ_EACH_PART (LqMarker, marker, scope, LQ_PART_MARKER)
        add_events(scope, marker);
}

/* An event and a cue both start with their time. */
static int compare_times(gconstpointer a, gconstpointer b) {
    return lq_time_compare(*(const LqTime *)a, *(const LqTime *)b);
}

/* The sort is stable, so events of one time keep the order of their files. */
void lq_sort_events(LqPlan *plan) {
    g_array_sort(plan->events, compare_times);
    g_array_sort(plan->cues, compare_times);
}
