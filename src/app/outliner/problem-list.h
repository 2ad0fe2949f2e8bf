/* What is wrong with a document, each problem with the repairs that it offers. It hides itself
 * while there is none. Main thread only. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

GtkWidget *lq_problem_list_new(LqDocument *document);
