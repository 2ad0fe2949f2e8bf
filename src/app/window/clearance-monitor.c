#include "clearance-monitor.h"

#include "background.h"
#include "clearance/clearance.h"
#include "widgets.h"

#define PAUSE_MILLISECONDS 300

struct LqClearanceMonitor {
    LqDocument *document;
    LqTimeline *timeline;
    double radius;
    gboolean toasts_result;
    int count;
    LqObstacles *obstacles; /* NULL while a sweep has them */
    LqDebouncer sweeping;
};

typedef struct {
    LqClearanceMonitor *monitor;
    LqScene *scene;
    LqPlan *plan;
    LqObstacles *obstacles;
    LqSweep sweep;
    GArray *contacts;
    GError *error;
} SweepTask;

static void sweep_task_free(gpointer data) {
    g_autofree SweepTask *task = data;
    lq_scene_unref(task->scene);
    lq_plan_unref(task->plan);
    g_clear_pointer(&task->obstacles, lq_obstacles_free);
    g_clear_pointer(&task->contacts, g_array_unref);
    g_clear_error(&task->error);
}

static void sweep_in_thread(gpointer data, GCancellable *cancellable) {
    SweepTask *task = data;
    GError **error = &task->error;
    if (task->obstacles && task->obstacles->scene != task->scene)
        g_clear_pointer(&task->obstacles, lq_obstacles_free);
    if (!task->obstacles)
        task->obstacles = lq_obstacles_new(task->scene, error);
    if (task->obstacles && lq_obstacles_partition(task->obstacles, task->plan, LQ_NONE, error))
        task->contacts =
            lq_clearance_sweep(task->obstacles, task->plan, &task->sweep, cancellable, error);
}

static void show_contacts(LqClearanceMonitor *monitor, const SweepTask *task,
                          const GArray *contacts) {
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    g_autofree LqTimelineWarning *warnings = g_new(LqTimelineWarning, contacts->len);
    for (guint i = 0; i < contacts->len; i++) {
        const LqContact *contact = &g_array_index(contacts, LqContact, i);
        g_ptr_array_add(messages, lq_contact_describe(contact, task->plan, &task->sweep.clock));
        warnings[i] =
            (LqTimelineWarning){{contact->start.whole, contact->end.whole + 1}, messages->pdata[i]};
    }
    lq_timeline_set_warnings(monitor->timeline, warnings, contacts->len);
    g_autofree char *summary =
        contacts->len == 0
            ? g_strdup_printf(_("The camera stays at least %g m from every surface"),
                              monitor->radius)
            : g_strdup_printf(
                  ngettext("The camera is too near a surface in %u place, marked on the ruler",
                           "The camera is too near a surface in %u places, marked on the ruler",
                           contacts->len),
                  contacts->len);
    if (monitor->toasts_result)
        lq_toast(GTK_WIDGET(monitor->timeline), summary, NULL, NULL);
}

static void on_swept(gpointer data) {
    SweepTask *task = data;
    LqClearanceMonitor *monitor = task->monitor;
    monitor->obstacles = g_steal_pointer(&task->obstacles);
    monitor->count = task->contacts ? (int)task->contacts->len : 0;
    if (task->contacts) {
        show_contacts(monitor, task, task->contacts);
    } else {
        lq_toast(GTK_WIDGET(monitor->timeline), task->error->message, NULL, NULL);
        lq_clearance_monitor_set_radius(monitor, 0);
    }
    monitor->toasts_result = FALSE;
}

static void sweep(gpointer data) {
    static const LqBackgroundSteps steps = {sweep_in_thread, on_swept, sweep_task_free};
    LqClearanceMonitor *monitor = data;
    const LqSequence *sequence = lq_document_get_sequence(monitor->document);
    SweepTask task = {monitor,
                      lq_scene_ref(lq_document_get_scene(monitor->document)),
                      lq_plan_ref(lq_document_get_plan(monitor->document)),
                      g_steal_pointer(&monitor->obstacles),
                      {monitor->radius, lq_sequence_get_clock(sequence)}};
    lq_clock_find_frame(&task.sweep.clock, lq_time_from_tick(sequence->range.end - 1),
                        &task.sweep.last);
    lq_run_in_background(&steps, g_memdup2(&task, sizeof task), monitor->sweeping.cancellable);
}

static void refresh(LqClearanceMonitor *monitor) {
    lq_debouncer_cancel(&monitor->sweeping);
    monitor->count = monitor->radius > 0 ? -1 : 0;
    if (monitor->radius > 0)
        lq_debouncer_restart(&monitor->sweeping, PAUSE_MILLISECONDS, sweep, monitor);
}

double lq_clearance_monitor_get_radius(const LqClearanceMonitor *monitor) {
    return monitor->radius;
}

void lq_clearance_monitor_set_radius(LqClearanceMonitor *monitor, double radius) {
    monitor->radius = radius;
    monitor->toasts_result = TRUE;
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
    lq_debouncer_cancel(&monitor->sweeping);
    g_clear_pointer(&monitor->obstacles, lq_obstacles_free);
    g_free(monitor);
}
