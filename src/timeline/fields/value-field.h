/* Fields for values as users type them: degrees for angles, either decimal mark, and a refusal
 * shown at the field with the typed text kept. Main thread only.
 *
 * The signal "entered" follows an Enter that was not refused. */
#pragma once

#include "document.h"
#include "model/choice-labels.h"

#include <gtk/gtk.h>

#define LQ_TYPE_VALUE_FIELD (lq_value_field_get_type())
G_DECLARE_FINAL_TYPE(LqValueField, lq_value_field, LQ, VALUE_FIELD, GtkBox)

/* Makes the edit that the user asked for. To refuse it, add the reason to `problems`. */
typedef void (*LqValueFunc)(LqValueField *field, const LqValue *value, LqProblems *problems,
                            gpointer data);

/* Whatever suits the property: a number, three numbers, three angles for a rotation, a colour, a
 * switch or a drop-down; text for an enum with no values. It has no label, and keeps nothing that
 * `property` points at. */
GtkWidget *lq_value_field_new(const LqProperty *property, LqValueFunc apply, gpointer data);
/* A line of text, as a value of the shape LQ_SHAPE_NAME. `title` is its accessible name. */
GtkWidget *lq_value_field_new_text(const char *title, LqValueFunc apply, gpointer data);
/* What a drop-down shows in place of its enum's values: one for each, then NULL. */
void lq_value_field_set_labels(LqValueField *self, const char *const *labels);
/* For a tool bar: the field is `width` wide, and a refusal stands beside it instead of under it. */
void lq_value_field_set_compact(LqValueField *self, int width);

/* Gives refusals the labels of this document, which must outlive any call of `apply`. */
void lq_value_field_set_document(LqValueField *self, LqDocument *document);

/* Shows a value without calling `apply`. Text that is being typed, or was refused, stays. */
void lq_value_field_set_value(LqValueField *self, const LqValue *value);

/* The first error and its repair, with the document's labels if it is not NULL. NULL with no
 * error. The caller frees it. */
char *lq_explain_refusal(const LqProblems *problems, LqDocument *document);
