#include "eval/messages.h"

#include "eval/labels.h"

/* Until its label is looked up, a part is a letter for its kind and then its id, between two of
 * these. No UTF-8 has this byte. */
#define PART_MARK "\xfe"
#define MAX_LABELLED_PROBLEMS 1000

static char *get_label(const LqPlan *plan, const LqSequence *sequence, LqPartKind kind,
                       const char *id) {
    g_autofree char *first = g_strndup(id, strcspn(id, "/"));
    const LqSubsequence *instance =
        sequence && strchr(id, '/') ? lq_sequence_find(sequence, LQ_PART_SUBSEQUENCE, first) : NULL;
    if (!instance)
        return lq_part_get_full_label(plan, sequence, kind, id);
    g_autofree char *rest = get_label(plan, instance->child, kind, strchr(id, '/') + 1);
    return g_strjoin(" › ", lq_part_get_label(plan, sequence, LQ_PART_SUBSEQUENCE, instance), rest,
                     NULL);
}

const char *lq_name_part(LqProblems *problems, LqPartKind kind, const char *id) {
    g_autofree char *marked = g_strdup_printf(PART_MARK "%c%s" PART_MARK, 'a' + kind, id);
    return lq_phrase_with_label(problems, id, marked);
}

const char *lq_name_part_in(LqProblems *problems, const LqPlan *plan, const LqSequence *sequence,
                            LqPartKind kind, const char *id) {
    /* Each label takes a search, which would make a file full of errors slow to refuse. */
    if (lq_problems_count(problems) >= MAX_LABELLED_PROBLEMS)
        return id;
    g_autofree char *label = get_label(plan, sequence, kind, id);
    return lq_phrase_with_label(problems, id, label);
}

const char *lq_name_time(LqProblems *problems, const LqSequence *sequence, LqTick tick) {
    double seconds = lq_time_since(lq_time_from_tick(tick), sequence->range.start) /
                     (double)MAX(sequence->ticks_per_second, 1);
    double frames = seconds * (double)sequence->rate.num / (double)sequence->rate.den;
    const char *frame = lq_phrase(problems, _("frame %.12g"), round(frames * 1000) / 1000);
    return lq_phrase_with_label(
        problems, lq_phrase(problems, _("%s (tick %" PRIu64 ")"), frame, tick), frame);
}

static char *look_up_labels(const char *text, const LqPlan *plan) {
    g_auto(GStrv) pieces = g_strsplit(text, PART_MARK, -1);
    for (guint i = 1; i + 1 < g_strv_length(pieces); i += 2) {
        g_autofree char *marked = pieces[i];
        LqPartKind kind = (LqPartKind)(*marked - 'a');
        pieces[i] = kind < LQ_PART_COUNT ? get_label(plan, plan ? lq_plan_get_sequence(plan) : NULL,
                                                     kind, marked + 1)
                                         : g_strdup(marked);
    }
    g_autofree char *joined = g_strjoinv("", pieces);
    return g_utf8_make_valid(joined, -1);
}

char *lq_problem_get_summary(const LqProblem *problem, const LqPlan *plan) {
    return look_up_labels(problem->editor.message, plan);
}

gboolean lq_problem_is_about_file(const LqProblem *problem) {
    return problem->file && problem->ids->len == 0 &&
           (problem->kind == LQ_PROBLEM_UNREADABLE || problem->kind == LQ_PROBLEM_SYNTAX);
}

char *lq_problem_explain(const LqProblem *problem, const LqPlan *plan) {
    g_autofree char *text = lq_join_sentences(problem->editor.message, problem->editor.repair);
    g_autofree char *explanation = look_up_labels(text, plan);
    /* Some messages start in lower case, to follow their place on the command line. */
    *explanation = g_ascii_toupper(*explanation);
    if (!lq_problem_is_about_file(problem))
        return g_steal_pointer(&explanation);
    g_autofree char *name = g_filename_display_basename(problem->file);
    gboolean has_place = problem->place && *problem->place;
    return g_strconcat(name, has_place ? ", " : "", has_place ? problem->place : "", ": ",
                       explanation, NULL);
}
