/* Naming a sequence's parts and times in a problem: by id and tick on the command line, and by
 * label and frame in the editor. Each lq_name_ function returns a phrase (base/problems.h). */
#pragma once

#include "eval/plan.h"

/* A part of the root sequence, or "<instance id>/<id>". Its label is looked up when the problem is
 * shown, so an editing command needs no World. */
const char *lq_name_part(LqProblems *problems, LqPartKind kind, const char *id);
/* The same for a part of any sequence of `plan`, with the label that it has now. */
const char *lq_name_part_in(LqProblems *problems, const LqPlan *plan, const LqSequence *sequence,
                            LqPartKind kind, const char *id);
/* "frame 48 (tick 96)", or in the editor "frame 48". */
const char *lq_name_time(LqProblems *problems, const LqSequence *sequence, LqTick tick);

/* What the editor shows, for the caller to free. Without a plan, lq_name_part's parts keep their
 * ids. */
char *lq_problem_get_summary(const LqProblem *problem, const LqPlan *plan);
/* Whether a file is missing or damaged, rather than a thing on screen being wrong. */
gboolean lq_problem_is_about_file(const LqProblem *problem);
/* The summary and then the repair, as whole sentences, after such a file's name and line. */
char *lq_problem_explain(const LqProblem *problem, const LqPlan *plan);
