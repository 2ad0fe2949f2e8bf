/* Finding the name that someone meant to type. */
#pragma once

#include "base/problems.h"

/* Sets the problem's repair: the one of `names` (const char *) that `typed` is a typo of, or else
 * a list of them all. */
void lq_problem_suggest(LqProblem *problem, const char *typed, const GPtrArray *names);
