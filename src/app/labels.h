/* What people call the things of a document. The caller frees each name. */
#pragma once

#include "document.h"

char *lq_node_describe(const LqNode *node);
/* NULL if nothing is selected. */
char *lq_describe_selection(LqDocument *document);
/* An id that stays the same while the same object is selected, even as it gets a binding. */
char *lq_identify_selection(LqDocument *document);
/* Appends an id that changes when the property needs a different field. */
void lq_property_identify(const LqProperty *property, GString *text);
