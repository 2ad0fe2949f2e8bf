/* A drawing widget on the time axis. It zooms, pans, tells a click from a drag and cancels drags.
 * Its tool decides what is drawn and what the pointer does. */
#pragma once

#include "paint.h"

#define LQ_TYPE_TIME_CANVAS (lq_time_canvas_get_type())
G_DECLARE_FINAL_TYPE(LqTimeCanvas, lq_time_canvas, LQ, TIME_CANVAS, GtkWidget)

typedef struct {
    double x, y;
    GdkModifierType modifiers;
} LqPointer;

/* Whether a click adds to the selection. */
static inline gboolean lq_pointer_extends(LqPointer at) {
    return (at.modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

/* Each function gets the tool's own state, which starts as zeros. Any but `draw` may be NULL. */
typedef struct {
    gsize state_size;
    void (*draw)(const LqPainter *painter, gpointer state);
    /* The primary button went down. Then comes `click`, or else `drag` many times; then `end`. */
    void (*press)(LqTimeline *timeline, gpointer state, LqPointer at);
    void (*click)(LqTimeline *timeline, gpointer state, LqPointer at);
    void (*drag)(LqTimeline *timeline, gpointer state, LqPointer at, gboolean is_first);
    void (*end)(LqTimeline *timeline, gpointer state, gboolean is_cancelled);
    void (*double_click)(LqTimeline *timeline, gpointer state, LqPointer at);
    void (*context)(LqTimeline *timeline, gpointer state, LqPointer at);
    /* Returns a cursor's name or NULL, and may set a tooltip for the caller to free. */
    const char *(*describe)(LqTimeline *timeline, gpointer state, LqPointer at, char **tooltip);
    /* Up and down, by the wheel or the middle button. */
    void (*scroll)(LqTimeline *timeline, gpointer state, LqPointer at, double pixels,
                   gboolean is_wheel);
} LqCanvasTool;

/* `name` is for assistive technology. */
GtkWidget *lq_time_canvas_new(LqTimeline *timeline, const LqCanvasTool *tool, const char *css_name,
                              const char *name);
gpointer lq_time_canvas_get_state(GtkWidget *canvas);
/* Shows a rubber band between two corners until the gesture ends, and returns its area. */
LqArea lq_time_canvas_show_band(GtkWidget *canvas, LqPointer from, LqPointer to);

/* What the playhead covers of the ruler; all zero while it is out of view. */
LqArea lq_playhead_get_head(const LqPainter *painter);
