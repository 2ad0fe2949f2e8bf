/* A revision laid out as the timeline's rows. Immutable, and needs no display. Ids, names and
 * titles here are interned, so they outlive the rows. */
#pragma once

#include "edit/item.h"
#include "edit/lane.h"
#include "eval/plan.h"

typedef enum {
    LQ_ROW_CUTS,
    LQ_ROW_MARKERS,
    LQ_ROW_BINDING, /* sums up the keys of its tracks */
    LQ_ROW_LANE,
    LQ_ROW_PART, /* a rail, path, sub-sequence or gameplay blend */
    LQ_ROW_CONTROL_STATES,
} LqRowKind;

typedef struct {
    const char *name;
    LqLane lane;
} LqRowLane;

/* Something with a place in time. */
typedef struct {
    LqItem item;
    const char *title;
    LqRange range;
    guint tint; /* for a cut: which camera or sub-sequence it shows */
} LqBar;

typedef struct {
    LqRowKind kind;
    const char *name; /* unique, and the same in the next revision */
    LqItem item;      /* what selecting the row selects */
    const char *title, *icon;
    guint depth;
    double y, height;
    gboolean can_fold, is_folded, is_muted, is_locked;
    LQ_LIST_OF(LqRowLane) lanes;
    LQ_LIST_OF(LqBar) bars; /* cuts and markers are in order of time */
} LqRow;

typedef struct {
    LqPlan *plan; /* keeps what the lanes borrow */
    LQ_LIST_OF(LqRow) list;
    double height;
} LqRows;

/* `folded` holds the names of rows whose children are hidden. With a `filter`, only rows whose
 * title or group has those words are kept. */
LqRows *lq_rows_new(const LqPlan *plan, GHashTable *folded, const char *filter);
void lq_rows_free(LqRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRows, lq_rows_free)

/* Each is borrowed, or NULL. */
const LqRow *lq_rows_find_at(const LqRows *rows, double y);
const LqRow *lq_rows_find(const LqRows *rows, const char *name);
/* The row that stands for the item, or holds its bar. */
const LqRow *lq_rows_find_item(const LqRows *rows, LqItem item);

/* What people call a part: its name, else its object's, else its id. Interned. */
const char *lq_plan_get_label(const LqPlan *plan, LqPartKind part, const char *id);
/* Of const LqProperty *: the channels of a binding's target. The caller frees the array. */
GPtrArray *lq_plan_list_properties(const LqPlan *plan, const LqPlanBinding *binding);
/* What a lane's keys are values of. For a track that names nothing, it is guessed from them. */
LqProperty lq_plan_get_lane_property(const LqPlan *plan, const LqLane *lane);
