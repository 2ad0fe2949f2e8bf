/* A revision laid out as the timeline's rows. Immutable, and needs no display. Ids, names and
 * titles here are interned, so they outlive the rows. */
#pragma once

#include "edit/lane.h"

typedef enum {
    LQ_ROW_BINDING, /* sums up the keys of its tracks */
    LQ_ROW_LANE,
    LQ_ROW_PART,   /* one part, such as a rail, with its bar if it has a time span */
    LQ_ROW_SHARED, /* the bars of a whole list, such as the cuts */
} LqRowKind;

typedef struct {
    const char *name;
    LqLane lane;
} LqRowLane;

/* An item with a time span, or the piece of it that one segment of the film plays. */
typedef struct {
    LqRange range; /* in film time; first, for lq_compare_ticks */
    LqItem item;
    const void *part; /* its struct, in the rows' plan */
    const char *title;
    const LqTimeSegment *segment;    /* NULL for an item that is in film time */
    gboolean lacks_start, lacks_end; /* the segment does not play that edge of it */
    guint tint;                      /* for a cut: which camera or sub-sequence it shows */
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
    LQ_LIST_OF(LqBar) bars; /* in order of time */
    LqItemKind bar_kind;    /* of a shared row */
} LqRow;

typedef struct {
    LqPlan *plan;           /* keeps what the lanes borrow */
    LQ_LIST_OF(LqRow) list; /* the first has the cuts */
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

/* Whether it is a moment, like a marker, and is drawn as a flag. */
static inline gboolean lq_bar_is_instant(const LqBar *bar) {
    return !lq_part_has_edge(bar->item.kind, LQ_EDGE_END);
}

static inline gboolean lq_row_can_mute_bars(const LqRow *row) {
    return row->bars.count > 0 && lq_part_types[row->bars.items->item.kind].muted;
}

gboolean lq_plan_is_camera(const LqPlan *plan, const char *binding);
