/* What the timeline's own files share. Its widgets read this state, and change it through the
 * functions here, which end in lq_timeline_update. Every id and name in it is interned. */
#pragma once

#include "canvas/time-axis.h"
#include "dope-sheet/rows.h"
#include "edit/keys.h"
#include "edit/spans.h"
#include "timeline.h"

/* An edit that follows the pointer: a candidate revision until the button is released. */
typedef struct {
    LqSequence *base; /* NULL while there is no drag */
    const char *name;
    LqClock clock;               /* the base's; the drag's times are in its timebase */
    GArray *keys;                /* of LqKeyRef: the selection that it began with */
    GArray *targets;             /* of LqTime: what it snaps to, beside frames */
    const LqSequence *candidate; /* the document's, or NULL before the first */
    gboolean is_refused;
} LqDrag;

/* A few words beside the pointer: where a drag has got to, or why it is refused. */
typedef struct {
    char *text;
    gboolean is_refusal;
    double x, y;
} LqHint;

struct _LqTimeline {
    AdwBin parent;
    LqDocument *document;
    LqTransport *transport; /* the document's, as is the selection */
    LqSelection *selection;
    GSimpleActionGroup *actions;

    LqTimeAxis axis;
    gboolean stays_fitted; /* until someone zooms or pans */
    LqRows *rows;
    GHashTable *folded;
    GtkAdjustment *hscroll, *vscroll;
    LqTimeFormat format;
    gboolean snaps, shows_curves, shows_speed, shows_details;

    LqItem item;                /* selected; any selected keys take precedence */
    const char *row;            /* the current row's name, or NULL */
    GHashTable *selected_ticks; /* a lane's name to a sorted GArray of LqTick */
    LqRange selected_span; /* from the first selected key to the last; `start > end` with none */
    const char *seen_binding, *seen_part; /* the document's, to tell what a signal is about */
    LqTime seen_time;
    LqRange seen_range;
    gboolean is_selecting;

    LqDrag drag;
    LqHint hint;
    GHashTable *thumbnails; /* a cut's id to its GdkPaintable */
    GArray *warnings;       /* of LqTimelineWarning */

    GtkWidget *search, *time_field, *headers, *ruler, *dope_sheet, *curves;
    GtkWidget *popover, *editor, *menu;
    guint resize_source;
    gboolean is_updating;
};

typedef GMenuModel *(*LqMenuMaker)(LqTimeline *self);

/* timeline.c */

const LqSequence *lq_timeline_get_sequence(LqTimeline *self);
LqTime lq_timeline_get_time(LqTimeline *self);
/* The dope sheet or the curves, whichever is shown. */
GtkWidget *lq_timeline_get_canvas(LqTimeline *self);
/* Emits "updated", on which every part of the timeline shows the state again. */
void lq_timeline_update(LqTimeline *self);
void lq_timeline_rebuild_rows(LqTimeline *self);
/* Call after the user zooms or pans. */
void lq_timeline_axis_moved(LqTimeline *self);
/* Call during layout: the axis follows at once, and the rest when layout is over. */
void lq_timeline_resized(LqTimeline *self);
void lq_timeline_reveal_row(LqTimeline *self, const LqRow *row);
LqShortText lq_timeline_show_time(LqTimeline *self, LqTime time);
/* The editor of the selection, or a menu, at a point of `widget`. */
void lq_timeline_open_editor(LqTimeline *self, GtkWidget *widget, double x, double y);
void lq_timeline_open_menu(LqTimeline *self, LqMenuMaker make, GtkWidget *widget, double x,
                           double y);
void lq_timeline_activate(LqTimeline *self, const char *action);

/* selection.c */

/* The current row, or NULL. */
const LqRow *lq_timeline_get_row(LqTimeline *self);
LqKeyRefs lq_timeline_get_keys(LqTimeline *self);
/* The first selected key, else the selected item. */
LqItem lq_timeline_get_subject(LqTimeline *self);
/* Where that starts. FALSE if it has no place in time. */
gboolean lq_timeline_get_subject_tick(LqTimeline *self, LqTick *out);
/* Each deselects the other. */
void lq_timeline_select_item(LqTimeline *self, LqItem item);
void lq_timeline_select_keys(LqTimeline *self, const GArray *keys);
void lq_timeline_select_row(LqTimeline *self, const LqRow *row);
/* Every key of the rows shown from `first` to `last`, both included. */
void lq_timeline_select_span(LqTimeline *self, LqTick first, LqTick last);
/* A press selects the keys, adding them with `extend`. If all are selected already it returns TRUE
 * and changes nothing, so that they can be dragged; if it then turns out to be a click,
 * lq_timeline_click_keys selects only them or, with `extend`, deselects them. */
