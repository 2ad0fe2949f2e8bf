#include "background.h"

static void work(GTask *wrapper, gpointer object, gpointer task, GCancellable *cancellable) {
    const LqBackgroundSteps *steps = g_task_get_source_tag(wrapper);
    steps->work(task, cancellable);
    g_task_return_boolean(wrapper, TRUE);
}

static void finish(GObject *object, GAsyncResult *wrapper, gpointer task) {
    const LqBackgroundSteps *steps = g_task_get_source_tag(G_TASK(wrapper));
    if (g_task_propagate_boolean(G_TASK(wrapper), NULL))
        steps->finish(task);
    steps->free(task);
}

void lq_run_in_background(const LqBackgroundSteps *steps, gpointer task,
                          GCancellable *cancellable) {
    g_autoptr(GTask) wrapper = g_task_new(NULL, cancellable, finish, task);
    g_task_set_source_tag(wrapper, (gpointer)steps);
    g_task_set_task_data(wrapper, task, NULL);
    g_task_run_in_thread(wrapper, work);
}

static void on_timeout(gpointer data) {
    LqDebouncer *self = data;
    self->timer = 0;
    self->start(self->data);
}

void lq_debouncer_restart(LqDebouncer *self, guint milliseconds, GSourceOnceFunc start,
                          gpointer data) {
    lq_debouncer_cancel(self);
    *self = (LqDebouncer){g_cancellable_new(), g_timeout_add_once(milliseconds, on_timeout, self),
                          start, data};
}

void lq_debouncer_cancel(LqDebouncer *self) {
    g_clear_handle_id(&self->timer, g_source_remove);
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
}
