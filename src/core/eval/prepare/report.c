/* Turning what the steps find into problems, each said once. */
#include "base/spelling.h"
#include "eval/prepare/prepare.h"

LqSite lq_site(const LqScope *scope, LqPart part, const char *id) {
    return (LqSite){scope->preparation, scope->sequence, part, id};
}

LqSite lq_site_within(LqSite site, const char *member) {
    site.member = member;
    return site;
}

LqProblem *lq_report(LqSite site, LqProblemKind kind, const char *repair, const char *format, ...) {
    g_autoptr(GString) place = g_string_new(NULL);
    if (site.id)
        g_string_printf(place, "%s[\"%s\"]", lq_part_get_member(site.part), site.id);
    if (site.member)
        g_string_append_printf(place, "%s%s", site.id ? "." : "", site.member);
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem = lq_problems_add_va(site.preparation->found, kind, site.sequence->file,
                                            place->str, format, arguments);
    va_end(arguments);
    if (site.id)
        lq_problem_add_id(problem, site.id);
    problem->repair = g_strdup(repair);
    problem->is_warning = site.is_muted;
    if (site.part == LQ_PART_TRACK && !site.is_muted)
        problem->offers = LQ_REPAIR_MUTE;
    return problem;
}

gboolean lq_check_reference(const LqSequence *sequence, LqPart part, const char *id, LqSite site) {
    if (lq_sequence_find(sequence, part, id))
        return TRUE;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    LqParts parts = lq_sequence_get_parts(sequence, part);
    LQ_EACH (item, parts)
        g_ptr_array_add(ids, (char *)lq_part_get_id(*item));
    LqProblem *problem =
        lq_report(site, LQ_PROBLEM_BAD_REFERENCE, NULL, _("There is no \"%s\" among the %s"), id,
                  lq_part_get_member(part));
    lq_problem_suggest(lq_problem_add_id(problem, id), id, ids);
    return FALSE;
}

gpointer lq_scope_resolve(const LqScope *scope, LqPart part, const char *id, LqSite site) {
    gpointer found = NULL;
    if (!g_hash_table_lookup_extended(scope->parts[part], id, NULL, &found) &&
        !scope->preparation->is_over_limit)
        lq_check_reference(scope->sequence, part, id, site);
    return found;
}

gboolean lq_check_id(LqSite site, const char *id, GHashTable *seen) {
    if (!*id || strchr(id, '/')) {
        lq_report(site, LQ_PROBLEM_BAD_VALUE, _("Give it a name without \"/\""),
                  _("\"%s\" cannot be an id"), id);
        return FALSE;
    }
    if (g_hash_table_contains(seen, id)) {
        lq_report(site, LQ_PROBLEM_REPEATED, _("Rename or remove one"),
                  _("The id \"%s\" is used twice"), id);
        return FALSE;
    }
    return g_hash_table_insert(seen, (char *)id, NULL);
}

gboolean lq_check_range(LqSite site, LqRange range) {
    if (range.start < range.end)
        return TRUE;
    lq_report(site, LQ_PROBLEM_BAD_VALUE, _("The end is not included, so put it after the start"),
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

void lq_hand_over_problems(const LqProblems *found, LqProblems *problems) {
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
