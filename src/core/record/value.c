#include "record/value.h"

gboolean lq_value_equal(const LqValue *a, const LqValue *b) {
    if (a->shape != b->shape)
        return FALSE;
    if (a->shape == LQ_SHAPE_FLAG)
        return !a->flag == !b->flag;
    if (a->shape == LQ_SHAPE_NAME)
        return g_str_equal(a->name, b->name);
    for (guint i = 0; i < lq_shape_count_parts(a->shape); i++)
        if (a->parts[i] != b->parts[i])
            return FALSE;
    return TRUE;
}
