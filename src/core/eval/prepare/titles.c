/* Checks titles. Their fonts and images are read elsewhere, by whatever draws them. */
#include "eval/prepare/prepare.h"

static gboolean check_range(LqLocation where, const char *member, double value, double least,
                            double most) {
    if (value >= least && value <= most)
        return TRUE;
    lq_report(lq_locate_member(where, member), LQ_PROBLEM_BAD_VALUE, _("Change the value"),
              _("%s has the value %s, where %s to %s is allowed"), lq_subject(where),
              lq_number_format(value).text, lq_number_format(least).text,
              lq_number_format(most).text);
    return FALSE;
}

static gboolean check_members(const LqTitle *title, LqLocation where) {
    if (!title->text == !title->image)
        return lq_refuse(where, LQ_PROBLEM_BAD_VALUE, _("must have either text or an image"),
                         _("Give it one of the two"));
    if (title->text && strlen(title->text) > LQ_MAX_TITLE_BYTES)
        return lq_refuse(lq_locate_member(where, "text"), LQ_PROBLEM_LIMIT,
                         _("has more than 4096 bytes of text"), _("Split it into several titles"));
    LqVec3 color = title->color;
    return check_range(where, "x", title->x, 0, 1) && check_range(where, "y", title->y, 0, 1) &&
           check_range(where, "size", title->size, 0.001, 1) &&
           check_range(where, "scale", title->scale, 0.001, 1) &&
           check_range(where, "color", color.x, 0, 1) &&
           check_range(where, "color", color.y, 0, 1) && check_range(where, "color", color.z, 0, 1);
}

void lq_prepare_titles(LqScope *scope) {
    LQ_EACH_PART (LqTitle, title, scope, LQ_PART_TITLE)
        if (check_members(title, lq_locate(scope, LQ_PART_TITLE, title->id)) &&
            lq_prepare_charge(scope->preparation, LQ_LIMIT_BYTES, sizeof(LqPlanTitle)))
            g_array_append_vals(
                scope->plan->titles,
                &(LqPlanTitle){lq_scope_qualify(scope, title->id), title, scope->timeline}, 1);
}