gboolean lq_timeline_press_keys(LqTimeline *self, const GArray *keys, gboolean extend);
void lq_timeline_click_keys(LqTimeline *self, const GArray *keys, gboolean extend);
/* Call when the document's selection changes. */
void lq_timeline_follow_selection(LqTimeline *self);
gboolean lq_timeline_is_key_selected(LqTimeline *self, const char *lane, LqTick tick);
/* The binding that the selection belongs to, else the camera of the shot, else NULL. */
const char *lq_timeline_get_binding(LqTimeline *self);
/* The lane whose curve is shown: the current row's, or else the likeliest. NULL with none. */
const LqRowLane *lq_timeline_get_lane(LqTimeline *self);

/* Arrays of LqKeyRef. */
GArray *lq_key_array_new(void);
GArray *lq_key_array_copy(LqKeyRefs keys);
LqKeyRefs lq_key_array_get(const GArray *keys);
/* Adds the keys of a lane that is not locked, from `first` to `last`, both included. */
void lq_key_array_add_span(GArray *keys, const LqRowLane *lane, LqTick first, LqTick last);

/* drag.c */

void lq_drag_begin(LqTimeline *self, const char *name);
/* The time at `x`, in the timebase that the drag began with, snapped unless Ctrl says not to. */
LqTime lq_drag_pick_time(LqTimeline *self, double x, GdkModifierType modifiers);
/* Takes over `revision` and shows it, with `placed` selected if that is given. The hint becomes
 * `readout` or, for a NULL revision, the refusal. */
void lq_drag_show(LqTimeline *self, LqSequence *revision, const GArray *placed,
                  const LqProblems *problems, const char *readout);
/* One undo step, unless it ended refused or where it began. Each does nothing with no drag. */
void lq_drag_finish(LqTimeline *self);
void lq_drag_cancel(LqTimeline *self);
/* NULL takes the hint away. */
void lq_timeline_set_hint(LqTimeline *self, const char *text, gboolean is_refusal);

/* actions/ */

/* Each gets the timeline and the action's parameter. */
typedef struct {
    const char *name;
    void (*run)(LqTimeline *self, GVariant *parameter);
    const char *parameter_type;
    gboolean (*is_enabled)(LqTimeline *self); /* NULL for always */
} LqTimelineAction;

void lq_timeline_add_actions(LqTimeline *self);
void lq_timeline_add_shortcuts(GtkWidget *widget);
/* The keys that activate a detailed action, or NULL. */
const char *lq_timeline_find_accelerator(const char *action);
void lq_timeline_enable_actions(LqTimeline *self);
/* Runs `command(sequence, ..., problems)` and commits its result. TRUE unless it was refused. */
#define LQ_COMMIT(self, name, command, ...)                                                        \
    ({                                                                                             \
        g_autoptr(LqProblems) found = lq_problems_new();                                           \
        lq_document_commit((self)->document, name,                                                 \
                           command(lq_timeline_get_sequence(self), __VA_ARGS__, found), found);    \
    })

/* Each ends with {0}. */
extern const LqTimelineAction lq_transport_actions[], lq_view_actions[], lq_key_actions[],
    lq_part_actions[];
/* A key in the lane, with the value that it has at that time. */
void lq_timeline_key_lane(LqTimeline *self, const char *name, LqTime time);
/* Asks first if other parts would be removed with it. */
void lq_timeline_remove_item(LqTimeline *self, LqItem item);
/* Stops playing, and moves the playhead. */
void lq_timeline_seek(LqTimeline *self, LqTime time);

/* menus.c; the caller releases each. */

GMenuModel *lq_timeline_make_add_menu(LqTimeline *self);
GMenuModel *lq_timeline_make_cut_menu(LqTimeline *self);
GMenuModel *lq_timeline_make_track_menu(LqTimeline *self);
GMenuModel *lq_timeline_make_context_menu(LqTimeline *self);
GMenuModel *lq_timeline_make_key_menu(LqTimeline *self);
GMenuModel *lq_timeline_make_view_menu(LqTimeline *self);

/* The widgets */

GtkWidget *lq_transport_bar_new(LqTimeline *timeline);
GtkWidget *lq_row_headers_new(LqTimeline *timeline);
GtkWidget *lq_ruler_new(LqTimeline *timeline);
GtkWidget *lq_playhead_new(LqTimeline *timeline);
GtkWidget *lq_dope_sheet_new(LqTimeline *timeline);
GtkWidget *lq_curve_editor_new(LqTimeline *timeline);
/* Fits the value range again after a zoom or pan. */
void lq_curve_editor_fit(GtkWidget *editor);
/* A popover's editor edits anything. An inspector's hides itself for a binding or no selection. */
GtkWidget *lq_item_editor_new(LqTimeline *timeline, gboolean is_for_inspector);
/* Shows the current selection, and discards any typed text. */
void lq_item_editor_restart(GtkWidget *editor);
/* It no longer follows the timeline, and its fields change nothing. */
void lq_item_editor_stop(GtkWidget *editor);
/* Focuses the first field, and not the Delete button before it. */
void lq_item_editor_focus(GtkWidget *editor);

#define LQ_RULER_HEIGHT 34
