/* Reporting what the steps find, with each problem listed once. */

#include "eval/prepare/prepare.h"

LqLocation lq_locate(const LqScope *scope, LqPartKind part, const char *id) {
    return (LqLocation){scope->preparation, scope->sequence, part, id};
}

LqLocation lq_locate_member(LqLocation where, const char *member) {
    where.member = member;
    return where;
}

LqProblem *lq_report(LqLocation where, LqProblemKind kind, const char *repair, const char *format,
                     ...) {
    g_autoptr(GString) place = g_string_new(NULL);
    if (where.id)
        g_string_printf(place, "%s[\"%s\"]", lq_part_get_member(where.part), where.id);
    if (where.member)
        g_string_append_printf(place, "%s%s", where.id ? "." : "", where.member);
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem = lq_problems_add_va(where.preparation->problems, kind, where.sequence->file,
                                            place->str, format, arguments);
    va_end(arguments);
    if (where.id)
        lq_problem_add_id(problem, where.id);
    if (repair)
        lq_problem_set_repair(problem, "%s", repair);
    problem->is_warning = where.is_muted;
    if (where.part == LQ_PART_TRACK && !where.is_muted)
        problem->offers = LQ_REPAIR_MUTE;
    else if (where.part == LQ_PART_CLIP && !where.is_muted)
        problem->offers = LQ_REPAIR_EDIT_CLIP;
    return problem;
}

gboolean lq_refuse(LqLocation where, LqProblemKind kind, const char *fault, const char *repair) {
    lq_report(where, kind, repair, "%s %s", lq_subject(where),
              lq_phrase(where.preparation->problems, "%s", fault));
    return FALSE;
}

const char *lq_subject(LqLocation where) {
    LqProblems *problems = where.preparation->problems;
    if (!where.id)
        return lq_phrase(problems, _("The sequence"));
    return lq_phrase(problems, _("The %s \"%s\""),
                     lq_phrase(problems, "%s", lq_part_get_noun(where.part)),
                     lq_name_sibling(where, where.part, where.id));
}

const char *lq_name_sibling(LqLocation where, LqPartKind kind, const char *id) {
    return lq_name_part_in(where.preparation->problems, where.preparation->plan, where.sequence,
                           kind, id);
}

const char *lq_name_binding(LqLocation where, const LqPlanBinding *binding) {
    where.sequence = where.preparation->plan->sequence;
    return lq_name_sibling(where, LQ_PART_BINDING, binding->id);
}

const char *lq_name_tick(LqLocation where, LqTick tick) {
    return lq_name_time(where.preparation->problems, where.sequence, tick);
}

static char *make_part_key(const LqProblem *problem, guint id) {
    return g_strconcat(problem->file ? problem->file : "", "\n", problem->ids->pdata[id], NULL);
}

/* An unreadable member is replaced by its default, and the problems that follow from that would
 * mislead. An unknown member or an unreadable key is dropped instead, which causes none. */
static GHashTable *list_damaged_parts(const LqProblems *problems) {
    GHashTable *damaged = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < lq_problems_count(problems); i++) {
        const LqProblem *problem = lq_problems_get(problems, i);
        if (!problem->is_warning && problem->kind != LQ_PROBLEM_UNKNOWN_MEMBER &&
            problem->ids->len > 0 && !(problem->place && strstr(problem->place, "keys[")))
            g_hash_table_add(damaged, make_part_key(problem, problem->ids->len - 1));
    }
    return damaged;
}

static gboolean mentions_any(const LqProblem *problem, GHashTable *parts) {
    for (guint i = 0; i < problem->ids->len; i++) {
        g_autofree char *part = make_part_key(problem, i);
        if (g_hash_table_contains(parts, part))
            return TRUE;
    }
    return FALSE;
}

void lq_merge_problems(const LqProblems *found, LqProblems *problems) {
    g_autoptr(GHashTable) damaged = list_damaged_parts(problems);
    /* Each instance of a child finds the child's problems again. */
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint errors_not_kept = lq_problems_count_errors(found);
    for (guint i = 0; i < lq_problems_count(found); i++) {
        const LqProblem *problem = lq_problems_get(found, i);
        errors_not_kept -= !problem->is_warning;
        if (!mentions_any(problem, damaged) && g_hash_table_add(listed, lq_problem_format(problem)))
            lq_problems_add_copy(problems, problem);
    }
    if (errors_not_kept > 0)
        lq_problems_add(problems, LQ_PROBLEM_LIMIT, NULL, NULL,
                        _("There are more errors than can be listed"));
}
