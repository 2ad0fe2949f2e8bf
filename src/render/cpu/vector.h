/* Arrays that keep their memory from one use to the next. Appending is inline, which GArray's is
 * not. Start from {0}, and g_free `items`. */
#pragma once

#include <glib.h>

// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type.
#define LQ_VECTOR_OF(Type)                                                                         \
    struct {                                                                                       \
        Type *items;                                                                               \
        gsize count, capacity;                                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)

static inline void *lq_vector_grow(void *items, gsize *capacity, gsize count, gsize size) {
    if (G_LIKELY(count <= *capacity))
        return items;
    *capacity = count + count / 2;
    return g_realloc_n(items, *capacity, size);
}

/* Adds `more` items that are not initialised, and gives the first. Earlier items may move. */
#define LQ_VECTOR_ADD(vector, more)                                                                \
    ((vector).count += (more),                                                                     \
     (vector).items = lq_vector_grow((vector).items, &(vector).capacity, (vector).count,           \
                                     sizeof *(vector).items),                                      \
     (vector).items + (vector).count - (more))
