/* A document's problems, with buttons for their repairs. Hidden while there are none. Main thread
 * only. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

GtkWidget *lq_problem_list_new(LqDocument *document);
