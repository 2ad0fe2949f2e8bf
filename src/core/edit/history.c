#include "edit/history.h"

typedef struct {
    char *name; /* of the edit that made the revision; NULL for the first */
    gpointer revision;
    GDestroyNotify release;
} Step;

struct LqHistory {
    GArray *steps;
    guint current;
};

static const Step *get_step(const LqHistory *history, guint index) {
    return &g_array_index(history->steps, Step, index);
}

static void clear_step(gpointer data) {
    const Step *step = data;
    g_free(step->name);
    step->release(step->revision);
}

LqHistory *lq_history_new(gpointer first, GDestroyNotify release) {
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_array_set_clear_func(steps, clear_step);
    g_array_append_vals(steps, &(Step){NULL, first, release}, 1);
    return g_memdup2(&(LqHistory){steps}, sizeof(LqHistory));
}

void lq_history_free(LqHistory *history) {
    g_array_unref(history->steps);
    g_free(history);
}

gpointer lq_history_get_current(const LqHistory *history) {
    return get_step(history, history->current)->revision;
}

void lq_history_push(LqHistory *history, const char *name, gpointer revision) {
    Step step = {g_strdup(name), revision, get_step(history, 0)->release};
    g_array_set_size(history->steps, ++history->current);
    g_array_append_val(history->steps, step);
}

const char *lq_history_get_undo_name(const LqHistory *history) {
    return get_step(history, history->current)->name;
}

const char *lq_history_get_redo_name(const LqHistory *history) {
    guint next = history->current + 1;
    return next < history->steps->len ? get_step(history, next)->name : NULL;
}

gboolean lq_history_undo(LqHistory *history) {
    if (history->current == 0)
        return FALSE;
    history->current--;
    return TRUE;
}

gboolean lq_history_redo(LqHistory *history) {
    if (history->current + 1 == history->steps->len)
        return FALSE;
    history->current++;
    return TRUE;
}
