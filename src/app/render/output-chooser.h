/* The render dialog's row that chooses, adds and removes the sequence's outputs. The choice is the
 * document's, so the viewport shows it too. Main thread only. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

/* It keeps the document alive. */
/* `store` is called before it leaves an output, to put what was just typed into that one. */
GtkWidget *lq_output_chooser_new(LqDocument *document, GHookFunc store, gpointer data);
