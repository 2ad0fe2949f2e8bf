/* The checks that every kind of part gets from its descriptor: ids, time spans and references. */
#include "base/spelling.h"
#include "eval/labels.h"
#include "eval/prepare/prepare.h"

gboolean lq_check_id(LqLocation where, const char *id, GHashTable *seen) {
    if (!*id || strchr(id, '/'))
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Give an id that is not empty and has no \"/\""),
                  _("\"%s\" cannot be an id"), id);
    else if (g_hash_table_contains(seen, id))
        lq_report(where, LQ_PROBLEM_REPEATED, _("Rename or remove one"),
                  _("The id \"%s\" is used twice"), id);
    else
        return g_hash_table_insert(seen, (char *)id, NULL);
    return FALSE;
}

gboolean lq_check_span(LqLocation where, LqItemKind kind, const void *part) {
    LqRange span = lq_part_get_span(kind, part);
    if (span.start < span.end || !lq_part_has_edge(kind, LQ_EDGE_END))
        return TRUE;
    const char *subject = lq_subject(where);
    if (kind != where.part && where.id)
        subject = lq_phrase(where.preparation->problems, _("%s has a %s that"), subject,
                            lq_phrase(where.preparation->problems, "%s", lq_part_get_noun(kind)));
    lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Give it a duration above zero"),
              _("%s starts at %s and ends at %s, so it is empty"), subject,
              lq_name_tick(where, span.start), lq_name_tick(where, span.end));
    return FALSE;
}

void lq_check_ids_and_spans(LqScope *scope) {
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++) {
        /* Provenance changes no frame, so a stale record is not an error. */
        LqParts parts = kind == LQ_PART_PROVENANCE ? (LqParts){0}
                                                   : lq_sequence_get_parts(scope->sequence, kind);
        scope->parts[kind] = g_ptr_array_new_null_terminated(parts.count, NULL, TRUE);
        scope->built[kind] = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < parts.count && !scope->preparation->is_over_limit; i++) {
            LqLocation where = lq_locate(scope, kind, lq_part_get_id(parts.items[i]));
            if (lq_check_id(where, where.id, scope->built[kind]) &&
                lq_check_span(where, kind, parts.items[i]))
                g_ptr_array_add(scope->parts[kind], (gpointer)parts.items[i]);
        }
    }
}

gboolean lq_check_reference(const LqSequence *sequence, LqPartKind kind, const char *id,
                            LqLocation where) {
    if (lq_sequence_find(sequence, kind, id))
        return TRUE;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    LqParts parts = lq_sequence_get_parts(sequence, kind);
    LQ_EACH (part, parts)
        g_ptr_array_add(ids, (char *)lq_part_get_id(*part));
    LqProblem *problem =
        lq_report(where, LQ_PROBLEM_BAD_REFERENCE, NULL,
                  _("%s refers to the %s \"%s\", which does not exist"), lq_subject(where),
                  lq_phrase(where.preparation->problems, "%s", lq_part_get_noun(kind)), id);
    lq_problem_suggest(lq_problem_add_id(problem, id), id, ids);
    lq_problem_set_editor_repair(problem, _("Choose another, or remove it"));
    return FALSE;
}

static void check_referenced_id(const LqScope *scope, const LqReference *reference, const char *id,
                                LqLocation where) {
    gpointer built = NULL;
    if (!g_hash_table_lookup_extended(scope->built[reference->target], id, NULL, &built))
        lq_check_reference(scope->sequence, reference->target, id, where);
    else if (reference->needs_camera && built && !lq_scope_find_camera(scope, id))
        lq_problem_add_id(lq_report(where, LQ_PROBLEM_BAD_REFERENCE, _("Choose a camera"),
                                    _("%s looks through \"%s\", which is not a camera"),
                                    lq_subject(where), lq_name_sibling(where, LQ_PART_BINDING, id)),
                          id);
}

static void check_part_references(const LqScope *scope, LqPartKind kind, const void *part) {
    LqLocation where = lq_locate(scope, kind, lq_part_get_id(part));
    where.is_muted = lq_part_is_muted(kind, part);
    LQ_EACH (reference, lq_part_types[kind].references) {
        LqReferencedIds ids = lq_part_get_referenced_ids(kind, part, reference);
        for (guint i = 0; i < ids.count; i++)
            if (lq_referenced_ids_get(&ids, i))
                check_referenced_id(scope, reference, lq_referenced_ids_get(&ids, i),
                                    lq_locate_member(where, reference->member));
    }
}

void lq_check_references(const LqScope *scope) {
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++)
        LQ_EACH_PART (void, part, scope, kind)
            check_part_references(scope, kind, part);
}

static int compare_starts(gconstpointer a, gconstpointer b, gpointer kind) {
    LqTick first = lq_part_get_span(GPOINTER_TO_UINT(kind), *(const void *const *)a).start;
    LqTick second = lq_part_get_span(GPOINTER_TO_UINT(kind), *(const void *const *)b).start;
    return (first > second) - (first < second);
}

static const char *name_item(LqLocation where, LqItemKind kind, const void *part) {
    if (kind < LQ_PART_COUNT)
        return lq_name_sibling(where, kind, lq_part_get_id(part));
    return lq_phrase_with_label(where.preparation->problems, lq_part_get_id(part),
                                lq_part_get_label(NULL, where.sequence, kind, part));
}

static void report_overlap(LqLocation where, LqItemKind kind, const void *earlier,
                           const void *later) {
    gboolean has_owner = where.id != NULL;
    if (!has_owner) {
        where.part = kind;
        where.id = lq_part_get_id(later);
    }
    LqProblem *problem = lq_report(
        where, LQ_PROBLEM_CONFLICT, _("Move or shorten one of them"),
        _("The %s \"%s\" starts at %s, but \"%s\" runs until %s"),
        lq_phrase(where.preparation->problems, "%s", lq_part_get_noun(kind)),
        name_item(where, kind, later), lq_name_tick(where, lq_part_get_span(kind, later).start),
        name_item(where, kind, earlier), lq_name_tick(where, lq_part_get_span(kind, earlier).end));
    lq_problem_add_id(problem, lq_part_get_id(earlier))->offers = LQ_REPAIR_NONE;
    if (has_owner)
        lq_problem_add_id(problem, lq_part_get_id(later));
}

gboolean lq_sort_and_check_overlaps(GPtrArray *parts, LqItemKind kind, LqLocation where) {
    g_ptr_array_sort_with_data(parts, compare_starts, GUINT_TO_POINTER(kind));
    gboolean is_valid = TRUE;
    for (guint i = 1, last_to_end = 0; i < parts->len; i++) {
        LqRange span = lq_part_get_span(kind, parts->pdata[i]);
        LqTick end = lq_part_get_span(kind, parts->pdata[last_to_end]).end;
        if (span.start < end) {
            report_overlap(where, kind, parts->pdata[last_to_end], parts->pdata[i]);
            is_valid = FALSE;
        }
        if (span.end > end)
            last_to_end = i;
    }
    return is_valid;
}
