/* The labels of a document's objects and parts. The caller frees each. */
#pragma once

#include "document.h"

char *lq_node_describe(const LqNode *node);
char *lq_object_describe(const LqObject *object);
/* Such as "Cart › Position". */
char *lq_describe_part(LqDocument *document, LqPartKind kind, const char *id);
/* NULL if nothing is selected. */
char *lq_describe_selection(LqDocument *document);
/* An id that stays the same while the same object is selected, even as it gets a binding. */
char *lq_identify_selection(LqDocument *document);
/* Appends an id that changes when the property needs a different field. */
void lq_property_identify(const LqProperty *property, GString *text);
