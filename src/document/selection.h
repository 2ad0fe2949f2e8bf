/* What is selected in a document: one object, any keys, and one other part of the sequence. It
 * survives edits as long as the selected things do. Main thread only. What it hands out is borrowed
 * until its next signal.
 *
 * Signals:
 *   object-selected   a setter chose another object, or none; "changed" follows
 *   part-selected     the same for a part
 *   changed */
#pragma once

#include <glib-object.h>

#include "edit/commands.h"

#define LQ_TYPE_SELECTION (lq_selection_get_type())
G_DECLARE_FINAL_TYPE(LqSelection, lq_selection, LQ, SELECTION, GObject)

/* The selected object has a binding, a node of the World, or both: NULL and LQ_NONE for none. */
gboolean lq_selection_has_object(LqSelection *self);
const char *lq_selection_get_binding(LqSelection *self);
guint lq_selection_get_node(LqSelection *self);
const LqNode *lq_selection_get_world_node(LqSelection *self);
void lq_selection_set_binding(LqSelection *self, const char *binding);
void lq_selection_set_node(LqSelection *self, guint node);

LqKeyRefs lq_selection_get_keys(LqSelection *self);
/* The keys are copied. */
void lq_selection_set_keys(LqSelection *self, LqKeyRefs keys);

/* One part other than a binding or a track: its id, or NULL. */
const char *lq_selection_get_part(LqSelection *self, LqPartKind *part);
void lq_selection_set_part(LqSelection *self, LqPartKind part, const char *id);
