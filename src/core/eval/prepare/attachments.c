/* From a binding's "parent" to an attachment. */
#include "eval/prepare/prepare.h"

#include <glib/gi18n-lib.h>

void lq_prepare_attachment(const LqScope *scope, const LqBinding *binding) {
    LqLocation where = lq_locate(scope, LQ_PART_BINDING, binding->id);
    LqPlanAttachment attachment = {lq_scope_find(scope, LQ_PART_BINDING, binding->id),
                                   lq_scope_find(scope, LQ_PART_BINDING, binding->parent),
                                   scope->timeline, binding->lag, TRUE};
    if (binding->lag > 0 && !binding->parent)
        lq_refuse(lq_locate_member(where, "lag"), LQ_PROBLEM_BAD_VALUE,
                  _("has a lag, but no parent to follow"),
                  _("Attach it to something, or remove the lag"));
    else if (binding->lag > LQ_MAX_EXACT_TICK)
        lq_refuse(lq_locate_member(where, "lag"), LQ_PROBLEM_LIMIT,
                  _("has a lag of more than 2^53 ticks"), _("Shorten it"));
    else if (attachment.binding && attachment.parent &&
             lq_prepare_charge(scope->preparation, LQ_LIMIT_BYTES, sizeof attachment))
        g_array_append_val(scope->plan->attachments, attachment);
}

LqLocation lq_locate_attachment(LqPreparation *preparation, const LqPlanAttachment *attachment) {
    return (LqLocation){preparation, preparation->plan->sequence, LQ_PART_BINDING,
                        attachment->binding->id, "parent"};
}

static int compare_targets(gconstpointer a, gconstpointer b) {
    guint first = ((const LqPlanAttachment *)a)->binding->target,
          second = ((const LqPlanAttachment *)b)->binding->target;
    return (first > second) - (first < second);
}

/* Two bindings of one node may each give it a parent, but not at the same time. */
static void check_attachment(LqPreparation *preparation, guint index) {
    LqPlanAttachment *attachment = lq_plan_get_attachment(preparation->plan, index);
    for (const LqPlanAttachment *other = attachment;
         index-- > 0 && compare_targets(--other, attachment) == 0;) {
        if (!other->is_enabled || !lq_timelines_overlap(other->timeline, attachment->timeline))
            continue;
        LqLocation where = lq_locate_attachment(preparation, attachment);
        lq_report(where, LQ_PROBLEM_CONFLICT, _("Remove one"),
                  _("\"%s\" is attached to both \"%s\" and \"%s\" at the same time"),
                  lq_name_binding(where, attachment->binding),
                  lq_name_binding(where, other->parent),
                  lq_name_binding(where, attachment->parent));
        attachment->is_enabled = FALSE;
        return;
    }
}

void lq_check_attachments(LqPreparation *preparation) {
    g_array_sort(preparation->plan->attachments, compare_targets);
    for (guint i = 0; i < preparation->plan->attachments->len; i++)
        check_attachment(preparation, i);
}
