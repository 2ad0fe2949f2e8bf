/* Small projects written out in a test, with ' for ". */
#pragma once

#include "project.h"
#include "support.h"

/* A UUID that ends in one hexadecimal digit, quoted. */
#define ID(digit) "'00000000-0000-4000-8000-00000000000" #digit "'"

/* `objects` are the elements of a World's list, on black. `members` are those of a sequence of 96
 * ticks at 24 a second, beside its bindings, which start with a camera "hero" at (0, 0, 10). */
LqProject lq_test_load_inline(const char *objects, const char *bindings, const char *members);
/* The same, with files that its objects name already in the folder. */
LqProject lq_test_load_inline_in(const LqTestFolder *folder, const char *objects,
                                 const char *bindings, const char *members);
LqFrame *lq_test_sample(const LqProject *project, LqTick tick);
guint lq_test_find_node(const LqScene *scene, const char *name);
