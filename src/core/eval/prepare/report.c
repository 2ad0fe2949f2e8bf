/* Turning what the steps find into problems, each said once. */
#include "base/spelling.h"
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
    LqProblem *problem = lq_problems_add_va(where.preparation->found, kind, where.sequence->file,
                                            place->str, format, arguments);
    va_end(arguments);
    if (where.id)
        lq_problem_add_id(problem, where.id);
    if (repair)
        lq_problem_set_repair(problem, "%s", repair);
    problem->is_warning = where.is_muted;
    if (where.part == LQ_PART_TRACK && !where.is_muted)
        problem->offers = LQ_REPAIR_MUTE;
    return problem;
}

gboolean lq_check_reference(const LqSequence *sequence, LqPartKind part, const char *id,
                            LqLocation where) {
    if (lq_sequence_find(sequence, part, id))
        return TRUE;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    LqParts parts = lq_sequence_get_parts(sequence, part);
    LQ_EACH (item, parts)
        g_ptr_array_add(ids, (char *)lq_part_get_id(*item));
    LqProblem *problem =
        lq_report(where, LQ_PROBLEM_BAD_REFERENCE, NULL, _("There is no \"%s\" among the %s"), id,
                  lq_part_get_member(part));
    lq_problem_suggest(lq_problem_add_id(problem, id), id, ids);
    return FALSE;
}

gpointer lq_scope_resolve(const LqScope *scope, LqPartKind part, const char *id, LqLocation where) {
    gpointer found = NULL;
    if (!g_hash_table_lookup_extended(scope->parts[part], id, NULL, &found) &&
        !scope->preparation->is_over_limit)
        lq_check_reference(scope->sequence, part, id, where);
    return found;
}

gboolean lq_check_id(LqLocation where, const char *id, GHashTable *seen) {
    if (!*id || strchr(id, '/')) {
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Give it a name without \"/\""),
                  _("\"%s\" cannot be an id"), id);
        return FALSE;
    }
    if (g_hash_table_contains(seen, id)) {
        lq_report(where, LQ_PROBLEM_REPEATED, _("Rename or remove one"),
                  _("The id \"%s\" is used twice"), id);
        return FALSE;
    }
    return g_hash_table_insert(seen, (char *)id, NULL);
}

gboolean lq_check_range(LqLocation where, LqRange range) {
    if (range.start < range.end)
        return TRUE;
    lq_report(where, LQ_PROBLEM_BAD_VALUE, _("The end is not included, so put it after the start"),
              _("The range [%" PRIu64 ", %" PRIu64 ") is empty"), range.start, range.end);
    return FALSE;
}

static char *name_part(const LqProblem *problem, guint id) {
    return g_strconcat(problem->file ? problem->file : "", "\n", problem->ids->pdata[id], NULL);
}

/* A part with an unreadable member has a stand-in for it, and what follows from that is noise. An
 * unknown member or an unreadable key leaves no stand-in. */
static GHashTable *list_damaged_parts(const LqProblems *problems) {
    GHashTable *damaged = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < lq_problems_count(problems); i++) {
        const LqProblem *problem = lq_problems_get(problems, i);
        if (!problem->is_warning && problem->kind != LQ_PROBLEM_UNKNOWN_MEMBER &&
            problem->ids->len > 0 && !(problem->place && strstr(problem->place, "keys[")))
            g_hash_table_add(damaged, name_part(problem, problem->ids->len - 1));
    }
    return damaged;
}

static gboolean mentions_any(const LqProblem *problem, GHashTable *parts) {
    for (guint i = 0; i < problem->ids->len; i++) {
        g_autofree char *part = name_part(problem, i);
        if (g_hash_table_contains(parts, part))
            return TRUE;
    }
    return FALSE;
}

void lq_merge_problems(const LqProblems *found, LqProblems *problems) {
    g_autoptr(GHashTable) damaged = list_damaged_parts(problems);
    /* Each instance of a child finds the child's problems again. */
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint errors_not_kept = lq_problems_count_errors(found);
    for (guint i = 0; i < lq_problems_count(found); i++) {
        const LqProblem *problem = lq_problems_get(found, i);
        errors_not_kept -= !problem->is_warning;
        if (!mentions_any(problem, damaged) && g_hash_table_add(said, lq_problem_format(problem)))
            lq_problems_add_copy(problems, problem);
    }
    if (errors_not_kept > 0)
        lq_problems_add(problems, LQ_PROBLEM_LIMIT, NULL, NULL,
                        _("There are more errors than can be listed"));
}
