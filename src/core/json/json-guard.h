/* json-glib accepts more than JSON, wraps long integers, cuts strings at \u0000 and overflows its
 * stack on deep nesting, all silently. This checks each token first. */
#pragma once

#include "base/problems.h"

/* The text in a form that json-glib reads correctly, or NULL and a problem. The caller frees it. */
GString *lq_json_guard(GBytes *text, const char *file, LqProblems *problems);
