#include "eval/events.h"

#include "eval/plan-private.h"

/* How many events are earlier than `time`, or with `inclusive`, no later. */
static guint count_before(const LqPlan *plan, LqTime time, gboolean inclusive) {
    guint low = 0, high = plan->events->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        int order = lq_time_compare(g_array_index(plan->events, LqEvent, middle).time, time);
        if (order < 0 || (order == 0 && inclusive))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static LqEvents find(const LqPlan *plan, guint first, guint end, LqTime from, LqTime to,
                     gint64 laps) {
    if (first >= end)
        return (LqEvents){0};
    gboolean is_backward = laps != 0 ? laps < 0 : lq_time_compare(to, from) < 0;
    guint start = CLAMP(count_before(plan, from, !is_backward), first, end) - first;
    guint stop = CLAMP(count_before(plan, to, !is_backward), first, end) - first;
    guint size = end - first;
    guint64 whole_laps = MIN(laps < 0 ? -(guint64)laps : (guint64)laps, G_MAXUINT32) * size;
    return (LqEvents){&g_array_index(plan->events, LqEvent, first), size,
                      (is_backward ? start + size - 1 : start) % size, is_backward,
                      is_backward ? whole_laps + start - stop : whole_laps + stop - start};
}

LqEvents lq_plan_find_events(const LqPlan *plan, LqTime from, LqTime to) {
    return find(plan, 0, plan->events->len, from, to, 0);
}

LqEvents lq_plan_find_events_in_loop(const LqPlan *plan, LqTime from, LqTime to, LqRange loop,
                                     gint64 laps) {
    return find(plan, count_before(plan, lq_time_from_tick(loop.start), FALSE),
                count_before(plan, lq_time_from_tick(loop.end), FALSE), from, to, laps);
}

LqEvents lq_plan_find_events_at(const LqPlan *plan, LqTime time) {
    return find(plan, count_before(plan, time, FALSE), count_before(plan, time, TRUE), time, time,
                1);
}

const LqEvent *lq_events_next(LqEvents *events) {
    if (events->left == 0)
        return NULL;
    const LqEvent *event = &events->ring[events->next];
    events->left--;
    events->next =
        (events->next + (events->is_backward ? events->ring_size - 1 : 1)) % events->ring_size;
    return event;
}
