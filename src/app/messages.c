#include "messages.h"

#include "compat.h"
#include "convert.h"

#define MAX_LISTED 6

void lq_alert_problems(GtkWidget *parent, const char *heading, const LqProblems *problems,
                       const LqPlan *plan) {
    g_autoptr(GString) body = g_string_new(NULL);
    guint count = lq_problems_count(problems);
    for (guint i = 0; i < MIN(count, MAX_LISTED); i++) {
        const LqProblem *problem = lq_problems_get(problems, i);
        g_autofree char *text = lq_problem_explain(problem, plan);
        /* "line 2" helps with another tool's file, but a place in a sequence is made of ids. */
        if (problem->place && problem->file && !g_str_has_suffix(problem->file, ".luseq.json") &&
            !lq_problem_is_about_file(problem))
            g_string_append_printf(body, "%s: ", problem->place);
        g_string_append_printf(body, "%s\n\n", text);
    }
    if (count > MAX_LISTED)
        g_string_append_printf(body, _("And %u more."), count - MAX_LISTED);
    if (count > 0)
        lq_alert(parent, heading, g_strchomp(body->str));
}

void lq_alert_conversion(GtkWidget *parent, const LqProblems *problems) {
    g_autoptr(LqProblems) warnings = lq_problems_new();
    for (guint i = 0; i < lq_problems_count(problems); i++) {
        const LqProblem *problem = lq_problems_get(problems, i);
        if (problem->file && lq_model_needs_conversion(problem->file))
            lq_problems_add_copy(warnings, problem);
    }
    lq_alert_problems(parent, _("Converted With Warnings"), warnings, NULL);
}

void lq_refuse_outdated_edit(LqProblems *problems) {
    lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_CONFLICT, NULL, NULL,
                                          _("The sequence or its World changed in the meantime")),
                          _("Try again"));
}
