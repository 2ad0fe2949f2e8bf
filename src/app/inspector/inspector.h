/* The values of the selection, on two pages: "sequence" for what the sequence does to it, and
 * "world" for what the World file says. Main thread only. */
#pragma once

#include "document.h"

#include <adwaita.h>

#define LQ_TYPE_INSPECTOR (lq_inspector_get_type())
G_DECLARE_FINAL_TYPE(LqInspector, lq_inspector, LQ, INSPECTOR, AdwBin)

/* `item_editor` goes above the selection's values. It may be NULL. `generators` is a third page,
 * "generate". */
GtkWidget *lq_inspector_new(LqDocument *document, GtkWidget *item_editor, GtkWidget *generators);

void lq_inspector_show_page(LqInspector *self, const char *page);
