/* Counted, read-only arrays: the one collection that immutable values are made of. */
#pragma once

#include <glib.h>

/* Whoever holds the list owns the items; a list built on the stack borrows them. */
#define LQ_LIST_OF(Type)                                                                           \
    struct {                                                                                       \
        Type const *items;                                                                         \
        guint count;                                                                               \
    }

/* Runs the statement after it with `item` pointing at each element of `list`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name being declared.
#define LQ_EACH(item, list)                                                                        \
    for (__typeof__(*(list).items) *item = (list).items;                                           \
         item && item < (list).items + (list).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

/* An index that refers to nothing. */
#define LQ_NONE G_MAXUINT

typedef LQ_LIST_OF(const char *) LqTexts;
typedef LQ_LIST_OF(double) LqNumbers;
