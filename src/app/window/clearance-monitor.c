#include "clearance-monitor.h"

#include "clearance/clearance.h"
#include "widgets.h"

#define PAUSE_MILLISECONDS 300

struct LqClearanceMonitor {
    LqDocument *document;
    LqTimeline *timeline;
    double radius;
    gboolean announces;
    int count;
    LqObstacles *obstacles; /* NULL while a sweep has them */
    GCancellable *sweeping;
    guint timer;
};

typedef struct {
    LqScene *scene;
    LqPlan *plan;
    LqObstacles *obstacles;
    LqSweep sweep;
} SweepTask;

static void sweep_task_free(gpointer data) {
    g_autofree SweepTask *order = data;
    lq_scene_unref(order->scene);
    lq_plan_unref(order->plan);
    g_clear_pointer(&order->obstacles, lq_obstacles_free);
}

static void sweep_in_thread(GTask *task, gpointer object, gpointer data,
                            GCancellable *cancellable) {
    SweepTask *order = data;
    GError *error = NULL;
    if (order->obstacles && order->obstacles->scene != order->scene)
        g_clear_pointer(&order->obstacles, lq_obstacles_free);
    if (!order->obstacles)
        order->obstacles = lq_obstacles_new(order->scene, &error);
    GArray *contacts =
        order->obstacles && lq_obstacles_partition(order->obstacles, order->plan, LQ_NONE, &error)
            ? lq_clearance_sweep(order->obstacles, order->plan, &order->sweep, cancellable, &error)
            : NULL;
    if (contacts)
        g_task_return_pointer(task, contacts, (GDestroyNotify)g_array_unref);
    else
        g_task_return_error(task, error);
}

static void mark(LqClearanceMonitor *monitor, const SweepTask *order, const GArray *contacts) {
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    g_autofree LqTimelineWarning *warnings = g_new(LqTimelineWarning, contacts->len);
    for (guint i = 0; i < contacts->len; i++) {
        const LqContact *contact = &g_array_index(contacts, LqContact, i);
        g_ptr_array_add(messages, lq_contact_describe(contact, order->plan, &order->sweep.clock));
        warnings[i] =
            (LqTimelineWarning){{contact->start.whole, contact->end.whole + 1}, messages->pdata[i]};
    }
    lq_timeline_set_warnings(monitor->timeline, warnings, contacts->len);
    g_autofree char *summary =
        contacts->len == 0
            ? g_strdup_printf(_("The view keeps %g m clear throughout"), monitor->radius)
            : g_strdup_printf(ngettext("%u stretch is marked on the ruler",
                                       "%u stretches are marked on the ruler", contacts->len),
                              contacts->len);
    if (monitor->announces)
        lq_toast(GTK_WIDGET(monitor->timeline), summary, NULL, NULL);
}

static void on_swept(GObject *object, GAsyncResult *result, gpointer data) {
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    LqClearanceMonitor *monitor = data;
    SweepTask *order = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) contacts = g_task_propagate_pointer(G_TASK(result), &error);
    monitor->obstacles = g_steal_pointer(&order->obstacles);
    monitor->count = contacts ? (int)contacts->len : 0;
    if (contacts) {
        mark(monitor, order, contacts);
    } else {
        lq_toast(GTK_WIDGET(monitor->timeline), error->message, NULL, NULL);
        lq_clearance_monitor_set_radius(monitor, 0);
    }
    monitor->announces = FALSE;
}

static void sweep(gpointer data) {
    LqClearanceMonitor *monitor = data;
    const LqSequence *sequence = lq_document_get_sequence(monitor->document);
    SweepTask order = {lq_scene_ref(lq_document_get_scene(monitor->document)),
                       lq_plan_ref(lq_document_get_plan(monitor->document)),
                       g_steal_pointer(&monitor->obstacles),
                       {monitor->radius, lq_sequence_get_clock(sequence)}};
    lq_clock_find_frame(&order.sweep.clock, lq_time_from_tick(sequence->range.end - 1),
                        &order.sweep.last);
    monitor->timer = 0;
    monitor->sweeping = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, monitor->sweeping, on_swept, monitor);
    g_task_set_task_data(task, g_memdup2(&order, sizeof order), sweep_task_free);
    g_task_run_in_thread(task, sweep_in_thread);
}

static void refresh(LqClearanceMonitor *monitor) {
    g_clear_handle_id(&monitor->timer, g_source_remove);
    g_cancellable_cancel(monitor->sweeping);
    g_clear_object(&monitor->sweeping);
    monitor->count = monitor->radius > 0 ? -1 : 0;
    if (monitor->radius > 0)
        monitor->timer = g_timeout_add_once(PAUSE_MILLISECONDS, sweep, monitor);
}

double lq_clearance_monitor_get_radius(const LqClearanceMonitor *monitor) {
    return monitor->radius;
}

void lq_clearance_monitor_set_radius(LqClearanceMonitor *monitor, double radius) {
    monitor->radius = radius;
    monitor->announces = TRUE;
    lq_timeline_set_warnings(monitor->timeline, NULL, 0);
    refresh(monitor);
}

int lq_clearance_monitor_count(const LqClearanceMonitor *monitor) {
    return monitor->count;
}

LqClearanceMonitor *lq_clearance_monitor_new(LqDocument *document, LqTimeline *timeline) {
    LqClearanceMonitor *monitor =
        g_memdup2(&(LqClearanceMonitor){document, timeline}, sizeof *monitor);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(refresh), monitor);
    return monitor;
}

void lq_clearance_monitor_free(LqClearanceMonitor *monitor) {
    g_signal_handlers_disconnect_by_data(monitor->document, monitor);
    monitor->radius = 0;
    refresh(monitor);
    g_clear_pointer(&monitor->obstacles, lq_obstacles_free);
    g_free(monitor);
}
