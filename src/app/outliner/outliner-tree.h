/* The outliner's model: an immutable tree of items, made from one plan. */
#pragma once

#include "eval/plan.h"

/* The two roots. */
enum { LQ_OUTLINER_ROOT_SEQUENCE, LQ_OUTLINER_ROOT_WORLD };

typedef struct {
    char *name;
    const char *icon;
    char *binding; /* only if it has no node */
    guint node;    /* or LQ_NONE */
    gboolean is_bound;
    guint parent, first_child, next; /* indices of items, or LQ_NONE */
} LqOutlinerItem;

/* Of LqOutlinerItem, each after its parent. The caller releases it. */
GArray *lq_outliner_tree_new(const LqPlan *plan);
/* Sets `first_child` and `next`, by name and with "Wall 2" before "Wall 10". Sorting takes time, so
 * it is a step of its own, for a tree that has changed. */
void lq_outliner_tree_link(GArray *items);
/* Whether the trees have the same shape, whatever their names and icons. */
gboolean lq_outliner_tree_same_structure(const GArray *a, const GArray *b);
gboolean lq_outliner_tree_equal(const GArray *a, const GArray *b);
/* LQ_NONE if there is neither that node nor that binding. */
guint lq_outliner_tree_find(const GArray *items, guint node, const char *binding);
