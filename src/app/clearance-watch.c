#include "clearance-watch.h"

#include "clearance.h"
#include "widgets.h"

#define PAUSE_MILLISECONDS 300

struct LqClearanceWatch {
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
} Order;

static void order_free(gpointer data) {
    g_autofree Order *order = data;
    lq_scene_unref(order->scene);
    lq_plan_unref(order->plan);
    g_clear_pointer(&order->obstacles, lq_obstacles_free);
}

static void sweep_in_thread(GTask *task, gpointer object, gpointer data,
                            GCancellable *cancellable) {
    Order *order = data;
    GError *error = NULL;
    if (order->obstacles && order->obstacles->scene != order->scene)
        g_clear_pointer(&order->obstacles, lq_obstacles_free);
    if (!order->obstacles)
        order->obstacles = lq_obstacles_new(order->scene, &error);
    GArray *contacts =
        order->obstacles && lq_obstacles_sort(order->obstacles, order->plan, LQ_NONE, &error)
            ? lq_clearance_sweep(order->obstacles, order->plan, &order->sweep, cancellable, &error)
            : NULL;
    if (contacts)
        g_task_return_pointer(task, contacts, (GDestroyNotify)g_array_unref);
    else
        g_task_return_error(task, error);
}

static void mark(LqClearanceWatch *watch, const Order *order, const GArray *contacts) {
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    g_autofree LqTimelineWarning *warnings = g_new(LqTimelineWarning, contacts->len);
    for (guint i = 0; i < contacts->len; i++) {
        const LqContact *contact = &g_array_index(contacts, LqContact, i);
        g_ptr_array_add(messages, lq_contact_describe(contact, order->plan, &order->sweep.clock));
        warnings[i] =
            (LqTimelineWarning){{contact->start.whole, contact->end.whole + 1}, messages->pdata[i]};
    }
    lq_timeline_set_warnings(watch->timeline, warnings, contacts->len);
    g_autofree char *summary =
        contacts->len == 0
            ? g_strdup_printf(_("The view keeps %g m clear throughout"), watch->radius)
            : g_strdup_printf(ngettext("%u stretch is marked on the ruler",
                                       "%u stretches are marked on the ruler", contacts->len),
                              contacts->len);
    if (watch->announces)
        lq_toast(GTK_WIDGET(watch->timeline), summary, NULL, NULL);
}

static void on_swept(GObject *object, GAsyncResult *result, gpointer data) {
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    LqClearanceWatch *watch = data;
    Order *order = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) contacts = g_task_propagate_pointer(G_TASK(result), &error);
    watch->obstacles = g_steal_pointer(&order->obstacles);
    watch->count = contacts ? (int)contacts->len : 0;
    if (contacts) {
        mark(watch, order, contacts);
    } else {
        lq_toast(GTK_WIDGET(watch->timeline), error->message, NULL, NULL);
        lq_clearance_watch_set_radius(watch, 0);
    }
    watch->announces = FALSE;
}

static void sweep(gpointer data) {
    LqClearanceWatch *watch = data;
    const LqSequence *sequence = lq_document_get_sequence(watch->document);
    Order order = {lq_scene_ref(lq_document_get_scene(watch->document)),
                   lq_plan_ref(lq_document_get_plan(watch->document)),
                   g_steal_pointer(&watch->obstacles),
                   {watch->radius, lq_sequence_get_clock(sequence)}};
    lq_clock_find_frame(&order.sweep.clock, lq_time_from_tick(sequence->range.end - 1),
                        &order.sweep.last);
    watch->timer = 0;
    watch->sweeping = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, watch->sweeping, on_swept, watch);
    g_task_set_task_data(task, g_memdup2(&order, sizeof order), order_free);
    g_task_run_in_thread(task, sweep_in_thread);
}

static void refresh(LqClearanceWatch *watch) {
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_cancellable_cancel(watch->sweeping);
    g_clear_object(&watch->sweeping);
    watch->count = watch->radius > 0 ? -1 : 0;
    if (watch->radius > 0)
        watch->timer = g_timeout_add_once(PAUSE_MILLISECONDS, sweep, watch);
}

double lq_clearance_watch_get_radius(const LqClearanceWatch *watch) {
    return watch->radius;
}

void lq_clearance_watch_set_radius(LqClearanceWatch *watch, double radius) {
    watch->radius = radius;
    watch->announces = TRUE;
    lq_timeline_set_warnings(watch->timeline, NULL, 0);
    refresh(watch);
}

int lq_clearance_watch_count(const LqClearanceWatch *watch) {
    return watch->count;
}

LqClearanceWatch *lq_clearance_watch_new(LqDocument *document, LqTimeline *timeline) {
    LqClearanceWatch *watch = g_memdup2(&(LqClearanceWatch){document, timeline}, sizeof *watch);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(refresh), watch);
    return watch;
}

void lq_clearance_watch_free(LqClearanceWatch *watch) {
    g_signal_handlers_disconnect_by_data(watch->document, watch);
    watch->radius = 0;
    refresh(watch);
    g_clear_pointer(&watch->obstacles, lq_obstacles_free);
    g_free(watch);
}
