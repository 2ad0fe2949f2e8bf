/* Shows the result of `luseq render --dry-run` in the render dialog. Main thread only. */
#pragma once

#include "eval/plan.h"

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

/* `report` is the command's JSON, or NULL for none. The cameras get their labels from `plan`. */
void lq_preflight_show_facts(GtkGrid *grid, JsonObject *report, const LqPlan *plan,
                             LqOutputVideo video);
/* Appends its warnings and errors. */
void lq_preflight_show_findings(GtkBox *box, JsonObject *report);
