/* Undo and redo. Revisions are immutable, so a step is a name and a reference. A history belongs
 * to one thread. */
#pragma once

#include <glib.h>

typedef struct LqHistory LqHistory;

/* Takes over a reference to each revision that it is given, and drops it with `release`. */
LqHistory *lq_history_new(gpointer first, GDestroyNotify release);
void lq_history_free(LqHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqHistory, lq_history_free)

/* Borrowed. */
gpointer lq_history_get_current(const LqHistory *history);
/* Forgets the steps that were undone. */
void lq_history_push(LqHistory *history, const char *name, gpointer revision);
/* NULL where there is no such step. */
const char *lq_history_get_undo_name(const LqHistory *history);
const char *lq_history_get_redo_name(const LqHistory *history);
gboolean lq_history_undo(LqHistory *history);
gboolean lq_history_redo(LqHistory *history);
