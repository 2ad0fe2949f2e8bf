/* What the outliner lists, without the widgets: a snapshot of one plan as a tree of entries.
 * Immutable once made. */
#pragma once

#include "eval/plan.h"

/* The two roots. */
enum { LQ_ENTRY_SEQUENCE, LQ_ENTRY_WORLD };

typedef struct {
    char *name;
    const char *icon;
    char *binding; /* for one that has no node, else NULL */
    guint node;    /* or LQ_NONE */
    gboolean is_bound;
    guint parent, first_child, next; /* entries, or LQ_NONE */
} LqEntry;

/* Of LqEntry, each after its parent. The caller releases it. */
GArray *lq_entries_new(const LqPlan *plan);
/* Whether they are one tree, whatever their entries say. */
gboolean lq_entries_match_in_shape(const GArray *a, const GArray *b);
gboolean lq_entries_equal(const GArray *a, const GArray *b);
/* LQ_NONE if there is neither that node nor that binding. */
guint lq_entries_find(const GArray *outline, guint node, const char *binding);
