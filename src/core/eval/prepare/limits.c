/* A plan's memory, and the limits on what it may grow to. */
#include "eval/prepare/prepare.h"

static guint64 *get_count(LqLimits *limits, LqLimitKind use) {
    guint64 *counts[] = {&limits->bindings, &limits->keys, &limits->instances, &limits->events,
                         &limits->bytes};
    return counts[use];
}

gboolean lq_prepare_charge(LqPreparation *preparation, LqLimitKind use, guint64 amount) {
    static const char *const names[] = {N_("bindings"), N_("keys and path points"),
                                        N_("sub-sequence instances"), N_("events"),
                                        N_("prepared bytes")};
    guint64 *used = get_count(&preparation->plan->usage, use),
            limit = *get_count(&preparation->limits, use);
    *used += amount;
    if (*used > limit && !preparation->is_over_limit) {
        preparation->is_over_limit = TRUE;
        lq_report((LqLocation){preparation, preparation->plan->sequence, LQ_PART_COUNT},
                  LQ_PROBLEM_LIMIT, _("Use fewer, or split the sequence"),
                  _("With its sub-sequences expanded, the sequence has more than %" PRIu64 " %s"),
                  limit, _(names[use]));
    }
    return !preparation->is_over_limit;
}

gpointer lq_prepare_alloc(LqPreparation *preparation, gsize count, gsize size) {
    gpointer block = g_malloc0_n(count, size);
    if (block)
        g_ptr_array_add(preparation->plan->blocks, block);
    lq_prepare_charge(preparation, LQ_LIMIT_BYTES, count * size);
    return block;
}

gpointer lq_prepare_copy(LqPreparation *preparation, GArray *array) {
    gsize size = g_array_get_element_size(array);
    gpointer block = lq_prepare_alloc(preparation, array->len, size);
    return block ? memcpy(block, array->data, array->len * size) : NULL;
}

const char *lq_scope_qualify(const LqScope *scope, const char *id) {
    if (!scope->timeline->id)
        return id;
    gsize size = strlen(scope->timeline->id) + strlen(id) + 2;
    char *whole = lq_prepare_alloc(scope->preparation, size, 1);
    g_snprintf(whole, size, "%s/%s", scope->timeline->id, id);
    return whole;
}
