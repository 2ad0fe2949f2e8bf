/* The sequence's cameras and the World's nodes, as a searchable tree that follows and sets the
 * document's selection. Main thread only.
 *
 * Signals:
 *   page-wanted (const char *)   the row "Sequence" or "World" was chosen: "sequence" or "world"
 *   clicked                      a row was chosen with the pointer */
#pragma once

#include "document.h"

#include <adwaita.h>

#define LQ_TYPE_OUTLINER (lq_outliner_get_type())
G_DECLARE_FINAL_TYPE(LqOutliner, lq_outliner, LQ, OUTLINER, AdwBin)

GtkWidget *lq_outliner_new(LqDocument *document);
void lq_outliner_start_search(LqOutliner *self);
