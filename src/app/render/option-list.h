/* A control for each flag of `luseq render` that is one plain value. The command checks the values,
 * so they are only text here. Main thread only. It emits "changed" when any control does. */
#pragma once

#include "settings/render-settings.h"

#include <gtk/gtk.h>

#define LQ_TYPE_OPTION_LIST (lq_option_list_get_type())
G_DECLARE_FINAL_TYPE(LqOptionList, lq_option_list, LQ, OPTION_LIST, GtkBox)

/* The flag's entry, check button or drop-down, or its box of check buttons. Borrowed; NULL for a
 * flag that has none. */
GtkWidget *lq_option_list_find(LqOptionList *self, const char *flag);
/* As it would follow the flag. The caller frees it. */
char *lq_option_list_dup_value(LqOptionList *self, const char *flag);
void lq_option_list_set_value(LqOptionList *self, const char *flag, const char *value);
void lq_option_list_show_settings(LqOptionList *self, const LqRenderSettings *settings);

/* Of the controls that apply and are not empty: those that a preset holds, or the others. */
void lq_option_list_add_settings(LqOptionList *self, GStrvBuilder *line);
void lq_option_list_add_others(LqOptionList *self, GStrvBuilder *line);

/* As --flag=value, so that no value can be taken for a flag. */
void lq_arguments_add_option(GStrvBuilder *line, const char *flag, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
