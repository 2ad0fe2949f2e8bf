/* Labels for the enum values of files and the command line. Results are borrowed. Safe on any
 * thread. */
#pragma once

#include "model/property.h"

/* One of Luseq's own, such as "ease-in", translated. Any other stays as it is. */
const char *lq_choice_get_label(const char *name);

/* One of an enum's values. Those that a World declares are the user's text, and stay. */
const char *lq_property_get_value_label(const LqProperty *property, const char *value);
