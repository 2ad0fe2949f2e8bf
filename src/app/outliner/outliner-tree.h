/* What the outliner lists, without the widgets: a snapshot of one plan as a tree of entries.
 * Immutable once made. */
#pragma once

#include "eval/plan.h"

/* The two roots. */
enum { LQ_OUTLINER_ROOT_SEQUENCE, LQ_OUTLINER_ROOT_WORLD };

typedef struct {
    char *name;
    const char *icon;
    char *binding; /* for one that has no node, else NULL */
    guint node;    /* or LQ_NONE */
    gboolean is_bound;
    guint parent, first_child, next; /* entries, or LQ_NONE */
} LqOutlinerItem;

/* Of LqOutlinerItem, each after its parent. The caller releases it. */
GArray *lq_outliner_tree_new(const LqPlan *plan);
/* Whether they are one tree, whatever their entries say. */
gboolean lq_outliner_tree_match_in_shape(const GArray *a, const GArray *b);
gboolean lq_outliner_tree_equal(const GArray *a, const GArray *b);
/* LQ_NONE if there is neither that node nor that binding. */
guint lq_outliner_tree_find(const GArray *outline, guint node, const char *binding);
