#include "edit/history.h"

typedef struct {
    char *name; /* of the edit that made the revision; NULL for the first */
    gpointer revision;
} Step;

struct LqHistory {
    GArray *steps;
    guint current;
    GDestroyNotify release;
};

static const Step *get_step(const LqHistory *history, guint index) {
    return &g_array_index(history->steps, Step, index);
}

static void forget_from(LqHistory *history, guint first) {
    for (guint i = first; i < history->steps->len; i++) {
        g_free(get_step(history, i)->name);
        history->release(get_step(history, i)->revision);
    }
    g_array_set_size(history->steps, first);
}

LqHistory *lq_history_new(gpointer first, GDestroyNotify release) {
    LqHistory *history = g_new(LqHistory, 1);
    *history = (LqHistory){g_array_new(FALSE, FALSE, sizeof(Step)), 0, release};
    Step step = {NULL, first};
    g_array_append_val(history->steps, step);
    return history;
}

void lq_history_free(LqHistory *history) {
    forget_from(history, 0);
    g_array_unref(history->steps);
    g_free(history);
}

gpointer lq_history_get_current(const LqHistory *history) {
    return get_step(history, history->current)->revision;
}

void lq_history_push(LqHistory *history, const char *name, gpointer revision) {
    Step step = {g_strdup(name), revision};
    forget_from(history, ++history->current);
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
