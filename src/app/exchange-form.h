/* The choices of an import or an export, as the extra widget of a question. It shows those that the
 * chosen format takes, and that format's conventions. Main thread only. */
#pragma once

#include "exchange.h"

#include <gtk/gtk.h>

#define LQ_TYPE_EXCHANGE_FORM (lq_exchange_form_get_type())
G_DECLARE_FINAL_TYPE(LqExchangeForm, lq_exchange_form, LQ, EXCHANGE_FORM, GtkBox)

typedef struct {
    LqFormatId format;
    LqUpAxis up;
    LqRotationOrder order;
    guint width, height; /* of an export */
    double simplify;     /* metres, of an import; 0 keeps every pose */
} LqExchangeChoices;

LqExchangeForm *lq_exchange_form_new(gboolean is_import, const LqExchangeChoices *first);
LqExchangeChoices lq_exchange_form_get_choices(LqExchangeForm *self);
