/* A column of labelled fields over a document: what the inspector's pages are made of. Each row
 * reads and writes through an LqRowAccessors, so a page only lists its rows. Main thread only. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

#define LQ_TYPE_PROPERTY_GRID (lq_property_grid_get_type())
G_DECLARE_FINAL_TYPE(LqPropertyGrid, lq_property_grid, LQ, PROPERTY_GRID, GtkBox)

/* `what` tells the rows of one access apart, and outlives the panel. Text is a value's name. */
typedef struct {
    /* FALSE hides the row. A name need only last until the next call. */
    gboolean (*get)(LqPropertyGrid *panel, gconstpointer what, LqValue *out);
    void (*set)(LqPropertyGrid *panel, gconstpointer what, const LqValue *value,
                LqProblems *problems);
    /* Brings the row's button up to date. It may be NULL. */
    void (*show_button)(LqPropertyGrid *panel, gconstpointer what, GtkWidget *button);
} LqRowAccessors;

/* The document must outlive the panel's use. */
LqPropertyGrid *lq_property_grid_new(LqDocument *document);
LqDocument *lq_property_grid_get_document(LqPropertyGrid *self);

/* TRUE, with the panel emptied for its caller to fill, if it was last filled for another subject.
 * Rows that stay keep their focus and what is being typed. */
gboolean lq_property_grid_begin(LqPropertyGrid *self, const char *subject);
void lq_property_grid_add_heading(LqPropertyGrid *self, const char *title);
/* `title` NULL is the property's own. `button` may be NULL. */
void lq_property_grid_add_value(LqPropertyGrid *self, const char *title, const LqProperty *property,
                                const LqRowAccessors *access, gconstpointer what,
                                GtkWidget *button);
void lq_property_grid_add_text(LqPropertyGrid *self, const char *title,
                               const LqRowAccessors *access, gconstpointer what);
/* Across the whole width. */
void lq_property_grid_add_widget(LqPropertyGrid *self, GtkWidget *widget);
/* At most one: a button that shows only while its action is enabled. */
void lq_property_grid_add_optional_button(LqPropertyGrid *self, GtkWidget *button);
/* Shows every row's present value. */
void lq_property_grid_update(LqPropertyGrid *self);

/* The pages. Each fills the panel if its subject is another, and updates it. */

/* The selection's channels at the playhead; with no selection, the sequence's own settings. */
void lq_property_grid_show_sequence(LqPropertyGrid *panel);
/* The selected object as the World file has it; with no selection, the environment. */
void lq_property_grid_show_world(LqPropertyGrid *panel);
