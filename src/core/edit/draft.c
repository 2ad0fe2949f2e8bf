#include "edit/draft.h"

LqScratch *lq_scratch_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

void *lq_scratch_keep(LqScratch *scratch, void *memory) {
    g_ptr_array_add(scratch, memory);
    return memory;
}

void *lq_scratch_copy(LqScratch *scratch, const void *items, gsize size, guint count, guint spare) {
    void *copy = g_malloc0_n(MAX((gsize)count + spare, 1), size);
    if (count > 0)
        memcpy(copy, items, size * count);
    return lq_scratch_keep(scratch, copy);
}

gboolean lq_edit_advance(LqSequence **revision, LqSequence *next) {
    g_clear_pointer(revision, lq_sequence_unref);
    *revision = next;
    return next != NULL;
}

void lq_edit_put(LqSequence **revision, LqPartKind kind, const void *draft) {
    lq_edit_advance(revision, lq_sequence_with(*revision, kind, draft));
}

const char *lq_edit_make_new_id(const LqSequence *sequence, LqPartKind kind) {
    g_autofree char *wanted = g_strdup_printf("%s-%u", lq_part_types[kind].id_stem,
                                              lq_sequence_get_parts(sequence, kind).count + 1);
    g_autofree char *id = lq_sequence_make_id(sequence, kind, wanted);
    return g_intern_string(id);
}

void lq_edit_put_new(LqSequence **revision, LqPartKind kind, void *draft) {
    *(const char **)draft = lq_edit_make_new_id(*revision, kind);
    lq_edit_put(revision, kind, draft);
}

LqSequence *lq_edit_refuse(LqProblems *problems, LqProblemKind kind, const char *id,
                           const char *repair, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem = lq_problems_add_va(problems, kind, NULL, NULL, format, arguments);
    va_end(arguments);
    if (id)
        lq_problem_add_id(problem, id);
    if (repair)
        lq_problem_set_repair(problem, "%s", repair);
    return NULL;
}

const void *lq_edit_require(const LqSequence *sequence, LqPartKind kind, const char *id,
                            LqProblems *problems) {
    const void *found = lq_sequence_find(sequence, kind, id);
    if (!found)
        lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, id, NULL, _("There is no %s “%s”"),
                       lq_part_get_noun(kind), id);
    return found;
}
