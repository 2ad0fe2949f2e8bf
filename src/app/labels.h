/* What people call the things of a document. The caller frees each name. */
#pragma once

#include "document.h"

char *lq_node_describe(const LqNode *node);
/* NULL if nothing is selected. */
char *lq_describe_selection(LqDocument *document);
/* Text that is the same for as long as the same thing is selected, bound or not. */
char *lq_identify_selection(LqDocument *document);
/* Appends text that is the same for as long as the property needs the same field. */
void lq_property_identify(const LqProperty *property, GString *text);
