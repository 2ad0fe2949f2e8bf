/* The options in the Import and Export dialogs. It shows those that the chosen format takes, and
 * that format's conventions. Main thread only. */
#pragma once

#include "exchange.h"

#include <gtk/gtk.h>

#define LQ_TYPE_IMPORT_EXPORT_FORM (lq_import_export_form_get_type())
G_DECLARE_FINAL_TYPE(LqImportExportForm, lq_import_export_form, LQ, IMPORT_EXPORT_FORM, GtkBox)

typedef struct {
    LqFormatId format;
    LqUpAxis up;
    LqRotationOrder order;
    guint width, height; /* of an export */
    double simplify;     /* metres, of an import; 0 keeps every pose */
} LqImportExportChoices;

LqImportExportForm *lq_import_export_form_new(gboolean is_import,
                                              const LqImportExportChoices *initial);
LqImportExportChoices lq_import_export_form_get_choices(LqImportExportForm *self);
