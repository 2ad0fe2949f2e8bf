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

/* The same for a GArray of `Type`, and for the pointers of a GPtrArray. The array may grow. */
#define LQ_EACH_IN_ARRAY(Type, item, array)                                                        \
    LQ_EACH_AT(Type *item, item, (array)->len, &g_array_index(array, Type, item##_at))
#define LQ_EACH_POINTER(Type, item, array)                                                         \
    LQ_EACH_AT(Type *item, item, (array)->len, (array)->pdata[item##_at])
/* The outer loop runs once, to declare the index. */
#define LQ_EACH_AT(declaration, item, count, element)                                              \
    for (guint item##_at = 0, item##_once = 1; item##_once; item##_once = 0)                       \
        for (declaration; item##_at < (count) && (item = (element), TRUE); item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

/* An index that refers to nothing. */
#define LQ_NONE G_MAXUINT

typedef LQ_LIST_OF(const char *) LqTexts;
typedef LQ_LIST_OF(double) LqNumbers;
