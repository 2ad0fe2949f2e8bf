/* A column of labelled fields over a document: what the inspector's pages are made of. Each row
 * reads and writes through an LqRowAccess, so a page only lists its rows. Main thread only. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

#define LQ_TYPE_PANEL (lq_panel_get_type())
G_DECLARE_FINAL_TYPE(LqPanel, lq_panel, LQ, PANEL, GtkBox)

/* `what` tells the rows of one access apart, and outlives the panel. Text is a value's name. */
typedef struct {
    /* FALSE hides the row. A name need only last until the next call. */
    gboolean (*get)(LqPanel *panel, gconstpointer what, LqValue *out);
    void (*set)(LqPanel *panel, gconstpointer what, const LqValue *value, LqProblems *problems);
    /* Brings the row's button up to date. It may be NULL. */
    void (*show_button)(LqPanel *panel, gconstpointer what, GtkWidget *button);
} LqRowAccess;

/* The document must outlive the panel's use. */
LqPanel *lq_panel_new(LqDocument *document);
LqDocument *lq_panel_get_document(LqPanel *self);

/* TRUE, with the panel emptied for its caller to fill, if it was last filled for another subject.
 * Rows that stay keep their focus and what is being typed. */
gboolean lq_panel_begin(LqPanel *self, const char *subject);
void lq_panel_add_heading(LqPanel *self, const char *title);
/* `title` NULL is the property's own. `button` may be NULL. */
void lq_panel_add_value(LqPanel *self, const char *title, const LqProperty *property,
                        const LqRowAccess *access, gconstpointer what, GtkWidget *button);
void lq_panel_add_text(LqPanel *self, const char *title, const LqRowAccess *access,
                       gconstpointer what);
/* Across the whole width. */
void lq_panel_add_widget(LqPanel *self, GtkWidget *widget);
/* At most one: a button that shows only while its action is enabled. */
void lq_panel_add_offer(LqPanel *self, GtkWidget *button);
/* Shows every row's present value. */
void lq_panel_update(LqPanel *self);

/* The pages. Each fills the panel if its subject is another, and updates it. */

/* The selection's channels at the playhead; with no selection, the sequence's own settings. */
void lq_panel_show_sequence(LqPanel *panel);
/* The selected object as the World file has it; with no selection, the environment. */
void lq_panel_show_world(LqPanel *panel);
