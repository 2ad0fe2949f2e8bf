/* From markers to events: each time that playback passes one, in the root's film time. */
#include "eval/nested-time.h"
#include "eval/prepare/prepare.h"

static void add_events(const LqScope *scope, const LqMarker *marker) {
    LqPreparation *preparation = scope->preparation;
    LqTime time = lq_time_from_tick(marker->tick);
    guint64 events_left = preparation->limits.events - scope->plan->usage.events;
    g_autoptr(GArray) occurrences = g_array_new(FALSE, FALSE, sizeof(LqTimeSpan));
    gboolean is_complete =
        lq_timeline_find_occurrences(scope->timeline, time, occurrences, events_left);
    if (!is_complete && occurrences->len < events_left) {
        lq_refuse(lq_locate(scope, LQ_PART_MARKER, marker->id), LQ_PROBLEM_LIMIT,
                  _("is passed too often, or at times that have no exact form in 64 bits"),
                  _("Give its sub-sequence a simpler speed, or fewer loops"));
        return;
    }
    if (!lq_prepare_charge(preparation, LQ_LIMIT_EVENTS,
                           (guint64)occurrences->len + !is_complete) ||
        !lq_prepare_charge(preparation, LQ_LIMIT_BYTES, occurrences->len * sizeof(LqEvent)))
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

static int compare_events(gconstpointer a, gconstpointer b) {
    return lq_time_compare(((const LqEvent *)a)->time, ((const LqEvent *)b)->time);
}

/* The sort is stable, so events of one time keep the order of their files. */
void lq_sort_events(LqPlan *plan) {
    g_array_sort(plan->events, compare_events);
}
