/* Problems as the editor shows them: with the labels on screen in place of ids. `plan` supplies the
 * labels, and may be NULL for problems that name no part of a sequence. Main thread only. */
#pragma once

#include "eval/messages.h"
#include "fields/value-field.h" /* lq_explain_refusal */

/* Lists the problems in a dialog, if there are any. */
void lq_alert_problems(GtkWidget *parent, const char *heading, const LqProblems *problems,
                       const LqPlan *plan);
/* The same for only the warnings from converting a model. */
void lq_alert_conversion(GtkWidget *parent, const LqProblems *problems);

/* For an edit that waited for a file or an answer while the document changed. */
void lq_refuse_outdated_edit(LqProblems *problems);
