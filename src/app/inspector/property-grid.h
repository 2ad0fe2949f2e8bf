/* A column of labelled fields, which makes up a page of the inspector. Each row reads and writes
 * the document through its LqRowAccessors. Other widgets may be appended as to any box. Main thread
 * only. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

#define LQ_TYPE_PROPERTY_GRID (lq_property_grid_get_type())
G_DECLARE_FINAL_TYPE(LqPropertyGrid, lq_property_grid, LQ, PROPERTY_GRID, GtkBox)

/* `key` tells apart the rows that share accessors, and must outlive them. A text row's value has
 * the shape LQ_SHAPE_NAME. */
typedef struct {
    /* FALSE hides the row. A text need only last until the next call. */
    gboolean (*get)(LqDocument *document, gconstpointer key, LqValue *out);
    void (*set)(LqDocument *document, gconstpointer key, const LqValue *value,
                LqProblems *problems);
    /* Brings the row's button up to date. It may be NULL. */
    void (*show_button)(LqDocument *document, gconstpointer key, GtkWidget *button);
} LqRowAccessors;

/* The document must outlive the grid's use. */
LqPropertyGrid *lq_property_grid_new(LqDocument *document);

/* If `content_id` differs from the last one, empties the grid and returns TRUE for the caller to
 * fill it. Otherwise the rows stay, with their focus and half-typed text. */
gboolean lq_property_grid_begin(LqPropertyGrid *self, const char *content_id);
void lq_property_grid_add_heading(LqPropertyGrid *self, const char *title);
/* `title` NULL is the property's own. `button` may be NULL. */
void lq_property_grid_add_value(LqPropertyGrid *self, const char *title, const LqProperty *property,
                                const LqRowAccessors *accessors, gconstpointer key,
                                GtkWidget *button);
void lq_property_grid_add_text(LqPropertyGrid *self, const char *title,
                               const LqRowAccessors *accessors, gconstpointer key);
/* At most one: a button that shows only while its action is enabled. */
void lq_property_grid_add_optional_button(LqPropertyGrid *self, GtkWidget *button);
/* Shows every row's current value. */
void lq_property_grid_update(LqPropertyGrid *self);

/* The pages. Each refills the grid if the selection has changed, and updates it. */

/* The selection's channels at the playhead; with no selection, the sequence's own settings. */
void lq_property_grid_show_sequence(LqPropertyGrid *grid, LqDocument *document);
/* The selected object as the World file has it; with no selection, the environment. */
void lq_property_grid_show_world(LqPropertyGrid *grid, LqDocument *document);
