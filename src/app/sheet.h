/* A column of labelled fields over a document: what the inspector's pages are made of. Each row
 * reads and writes through an LqRowAccess, so a page only lists its rows. Main thread only. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

#define LQ_TYPE_SHEET (lq_sheet_get_type())
G_DECLARE_FINAL_TYPE(LqSheet, lq_sheet, LQ, SHEET, GtkBox)

/* `what` tells the rows of one access apart, and outlives the sheet. Text is a value's name. */
typedef struct {
    /* FALSE hides the row. A name need only last until the next call. */
    gboolean (*get)(LqSheet *sheet, gconstpointer what, LqValue *out);
    void (*set)(LqSheet *sheet, gconstpointer what, const LqValue *value, LqProblems *problems);
    /* Brings the row's button up to date. It may be NULL. */
    void (*show_button)(LqSheet *sheet, gconstpointer what, GtkWidget *button);
} LqRowAccess;

/* The document must outlive the sheet's use. */
LqSheet *lq_sheet_new(LqDocument *document);
LqDocument *lq_sheet_get_document(LqSheet *self);
/* The output's width over its height. */
double lq_sheet_get_aspect(LqSheet *self);
void lq_sheet_set_aspect(LqSheet *self, double aspect);

/* TRUE, with the sheet emptied for its caller to fill, if it was last filled for another subject.
 * Rows that stay keep their focus and what is being typed. */
gboolean lq_sheet_begin(LqSheet *self, const char *subject);
void lq_sheet_add_heading(LqSheet *self, const char *title);
/* `title` NULL is the property's own. `button` may be NULL. */
void lq_sheet_add_value(LqSheet *self, const char *title, const LqProperty *property,
                        const LqRowAccess *access, gconstpointer what, GtkWidget *button);
void lq_sheet_add_text(LqSheet *self, const char *title, const LqRowAccess *access,
                       gconstpointer what);
/* Across the whole width. */
void lq_sheet_add_widget(LqSheet *self, GtkWidget *widget);
/* Shows every row's present value. */
void lq_sheet_update(LqSheet *self);

/* The pages. Each fills the sheet if its subject is another, and updates it. */

/* The selection's channels at the playhead; with no selection, the sequence's own settings. */
void lq_sheet_show_sequence(LqSheet *sheet);
/* The selected object as the World file has it; with no selection, the environment. */
void lq_sheet_show_world(LqSheet *sheet);
