/* The options in the Import and Export dialogs. It shows those that the chosen format takes, and
 * that format's conventions. Main thread only. */
#pragma once

#include "exchange.h"

#include <gtk/gtk.h>

typedef struct {
    LqFormatId format;
    LqUpAxis up;
    LqRotationOrder order;
    guint width, height;        /* of an export */
    double simplify;            /* metres, of an import; 0 keeps every pose */
    gboolean approximates_lens; /* of an import */
    guint animation;            /* of an imported glTF */
} LqImportExportChoices;

typedef struct {
    gboolean is_import;
    LqFormatId formats[LQ_FORMAT_COUNT]; /* of the drop-down's rows */
    GtkWidget *box, *format, *up, *order, *width, *height, *simplify, *pinhole, *conventions;
    GtkWidget *animation; /* NULL with none to choose from */
} LqImportExportForm;

/* Fills `self`, which must stay in place while the returned widget is in use. */
GtkWidget *lq_import_export_form_init(LqImportExportForm *self, gboolean is_import,
                                      const LqImportExportChoices *initial);
LqImportExportChoices lq_import_export_form_get_choices(LqImportExportForm *self);
/* Asks which of a glTF's animations to import. The list ends with NULL. */
void lq_import_export_form_offer_animations(LqImportExportForm *self, const char *const *labels);
