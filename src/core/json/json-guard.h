/* json-glib accepts more than JSON, wraps long integers, cuts strings at \u0000 and overflows its
 * stack on deep nesting, all without a word. This looks at each token before it does. */
#pragma once

#include "base/problems.h"

/* The text as json-glib can be trusted with it, or NULL and a problem. The caller frees it. */
GString *lq_json_guard(GBytes *text, const char *file, LqProblems *problems);
