/* The render dialog's controls: one for each row of lq_settings, and one for each other flag of
 * `luseq render` that is a single value. The values stay text, which the command checks. Main
 * thread only. It emits "changed" when any control does. */
#pragma once

#include "settings/setting.h"

#include <gtk/gtk.h>

#define LQ_TYPE_OPTION_LIST (lq_option_list_get_type())
G_DECLARE_FINAL_TYPE(LqOptionList, lq_option_list, LQ, OPTION_LIST, GtkBox)

/* The flag's control (see controls.h), borrowed; or NULL. */
GtkWidget *lq_option_list_find(LqOptionList *self, const char *flag);
/* The text that would follow the flag. The caller frees it. */
char *lq_option_list_dup_value(LqOptionList *self, const char *flag);
void lq_option_list_show_settings(LqOptionList *self, const LqRenderSettings *settings);
/* Sets those that apply, all but the size. `storage` is as for lq_setting_parse. FALSE if one is
 * unreadable. */
gboolean lq_option_list_read_settings(LqOptionList *self, LqRenderSettings *settings,
                                      GPtrArray *storage);
/* Appends the flag of each control that applies and is not empty. A preset takes only settings. */
void lq_option_list_add_flags(LqOptionList *self, gboolean only_settings, GStrvBuilder *arguments);

/* A message from the command, with labels in place of flags: “Tone Map” for --tone-map. The caller
 * frees it. */
char *lq_replace_flags_by_labels(const char *message);

/* Appends --flag=value as one argument, so that no value can be taken for a flag. */
void lq_arguments_add_option(GStrvBuilder *arguments, const char *flag, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
