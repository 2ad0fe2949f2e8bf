/* What the timeline's own files share. Its widgets read this state, and change it through the
 * functions here, which end in lq_timeline_update. Every id and name in it is interned. */
#pragma once

#include "canvas/time-axis.h"
#include "dope-sheet/rows.h"
#include "edit/keys.h"
#include "edit/retime.h"
#include "edit/spans.h"
#include "timeline.h"

/* Film times in seconds, as the axis counts them, so that a change of timebase does not move them.
 */
typedef struct {
    double first, last;
} LqSecondsSpan;

/* An edit that follows the pointer: a candidate revision until the button is released. */
typedef struct {
    LqSequence *base; /* NULL while there is no drag */
    const char *name;
    LqClock clock;               /* the base's; the drag's times are in its timebase */
    GArray *keys;                /* of LqKeyRef: the selection that it began with */
    LqSecondsSpan near;          /* likewise */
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
    GArray *boxed;              /* of LqItem: the parts that a box selected along with the keys */
    LqSecondsSpan near; /* where the selection was made, since several shots may play one key */
    LqTimeSpan
        selected_span; /* of the keys and the boxed parts, in the film; `start > end` with none */
    const char *seen_binding, *seen_part; /* the document's, to tell what a signal is about */
    LqTime seen_time;
    LqRange seen_range;
    gboolean is_selecting;

    LqDrag drag;
    LqHint hint;
    LqItem wants_file;      /* while "choose-media" is asked; with no id, it is a new part */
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
const LqTimeMap *lq_timeline_get_map(LqTimeline *self);
/* The film time at which a scene time shows, nearest to where the selection was made. */
LqTime lq_timeline_to_film(LqTimeline *self, LqTick scene);
LqTime lq_timeline_to_scene(LqTimeline *self, LqTime film);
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
/* The film time at which that starts. FALSE if it has no place in time. */
gboolean lq_timeline_get_subject_time(LqTimeline *self, LqTime *out);
/* The keys and the boxed parts. It borrows from the timeline. */
LqTimedSelection lq_timeline_get_timed_selection(LqTimeline *self);
gboolean lq_timeline_is_item_selected(LqTimeline *self, LqItem item);
/* Says where on the timeline the next selection is made. */
void lq_timeline_set_near(LqTimeline *self, LqTime first, LqTime last);
/* After a selection has been moved or scaled: its keys are now `placed`, and it is at `near`. */
void lq_timeline_follow_retime(LqTimeline *self, const GArray *placed, LqSecondsSpan near);
/* Where the selection that is at `near` goes when lq_edit_retime_selection gets these times. */
LqSecondsSpan lq_seconds_span_retime(LqSecondsSpan near, const LqClock *clock, const LqTime *pivot,
                                     LqTime from, LqTime to);
LqTimeSpan lq_seconds_span_to_times(LqSecondsSpan span, const LqClock *clock);
/* Keys, and an array of LqItem. */
void lq_timeline_select_boxed(LqTimeline *self, const GArray *keys, const GArray *parts);
/* Each deselects the other. */
void lq_timeline_select_item(LqTimeline *self, LqItem item);
void lq_timeline_select_keys(LqTimeline *self, const GArray *keys);
void lq_timeline_select_row(LqTimeline *self, const LqRow *row);
/* Every key of the rows shown, from the film time `first` to `last`, both included. */
void lq_timeline_select_span(LqTimeline *self, LqTick first, LqTick last);
/* A press selects the keys, adding them with `extend`. If all are selected already it returns TRUE
 * and changes nothing, so that they can be dragged; if it then turns out to be a click,
 * lq_timeline_click_keys selects only them or, with `extend`, deselects them. */
gboolean lq_timeline_press_keys(LqTimeline *self, const GArray *keys, gboolean extend);
void lq_timeline_click_keys(LqTimeline *self, const GArray *keys, gboolean extend);
/* Call when the document's selection changes. */
void lq_timeline_follow_selection(LqTimeline *self);
gboolean lq_timeline_is_key_selected(LqTimeline *self, const char *lane, LqTick tick);
/* lq_subject_get_binding, unless that belongs to a sub-sequence. */
const char *lq_timeline_get_binding(LqTimeline *self);
/* The lane whose curve is shown: the current row's, or else the likeliest. NULL with none. */
const LqRowLane *lq_timeline_get_lane(LqTimeline *self);

/* Arrays of LqKeyRef. */
GArray *lq_key_array_new(void);
GArray *lq_key_array_copy(LqKeyRefs keys);
LqKeyRefs lq_key_array_get(const GArray *keys);
/* Adds the keys of a lane that is not locked, from `first` to `last`, both included. */
void lq_key_array_add_span(GArray *keys, const LqRowLane *lane, LqTick first, LqTick last);

/* The same for those that the film shows between two of its times. */
void lq_key_array_add_film_span(GArray *keys, const LqTimeMap *map, const LqRowLane *lane,
                                LqTick first, LqTick last);

/* drag.c */

void lq_drag_begin(LqTimeline *self, const char *name);
/* The time at `x`, in the timebase that the drag began with, snapped unless Ctrl says not to. */
LqTime lq_drag_pick_time(LqTimeline *self, double x, GdkModifierType modifiers);
/* Takes over `revision` and shows it, with `placed` selected if that is given. The hint becomes
 * `readout` or, for a NULL revision, the refusal. */
void lq_drag_show(LqTimeline *self, LqSequence *revision, const GArray *placed,
                  const LqProblems *problems, const char *readout);
/* lq_edit_retime_selection of those keys and the boxed parts, from where the drag began. */
LqSequence *lq_drag_retime(LqTimeline *self, const LqSequence *sequence, const GArray *keys,
                           const LqTime *pivot, LqTime from, LqTime to, GArray *placed,
                           LqProblems *problems);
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
    lq_part_actions[], lq_media_actions[], lq_shot_actions[], lq_subject_actions[];
/* A key in the lane, with the value that it has at that film time. */
void lq_timeline_key_lane(LqTimeline *self, const char *name, LqTime time);
/* Selects the last part of that kind, which is where a new one goes. */
void lq_timeline_select_new(LqTimeline *self, LqPartKind kind);
/* A clip of a model's animation, which a parameter "(uu)" gives by their indices, at a film time.
 * If `row`, which may be NULL, is of a model with an animation of that name, it goes there. */
void lq_timeline_add_clip(LqTimeline *self, GVariant *numbers, LqTime time, const LqRow *row);
/* A title with some text to change, or the question for a sound's file. */
void lq_timeline_add_media(LqTimeline *self, LqPartKind kind);
/* The selected shot, or else the one at the playhead; or NULL. */
const LqCut *lq_timeline_get_shot(LqTimeline *self);

/* A command: lq_edit_speed_up_film, of a sequence that may have no cuts yet. */
LqSequence *lq_timeline_speed_up_film(const LqSequence *sequence, LqTimeline *self, LqRatio factor,
                                      LqProblems *problems);
/* Asks first if other parts would be removed with it. */
void lq_timeline_remove_item(LqTimeline *self, LqItem item);
/* Stops playing, and moves the playhead. */
void lq_timeline_seek(LqTimeline *self, LqTime time);

/* menus.c; the caller releases each. */

GMenuModel *lq_timeline_make_add_menu(LqTimeline *self);
GMenuModel *lq_timeline_make_cut_menu(LqTimeline *self);
GMenuModel *lq_timeline_make_shot_menu(LqTimeline *self);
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
